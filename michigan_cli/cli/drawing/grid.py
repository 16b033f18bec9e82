"""Rich's `Table`, given only columns that fit: left to itself it would cut -1200 to -12…"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Protocol

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from michigan_cli.cli.drawing.columns import GAP, Column, blocks, folded, span

_COLOUR_OF_SIGN = {"+": "green", "-": "red"}
_LEAST_NAME = 4


class Lettering(Protocol):
    """What a table needs of a `Canvas`."""

    def plain(self, text: str) -> str: ...

    def text(self, text: str, style: str = "") -> Text: ...


def grid(canvas: Lettering, names: Column, columns: Sequence[Column], width: int) -> Group:
    names, *columns = (
        column._replace(title=canvas.plain(column.title), cells=[canvas.plain(cell) for cell in column.cells])
        for column in (names, *columns)
    )
    parts: list[RenderableType] = []
    for block in blocks(names, columns, width):
        parts += [Text(), _table(canvas, names, block, width)]
    return Group(*parts[1:])


def _table(canvas: Lettering, names: Column, columns: Sequence[Column], width: int) -> Table:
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
    """The right-hand lines start in that column."""
    return [
        Text.assemble(one, " " * (at - one.cell_len), other) if other else one
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]
