"""Whole numbers as people type them."""

import re

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.text import echo

_WHOLE = re.compile(r"[+-]?[0-9]+")
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_whole(text: str, what: str, least: int = 0, most: int = MAX_CHIPS) -> int:
    digits = text.strip().translate(_MINUS_SIGNS)
    hint = f"Type a whole number from {least:,} to {most:,}, in digits alone."
    if not _WHOLE.fullmatch(digits):
        raise Refusal(f"{what} must be a whole number, not {echo(text)}.", hint)
    if len(digits) > 30 or int(digits) > most:
        raise Refusal(f"{what} cannot be more than {most:,}.", hint)
    if int(digits) < least:
        raise Refusal(f"{what} cannot be {'negative' if least == 0 else f'less than {least:,}'}.", hint)
    return int(digits)


def read_seed(text: str) -> int:
    return read_whole(text, "A seed", 0, 2**64)
