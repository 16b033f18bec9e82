"""`report`"""

import io
import json
from pathlib import Path

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import choose, echo, printable
from michigan_cli.ledger.books import Books
from michigan_cli.night.files import read_whole_file, user_path, write_file
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.reports.canvas import Canvas
from michigan_cli.reports.data import report_data
from michigan_cli.reports.sheet import render_sheet
from michigan_cli.reports.summary import Result, Summary, summarize
from michigan_cli.reports.text import draw_player, draw_report

FORMATS = ("text", "html", "csv", "json")
_BY_ENDING = {"": "text", "txt": "text", "htm": "html", **{name: name for name in FORMATS}}


def run_report(session: Session, line: Line) -> None:
    output = None if line.option("output") == "-" else line.option("output")
    form = _format(line, output)
    if line.words and "night" in line.options:
        raise line.misuse("A report is of a file or of a stored night, not both.")
    source = exactly(line, 1)[0] if line.words else None
    books = (session.ledger(line) if source is None else read_whole_file(source)[0]).books
    summary = summarize(books)
    player = _player(line, books, summary)
    if output is not None:
        write_file(output, _rendered(form, summary, player), None if source is None else user_path(source))
    if "json" in line.options or (form == "json" and output is None):
        session.print_json(report_data(summary, player))
    elif output is not None:
        session.say(f"Wrote the report of {summary.night} to {printable(output)}.")
    elif form == "text":
        _draw(session.out, summary, player)
    else:
        session.print_file(_rendered(form, summary, player))
    if books.hand.open:
        session.warn(
            f"Hand {books.hand.number} is still open, and is left out. To finish it, type: michigan settle"
        )


def _format(line: Line, output: str | None) -> str:
    ending = Path(output or "").suffix.lower().lstrip(".")
    as_json = "json" in line.options
    if (typed := line.option("format")) is not None:
        form = choose(typed, FORMATS, "a format")
    elif ending in _BY_ENDING:
        form = "json" if as_json and _BY_ENDING[ending] == "text" else _BY_ENDING[ending]
    else:
        hint = "End the name in .txt, .html, .csv or .json, or add --format."
        raise Misuse(f"No format goes with the ending {echo('.' + ending)}.", hint)
    if as_json and form != "json" and output is None:
        raise Misuse(f"--json contradicts --format {form}.", "Give one of them.")
    if form == "html" and "player" in line.options:
        raise Misuse(
            "The page is for the whole table, not for one player.", "Use text, csv or json with --player."
        )
    return form


def _player(line: Line, books: Books, summary: Summary) -> Result | None:
    if (typed := line.option("player")) is None:
        return None
    name = books.roster.name(books.roster.find(typed, books.players()))
    for result in summary.players:
        if result.name == name:
            return result
    raise Refusal(f"{name} has not sat down yet.", "For the whole table, type: michigan report")


def _draw(canvas: Canvas, summary: Summary, player: Result | None) -> None:
    if player:
        draw_player(canvas, summary, player)
    else:
        draw_report(canvas, summary)


def _rendered(form: str, summary: Summary, player: Result | None) -> str:
    if form == "html":
        from michigan_cli.reports.page import render_page

        return render_page(summary)
    if form == "csv":
        return render_sheet(summary, player)
    if form == "json":
        return json.dumps(report_data(summary, player), ensure_ascii=False, indent=2) + "\n"
    text = io.StringIO()
    _draw(Canvas(text, width=80, colour=False), summary, player)
    return text.getvalue()
