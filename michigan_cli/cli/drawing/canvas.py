"""Text on a terminal of any width and encoding. Names stay text, and no number is ever cut."""

import errno
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from michigan_cli.cli.drawing.columns import Column, wrap
from michigan_cli.game.text import GLUE, LEFTWARD_NAME

if TYPE_CHECKING:
    from michigan_cli.wording.voice import Said

__all__ = ["STYLES", "Canvas", "Column", "wrap"]

STYLES = {
    "headline": "",
    "news": "",
    "instruction": "bold",
    "standing": "",
    "tip": "dim",
    "warning": "yellow",
}
_LETTERS = {
    "♣": "c",
    "♦": "d",
    "♥": "h",
    "♠": "s",
    "→": "->",
    "·": ".",
    "•": "*",
    "▶": ">",
    "±": "+/-",
    "’": "'",
    "ß": "ss",
    GLUE: GLUE,
}
_RED_CARD = r"(?:10|[2-9JQKA])?[♦♥]"

_ISOLATED = "\u2068\\g<0>\u2069"


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit 1, though the entry may be stored."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


class Canvas:
    def __init__(self, file: IO[str], width: int | None = None, colour: bool = True) -> None:
        terminal = None if colour else False
        self.console = _Console(
            file=file,
            width=width,
            force_terminal=terminal,
            # Rich would take a pipe or a file on Windows for an old console, and draw it otherwise.
            legacy_windows=None if file.isatty() else False,
            markup=False,
            emoji=False,
            highlight=False,
        )
        self.tape: list[Text] | None = None  # while it is a list, it gets a copy of all that is written

    @property
    def width(self) -> int:
        return max(self.console.width, 20)

    @contextmanager
    def untaped(self) -> Iterator[None]:
        tape, self.tape = self.tape, None
        try:
            yield
        finally:
            self.tape = tape

    def can_show(self, text: str) -> bool:
        try:
            text.encode(self.console.encoding)
        except UnicodeError:
            return False
        return True

    def plain(self, text: str) -> str:
        """Letters for the symbols and accents that the terminal cannot encode."""
        if self.can_show(text):
            return text
        return "".join(char if self.can_show(char) else _stand_in(char) for char in text)

    def text(self, text: str, style: str = "") -> Text:
        """Ready to be measured and drawn."""
        styled = Text(self.plain(text).replace(GLUE, " "), style)
        styled.highlight_regex(_RED_CARD, "red")
        return styled

    def write(self, text: str | Text, style: str = "", end: str = "\n") -> None:
        """As it is, unwrapped."""
        if isinstance(text, str):
            text = self.text(text, style)
        if self.tape is not None:
            self.tape.append(Text.assemble(text, end))
        if self.console.is_terminal:
            pieces = Text.assemble(text, end).render(self.console)
            isolated = [Segment(self._isolated(piece.text), piece.style) for piece in pieces]
            self.console.print(Segments(isolated), crop=False, end="")
        else:
            self.console.file.write(self._isolated(text.plain) + end)

    def _isolated(self, text: str) -> str:

        if text.isascii() or not self.can_show(_ISOLATED):
            return text
        return LEFTWARD_NAME.sub(_ISOLATED, text)

    def wrapped(self, text: str, indent: int = 2) -> str:
        return "\n".join(wrap(self.plain(text), self.width, indent))

    def say(self, text: str = "", style: str = "", indent: int = 2) -> None:
        self.write(self.wrapped(text, indent), style)

    def tell(self, sentences: Iterable["Said"]) -> None:
        """Without their suggestions."""
        for said in sentences:
            self.say(said.text, STYLES[said.role])

    def heading(self, text: str) -> None:
        self.write("")
        self.say(text, "bold underline", indent=0)

    def lines(self, drawing: RenderableType) -> list[Text]:
        """What Rich makes of a table or a panel at this width."""
        rows = self.console.render_lines(drawing, self.console.options.update_width(self.width), pad=False)
        lines = [Text.assemble(*((piece.text, piece.style or "") for piece in row)) for row in rows]
        for line in lines:
            line.rstrip()
        return lines

    def draw(self, drawing: RenderableType) -> None:
        self.write(Text("\n").join(self.lines(drawing)))

    def grid(self, names: Column, columns: Sequence[Column]) -> None:
        """A table whose first column may fold onto further lines."""
        # Most commands draw no table, and so need not load Rich's.
        from michigan_cli.cli.drawing.grid import grid

        self.draw(grid(self, names, columns, self.width))


def _stand_in(char: str) -> str:
    if char in _LETTERS:
        return _LETTERS[char]
    if unicodedata.category(char) in ("Sc", "Mn"):
        return ""
    return re.sub("[^ -~]", "", unicodedata.normalize("NFKD", char)) or "?"
