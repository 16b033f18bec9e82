"""Real stacks and pots, set against the books."""

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.requests import AcceptCount, Begin
from michigan_cli.ledger.booking import split
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.checks import check_may_count

Differences = dict[PlayerId | Pot, int]


def differences(books: Books, count: AcceptCount) -> Differences:
    """Counted less the books, zeros included."""
    check_may_count(books)
    stacks, pots = books.real_stacks(), books.pots()
    off: Differences = {player: chips - stacks[player] for player, chips in count.stacks}
    off.update((pot, chips - pots[pot]) for pot, chips in count.pots)
    return off


def uncounted(books: Books, count: AcceptCount) -> list[PlayerId]:
    return [seat for seat in books.roster.people(books.table.seats) if seat not in dict(count.stacks)]


def accepted_count(books: Books, count: AcceptCount) -> e.Count:
    """Every stack and pot is stored, so that a later correction to an earlier hand moves none of them."""
    off, roster = differences(books, count), books.roster
    if missing := uncounted(books, count):
        cause = f"Accepting a count needs every seat's stack, and there is none for {roster.listed(missing)}."
        raise Refusal(cause, "Count them all.", Begin(e.Count))
    stacks = books.real_stacks() | dict(count.stacks)
    # The bank is one pile that nobody counts, so it holds whatever is not elsewhere.
    if bank := [seat for seat in roster.computers(books.table.seats) if seat not in off]:
        elsewhere = sum(
            chips for account, chips in off.items() if not (books.end and isinstance(account, Pot))
        )
        for seat, chips in split(-elsewhere, bank).items():
            stacks[seat] += chips
    return e.Count(tuple(stacks.items()), tuple((books.pots() | dict(count.pots)).items()))
