"""Fitting words and columns into a width, before anything is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from michigan_cli.game.text import GLUE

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
