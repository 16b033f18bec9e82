"""Every balance of a night. Transfers are posted only when a figure is asked for, and can be taken off."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.table import Table
from michigan_cli.ledger.booking import Account, Transfer, hand_transfers, leftover_shares
from michigan_cli.ledger.events import Event

Balances = defaultdict[Account, int]


class Booking(NamedTuple):
    carried: dict[Pot, int]  # the pots just before
    transfers: list[Transfer]


class Accounts:
    def __init__(self, new: e.New) -> None:
        self.starting_stack = new.chips or 0
        self.results: Balances = defaultdict(int)  # of players and pots, adding up to 0
        self.bought: Balances = defaultdict(int)
        self.borrowed: Balances = defaultdict(int)
        self._apart = {"box": self.bought, "loan": self.borrowed}
        self.bookings: list[Booking] = []  # one for each event so far
        players = map(PlayerId, range(len(new.people + new.computers)))
        self._post([Transfer("box", None, player, self.starting_stack) for player in players], 1)

    def pots(self, table: Table) -> dict[Pot, int]:
        return {pot: self.results[pot] for pot in table.rules.pots}

    def stack(self, player: PlayerId) -> int:
        return self.results[player] + self.bought[player] + self.borrowed[player]

    def catch_up(self, events: Sequence[Event]) -> None:
        for event in events[len(self.bookings) :]:
            self.book(event)

    def book(self, event: Event) -> None:
        pots = self.pots(event.before.table)
        transfers = hand_transfers(event.closed, pots) if event.closed else self._aside(event, pots)
        self.bookings.append(Booking(pots, transfers))
        self._post(transfers, 1)

    def wind_back(self, events: int) -> None:
        while len(self.bookings) > events:
            self._post(self.bookings.pop().transfers, -1)

    def _post(self, transfers: Iterable[Transfer], sign: int) -> None:
        results, apart = self.results, self._apart
        for kind, payer, payee, chips in transfers:
            balances = apart.get(kind, results)
            balances[payer] -= sign * chips
            balances[payee] += sign * chips

    def _aside(self, event: Event, pots: dict[Pot, int]) -> list[Transfer]:
        match entry := event.record.entry:
            case e.Penalty():
                return [Transfer("fine", entry.payer, entry.payee, entry.chips)]
            case e.Fine():
                return [Transfer("fine", entry.player, entry.pot, entry.chips)]
            case e.Lend():
                return [Transfer("loan", entry.payer, entry.payee, entry.chips)]
            case e.Rebuy():
                return [Transfer("box", None, entry.player, entry.chips)]
            case e.Join():
                usual = 0 if entry.player in event.before.roster.names else self.starting_stack
                return [Transfer("box", None, entry.player, usual if entry.chips is None else entry.chips)]
            case e.Adjust():
                return _adjustments([*entry.changes, *entry.pots])
            case e.Count():
                return self._padding(entry, event, pots)
            case e.End():
                return [Transfer("pot", pot, player, pots[pot]) for pot, player in entry.awards]
        return []

    def _padding(self, count: e.Count, event: Event, pots: dict[Pot, int]) -> list[Transfer]:
        """After the end, the real stacks hold their shares of the pots."""
        shares = leftover_shares(event.before.table, dict(count.pots)) if event.before.end else {}
        changes: list[tuple[Account, int]] = [(pot, chips - pots[pot]) for pot, chips in count.pots]
        changes += [(who, chips - shares.get(who, 0) - self.stack(who)) for who, chips in count.stacks]
        return _adjustments(change for change in changes if change[1])


def _adjustments(changes: Iterable[tuple[Account, int]]) -> list[Transfer]:
    return [Transfer("adjustment", None, account, chips) for account, chips in changes]
