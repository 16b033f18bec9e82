import json

import pytest

from michigan_cli.bots.simulation import Setup, play_nights
from michigan_cli.game.rules import Rules
from tests.support import plain_engine
from tests.support.nights import HOUSE_RULES, NAMES, enter, nets, night, pots, rules_of, set_options, status


def traced(levels, hands, rules, seed=1):
    tally, lines = play_nights(Setup(rules, levels, hands, seed, trace=True), range(1))
    return tally, list(map(json.loads, lines.splitlines()))


def referee(ledger, hand):
    taker = hand["taken_by"]
    if taker is not None:
        enter(ledger, "swap" if taker == hand["dealer"] else f"auction {NAMES[taker]} {hand['price']}")
    for seat, cards in enumerate(hand["dealt"]):
        enter(ledger, f"holds {NAMES[seat]} {' '.join(hand['widow'] if seat == taker else cards)}")
    while len(plays := status(ledger)["plays"]) < len(hand["plays"]):
        enter(ledger, f"lead {hand['plays'][len(plays)][1]}")
    assert [[NAMES.index(play["seat"]), play["card"]] for play in plays] == hand["plays"]
    enter(ledger, "settle")


@pytest.mark.parametrize("settings", HOUSE_RULES)
@pytest.mark.parametrize("seats", range(2, 9))
def test_a_simulated_hand_books_like_one_at_the_table(seats, settings):
    levels = ("steady", "random", "steady", "longest") * 2
    tally, hands = traced(levels[:seats], 8, rules_of(settings))
    ledger = night(f"new {' '.join(NAMES[:seats])}{set_options(settings)}")
    for hand in hands:
        cards = [card for pile in (*hand["dealt"], hand["widow"]) for card in pile]
        assert sorted(map(plain_engine.card_of, cards)) == plain_engine.PACK
        assert hand["pots"] == pots(ledger)
        before = nets(ledger)
        referee(ledger, hand)
        assert [now - was for now, was in zip(nets(ledger), before, strict=True)] == hand["net"]
    assert [seat.total for seat in tally.seats] == nets(ledger)


@pytest.mark.parametrize("settings", HOUSE_RULES)
def test_experts_follow_every_house_rule(settings):
    seats = 2 + HOUSE_RULES.index(settings) % 7
    ledger = night(f"new {' '.join(NAMES[:seats])}{set_options(settings)}")
    (hand,) = traced(("expert",) * seats, 1, rules_of(settings))[1]
    referee(ledger, hand)
    assert nets(ledger) == hand["net"]


def test_a_seed_deals_the_same_cards_to_any_bots():
    one, other = (traced((level,) * 4, 5, Rules())[1] for level in ("random", "steady"))
    assert [hand["dealt"] for hand in one] == [hand["dealt"] for hand in other]


def test_steady_beats_longest_which_beats_random():
    def wins(level):
        setup = Setup(Rules(), (level, "random", "random", "random"), 8000, seed=1)
        return play_nights(setup, range(setup.nights))[0].seats[0].estimate().mean

    assert 0.3 < wins("longest") < 1.3
    assert wins("steady") > 3
