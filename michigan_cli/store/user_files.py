"""Files that the user names: night files to read, and reports, exports and traces to write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_FILE_BYTES
from michigan_cli.game.text import printable
from michigan_cli.store.disk import cannot_write, disk_trouble, free_path, replacing
from michigan_cli.store.home import home

_FIRST_BYTES = 8192
_TELLING_BYTES = 200_000
_OWN_FOLDERS = ("nights", "practice", "deleted", "rooms")
_OWN_FILES = ("rules.json", "repayments.json", "results.cache")
_ANOTHER_NAME = "choose another name, in a folder that exists"


def read_in_two_parts(path: Path, most: int = MAX_FILE_BYTES) -> Iterator[bytes]:
    """The start of a night file, then the rest, so that the caller can stop at a start that is not text."""
    too_big = Refusal(
        f"{printable(str(path))} is larger than {most // 1_000_000} MB, the most for a night file.",
        "Check that it is the right file.",
    )
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > most:
                raise too_big
            yield file.read(_FIRST_BYTES)
            # A pipe or a device has no size to ask for.
            yield file.read(most - _FIRST_BYTES)
            if file.read(1):
                raise too_big
    except OSError as error:
        raise disk_trouble("read", path, error, "Check the name and the folder.") from None


def check_target(path: Path, source: Path | None = None) -> None:
    """Nothing is written in place of the file being read, or of anything stored."""
    target, own = Path(os.path.realpath(path)), home()
    if source is not None and os.path.exists(target) and target.samefile(source):
        raise Refusal(f"{printable(str(path))} is the night file being read.", "Choose another name.")
    folders = [Path(os.path.realpath(own / name)) for name in _OWN_FOLDERS]
    files = [Path(os.path.realpath(own / name)) for name in _OWN_FILES]
    if target in files or {target.parent, Path(os.path.realpath(path.parent))}.intersection(folders):
        raise Refusal(f"{printable(str(path))} is among the stored nights.", "Choose another folder.")


@contextmanager
def writing(path: Path, source: Path | None = None) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all."""
    try:
        check_target(path, source)
        if path.exists() and not path.is_file():
            # Fails as it should on a folder. A device or a pipe is written directly.
            with path.open("ab") as file:
                yield file
        else:
            with replacing(path, _temporary_name("tmp")) as file:
                yield file
    except OSError as error:
        raise cannot_write(path, error, _ANOTHER_NAME) from None


def start_of(path: Path) -> bytes:
    """Enough of a file to tell what it is. Nothing, of a device or of a file that is not there."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_TELLING_BYTES)


def keep_copy(path: Path) -> Path:
    """As NAME.bak, with a number if that is taken."""
    copy = free_path(path.with_name(f"{path.name}.bak"))
    with replacing(copy, _temporary_name("bak"), like=path) as file:
        file.write(path.read_bytes())
    return copy


def _temporary_name(kind: str) -> str:
    """No lock is held here, so the name is this process's own."""
    return f".michigan-{os.getpid()}.{kind}"
