"""A night's report and the season as self-contained web pages, with their line chart."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from michigan_cli.game.text import LEFTWARD_NAME, listed, loosened, signed
from michigan_cli.notation.writing import on_paper
from michigan_cli.reports import page_tables, story
from michigan_cli.reports import season as words
from michigan_cli.reports.season import SeasonReport, tracks_of
from michigan_cli.reports.summary import Summary
from michigan_cli.wording import money

STYLES = 9
_MARKERS_A_LINE = 5
_TOP, _BOTTOM, _RIGHT = 12, 40, 14
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[.,]?")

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


def lay_out(tracks: Sequence[Sequence[int]], label: Callable[[int], str], width: int, height: int) -> Chart:
    """A chart's geometry. Each track has its value at the start, and after each step: a hand, or a night."""
    steps = len(tracks[0]) - 1
    low, high = min(0, *map(min, tracks)), max(1, *map(max, tracks))
    gap = _round_step(high - low, 6)
    low, high = low // gap * gap, -(-high // gap) * gap
    labels = {value: label(value) for value in range(low, high + 1, gap)}
    left = 12 + 8 * max(map(len, labels.values()))

    def x(step: int) -> float:
        return round(left + (width - _RIGHT - left) * step / steps, 1)

    def y(value: int) -> float:
        return round(_TOP + (height - _BOTTOM - _TOP) * (high - value) / (high - low), 1)

    every = -(-steps // _MARKERS_A_LINE)
    series = []
    for place, track in enumerate(tracks):
        # Staggered, so that the markers of lines that run together do not hide each other.
        marked = sorted({*range(1 + place * every // len(tracks), steps, every), steps})
        # A guest's line is flat for most of a long night, and a flat stretch needs only its ends.
        bends = (
            step
            for step in range(steps + 1)
            if step in (0, steps) or len(set(track[step - 1 : step + 2])) > 1
        )
        points = " ".join(f"{x(step)},{y(track[step])}" for step in bends)
        series.append(Series(points, [(x(step), y(track[step])) for step in marked]))
    across = _round_step(steps, width // 60)
    return Chart(
        width,
        height,
        left,
        width - _RIGHT,
        height - _BOTTOM,
        [Tick(y(value), text) for value, text in labels.items()],
        [Tick(x(step), str(step)) for step in range(across, steps + 1, across)],
        series,
    )


# Of penalties and the like, so that the page stays small enough to send.
MOST_NOTES = 100
# Text in an SVG shrinks with the picture, so a phone gets its own drawing, and so does large type on one.
_CHART_SIZES = {"wide": (820, 340), "narrow": (340, 280), "tight": (180, 200)}


def isolated(sentence: str) -> Markup:
    """The sentence with each right-to-left name in a <bdi>, and each date kept on one line."""
    parts = enumerate(LEFTWARD_NAME.split(loosened(sentence)))
    html = Markup().join(Markup("<bdi>%s</bdi>") % part if place % 2 else part for place, part in parts)
    return Markup(_DATE.sub(r'<span class="whole">\g<0></span>', str(html)))


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("michigan_cli.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(signed=signed, isolated=isolated, listed=listed)
    return environment.get_template(template).render(styles=STYLES, tables=page_tables, **values)


def charts_of(tracks: Sequence[Sequence[int]], label: Callable[[int], str] = signed) -> dict[str, Chart]:
    """A chart for each width of screen, or none while the tracks have only their start."""
    if not tracks or len(tracks[0]) < 2:
        return {}
    return {name: lay_out(tracks, label, *size) for name, size in _CHART_SIZES.items()}


def render_page(summary: Summary) -> str:
    charts = charts_of([player.track for player in summary.standings])
    return render(
        "report.html",
        summary=summary,
        story=story,
        on_paper=on_paper,
        money=money,
        charts=charts,
        most_notes=MOST_NOTES,
    )


def render_season_page(report: SeasonReport) -> str:
    tracks = tracks_of(report)
    charts = charts_of(tracks.values, lambda value: tracks.label(value) if value else "0")
    return render(
        "season.html", report=report, season=report.season, tracks=tracks, charts=charts, words=words
    )
