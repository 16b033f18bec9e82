"""What a player looks at before choosing: the played cards by suit, the counts, and in `play` the hand."""

from rich.text import Text

from michigan_cli.cli.answers.chips import pots_text, scores_text
from michigan_cli.engine.play import Play
from michigan_cli.game.cards import (
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    Cards,
    each,
    label,
    rank_label,
    suit_of,
)
from michigan_cli.ledger.books import Books
from michigan_cli.reports.canvas import Canvas, glued, pairs

_LEGAL = r"[▶>]\S+"


def _cell(play: Play, card: Card) -> str:
    return rank_label(card) if card & play.played else "x" if card & play.shown_dead else "·"


def draw_board(canvas: Canvas, books: Books) -> None:
    hand, play = books.hand, books.hand.play
    assert play is not None
    canvas.write("")
    if play.runs:
        canvas.say("Played (x is a known stop):", "dim")
        for symbol, suit in zip(SUIT_SYMBOLS, SUITS, strict=True):
            canvas.write(f" {symbol}" + "".join(f"{_cell(play, card):>3}" for card in each(suit)))
    left = list(zip(map(books.roster.name, hand.table.seats), play.cards_left(), strict=True))
    canvas.say(f"Cards: {pairs([*left, ('widow', hand.table.widow_size)])}.")
    canvas.say(f"Pots: {pots_text(hand.pots_lying())}.")
    if books.new.program_deals and not play.runs:
        canvas.say(f"Scores: {scores_text(books)}.")


def draw_own_hand(canvas: Canvas, cards: Cards, legal: Cards) -> None:
    suits = [
        glued(" ".join("▶" * bool(card & legal) + label(card) for card in each(cards & suit)))
        for suit in SUITS
        if cards & suit
    ]
    text = Text(canvas.wrapped(f"Your hand: {', '.join(suits)}"))
    text.highlight_regex(_LEGAL, "bold green reverse")
    canvas.write(text)
    if legal:
        canvas.say(
            f"Legal leads: {pairs((label(card), f'({SUIT_LETTERS[suit_of(card)]})') for card in each(legal))}"
        )
