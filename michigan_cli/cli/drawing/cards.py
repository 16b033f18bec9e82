"""Cards for the eye: the cards played by suit, a player's own hand, and a run."""

from collections.abc import Collection, Sequence

from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas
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
from michigan_cli.night.views import SeatView

MARK = "▶"
PLAYED_WIDTH = 28
_MARKED = r"[▶>](?:10|[2-9JQKA])[♣♦♥♠cdhs]"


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
            words, at = words[:found] + mark + words[found:], found + len(mark + name)
    whole, cuts = _highlighted(canvas, canvas.wrapped(words)), [0]
    for name in names:
        if (found := whole.plain.find(name, cuts[-1])) >= 0:
            cuts.append(found + len(name))
    return list(whole.divide(cuts[1:]))


def _highlighted(canvas: Canvas, text: str) -> Text:
    styled = canvas.text(text)
    styled.highlight_regex(_MARKED, "bold reverse")
    return styled
