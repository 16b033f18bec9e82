"""The report as one self-contained web page, and what the season's page shares with it."""

from collections.abc import Callable, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from michigan_cli.game.text import LEFTWARD_NAME, signed
from michigan_cli.notation.suggestions import on_paper
from michigan_cli.reports import story
from michigan_cli.reports.chart import STYLES, Chart, lay_out
from michigan_cli.reports.summary import Summary
from michigan_cli.wording import money

# Of penalties and the like, so that the page stays small enough to send.
MOST_NOTES = 100
# Text in an SVG shrinks with the picture, so a phone gets its own drawing.
_CHART_SIZES = {"wide": (820, 340), "narrow": (340, 280)}


def isolated(sentence: str) -> Markup:
    """With each right-to-left name in a <bdi>."""
    parts = enumerate(LEFTWARD_NAME.split(sentence))
    return Markup().join(Markup("<bdi>%s</bdi>") % part if place % 2 else part for place, part in parts)


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("michigan_cli.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(signed=signed, isolated=isolated)
    return environment.get_template(template).render(styles=STYLES, **values)


def charts_of(tracks: Sequence[Sequence[int]], label: Callable[[int], str] = signed) -> dict[str, Chart]:
    """One for each width of screen, or none while the tracks have only their start."""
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
