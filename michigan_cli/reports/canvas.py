"""Text on a terminal of any width and encoding. Names stay text, and no number is ever cut."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import IO, NamedTuple

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.text import Text

GLUE = "\x1f"  # a space that wrapping does not break
_LETTERS = {
    "♣": "c",
    "♦": "d",
    "♥": "h",
    "♠": "s",
    "→": "->",
    "·": ".",
    "▶": ">",
    "±": "+/-",
    "’": "'",
    "ß": "ss",
}
_RED_CARD = r"(?:10|[2-9JQKA])?[♦♥]"
_GAP = 2
_NARROWEST_NAME = 14


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def pairs(items: Iterable[tuple[str, object]]) -> str:
    """Alice 2, Computer 1: 3. Each is kept on one line, and two numbers never run together."""
    return ", ".join(
        glued(f"{name}{':' * (name[-1:].isdigit() and isinstance(value, int))} {value}")
        for name, value in items
    )


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """Breaks at spaces. A glued group too long for a line breaks at its own; a single word never does."""
    words = []
    for word in text.split(" "):
        fits = cell_len(word.replace(GLUE, " ")) <= width - indent
        words += [word.replace(GLUE, " ")] if fits else word.split(GLUE)
    lines = [words[0]]
    for word in words[1:]:
        if cell_len(lines[-1]) + 1 + cell_len(word) <= width or not lines[-1].strip():
            lines[-1] += " " + word
        else:
            lines.append(" " * indent + word)
    return [line.rstrip() for line in lines]


class Column(NamedTuple):
    title: str
    cells: Sequence[str]
    left: bool = False
    optional: bool = False  # dropped when the width runs out; any other column moves to a block below
    bold: bool = False


class Canvas:
    def __init__(self, file: IO[str], width: int | None = None, colour: bool = True) -> None:
        terminal = None if colour else False
        self.console = Console(
            file=file, width=width, force_terminal=terminal, markup=False, emoji=False, highlight=False
        )

    @property
    def width(self) -> int:
        return max(self.console.width, 20)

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

    def write(self, text: str | Text, style: str = "", end: str = "\n") -> None:
        """As it is, unwrapped."""
        if isinstance(text, str):
            text = Text(self.plain(text).replace(GLUE, " "), style)
        if self.console.is_terminal:
            text.highlight_regex(_RED_CARD, "red")
            self.console.print(text, soft_wrap=True, end=end)
        else:
            self.console.file.write(text.plain + end)

    def wrapped(self, text: str, indent: int = 2) -> str:
        return "\n".join(wrap(self.plain(text), self.width, indent))

    def say(self, text: str = "", style: str = "", indent: int = 2) -> None:
        self.write(self.wrapped(text, indent), style)

    def heading(self, text: str) -> None:
        self.write("")
        self.say(text, "bold underline", indent=0)

    def grid(self, names: Column, columns: Sequence[Column]) -> None:
        """A table whose first column may fold onto further lines."""
        names, *columns = (
            column._replace(title=self.plain(column.title), cells=[self.plain(cell) for cell in column.cells])
            for column in (names, *columns)
        )
        least = min(_width(names), _NARROWEST_NAME)
        while least + _span(columns) > self.width and any(column.optional for column in columns):
            del columns[max(place for place, column in enumerate(columns) if column.optional)]
        blocks: list[list[Column]] = [[]]
        for column in columns:
            if blocks[-1] and least + _span([*blocks[-1], column]) > self.width:
                blocks.append([])
            blocks[-1].append(column)
        for block in blocks:
            if block is not blocks[0]:
                self.write("")
            self._block(names, block, max(min(_width(names), self.width - _span(block)), 4))

    def _block(self, names: Column, columns: Sequence[Column], name_width: int) -> None:
        widths = [_width(column) for column in columns]
        for row in range(-1, len(names.cells)):
            name = names.title if row < 0 else names.cells[row]
            first, *more = _folded(name, name_width)
            text = Text(first + " " * (name_width - cell_len(first)), "dim" if row < 0 else "")
            for column, width in zip(columns, widths, strict=True):
                cell = column.title if row < 0 else column.cells[row]
                padding = " " * (width - cell_len(cell))
                text.append(
                    " " * _GAP + (cell + padding if column.left else padding + cell), "bold" * column.bold
                )
            text.rstrip()
            self.write(text)
            for line in more:
                self.write(line)


def _folded(name: str, width: int) -> list[str]:
    lines = wrap(name, width)
    return lines if max(map(cell_len, lines)) <= width else chop_cells(name, width)


def _width(column: Column) -> int:
    return max(map(cell_len, [column.title, *column.cells]))


def _span(columns: Sequence[Column]) -> int:
    return sum(_GAP + _width(column) for column in columns)


def _stand_in(char: str) -> str:
    if char in _LETTERS:
        return _LETTERS[char]
    if unicodedata.category(char) in ("Sc", "Mn"):
        return ""
    return re.sub("[^ -~]", "", unicodedata.normalize("NFKD", char)) or "?"
