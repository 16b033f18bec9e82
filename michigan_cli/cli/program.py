"""The Typer application: every command, and the program's own options."""

from functools import cache
from typing import Annotated

import typer
from typer.core import TyperGroup

from michigan_cli import __version__
from michigan_cli.cli.parameters import PROGRAM, session_of
from michigan_cli.cli.signatures.entries import ENTRIES, entry_commands
from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse
from michigan_cli.game.text import echo
from michigan_cli.notation.vocabulary import command_meant
from michigan_cli.notation.words import Words

HELP_OPTIONS = ["-h", "--help"]


@cache
def program(described: bool = False) -> TyperGroup:
    """It is `described` for help and completion, which need to know the entries' options."""
    from michigan_cli.cli.commands import club, files, room, rules
    from michigan_cli.cli.signatures import cards, night

    return _group(
        entry_commands(ENTRIES.values(), described),
        night.app,
        rules.app,
        room.app,
        files.app,
        club.app,
        cards.app,
    )


@cache
def program_for(name: str) -> TyperGroup:
    """An entry is the command that people wait for, so it does not wait for all the others to be built."""
    return _group(entry_commands([ENTRIES[name]], described=False)) if name in ENTRIES else program()


def _group(*parts: typer.Typer) -> TyperGroup:
    app = typer.Typer(
        rich_markup_mode=None,
        context_settings={"help_option_names": HELP_OPTIONS, "token_normalize_func": str.lower},
    )
    app.callback(invoke_without_command=True)(_michigan)
    for commands in parts:
        app.add_typer(commands)
    app.command("help")(_help)
    group = typer.main.get_command(app)
    assert isinstance(group, TyperGroup)
    return group


def command_names() -> list[str]:
    return [name for name in program().commands if name != "help"]


def command_named(word: str) -> str:
    if word.lower() in program_for(word.lower()).commands:
        return word.lower()
    # What spells cards may be somebody's hand, and is not repeated.
    cause = f"{'That' if spelled_cards(word) else echo(word)} is not a command."
    if near := command_meant(word, program().commands):
        raise Misuse(cause, f"Did you mean {near}?")
    raise Misuse(cause, "See the commands.", Words(("help",)))


def _print_version(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        session_of(context).out.write(f"{PROGRAM} {__version__}")
        raise typer.Exit


def _michigan(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Keep score for the card game Michigan and its family, played with real cards."""
    if context.invoked_subcommand is None:
        from michigan_cli.cli.commands.welcome import run_welcome

        run_welcome(session_of(context))


def _names_starting(incomplete: str) -> list[str]:
    return [name for name in command_names() if name.startswith(incomplete)]


def _help(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]", hidden=True, autocompletion=_names_starting)
    ] = None,
) -> None:
    """List the commands, or explain one."""
    from michigan_cli.cli.commands.help import help_text

    out = session_of(context).out
    out.write(help_text(program(described=True), command_named(words[0]) if words else None, out.width))
