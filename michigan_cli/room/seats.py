"""Taking and freeing seats."""

from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.night.night import Night
from michigan_cli.store.rooms import Room, RoomFile, room_key


def sit(room: Room, roster: Roster, phone: str, player: PlayerId) -> None:
    own = room.seats.get(phone)
    if own == player:
        return
    if player not in roster.people(roster.names):
        raise Refusal("That is no person's seat.", "Tap one of the names.")
    if own in roster.names:
        raise Refusal(f"This phone has {roster.name(own)}'s seat.", "To change it, ask the host to free it.")
    if player in room.seats.values():
        cause = f"Another phone has {roster.name(player)}'s seat."
        raise Refusal(cause, "If it is yours, ask the host to free it.")
    room.seats[phone] = player


def free_seat(night: Night, name: str) -> str:
    """Returns the player's whole name. An open room notices the change to its file."""
    with night.locked() as ledger:
        roster, file = ledger.state.roster, RoomFile(night.path, room_key(ledger.journal.new))
        player, room = roster.find(name, ledger.state.table.seats), file.read()
        taken = [other for other in roster.names if other in room.seats.values()]
        if player not in taken:
            hint = f"Name {roster.listed(taken, 'or')}." if taken else "No seat is taken yet."
            raise Refusal(f"No phone has {roster.name(player)}'s seat.", hint)
        room.seats = {phone: other for phone, other in room.seats.items() if other != player}
        file.write(room)
    return roster.name(player)
