"""Bringing a night's names in line with the cash book's renamings.

A renaming in every night is one note in the cash book, and an entry in each night that had the old name. The
note is what counts. A night that lacks the entry, because it is another laptop's or a kill came first, gets
it when the club is next read. A night that has it loses it once the note is taken back.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from michigan_cli.club.cash_book import of_kind
from michigan_cli.club.results import NightResult, Share, result_of
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.payments import Mark, Note, Renamed
from michigan_cli.game.requests import Restore, Strike, enter
from michigan_cli.game.text import spelling
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night.stored import ledger_of
from michigan_cli.store.clock import now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import Store


class Renamings:
    """A cash book's renamings, both those that stand and those taken back."""

    def __init__(self, notes: Iterable[Note]) -> None:
        notes = list(notes)
        self._every = of_kind(Renamed, notes)
        self._marks = {mark.of: mark for mark in of_kind(Mark, notes)}
        self.standing = tuple(note.id for note in self._every if self._stands(note))

    def _stands(self, note: Renamed) -> bool:
        return note.id not in self._marks or self._marks[note.id].stands

    def are_ahead_of(self, night: NightResult) -> bool:
        return any(self._is_to_go(note, night) or self._is_to_come(note, night) for note in self._every)

    def bring_to(self, ledger: Ledger) -> bool:
        """Returns whether the night changed. What would give two of its seats one name is passed over."""
        if not self._every:
            return False
        steps, night = len(ledger.journal.steps), result_of(ledger)
        for note in reversed(self._every):
            if self._is_to_go(note, night):
                with suppress(Refusal):
                    take_back_in(ledger, note)
                night = result_of(ledger)
        for note in self._every:
            if self._is_to_come(note, night):
                with suppress(Refusal):
                    rename_in(ledger, note.old, note.name, note.id)
                night = result_of(ledger)
        return len(ledger.journal.steps) > steps

    def _is_to_go(self, note: Renamed, night: NightResult) -> bool:
        return not self._stands(note) and any(one.renaming == note.id and one.stands for one in night.reached)

    def _is_to_come(self, note: Renamed, night: NightResult) -> bool:
        seat = next((one for one in night.shares if spelling(one.name) == spelling(note.old)), None)
        if seat is None or not self._stands(note):
            return False
        others = (name for name in night.players if name != seat.name)
        if seat.name == note.name or spelling(note.name) in map(spelling, others):
            return False
        if reached := next((one for one in night.reached if one.renaming == note.id), None):
            brought_back = moment_of(self._marks[note.id].id) if note.id in self._marks else 0
            return not reached.stands and brought_back > reached.at
        return _is_meant(note, night, seat)


def _is_meant(note: Renamed, night: NightResult, seat: Share) -> bool:
    """Whether a seat with the old name is the person who was renamed, and not a later one of that name."""
    made, heard = moment_of(note.id), night.origin.heard
    if heard is None:
        return max(seat.named_at, night.begun) < made
    if note.id in heard:
        return False
    begun_unaware = made < night.begun and not seat.changes
    return seat.named_at < made or begun_unaware


def rename_in(ledger: Ledger, old: str, name: str, renaming: str = "") -> bool:
    """Returns whether the night has someone of that very name. `renaming` is the id of the club's note."""
    roster, journal = ledger.state.roster, ledger.journal
    player = roster.called(old)
    if player is None or roster.is_computer(player) or roster.name(player) == name:
        return False
    if roster.called(name) not in (None, player):
        raise Refusal(f"{roster.name(player)} and {name} both played in it.", "Rename one of them there.")
    ledger.limited = False
    # Bringing the entry back, where that can be done, leaves the undos before it to be redone too.
    undone = journal.record(journal.redoable.numbers[0]) if journal.redoable else None
    is_redo = renaming and undone and undone.token == renaming
    request = Restore() if is_redo else enter(e.Rename(player, roster.name(player), name))
    ledger.carry_out(request, Sender(token=renaming, at=_next_moment(ledger)))
    return True


def take_back_in(ledger: Ledger, note: Renamed) -> bool:
    """Returns whether the night had that renaming."""
    own = [record for record in ledger.journal.latest_first() if record.token == note.id]
    for record in own:
        ledger.carry_out(Strike(record.number), Sender(at=_next_moment(ledger)))
    return bool(own)


def change_file(path: Path, change: Callable[[Ledger], bool], store: Store) -> bool:
    """Stores the steps that `change` adds to the night in that file. Returns whether it added any."""
    ledger = ledger_of(database := NightDatabase(path, store))
    stored = len(ledger.journal.steps)
    if changed := change(ledger):
        database.append(ledger.journal.steps[stored:])
    return changed


def _next_moment(ledger: Ledger) -> int:
    return now(ledger.journal.origin().version.touched)
