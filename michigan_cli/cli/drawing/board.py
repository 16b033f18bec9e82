"""The board of `table` and `status`: the pots as cards, and a row for each seat."""

from functools import cache

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.drawing.cards import PLAYED_WIDTH, played_lines
from michigan_cli.cli.drawing.grid import side_by_side
from michigan_cli.cli.drawing.pots import PotForm, pot_lines
from michigan_cli.cli.drawing.seats import BETWEEN, SeatForm, seat_lines
from michigan_cli.game.text import counted
from michigan_cli.ledger.state import State
from michigan_cli.night.views import SeatView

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
    def __init__(self, canvas: Canvas, state: State, view: SeatView) -> None:
        self.canvas, self.state, self.view = canvas, state, view
        self._has_frame = canvas.width >= _NARROWEST
        self._width = min(canvas.width, _WIDEST) - (_FRAME if self._has_frame else 0)
        self._pots, self._seats = cache(self._pot_lines), cache(self._seat_lines)

    def within(self, height: int) -> list[Text]:
        """The roomiest form with a row for each seat. Empty if none fits."""
        for pot_form, seat_form in _FORMS:
            if (seats := self._seats(seat_form)) and len(seats) + _FRAME_LINES <= height:
                lines = [*self._pots(pot_form), *seats]
                if len(lines) + _FRAME_LINES <= height:
                    return self._framed(lines)
        return []

    def whole(self) -> list[Text]:
        """A row for each seat, however tall that is."""
        return self._framed([*self._pots("bare"), *self._seats("rows")])

    def scores_only(self) -> list[Text]:
        return self._framed([*self._pots("bare"), *self._seats("line")])

    def _pot_lines(self, form: PotForm) -> list[Text]:
        return [] if self.view.ended else pot_lines(self.canvas, self.view.pots, form, self._width)

    def _seat_lines(self, form: SeatForm) -> list[Text]:
        played, width = played_lines(self.canvas, self.view), self._width
        beside = bool(played) and form == "rows" and width >= _ROOM_FOR_PLAYED
        room = width - PLAYED_WIDTH - BETWEEN if beside else width
        seats = seat_lines(self.canvas, self.state, self.view, form, room)
        if seats is None:
            return []
        return side_by_side(seats, played, width - PLAYED_WIDTH) if beside else [*seats, *played]

    def _framed(self, lines: list[Text]) -> list[Text]:
        title, footer = self._title(), self._footer()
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

    def _title(self) -> str:
        state, view = self.state, self.view
        if view.ended:
            return self._that_fit(f"Ended after {counted(len(state.settled), 'hand')}", view.night)
        return self._that_fit(f"Hand {view.hand}", f"{state.roster.name(view.dealer)} deals", view.night)

    def _footer(self) -> str:
        state, view = self.state, self.view
        if view.ended:
            return self._that_fit("the pots left are shared" if any(state.closed_pots().values()) else "")
        even = state.settled and len(set(state.deals().values())) == 1
        return self._that_fit(
            "pots with the ante" if not view.open and any(row.ante for row in view.players) else "",
            f"widow {counted(view.widow_size, 'card')}",
            "deals are even" if even and not view.open else "",
        )

    def _that_fit(self, *parts: str) -> str:
        """Rich would cut a title that is too long."""
        room = self._width + _FRAME - _TITLE_FRAME if self._has_frame else self._width
        texts = (" · ".join(filter(None, parts[:most])) for most in range(len(parts), -1, -1))
        return next(text for text in map(self.canvas.plain, texts) if cell_len(text) <= room)
