"""One night in one TinyDB file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from tinydb import TinyDB

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Show
from michigan_cli.game.text import printable
from michigan_cli.store.disk import cannot_write, check_writable, free_path, read_if_there, store_file
from michigan_cli.store.documents import FORMAT, read_steps, to_document
from michigan_cli.store.storage import NONSENSE, Tables, WholeFileStorage, too_new

__all__ = ["NONSENSE", "NightDatabase", "damaged", "original_of"]


def damaged(path: Path) -> Refusal:
    return Refusal(
        f"The night in {printable(str(path))} is damaged. It was left untouched.",
        "Put a copy of the file back, or import an export of it. The other nights are safe.",
        Show("nights"),
    )


def original_of(path: Path) -> Path:
    """Where a format 1 night is kept once it has been written to."""
    return path.with_suffix(".format-1")


def _tables(documents: Sequence[object] = ()) -> Tables:
    steps = {str(number): document for number, document in enumerate(documents, 1)}
    return {"night": {"1": {"format": FORMAT}}, "steps": steps}


class _NightStorage(WholeFileStorage):
    """Shows TinyDB the newest format, whichever is in the file."""

    creating = False
    _original: bytes | None = None  # the file, while it has an older format

    def missing(self) -> Tables:
        if self.creating:
            return _tables()
        raise Refusal(
            f"The night in {printable(str(self.path))} is gone: it was deleted, renamed or moved.",
            "Choose another night, or restore it.",
            Show("nights"),
        )

    def parse(self, data: bytes) -> Tables:
        try:
            tables: Tables = json.loads(data)
            (version,) = (document["format"] for document in tables["night"].values())
            if version > FORMAT:
                raise too_new(self.path, version, Show("nights"))
            if version == 1:
                from michigan_cli.store.format_1 import migrated

                tables = _tables(migrated([tables["steps"][key] for key in sorted(tables["steps"], key=int)]))
            elif version != FORMAT:
                raise damaged(self.path)
        except NONSENSE:
            raise damaged(self.path) from None
        self._original = data if version < FORMAT else None
        return tables

    def write(self, data: Tables) -> None:
        if self._original is not None and read_if_there(original_of(self.path)) != self._original:
            self._keep_original(self._original)
        super().write(data)
        self._original = None

    def _keep_original(self, original: bytes) -> None:
        try:
            check_writable(self.path)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        store_file(free_path(original_of(self.path)), original, like=self.path)


class NightDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = TinyDB(path, storage=_NightStorage)
        self._storage = cast(_NightStorage, self._database.storage)
        self._seen: bytes | None = None

    @classmethod
    def create(cls, path: Path, steps: Sequence[e.Step]) -> "NightDatabase":
        """The caller holds the lock, and has chosen a free path."""
        night = cls(path)
        night._storage.creating = True
        try:
            night.append(steps)
        finally:
            night._storage.creating = False
        return night

    def refresh(self) -> bool:
        """Whether the file has changed since the last refresh or append."""
        seen, self._seen = self._seen, None
        self._database.tables()
        self._seen = self._storage.data
        return self._seen != seen

    def steps(self) -> list[e.Step]:
        try:
            return read_steps(sorted(self._database.table("steps"), key=lambda document: document.doc_id))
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
