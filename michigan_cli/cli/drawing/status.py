"""`status`: the board, and below it what the board leaves out."""

from rich.text import Text

from michigan_cli.cli.drawing.board import Board
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.game import entries as e
from michigan_cli.game.describe import in_words
from michigan_cli.game.effects import HandComing, ToDeal
from michigan_cli.game.text import pairs, signed
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.views import SeatView, happenings, seat_view
from michigan_cli.reports.story import evenness
from michigan_cli.wording.answers import all_said, ante_text, run_called
from michigan_cli.wording.voice import Voice

_USUAL_HEIGHT = 24
_LINES_AFTER = 3  # what to type next, and the shell's own prompt


def draw_status(canvas: Canvas, ledger: Ledger) -> None:
    view = seat_view(ledger)
    board, details = Board(canvas, ledger.state, view), status_details(ledger, view)
    height = canvas.console.height if canvas.console.is_terminal else _USUAL_HEIGHT
    room = height - sum(canvas.wrapped(line).count("\n") + 1 for line in details) - _LINES_AFTER
    canvas.write(Text("\n").join(board.within(room) or board.whole()))
    for line in details:
        canvas.say(line)


def status_details(ledger: Ledger, view: SeatView) -> list[str]:
    state = ledger.state
    if view.ended:
        return []
    lines = []
    if away := [(row.name, signed(row.net)) for row in view.players if not row.seated]:
        lines.append(f"Away: {pairs(away)}.")
    if state.settled:
        lines.append(evenness(state.deals()))
    voice = Voice(view.cast)
    lines += [ante_text(one, voice) for one in view.coming if isinstance(one, HandComing)]
    lines += [said.text for said in all_said((one for one in view.coming if isinstance(one, ToDeal)), voice)]
    lines += [f"After this hand: {in_words(record.entry, state.roster.name)}." for record in state.deferred]
    if won := state.hand.winners():
        lines.append(f"Taken: {pairs((pot.label, state.roster.listed(who)) for pot, who in won.items())}.")
    return [line for line in [*lines, *(runs_so_far(view) or [last_entry(ledger)])] if line]


def runs_so_far(view: SeatView) -> list[str]:
    return [run_called(run, Voice(view.cast), f"Run {n}: ").text for n, run in enumerate(view.called, 1)]


def last_entry(ledger: Ledger) -> str:
    last = happenings(ledger, 1)[0]
    if last.kind is e.New:
        return ""
    return f"{'Taken back' if last.undone else 'Last entry'}, in hand {last.hand}: {last.words}."
