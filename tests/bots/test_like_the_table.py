"""A simulated hand is paid, and seen by its bots, as one at the table."""

import json
from random import Random

import pytest

from michigan_cli.bots.simulation import Setup, SimulatedNight
from michigan_cli.bots.steady import Steady
from michigan_cli.game import entries as e
from michigan_cli.game.cards import BY_CODE, read_hand
from michigan_cli.game.rules import PRESETS
from michigan_cli.night.computers import view_of_lead, view_of_widow
from tests.support.hands import ONE_RULE_EACH, mixed_rules, put_in, rules_with, seated


class Watched(Steady):
    def __init__(self, views):
        super().__init__()
        self.views = views

    def bid_limit(self, view, rng):
        self.views.append(view)
        return super().bid_limit(view, rng)

    def lead(self, view, rng):
        self.views.append(view)
        return super().lead(view, rng)


def referee(ledger, hand):
    """Enters a traced hand. Returns the view of every bidder, and of every lead that was a choice."""
    state, taker, views = ledger.state, hand["taken_by"], []
    rules, owner, seats = state.table.rules, state.table.widow_owner, state.table.seats
    if rules.free_stake:
        put_in(
            ledger, e.Stake(tuple(part for part in zip(rules.pots, hand["stakes"], strict=True) if part[1]))
        )
    put_in(ledger, *(e.Holds(seat, read_hand(" ".join(hand["dealt"][seat]))) for seat in seats))
    if rules.widow == "auction" and taker != owner:
        views += [view_of_widow(state, seat) for seat in state.table.bidders]
        put_in(ledger, e.Offer(), e.Keep() if taker is None else e.Sale(taker, hand["price"]))
    elif taker is not None:
        put_in(ledger, e.Swap())
    if taker is not None:
        put_in(ledger, e.Holds(taker, read_hand(" ".join(hand["widow"]))))
    while len(plays := state.hand.plays) < len(hand["plays"]):
        if not plays or state.hand.play.legal.bit_count() > 1:
            views.append(view_of_lead(state))
        seat, card = hand["plays"][len(plays)]
        put_in(ledger, e.Lead(seat, BY_CODE[card]))
    assert plays == [(seat, BY_CODE[card]) for seat, card in hand["plays"]]
    put_in(ledger, e.Settle(played=True))
    return views


def tables(seats):
    rng = Random(f"table {seats}")
    return [*PRESETS.values(), *map(rules_with, ONE_RULE_EACH), *(mixed_rules(rng) for _ in range(6))]


@pytest.mark.parametrize("seats", range(2, 10))
def test_a_simulated_hand_pays_like_one_at_the_table(seats):
    levels = (("steady", "random", "steady", "longest") * 3)[:seats]
    for rules in tables(seats):
        night, ledger = (
            SimulatedNight(Setup(rules, levels, 5, seed=1, trace=True), 0),
            seated([None] * seats, rules),
        )
        for number in range(3):
            night.play_hand(number % seats)
            referee(ledger, json.loads(night.trace[-1]))
            assert list(ledger.state.pots().values()) == night.pots
            assert list(ledger.state.nets().values()) == [seat.total for seat in night.tally().seats]


@pytest.mark.parametrize("seats", range(2, 10))
def test_a_simulated_seat_sees_what_it_would_at_the_table(seats):
    for rules in tables(seats):
        night, ledger = (
            SimulatedNight(Setup(rules, ("steady",) * seats, 4, 1, True), 0),
            seated([None] * seats, rules),
        )
        simulated, real = [], []
        night.bots, night.quick = [Watched(simulated)] * seats, False
        for number in range(3):
            night.play_hand(number % seats)
            real += referee(ledger, json.loads(night.trace[-1]))
        assert simulated == real
