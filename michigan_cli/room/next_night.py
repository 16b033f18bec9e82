"""Taps that take the room to another night: setting up the first, the opening of the next, and going back."""

from michigan_cli.club import bin as club_bin
from michigan_cli.club import opening as openings
from michigan_cli.club.club import StoredClub
from michigan_cli.club.opening import FilledIn, Opening
from michigan_cli.club.starting import Begun, begin_night, in_clubs_currency, this_evening, use
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.night.players import is_unplayed
from michigan_cli.night.stored import NightForm, load, night_from
from michigan_cli.room import questions
from michigan_cli.room.keeper import Keeper
from michigan_cli.room.seats import Seats, no_seat
from michigan_cli.room.visit import Visit
from michigan_cli.store.rooms import Room
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import confirming
from michigan_cli.wording import phone as wording


def first_night(keeper: Keeper, form: NightForm) -> e.New:
    new = night_from(form, this_evening(), keeper.options.seats)
    return in_clubs_currency(new, StoredClub())


def set_up(keeper: Keeper, room: Room, phone: str, form: NightForm) -> None:
    """Begins the first night from a phone. Whoever sets it up has put their own name first."""
    new, first = first_night(keeper, form), PlayerId(0)
    seats = _turn_to(keeper, room, begin_night(new, None, by=first), new.people[0])
    seats.give(phone, first, heard=0)


def as_filled_in(keeper: Keeper, visit: Visit, form: FilledIn) -> Opening:
    _check_may_choose(visit)
    if not visit.night.next_is_due():
        raise Refusal("This night has not ended.", "End it first.")
    opening = keeper.opening().filled_in(form)
    opening.night(this_evening())  # which refuses what could not begin
    return opening


def begin_the_next(keeper: Keeper, visit: Visit, form: FilledIn) -> None:
    opening = as_filled_in(keeper, visit, form)
    for name, known in openings.known_names_near(opening.newcomers, opening.people).items():
        if questions.is_the_known_one(visit.tap, name, known):
            opening = opening.calling(name, known)
    new, room = opening.night(this_evening()), visit.seats.room
    by = visit.ledger.state.roster.name(visit.player()) if visit.phone in visit.seats.here else None
    begun, receipt = openings.begin(
        opening, new, PlayerId(new.people.index(by)) if by in new.people else None
    )
    seats = _turn_to(keeper, room, begun, by or wording.A_PHONE)
    if receipt:
        for payment in receipt.payments:
            seats.log(wording.payment_noted(payment, by or wording.A_PHONE.lower(), stands=True))
    room.before = visit.night.path.name


def play_on(visit: Visit) -> None:
    _check_may_choose(visit)
    state = visit.ledger.state
    questions.make_sure(visit.tap, confirming.before_playing_on(state.new.name, state.hand.number), "play on")
    use(visit.night.path)


def _check_may_choose(visit: Visit) -> None:
    """Refuses a phone that may not choose the next night.

    A week later anyone may, since those who have the seats may not have come.
    """
    if visit.phone not in visit.seats.here and not visit.night.is_left_over(visit.ledger):
        raise no_seat()


def _turn_to(keeper: Keeper, room: Room, begun: Begun, by: str) -> Seats:
    seats = Seats(room, keeper.turn_to(begun.path))
    seats.log(wording.night_begun(by, begun.ledger.state.new))
    return seats


def go_back(keeper: Keeper, visit: Visit) -> None:
    """Takes back a night that was just begun.

    The night before is as it was: if it was last week's, the phones offer the opening again.
    """
    shelf, room, state = Shelf.of_nights(), visit.seats.room, visit.ledger.state
    before, by = shelf.folder / room.before, state.roster.name(visit.player())
    if not (is_unplayed(visit.ledger) and before in shelf.paths()):
        raise Refusal("This night can no longer be taken back.", "End it instead.")
    questions.make_sure(visit.tap, confirming.before_going_back(state.new.name), room.before)
    last_play = load(before).journal.last_play
    club_bin.delete(visit.night.path.stem)
    shelf.make_current(before, at=last_play)
    Seats(room, keeper.turn_to(before)).log(wording.night_taken_back(by))
