"""Storing nights from files and backups: all of them or none, each night once, and no hand lost to a copy."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club import editing
from michigan_cli.club.bin import back_from_the_bin, deleted_results, replace_night
from michigan_cli.club.cash_book import notes_in, of_kind
from michigan_cli.club.club import Club, Currencies, caught_up_club
from michigan_cli.club.copies import Lineage, meet
from michigan_cli.club.incoming import Incoming, Register, is_archive, nights_in, read_one
from michigan_cli.club.renamings import Renamings
from michigan_cli.club.results import NightResult, result_of
from michigan_cli.club.twins import overpaid_among
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Cast, Doubt
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Binned, Note, Payment, Renamed
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import echo, fold, printable, some_names
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import OnWait, load, with_name
from michigan_cli.notation.words import shell_quote
from michigan_cli.store.acts import Changes, undoable
from michigan_cli.store.archive import Archive
from michigan_cli.store.clock import fresh_id, now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.saved_rules import add_presets, saved_rules
from michigan_cli.store.shelf import Shelf, places_in_bin
from michigan_cli.store.user_files import user_path


class Decisions(NamedTuple):
    """What the user has decided."""

    files: dict[str, str | None]  # for a night file, the night that it replaces, or None for another night
    copies: dict[str, bool]  # for a night's name, whether the incoming copy is taken or the stored one kept


class HasChanged(Refusal):
    """The refusal of a file that is of a stored night, and is not as that night ever stood."""

    def __init__(self, source: str, night: str) -> None:
        super().__init__(
            f"{printable(source)} is the night {night}, and differs from it as it is stored.",
            f"To put it in its place, add --replace {shell_quote(night)}. For another night, add --new.",
        )
        self.source, self.night = source, night


class Fork(NamedTuple):
    """A stored night and an incoming copy of it, which each have something that the other lacks."""

    here: NightResult
    incoming: NightResult
    deleted: bool = False  # the one here was, and the other has been changed since


class Forked(Refusal):
    """The refusal of copies between which the user must choose. The front end shows them."""

    def __init__(self, forks: list[Fork]) -> None:
        super().__init__("Two copies of a night each have something of their own.", "Choose between them.")
        self.forks = forks


@dataclass
class Imported:
    """What an import did. Nights that are only named are as they were."""

    added: list[NightResult] = field(default_factory=list)
    names_taken: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # as they are stored, or further along
    replaced: list[NightResult] = field(default_factory=list)  # the old ones are in the bin
    kept: list[str] = field(default_factory=list)  # by choice, and the incoming copies are in the bin
    new_names: dict[str, str] = field(default_factory=dict)  # of nights, by the old
    deleted_here: list[str] = field(default_factory=list)  # and left in the bin
    differs_from_bin: list[str] = field(default_factory=list)  # of those
    deleted_there: list[str] = field(default_factory=list)  # and still counting here
    current: bool = False  # one of the nights has become the current one
    payments: int = 0
    taken_back: int = 0  # payments that counted here
    paid_in_the_bin: int = 0  # new payments for nights that are deleted here
    overpaid: dict[str, Money] = field(default_factory=dict)  # by payer, with both sides' payments
    twins: list[Payment] = field(default_factory=list)  # recorded on both sides, and counted once
    renamings: list[Renamed] = field(default_factory=list)
    presets: list[str] = field(default_factory=list)
    presets_taken: list[str] = field(default_factory=list)
    warnings: list[tuple[str, Cast, Sequence[tuple[int, Doubt]]]] = field(default_factory=list)


def import_files(names: Sequence[str], choices: Decisions, on_wait: OnWait = None) -> Imported:
    archives = {name: Archive(user_path(name)) for name in names if is_archive(name)}
    if archives.keys() & choices.files.keys():
        raise Misuse("--new is for night files.", "Unpack the archive, and name one of its files.")
    loose = [read_one(name) for name in names if name not in archives]
    words = f"import {some_names([printable(Path(name).name) for name in names], 2)}"
    with Shelf.of_nights().locked(on_wait), undoable(words) as changes:
        importer = _Importer(choices, [archive.contents.notes for archive in archives.values()], changes)
        for archive in archives.values():
            importer.add_archive(archive)
        for night in loose:
            importer.add_file(night)
        importer.finish()
    if importer.writes:
        importer.club.results.keep()
    return importer.done


class _Importer:
    """One import. It works out what is to be written, and hands that to `changes` at the finish."""

    def __init__(self, choices: Decisions, books: list[list[Note]], changes: Changes) -> None:
        self.choices, self.changes, self.done = choices, changes, Imported()
        self.shelf, self.club = Shelf.of_nights(), caught_up_club(has_lock=True)
        self.has_archives = bool(books)
        self.notes = [note for book in books for note in book]
        self.books = [{note.id for note in book} for book in books]  # what each archive or file knows of
        self.renamings = Renamings([*self.club.notes.values(), *self.notes])
        self.files = dict(self.club.files)  # and those added since
        counting = {path: one for path, one in self.files.items() if one is self.club.by_id[one.id]}
        self.register = Register(counting, self._ledger)
        self.writes: dict[Path, tuple[Sequence[e.Step], NightResult]] = {}
        self.replaced: set[Path] = set()  # of the writes, those where the stored night goes to the bin
        self.for_the_bin: list[tuple[Path, Sequence[e.Step]]] = []  # incoming copies that do not count
        self.new_names: dict[Path, str] = {}  # that nights were given on the other laptop
        self.forks: list[Fork] = []
        self.presets: dict[str, Rules] = {}
        self.current = self.shelf.current()
        tonight = self.files.get(self.current or Path())
        self.in_play = tonight is not None and not tonight.is_over
        self._chosen_at: int | None = self.shelf.chosen_at()  # when it was made current; None is this moment
        self._takes = {fold(name): takes for name, takes in choices.copies.items()}
        self._met: set[str] = set()  # the nights that had an incoming copy
        self._free_names: dict[str, Iterator[str]] = {}
        self._currencies = Currencies(self.club.nights)

    def add_archive(self, archive: Archive) -> None:
        """Takes in a backup. Its nights are not taken for each other, however alike they are."""
        may_choose, paths, ids = self.current is None, [], set()
        for night in nights_in(archive):
            if path := self._add(night, is_backup=True):
                paths.append(path)
                ids.add(self.files[path].id)
                if may_choose and night.current:
                    self._choose(path, is_for_tonight=False)
        for path in paths:
            self.register.put(path, self.files[path])
        deleted = (note for note in of_kind(Binned, archive.contents.notes) if note.id not in self.club.notes)
        still_here = {note.night for note in deleted} & (self.club.by_id.keys() - ids)
        self.done.deleted_there += sorted(self.club.by_id[night].name for night in still_here)
        self._add_presets(archive.contents.presets)

    def add_file(self, night: Incoming) -> None:
        if path := self._add(night, is_backup=False):
            self.register.put(path, self.files[path])
            self.books.append({line.id for line in night.result.paid})
            self._choose(path, is_for_tonight=path not in self.club.files)

    def _choose(self, path: Path, is_for_tonight: bool) -> None:
        """Makes it current, unless a night is in play.

        A backup's night, or one that is put right, counts as chosen when it was last played in. Otherwise
        last week's would pass for tonight's. Any other, or one with no time of play, is chosen now.
        """
        if self.in_play or not (path in self.writes or self.current is None):
            return
        played = self.files[path].origin.played
        if is_for_tonight or played <= e.LONG_AGO:
            self._chosen_at = None
        elif path != self.current:
            self._chosen_at = played + 1
        self.current, self.done.current = path, True

    # One night

    def _add(self, night: Incoming, is_backup: bool) -> Path | None:
        """Takes in one night. Returns where the night is, or will be. None if it stays in the bin."""
        if (target := self.choices.files.get(night.source)) is not None:
            return self._replace_by_choice(night, target)
        if night.source in self.choices.files:
            return self._add_new(editing.as_another_night(night))
        if night.result.id and (known_id := self.club.as_known(night.result).id) != night.result.id:
            night = night.known_as(id=known_id)
        if (path := self.register.find(night)) is None:
            return self._add_missing(night, is_backup)
        stored = self._lineage(self._ledger(path), self.files[path].name)
        night = self._as_a_copy_of(night, stored.result)
        if not night.lines:
            self._meet(path, stored, night)
        elif editing.is_known(night, stored, self.club):
            self.done.known.append(stored.result.name)
        else:
            raise HasChanged(night.source, stored.result.name)
        return path

    def _ledger(self, path: Path) -> Ledger:
        return Ledger(self.writes[path][0]) if path in self.writes else load(path)

    def _lineage(self, ledger: Ledger, name: str) -> Lineage:
        """The lineage of a night that is here, as the club will know it."""
        self.renamings.bring_to(ledger)
        return Lineage(ledger, self.club.as_known(result_of(ledger))._replace(name=name))

    def _as_a_copy_of(self, night: Incoming, old: NightResult) -> Incoming:
        night = night if night.result.id == old.id else night.known_as(id=old.id)
        if not moment_of(old.id):
            night = editing.in_currency(night, old.chip_value)  # which an earlier release left to a guess
        return self._renamed(editing.with_known_payments(night, old, self.club)[0])

    def _renamed(self, night: Incoming) -> Incoming:
        """The night with the club's renamings.

        A file that someone has typed in is taken to have today's names.
        """
        is_typed = night.lines and not any(night.result.origin.version)
        if is_typed or not self.renamings.are_ahead_of(night.result):
            return night
        self.renamings.bring_to(ledger := Ledger(night.ledger.journal.steps))
        return replace(night, ledger=ledger)

    def _meet(self, path: Path, ours: Lineage, night: Incoming) -> None:
        name, theirs = ours.result.name, night.lineage
        self.notes += notes_in(night.result)
        takes = self._choice_for(name)
        if (verdict := meet(ours, theirs, takes)) is None:
            self.forks.append(Fork(ours.result, night.result))
            return
        if theirs.descends_from(ours) and _is_a_new_name(night.result.name, name):
            self.new_names[path] = night.result.name
        if verdict.replaces:
            self._replace(path, night.with_steps(verdict.steps).called(name))
            return
        if verdict.steps:
            self._rewrite(path, night.with_steps(verdict.steps))
        if verdict.by_choice:
            self.for_the_bin.append((path, night.called(name).ledger.journal.steps))
        (self.done.kept if verdict.by_choice else self.done.known).append(name)

    def _choice_for(self, name: str) -> bool | None:
        self._met.add(fold(name))
        return self._takes.get(fold(name))

    @cached_property
    def _binned(self) -> dict[Path, NightResult]:
        return {path: self.club.as_known(night) for path, night in deleted_results()[0].items()}

    @cached_property
    def _bin_register(self) -> Register:
        return Register(self._binned)

    def _add_missing(self, night: Incoming, is_backup: bool) -> Path | None:
        """Takes in a night that does not count here: a new one, or one that is in the bin."""
        found = self._bin_register.find(night)
        if found is None or self.register.with_id(self._binned[found].id):
            return self._add_new(night)
        paths = self._bin_register.with_id(self._binned[found].id)
        # The last deleted comes first, and is the one that `restore` finds by the night's name.
        binned = [self._lineage(load(path), one.name) for path, one in self._binned.items() if path in paths]
        night = self._as_a_copy_of(night, binned[0].result)
        if is_backup and not self._choice_for(binned[0].result.name):
            self._leave_in_the_bin(night, binned)
            return None
        self.notes += back_from_the_bin(self.club, night.result.id)
        if is_backup:
            return self._add_new(night)
        # A file that was named by itself is wanted back, as far along as the night ever was.
        has_a_past = not night.lines or any(night.result.origin.version)
        if further := next((one for one in binned if has_a_past and one.holds(night.lineage)), None):
            return self._add_new(Incoming(night.source, further.ledger).called(night.result.name))
        return self._add_new(editing.with_later_names(night, binned[0].result))

    def _leave_in_the_bin(self, night: Incoming, binned: list[Lineage]) -> None:
        """A backup's copy that goes on from the deleted one joins it there, so that `restore` brings it all.

        If it went on after the deleting, the user is asked. One that differs stays in the backup.
        """
        last, theirs = binned[0], night.lineage
        name, deleted = last.result.name, self.club.book.binned.get(night.result.id)
        changed_since = deleted and night.result.origin.version.changed > moment_of(deleted.id)
        self.done.deleted_here.append(name)
        if any(one.holds(theirs) for one in binned):
            return
        if not theirs.holds(last):
            self.done.differs_from_bin.append(name)
        elif changed_since and self._choice_for(name) is None:
            self.forks.append(Fork(last.result, night.result, deleted=True))
        else:
            self.for_the_bin.append((self.shelf.path_of(name), night.called(name).ledger.journal.steps))

    def _add_new(self, night: Incoming) -> Path:
        own, wanted = night.result, night.result.name
        night = self._renamed(night)
        origin = night.ledger.journal.new.origin._replace(heard=self.renamings.standing)
        if night.lines and not (any(own.origin.version) or own.origin.anonymous):
            origin = origin._replace(version=e.Version(at := now(), at))
        night = night.starting(origin=origin._replace(id=own.id or fresh_id()))
        if not own.id and own.chip_value and not own.chip_value.currency:
            night = editing.in_currency(night, self._currencies.on(own.date))
        free_names = self._free_names.setdefault(wanted, self.shelf.free_names(wanted, self.files))
        name = next(free_names)
        path = self.shelf.path_of(name)
        self._put(path, night.called(name))
        self.done.added.append(self.files[path])
        self.done.names_taken += [wanted] if wanted != name else []
        return path

    def _replace_by_choice(self, night: Incoming, target: str) -> Path:
        """Puts a file in a night's place.

        The file takes the night's name and id, and whichever of its date and chip value it leaves out.
        """
        path, club = self.shelf.find(target), self.club
        old, own = self.files.get(path), club.as_known(night.result)
        if (other := club.by_id.get(own.id)) and not (old and old.id == own.id):
            raise Refusal(
                f"{printable(night.source)} is the night {other.name}, which would then count twice.",
                f"Type --replace {shell_quote(other.name)}.",
            )
        night = self._renamed(night)
        if old is None:
            # A damaged night can be replaced too. Its payments may still say which night it was.
            lost = list(club.book.without_a_night())
            night = night.known_as(id=own.id or (lost[0] if len(lost) == 1 else fresh_id()))
        else:
            night = night.known_as(id=old.id, anonymous=old.origin.anonymous)
            night = editing.in_currency(
                night if night.dated else night.starting(date=old.date), old.chip_value
            )
            night = night if night.result.chip_value else night.starting(chip_value=old.chip_value)
            night, marks = editing.with_known_payments(night, old, club)
            night = editing.with_later_names(night, old)
            editing.check_payers_are_there(night, old, club)
            self.notes += marks
        others = [Lineage(load(path), old)] if old else []
        night = night.with_steps(night.lineage.holding_too(others, is_a_choice=True))
        self._replace(path, night.called(old.name if old else self.shelf.label(path, target)))
        return path

    # What is to be written

    def _replace(self, path: Path, night: Incoming) -> None:
        """What was to count in that place goes to the bin."""
        if path in self.writes:
            self.for_the_bin.append((path, self.writes[path][0]))
        self.replaced.add(path)
        self._put(path, night.known_as(heard=self.renamings.standing))
        self.done.replaced.append(self.files[path])

    def _put(self, path: Path, night: Incoming) -> None:
        first, *rest = night.ledger.journal.steps
        self.writes[path] = [first._replace(at=now()), *rest], night.result
        self.files[path] = night.result
        self.done.warnings.append((night.source, night.ledger.state.cast, night.warnings))
        self._currencies.add(night.result)

    def _rewrite(self, path: Path, night: Incoming) -> None:
        """Writes a night anew that stays the one that it was."""
        self.writes[path] = night.ledger.journal.steps, night.result

    def _add_presets(self, presets: Mapping[str, Rules]) -> None:
        saved = saved_rules() | self.presets
        self.presets |= {name: rules for name, rules in presets.items() if name not in saved}
        self.done.presets = list(self.presets)
        self.done.presets_taken += [
            name for name, rules in presets.items() if saved.get(name, rules) != rules
        ]

    def finish(self) -> None:
        """Writes everything that the import brings.

        The cash book goes in first: a payment counts for nothing until its night is there too.
        """
        if self.forks:
            raise Forked(self.forks)
        for name in self.choices.copies:
            if fold(name) not in self._met:
                cause = f"No backup or stored night here is a copy of a night called {echo(name)}."
                raise Refusal(
                    cause, "Import without that option first, and it names any night to choose for."
                )
        for path, night in self.files.items():
            if path not in self.writes and self.renamings.are_ahead_of(night):
                self._rewrite(path, Incoming("", self._lineage(load(path), night.name).ledger))
        self._store_notes()
        self._store_nights()
        if self.presets:
            add_presets(self.presets, self.changes)
        done, is_one_file = self.done, len(self.books) == 1 and not self.has_archives
        # One night that is added and made current has begun, as with `new`, and `undo` is about its entries.
        begins_a_night = is_one_file and done.added and done.current
        news = self.changes.notes, done.added, done.new_names, self.replaced, self.for_the_bin, self.presets
        self.changes.is_an_act = any(news) and not begins_a_night

    def _store_notes(self) -> None:
        before, done = self.club, self.done
        written = {path: night for path, (_, night) in self.writes.items()}
        after = Club(before.results.nights | written, [*before.notes.values(), *self.notes], self._ledger)
        books = [before.notes, *self.books]
        twins = after.join_twins(books)
        done.overpaid = overpaid_among(after.debts, books)
        new = [note for note in after.notes.values() if note.id not in before.notes]
        done.twins = [after.book.payment(twin.of) for twin in twins]
        counted, counting = ({one.id for one in club.book.standing} for club in (before, after))
        done.payments = len(counting - before.notes.keys() - {twin.of for twin in twins})
        waiting = (one for one in of_kind(Payment, new) if one.night in after.book.binned)
        done.paid_in_the_bin = len({one.id for one in waiting} - counting - after.book.taken_back.keys())
        done.taken_back = len(counted & after.book.taken_back.keys())
        done.renamings = [note for note in after.book.renames if note.id not in before.notes]
        self.changes.notes = new
        if self.writes or new:
            before.save(new, self.changes)

    def _store_nights(self) -> None:
        changes, shelf, place_in_bin = self.changes, self.shelf, places_in_bin()
        moves = self._moves_to_new_names()
        was = shelf.current()
        current = self.current if self.done.current else was
        if current and (self.done.current or current in moves):
            # Until the night is there, the pointer leads to the one before.
            leads_to = filter(None, [moves.get(current), current, was])
            shelf.make_current(*leads_to, at=self._chosen_at, store=changes)
        for path, (steps, night) in self.writes.items():
            if path in moves:
                NightDatabase.create(moves[path], with_name(steps, self.new_names[path]), changes)
                if path in self.replaced:
                    changes.move(path, place_in_bin(moves[path]))
                else:
                    changes.remove(path)
            elif path in self.replaced:
                replace_night(path, steps, place_in_bin(path), changes)
            else:
                self.club.results.remember(NightDatabase.create(path, steps, changes).contents, night)
        for path, steps in self.for_the_bin:
            NightDatabase.create(place_in_bin(moves.get(path, path)), steps, changes)

    def _moves_to_new_names(self) -> dict[Path, Path]:
        """The files that move to their night's new name, if that is free here."""
        moves: dict[Path, Path] = {}
        for path, name in self.new_names.items():
            is_free = next(self.shelf.free_names(name, {*self.files, *moves.values()})) == name
            if is_free and path in self.writes:
                moves[path] = self.shelf.path_of(name)
                self.done.new_names[self.files[path].name] = name
        return moves


def _is_a_new_name(theirs: str, ours: str) -> bool:
    """Whether theirs is a new name.

    One with a suffix is not: a night gets that where its name is taken, and a conflict copy has it.
    """
    one, other = (re.sub("-[0-9]+$", "", fold(name)) for name in (theirs, ours))
    return not (one.startswith(other) or other.startswith(one))
