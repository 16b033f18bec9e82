"""Rough chances, for the rules of thumb."""

from bisect import bisect
from functools import cache
from random import Random

from michigan_cli.engine.deal import deal
from michigan_cli.engine.poker import strength
from michigan_cli.game.cards import PACK, Cards, rank_of
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules

# The share of the dealt cards that get played, by the number of seats.
SHARE_PLAYED = {2: 0.88, 3: 0.80, 4: 0.73, 5: 0.67, 6: 0.63, 7: 0.57, 8: 0.53}
_QUEEN = 10


def chance_alive(seats: int, knows_dead_hand: bool) -> float:
    """That a card not yet seen is in another seat's hand."""
    return 1.0 if knows_dead_hand else 1 - 1 / seats


def chance_won(pot: Pot, rules: Rules, seats: int) -> float:
    """That a card pot is won in one hand."""
    held = 1 - (1 - seats / (seats + 1) ** pot.ways[0].bit_count()) ** len(pot.ways)
    if rules.won_by == "holding":
        return float(held)
    # Each rank higher is reached a little less often.
    top = max([*pot.ranks, *map(rank_of, pot.cards)])
    return float(held * SHARE_PLAYED[seats] * (0.93 + 0.03 * (_QUEEN - top)))


@cache
def _poker_strengths(size: int) -> list[int]:
    rng = Random(size)
    return sorted(strength(deal(PACK, [size], rng)[0]) for _ in range(400))


def chance_at_poker(hand: Cards, seats: int) -> float:
    """That the hand beats those of all the other seats."""
    usual = _poker_strengths(round(52 / (seats + 1)))
    return (bisect(usual, strength(hand)) / len(usual)) ** (seats - 1)


@cache
def chance_of_unseen_poker(size: int, seats: int) -> float:
    """The same for any hand of that size."""
    usual, mine = _poker_strengths(round(52 / (seats + 1))), _poker_strengths(size)
    return sum((bisect(usual, its) / len(usual)) ** (seats - 1) for its in mine) / len(mine)
