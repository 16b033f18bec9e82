"""Pricing a lead by sampling: each one is played out on the same likely deals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean

from michigan_cli.bots.reading import keenness
from michigan_cli.bots.rollout import Rollout
from michigan_cli.bots.sampling import likely_deals
from michigan_cli.bots.steady import knowing
from michigan_cli.engine.view import LeadView
from michigan_cli.game.cards import Card, Cards, each

# Effort is counted in play-outs and not in seconds, so that a seed gives the same choice on any machine.
_PLAY_OUTS, _PLANNING = 2400, 1400
_FIRST_ROUND, _ROUND = 80, 40
# A large pot falls in few deals, so a lead must be this many standard errors behind to be dropped.
_CLEARLY = 3.0
_NOT_WORTH_KNOWING = 0.03  # chips
_FEWEST_TO_PLAN_ON = 10

Position = tuple[Cards, Cards]  # the seat's cards left, and its legal leads


class _PlayOuts:
    """In them the seat makes its later leads as planned, or else as `steady`."""

    def __init__(self, view: LeadView, rng: Random) -> None:
        self._view, self._rng, self.deals = view, rng, likely_deals(view, rng)
        self._rollout = Rollout(view.rules, view.pots, keenness(view.habits, len(view.sizes)), view.seat)
        self._usual = knowing(view.dead_hand, self._rollout.informed)
        self._plan: dict[Position, Cards] = {}
        self._met: list[Position] = []
        # Ranking the poker hands that are left takes about as long as the play.
        self.cost = 2 if view.rules.poker == "after" and self._rollout.poker else 1
        # Only a seat that knows every stop meets the same positions often enough to learn them.
        if view.dead_hand:
            self._make_plan()

    def of(self, hands: Sequence[Cards], leads: Iterable[Card], luck: int) -> list[float]:
        view, own = self._view, self._as_planned if self._view.dead_hand else None
        self._met.clear()
        return self._rollout.from_leads(hands, view.taker, view.played, view.shown_dead, leads, luck, own)

    def _as_planned(self, hand: Cards, legal: Cards, closed: Cards) -> Cards:
        self._met.append((hand, legal))
        return self._plan.get((hand, legal)) or self._usual(hand, legal, closed)

    def _make_plan(self) -> None:
        """In each play-out, one later lead is tried every way. The plan has the best so far."""
        totals: dict[Position, dict[Card, float]] = {}
        tried, spent, rng = Counter[Position](), 0, self._rng
        while spent < _PLANNING:
            (hands, weight), luck = next(self.deals), rng.getrandbits(20)
            for lead in each(self._view.legal):
                self.of(hands, [lead], luck)
                spent += self.cost
                if not self._met:
                    continue
                position = self._met[0] if rng.random() < 0.5 else rng.choice(self._met)
                chips = totals.setdefault(position, dict.fromkeys(each(position[1]), 0.0))
                for later in chips:
                    self._plan[position] = later
                    chips[later] += weight * self.of(hands, [lead], luck)[0]
                spent += self.cost * len(chips)
                tried[position] += 1
                known = tried[position] >= _FEWEST_TO_PLAN_ON
                self._plan[position] = max(chips, key=chips.__getitem__) if known else 0


class _Race:
    def __init__(self, view: LeadView, rng: Random) -> None:
        self.play_outs, self._rng = _PlayOuts(view, rng), rng
        self.results: dict[Card, list[float]] = {card: [] for card in each(view.legal)}
        self._weights: list[float] = []

    def run(self, deals: int) -> None:
        for hands, weight in islice(self.play_outs.deals, deals):
            self._weights.append(weight)
            outcomes = self.play_outs.of(hands, self.results, self._rng.getrandbits(20))
            for values, outcome in zip(self.results.values(), outcomes, strict=True):
                values.append(outcome)

    def values(self) -> dict[Card, float]:
        return {card: fmean(values, self._weights) for card, values in self.results.items()}

    def drop_those_behind(self) -> Card:
        """Returns the one in front."""
        values = self.values()
        best = max(values, key=values.__getitem__)
        for card in values.keys() - {best}:
            behind = values[best] - values[card]
            deals = zip(self._weights, self.results[best], self.results[card], strict=True)
            spread = sqrt(sum([(weight * (its - own - behind)) ** 2 for weight, its, own in deals]))
            if behind + _NOT_WORTH_KNOWING >= _CLEARLY * spread / sum(self._weights):
                del self.results[card]
        return best


def lead_values(view: LeadView, rng: Random, samples: int) -> dict[Card, float]:
    """What each legal lead is worth."""
    race = _Race(view, rng)
    race.run(samples)
    return race.values()


def best_lead(view: LeadView, rng: Random) -> Card:
    race, spent, deals = _Race(view, rng), 0, _FIRST_ROUND
    while True:
        race.run(deals)
        # Drawing a deal takes about as long as one play-out.
        spent, deals = spent + deals * (race.play_outs.cost * len(race.results) + 1), _ROUND
        best = race.drop_those_behind()
        if len(race.results) == 1 or spent >= _PLAY_OUTS:
            return best
