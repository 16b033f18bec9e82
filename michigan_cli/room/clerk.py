"""A tap's way from a phone into the night, the cash book or the room's own file.

    page → `taps.read_tap` → `Clerk.answer`: the lock → a repeat? → still so? → large? → all of it, or nothing

An entry takes the last three steps in `Night.submit`, by way of `visit.py`. Whatever raises leaves every
file as it was. All of this may block, and runs on the room's one worker thread.
"""

import time
from collections import deque
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from michigan_cli.club import listed
from michigan_cli.club.opening import FilledIn
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import AcceptCount
from michigan_cli.night.news import AFTER_A_COUNT
from michigan_cli.night.players import check_plays, person_called
from michigan_cli.night.seen import Seen, check_same_night, seen_in
from michigan_cli.night.stored import NightForm
from michigan_cli.room import next_night
from michigan_cli.room.keeper import Keeper
from michigan_cli.room.questions import AskFirst, make_sure
from michigan_cli.room.seats import no_seat
from michigan_cli.room.taps import AboutSeat, Mending, Newcomer, Numbered, Tap, Unpaying
from michigan_cli.room.visit import Visit
from michigan_cli.store.rooms import Room
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import confirming
from michigan_cli.wording import phone as wording
from michigan_cli.wording.money import payment_made
from michigan_cli.wording.opening import in_short, said_back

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
        """Takes one tap under the lock. `connected` are the phones that are on."""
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
                visit = Visit(night, room, phone, tap, token, connected) if night else None
                if tap.is_a_trial:
                    return self._trial(visit, tap)
                stored = self._carry_out(visit) if visit else self._set_up(room, phone, tap)
                if stored is not Stored.ENTRY:  # which has its token with it
                    room.counted = [*room.counted[1 - MOST_COUNTED :], token]
        except AskFirst as question:
            assert night is not None
            return TapAnswer(202, asks=(question, seen_in(night.read())))
        except Refusal:
            if stored is Stored.NOTHING:  # or else the tap is in, and only the room's own file is behind
                raise
        return TapAnswer(200)

    def _trial(self, visit: Visit | None, tap: Tap) -> TapAnswer:
        """What a form would do, while it is being filled in."""
        match tap.wish:
            case Mending() as mending if visit:
                said, sure = visit.trial(mending)
                return TapAnswer(200, said, sure=sure)
            case FilledIn() as form if visit:
                opening = next_night.as_filled_in(self.keeper, visit, form)
                return TapAnswer(200, (in_short(opening),))
            case NightForm() as first:
                return TapAnswer(200, (said_back(next_night.first_night(self.keeper, first)),))
        raise _no_night()

    def _carry_out(self, visit: Visit) -> Stored:
        if visit.tap.wish == "give-up":
            visit.seats.room.asks.pop(visit.phone, None)
            return Stored.NOTHING
        check_same_night(visit.ledger, visit.tap.seen)
        if isinstance(visit.tap.wish, FilledIn):
            next_night.begin_the_next(self.keeper, visit, visit.tap.wish)
            return Stored.IN_THE_CLUB
        if visit.tap.wish == "play-on":
            next_night.play_on(visit)
            return Stored.IN_THE_CLUB
        if visit.phone not in visit.seats.here:
            return self._from_a_visitor(visit)
        visit.seats.note_read(visit.phone, visit.tap.read)
        return self._from_a_player(visit, visit.player())

    # A phone with no seat

    def _set_up(self, room: Room, phone: str, tap: Tap) -> Stored:
        if not isinstance(tap.wish, NightForm):
            raise _no_night()
        next_night.set_up(self.keeper, room, phone, tap.wish)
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
            case NightForm():
                raise Refusal("A night has been set up already.", "See where things stand.")
            case "night-back":
                next_night.go_back(self.keeper, visit)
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
        cash = listed.cash_of(ledger, path)
        listed.check_still_listed(cash, line)
        both = {person_called(ledger, name) for name in (line.payer, line.payee)}
        if me not in both and not both.isdisjoint(visit.live):
            make_sure(visit.tap, confirming.before_paying(line.payer, line.payee, line.amount), line)
        payment = listed.pay_line(path, cash, line)
        visit.seats.log(wording.payment_noted(payment, ledger.state.roster.name(me), stands=True))

    def _unpay(self, visit: Visit, me: PlayerId, payment_id: str) -> None:
        ledger, path = visit.ledger, visit.night.path
        payment = listed.still_paid(listed.cash_of(ledger, path), payment_id)
        make_sure(visit.tap, confirming.before_unpaying(payment_made(payment)), payment_id)
        listed.take_payment_back(path, payment)
        visit.seats.log(wording.payment_noted(payment, ledger.state.roster.name(me), stands=False))


def _no_night() -> Refusal:
    return Refusal("There is no night yet.", "Set one up.")
