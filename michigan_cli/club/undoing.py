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
from michigan_cli.game.payments import Mark, Note, Payment, Renamed, Upgraded
from michigan_cli.game.requests import Show
from michigan_cli.game.text import printable
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.undoing import last_command
from michigan_cli.night.night import Night
from michigan_cli.night.stored import OnWait, load
from michigan_cli.store.acts import Act, mark_act, stored_acts
from michigan_cli.store.cash_book import own_notes
from michigan_cli.store.shelf import Shelf


class Payments(NamedTuple):
    """The payments of one command, by their ids."""

    ids: list[str]
    by_number: bool = False  # the command was `paid --undo`, so its undo brings them back


Written = Path | Payments | Renamed | Act  # a path stands for the last command in that night


class Sitting(NamedTuple):
    """An open `table`. Outside its night, it leaves alone what another terminal has done since it began."""

    began: int
    own: Collection[int]  # the moments of its own commands
    is_a_choice: bool  # it was opened on a night by name, which is as good as making that night current

    def has(self, moment: int) -> bool:
        return moment <= self.began or moment in self.own


class _Command(NamedTuple):
    what: Written
    at: int
    undone_at: int = 0  # 0 while it stands


class LastCommand:
    """What a bare `undo` or `redo` is about. Tonight is the current night, or the one that was `named`."""

    def __init__(self, tonight: Night | None, named: bool, sitting: Sitting | None = None) -> None:
        self._tonight, self._named, self._sitting = tonight, named, sitting
        self._since = Shelf.of_nights().chosen_at()
        if sitting and sitting.is_a_choice:
            self._since = max(self._since, sitting.began)

    def to_undo(self) -> Written | None:
        """What the last command wrote. None if it is tonight's, or there is none."""
        standing = [command for command in self._commands() if not command.undone_at]
        return self._unless_tonights(max(standing, key=lambda command: command.at, default=None))

    def to_redo(self) -> Written | None:
        """What was taken back last, unless something has been entered since."""
        commands = list(self._commands())
        undone = max(commands, key=lambda command: command.undone_at, default=None)
        if undone is None or not undone.undone_at or undone.undone_at < max(one.at for one in commands):
            return None
        return self._unless_tonights(undone)

    def _unless_tonights(self, command: _Command | None) -> Written | None:
        is_tonights = command and self._tonight and command.what == self._tonight.path
        return None if command is None or is_tonights else command.what

    def _is_recent(self, command: _Command) -> bool:
        """Whether a command that is not about tonight is within reach."""
        moment = command.undone_at or command.at
        return not self._named and moment > self._since and (not self._sitting or self._sitting.has(moment))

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
            yield from (act for act in acts if act.at > self._since and self._is_recent(act))
            yield from filter(self._is_recent, self._in_other_nights())

    def _in_other_nights(self) -> Iterator[_Command]:
        tonight = self._tonight and self._tonight.path
        if Shelf.of_nights().paths() in ([], [tonight]):
            return
        nights = StoredResults().nights
        files = Counter(night.id for night in nights.values())
        for path, night in nights.items():
            is_conflict_copy = night.stray and files[night.id] > 1
            if night.origin.version.touched > self._since and path != tonight and not is_conflict_copy:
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
        about_tonight = {one.id for one in of_kind(Payment, notes) if one.night in ids}
        for of, command in _taken_back_by_number(notes):
            if self._is_recent(command) or of in about_tonight:
                yield command
        for payments in _by_command(notes):
            at = moment_of(payments[-1].id)
            for command in _standing_and_undone([one.id for one in payments], at, gone):
                if at and (self._is_recent(command) or any(one.id in about_tonight for one in payments)):
                    yield command


def _in_night(path: Path, journal: Journal, with_start: bool = True) -> Iterator[_Command]:
    """A night's last command that stands, and the one that a redo would bring back.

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


def _taken_back_by_number(notes: list[Note]) -> Iterator[tuple[str, _Command]]:
    """Each `paid --undo`, with its payment's id. It stands while the payment does not."""
    first, last = dict[str, Mark](), dict[str, Mark]()
    for mark in of_kind(Mark, notes):
        if mark.by_number:
            first.setdefault(mark.of, mark)
            last[mark.of] = mark
        else:
            first.pop(mark.of, None)
    for of, mark in first.items():
        undone_at = moment_of(last[of].id) if last[of].stands else 0
        yield of, _Command(Payments([of], by_number=True), moment_of(mark.id), undone_at)


def _standing_and_undone(ids: list[str], at: int, gone: dict[str, int]) -> Iterator[_Command]:
    """A command's payments, as the command that stands and the one that was undone.

    One of a command's payments may have been taken back by its number.
    """
    if standing := [one for one in ids if one not in gone]:
        yield _Command(Payments(standing), at)
    for undone_at in {gone[one] for one in ids if one in gone}:
        yield _Command(Payments([one for one in ids if gone.get(one) == undone_at]), at, undone_at)


def mark_whole_act(act: Act, stands: bool, on_wait: OnWait = None) -> None:
    """Takes an act back, or does it again. A night that it brought does not go if it has been played in."""
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        would_go = set() if stands else act.written & set(shelf.paths())
        for path in would_go:
            if any(record.at > act.at for record in last_command(load(path).journal)):
                cause = f"The night {printable(path.stem)} has been changed since {act.words}, which stays."
                raise Refusal(cause, "Take that change back first, or delete the night.", Show("nights"))
        mark_act(act, stands)
