"""Rules of thumb: their weights, rough chances, and what a widow or a free stake is worth.

tests/benchmarks/tune_steady.py tunes the weights. A free stake is placed before anyone has a card, so a
player's only edge is their place in the deal: a chip not won now stays for hands with equal chances.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from michigan_cli.engine.play import deal
from michigan_cli.engine.poker import strength
from michigan_cli.engine.view import StakeView
from michigan_cli.game.cards import TWOS, Cards, each, rank_of, ranked, unranked
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes


class Weights(NamedTuple):
    # A lead earns these for each...
    length: float = 2.03  # card held in the suit
    rank: float = -0.09  # rank above the two
    shed: float = -1.89  # further card of one's own that the run should take
    fed: float = -0.33  # card of the others' that the run should take
    keep: float = -1.55  # chance of playing the stop card
    keep_late: float = 14.91  # the same, divided by the cards in hand
    own_pot: float = -0.03  # chip that the run should win
    lost_pot: float = -0.14  # chip that the run should give away
    held_pot: float = 0.31  # chip on a card pot held in the suit
    broken_pair: float = -0.1  # chip on a poker pot still to be played, if the lead is one of a pair
    # Taking the widow earns these for each...
    found_pot: float = 1.63  # chip on a card pot that it may hold
    dropped_pot: float = -1.17  # chip on a card pot put down
    found_held: float = 1.0  # the same two, where holding the cards wins the pot
    dropped_held: float = -0.85
    found_free: float = 0.9  # the same two, where the cards left cost nothing
    dropped_free: float = -1.0
    poker: float = 1.0  # chip more that it should win at poker
    extra_card: float = -1.4  # card more than one holds
    high_card: float = 0.62  # card of the top three ranks more than one holds
    # In both, a card left counts for its price, and this much more for each...
    kitty: float = 0.08  # chip in the kitty
    kitty_free: float = 0.02  # the same for the widow, where the cards left cost nothing


WEIGHTS = Weights()

# Chances

# The share of the dealt cards that get played, by the number of seats.
SHARE_PLAYED = {2: 0.88, 3: 0.80, 4: 0.73, 5: 0.67, 6: 0.63, 7: 0.57, 8: 0.53, 9: 0.48}
_QUEEN = 10


def chance_alive(seats: int, knows_dead_hand: bool) -> float:
    """That a card not yet seen is in another seat's hand."""
    return 1.0 if knows_dead_hand else 1 - 1 / seats


def ways_to_win(pot: Pot, rules: Rules) -> tuple[Cards, ...]:
    """With the cards in this pack."""
    return tuple(way for way in pot.ways if not way & rules.missing) if rules.missing else pot.ways


def chance_won(pot: Pot, rules: Rules, seats: int) -> float:
    """That a card pot is won in one hand."""
    ways = ways_to_win(pot, rules)
    held = 1 - (1 - seats / (seats + 1) ** ways[0].bit_count()) ** len(ways)
    if rules.won_by == "holding":
        return float(held)
    # Each rank higher is reached a little less often.
    top = max(map(rank_of, each(ranked(ways[0], rules.ace))))
    return float(held * SHARE_PLAYED[seats] * (0.93 + 0.03 * (_QUEEN - top)))


@cache
def _poker_strengths(size: int, pack: Cards) -> list[int]:
    rng = Random(size)
    return sorted(strength(deal(pack, [size], rng)[0]) for _ in range(400))


def chance_at_poker(hand: Cards, seats: int, pack: Cards) -> float:
    """That the hand beats those of all the other seats."""
    usual = _poker_strengths(round(pack.bit_count() / (seats + 1)), pack)
    return (bisect(usual, strength(hand)) / len(usual)) ** (seats - 1)


@cache
def chance_of_unseen_poker(size: int, seats: int, pack: Cards) -> float:
    """The same for any hand of that size."""
    usual, mine = _poker_strengths(round(pack.bit_count() / (seats + 1)), pack), _poker_strengths(size, pack)
    return sum((bisect(usual, its) / len(usual)) ** (seats - 1) for its in mine) / len(mine)


# The widow

_TOP_THREE_RANKS = 7 * TWOS << _QUEEN

# From a hand: how many chips better the unseen widow should be.
Appraiser = Callable[[Cards], float]


def appraiser(
    rules: Rules, pots: Sequence[int], seats: int, widow_size: int, weights: Weights = WEIGHTS
) -> Appraiser:
    lying = dict(zip(rules.pots, pots, strict=True))
    singles = [(pot.mask, chips) for pot, chips in lying.items() if pot.kind == "card"]
    on_singles = sum(chips for _, chips in singles)
    combined = [
        (ways_to_win(pot, rules), chips) for pot, chips in lying.items() if pot.kind in ("set", "run")
    ]
    if rules.won_by == "holding":
        found, dropped = weights.found_held, weights.dropped_held
    elif rules.per_card:
        found, dropped = SHARE_PLAYED[seats] * weights.found_pot, SHARE_PLAYED[seats] * weights.dropped_pot
    else:
        found, dropped = SHARE_PLAYED[seats] * weights.found_free, SHARE_PLAYED[seats] * weights.dropped_free
    poker = weights.poker * lying.get(POKER, 0) if rules.poker == "before" else 0
    price = rules.per_card + (weights.kitty if rules.per_card else weights.kitty_free) * lying.get(KITTY, 0)
    extra_card, high_card = price * weights.extra_card, price * weights.high_card
    pack, high_cards = rules.pack, unranked(_TOP_THREE_RANKS, rules.ace) & rules.pack
    in_pack, high_in_pack = pack.bit_count(), high_cards.bit_count()

    def gain(hand: Cards) -> float:
        size, high = hand.bit_count(), (hand & high_cards).bit_count()
        in_widow = widow_size / (in_pack - size)
        held = 0
        for card, chips in singles:
            if card & hand:
                held += chips
        total = dropped * held + found * in_widow * (on_singles - held)
        for ways, chips in combined:
            for way in ways:
                if way & hand == way:
                    total += dropped * chips
                    break
                if not way & hand:
                    total += found * chips * in_widow ** way.bit_count()
        if poker:
            total += poker * (
                chance_of_unseen_poker(widow_size, seats, pack) - chance_at_poker(hand, seats, pack)
            )
        return (
            total + extra_card * (widow_size - size) + high_card * ((high_in_pack - high) * in_widow - high)
        )

    return gain


# Free stakes

# The owner's first call on the widow is worth about this much more of the card pots.
_OWNERS_EDGE = 1.2


def all_on(chosen: Pot, rules: Rules) -> tuple[int, ...]:
    return tuple(rules.free_stake if pot == chosen else 0 for pot in rules.pots)


def share_now(view: StakeView) -> float:
    """The seat's share of the card pots that are won in this hand."""
    shares = list(map(float, deal_sizes(view.seats, view.rules)[1]))
    if view.rules.widow == "auction":
        shares[view.rules.owner_seat(-1, view.seats)] *= _OWNERS_EDGE
    return shares[(view.seat - view.dealer - 1) % view.seats] / sum(shares)


def stake_values(view: StakeView) -> dict[Pot, float]:
    """The chips that the seat should get back from its stake, on each card pot."""
    now, later = share_now(view), 1 / view.seats
    return {
        pot: view.rules.free_stake * (later + chance_won(pot, view.rules, view.seats) * (now - later))
        for pot in view.rules.card_pots
    }


def best_stake(view: StakeView) -> tuple[int, ...]:
    values = stake_values(view)
    return all_on(max(values, key=values.__getitem__, default=view.rules.pots[0]), view.rules)
