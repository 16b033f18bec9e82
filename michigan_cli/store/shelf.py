"""The folders of stored nights: their names, which is current, the writers' lock, and the bin."""

import os
import re
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.requests import Show, StartNight
from michigan_cli.game.text import closest, echo, fold, printable
from michigan_cli.store.clock import now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import (
    Store,
    cannot_read,
    is_there,
    move_file,
    read_if_there,
    store_file,
    take_lock,
)
from michigan_cli.store.home import home

_locked: ContextVar[tuple[Path, ...]] = ContextVar("locked", default=())  # by this thread

QUIET_SECONDS = 1.0
LOCK_SECONDS = 30.0
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


def file_stem(name: str) -> str:
    """The stem of a night's file name.

    Safe on every file system. Names that differ only in case or accents are the same night.
    """
    folded = fold(name)
    stem = re.sub(r"[^a-z0-9_-]+", "-", folded).strip("-")[:MAX_NAME]
    if stem == folded and not _WINDOWS_DEVICES.fullmatch(stem):
        return stem
    return f"{stem or 'night'}-{zlib.crc32(folded.encode(errors='replace')):08x}"


def name_inside(path: Path) -> str | None:
    """The name that a night gives itself, found without a replay. None if it cannot be read."""
    try:
        steps = NightDatabase(path).steps()
    except Refusal:
        return None
    names: dict[int, str] = {}
    undos: list[e.Undo] = []
    for step in steps:
        if isinstance(step, e.Undo):
            undos.append(step)
        elif isinstance(step, e.Redo):
            del undos[-1:]
        elif isinstance(step.entry, e.New | e.SetFacts) and step.entry.name:
            names[step.number] = step.entry.name
    return names.get(max(names.keys() - {number for undo in undos for number in undo.numbers}, default=0))


class Shelf:
    """A folder of nights. Readers need no lock, since a night's file is only ever replaced whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pointer = folder / "current"

    @classmethod
    def of_nights(cls) -> "Shelf":
        return cls(home() / "nights")

    @classmethod
    def of_practice(cls) -> "Shelf":
        """The shelf for games of `play`, which are never the current night and never in the season."""
        return cls(home() / "practice")

    def file_names(self) -> list[str]:
        try:
            # macOS leaves ._ files on disks that are not its own.
            names = [name for name in os.listdir(self.folder) if not name.startswith(".")]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise cannot_read(self.folder, error) from None
        return sorted(name for name in names if name.endswith(".json"))

    def paths(self) -> list[Path]:
        return [self.folder / name for name in self.file_names()]

    def path_of(self, name: str) -> Path:
        return self.folder / f"{file_stem(name)}.json"

    def label(self, path: Path, name: str) -> str:
        """What finds this very file: the night's name, unless the file was copied or renamed by hand."""
        return name if path.stem == file_stem(name) else printable(path.stem)

    def current(self) -> Path | None:
        """The current night's file. While a night is being moved, the pointer has both its names."""
        for stem in (read_if_there(self._pointer) or b"").decode(errors="replace").splitlines():
            path = self.folder / f"{stem}.json"
            if len(stem) < 200 and stem.isprintable() and path.stem == stem and is_there(path):
                return path
        return None

    def chosen_at(self) -> int:
        """The moment when the current night was made so, or 0."""
        moment = re.search(rb"(?m)^/([0-9]{1,17})$", read_if_there(self._pointer) or b"")
        return int(moment[1]) if moment else 0

    def named(self, name: str) -> Path | None:
        if is_there(path := self.path_of(name)):
            return path
        paths, folded = self.paths(), fold(name)
        by_stem = next((path for path in paths if fold(path.stem) == folded), None)
        # A kill can come between storing a new name and moving the file.
        return by_stem or next(
            (path for path in paths if fold(name_inside(path) or "") == folded != ""), None
        )

    def find(self, name: str | None) -> Path:
        """The night of that name, or else the current one."""
        if path := self.current() if name is None else self.named(name):
            return path
        if name is not None:
            near = closest(name, (printable(path.stem) for path in self.paths()))
            hint = f"Did you mean {near}?" if near else "Look it up in the list."
            raise Refusal(f"There is no night called {echo(name)}.", hint, None if near else Show("nights"))
        if self.paths():
            raise Refusal(
                "No night is current.", "Start a new one, or use one from the list.", Show("nights")
            )
        raise Refusal("There is no night yet.", "Start one.", StartNight())

    def free_name(self, name: str) -> str:
        return next(self.free_names(name))

    def free_names(self, name: str, taken: Collection[Path] = ()) -> Iterator[str]:
        """Names that are free when they are asked for: friday, friday-2, friday-3."""
        suffixes = ("" if number == 1 else f"-{number}" for number in count(1))
        names = (name[: MAX_NAME - len(suffix)] + suffix for suffix in suffixes)
        return (free for free in names if not (self.path_of(free) in taken or is_there(self.path_of(free))))

    def check_free(self, name: str, path: Path) -> None:
        """Refuses a name that the night in `path` may not take."""
        if self.named(name) not in (None, path):
            raise Refusal(
                f"Another night is called {echo(name)}.",
                "Choose a name that is not in the list.",
                Show("nights"),
            )

    @contextmanager
    def locked(self, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
        """The writers' lock. Hold it from reading a night to writing it; its holder may take it again.

        `on_wait` is called if it takes a second to get.
        """
        if self.folder in _locked.get():
            yield
            return
        if (lock := take_lock(self.folder / "lock", QUIET_SECONDS)) is None:
            if on_wait:
                on_wait()
            if (lock := take_lock(self.folder / "lock", LOCK_SECONDS - QUIET_SECONDS)) is None:
                raise Refusal("Another michigan is still writing.", "Nothing was changed. Try it again.")
        before = _locked.set((*_locked.get(), self.folder))
        try:
            yield
        finally:
            _locked.reset(before)
            lock.release()

    def make_current(self, *paths: Path, at: int | None = None, store: Store = store_file) -> None:
        """Makes the first of these that is there current. With none, no night is current."""
        lines = [*(path.stem for path in paths), f"/{now() if at is None else at}"]
        store(self._pointer, "\n".join(lines).encode(errors="replace"), None)

    def add(self, name: str, steps: Sequence[e.Step]) -> Path:
        """Store a night under a free name and make it current: both or neither."""
        path, was, chosen = self.path_of(name), self.current(), self.chosen_at()
        self.make_current(path, *([was] if was else []))
        try:
            NightDatabase.create(path, steps)
        except Refusal:
            with suppress(Refusal):
                self.make_current(*([was] if was else []), at=chosen)
            raise
        self._settle_pointer(path)
        return path

    def move(self, path: Path, name: str) -> Path:
        """Give a night's file its new name. It stays current if it was. The caller holds the lock."""
        target = self.path_of(name)
        if target == path:
            return path
        self.check_free(name, path)
        was_current = self.current() == path
        if was_current:
            self.make_current(target, path, at=self.chosen_at())
        move_file(path, target)
        if was_current:
            self._settle_pointer(target)
        return target

    def _settle_pointer(self, path: Path) -> None:
        # The change is made, and the pointer already leads to it.
        with suppress(Refusal):
            self.make_current(path, at=self.chosen_at())


class Deleted(NamedTuple):
    path: Path
    stem: str  # of the file that it was
    number: int  # later ones are higher


def bin_shelf() -> Shelf:
    return Shelf(home() / "deleted")


def deleted_nights() -> list[Deleted]:
    """The nights in the bin, last deleted first. Each is STEM.NUMBER.json, so that two may have one name."""
    found = []
    for path in bin_shelf().paths():
        stem, _, number = path.stem.rpartition(".")
        numbered = stem and number.isascii() and number.isdigit()
        found.append(Deleted(path, stem, int(number)) if numbered else Deleted(path, path.stem, 0))
    return sorted(found, key=lambda night: -night.number)


def find_deleted(name: str) -> Deleted | None:
    """The last deleted of that name, or an earlier one by its file's name."""
    stems = (file_stem(name), fold(name))
    nights = deleted_nights()
    by_name = (night for night in nights if fold(night.stem) in stems)
    by_file = (night for night in nights if fold(night.path.stem) == fold(name))
    return next(by_name, None) or next(by_file, None)


def deleted_label(night: Deleted, name: str, is_last: bool) -> str:
    """What `find_deleted` finds it by."""
    if not is_last:
        return printable(night.path.stem)
    return name if file_stem(name) == night.stem else printable(night.stem)


def places_in_bin() -> Callable[[Path], Path]:
    """Gives each night's file that it is asked about a free place in the bin. The caller holds the lock."""
    numbers = count(max((night.number for night in deleted_nights()), default=0) + 1)
    return lambda path: bin_shelf().folder / f"{path.stem}.{next(numbers)}.json"
