from collections import Counter
from itertools import product
from random import Random

import pytest

from michigan_cli.bots.simple import random_policy
from michigan_cli.engine.deal import deal, sell
from michigan_cli.engine.play import NOBODY, Play, play_on, restart_rule
from michigan_cli.game.cards import BY_CODE, PACK, code, each, read_hand
from michigan_cli.game.rules import CHOICES
from michigan_cli.game.table import deal_sizes
from tests.support import plain_engine

WAYS_OF_PLAY = list(product(CHOICES["restart"], CHOICES["blocked"]))
LEADS = {2: 14.1, 3: 12.2, 4: 10.6, 5: 9.0, 6: 7.9, 7: 6.9, 8: 6.05}
CARDS_LEFT = {2: 3.95, 3: 7.65, 4: 11.00, 5: 13.99, 6: 16.75, 7: 19.36, 8: 21.83}


def played(hands, leads, restart="change-suit", blocked="lead-on"):
    play = Play(list(map(read_hand, hands)), 0, restart_rule(restart, blocked))
    for card in leads.split():
        assert BY_CODE[card] & play.legal
        play.lead(BY_CODE[card])
    return play


def test_a_run_stops_at_a_dead_card_and_the_last_seat_changes_suit():
    play = played(["23h 9c", "4qh 58d 7c"], "2h")
    assert [(seat, code(card)) for seat, card in play.plays] == [(0, "2h"), (0, "3h"), (1, "4h")]
    assert (play.seat, play.legal, play.shown_dead) == (1, read_hand("5d 7c"), read_hand("5h"))


def test_a_run_stops_at_the_ace():
    assert played(["ac 9s", "2d 9h"], "ac").plays == [(0, BY_CODE["ac"])]


def test_going_out_ends_the_run():
    play = played(["2h 9c", "3h", "4h 5d"], "2h")
    assert (play.over, play.seat, play.cards_left()) == (True, 1, [1, 0, 2])


def test_the_lead_passes_left_to_the_first_seat_with_another_suit():
    play = played(["29h", "jh", "5d kh"], "2h")
    assert (play.seat, play.legal, play.runs[0].passed) == (2, BY_CODE["5d"], (0, 1))


@pytest.mark.parametrize(
    ("blocked", "seat", "legal"), [("lead-on", 0, BY_CODE["9h"]), ("no-winner", NOBODY, 0)]
)
def test_a_blocked_hand(blocked, seat, legal):
    play = played(["29h", "jh"], "2h", blocked=blocked)
    assert (play.seat, play.legal) == (seat, legal)


@pytest.mark.parametrize(("restart", "blocked"), WAYS_OF_PLAY)
@pytest.mark.parametrize("seats", range(2, 9))
def test_the_engine_plays_like_the_plain_one(seats, restart, blocked):
    """So every lead is legal, every hand ends, and each card is played or held, never both."""
    rng, rule = Random(seats), restart_rule(restart, blocked)
    for _ in range(60):
        lists, _ = plain_engine.deal(rng, seats, seats - 1, rng.choice(CHOICES["widow-dealt"]))
        hands = [read_hand(" ".join(map(plain_engine.code, hand))) for hand in lists]
        play = Play(hands, 0, rule)

        def choose(legal, play=play):
            assert sorted(map(plain_engine.code, legal)) == sorted(map(code, each(play.legal)))
            card = rng.choice(legal)
            play.lead(BY_CODE[plain_engine.code(card)])
            return card

        plays, out = plain_engine.play(lists, 0, choose, restart, blocked)
        assert play.over and play.seat == (NOBODY if out is None else out)
        assert [(s, code(card)) for s, card in play.plays] == [(s, plain_engine.code(c)) for s, c in plays]
        assert play.cards_left() == list(map(len, lists))
        assert not any(hand & play.live & lacks for hand, lacks in zip(hands, play.lacks, strict=True))

        leads = [run.plays[0][1] for run in play.runs]
        same_choices = [lambda hand, legal, closed, leads=leads: next(c for c in leads if not c & closed)]
        whole = play_on(hands, sum(hands), leads[0], rule, same_choices * seats)
        assert whole == (play.live, play.seat, 0)


def random_hands(seats, count, blocked="lead-on"):
    rng, rule = Random(seats), restart_rule("change-suit", blocked)
    policy = random_policy(rng)
    for _ in range(count):
        hands, leads = deal(PACK, deal_sizes(seats, "first")[1], rng), []
        first = policy(hands[0], Play(hands, 0, rule).legal, 0)
        left, out, _ = play_on(hands, sum(hands), first, rule, [policy] * seats, 0, leads)
        yield len(leads), left, sum(hands) ^ left, out


@pytest.mark.parametrize("seats", LEADS)
def test_published_leads_and_cards_left(seats):
    hands = list(random_hands(seats, 10_000))
    assert sum(hand[0] for hand in hands) / len(hands) == pytest.approx(LEADS[seats], abs=0.15)
    assert sum(hand[1].bit_count() for hand in hands) / len(hands) == pytest.approx(
        CARDS_LEFT[seats], abs=0.25
    )


def test_published_boodle_rates():
    gone = [hand[2] for hand in random_hands(4, 40_000)]
    rates = [
        sum(bool(cards & BY_CODE[card]) for cards in gone) / len(gone) for card in ("ah", "kc", "qd", "js")
    ]
    assert rates == pytest.approx([0.490, 0.516, 0.540, 0.563], abs=0.008)


@pytest.mark.parametrize(
    ("seats", "rate", "error"), [(2, 0.055, 0.005), (3, 0.008, 0.002), (4, 0.001, 0.0009)]
)
def test_published_rates_of_blocked_hands(seats, rate, error):
    outs = [hand[3] for hand in random_hands(seats, 20_000, "no-winner")]
    assert outs.count(NOBODY) / len(outs) == pytest.approx(rate, abs=error)


def test_every_deal_is_as_likely():
    rng = Random(1)
    seen = Counter(tuple(deal(read_hand("2ac 7d 2as"), (2, 1), rng)) for _ in range(30_000))
    assert len(seen) == 30
    assert all(abs(times - 1000) < 120 for times in seen.values())


@pytest.mark.parametrize(
    ("limits", "sale"),
    [([5, 2, 0], (0, 3)), ([0, 7], (1, 1)), ([4, 4], (0, 4)), ([0, 0], None), ([], None)],
)
def test_the_widow_goes_for_one_over_the_next_best(limits, sale):
    assert sell(list(enumerate(limits))) == sale
