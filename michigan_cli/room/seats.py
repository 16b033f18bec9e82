"""Which phone has whose seat: sitting down, asking the table, and getting up."""

import secrets
from collections.abc import Collection

from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.night.night import Night
from michigan_cli.night.phones import PhoneNight
from michigan_cli.store.rooms import PhoneSeat, Room, SeatAsked, room_file_for
from michigan_cli.wording import phone as wording

MOST_ASKS = 4
MOST_REMEMBERED = 100
MOST_LOGGED = 30


class Seats:
    """The room's seats in one night. A phone from an earlier night counts once it has been seen in this."""

    def __init__(self, room: Room, night: PhoneNight) -> None:
        room.turn_to(night.key)
        self.room, self.night = room, night
        found = {
            phone: night.person(seat.name, seat.player if seat.night == room.night else None)
            for phone, seat in room.seats.items()
        }
        known = {phone: player for phone, player in found.items() if player is not None}
        self.here = {phone: who for phone, who in known.items() if room.seats[phone].night == room.night}
        self.away = {phone: who for phone, who in known.items() if who not in self.here.values()}

    def bring_up_to_date(self, connected: Collection[str]) -> None:
        for phone, player in self.here.items():
            name = self.night.roster.name(player)
            self.room.seats[phone] = self.room.seats[phone]._replace(name=name, player=player)
        for phone in connected:
            if phone in self.away:
                self.give(phone, self.away[phone])

    def log(self, sentence: str) -> None:
        self.room.log = [*self.room.log[1 - MOST_LOGGED :], sentence]

    def give(self, phone: str, player: PlayerId) -> None:
        room, name = self.room, self.night.roster.name(player)
        self.free(player)
        room.seats.pop(phone, None)
        room.seats[phone] = PhoneSeat(name, room.night, player, self.night.mark)
        room.seats = dict(list(room.seats.items())[-MOST_REMEMBERED:])
        room.asks = {other: ask for other, ask in room.asks.items() if other != phone and ask.name != name}
        room.invited.pop(name, None)
        room.stand_ins.pop(name, None)
        self.here[phone] = player

    def free(self, player: PlayerId) -> None:
        for phones in (self.here, self.away):
            for phone in [phone for phone, who in phones.items() if who == player]:
                del phones[phone], self.room.seats[phone]

    def needs_a_yes(self, player: PlayerId) -> bool:
        guarded = player in self.here.values() or self.night.holds_cards(player)
        return guarded and self.room.invited.get(self.night.roster.name(player)) != self.night.deal

    def sit(self, phone: str, player: PlayerId) -> SeatAsked | None:
        """Returns the question to the table, where the seat is taken or has hidden cards."""
        roster, asks = self.night.roster, self.room.asks
        if self.here.get(phone) == player:
            return None
        if player not in roster.people(roster.names):
            raise Refusal("That is no person's seat.", "Tap one of the names.")
        if phone in self.here:
            raise Refusal(
                f"This phone has {roster.name(self.here[phone])}'s seat.", "Tap More, then This isn't me."
            )
        if not self.needs_a_yes(player):
            self.give(phone, player)
            self.log(wording.sat_down(roster.name(player)))
            return None
        asks.pop(phone, None)
        free = sorted(set(range(10, 100)) - {ask.number for ask in asks.values()})
        asks[phone] = SeatAsked(roster.name(player), secrets.choice(free))
        self.room.asks = dict(list(asks.items())[-MOST_ASKS:])
        return asks[phone]

    def decide(self, number: int, yes: bool, by: str) -> None:
        phone = next((phone for phone, ask in self.room.asks.items() if ask.number == number), None)
        player = None if phone is None else self.night.person(self.room.asks.pop(phone).name)
        if phone is None or player is None:
            raise Refusal("That phone is no longer asking.", "Look again.")
        name = self.night.roster.name(player)
        if yes:
            self.give(phone, player)
        self.log(wording.sat_down(name, by) if yes else wording.turned_away(name, by))


def free_seat(night: Night, typed: str) -> tuple[str, bool]:
    """The host's yes. Returns the whole name, and whether a phone that was asking now has the seat."""
    view, phones = night.view(), PhoneNight(night)
    player = phones.roster.find(typed, view.seats)
    name = phones.roster.name(player)
    if phones.roster.is_computer(player):
        raise Refusal(f"{name} is a computer.", "Name a person.")
    with room_file_for(phones.key).changing() as room:
        seats = Seats(room, phones)
        asking = [ask.number for ask in room.asks.values() if phones.person(ask.name) == player]
        if len(asking) == 1:
            seats.decide(asking[0], True, wording.HOST)
        else:
            seats.free(player)
            room.asks = {phone: ask for phone, ask in room.asks.items() if ask.number not in asking}
            room.invited[name] = phones.deal
            seats.log(wording.freed(name, wording.HOST))
    return name, len(asking) == 1
