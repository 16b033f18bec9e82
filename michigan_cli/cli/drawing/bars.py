"""A chart for a terminal: a row of bars for each player, all on one scale."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from michigan_cli.cli.drawing.canvas import Canvas, Column
from michigan_cli.game.text import glued, signed

_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.-=+*#@"


def draw_bars(
    canvas: Canvas,
    names: Column,
    tracks: Sequence[Sequence[int]],
    totals: Column,
    label: Callable[[int], str] = signed,
) -> None:
    """Each track has its value at the start, and after each step."""
    steps = len(tracks[0]) - 1
    low, high = min(map(min, tracks)), max(map(max, tracks))
    name_width = min(max(cell_len(canvas.plain(name)) for name in names.cells), 14)
    room = max(canvas.width - max(name_width, cell_len(names.title)) - totals.width - 4, 4)
    length = min(room // steps, 4) * steps if steps <= room else room
    bars = _BARS if canvas.can_show(_BARS) else _ASCII_BARS

    def row(track: Sequence[int]) -> str:
        values = (track[-(-(cell + 1) * steps // length)] for cell in range(length))
        return "".join(bars[round((value - low) * (len(bars) - 1) / max(high - low, 1))] for value in values)

    axis = "1" + (str(steps).rjust(length - 1) if steps > 1 else "")
    canvas.grid(names, [Column(axis, [row(track) for track in tracks], left=True), totals])
    ends = (glued(f"{bar} is {label(value)}") for bar, value in ((bars[0], low), (bars[-1], high)))
    canvas.say(f"One scale for all: {' and '.join(ends)}.", "dim")
