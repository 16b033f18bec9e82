"""Reading and writing whole files, with errors that a user can act on."""

import contextlib
import os
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable


def disk_trouble(doing: str, path: Path, error: OSError, hint: str) -> Refusal:
    return Refusal(f"Cannot {doing} {printable(str(path))}: {(error.strerror or str(error)).lower()}.", hint)


def replace_file(path: Path, data: bytes, temporary: Path) -> None:
    """The file is either as it was or wholly new, even if the process dies or the disk fills."""
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    # Syncing the folder makes the rename survive a power cut. Not every system allows it.
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
