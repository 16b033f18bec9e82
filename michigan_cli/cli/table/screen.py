"""What stands above the prompt: on a terminal the board and the last answer, and in a pipe only cards."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text

from michigan_cli.cli.drawing.board import Board, own_hand_lines, played_lines
from michigan_cli.cli.session import Session
from michigan_cli.night.views import SeatView
from michigan_cli.wording.answers import all_said
from michigan_cli.wording.table import cards_and_pots
from michigan_cli.wording.voice import Voice

_USUAL_ANSWER = 8  # lines that are kept free for it, so that the board keeps its shape


class Log:
    """A table's output where nothing is redrawn.

    Answers follow each other, and a choice of cards is shown what it needs.
    """

    def __init__(self, session: Session) -> None:
        self.session, self.canvas = session, session.out
        self._last: tuple[str, str] = ("", "")

    def show(self, view: SeatView | None, tip: str, prompt: str, asking: Sequence[str] = ()) -> None:
        moment = (view.phase.id if view else "", tip)
        last, self._last = self._last, moment
        if view and moment[0] != last[0] and view.phase.what in ("lead", "widow", "bids"):
            self.canvas.write_lines(self._cards(view))
        # With free stakes, no Enter comes before the deal to announce the hand.
        is_next_hand = view and last[0] and moment[0] != last[0] and not view.open
        if view and is_next_hand and view.program_deals and view.phase.what == "stake":
            self.session.tell(all_said(view.coming, Voice(view.cast)))
        is_explained = view and view.phase.what in ("holds", "stake", "deal", "settle")
        if is_explained and prompt and tip and tip != last[1]:
            self.canvas.say(tip, "dim")

    def _cards(self, view: SeatView) -> list[Text]:
        if not (view.cards or view.phase.what in ("lead", "settle")):
            return []
        counts = [self.canvas.text(self.canvas.wrapped(sentence)) for sentence in cards_and_pots(view)]
        return [Text(), *played_lines(self.canvas, view), *counts, *own_hand_lines(self.canvas, view)]

    def start_answer(self, keep_last: bool = False) -> None:
        """Does nothing: a log has nothing to keep."""

    def bring_back(self, if_room: bool = False) -> None:
        """Does nothing: a log has nothing to draw again."""

    def leave_as_printed(self) -> None:
        """Does nothing: a log never wipes an answer."""


class Screen(Log):
    """A table's output with the board on top.

    An answer is printed as it comes, and taped. Then the board is drawn anew, with the answer below.
    """

    def __init__(self, session: Session, clear: Callable[[], None]) -> None:
        super().__init__(session)
        self._clear = clear
        self._tape: list[Text] = []
        self._before: list[Text] = []
        self._board: list[Text] = []
        self._is_first, self._is_squeezed, self._stays = True, False, False
        self.start_answer()

    def start_answer(self, keep_last: bool = False) -> None:
        self._before, self._tape = self._tape, self._tape if keep_last else []
        self._set_tape(self._tape)

    def bring_back(self, if_room: bool = False) -> None:
        """Shows the last answer again, since nothing was entered after all."""
        self._tape = [] if if_room and self._is_squeezed else self._before

    def leave_as_printed(self) -> None:
        self._stays = True

    def _set_tape(self, tape: list[Text] | None) -> None:
        self.session.out.tape = self.session.err.tape = tape

    def stop(self) -> None:
        self._set_tape(None)

    def show(self, view: SeatView | None, tip: str, prompt: str, asking: Sequence[str] = ()) -> None:
        self._set_tape(None)
        canvas, tips = self.canvas, [self.canvas.text(self.canvas.wrapped(tip, 0), "dim")] if tip else []
        asks = [canvas.text(canvas.wrapped(sentence), "bold yellow") for sentence in asking]
        stays, self._stays = self._stays, False
        if view is None or stays:
            self._board, self._tape = [], []
            return self.canvas.write_lines(asks if stays else tips)
        answer, board = [*self._lines(self._tape), *own_hand_lines(canvas, view), *asks], Board(canvas, view)
        room = canvas.console.height - self._rows([*tips, canvas.text(canvas.wrapped(prompt))])
        left = room - self._rows(answer)
        self._board = board.within(min(left, room - _USUAL_ANSWER)) or board.within(left)
        self._is_squeezed = False
        if not (self._board or prompt) and (whole := board.within(left + self._rows(tips))):
            self._board, tips = whole, []
        if not self._board and len(scores := board.scores_only()) <= left:
            self._board, self._is_squeezed = scores, not prompt
            tips = tips if prompt else [Text("Enter shows the whole board.", "dim")]
        if self._board:
            return self._redraw([*answer, *tips])
        # A long answer, such as a report, stays as it was printed.
        self._tape = []
        if view.phase.what in ("lead", "widow", "bids", "settle"):
            self.canvas.write_lines(self._cards(view))
        return self.canvas.write_lines(
            [*asks, *(tips if prompt else [Text("Enter shows the board.", "dim")])]
        )

    def make_room(self) -> None:
        """Clears the answer before, ahead of runs that are to be called."""
        if self._board:
            self._set_tape(None)
            self._redraw(self._lines(self._tape))
            self._set_tape(self._tape)

    def _redraw(self, below: list[Text]) -> None:
        if self._is_first:
            # What the shell had on the screen goes into its scrollback.
            self.canvas.write("\n" * (self.canvas.console.height - 1), end="")
            self._is_first = False
        self._clear()
        self.canvas.write_lines([*self._board, *below])

    def _lines(self, tape: list[Text]) -> list[Text]:
        """The tape's lines, wrapped again where the window has become narrower."""
        console, width = self.canvas.console, self.canvas.width
        lines = list(Text().join(tape).split()) if tape else []
        return [
            part
            for line in lines
            for part in ([line] if line.cell_len <= width else line.wrap(console, width))
        ]

    def _rows(self, lines: list[Text]) -> int:
        width = self.canvas.width
        parts = (part for line in lines for part in line.plain.split("\n"))
        return sum(max(-(-cell_len(part) // width), 1) for part in parts)
