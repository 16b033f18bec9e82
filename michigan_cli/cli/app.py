"""One process: run a command line through Typer, and turn whatever goes wrong into an exit code."""

import contextlib
import os
import sys
from collections.abc import Sequence

import typer

from michigan_cli.cli.options import checked, commands
from michigan_cli.cli.parameters import COMPLETING, PROGRAM
from michigan_cli.cli.program import HELP_OPTIONS, command_named, command_names, program, program_for
from michigan_cli.cli.session import Session
from michigan_cli.cli.signatures.entries import ENTRIES
from michigan_cli.cli.streams import CannotPrint, watched_streams
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import printable
from michigan_cli.notation.words import Words
from michigan_cli.store.home import keep_private

_INTERRUPTED = 130  # what Typer makes of Ctrl-C


def run_process(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # After one Tab, PowerShell keeps the variable, empty.
    if os.environ.get(COMPLETING):
        return _complete()
    keep_private()
    with watched_streams():
        session = Session(run_words, commands)
        try:
            code = session.attempt(lambda: session.run(words))
            sys.stdout.flush()
        except CannotPrint as failure:
            return _cannot_print(session, failure)
    return code


def run_words(session: Session, words: Sequence[str]) -> None:
    """One command. It raises its refusals, for `Session.attempt`."""
    words = _for_typer(words)
    try:
        code = program_for(words[0] if words else "").main(words, PROGRAM, standalone_mode=False, obj=session)
    except SystemExit as stop:
        if isinstance(stop.__context__, OSError):
            raise stop.__context__ from None  # Typer takes any broken pipe for the output's, and exits
        code = stop.code
    except typer.TyperException as error:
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
    return [name, "--", *rest] if name in ENTRIES else [name, *checked(name, rest)]


def _own_options(words: Sequence[str]) -> list[str]:
    given = {word.partition("=")[0].lower() for word in words}
    if given & set(HELP_OPTIONS):
        return ["help"]
    if given & {"--night", "--json"}:
        cause = "--night and --json go after the command's name."
        raise Misuse(cause, "Type it like this.", Words(("status", "--night", "friday")))
    if "--install-completion" in given:
        _check_not_powershell()
    return list(words)


def _check_not_powershell() -> None:
    """There Typer's installer would lift the limits on running scripts, unasked."""
    from shellingham import ShellDetectionFailure, detect_shell  # type: ignore[import-untyped]

    with contextlib.suppress(ShellDetectionFailure):
        if detect_shell()[0] in ("bash", "zsh", "fish"):
            return
    raise Refusal(
        "Completion installs itself only in bash, zsh and fish.",
        "In PowerShell, add it to your profile: michigan --show-completion | Add-Content $PROFILE",
    )


def _complete() -> int:
    try:
        program(described=True).main([], PROGRAM, COMPLETING, standalone_mode=False)
    except SystemExit as stop:
        return 1 if stop.code else 0  # fish reads it as an answer
    return 0


def _cannot_print(session: Session, failure: CannotPrint) -> int:
    """An entry that was stored is a success, or a script would enter it twice."""
    # A reader that has seen enough, like `head`, wants no message.
    if not failure.pipe_closed:
        cause = f"Cannot print the answer: {failure}."
        with contextlib.suppress(CannotPrint):
            if session.stored:
                session.err.write(f"warning: {cause} The entry was stored.")
            else:
                session.err.write(f"error: {cause}\nhint: Send the output somewhere else.")
    return 0 if session.stored else 1
