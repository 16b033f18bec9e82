"""`report`"""

from pathlib import Path

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.drawing.report import draw_player, draw_report
from michigan_cli.cli.formats import as_json_text, as_text, chosen_format
from michigan_cli.cli.session import Session
from michigan_cli.club.club import list_of
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.night.phase import phase_of
from michigan_cli.reports.data import report_data
from michigan_cli.reports.sheet import render_sheet
from michigan_cli.reports.summary import PlayerSummary, Summary, summarize
from michigan_cli.store.user_files import user_path, write_text


def run_report(
    session: Session,
    file: str | None,
    player_name: str | None,
    typed_form: str | None,
    semicolon: bool,
    output: str | None,
    night: str | None,
    as_json: bool,
) -> None:
    output = None if output == "-" else output
    form = chosen_format(typed_form, output, semicolon, as_json)
    if form == "html" and player_name is not None:
        raise Misuse(
            "The page is for the whole table, not for one player.", "Use text, csv or json with --player."
        )
    ledger, path = _night(session, file, night)
    state = ledger.state
    summary = summarize(state, list_of(ledger, path))
    player = None if player_name is None else _player(player_name, state, summary)
    kept = None
    if output is not None:
        source = None if file is None else user_path(file)
        kept = write_text(user_path(output), _rendered(form, summary, player, semicolon), source)
    if as_json or (form == "json" and output is None):
        session.print_json(report_data(summary, player))
    elif output is not None:
        session.say(f"Wrote the report of {summary.night} to {printable(output)}.")
    elif form == "text":
        _draw(session.out, summary, player)
    else:
        session.print_file(_rendered(form, summary, player, semicolon))
    if state.hand.open:
        text = f"Hand {state.hand.number} is still open, and is left out."
        # Typed for a file, `settle` would go into the current night.
        session.warn(
            text if file else f"{text} To count it, finish it.", None if file else phase_of(ledger).way_on
        )
    session.kept_as(output or "", kept)


def _night(session: Session, file: str | None, night: str | None) -> tuple[Ledger, Path | None]:
    if file is None:
        stored = session.night(night)
        return stored.read(), stored.path
    if night is not None:
        raise Misuse("A report is of a file or of a stored night, not both.", "Give one of them.")
    from michigan_cli.night.stored import read_file, whole

    return whole(read_file(user_path(file)), file), None


def _player(typed: str, state: State, summary: Summary) -> PlayerSummary:
    name = state.roster.name(state.roster.find(typed, state.players()))
    for result in summary.players:
        if result.name == name:
            return result
    raise Refusal(f"{name} has not sat down yet.", "For the whole table, leave --player out.")


def _draw(canvas: Canvas, summary: Summary, player: PlayerSummary | None) -> None:
    if player:
        draw_player(canvas, summary, player)
    else:
        draw_report(canvas, summary)


def _rendered(form: str, summary: Summary, player: PlayerSummary | None, semicolon: bool) -> str:
    if form == "html":
        from michigan_cli.reports.page import render_page

        return render_page(summary)
    if form == "csv":
        return render_sheet(summary, player, semicolon)
    if form == "json":
        return as_json_text(report_data(summary, player))
    return as_text(lambda canvas: _draw(canvas, summary, player))
