"""What the words of a line refer to: the players and boodles of one hand."""

import re
from typing import NamedTuple

from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import Card, Cards, long_name, meant_as_boodle, read_boodle
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.table import Table
from michigan_cli.game.text import echo
from michigan_cli.notation.lines import Line, items

LOOKS_LIKE_NUMBER = re.compile(r"[+−–-]?[\d.,]*\d[\d.,]*")


class Scene(NamedTuple):
    roster: Roster
    table: Table
    level: str  # of a computer that joins
    fresh_id: PlayerId  # for a newcomer
    by_cards: bool = False
    on_lead: PlayerId | None = None
    legal: Cards = 0

    def player(self, text: str) -> PlayerId:
        if text.endswith((",", ";")) and self.roster.exactly(text) is None:
            text = text[:-1]
        return self.roster.find(text, self.table.seats)

    def boodle(self, text: str) -> Card:
        return read_boodle(text, self.table.rules.boodles)

    def amounts(self, line: Line, what: str, least: int = 0) -> dict[PlayerId, int]:
        """NAME=NUMBER pairs, each player once."""
        found: dict[PlayerId, int] = {}
        for item in items(line.words):
            name, equals, number = item.partition("=")
            if not equals:
                raise line.misuse(f"{echo(item)} is not NAME=NUMBER. A name with a space needs quotes.")
            player = self.player(name)
            if player in found:
                raise Refusal(f"{self.roster.name(player)} is named twice.", "Name each player once.")
            found[player] = read_whole(number, what, least, MAX_CHIPS)
        return found

    def pot_and_player(self, splits: list[tuple[str, str]]) -> tuple[Card, PlayerId]:
        """The one way to read these pairs of texts as a pot and a name, in either order."""
        orders = [*splits, *((second, first) for first, second in splits)]
        readings: dict[tuple[Card, PlayerId], int] = {}
        failures: list[tuple[int, Refusal]] = []
        for pot, name in orders:
            try:
                card = self.boodle(pot)
            except Refusal as refusal:
                is_player = self.roster.exactly(name) is not None
                failures.append((bool(meant_as_boodle(pot)) + is_player, refusal))
                continue
            try:
                player = self.player(name)
            except Refusal as refusal:
                failures.append((3, refusal))
                continue
            exact = self.roster.exactly(name) is not None
            as_exported = exact and (pot, name) in splits and pot == long_name(card)
            readings[card, player] = max(readings.get((card, player), 0), exact + as_exported)
        if not readings:
            raise max(failures, key=lambda failure: failure[0])[1]
        best = [reading for reading, sureness in readings.items() if sureness == max(readings.values())]
        if len(best) > 1:
            raise Refusal(
                f"The player could be {self.roster.listed((player for _, player in best), 'or')}.",
                f"Spell the card out, and put it first: {long_name(best[0][0])}",
            )
        return best[0]
