"""Which phone has whose seat: sitting down, asking the table, getting up, and how far each has read."""

import secrets
from collections.abc import Collection

from michigan_cli.game.entries import Carry
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.night import Night
from michigan_cli.night.phase import phase_of
from michigan_cli.night.players import has_hidden_cards, person_called
from michigan_cli.room.taps import Read
from michigan_cli.store.clock import now
from michigan_cli.store.rooms import GivenUp, Logged, PhoneSeat, Room, SeatAsked, night_key, room_file_for
from michigan_cli.wording import phone as wording
from michigan_cli.wording.notices import HOST

MOST_ASKS = 4
MOST_REMEMBERED = 100
MOST_LOGGED = 30


class Seats:
    """The room's seats in one night. A phone from an earlier night counts once it has been seen in this."""

    def __init__(self, room: Room, ledger: Ledger) -> None:
        room.turn_to(night_key(ledger.journal.new))
        self.room, self.ledger, self.state = room, ledger, ledger.state
        found = {
            phone: person_called(ledger, seat.name, seat.player if seat.night == room.night else None)
            for phone, seat in room.seats.items()
        }
        known = {phone: player for phone, player in found.items() if player is not None}
        self.here = {phone: who for phone, who in known.items() if room.seats[phone].night == room.night}
        self.away = {phone: who for phone, who in known.items() if who not in self.here.values()}
        for phone, player in self.here.items():
            room.seats[phone] = room.seats[phone]._replace(name=self._name(player), player=player)
        room.stand_ins = {name: deal for name, deal in room.stand_ins.items() if deal == self._spell}

    @property
    def deal(self) -> str:
        return self.ledger.deal_id(self.state.hand.number)

    @property
    def mark(self) -> int:
        """The mark of the last hand's result."""
        return self.ledger.mark_after(len(self.state.settled))

    @property
    def last_news(self) -> int:
        """The moment of the last thing that happened, in the night or in the room."""
        return max([self.ledger.journal.steps[-1].at, *(line.at for line in self.room.logged[-1:])])

    @property
    def _is_before_play(self) -> bool:
        return not (self.state.settled or self.state.hand.open)

    @property
    def _has_only_carried(self) -> bool:
        return self._is_before_play and any(isinstance(one.record.entry, Carry) for one in self.state.events)

    def _name(self, player: PlayerId) -> str:
        return self.state.roster.name(player)

    def log(self, sentence: str) -> None:
        line = Logged(now(self.last_news), self.state.hand.number, sentence)
        self.room.logged = [*self.room.logged[1 - MOST_LOGGED :], line]

    # Sitting down

    def welcome_back(self, connected: Collection[str]) -> list[SeatAsked]:
        """Seats the phones of an earlier night. Returns the questions of those that need a yes after all."""
        asks = []
        for phone in connected:
            if (player := self.away.get(phone)) is None:
                continue
            if self._is_guarded(player):
                del self.away[phone], self.room.seats[phone]
                asks.append(self._ask(phone, player))
            elif self._is_before_play:
                self.give(phone, player, heard=0)
            else:
                self.log(wording.sat_down(self._name(player)))
                self.give(phone, player)
        return asks

    def sit(self, phone: str, player: PlayerId, live: Collection[PlayerId]) -> SeatAsked | None:
        """Seats a phone, or returns the question to the table where the seat is taken or has hidden cards."""
        roster = self.state.roster
        if self.here.get(phone) == player:
            return None
        if player not in roster.people(roster.names):
            raise Refusal("That is no person's seat.", "Tap one of the names.")
        if phone in self.here:
            raise Refusal(f"This phone has {self._name(self.here[phone])}'s seat.", "Give that up first.")
        # The table's only phone is off, so nobody could say yes, and there is no card to see.
        replaces_the_only = set(self.here.values()) == {player} and player not in live
        if self._is_guarded(player) and (has_hidden_cards(self.state, player) or not replaces_the_only):
            return self._ask(phone, player)
        self.log(wording.sat_down(self._name(player)))
        self.give(phone, player)
        return None

    def _is_guarded(self, player: PlayerId) -> bool:
        guarded = player in self.here.values() or has_hidden_cards(self.state, player)
        return guarded and self.room.invited.get(self._name(player)) != self.deal

    def _ask(self, phone: str, player: PlayerId) -> SeatAsked:
        asks = self.room.asks
        asks.pop(phone, None)
        self.room.unseated.pop(phone, None)
        free = sorted(set(range(10, 100)) - {ask.number for ask in asks.values()})
        asks[phone] = SeatAsked(self._name(player), secrets.choice(free))
        self.room.asks = dict(list(asks.items())[-MOST_ASKS:])
        return asks[phone]

    def decide(self, number: int, yes: bool, by: str) -> None:
        phone = next((phone for phone, ask in self.room.asks.items() if ask.number == number), None)
        player = None if phone is None else person_called(self.ledger, self.room.asks.pop(phone).name)
        if phone is None or player is None:
            raise Refusal("That phone is no longer asking.", "Someone else has answered it.")
        name = self._name(player)
        self.log(wording.sat_down(name, by) if yes else wording.turned_away(name, by))
        if yes:
            self.give(phone, player)
        else:
            self._tell(phone, wording.not_let_in(name, by))

    def give(self, phone: str, player: PlayerId, heard: int | None = None) -> None:
        """Gives a phone a seat.

        The phone reads on from where the seat's last one stopped, or else from now.
        """
        room, name = self.room, self._name(player)
        heard = self.last_news if heard is None else heard
        # Whoever sits down before the first hand has their part of the carried pots to put up.
        since = 0 if self._has_only_carried else heard
        seat = PhoneSeat(name, room.night, player, self.mark, heard, errands_done=since, since=since)
        for other in (other for other, who in self.here.items() if who == player):
            seat = room.seats[other]
        self._free(player, wording.seat_taken(name))
        room.seats.pop(phone, None)
        room.seats = dict([*room.seats.items(), (phone, seat)][-MOST_REMEMBERED:])
        room.asks = {other: ask for other, ask in room.asks.items() if other != phone and ask.name != name}
        for by_name in (room.invited, room.stand_ins):
            by_name.pop(name, None)
        room.unseated.pop(phone, None)
        self.here[phone] = player

    # Getting up

    def phone_of(self, player: PlayerId) -> str:
        for phone, who in self.here.items():
            if who == player:
                return phone
        raise Refusal(f"No phone has {self._name(player)}'s seat.", "There is none to free.")

    def free_for(self, player: PlayerId, by: str | None) -> None:
        """Frees a player's seat. `by` is None where the phone gives up its own seat."""
        sentence = wording.freed(self._name(player), by)
        for seat in (self.room.seats[phone] for phone, who in self.here.items() if who == player):
            given_up = GivenUp(player, seat.since, seat.errands_done)
            self.room.given_up = [*self.room.given_up[1 - MOST_LOGGED :], given_up]
        self._free(player, sentence if by else "")
        self.log(sentence)

    def _free(self, player: PlayerId, why: str) -> None:
        for phones in (self.here, self.away):
            for phone in [phone for phone, who in phones.items() if who == player]:
                del phones[phone], self.room.seats[phone]
                if why:
                    self._tell(phone, why)

    def _tell(self, phone: str, why: str) -> None:
        self.room.unseated = dict([*self.room.unseated.items(), (phone, why)][-MOST_LOGGED:])

    # A computer for a silent phone

    def check_may_stand_in(self, player: PlayerId) -> None:
        if player not in phase_of(self.ledger).may.stand_in:
            raise Refusal("There are no cards to play out for that seat.", "See where things stand.")
        if self._name(player) in self.room.stand_ins:
            raise Refusal(f"A computer plays on for {self._name(player)} already.", "Nothing more is needed.")

    def stand_in(self, player: PlayerId, by: str) -> None:
        self.room.stand_ins[self._name(player)] = self._spell
        self.log(wording.stood_in(self._name(player), by))

    def played_for(self) -> list[PlayerId]:
        called = (person_called(self.ledger, name) for name in self.room.stand_ins)
        return [player for player in called if player is not None]

    def stop_standing_in(self, player: PlayerId) -> None:
        self.room.stand_ins.pop(self._name(player), None)

    @property
    def _spell(self) -> str:
        """How long a computer stands in: for this deal, and until an undo, which it must not play again."""
        return f"{self.deal}/{len(self.ledger.journal.undone)}"

    # How far each has read

    def note_read(self, phone: str, read: Read) -> None:
        """Notes how far a phone has read. A mark only goes forward, and never past what has happened."""
        seat, last = self.room.seats[phone], self.last_news
        self.room.seats[phone] = seat._replace(
            heard=max(seat.heard, min(read.heard, last)),
            errands_done=max(seat.errands_done, min(read.errands_done, last)),
            moved_on=max(seat.moved_on, min(read.moved_on, self.mark)),
        )

    def move_on(self, phone: str, mark: int) -> None:
        self.note_read(phone, Read(moved_on=mark))

    def next_hand_has_begun(self, phone: str) -> bool:
        return next_hand_has_begun(self.state.hand.open, self.room, self.here, phone, self.mark)


def no_seat() -> Refusal:
    return Refusal("This phone has no seat.", "Tap your name first.")


def next_hand_has_begun(is_open: bool, room: Room, here: Collection[str], phone: str, mark: int) -> bool:
    """Whether it is open, or another phone has left the result of that mark: a real deal needs no tap."""
    return is_open or any(room.seats[other].moved_on >= mark for other in here if other != phone)


def free_seat(night: Night, typed: str) -> tuple[str, bool]:
    """The host's yes. Returns the whole name, and whether a phone that was asking now has the seat."""
    with night.locked() as ledger, room_file_for(night_key(ledger.journal.new)).changing() as room:
        roster, seats = ledger.state.roster, Seats(room, ledger)
        player = roster.find(typed, ledger.state.table.seats)
        name = roster.name(player)
        if roster.is_computer(player):
            raise Refusal(f"{name} is a computer.", "Name a person.")
        asking = [ask.number for ask in room.asks.values() if person_called(ledger, ask.name) == player]
        if len(asking) == 1:
            seats.decide(asking[0], True, HOST)
        else:
            seats.free_for(player, HOST)
            room.asks = {phone: ask for phone, ask in room.asks.items() if ask.number not in asking}
            room.invited[name] = seats.deal
    return name, len(asking) == 1
