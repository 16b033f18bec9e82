"""What each player ends with."""

from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.booking import split
from michigan_cli.ledger.books import Books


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
