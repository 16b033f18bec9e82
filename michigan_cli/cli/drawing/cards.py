"""Cards for the eye: the pots, the cards played by suit, a player's own hand, and a run."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from rich.cells import cell_len
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas, wrap
from michigan_cli.game.cards import (
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    each,
    label,
    rank_label,
    sorted_hand,
    suit_of,
)
from michigan_cli.game.text import glued, pairs
from michigan_cli.night.views import PotView, SeatView

PotForm = Literal["tall", "flat", "line"]
MARK = "▶"
PLAYED_WIDTH = 28
_MARKED = r"[▶>](?:10|[2-9JQKA])[♣♦♥♠cdhs]"
_FRAME = 4  # a border and a space on each side


def pot_lines(canvas: Canvas, pots: Sequence[PotView], form: PotForm, width: int) -> list[Text]:
    """Rows of cards, each with its chips. A card too wide for the terminal turns them all into words."""
    cards = [] if form == "line" else [_pot_card(canvas, pot, form) for pot in pots]
    if not cards or any(size > width for _, size in cards):
        words = canvas.plain(f"Pots: {pairs((pot.pot.label, pot.chips) for pot in pots)}")
        return [canvas.text(line) for line in wrap(words, width, 2)]
    lines = []
    for row in _rows(cards, width):
        table = Table.grid(padding=(0, 1, 0, 0))
        table.add_row(*row)
        lines += canvas.lines(table)
    return lines


def _pot_card(canvas: Canvas, pot: PotView, form: PotForm) -> tuple[Panel, int]:
    name = canvas.text(pot.pot.label, "dim" if pot.winners else "bold")
    chips = Text("-", "dim") if pot.winners and not pot.chips else Text(str(pot.chips), "bold yellow")
    border = "dim" if pot.winners else "none"
    if form == "flat":
        size = max(name.cell_len + 2, chips.cell_len) + _FRAME
        chips.pad_left((size - _FRAME - chips.cell_len + 1) // 2)
        return Panel(chips, title=name, width=size, border_style=border), size
    size = max(name.cell_len, chips.cell_len) + _FRAME
    chips.pad_left((size - _FRAME - chips.cell_len + 1) // 2)
    return Panel(Text("\n").join([name, chips]), width=size, border_style=border), size


def _rows(cards: Sequence[tuple[Panel, int]], width: int) -> Iterator[list[Panel]]:
    row: list[Panel] = []
    room = width
    for card, size in cards:
        if size > room:
            yield row
            row, room = [], width
        row.append(card)
        room -= size + 1
    yield row


def played_lines(canvas: Canvas, view: SeatView) -> list[Text]:
    played = sum(card for run in view.runs for _, card in run.plays)
    if not played | view.known_dead:
        return []
    lines = [Text("Played (x is a known stop):", "dim")]
    for symbol, suit in zip(SUIT_SYMBOLS, SUITS, strict=True):
        line = Text.assemble(canvas.text(symbol))
        for card in each(suit):
            rank = rank_label(card)
            sign, style = ("x", "yellow") if card & view.known_dead else (canvas.plain("·"), "dim")
            line.append(*((f" {rank}",) if card & played else (sign.rjust(len(rank) + 1), style)))
        lines.append(line)
    return lines


def own_hand_lines(canvas: Canvas, view: SeatView) -> list[Text]:
    """Legal leads are marked three ways, for terminals and eyes without colour."""
    if not view.cards:
        return []
    suits = [
        glued(" ".join((MARK if card & view.legal else "") + label(card) for card in each(view.cards & suit)))
        for suit in SUITS
        if view.cards & suit
    ]
    lines = [f"Your hand: {', '.join(suits)}"]
    if view.legal:
        leads = ((label(card), f"({SUIT_LETTERS[suit_of(card)]})") for card in each(view.legal))
        lines.append(f"Legal leads: {pairs(leads)}")
    return [_highlighted(canvas, line) for text in lines for line in canvas.wrapped(text).split("\n")]


def hand_text(cards: int) -> str:
    return ", ".join(map(glued, sorted_hand(cards)))


def run_pieces(canvas: Canvas, text: str, run: Sequence[Card], marked: Collection[Card]) -> list[Text]:
    """The sentence of a run, cut after each of its cards."""
    words, at = canvas.plain(text), 0
    names = [canvas.plain(label(card)) for card in run]
    for card, name in zip(run, names, strict=True):
        if (found := words.find(name, at)) >= 0:
            mark = canvas.plain(MARK) if card in marked else ""
            words, at = words[:found] + mark + words[found:], found + cell_len(mark + name)
    whole, cuts = _highlighted(canvas, canvas.wrapped(words)), [0]
    for name in names:
        if (found := whole.plain.find(name, cuts[-1])) >= 0:
            cuts.append(found + len(name))
    return list(whole.divide(cuts[1:]))


def _highlighted(canvas: Canvas, text: str) -> Text:
    styled = canvas.text(text)
    styled.highlight_regex(_MARKED, "bold reverse")
    return styled
