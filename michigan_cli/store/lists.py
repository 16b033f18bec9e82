"""A short list of documents in a TinyDB file of its own, beside the nights."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from tinydb import TinyDB
from tinydb.table import Table

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable
from michigan_cli.store.disk import Store, store_file
from michigan_cli.store.storage import NONSENSE, Tables, WholeFileStorage, too_new

Item = TypeVar("Item")

FORMAT = 1


def _damaged(path: Path) -> Refusal:
    return Refusal(
        f"{printable(str(path))} is damaged. It was left untouched.",
        "Put a copy of the file back, or move it away and import a backup.",
    )


class _ListStorage(WholeFileStorage):
    def missing(self) -> Tables:
        return {"file": {"1": {"format": FORMAT}}, "items": {}}

    def parse(self, data: bytes) -> Tables:
        try:
            tables: Tables = json.loads(data)
            version = tables["file"]["1"]["format"]
            if version > FORMAT:
                raise too_new(self.path, version)
            tables["items"] = {key: tables["items"][key] for key in sorted(tables["items"], key=int)}
        except NONSENSE:
            raise _damaged(self.path) from None
        return tables


def list_in(path: Path, store: Store = store_file) -> Table:
    """Each change to the table is one write. Writers hold the lock on the nights."""
    return TinyDB(path, store, storage=_ListStorage).table("items")


def read_list(path: Path, read: Callable[[Iterable[Mapping[str, Any]]], Item]) -> Item:
    try:
        return read(list_in(path))
    except NONSENSE:
        raise _damaged(path) from None
