"""The replay: records in, the state of the night out. It never refuses; `checks` does that on entry."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.table import Table
from michigan_cli.ledger.booking import (
    Transfer,
    hand_transfers,
    post,
    pot_transfers,
    side_transfers,
    split,
)
from michigan_cli.ledger.hand import Hand


class Aside(NamedTuple):
    """Chips that changed a result outside the play of a hand."""

    hand: int
    entry: e.Penalty | e.Adjust | e.End
    transfers: list[Transfer]


class Books:
    def __init__(self, new: e.New) -> None:
        self.new = new
        self.roster = Roster()
        self.closed_nets: dict[PlayerId, int] = {}  # without the open hand
        self.bought: dict[PlayerId, int] = {}
        self.borrowed: dict[PlayerId, int] = {}
        self.paid: dict[PlayerId, int] = {}  # debts settled in money: paid less received
        self.settled: list[Hand] = []
        self.asides: list[Aside] = []
        self.deferred: list[e.Record] = []  # table entries that wait for this hand to end
        self._coming: Table | None = None  # the next hand's table, once it has been worked out
        self.end: e.End | None = None
        for player, name in enumerate(new.people + new.computers):
            self._enrol(player, name, new.level if player >= len(new.people) else None)
            self.bought[player] = new.chips or 0
        chairs = tuple(self.roster.names)
        self.hand = Hand(1, Table(new.rules, chairs, chairs, named_dealer=new.dealer), {})

    @property
    def table(self) -> Table:
        return self.hand.table

    @property
    def has_computers(self) -> bool:
        return bool(self.roster.computers(self.table.seats))

    def hand_numbered(self, number: int) -> Hand:
        return self.hand if number >= self.hand.number else self.settled[number - 1]

    def deals(self) -> dict[str, int]:
        """How often each seat at the table has dealt."""
        dealt = Counter(hand.table.dealer for hand in self.settled)
        return {self.roster.name(seat): dealt[seat] for seat in self.table.seats}

    def table_for(self, hand: int) -> Table:
        """The table of a settled hand, of this one, or of the next as far as it is known."""
        if hand <= self.hand.number:
            return self.hand_numbered(hand).table
        if self._coming is None:
            self._coming = self.table.next_hand()
            for record in self.deferred:
                assert isinstance(record.entry, e.TableEntry)
                self._coming = self._coming.after(record.entry)
        return self._coming

    def nets(self) -> dict[PlayerId, int]:
        return post(hand_transfers(self.hand), dict(self.closed_nets))

    def stacks(self) -> dict[PlayerId, int]:
        return {
            player: net + self.bought[player] + self.borrowed[player] for player, net in self.nets().items()
        }

    def closed_pots(self) -> dict[Card, int]:
        """Without the open hand."""
        awarded = dict(self.end.awards) if self.end else {}
        return {card: 0 if card in awarded else pot for card, pot in self.hand.carried.items()}

    def pots(self) -> dict[Card, int]:
        return self.hand.pots_lying() if self.hand.open else self.closed_pots()

    def odd_chip_order(self) -> list[PlayerId]:
        return self.table.left_of(self.table.last_dealer)

    def leftover_shares(self) -> dict[PlayerId, int]:
        return split(sum(self.closed_pots().values()), self.odd_chip_order())

    def players(self) -> list[PlayerId]:
        """In seat order. A newcomer who still waits for a chair counts once they have a result."""
        chairs = self.table.chairs
        return [
            *chairs,
            *(player for player, net in self.closed_nets.items() if net and player not in chairs),
        ]

    def apply(self, record: e.Record) -> None:
        entry = record.entry
        if isinstance(entry, e.HandEntry):
            self.hand.apply(record)
            if isinstance(entry, e.Settle):
                self._close_hand()
        elif isinstance(entry, e.TableEntry):
            self._change_table(record, entry)
        else:
            self._apply_aside(record.hand, entry)

    def _enrol(self, player: PlayerId, name: str, level: str | None) -> None:
        self.roster.put(player, name, level)
        self.closed_nets[player] = self.bought[player] = self.borrowed[player] = self.paid[player] = 0

    def _close_hand(self) -> None:
        hand = self.hand
        post(hand_transfers(hand), self.closed_nets)
        self.hand = Hand(hand.number + 1, self.table_for(hand.number + 1), hand.pots_lying())
        self.settled.append(hand)
        self.deferred, self._coming = [], None

    def _change_table(self, record: e.Record, entry: e.TableEntry) -> None:
        if isinstance(entry, e.Join):
            newcomer = entry.player not in self.roster.names
            if newcomer:
                self._enrol(entry.player, entry.name, entry.level)
            elif entry.level:
                self.roster.levels[entry.player] = entry.level
            starting_stack = (self.new.chips or 0) if newcomer else 0
            self.bought[entry.player] += starting_stack if entry.chips is None else entry.chips
        if record.hand > self.hand.number:
            self._coming = self.table_for(record.hand).after(entry)
            self.deferred.append(record)
            return
        records, self._coming = self.hand.records, None
        self.hand = self.hand.restarted(self.table.after(entry, self.hand.open))
        for earlier in records:
            self.hand.apply(earlier)

    def _apply_aside(self, hand: int, entry: e.Entry) -> None:
        match entry:
            case e.Penalty() | e.Adjust():
                self._book(Aside(hand, entry, side_transfers(entry)))
            case e.End():
                self._book(Aside(hand, entry, pot_transfers(entry.awards, self.hand.carried)))
                self.end = entry
            case e.Lend():
                self.borrowed[entry.payer] -= entry.chips
                self.borrowed[entry.payee] += entry.chips
            case e.Paid():
                self.paid[entry.payer] += entry.chips
                self.paid[entry.payee] -= entry.chips
            case e.Rebuy():
                self.bought[entry.player] += entry.chips
            case e.Rename():
                self.roster.put(entry.player, entry.name)
            case e.Misdeal():
                self.hand.misdeals += 1

    def _book(self, aside: Aside) -> None:
        self.asides.append(aside)
        post(aside.transfers, self.closed_nets)


def replay(new: e.New, records: Iterable[e.Record]) -> Books:
    books = Books(new)
    for record in records:
        books.apply(record)
    return books
