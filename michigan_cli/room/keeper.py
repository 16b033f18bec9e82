"""The room's side of what is stored: it follows the night, carries out taps, and keeps the notices.

Everything here may block, and runs on one worker thread.
"""

import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club import bin as club_bin
from michigan_cli.club.club import club_of
from michigan_cli.club.debts import NightList
from michigan_cli.club.paying import Paying, Till
from michigan_cli.club.starting import begin_night
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId
from michigan_cli.game.payments import Payment
from michigan_cli.game.text import printable
from michigan_cli.night.night import Night
from michigan_cli.night.phones import STAND_IN, Done, NightForm, PhoneNight, Sight, night_from
from michigan_cli.night.stored import as_last_time, each_night, use
from michigan_cli.room.seats import Seats
from michigan_cli.room.taps import AboutSeat, FineToAll, Mending, Newcomer, Numbered, Tap
from michigan_cli.store.cash_book import book_path
from michigan_cli.store.rooms import Room, night_key, room_file_for
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import phone as wording

MOST_KEPT = 256  # answers to taps, and phones that have read a notice
MOST_NOTICES = 12
JOINS_A_MINUTE = 10
Stamp = tuple[int, int, int] | None


class TapAnswer(NamedTuple):
    status: int
    said: list[str]
    stale: bool = False


class Notice(NamedTuple):
    """What every screen shows until its person has read it, or a whole hand has passed."""

    id: int
    hand: int
    what: Done | str
    fresh: bool = True  # nothing has been entered since


class Cash(NamedTuple):
    owed: NightList
    paid: list[tuple[int, Payment]]  # for this night, each with its number


class Snapshot(NamedTuple):
    sight: Sight | None  # None while there is no night, or it cannot be read
    unreadable: bool
    room: Room
    here: dict[str, PlayerId]  # by phone
    away: Collection[str]  # phones that have a seat as soon as they come
    notices: tuple[Notice, ...]
    heard: dict[str, int]
    cash: Cash | None  # once the night has ended, or someone with a phone has left


class Opening(NamedTuple):
    """What the host asked for. It is given to a night that a phone sets up."""

    open_night: Callable[[Path], Night] = Night
    program_deals: bool = False
    seats: int | None = None


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


class Keeper:
    def __init__(self, pinned: Night | None, opening: Opening, tell_host: Callable[[str], None]) -> None:
        """With no night pinned, the room serves whichever is current."""
        self.opening, self.tell_host = opening, tell_host
        self.night = PhoneNight(self._own(pinned.path, by_name=True)) if pinned else None
        self._pinned = self.night.key if self.night else None
        self.file = room_file_for(self._pinned)
        self._shelf, self._book = Shelf.of_nights(), book_path()
        self._stamps: list[Stamp] = []
        self._trouble = self._key = ""
        self._answers: dict[tuple[str, str], TapAnswer] = {}
        self._notices: deque[Notice] = deque(maxlen=MOST_NOTICES)
        # A page may outlive the server, and must not be taken to have read the next one's notices.
        self._ids = count(time.time_ns() // 1_000_000)
        self._heard: dict[str, int] = {}
        self._seated: set[str] = set()
        self._logged: list[str] | None = None
        self._joins: deque[float] = deque(maxlen=JOINS_A_MINUTE)
        self._cash: tuple[object, Cash] | None = None

    def _own(self, path: Path, by_name: bool = False) -> Night:
        """A `table` beside the room has the same night open on another thread."""
        return Night(path, upgrade=self.opening.open_night(path).upgrade, by_name=by_name)

    # Following the night

    def _stamps_now(self) -> list[Stamp]:
        # The folder's changes when another night is made current, or this one comes back under a new name.
        night = self.night
        paths = (self.file.path, self._shelf.folder, self._book, *([night.night.path] if night else []))
        return list(map(_stamp, paths))

    def has_news(self) -> bool:
        """Quick enough to ask many times a second, from any thread."""
        return self._stamps_now() != self._stamps

    def _follow(self) -> PhoneNight | None:
        path = self._pinned_path() if self._pinned else self._shelf.current()
        if path is None:
            self.night = None
        elif self.night and self.night.night.path == path:
            self.night.read()
        else:
            self.night = PhoneNight(self._own(path, by_name=bool(self._pinned)))
        return self.night

    def _pinned_path(self) -> Path:
        """It may have been renamed, or replaced by another of its name."""
        assert self.night is not None
        with suppress(Refusal):
            if night_key(self.night.read().journal.new) == self._pinned:
                return self.night.night.path
        for path, other in each_night(self._shelf):
            if not isinstance(other, Refusal) and night_key(other.journal.new) == self._pinned:
                return path
        self._pinned = night_key(self.night.read().journal.new)
        return self.night.night.path

    def look(self, connected: Collection[str]) -> Snapshot:
        self._stamps = self._stamps_now()
        try:
            snapshot = self._look(connected)
        except Refusal as refusal:
            if refusal.cause != self._trouble:
                self.tell_host(f"{refusal.cause} The phones wait until it is back.")
            self._trouble = refusal.cause
            return Snapshot(None, True, Room(), {}, (), (), {}, None)
        if self._trouble:
            self.tell_host("The night is back, and the phones carry on.")
        self._trouble = ""
        return snapshot

    def _look(self, connected: Collection[str]) -> Snapshot:
        if (night := self._follow()) is None:
            return Snapshot(None, False, Room(), {}, (), (), {}, None)
        if not (same_night := night.key == self._key):
            if self._key:
                self.tell_host(f"The room now serves {printable(night.night.view().night)}.")
            self._logged = [] if self._key else self._logged
            self._key = night.key
            self._notices.clear()
        with self.file.changing() as room:
            seats = Seats(room, night)
            seats.bring_up_to_date(connected)
            room.stand_ins = {name: deal for name, deal in room.stand_ins.items() if deal == night.deal}
        self._play_for(night, room)
        sight = night.sight(set(seats.here.values()))
        self._take_notice(night, room, sight.hand.number)
        # A phone that has just sat down needs no telling, of that or of what came before.
        for phone in seats.here.keys() - self._seated if same_night else ():
            self._heard[phone] = next(self._ids)
        self._seated = {*seats.here, *seats.away}
        someone_left = not sight.phones <= sight.present
        cash = self.cash(night) if sight.finals or someone_left else None
        away, notices = set(seats.away), tuple(self._notices)
        return Snapshot(sight, False, room, seats.here, away, notices, dict(self._heard), cash)

    def _play_for(self, night: PhoneNight, room: Room) -> None:
        players = [player for name in room.stand_ins if (player := night.person(name)) is not None]
        if players:
            with suppress(Refusal), night.night.locked():
                night.read()
                while move := night.move_for(players):
                    night.submit(move[1], move[0], f"{STAND_IN}{next(self._ids)}")

    def _take_notice(self, night: PhoneNight, room: Room, hand: int) -> None:
        known = room.log if self._logged is None else self._logged
        # The log drops its oldest lines, so what is new follows the longest end of it that is still there.
        kept = next(
            size for size in range(len(known), -1, -1) if known[len(known) - size :] == room.log[:size]
        )
        news: list[Done | str] = [done for done in night.done if wording.is_news(done.outcome)]
        if night.done:
            self._notices = deque((one._replace(fresh=False) for one in self._notices), MOST_NOTICES)
        self._notices.extend(Notice(next(self._ids), hand, what) for what in (*news, *room.log[kept:]))
        self._logged = list(room.log)
        night.done.clear()
        while self._notices and self._notices[0].hand < hand - 1:
            self._notices.popleft()

    def cash(self, night: PhoneNight) -> Cash:
        """The whole club is read for it, so it is kept while a hand is only played on."""
        ledger = night.read()
        about = (
            ledger.journal.new,
            len(ledger.journal.steps) - len(ledger.state.hand.records),
            _stamp(self._book),
        )
        if self._cash is None or self._cash[0] != about:
            club, result = club_of(ledger, night.night.path)
            paid = [(club.book.numbers[one.id], one) for one in club.debts.paid_for(result)]
            self._cash = about, Cash(club.night_list(result), paid)
        return self._cash[1]

    # Taps

    def answer(self, phone: str, tap: Tap) -> TapAnswer:
        """The journal knows the taps that counted. This also remembers the others."""
        if (phone, tap.id) not in self._answers:
            try:
                answer = TapAnswer(200, self._carry_out(phone, tap))
                self._heard[phone] = max(self._heard.pop(phone, 0), tap.heard)
            except Refusal as refusal:
                answer = TapAnswer(409, wording.refusal_in_words(refusal), isinstance(refusal, Stale))
            self._answers[phone, tap.id] = answer
            if len(self._answers) > MOST_KEPT:
                del self._answers[next(iter(self._answers))]
            if len(self._heard) > MOST_KEPT:
                del self._heard[next(iter(self._heard))]
        return self._answers[phone, tap.id]

    def _carry_out(self, phone: str, tap: Tap) -> list[str]:
        try:
            night = self._follow()
        except Refusal:
            raise Refusal("The night cannot be read, so nothing was entered.", "Ask the host.") from None
        if night is None:
            if not isinstance(tap.wish, NightForm):
                raise Refusal("There is no night yet.", "Set one up.")
            self._begin(night_from(tap.wish, self.opening.seats), phone, None)
            return []
        with self.file.changing() as room:
            seats = Seats(room, night)
            seats.bring_up_to_date([phone])
        player = seats.here.get(phone)
        if player is None:
            self._from_a_visitor(night, phone, tap)
        elif not night.has_counted(player, tap.id):
            return self._from_a_player(night, phone, player, tap)
        return []

    def _check_rate(self) -> None:
        if len(self._joins) == JOINS_A_MINUTE and time.monotonic() - self._joins[0] < 60:
            raise Refusal("Too many phones have asked to join just now.", "Wait a minute, then try again.")
        self._joins.append(time.monotonic())

    def _from_a_visitor(self, night: PhoneNight, phone: str, tap: Tap) -> None:
        match tap.wish:
            case AboutSeat("sit", player):
                night.check_same_night(tap.question)
                self._sit(night, phone, player)
            case Newcomer(name, after):
                night.check_same_night(tap.question)
                if (known := night.person(name)) is not None:
                    return self._sit(night, phone, known)
                self._check_rate()
                with night.night.locked():
                    night.read()
                    join = night.joining(name, after)
                    night.submit(r.enter(join), join.player, tap.id)
                with self.file.changing() as room:
                    Seats(room, night).give(phone, join.player)
            case "give-up":
                with self.file.changing() as room:
                    room.asks.pop(phone, None)
            case _:
                raise Refusal("This phone has no seat.", "Tap your name first.")
        return None

    def _sit(self, night: PhoneNight, phone: str, player: PlayerId) -> None:
        with self.file.changing() as room:
            if ask := Seats(room, night).sit(phone, player):
                self._check_rate()
        if ask:
            self.tell_host(wording.asked_of_the_host(ask.name, ask.number))

    def _from_a_player(self, night: PhoneNight, phone: str, player: PlayerId, tap: Tap) -> list[str]:
        wish, name, path = tap.wish, night.roster.name(player), night.night.path
        if wish in ("heard", "give-up"):
            return []
        night.check_same_night(tap.question)
        match wish:
            case AboutSeat() | Numbered("let-in" | "turn-away" | "move-on"):
                self._about_seats(night, phone, player, wish)
            case Numbered("deal", mark):
                self._about_seats(night, phone, player, Numbered("move-on", mark))
                # Whoever is first deals, and the others only move on.
                if night.mark == mark and night.night.phase().what == "deal":
                    self._enter(night, player, tap._replace(wish=r.Advance(), question=night.question))
            case r.Pay(payer, payee, amount):
                receipt = Till(path, named=True).pay(Paying(payer, payee, amount))
                self._log(night, wording.payment_noted(receipt.payments[0], name, True))
            case Numbered("unpay", number):
                if number not in dict(self.cash(night).paid):
                    raise Refusal("That payment is not on this night's list.", "Look again.")
                self._log(night, wording.payment_noted(Till(path).take_back(number).payments[0], name, False))
            case "again" | "carry" | NightForm():
                sight = night.sight(())
                if not (sight.finals or sight.left_over):
                    raise Refusal("This night has not ended.", "End it first, under More.")
                new = night_from(wish) if isinstance(wish, NightForm) else as_last_time(path)
                self._begin(replace(new, name=new.date), phone, name, carry=wish == "carry")
            case "play-on":
                use(self._shelf, path)
            case "night-back":
                self._go_back(night, name)
            case Mending(hand, values, True):
                return wording.trial_in_words(night.form(hand, values).tried(night.night), player)
            case _:
                self._enter(night, player, tap)
        return []

    def _enter(self, night: PhoneNight, player: PlayerId, tap: Tap) -> None:
        with night.night.locked():
            night.read()
            night.check_same_night(tap.question)
            match wish := tap.wish:
                case Numbered(_, number):
                    night.take_back(number, player, tap.id)
                case Newcomer(name, after):
                    night.send(r.enter(night.joining(name, after)), tap.question, player, tap.id)
                case FineToAll(payer, chips):
                    fines = (
                        e.Penalty(payer, seat, chips) for seat in night.night.view().seats if seat != payer
                    )
                    night.send(r.Enter(tuple(fines)), tap.question, player, tap.id)
                case Mending(hand, values):
                    if (fix := night.form(hand, values).fix).is_empty:
                        raise Refusal("Nothing was changed.", "Change a figure, or tap Close.")
                    night.send(fix, tap.question, player, tap.id)
                case _:
                    assert isinstance(wish, r.Request)
                    night.send(wish, tap.question, player, tap.id)
        if self.file.read().stand_ins:
            with self.file.changing() as room:
                # Whoever taps is back. And what was taken back must not at once be played again.
                room.stand_ins.pop(night.roster.name(player), None)
                room.stand_ins = {} if isinstance(wish, Numbered) else room.stand_ins

    def _about_seats(self, night: PhoneNight, phone: str, me: PlayerId, wish: AboutSeat | Numbered) -> None:
        name = night.roster.name
        with self.file.changing() as room:
            seats = Seats(room, night)
            match wish:
                case Numbered("move-on", mark):
                    room.seats[phone] = room.seats[phone]._replace(seen=min(max(mark, 0), night.mark))
                case Numbered(what, number):
                    # Or a stranger could join, and then let a second browser in.
                    night.check_plays(me, this_hand=True)
                    seats.decide(number, what == "let-in", name(me))
                case AboutSeat("sit", player):
                    seats.sit(phone, player)
                case AboutSeat("free", player):
                    if player != me:
                        night.check_plays(me, this_hand=True)
                    if player not in seats.here.values():
                        raise Refusal(f"No phone has {name(player)}'s seat.", "Look again.")
                    seats.free(player)
                    seats.log(wording.freed(name(player), None if player == me else name(me)))
                case AboutSeat(_, player):
                    night.check_plays(me, this_hand=True)
                    if night.roster.is_computer(player) or not night.holds_cards(player):
                        raise Refusal(f"There are no cards to play out for {name(player)}.", "Look again.")
                    room.stand_ins[name(player)] = night.deal
                    seats.log(wording.stood_in(name(player), name(me)))

    def _log(self, night: PhoneNight, sentence: str) -> None:
        with self.file.changing() as room:
            Seats(room, night).log(sentence)

    def _turn_to(self, path: Path) -> PhoneNight:
        self.night = PhoneNight(self._own(path, by_name=bool(self._pinned)))
        self._pinned = self._pinned and self.night.key
        return self.night

    def _begin(self, new: e.New, phone: str, by: str | None, carry: bool = False) -> None:
        """A phone with no seat has put its own name first."""
        before = self.night.night.path.name if self.night else ""
        night = self._turn_to(begin_night(new, carry=carry).path)
        with self.file.changing() as room:
            seats = Seats(room, night)
            if by is None:
                seats.give(phone, PlayerId(0))
            room.before = before
            seats.log(wording.night_begun(by or new.people[0]))

    def _go_back(self, night: PhoneNight, by: str) -> None:
        before = self._shelf.folder / self.file.read().before
        if not (night.is_unplayed and before in self._shelf.paths()):
            raise Refusal("This night can no longer be taken back.", "End it instead.")
        club_bin.delete(night.night.path.stem)
        use(self._shelf, before)
        self._log(self._turn_to(before), wording.night_taken_back(by))
