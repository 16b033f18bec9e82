"""What the room remembers from night to night: its code, its port, and whose seat each phone has.

It is no record of the game. A file that is missing or damaged is made afresh, and the phones scan again.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.store.database import NONSENSE
from michigan_cli.store.disk import cannot_write, make_folder, read_if_there, replacing, take_lock
from michigan_cli.store.home import home
from michigan_cli.store.shelf import LOCK_SECONDS


class PhoneSeat(NamedTuple):
    """A phone's seat.

    It is kept by name. The rest holds only in the night that the phone was last seen in.
    """

    name: str
    night: str
    player: PlayerId
    moved_on: int  # the mark of the last hand whose result this phone has left
    heard: int = 0  # the moment of the last notice that its player has seen
    errands_done: int = 0  # and of the last errand that they have done
    since: int = 0  # the moment from which the seat has had a phone


class GivenUp(NamedTuple):
    """A seat that had a phone from one moment on, and had done its errands up to another."""

    player: PlayerId
    since: int
    errands_done: int


class Logged(NamedTuple):
    """Something that a phone did, which is no entry of the night."""

    at: int
    hand: int
    sentence: str


class SeatAsked(NamedTuple):
    name: str
    number: int  # shown on the phone that asks, so that the table knows which one it lets in


@dataclass
class Room:
    code: str = ""
    port: int = 0
    url: str = ""
    night: str = ""  # that the fields from `asks` to `before` belong to
    seats: dict[str, PhoneSeat] = field(default_factory=dict)  # by the digest of a phone's cookie
    asks: dict[str, SeatAsked] = field(default_factory=dict)
    invited: dict[str, str] = field(default_factory=dict)  # seats that the host has opened, in which deal
    stand_ins: dict[str, str] = field(default_factory=dict)  # names that a computer plays for, and until when
    logged: list[Logged] = field(default_factory=list)
    unseated: dict[str, str] = field(default_factory=dict)  # why a phone was refused a seat, or lost it
    given_up: list[GivenUp] = field(default_factory=list)
    before: str = ""  # the file of the night before, if a phone began this one
    counted: list[str] = field(default_factory=list)  # the latest taps that did something and made no entry

    def turn_to(self, night: str) -> None:
        if night != self.night:
            self.night, self.before, self.given_up = night, "", []
            self.asks, self.invited, self.stand_ins, self.logged, self.unseated = {}, {}, {}, [], {}


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def night_key(first: e.New) -> str:
    """A night's key: the same under a new name, and in a copy that replaces the night."""
    return digest(first.origin.id or f"{first.seed}/{first.people}")[:12]


class RoomFile:
    def __init__(self, night: str = "") -> None:
        """The standing room's file, or with a night's key that of a second room beside it."""
        self.path = home() / "rooms" / f"{night or 'room'}.json"

    def read(self) -> Room:
        try:
            saved = json.loads(read_if_there(self.path) or b"")
            return Room(
                str(saved["code"]),
                int(saved["port"]),
                str(saved["url"]),
                str(saved["night"]),
                {
                    phone: PhoneSeat(str(name), str(night), PlayerId(int(player)), *map(int, marks))
                    for phone, (name, night, player, *marks) in saved["seats"].items()
                },
                {phone: SeatAsked(str(name), int(number)) for phone, (name, number) in saved["asks"].items()},
                {name: str(deal) for name, deal in saved["invited"].items()},
                {name: str(deal) for name, deal in saved["stand_ins"].items()},
                [Logged(int(at), int(hand), str(said)) for at, hand, said in saved.get("logged", ())],
                {phone: str(why) for phone, why in saved.get("unseated", {}).items()},
                [
                    GivenUp(PlayerId(int(who)), int(since), int(done))
                    for who, since, done in saved.get("given_up", ())
                ],
                str(saved["before"]),
                list(map(str, saved.get("counted", ()))),
            )
        except NONSENSE:
            return Room()

    @contextmanager
    def changing(self) -> Iterator[Room]:
        """What the block leaves in the room is stored, unless it raises."""
        if (lock := take_lock(self.path.with_name("lock"), LOCK_SECONDS)) is None:
            raise Refusal("Another michigan is still writing.", "Nothing was changed. Try it again.")
        try:
            was = asdict(room := self.read())
            yield room
            if asdict(room) != was:
                self._write(room)
        finally:
            lock.release()

    def _write(self, room: Room) -> None:
        try:
            make_folder(self.path.parent)
            with replacing(self.path) as file:
                file.write(json.dumps(asdict(room)).encode())
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def is_served(self) -> bool:
        if (lock := take_lock(self.path.with_suffix(".lock"), 0)) is not None:
            lock.release()
        return lock is None

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Holds the room's lock while it is open. The system lets go of it if the server is killed."""
        if (lock := take_lock(self.path.with_suffix(".lock"), 0)) is None:
            raise Refusal(
                f"The room is already open, at {self.read().url or 'another terminal'}",
                "Use that one, or close it with Ctrl-C in its terminal first.",
            )
        try:
            yield
        finally:
            lock.release()


def room_file_for(night: str | None) -> RoomFile:
    """The standing room, unless this night was asked for while that one serves another."""
    standing = RoomFile()
    if night and (own := RoomFile(night)).path.exists() and own.is_served():
        return own
    return RoomFile(night) if night and standing.is_served() and standing.read().night != night else standing
