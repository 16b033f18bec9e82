"""Every figure in these tests was worked out by hand from the rules."""

import pytest

from tests.support.nights import FIVE, ONE_HAND, TWO_HANDS, column, nets, night, pots, report, status

BALANCES = {
    "nobody antes before a hand opens": (FIVE, [0, 0, 0, 0, 0], [0, 0, 0, 0]),
    "a claim opens the hand": (FIVE + "claim qd alice", [-2, -4, -4, -4, -4], [6, 6, 0, 6]),
    "one hand": (ONE_HAND, [-4, 6, -7, -5, -8], [6, 6, 0, 6]),
    "pots carry over": (TWO_HANDS, [-9, -4, 3, 1, -15], [0, 12, 0, 12]),
    "the seat not named went out": (
        FIVE + "settle alice=2 carol=3 dan=1 eve=4 qd=alice",
        [-4, 6, -7, -5, -8],
        [6, 6, 0, 6],
    ),
    "the highest bid pays the dealer": (FIVE + "auction bob=2 carol=5 dan=0", [-3, -4, -9, -4, -4], [6] * 4),
    "all pass": (FIVE + "auction bob=0 carol=0", [-8, -4, -4, -4, -4], [6] * 4),
    "a swap is free": (FIVE + "swap", [-8, -4, -4, -4, -4], [6] * 4),
    "two seats": ("new Kim Lee\nclaim js lee\nsettle kim=5", [-13, 4], [3, 3, 3, 0]),
    "house stakes": (
        "new Kim Lee Max --set boodles=as,10h --set ante=2 --set dealer-ante=3 --set per-card=2\n"
        "claim ten-hearts max\nsettle 3 0 1",
        [-12, 4, 1],
        [7, 0],
    ),
    "nothing for cards": ("new Kim Lee Max --set per-card=0\nsettle --out lee", [-8, -4, -4], [4] * 4),
    "no winner": ("new Kim Lee --set blocked=no-winner\nsettle --no-winner", [-8, -4], [3] * 4),
    "a leaver": (ONE_HAND + "leave eve\nswap\nsettle 1 2 0 2", [-9, -4, -6, -11, -8], [11, 11, 5, 11]),
    "a join waits": (
        FIVE + "claim qd alice\njoin Frank\nsettle 2 0 3 1 4",
        [-4, 6, -7, -5, -8, 0],
        [6, 6, 0, 6],
    ),
    "a join now": (
        FIVE + "claim qd alice\njoin Frank --now\nsettle 2 0 3 1 4 1",
        [-3, 7, -7, -5, -8, -5],
        [7, 7, 0, 7],
    ),
    "a misdeal": (ONE_HAND + "auction carol 4\nclaim ah dan\nmisdeal", [-4, 6, -7, -5, -8], [6, 6, 0, 6]),
    "higher stakes": (
        ONE_HAND + "set ante=2 dealer-ante=4\nsettle 1 2 0 2 3",
        [-13, -12, -7, -15, -19],
        [18, 18, 12, 18],
    ),
    "a rule waits": ("new Kim Lee\nswap\nset ante=5\nsettle 0 1\nswap", [-27, -13], [10] * 4),
    "a rule now": ("new Kim Lee\nswap\nset ante=5 --now", [-8, -20], [7] * 4),
    "waiting entries add up": (
        "new Kim Lee\nswap\njoin Max\ndealer lee --hand 1\nset ante=3\nleave kim\nsettle 0 1\nswap",
        [-3, -21, -8],
        [8] * 4,
    ),
    "a pot is awarded": (TWO_HANDS + "end kc=eve", [-9, -4, 3, 1, -3], [0, 0, 0, 12]),
}


@pytest.mark.parametrize(("text", "expected_nets", "expected_pots"), BALANCES.values(), ids=BALANCES)
def test_balances(text, expected_nets, expected_pots):
    ledger = night(text)
    assert (nets(ledger), pots(ledger)) == (expected_nets, expected_pots)


def test_a_penalty_counts_but_a_loan_and_a_rebuy_do_not():
    now = status(night(ONE_HAND + "penalty dan eve 2\nlend bob carol 10\nrebuy eve 20"))
    assert column(now, "net") == [-4, 6, -7, -7, -6]
    assert column(now, "stack") == [46, 46, 53, 43, 64]
    assert not now["open"]


def test_a_leaver_returns_to_their_chair_and_stack():
    now = status(night(ONE_HAND + "leave bob\nsettle 1 0 2 3\njoin bob"))
    assert column(now, "name") == ["Alice", "Bob", "Carol", "Dan", "Eve"]
    assert column(now, "stack") == [41, 56, 41, 39, 35]
    assert now["dealer"] == "Dan"


def test_a_newcomer_takes_a_chair_and_a_stack():
    now = status(night(ONE_HAND + "join Frank --after carol\nsettle 1 2 3 0 2 3"))
    assert column(now, "name") == ["Alice", "Bob", "Carol", "Frank", "Dan", "Eve"]
    assert column(now, "stack") == [41, 46, 36, 57, 39, 35]


def test_another_dealer_and_another_name():
    ledger = night(ONE_HAND + "dealer dan\nrename carol Caz\nsettle alice=1 bob=2 dan=2 eve=3")
    assert [(hand["dealer"], hand["out"]) for hand in report(ledger)["hands"]] == [
        ("Alice", "Bob"),
        ("Dan", "Caz"),
    ]
    assert status(ledger)["dealer"] == "Eve"


def test_where_a_result_came_from():
    figures = report(night(TWO_HANDS))
    assert figures["players"][2] == {
        "name": "Carol",
        "net": 3,
        "final": 8,
        "payout": 8,
        "rank": 1,
        "deals": 0,
        "outs": 1,
        "from": {"antes": -8, "pots": 6, "widow": 0, "cards_won": 8, "cards_paid": -3, "other": 0},
    }
    assert (figures["leftover"], column(figures, "final")) == (24, [-4, 0, 8, 6, -10])


def test_ties_share_a_rank():
    assert column(report(night("new Kim Lee Max\nadjust kim=2 lee=2 max=-4")), "rank") == [1, 1, 3]


def test_the_computers_result_is_shared_from_the_dealers_left():
    figures = report(night("new Kim Lee Max --computers 1\nadjust kim=7 computer=-7\ndealer kim"))
    assert column(figures, "payout") == [4, -2, -2, 0]
    figures = report(night("new Kim Lee Max --computers 1\nsettle 0 3 1 4"))
    assert (column(figures, "final"), column(figures, "payout")) == ([5, -2, 0, -3], [4, -3, -1, 0])


def test_paid_changes_only_the_payments():
    figures = report(
        night("new A B C D E --chip-value 0.10\nadjust a=40 b=30 c=-20 d=-30 e=-20\nend\npaid d b 30")
    )
    assert column(figures, "payout") == [40, 30, -20, -30, -20]
    assert figures["payments"] == [
        {"from": "C", "to": "A", "chips": 20, "money": "2.00"},
        {"from": "E", "to": "A", "chips": 20, "money": "2.00"},
    ]
