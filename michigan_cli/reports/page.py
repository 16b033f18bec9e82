"""The report as one self-contained web page."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from michigan_cli.game.text import signed
from michigan_cli.reports import chart, story
from michigan_cli.reports.summary import Summary

# Of penalties and the like, so that the page stays small enough to send.
MOST_NOTES = 100


def render_page(summary: Summary) -> str:
    environment = Environment(
        loader=PackageLoader("michigan_cli.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["signed"] = signed
    # Text in an SVG shrinks with the picture, so a phone gets its own drawing.
    sizes = {"wide": (820, 340), "narrow": (340, 280)} if summary.hands else {}
    charts = {name: chart.lay_out(summary, *size) for name, size in sizes.items()}
    return environment.get_template("report.html").render(
        summary=summary, story=story, charts=charts, styles=chart.STYLES, most_notes=MOST_NOTES
    )
