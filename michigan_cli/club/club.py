"""The club as it stands: the nights that count, their people, the cash book and the debts."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.cash_book import CashBook, notes_in
from michigan_cli.club.copies import Copy, Lineage, the_one_that_counts
from michigan_cli.club.debts import Debts, Due, NightList
from michigan_cli.club.lapsing import Lapses, left_by_an_earlier_release
from michigan_cli.club.people import People
from michigan_cli.club.purse import Party
from michigan_cli.club.renamings import Renamings, change_file
from michigan_cli.club.results import NightResult, chairs_of, in_order, progress, result_of
from michigan_cli.club.stored_results import StoredResults
from michigan_cli.club.twins import twins_among
from michigan_cli.club.upgrading import upgraded, with_chairs, with_upgrades
from michigan_cli.game import entries as e
from michigan_cli.game.effects import GotUp, NightEnded, Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import id_at, moment_of
from michigan_cli.game.limits import LONGEST_PAUSE
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Note, Payment, Renamed, Side, Twin
from michigan_cli.game.requests import Show
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import OnWait, load
from michigan_cli.notation.night_file import write_night
from michigan_cli.store.cash_book import add_notes, every_book, has_cash_book
from michigan_cli.store.clock import fresh_ids, now
from michigan_cli.store.disk import Batch, Store, store_file
from michigan_cli.store.shelf import Shelf


class Missing(NamedTuple):
    """A night that payments name, and whose file is neither among the nights nor in the bin."""

    date: str
    payments: list[Payment]

    @property
    def name(self) -> str:
        """What it is called in answers, since its own name is lost with it."""
        return f"a night of {self.date}"


class Currencies:
    """Which currency plain money is in: that of the nearest earlier night whose chip value has a sign."""

    def __init__(self, nights: Iterable[NightResult]) -> None:
        self._signed: list[NightResult] = []
        for night in nights:
            self.add(night)

    def add(self, night: NightResult) -> None:
        if night.chip_value and night.chip_value.currency:
            insort(self._signed, night, key=in_order)

    def on(self, date: str) -> Money | None:
        """The currency for a night of that date that is made now."""
        earlier = bisect_right(self._signed, date, key=lambda night: night.date)
        return self._signed[earlier - 1].chip_value if earlier else None


class Club:
    """Files of nights, of which one counts for each night, together with the notes of the cash book."""

    def __init__(
        self,
        files: Mapping[Path, NightResult],
        notes: Iterable[Note] = (),
        ledger_at: Callable[[Path], Ledger] = load,
    ) -> None:
        notes = list(notes)
        self.unreadable: Mapping[Path, Refusal] = {}
        self._upgrades = with_upgrades(files.values(), notes)
        self.lapses = Lapses(notes, files.values())
        self.files = {path: self.lapses.marked(self.as_known(night)) for path, night in files.items()}
        self.by_id: dict[str, NightResult] = {}
        self.copies: list[Copy] = []
        self._choose_among_copies(ledger_at)
        self.nights = sorted(self.by_id.values(), key=in_order)  # those that count
        self.notes: dict[str, Note] = {}
        paid_in = sorted((night for night in self.files.values() if night.paid), key=in_order)
        in_nights = (
            note for night in sorted(paid_in, key=progress, reverse=True) for note in notes_in(night)
        )
        self.add([*notes, *self._upgrades.values(), *in_nights])
        if self._upgrades:
            self.notes = {note.id: note for note in with_chairs(self.notes.values(), self.nights)}

    def _choose_among_copies(self, ledger_at: Callable[[Path], Ledger]) -> None:
        paths_of: defaultdict[str, list[Path]] = defaultdict(list)
        for path in sorted(self.files, key=lambda path: in_order(self.files[path])):
            paths_of[self.files[path].id].append(path)
        for night_id, paths in paths_of.items():
            best, undecided = paths[0], list[Path]()
            if paths[1:]:
                best, undecided = the_one_that_counts(
                    {one: Lineage(ledger_at(one), self.files[one]) for one in paths}
                )
            self.by_id[night_id] = self.files[best]
            self.copies += [
                Copy(self.files[one], self.files[best], one in undecided) for one in paths if one != best
            ]

    def add(self, notes: Iterable[Note]) -> None:
        """Takes in the notes that are new. It stores nothing."""
        for note in notes:
            self.notes.setdefault(note.id, note)
        for worked_out in ("debts", "missing", "_as_otherwise_decided"):
            vars(self).pop(worked_out, None)

    def join_twins(self, books: Sequence[Collection[str]]) -> list[Twin]:
        """Notes, and returns, the payments that several cash books each have. `books` has their ids."""
        twins = twins_among(self.debts, books) if books[1:] else []
        twins = [twin for twin in twins if twin.id not in self.notes]
        self.add(twins)
        return twins

    def fresh_ids(self, how_many: int) -> list[str]:
        """Ids for one command's notes. They come after all else, even if the clock has gone back."""
        touched = (night.origin.version.touched for night in self.files.values())
        return fresh_ids(how_many, after=max([0, *touched, *map(moment_of, self.notes)]))

    def as_known(self, night: NightResult) -> NightResult:
        """The night, with what was decided about a night of an earlier release."""
        return upgraded(night, self._upgrades.get(night.id))

    def has_copies(self, path: Path) -> bool:
        """Whether another file is of the same night."""
        return path in self.files and any(copy.of.id == self.files[path].id for copy in self.copies)

    def path_of(self, night: NightResult) -> Path:
        return next(path for path, other in self.files.items() if other is night)

    @cached_property
    def people(self) -> People:
        return People(self.nights)

    @cached_property
    def debts(self) -> Debts:
        return Debts(self.nights, self.notes.values(), self.people)

    @property
    def book(self) -> CashBook:
        return self.debts.book

    def side(self, person: str, nights: Iterable[NightResult]) -> Side:
        """A person as a payment names them.

        That is by their chair in the last of these nights that has them, or else in their last of all.
        """
        for night in reversed([*self.nights, *nights]):
            for share in night.shares:
                if self.people.person(share.name) == person:
                    return Side(share.name, night.id, share.chair)
        return Side(person)

    def currency_on(self, date: str) -> Money | None:
        return Currencies(self.nights).on(date)

    # What is not known

    @property
    def undecided(self) -> list[Copy]:
        return [copy for copy in self.copies if copy.undecided]

    @cached_property
    def missing(self) -> list[Missing]:
        """The nights that only payments tell of. None while a file cannot be read, as it may be any."""
        lost = self.book.without_a_night() if self.notes and not self.unreadable else {}
        return [
            Missing(_day_of(night_id) or payments[0].date, payments) for night_id, payments in lost.items()
        ]

    @property
    def lacks_a_night(self) -> bool:
        """Whether one cannot be read, is missing, or has copies that differ."""
        with suppress(Refusal):  # a damaged cash book tells of no missing night
            if self.missing:
                return True
        return bool(self.unreadable or self.undecided)

    @cached_property
    def _as_otherwise_decided(self) -> list[tuple[Copy, Debts, set[str]]]:
        """For each undecided copy, the debts if it counted, and whose balance that would change."""
        found = []
        for copy in self.undecided:
            nights = sorted((copy.night if one is copy.of else one for one in self.nights), key=in_order)
            debts = Debts(nights, self.notes.values(), People(nights))
            names = {*debts.names(), *self.debts.names()}
            changed = {name for name in names if debts.balances_of(name) != self.debts.balances_of(name)}
            found.append((copy, debts, changed))
        return found

    def why_unknown(self, people: Collection[str]) -> Refusal | None:
        """What stands in the way of knowing these people's balances, if anything does."""
        start = "What is owed is not known while"
        for path, refusal in self.unreadable.items():
            cause = f"{start} the night {printable(path.stem)} cannot be read. {refusal.cause}"
            return Refusal(cause, refusal.hint, refusal.suggestion)
        for copy, _, changed in self._as_otherwise_decided:
            if not changed.isdisjoint(people):
                return self.to_decide(copy.of)
        for night in self.missing:
            if any(side.name in people for one in night.payments for side in (one.payer, one.payee)):
                return Refusal(f"{start} {night.name} is missing.", "See what to do.", Show("owes"))
        return None

    def is_undecided(self, night: NightResult) -> bool:
        """Whether the choice between its copies could change its list."""
        return any(copy.of is night for copy in self.undecided) and self.night_list(night).undecided

    @staticmethod
    def to_decide(night: NightResult) -> Refusal:
        cause = f"What is owed is not known while the night {night.name} has two copies that differ."
        return Refusal(cause, "Choose between them.", Show("owes"))

    # The lists, without what is not known

    def due(self, together: Sequence[Party] = ()) -> list[Due]:
        """The club's list."""
        others = [debts.due(together) for _, debts, _ in self._as_otherwise_decided]
        return [
            line
            for line in self.debts.due(together)
            if all(line in other for other in others) and not self.why_unknown(line.payer + line.payee)
        ]

    def due_beside(self, file: NightResult | None) -> list[Due]:
        """The club's list, less a night's own. Both together settle all."""
        night = file and self.by_id[file.id]
        if night is None or not self.debts.counts(night):
            return self.due()
        return [
            line for line in self.debts.due_beside(night) if not self.why_unknown(line.payer + line.payee)
        ]

    def night_list(self, file: NightResult, side_by_side: bool = False) -> NightList:
        """A night's list, whichever of its files is asked about."""
        night = self.by_id[file.id]
        cash = self.debts.night_list(night, side_by_side)
        for copy, debts, _ in self._as_otherwise_decided:
            if copy.of is night:
                other = debts.night_list(copy.night, side_by_side)
                cash = cash._replace(
                    due=[line for line in cash.due if line in other.due],
                    of_leavers=[line for line in cash.of_leavers if line in other.of_leavers],
                    undecided=cash.undecided or cash.due != other.due,
                )
        people = [self.people.person(share.name) for share in night.shares]
        return cash._replace(balances={}, in_doubt=True) if self.why_unknown(people) else cash

    def export(self, ledger: Ledger, night: NightResult) -> str:
        """The night as a night file, with its payments."""
        players = {chair: player for player, chair in chairs_of(ledger).items()}
        by_person = {self.people.person(share.name): players[share.chair] for share in night.shares}
        payments = [
            e.Paid(
                by_person.get(one.payer.name, one.payer.name),
                by_person.get(one.payee.name, one.payee.name),
                one.amount if isinstance(one.amount, int) else 0,
                None if isinstance(one.amount, int) else one.amount,
                one.date,
                one.id,
            )
            for one in self.debts.paid_for(night)
            if one.payer.name != one.payee.name
        ]
        own = ledger.state.new
        may_lapse = self.lapses.may_lapse(night)
        origin = night.origin._replace(may_lapse=may_lapse) if own.origin.id else own.origin
        new = replace(own, origin=origin, chip_value=night.chip_value)
        return write_night(ledger, payments, new)


def _day_of(night_id: str) -> str:
    """The day when a night was begun, if its id says."""
    return date.fromtimestamp(moment // 10**6).isoformat() if (moment := moment_of(night_id)) else ""


class StoredClub(Club):
    """The club in the data folder. Whoever changes it holds the lock on the nights from before reading it."""

    def __init__(self, about_to_end: Path | None = None) -> None:
        """Reads the club.

        A night that is `about_to_end` is taken to have ended, for showing what would follow.
        """
        self.results = StoredResults()
        nights = self.results.nights
        if about_to_end and about_to_end in nights:
            nights = nights | {about_to_end: nights[about_to_end]._replace(ended=True)}
        self.book_trouble: Refusal | None = None  # the season does without the cash book; the debts cannot
        try:
            books = every_book()
        except Refusal as refusal:
            books, self.book_trouble = [[]], refusal
        self.books = [{note.id for note in book} for book in books]
        self._stored = set(self.books[0])
        self.found_over = list(left_by_an_earlier_release(nights))
        super().__init__(nights, [*(note for book in books for note in book), *self.found_over])
        self.unreadable = self.results.unreadable
        # What comes of putting the books together is news until the next write has stored it.
        self.fresh_twins = self.join_twins(self.books)

    @cached_property
    def debts(self) -> Debts:
        if self.book_trouble:
            raise self.book_trouble
        return super().debts

    def save(self, notes: Iterable[Note] = (), store: Store = store_file) -> None:
        """Stores notes in one write, with all that was so far known only from elsewhere."""
        if self.book_trouble:
            raise self.book_trouble
        self.add(notes)
        add_notes((note for note in self.notes.values() if note.id not in self._stored), store)
        self._stored |= self.notes.keys()


def caught_up_club(on_wait: OnWait = None, has_lock: bool = False) -> StoredClub:
    """The stored club, once its renamings have reached every night. Only then does reading it write."""
    club = StoredClub()
    renamings = Renamings(club.notes.values())
    behind = [path for path, night in club.files.items() if renamings.are_ahead_of(night)]
    if not behind:
        return club
    if not has_lock:
        with Shelf.of_nights().locked(on_wait):
            return caught_up_club(has_lock=True)
    with Batch() as store:
        club.save((), store)
        for path in behind:
            change_file(path, renamings.bring_to, store)
    return StoredClub()


def catch_up(on_wait: OnWait = None) -> None:
    """Brings the renamings to every night, before a command reads one and asks the club about it."""
    if has_cash_book():
        with suppress(Refusal):
            if any(isinstance(note, Renamed) for book in every_book() for note in book):
                caught_up_club(on_wait)


def club_of(ledger: Ledger, path: Path | None) -> tuple[Club, NightResult]:
    """A stored night's club. Any other night, such as a file's, is a club of one."""
    if path is not None and path in (stored := StoredClub()).files:
        return stored, stored.files[path]
    night = result_of(ledger)
    club = Club({Path(): night._replace(origin=night.origin._replace(id=night.id or id_at(0)))})
    return club, club.nights[0]


def list_of(ledger: Ledger, path: Path | None = None) -> NightList:
    club, night = club_of(ledger, path)
    return club.night_list(night)


def export_of(ledger: Ledger, path: Path | None = None) -> str:
    club, night = club_of(ledger, path)
    return club.export(ledger, night)


def may_concern_the_club(outcome: Outcome, ledger: Ledger) -> bool:
    """Whether the club can have anything to add to an answer. In the middle of a night it seldom has."""
    journal = ledger.journal
    was_over = ledger.state.end or journal.seeds or now() - journal.last_play > LONGEST_PAUSE
    has_payments = has_cash_book() or any(isinstance(one.entry, e.Paid) for one in journal.records)
    return bool(was_over or has_payments or any(isinstance(one, GotUp) for one in outcome.effects))


def list_after(outcome: Outcome, club: Club, night: NightResult) -> NightList | None:
    """The night's list after an outcome that may change debts: at an end, for a leaver, or once paid for."""
    cash = club.night_list(night)
    is_due = any(isinstance(one, NightEnded | GotUp) for one in outcome.effects)
    return cash if is_due or cash.paid or cash.paid_elsewhere else None
