"""The board of `table` and `status`: the pots as cards, a row for each player, and the cards in play."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Literal

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas, Column, grid, side_by_side, span, wrap
from michigan_cli.game import entries as e
from michigan_cli.game.cards import (
    SUIT_SYMBOLS,
    SUITS,
    Card,
    each,
    label,
    rank_label,
    sorted_hand,
)
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import glued, pairs, signed
from michigan_cli.night.views import PlayerView, PotView, SeatView
from michigan_cli.wording.table import (
    board_footer,
    board_in_sentences,
    board_title,
    own_hand,
    played_in_sentences,
)
from michigan_cli.wording.voice import Said

PotForm = Literal["tall", "flat", "bare"]  # four lines, three with the name in the frame, two with no frame
SeatForm = Literal["rows", "halves", "line"]
_WIDEST = 80
_NARROWEST = 36  # below this there is no room for a frame
_ROOM_FOR_PLAYED = 72  # beside the seats
_FRAME, _FRAME_LINES, _TITLE_FRAME = 4, 2, 6
# The roomiest first.
_FORMS: tuple[tuple[PotForm, SeatForm], ...] = (
    ("tall", "rows"),
    ("flat", "rows"),
    ("tall", "halves"),
    ("flat", "halves"),
    ("bare", "rows"),
    ("bare", "halves"),
)


class Board:
    def __init__(self, canvas: Canvas, view: SeatView) -> None:
        self.canvas, self.view = canvas, view
        self._has_frame = canvas.width >= _NARROWEST
        self._width = min(canvas.width, _WIDEST) - (_FRAME if self._has_frame else 0)
        self._pots, self._seats = cache(self._pot_lines), cache(self._seat_lines)

    def within(self, height: int) -> list[Text]:
        """The roomiest form with a row for each player. Empty if none fits."""
        for pot_form, seat_form in _FORMS:
            if (seats := self._seats(seat_form)) and len(seats) + _FRAME_LINES <= height:
                lines = [*self._pots(pot_form), *seats]
                if len(lines) + _FRAME_LINES <= height:
                    return self._framed(lines)
        return []

    def whole(self) -> list[Text]:
        """A row for each player, however tall that is."""
        return self._framed([*self._pots("bare"), *self._seats("rows")])

    def scores_only(self) -> list[Text]:
        return self._framed([*self._pots("bare"), *self._seats("line")])

    def _pot_lines(self, form: PotForm) -> list[Text]:
        return [] if self.view.ended else pot_lines(self.canvas, self.view.pots, form, self._width)

    def _seat_lines(self, form: SeatForm) -> list[Text]:
        played, width = played_lines(self.canvas, self.view), self._width
        beside = bool(played) and form == "rows" and width >= _ROOM_FOR_PLAYED
        room = width - PLAYED_WIDTH - BETWEEN if beside else width
        seats = seat_lines(self.canvas, self.view, form, room)
        if seats is None:
            return []
        return side_by_side(seats, played, width - PLAYED_WIDTH) if beside else [*seats, *played]

    def _framed(self, lines: list[Text]) -> list[Text]:
        legend = [f"{COMPUTER} computer"] * any(row.computer for row in _rows(self.view))
        title, footer = (
            self._that_fit(*board_title(self.view)),
            self._that_fit(*legend, *board_footer(self.view)),
        )
        if not self._has_frame:
            return [self.canvas.text(title, "bold"), *lines, self.canvas.text(footer, "dim")]
        panel = Panel(
            Text("\n", no_wrap=True).join(lines),
            title=Text(title, "bold not dim"),
            title_align="left",
            subtitle=Text(footer),
            subtitle_align="right",
            border_style="dim",
            width=self._width + _FRAME,
        )
        return self.canvas.lines(panel)

    def _that_fit(self, *parts: str) -> str:
        """The parts of the title that fit. Rich would cut a title that is too long."""
        room = self._width + _FRAME - _TITLE_FRAME if self._has_frame else self._width
        texts = (" · ".join(filter(None, parts[:most])) for most in range(len(parts), -1, -1))
        return next(text for text in map(self.canvas.plain, texts) if cell_len(text) <= room)


_CARD_FRAME = 4  # a border and a space on each side
_Card = tuple[Text, ...]  # its lines, all of one width


def pot_lines(canvas: Canvas, pots: Sequence[PotView], form: PotForm, width: int) -> list[Text]:
    """Rows of cards. A card too wide for the terminal turns them all into words."""
    cards = [_card(canvas, pot.pot.label, pot.chips, bool(pot.winners), form) for pot in pots]
    if any(card is None or card[0].cell_len > width for card in cards):
        words = canvas.plain(f"Pots: {pairs((pot.pot.label, pot.chips) for pot in pots)}")
        return [canvas.text(line) for line in wrap(words, width, 2)]
    gap = Text("  " if form == "bare" else " ")
    rows = _card_rows(list(filter(None, cards)), width, len(gap))
    return [gap.join(parts) for row in rows for parts in zip(*row, strict=True)]


def _card(canvas: Canvas, label: str, chips: int, is_won: bool, form: PotForm) -> _Card | None:
    too_wide = max(len(label) + 2, len(str(chips))) + _CARD_FRAME > canvas.width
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
    panel = Panel(body, title=title, width=inside + _CARD_FRAME, border_style="dim" if is_won else "none")
    return tuple(canvas.lines(panel))


def _card_rows(cards: Sequence[_Card], width: int, gap: int) -> Iterator[list[_Card]]:
    row: list[_Card] = []
    room = width
    for card in cards:
        if card[0].cell_len > room:
            yield row
            row, room = [], width
        row.append(card)
        room -= card[0].cell_len + gap
    yield row


BETWEEN = 3


def seat_lines(canvas: Canvas, view: SeatView, form: SeatForm, width: int) -> list[Text] | None:
    """The seats' figures in that form. None if it is too wide."""
    names, columns = _columns(view)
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
    """The players who have a row. Those who have left come back for the final results."""
    return [row for row in view.players if row.seated or view.ended]


def _columns(view: SeatView) -> tuple[Column, list[Column]]:
    rows, value = _rows(view), view.chip_value
    scores = [signed(row.score) for row in rows]
    columns = [Column("Final score" if view.ended else "Score", scores, bold=True, coloured=True)]
    if any(row.payout != row.score for row in rows):
        columns.append(Column("With computers", [signed(row.payout) for row in rows], coloured=True))
    if rows[0].stack is not None:
        columns.append(Column("Stack", [str(row.stack) for row in rows]))
    if value:
        columns.append(Column("Money", ["" if row.computer else value.shown(row.payout) for row in rows]))
    if not view.ended:
        cards = [str(row.cards) for row in rows]
        columns.append(Column("Cards" if view.by_cards else "Dealt", cards, optional=not view.by_cards))
        columns.append(_this_hand(view, rows))
    names = [
        f"{MARK if row.player == view.dealer and not view.ended else ' '} {row.name}"
        f"{COMPUTER * row.computer}{'' if row.seated else ' (left)'}"
        for row in rows
    ]
    return Column(glued("  Player"), names, left=True), [column for column in columns if any(column.cells)]


def _this_hand(view: SeatView, rows: Sequence[PlayerView]) -> Column:
    if not view.open:
        return Column("To ante", [str(row.ante or "") for row in rows], optional=True)
    taken = {row.player: [pot.pot.label for pot in view.pots if row.player in pot.winners] for row in rows}
    if isinstance(view.widow, e.Sale | e.Swap):
        taken[view.widow.player if isinstance(view.widow, e.Sale) else view.owner].insert(0, "widow")
    return Column("Took", [" ".join(things) for things in taken.values()], left=True, optional=True)


MARK, COMPUTER = "▶", "*"
PLAYED_WIDTH = 28
_MARKED = r"[▶>](?:10|[2-9JQKA])[♣♦♥♠cdhs]"


def played_lines(canvas: Canvas, view: SeatView) -> list[Text]:
    played = sum(card for run in view.runs for _, card in run.plays)
    if not played | view.known_dead & view.rules.pack:
        return []
    if canvas.in_sentences:
        return [canvas.text(sentence) for sentence in played_in_sentences(view, played)]
    lines = [Text("Played (x is a known stop):", "dim")]
    for symbol, suit in zip(SUIT_SYMBOLS, SUITS, strict=True):
        line = Text.assemble(canvas.text(symbol))
        for card in each(suit, view.rules.ace):
            rank = rank_label(card)
            sign, style = ("x", "yellow") if card & view.known_dead else (canvas.plain("·"), "dim")
            sign = sign if card & view.rules.pack else ""
            line.append(*((f" {rank}",) if card & played else (sign.rjust(len(rank) + 1), style)))
        lines.append(line)
    return lines


def own_hand_lines(canvas: Canvas, view: SeatView) -> list[Text]:
    """The viewer's own cards. Legal leads are marked three ways, for terminals and eyes without colour."""
    if not view.cards:
        return []
    marked = 0 if canvas.in_sentences else view.legal  # which are listed below in any case
    suits = [
        glued(
            " ".join(
                (MARK if card & marked else "") + label(card)
                for card in each(view.cards & suit, view.rules.ace)
            )
        )
        for suit in SUITS
        if view.cards & suit
    ]
    lines = own_hand(view, suits)
    return [_highlighted(canvas, line) for text in lines for line in canvas.wrapped(text).split("\n")]


def hand_text(cards: int, rules: Rules) -> str:
    return ", ".join(map(glued, sorted_hand(cards, rules.ace)))


def run_pieces(canvas: Canvas, said: Said, marked: Collection[Card]) -> list[Text]:
    """The sentence of a run, wrapped, and cut after each of its cards."""
    cards = [MARK * (card in marked) + label(card) for _, card in said.run]
    parts = [canvas.plain(before + card) for before, card in zip(said.between, [*cards, ""], strict=True)]
    whole = _highlighted(canvas, canvas.wrapped("".join(parts)))
    # Wrapping changes only the spaces, so the other characters tell where each part ends.
    inked = [at + 1 for at, char in enumerate(whole.plain) if not char.isspace()]
    ends = accumulate(len("".join(part.split())) for part in parts[:-1])
    return list(whole.divide([inked[end - 1] for end in ends]))


def _highlighted(canvas: Canvas, text: str) -> Text:
    styled = canvas.text(text)
    styled.highlight_regex(_MARKED, "bold reverse")
    return styled


_USUAL_HEIGHT = 24
_LINES_AFTER = 3  # what to type next, and the shell's own prompt


def draw_status(canvas: Canvas, view: SeatView, details: list[str]) -> None:
    if canvas.in_sentences:
        _tell_the_board(canvas, view)
    else:
        board = Board(canvas, view)
        height = canvas.console.height if canvas.console.is_terminal else _USUAL_HEIGHT
        canvas.write_lines(board.within(height - canvas.height_of(details) - _LINES_AFTER) or board.whole())
    for line in details:
        canvas.say(line)


def _tell_the_board(canvas: Canvas, view: SeatView) -> None:
    for sentence in board_in_sentences(view):
        canvas.say(sentence)
    names = [
        row.name + (" (computer)" if row.computer else "") + ("" if row.seated else " (left)")
        for row in _rows(view)
    ]
    _, figures = _columns(view)
    canvas.grid(Column("Player", names), figures)
    canvas.write_lines(played_lines(canvas, view))
