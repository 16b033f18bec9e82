"""TinyDB files that are replaced whole. Its own storage rewrites in place, which a crash would ruin."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from tinydb import Storage, TinyDB
from tinydb.table import Table

from michigan_cli.game.errors import Refusal, Suggestion
from michigan_cli.game.limits import MAX_JSON_VALUES
from michigan_cli.game.text import printable
from michigan_cli.store.disk import Store, read_if_there, store_file, too_big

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
    """A value takes many times its own bytes in memory, so their number is checked first."""
    if len(data) > MAX_JSON_VALUES and sum(map(data.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES:
        raise too_big(path, f"holds more than {MAX_JSON_VALUES:,} values")
    return json.loads(data)


class WholeFileStorage(Storage):
    """Every read looks at the file, and parses it only if its bytes have changed."""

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

FORMAT = 1  # of the saved rules, and of the repayments of release 1.1.0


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
            tables["items"] = {key: tables["items"][key] for key in sorted(tables["items"], key=int)}
        except NONSENSE:
            raise _damaged(self.path) from None
        return tables


def list_in(path: Path, store: Store = store_file, format: int = FORMAT) -> Table:
    """Each change to the table is one write. Writers hold the lock on the nights."""
    return TinyDB(path, store, format, storage=_ListStorage).table("items")


def read_list(path: Path, read: Callable[[Iterable[Mapping[str, Any]]], Item], format: int = FORMAT) -> Item:
    try:
        return read(list_in(path, format=format))
    except NONSENSE:
        raise _damaged(path) from None
