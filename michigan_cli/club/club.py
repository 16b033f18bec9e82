"""The club as it stands: the nights that count, their people, the cash book and the debts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.cash_book import CashBook, notes_in
from michigan_cli.club.debts import Debts, NightList
from michigan_cli.club.people import People
from michigan_cli.club.results import NightResult, StoredResults, chairs_of, in_order, progress, result_of
from michigan_cli.club.upgrading import upgraded, with_chairs, with_upgrades
from michigan_cli.game import entries as e
from michigan_cli.game.effects import GotUp, NightEnded, Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import id_at
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Note, Side
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.night_file import write_night
from michigan_cli.store.cash_book import add_notes, has_cash_book, notes_in_copies, own_notes
from michigan_cli.store.disk import Store, store_file


class Copy(NamedTuple):
    """A second file of one night, which does not count."""

    night: NightResult
    of: NightResult


class Club:
    def __init__(self, files: Mapping[Path, NightResult], notes: Iterable[Note] = ()) -> None:
        notes = list(notes)
        self._upgrades = with_upgrades(files.values(), notes)
        self.files = {path: self.as_known(night) for path, night in files.items()}
        by_progress = sorted(sorted(self.files.values(), key=in_order, reverse=True), key=progress)
        self.by_id = {night.id: night for night in by_progress}
        self.nights = sorted(self.by_id.values(), key=in_order)  # those that count
        others = (night for night in self.files.values() if night is not self.by_id[night.id])
        self.copies = [Copy(night, self.by_id[night.id]) for night in sorted(others, key=in_order)]
        self.notes: dict[str, Note] = {}
        in_nights = (note for night in reversed(by_progress) for note in notes_in(night))
        for note in (*notes, *self._upgrades.values(), *in_nights):
            self.notes.setdefault(note.id, note)
        if self._upgrades:
            self.notes = {note.id: note for note in with_chairs(self.notes.values(), self.nights)}

    def as_known(self, night: NightResult) -> NightResult:
        """With what was decided about a night of an earlier release."""
        return upgraded(night, self._upgrades.get(night.id))

    def path_of(self, night: NightResult) -> Path:
        return next(path for path, other in self.files.items() if other is night)

    @cached_property
    def people(self) -> People:
        return People(self.nights)

    @cached_property
    def book(self) -> CashBook:
        return CashBook(self.notes.values(), self.by_id, self.people)

    @cached_property
    def debts(self) -> Debts:
        return Debts(self.nights, self.book, self.people)

    def side(self, person: str, nights: Iterable[NightResult]) -> Side:
        """With their chair in the last of these nights that has them, or else in their last of all."""
        for night in reversed([*self.nights, *nights]):
            for share in night.shares:
                if self.people.person(share.name) == person:
                    return Side(share.name, night.id, share.chair)
        return Side(person)

    def currency_on(self, date: str) -> Money | None:
        """For a night made now with plain money: that of the nearest earlier night which has a sign."""
        earlier = (night.chip_value for night in reversed(self.nights) if night.date <= date)
        return next((value for value in earlier if value and value.currency), None)

    def export(self, ledger: Ledger, night: NightResult) -> str:
        """The night as a night file, with its payments."""
        players = {chair: player for player, chair in chairs_of(ledger).items()}
        by_person = {self.people.person(share.name): players[share.chair] for share in night.shares}
        payments = [
            e.Paid(
                by_person[one.payer.name],
                by_person[one.payee.name],
                one.amount if isinstance(one.amount, int) else 0,
                None if isinstance(one.amount, int) else one.amount,
                one.date,
                one.id,
            )
            for one in self.debts.paid_for(night)
            if len({one.payer.name, one.payee.name} & by_person.keys()) == 2
        ]
        own = ledger.state.new
        new = replace(own, origin=night.origin if own.origin.id else own.origin, chip_value=night.chip_value)
        return write_night(ledger, payments, new)


class StoredClub(Club):
    """The club in the data folder. Whoever changes it holds the lock on the nights from before reading it."""

    def __init__(self) -> None:
        self.results = StoredResults()
        self.unreadable = self.results.unreadable
        self.book_trouble: Refusal | None = None  # the season does without the cash book; the debts cannot
        try:
            own, others = own_notes(), notes_in_copies()
        except Refusal as refusal:
            own, others, self.book_trouble = [], [], refusal
        self._stored = {note.id for note in own}
        super().__init__(self.results.nights, [*own, *others])

    @cached_property
    def book(self) -> CashBook:
        if self.book_trouble:
            raise self.book_trouble
        return super().book

    def lost_ids(self) -> set[str]:
        """Of nights that have payments and are nowhere to be read."""
        away = {one.night for one in self.book.payments if one.id not in self.book.taken_back}
        return away - {"", *self.by_id, *self.book.binned}

    def save(self, notes: Iterable[Note] = (), store: Store = store_file) -> None:
        """In one write, with all that was so far known only from elsewhere."""
        if self.book_trouble:
            raise self.book_trouble
        every = self.notes | {note.id: note for note in notes if note.id not in self.notes}
        add_notes((note for note in every.values() if note.id not in self._stored), store)
        self._stored |= every.keys()


def club_of(ledger: Ledger, path: Path | None) -> tuple[Club, NightResult]:
    """A stored night's club. Any other night, such as a file's, is a club of one."""
    if path is not None and path in (stored := StoredClub()).files:
        return stored, stored.files[path]
    night = result_of(ledger)
    club = Club({Path(): night._replace(origin=night.origin._replace(id=night.id or id_at(0)))})
    return club, club.nights[0]


def list_of(ledger: Ledger, path: Path | None = None) -> NightList:
    club, night = club_of(ledger, path)
    return club.debts.night_list(night)


def export_of(ledger: Ledger, path: Path | None = None) -> str:
    club, night = club_of(ledger, path)
    return club.export(ledger, night)


def list_after(outcome: Outcome, ledger: Ledger, path: Path) -> NightList | None:
    """The night's list after an outcome that may change debts: at an end, for a leaver, or once paid for."""
    is_due = any(isinstance(one, NightEnded | GotUp) for one in outcome.effects)
    if not is_due and not (
        has_cash_book() or any(isinstance(one.entry, e.Paid) for one in ledger.journal.records)
    ):
        return None
    club, night = club_of(ledger, path)
    cash = club.debts.night_list(night)
    if isinstance(club, StoredClub):
        club.results.keep()
    return cash if is_due or cash.paid or cash.paid_elsewhere else None
