"""A tap's way from a phone into the night, the cash book or the room's own file.

    page → `taps.read_tap` → `Clerk.answer`: the lock → a repeat? → still so? → large? → all of it, or nothing

An entry takes the last three steps in `Night.submit`, by way of `visit.py`. Whatever raises leaves every
file as it was. All of this may block, and runs on the room's one worker thread.
"""

import time
from collections import deque
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from michigan_cli.club import bin as club_bin
from michigan_cli.club import listed
from michigan_cli.club.starting import begin_night
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import AcceptCount
from michigan_cli.night.news import AFTER_A_COUNT
from michigan_cli.night.players import check_plays, is_unplayed, person_called
from michigan_cli.night.seen import Seen, check_same_night, seen_in
from michigan_cli.night.stored import NightForm, as_last_time, night_from, use
from michigan_cli.room.keeper import Keeper
from michigan_cli.room.questions import AskFirst, make_sure
from michigan_cli.room.seats import Seats, no_seat
from michigan_cli.room.taps import AboutSeat, Mending, Newcomer, Numbered, Tap, Unpaying
from michigan_cli.room.visit import Visit
from michigan_cli.store.rooms import Room
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import confirming
from michigan_cli.wording import phone as wording
from michigan_cli.wording.money import payment_made

JOINS_A_MINUTE = 10
MOST_COUNTED = 100


class Stored(Enum):
    """What a tap wrote, besides the room's own file."""

    NOTHING = auto()
    ENTRY = auto()
    IN_THE_CLUB = auto()  # a payment, or which night is current


class TapAnswer(NamedTuple):
    """What became of a tap."""

    status: int  # 200 if it went in, 202 if a question comes first, 409 if it is refused
    said: tuple[str, ...] = ()
    stale: bool = False
    asks: tuple[AskFirst, Seen] | None = None
    sure: str = ""  # after a form's trial: the digest that saves it with no further question


class Clerk:
    """Takes the taps, one at a time."""

    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self._joins: deque[float] = deque(maxlen=JOINS_A_MINUTE)

    def answer(self, phone: str, tap: Tap, connected: Collection[str]) -> TapAnswer:
        """`connected` are the phones that are on."""
        try:
            with Shelf.of_nights().locked():
                return self._answer(phone, tap, connected)
        except Refusal as refusal:
            return TapAnswer(409, wording.refusal_in_words(refusal), isinstance(refusal, Stale))

    def _answer(self, phone: str, tap: Tap, connected: Collection[str]) -> TapAnswer:
        try:
            night = self.keeper.follow()
        except Refusal:
            raise Refusal("The night cannot be read, so nothing was entered.", "Ask the host.") from None
        token = f"{phone[:8]}-{tap.id}"  # two phones may think of the same id
        if isinstance(tap.wish, AcceptCount):
            token += AFTER_A_COUNT
        stored = Stored.NOTHING
        try:
            with self.keeper.file.changing() as room:
                if token in room.counted or (night and night.read().has_counted(token)):
                    return TapAnswer(200)
                if night is None:
                    stored = self._set_up(room, phone, tap)
                elif isinstance(tap.wish, Mending) and tap.wish.trial:
                    said, sure = Visit(night, room, phone, tap, token, connected).trial(tap.wish)
                    return TapAnswer(200, said, sure=sure)
                else:
                    stored = self._carry_out(Visit(night, room, phone, tap, token, connected))
                if stored is not Stored.ENTRY:  # which has its token with it
                    room.counted = [*room.counted[1 - MOST_COUNTED :], token]
        except AskFirst as question:
            assert night is not None
            return TapAnswer(202, asks=(question, seen_in(night.read())))
        except Refusal:
            if stored is Stored.NOTHING:  # or else the tap is in, and only the room's own file is behind
                raise
        return TapAnswer(200)

    def _carry_out(self, visit: Visit) -> Stored:
        if visit.tap.wish == "give-up":
            visit.seats.room.asks.pop(visit.phone, None)
            return Stored.NOTHING
        check_same_night(visit.ledger, visit.tap.seen)
        if visit.phone not in visit.seats.here:
            return self._from_a_visitor(visit)
        visit.seats.note_read(visit.phone, visit.tap.read)
        return self._from_a_player(visit, visit.player())

    # A phone with no seat

    def _set_up(self, room: Room, phone: str, tap: Tap) -> Stored:
        """Whoever sets up the first night has put their own name first."""
        if not isinstance(tap.wish, NightForm):
            raise Refusal("There is no night yet.", "Set one up.")
        new = night_from(tap.wish, self.keeper.opening.seats)
        seats = self._begin(room, new, new.people[0])
        seats.give(phone, PlayerId(0))
        return Stored.IN_THE_CLUB

    def _from_a_visitor(self, visit: Visit) -> Stored:
        match wish := visit.tap.wish:
            case AboutSeat("sit", player):
                self._sit(visit, player)
            case Newcomer(name):
                if (known := person_called(visit.ledger, name)) is None:
                    self._check_rate()
                    visit.join_the_table(wish)
                    return Stored.ENTRY
                visit.make_sure_of_name(known, is_own=True)
                self._sit(visit, known)
            case _:
                raise no_seat()
        return Stored.NOTHING

    def _sit(self, visit: Visit, player: PlayerId) -> None:
        if ask := visit.seats.sit(visit.phone, player, visit.live):
            self._check_rate()
            self.keeper.tell_of(ask)

    def _check_rate(self) -> None:
        if len(self._joins) == JOINS_A_MINUTE and time.monotonic() - self._joins[0] < 60:
            raise Refusal("Too many phones have asked to join just now.", "Wait a minute, then try again.")
        self._joins.append(time.monotonic())

    # A player's phone

    def _from_a_player(self, visit: Visit, me: PlayerId) -> Stored:
        match wish := visit.tap.wish:
            case "heard":
                return Stored.NOTHING
            case AboutSeat() | Numbered("let-in" | "turn-away"):
                self._about_a_seat(visit, me, wish)
                return Stored.NOTHING
            case listed.ListedLine():
                self._pay(visit, me, wish)
            case Unpaying(payment_id):
                self._unpay(visit, me, payment_id)
            case "again" | "carry" | NightForm():
                self._begin_the_next(visit, me, wish if isinstance(wish, NightForm) else None)
            case "play-on":
                use(Shelf.of_nights(), visit.night.path)
            case "night-back":
                self._go_back(visit, me)
            case _:
                return Stored.ENTRY if visit.enter(me) else Stored.NOTHING
        return Stored.IN_THE_CLUB

    def _about_a_seat(self, visit: Visit, me: PlayerId, wish: AboutSeat | Numbered) -> None:
        seats, state = visit.seats, visit.ledger.state
        if wish not in (AboutSeat("free", me), AboutSeat("sit", me)):
            # Or a stranger could join, and then let a second browser in.
            check_plays(state, me, this_hand=True)
        match wish:
            case Numbered(what, number):
                seats.decide(number, what == "let-in", state.roster.name(me))
            case AboutSeat("sit", player):
                seats.sit(visit.phone, player, visit.live)
            case AboutSeat("free", player):
                holder = seats.phone_of(player)
                make_sure(
                    visit.tap, confirming.before_freeing(state.roster.name(player), player == me), holder
                )
                seats.free_for(player, None if player == me else state.roster.name(me))
            case AboutSeat(_, player):
                seats.check_may_stand_in(player)
                warned = confirming.before_standing_in(state.roster.name(player), player in visit.live)
                make_sure(visit.tap, warned, player, seats.deal)
                seats.stand_in(player, state.roster.name(me))

    def _pay(self, visit: Visit, me: PlayerId, line: listed.ListedLine) -> None:
        ledger, path = visit.ledger, visit.night.path
        listed.check_still_listed(listed.cash_of(ledger, path), line)
        both = {person_called(ledger, name) for name in (line.payer, line.payee)}
        if me not in both and not both.isdisjoint(visit.live):
            make_sure(visit.tap, confirming.before_paying(line.payer, line.payee, line.amount), line)
        payment = listed.pay_line(path, line)
        visit.seats.log(wording.payment_noted(payment, ledger.state.roster.name(me), stands=True))

    def _unpay(self, visit: Visit, me: PlayerId, payment_id: str) -> None:
        ledger, path = visit.ledger, visit.night.path
        payment = listed.still_paid(listed.cash_of(ledger, path), payment_id)
        make_sure(visit.tap, confirming.before_unpaying(payment_made(payment)), payment_id)
        listed.take_payment_back(path, payment)
        visit.seats.log(wording.payment_noted(payment, ledger.state.roster.name(me), stands=False))

    # From one night to another

    def _begin_the_next(self, visit: Visit, me: PlayerId, form: NightForm | None) -> None:
        night, ledger, room = visit.night, visit.ledger, visit.seats.room
        if not (ledger.state.end or night.is_left_over(ledger)):
            raise Refusal("This night has not ended.", "End it first.")
        new = night_from(form) if form else as_last_time(night.path)
        self._begin(
            room, replace(new, name=new.date), ledger.state.roster.name(me), visit.tap.wish == "carry"
        )
        room.before = night.path.name

    def _begin(self, room: Room, new: e.New, by: str, carry: bool = False) -> Seats:
        player = PlayerId(new.people.index(by)) if by in new.people else None
        seats = Seats(room, self.keeper.turn_to(begin_night(new, carry=carry, by=player).path))
        seats.log(wording.night_begun(by))
        return seats

    def _go_back(self, visit: Visit, me: PlayerId) -> None:
        shelf, room, state = Shelf.of_nights(), visit.seats.room, visit.ledger.state
        before = shelf.folder / room.before
        if not (is_unplayed(visit.ledger) and before in shelf.paths()):
            raise Refusal("This night can no longer be taken back.", "End it instead.")
        make_sure(visit.tap, confirming.before_going_back(state.new.name), room.before)
        club_bin.delete(visit.night.path.stem)
        use(shelf, before)
        Seats(room, self.keeper.turn_to(before)).log(wording.night_taken_back(state.roster.name(me)))
