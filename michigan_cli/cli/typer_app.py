"""The Typer application: help, the program's own options, and shell completion, all from the catalogue.

Typer hands a command's words over untouched, so that the command line, night files and the prompt share
one reader. `app` skips this module when the first word is a command, since importing Typer is slow.
"""

import os
from typing import Annotated

import typer
from typer._click import Context, HelpFormatter
from typer._click.shell_completion import CompletionItem
from typer.core import TyperCommand, TyperGroup

from michigan_cli import __version__
from michigan_cli.cli.app import COMPLETING
from michigan_cli.cli.catalogue import CATALOGUE, TOPICS
from michigan_cli.cli.completion import shell_candidates
from michigan_cli.cli.dispatch import run_command
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.notation.vocabulary import Command

PROGRAM = "michigan"
_FIRST_NIGHT = ("new Alice Bob Carol", "claim qd alice", "settle 2 0 3", "report", "help settle")


def _write_examples(formatter: HelpFormatter, examples: list[str]) -> None:
    with formatter.section("Examples"):
        for example in examples:
            formatter.write(f"  {PROGRAM} {example}".rstrip() + "\n")


class _Words(TyperCommand):
    def __init__(self, command: Command) -> None:
        summary = command.help.partition(". ")[0].removesuffix(".") + "."
        super().__init__(
            command.name, help=command.help, short_help=summary, add_help_option=False, rich_markup_mode=None
        )
        self.spec = command

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = [self.spec.name, *args]
        return []

    def invoke(self, ctx: Context) -> None:
        run_command(ctx.obj, ctx.meta["words"])

    def shell_complete(self, ctx: Context, incomplete: str) -> list[CompletionItem]:
        shell = os.environ[COMPLETING].removeprefix("complete_")
        return list(map(CompletionItem, shell_candidates(ctx.meta["words"], incomplete, shell)))

    def collect_usage_pieces(self, ctx: Context) -> list[str]:
        return [piece for piece in (self.spec.usage, "[OPTIONS]") if piece]

    def format_options(self, ctx: Context, formatter: HelpFormatter) -> None:
        with formatter.section("Options"):
            formatter.write_dl(
                [
                    (
                        f"{option.short and option.short + ', '}--{option.name} {option.value}".rstrip(),
                        option.help,
                    )
                    for option in self.spec.options
                ]
            )

    def format_epilog(self, ctx: Context, formatter: HelpFormatter) -> None:
        _write_examples(formatter, [f"{self.spec.name} {example}" for example in self.spec.examples])


class _Program(TyperGroup):
    def format_commands(self, ctx: Context, formatter: HelpFormatter) -> None:
        for topic in TOPICS:
            names = [name for name, command in CATALOGUE.items() if command.topic == topic]
            with formatter.section(topic):
                formatter.write_dl([(name.ljust(8), self.commands[name].short_help or "") for name in names])

    def format_epilog(self, ctx: Context, formatter: HelpFormatter) -> None:
        _write_examples(formatter, list(_FIRST_NIGHT))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"{PROGRAM} {__version__}")
        raise typer.Exit


def _program() -> TyperGroup:
    app = typer.Typer(
        cls=_Program,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    )

    @app.callback()
    def michigan(
        version: Annotated[
            bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
        ] = False,
    ) -> None:
        """Keep score for the card game Michigan (Boodle, Newmarket), played with real cards."""

    program = typer.main.get_command(app)
    assert isinstance(program, TyperGroup)
    for command in CATALOGUE.values():
        program.add_command(_Words(command))
    return program


def help_text(name: str | None, width: int) -> str:
    program = _program()
    context = typer.Context(
        program, info_name=PROGRAM, terminal_width=min(width, 80), **program.context_settings
    )
    if name:
        context = typer.Context(program.commands[name], context, name)
    return context.get_help()


def run_typer(session: Session, words: list[str]) -> None:
    if COMPLETING not in os.environ and words in ([], ["--help"], ["-h"]):
        return run_command(session, ["help"])
    try:
        code = _program().main(words, PROGRAM, standalone_mode=False, obj=session)
    except typer.TyperException as error:
        raise Misuse(str(error), "For the commands, type: michigan help") from None
    except SystemExit as stop:
        code = stop.code
    if code and COMPLETING in os.environ:
        raise SystemExit(code)  # fish reads the exit code as an answer
    if code:
        raise Refusal("That was not done.", "Completion can be installed from bash, zsh, fish or PowerShell.")
    return None
