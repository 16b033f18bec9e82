"""A TinyDB storage that replaces its file whole. TinyDB's own rewrites in place, which a crash would ruin."""

import json
from pathlib import Path
from typing import Any

from tinydb import Storage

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
