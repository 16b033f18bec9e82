"""The nights to import: reading them from files and archives, and telling which stored night each one is."""

import os
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from michigan_cli.club.results import NightResult, result_of
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Doubt
from michigan_cli.game.ids import digest, id_at, moment_of
from michigan_cli.game.text import fold, printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import load, read_data, replayed, whole, with_name, with_start
from michigan_cli.notation.night_file import entry_lines, lines_in
from michigan_cli.store.archive import Archive
from michigan_cli.store.clock import fresh_seed
from michigan_cli.store.database import steps_in
from michigan_cli.store.user_files import read_user_file, user_path


@dataclass(frozen=True)
class Incoming:
    source: str
    ledger: Ledger
    lines: Sequence[str] = ()  # of a night file that someone may have typed in; none from a backup
    dated: bool = True
    warnings: Sequence[tuple[int, Doubt]] = ()  # by line
    current: bool = False  # in the archive that it is from

    @cached_property
    def result(self) -> NightResult:
        return result_of(self.ledger)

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
    """One at a time. What they were warned about when they were played is not said again."""
    for listed in archive.contents.nights:
        source = f"{archive.path}/{PurePosixPath(listed.file)}"
        night = _read(archive.read(listed.file), Path(source), source, os.path.realpath(source))
        if listed.origin:
            own = night.result.origin if source.endswith(".json") else None
            origin = own or listed.origin._replace(id=listed.origin.id or _released_id(night))
            night = replace(night.starting(origin=origin), lines=()).called(listed.name or night.result.name)
        yield replace(night, warnings=(), current=listed.current)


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


def same_night(night: Incoming, among: Mapping[Path, NightResult]) -> Path | None:
    """By its id. A file that has none is known by the text or the place that it had when imported."""
    own, latest_first = night.result.origin, sorted(among, key=lambda path: among[path].origin.version)[::-1]

    def has_grown(other: NightResult) -> bool:
        then = other.origin.lines
        return other.was_played and 0 < then < own.lines and digest(night.lines[:then]) == other.origin.text

    def is_kin(path: Path) -> bool:
        """For what an earlier release wrote or imported, and for a file that has moved."""
        other = among[path]
        people = set(map(fold, night.result.players)) & set(map(fold, other.players))
        if not people or (night.dated and night.result.date != other.date):
            return False
        if not (other.origin.anonymous or (own.anonymous and not moment_of(other.id))):
            return bool(night.lines) and not own.id and Path(own.file).name == Path(other.origin.file).name
        if fold(night.result.name) == fold(other.name):
            return True
        stored = load(path)
        played = night.result.was_played and other.was_played
        return played and (leads_to(night.ledger, stored) or leads_to(stored, night.ledger))

    tests: list[Callable[[Path], bool]] = [
        lambda path: bool(night.lines) and among[path].origin.text == own.text,
        lambda path: among[path].id == own.id,
    ]
    if not own.id:
        tests += [lambda path: among[path].origin.file == own.file, lambda path: has_grown(among[path])]
    if own.anonymous or not own.id:
        tests += [lambda path: among[path].name == night.result.name and is_kin(path), is_kin]
    return next((path for test in tests for path in latest_first if test(path)), None)


def leads_to(early: Ledger, late: Ledger) -> bool:
    """Whether the one is the other as it once stood, payments aside."""
    starts = [(new.people, new.rules, new.chips, new.dealer) for new in (early.state.new, late.state.new)]
    lines = entry_lines(early)
    return starts[0] == starts[1] and lines == entry_lines(late)[: len(lines)]
