import json
from collections import Counter
from random import Random

import pytest

from michigan_cli.bots.levels import bot_of
from michigan_cli.bots.simulation import Setup, SimulatedNight, play_nights
from michigan_cli.engine.play import deal
from michigan_cli.engine.view import StakeView
from michigan_cli.engine.winning import opening_wins
from michigan_cli.game.cards import PACK
from michigan_cli.game.rules import PRESETS, Rules
from tests.support import plain_engine
from tests.support.hands import ONE_RULE_EACH, before_the_widow, mixed_rules, rules_with

MIXED = ("steady", "random", "steady", "longest") * 3


def traced(levels, hands, rules, seed=1):
    tally, lines = play_nights(Setup(rules, levels, hands, seed, trace=True), range(1))
    return tally, list(map(json.loads, lines.splitlines()))


def check_by_the_plain_engine(rules, tally, hands):
    pots, totals = {pot.code: 0 for pot in rules.pots}, [0] * len(tally.seats)
    for hand in hands:
        cards = [card for pile in (*hand["dealt"], hand["widow"]) for card in pile]
        assert sorted(map(plain_engine.card_of, cards)) == plain_engine.pack_without(
            rules.settings()["without"]
        )
        assert hand["pots"] == list(pots.values())
        assert sum(hand["stakes"]) == rules.free_stake * len(totals)
        assert not any(
            chips for pot, chips in zip(rules.pots, hand["stakes"], strict=True) if not pot.is_card_pot
        )
        assert rules.widow == "auction" or hand["taken_by"] is None
        held = [hand["widow"] if seat == hand["taken_by"] else its for seat, its in enumerate(hand["dealt"])]
        order = [plain_engine.card_of(card) for _, card in hand["plays"]]
        plays, out, net, _ = plain_engine.whole_hand(
            rules.settings(),
            pots,
            [list(map(plain_engine.card_of, its)) for its in held],
            hand["dealer"],
            lambda legal, order=order: next(card for card in order if card in legal),
            hand["stakes"],
            hand["taken_by"],
            hand["price"],
        )
        assert [[seat, plain_engine.code(card)] for seat, card in plays] == hand["plays"]
        assert (out, net) == (hand["out"], hand["net"])
        totals = [total + chips for total, chips in zip(totals, net, strict=True)]
    assert [seat.total for seat in tally.seats] == totals


@pytest.mark.parametrize("seats", range(2, 10))
def test_a_simulated_night_agrees_with_the_plain_engine_to_the_chip(seats):
    rng = Random(seats)
    for rules in [*PRESETS.values(), *map(rules_with, ONE_RULE_EACH), *(mixed_rules(rng) for _ in range(10))]:
        check_by_the_plain_engine(rules, *traced(MIXED[:seats], 4, rules))


@pytest.mark.parametrize("seats", range(2, 10))
def test_experts_follow_every_house_rule(seats, monkeypatch):
    for name in ("levels._SAMPLES", "pricing._PLAY_OUTS", "pricing._PLANNING", "pricing._FIRST_ROUND"):
        monkeypatch.setattr(f"michigan_cli.bots.{name}", 40)
    rng = Random(f"experts {seats}")
    for rules in (mixed_rules(rng), mixed_rules(rng)):
        check_by_the_plain_engine(rules, *traced(("expert", "expert", *MIXED)[:seats], 1, rules))


@pytest.mark.parametrize(
    "settings",
    ["", "lead=lowest first-lead=hearts", "blocked=no-winner restart=change-colour", *ONE_RULE_EACH],
)
def test_the_quick_way_plays_as_the_bots_do_from_their_views(settings):
    setup = Setup(rules_with(settings), MIXED[:4], 100, seed=1, trace=True)
    quick, by_views = SimulatedNight(setup, 0), SimulatedNight(setup, 0)
    assert quick.quick
    by_views.quick = False
    for night in (quick, by_views):
        for hand in range(100):
            night.play_hand(hand % 4)
    assert (quick.trace, quick.tally()) == (by_views.trace, by_views.tally())


def test_a_seed_deals_the_same_cards_to_any_bots():
    one, other = (traced((level,) * 4, 5, Rules())[1] for level in ("random", "steady"))
    assert [hand["dealt"] for hand in one] == [hand["dealt"] for hand in other]


def wins(level, rules, hands):
    setup = Setup(rules, (level, "random", "random", "random"), hands, seed=1)
    return play_nights(setup, range(setup.nights))[0].seats[0].estimate()


@pytest.mark.slow
def test_random_seats_give_the_figure_of_the_first_release():
    assert wins("random", Rules(), 50_000).mean == -0.11786


def test_a_free_stake_goes_where_the_seat_wins_most_of_it():
    """The seat with a card more wants the pot that is won most often, and any other the reverse."""
    rules = rules_with("pots=8-9-10,js,kh+qh won-by=holding widow=dead free-stake=1 lead=lowest")
    rng, won = Random(1), Counter()
    for _ in range(4000):
        hands = deal(PACK, (11, 10, 10, 10), rng)
        won.update((win.pot, seat) for win in opening_wins(hands, rules) for seat in win.seats)
    by_rate = sorted(rules.pots, key=lambda pot: sum(won[pot, seat] for seat in range(4)))
    for level in ("steady", "expert"):
        for seat, pot in ((0, by_rate[-1]), (2, by_rate[0])):
            stake = bot_of(level).stake(StakeView(rules, (0, 0, 0), seat, 3, 4), rng)
            assert rules.pots[stake.index(1)] == pot


@pytest.mark.slow
def test_steady_beats_longest_which_beats_random():
    assert 0.3 < wins("longest", Rules(), 8000).mean < 1.3
    assert wins("steady", Rules(), 4000).mean > 3


@pytest.mark.parametrize("settings", ONE_RULE_EACH)
def test_steady_beats_random_under_each_rule(settings):
    chips, error = wins("steady", rules_with(settings), 600)
    assert chips > 3 * error


def test_steady_does_not_buy_a_widow_that_small_pots_cannot_repay():
    view = before_the_widow("246c 35d 47h 258s", pots=(1, 1, 1, 1, 4))._replace(
        rules=PRESETS["british"], seat=2
    )
    assert bot_of("steady").bid_limit(view, Random(1)) == 0
    assert bot_of("steady").bid_limit(view._replace(pots=(4, 4, 4, 4, 4)), Random(1)) > 0
