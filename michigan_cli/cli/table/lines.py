"""What kind of line was typed at the table."""

from collections.abc import Collection

from michigan_cli.cli.session import Session

LEAVING = ("quit", "exit")
HELPING = ("help", "?")


def table_commands(session: Session) -> tuple[str, ...]:
    return (*session.commands(), *LEAVING, *HELPING)


def command_of(typed: str, commands: Collection[str]) -> str | None:
    """A command's name wins over every other reading of the line."""
    first = next((word for word in typed.lower().split()[:2] if word != "michigan"), "")
    return first if first in commands else None
