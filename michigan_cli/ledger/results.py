"""What each player ends with, and who still owes whom."""

from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.booking import split
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.payments import payments_after


class Due(NamedTuple):
    payer: PlayerId
    payee: PlayerId
    chips: int


def finals(books: Books) -> dict[PlayerId, int]:
    """Each result with its share of the pots left. An open hand is left out."""
    shares, nets = books.leftover_shares(), books.closed_nets()
    return {player: nets[player] + shares.get(player, 0) for player in books.players()}


def payouts(books: Books) -> dict[PlayerId, int]:
    """Each final result, with the computers' shared among the people at the table."""
    roster, table, results = books.roster, books.table, finals(books)
    bank = split(
        sum(map(results.__getitem__, roster.computers(results))),
        roster.people(table.left_of(table.last_dealer)),
    )
    return {who: 0 if roster.is_computer(who) else results[who] + bank.get(who, 0) for who in results}


def still_owed(books: Books) -> dict[PlayerId, int]:
    """Each payout less what was settled in money. Below 0 the player owes."""
    owed, received = payouts(books), books.accounts.received
    return {player: owed.get(player, 0) - received[player] for player in {**owed, **books.roster.names}}


def _leaves_payouts_alone(entry: e.Entry) -> bool:
    plain_end = isinstance(entry, e.End) and not entry.awards
    return plain_end or isinstance(entry, e.Paid | e.Lend | e.Rebuy | e.Rename | e.SetFacts | e.SetRules)


def payments_due(books: Books) -> list[Due]:
    """The list is made when the payouts last changed, and the payments made since are ticked off it."""
    balances, since = still_owed(books), []
    for event in reversed(books.events):
        if not _leaves_payouts_alone(entry := event.record.entry):
            break
        if isinstance(entry, e.Paid):
            since.append(Due(entry.payer, entry.payee, entry.chips))
            balances[entry.payer] -= entry.chips
            balances[entry.payee] += entry.chips
    return [Due(*payment) for payment in payments_after(balances, reversed(since))]


def owed_on_leaving(books: Books, player: PlayerId) -> int:
    """A leaver has no share of the pots or of the computers' result."""
    return books.accounts.results[player] - books.accounts.received[player]


def leavers_payment(books: Books, player: PlayerId) -> Due | None:
    """With the person at the table who is furthest the other way."""
    due, owed = owed_on_leaving(books, player), still_owed(books)
    others = [other for other in books.roster.people(books.table.seats) if other != player]
    if not due or not others:
        return None
    other = min(others, key=lambda other: owed[other] * due)
    return Due(other, player, due) if due > 0 else Due(player, other, -due)
