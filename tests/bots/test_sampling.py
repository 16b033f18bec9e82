"""The deals that `expert` imagines, and what it makes of them."""

from collections import Counter
from itertools import combinations, islice
from random import Random
from statistics import fmean

import pytest

from michigan_cli.bots.levels import bot_of
from michigan_cli.bots.pricing import Rollout, lead_values
from michigan_cli.bots.sampling import deals_before_play, deals_in_play, likelihood, likely_deals
from michigan_cli.engine.play import Led, Play, deal
from michigan_cli.engine.view import AuctionView, Habits, LeadView, lead_view
from michigan_cli.game.cards import BY_CODE, PACK, code, each, read_hand
from michigan_cli.game.pots import POKER
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes
from tests.support import plain_engine
from tests.support.hands import before_the_widow, mid_hand, mixed_rules, replayed


@pytest.mark.parametrize("seats", range(2, 10))
def test_every_sampled_deal_would_have_played_the_same(seats):
    rng = Random(seats)
    for number in range(25):
        rules = mixed_rules(rng)
        play = mid_hand(number, seats, rules)
        put_down = rules.pack - sum(play.hands) if number % 4 == 0 else 0
        view = lead_view(play, rules, [5] * len(rules.pots), put_down)
        for sample, _ in islice(deals_in_play(view, rng), 5):
            assert [hand.bit_count() for hand in sample] == [hand.bit_count() for hand in play.hands]
            assert sum(sample).bit_count() == sum(play.hands).bit_count()
            assert not sum(sample) & (put_down | play.shown_dead)
            assert sample[play.seat] == play.hands[play.seat]
            assert [hand & play.shown for hand in sample] == [hand & play.shown for hand in play.hands]
            # A sample does not allow for the hands that lost a showdown.
            if rules.won_by == "playing" and (POKER not in rules.pots or rules.poker == "after"):
                assert replayed(play, sample)


def test_weights_make_every_possible_deal_count_equally():
    hand, unseen, lacks = read_hand("2h"), read_hand("2345c"), (0, read_hand("23c"), read_hand("24c"))
    view = LeadView(Rules(), (0,) * 4, 0, hand, hand, PACK - hand - unseen, 0, (1, 1, 1), lacks)
    weights = Counter()
    for sample, weight in islice(deals_in_play(view, Random(1)), 6000):
        weights[tuple(sample[1:])] += weight
    pairs = [order for pair in combinations(each(unseen), 2) for order in (pair, pair[::-1])]
    possible = {(one, two) for one, two in pairs if not one & lacks[1] and not two & lacks[2]}
    assert weights.keys() == possible
    assert max(weights.values()) < 1.15 * min(weights.values())


def test_expert_heeds_the_weights():
    """In three of the five possible deals Q♦ is in a hand, and takes its pot from the table."""
    hand, unseen = read_hand("jd 2h"), read_hand("qd 345c")
    lacks = (0, read_hand("qd"), read_hand("345c") - BY_CODE["5c"])
    view = LeadView(
        Rules(), (0, 0, 300, 0), 0, hand, BY_CODE["jd"], PACK - hand - unseen, 0, (2, 1, 1), lacks
    )
    (value,) = lead_values(view, Random(1), samples=4000).values()
    assert value == pytest.approx(2 / 5 * 100 - 3 / 5 - 2 / 5, abs=2)


def test_a_sampled_widow_holds_none_of_the_seats_own_cards():
    view = before_the_widow("25qh 38c 4jd 69as")
    for sample in islice(deals_before_play(view, Random(1)), 50):
        assert [cards.bit_count() for cards in sample] == [11, 11, 10, 10]
        assert (sum(sample) | view.hand).bit_count() == 52


def share_with_the_ace(view, seat):
    deals, weights = zip(*islice(likely_deals(view, Random(1)), 1000), strict=True)
    return fmean([bool(hands[seat] & BY_CODE["ah"]) for hands in deals], weights)


def shares_of_the_ace(auction):
    """How often seat 0 places A♥, worth 40, with each seat and in the dead hand."""
    hand = read_hand("25qh 38c 4jd 69ks")
    view = LeadView(Rules(), (40, 0, 0, 0), 0, hand, hand, 0, 0, (10, 10, 11, 11), (0,) * 4, (), auction)
    shares = [share_with_the_ace(view, seat) for seat in range(4)]
    return [*shares, 1 - sum(shares)]


def test_expert_learns_from_the_auction():
    sale = AuctionView(
        (40, 0, 0, 0), owner=1, taker=2, price=6, going_price=30, habits=Habits((40,) * 4, (10,) * 4, 30)
    )
    assert shares_of_the_ace(None)[4] > 0.2
    assert shares_of_the_ace(sale)[4] < 0.1, "the buyer would not have put it down"
    assert shares_of_the_ace(sale)[3] > 0.6, "the seat that let it go so cheaply is likely to have it"
    assert shares_of_the_ace(sale._replace(bids=(0, 0, 6, 5)))[3] < 0.3, "but not if it bid"
    assert shares_of_the_ace(sale._replace(habits=Habits((40,) * 4, (10, 10, 10, 0), 30)))[3] < 0.4, (
        "nor if it never bids"
    )
    assert shares_of_the_ace(sale._replace(habits=Habits((40,) * 4, (10,) * 4, 0)))[3] < 0.4, (
        "or nobody bids much"
    )
    assert shares_of_the_ace(sale._replace(taker=1, price=0, going_price=1))[4] < 0.05, "nor would a dealer"


def test_a_high_price_says_that_some_other_seat_wanted_the_widow():
    """Seat 0 dealt and seat 1 bought. Above a price of 1, seat 2 or seat 3 must have bid against it."""
    mine, *low = map(read_hand, ("25qh 38c 4jd 69ks", "79tc 567d 67h 45s", "jc 89td 89th 78ts"))
    bought, ace, king = read_hand("2456c 23d 34h 23js"), BY_CODE["ah"], BY_CODE["kc"]

    def odds_that_both_are_content(price):
        auction = AuctionView((40, 40, 0, 0), 0, 1, price, habits=Habits((40,) * 4, (10,) * 4, 30))
        fit = likelihood(Rules(), auction, 0, 4)
        return fit([mine, bought, low[0] | ace, low[1] | king]) / fit(
            [mine, bought, low[0] | ace | king, low[1]]
        )

    assert odds_that_both_are_content(1) > 1 > odds_that_both_are_content(22)


def test_expert_learns_from_the_suit_that_a_seat_chose():
    """A seat with the ace worth 40 would have led hearts, unless it is one that plays at random."""
    hand, led = read_hand("25qh 38c 4jd 69ks"), BY_CODE["2c"]

    def share_of_the_ace(widows_taken):
        habits = Habits((40,) * 4, (10, widows_taken, 10, 10))
        unoffered = AuctionView((40, 0, 0, 0), 0, habits=habits, unheard=(1, 2, 3))
        view = LeadView(Rules(), unoffered.pots, 0, hand, hand, led, 0, (10, 9, 10, 11), (0,) * 4)
        view = view._replace(seen=(0, led, 0, 0), auction=unoffered, leads=(Led(1, led, PACK, 0),))
        return share_with_the_ace(view, 1)

    assert share_of_the_ace(widows_taken=10) < 0.1
    assert share_of_the_ace(widows_taken=0) == pytest.approx(9 / 41, abs=0.05)


def test_in_a_rollout_the_seat_that_took_the_widow_leads_as_it_would_at_the_table():
    rng, rules, pots, told = Random(1), Rules(), (5, 10, 5, 15), 0
    for _ in range(40):
        hands = deal(PACK, (11, 10, 10, 10), rng)
        play = Play(hands, 3, rules)
        while not play.over:
            put_down = PACK - sum(hands) if play.seat == 1 else 0
            play.lead(bot_of("steady").lead(lead_view(play, rules, pots, put_down), rng))
        left, won = play.cards_left(), {win.pot: win.seats for win in play.wins}
        chips = sum(left) if play.seat == 0 else -left[0]
        for pot, lying in zip(rules.pots, pots, strict=True):
            chips += lying * (0 in won[pot]) if pot in won else lying / 4
        rollout = Rollout(rules, pots, [1] * 4, 0)
        assert rollout.from_deal(hands, 3, 1, 0) == chips
        told += rollout.from_deal(hands, 3, None, 0) != chips
    assert told


@pytest.mark.parametrize("seats", range(2, 10))
def test_a_rollout_is_worth_what_the_plain_engine_pays(seats):
    """With a share of what stays on the table. Pots divide evenly, so that no odd chip stays."""
    rng = Random(seats)

    def lowest(hand, legal, closed):
        return legal & -legal

    for _ in range(40):
        rules, dealer, me = mixed_rules(rng), rng.randrange(seats), rng.randrange(seats)
        hands = deal(rules.pack, deal_sizes(seats, rules)[1], rng)
        pots = {pot.code: 2520 * rng.randrange(3) for pot in rules.pots}
        rollout = Rollout(rules, list(pots.values()), [1] * seats, me)
        rollout.policies = [lowest] * seats
        free = rules.settings() | {"ante": "0", "dealer-ante": "0", "kitty-ante": "0", "free-stake": "0"}
        lists = [[plain_engine.card_of(code(card)) for card in each(hand)] for hand in hands]
        net = plain_engine.whole_hand(free, pots, lists, dealer, min)[2]
        assert rollout.from_deal(hands, dealer, None, 0) == pytest.approx(
            net[me] + sum(pots.values()) / seats
        )
