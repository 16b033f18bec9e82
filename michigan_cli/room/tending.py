"""What the room does with no tap: it seats the phones that come back, and lets computers stand in."""

from collections.abc import Callable, Collection

from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.ledger import Sender
from michigan_cli.night.news import STAND_IN
from michigan_cli.night.night import Night
from michigan_cli.night.players import stand_in_move
from michigan_cli.night.seen import seen_in
from michigan_cli.room.seats import Seats
from michigan_cli.store.clock import fresh_id
from michigan_cli.store.rooms import RoomFile, SeatAsked


def tend(
    night: Night, file: RoomFile, connected: Collection[str], tell_of: Callable[[SeatAsked], None]
) -> Seats:
    """Does what is due, and returns the seats. `tell_of` gets each phone that must ask for its old seat."""
    with file.changing() as room:
        seats = Seats(room, night.read())
        asks = seats.welcome_back(connected)
    for ask in asks:
        tell_of(ask)
    while move := stand_in_move(seats.state, seats.played_for()):
        (player, request), ledger = move, seats.ledger
        try:
            sender = Sender(player, STAND_IN + fresh_id())
            night.submit(request, seen_in(ledger), sender, settle_itself=ledger.state.new.program_deals)
        except Refusal:
            return Seats(room, night.read())  # it is tried again at the next look
        seats = Seats(room, night.read())
    return seats
