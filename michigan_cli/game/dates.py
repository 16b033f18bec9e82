"""Dates as people write them."""

import re
from datetime import date

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import echo

_DATE = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")


def read_date(text: str, today: date) -> str:
    """Year first is the only order that nobody misreads."""
    try:
        if parts := _DATE.fullmatch(text.strip()):
            return date(*map(int, parts.groups())).isoformat()
    except ValueError:
        pass
    raise Refusal(f"{echo(text)} is not a date with the year first.", "Type year-month-day: 2026-12-25.")
