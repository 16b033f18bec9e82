"""The two levels that serve as baselines."""

from collections.abc import Callable
from random import Random

from michigan_cli.engine.play import Policy
from michigan_cli.game.cards import SUITS, Card, Cards, each


class _Singles(dict[Cards, tuple[Card, ...]]):
    """Sets of legal leads as tuples. There are only 14 ** 4 such sets, so all may be remembered."""

    def __missing__(self, cards: Cards) -> tuple[Card, ...]:
        singles = self[cards] = tuple([_SHARED.setdefault(card, card) for card in each(cards)])
        return singles


_SHARED: dict[Card, Card] = {}
SINGLES = _Singles()


def random_policy(rng: Random) -> Policy:
    draw: Callable[[], float] = rng.random

    def lead(hand: Cards, legal: Cards, closed: Cards) -> Card:
        options = SINGLES[legal]
        return options[int(draw() * len(options))]

    return lead


def longest_policy(hand: Cards, legal: Cards, closed: Cards) -> Card:
    return legal & max((suit for suit in SUITS if suit & legal), key=lambda suit: (hand & suit).bit_count())
