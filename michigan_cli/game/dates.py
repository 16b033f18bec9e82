"""Dates as people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import echo, fold

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1}
_DAY, _YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<year>[0-9]{4})"
_MONTH, _NAME, _GAP = r"(?P<month>[0-9]{1,2})", r"(?P<month>[a-z]{3,9})", r"[ ,./-]"
_FORMS = (
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
    rf"{_DAY}\. ?{_MONTH}\. ?{_YEAR}",  # wherever dots are written, the day comes first
    rf"{_DAY}{_GAP}*(?:of )?{_NAME}(?:{_GAP}*{_YEAR})?",
    rf"{_NAME}{_GAP}*{_DAY}(?:{_GAP}+{_YEAR})?",
)
_EITHER_ORDER = r"([0-9]{1,2})[-/]([0-9]{1,2})[-/]([0-9]{4})"


def day_in_words(day: date) -> str:
    """A day without its year: 5 March."""
    return f"{day.day} {_MONTHS[day.month - 1].capitalize()}"


def read_date(text: str, today: date, not_before: str = "") -> str:
    """A typed date as year-month-day.

    With no year it is the last such day, since a night is typed once played.

    If that is earlier than `not_before`, it is the next such day: Jan 1 until Dec 31 is this year.
    """
    words = fold(text[:100])
    if words in _DAYS_AGO:
        return (today - timedelta(_DAYS_AGO[words])).isoformat()
    readings = _readings(words, today, not_before)
    if len(readings) == 1:
        return readings[0]
    if readings:
        raise Refusal(
            f"{echo(text)} is ambiguous: the day or the month could come first.",
            f"Type it with the year first: {' or '.join(readings)}.",
        )
    raise Refusal(f"{echo(text)} is not a date.", "Type it like 2026-12-25, 25 Dec 2026 or yesterday.")


def _readings(words: str, today: date, not_before: str) -> list[str]:
    if parts := re.fullmatch(_EITHER_ORDER, words):
        one, other, year = map(int, parts.groups())
        return sorted({*_real([year], one, other), *_real([year], other, one)})
    for form in _FORMS:
        if parts := re.fullmatch(form, words):
            month, day = _month(parts["month"]), int(parts["day"])
            if parts["year"]:
                return _real([int(parts["year"])], month, day)
            # Eight years always hold a 29 February.
            days = _real(range(today.year - 8, today.year + 9), month, day)
            last = max((found for found in days if found <= today.isoformat()), default="")
            return [found for found in days if found >= max(last, not_before)][:1]
    return []


def _month(word: str) -> int:
    if word.isdigit():
        return int(word)
    return next((number for number, name in enumerate(_MONTHS, 1) if name.startswith(word)), 0)


def _real(years: Iterable[int], month: int, day: int) -> list[str]:
    days = []
    for year in years:
        with suppress(ValueError):
            days.append(date(year, month, day).isoformat())
    return days
