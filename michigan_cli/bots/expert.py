"""The level that samples: it plays every choice out on the same possible deals, and takes the best."""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from operator import mul
from random import Random

from michigan_cli.bots.bidding import Trial, best_limit, expected_price, trials
from michigan_cli.bots.leads import best_lead
from michigan_cli.bots.staking import best_stake
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import Card

SAMPLES = 480
ROUND = 40
# A choice this many standard errors behind is not sampled further.
CLEARLY = 2.0


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sqrt(max(sum(map(mul, values, values)) / len(values) - mean * mean, 0) / len(values))


class Expert:
    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        return best_stake(view)

    def swaps(self, view: WidowView, rng: Random) -> bool:
        tried: list[Trial] = []
        endless = trials(view, rng)
        while True:
            tried += islice(endless, ROUND)
            gain, error = _mean_and_error([trial.taken - trial.passed for trial in tried])
            ahead = gain - expected_price(view, tried)
            if abs(ahead) > CLEARLY * error or len(tried) >= SAMPLES:
                return ahead > 0

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        tried: list[Trial] = []
        endless = trials(view, rng)
        while len(tried) < SAMPLES:
            tried += islice(endless, ROUND)
            gain, error = _mean_and_error([trial.taken - trial.passed for trial in tried])
            if gain + CLEARLY * error < 1:
                return 0
            if gain > 8 * error:
                break
        return best_limit(tried)

    def lead(self, view: LeadView, rng: Random) -> Card:
        return Card(view.legal) if view.legal.bit_count() == 1 else best_lead(view, rng)
