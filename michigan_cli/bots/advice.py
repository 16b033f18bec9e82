"""Hints: what each choice is worth to a seat, from its view alone, with a plain reason where there is one."""

from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from michigan_cli.bots.bidding import Trial, best_limit, expected_price, limit_values, trials
from michigan_cli.bots.leads import lead_values
from michigan_cli.bots.reasons import (
    about_a_lesser_lead,
    against_the_widow,
    for_the_lead,
    for_the_widow,
    stake_reason,
)
from michigan_cli.bots.staking import stake_values
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import code

SAMPLES = 1200


class Advice(NamedTuple):
    move: str  # a card's code; keep, swap, auction, pass or bid CHIPS; stake POT=CHIPS
    value: float  # chips from the rest of the hand; for a stake, chips back from it
    reason: str


def _best_first(options: list[Advice]) -> list[Advice]:
    ranked = sorted(options, key=lambda option: -option.value)
    return [option._replace(value=round(option.value, 2) + 0.0) for option in ranked]


def advise_stake(view: StakeView) -> list[Advice]:
    chips = view.rules.free_stake
    values = stake_values(view)
    best, *others = sorted(values, key=lambda pot: -values[pot])
    reasons = {best: stake_reason(view), **dict.fromkeys(others, "")}
    return _best_first(
        [Advice(f"stake {pot.code}={chips}", values[pot], why) for pot, why in reasons.items()]
    )


def advise_lead(view: LeadView, rng: Random) -> list[Advice]:
    values = lead_values(view, rng, SAMPLES)
    best, *others = sorted(values, key=lambda card: -values[card])
    reasons = {best: for_the_lead(view, best), **{card: about_a_lesser_lead(view, card) for card in others}}
    return _best_first([Advice(code(card), values[card], why) for card, why in reasons.items()])


def advise_widow(view: WidowView, rng: Random, standing: int = 0) -> list[Advice]:
    """The best option carries the case for the advice, and the others say no more than their terms.

    `standing` is the bid to beat.
    """
    options = (
        _dealers_options(view, rng) if view.seat == view.dealer else _bidders_options(view, rng, standing)
    )
    best, *others = _best_first(options)
    takes = best.move == "swap" or best.move.startswith("bid")
    case = for_the_widow(view) if takes else against_the_widow(view)
    return [best._replace(reason="; ".join(filter(None, (case, best.reason)))), *others]


def _sampled(view: WidowView, rng: Random, auction: bool = True, standing: int = 0) -> list[Trial]:
    return list(islice(trials(view, rng, auction, standing), SAMPLES))


def _dealers_options(view: WidowView, rng: Random) -> list[Advice]:
    # From one seed, so that keeping and selling are tried on the same deals.
    seed = rng.getrandbits(64)
    sold = _sampled(view, Random(seed))
    unsold = _sampled(view, Random(seed), auction=False)
    price = expected_price(view, sold)
    terms = (
        f"it should fetch about {price:.1f}"
        if view.rules.widow_price == "dealer"
        else "the kitty gets the price"
    )
    return [
        Advice("keep", fmean(trial.passed for trial in unsold), ""),
        Advice("auction", fmean(trial.passed for trial in sold) + price, terms),
        Advice("swap", fmean(trial.taken for trial in sold), ""),
    ]


def _bidders_options(view: WidowView, rng: Random, standing: int) -> list[Advice]:
    tried = _sampled(view, rng, standing=standing)
    values, limit, least = limit_values(tried), best_limit(tried), standing + 1
    options = [Advice("pass", values[0], "")]
    if limit > least:
        options.append(Advice(f"bid {limit}", max(values.values()), f"go up to {limit}, and no further"))
    return [*options, Advice(f"bid {least}", values.get(least, values[0]), "pass if that is outbid")]
