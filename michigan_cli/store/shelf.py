"""The folder of stored nights: their names, which one is current, and the lock that writers hold."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.text import closest, echo, fold
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import disk_trouble, replace_file

LOCK_SECONDS = 30
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_ELSEWHERE = "Nothing was changed. Free some space, or set MICHIGAN_HOME to a folder that you can write to."


def home() -> Path:
    if folder := os.environ.get("MICHIGAN_HOME"):
        return Path(os.path.expanduser(folder))
    from platformdirs import user_data_path

    return user_data_path("michigan", appauthor=False)


def file_stem(name: str) -> str:
    """Safe on every file system. Names that differ only in case or accents are the same night."""
    folded = fold(name)
    stem = re.sub(r"[^a-z0-9_-]+", "-", folded).strip("-")[:MAX_NAME]
    if stem == folded and not _WINDOWS_DEVICES.fullmatch(stem):
        return stem
    return f"{stem or 'night'}-{zlib.crc32(folded.encode(errors='replace')):08x}"


class Shelf:
    """Readers need no lock, since a night's file is only ever replaced whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pointer = folder / "current"

    @classmethod
    def of_nights(cls) -> "Shelf":
        return cls(home() / "nights")

    @classmethod
    def of_practice(cls) -> "Shelf":
        """Games of `play`, which are never the current night and never in the season."""
        return cls(home() / "practice")

    def paths(self) -> list[Path]:
        try:
            return sorted(path for path in self.folder.iterdir() if path.suffix == ".json")
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise disk_trouble("read", self.folder, error, "Check the folder's permissions.") from None

    def path_of(self, name: str) -> Path:
        return self.folder / f"{file_stem(name)}.json"

    def current(self) -> Path | None:
        try:
            stem = self._pointer.read_text("ascii", "ignore").strip()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise disk_trouble("read", self._pointer, error, "Check the folder's permissions.") from None
        path = self.folder / f"{stem}.json"
        return path if re.fullmatch(r"[\w -]{1,100}", stem) and path.exists() else None

    def find(self, name: str | None) -> Path:
        """The night of that name, or else the current one."""
        if name is None:
            if path := self.current():
                return path
            if self.paths():
                raise Refusal("No night is current.", "Choose one with michigan use, or type: michigan new")
            raise Refusal("There is no night yet.", "Start one: michigan new Alice Bob Carol")
        if (path := self.path_of(name)).exists():
            return path
        stems = {path.stem: path for path in self.paths()}
        if name in stems:
            return stems[name]
        near = closest(name, stems)
        hint = f"Did you mean {near}?" if near else "List them with: michigan nights"
        raise Refusal(f"There is no night called {echo(name)}.", hint)

    def free_name(self, name: str) -> str:
        suffixes = ("" if number == 1 else f"-{number}" for number in count(1))
        names = (name[: MAX_NAME - len(suffix)] + suffix for suffix in suffixes)
        return next(free for free in names if not self.path_of(free).exists())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading a night to writing it."""
        from filelock import FileLock, Timeout

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise Refusal(
                "Another michigan is still writing.", "Nothing was changed. Type it again."
            ) from None
        except OSError as error:
            raise disk_trouble("write to", self.folder, error, _ELSEWHERE) from None

    def make_current(self, path: Path) -> None:
        replace_file(self._pointer, path.stem.encode(), self._pointer.with_suffix(".tmp"))

    def add(self, name: str, steps: Sequence[e.Step]) -> None:
        """Store a night under a free name and make it current: both or neither."""
        path = self.path_of(name)
        NightDatabase.blank(path).append(steps)
        try:
            self.make_current(path)
        except BaseException:
            path.unlink()
            raise
