"""Offering the next night on a terminal, and the answer once any night has begun."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from michigan_cli.cli.session import Session
from michigan_cli.club import opening as openings
from michigan_cli.club.opening import Opening, WayOn, known_names_near, opening_after
from michigan_cli.club.starting import Begun, this_evening, use
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Refusal
from michigan_cli.night.night import Night
from michigan_cli.night.outcome import beginning
from michigan_cli.night.views import SeatView
from michigan_cli.notation.words import Words
from michigan_cli.wording import money
from michigan_cli.wording import opening as words
from michigan_cli.wording.answers import answer
from michigan_cli.wording.table import first_step
from michigan_cli.wording.voice import Said

UNANSWERED = Refusal("No night was begun.", "Type the command again, and answer yes or no.")


def offer_next_night(
    session: Session,
    night: Night,
    has_room: bool = False,
    program_deals: bool | None = None,
    seats: int | None = None,
) -> Night | None:
    """Offers the next night after one that is over.

    Returns it, or this one if play goes on in it, or None.
    """
    opening = opening_after(night.path)
    if program_deals is not None:
        opening = opening.dealing(program_deals, seats)
    chosen = choose(session, opening, this_evening(), has_room)
    if isinstance(chosen, Opening):
        begin(session, chosen, chosen.night(this_evening()))  # the screen may have waited since another day
        return session.night(None)
    if chosen == "play on":
        use(night.path, session.waiting)
        return night
    return None


def choose(session: Session, opening: Opening, start: New, has_room: bool = False) -> WayOn:
    """The opening as it is to begin, or "play on"."""
    if not session.can_draw_a_form:
        return _choose_by_a_question(session, opening)
    from michigan_cli.cli.opening import OpeningScreen

    chosen = OpeningScreen(session.out, opening, start, has_room).run()
    if chosen is None and opening.has_passed():
        session.say(words.CHOSEN_ELSEWHERE)
    if isinstance(chosen, Opening):
        newcomers = chosen.newcomers
        for name, meant in zip(newcomers, ask_if_known(session, newcomers, chosen.people), strict=True):
            chosen = chosen if meant == name else chosen.calling(name, meant)
    return chosen


def _choose_by_a_question(session: Session, opening: Opening) -> WayOn:
    """The opening on a terminal that cannot draw, where it is taken as it stands or not at all."""
    for sentence in (*words.heading(opening), *words.in_sentences(opening)):
        session.remark(sentence)
    or_else = f" Type no to play on in {opening.left_open}." if opening.left_open else ""
    if session.choose(UNANSWERED, f"Begin the next night like that?{or_else}", ("yes", "no"), "yes") == "yes":
        return opening
    return "play on" if opening.left_open else None


def ask_if_known(session: Session, names: Sequence[str], there: Collection[str] = ()) -> list[str]:
    """The names, after asking about each new one that is close to a known one.

    `there` are at the table already.
    """
    meant = list(names)
    for name, known in known_names_near(names, there).items():
        unanswered = Refusal(f"{name} may be {known}.", "Type the command again, and answer yes or no.")
        if session.choose(unanswered, words.may_be_known(name, known), ("yes", "no")) == "yes":
            meant[names.index(name)] = known
    return meant


def begin(session: Session, opening: Opening, new: New) -> None:
    with session.storing():
        begun, receipt = openings.begin(opening, new, on_wait=session.waiting)
    paid = money.payments_recorded(receipt) if receipt else ()
    answer_begun(session, begun, [*words.as_chosen(opening), *paid])


def answer_begun(session: Session, begun: Begun, more: Iterable[Said], as_json: bool = False) -> None:
    session.follow(begun.path)
    night = session.night(None)
    headline, *rest = answer(beginning(begun.ledger.state))
    tips = () if session.at_table else _first_steps(night.view())  # the table's board has its own
    session.reply(night, [headline, *more, *words.left_behind(begun), *rest, *tips], as_json)


def _first_steps(view: SeatView) -> Iterator[Said]:
    if view.cast.computers:
        yield Said("To be asked for each step, type.", "tip", Words(("table",)))
        return
    yield first_step(view.rules)
    yield Said("For the board and shorter entries, type.", "tip", Words(("table",)))
