"""One line of an answer."""

from typing import NamedTuple


class Said(NamedTuple):
    text: str
    style: str = ""
    is_run: bool = False  # a table shows its cards one at a time
