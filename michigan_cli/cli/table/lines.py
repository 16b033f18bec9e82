"""What kind of line was typed at the table."""

from michigan_cli.cli.catalogue import CATALOGUE
from michigan_cli.game.cards import spelled_cards

LEAVING = ("quit", "exit")


def command_of(typed: str) -> str | None:
    words = typed.lower().split()
    first = next((word for word in words[:2] if word != "michigan"), "")
    return first if first in CATALOGUE or first in (*LEAVING, "help", "?") else None


def is_secret(typed: str, cards_expected: bool) -> bool:
    """Whether the line may name a card that is not played, under a mistyped command too."""
    command, words = command_of(typed), typed.split()
    if command == "holds" or (command is None and cards_expected):
        return len(words) > 2 * (command is not None)
    return command in (None, "lead") and any(spelled_cards(word) for word in [*words, " ".join(words[-3:])])
