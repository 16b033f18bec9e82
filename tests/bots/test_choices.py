"""Small positions, worked out by hand."""

from random import Random

import pytest

from michigan_cli.bots.levels import bot_of
from michigan_cli.bots.pricing import Rollout, lead_values
from michigan_cli.bots.sampling import keenness
from michigan_cli.engine.view import AuctionView, Habits, LeadView, StakeView
from michigan_cli.game.cards import BY_CODE, PACK, code, read_hand
from michigan_cli.game.names import LEVELS
from tests.support.hands import before_the_widow, endgame, rules_with

THINKERS = ["steady", "expert"]
# A♣ is a stop, so 5♥ then goes out for 1. Leading 5♥ lets 6♥ go out, and costs 1.
KEEP_THE_LEAD = endgame("ac 5h", "6h")
# 10♦ draws J♦ and wins Q♦ (12); then 3♣ goes out for 1. Leading 3♣ loses the lead to 4♣: J♦ then goes out.
TOWARD_A_BOODLE = endgame("3c tqd", "4c jd", pots=(0, 0, 12, 0))
# 9♠ is a stop, and then Q♣ goes out before K♣ can take its 20. Leading Q♣ first gives the pot away.
AWAY_FROM_A_BOODLE = endgame("qc 9s", "kc 2h", pots=(0, 20, 0, 0))


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("view", "best"),
    [(KEEP_THE_LEAD, "ac"), (TOWARD_A_BOODLE, "td"), (AWAY_FROM_A_BOODLE, "9s")],
)
def test_the_right_lead(level, view, best):
    assert code(bot_of(level).lead(view, Random(1))) == best


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("pot", ["8-9", "8d+9d"])
def test_a_run_or_a_set_is_played_before_it_is_too_late(level, pot):
    """Hearts are the longer suit, but 2♥ lets 3♥ out."""
    view = endgame("257jh 89d", "3h", pots=(40,), settings=f"pots={pot}")
    assert code(bot_of(level).lead(view, Random(1))) == "8d"


def test_expert_counts_the_kitty_and_the_fines():
    """After A♣ the lead passes, for a fine of 3; 2♥ stops, and 6♠ goes out. 5♠ lets 6♠ and 2♥ out at once."""
    view = endgame("ac 5s", "6s 2h", pots=(10,), settings="pots=kitty pass-fine=3 restart=change-colour")
    assert {code(card): value for card, value in lead_values(view, Random(1), 480).items()} == {
        "ac": -3 - 1,
        "5s": -1,
    }
    assert lead_values(endgame("ac 5h", "6h", (10,), "pots=kitty"), Random(1), 480)[BY_CODE["ac"]] == 10 + 1


def test_expert_keeps_a_pair_for_the_poker_after():
    """5♣ lets the next seat out, and the nines then beat the third seat's king."""
    hands = list(map(read_hand, ("5c 9h 9s", "6c", "kd 2d")))
    seen = LeadView(
        rules_with("pots=poker poker=after"), (20,), 0, hands[0], read_hand("5c 9h"), 0,
        PACK - sum(hands), (3, 1, 2), (0, 0, 0), tuple(hands),
    )  # fmt: skip
    assert lead_values(seen, Random(1), 480)[BY_CODE["5c"]] == 20 - 2


@pytest.mark.parametrize("level", THINKERS)
def test_with_aces_low_the_king_is_the_stop(level):
    """K♣ stops, and A♥ then goes out. Leading A♥ lets 2♥ out."""
    assert code(bot_of(level).lead(endgame("kc ah", "2h", settings="ace=low"), Random(1))) == "kc"
    assert code(bot_of(level).lead(endgame("kc ah", "ac"), Random(1))) == "ah"
    assert code(bot_of(level).lead(endgame("ac kh", "2c", settings="ace=low"), Random(1))) == "kh"


def test_longest_leads_its_longest_suit():
    assert bot_of("longest").lead(endgame("2c 59jh 3d", "2s"), Random(1)) == BY_CODE["5h"]


BARE = "246c 35d 47h 25js"
PRICED = [
    (before_the_widow("246c 35d 47h 258s"), before_the_widow("2kc 3qd 47ah 25js")),
    *(
        (before_the_widow(BARE, settings, pots), before_the_widow(rich, settings, pots))
        for settings, pots, rich in [
            ("pots=ah,kh won-by=holding", (40, 40), "246c 35d kah 25js"),
            ("pots=kh+qh won-by=holding", (400,), "246c 35d qkh 25js"),
            ("pots=8-9-10", (400,), "89tc 35d 47h 25js"),
            ("pots=poker", (80,), "24kc 3kd 4kh 2jks"),
        ]
    ),
]


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("bare", "rich"), PRICED)
def test_the_widow_is_priced_by_the_pots_that_the_hand_can_win(level, bare, rich):
    bot, rng = bot_of(level), Random(1)
    assert bot.swaps(bare, rng)
    assert not bot.swaps(rich, rng)
    assert bot.bid_limit(bare._replace(seat=2), rng) > 3
    assert bot.bid_limit(rich._replace(seat=2), rng) == 0


@pytest.mark.parametrize("level", ["random", "longest"])
def test_the_baselines_leave_the_widow_alone(level):
    bare = PRICED[0][0]
    assert not bot_of(level).swaps(bare, Random(1))
    assert bot_of(level).bid_limit(bare._replace(seat=2), Random(1)) == 0


def test_a_seat_that_never_takes_the_widow_is_soon_not_expected_to():
    assert keenness(Habits(), 4) == [1] * 4
    assert keenness(Habits((40,) * 4, (20, 10, 10, 0)), 4) == pytest.approx([1, 1, 1, 0], abs=0.1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_stake_is_whole_and_on_card_pots(level):
    rules = rules_with("pots=kitty,ah,poker,8-9-10 free-stake=3")
    for seat in range(4):
        kitty, ace, poker, run = bot_of(level).stake(StakeView(rules, (4,) * 4, seat, 0, 4), Random(seat))
        assert (kitty, poker, ace + run) == (0, 0, 3)
    assert bot_of(level).stake(StakeView(rules_with("pots=kitty"), (4,), 1, 0, 4), Random(1)) == (0,)


def test_with_the_dead_hand_known_expert_plans_its_later_leads():
    """J♦ and then 2♣ win, as the other seat cannot change suit. `steady` would lead 6♥ second, and lose."""
    view = endgame("29c jd 6h", "37c")
    view = view._replace(played=0, dead_hand=view.played, auction=AuctionView(view.pots, owner=0, taker=0))
    hands, jack = [view.hand, read_hand("37c")], BY_CODE["jd"]
    assert Rollout(view.rules, view.pots, [1, 1], 0).from_leads(hands, 0, 0, 0, [jack], 0) == [-1]
    assert lead_values(view, Random(1), 10)[jack] == 1
