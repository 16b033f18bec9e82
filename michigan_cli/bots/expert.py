"""Choosing by sampling: play every choice out on the same possible deals, and take the best.

In a rollout this seat leads as `steady` and the others at random. A pot that stays on the table is
worth an even share of it.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random

from michigan_cli.bots.sampling import deals_before_play, deals_in_play
from michigan_cli.bots.steady import steady_policy
from michigan_cli.engine.play import NOBODY, lowest_of_each_suit, play_on, restart_rule
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.game.cards import Card, Cards, each
from michigan_cli.game.rules import Rules

SAMPLES = 480
ROUND = 40
# A choice this many standard errors behind is not sampled further.
CLEARLY = 2.0

# From every seat's cards, the cards known to be gone, a lead (0 for the first seat's choice) and a
# random number: the chips that this seat makes from there.
Rollout = Callable[[Sequence[Cards], Cards, Card, int], float]


def _rollout(
    rules: Rules, pots: Sequence[int], seats: int, me: int, known_dead: Cards, first: int
) -> Rollout:
    restart = restart_rule(rules.restart, rules.blocked)
    stakes = [(card, pot, pot / seats) for card, pot in zip(rules.boodles, pots, strict=True) if pot]
    price, salt = rules.per_card, 0

    def other_seat(hand: Cards, legal: Cards, closed: Cards) -> Card:
        # Random, but the same for the same hand in one sample, so that choices differ by less noise.
        skip = (hand + salt) % 1021 % legal.bit_count()
        while skip:
            legal &= legal - 1
            skip -= 1
        return legal & -legal

    mine = steady_policy(rules, pots, seats, known_dead)
    policies = [mine if seat == me else other_seat for seat in range(seats)]

    def chips(hands: Sequence[Cards], closed: Cards, lead: Card, luck: int) -> float:
        nonlocal salt
        salt = luck
        dealt, hand = sum(hands), hands[me]
        lead = lead or policies[first](hands[first], lowest_of_each_suit(hands[first]), closed)
        left, out, _ = play_on(hands, dealt, lead, restart, policies, closed)
        total = 0.0
        if out == me:
            total += price * left.bit_count()
        elif out != NOBODY:
            total -= price * (hand & left).bit_count()
        played = dealt ^ left
        for card, pot, share in stakes:
            if not card & played:
                total += share
            elif card & hand:
                total += pot
        return total

    return chips


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sqrt(max(sum(map(mul, values, values)) / len(values) - mean * mean, 0) / len(values))


def lead_values(view: LeadView, rng: Random, samples: int = SAMPLES, race: bool = False) -> dict[Card, float]:
    """What each legal lead is worth. In a race, leads that fall clearly behind are dropped."""
    rollout = _rollout(view.rules, view.pots, len(view.sizes), view.seat, view.dead, view.seat)
    deals, closed = deals_in_play(view, rng), view.played | view.dead
    results: dict[Card, list[float]] = {card: [] for card in each(view.legal)}
    total_weight = 0.0
    for _ in range(0, samples, ROUND):
        for hands, weight in islice(deals, ROUND):
            total_weight += weight
            luck = rng.getrandbits(20)
            for card, values in results.items():
                values.append(weight * rollout(hands, closed, card, luck))
        if race:
            results = _still_in_the_race(results)
            if len(results) == 1:
                break
    return {card: sum(values) / total_weight for card, values in results.items()}


def _still_in_the_race(results: dict[Card, list[float]]) -> dict[Card, list[float]]:
    best = max(results.values(), key=sum)
    staying = {}
    for card, values in results.items():
        behind, error = _mean_and_error(list(map(sub, best, values)))
        if values is best or behind <= CLEARLY * error:
            staying[card] = values
    return staying


def best_lead(view: LeadView, rng: Random) -> Card:
    if view.legal.bit_count() == 1:
        return view.legal
    values = lead_values(view, rng, race=True)
    return max(values, key=values.__getitem__)


def widow_values(
    view: WidowView, rng: Random, samples: int = SAMPLES, enough: Callable[[float, float], bool] | None = None
) -> tuple[float, float]:
    """What the hand is worth, and what the widow is. `enough` may stop early, from the gain and its error."""
    seats = len(view.sizes)
    first = (view.dealer + 1) % seats
    keeping = _rollout(view.rules, view.pots, seats, view.seat, 0, first)
    taking = _rollout(view.rules, view.pots, seats, view.seat, view.hand, first)
    deals = deals_before_play(view, rng)
    kept: list[float] = []
    taken: list[float] = []
    for _ in range(0, samples, ROUND):
        for hands in islice(deals, ROUND):
            luck = rng.getrandbits(20)
            taken.append(taking(hands, 0, 0, luck))
            hands[view.seat] = view.hand
            kept.append(keeping(hands, 0, 0, luck))
        if enough and enough(*_mean_and_error(list(map(sub, taken, kept)))):
            break
    return sum(kept) / len(kept), sum(taken) / len(taken)


def widow_gain(view: WidowView, rng: Random) -> float:
    """Sampled only as far as the decision needs: a dealer's against the going price, a bidder's against 1."""

    def enough(gain: float, error: float) -> bool:
        if view.seat == view.dealer:
            return abs(gain - view.going_price) > CLEARLY * error
        return gain + CLEARLY * error < 1 or gain > 8 * error

    kept, taken = widow_values(view, rng, enough=enough)
    return taken - kept
