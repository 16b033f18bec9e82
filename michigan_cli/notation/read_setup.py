"""Reading `new` and `set`: who plays, the house rules, and the night's own facts."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from michigan_cli.game import entries as e
from michigan_cli.game.dates import read_date
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_NAME, MAX_SEATS, MIN_SEATS
from michigan_cli.game.money import read_chip_value
from michigan_cli.game.names import (
    DEFAULT_NAMES,
    PlayerId,
    Roster,
    names_kept,
    read_level,
    read_name,
    read_text,
    with_computers,
)
from michigan_cli.game.rules import HOUSE_RULES, PRESETS, Rules, check_rules, read_preset, read_setting
from michigan_cli.game.text import closest, counted, echo, fold, read_seed, read_whole, spelling
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Quoted, Words, split_line

# A family's own presets. They are fetched only if a line names one.
Saved = Callable[[], Mapping[str, Rules]]


def read_new(
    line: Line, start: New, saved: Saved = dict, in_file: bool = False, released: bool = False
) -> New:
    """A `new` line's entry.

    Whatever it does not say is taken from `start`. `released` is for a format 1 export.
    """
    people = read_people(line.words) or start.people
    for _ in range(seats_to_name(line, len(people))):
        people += (default_name(people),)
    wanted = line.option("computers")
    named = tuple(map(read_name, line.options.get("computer-name", ())))
    count = len(named or start.computers) if wanted is None else read_whole(wanted, "--computers")
    if len(named) > count:
        raise line.misuse(f"{counted(len(named), 'computer')} named is more than --computers {count}.")
    check_seat_count(len(people) + count)
    if not people:
        raise Refusal(
            "A night needs at least one person.", "Name one.", Words(("new", "Alice", "--computers", "3"))
        )
    computers = named or names_kept(start.computers, people)[:count]
    computers = with_computers(people, computers, count, numbered=in_file)
    roster = Roster()
    for player, name in enumerate(people + computers):
        if roster.called(name) is not None:
            raise Refusal(f"{name} is named twice.", "Give each computer a name of its own.")
        roster.put(PlayerId(player), name)
    dealer = line.option("dealer")
    return replace(
        read_options(line, start, saved, released),
        people=people,
        computers=computers,
        dealer=PlayerId(0) if dealer is None else roster.find(dealer, roster.names),
    )


def read_options(line: Line, start: New, saved: Saved = dict, released: bool = False) -> New:
    """Everything on the line but who plays."""
    given = {name: values[0] for name, values in line.options.items()}
    day = read_date(given["date"], date.fromisoformat(start.date)) if "date" in given else start.date
    return replace(
        start,
        name=read_text(given["name"], "A night's name", MAX_NAME) if "name" in given else start.name or day,
        date=day,
        rules=read_rules(line.option("rules"), line.options.get("set", ()), start.rules, saved),
        chips=read_whole(given["chips"], "The starting stack") if "chips" in given else start.chips,
        chip_value=read_chip_value(given["chip-value"], released)
        if "chip-value" in given
        else start.chip_value,
        level=read_level(given["level"]) if "level" in given else start.level,
        seed=read_seed(given["seed"]) if "seed" in given else start.seed,
    )


def read_rules(
    preset: str | None, settings: Sequence[str], start: Rules = PRESETS["michigan"], saved: Saved = dict
) -> Rules:
    rules = start if preset is None else read_preset(preset, None if fold(preset) in PRESETS else saved())
    return check_rules(rules.changed(map(read_setting, settings)))


def read_people(words: Sequence[str]) -> tuple[str, ...]:
    """The people's names. A bare "and" or & between two names only joins them."""
    typed = [word for word in words if word != "," or isinstance(word, Quoted)]
    joins = [
        0 < at < len(typed) - 1 and word.lower() in ("and", "&") and not isinstance(word, Quoted)
        for at, word in enumerate(typed)
    ]
    before_a_join = [after for join, after in zip(joins, [*joins[1:], False], strict=False) if not join]
    typed = [word for word, join in zip(typed, joins, strict=True) if not join]
    with_comma = [word.endswith(",") and not isinstance(word, Quoted) for word in typed]
    separated = [
        any(ways)
        for ways in zip(with_comma, before_a_join, (isinstance(word, Quoted) for word in typed), strict=True)
    ]
    if any(with_comma) and not all(separated[:-1]):
        raise Misuse(
            "Only some of the names have a comma after them, so it is unclear where each name ends.",
            'Leave the commas out, and quote a name of several words: "Bob, Jr"',
        )
    names = tuple(
        read_name(word[:-1] if comma else word) for word, comma in zip(typed, with_comma, strict=True)
    )
    check_names_differ(names)
    return names


def check_names_differ(names: Sequence[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if spelling(name) in seen:
            raise Refusal(f"Two players are called {echo(name)}.", "Tell them apart, with an initial say.")
        seen.add(spelling(name))


def read_names(text: str) -> tuple[str, ...]:
    """Names as people fill them in: with commas or line ends between them, or else as on the command line."""
    if '"' in text or not re.search(r"[,\n]", text.strip()):
        return read_people(split_line(" ".join(text.splitlines())))
    return read_people(list(map(Quoted, split_names(text))))


def split_names(text: str) -> list[str]:
    """The names in a text, split at commas, line ends and "and". A space is part of a name."""
    return list(filter(None, map(str.strip, re.split(r"[,\n]|\s(?i:and|&)\s", text))))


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
            "Type the names with spaces between.",
            Words(("new", "Alice", "Bob", "Carol")),
            untyped="Change who is here, or the computers.",
        )


FACTS = ("name", "date", "chips", "chip-value")


def _key(text: str) -> str:
    return fold(text.partition("=")[0]).replace("_", "-")


def _joined(words: list[str]) -> list[str]:
    """The words, joined into settings: `pots=ah, kc` and `date=9 Jan` are each one."""
    typed: list[str] = []
    for word in words:
        if typed and "=" not in word and _key(typed[-1]) in FACTS:
            typed[-1] += " " + word
        elif typed and "=" not in word and typed[-1].endswith(","):
            typed[-1] += word
        else:
            typed.append(word)
    return [text.removesuffix(",") for text in typed]


def typed_facts(line: Line) -> dict[str, str]:
    return {_key(text): text.partition("=")[2] for text in _joined(line.words) if _key(text) in FACTS}


def read_set(line: Line, today: date) -> list[e.Entry]:
    typed, facts = _joined(line.words), typed_facts(line)
    rules = [text for text in typed if _key(text) not in FACTS]
    for key in set(map(_key, rules)) - HOUSE_RULES.keys():
        if (near := closest(key, [*HOUSE_RULES, *FACTS])) in FACTS:
            raise Refusal(f"There is no house rule {echo(key)}.", f"Did you mean {near}?")
    settings = [read_setting(text) for text in rules]
    if len(dict(settings)) + len(facts) < len(typed):
        raise line.misuse("The same thing is set twice.")
    entries: list[e.Entry] = [_read_facts(facts, today)] if facts else []
    return [*entries, e.SetRules(tuple(settings))] if settings else entries


def _read_facts(given: dict[str, str], today: date) -> e.SetFacts:
    return e.SetFacts(
        read_text(given["name"], "A night's name", MAX_NAME) if "name" in given else None,
        read_date(given["date"], today) if "date" in given else None,
        read_whole(given["chips"], "The starting stack") if "chips" in given else None,
        read_chip_value(given["chip-value"]) if "chip-value" in given else None,
    )
