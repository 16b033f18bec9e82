"""Storing nights from files: all of them or none, and of several only those that are missing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.repayment import Repayment
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import echo, fold
from michigan_cli.ledger.club.results import Copy, NightResult, are_copies, furthest_first, may_be_one
from michigan_cli.ledger.club.summing import result_of
from michigan_cli.night.club.incoming import Incoming, kind_of, nights_in, read_one
from michigan_cli.night.club.results import Stored
from michigan_cli.night.outputs import user_path
from michigan_cli.night.stored import OnWait, load
from michigan_cli.store.archive import Archive, open_archive
from michigan_cli.store.batch import batch
from michigan_cli.store.bin import copy_to_bin
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import Store, check_writable
from michigan_cli.store.repayments import add_repayments
from michigan_cli.store.saved_rules import add_presets, saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.store.user_files import start_of


class NewNight(NamedTuple):
    night: NightResult
    wanted: str  # its own name, which may have been taken


class Known(NamedTuple):
    """A night that was not added, since it is stored already."""

    source: str
    night: NightResult  # as it is stored
    differs: bool


@dataclass
class Imported:
    added: list[NewNight] = field(default_factory=list)
    known: list[Known] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)  # among those added
    replaced: str | None = None
    current: bool = False  # one of the nights is now the current one
    repayments: int = 0
    presets: int = 0
    warnings: list[str] = field(default_factory=list)


def import_files(names: Sequence[str], on_wait: OnWait = None) -> Imported:
    """One night file alone is always stored, since that is what was asked for."""
    kinds = list(map(kind_of, names))
    loose = [read_one(name) for name, kind in zip(names, kinds, strict=True) if kind != "archive"]
    shelf = Shelf.of_nights()
    with ExitStack() as stack:
        paths = [user_path(name) for name, kind in zip(names, kinds, strict=True) if kind == "archive"]
        archives = [stack.enter_context(open_archive(path)) for path in paths]
        with shelf.locked(on_wait), batch() as store:
            importer = _Importer(shelf, store)
            for archive in archives:
                importer.add_archive(archive)
            for night in loose:
                importer.choose(importer.add(night, importer.nights if kinds != ["text"] else {}))
            importer.finish(archives)
    if importer.done.added:
        importer.stored.keep()
    return importer.done


class _Importer:
    def __init__(self, shelf: Shelf, store: Store) -> None:
        self.shelf, self.store, self.done = shelf, store, Imported()
        self.stored = Stored()
        self.nights = self.stored.nights  # and those added since
        self.current = shelf.current()

    def add_archive(self, archive: Archive) -> None:
        """A stored night stands for one of the archive's at most, so an import cut short is finished."""
        before, choose = dict(self.nights), self.current is None
        for night in nights_in(archive):
            path = self.add(night, before)
            before.pop(path, None)
            if choose and night.current:
                self.choose(path)

    def choose(self, path: Path) -> None:
        self.current, self.done.current = path, True

    def add(self, night: Incoming, among: dict[Path, NightResult]) -> Path:
        wanted = night.result
        if (path := _same_night(wanted, among)) is not None:
            self.done.known.append(Known(night.source, among[path], _facts(among[path]) != _facts(wanted)))
            return path
        night = night.called(self.shelf.free_name(wanted.name, self.nights))
        path = self.shelf.path_of(night.result.name)
        contents = NightDatabase.create(path, night.steps, self.store).contents
        self.done.copies += _copy_among(night.result, self.nights.values())
        self.done.added.append(NewNight(night.result, wanted.name))
        self.done.warnings += night.warnings
        self.stored.add(path, contents, night.result)
        return path

    def finish(self, archives: Sequence[Archive]) -> None:
        if archives:
            self._add_repayments([one for archive in archives for one in archive.contents.repayments])
            self._add_presets({k: v for archive in archives for k, v in archive.contents.presets.items()})
        if self.current and self.current != self.shelf.current():
            self.shelf.make_current(self.current, store=self.store)

    def _add_repayments(self, repayments: Iterable[Repayment]) -> None:
        # Of two archives, the one that has a repayment taken back is the later.
        merged: dict[str, Repayment] = {}
        for one in repayments:
            merged[one.id] = one if one.undone else merged.get(one.id, one)
        self.done.repayments = add_repayments(merged.values(), self.store)

    def _add_presets(self, presets: dict[str, Rules]) -> None:
        saved = saved_rules()
        missing = {name: rules for name, rules in presets.items() if name not in saved}
        if missing:
            add_presets(missing, self.store)
        self.done.presets = len(missing)
        self.done.warnings += [
            f"The rules saved here as {echo(name)} differ from the archive's, and stay as they are."
            for name, rules in presets.items()
            if saved.get(name, rules) != rules
        ]


def _same_night(night: NightResult, among: dict[Path, NightResult]) -> Path | None:
    """A copy of it, or else the night as it was corrected or played on since."""
    copies = [path for path, other in among.items() if are_copies(night, other)]
    found = copies or [path for path, other in among.items() if _is_version(night, other)]
    return min(
        found,
        key=lambda path: (among[path].origin != night.origin, among[path].name != night.name),
        default=None,
    )


def _is_version(night: NightResult, other: NightResult) -> bool:
    if night.origin and other.origin:
        return may_be_one(night, other)
    alike = night.date == other.date and fold(night.name) == fold(other.name)
    return alike and not set(map(fold, night.players)).isdisjoint(map(fold, other.players))


def _facts(night: NightResult) -> tuple[object, ...]:
    return night.likeness, night.ended, night.chip_value, night.paid


def _copy_among(night: NightResult, others: Iterable[NightResult]) -> list[Copy]:
    """Of the two, the copy is the one that does not count, so that deleting it loses nothing."""
    counted = min((other for other in others if are_copies(night, other)), key=furthest_first, default=None)
    if counted is None:
        return []
    return [Copy(counted, night) if furthest_first(night) < furthest_first(counted) else Copy(night, counted)]


def replace_night(name: str, night_name: str, on_wait: OnWait = None) -> Imported:
    """The file takes the night's name, and its date too unless it has one. The old night goes to the bin."""
    if kind_of(name) == "archive":
        raise Refusal(
            "An archive cannot take one night's place.", "Unpack it, and name one of its night files."
        )
    night, shelf, done = read_one(name), Shelf.of_nights(), Imported(current=True)
    with shelf.locked(on_wait):
        path = shelf.find(night_name)
        done.replaced = shelf.label(path, night_name)
        # A damaged night can be replaced too, and then has no facts to hand on.
        with suppress(Refusal):
            old = result_of(load(path).books)
            done.replaced = shelf.label(path, old.name)
            night = night.starting(origin=old.origin, **({} if _gives_date(name) else {"date": old.date}))
            done.warnings += _what_is_lost(old, night.result)
        night = night.called(done.replaced)
        others = (other for place, other in Stored().nights.items() if place != path)
        done.copies = _copy_among(night.result, others)
        check_writable(path)
        with batch() as store:
            copy_to_bin(path, store)
            shelf.make_current(path, store=store)
            NightDatabase.create(path, night.steps, store)
    done.added.append(NewNight(night.result, night.result.name))
    done.warnings += night.warnings
    return done


def _what_is_lost(old: NightResult, new: NightResult) -> Iterator[str]:
    """What changes the debts, and is easily forgotten in a file."""
    if len(old.paid) > len(new.paid):
        yield "The old night had payments that the file lacks, so they are due again."
    if old.chip_value and not new.chip_value:
        yield f"A chip was worth {old.chip_value.shown()}. The file has no value, so nothing is owed for it."
    if old.ended and not new.ended:
        yield "The old night had ended. The file has no end, so nothing is owed for it yet."


def _gives_date(name: str) -> bool:
    try:
        text = start_of(user_path(name)).replace(b"\0", b"")
    except OSError:
        return True
    return bool(re.search(rb'(?im)^[^#\n]*(--date|\bdate=|"date")', text)) or not text
