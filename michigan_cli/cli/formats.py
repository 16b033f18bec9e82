"""Which format a report is wanted in, and sending it to the screen or to a file."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse
from michigan_cli.game.text import GLUE, choose, echo, printable
from michigan_cli.store.user_files import user_path, write_text

FORMATS = ("text", "chat", "html", "csv", "json")
_BY_ENDING = {"": "text", "txt": "text", "htm": "html", **{name: name for name in FORMATS if name != "chat"}}


class Wanted(NamedTuple):
    form: str
    output: str | None
    as_json: bool  # on the screen, whatever goes to a file

    @classmethod
    def of(cls, typed: str | None, output: str | None, semicolon: bool, as_json: bool) -> "Wanted":
        output = None if output == "-" else output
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
        return cls(form, output, as_json)

    def deliver(
        self,
        session: Session,
        what: str,
        draw: Callable[[Canvas], None],
        data: Callable[[], object],
        render: Callable[[str], str],
        source: str | None = None,
    ) -> None:
        """Shows or writes the result in the format that is wanted.

        `render` makes a message, a page or a sheet. `source` was read, and is never written over.
        """

        def text() -> str:
            if self.form == "json":
                return json.dumps(data(), ensure_ascii=False, indent=2).replace(GLUE, " ") + "\n"
            if self.form != "text":
                return render(self.form)
            draw(Canvas(page := io.StringIO(), width=80, colour=False))
            return page.getvalue()

        output, read = self.output, None if source is None else user_path(source)
        kept = None if output is None else write_text(user_path(output), text(), read)
        if self.as_json or (self.form == "json" and output is None):
            session.print_json(data())
        elif output is not None:
            session.say(f"Wrote {what} to {printable(output)}.")
        elif self.form == "text":
            draw(session.out)
        else:
            session.print_file(text())
        session.kept_as(output or "", kept)
