"""Hints: what each choice is worth to a player, from their view alone, with a plain reason."""

from collections.abc import Mapping
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from michigan_cli.bots.pricing import Trial, best_limit, expected_price, lead_values, limit_values, trials
from michigan_cli.bots.steady import (
    chance_alive,
    chance_at_poker,
    chance_of_unseen_poker,
    in_reach,
    outlook,
    share_now,
    stake_values,
)
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.engine.winning import kind_of
from michigan_cli.game.cards import SUITS, Card, Cards, code, each, ranked, suit_of, unranked
from michigan_cli.game.pots import POKER, Pot, pot_noun
from michigan_cli.game.text import listed

_SAMPLES = 1200


class Advice(NamedTuple):
    move: str  # a card's code; keep, swap, auction, pass or bid CHIPS; stake POT=CHIPS
    value: float  # chips from the rest of the hand; for a stake, chips back from it
    reason: str


def _best_first(options: list[Advice]) -> list[Advice]:
    by_value = sorted(options, key=lambda option: -option.value)
    return [option._replace(value=round(option.value, 2) + 0.0) for option in by_value]


def advise_stake(view: StakeView) -> list[Advice]:
    chips = view.rules.free_stake
    values = stake_values(view)
    best, *others = sorted(values, key=lambda pot: -values[pot])
    reasons = {best: _stake_reason(view), **dict.fromkeys(others, "")}
    return _best_first(
        [Advice(f"stake {pot.code}={chips}", values[pot], why) for pot, why in reasons.items()]
    )


def advise_lead(view: LeadView, rng: Random) -> list[Advice]:
    values = lead_values(view, rng, _SAMPLES)
    best, *others = sorted(values, key=lambda card: -values[card])
    reasons = {best: _for_the_lead(view, best), **{card: _about_a_lesser_lead(view, card) for card in others}}
    return _best_first([Advice(code(card), values[card], why) for card, why in reasons.items()])


def advise_widow(view: WidowView, rng: Random, standing: int = 0) -> list[Advice]:
    """Advice on each option for the widow.

    The best option carries the case for the advice, and the others say no more than their terms.

    `standing` is the bid to beat.
    """
    options = _owners_options(view, rng) if view.seat == view.owner else _bidders_options(view, rng, standing)
    best, *others = _best_first(options)
    takes = best.move == "swap" or best.move.startswith("bid")
    case = _for_the_widow(view) if takes else _against_the_widow(view)
    return [best._replace(reason="; ".join(filter(None, (case, best.reason)))), *others]


def _sampled(view: WidowView, rng: Random, auction: bool = True, standing: int = 0) -> list[Trial]:
    return list(islice(trials(view, rng, auction, standing), _SAMPLES))


def _owners_options(view: WidowView, rng: Random) -> list[Advice]:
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


# Reasons

# More pots than this are not named one by one.
_NAMED = 3


def _lying(view: LeadView | WidowView) -> dict[Pot, int]:
    return {pot: chips for pot, chips in zip(view.rules.pots, view.pots, strict=True) if chips}


def _held(pots: Mapping[Pot, int], cards: Cards) -> dict[Pot, int]:
    return {pot: chips for pot, chips in pots.items() if any(way & cards == way for way in pot.ways)}


def _worth(pots: Mapping[Pot, int]) -> str:
    return f"{listed(pot.label for pot in pots)}, worth {sum(pots.values())}"


def _stake_reason(view: StakeView) -> str:
    edge = share_now(view) * view.seats
    if abs(edge - 1) < 1e-9:
        return "nobody is favoured in this deal, so any pot will do"
    if edge > 1:
        return "this deal favours you, and this pot is the likeliest to be won in it"
    return "this deal favours others, and this pot is the likeliest to stay for a later one"


def _in_reach(view: LeadView, lead: Card) -> Cards:
    ace = view.rules.ace
    return unranked(in_reach(ranked(lead, ace), ranked(view.played | view.dead, ace)), ace)


def _to_play_for(view: LeadView) -> dict[Pot, int]:
    return _lying(view) if view.rules.won_by == "playing" else {}


def _own_pots(view: LeadView, lead: Card) -> dict[Pot, int]:
    return _held(_to_play_for(view), view.hand & _in_reach(view, lead))


def _pots_at_risk(view: LeadView, lead: Card) -> dict[Pot, int]:
    theirs = _in_reach(view, lead) & ~view.hand
    return {
        pot: chips for pot, chips in _to_play_for(view).items() if pot.kind == "card" and pot.mask & theirs
    }


def _for_the_lead(view: LeadView, lead: Card) -> str:
    """The reason given for a lead: only what speaks for it."""
    if view.legal == lead:
        return "your only lead"
    if mine := _own_pots(view, lead):
        return f"you hold {_worth(mine)}"
    risks = {pot: chips for other in each(view.legal) for pot, chips in _pots_at_risk(view, other).items()}
    if risks and not _pots_at_risk(view, lead):
        dearest = max(risks, key=risks.__getitem__)
        return f"it keeps clear of {dearest.label}, worth {risks[dearest]} to someone else"
    return _merit(view, lead)


def _about_a_lesser_lead(view: LeadView, lead: Card) -> str:
    if mine := _own_pots(view, lead):
        return f"you hold {_worth(mine)}"
    if risks := _pots_at_risk(view, lead):
        return f"it may run on to {_worth(risks)} to someone else"
    return _merit(view, lead)


def _merit(view: LeadView, lead: Card) -> str:
    alive, suit = chance_alive(len(view.sizes), bool(view.dead_hand)), SUITS[suit_of(lead)]
    ace = view.rules.ace
    _, _, keep = outlook(ranked(view.hand, ace), ranked(_in_reach(view, lead), ace), alive)
    if keep > 0.7:
        return f"you {'will' if keep > 0.999 else 'should'} play the stop card"
    others = max((view.hand & other).bit_count() for other in SUITS if other != suit)
    return "your longest suit" if (view.hand & suit).bit_count() > others else ""


def _poker_gain(view: WidowView) -> float:
    if view.rules.poker == "after":
        return 0.0
    seats, pack = len(view.sizes), view.rules.pack
    gain = chance_of_unseen_poker(view.widow_size, seats, pack) - chance_at_poker(view.hand, seats, pack)
    return gain * _lying(view).get(POKER, 0)


def _for_the_widow(view: WidowView) -> str:
    pots = _lying(view)
    held = _held(pots, view.hand)
    missing = {pot: chips for pot, chips in pots.items() if pot.kind == "card" and pot not in held}
    if sum(missing.values()) > sum(held.values()):
        names = listed((pot.label for pot in missing), "or") if len(missing) <= _NAMED else ""
        chance = f"the widow may hold {names or f'one of {len(missing)} that you lack'}"
        yours = f"only {listed(pot.label for pot in held)}" if held else f"no {pot_noun(view.rules.pots)}"
        return f"you hold {yours}, and {chance}, worth {sum(missing.values())} in all"
    if _poker_gain(view) > 0:
        return f"your poker hand is only {kind_of(view.hand)}"
    if view.widow_size < view.hand.bit_count():
        return "the widow has a card fewer to get rid of"
    return "an unseen hand should play out better than yours"


def _against_the_widow(view: WidowView) -> str:
    if held := _held(_lying(view), view.hand):
        return f"you hold {_worth(held)}"
    if _poker_gain(view) < 0:
        return f"you hold {kind_of(view.hand)} for the poker pot"
    if view.widow_size > view.hand.bit_count():
        return "the widow has a card more to get rid of"
    return "the widow should gain you too little"
