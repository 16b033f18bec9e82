"""Reading, replacing and moving whole files, with errors that a user can act on."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable

Result = TypeVar("Result")
# Stores bytes at a path, with the permissions of another file if one is given.
Store = Callable[[Path, bytes, Path | None], None]

# Windows refuses to replace a file that anyone has open, and to open one that is being replaced.
FILES_GET_BUSY = os.name == "nt"
BUSY_SECONDS = 5.0
ELSEWHERE = "set MICHIGAN_HOME to a folder that you can write to"


def disk_trouble(doing: str, path: Path, error: OSError, hint: str) -> Refusal:
    return Refusal(f"Cannot {doing} {printable(str(path))}: {(error.strerror or str(error)).lower()}.", hint)


def cannot_read(path: Path, error: OSError) -> Refusal:
    return disk_trouble("read", path, error, "Check its permissions, and those of its folder.")


def cannot_write(path: Path, error: OSError, otherwise: str = ELSEWHERE) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        remedy = "Free some space"
    elif isinstance(error, PermissionError) and FILES_GET_BUSY:
        remedy = "Close any program that has it open, make it writable"
    elif isinstance(error, PermissionError):
        remedy = "Make it and its folder writable"
    else:
        remedy = "Check the name and the folder"
    return disk_trouble("write", path, error, f"It was not changed. {remedy}, or {otherwise}.")


def patiently(action: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if not FILES_GET_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.002)


def read_if_there(path: Path) -> bytes | None:
    try:
        return patiently(path.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise cannot_read(path, error) from None


def is_there(path: Path) -> bool:
    """A link that leads nowhere still takes up its name."""
    try:
        patiently(path.lstat)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise cannot_read(path, error) from None
    return True


def free_path(path: Path) -> Path:
    """fri.txt.bak, or else fri.txt.bak2"""
    paths = (path.with_name(f"{path.name}{number if number > 1 else ''}") for number in count(1))
    return next(free for free in paths if not is_there(free))


def check_writable(path: Path) -> None:
    """A rename would replace a read-only file, so ask first."""
    if os.path.exists(path) and not (os.access(path, os.W_OK) and patiently(path.stat).st_mode & 0o222):
        raise Refusal(
            f"Cannot write {printable(str(path))}: it is read-only.",
            "It was not changed. Make it writable first, if you mean to change it.",
        )


class Replacement:
    """A file's new contents, beside it until they are put in its place.

    The file keeps its permissions, or gets those of `like`. A symbolic link is written through.
    """

    def __init__(self, path: Path, temporary_name: str = "", like: Path | None = None) -> None:
        self.target = Path(os.path.realpath(path))
        # Writers hold the lock, so one name is safe, and a killed writer leaves no growing litter.
        self._temporary = self.target.with_name(temporary_name or f"{self.target.name}.tmp")
        self._like = like or self.target

    @contextmanager
    def filling(self) -> Iterator[BinaryIO]:
        check_writable(self.target)
        self._temporary.unlink(missing_ok=True)
        try:
            with self._temporary.open("xb") as file:
                _copy_permissions(self._like, self._temporary)
                yield file
                file.flush()
                os.fsync(file.fileno())
        except BaseException:
            self.discard()
            raise

    def put_in_place(self) -> None:
        rename(self._temporary, self.target)

    def discard(self) -> None:
        with suppress(OSError):
            self._temporary.unlink()


@contextmanager
def replacing(path: Path, temporary_name: str = "", like: Path | None = None) -> Iterator[BinaryIO]:
    """The file is either as it was or wholly new, even if the process dies or the disk fills."""
    replacement = Replacement(path, temporary_name, like)
    try:
        with replacement.filling() as file:
            yield file
        replacement.put_in_place()
    except BaseException:
        replacement.discard()
        raise


def _copy_permissions(source: Path, copy: Path) -> None:
    # There may be no source yet, and some file systems have neither modes nor owners.
    with suppress(OSError):
        was = source.stat()
        copy.chmod(stat.S_IMODE(was.st_mode))
        if hasattr(os, "chown"):
            os.chown(copy, was.st_uid if os.geteuid() == 0 else -1, was.st_gid)


def rename(source: Path, target: Path) -> None:
    patiently(lambda: os.replace(source, target))
    # Syncing the folder makes the rename survive a power cut. Not every system allows it.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def store_file(path: Path, data: bytes, like: Path | None = None) -> None:
    try:
        with replacing(path, like=like) as file:
            file.write(data)
    except OSError as error:
        raise cannot_write(path, error) from None


def move_file(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        rename(source, target)
    except OSError as error:
        raise cannot_write(source, error) from None
