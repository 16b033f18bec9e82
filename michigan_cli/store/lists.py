"""A short list of documents in a TinyDB file of its own, beside the nights."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from tinydb import TinyDB
from tinydb.table import Table

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable
from michigan_cli.store.disk import Store, store_file
from michigan_cli.store.storage import NONSENSE, Tables, WholeFileStorage, parse_json, too_new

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
