"""The boxed and British games. Every figure was worked out by hand from their rules."""

import pytest

from michigan_cli.game.errors import Refusal
from tests.support.nights import column, enter, nets, night, pots, report, status

FOUR = "new Ann Ben Cy Di --rules "
TRIPOLEY, BRITISH, RUMMY = (FOUR + f"{name}\n" for name in ("tripoley", "british", "michigan-rummy"))
A_HAND = TRIPOLEY + (
    "claim ah ann\nclaim kh+qh ben\nclaim 8-9-10 ann cy di\nbet 2 2 0 2\nclaim poker di\nsettle 3 0 2 4\n"
)
TWO = A_HAND + "claim 10h cy\nclaim pot ann cy\nsettle 0 1 1 1\n"
STAKED = BRITISH + "stake 3 1 0 0\nclaim ah cy\nsettle di\n"

BALANCES = {
    "a set pays its cards too": (TRIPOLEY + "claim kq ben", [-9, 3, -9, -9], [4, 0, 0, 4, 4, 0, 4, 4, 4]),
    "a card, then its set": (
        TRIPOLEY + "claim kh cy\nclaim pair cy",
        [-9, -9, 3, -9],
        [4, 0, 0, 4, 4, 0, 4, 4, 4],
    ),
    "a set and its card in a line": (
        TRIPOLEY + "claim kq qh cy",
        [-9, -9, 3, -9],
        [4, 0, 0, 4, 4, 0, 4, 4, 4],
    ),
    "a hand of tripoley": (A_HAND, [-9, 14, -10, -4], [0, 0, 0, 4, 4, 0, 1, 0, 0]),
    "its pots carry": (TWO, [-9, 4, -10, -14], [4, 4, 4, 8, 0, 4, 5, 0, 0]),
    "and are repriced": (TWO + "claim 10h di --hand 1", [-9, 4, -14, -10], [4, 4, 4, 8, 0, 4, 5, 0, 0]),
    "a corrected set takes its cards along": (
        A_HAND + "claim kq cy --hand 1",
        [-9, 2, 2, -4],
        [0, 0, 0, 4, 4, 0, 1, 0, 0],
    ),
    "bets add up, also after the claim": (
        TRIPOLEY + "bet 1 1 0 0\nclaim poker ann\nbet ben=3",
        [-1, -13, -9, -9],
        [4, 4, 4, 4, 4, 4, 4, 0, 4],
    ),
    "held pay cards may still be in the hand": (
        TRIPOLEY + "claim kq ben\nclaim poker ann\nsettle 0 11 1 1",
        [12, -8, -10, -10],
        [4, 0, 0, 4, 4, 0, 4, 0, 0],
    ),
    "free stakes": (STAKED, [-2, -2, 1, 2], [0, 1, 0, 0, 0]),
    "a second british hand": (
        STAKED + "stake kc=2 js=2\nauction ann 2\nclaim kc ben\nsettle ann",
        [-2, 1, -1, 0],
        [0, 0, 0, 2, 0],
    ),
    "stakes put right": (STAKED + "stake 1 1 1 1 --hand 1", [-2, -2, -1, 2], [0, 1, 1, 1, 0]),
    "poker after play": (
        RUMMY + "claim run ben\nsettle 2 0 3 1\nclaim poker cy --hand 1",
        [-20, 7, -7, -10],
        [5, 5, 5, 5, 5, 5, 0, 0, 0],
    ),
    "a fine": (
        "new Ann Ben Cy --rules rummoli\nclaim poker ann\npenalty ben kitty 1\nclaim ad+kd cy\nsettle 0 2 1",
        [1, -12, -7],
        [3, 3, 3, 3, 3, 0, 3, 0, 0],
    ),
    "a fine on a pot already won stays": (
        "new Kim Lee\nclaim ah kim\npenalty lee ah 2\nsettle 0 1",
        [-4, -7],
        [2, 3, 3, 3],
    ),
    "the kitty sells the widow": (
        "new Kim Lee Max --set pots=ah,kc,qd,js,kitty --set kitty-ante=3 --set widow-price=kitty\n"
        "auction lee 2\nsettle 1 2 0",
        [-12, -11, 7],
        [4, 4, 4, 4, 0],
    ),
    "the kitty stays when nobody goes out": (
        "new Kim Lee --set pots=ah,kitty --set blocked=no-winner\nsettle --no-winner\nsettle 0 1",
        [1, -7],
        [6, 0],
    ),
}


@pytest.mark.parametrize(("text", "expected_nets", "expected_pots"), BALANCES.values(), ids=BALANCES)
def test_balances(text, expected_nets, expected_pots):
    ledger = night(text)
    assert (nets(ledger), pots(ledger)) == (expected_nets, expected_pots)


def test_the_json_of_shares_the_kitty_and_bets():
    ledger = night(TWO + "penalty ben kitty 1")
    figures = report(ledger)
    assert (figures["hands"][0]["claims"]["kitty"], figures["hands"][1]["shares"]) == (
        "Ben",
        {"poker": ["Ann", "Cy"]},
    )
    assert [(s["antes"], s["other"]) for s in column(figures, "from")] == [
        (-20, 0),
        (-20, -1),
        (-18, 0),
        (-20, 0),
    ]
    assert list(status(ledger)["pots"])[4:] == [
        "ten-hearts",
        "king-hearts+queen-hearts",
        "8-9-10",
        "poker",
        "kitty",
    ]


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (TRIPOLEY + "claim kq ben", "claim qh cy", "already took"),
        (TRIPOLEY + "claim kh cy", "claim kq ben", "go to one player"),
        (A_HAND, "claim kh cy --hand 1", "already took"),
        (TRIPOLEY, "claim kitty ben", "never claimed"),
        (TRIPOLEY, "claim ah ann ben", "cannot be shared"),
        (TRIPOLEY, "claim poker ann ann", "named once"),
        (TRIPOLEY + "join Ed", "claim run ann ben cy di ed", "At most 4"),
        (TRIPOLEY, "bet 0 0 0 0", "Every bet is 0"),
        (TRIPOLEY, "bet 1 1", "4 seats"),
        (RUMMY, "claim 7-8-9 ben cy", "first run completed"),
        (RUMMY + "claim poker ben", "settle 2 0 3 1", "no cards left for the poker"),
        (RUMMY + "settle 2 0 3 1", "claim poker ben --hand 1", "no cards left for the poker"),
        (RUMMY + "claim run kq ben", "settle 0 7 1 1", "7 cards left and 5 pay cards played"),
        (BRITISH, "claim ah ann", "free stakes"),
        (BRITISH, "settle di", "free stakes"),
        (BRITISH, "stake 3 1 1 1", "add up to 4"),
        (BRITISH, "stake 3 1", "4 card pots"),
        (BRITISH, "stake kitty=1 ah=3", "not a card pot"),
        (BRITISH + "stake 1 1 1 1", "stake 4 0 0 0", "already in"),
        ("new Kim Lee", "bet 1 1", "no poker pot"),
        ("new Kim Lee", "stake 1 1 0 0", "no free stakes"),
        ("new Kim Lee", "set pass-fine=1", "needs a kitty"),
        ("new Kim --computers 2 --rules tripoley", "bet kim=1", "without bets"),
    ],
    ids=range(23),
)
def test_refusals(before, line, cause):
    with pytest.raises(Refusal, match=cause):
        enter(night(before), line)


def test_an_unclaimed_poker_pot_is_warned_about():
    (warning,) = enter(night(RUMMY), "settle 2 0 3 1")
    assert "poker" in warning


def test_the_people_give_their_stakes_and_the_computers_their_own():
    ledger = night("new Kim Lee --computers 2 --rules british --level steady")
    assert status(ledger)["waiting"] == {"for": "stake", "seats": ["Kim", "Lee"]}
    with pytest.raises(Refusal, match="people's free stakes must add up to 2"):
        enter(ledger, "stake 4 0 0 0")
    enter(ledger, "stake 2 0 0 0")
    assert (sum(pots(ledger)[:4]), nets(ledger), status(ledger)["waiting"]["for"]) == (4, [-2] * 4, "holds")
    enter(ledger, "undo")
    assert not status(ledger)["open"]
