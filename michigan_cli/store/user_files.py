"""Files that the user names: night files to read, and reports, exports and traces to write."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_FILE_BYTES
from michigan_cli.game.text import printable
from michigan_cli.store.disk import disk_trouble
from michigan_cli.store.shelf import Shelf

_FIRST_BYTES = 8192


def read_in_two_parts(path: Path) -> Iterator[bytes]:
    """The start of a night file, then the rest, so that the caller can stop at a start that is not text."""
    too_big = Refusal(
        f"{printable(str(path))} is larger than {MAX_FILE_BYTES // 1_000_000} MB, the most for a night file.",
        "Check that it is the right file.",
    )
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise too_big
            yield file.read(_FIRST_BYTES)
            # A pipe or a device has no size to ask for.
            yield file.read(MAX_FILE_BYTES - _FIRST_BYTES)
            if file.read(1):
                raise too_big
    except OSError as error:
        raise disk_trouble("read", path, error, "Check the name and the folder.") from None


@contextlib.contextmanager
def writing(path: Path, source: Path | None = None) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all, and never in place of `source` or a stored night."""
    hint = "Choose another name, in a folder that exists and that you can write to."
    temporary = None
    try:
        target = Path(os.path.realpath(path))
        if source is not None and target.exists() and target.samefile(source):
            raise Refusal(f"{printable(str(path))} is the night file being read.", "Choose another name.")
        shelves = (Shelf.of_nights(), Shelf.of_practice())
        if target.parent in [Path(os.path.realpath(shelf.folder)) for shelf in shelves]:
            raise Refusal(f"{printable(str(path))} is among the stored nights.", "Choose another folder.")
        if path.exists():
            # Fails as it should on a folder or a read-only file. A device or a pipe is written directly.
            with path.open("ab") as file:
                if not path.is_file():
                    yield file
                    return
        temporary = target.with_name(f".michigan-{os.getpid()}.tmp")
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        os.replace(temporary, target)
    except OSError as error:
        raise disk_trouble("write", path, error, hint) from None
    finally:
        if temporary:
            with contextlib.suppress(OSError):
                temporary.unlink()
