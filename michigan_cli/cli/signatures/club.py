"""The commands about many nights, and about night files."""

from typing import Annotated

import typer

from michigan_cli.cli.signatures.common import (
    AsJson,
    Format,
    NightName,
    Output,
    Semicolon,
    argument,
    command,
    joined,
    option,
    session_of,
    switch,
)
from michigan_cli.notation.vocabulary import CLUB, FILES

app = typer.Typer()


@command(app, "nights", FILES, "", "--deleted")
def nights(
    context: typer.Context,
    deleted: Annotated[bool, switch("deleted", "List the nights in the bin instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the stored nights, and mark those with money still due."""
    from michigan_cli.cli.commands.nights import run_nights

    run_nights(session_of(context), deleted, as_json)


@command(app, "use", FILES, "friday")
def use(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("NAME")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a night the current one."""
    from michigan_cli.cli.commands.nights import run_use

    run_use(session_of(context), joined(words), as_json)


@command(app, "check", FILES, "friday.txt")
def check(
    context: typer.Context,
    files: Annotated[list[str] | None, argument("FILE...")] = None,
    as_json: AsJson = False,
) -> None:
    """List every problem in night files. It exits 1 if there is one, and stores nothing."""
    from michigan_cli.cli.commands.files import run_check

    run_check(session_of(context), files or [], as_json)


@command(app, "import", FILES, "friday.txt", "friday.txt --replace friday", "club.zip")
def import_(
    context: typer.Context,
    files: Annotated[list[str] | None, argument("FILE...")] = None,
    replace: Annotated[
        str | None,
        option("replace", "NIGHT", "Put the file in this night's place, and that night in the bin."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Store a night file and make it current. It takes all of the file or nothing.

    Of several files, an archive or a stored .json night, it adds only what is missing.
    """
    from michigan_cli.cli.commands.importing import run_import

    run_import(session_of(context), files or [], replace, as_json)


@command(app, "export", FILES, "-o friday.txt", "--all -o club.zip")
def export(
    context: typer.Context,
    output: Output = None,
    everything: Annotated[
        bool, switch("all", "Every night, with the repayments and saved rules, as a zip file.")
    ] = False,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Write the night as a night file. Importing that gives the same report."""
    from michigan_cli.cli.commands.files import run_export, run_export_all

    run = run_export_all if everything else run_export
    run(session_of(context), output, night, as_json)


@command(app, "season", CLUB, "", "--since 2026-01-01", "--player alice", "-o season.html")
def season(
    context: typer.Context,
    since: Annotated[str | None, option("since", "DATE", "Only nights on or after this date.")] = None,
    until: Annotated[str | None, option("until", "DATE", "Only nights on or before this date.")] = None,
    player: Annotated[str | None, option("player", "NAME", "One person's season, night by night.")] = None,
    form: Format = None,
    semicolon: Semicolon = False,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Add up each person's results across nights."""
    from michigan_cli.cli.commands.season import run_season

    run_season(session_of(context), since, until, player, form, semicolon, output, as_json)


@command(app, "owes", CLUB, "", "--player alice", "--together alice+bob")
def owes(
    context: typer.Context,
    player: Annotated[str | None, option("player", "NAME", "Explain one balance, night by night.")] = None,
    together: Annotated[
        list[str] | None, option("together", "NAME+NAME", "These people settle as one. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say who still owes whom, across nights. It counts the ended nights that have a chip value."""
    from michigan_cli.cli.commands.owes import run_owes

    run_owes(session_of(context), player, together or [], as_json)


@command(app, "repay", CLUB, "alice bob 2.50", "--undo")
def repay(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("FROM TO MONEY")] = None,
    undo: Annotated[bool, switch("undo", "Take the last repayment back.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record money paid against what is owed across nights."""
    from michigan_cli.cli.commands.owes import run_repay

    run_repay(session_of(context), words or [], undo, as_json)


@command(app, "delete", CLUB, "friday")
def delete(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("NIGHT")] = None,
    as_json: AsJson = False,
) -> None:
    """Move a night to the bin. Nothing is destroyed."""
    from michigan_cli.cli.commands.deleting import run_delete

    run_delete(session_of(context), joined(words), as_json)


@command(app, "restore", CLUB, "friday")
def restore(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("NIGHT")] = None,
    as_json: AsJson = False,
) -> None:
    """Bring a night back from the bin."""
    from michigan_cli.cli.commands.deleting import run_restore

    run_restore(session_of(context), joined(words), as_json)
