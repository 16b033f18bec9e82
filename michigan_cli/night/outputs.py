"""Files that the user names, and writing one without destroying a night file of theirs."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from michigan_cli.game.entries import New
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable
from michigan_cli.store.user_files import keep_copy, start_of, writing

_LINE_START = r"^[^\w#\n]*(?:michigan\s+)?"
_TYPED_NEW = re.compile(_LINE_START + r"new[^\S\n]+\S", re.MULTILINE)
# A report's title may begin with "New" too, but no entry follows it.
_NEW_THEN_ENTRY = (
    re.compile(_LINE_START + r"new\s", re.MULTILINE | re.IGNORECASE),
    re.compile(
        _LINE_START + r"(?:settle|claim|adjust|holds|auction|penalty)\s", re.MULTILINE | re.IGNORECASE
    ),
)


def user_path(text: str) -> Path:
    """The table prompt has no shell to expand a ~."""
    if not text or "\0" in text:
        raise Refusal("That is not a file name.", "Type a name like friday.txt.")
    return Path(os.path.expanduser(text))


def expanded(names: Iterable[str]) -> list[str]:
    """Neither Windows nor the table prompt expands *.txt. A file that has such a name is itself."""
    from glob import glob

    found = []
    for name in names:
        path = user_path(name)
        is_pattern = any(mark in name for mark in "*?") and not os.path.lexists(path)
        found += (sorted(glob(str(path).replace("[", "[[]"))) if is_pattern else []) or [name]
    return found


def write_file(
    name: str, text: str, source: Path | None = None, own_export_of: New | None = None
) -> list[str]:
    """Returns the warnings. `source` is a night file being read, and `own_export_of` the night in `text`."""
    with output_file(name, source, own_export_of) as (file, warnings):
        file.write(text.encode())
    return warnings


@contextmanager
def output_file(
    name: str, source: Path | None = None, own_export_of: New | None = None
) -> Iterator[tuple[BinaryIO, list[str]]]:
    """The file to write, and the warnings, which are there once the block has ended."""
    path = user_path(name)
    warnings: list[str] = []
    copy = None
    try:
        with writing(path, source) as file:
            yield file, warnings
            old = start_of(path).replace(b"\0", b"").decode(errors="ignore").replace("\r", "\n")
            if _is_night_file(old) and not (own_export_of and _is_export_of(old, own_export_of)):
                copy = keep_copy(path)
                warnings.append(f"{printable(name)} was a night file. It is kept as {printable(copy.name)}.")
    except Refusal:
        if copy:
            with suppress(OSError):
                copy.unlink()
        raise


def _is_night_file(text: str) -> bool:
    stored = text.startswith('{"night":{"1":')
    return stored or bool(_TYPED_NEW.search(text)) or all(line.search(text) for line in _NEW_THEN_ENTRY)


def _is_export_of(text: str, night: New) -> bool:
    header, _, rest = text.lstrip("\ufeff").partition("\n")
    new_line = rest.lstrip().partition("\n")[0] + " "
    quoted = '"' + night.name.replace('"', '""') + '"'
    named = any(f" --name{joint}{name} " in new_line for joint in " =" for name in (night.name, quoted))
    return header.startswith("# michigan night file") and named and f" --date {night.date} " in new_line
