"""Following what is stored: which night the room serves, and a snapshot of it for the screens.

Once `tending.py` has done its part, a snapshot comes from the files and the clock alone. So a server that has
just started would take the same. All of this may block, and runs on the room's one worker thread.
"""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import club_of
from michigan_cli.club.last_time import check_may_play_on
from michigan_cli.club.listed import Cash, cash_in
from michigan_cli.club.opening import Opening, opening_after, saved_games
from michigan_cli.club.records import ClubRecord, broken_in
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.rules import PRESETS
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.news import News
from michigan_cli.night.night import Night
from michigan_cli.night.phones import Sight, patience_ends, sight_of
from michigan_cli.night.stored import each_night
from michigan_cli.room.tending import tend
from michigan_cli.store.cash_book import book_path
from michigan_cli.store.rooms import Room, SeatAsked, night_key, room_file_for
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import phone as wording

LOOK_AGAIN_SECONDS = 30  # though no file seems to have changed: a night grows old by itself
Stamp = tuple[int, int, int] | None


class Snapshot(NamedTuple):
    """All that the screens are drawn from."""

    sight: Sight | None  # None while there is no night, or it cannot be read
    room: Room
    here: dict[str, PlayerId]  # by phone
    away: Collection[str] = ()  # phones of an earlier night, which the room knows as soon as they come
    cash: Cash | None = None  # once the night has ended, or someone with a phone has left
    broken: Sequence[ClubRecord] = ()  # the club's records that it has beaten, once it has ended
    unreadable: bool = False
    games: tuple[str, ...] = ()  # for setting up the first night
    opening: Opening | None = None  # of the next night, once this one is left over


class HostOptions(NamedTuple):
    """What the host asked for. How it is dealt holds for the first night that a phone begins."""

    open_night: Callable[[Path], Night] = Night
    program_deals: bool | None = None
    seats: int | None = None
    at_table: bool = False  # the host types at its prompt


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


def _now() -> int:
    return time.time_ns() // 1000


class Keeper:
    """The room's hold on the night that it serves."""

    def __init__(self, pinned: Night | None, options: HostOptions, tell_host: Callable[[str], None]) -> None:
        """Serves the night that is pinned, or with none whichever is current."""
        self.options, self.tell_host = options, tell_host
        self.night = self._own(pinned.path, by_name=True) if pinned else None
        self._pinned = night_key(self.night.read().journal.new) if self.night else None
        self.file = room_file_for(self._pinned)
        self._shelf, self._book, self._news = Shelf.of_nights(), book_path(), News()
        self._first = pinned.path if pinned else self._shelf.current()
        self._stamps: list[Stamp] = []
        self._look_again_at = 0
        self._trouble = self._served = ""  # that the host has been told of

    def tell_of(self, ask: SeatAsked) -> None:
        self.tell_host(wording.asked_of_the_host(ask.name, ask.number, self.options.at_table))

    # Which night

    def _own(self, path: Path, by_name: bool) -> Night:
        """A `Night` of the room's own.

        A `table` beside the room has the same night open on another thread.
        """
        upgrade = self.options.open_night(path).upgrade
        return Night(path, upgrade=upgrade, by_name=by_name, check_pots=check_may_play_on)

    def follow(self) -> Night | None:
        """The night to serve now. It refuses if that cannot be read."""
        path = self._pinned_path() if self._pinned else self._shelf.current()
        if path is None:
            self.night = None
        elif not (self.night and self.night.path == path):
            self.night = self._own(path, by_name=bool(self._pinned and self.night and self.night.by_name))
        if self.night:
            self.night.read()
        return self.night

    def turn_to(self, path: Path) -> Ledger:
        """Turns to a night that a phone has begun, or gone back to."""
        self.night = self._own(path, by_name=False)
        ledger = self.night.read()
        self._pinned = self._pinned and night_key(ledger.journal.new)
        return ledger

    def serves(self) -> Path | None:
        """The file of the night that it serves, or is about to. For any thread."""
        night = self.night
        return night.path if self._pinned and night else self._shelf.current()

    def unpin(self) -> None:
        """Serves whichever night is current from now on. For any thread."""
        self._pinned, self._look_again_at = None, 0

    def take(self, options: HostOptions) -> None:
        """What the host asks for now. For any thread."""
        self.options, self._first, self._look_again_at = options, self.serves(), 0

    def opening(self) -> Opening:
        """The opening of the night after the one that it serves."""
        assert self.night is not None
        opening, options = opening_after(self.night.path), self.options
        if options.program_deals is None or self.night.path != self._first:
            return opening
        return opening.dealing(options.program_deals, options.seats)

    def _pinned_path(self) -> Path:
        """The pinned night's file. It may have been renamed, or replaced by another of its name."""
        assert self.night is not None
        with suppress(Refusal):
            if night_key(self.night.read().journal.new) == self._pinned:
                return self.night.path
        for path, other in each_night(self._shelf):
            if not isinstance(other, Refusal) and night_key(other.journal.new) == self._pinned:
                return path
        self._pinned = night_key(self.night.read().journal.new)
        return self.night.path

    # Looking

    def _stamps_now(self) -> list[Stamp]:
        # A folder's changes whenever a file in it is written, since that ends in a rename.
        night, folders = self.night, (self._shelf.folder, self._book.parent)
        return list(map(_stamp, (self.file.path, self._book, *folders, *([night.path] if night else []))))

    def has_news(self) -> bool:
        """Whether a look might find news. Quick enough to ask many times a second, from any thread."""
        return self._stamps_now() != self._stamps or _now() >= self._look_again_at

    def look(self, connected: Collection[str]) -> Snapshot:
        self._stamps, self._look_again_at = self._stamps_now(), _now() + LOOK_AGAIN_SECONDS * 10**6
        try:
            snapshot = self._look(connected)
        except Refusal as refusal:
            if refusal.cause != self._trouble:
                self.tell_host(f"{refusal.cause} The phones wait until it is back.")
            self._trouble = refusal.cause
            return Snapshot(None, Room(), {}, unreadable=True)
        if self._trouble:
            self.tell_host("The night is back, and the phones carry on.")
        self._trouble = ""
        return snapshot

    def _look(self, connected: Collection[str]) -> Snapshot:
        if (night := self.follow()) is None:
            return Snapshot(None, Room(), {}, games=(*PRESETS, *saved_games()))
        seats = tend(night, self.file, connected, self.tell_of)
        room, ledger, now = seats.room, seats.ledger, _now()
        if self._served not in ("", room.night) and not self.options.at_table:  # which says so itself
            self.tell_host(f"The room now serves {printable(ledger.state.new.name)}.")
        self._served = room.night
        sight = sight_of(ledger, self._news.of(ledger), set(seats.here.values()), now)
        if now < (moment := patience_ends(ledger)):
            self._look_again_at = min(self._look_again_at, moment)
        cash, someone_left = None, not sight.phones <= sight.present
        broken: list[ClubRecord] = []
        if sight.finals or someone_left:
            with suppress(Refusal):  # a damaged cash book must not stop the game
                club, own = club_of(ledger, night.path)
                broken = broken_in(club, own)
                cash = cash_in(club, own)
        opening = self.opening() if night.is_left_over(ledger) else None
        return Snapshot(sight, room, seats.here, set(seats.away), cash, broken, opening=opening)
