"""How a command and its options are declared to Typer."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

import typer

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse
from michigan_cli.game.text import read_seed, read_whole
from michigan_cli.notation.vocabulary import JSON, NIGHT, RULES, SET

Function = TypeVar("Function", bound=Callable[..., None])

PROGRAM = "michigan"
COMPLETING = "_MICHIGAN_COMPLETE"


def session_of(context: typer.Context) -> Session:
    session: Session = context.obj
    return session


def command(
    app: typer.Typer, name: str, topic: str, *examples: str, **settings: Any
) -> Callable[[Function], Function]:
    """Registers a command under a topic of the help. An example is the words after the command's name."""
    # The \b keeps Typer from running the lines together.
    epilog = "\n".join(["\b\nExamples:", *(f"  {PROGRAM} {name} {words}".rstrip() for words in examples)])
    return app.command(name, rich_help_panel=topic, epilog=epilog, **settings)


def completing(option: str = "") -> Callable[[typer.Context, str], Iterable[str]]:
    """An `autocompletion` callback: for that option's value, or else for the command's arguments."""

    def complete(context: typer.Context, incomplete: str) -> Iterable[str]:
        from michigan_cli.cli.completion import for_a_shell

        given = context.params
        typed = [*(given.get("words") or ()), *([f"--{option}"] if option else ())]
        night = ["--night", given["night"]] if given.get("night") else []
        shell = os.environ[COMPLETING].removeprefix("complete_")
        return for_a_shell([context.command.name or "", *night, *typed], incomplete, shell)

    return complete


def option(name: str, value: str, help: str, *short: str, **settings: Any) -> Any:
    """An option that takes a value."""
    return typer.Option(
        f"--{name}",
        *short,
        metavar=value,
        help=help,
        show_default=False,
        autocompletion=completing(name),
        callback=_no_option,
        **settings,
    )


def _no_option(context: typer.Context, param: typer.CallbackParam, value: Any) -> Any:
    """Refuses a value that is itself an option.

    Typer would take the --json of `-o --json` for a file's name.
    """
    if (
        not context.resilient_parsing
        and str(value).startswith("--")
        and any(value in other.opts for other in context.command.params)
    ):
        raise Misuse(f"{param.opts[0]} needs a value.", f"Type {param.opts[0]} {param.metavar}.")
    return value


def switch(name: str, help: str) -> Any:
    return typer.Option(f"--{name}", help=help)


def argument(usage: str, **settings: Any) -> Any:
    """An argument that the command's own help explains."""
    return typer.Argument(metavar=usage, hidden=True, autocompletion=completing(), **settings)


def whole(what: str, least: int = 0, most: int = sys.maxsize) -> Callable[[str], int]:
    """A `parser` of whole numbers.

    Typer's own `int` takes 2.0 and 1_0, and its refusals do not say what to type.
    """
    return lambda text: read_whole(str(text), what, least, most)


def joined(words: list[str] | None) -> str | None:
    """The words as one name. A name of several words needs no quotes."""
    return " ".join(words) if words else None


NightName = Annotated[str | None, option(NIGHT.name, NIGHT.value, NIGHT.help)]
AsJson = Annotated[bool, switch(JSON.name, JSON.help)]
Output = Annotated[str | None, option("output", "FILE", "Write to this file.", "-o")]
Format = Annotated[
    str | None,
    option("format", "FORMAT", "text, chat, html, csv or json. By default the ending of -o decides."),
]
Semicolon = Annotated[
    bool, switch("semicolon", "CSV with semicolons and decimal commas, as much of Europe writes it.")
]
Preset = Annotated[str | None, option(RULES.name, RULES.value, RULES.help)]
Settings = Annotated[list[str] | None, option(SET.name, SET.value, SET.help)]
Seed = Annotated[int | None, option("seed", "N", "The same seed deals the same cards.", parser=read_seed)]
