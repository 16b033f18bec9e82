"""The two levels that serve as baselines."""

from collections.abc import Callable
from random import Random

from michigan_cli.engine.play import Policy
from michigan_cli.game.cards import SUITS, Card, Cards


def random_policy(rng: Random) -> Policy:
    draw: Callable[[], float] = rng.random

    def lead(hand: Cards, legal: Cards, closed: Cards) -> Card:
        skip = draw() * legal.bit_count()
        while skip >= 1.0:
            legal &= legal - 1
            skip -= 1.0
        return legal & -legal

    return lead


def longest_policy(hand: Cards, legal: Cards, closed: Cards) -> Card:
    return legal & max((suit for suit in SUITS if suit & legal), key=lambda suit: (hand & suit).bit_count())
