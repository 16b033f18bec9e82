"""Dealing cards, and selling the widow."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from michigan_cli.game.cards import PACK, Cards

Bidder = TypeVar("Bidder")

_PACK_BITS = PACK.bit_length()


def deal(cards: Cards, sizes: Iterable[int], rng: Random) -> list[Cards]:
    """A random pile of each size.

    Every card tosses a coin at once. If the heads fit in the pile they go in, and if not the tails are
    put aside. No card is favoured, so this is as fair as a shuffle, and a pile takes about six tosses.
    """
    toss, piles = rng.getrandbits, []
    for wanted in sizes:
        pile, pool = 0, cards
        while wanted and pool:
            heads = pool & toss(_PACK_BITS)
            count = heads.bit_count()
            if count > wanted:
                pool = heads
            else:
                pile |= heads
                pool ^= heads
                wanted -= count
        cards ^= pile
        piles.append(pile)
    return piles


def sell(limits: Sequence[tuple[Bidder, int]]) -> tuple[Bidder, int] | None:
    """Buyer and price, from each bidder's limit: one chip over the next best. A tie goes to the earlier."""
    ranked = sorted(limits, key=lambda bid: -bid[1])
    if not ranked or ranked[0][1] < 1:
        return None
    buyer, limit = ranked[0]
    return buyer, min(limit, (ranked[1][1] if len(ranked) > 1 else 0) + 1)
