"""The TinyDB files: a night, or a list. Each is replaced whole, since TinyDB would rewrite it in place."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, cast

from tinydb import Storage, TinyDB
from tinydb.table import Table

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal, Suggestion
from michigan_cli.game.limits import MAX_JSON_VALUES
from michigan_cli.game.requests import Show
from michigan_cli.game.text import printable
from michigan_cli.store.disk import Store, read_if_there, store_file, too_big
from michigan_cli.store.documents import FORMAT, Document, read_steps, to_document

Tables = dict[str, dict[str, Any]]

# What reading or replaying nonsense can raise.
NONSENSE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
)


def too_new(path: Path, version: int, suggestion: Suggestion | None = None) -> Refusal:
    return Refusal(
        f"{printable(str(path))} has format {version}, from a newer release. It was left untouched.",
        "Upgrade michigan to open it." + (" The other nights still work." if suggestion else ""),
        suggestion,
    )


def parse_json(data: bytes, path: Path) -> Any:
    """The value in a JSON file.

    A value takes many times its own bytes in memory, so their number is checked first.
    """
    if len(data) > MAX_JSON_VALUES and sum(map(data.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES:
        raise too_big(path, f"holds more than {MAX_JSON_VALUES:,} values")
    return json.loads(data)


class WholeFileStorage(Storage):
    """TinyDB's storage in one file.

    Every read looks at the file, and parses it only if its bytes have changed.
    """

    def __init__(self, path: Path, store: Store = store_file) -> None:
        self.path, self.store = path, store
        self.data: bytes | None = None  # as last read or written
        self._tables: Tables = {}

    def missing(self) -> Tables:
        """What a file that is not there holds."""
        raise NotImplementedError

    def parse(self, data: bytes) -> Tables:
        raise NotImplementedError

    def read(self) -> Tables:
        data = read_if_there(self.path)
        if data is None:
            self.data = None
            return self.missing()
        if data != self.data:
            self._tables = self.parse(data)
            self.data = data
        # TinyDB changes what it is given, before it knows that the write will succeed.
        return dict(self._tables)

    def write(self, data: Tables) -> None:
        encoded = json.dumps(data, ensure_ascii=False, separators=(",", ":"), check_circular=False).encode()
        self.store(self.path, encoded, None)
        self.data, self._tables = encoded, data


Item = TypeVar("Item")

_LIST_FORMAT = 1  # of the saved rules, and of the repayments of release 1.1.0
_FIRST_WITH_TIMES = 3  # of a night's formats


def _damaged(path: Path) -> Refusal:
    return Refusal(
        f"{printable(str(path))} is damaged. It was left untouched.",
        "Put a copy of the file back, or move it away and import a backup.",
    )


class _ListStorage(WholeFileStorage):
    def __init__(self, path: Path, store: Store, format: int) -> None:
        super().__init__(path, store)
        self.format = format

    def missing(self) -> Tables:
        return {"file": {"1": {"format": self.format}}, "items": {}}

    def parse(self, data: bytes) -> Tables:
        try:
            tables: Tables = parse_json(data, self.path)
            version = tables["file"]["1"]["format"]
            if version > self.format:
                raise too_new(self.path, version)
            tables["file"] = self.missing()["file"]  # so that the next write gives it today's format
            tables["items"] = {key: tables["items"][key] for key in sorted(tables["items"], key=int)}
        except NONSENSE:
            raise _damaged(self.path) from None
        return tables


def list_in(path: Path, store: Store = store_file, format: int = _LIST_FORMAT) -> Table:
    """The table in a file that holds one list.

    Each change to the table is one write. Writers hold the lock on the nights.
    """
    return TinyDB(path, store, format, storage=_ListStorage).table("items")


def read_list(
    path: Path, read: Callable[[Iterable[Mapping[str, Any]]], Item], format: int = _LIST_FORMAT
) -> Item:
    try:
        return read(list_in(path, format=format))
    except NONSENSE:
        raise _damaged(path) from None


def write_list(path: Path, documents: Iterable[Mapping[str, Any]], store: Store) -> None:
    """Writes a list in place of whatever the file holds, in one write."""
    storage = _ListStorage(path, store, _LIST_FORMAT)
    storage.write(storage.missing() | {"items": {str(n): one for n, one in enumerate(documents, 1)}})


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
        if version in range(1, FORMAT):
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
    """The steps of a stored night that comes from elsewhere, such as an archive."""
    try:
        return read_steps(_in_order(_parse(data, path)[0]))
    except NONSENSE:
        raise damaged(path) from None


class _NightStorage(WholeFileStorage):
    """A night's storage. It shows TinyDB the newest format, whichever is in the file."""

    blank = False  # the next write starts the file afresh
    is_old = False  # the file has a format that kept no times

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
        self.is_old = version < _FIRST_WITH_TIMES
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
        """Stores a night in place of whatever is at that path. The caller holds the lock."""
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
        """Whether the file, as last read, has a format that kept no times."""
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
        """Adds steps to the night. The caller holds the lock."""
        self._seen = None
        # TinyDB's tables remember the next id, which another writer may have taken since.
        table = self._database.table_class(self._database.storage, "steps")
        table.insert_multiple([to_document(step) for step in steps])
        self._seen = self._storage.data
