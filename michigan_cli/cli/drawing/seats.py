"""The board's row for each seat."""

from collections.abc import Sequence
from typing import Literal

from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas, Column, wrap
from michigan_cli.cli.drawing.cards import MARK
from michigan_cli.cli.drawing.columns import span
from michigan_cli.cli.drawing.grid import grid, side_by_side
from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import glued, pairs, signed
from michigan_cli.ledger.results import finals, payouts
from michigan_cli.ledger.state import State
from michigan_cli.night.views import PlayerView, SeatView

SeatForm = Literal["rows", "halves", "line"]
BETWEEN = 3


def seat_lines(canvas: Canvas, state: State, view: SeatView, form: SeatForm, width: int) -> list[Text] | None:
    """None if that form is too wide."""
    names, columns = _columns(state, view)
    if form == "line":
        scores = zip((row.name for row in _rows(view)), columns[0].cells, strict=True)
        words = f"{columns[0].title}: {pairs(scores)}"
        return [canvas.text(line) for line in wrap(canvas.plain(words), width, 2)]
    if form == "rows":
        return canvas.lines(grid(canvas, names, columns, width))
    half, cut = (width - BETWEEN) // 2, -(-len(names.cells) // 2)
    if names.width + span([column for column in columns if not column.optional]) > half:
        return None
    sides = []
    for rows in (slice(cut), slice(cut, None)):
        # Both halves keep the whole column's width, and so drop the same columns.
        first, *rest = (_part(column, rows) for column in (names, *columns))
        sides.append(canvas.lines(grid(canvas, first, rest, half)))
    return side_by_side(sides[0], sides[1], half + BETWEEN)


def _part(column: Column, rows: slice) -> Column:
    pad = str.ljust if column.left else str.rjust
    return column._replace(title=pad(column.title, column.width), cells=column.cells[rows])


def _rows(view: SeatView) -> list[PlayerView]:
    """Those who have left come back for the final results."""
    return [row for row in view.players if row.seated or view.ended]


def _columns(state: State, view: SeatView) -> tuple[Column, list[Column]]:
    """Once the night has ended the figure is the final one, as in the report."""
    rows, value = _rows(view), view.chip_value
    scores = finals(state) if view.ended else {row.player: row.net for row in rows}
    worth = payouts(state) if view.ended else scores
    columns = [_signed("Final" if view.ended else "Score", rows, scores)._replace(bold=True)]
    if worth != scores:
        columns.append(_signed("Payout", rows, worth))
    if rows[0].stack is not None:
        columns.append(Column("Stack", [str(row.stack) for row in rows]))
    if value:
        columns.append(
            Column("Money", ["" if row.computer else value.shown(worth[row.player]) for row in rows])
        )
    if not view.ended:
        by_cards = state.hand.by_cards
        cards = [str(row.cards) for row in rows]
        columns.append(Column("Cards" if by_cards else "Dealt", cards, optional=not by_cards))
        columns.append(_this_hand(view, rows))
    names = [f"{_mark(view, row)} {row.name}{'' if row.seated else ' (left)'}" for row in rows]
    return Column(glued("  Player"), names, left=True), [column for column in columns if any(column.cells)]


def _mark(view: SeatView, row: PlayerView) -> str:
    return MARK if row.player == view.dealer and not view.ended else " "


def _signed(title: str, rows: Sequence[PlayerView], figures: dict[PlayerId, int]) -> Column:
    return Column(title, [signed(figures[row.player]) for row in rows], coloured=True)


def _this_hand(view: SeatView, rows: Sequence[PlayerView]) -> Column:
    if not view.open:
        return Column("To ante", [str(row.ante or "") for row in rows], optional=True)
    taken = {row.player: [pot.pot.label for pot in view.pots if row.player in pot.winners] for row in rows}
    if isinstance(view.widow, e.Sale | e.Swap):
        taken[view.widow.player if isinstance(view.widow, e.Sale) else view.dealer].insert(0, "widow")
    return Column("Took", [" ".join(things) for things in taken.values()], left=True, optional=True)
