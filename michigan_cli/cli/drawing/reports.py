"""The report of a night for a terminal: on one screen, in full, and for one player.

What the table needs most comes last, where a terminal leaves it in view.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from michigan_cli.cli.drawing.bars import bar_rows, draw_bars
from michigan_cli.cli.drawing.canvas import GAP, Canvas, Column, blocks, ranked, span, wrap
from michigan_cli.game.text import glued, one_line, signed
from michigan_cli.notation.writing import on_paper
from michigan_cli.reports import story
from michigan_cli.reports.summary import PlayerSummary, Summary
from michigan_cli.wording import money

_SCREEN = 23  # lines, with one left for the shell's prompt
_HEADING = _OPEN_HAND_WARNING = 2  # lines
_SMALL_CHART = range(4, 25)  # its least and greatest width
_CHART_TITLES = ("Hand by hand", "Hands", "")
_MORE = "Add --full for the whole story, or --format chat for a message to send."


class _Line(NamedTuple):
    """A line of the short report. One with a `need` may be left out, the lowest first."""

    text: str
    style: str = ""
    need: int | None = None


def draw_report(canvas: Canvas, summary: Summary, with_tip: bool) -> None:
    """The report on one screen. Where long names or a full table leave too little of it, the extras go."""
    title = _Line(f"{summary.night}: {story.subtitle(summary)}", "bold")
    table = canvas.grid_lines(*_short_standings(canvas, summary))
    high_points = story.high_points(summary)
    points = [*map(_Line, high_points[:1]), *(_Line(point, need=1) for point in high_points[1:])]
    payments, notes = _short_payments(summary), _short_notes(summary)
    tip = [_Line(_MORE, "dim", need=0)] if with_tip else []

    room = _SCREEN - len(table) - sum(_HEADING for section in (points, payments) if section)
    if summary.open_hand:
        room -= _OPEN_HAND_WARNING
    lines = [title, *notes, *points, *payments, *tip]
    kept = lines if canvas.in_sentences else _that_fit(canvas, lines, room)

    canvas.say(title.text, title.style)
    canvas.write_lines(table)
    for heading, section in (("", notes), ("High points", points), ("Who pays whom", payments), ("", tip)):
        _section(canvas, heading, [line for line in section if line in kept])


def _that_fit(canvas: Canvas, lines: Sequence[_Line], room: int) -> list[_Line]:
    """The lines, less as many extras as must go. Of two with the same need, the later goes first."""
    kept = list(lines)
    extras = [line for line in reversed(lines) if line.need is not None]
    for extra in sorted(extras, key=lambda line: line.need or 0):
        if canvas.height_of(line.text for line in kept) > room:
            kept.remove(extra)
    return kept


def _section(canvas: Canvas, heading: str, lines: Sequence[_Line]) -> None:
    if heading and lines:
        canvas.heading(heading)
    for line in lines:
        canvas.say(line.text, line.style)


def _short_notes(summary: Summary) -> list[_Line]:
    notes = [
        _Line("" if summary.hands else story.NO_HAND_YET),
        _Line(story.pots_note(summary), "dim", need=2),
        _Line(story.computers_note(summary)),
        _Line("" if summary.is_over else "".join(story.uneven_deals(summary)), "dim", need=3),
    ]
    return [note for note in notes if note.text]


def _short_standings(canvas: Canvas, summary: Summary) -> tuple[Column, list[Column]]:
    players, names = summary.standings, _ranked_names(canvas, summary.standings)
    columns = [_column("Score", players, lambda player: player.final, bold=True, coloured=True)]
    if summary.has_money:
        columns += _money(summary)
    # The chart takes only what room the whole names leave.
    room = min(canvas.width - names.width - span(columns) - GAP, _SMALL_CHART[-1])
    if summary.hands[1:] and room in _SMALL_CHART and not canvas.in_sentences:
        rows = bar_rows(canvas, [[*player.track[:-1], player.final] for player in players], room)
        columns.append(Column(next(one for one in _CHART_TITLES if cell_len(one) <= room), rows, left=True))
    return names, columns


def _short_payments(summary: Summary) -> list[_Line]:
    cash = summary.cash
    if not summary.has_money:
        return []
    due = [_Line(money.pays(one), "bold") for one in cash.due] or [_Line(money.nothing_due(cash))]
    beyond = (on_paper(said.text, said.suggestion) for said in money.beyond_the_list(cash))
    note = one_line([money.paid_in_short(cash), *beyond])
    return [*due, _Line(note)] if note else due


def draw_full_report(canvas: Canvas, summary: Summary) -> None:
    canvas.say(f"{summary.night}: {story.subtitle(summary)}", "bold")
    if not summary.hands:
        canvas.say(story.NO_HAND_YET)
    elif not canvas.in_sentences:
        canvas.heading("The night, hand by hand")
        _chart(canvas, summary)
    if story.used_sources(summary):
        canvas.heading("Where it came from")
        _sources(canvas, summary)
    _section(canvas, "High points", list(map(_Line, story.high_points(summary))))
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
        canvas.say(one_line(sentences), "dim", indent=0)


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


def _ranked_names(canvas: Canvas, players: Sequence[PlayerSummary]) -> Column:
    return ranked(canvas, [(one.rank, one.name + ("" if one.seated else " (left)")) for one in players])


def _money(summary: Summary) -> list[Column]:
    """The column of money, if the night has a chip value."""
    if (value := summary.chip_value) is None:
        return []
    return [Column("Money", ["" if one.computer else value.shown(one.payout) for one in summary.standings])]


def _standings(canvas: Canvas, summary: Summary) -> None:
    players = summary.standings
    columns = [_column("Final score", players, lambda player: player.final, bold=True, coloured=True)]
    if summary.has_computers:
        columns.append(_column("With computers", players, lambda player: player.payout))
    columns += _money(summary)
    if summary.leftover:
        columns.append(_column("Score", players, lambda player: player.net, optional=True))
        columns.append(_column("Share", players, lambda player: player.share, optional=True))
    columns.append(Column("Outs", [str(player.outs) for player in players], optional=True))
    names_column = _ranked_names(canvas, players)
    canvas.grid(names_column, columns)
    has_outs = canvas.in_sentences or any(
        columns[-1] in block for block in blocks(names_column, columns, canvas.width)
    )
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


def draw_one_player(canvas: Canvas, summary: Summary, player: PlayerSummary) -> None:
    canvas.say(f"{player.name}, {summary.night}: {story.subtitle(summary)}", "bold")
    steps = story.steps_of(summary, player)
    if canvas.in_sentences:
        for step in steps:
            when = f"Hand {step.when}: " if step.when else ""
            canvas.say(f"{when}{step.what}. That is {signed(step.chips)}, and {signed(step.total)} in all.")
    elif steps:
        _steps(canvas, steps)
    verb = "wins" if player.payout > 0 else "loses"
    result = f"{verb} {story.amount(summary, abs(player.payout))}" if player.payout else "is even"
    canvas.write("")
    canvas.say(f"{player.name} {'holds no money' if player.computer else result}", "bold underline", indent=0)
    _payments(canvas, summary, player.name)


def _steps(canvas: Canvas, steps: Sequence[story.ScoreLine]) -> None:
    rows = [("Hand", "Chips", "Total", list[str]())]
    rows += [(step.when, signed(step.chips), signed(step.total), step.events) for step in steps]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    for when, chips, total, what in rows:
        figures = when, chips, total
        start = "".join(figure.rjust(width) + "  " for figure, width in zip(figures, widths, strict=True))
        events = canvas.plain(", ".join(map(glued, what)))
        lines = wrap(events, canvas.width - len(start))
        canvas.write((start + ("\n" + " " * len(start)).join(lines)).rstrip(), "" if what else "dim")
