"""The report of a night and of a season, for a terminal."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from michigan_cli.cli.drawing.canvas import Canvas, Column, blocks, wrap
from michigan_cli.club.season import Season, Standing
from michigan_cli.game.text import glued, signed
from michigan_cli.notation.writing import on_paper
from michigan_cli.reports import story
from michigan_cli.reports.season import SeasonReport, caveats, notes, running_totals, signed_money, tracks_of
from michigan_cli.reports.summary import PlayerSummary, Summary
from michigan_cli.wording import money


def draw_report(canvas: Canvas, summary: Summary, player: PlayerSummary | None = None) -> None:
    """What the table needs most comes last, where a terminal leaves it in view."""
    if player:
        _one_player(canvas, summary, player)
        return
    canvas.say(f"{summary.night}: {story.subtitle(summary)}", "bold")
    if summary.hands:
        canvas.heading("The night, hand by hand")
        _chart(canvas, summary)
    else:
        canvas.say("No hand has been settled yet.")
    if story.used_sources(summary):
        canvas.heading("Where it came from")
        _sources(canvas, summary)
    if points := story.high_points(summary):
        canvas.heading("High points")
        for sentence in points:
            canvas.say(sentence)
    if summary.has_stacks:
        canvas.heading("If you pay into a jar")
        _jar(canvas, summary)
    canvas.heading("Standings")
    _standings(canvas, summary)
    for sentence in (*story.leftovers(summary), *story.uneven_deals(summary)):
        canvas.say(sentence, indent=0)
    canvas.heading("Who pays whom")
    _payments(canvas, summary)


def _note(canvas: Canvas, *sentences: str) -> None:
    if any(sentences):
        canvas.say(" ".join(filter(None, sentences)), "dim", indent=0)


def _payments(canvas: Canvas, summary: Summary, only: str | None = None) -> None:
    due = money.involving(only, summary.cash.due)
    for sentence in map(money.pays, due):
        canvas.say(sentence, "bold")
    if not due:
        canvas.say(money.nothing_due(summary.cash, only))
    for said in money.list_notes(summary.cash, only):
        canvas.say(on_paper(said.text, said.suggestion))


def _names(players: Sequence[PlayerSummary]) -> Column:
    return Column("Player", [player.name for player in players])


def _column(
    title: str, players: Sequence[PlayerSummary], value: Callable[[PlayerSummary], int], **look: bool
) -> Column:
    return Column(title, [signed(value(player)) for player in players], **look)


def _standings(canvas: Canvas, summary: Summary) -> None:
    players = summary.standings
    names = [f"{player.rank} {player.name}" + ("" if player.seated else " (left)") for player in players]
    columns = [_column("Final score", players, lambda player: player.final, bold=True, coloured=True)]
    if summary.has_computers:
        columns.append(_column("With computers", players, lambda player: player.payout))
    if value := summary.chip_value:
        columns.append(Column("Money", ["" if one.computer else value.shown(one.payout) for one in players]))
    if summary.leftover:
        columns.append(_column("Score", players, lambda player: player.net, optional=True))
        columns.append(_column("Share", players, lambda player: player.share, optional=True))
    columns.append(Column("Outs", [str(player.outs) for player in players], optional=True))
    names_column = Column("  Player", names)
    canvas.grid(names_column, columns)
    has_outs = any(columns[-1] in block for block in blocks(names_column, columns, canvas.width))
    _note(canvas, story.standings_note(summary), "Outs is how often a player went out." if has_outs else "")


def _chart(canvas: Canvas, summary: Summary) -> None:
    players = summary.standings
    nets = _column("Score", players, lambda player: player.net)
    draw_bars(canvas, _names(players), [player.track for player in players], nets)
    _note(canvas, "These scores are before the pots left are shared." if summary.leftover else "")


def _sources(canvas: Canvas, summary: Summary) -> None:
    players = summary.standings
    columns = [
        Column(story.SOURCE_TITLES[source], [signed(player.sources[source]) for player in players])
        for source in story.used_sources(summary)
    ]
    canvas.grid(
        _names(players), [*columns, _column("Score", players, lambda p: p.net, bold=True, optional=True)]
    )
    _note(canvas, story.sources_note(summary))


def _jar(canvas: Canvas, summary: Summary) -> None:
    people = [player for player in summary.standings if not player.computer]
    columns = [
        Column("Bought", [str(player.bought) for player in people]),
        Column("Gets back", [str(player.gets_back) for player in people], bold=True),
    ]
    if value := summary.chip_value:
        columns.append(Column("Put in", [value.shown(player.bought) for player in people]))
        columns.append(Column("Takes out", [value.shown(player.gets_back) for player in people]))
    canvas.grid(_names(people), columns)
    _note(canvas, "Bought and Gets back are chips.", *story.jar_notes(summary))


def _one_player(canvas: Canvas, summary: Summary, player: PlayerSummary) -> None:
    canvas.say(f"{player.name}, {summary.night}: {story.subtitle(summary)}", "bold")
    steps = story.steps_of(summary, player)
    rows = [("Hand", "Chips", "Total", list[str]())] if steps else []
    rows += [(step.when, signed(step.chips), signed(step.total), step.events) for step in steps]
    widths = [max((len(row[column]) for row in rows), default=0) for column in range(3)]
    for when, chips, total, what in rows:
        figures = when, chips, total
        start = "".join(figure.rjust(width) + "  " for figure, width in zip(figures, widths, strict=True))
        events = canvas.plain(", ".join(map(glued, what)))
        lines = wrap(events, canvas.width - len(start))
        canvas.write((start + ("\n" + " " * len(start)).join(lines)).rstrip(), "" if what else "dim")
    verb = "wins" if player.payout > 0 else "loses"
    result = f"{verb} {story.amount(summary, abs(player.payout))}" if player.payout else "is even"
    canvas.heading(f"{player.name} {'holds no money' if player.computer else result}")
    _payments(canvas, summary, player.name)


def draw_season(canvas: Canvas, report: SeasonReport) -> None:
    season, player = report.season, report.player
    if not season.standings:
        canvas.say(" ".join([f"No hand has been played{report.dates}.", *caveats(report)]))
        return
    canvas.say(f"{f'{player.name}, season' if player else 'Season'}: {report.subtitle}", "bold")
    _season_standings(canvas, season, report.standings)
    for text, totals in notes(report):
        canvas.say(text, "dim")
        if totals:
            canvas.say(", ".join(f"{name}{glued(' ' + money)}" for name, money in totals))
    if player or season.nights[1:]:
        canvas.heading("Night by night")
    if player:
        _nights(canvas, season, player)
    elif season.nights[1:]:
        _season_chart(canvas, report)


def _season_standings(canvas: Canvas, season: Season, standings: list[Standing]) -> None:
    won = [signed_money(season.money(one)) for one in standings]
    money = [Column("Money", won)] if season.currency_keys else []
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


def _season_chart(canvas: Canvas, report: SeasonReport) -> None:
    tracks = tracks_of(report)
    totals = Column("Money" if tracks.unit else "Chips", [tracks.label(track[-1]) for track in tracks.values])
    names = Column("Player", [one.name for one in tracks.standings])
    draw_bars(canvas, names, tracks.values, totals, tracks.label)
    if tracks.note:
        canvas.say(tracks.note, "dim")


def date_column(names: list[str], dates: list[str]) -> list[Column]:
    """None where every night is named after its date."""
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
