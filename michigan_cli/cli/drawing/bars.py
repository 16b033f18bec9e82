"""Charts of block characters: a row of bars for each player, all on one scale."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from michigan_cli.cli.drawing.canvas import Canvas, Column
from michigan_cli.game.text import glued, signed

Track = Sequence[int]  # a value at the start, and after each step

_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.-=+*#@"
_WIDEST_STEP = 4


def _shapes(canvas: Canvas) -> str:
    return _BARS if canvas.can_show(_BARS) else _ASCII_BARS


def _extremes(tracks: Sequence[Track]) -> tuple[int, int]:
    return min(map(min, tracks)), max(map(max, tracks))


def bar_rows(canvas: Canvas, tracks: Sequence[Track], room: int) -> list[str]:
    """A row of bars for each track, at most `room` wide. It may pass over steps, but never the last."""
    steps, (low, high), bars = len(tracks[0]) - 1, _extremes(tracks), _shapes(canvas)
    length = min(room // steps, _WIDEST_STEP) * steps if steps <= room else room

    def row(track: Track) -> str:
        values = (track[-(-(cell + 1) * steps // length)] for cell in range(length))
        return "".join(bars[round((value - low) * (len(bars) - 1) / max(high - low, 1))] for value in values)

    return list(map(row, tracks))


def draw_bars(
    canvas: Canvas,
    names: Column,
    tracks: Sequence[Track],
    totals: Column,
    label: Callable[[int], str] = signed,
) -> None:
    """A chart as wide as the terminal, with its axis and scale."""
    steps, (low, high), bars = len(tracks[0]) - 1, _extremes(tracks), _shapes(canvas)
    name_width = min(max(cell_len(canvas.plain(name)) for name in names.cells), 14)
    room = max(canvas.width - max(name_width, cell_len(names.title)) - totals.width - 4, 4)
    rows = bar_rows(canvas, tracks, room)
    axis = "1" + (str(steps).rjust(len(rows[0]) - 1) if steps > 1 else "")
    canvas.grid(names, [Column(axis, rows, left=True), totals])
    ends = (glued(f"{bar} is {label(value)}") for bar, value in ((bars[0], low), (bars[-1], high)))
    canvas.say(f"One scale for all: {' and '.join(ends)}.", "dim")
