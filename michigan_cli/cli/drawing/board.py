"""The board of `table` and `status`: the pots as cards, and a row for each seat."""

from functools import cache, partial

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.drawing.cards import PLAYED_WIDTH, PotForm, played_lines, pot_lines
from michigan_cli.cli.drawing.grid import side_by_side
from michigan_cli.cli.drawing.seats import BETWEEN, SeatForm, seat_columns, seat_lines
from michigan_cli.game.text import counted, pairs
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.describe import in_words
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.views import SeatView, seat_view
from michigan_cli.reports.answers.chips import ante_text
from michigan_cli.reports.answers.coming import real_deal
from michigan_cli.reports.answers.hands import run_text
from michigan_cli.reports.story import evenness

_WIDEST = 80
_NARROWEST = 34  # below this there is no room for a frame
_ROOM_FOR_PLAYED = 72  # beside the seats
_FRAME, _FRAME_LINES, _TITLE_FRAME = 4, 2, 6
# The roomiest first.
_FORMS: tuple[tuple[PotForm, SeatForm], ...] = (
    ("tall", "rows"),
    ("flat", "rows"),
    ("tall", "halves"),
    ("flat", "halves"),
    ("line", "rows"),
    ("line", "halves"),
    ("line", "line"),
)


def board_lines(canvas: Canvas, books: Books, view: SeatView, *heights: int) -> list[Text]:
    """The roomiest board within the first height that has one with a row for each seat, or else the last.

    Empty if nothing fits.
    """
    if canvas.width < _NARROWEST:
        return []
    width = min(canvas.width, _WIDEST) - _FRAME
    pots = cache(partial(pot_lines, canvas, [] if view.ended else view.pots, width=width))
    seats = cache(partial(_seats_and_played, canvas, books, view, width))
    for height in heights:
        for pot_form, seat_form in _FORMS if height == heights[-1] else _FORMS[:4]:
            above, below = [] if view.ended else pots(pot_form), seats(seat_form)
            if below and len(above) + len(below) + _FRAME_LINES <= height:
                return _framed(canvas, books, view, [*above, *below], width + _FRAME)
    return []


def _seats_and_played(canvas: Canvas, books: Books, view: SeatView, width: int, form: SeatForm) -> list[Text]:
    played = played_lines(canvas, view)
    beside = bool(played) and form == "rows" and width >= _ROOM_FOR_PLAYED
    seats = seat_lines(canvas, books, view, form, width - (PLAYED_WIDTH + BETWEEN if beside else 0))
    if seats is None:
        return []
    return side_by_side(seats, played, width - PLAYED_WIDTH) if beside else [*seats, *played]


def _framed(canvas: Canvas, books: Books, view: SeatView, lines: list[Text], width: int) -> list[Text]:
    def that_fit(*parts: str) -> str:
        """Rich would cut a title that is too long."""
        texts = (canvas.plain(" · ".join(filter(None, parts[:most]))) for most in range(len(parts), -1, -1))
        return next(text for text in texts if cell_len(text) <= width - _TITLE_FRAME)

    if view.ended:
        title = that_fit(f"Ended after {counted(len(books.settled), 'hand')}", view.night)
        footer = ""
    else:
        title = that_fit(f"Hand {view.hand}", f"{books.roster.name(view.dealer)} deals", view.night)
        even = books.settled and len(set(books.deals().values())) == 1
        footer = that_fit(
            "pots with the ante" if not view.open and any(row.ante for row in view.players) else "",
            f"widow {counted(view.widow_size, 'card')}",
            "deals are even" if even and not view.open else "",
        )
    panel = Panel(
        Text("\n", no_wrap=True).join(lines),
        title=Text(title, "bold not dim"),
        title_align="left",
        subtitle=Text(footer),
        subtitle_align="right",
        border_style="dim",
        width=width,
    )
    return canvas.lines(panel)


def draw_status(canvas: Canvas, ledger: Ledger) -> None:
    """On a terminal the board, and in a pipe or a file plain sentences."""
    books, view = ledger.books, seat_view(ledger)
    details = status_details(books, view)
    # The shell's own prompt, and the line on what to type next, need room too.
    room = canvas.console.height - sum(canvas.wrapped(line).count("\n") + 1 for line in details) - 3
    board = board_lines(canvas, books, view, room, 10**6) if canvas.console.is_terminal else []
    if board:
        canvas.write(Text("\n").join(board))
    else:
        _draw_plainly(canvas, books, view)
    for line in details:
        canvas.say(line)


def _draw_plainly(canvas: Canvas, books: Books, view: SeatView) -> None:
    name, hand = books.roster.name, books.hand
    names, columns = seat_columns(books, view)
    if view.ended:
        canvas.say(f"{view.night} has ended, after {counted(len(books.settled), 'hand')}.", "bold")
    else:
        canvas.say(
            f"{view.night}, hand {view.hand}{' (open)' if view.open else ''}: {name(view.dealer)} deals."
        )
        if not view.open and any((carried := books.closed_pots()).values()):
            canvas.say(f"Pots carried over: {pairs((pot.label, chips) for pot, chips in carried.items())}.")
        canvas.say(f"Pots with the ante: {pairs((pot.pot.label, pot.chips) for pot in view.pots)}.")
        if won := hand.winners():
            taken = pairs((pot.label, books.roster.listed(who)) for pot, who in won.items())
            canvas.say(f"Taken in this hand: {taken}.")
    plain_names = names._replace(title="Player", cells=[cell[2:] for cell in names.cells])
    kept = [column._replace(optional=False) for column in columns if column.title not in ("Took", "To ante")]
    canvas.grid(plain_names, kept)
    if not view.ended:
        taker = "" if hand.taker is None else f", taken by {name(hand.taker)}"
        canvas.say(f"The widow has {view.widow_size} cards{taker}.")


def status_details(books: Books, view: SeatView) -> list[str]:
    """What `status` says below the board."""
    if view.ended:
        return []
    lines = [ante_text(books), evenness(books.deals())]
    if books.has_computers and not view.open and not view.program_deals:
        lines.append(real_deal(books))
    lines += [f"After this hand: {in_words(record.entry, books.roster.name)}" for record in books.deferred]
    return [line for line in [*lines, *runs_so_far(books, view)] if line]


def runs_so_far(books: Books, view: SeatView) -> list[str]:
    return [f"Run {number}: {run_text(books, books.hand, run)}" for number, run in enumerate(view.runs, 1)]
