"""One night in one TinyDB file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tinydb import Storage, TinyDB

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.store.disk import disk_trouble, replace_file
from michigan_cli.store.documents import FORMAT, from_document, to_document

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


def damaged(path: Path) -> Refusal:
    return Refusal(
        f"The night in {path} is damaged. It was left untouched.",
        "Restore it from a copy, or import an export of it. The other nights are safe: michigan nights",
    )


class _WholeFileStorage(Storage):
    """TinyDB's own storage rewrites in place, so a full disk or a crash would destroy the night."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self.path, self.tables = path, tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data

    def save(self) -> None:
        # Writers hold the lock, so a fixed name is safe, and a killed writer leaves at most one stray file.
        text = json.dumps(self.tables, ensure_ascii=False, separators=(",", ":"))
        replace_file(self.path, text.encode(), self.path.with_suffix(".tmp"))


class NightDatabase:
    def __init__(self, path: Path, tables: Tables) -> None:
        self.path = path
        self._database = TinyDB(path, tables, storage=_WholeFileStorage)

    @classmethod
    def blank(cls, path: Path) -> "NightDatabase":
        night = cls(path, {})
        night._database.table("night").insert({"format": FORMAT})
        return night

    @classmethod
    def open(cls, path: Path) -> "NightDatabase":
        try:
            night = cls(path, json.loads(path.read_bytes()))
            version = night._database.table("night").all()[0]["format"]
            newer = version > FORMAT
        except OSError as error:
            raise disk_trouble("read", path, error, "Check the file's permissions.") from None
        except NONSENSE:
            raise damaged(path) from None
        if newer:
            raise Refusal(
                f"The night in {path} has format {version}, from a newer release. It was left untouched.",
                "Upgrade michigan to open it. For the other nights, type: michigan nights",
            )
        if version != FORMAT:
            raise damaged(path)
        return night

    def steps(self) -> list[e.Step]:
        try:
            documents = sorted(self._database.table("steps"), key=lambda document: document.doc_id)
            steps = [from_document(document) for document in documents]
        except (*NONSENSE, Refusal):
            raise damaged(self.path) from None
        numbers = [step.number for step in steps if isinstance(step, e.Record)]
        if numbers != list(range(1, len(numbers) + 1)):
            raise damaged(self.path)
        return steps

    def append(self, steps: Sequence[e.Step]) -> None:
        self._database.table("steps").insert_multiple(map(to_document, steps))
        storage = self._database.storage
        assert isinstance(storage, _WholeFileStorage)
        storage.save()
