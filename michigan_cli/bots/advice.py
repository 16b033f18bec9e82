"""Hints: what each choice is worth to a seat, from its view alone, with a plain reason where there is one."""

from random import Random
from typing import NamedTuple

from michigan_cli.bots.expert import lead_values, widow_values
from michigan_cli.bots.steady import chance_alive, outlook
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.game.cards import SUITS, Card, code, label, suit_of
from michigan_cli.game.text import listed

SAMPLES = 1200


class Advice(NamedTuple):
    move: str
    value: float  # chips from the rest of the hand
    reason: str


def _best_first(options: list[Advice]) -> list[Advice]:
    rounded = [option._replace(value=round(option.value, 2) + 0.0) for option in options]
    return sorted(rounded, key=lambda option: -option.value)


def advise_lead(view: LeadView, rng: Random) -> list[Advice]:
    values = lead_values(view, rng, SAMPLES)
    return _best_first(
        [Advice(code(card), value, _lead_reason(view, card)) for card, value in values.items()]
    )


def _lead_reason(view: LeadView, lead: Card) -> str:
    pots = {card: pot for card, pot in zip(view.rules.boodles, view.pots, strict=True) if pot}
    closed, suit = view.played | view.dead, SUITS[suit_of(lead)]
    above = suit & -lead
    blocked = closed & above
    in_reach = above & (blocked & -blocked) - 1
    ahead = [card for card in pots if card & in_reach]
    if mine := [card for card in ahead if card & view.hand]:
        return f"you hold {listed(map(label, mine))}, worth {sum(pots[card] for card in mine)}"
    if ahead:
        return f"it may run on to {label(ahead[0])}, worth {pots[ahead[0]]} to another seat"
    keep = outlook(lead, view.hand, closed, pots, chance_alive(len(view.sizes), False)).keep
    if keep > 0.7:
        return f"you {'will' if keep > 0.999 else 'should'} play the stop card"
    length = (view.hand & suit).bit_count()
    return (
        "your longest suit"
        if all(length > (view.hand & other).bit_count() for other in SUITS if other != suit)
        else ""
    )


def advise_widow(view: WidowView, rng: Random) -> list[Advice]:
    kept, taken = widow_values(view, rng, SAMPLES)
    held = {card: pot for card, pot in zip(view.rules.boodles, view.pots, strict=True) if card & view.hand}
    holding = (
        f"you hold {listed(map(label, held))}, worth {sum(held.values())}" if held else "you hold no boodle"
    )
    if view.seat == view.dealer:
        return _best_first(
            [
                Advice("keep", kept, holding),
                Advice("auction", kept + view.going_price, f"if it fetches about {view.going_price:.1f}"),
                Advice("swap", taken, f"you would put down {listed(map(label, held))}" if held else holding),
            ]
        )
    limit = int(taken - kept)
    options = [Advice("pass", kept, holding), Advice("bid 1", taken - 1, "if 1 buys it")]
    if limit > 1:
        options.append(Advice(f"bid {limit}", taken - limit, "the most that it is worth"))
    return _best_first(options)
