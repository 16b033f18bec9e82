"""The room's side of the stored night. Everything here may block, and runs on one worker thread."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night import phones
from michigan_cli.night.night import Night
from michigan_cli.night.stored import each_night
from michigan_cli.room.seats import sit
from michigan_cli.room.snapshot import Snapshot, take_snapshot
from michigan_cli.room.taps import Retract, Sit, Tap
from michigan_cli.room.wording import answer_to, refusal_in_words
from michigan_cli.store.cash_book import book_path
from michigan_cli.store.rooms import RoomFile, room_key
from michigan_cli.store.shelf import Shelf

_ANSWERS_KEPT = 256
Stamp = tuple[int, int, int] | None


class TapAnswer(NamedTuple):
    status: int
    said: list[str]


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


class Keeper:
    def __init__(self, night: Night, tell_host: Callable[[str], None]) -> None:
        self.night, self.tell_host = night, tell_host
        self._key = room_key(night.read().journal.new)
        self.file = RoomFile(night.path, self._key)
        self._shelf, self._book = Shelf(night.path.parent), book_path()
        self._was_current = self._is_current()
        self._stamps: list[Stamp] = []
        self._trouble = ""
        self._answers: dict[tuple[str, str], TapAnswer] = {}

    def _stamps_now(self) -> list[Stamp]:
        # The folder's changes when another night is made current, or this one comes back under a new name.
        return [_stamp(path) for path in (self.night.path, self.file.path, self._shelf.folder, self._book)]

    def has_news(self) -> bool:
        """Quick enough to ask many times a second, from any thread."""
        return self._stamps_now() != self._stamps

    def look(self) -> Snapshot | None:
        """None while the night cannot be read. The host is told why, once."""
        self._stamps = self._stamps_now()
        try:
            snapshot = take_snapshot(self._read(), self.night.path, self.file.read().seats)
        except Refusal as refusal:
            if refusal.cause != self._trouble:
                self.tell_host(f"{refusal.cause} The phones wait until it is back.")
            self._trouble = refusal.cause
            return None
        self._trouble, was_current, self._was_current = "", self._was_current, self._is_current()
        if was_current and not self._was_current:
            name = printable(snapshot.own[None].view.night)
            self.tell_host(f"{name} is no longer the current night. This room still serves it.")
        return snapshot

    def answer(self, phone: str, tap: Tap) -> TapAnswer:
        """The journal knows the taps that counted. This also remembers those that were refused."""
        if (phone, tap.id) not in self._answers:
            try:
                answer = TapAnswer(200, self._carry_out(phone, tap))
            except Refusal as refusal:
                answer = TapAnswer(409, refusal_in_words(refusal))
            self._answers[phone, tap.id] = answer
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        return self._answers[phone, tap.id]

    def _carry_out(self, phone: str, tap: Tap) -> list[str]:
        try:
            self._read()
        except Refusal:
            raise Refusal("The night cannot be read, so nothing was entered.", "Ask the host.") from None
        with self.night.locked() as ledger:
            room = self.file.read()
            if isinstance(tap.wish, Sit):
                sit(room, ledger.state.roster, phone, tap.wish.player)
                self.file.write(room)
                return []
            if (player := room.seats.get(phone)) is None:
                raise Refusal("This phone has no seat.", "Tap your name first.")
            # With the player in it, no id can fetch the answer to someone else's tap.
            sender = Sender(player, f"{player}-{tap.id}")
            if isinstance(tap.wish, Retract):
                outcome = phones.take_back(self.night, tap.wish.number, sender)
            else:
                outcome = phones.send(self.night, tap.wish, tap.question, sender, room.seats.values())
            return answer_to(outcome, player)

    def _read(self) -> Ledger:
        """Follows the night to its new file when it is renamed."""
        try:
            ledger = self.night.read()
            if room_key(ledger.journal.new) == self._key:
                return ledger
            trouble = Refusal("The night is gone, and another has its name.", "Restore it.")
        except Refusal as refusal:
            trouble = refusal
        for path, other in each_night(self._shelf):
            if isinstance(other, Ledger) and room_key(other.journal.new) == self._key:
                self.night = Night(path, upgrade=self.night.upgrade, by_name=self.night.by_name)
                return self.night.read()
        raise trouble

    def _is_current(self) -> bool:
        with suppress(Refusal):
            return self._shelf.current() == self.night.path
        return False
