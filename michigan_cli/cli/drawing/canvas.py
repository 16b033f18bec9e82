"""Text and tables on a terminal of any width and encoding. Names stay text, and no number is ever cut.

With TERM=dumb, as for a screen reader, a canvas is `in_sentences`: a row of a table becomes a sentence, no
line is wrapped, and whoever draws a box or a chart leaves it out.
"""

import errno
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import zip_longest
from typing import IO, TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, chop_cells
from rich.console import Console, Group, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from michigan_cli.game.text import GLUE, ordinal, set_apart

GAP = 2
_NARROWEST_NAME = 14


class Column(NamedTuple):
    title: str
    cells: Sequence[str]
    left: bool = False
    optional: bool = False  # dropped when the width runs out; any other column moves to a block below
    bold: bool = False
    coloured: bool = False  # by its sign

    @property
    def width(self) -> int:
        return max(map(cell_len, [self.title, *self.cells]))


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """The text in lines, broken at spaces.

    A glued group too long for a line breaks at its own; a word never does.
    """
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


def folded(name: str, width: int) -> list[str]:
    if cell_len(name) <= width:
        return [name]
    lines = wrap(name, width, indent=2 if width > _NARROWEST_NAME else 0)
    return lines if max(map(cell_len, lines)) <= width else chop_cells(name, width)


def span(columns: Sequence[Column]) -> int:
    return sum(GAP + column.width for column in columns)


def blocks(names: Column, columns: Sequence[Column], width: int) -> list[list[Column]]:
    """The columns that fit beside the names, then those that go below."""
    least, kept = min(names.width, _NARROWEST_NAME), list(columns)
    while least + span(kept) > width and any(column.optional for column in kept):
        del kept[max(place for place, column in enumerate(kept) if column.optional)]
    found: list[list[Column]] = [[]]
    for column in kept:
        if found[-1] and least + span([*found[-1], column]) > width:
            found.append([])
        found[-1].append(column)
    return found


if TYPE_CHECKING:
    from rich.table import Table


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

_ISOLATING_MARKS = "\u2068\u2069"


ON_WINDOWS = os.name == "nt"


class CannotPrint(Exception):
    """The output cannot be written. No OSError, so that it is never taken for a failure to store."""

    def __init__(self, error: OSError) -> None:
        super().__init__((error.strerror or str(error)).lower())
        # Windows reports a closed pipe as an invalid argument.
        self.pipe_closed = error.errno == errno.EPIPE or (ON_WINDOWS and error.errno == errno.EINVAL)


class Canvas:
    def __init__(
        self, file: IO[str], width: int | None = None, colour: bool = True, in_sentences: bool = False
    ) -> None:
        self.in_sentences = in_sentences
        terminal = None if colour else False
        self.console = Console(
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
        """The text with letters for the symbols and accents that the terminal cannot encode."""
        if self.can_show(text):
            return text
        return "".join(char if self.can_show(char) else _stand_in(char) for char in text)

    def text(self, text: str, style: str = "") -> Text:
        """The text, ready to be measured and drawn."""
        styled = Text(self.plain(text).replace(GLUE, " "), style)
        styled.highlight_regex(_RED_CARD, "red")
        return styled

    def write(self, text: str | Text, style: str = "", end: str = "\n") -> None:
        """Prints the text as it is, unwrapped."""
        if isinstance(text, str):
            text = self.text(text, style)
        if self.tape is not None:
            self.tape.append(Text.assemble(text, end))
        if self.console.legacy_windows:  # it is coloured by calls, not by codes
            self.console.print(text, end=end, soft_wrap=True)
        elif self.console.is_terminal:
            pieces = Text.assemble(text, end).render(self.console)
            isolated = [Segment(self._isolated(piece.text), piece.style) for piece in pieces]
            with self.console.capture() as styled:
                self.console.print(Segments(isolated), crop=False, end="")
            self.send(styled.get())
        else:
            self.send(self._isolated(text.plain) + end)

    def send(self, text: str | bytes) -> None:
        """Prints at once.

        Rich would answer a closed pipe by exiting 1, though an entry may have been stored.
        """
        file = self.console.file
        try:
            file.write(text) if isinstance(text, str) else file.buffer.write(text)  # type: ignore[attr-defined]
            file.flush()
        except OSError as error:
            # Or Python would fail on the same bytes again on its way out.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), file.fileno())
            raise CannotPrint(error) from None

    def _isolated(self, text: str) -> str:
        return text if text.isascii() or not self.can_show(_ISOLATING_MARKS) else set_apart(text)

    def write_lines(self, lines: Sequence[Text]) -> None:
        if lines:
            self.write(Text("\n").join(lines))

    def wrapped(self, text: str, indent: int = 2) -> str:
        if self.in_sentences:
            return re.sub(f"[ {GLUE}]+", " ", self.plain(text)).strip()
        return "\n".join(wrap(self.plain(text), self.width, indent))

    def height_of(self, texts: Iterable[str]) -> int:
        """The lines that it takes to `say` those that are not empty."""
        return sum(self.wrapped(text).count("\n") + 1 for text in texts if text)

    def say(self, text: str = "", style: str = "", indent: int = 2) -> None:
        self.write(self.wrapped(text, indent), style)

    def as_title(self, text: str) -> str:
        """The title of what follows. In sentences a colon marks it, since no style does."""
        return f"{text}:" if self.in_sentences else text

    def heading(self, text: str) -> None:
        self.write("")
        self.say(self.as_title(text), "bold underline", indent=0)

    def lines(self, drawing: RenderableType) -> list[Text]:
        """What Rich makes of a table or a panel at this width."""
        rows = self.console.render_lines(drawing, self.console.options.update_width(self.width), pad=False)
        lines = [Text.assemble(*((piece.text, piece.style or "") for piece in row)) for row in rows]
        for line in lines:
            line.rstrip()
        return lines

    def grid(self, names: Column, columns: Sequence[Column]) -> None:
        self.write_lines(self.grid_lines(names, columns))

    def grid_lines(self, names: Column, columns: Sequence[Column]) -> list[Text]:
        """A table whose first column may fold onto further lines."""
        if self.in_sentences:
            rows = range(len(names.cells))
            return [self.text(self.wrapped(_row_as_a_sentence(names, columns, row))) for row in rows]
        return self.lines(grid(self, names, columns, self.width))


def _row_as_a_sentence(names: Column, columns: Sequence[Column], row: int) -> str:
    """A table's row in words, like "Ann: score +4, money $1.00." """
    parts = [f"{column.title.lower()} {column.cells[row]}" for column in columns if column.cells[row]]
    return f"{names.cells[row]}: {', '.join(parts)}."


def ranked(canvas: Canvas, places: Sequence[tuple[int, str]]) -> Column:
    """The first column of a table of standings, from each rank and name."""
    if canvas.in_sentences:
        return Column("Player", [f"{ordinal(rank)}, {name}" for rank, name in places])
    width = len(str(max((rank for rank, _ in places), default=0)))
    return Column(f"{'':{width}} Player", [f"{rank:{width}} {name}" for rank, name in places])


def _stand_in(char: str) -> str:
    if char in _LETTERS:
        return _LETTERS[char]
    if unicodedata.category(char) in ("Sc", "Mn"):
        return ""
    return re.sub("[^ -~]", "", unicodedata.normalize("NFKD", char)) or "?"


_COLOUR_OF_SIGN = {"+": "green", "-": "red"}
_LEAST_NAME = 4


def grid(canvas: Canvas, names: Column, columns: Sequence[Column], width: int) -> Group:
    """A table to draw.

    Rich's `Table` is given only columns that fit: left to itself it would cut -1200 to -12…
    """
    names, *columns = (
        column._replace(title=canvas.plain(column.title), cells=[canvas.plain(cell) for cell in column.cells])
        for column in (names, *columns)
    )
    parts: list[RenderableType] = []
    for block in blocks(names, columns, width):
        parts += [Text(), _table(canvas, names, block, width)]
    return Group(*parts[1:])


def _table(canvas: Canvas, names: Column, columns: Sequence[Column], width: int) -> "Table":
    from rich.table import Table  # slow to load, and most commands draw none

    name_width = max(min(names.width, width - span(columns)), min(names.width, _LEAST_NAME))
    # A figure wider than the whole terminal goes on below. It is the only one that ever folds.
    most = width - name_width - GAP
    table = Table.grid(padding=(0, GAP, 0, 0))
    table.add_column(width=name_width, overflow="fold")
    for column in columns:
        table.add_column(
            width=min(column.width, most), justify="left" if column.left else "right", overflow="fold"
        )
    if names.title or any(column.title for column in columns):
        titles = ["\n".join(folded(names.title, name_width)), *(column.title for column in columns)]
        table.add_row(*(canvas.text(title, "dim") for title in titles))
    for row, name in enumerate(names.cells):
        cells = [canvas.text(column.cells[row], _style(column, column.cells[row])) for column in columns]
        table.add_row(canvas.text("\n".join(folded(name, name_width)), _style(names, name)), *cells)
    return table


def _style(column: Column, cell: str) -> str:
    colour = _COLOUR_OF_SIGN.get(cell[:1], "") if column.coloured else ""
    return f"bold {colour}" if column.bold else colour


def side_by_side(left: Sequence[Text], right: Sequence[Text], at: int) -> list[Text]:
    """Two blocks of lines as one. The right-hand lines start in that column."""
    return [
        Text.assemble(one, " " * (at - one.cell_len), other) if other else one
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]


def draw_terms(
    canvas: Canvas, meanings: Mapping[str, str], widest: int = 30, indent: int = 0, least: int = 36
) -> None:
    """Draws terms beside their meanings.

    The meaning goes below a term wider than `widest`, or with under `least` columns.

    A table would fold or cut the terms, which are there to be copied.
    """
    if canvas.in_sentences:
        for term, meaning in meanings.items():
            canvas.say(f"{term}: {meaning}")
        return
    width = min(canvas.width, 100)
    column = max((size for size in map(cell_len, meanings) if size <= widest), default=0) + 2 + indent
    beside = width - column >= least
    margin = column if beside else indent + 2
    for term, meaning in meanings.items():
        first, *rest = wrap(canvas.plain(meaning), width - margin, 0)
        if beside and cell_len(term) <= widest:
            canvas.write(" " * indent + term, "bold", end="")
            canvas.write(" " * (column - indent - cell_len(term)) + first)
        else:
            canvas.write(" " * indent + term, "bold")
            rest.insert(0, first)
        for line in rest:
            canvas.write(" " * margin + line)
