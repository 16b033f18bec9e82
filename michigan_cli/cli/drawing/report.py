"""The report for a terminal."""

from collections.abc import Callable, Sequence

from michigan_cli.cli.drawing.bars import draw_bars
from michigan_cli.cli.drawing.canvas import Canvas, Column, wrap
from michigan_cli.cli.drawing.columns import blocks
from michigan_cli.game.text import glued, signed
from michigan_cli.ledger.transfers import Source
from michigan_cli.notation.writing import on_paper
from michigan_cli.reports import story
from michigan_cli.reports.summary import PlayerSummary, Summary
from michigan_cli.wording import money


def draw_report(canvas: Canvas, summary: Summary) -> None:
    """What the table needs most comes last, where a terminal leaves it in view."""
    canvas.say(f"{summary.night}: {story.subtitle(summary)}", "bold")
    if summary.hands:
        canvas.heading("The night, hand by hand")
        _chart(canvas, summary)
    else:
        canvas.say("No hand has been settled yet.")
    if sources := story.used_sources(summary):
        canvas.heading("Where it came from")
        _sources(canvas, summary, sources)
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
        canvas.say(money.NOTHING_DUE)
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
    columns = [_column("Final", players, lambda player: player.final, bold=True, coloured=True)]
    if summary.has_computers:
        columns.append(_column("Payout", players, lambda player: player.payout))
    if value := summary.chip_value:
        columns.append(Column("Money", ["" if one.computer else value.shown(one.payout) for one in players]))
    if summary.leftover:
        columns.append(_column("Net", players, lambda player: player.net, optional=True))
        columns.append(_column("Share", players, lambda player: player.share, optional=True))
    columns.append(Column("Outs", [str(player.outs) for player in players], optional=True))
    names_column = Column("  Player", names)
    canvas.grid(names_column, columns)
    has_outs = any(columns[-1] in block for block in blocks(names_column, columns, canvas.width))
    _note(canvas, story.standings_note(summary), "Outs is how often a player went out." if has_outs else "")


def _chart(canvas: Canvas, summary: Summary) -> None:
    players = summary.standings
    nets = _column("Net", players, lambda player: player.net)
    draw_bars(canvas, _names(players), [player.track for player in players], nets)
    _note(canvas, "Net is before the pots left are shared." if summary.leftover else "")


def _sources(canvas: Canvas, summary: Summary, sources: list[Source]) -> None:
    players = summary.standings
    columns = [
        Column(story.SOURCE_TITLES[source], [signed(player.sources[source]) for player in players])
        for source in sources
    ]
    canvas.grid(
        _names(players), [*columns, _column("Net", players, lambda p: p.net, bold=True, optional=True)]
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


def draw_player(canvas: Canvas, summary: Summary, player: PlayerSummary) -> None:
    canvas.say(f"{player.name}, {summary.night}: {story.subtitle(summary)}", "bold")
    steps = story.steps_of(summary, player)
    rows = [("Hand", "Chips", "Total", "")] if steps else []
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
    _payments(canvas, summary, player.name)
