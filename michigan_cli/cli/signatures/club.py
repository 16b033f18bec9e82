"""The commands about many nights, and about night files."""

from typing import Annotated

import typer

from michigan_cli.cli.signatures.common import (
    AsJson,
    NightName,
    Output,
    argument,
    command,
    joined,
    option,
    session_of,
)
from michigan_cli.notation.vocabulary import CLUB, FILES

app = typer.Typer()


@command(app, "nights", FILES, "")
def nights(context: typer.Context, as_json: AsJson = False) -> None:
    """List the stored nights."""
    from michigan_cli.cli.commands.nights import run_nights

    run_nights(session_of(context), as_json)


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


@command(app, "import", FILES, "friday.txt")
def import_(
    context: typer.Context, file: Annotated[str | None, argument("FILE")] = None, as_json: AsJson = False
) -> None:
    """Store a night file and make it current. It takes all of the file or nothing."""
    from michigan_cli.cli.commands.files import run_import

    run_import(session_of(context), file, as_json)


@command(app, "export", FILES, "-o friday.txt")
def export(
    context: typer.Context, output: Output = None, night: NightName = None, as_json: AsJson = False
) -> None:
    """Write the night as a night file. Importing that gives the same report."""
    from michigan_cli.cli.commands.files import run_export

    run_export(session_of(context), output, night, as_json)


@command(app, "season", CLUB, "--since 2026-01-01", "")
def season(
    context: typer.Context,
    since: Annotated[str | None, option("since", "DATE", "Only nights on or after this date.")] = None,
    until: Annotated[str | None, option("until", "DATE", "Only nights on or before this date.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add up each person's results across nights."""
    from michigan_cli.cli.commands.nights import run_season

    run_season(session_of(context), since, until, as_json)
