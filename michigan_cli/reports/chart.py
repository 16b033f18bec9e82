"""The geometry of the page's line chart."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from michigan_cli.game.text import signed
from michigan_cli.reports.summary import Summary

STYLES = 8
_MARKERS_A_LINE = 5
_TOP, _BOTTOM, _RIGHT = 12, 40, 14

Point = tuple[float, float]


class Tick(NamedTuple):
    at: float
    text: str


class Series(NamedTuple):
    points: str
    markers: list[Point]


class Chart(NamedTuple):
    width: int
    height: int
    left: int
    right: int
    bottom: int
    rows: list[Tick]
    columns: list[Tick]
    series: list[Series]  # in the order of the standings


def _round_step(span: int, most_ticks: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many ticks."""
    steps: Iterator[int] = (unit * 10**power for power in count() for unit in (1, 2, 5))
    return next(step for step in steps if step * most_ticks >= span)


def lay_out(summary: Summary, width: int, height: int) -> Chart:
    tracks, hands = [player.track for player in summary.standings], len(summary.hands)
    low, high = min(0, *map(min, tracks)), max(1, *map(max, tracks))
    step = _round_step(high - low, 6)
    low, high = low // step * step, -(-high // step) * step
    left = 12 + 8 * max(len(signed(low)), len(signed(high)))

    def x(hand: int) -> float:
        return round(left + (width - _RIGHT - left) * hand / hands, 1)

    def y(chips: int) -> float:
        return round(_TOP + (height - _BOTTOM - _TOP) * (high - chips) / (high - low), 1)

    every = -(-hands // _MARKERS_A_LINE)
    series = []
    for place, track in enumerate(tracks):
        # Staggered, so that the markers of lines that run together do not hide each other.
        marked = sorted({*range(1 + place * every // len(tracks), hands, every), hands})
        # A guest's line is flat for most of a long night, and a flat stretch needs only its ends.
        bends = (
            hand
            for hand in range(hands + 1)
            if hand in (0, hands) or len(set(track[hand - 1 : hand + 2])) > 1
        )
        points = " ".join(f"{x(hand)},{y(track[hand])}" for hand in bends)
        series.append(Series(points, [(x(hand), y(track[hand])) for hand in marked]))
    across = _round_step(hands, width // 60)
    return Chart(
        width,
        height,
        left,
        width - _RIGHT,
        height - _BOTTOM,
        [Tick(y(chips), signed(chips)) for chips in range(low, high + 1, step)],
        [Tick(x(hand), str(hand)) for hand in range(across, hands + 1, across)],
        series,
    )
