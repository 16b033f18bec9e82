"""The report for a terminal."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from michigan_cli.game.text import signed
from michigan_cli.reports import story
from michigan_cli.reports.canvas import Canvas, Column, glued, wrap
from michigan_cli.reports.summary import Result, Summary

_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.-=+*#@"


def draw_report(canvas: Canvas, summary: Summary) -> None:
    canvas.say(f"{summary.night}: {story.subtitle(summary)}", "bold")
    if not summary.hands:
        canvas.say("No hand has been settled yet.")
    canvas.heading("Standings")
    _standings(canvas, summary)
    for sentence in story.leftovers(summary):
        canvas.say(sentence, indent=0)
    if summary.hands:
        canvas.heading("The night, hand by hand")
        _chart(canvas, summary)
    if sources := story.used_sources(summary):
        canvas.heading("Where it came from")
        _sources(canvas, summary, sources)
    if summary.hands:
        canvas.heading("High points")
        for sentence in story.high_points(summary):
            canvas.say(sentence)
    if summary.has_stacks:
        canvas.heading("If you pay into a jar")
        _jar(canvas, summary)
    canvas.heading("Who pays whom")
    _payments(canvas, summary)


def _payments(canvas: Canvas, summary: Summary, only: Result | None = None) -> None:
    payments = [payment for payment in summary.payments if only is None or only.name in payment[:2]]
    for payer, payee, chips in payments:
        canvas.say(f"{payer} pays {payee} {glued(story.amount(summary, chips))}", "bold")
    if not payments:
        canvas.say("No payment is due.")
    if any(player.paid for player in summary.players if only in (None, player)):
        canvas.say("What was already paid is taken off.")


def _names(players: Sequence[Result]) -> Column:
    return Column("Player", [player.name for player in players])


def _column(title: str, players: Sequence[Result], value: Callable[[Result], int], **look: bool) -> Column:
    return Column(title, [signed(value(player)) for player in players], **look)


def _standings(canvas: Canvas, summary: Summary) -> None:
    players = summary.standings
    names = [f"{player.rank} {player.name}" + ("" if player.seated else " (left)") for player in players]
    columns = [_column("Final", players, lambda player: player.final, bold=True)]
    if summary.has_computers:
        columns.append(_column("Payout", players, lambda player: player.payout))
    if value := summary.chip_value:
        columns.append(Column("Money", [value.shown(player.payout) for player in players]))
    if summary.leftover:
        columns.append(_column("Net", players, lambda player: player.net, optional=True))
        columns.append(_column("Share", players, lambda player: player.share, optional=True))
    columns.append(Column("Outs", [str(player.outs) for player in players], optional=True))
    canvas.grid(Column("  Player", names), columns)


def _chart(canvas: Canvas, summary: Summary) -> None:
    """A row of bars for each player, all on one scale."""
    players, hands = summary.standings, len(summary.hands)
    low, high = (pick(pick(player.track) for player in players) for pick in (min, max))
    nets = _column("Net", players, lambda player: player.net)
    name_width = min(max(cell_len(canvas.plain(player.name)) for player in players), 14)
    room = max(canvas.width - max(name_width, 6) - max(3, *map(len, nets.cells)) - 4, 4)
    length = min(room // hands, 4) * hands if hands <= room else room
    bars = _BARS if canvas.can_show(_BARS) else _ASCII_BARS

    def row(track: list[int]) -> str:
        values = (track[-(-(cell + 1) * hands // length)] for cell in range(length))
        return "".join(bars[round((value - low) * (len(bars) - 1) / max(high - low, 1))] for value in values)

    axis = "1" + (str(hands).rjust(length - 1) if hands > 1 else "")
    canvas.grid(_names(players), [Column(axis, [row(player.track) for player in players], left=True), nets])
    canvas.say(f"One scale for all: {bars[0]} is {signed(low)} and {bars[-1]} is {signed(high)}.", "dim")


def _sources(canvas: Canvas, summary: Summary, sources: list[str]) -> None:
    players = summary.standings
    columns = [
        Column(story.SOURCE_TITLES[source], [signed(player.sources[source]) for player in players])
        for source in sources
    ]
    canvas.grid(
        _names(players), [*columns, _column("Net", players, lambda p: p.net, bold=True, optional=True)]
    )
    if "cards_won" in sources:
        canvas.say(story.SOURCES_NOTE, "dim")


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
    if summary.has_loans:
        canvas.say("Loans count as repaid.", "dim")


def draw_player(canvas: Canvas, summary: Summary, player: Result) -> None:
    canvas.say(f"{player.name}, {summary.night}: {story.subtitle(summary)}", "bold")
    steps = story.steps_of(summary, player)
    rows = [("Hand", "Chips", "Total", "")] * bool(steps)
    rows += [(step.when, signed(step.chips), signed(step.total), step.what) for step in steps]
    widths = [max((len(row[column]) for row in rows), default=0) for column in range(3)]
    for *figures, what in rows:
        start = "".join(figure.rjust(width) + "  " for figure, width in zip(figures, widths, strict=True))
        events = " ".join(map(glued, canvas.plain(what).replace(", ", ",\n").split("\n")))
        lines = wrap(events, canvas.width - len(start))
        canvas.write((start + ("\n" + " " * len(start)).join(lines)).rstrip(), "" if what else "dim")
    verb = "wins" if player.payout > 0 else "loses"
    result = f"{verb} {story.amount(summary, abs(player.payout))}" if player.payout else "is even"
    canvas.heading(f"{player.name} {'holds no money' if player.computer else result}")
    _payments(canvas, summary, player)
