"""The levels. Each decides from a seat's view and a random stream, and from nothing else."""

from collections.abc import Sequence
from random import Random

from michigan_cli.bots import expert, steady
from michigan_cli.bots.simple import longest_policy, random_policy
from michigan_cli.engine.play import Policy
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.rules import Rules

BIDDING_LEVELS = ("steady", "expert")


def quick_policy(
    level: str,
    rules: Rules,
    pots: Sequence[int],
    seats: int,
    known_dead: Cards,
    rng: Random,
    weights: steady.Weights = steady.WEIGHTS,
) -> Policy:
    """Every level but `expert` needs only this much of a view."""
    if level == "steady":
        return steady.steady_policy(rules, pots, seats, known_dead, weights)
    return random_policy(rng) if level == "random" else longest_policy


def choose_lead(level: str, view: LeadView, rng: Random) -> Card:
    if level == "expert":
        return expert.best_lead(view, rng)
    policy = quick_policy(level, view.rules, view.pots, len(view.sizes), view.dead, rng)
    return policy(view.hand, view.legal, view.played | view.dead)


def _widow_gain(level: str, view: WidowView, rng: Random, weights: steady.Weights) -> float:
    if level not in BIDDING_LEVELS:
        return 0.0
    return expert.widow_gain(view, rng) if level == "expert" else steady.widow_gain(view, weights)


def swaps(level: str, view: WidowView, rng: Random, weights: steady.Weights = steady.WEIGHTS) -> bool:
    """A dealer that does not swap sells to any bid."""
    return _widow_gain(level, view, rng, weights) > view.going_price


def bid_limit(level: str, view: WidowView, rng: Random, weights: steady.Weights = steady.WEIGHTS) -> int:
    return min(max(int(_widow_gain(level, view, rng, weights)), 0), MAX_CHIPS)
