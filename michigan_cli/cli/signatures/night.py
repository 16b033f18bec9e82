"""The commands that show a night, and the prompt that keeps one."""

from typing import Annotated

import typer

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
)
from michigan_cli.notation.vocabulary import ENDING, MISTAKES, SCORE

app = typer.Typer()


@command(app, "status", SCORE, "")
def status(context: typer.Context, night: NightName = None, as_json: AsJson = False) -> None:
    """Show the pots, the scores and who deals."""
    from michigan_cli.cli.commands.status import run_status

    run_status(session_of(context), night, as_json)


@command(app, "table", SCORE, "")
def table(context: typer.Context, night: NightName = None) -> None:
    """Keep the whole night at one prompt. It takes the same words as the command line and short forms like
    qd dad and 20314, completes them with Tab and keeps the scores in view. With a computer seated it asks
    each next question itself."""
    from michigan_cli.cli.commands.table import run_table

    run_table(session_of(context), night)


@command(app, "history", MISTAKES, "")
def history(context: typer.Context, night: NightName = None, as_json: AsJson = False) -> None:
    """List the entries by hand, with their numbers."""
    from michigan_cli.cli.commands.history import run_history

    run_history(session_of(context), night, as_json)


@command(app, "report", ENDING, "", "--player eve", "-o night.html", "friday.txt --format csv --semicolon")
def report(
    context: typer.Context,
    file: Annotated[str | None, argument("[FILE]")] = None,
    player: Annotated[str | None, option("player", "NAME", "Explain one result hand by hand.")] = None,
    form: Format = None,
    semicolon: Semicolon = False,
    output: Output = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Show the standings and who pays whom. With FILE it reads a night file. It never changes a night."""
    from michigan_cli.cli.commands.report import run_report

    run_report(session_of(context), file, player, form, semicolon, output, night, as_json)
