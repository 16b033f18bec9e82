"""Reading a night from a file."""

import zlib
from datetime import date
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.text import printable
from michigan_cli.ledger.night_file import Reading, Remark, read_night
from michigan_cli.notation.decoding import check_is_text, decode_lines
from michigan_cli.notation.read_new import blank_night
from michigan_cli.store.user_files import read_in_two_parts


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
