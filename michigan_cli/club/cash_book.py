"""The cash book: every payment, with its people as they are called now, and what `undo` does to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from michigan_cli.club.people import People
from michigan_cli.club.results import NightResult, PaidLine
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import id_at, moment_of
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Binned, Mark, Note, Payment, Renamed, Side, Upgraded
from michigan_cli.game.text import spelling
from michigan_cli.ledger.journal import Journal
from michigan_cli.store.cash_book import own_notes
from michigan_cli.store.shelf import Shelf

NoteKind = TypeVar("NoteKind", Payment, Renamed, Mark, Binned)


def of_kind(kind: type[NoteKind], notes: Iterable[Note]) -> list[NoteKind]:
    """Oldest first."""
    return sorted((note for note in notes if isinstance(note, kind)), key=lambda note: moment_of(note.id))


def taken_back(notes: Iterable[Note]) -> dict[str, Mark]:
    """The marks that hold, by what each takes back."""
    latest = {mark.of: mark for mark in of_kind(Mark, notes)}
    return {of: mark for of, mark in latest.items() if not mark.stands}


def payments_in(night: NightResult) -> Iterator[tuple[PaidLine, Payment]]:
    """Those among a night's own entries. One with no id gets the same id in every copy of the night."""
    seen: Counter[object] = Counter()
    names = {share.chair: share.name for share in night.shares} if night.paid else {}
    for line in night.paid:
        what = line.payer, line.payee, line.chips or (line.money and line.money.amount.normalize())
        seen[what] += not line.id
        payer, payee = (Side(names[chair], night.id, chair) for chair in (line.payer, line.payee))
        own_id = line.id or id_at(0, night.id, what, seen[what])
        yield line, Payment(own_id, line.date, payer, payee, line.money or line.chips, night.id)


def notes_in(night: NightResult) -> Iterator[Note]:
    for line, payment in payments_in(night):
        yield payment
        if line.marked_at or not line.stands:
            yield Mark(id_at(line.marked_at, payment.id), payment.id, line.stands)


class CashBook:
    def __init__(self, notes: Iterable[Note], nights: Mapping[str, NightResult], people: People) -> None:
        """`nights` are those that count, by id."""
        notes, self._nights, self._people = list(notes), nights, people
        self.taken_back = taken_back(notes)
        self.renames = [note for note in of_kind(Renamed, notes) if note.id not in self.taken_back]
        self.binned = {note.night: note for note in of_kind(Binned, notes) if note.night not in nights}
        made = sorted(of_kind(Payment, notes), key=lambda one: (moment_of(one.id), one.date))
        self.numbers = {payment.id: number for number, payment in enumerate(made, 1)}
        self.payments = list(map(self._as_it_stands, made))  # number N is at index N - 1
        dropped = {payment for note in self.binned.values() for payment in note.dropped}
        self.standing = [
            payment
            for payment in self.payments
            if payment.id not in self.taken_back
            and payment.id not in dropped
            and not self._left_with_its_night(payment)
        ]

    def _left_with_its_night(self, payment: Payment) -> bool:
        return bool(payment.night) and payment.night not in self._nights

    def _as_it_stands(self, payment: Payment) -> Payment:
        amount, night = payment.amount, payment.night
        if isinstance(amount, Money) and not amount.currency:
            # It follows its night, if that has been given its sign since.
            about = night or payment.payer.night
            binned = self.binned.get(about)
            amount = amount.or_in(
                self._nights[about].chip_value if about in self._nights else binned and binned.currency
            )
        if night in self.binned and self.binned[night].keeps_payments:
            night = ""
        payer, payee = self._side_now(payment.payer, payment), self._side_now(payment.payee, payment)
        return payment._replace(payer=payer, payee=payee, amount=amount, night=night)

    def _side_now(self, side: Side, payment: Payment) -> Side:
        night, binned = self._nights.get(side.night), self.binned.get(side.night)
        if share := night and night.share_in(side.chair):
            return side._replace(name=self._people.person(share.name))
        name, since = side.name, moment_of(payment.id)
        if binned and side.chair in dict(binned.names):
            name, since = dict(binned.names)[side.chair], moment_of(binned.id)
        return side._replace(name=self._people.person(self.renamed_since(name, since)))

    def renamed_since(self, name: str, moment: int) -> str:
        for rename in self.renames:
            if moment_of(rename.id) > moment and spelling(rename.old) == spelling(name):
                name = rename.name
        return name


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
