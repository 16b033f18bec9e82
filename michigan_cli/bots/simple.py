"""The two levels that serve as baselines."""

from collections.abc import Callable
from random import Random

from michigan_cli.bots.staking import all_on
from michigan_cli.engine.leading import Policy
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import SUITS, Card, Cards


def random_policy(rng: Random) -> Policy:
    draw: Callable[[], float] = rng.random

    def lead(hand: Cards, legal: Cards, closed: Cards) -> Cards:
        skip = draw() * legal.bit_count()
        while skip >= 1.0:
            legal &= legal - 1
            skip -= 1.0
        return legal & -legal

    return lead


def longest_policy(hand: Cards, legal: Cards, closed: Cards) -> Cards:
    best = most = 0
    for suit in SUITS:
        if suit & legal and (length := (hand & suit).bit_count()) > most:
            best, most = suit, length
    return legal & best


class RandomBot:
    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        return all_on(rng.choice(view.rules.card_pots or view.rules.pots), view.rules)

    def swaps(self, view: WidowView, rng: Random) -> bool:
        return False

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        return 0

    def lead(self, view: LeadView, rng: Random) -> Card:
        return Card(random_policy(rng)(view.hand, view.legal, 0))


class Longest(RandomBot):
    def lead(self, view: LeadView, rng: Random) -> Card:
        return Card(longest_policy(view.hand, view.legal, 0))
