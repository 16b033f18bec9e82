"""From a command's words to the function that runs it. Only that function's module is imported."""

from collections.abc import Sequence
from importlib import import_module

from michigan_cli.cli.catalogue import CATALOGUE, MODULE_OF
from michigan_cli.cli.session import Session
from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse
from michigan_cli.game.text import closest, echo
from michigan_cli.notation.lines import Line, parse_line
from michigan_cli.notation.vocabulary import Command


def find_command(word: str) -> Command:
    if word.lower() in CATALOGUE:
        return CATALOGUE[word.lower()]
    near = closest(word, CATALOGUE)
    hint = f"Did you mean {near}?" if near else "For the commands, type: michigan help"
    raise Misuse(f"{'That' if spelled_cards(word) else echo(word)} is not a command.", hint)


def run_command(session: Session, words: Sequence[str]) -> None:
    name, *rest = words
    if name.lower() == "help":
        _show_help(session, find_command(rest[0]) if rest else None)
    elif {"--help", "-h"} & set(map(str.lower, rest)):
        _show_help(session, find_command(name))
    else:
        run_line(session, parse_line(find_command(name), rest))


def run_line(session: Session, line: Line) -> None:
    name = line.command.name
    module = import_module(f"michigan_cli.cli.commands.{MODULE_OF.get(name, 'entering')}")
    getattr(module, f"run_{name if name in MODULE_OF else 'entry'}")(session, line)


def _show_help(session: Session, command: Command | None) -> None:
    from michigan_cli.cli.typer_app import help_text

    session.out.write(help_text(command and command.name, session.out.width))
