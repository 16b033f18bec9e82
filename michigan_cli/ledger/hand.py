"""What is known of one hand. It holds facts and no chips, so an earlier hand's correction leaves it be."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from michigan_cli.engine.leading import NOBODY
from michigan_cli.engine.play import Play
from michigan_cli.engine.winning import Win
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, Pot
from michigan_cli.game.table import Table

Winners = dict[Pot, tuple[PlayerId, ...]]


class Hand:
    def __init__(
        self, number: int, table: Table, misdeals: int = 0, late: Mapping[Pot, int] = MappingProxyType({})
    ) -> None:
        self.number = number
        self.table = table
        self.misdeals = misdeals
        self.late = late  # chips put on a pot after it was won, which stay for the next hand
        self.records: list[e.Record] = []
        self.stakes: list[e.Stake] = []
        self.bets: list[e.Bet] = []
        self.offered = False
        self.bids: list[e.Bid] = []
        self.widow: e.WidowEntry | None = None
        self.claims: Winners = {}  # as typed, with the single cards of a claimed set
        self.counts: dict[PlayerId, int] = {}  # cards left, as each seat has said them
        self.skipped = False
        self.out: PlayerId | None = None
        self.left: dict[PlayerId, int] = {}
        self.by_cards = False
        self.cards: dict[PlayerId, Cards] = {}
        self.put_down: Cards = 0  # the first hand of whoever took the widow
        self.play: Play | None = None  # once every seat's cards are known
        self.shown_by: int | None = None  # the record after which the pots won before play are taken

    @property
    def open(self) -> bool:
        return bool(self.records)

    @property
    def under_way(self) -> bool:
        """Whether it is past the free stakes, which come before the deal."""
        return len(self.records) > len(self.stakes)

    @property
    def stakes_missing(self) -> int:
        placed = sum(chips for stake in self.stakes for _, chips in stake.pots)
        return self.table.rules.free_stake * len(self.table.seats) - placed

    @property
    def bet_totals(self) -> dict[PlayerId, int]:
        """What each seat has bet in all, in seat order."""
        totals = dict.fromkeys(self.table.seats, 0)
        for seat, chips in (amount for bet in self.bets for amount in bet.amounts):
            totals[seat] = totals.get(seat, 0) + chips
        return totals

    @property
    def taker(self) -> PlayerId | None:
        """Who took the widow."""
        if isinstance(self.widow, e.Sale):
            return self.widow.player
        return self.table.widow_owner if isinstance(self.widow, e.Swap) else None

    @property
    def widow_undecided(self) -> bool:
        """Whether someone may still take the widow. The first lead implies that nobody takes it."""
        led = bool(self.play and self.play.runs)
        return self.table.rules.widow == "auction" and self.widow is None and not led

    @property
    def plays(self) -> list[tuple[PlayerId, Card]]:
        return [(self.table.seats[seat], card) for seat, card in self.play.plays] if self.play else []

    @property
    def wins(self) -> list[Win]:
        """The pots won in a card-by-card hand, as far as the table has seen them."""
        return list(self.play.wins) if self.play and self.shown_by else []

    @property
    def fined(self) -> list[PlayerId]:
        return [self.table.seats[seat] for run in self.play.runs for seat in run.fined] if self.play else []

    def winners(self) -> Winners:
        """Who took each pot, in the order that the pots were won."""
        seats = self.table.seats
        won = self.claims | {win.pot: tuple(seats[seat] for seat in win.seats) for win in self.wins}
        if self.out is not None and KITTY in self.table.rules.pots:
            won[KITTY] = (self.out,)
        return won

    def size(self, player: PlayerId) -> int:
        return self.table.widow_size if player == self.taker else self.table.dealt[player]

    @property
    def spare_size(self) -> int:
        """The size of the hand that nobody plays: the widow, or what its taker put down."""
        return self.table.widow_size if self.taker is None else self.table.dealt[self.taker]

    def pots_of(self, claim: e.Claim) -> list[Pot]:
        """The pots that a claim takes. A set pays on top of the pots of its single cards."""
        if claim.pot.kind != "set":
            return [claim.pot]
        singles = [pot for pot in self.table.rules.pots if pot.kind == "card" and pot.mask & claim.pot.mask]
        return [claim.pot, *singles]

    def restarted(self, table: Table | None = None, records: Iterable[e.Record] = ()) -> "Hand":
        """The same hand with only these entries."""
        hand = Hand(self.number, table or self.table, self.misdeals, self.late)
        for record in records:
            hand.apply(record)
        return hand

    def apply(self, record: e.Record) -> None:
        self.records.append(record)
        match entry := record.entry:
            case e.Claim():
                for pot in self.pots_of(entry):
                    self.claims.setdefault(pot, entry.players)
            case e.Settle() if entry.played and self.play:
                self._count_cards(self.play)
            case e.Settle():
                self.out, self.left = entry.out, dict(entry.left)
            case e.Lead() if self.play:
                self.play.lead(entry.card)
            case e.Holds():
                self.by_cards = True
                self.cards[entry.player] = entry.cards
                self._start_play()
            case e.Keep() | e.Swap() | e.Sale():
                self.widow = entry
                if self.taker is not None:
                    self.put_down = self.cards.pop(self.taker, 0)
                    self.play = None
            case e.Stake():
                self.stakes.append(entry)
            case e.Bet():
                self.bets.append(entry)
            case e.Offer():
                self.offered = True
            case e.Bid():
                self.offered = True
                self.bids.append(entry)
            case e.Left():
                self.counts[entry.player] = entry.count
            case e.Skip():
                self.skipped = True
        if self.play and not (self.shown_by or self.widow_undecided or self.stakes_missing):
            self.shown_by = record.number

    def _start_play(self) -> None:
        table = self.table
        if all(seat in self.cards for seat in table.seats):
            self.play = Play(
                [self.cards[seat] for seat in table.seats], table.seat_of(table.dealer), table.rules
            )

    def _count_cards(self, play: Play) -> None:
        seats = self.table.seats
        self.out = None if play.seat == NOBODY else seats[play.seat]
        self.left = {seat: left for seat, left in zip(seats, play.cards_left(), strict=True) if left}
