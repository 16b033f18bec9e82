"""The program: one command line goes through Typer, and whatever goes wrong becomes an exit code."""

import contextlib
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated

import typer
from typer.core import TyperGroup, TyperOption

from michigan_cli import __version__
from michigan_cli.cli.commands.entering import ENTRIES, entry_commands
from michigan_cli.cli.drawing.canvas import CannotPrint
from michigan_cli.cli.parameters import COMPLETING, PROGRAM, session_of
from michigan_cli.cli.session import Commands, Session
from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import echo, glued, printable
from michigan_cli.notation.vocabulary import Option, command_meant
from michigan_cli.notation.words import Words
from michigan_cli.store.home import keep_private

_INTERRUPTED = 130  # what Typer makes of Ctrl-C


def run_process(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # After one Tab, PowerShell keeps the variable, empty.
    if os.environ.get(COMPLETING):
        return _complete()
    keep_private()
    session = Session(run_words, commands)
    try:
        return session.attempt(lambda: session.run(words))
    except CannotPrint as failure:
        return _cannot_print(session, failure)


def run_words(session: Session, words: Sequence[str]) -> None:
    """Runs one command. It raises its refusals, for `Session.attempt`."""
    words = _for_typer(words)
    try:
        code = program_for(words[0] if words else "").main(words, PROGRAM, standalone_mode=False, obj=session)
    except SystemExit as stop:
        if isinstance(stop.__context__, OSError):
            raise stop.__context__ from None  # Typer takes any broken pipe for the output's, and exits
        code = stop.code
    except typer.TyperException as error:
        if near := getattr(error, "possibilities", None):
            raise Misuse(printable(f"{error}."), f"Did you mean {near[0]}?") from None
        cause = printable(error.format_message()).removesuffix(".") + "."
        about = words[:1] if words[0] in command_names() else ()
        raise Misuse(cause, "See what it takes.", Words(("help", *about))) from None
    if code == _INTERRUPTED:
        raise KeyboardInterrupt  # the session knows whether anything was stored
    if code:
        raise Refusal("That was not done.", "Completion works in bash, zsh, fish and PowerShell.")


def _for_typer(words: Sequence[str]) -> list[str]:
    if not words:
        return []
    first, *rest = words
    if first.startswith("-"):
        return _own_options(words)
    name = command_named(first)
    if set(HELP_OPTIONS) & set(map(str.lower, rest)):
        return ["help", name]
    # After --, Typer leaves an entry's words as they are.
    return [name, "--", *rest] if name in ENTRIES else [name, *rest]


def _own_options(words: Sequence[str]) -> list[str]:
    given = {word.partition("=")[0].lower() for word in words}
    if given & set(HELP_OPTIONS):
        return ["help", "--all"]
    if given & {"--night", "--json"}:
        cause = "--night and --json go after the command's name."
        raise Misuse(cause, "Type it like this.", Words(("status", "--night", "friday")))
    if "--install-completion" in given:
        _check_not_powershell()
    return list(words)


def _check_not_powershell() -> None:
    """Refuses to install completion in any shell but bash, zsh and fish.

    In PowerShell, Typer's installer would lift the limits on running scripts, unasked.
    """
    from shellingham import ShellDetectionFailure, detect_shell  # type: ignore[import-untyped]

    with contextlib.suppress(ShellDetectionFailure):
        if detect_shell()[0] in ("bash", "zsh", "fish"):
            return
    # A fresh account has no profile, and would refuse to run one. This needs none.
    command = glued("michigan --show-completion | Out-String | Invoke-Expression")
    raise Refusal(
        "Completion installs itself only in bash, zsh and fish.",
        f"In PowerShell, type this in each new window: {command}",
    )


def _complete() -> int:
    try:
        program(described=True).main([], PROGRAM, COMPLETING, standalone_mode=False)
    except SystemExit as stop:
        return 1 if stop.code else 0  # fish reads it as an answer
    return 0


def _cannot_print(session: Session, failure: CannotPrint) -> int:
    """The exit code after a failure to print.

    An entry that was stored is a success, or a script would enter it twice.
    """
    # A reader that has seen enough, like `head`, wants no message.
    if not failure.pipe_closed:
        cause = f"Cannot print the answer: {failure}."
        with contextlib.suppress(CannotPrint):
            if session.stored:
                session.err.write(f"warning: {cause} The entry was stored.")
            else:
                session.err.write(f"error: {cause}\nhint: Send the output somewhere else.")
    return 0 if session.stored else 1


_MODULES = ("night", "club", "files", "computers", "rules", "room")  # of `commands`, the lightest first
HELP_OPTIONS = ["-h", "--help"]


@cache
def program(described: bool = False) -> TyperGroup:
    """The whole command line.

    It is `described` for help and completion, which need to know the entries' options.
    """
    return _group(entry_commands(ENTRIES.values(), described), *map(_commands_in, _MODULES))


def _commands_in(module: str) -> typer.Typer:
    app: typer.Typer = import_module(f"michigan_cli.cli.commands.{module}").app
    return app


@cache
def program_for(name: str) -> TyperGroup:
    """A command line that has just what this command needs.

    People wait for a command, so it does not wait for the others to be loaded and built.
    """
    if name in ENTRIES:
        return _group(entry_commands([ENTRIES[name]], described=False))
    for app in map(_commands_in, _MODULES):
        if any(known.name == name for known in app.registered_commands):
            return _group(app)
    return program()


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


def _michigan(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Keep score for the card game Michigan and its family, played with real cards."""
    if version:
        session_of(context).out.write(f"{PROGRAM} {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from michigan_cli.cli.commands.help import run_welcome

        run_welcome(session_of(context))


def _names_starting(incomplete: str) -> list[str]:
    return [name for name in command_names() if name.startswith(incomplete)]


def _help(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]", hidden=True, autocompletion=_names_starting)
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every command.")] = False,
) -> None:
    """Show the commands of an ordinary night, or explain one."""
    from michigan_cli.cli.commands.help import draw_everyday, full_help

    out = session_of(context).out
    if words or everything:
        out.write(full_help(program(described=True), command_named(words[0]) if words else None, out))
    else:
        draw_everyday(out)


@cache
def commands() -> Commands:
    return {name: ENTRIES[name].options if name in ENTRIES else _options_of(name) for name in command_names()}


def _options_of(name: str) -> tuple[Option, ...]:
    """A command's options, as the vocabulary would have them."""
    return tuple(
        Option(
            max(known.opts, key=len).removeprefix("--"),
            "" if known.is_flag else known.metavar or "VALUE",
            "",
            known.multiple,
            next((word for word in known.opts if not word.startswith("--")), ""),
        )
        for known in program().commands[name].params
        if isinstance(known, TyperOption)
    )
