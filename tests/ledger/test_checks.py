from pathlib import Path

import pytest

from michigan_cli.game.errors import Refusal
from tests.support.nights import FIVE, ONE_HAND, enter, night

CLAIMED = FIVE + "claim qd carol"
REFUSED = [
    (FIVE, "claim qh alice", "not a boodle"),
    (FIVE, "claim qd zed", "Nobody at the table"),
    (CLAIMED, "claim qd bob", "already took"),
    (CLAIMED, "settle 2 0 9 1 4", "largest hand"),
    (CLAIMED, "end", "still open"),
    (FIVE, "auction alice 3", "dealer cannot"),
    (FIVE, "auction bob=3 carol=3", "tie"),
    (FIVE, "auction bob 1.5", "whole number"),
    (FIVE, "auction bob 1000001", "more than"),
    (FIVE + "swap", "auction bob 3", "already taken"),
    (FIVE + "keep", "swap", "already left"),
    ("new Kim Lee --rules newmarket", "swap", "dead"),
    ("new Kim Lee --rules newmarket", "auction lee 2", "dead"),
    (FIVE, "settle 2 1 3 1 4", "Nobody went out"),
    (FIVE, "settle 2 0 0 1 4", "Only one player"),
    (FIVE, "settle 2 0 3 1", "5 seats"),
    (FIVE, "settle 2 0 3 1 4 5", "5 seats"),
    (FIVE, "settle 2 0 -3 1 4", "negative"),
    (FIVE, "settle alice=2 bob=0 carol=3 dan=1", "no count for Eve"),
    (FIVE, "settle alice=2 alice=3 bob=0 carol=3 dan=1 eve=4", "named twice"),
    (FIVE, "settle --out bob alice=2 bob=1 carol=3 dan=1 eve=4", "cannot be out"),
    (FIVE, "settle --no-winner", "house rules"),
    (ONE_HAND, "set boodles=as,ks", "cannot change"),
    (ONE_HAND + "leave eve", "claim qd eve", "not at the table"),
    (FIVE, "join ALICE", "already at the table"),
    (FIVE + "join F\njoin G\njoin H\njoin I", "join Jo", "seats are taken"),
    (FIVE, "rename bob alice", "already called"),
    (FIVE, "penalty bob bob 1", "both sides"),
    (FIVE, "adjust alice=-2 bob=1", "not 0"),
    (FIVE + "end", "claim qd alice", "has ended"),
    ("new Kim Lee", "leave kim", "at least 2"),
    ("new Kim Lee", "rebuy kim 5", "scores only"),
    ("new Kim Lee", "lend kim lee 5", "scores only"),
    ("new Kim --computers 2", "leave kim", "last person"),
    ("new Kim --computers 1", "paid kim computer 1", "no money"),
    ("new Kim Lee\n" + "settle 0 1\n" * 1000, "settle 0 1", "at most 1,000"),
]


@pytest.mark.parametrize(("before", "line", "cause"), REFUSED, ids=[case[1] for case in REFUSED])
def test_the_impossible_is_refused(before, line, cause):
    ledger = night(before)
    with pytest.raises(Refusal, match=cause):
        enter(ledger, line)


@pytest.mark.parametrize(
    ("before", "line", "doubt"),
    [
        (FIVE, "settle 9 0 3 1 4", "should have held only 8"),
        (ONE_HAND, "settle 2 0 3 1 4", "typed twice"),
        ("new Kim Lee Max --chips 10", "settle 6 0 1", "Kim's stack goes down to -4"),
    ],
)
def test_the_unlikely_is_warned_about(before, line, doubt):
    (warning,) = enter(night(before), line)
    assert doubt in warning


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (FIVE + "swap", "settle 9 0 3 1 4"),
        (CLAIMED, "settle 2 0 8 1 4"),
        (ONE_HAND + "swap", "settle 2 0 3 1 4"),
    ],
)
def test_the_merely_unusual_passes(before, line):
    assert enter(night(before), line) == []


def test_whoever_led_first_has_played_a_card(michigan):
    michigan("new Alice Bob Carol Dan Eve")
    assert "Bob led first" in michigan.refuses("settle 0 9 3 2 4").err
    michigan.type("settle 0 8 9 2 4\nswap")
    assert "widow 8 cards" in michigan("status").out


def test_the_deal_does_not_follow_the_last_dealer_to_another_chair(michigan):
    lines = "new Ann Ben Cy Di Ed\nsettle 0 1 2 3 4\nsettle 1 0 2 3 4\nleave ben\njoin ben --after ed"
    michigan.type(lines + "\nend")
    assert michigan.json("status")["dealer"] == "Cy"
    Path("old.txt").write_text(
        f"# michigan night file, format 2\n{lines}\nsettle 1 2 3 4 0", encoding="utf-8"
    )
    michigan.type("import old.txt\nexport -o again.txt")
    assert michigan.json("report again.txt")["hands"][2]["dealer"] == "Ann"


def test_the_odd_chips_go_clockwise_from_the_last_dealers_left(michigan):
    michigan.type("new A B C --computers 1\nsettle 0 1 1 2\nsettle 0 1 1 1\nend")
    assert [one["payout"] for one in michigan.json("report")["players"]] == [5, -4, -1, 0]
