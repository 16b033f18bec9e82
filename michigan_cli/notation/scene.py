"""What the words of a line refer to: the players and pots of one hand."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import Pot, fitting_pots, looks_like_pot, read_pot
from michigan_cli.game.table import Table
from michigan_cli.game.text import counted, echo, fold, read_whole
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.vocabulary import Line, items

LOOKS_LIKE_NUMBER = re.compile(r"[+−–-]?[\d.,]*\d[\d.,]*")


def digits_apart(words: list[str], count: int) -> list[str]:
    """The words with a row of digits split up: 20314 is five numbers, where five are wanted."""
    together = len(words) == 1 and len(words[0]) == count and re.fullmatch("[0-9]+", words[0])
    return list(words[0]) if together else words


class Scene(NamedTuple):
    new: e.New
    roster: Roster
    table: Table
    today: date
    fresh_id: PlayerId  # for a newcomer
    pots_lying: Callable[[], Mapping[Pot, int]]
    by_cards: bool = False
    on_lead: PlayerId | None = None
    legal: Cards = 0
    in_file: bool = False

    def _bare(self, text: str) -> str:
        return text[:-1] if text.endswith((",", ";")) and self.roster.exactly(text) is None else text

    def players(self, text: str) -> list[PlayerId]:
        """All whom the text could mean. Beside Miss Kitty, kitty is still the pot."""
        return self.roster.fitting(self._bare(text), self.table.seats, any_word=not self.pots(text))

    def player(self, text: str) -> PlayerId:
        return self.roster.find(self._bare(text), self.table.seats)

    def means_all(self, text: str) -> bool:
        """Whether the text means everyone.

        A player at the table who has that very name wins over the word.
        """
        if (
            fold(text) not in ("all", "everyone", "everybody")
            or self.roster.exactly(text) in self.table.seats
        ):
            return False
        if near := [player for player in self.players(text) if player in self.table.seats]:
            raise Refusal(
                f"{echo(text)} could be everyone, or {self.roster.listed(near, 'or')}.",
                "Type everyone, or more of the name.",
            )
        return True

    def pots(self, text: str, lone_letter: bool = False) -> tuple[Pot, ...]:
        return fitting_pots(text.rstrip(",;"), self.table.rules.pots, lone_letter)

    def pot(self, text: str, lone_letter: bool = False) -> Pot:
        return read_pot(text.rstrip(",;"), self.table.rules.pots, lone_letter)

    def account(self, text: str) -> PlayerId | Pot:
        """The player or the pot that the text names.

        A player comes first. A pot with a player's name has other spellings.
        """
        is_pot = not self.players(text) and (self.pots(text) or looks_like_pot(text))
        return self.pot(text) if is_pot else self.player(text)

    def _pairs(self, line: Line) -> list[tuple[str, str]]:
        pairs = [item.partition("=") for item in items(line.words, self.roster)]
        for item, equals, _ in pairs:
            if not equals:
                raise line.misuse(f"{echo(item)} is not NAME=NUMBER. A name with a space needs quotes.")
        return [(left, right) for left, _, right in pairs]

    def amounts(self, line: Line, what: str, least: int = 0, most: int = MAX_CHIPS) -> dict[PlayerId, int]:
        """NAME=NUMBER pairs, each player once."""
        found: dict[PlayerId, int] = {}
        for name, number in self._pairs(line):
            player = self.player(name)
            if player in found:
                raise Refusal(f"{self.roster.name(player)} is named twice.", "Name each player once.")
            found[player] = read_whole(number, what, least, most)
        return found

    def pot_amounts(self, line: Line, what: str, least: int = 0, most: int = MAX_CHIPS) -> dict[Pot, int]:
        found: dict[Pot, int] = {}
        for name, number in self._pairs(line):
            pot = self.pot(name, lone_letter=True)
            if pot in found:
                raise Refusal(f"{pot.label} is named twice.", "Name each pot once.")
            found[pot] = read_whole(number, what, least, most)
        return found

    def players_and_pots(self, line: Line) -> tuple[Line, Line]:
        """The line's pairs, sorted by what they name. Beside `ahmed=4`, `ah=0` is the pot."""
        pairs = self._pairs(line)
        plainly = {player for name, _ in pairs if not self.pots(name) for player in self.players(name)}

        def is_pot(name: str) -> bool:
            if self.pots(name) and self.roster.exactly(name) is None and plainly >= set(self.players(name)):
                return True
            return isinstance(self.account(name), Pot)

        players = [f"{name}={number}" for name, number in pairs if not is_pot(name)]
        pots = [f"{name}={number}" for name, number in pairs if is_pot(name)]
        return line._replace(words=players), line._replace(words=pots)

    def in_seat_order(self, words: list[str], seats: list[PlayerId], hint: str) -> dict[PlayerId, str]:
        if len(words) != len(seats):
            raise Refusal(
                f"There are {len(seats)} seats to give, but {counted(len(words), 'number')}.",
                f"Type {hint}, in this order: {self.roster.listed(seats)}.",
            )
        return dict(zip(seats, words, strict=True))


def scene_of(ledger: Ledger, today: date, number: int | None = None) -> Scene:
    """The scene of the hand with that number, or else of the one being played."""
    state, hand = ledger.state, ledger.state.hand
    scene = Scene(
        state.new,
        state.roster,
        state.table_for(number or hand.number),
        today,
        ledger.fresh_id,
        state.closed_pots,
        in_file=ledger.from_file,
    )
    if number not in (None, hand.number):
        return scene
    if hand.play is None or hand.play.over:
        return scene._replace(by_cards=hand.by_cards)
    return scene._replace(by_cards=True, on_lead=hand.table.seats[hand.play.seat], legal=hand.play.legal)
