"""The season for a terminal."""

from michigan_cli.cli.drawing.bars import draw_bars
from michigan_cli.cli.drawing.canvas import Canvas, Column
from michigan_cli.game.text import signed
from michigan_cli.ledger.club.season import Season, Standing
from michigan_cli.reports.season import SeasonReport, notes, running_totals, signed_money, tracks_of


def draw_season(canvas: Canvas, report: SeasonReport) -> None:
    season, player = report.season, report.player
    if not season.standings:
        canvas.say(f"No hand has been played{report.dates}.")
        return
    canvas.say(f"{f'{player.name}, season' if player else 'Season'}: {report.subtitle}", "bold")
    _standings(canvas, season, [player] if player else season.standings)
    for note in notes(season):
        canvas.say(note, "dim")
    if player or season.nights[1:]:
        canvas.heading("Night by night")
    if player:
        _nights(canvas, season, player)
    elif season.nights[1:]:
        _chart(canvas, report)


def _standings(canvas: Canvas, season: Season, standings: list[Standing]) -> None:
    money = [
        Column("Apart" if place else "Money", [signed_money(season.money(one, key)) for one in standings])
        for place, key in enumerate(season.currency_keys)
    ]
    chips = Column("Chips", [signed(one.payout) for one in standings])
    first, *others = [*money, chips] if season.by_money else [chips, *money]
    width = len(str(standings[-1].rank))
    canvas.grid(
        Column(f"{'':{width}} Player", [f"{one.rank:{width}} {one.name}" for one in standings]),
        [
            first._replace(bold=True, coloured=True),
            *others,
            Column("Nights", [str(one.nights) for one in standings]),
            Column("Hands", [str(one.hands) for one in standings], optional=True),
        ],
    )


def _chart(canvas: Canvas, report: SeasonReport) -> None:
    tracks = tracks_of(report)
    totals = Column("Money" if tracks.unit else "Chips", [tracks.label(track[-1]) for track in tracks.values])
    names = Column("Player", [one.name for one in tracks.standings])
    draw_bars(canvas, names, tracks.values, totals, tracks.label)
    if len(tracks.standings) < len(report.season.standings):
        canvas.say(f"The chart has the {len(tracks.standings)} who came most.", "dim")


def _nights(canvas: Canvas, season: Season, player: Standing) -> None:
    outings = player.outings
    money = Column("Money", [signed_money(season.won(outing)) for outing in outings])
    canvas.grid(
        Column("Night", [outing.night.name for outing in outings]),
        [
            Column("Date", [outing.night.date for outing in outings], left=True, optional=True),
            Column("Hands", [str(outing.share.hands) for outing in outings], optional=True),
            Column("Chips", [signed(outing.share.payout) for outing in outings]),
            *([money] if season.currency_keys else []),
            Column("Total", running_totals(season, player), bold=True, coloured=True),
        ],
    )
