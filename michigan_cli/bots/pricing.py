"""Pricing a lead or the widow by sampling: each choice is played out on the same possible deals.

A pot that stays on the table counts as an even share of it. A widow that the player does without goes to
whoever else would bid most on that deal, and so is seldom dead.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from michigan_cli.bots.sampling import Reader, deals_before_play, keenness, likely_deals
from michigan_cli.bots.steady import knowing, steady_policy, whole_limit
from michigan_cli.engine.leading import NOBODY, Policy, first_lead, leading_under, play_on
from michigan_cli.engine.play import sell
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.engine.winning import first_to_play, holders, poker_winners
from michigan_cli.game.cards import Card, Cards, each
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import Rules


class Rollout:
    """A hand played out to its end, and what one seat makes of it. Hands are whole, played cards included.

    Every seat leads as `steady`, but one that leaves the widow alone is taken to lead at random too.
    """

    def __init__(self, rules: Rules, pots: Sequence[int], keen: Sequence[float], me: int) -> None:
        seats = len(keen)
        self.rules, self.seats, self.me = rules, seats, me
        self.leading = leading_under(rules)
        lying = dict(zip(rules.pots, pots, strict=True))
        self.card_pots = [(pot.ways, chips) for pot, chips in lying.items() if chips and pot.is_card_pot]
        to_play = [(pot, chips) for pot, chips in lying.items() if chips and rules.won_by == "playing"]
        self.singles = [(pot.mask, chips) for pot, chips in to_play if pot.kind == "card"]
        self.combined = [(pot.ways, chips) for pot, chips in to_play if pot.kind in ("set", "run")]
        self.poker, self.kitty = lying.get(POKER, 0), lying.get(KITTY, 0)
        self.luck = 0
        steady = steady_policy(rules, pots, seats, False)
        self.informed = steady_policy(rules, pots, seats, True)
        self.policies = [
            steady if its > 0.5 or seat == me else self._at_random for seat, its in enumerate(keen)
        ]

    def _policies(self, hands: Sequence[Cards], taker: int | None) -> list[Policy]:
        """Each seat's way of leading. The seat that took the widow knows the dead hand."""
        if taker is None:
            return self.policies
        policies = self.policies[:]
        policies[taker] = knowing(self.rules.pack - sum(hands), self.informed)
        return policies

    def _at_random(self, hand: Cards, legal: Cards, closed: Cards) -> Cards:
        # The same for the same hand and luck, so that choices differ by less noise.
        skip = (hand + self.luck) % 1021 % legal.bit_count()
        while skip:
            legal &= legal - 1
            skip -= 1
        return legal & -legal

    def from_deal(
        self, hands: Sequence[Cards], dealer: int, taker: int | None, luck: int, to_kitty: int = 0
    ) -> float:
        """What the seat makes of the hand, from the moment that the widow is decided."""
        rules, total = self.rules, 0.0
        best: Sequence[int] = ()
        if rules.poker == "before" and (self.poker or rules.first_lead == "poker"):
            best = poker_winners(hands)
            total += self.poker / len(best) if self.me in best else 0
        if rules.won_by == "holding":
            for ways, chips in self.card_pots:
                if not (held := holders(ways, hands)):
                    total += chips / self.seats
                elif self.me in held:
                    total += chips / len(held)
        seat, legal, dead = first_lead(hands, dealer, rules, best)
        self.luck, policies = luck, self._policies(hands, taker)
        lead = policies[seat](hands[seat], legal, dead)
        return total + self._play(hands, policies, sum(hands), dead, lead, to_kitty)

    def from_leads(
        self,
        hands: Sequence[Cards],
        taker: int | None,
        played: Cards,
        dead: Cards,
        leads: Iterable[Cards],
        luck: int,
        own: Policy | None = None,
    ) -> list[float]:
        """What the seat makes of the hand, from each of these leads.

        `dead` has the cards that the whole table knows to be so.

        `own` makes this seat's later leads.
        """
        self.luck, policies, live = luck, self._policies(hands, taker), sum(hands) & ~played
        if own:
            policies = [*policies[: self.me], own, *policies[self.me + 1 :]]
        return [self._play(hands, policies, live, played | dead, lead, 0) for lead in leads]

    def _play(
        self,
        hands: Sequence[Cards],
        policies: list[Policy],
        live: Cards,
        closed: Cards,
        lead: Cards,
        to_kitty: int,
    ) -> float:
        rules, me = self.rules, self.me
        leads: list[Cards] = []
        passed: list[int] = []
        left, out, _ = play_on(hands, live, lead, self.leading, policies, closed, leads, passed)
        total, kitty = 0.0, self.kitty + to_kitty
        if passed:
            total -= rules.pass_fine * passed.count(me)
            kitty += rules.pass_fine * len(passed)
        if out == me:
            total += kitty + rules.per_card * left.bit_count()
        elif out == NOBODY:
            total += kitty / self.seats
        else:
            total -= rules.per_card * (hands[me] & left).bit_count()
        played = live ^ left
        for card, chips in self.singles:
            if not card & played:
                total += chips / self.seats
            elif card & hands[me]:
                total += chips
        for ways, chips in self.combined:
            winner = first_to_play(ways, hands, left, leads, rules.ace)
            total += chips / self.seats if winner == NOBODY else chips if winner == me else 0
        if self.poker and rules.poker == "after" and out != me:
            best = poker_winners([hand & left for hand in hands])
            total += self.poker / len(best) if me in best else 0
        return total


# Leads

# Effort is counted in play-outs and not in seconds, so that a seed gives the same choice on any machine.
_PLAY_OUTS, _PLANNING = 2400, 1400
_FIRST_ROUND, _ROUND = 80, 40
# A large pot falls in few deals, so a lead must be this many standard errors behind to be dropped.
_CLEARLY = 3.0
_NOT_WORTH_KNOWING = 0.03  # chips
_FEWEST_TO_PLAN_ON = 10

LeadPosition = tuple[Cards, Cards]  # the seat's cards left, and its legal leads


class _PlayOuts:
    """Play-outs from a lead. In them the seat makes its later leads as planned, or else as `steady`."""

    def __init__(self, view: LeadView, rng: Random) -> None:
        self._view, self._rng, self.deals = view, rng, likely_deals(view, rng)
        self._rollout = Rollout(view.rules, view.pots, keenness(view.habits, len(view.sizes)), view.seat)
        self._usual = knowing(view.dead_hand, self._rollout.informed)
        self._plan: dict[LeadPosition, Cards] = {}
        self._met: list[LeadPosition] = []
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
        """Chooses the seat's later leads.

        In each play-out, one later lead is tried every way. The plan has the best so far.
        """
        totals: dict[LeadPosition, dict[Card, float]] = {}
        tried, spent, rng = Counter[LeadPosition](), 0, self._rng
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
    """The legal leads, each played out on the same deals."""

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
        """Drops the leads that are clearly behind, and returns the one in front."""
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


# The widow

# A deal that does not fit what was said is still tried this often, so the search for one always ends.
_SLIP = 0.05
# The play-outs lead as `steady`, which makes less of knowing the dead hand than a seat that plans.
_PLANNING_EDGE = 0.035  # of the chips on single cards that are won by playing


class Trial(NamedTuple):
    """Chips from one deal, before anything is paid for the widow."""

    taken: float
    passed: float
    rival: int  # the best limit of another bidder
    price: int  # what the widow fetches among the others


def trials(view: WidowView, rng: Random, auction: bool = True, standing: int = 0) -> Iterator[Trial]:
    """Endless trials, a deal each. Without an `auction` the widow stays dead unless this seat takes it.

    `standing` is a bid that another seat has already made.
    """
    rules, me, dealer, owner, seats = view.rules, view.seat, view.dealer, view.owner, len(view.sizes)
    reader = Reader(rules, view.pots, seats, view.habits)
    play_out = Rollout(rules, view.pots, reader.keen, me).from_deal
    in_turn = [(owner + step) % seats for step in range(1, seats)]
    rivals = [seat for seat in in_turn if seat != me]
    bar, to_kitty = reader.swap_bar(view.going_price), rules.widow_price == "kitty"
    edge = _edge_of_the_taker(view)
    for hands in deals_before_play(view, rng):
        # A bid counts only where the owner has not swapped.
        if owner != me and reader.guess(owner, hands[owner], rng) > bar and rng.random() > _SLIP:
            continue
        most = reader.ceiling(rng)
        limits = [(seat, whole_limit(min(reader.guess(seat, hands[seat], rng), most))) for seat in rivals]
        rival = max([limit for _, limit in limits], default=0)
        if rival < standing:
            if rng.random() > _SLIP:
                continue
            rival, limits = standing, [(seat, standing) for seat, limit in limits if limit == rival]
        luck = rng.getrandbits(20)
        taken = edge + play_out(hands, dealer, me, luck, rival + 1 if to_kitty and owner != me else 0)
        widow, hands[me] = hands[me], view.hand
        buyer, price = sell(limits if auction else ()) or (None, 0)
        if buyer is not None:
            hands[buyer] = widow
        yield Trial(taken, play_out(hands, dealer, buyer, luck, price if to_kitty else 0), rival, price)


def _edge_of_the_taker(view: WidowView) -> float:
    rules = view.rules
    if rules.won_by == "holding" or rules.lead == "lowest":
        return 0.0
    lying = zip(rules.pots, view.pots, strict=True)
    return _PLANNING_EDGE * sum(chips for pot, chips in lying if pot.kind == "card")


def expected_price(view: WidowView, tried: Sequence[Trial]) -> float:
    """What the owner should get."""
    return fmean(trial.price for trial in tried) if view.rules.widow_price == "dealer" else 0.0


def limit_values(tried: Sequence[Trial]) -> dict[int, float]:
    """What each limit that makes a difference is worth, from 0 for a pass upward.

    A rival's high bid says that the rival lacks what the widow may hold. So the gain from taking it is
    fitted as a line in that bid, which also smooths out the luck of single deals.
    """
    alone = [trial.taken - trial.passed for trial in tried if not trial.rival]
    contested = sorted((trial.rival, trial.taken - trial.passed) for trial in tried if trial.rival)
    values = {0: fmean(trial.passed for trial in tried)}
    value = values[1] = values[0] + (sum(alone) - len(alone)) / len(tried)
    if contested:
        mean_bid, mean_gain = map(fmean, zip(*contested, strict=True))
        spread = sum((bid - mean_bid) ** 2 for bid, _ in contested)
        slope = sum((bid - mean_bid) * gain for bid, gain in contested) / (spread + len(tried))
        for bid, _ in contested:
            value += (mean_gain + slope * (bid - mean_bid) - bid - 1) / len(tried)
            values[whole_limit(bid + 1)] = value
    return values


def best_limit(tried: Sequence[Trial]) -> int:
    values = limit_values(tried)
    best = max(values, key=values.__getitem__)
    if best == max(values):
        # No rival went higher in the trials. One that does is still worth beating, up to the whole gain.
        return max(best, whole_limit(fmean(trial.taken - trial.passed for trial in tried)))
    return best
