"""The level that goes by rules of thumb: their weights, rough chances, and the choices that follow.

tests/benchmarks/tune_steady.py tunes the weights. A free stake is placed before anyone has a card, so a
player's only edge is their place in the deal: a chip not won now stays for hands with equal chances.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from michigan_cli.engine.leading import Policy, renumbered
from michigan_cli.engine.play import deal
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.engine.winning import of_same_rank, strength
from michigan_cli.game.cards import (
    SUIT_WIDTH,
    SUITS,
    TWOS,
    Card,
    Cards,
    each,
    rank_of,
    ranked,
    suit_of,
    unranked,
)
from michigan_cli.game.limits import MAX_CHIPS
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
    """The chance that a card not yet seen is in another seat's hand."""
    return 1.0 if knows_dead_hand else 1 - 1 / seats


def ways_to_win(pot: Pot, rules: Rules) -> tuple[Cards, ...]:
    """The sets of cards that win a pot, of those that this pack has."""
    return tuple(way for way in pot.ways if not way & rules.missing) if rules.missing else pot.ways


def chance_won(pot: Pot, rules: Rules, seats: int) -> float:
    """The chance that a card pot is won in one hand."""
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
    """The chance that the hand beats those of all the other seats."""
    usual = _poker_strengths(round(pack.bit_count() / (seats + 1)), pack)
    return (bisect(usual, strength(hand)) / len(usual)) ** (seats - 1)


@cache
def chance_of_unseen_poker(size: int, seats: int, pack: Cards) -> float:
    """The chance that any one hand of that size wins the poker."""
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


def in_reach(lead: Cards, closed: Cards) -> Cards:
    """The cards that a run from this lead may take. Here and in `outlook` cards are `ranked`."""
    above = SUITS[suit_of(lead)] & -lead
    blocked = closed & above
    return above & (blocked & -blocked) - 1


@lru_cache(maxsize=8192)
def outlook(held: Cards, reach: Cards, alive: float) -> tuple[float, float, float]:
    """What a run should take of one's own further cards and of the others', and the chance of its stop card.

    `alive` is the chance that an unseen card is in play.
    """
    shed = fed = keep = 0.0
    chance, card = 1.0, (reach & -reach) << 1
    while card & reach:
        if card & held:
            shed += chance
        else:
            if card >> 1 & held:
                keep += chance * (1 - alive)
            chance *= alive
            fed += chance
        card <<= 1
    return shed, fed, keep + chance if card >> 1 & held else keep


def steady_policy(
    rules: Rules, pots: Sequence[int], seats: int, knows_dead_hand: bool, weights: Weights = WEIGHTS
) -> Policy:
    """How `steady` leads in one hand.

    A seat that took the widow counts the dead hand among the closed cards.
    """
    lying = dict(zip(rules.pots, pots, strict=True))
    to_play = [
        (ranked(way, rules.ace), chips)
        for pot, chips in lying.items()
        if chips and rules.won_by == "playing"
        for way in ways_to_win(pot, rules)
    ]
    # Each way to win a pot counts on its last card in a suit.
    prizes = {
        suit: [(way, 1 << (way & suit).bit_length() - 1, chips) for way, chips in to_play if way & suit]
        for suit in SUITS
    }
    suits = [(suit, _bearing_on(suit, prizes[suit])) for suit in SUITS]
    alive = chance_alive(seats, knows_dead_hand)
    # Even where cards cost nothing, shedding them keeps the lead and the pots in reach.
    price = max(rules.per_card + weights.kitty * lying.get(KITTY, 0), 0.2)
    broken_pair = weights.broken_pair * lying.get(POKER, 0) if rules.poker == "after" else 0
    remembered: dict[tuple[Cards, Cards, Cards], tuple[float, float]] = {}

    def worth(suit: Cards, lead: Cards, hand: Cards, closed: Cards) -> tuple[float, float]:
        held, reach = hand & suit, in_reach(lead, closed)
        place = lead.bit_length() - 1
        shed, fed, keep = outlook((held & reach) >> place, reach >> place, alive)
        total = price * (
            weights.length * held.bit_count()
            + weights.rank * (place % SUIT_WIDTH)
            + weights.shed * shed
            + weights.fed * fed
            + weights.keep * keep
        )
        for way, last, chips in prizes[suit]:
            chance = alive ** (reach & ~held & last * 2 - 1).bit_count() if last & reach else 0.0
            if way & hand == way:
                total += chips * (weights.held_pot + weights.own_pot * chance)
            elif not way & hand:
                total += chips * weights.lost_pot * chance / seats ** (way.bit_count() - 1)
        return total, price * weights.keep_late * keep

    def lead(hand: Cards, legal: Cards, closed: Cards) -> Cards:
        size = hand.bit_count()
        best, best_score = legal, -1e18
        for suit, bearing in suits:
            card = legal & suit
            if not card:
                continue
            stop = closed & suit & -card
            key = (card, hand & bearing, stop & -stop)
            known = remembered.get(key)
            if known is None:
                known = remembered[key] = worth(suit, card, hand, closed)
            score, late = known
            score += late / size
            if broken_pair and hand & of_same_rank(card) != card:
                score += broken_pair
            if score > best_score:
                best, best_score = card, score
        return best

    return lead if rules.ace == "high" else renumbered(lead, ranked, unranked)


def _bearing_on(suit: Cards, prizes: Sequence[tuple[Cards, Cards, int]]) -> Cards:
    """The cards that matter to a lead in this suit. A set may have some in another."""
    for way, _, _ in prizes:
        suit |= way
    return suit


def knowing(dead_hand: Cards, policy: Policy) -> Policy:
    return lambda hand, legal, closed: policy(hand, legal, closed | dead_hand)


def whole_limit(gain: float) -> int:
    return min(max(int(gain), 0), MAX_CHIPS)


class Steady:
    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self.weights = weights

    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        return best_stake(view)

    def swaps(self, view: WidowView, rng: Random) -> bool:
        return self._gain(view) > (view.going_price if view.rules.widow_price == "dealer" else 0)

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        return whole_limit(self._gain(view))

    def lead(self, view: LeadView, rng: Random) -> Card:
        policy = steady_policy(view.rules, view.pots, len(view.sizes), bool(view.dead_hand), self.weights)
        return Card(policy(view.hand, view.legal, view.played | view.dead))

    def _gain(self, view: WidowView) -> float:
        return appraiser(view.rules, view.pots, len(view.sizes), view.widow_size, self.weights)(view.hand)
