"""Files that the user names: night files to read, and reports, exports and traces to write."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_EXPORT_BYTES
from michigan_cli.game.text import printable
from michigan_cli.store.database import NONSENSE
from michigan_cli.store.disk import (
    PRIVATE_FOLDER,
    cannot_write,
    disk_trouble,
    free_path,
    read_if_there,
    replacing,
    too_big,
)
from michigan_cli.store.home import FOLDERS, home, is_reserved

_ANOTHER_NAME = "choose another name, in a folder that exists"
_MOST_REMEMBERED = 1000


def user_path(text: str) -> Path:
    """A typed path with its ~ expanded, since the table prompt has no shell to do that."""
    if not text or "\0" in text:
        raise Refusal("That is not a file name.", "Type a name like friday.txt.")
    return Path(os.path.expanduser(text))


def expanded(names: Iterable[str]) -> list[str]:
    """The names, with their patterns expanded.

    Neither Windows nor the table prompt expands *.txt. A file that has such a name is itself.
    """
    from glob import glob

    found = []
    for name in names:
        path = user_path(name)
        is_pattern = any(mark in name for mark in "*?") and not os.path.lexists(path)
        found += (sorted(glob(str(path).replace("[", "[[]"))) if is_pattern else []) or [name]
    return found


def read_user_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size to ask for.
            size = os.fstat(file.fileno()).st_size or MAX_EXPORT_BYTES
            if size <= MAX_EXPORT_BYTES and len(data := file.read(size + 1)) <= MAX_EXPORT_BYTES:
                return data
    except OSError as error:
        raise disk_trouble("read", path, error, "Check the name and the folder.") from None
    raise too_big(path, f"is larger than {MAX_EXPORT_BYTES // 1_000_000} MB")


@dataclass
class OutputFile:
    """A file being written."""

    file: BinaryIO
    is_whole: bool = True  # it has all that this program last wrote there
    kept: Path | None = None  # what was there before, once the writing has ended


@contextmanager
def writing(path: Path, source: Path | None = None) -> Iterator[OutputFile]:
    """A file that appears whole or not at all. What it replaces is kept, unless this program wrote that.

    `source` is a night file that is being read.
    """
    output = None
    try:
        _check_target(path, source)
        if path.exists() and not path.is_file():
            # Fails as it should on a folder. A device or a pipe is written directly.
            with path.open("ab") as file:
                yield OutputFile(file)
            return
        with replacing(path, _temporary_name("tmp"), private=False) as file:
            yield (output := OutputFile(file))
            file.flush()
            new = _digest(Path(file.name))
            own = _last_written().get(os.path.realpath(path)) if output.is_whole else None
            if path.exists() and path.stat().st_size and _digest(path) not in (new, own):
                output.kept = _keep_copy(path)
    except OSError as error:
        if output and output.kept:
            output.kept.unlink(missing_ok=True)
        raise cannot_write(path, error, _ANOTHER_NAME) from None
    _remember(path, new)


def write_text(path: Path, text: str, source: Path | None = None) -> Path | None:
    """Writes a text file. Returns where the file that was there is kept, if it is."""
    with writing(path, source) as output:
        output.file.write(text.encode())
    return output.kept


def _check_target(path: Path, source: Path | None) -> None:
    """Refuses to write in place of the file being read, or of anything stored."""
    target, own = Path(os.path.realpath(path)), Path(os.path.realpath(home()))
    if source is not None and os.path.exists(target) and target.samefile(source):
        raise Refusal(f"{printable(str(path))} is the night file being read.", "Choose another name.")
    folders = [Path(os.path.realpath(own / name)) for name in FOLDERS]
    parents = {target.parent, Path(os.path.realpath(path.parent))}
    if parents.intersection(folders) or (own in parents and is_reserved(target.name)):
        raise Refusal(f"{printable(str(path))} is among the stored nights.", "Choose another folder.")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _last_written() -> dict[str, str]:
    """Each file's digest. Without this list, more is kept and nothing is lost."""
    try:
        return dict(json.loads(read_if_there(home() / "written.cache") or b"{}"))
    except (Refusal, *NONSENSE):
        return {}


def _remember(path: Path, digest: str) -> None:
    files = [*_last_written().items(), (os.path.realpath(path), digest)][-_MOST_REMEMBERED:]
    with suppress(OSError, Refusal):
        home().mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        with replacing(home() / "written.cache", f"written.{os.getpid()}.tmp") as file:
            file.write(json.dumps(dict(files)).encode())


def _keep_copy(path: Path) -> Path:
    """Keeps a copy as NAME.bak, with a number if that is taken."""
    copy = free_path(path.with_name(f"{path.name}.bak"))
    with path.open("rb") as old, replacing(copy, _temporary_name("bak"), path, private=False) as file:
        shutil.copyfileobj(old, file)
    return copy


def _temporary_name(kind: str) -> str:
    """A name for a temporary file. No lock is held here, so the name is this process's own."""
    return f".michigan-{os.getpid()}.{kind}"
