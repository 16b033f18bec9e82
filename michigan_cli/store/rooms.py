"""What a night's room remembers: its code, where it was served, and which phone has which seat.

It is no record of the game. A file that is missing or damaged is made afresh, and the phones scan again.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from pathlib import Path

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.store.disk import cannot_write, make_folder, read_if_there, replacing, take_lock
from michigan_cli.store.storage import NONSENSE


@dataclass
class Room:
    code: str = ""
    port: int = 0
    url: str = ""
    seats: dict[str, PlayerId] = field(default_factory=dict)  # by the digest of a phone's cookie


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def room_key(first: e.New) -> str:
    """From the night's first entry, so that the room outlasts a new name."""
    return digest(f"{first.origin.id}/{first.seed}")


class RoomFile:
    def __init__(self, night: Path, key: str) -> None:
        self.path = night.parent.parent / "rooms" / f"{key}.json"

    def read(self) -> Room:
        try:
            saved = json.loads(read_if_there(self.path) or b"")
            seats = {phone: PlayerId(int(player)) for phone, player in saved["seats"].items()}
            return Room(str(saved["code"]), int(saved["port"]), str(saved["url"]), seats)
        except NONSENSE:
            return Room()

    def write(self, room: Room) -> None:
        """The caller holds the lock on the nights."""
        try:
            make_folder(self.path.parent)
            with replacing(self.path) as file:
                file.write(json.dumps(asdict(room)).encode())
        except OSError as error:
            raise cannot_write(self.path, error) from None

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Held while the room is open. The system lets go of it if the server is killed."""
        if (lock := take_lock(self.path.with_suffix(".lock"), 0)) is None:
            raise Refusal(
                f"This night's room is already open, at {self.read().url or 'another terminal'}",
                "Use that one, or close it with Ctrl-C in its terminal first.",
            )
        try:
            yield
        finally:
            lock.release()
