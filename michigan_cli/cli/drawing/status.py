"""`status`: the board, and below it what the board leaves out."""

from rich.text import Text

from michigan_cli.cli.drawing.board import Board
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.game import entries as e
from michigan_cli.game.text import pairs, signed
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.describe import in_words
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.views import SeatView, happenings, seat_view
from michigan_cli.reports.answers.chips import ante_text
from michigan_cli.reports.answers.coming import real_deal
from michigan_cli.reports.answers.hands import run_text
from michigan_cli.reports.story import evenness

_USUAL_HEIGHT = 24
_LINES_AFTER = 3  # what to type next, and the shell's own prompt


def draw_status(canvas: Canvas, ledger: Ledger) -> None:
    view = seat_view(ledger)
    board, details = Board(canvas, ledger.books, view), status_details(ledger, view)
    height = canvas.console.height if canvas.console.is_terminal else _USUAL_HEIGHT
    room = height - sum(canvas.wrapped(line).count("\n") + 1 for line in details) - _LINES_AFTER
    canvas.write(Text("\n").join(board.within(room) or board.whole()))
    for line in details:
        canvas.say(line)


def status_details(ledger: Ledger, view: SeatView) -> list[str]:
    books = ledger.books
    if view.ended:
        return []
    lines = []
    if away := [(row.name, signed(row.net)) for row in view.players if not row.seated]:
        lines.append(f"Away: {pairs(away)}.")
    if books.settled:
        lines.append(evenness(books.deals()))
    if not view.open:
        lines.append(ante_text(books))
    if books.has_computers and not view.open and not view.program_deals:
        lines.append(real_deal(books))
    lines += [f"After this hand: {in_words(record.entry, books.roster.name)}." for record in books.deferred]
    if won := books.hand.winners():
        lines.append(f"Taken: {pairs((pot.label, books.roster.listed(who)) for pot, who in won.items())}.")
    return [line for line in [*lines, *(runs_so_far(books, view) or [last_entry(ledger)])] if line]


def runs_so_far(books: Books, view: SeatView) -> list[str]:
    return [f"Run {number}: {run_text(books, books.hand, run)}." for number, run in enumerate(view.runs, 1)]


def last_entry(ledger: Ledger) -> str:
    last = happenings(ledger, 1)[0]
    if last.kind is e.New:
        return ""
    return f"{'Taken back' if last.undone else 'Last entry'}, in hand {last.hand}: {last.words}."
