"""The season as one self-contained web page."""

from michigan_cli.reports import season as words
from michigan_cli.reports.page import charts_of, render
from michigan_cli.reports.season import SeasonReport, tracks_of


def render_season_page(report: SeasonReport) -> str:
    tracks = tracks_of(report)
    charts = charts_of(tracks.values, lambda value: tracks.label(value) if value else "0")
    return render(
        "season.html", report=report, season=report.season, tracks=tracks, charts=charts, words=words
    )
