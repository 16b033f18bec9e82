"""Reading a night from a file that the user names."""

from datetime import date
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_FILE_BYTES, MAX_NAME
from michigan_cli.game.starting import blank_night
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.outputs import user_path
from michigan_cli.notation.decoding import check_is_text, decode_lines
from michigan_cli.notation.exporting import HEADER
from michigan_cli.notation.night_file import Reading, Remark, read_night
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.user_files import read_in_two_parts, start_of

_MOST_SHOWN = 10
# Whatever night was taken must import again, and 50,000 entries with long notes pass the usual limit.
_MAX_EXPORT_BYTES = 100_000_000


def read_whole_file(name: str, seed: int = 0) -> tuple[Ledger, list[Remark]]:
    """The night and the warnings about it, or a refusal with a line for each problem."""
    return whole(read_file(user_path(name), seed), name)


def whole(reading: Reading, name: str) -> tuple[Ledger, list[Remark]]:
    ledger, problems, warnings = reading
    if ledger:
        return ledger, warnings
    causes = [problem.at(name) for problem in problems[:_MOST_SHOWN]]
    if problems[_MOST_SHOWN:]:
        causes.append(f"There are {len(problems) - _MOST_SHOWN} more problems, which check lists.")
    raise Refusal("\n".join(causes), f"Line {problems[0].line}: {problems[0].hint}")


def read_file(path: Path, seed: int = 0) -> Reading:
    """Raises if the file cannot be read at all. What is wrong inside it comes back as problems.

    The seed is for computers that play on after an import, where the file gives none.
    """
    parts = read_in_two_parts(path, _MAX_EXPORT_BYTES if _is_export(path) else MAX_FILE_BYTES)
    data = next(parts)
    try:
        check_is_text(data)
    except Refusal as refusal:
        return _unreadable(refusal)
    return read_data(data + b"".join(parts), path.stem, seed)


def read_data(data: bytes, stem: str, seed: int = 0) -> Reading:
    try:
        lines = decode_lines(data)
    except Refusal as refusal:
        return _unreadable(refusal)
    name = " ".join(printable(stem)[:MAX_NAME].split())
    return read_night(lines, blank_night(date.today().isoformat(), seed, name), saved_rules)


def _is_export(path: Path) -> bool:
    try:
        return bool(HEADER.match(start_of(path)[:200].replace(b"\0", b"").decode(errors="ignore")))
    except OSError:
        return False


def _unreadable(refusal: Refusal) -> Reading:
    return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])
