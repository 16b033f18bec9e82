"""Whether a bare `undo` or `redo` is about the cash book, because the last thing typed went there."""

from contextlib import suppress

from michigan_cli.club.cash_book import of_kind, taken_back
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.payments import Note, Payment, Renamed, Upgraded
from michigan_cli.ledger.journal import Journal
from michigan_cli.store.cash_book import own_notes
from michigan_cli.store.shelf import Shelf


def note_to_undo(journal: Journal | None, named: bool) -> Payment | Renamed | None:
    """`journal` is tonight's. If that night was `named`, only what is about it counts."""
    notes = _notes()
    last_entry = next(journal.latest_first(), journal.records[0]) if journal else None
    after = max(last_entry.at, journal.records[0].at) if journal and last_entry else 0
    gone = taken_back(notes)
    standing = [note for note in _typed(notes, journal, named) if note.id not in gone]
    own = next((note for note in standing if last_entry and note.id == last_entry.token), None)
    return next((note for note in reversed(standing) if moment_of(note.id) > after), own)


def note_to_redo(journal: Journal | None, named: bool) -> Payment | Renamed | None:
    notes = _notes()
    gone, typed = taken_back(notes), _typed(notes, journal, named)
    undone = max((note for note in typed if note.id in gone), key=lambda note: gone[note.id].id, default=None)
    if undone is None:
        return None
    since = [moment_of(typed[-1].id)]
    if journal:
        since += [journal.records[-1].at, journal.redoable.at if journal.redoable else 0]
    return undone if moment_of(gone[undone.id].id) >= max(since) else None


def _notes() -> list[Note]:
    # A damaged cash book must not stop the game.
    with suppress(Refusal):
        return own_notes()
    return []


def _typed(notes: list[Note], journal: Journal | None, named: bool) -> list[Payment | Renamed]:
    """Oldest first: those about tonight, and any others since it became the current night."""
    acts: list[Payment | Renamed] = [*of_kind(Payment, notes), *of_kind(Renamed, notes)]
    if not acts:
        return []
    own_id, chosen = journal.new.origin.id if journal else None, Shelf.of_nights().chosen_at()
    ids = {own_id, *(note.night for note in notes if isinstance(note, Upgraded) and note.file == own_id)}

    def counts(note: Payment | Renamed) -> bool:
        if isinstance(note, Payment) and note.night in ids:
            return True
        if journal and isinstance(note, Renamed) and note.id in journal.tokens:
            return True
        return not named and moment_of(note.id) > chosen

    return sorted((note for note in acts if moment_of(note.id) and counts(note)), key=lambda note: note.id)
