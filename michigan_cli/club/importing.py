"""Storing nights from files and backups: all of them or none, and each night once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from michigan_cli.club.bin import deleted_results
from michigan_cli.club.cash_book import notes_in, payments_in
from michigan_cli.club.club import Club, StoredClub
from michigan_cli.club.incoming import Incoming, is_archive, leads_to, nights_in, read_one, same_night
from michigan_cli.club.renaming import rename_in
from michigan_cli.club.results import NightResult
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Cast, Doubt
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Mark, Note, Payment
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import listed, printable, spelling
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night.stored import OnWait, load
from michigan_cli.notation.words import shell_quote
from michigan_cli.store.archive import Archive
from michigan_cli.store.clock import fresh_id, now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import Store, batch, check_writable
from michigan_cli.store.saved_rules import add_presets, saved_rules
from michigan_cli.store.shelf import Shelf, copy_to_bin
from michigan_cli.store.user_files import user_path

# What the user has said of a file: the name of the night that it replaces, or None for another night.
Decisions = Mapping[str, str | None]


class HasChanged(Refusal):
    """A file is of a stored night, and is not as that night ever stood."""

    def __init__(self, source: str, night: str) -> None:
        super().__init__(
            f"{printable(source)} is the night {night}, and differs from it as it is stored.",
            f"To put it in its place, add --replace {shell_quote(night)}. For another night, add --new.",
        )
        self.source, self.night = source, night


@dataclass
class Imported:
    added: list[NightResult] = field(default_factory=list)
    names_taken: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # as they are stored, or further along
    replaced: list[NightResult] = field(default_factory=list)  # the old ones are in the bin
    current: bool = False  # one of the nights has become the current one
    payments: int = 0
    presets: list[str] = field(default_factory=list)
    presets_taken: list[str] = field(default_factory=list)
    warnings: list[tuple[str, Cast, Sequence[tuple[int, Doubt]]]] = field(default_factory=list)


def import_files(names: Sequence[str], choices: Decisions, on_wait: OnWait = None) -> Imported:
    archives = {name: Archive(user_path(name)) for name in names if is_archive(name)}
    if archives.keys() & choices.keys():
        raise Misuse(
            "--replace and --new are for night files.", "Unpack the archive, and name one of its files."
        )
    loose = [read_one(name) for name in names if name not in archives]
    with Shelf.of_nights().locked(on_wait), batch() as store:
        importer = _Importer(choices)
        for archive in archives.values():
            importer.add_archive(archive)
        for night in loose:
            importer.choose(importer.add(night, importer.files))
        importer.write(store)
    if importer.writes:
        importer.club.results.keep()
    return importer.done


class _Importer:
    def __init__(self, choices: Decisions) -> None:
        self.choices, self.shelf, self.club, self.done = choices, Shelf.of_nights(), StoredClub(), Imported()
        self.files = dict(self.club.files)  # and those added since
        self.writes: dict[Path, tuple[Sequence[e.Step], NightResult]] = {}
        self.notes: list[Note] = []
        self.presets: dict[str, Rules] = {}
        self.current = self.shelf.current()
        tonight = self.files.get(self.current or Path())
        self.in_play = tonight is not None and not tonight.ended

    @cached_property
    def binned(self) -> dict[Path, NightResult]:
        return {path: self.club.as_known(night) for path, night in deleted_results()[0].items()}

    def add_archive(self, archive: Archive) -> None:
        """Its nights are not taken for each other, however alike they are."""
        self.notes += archive.contents.notes
        before, may_choose = dict(self.files), self.current is None
        for night in nights_in(archive):
            path = self.add(night, before)

            if may_choose and night.current:
                self.choose(path)
        self._add_presets(archive.contents.presets)

    def choose(self, path: Path) -> None:
        if not self.in_play and (path in self.writes or self.current is None):
            self.current, self.done.current = path, True

    def add(self, night: Incoming, among: Mapping[Path, NightResult]) -> Path:
        """Returns where the night is, or will be."""
        if (target := self.choices.get(night.source)) is not None:
            return self._replace_by_choice(night, target)
        if night.source in self.choices:
            return self._add_new(_as_another_night(night))
        night = night.known_as(id=self.club.as_known(night.result).id) if night.result.id else night
        counting = {path: one for path, one in among.items() if self._counts(path)}
        if (path := same_night(night, counting)) is None:
            return self._add_new(self._as_it_was_deleted(night))
        stored = self.files[path]
        night = self._with_known_payments(night.known_as(id=stored.id), stored)
        if night.lines and not self._is_known(night, path):
            raise HasChanged(night.source, stored.name)
        if not night.lines and self._is_later(night, path):
            self._put(path, self._with_later_names(night, stored).called(stored.name))
            self.done.replaced.append(self.files[path])
        else:
            self.notes += () if night.lines else notes_in(night.result)
            self.done.known += [stored.name] if stored.name not in self.done.known else []
        return path

    def _counts(self, path: Path) -> bool:
        return path in self.writes or self.club.by_id[self.files[path].id] is self.files[path]

    def _ledger(self, path: Path) -> Ledger:
        return Ledger(self.writes[path][0]) if path in self.writes else load(path)

    def _is_known(self, night: Incoming, path: Path) -> bool:
        """Whether a night file has nothing that the stored night lacks, or has lost."""
        own, stored = night.result, self.files[path]
        if own.origin.text == stored.origin.text:
            return True
        if any(payment.id not in self.club.notes for _, payment in payments_in(own)):
            return False
        if any(own.origin.version):
            return own.origin.version <= stored.origin.version
        ledger, values = self._ledger(path), (own.chip_value, stored.chip_value)
        same_value = len({value and value.amount for value in values}) == 1
        if not (same_value and leads_to(night.ledger, ledger)) or (night.dated and own.date != stored.date):
            return False
        # An earlier release's export has no seal, so any start of the night is taken for an earlier one.
        return own.origin.anonymous or leads_to(ledger, night.ledger)

    def _is_later(self, night: Incoming, path: Path) -> bool:
        """Where an earlier release kept no time, only a night that goes on from the stored one is."""
        own, stored = night.result.origin.version, self.files[path].origin.version
        if own.changed or stored.changed:
            return own > stored
        ledger = self._ledger(path)
        return leads_to(ledger, night.ledger) and (own > stored or not leads_to(night.ledger, ledger))

    def _as_it_was_deleted(self, night: Incoming) -> Incoming:
        """A night that is in the bin comes back as that night, and as the later of the two."""
        if (path := same_night(night, self.binned)) is None:
            return night
        binned, own = self.binned[path], night.result.origin
        if (any(own.version) or not night.lines) and own.version < binned.origin.version:
            return Incoming(night.source, load(path)).called(night.result.name)
        if any(other.id == binned.id for other in self.files.values()):
            return night
        return self._with_later_names(self._with_known_payments(night.known_as(id=binned.id), binned), binned)

    def _add_new(self, night: Incoming) -> Path:
        own, wanted = night.result, night.result.name
        if not own.id:
            night = _in_currency(night.known_as(id=fresh_id()), self._club_so_far().currency_on(own.date))
        if night.lines and not (any(own.origin.version) or own.origin.anonymous):
            night = night.known_as(version=e.Version(at := now(), at))
        night = self._with_later_names(night, None).called(self.shelf.free_name(wanted, self.files))
        path = self.shelf.path_of(night.result.name)
        self._put(path, night)
        self.done.added.append(night.result)
        self.done.names_taken += [wanted] if wanted != night.result.name else []
        return path

    def _replace_by_choice(self, night: Incoming, target: str) -> Path:
        """The file takes the night's name and id, and whichever of its date and chip value it leaves out."""
        path = self.shelf.find(target)
        old, own = self.files.get(path), self.club.as_known(night.result)
        if (other := self.club.by_id.get(own.id)) and not (old and old.id == own.id):
            raise Refusal(
                f"{printable(night.source)} is the night {other.name}, which would then count twice.",
                f"Type --replace {shell_quote(other.name)}.",
            )
        at = now(old.origin.version.touched if old else 0)
        if old is None:
            # A damaged night can be replaced too. Its payments may still say which night it was.
            lost = self.club.lost_ids()
            night = night.known_as(id=own.id or (lost.pop() if len(lost) == 1 else fresh_id()))
        else:
            night = night.known_as(id=old.id, had_ended=old.origin.had_ended, anonymous=old.origin.anonymous)
            night = _in_currency(night if night.dated else night.starting(date=old.date), old.chip_value)
            night = night if night.result.chip_value else night.starting(chip_value=old.chip_value)
            night = self._with_later_names(self._with_known_payments(night, old, is_edit=True), old)
            self._check_payers_are_there(night, old)
        self._put(
            path,
            night.known_as(version=e.Version(at, at)).called(
                old.name if old else self.shelf.label(path, target)
            ),
        )
        self.done.replaced.append(self.files[path])
        return path

    def _with_known_payments(self, night: Incoming, old: NightResult, is_edit: bool = False) -> Incoming:
        """A line with no id may be a payment that is recorded already. An edited one takes its place."""
        book, lines = self.club.book, [pair for pair in payments_in(night.result) if pair[0].stands]
        recorded = {one.id: one for one in book.payments if one.night == old.id}
        spare = [
            one for one in recorded.values() if one.id not in {*book.taken_back, *(p.id for _, p in lines)}
        ]
        ids = {}
        for line, payment in lines:
            pair = [one for one in spare if _chairs(one) == _chairs(payment)]
            same = next((one for one in pair if _is_same_amount(one, payment, line.chips, old)), None)
            edited = recorded.get(line.id)
            if edited and _is_same_amount(edited, payment, 0, old) and _chairs(edited) == _chairs(payment):
                continue
            if not edited and (line.id or payment.id in recorded):
                continue
            if same and not edited:
                ids[line.number] = same.id
                spare.remove(same)
            elif edited := edited or next((one for one in pair if not moment_of(one.id)), None):
                ids[line.number], spare = fresh_id(), [one for one in spare if one is not edited]
                self.notes += [Mark(fresh_id(), edited.id)] if is_edit else []
        return _with_payment_ids(night, ids)

    def _with_later_names(self, night: Incoming, old: NightResult | None) -> Incoming:
        """A file from before a rename must not bring the old name back."""
        ledger, own = Ledger(night.ledger.journal.steps), night.result
        for share in own.shares:
            then = old.share_in(share.chair) if old else None
            name = self.club.book.renamed_since(share.name, own.origin.version.touched or now())
            if then and spelling(share.name) in map(spelling, then.former) and then.name not in share.former:
                name = then.name
            if ledger.state.roster.called(name) is None:
                rename_in(ledger, share.name, name, Sender())
        return replace(night, ledger=ledger)

    def _check_payers_are_there(self, night: Incoming, old: NightResult) -> None:
        """If a name was respelled in the file, its payments would go to nobody."""
        new, person = night.result, self.club.people.person
        sides = {
            side for one in self.club.book.standing for side in (one.payer, one.payee) if side.night == old.id
        }
        names = {person(share.name) for share in new.shares}
        gone = sorted({side.name for side in sides if not new.share_in(side.chair)} - names)
        if gone and names - {person(share.name) for share in old.shares}:
            raise Refusal(
                f"{old.name} has a payment to or from {listed(gone)}, and the file has no such name.",
                "Keep the name in the file, and rename afterwards. Or take the payment back first.",
            )

    def _put(self, path: Path, night: Incoming) -> None:
        first, *rest = night.ledger.journal.steps
        self.writes[path], self.files[path] = ([first._replace(at=now()), *rest], night.result), night.result
        self.done.warnings.append((night.source, night.ledger.state.cast, night.warnings))

    def _add_presets(self, presets: Mapping[str, Rules]) -> None:
        saved = saved_rules() | self.presets
        self.presets |= {name: rules for name, rules in presets.items() if name not in saved}
        self.done.presets = list(self.presets)
        self.done.presets_taken += [
            name for name, rules in presets.items() if saved.get(name, rules) != rules
        ]

    def _club_so_far(self) -> Club:
        files = self.club.results.nights | {path: night for path, (_, night) in self.writes.items()}
        return Club(files, [*self.club.notes.values(), *self.notes])

    def write(self, store: Store) -> None:
        """The cash book first: a payment counts for nothing until its night is there too."""
        after = self._club_so_far()
        self.done.payments = sum(one.id not in self.club.notes for one in after.book.standing)
        if self.writes or after.notes.keys() != self.club.notes.keys():
            self.club.save(after.notes.values(), store)
        if self.current and self.done.current:
            # Until the night is there, the pointer leads to the one before.
            self.shelf.make_current(self.current, *filter(None, [self.shelf.current()]), store=store)
        for path, (steps, night) in self.writes.items():
            check_writable(path)
            copy_to_bin(path, store)
            self.club.results.remember(NightDatabase.create(path, steps, store).contents, night)
        if self.presets:
            add_presets(self.presets, store)


def _chairs(payment: Payment) -> tuple[str, str]:
    return payment.payer.chair, payment.payee.chair


def _is_same_amount(recorded: Payment, payment: Payment, chips: int, old: NightResult) -> bool:
    if chips and any((line.id, line.chips) == (recorded.id, chips) for line in old.paid):
        return True
    if isinstance(recorded.amount, int) or isinstance(payment.amount, int):
        return recorded.amount in (payment.amount, chips)
    at_the_old_price = chips * old.chip_value.amount if old.chip_value else None
    return recorded.amount.amount in (payment.amount.amount, at_the_old_price)


def _changed(night: Incoming, change: Callable[[e.Record], e.Entry]) -> Incoming:
    steps = night.ledger.journal.steps
    return night.with_steps([s._replace(entry=change(s)) if isinstance(s, e.Record) else s for s in steps])


def _with_payment_ids(night: Incoming, ids: Mapping[int, str]) -> Incoming:
    def change(record: e.Record) -> e.Entry:
        entry = record.entry
        return (
            replace(entry, id=ids[record.number])
            if isinstance(entry, e.Paid) and record.number in ids
            else entry
        )

    return _changed(night, change) if ids else night


def _in_currency(night: Incoming, currency: Money | None) -> Incoming:
    def change(record: e.Record) -> e.Entry:
        entry = record.entry
        if isinstance(entry, e.New | e.SetFacts) and entry.chip_value:
            return replace(entry, chip_value=entry.chip_value.or_in(currency))
        return entry

    return _changed(night, change) if currency else night


def _as_another_night(night: Incoming) -> Incoming:
    night = night.known_as(id="", version=e.Version(), anonymous=False)
    return _with_payment_ids(night, {line.number: "" for line in night.result.paid})
