"""The level that goes by rules of thumb."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from michigan_cli.bots.rules_of_thumb import (
    WEIGHTS,
    Weights,
    appraiser,
    best_stake,
    chance_alive,
    ways_to_win,
)
from michigan_cli.engine.leading import Policy, renumbered
from michigan_cli.engine.poker import of_same_rank
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import SUIT_WIDTH, SUITS, Card, Cards, ranked, suit_of, unranked
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import Rules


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
    """For one hand. A seat that took the widow knows the dead hand, and counts it among the closed cards."""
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
