"""A list of things to type, each with its meaning."""

from collections.abc import Mapping

from rich.cells import cell_len

from michigan_cli.cli.drawing.canvas import Canvas, wrap

_LEAST_FOR_A_MEANING = 36


def draw_terms(canvas: Canvas, meanings: Mapping[str, str], widest: int = 30, indent: int = 0) -> None:
    """Side by side. The meaning goes below a term wider than `widest`, and below all on a narrow screen.

    A table would fold or cut the terms, which are there to be copied.
    """
    width = min(canvas.width, 100)
    column = max((size for size in map(cell_len, meanings) if size <= widest), default=0) + 2 + indent
    beside = width - column >= _LEAST_FOR_A_MEANING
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
