"""Slips in a typed command's options, which Typer would let through or refuse without saying what to type."""

from collections.abc import Sequence
from functools import cache

from typer.core import TyperOption

from michigan_cli.cli.program import command_names, program
from michigan_cli.cli.session import Commands
from michigan_cli.cli.signatures.entries import ENTRIES
from michigan_cli.notation.vocabulary import Command, Option, parse_line


@cache
def commands() -> Commands:
    return {name: ENTRIES[name].options if name in ENTRIES else _options_of(name) for name in command_names()}


def _options_of(name: str) -> tuple[Option, ...]:
    """As the vocabulary would have them."""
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


def checked(name: str, words: Sequence[str]) -> list[str]:
    """Every command takes options by the same rules, so `-o --json` is no file and `-1` is no option."""
    options = _options_of(name)
    line = parse_line(Command(name, "", "", "", (), options=options), words)
    valued = {option.name for option in options if option.value}
    spelled = (
        f"--{key}={value}" if key in valued else f"--{key}"
        for key, values in line.options.items()
        for value in values
    )
    return [*spelled, "--", *line.words]
