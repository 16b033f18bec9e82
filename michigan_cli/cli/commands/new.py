"""`new`, and its questions: who plays, the game and its stakes, or for the next night the opening."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from michigan_cli.cli.answering import whole_answer
from michigan_cli.cli.commands import next_night
from michigan_cli.cli.session import Session
from michigan_cli.club.club import StoredClub
from michigan_cli.club.last_time import Game, LastTime, last_time, looking_back
from michigan_cli.club.opening import Opening, opening_in
from michigan_cli.club.starting import begin_night, carry_from, nights_in_play, playing, this_evening
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.requests import Joining, Request
from michigan_cli.game.rules import PRESETS
from michigan_cli.game.text import fold, listed
from michigan_cli.night.night import Night
from michigan_cli.night.players import ending
from michigan_cli.night.seen import Seen, seen_in
from michigan_cli.night.stored import tonight
from michigan_cli.notation.read_setup import default_name, read_new, read_options, read_people, seats_to_name
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Quoted, split_line, unquoted
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import opening as words


class _Ending(NamedTuple):
    """A night in play that is to be ended, once nothing stands in the way of the new one."""

    night: Night
    request: Request
    seen: Seen


def run_new(session: Session, typed: Line) -> None:
    again, carry = "again" in typed.options, "carry" in typed.options
    if "night" in typed.options and not (again or carry):
        raise Misuse("--night picks a stored night, and new makes one.", "To name it, type --name NAME.")
    current = session.pinned.path if session.pinned else Shelf.of_nights().current()
    club = StoredClub()
    last = _last_time(club, current, typed)
    read = read_new if typed.words else read_options
    read(typed, _start(last, typed), saved_rules)  # so that a bad line is refused before any question
    may_ask = session.keyboard.on_terminal and "json" not in typed.options
    to_end = _ask_to_end(session, club, current) if may_ask else None
    if to_end:
        club = StoredClub(about_to_end=to_end.night.path)
        last = _last_time(club, current, typed)
    if may_ask and last and not (carry or typed.words or "players" in typed.options):
        return _by_the_opening(session, typed, opening_in(club, last, current), to_end)
    new = _by_questions(session, typed, last)
    if last and carry:
        carry_from(last, new)  # or a night would be ended for nothing
    _end_first(session, to_end)
    with session.storing():
        begun = begin_night(new, current, last.path if last and carry else None, on_wait=session.waiting)
    of_last_time = words.as_typed(last, bool(typed.words), carry) if last else ()
    return next_night.answer_begun(session, begun, of_last_time, "json" in typed.options)


def _last_time(club: StoredClub, current: Path | None, typed: Line) -> LastTime | None:
    """The night that the new one goes on from. None if it goes on from no other."""
    if not typed.options.keys() & {"again", "carry"}:
        return None
    if (named := typed.option("night")) is None:
        return last_time(club, current)
    return looking_back(club, Shelf.of_nights().find(named))


def _start(last: LastTime | None, typed: Line) -> New:
    """What the line leaves as it is. A date that it gives is read as of today, even in the small hours."""
    blank = tonight() if "date" in typed.options else this_evening()
    return _like(last, typed, blank) if last else blank


def _like(last: LastTime, typed: Line, blank: New) -> New:
    """The table as it ended, for the line to change. Names with `--carry` alone are the whole table."""
    again, named = "again" in typed.options, read_people(typed.words)
    is_one_more = len(named) == 1 and fold(named[0]) not in map(fold, last.at_the_end)
    if again and is_one_more and "computers" not in typed.options:
        raise Refusal(
            f"Names after new --again replace the last table, which would leave {named[0]} the only person.",
            "To add one, type new --again alone, and then.",
            Joining(named[0]),
        )
    game = last.game._replace(computers=()) if named and not again else last.game
    return playing(game, last.at_the_end, blank)


def _ask_to_end(session: Session, club: StoredClub, current: Path | None) -> _Ending | None:
    """Asks whether to end a night in play. Otherwise it stays out of the debts, as only a trial should."""
    played = club.files.get(current or Path())
    if not (played and played.was_played) or played.is_over:
        played = next(reversed(nights_in_play(club)), None)
    if played is None:
        return None
    night = session.open(club.path_of(played))
    to_end = _Ending(night, ending(night.read()), seen_in(night.read()))
    answer = session.choose(next_night.UNANSWERED, words.end_it_first(played), ("yes", "no"), "yes")
    return to_end if answer == "yes" else None


def _end_first(session: Session, to_end: _Ending | None) -> None:
    if to_end:
        with session.storing():
            outcome = to_end.night.submit(to_end.request, to_end.seen)
        session.tell(whole_answer(to_end.night, outcome))


def _by_the_opening(session: Session, typed: Line, opening: Opening, to_end: _Ending | None) -> None:
    """Offers the opening with the line's options filled in. Who deals is read once it says who is here."""
    options = {name: values for name, values in typed.options.items() if name != "dealer"}

    def start() -> New:
        return read_new(typed._replace(options=options), _start(opening.last, typed), saved_rules)

    as_typed = start()
    chosen = next_night.choose(session, replace(opening, game=Game.of(as_typed), left_open=""), as_typed)
    if not isinstance(chosen, Opening):
        return session.say("Nothing was changed.")
    new = chosen.night(start())  # the screen may have waited since another day
    if (dealer := typed.option("dealer")) is not None:
        new = read_new(Line(typed.command, [], {"dealer": [dealer]}), new)
    _end_first(session, to_end)
    return next_night.begin(session, chosen, new)


def _by_questions(session: Session, typed: Line, last: LastTime | None) -> New:
    start = _start(last, typed)
    line, people = ask_people(session, typed, start)
    # A script's answers are names alone.
    if session.keyboard.on_terminal and not (typed.words or last):
        line = ask_stakes_and_game(session, line, start)
    if session.keyboard.on_terminal and people != start.people:
        people = tuple(next_night.ask_if_known(session, people))
    return read_new(line._replace(words=list(map(Quoted, people))), start, saved_rules)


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
    """The line with its players, from an answer that has their names or how many there are."""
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
    """The game that the text names. Its first letters will do, as a player's do."""
    fitting = [game for game in games if game.startswith(fold(text))]
    return fitting[0] if len(fitting) == 1 else text


def ask_stakes_and_game(session: Session, line: Line, start: New) -> Line:
    """Asks for the stakes and the game, as far as the line does not say them."""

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
