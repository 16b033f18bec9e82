"""`new`, and its questions: who plays, and on a terminal also the game, the stack and its worth."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.club.club import StoredClub
from michigan_cli.club.starting import begin_night, last_ended
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.requests import UseNight
from michigan_cli.game.rules import PRESETS
from michigan_cli.game.text import fold, listed
from michigan_cli.night.night import Night
from michigan_cli.night.outcome import beginning
from michigan_cli.night.stored import Added, as_last_time, tonight
from michigan_cli.night.views import SeatView
from michigan_cli.notation.read_setup import default_name, read_new, read_options, read_people, seats_to_name
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Quoted, Words, split_line, unquoted
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.wording.answers import answer
from michigan_cli.wording.table import first_step
from michigan_cli.wording.voice import Said


def run_new(session: Session, typed: Line) -> None:
    again = "again" in typed.options
    if "night" in typed.options and not again:
        raise Misuse("--night picks a stored night, and new makes one.", "To name it, type --name NAME.")
    carry = "carry" in typed.options
    if again:
        start = as_last_time(session.night(typed.option("night")).path)
    elif carry:
        start = as_last_time(last_ended())
        start = replace(start, computers=()) if typed.words else start
    else:
        start = tonight()
    read_options(typed, start, saved_rules)  # a bad option is refused before any question
    if (
        again
        and "computers" not in typed.options
        and len(named := read_people(typed.words)) == 1
        and fold(named[0]) not in map(fold, start.people)
    ):
        raise Refusal(
            f"Names after new --again replace the last table, which would leave {named[0]} the only person.",
            "To add one, type new --again alone, and then.",
            Words(("join", named[0])),
        )
    line, people = ask_people(session, typed, start)
    # A script's answers are names alone.
    if session.keyboard.on_terminal and not (typed.words or again or carry):
        line = ask_stakes_and_game(session, line, start)
    if session.keyboard.on_terminal and people != start.people:
        people = tuple(ask_if_known(session, people))
    added = begin(
        session, read_new(line._replace(words=list(map(Quoted, people))), start, saved_rules), carry
    )
    warnings = []
    if added.unfinished:
        text = f"The night {added.unfinished} has not ended, and is kept. To return to it."
        warnings.append(Said(text, "warning", UseNight(added.unfinished)))
    night = session.night(None)
    tips = () if session.at_table else _first_steps(night.view())  # the table's board has its own
    session.reply(night, [*answer(beginning(added.ledger.state)), *tips, *warnings], "json" in line.options)


def begin(session: Session, new: New, carry: bool = False) -> Added:
    with session.storing():
        added = begin_night(new, session.waiting, carry)
    session.follow(added.path)
    return added


def begin_again(session: Session, last: Night) -> Night:
    start = as_last_time(last.path)
    session.tell(answer(beginning(begin(session, replace(start, name=start.date)).ledger.state)))
    return session.night(None)


def _first_steps(view: SeatView) -> Iterator[Said]:
    if view.cast.computers:
        yield Said("To be asked for each step, type.", "tip", Words(("table",)))
        return
    yield first_step(view.rules)
    yield Said("For the board and shorter entries, type.", "tip", Words(("table",)))


def ask_people(session: Session, line: Line, start: New) -> tuple[Line, tuple[str, ...]]:
    people = read_people(line.words) or start.people
    if not people and "players" not in line.options:
        line = session.ask(line, "Who plays? Type the names clockwise:", partial(_with_players, line, start))
        people = read_people(line.words)
    while session.keyboard.on_terminal and (missing := seats_to_name(line, len(people))) > 1:
        question = f"The names of the {'other ' * bool(people)}{missing} players, clockwise?"
        usual: list[str] = []
        for _ in range(missing):
            usual.append(default_name([*people, *usual]))
        people = session.ask(line, question, partial(_with_names, line, people), " ".join(usual))
    # A script gives one name a line.
    for _ in range(seats_to_name(line, len(people))):
        question = f"Name of player {len(people) + 1}?"
        people = session.ask(line, question, partial(_with_name, people), default_name(people))
    return line, people


def _with_players(line: Line, start: New, text: str) -> Line:
    """Names, or how many there are."""
    if text.isdecimal():
        seats_to_name(line.plus(players=text), 0)
        return line.plus(players=text)
    read_new(line.plus(split_line(text)), start, saved_rules)
    return line.plus(split_line(text))


def _with_names(line: Line, people: tuple[str, ...], text: str) -> tuple[str, ...]:
    more = read_people([Quoted(name) for name in (*people, *read_people(split_line(text)))])
    if len(more) > len(people) + (missing := seats_to_name(line, len(people))):
        raise Refusal(f"That is more than {missing} names.", 'Put a name with a space in quotes: "Mary Ann".')
    return more


def _with_name(people: tuple[str, ...], text: str) -> tuple[str, ...]:
    return read_people([Quoted(name) for name in (*people, read_name(unquoted(text)))])


def _game(text: str, games: list[str]) -> str:
    """Its first letters will do, as a player's do."""
    fitting = [game for game in games if game.startswith(fold(text))]
    return fitting[0] if len(fitting) == 1 else text


def ask_stakes_and_game(session: Session, line: Line, start: New) -> Line:
    """Only for what the line does not say."""

    def with_option(name: str, text: str) -> Line:
        if name != "rules" and fold(text) in ("none", "no", "n"):
            return line
        longer = line.plus(**{name: text})
        read_options(longer, start, saved_rules)
        return longer

    if "rules" not in line.options:
        games = [*PRESETS, *saved_rules()]
        question = f"Which game: {listed(games, 'or')}?"
        line = session.ask(line, question, lambda text: with_option("rules", _game(text, games)), "michigan")
    if "chips" not in line.options:
        question = "How many chips does each start with? With none, only scores are kept."
        line = session.ask(line, question, partial(with_option, "chips"), "none")
    if "chip-value" not in line.options:
        question = "What is one chip worth in money, like 0.25?"
        line = session.ask(line, question, partial(with_option, "chip-value"), "none")
    return line


def ask_if_known(session: Session, names: Sequence[str], there: Collection[str] = ()) -> list[str]:
    """A new name that is close to a known one may be that person's. `there` are at the table already."""
    people, meant = StoredClub().people, list(names)
    for place, name in enumerate(names):
        if known := people.close_to(name, [*meant, *there]):
            question = f"{name} is new here. Is that {known}, who has played before?"
            unanswered = Refusal(f"{name} may be {known}.", "Type the command again, and answer yes or no.")
            meant[place] = known if session.choose(unanswered, question, ("yes", "no")) == "yes" else name
    return meant
