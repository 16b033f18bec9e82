"""`new`, and its questions: who plays, the game and its stakes, or for the next night the opening."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from michigan_cli.cli.answering import whole_answer
from michigan_cli.cli.session import Session
from michigan_cli.club import opening as openings
from michigan_cli.club.club import StoredClub
from michigan_cli.club.last_time import Game, LastTime, last_time, looking_back
from michigan_cli.club.opening import Opening, may_be_known, opening_after
from michigan_cli.club.starting import Begun, begin_night, playing, this_evening, use
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.requests import Joining
from michigan_cli.game.rules import PRESETS
from michigan_cli.game.text import fold, listed
from michigan_cli.night.night import Night
from michigan_cli.night.outcome import beginning
from michigan_cli.night.players import ending
from michigan_cli.night.seen import seen_in
from michigan_cli.night.stored import tonight
from michigan_cli.night.views import SeatView
from michigan_cli.notation.read_setup import default_name, read_new, read_options, read_people, seats_to_name
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Quoted, Words, split_line, unquoted
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import money
from michigan_cli.wording import opening as words
from michigan_cli.wording.answers import answer
from michigan_cli.wording.table import first_step
from michigan_cli.wording.voice import Said

_UNANSWERED = Refusal("No night was begun.", "Type the command again, and answer yes or no.")


def run_new(session: Session, typed: Line) -> None:
    again, carry, named = "again" in typed.options, "carry" in typed.options, typed.option("night")
    if named is not None and not (again or carry):
        raise Misuse("--night picks a stored night, and new makes one.", "To name it, type --name NAME.")
    current = session.pinned.path if session.pinned else Shelf.of_nights().current()
    blank = tonight() if "date" in typed.options else this_evening()
    last = _last_time(current, named) if again or carry else None
    start = _like(last, typed, blank) if last else blank
    # A bad line is refused before any question.
    (read_new if typed.words else read_options)(typed, start, saved_rules)
    may_ask = session.keyboard.on_terminal and "json" not in typed.options
    if may_ask and current:
        _offer_to_end(session, current)
    if may_ask and last and not (carry or typed.words or "players" in typed.options):
        opening = replace(opening_after(current, last.path if named else None), left_open="")
        return _by_the_opening(session, typed, opening, start)
    line, people = ask_people(session, typed, start)
    # A script's answers are names alone.
    if session.keyboard.on_terminal and not (typed.words or last):
        line = ask_stakes_and_game(session, line, start)
    if session.keyboard.on_terminal and people != start.people:
        people = tuple(ask_if_known(session, people))
    new = read_new(line._replace(words=list(map(Quoted, people))), start, saved_rules)
    with session.storing():
        begun = begin_night(new, current, last.path if last and carry else None, on_wait=session.waiting)
    of_last_time = words.goes_on_from(last, last.company if typed.words else people) if last else ()
    return _answer(session, begun, of_last_time, "json" in line.options)


def _last_time(current: Path | None, named: str | None) -> LastTime:
    if named is None:
        return last_time(StoredClub(), current)
    return looking_back(StoredClub(), Shelf.of_nights().find(named))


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


def _offer_to_end(session: Session, current: Path) -> None:
    """A night in play that a new one replaces stays out of the debts, which is right only for a trial."""
    played = StoredClub().files.get(current)
    if not (played and played.was_played) or played.is_over:
        return
    night = session.open(current)
    seen, request = seen_in(night.read()), ending(night.read())
    if session.choose(_UNANSWERED, words.end_it_first(played), ("yes", "no"), "yes") == "yes":
        with session.storing():
            outcome = night.submit(request, seen)
        session.tell(whole_answer(night, outcome))


def _answer(session: Session, begun: Begun, more: Iterable[Said], as_json: bool = False) -> None:
    session.follow(begun.path)
    night = session.night(None)
    headline, *rest = answer(beginning(begun.ledger.state))
    left = [words.left_behind(begun.left_open)] if begun.left_open else []
    tips = () if session.at_table else _first_steps(night.view())  # the table's board has its own
    session.reply(night, [headline, *more, *left, *rest, *tips], as_json)


# The opening


def offer_next_night(
    session: Session, night: Night, program_deals: bool | None = None, seats: int | None = None
) -> Night | None:
    """For a night that is over: the next, or this one if play goes on in it. None for neither."""
    opening, start = opening_after(night.path), this_evening()
    if program_deals is not None:
        opening = opening.dealing(program_deals, seats)
    chosen = _choose(session, opening, start)
    if isinstance(chosen, Opening):
        _begin(session, chosen, chosen.night(start))
        return session.night(None)
    if chosen:
        use(night.path, session.waiting)
        return night
    return None


def _by_the_opening(session: Session, typed: Line, opening: Opening, start: New) -> None:
    """The line's options are filled in already."""
    start = read_new(typed._replace(options=_without_dealer(typed)), start, saved_rules)
    game = Game._make(getattr(start, field) for field in Game._fields)
    chosen = _choose(session, replace(opening, game=game), start)
    if not isinstance(chosen, Opening):
        return session.say("Nothing was changed.")
    new = chosen.night(start)
    if (dealer := typed.option("dealer")) is not None:
        new = read_new(Line(typed.command, [], {"dealer": [dealer]}), new)
    return _begin(session, chosen, new)


def _without_dealer(line: Line) -> dict[str, list[str]]:
    """Who deals can be read only once it is known who is here."""
    return {name: values for name, values in line.options.items() if name != "dealer"}


def _choose(session: Session, opening: Opening, start: New) -> Opening | str | None:
    """The opening as it is to begin, or "play on"."""
    if not session.can_draw_a_form:
        return _choose_by_a_question(session, opening)
    from michigan_cli.cli.opening import OpeningScreen

    chosen = OpeningScreen(session.out, opening, start).run()
    if isinstance(chosen, Opening):
        newcomers = [guest.name for guest in chosen.guests if guest.is_here and guest.is_new]
        for name, meant in zip(newcomers, ask_if_known(session, newcomers, chosen.people), strict=True):
            chosen = chosen if meant == name else chosen.calling(name, meant)
    return chosen


def _choose_by_a_question(session: Session, opening: Opening) -> Opening | str | None:
    """On a terminal that cannot draw, it is taken as it stands or not at all."""
    for sentence in (*words.heading(opening), *words.in_sentences(opening)):
        session.remark(sentence)
    or_else = f" Type no to play on in {opening.left_open}." if opening.left_open else ""
    if (
        session.choose(_UNANSWERED, f"Begin the next night like that?{or_else}", ("yes", "no"), "yes")
        == "yes"
    ):
        return opening
    return "play on" if opening.left_open else None


def _begin(session: Session, opening: Opening, new: New) -> None:
    with session.storing():
        begun, receipt = openings.begin(opening, new, on_wait=session.waiting)
    paid = money.payments_recorded(receipt) if receipt else ()
    _answer(session, begun, [*words.goes_on_from(opening.last, opening.last.company), *paid])


# Questions for a night that is like no other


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
    meant = list(names)
    for name, known in may_be_known(names, there).items():
        unanswered = Refusal(f"{name} may be {known}.", "Type the command again, and answer yes or no.")
        if session.choose(unanswered, words.may_be_known(name, known), ("yes", "no")) == "yes":
            meant[names.index(name)] = known
    return meant
