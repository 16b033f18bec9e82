"""The season, for a terminal."""

from michigan_cli.cli.drawing.bars import draw_bars
from michigan_cli.cli.drawing.canvas import Canvas, Column, ranked
from michigan_cli.club.season import Season, Standing
from michigan_cli.game.money import signed_money
from michigan_cli.game.text import glued, signed
from michigan_cli.reports.season import SeasonReport, caveats, notes, records_shown, running_totals, tracks_of


def draw_season(canvas: Canvas, report: SeasonReport) -> None:
    season, player = report.season, report.player
    if not season.standings:
        canvas.say(" ".join([report.no_hands, *caveats(report)]))
        return
    canvas.say(f"{f'{player.name}, season' if player else 'Season'}: {report.subtitle}", "bold")
    _season_standings(canvas, season, report.standings)
    for text, totals in notes(report):
        canvas.say(text, "dim")
        if totals:
            canvas.say(", ".join(f"{name}{glued(' ' + money)}" for name, money in totals))
    if player:
        canvas.heading("Night by night")
        _nights(canvas, season, player)
    elif season.nights[1:] and not canvas.in_sentences:
        canvas.heading("Night by night")
        _season_chart(canvas, report)
    # Last, where a terminal leaves them in view below a year of nights.
    heading, records = records_shown(report)
    if records:
        canvas.heading(heading)
    for line in records:
        canvas.say(str(line))


def _season_standings(canvas: Canvas, season: Season, standings: list[Standing]) -> None:
    won = [signed_money(season.money(one)) for one in standings]
    money = [Column("Money", won)] if season.currency_keys else []
    chips = Column("Chips", [signed(one.payout) for one in standings])
    first, *others = [*money, chips] if season.by_money else [chips, *money]
    canvas.grid(
        ranked(canvas, [(one.rank, one.name) for one in standings]),
        [
            first._replace(bold=True, coloured=True),
            *others,
            Column("Nights", [str(one.nights) for one in standings]),
            Column("Hands", [str(one.hands) for one in standings], optional=True),
        ],
    )


def _season_chart(canvas: Canvas, report: SeasonReport) -> None:
    tracks = tracks_of(report)
    totals = Column("Money" if tracks.unit else "Chips", [tracks.label(track[-1]) for track in tracks.values])
    names = Column("Player", [one.name for one in tracks.standings])
    draw_bars(canvas, names, tracks.values, totals, tracks.label)
    if tracks.note:
        canvas.say(tracks.note, "dim")


def date_column(names: list[str], dates: list[str]) -> list[Column]:
    """The column of dates, unless every night is named after its own."""
    if all(date in name for name, date in zip(names, dates, strict=True)):
        return []
    return [Column("Date", dates, left=True, optional=True)]


def _nights(canvas: Canvas, season: Season, player: Standing) -> None:
    outings = player.outings
    names = [outing.night.name for outing in outings]
    money = Column("Money", [signed_money(season.won(outing)) for outing in outings])
    canvas.grid(
        Column("Night", names),
        [
            *date_column(names, [outing.night.date for outing in outings]),
            Column("Hands", [str(outing.share.hands) for outing in outings], optional=True),
            Column("Chips", [signed(outing.share.payout) for outing in outings]),
            *([money] if season.currency_keys else []),
            Column("Total", running_totals(season, player), bold=True, coloured=True),
        ],
    )
