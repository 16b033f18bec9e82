"""What is known of one hand. Its entries may come in any order, so chips are worked out from here."""

from collections.abc import Mapping

from michigan_cli.engine.play import NOBODY, Play, restart_rule
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.names import PlayerId
from michigan_cli.game.table import Table


class Hand:
    def __init__(self, number: int, table: Table, carried: Mapping[Card, int], misdeals: int = 0) -> None:
        self.number = number
        self.table = table
        self.carried = {card: carried.get(card, 0) for card in table.rules.boodles}
        self.misdeals = misdeals
        self.records: list[e.Record] = []
        self.widow: e.WidowEntry | None = None
        self.claims: dict[Card, PlayerId] = {}
        self.out: PlayerId | None = None
        self.left: dict[PlayerId, int] = {}
        self.by_cards = False
        self.cards: dict[PlayerId, Cards] = {}
        self.put_down: Cards = 0  # the first hand of whoever took the widow
        self.play: Play | None = None  # once every seat's cards are known

    @property
    def open(self) -> bool:
        return bool(self.records)

    @property
    def taker(self) -> PlayerId | None:
        """Who took the widow."""
        if isinstance(self.widow, e.Sale):
            return self.widow.player
        return self.table.dealer if isinstance(self.widow, e.Swap) else None

    @property
    def plays(self) -> list[tuple[PlayerId, Card]]:
        return [(self.table.seats[seat], card) for seat, card in self.play.plays] if self.play else []

    def size(self, player: PlayerId) -> int:
        return self.table.widow_size if player == self.taker else self.table.dealt[player]

    def boodles_won(self, player: PlayerId) -> int:
        return sum(claimer == player for claimer in self.claims.values())

    def pots_with_ante(self) -> dict[Card, int]:
        stake = self.table.rules.stake(len(self.table.seats))
        return {card: chips + stake for card, chips in self.carried.items()}

    def pots_lying(self) -> dict[Card, int]:
        """With the ante, less the pots won."""
        return {card: 0 if card in self.claims else pot for card, pot in self.pots_with_ante().items()}

    def restarted(self, table: Table) -> "Hand":
        """The same hand with none of its entries."""
        return Hand(self.number, table, self.carried, self.misdeals)

    def apply(self, record: e.Record) -> None:
        self.records.append(record)
        match entry := record.entry:
            case e.Claim():
                self.claims[entry.card] = entry.player
            case e.Settle() if entry.played and self.play:
                self._count_cards(self.play)
            case e.Settle():
                self.out, self.left = entry.out, dict(entry.left)
            case e.Lead() if self.play:
                self.play.lead(entry.card)
                for seat, card in self.play.runs[-1].plays:
                    if card in self.carried:
                        self.claims[card] = self.table.seats[seat]
            case e.Holds():
                self.by_cards = True
                self.cards[entry.player] = entry.cards
                self._start_play()
            case e.Keep() | e.Swap() | e.Sale():
                self.widow = entry
                if self.taker is not None:
                    self.put_down = self.cards.pop(self.taker, 0)
                    self.play = None

    def _start_play(self) -> None:
        seats, rules = self.table.seats, self.table.rules
        if all(seat in self.cards for seat in seats):
            first = (seats.index(self.table.dealer) + 1) % len(seats)
            restart = restart_rule(rules.restart, rules.blocked)
            self.play = Play([self.cards[seat] for seat in seats], first, restart)

    def _count_cards(self, play: Play) -> None:
        seats = self.table.seats
        self.out = None if play.seat == NOBODY else seats[play.seat]
        self.left = {seat: left for seat, left in zip(seats, play.cards_left(), strict=True) if left}
