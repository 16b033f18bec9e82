"""One process: run a command line, and turn whatever goes wrong into a message and an exit code."""

import contextlib
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from michigan_cli.game.errors import Misuse, Refusal

if TYPE_CHECKING:
    from michigan_cli.cli.session import Session

COMPLETING = "_MICHIGAN_COMPLETE"


def run_process(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, "w"))  # noqa: SIM115 (it lasts as long as the process)
    try:
        from michigan_cli.cli.session import Session

        session = Session()
    except KeyboardInterrupt:
        print("error: Interrupted. Nothing was changed.\nhint: Type the command again.", file=sys.stderr)
        return 1
    try:
        code = session.attempt(lambda: _run(session, words))
        sys.stdout.flush()
    except OSError as error:
        return _cannot_print(session, error)
    return code


def _run(session: "Session", words: list[str]) -> None:
    if words and not words[0].startswith("-") and COMPLETING not in os.environ:
        from michigan_cli.cli.dispatch import run_command

        return run_command(session, words)
    if words and words[0].partition("=")[0].lower() in ("--night", "--json"):
        raise Misuse(
            "--night and --json go after the command's name.", "Type it like: michigan status --night friday"
        )
    from michigan_cli.cli.typer_app import run_typer

    return run_typer(session, words)


def _cannot_print(session: "Session", error: OSError) -> int:
    """An entry that was stored is a success, or a script would enter it twice."""
    _drop_unprintable(sys.stdout)
    with contextlib.suppress(OSError):
        # A reader that has seen enough, like `head`, wants no message.
        if not isinstance(error, BrokenPipeError):
            cause = f"Cannot print the answer: {(error.strerror or str(error)).lower()}."
            if session.stored:
                session.warn(f"{cause} The entry was stored.")
            else:
                session.refuse(Refusal(cause, "Send the output somewhere else."))
    _drop_unprintable(sys.stderr)
    return 0 if session.stored else 1


def _drop_unprintable(stream: TextIO) -> None:
    """Or every later flush would fail again, and Python would complain on its way out."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
