"""One sentence of an answer, for any front end."""

from typing import Literal, NamedTuple

from michigan_cli.game.cards import Card
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.names import PlayerId


class Said(NamedTuple):
    text: str
    weight: Literal["plain", "strong", "quiet"] = "plain"
    suggestion: Suggestion | None = None  # the text reads well without it
    run: tuple[tuple[PlayerId, Card], ...] = ()  # the plays that it calls, for showing one at a time
