"""Reading, replacing and moving whole files, one or several together, with errors that a user can act on."""

import errno
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_EXPORT_BYTES
from michigan_cli.game.text import printable

if TYPE_CHECKING:
    from filelock import BaseFileLock

Value = TypeVar("Value")
# Stores bytes at a path, with the permissions of another file if one is given.
Store = Callable[[Path, bytes, Path | None], None]

# Windows refuses to replace a file that anyone has open, and to open one that is being replaced.
FILES_GET_BUSY = os.name == "nt"
BUSY_SECONDS = 5.0
# What is stored has hidden cards in it, and the code that lets a phone in.
PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600
ELSEWHERE = "set MICHIGAN_HOME to a folder that you can write to"
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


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


def patiently(action: Callable[[], Value]) -> Value:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if not FILES_GET_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.002)


def too_big(path: Path, how: str) -> Refusal:
    cause = f"{printable(str(path))} {how}, the most that michigan reads."
    return Refusal(cause, "Check that it is the right file. It was left untouched.")


def read_if_there(path: Path) -> bytes | None:
    try:
        if patiently(path.stat).st_size > MAX_EXPORT_BYTES:
            raise too_big(path, f"is larger than {MAX_EXPORT_BYTES // 1_000_000} MB")
        return patiently(path.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise cannot_read(path, error) from None


def is_there(path: Path) -> bool:
    """Whether the name is taken. A link that leads nowhere still takes up its name."""
    try:
        patiently(path.lstat)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise cannot_read(path, error) from None
    return True


def free_path(path: Path) -> Path:
    """A path that is not taken: fri.txt.bak, or else fri.txt.bak2."""
    paths = (path.with_name(f"{path.name}{number if number > 1 else ''}") for number in count(1))
    return next(free for free in paths if not is_there(free))


def check_writable(path: Path) -> None:
    """Refuses a read-only file, which a rename would replace all the same."""
    if os.path.exists(path) and not (os.access(path, os.W_OK) and patiently(path.stat).st_mode & 0o222):
        raise Refusal(
            f"Cannot write {printable(str(path))}: it is read-only.",
            "It was not changed. Make it writable first, if you mean to change it.",
        )


class Replacement:
    """A file's new contents, beside it until they are put in its place.

    The file keeps its permissions, or gets those of `like`, but a private one is its owner's alone.
    A symbolic link is written through.
    """

    def __init__(
        self, path: Path, temporary_name: str = "", like: Path | None = None, private: bool = True
    ) -> None:
        self._private = private
        self.target = Path(os.path.realpath(path))
        # Writers hold the lock, so one name is safe, and a killed writer leaves no growing litter.
        self._temporary = self.target.with_name(temporary_name or f"{self.target.name}.tmp")
        self._like = like or self.target

    @contextmanager
    def filling(self) -> Iterator[BinaryIO]:
        check_writable(self.target)
        self._temporary.unlink(missing_ok=True)
        try:
            mode = PRIVATE_FILE if self._private else 0o666
            with open(self._temporary, "xb", opener=partial(os.open, mode=mode)) as file:
                _copy_permissions(self._like, self._temporary, PRIVATE_FILE if self._private else 0o7777)
                yield file
                file.flush()
                _sync(file.fileno())
        except BaseException:
            self.discard()
            raise

    def put_in_place(self) -> None:
        rename(self._temporary, self.target)

    def discard(self) -> None:
        with suppress(OSError):
            self._temporary.unlink()


@contextmanager
def replacing(
    path: Path, temporary_name: str = "", like: Path | None = None, private: bool = True
) -> Iterator[BinaryIO]:
    """A file to write in place of another.

    The file is either as it was or wholly new, even if the process dies or the disk fills.
    """
    replacement = Replacement(path, temporary_name, like, private)
    try:
        with replacement.filling() as file:
            yield file
        replacement.put_in_place()
    except BaseException:
        replacement.discard()
        raise


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's own cache. Not every file system knows the stronger request.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def make_folder(folder: Path) -> None:
    """Makes a folder for its owner alone, like the data folder above it."""
    for each in (folder.parent, folder):
        each.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)


def _copy_permissions(source: Path, copy: Path, at_most: int) -> None:
    # There may be no source yet, and some file systems have neither modes nor owners.
    with suppress(OSError):
        was = source.stat()
        copy.chmod(was.st_mode & at_most)
        if hasattr(os, "chown"):
            os.chown(copy, was.st_uid if os.geteuid() == 0 else -1, was.st_gid)


def rename(source: Path, target: Path) -> None:
    patiently(lambda: os.replace(source, target))
    # Syncing the folder makes the rename survive a power cut. Not every system allows it.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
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
        make_folder(target.parent)
        rename(source, target)
    except OSError as error:
        raise cannot_write(source, error) from None


def take_lock(path: Path, seconds: float) -> "BaseFileLock | None":
    """Takes the lock in that file. None if another process holds it for that long. The caller releases it."""
    from filelock import FileLock, Timeout

    # A soft lock is only a file, which can outlive a writer that is killed.
    lock = FileLock(path, fallback_to_soft=False)
    try:
        make_folder(path.parent)
        lock.acquire(seconds, poll_interval=0.01)
    except Timeout:
        return None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise cannot_write(path.parent, error) from None
        cause = (
            f"The disk that holds {printable(str(path.parent))} cannot lock a file, so nothing was changed."
        )
        raise Refusal(cause, "Set MICHIGAN_HOME to a folder on another disk.") from None
    # Given the mode, filelock would fail on a file system that has none.
    with suppress(OSError):
        path.chmod(PRIVATE_FILE)
    return lock


class Batch:
    """Files that change together. It is a `Store`, which also moves files.

    Nothing changes until every file is written, so a refusal or a full disk changes none. Then they change in
    the order given, and a kill in between leaves each file whole, old or new. The caller holds the lock.
    """

    def __init__(self) -> None:
        self._waiting: deque[Replacement | tuple[Path, Path]] = deque()

    def __call__(self, path: Path, data: bytes, like: Path | None) -> None:
        replacement = Replacement(path, like=like)
        try:
            if not path.parent.is_dir():
                make_folder(path.parent)
            with replacement.filling() as file:
                file.write(data)
        except OSError as error:
            raise cannot_write(path, error) from None
        self._waiting.append(replacement)

    def move(self, source: Path, target: Path) -> None:
        self._waiting.append((source, target))

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                self._carry_out()
        finally:
            for change in self._waiting:
                if isinstance(change, Replacement):
                    change.discard()

    def _carry_out(self) -> None:
        rest = ""
        while self._waiting:
            try:
                _put_in_place(self._waiting[0])
            except Refusal as refusal:
                raise Refusal(refusal.cause, refusal.hint + rest) from None
            self._waiting.popleft()
            rest = " The files before it are done, and the same command does the rest."


def _put_in_place(change: Replacement | tuple[Path, Path]) -> None:
    if not isinstance(change, Replacement):
        return move_file(*change)
    try:
        return change.put_in_place()
    except OSError as error:
        raise cannot_write(change.target, error) from None
