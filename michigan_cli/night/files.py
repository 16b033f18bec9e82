"""Reading a night from a file that the user names."""

from datetime import date
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.starting import blank_night
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.night_file import Reading, Remark, lines_in, read_night
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.user_files import read_user_file

_MOST_SHOWN = 10


def read_file(path: Path) -> Reading:
    """Raises if the file cannot be read at all. What is wrong inside it comes back as problems."""
    return read_data(read_user_file(path), path.stem)


def read_data(data: bytes, stem: str, seed: int = 0) -> Reading:
    """The seed is for computers that play on after an import, where the file gives none."""
    try:
        lines = lines_in(data)
    except Refusal as refusal:
        return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])
    name = " ".join(printable(stem)[:MAX_NAME].split())
    return read_night(lines, blank_night(date.today().isoformat(), seed, name), saved_rules)


def whole(reading: Reading, name: str) -> Ledger:
    """The night, or a refusal with a line for each problem."""
    if reading.ledger:
        return reading.ledger
    problems = reading.problems
    causes = [problem.at(name) for problem in problems[:_MOST_SHOWN]]
    if problems[_MOST_SHOWN:]:
        causes.append(f"There are {len(problems) - _MOST_SHOWN} more problems, which check lists.")
    raise Refusal("\n".join(causes), f"Line {problems[0].line}: {problems[0].hint}")
