"""Reading the `new` line."""

from collections.abc import Sequence
from dataclasses import replace

from michigan_cli.game.amounts import read_chip_value, read_date, read_seed, read_whole
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_NAME, MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import DEFAULT_NAMES, Roster, computer_name, read_name, read_text
from michigan_cli.game.rules import DEFAULT_LEVEL, PRESETS, Rules, read_level, read_preset, read_setting
from michigan_cli.game.text import counted, echo, fold
from michigan_cli.notation.lines import Line
from michigan_cli.notation.words import Quoted


def blank_night(date: str, seed: int, name: str = "") -> New:
    """What `new` starts from. The caller brings the date and the seed, so that reading needs neither."""
    return New(name, date, (), (), 0, Rules(), None, None, DEFAULT_LEVEL, seed)


def read_new(line: Line, start: New) -> New:
    """Whatever the line does not say is taken from `start`."""
    people = read_people(line.words) or start.people
    for _ in range(seats_to_name(line, len(people))):
        people += (default_name(people),)
    wanted = line.option("computers")
    count = len(start.computers) if wanted is None else read_whole(wanted, "--computers")
    check_seat_count(len(people) + count)
    if not people:
        raise Refusal("A night needs at least one person.", "Type: michigan new Alice --computers 3")
    computers: tuple[str, ...] = ()
    for _ in range(count):
        computers += (computer_name(people + computers),)
    roster = Roster()
    for player, name in enumerate(people + computers):
        roster.put(player, name)
    dealer = line.option("dealer")
    return replace(
        read_options(line, start),
        people=people,
        computers=computers,
        dealer=0 if dealer is None else roster.find(dealer, roster.names),
    )


def read_options(line: Line, start: New) -> New:
    """Everything on the line but who plays."""
    given = {name: values[0] for name, values in line.options.items()}
    date = read_date(given["date"]) if "date" in given else start.date
    return replace(
        start,
        name=read_text(given["name"], "A night's name", MAX_NAME) if "name" in given else start.name or date,
        date=date,
        rules=read_rules(line, start.rules),
        chips=read_whole(given["chips"], "The starting stack") if "chips" in given else start.chips,
        chip_value=read_chip_value(given["chip-value"]) if "chip-value" in given else start.chip_value,
        level=read_level(given["level"]) if "level" in given else start.level,
        seed=read_seed(given["seed"]) if "seed" in given else start.seed,
    )


def read_rules(line: Line, start: Rules = PRESETS["michigan"]) -> Rules:
    preset = line.option("rules")
    rules = start if preset is None else read_preset(preset)
    return rules.changed(map(read_setting, line.options.get("set", ())))


def read_people(words: Sequence[str]) -> tuple[str, ...]:
    typed = [word for word in words if word != "," or isinstance(word, Quoted)]
    with_comma = [word.endswith(",") and not isinstance(word, Quoted) for word in typed]
    separated = [comma or isinstance(word, Quoted) for word, comma in zip(typed, with_comma, strict=True)]
    if any(with_comma) and not all(separated[:-1]):
        raise Misuse(
            "Only some of the names have a comma after them, so it is unclear where each name ends.",
            'Leave the commas out, and quote a name of several words: "Bob, Jr"',
        )
    names = tuple(
        read_name(word[:-1] if comma else word) for word, comma in zip(typed, with_comma, strict=True)
    )
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"Two players are called {echo(name)}.", "Tell them apart, with an initial say.")
        seen.add(fold(name))
    return names


def seats_to_name(line: Line, named: int) -> int:
    """How many more names `--players` calls for."""
    wanted = line.option("players")
    if wanted is None:
        return 0
    people = read_whole(wanted, "--players", 1)
    check_seat_count(people + read_whole(line.option("computers") or "0", "--computers"))
    if named > people:
        raise Misuse(f"--players says {people}, but {named} are named.", "Leave --players out.")
    return people - named


def default_name(people: Sequence[str]) -> str:
    taken = set(map(fold, people))
    in_turn = DEFAULT_NAMES[len(people) :] + DEFAULT_NAMES
    return next(name for name in in_turn if fold(name) not in taken)


def check_seat_count(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refusal(
            f"Michigan needs {MIN_SEATS} to {MAX_SEATS} seats, and that makes {counted(seats, 'seat')}.",
            "Type the names with spaces between: michigan new Alice Bob Carol",
        )
