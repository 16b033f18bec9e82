"""Which command a bare `undo` or `redo` means: the last one, in whichever night or book it wrote.

Each command has a moment, whether it left records in a night, notes in the cash book, or an act. Making a
night current draws a line: of what came before it, only that night's own entries and payments count.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.cash_book import of_kind, taken_back
from michigan_cli.club.stored_results import StoredResults
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.payments import Note, Payment, Renamed, Upgraded
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.undoing import last_command
from michigan_cli.night.night import Night
from michigan_cli.night.stored import OnWait, load
from michigan_cli.store.acts import Act, mark_act, stored_acts
from michigan_cli.store.cash_book import own_notes
from michigan_cli.store.shelf import Shelf


class Payments(NamedTuple):
    """Those of one command, by their ids."""

    ids: list[str]


Written = Path | Payments | Renamed | Act  # a path stands for the last command in that night


class Sitting(NamedTuple):
    """An open `table`. It leaves alone what another terminal has entered in other nights since it began."""

    began: int
    named: Collection[Path]  # the nights that its own commands named
    is_a_choice: bool  # it was opened on a night by name, which is as good as making that night current


class _Command(NamedTuple):
    what: Written
    at: int
    undone_at: int = 0  # 0 while it stands


class LastCommand:
    """Looks for it around tonight, which is the current night or the one that was `named`."""

    def __init__(self, tonight: Night | None, named: bool, sitting: Sitting | None = None) -> None:
        self._tonight, self._named, self._sitting = tonight, named, sitting
        self._since = Shelf.of_nights().chosen_at()
        if sitting and sitting.is_a_choice:
            self._since = max(self._since, sitting.began)

    def to_undo(self) -> Written | None:
        """None if it is tonight's, or there is none."""
        standing = [command for command in self._commands() if not command.undone_at]
        return self._unless_tonights(max(standing, key=lambda command: command.at, default=None))

    def to_redo(self) -> Written | None:
        """What was taken back last, unless something has been entered since."""
        commands = list(self._commands())
        undone = max(commands, key=lambda command: command.undone_at, default=None)
        if undone is None or undone.undone_at <= max(command.at for command in commands):
            return None
        return self._unless_tonights(undone)

    def _unless_tonights(self, command: _Command | None) -> Written | None:
        is_tonights = command and self._tonight and command.what == self._tonight.path
        return None if command is None or is_tonights else command.what

    def _is_recent(self, command: _Command) -> bool:
        return not self._named and max(command.at, command.undone_at) > self._since

    def _commands(self) -> Iterator[_Command]:
        journal = None
        if self._tonight:
            try:
                journal = self._tonight.read().journal
            except Refusal:
                if self._named:
                    raise
            else:
                yield from _in_night(self._tonight.path, journal)
        yield from self._in_cash_book(journal)
        if not self._named:
            acts = (_Command(act, act.at, act.undone_at) for act in stored_acts())
            yield from (act for act in acts if act.at > self._since)
            yield from filter(self._is_recent, self._in_other_nights())

    def _in_other_nights(self) -> Iterator[_Command]:
        tonight, sitting = self._tonight and self._tonight.path, self._sitting
        if Shelf.of_nights().paths() in ([], [tonight]):
            return
        nights = StoredResults().nights
        files = Counter(night.id for night in nights.values())
        for path, night in nights.items():
            touched = night.origin.version.touched
            is_conflict_copy = night.stray and files[night.id] > 1
            is_anothers = sitting and touched > sitting.began and path not in sitting.named
            if touched > self._since and path != tonight and not (is_conflict_copy or is_anothers):
                with suppress(Refusal):
                    yield from _in_night(path, load(path).journal, with_start=False)

    def _in_cash_book(self, tonight: Journal | None) -> Iterator[_Command]:
        notes: list[Note] = []
        with suppress(Refusal):  # a damaged cash book must not stop the game
            notes = own_notes()
        gone = {of: moment_of(mark.id) for of, mark in taken_back(notes).items()}
        for note in of_kind(Renamed, notes):
            command = _Command(note, moment_of(note.id), gone.get(note.id, 0))
            if self._is_recent(command) or (tonight and note.id in tonight.tokens):
                yield command
        own_id = tonight.new.origin.id if tonight else None
        ids = {own_id, *(note.night for note in notes if isinstance(note, Upgraded) and note.file == own_id)}
        for payments in _by_command(notes):
            at = moment_of(payments[-1].id)
            for command in _standing_and_undone([one.id for one in payments], at, gone):
                if at and (self._is_recent(command) or any(one.night in ids for one in payments)):
                    yield command


def _in_night(path: Path, journal: Journal, with_start: bool = True) -> Iterator[_Command]:
    """Its last command that stands, and the one that a redo would bring back.

    With its start, nothing from before the night was begun or imported comes ahead of its entries.
    """
    start = journal.records[0].at if with_start else 0
    standing = [record.at for record in last_command(journal)]
    yield _Command(path, max([start, *standing]))
    undo = journal.redoable
    if undo and undo.at and not (record := journal.record(undo.numbers[0])).renames_everywhere:
        yield _Command(path, record.at, undo.at)


def _by_command(notes: list[Note]) -> Collection[list[Payment]]:
    commands: defaultdict[str, list[Payment]] = defaultdict(list)
    for payment in of_kind(Payment, notes):
        commands[payment.command or payment.id].append(payment)
    return commands.values()


def _standing_and_undone(ids: list[str], at: int, gone: dict[str, int]) -> Iterator[_Command]:
    """One of a command's payments may have been taken back by its number."""
    if standing := [one for one in ids if one not in gone]:
        yield _Command(Payments(standing), at)
    for undone_at in {gone[one] for one in ids if one in gone}:
        yield _Command(Payments([one for one in ids if gone.get(one) == undone_at]), at, undone_at)


def mark(act: Act, stands: bool, on_wait: OnWait = None) -> None:
    """Takes an act back, or does it again."""
    with Shelf.of_nights().locked(on_wait):
        mark_act(act, stands)
