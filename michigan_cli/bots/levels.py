"""The four levels of computer player, behind one protocol. `random` and `longest` are baselines."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import sqrt
from operator import mul
from random import Random
from typing import Protocol

from michigan_cli.bots.pricing import Trial, best_lead, best_limit, expected_price, trials
from michigan_cli.bots.steady import Steady, all_on, best_stake
from michigan_cli.engine.leading import Policy
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import SUITS, Card, Cards
from michigan_cli.game.names import Level


class Bot(Protocol):
    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        """Its free stake: chips in the order of the pots."""

    def swaps(self, view: WidowView, rng: Random) -> bool:
        """Whether it swaps for the widow that it owns.

        An owner of the widow that does not swap sells to any bid.
        """

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        """The most that it would pay for the widow, fixed before it hears a bid."""

    def lead(self, view: LeadView, rng: Random) -> Card:
        """One of the legal leads."""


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


_SAMPLES = 480
_ROUND = 40
# A choice this many standard errors behind is not sampled further.
_CLEARLY = 2.0


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sqrt(max(sum(map(mul, values, values)) / len(values) - mean * mean, 0) / len(values))


class Expert:
    """The level that tries each choice on sampled deals."""

    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        return best_stake(view)

    def swaps(self, view: WidowView, rng: Random) -> bool:
        tried: list[Trial] = []
        endless = trials(view, rng)
        while True:
            tried += islice(endless, _ROUND)
            gain, error = _mean_and_error([trial.taken - trial.passed for trial in tried])
            ahead = gain - expected_price(view, tried)
            if abs(ahead) > _CLEARLY * error or len(tried) >= _SAMPLES:
                return ahead > 0

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        tried: list[Trial] = []
        endless = trials(view, rng)
        while len(tried) < _SAMPLES:
            tried += islice(endless, _ROUND)
            gain, error = _mean_and_error([trial.taken - trial.passed for trial in tried])
            if gain + _CLEARLY * error < 1:
                return 0
            if gain > 8 * error:
                break
        return best_limit(tried)

    def lead(self, view: LeadView, rng: Random) -> Card:
        return Card(view.legal) if view.legal.bit_count() == 1 else best_lead(view, rng)


_BOTS: dict[Level, Bot] = {
    "random": RandomBot(),
    "longest": Longest(),
    "steady": Steady(),
    "expert": Expert(),
}


def bot_of(level: Level) -> Bot:
    return _BOTS[level]
