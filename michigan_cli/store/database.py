"""One night in one TinyDB file."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import cast

from tinydb import TinyDB

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Show
from michigan_cli.game.text import printable
from michigan_cli.store.disk import Store, store_file
from michigan_cli.store.documents import FORMAT, Document, read_steps, to_document
from michigan_cli.store.storage import NONSENSE, Tables, WholeFileStorage, parse_json, too_new


def damaged(path: Path) -> Refusal:
    return Refusal(
        f"The night in {printable(str(path))} is damaged. It was left untouched.",
        "Put a copy of the file back, or import an export of it. The other nights are safe.",
        Show("nights"),
    )


def _tables(documents: Sequence[object] = ()) -> Tables:
    steps = {str(number): document for number, document in enumerate(documents, 1)}
    return {"night": {"1": {"format": FORMAT}}, "steps": steps}


def _parse(data: bytes, path: Path) -> tuple[Tables, int]:
    """The tables in the newest format, and the format that they were in."""
    try:
        tables: Tables = parse_json(data, path)
        (version,) = (document["format"] for document in tables["night"].values())
        if version > FORMAT:
            raise too_new(path, version, Show("nights"))
        if version in (1, 2):
            from michigan_cli.store.released import upgraded

            return _tables(upgraded(_in_order(tables), version)), version
        if version == FORMAT:
            return tables, version
    except NONSENSE:
        pass
    raise damaged(path)


def _in_order(tables: Tables) -> list[Document]:
    return [tables["steps"][key] for key in sorted(tables["steps"], key=int)]


def steps_in(data: bytes, path: Path) -> list[e.Step]:
    """Of a stored night that comes from elsewhere, such as an archive."""
    try:
        return read_steps(_in_order(_parse(data, path)[0]))
    except NONSENSE:
        raise damaged(path) from None


class _NightStorage(WholeFileStorage):
    """Shows TinyDB the newest format, whichever is in the file."""

    blank = False  # the next write starts the file afresh
    is_old = False  # the file has an earlier format

    def read(self) -> Tables:
        return _tables() if self.blank else super().read()

    def missing(self) -> Tables:
        raise Refusal(
            f"The night in {printable(str(self.path))} is gone: it was deleted, renamed or moved.",
            "Choose another night, or restore it.",
            Show("nights"),
        )

    def parse(self, data: bytes) -> Tables:
        tables, version = _parse(data, self.path)
        self.is_old = version < FORMAT
        return tables

    def write(self, data: Tables) -> None:
        super().write(data)
        self.blank = self.is_old = False


class NightDatabase:
    def __init__(self, path: Path, store: Store = store_file) -> None:
        self.path = path
        self._database = TinyDB(path, store, storage=_NightStorage)
        self._storage = cast(_NightStorage, self._database.storage)
        self._seen: bytes | None = None

    @classmethod
    def create(cls, path: Path, steps: Sequence[e.Step], store: Store = store_file) -> "NightDatabase":
        """In place of whatever is at that path. The caller holds the lock."""
        night = cls(path, store)
        night._storage.blank = True
        night.append(steps)
        return night

    @property
    def contents(self) -> bytes:
        """The file as it was last read or written."""
        return self._storage.data or b""

    @property
    def is_old(self) -> bool:
        """Whether the file, as last read, has an earlier format. The next write gives it today's."""
        return self._storage.is_old

    def refresh(self) -> bool:
        """Whether the file has changed since the last refresh or append."""
        seen, self._seen = self._seen, None
        self._database.tables()
        self._seen = self._storage.data
        return self._seen != seen

    def steps(self) -> list[e.Step]:
        try:
            return read_steps(sorted(self._database.table("steps").all(), key=attrgetter("doc_id")))
        except NONSENSE:
            self._seen = None
            raise damaged(self.path) from None

    def append(self, steps: Sequence[e.Step]) -> None:
        """The caller holds the lock."""
        self._seen = None
        # TinyDB's tables remember the next id, which another writer may have taken since.
        table = self._database.table_class(self._database.storage, "steps")
        table.insert_multiple([to_document(step) for step in steps])
        self._seen = self._storage.data
