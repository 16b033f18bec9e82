"""The nights to import: reading them from files and archives, and telling which stored night each one is."""

import os
import zipfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from michigan_cli.club.copies import Lineage, leads_to
from michigan_cli.club.results import NightResult, result_of
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Doubt
from michigan_cli.game.ids import digest, id_at, moment_of
from michigan_cli.game.text import fold, printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import load, read_data, replayed, whole, with_name, with_start
from michigan_cli.notation.night_file import lines_in
from michigan_cli.store.archive import Archive
from michigan_cli.store.clock import fresh_seed
from michigan_cli.store.database import steps_in
from michigan_cli.store.user_files import read_user_file, user_path


@dataclass(frozen=True)
class Incoming:
    """A night that has been read from a file or an archive, and is not stored yet."""

    source: str
    ledger: Ledger
    lines: Sequence[str] = ()  # of a night file that someone may have typed in; none from a backup
    dated: bool = True
    warnings: Sequence[tuple[int, Doubt]] = ()  # by line
    current: bool = False  # in the archive that it is from

    @cached_property
    def result(self) -> NightResult:
        return result_of(self.ledger)

    @cached_property
    def lineage(self) -> Lineage:
        return Lineage(self.ledger, self.result)

    def with_steps(self, steps: Sequence[e.Step]) -> "Incoming":
        return replace(self, ledger=Ledger(steps))

    def called(self, name: str) -> "Incoming":
        return (
            self if name == self.result.name else self.with_steps(with_name(self.ledger.journal.steps, name))
        )

    def starting(self, **facts: Any) -> "Incoming":
        return self.with_steps(with_start(self.ledger.journal.steps, **facts))

    def known_as(self, **origin: Any) -> "Incoming":
        return self.starting(origin=self.ledger.journal.new.origin._replace(**origin))


def is_archive(name: str) -> bool:
    path = user_path(name)
    return path.suffix.lower() == ".zip" or (path.is_file() and zipfile.is_zipfile(path))


def read_one(name: str) -> Incoming:
    """A night file, or by its ending a stored night."""
    path = user_path(name)
    return _read(read_user_file(path), path, name, os.path.realpath(path))


def nights_in(archive: Archive) -> Iterator[Incoming]:
    """An archive's nights, one at a time. What they were warned about when played is not said again."""
    for listed in archive.contents.nights:
        source = f"{archive.path}/{PurePosixPath(listed.file)}"
        night = _read(archive.read(listed.file), Path(source), source, os.path.realpath(source))
        if listed.origin and night.lines:
            origin = listed.origin._replace(id=listed.origin.id or _released_id(night))
            night = replace(_with_rename_marks(night, listed.renames).starting(origin=origin), lines=())
        if listed.origin:
            night = night.called(listed.name or night.result.name)
        yield replace(night, warnings=(), current=listed.current)


def _with_rename_marks(night: Incoming, marks: Sequence[tuple[str, int]]) -> Incoming:
    """The night with what the archive knows of its renames.

    A night file does not say when a seat was renamed, nor whether that was in every night.
    """
    steps = list(night.ledger.journal.steps)
    places = [
        n for n, one in enumerate(steps) if isinstance(one, e.Record) and isinstance(one.entry, e.Rename)
    ]
    if not marks or len(marks) != len(places):
        return night
    for place, (token, at) in zip(places, marks, strict=True):
        record = steps[place]
        assert isinstance(record, e.Record)
        steps[place] = record._replace(token=token, at=at)
    return night.with_steps(steps)


def _read(data: bytes, path: Path, source: str, real_path: str) -> Incoming:
    if path.suffix.lower() == ".json":
        return Incoming(source, replayed(steps_in(data, path), path))
    reading = read_data(data, path.stem, fresh_seed())
    ledger = whole(reading, source)
    lines = [" ".join(words) for line in lines_in(data) if (words := line.split())]
    night = Incoming(source, ledger, lines, reading.dated, reading.warnings)
    origin = ledger.journal.new.origin
    if (origin.id or origin.anonymous) and not ledger.state.end:
        night = night.starting(seed=fresh_seed())  # an export's own was shown to whoever had the file
    own_id = _released_id(night) if origin.anonymous else origin.id
    return night.known_as(id=own_id, file=printable(real_path), lines=len(lines), text=digest(lines))


def _released_id(night: Incoming) -> str:
    return id_at(0, night.result.name, night.result.date, night.result.players)


class Register:
    """Nights that an incoming one may be, filed so that looking for it does not go through them all.

    A night is known by its id. A file that has none is known by the text that it had when it was imported, by
    its place, or by having grown from that text. Last come look-alikes: a file that has moved, and what an
    earlier release wrote or imported without an id.

    friday.txt was typed by hand, so it has no id, and was imported with 3 lines. It is that night again when:

        it is copied to old/game.txt, with the same 3 lines     by its text
        line 2 is changed where it lies                         by its place
        it is copied to more.txt, and gets a line 4             by having grown

    With line 2 changed in a copy called other.txt, it is a new night.
    """

    def __init__(
        self, nights: Mapping[Path, NightResult], ledger_at: Callable[[Path], Ledger] = load
    ) -> None:
        self._nights: dict[Path, NightResult] = {}
        self._filed: defaultdict[Hashable, dict[Path, None]] = defaultdict(dict)
        self._lengths: set[int] = set()
        self._ledger_at = ledger_at
        for path, night in nights.items():
            self.put(path, night)

    def put(self, path: Path, night: NightResult) -> None:
        if path in self._nights:
            for key in _keys(self._nights[path]):
                del self._filed[key][path]
        for key in _keys(night):
            self._filed[key][path] = None
        self._nights[path] = night
        self._lengths.add(night.origin.lines)

    def with_id(self, night_id: str) -> list[Path]:
        return self._under(("id", night_id))

    def find(self, night: Incoming) -> Path | None:
        return next(self._candidates(night), None)

    def _under(self, *keys: Hashable) -> list[Path]:
        """The files under these keys, the latest first."""
        paths = dict.fromkeys(path for key in keys for path in self._filed.get(key, ()))
        return sorted(paths, key=lambda path: self._nights[path].origin.version)[::-1]

    def _candidates(self, night: Incoming) -> Iterator[Path]:
        own = night.result.origin
        if night.lines:
            yield from self._under(("text", own.text))
        yield from self.with_id(own.id)
        if not own.id:
            yield from self._under(("file", own.file))
            starts = (("text", digest(night.lines[:size])) for size in self._lengths if 0 < size < own.lines)
            yield from (path for path in self._under(*starts) if self._nights[path].was_played)
        if own.anonymous or not own.id:
            date = night.result.date if night.dated else None
            alike = self._under(("released", date), ("file's name", Path(own.file).name, date))
            alike.sort(key=lambda path: self._nights[path].name != night.result.name)
            yield from (path for path in alike if self._is_kin(night, path))

    def _is_kin(self, night: Incoming, path: Path) -> bool:
        own, other = night.result, self._nights[path]
        if set(map(fold, own.players)).isdisjoint(map(fold, other.players)):
            return False
        if not (other.origin.anonymous or (own.origin.anonymous and not moment_of(other.id))):
            same_name = Path(own.origin.file).name == Path(other.origin.file).name
            return bool(night.lines) and not own.id and same_name
        if fold(own.name) == fold(other.name):
            return True
        if not (own.was_played and other.was_played):
            return False
        stored = self._ledger_at(path)
        return leads_to(night.ledger, stored) or leads_to(stored, night.ledger)


def _keys(night: NightResult) -> Iterator[Hashable]:
    origin = night.origin
    yield from (("id", night.id), ("text", origin.text), ("file", origin.file))
    for date in (night.date, None):
        yield "file's name", Path(origin.file).name, date
        if origin.anonymous or not moment_of(night.id):
            yield "released", date
