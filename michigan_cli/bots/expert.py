"""The level that samples: it plays every choice out on the same possible deals, and takes the best."""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random

from michigan_cli.bots.bidding import Trial, best_limit, expected_price, trials
from michigan_cli.bots.reading import keenness
from michigan_cli.bots.rollout import Rollout
from michigan_cli.bots.sampling import likely_deals
from michigan_cli.bots.staking import best_stake
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import Card, each

SAMPLES = 480
ROUND = 40
# A choice this many standard errors behind is not sampled further.
CLEARLY = 2.0


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sqrt(max(sum(map(mul, values, values)) / len(values) - mean * mean, 0) / len(values))


def lead_values(view: LeadView, rng: Random, samples: int = SAMPLES, race: bool = False) -> dict[Card, float]:
    """What each legal lead is worth. In a race, leads that fall clearly behind are dropped."""
    play_out = Rollout(view.rules, view.pots, keenness(view.habits, len(view.sizes)), view.seat).from_leads
    taker, played = view.taker, view.played
    results: dict[Card, list[float]] = {card: [] for card in each(view.legal)}
    for batch in islice(likely_deals(view, rng, ROUND), samples // ROUND):
        for hands in batch:
            outcomes = play_out(hands, taker, played, view.shown_dead, results, rng.getrandbits(20))
            for values, outcome in zip(results.values(), outcomes, strict=True):
                values.append(outcome)
        if race:
            results = _still_in_the_race(results)
            if len(results) == 1:
                break
    return {card: sum(values) / len(values) for card, values in results.items()}


def _still_in_the_race(results: dict[Card, list[float]]) -> dict[Card, list[float]]:
    best = max(results.values(), key=sum)
    staying = {}
    for card, values in results.items():
        behind, error = _mean_and_error(list(map(sub, best, values)))
        if values is best or behind < CLEARLY * error:
            staying[card] = values
    return staying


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
        if view.legal.bit_count() == 1:
            return Card(view.legal)
        values = lead_values(view, rng, race=True)
        return max(values, key=values.__getitem__)
