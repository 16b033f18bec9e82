"""The questions of `new`: who plays, and for someone at a terminal also the game, the stack and its worth."""

from collections.abc import Collection, Sequence
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.rules import PRESETS
from michigan_cli.game.text import fold, listed
from michigan_cli.notation.read_setup import default_name, read_new, read_options, read_people, seats_to_name
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Quoted, split_line, unquoted
from michigan_cli.store.saved_rules import saved_rules


def ask_people(session: Session, line: Line, start: New) -> tuple[Line, tuple[str, ...]]:
    people = read_people(line.words) or start.people
    if not people and "players" not in line.options:
        line = session.ask(line, "Who plays? Type the names clockwise:", partial(_with_players, line, start))
        people = read_people(line.words)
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
    from michigan_cli.club.club import StoredClub

    people, meant = StoredClub().people, list(names)
    for place, name in enumerate(names):
        if known := people.close_to(name, [*meant, *there]):
            question = f"{name} is new here. Is that {known}, who has played before?"
            unanswered = Refusal(f"{name} may be {known}.", "Type the command again, and answer yes or no.")
            meant[place] = known if session.choose(unanswered, question, ("yes", "no")) == "yes" else name
    return meant
