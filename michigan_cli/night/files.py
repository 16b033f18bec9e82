"""Files that the user names: reading a night from one, and writing text to one."""

import os
import zlib
from datetime import date
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.night_file import Reading, Remark, read_night
from michigan_cli.notation.decoding import check_is_text, decode_lines
from michigan_cli.notation.read_new import blank_night
from michigan_cli.store.user_files import read_in_two_parts, writing

_MOST_SHOWN = 10


def user_path(text: str) -> Path:
    """The table prompt has no shell to expand a ~."""
    if not text or "\0" in text:
        raise Refusal("That is not a file name.", "Type a name like friday.txt.")
    return Path(os.path.expanduser(text))


def write_file(name: str, text: str, source: Path | None = None) -> None:
    with writing(user_path(name), source) as file:
        file.write(text.encode())


def read_whole_file(name: str) -> tuple[Ledger, list[Remark]]:
    """The night and the warnings about it, or a refusal with a line for each problem."""
    ledger, problems, warnings = read_file(user_path(name))
    if ledger:
        return ledger, warnings
    causes = [problem.at(name) for problem in problems[:_MOST_SHOWN]]
    if problems[_MOST_SHOWN:]:
        causes.append(f"There are {len(problems) - _MOST_SHOWN} more problems, which check lists.")
    raise Refusal("\n".join(causes), f"Line {problems[0].line}: {problems[0].hint}")


def read_file(path: Path) -> Reading:
    """Raises if the file cannot be read at all. What is wrong inside it comes back as problems."""
    parts = read_in_two_parts(path)
    data = next(parts)
    try:
        check_is_text(data)
    except Refusal as refusal:
        return _unreadable(refusal)
    data += b"".join(parts)
    try:
        lines = decode_lines(data)
    except Refusal as refusal:
        return _unreadable(refusal)
    name = " ".join(printable(path.stem)[:MAX_NAME].split())
    # The seed matters only if computers play on after an import. Reading draws no random number.
    return read_night(lines, blank_night(date.today().isoformat(), zlib.crc32(data), name))


def _unreadable(refusal: Refusal) -> Reading:
    return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])
