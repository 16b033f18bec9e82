"""Where the real chips lie, and the moves that turn one such position into another."""

from collections import Counter
from typing import NamedTuple

from michigan_cli.game.cards import Card
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.booking import antes, post
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.payments import fewest_payments


class Pile(NamedTuple):
    kind: str  # player, pot, bank or box
    which: int = 0  # the player, or the pot's card


class Position(NamedTuple):
    """The books at one moment."""

    hand: int
    open: bool
    dealer: PlayerId
    names: dict[PlayerId, str]
    nets: dict[PlayerId, int]
    bought: dict[PlayerId, int]
    pots: dict[Card, int]
    plays: list[tuple[PlayerId, Card]]
    piles: dict[Pile, int]
    piles_with_ante: dict[Pile, int]


def position(books: Books) -> Position:
    hand, stacks = books.hand, books.stacks()
    if books.end:
        shares = books.leftover_shares()
        piles = anted = _piles(
            books, {player: stacks[player] + shares.get(player, 0) for player in stacks}, {}
        )
    else:
        piles = anted = _piles(books, stacks, books.pots())
        if not hand.open:
            anted = _piles(books, post(antes(hand.table), stacks), hand.pots_with_ante())
    return Position(
        hand.number,
        hand.open,
        hand.table.dealer,
        dict(books.roster.names),
        books.nets(),
        dict(books.bought),
        books.pots(),
        hand.plays,
        piles,
        anted,
    )


def _piles(books: Books, stacks: dict[PlayerId, int], pots: dict[Card, int]) -> dict[Pile, int]:
    piles = Counter({Pile("pot", card): chips for card, chips in pots.items()})
    for player, chips in stacks.items():
        piles[Pile("bank") if books.roster.is_computer(player) else Pile("player", player)] += chips
    piles[Pile("box")] = -sum(books.bought.values())
    return piles


def moves_between(before: Position, after: Position) -> list[tuple[Pile, Pile, int]]:
    """Once either position has opened a hand, its real antes are on the table in both."""
    opened = max(side.hand - (not side.open) for side in (before, after))
    was, now = (side.piles_with_ante if side.hand == opened else side.piles for side in (before, after))
    change = {pile: now.get(pile, 0) - was.get(pile, 0) for pile in {**was, **now}}
    return fewest_payments(change)
