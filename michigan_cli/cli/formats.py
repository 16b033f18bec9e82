"""Which format a report is wanted in, and its text for a file."""

import io
import json
from collections.abc import Callable
from pathlib import Path

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.game.errors import Misuse
from michigan_cli.game.text import GLUE, choose, echo

FORMATS = ("text", "html", "csv", "json")
_BY_ENDING = {"": "text", "txt": "text", "htm": "html", **{name: name for name in FORMATS}}


def chosen_format(typed: str | None, output: str | None, semicolon: bool, as_json: bool) -> str:
    ending = Path(output or "").suffix.lower().lstrip(".")
    if typed is not None:
        form = choose(typed, FORMATS, "a format")
    elif ending not in _BY_ENDING:
        hint = "End the name in .txt, .html, .csv or .json, or add --format."
        raise Misuse(f"No format goes with the ending {echo('.' + ending)}.", hint)
    elif (form := _BY_ENDING[ending]) == "text":
        form = "csv" if semicolon else "json" if as_json else form
    if semicolon and form != "csv":
        raise Misuse(f"--semicolon is for CSV, and this is {form}.", "Leave it out, or add --format csv.")
    if as_json and form != "json" and output is None:
        raise Misuse(f"--json contradicts --format {form}.", "Give one of them.")
    return form


def as_json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2).replace(GLUE, " ") + "\n"


def as_text(draw: Callable[[Canvas], None]) -> str:
    text = io.StringIO()
    draw(Canvas(text, width=80, colour=False))
    return text.getvalue()
