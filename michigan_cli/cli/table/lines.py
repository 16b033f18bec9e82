"""What kind of line was typed at the table."""

from functools import cache

from michigan_cli.cli.app import command_names

LEAVING = ("quit", "exit")
HELPING = ("help", "?")


@cache
def commands() -> tuple[str, ...]:
    return (*command_names(), *LEAVING, *HELPING)


def command_of(typed: str) -> str | None:
    """A command's name wins over every other reading of the line."""
    first = next((word for word in typed.lower().split()[:2] if word != "michigan"), "")
    return first if first in commands() else None
