"""Pricing the widow by sampling: each possible deal is played out with this seat taking it, and without.

Without it, the widow goes to whichever other seat would bid most on that deal, and so is seldom dead.
"""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from michigan_cli.bots.reading import Reader
from michigan_cli.bots.rollout import Rollout
from michigan_cli.bots.sampling import deals_before_play
from michigan_cli.bots.steady import whole_limit
from michigan_cli.engine.deal import sell
from michigan_cli.engine.view import WidowView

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
    """Endless. Without an `auction` the widow stays dead unless this seat takes it.

    `standing` is a bid that another seat has already made.
    """
    rules, me, dealer, seats = view.rules, view.seat, view.dealer, len(view.sizes)
    reader = Reader(rules, view.pots, seats, view.habits)
    play_out = Rollout(rules, view.pots, reader.keen, me).from_deal
    in_turn = [(dealer + step) % seats for step in range(1, seats)]
    rivals = [seat for seat in in_turn if seat != me]
    bar, to_kitty = reader.swap_bar(view.going_price), rules.widow_price == "kitty"
    edge = _edge_of_the_taker(view)
    for hands in deals_before_play(view, rng):
        # A bid counts only where the dealer has not swapped.
        if dealer != me and reader.guess(dealer, hands[dealer], rng) > bar and rng.random() > _SLIP:
            continue
        most = reader.ceiling(rng)
        limits = [(seat, whole_limit(min(reader.guess(seat, hands[seat], rng), most))) for seat in rivals]
        rival = max([limit for _, limit in limits], default=0)
        if rival < standing:
            if rng.random() > _SLIP:
                continue
            rival, limits = standing, [(seat, standing) for seat, limit in limits if limit == rival]
        luck = rng.getrandbits(20)
        taken = edge + play_out(hands, dealer, me, luck, rival + 1 if to_kitty and dealer != me else 0)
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
    """What the dealer should get."""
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
