"""The board's pots: a card for each, with its chips."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from rich.panel import Panel
from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas, wrap
from michigan_cli.game.text import pairs
from michigan_cli.night.views import PotView

PotForm = Literal["tall", "flat", "bare"]  # four lines, three with the name in the frame, two with no frame
_FRAME = 4  # a border and a space on each side
_Card = tuple[Text, ...]  # its lines, all of one width


def pot_lines(canvas: Canvas, pots: Sequence[PotView], form: PotForm, width: int) -> list[Text]:
    """Rows of cards. A card too wide for the terminal turns them all into words."""
    cards = [_card(canvas, pot.pot.label, pot.chips, bool(pot.winners), form) for pot in pots]
    if any(card is None or card[0].cell_len > width for card in cards):
        words = canvas.plain(f"Pots: {pairs((pot.pot.label, pot.chips) for pot in pots)}")
        return [canvas.text(line) for line in wrap(words, width, 2)]
    gap = Text("  " if form == "bare" else " ")
    rows = _rows(list(filter(None, cards)), width, len(gap))
    return [gap.join(parts) for row in rows for parts in zip(*row, strict=True)]


def _card(canvas: Canvas, label: str, chips: int, is_won: bool, form: PotForm) -> _Card | None:
    too_wide = max(len(label) + 2, len(str(chips))) + _FRAME > canvas.width
    return None if too_wide else _drawn(canvas, label, chips, is_won, form)


@lru_cache(maxsize=256)  # an entry changes few of them
def _drawn(canvas: Canvas, label: str, chips: int, is_won: bool, form: PotForm) -> _Card:
    name = canvas.text(label, "dim" if is_won else "bold")
    figure = Text("-", "dim") if is_won and not chips else Text(str(chips), "bold yellow")
    inside = max(name.cell_len + (2 if form == "flat" else 0), figure.cell_len)
    for text in (figure,) if form == "flat" else (name, figure):
        text.pad_left((inside - text.cell_len + 1) // 2)
        text.align("left", inside)
    if form == "bare":
        return name, figure
    body, title = (figure, name) if form == "flat" else (Text("\n").join([name, figure]), None)
    panel = Panel(body, title=title, width=inside + _FRAME, border_style="dim" if is_won else "none")
    return tuple(canvas.lines(panel))


def _rows(cards: Sequence[_Card], width: int, gap: int) -> Iterator[list[_Card]]:
    row: list[_Card] = []
    room = width
    for card in cards:
        if card[0].cell_len > room:
            yield row
            row, room = [], width
        row.append(card)
        room -= card[0].cell_len + gap
    yield row
