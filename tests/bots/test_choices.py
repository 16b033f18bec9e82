"""Small positions, worked out by hand."""

from random import Random

import pytest

from michigan_cli.bots.advice import advise_lead
from michigan_cli.bots.levels import bid_limit, choose_lead, swaps
from michigan_cli.engine.play import lowest_of_each_suit
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.game.cards import BY_CODE, PACK, code, read_hand
from michigan_cli.game.rules import Rules


def endgame(mine, theirs, pots=(0, 0, 0, 0)):
    """Two seats, and every other card is played or known to be dead."""
    hand, other = read_hand(mine), read_hand(theirs)
    sizes = (hand.bit_count(), other.bit_count())
    return LeadView(Rules(), pots, 0, hand, lowest_of_each_suit(hand), 0, PACK - hand - other, sizes, (0, 0))


# A♣ is a stop, so 5♥ then goes out for 1. Leading 5♥ lets 6♥ go out, and costs 1.
KEEP_THE_LEAD = endgame("ac 5h", "6h")
# 10♦ draws J♦ and wins Q♦ (12); then 3♣ goes out for 1. Leading 3♣ loses the lead to 4♣: J♦ then goes out.
TOWARD_A_BOODLE = endgame("3c tqd", "4c jd", pots=(0, 0, 12, 0))
# 9♠ is a stop, and then Q♣ goes out before K♣ can take its 20. Leading Q♣ first gives the pot away.
AWAY_FROM_A_BOODLE = endgame("qc 9s", "kc 2h", pots=(0, 20, 0, 0))


@pytest.mark.parametrize("level", ["steady", "expert"])
@pytest.mark.parametrize(
    ("view", "best"), [(KEEP_THE_LEAD, "ac"), (TOWARD_A_BOODLE, "td"), (AWAY_FROM_A_BOODLE, "9s")]
)
def test_the_right_lead(level, view, best):
    assert code(choose_lead(level, view, Random(1))) == best


def test_a_hint_gives_the_worth_in_chips_and_a_reason():
    assert advise_lead(TOWARD_A_BOODLE, Random(1)) == [
        ("td", 13, "you hold Q♦, worth 12"),
        ("3c", 4, ""),  # 2 for the cards left, and half of the 12 that stay on the table
    ]
    assert [option[:2] for option in advise_lead(KEEP_THE_LEAD, Random(1))] == [("ac", 1), ("5h", -1)]


def test_longest_leads_its_longest_suit():
    assert choose_lead("longest", endgame("2c 59jh 3d", "2s"), Random(1)) == BY_CODE["5h"]


def before_the_widow(hand, seat):
    return WidowView(Rules(), (25,) * 4, seat, read_hand(hand), 0, (10, 11, 10, 10), 11, 1.0)


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_the_widow_is_priced_by_the_boodles_held(level):
    bare, rich, rng = "246c 35d 47h 258s", "2kc 3qd 47ah 25js", Random(1)
    assert swaps(level, before_the_widow(bare, 0), rng)
    assert not swaps(level, before_the_widow(rich, 0), rng)
    assert bid_limit(level, before_the_widow(bare, 2), rng) > 5
    assert bid_limit(level, before_the_widow(rich, 2), rng) == 0


@pytest.mark.parametrize("level", ["random", "longest"])
def test_the_baselines_leave_the_widow_alone(level):
    assert not swaps(level, before_the_widow("246c 35d 47h 258s", 0), Random(1))
    assert bid_limit(level, before_the_widow("246c 35d 47h 258s", 2), Random(1)) == 0
