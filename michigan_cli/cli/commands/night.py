"""The commands that show a night, and the prompt that keeps one: `status`, `table`, `history`, `report`."""

from functools import partial
from itertools import groupby
from typing import Annotated

import typer

from michigan_cli.cli.drawing.canvas import Canvas, wrap
from michigan_cli.cli.formats import Wanted
from michigan_cli.cli.parameters import (
    AsJson,
    Format,
    NightName,
    Output,
    Semicolon,
    argument,
    command,
    option,
    session_of,
    switch,
)
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.night.views import last_happening, seat_view
from michigan_cli.notation.vocabulary import ENDING, MISTAKES, SCORE
from michigan_cli.notation.writing import HistoryItem
from michigan_cli.notation.writing import history as listed_entries
from michigan_cli.reports.data import report_data, status_data
from michigan_cli.store.user_files import user_path
from michigan_cli.wording.table import left_over, status_details, way_on
from michigan_cli.wording.voice import Said

app = typer.Typer()
_KEYS = ("number", "hand", "text", "struck", "by")  # of the history's JSON


@command(app, "status", SCORE, "")
def status(context: typer.Context, night: NightName = None, as_json: AsJson = False) -> None:
    """Show the pots, the scores and who deals."""
    session = session_of(context)
    found = session.night(night)
    if as_json:
        session.print_json(status_data(found.read().state))
        return
    from michigan_cli.cli.drawing.board import draw_status  # which a script need not load

    view = found.view()
    draw_status(session.out, view, status_details(view, last_happening(found.read())))
    if found.is_left_over(found.read()) and not view.ended:
        session.tell([left_over()])
    elif view.ended or not session.at_table:
        session.tell(way_on(view))


@command(app, "table", SCORE, "", "--room")
def table(
    context: typer.Context,
    room: Annotated[bool, switch("room", "Open the room too. At the prompt, Ctrl-R does that.")] = False,
    address: Annotated[str | None, option("address", "ADDRESS", "For the room.")] = None,
    port: Annotated[str | None, option("port", "N", "For the room.")] = None,
    night: NightName = None,
) -> None:
    """Keep the whole night at one prompt. It takes the same words as the command line and short forms like
    qd dad and 20314, completes them with Tab and keeps the scores in view. It also takes table talk, like
    dad got the queen, and questions. With a computer seated it asks each next question itself."""
    from michigan_cli.cli.table.loop import check_not_sitting, sit

    check_not_sitting(session := session_of(context))
    found = session.night_if_any(night)
    name = found.view().night if found else "No night yet"
    tab = "" if session.out.in_sentences else ", Tab to complete"
    welcome = [Said(f"{name}. Type help for the commands{tab}, quit to stop.", "instruction")]
    if found is None:
        welcome.append(Said("Start with the names, clockwise: new Alice Bob Carol"))
    where = [f"--{key}={value}" for key, value in (("address", address), ("port", port)) if value is not None]
    sit(session, found, welcome, room=where, opens_room=room)


@command(app, "history", MISTAKES, "")
def history(context: typer.Context, night: NightName = None, as_json: AsJson = False) -> None:
    """List the entries by hand, with their numbers."""
    session = session_of(context)
    listing = listed_entries(session.night(night).read())
    if as_json:
        session.print_json([{key: getattr(item, key) for key in _KEYS} for item in listing])
        return
    canvas, digits = session.out, len(str(len(listing))) + 2
    for hand, entries in groupby(sorted(listing, key=lambda item: item.hand), key=lambda item: item.hand):
        canvas.write(canvas.as_title(f"Hand {hand}"), "bold")
        for item in entries:
            if canvas.in_sentences:
                canvas.say(f"Entry {item.number}: {item.text}{_marks(item)}")
                continue
            text = canvas.plain(f"{item.number:>{digits}}  {item.text}{_marks(item)}")
            canvas.write("\n".join(wrap(text, canvas.width, digits + 4)), "dim" if item.struck else "")


@command(
    app,
    "report",
    ENDING,
    "",
    "--format chat",
    "--player eve",
    "-o night.html",
    "friday.txt --format csv --semicolon",
)
def report(
    context: typer.Context,
    file: Annotated[str | None, argument("[FILE]")] = None,
    player: Annotated[str | None, option("player", "NAME", "Explain one score hand by hand.")] = None,
    full: Annotated[
        bool, switch("full", "Add the large chart, where each score came from, and the jar.")
    ] = False,
    form: Format = None,
    semicolon: Semicolon = False,
    output: Output = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Show the standings and who pays whom. With FILE it reads a night file. It never changes a night."""
    from michigan_cli.cli.drawing.reports import draw_full_report, draw_one_player, draw_report
    from michigan_cli.club.club import catch_up
    from michigan_cli.night.stored import read_file, whole
    from michigan_cli.reports.story import left_out
    from michigan_cli.reports.summary import summarize

    session, wanted = session_of(context), Wanted.of(form, output, semicolon, as_json)
    if wanted.form in ("html", "chat") and player is not None:
        what = "page" if wanted.form == "html" else "message"
        raise Misuse(
            f"The {what} is for the whole table, not for one player.", "Use text, csv or json with --player."
        )
    if wanted.form == "chat" and full:
        raise Misuse("--full contradicts --format chat, which is short.", "Give one of them.")
    if file is not None and night is not None:
        raise Misuse("A report is of a file or of a stored night, not both.", "Give one of them.")
    if file is None:
        catch_up(session.waiting)
        ledger, path = (stored := session.night(night)).read(), stored.path
    else:
        ledger, path = whole(read_file(user_path(file)), file), None
    summary, view = summarize(ledger, path), seat_view(ledger)
    name = (
        None
        if player is None
        else view.roster.name(view.roster.find(player, [row.player for row in view.players]))
    )
    own = next((one for one in summary.players if one.name == name), None)
    if name and not own:
        raise Refusal(f"{name} has not sat down yet.", "For the whole table, leave --player out.")

    def render(form: str) -> str:
        from michigan_cli.reports.chat import night_message
        from michigan_cli.reports.sheet import render_sheet

        if form == "chat":
            return night_message(summary)
        if form == "csv":
            return render_sheet(summary, own, semicolon)
        from michigan_cli.reports.page import render_page

        return render_page(summary)

    def draw(canvas: Canvas) -> None:
        if own:
            draw_one_player(canvas, summary, own)
        elif full:
            draw_full_report(canvas, summary)
        else:
            draw_report(canvas, summary, with_tip=not wanted.output)
        if summary.open_hand and wanted.output:  # whoever reads the file does not see the warning
            canvas.say(left_out(summary))

    wanted.deliver(
        session, f"the report of {summary.night}", draw, partial(report_data, summary, own), render, file
    )
    if view.open:
        text = left_out(summary)
        # Typed for a file, `settle` would go into the current night.
        session.warn(text if file else f"{text} To count it, finish it.", None if file else view.phase.way_on)


def _marks(item: HistoryItem) -> str:
    marks = [f"by {item.by}"] if item.by else []
    if item.correction:
        marks.append("correction")
    if item.struck:
        marks.append(f"replaced by {item.struck_by}" if item.struck_by else "taken back")
    return f" [{', '.join(marks)}]" if marks else ""
