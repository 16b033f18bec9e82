"""The season as CSV: a row for each night and player."""

from decimal import Decimal

from michigan_cli.reports.season import SeasonReport
from michigan_cli.reports.sheet import as_csv, text_cell

_HEADER = ("night", "date", "name", "hands", "payout", "chip_value", "money", "currency")


def render_season_sheet(report: SeasonReport, semicolon: bool = False) -> str:
    season, rows = report.season, []
    outings = [(outing, standing.name) for standing in report.standings for outing in standing.outings]
    for outing, name in sorted(outings, key=lambda pair: (pair[0].place, -pair[0].share.payout)):
        night, share, value, won = outing.night, outing.share, outing.night.chip_value, season.won(outing)
        money = (
            [Decimal(value.exact()), Decimal(won.exact()), text_cell(won.currency)]
            if value and won
            else [""] * 3
        )
        title = night.name if night.name == night.date else text_cell(night.name)
        rows.append([title, night.date, text_cell(name), share.hands, share.payout, *money])
    return as_csv(_HEADER, rows, semicolon)
