"""Dealing cards, and selling the widow."""

from collections.abc import Iterable, Sequence
from random import Random

from michigan_cli.game.cards import Card, Cards


def deal(cards: Iterable[Card], sizes: Iterable[int], rng: Random) -> list[Cards]:
    """Shuffle, and make a pile of each size."""
    # Sorting by random keys is as fair as `shuffle`, and twice as fast.
    draw = rng.random
    pack = sorted(cards, key=lambda _: draw())
    piles, start = [], 0
    for size in sizes:
        piles.append(sum(pack[start : start + size]))
        start += size
    return piles


def sell(limits: Sequence[tuple[int, int]]) -> tuple[int, int] | None:
    """Buyer and price, from each bidder's limit: one chip over the next best. A tie goes to the earlier."""
    ranked = sorted(limits, key=lambda bid: -bid[1])
    if not ranked or ranked[0][1] < 1:
        return None
    buyer, limit = ranked[0]
    return buyer, min(limit, (ranked[1][1] if len(ranked) > 1 else 0) + 1)
