"""Who puts up the pots that were left last time: those who are dealt into the first hand.

Until then the seats are free. Each time someone comes or goes the shares are worked out afresh, and chips
pass between the players for the difference. With 16 chips on the pots:

    Ann, Ben and Joe sit down       Ann 5, Ben 6, Joe 5
    Joe leaves                      Ann 8, Ben 8            Ann hands Joe 3, and Ben hands him 2
"""

from collections.abc import Mapping
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Transfer
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import Pot
from michigan_cli.game.table import Table
from michigan_cli.ledger.transfers import leftover_shares, put_up, split


class Carried(NamedTuple):
    """Pots from last time while the first hand is not over, and what each player has put up of them."""

    entry: e.Carry
    shares: dict[PlayerId, int]

    @property
    def onto_the_pots(self) -> tuple[Transfer, ...]:
        return tuple(put_up("ante", self.entry.pots, dict(self.shares)))


def carried_by(carry: e.Carry, table: Table, roster: Roster) -> Carried:
    """Who puts up the carried pots.

    The same company puts back what each took last time. Any other splits the pots evenly.
    """
    if carry.amounts:
        return Carried(carry, dict(carry.amounts))
    took = {roster.called(name): chips for name, chips in carry.took}
    total = sum(chips for _, chips in carry.pots)
    shares = took if took.keys() == set(table.seats) else split(total, table.left_of(table.dealer))
    return Carried(carry, {seat: shares[seat] for seat in table.seats})


def evening_out(was: Carried, now: Carried) -> tuple[Transfer, ...]:
    """The transfers from one sharing of the carried pots to another.

    Whoever's share has grown gives the difference to those whose share has shrunk.
    """
    more = {who: now.shares.get(who, 0) - was.shares.get(who, 0) for who in was.shares | now.shares}
    transfers = []
    for payer in more:
        for payee in more:
            if (chips := min(more[payer], -more[payee])) > 0:
                transfers.append(Transfer("ante", payer, payee, chips))
                more[payer] -= chips
                more[payee] += chips
    return tuple(transfers)


def shares_of_pots(table: Table, pots: Mapping[Pot, int], carried: Carried | None) -> dict[PlayerId, int]:
    """What each seat gets of the pots left. Where no hand was played, carried chips go back as they came."""
    if carried is None:
        return leftover_shares(table, pots)
    rest = split(sum(pots.values()) - sum(carried.shares.values()), table.left_of(table.last_dealer))
    return {seat: chips + carried.shares.get(seat, 0) for seat, chips in rest.items()}
