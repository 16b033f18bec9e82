"""Reading the nights to import: from night files, stored nights and archives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, Literal, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.ledger.club.results import NightResult
from michigan_cli.ledger.club.summing import result_of
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.files import read_data, read_whole_file, whole
from michigan_cli.night.outputs import user_path
from michigan_cli.night.stored import fresh_seed, replayed, with_name
from michigan_cli.store.archive import Archive
from michigan_cli.store.database import steps_in
from michigan_cli.store.user_files import read_in_two_parts, start_of

Kind = Literal["text", "stored", "archive"]

_MAX_STORED_BYTES = 100_000_000


class Incoming(NamedTuple):
    source: str
    steps: Sequence[e.Step]
    result: NightResult
    warnings: Sequence[str] = ()
    current: bool = False  # in the archive that it is from

    def called(self, name: str) -> "Incoming":
        if name == self.result.name:
            return self
        return self._replace(steps=with_name(self.steps, name), result=self.result._replace(name=name))

    def starting(self, **facts: Any) -> "Incoming":
        """With these facts in its first entry."""
        first = self.steps[0]
        assert isinstance(first, e.Record) and isinstance(first.entry, e.New)
        steps = [first._replace(entry=replace(first.entry, **facts)), *self.steps[1:]]
        return self._replace(steps=steps, result=result_of(Ledger(steps).books))


def kind_of(name: str) -> Kind:
    """By its first bytes, or else by its ending. A night file may have any name."""
    path = user_path(name)
    try:
        start = start_of(path)
    except OSError:
        start = b""  # reading it will say why
    if start.startswith(b"PK\3\4") or path.suffix.lower() == ".zip":
        return "archive"
    is_json = start.lstrip().startswith(b"{") and (path.suffix.lower() == ".json" or b'"steps"' in start)
    return "stored" if is_json else "text"


def read_one(name: str) -> Incoming:
    """A night file or a stored night."""
    if kind_of(name) == "stored":
        path = user_path(name)
        return _stored(b"".join(read_in_two_parts(path, _MAX_STORED_BYTES)), path, name)
    ledger, remarks = read_whole_file(name, fresh_seed())
    return Incoming(name, ledger.journal.steps, result_of(ledger.books), [one.at(name) for one in remarks])


def _stored(data: bytes, path: Path, source: str) -> Incoming:
    steps = steps_in(data, path)
    return Incoming(source, steps, result_of(replayed(steps, path).books))


def nights_in(archive: Archive) -> Iterator[Incoming]:
    """One at a time. What they were warned about when they were played is not said again."""
    for listed in archive.contents.nights:
        data, inside = archive.read(listed.file), PurePosixPath(listed.file)
        source = f"{archive.path}/{inside}"
        if inside.suffix == ".json":
            night = _stored(data, Path(source), source)
        else:
            ledger, _ = whole(read_data(data, inside.stem, fresh_seed()), source)
            night = Incoming(source, ledger.journal.steps, result_of(ledger.books))
        if listed.origin != night.result.origin:
            night = night.starting(origin=listed.origin)
        yield night.called(listed.name or night.result.name)._replace(current=listed.current)
