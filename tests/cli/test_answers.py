"""An entry says what to do with the real chips."""

import pytest

from tests.support.nights import FIVE, ONE_HAND, TWO_HANDS

ANSWERS = [
    (FIVE, "claim queen-diamonds alice", "Hand 1: Alice takes 6 from Q♦."),
    (FIVE, "auction bob=2 carol=5", "Hand 1: Carol buys the widow for 5. Carol pays Alice 5."),
    (FIVE, "settle 2 0 3 1 4", "Pay Bob: Alice 2, Carol 3, Dan 1, Eve 4."),
    (FIVE, "settle 2 0 3 1 4 qd=al", "Hand 2: Bob deals. Ante 1 on each boodle, Bob 2."),
    (FIVE, "settle 2 0 3 1 4 qd=al", "A♥ 12, K♣ 12, Q♦ 6, J♠ 12"),
    (ONE_HAND, "leave eve", "Eve pays Bob 8 chips (2.00). Once it is paid"),
    (ONE_HAND, "join Frank", "Frank sits down after Eve, with 50 from the box."),
    (ONE_HAND + "swap", "join Frank", "That waits until hand 2 is settled."),
    (ONE_HAND + "claim ah dan", "misdeal", "Put the chips back: Dan puts 12 on A♥."),
    (ONE_HAND, "misdeal", "nothing to take back"),
    (ONE_HAND, "penalty dan eve 2", "Dan pays Eve 2."),
    (ONE_HAND, "lend dan eve 2", "A loan changes no score."),
    (ONE_HAND, "rebuy eve 20", "Eve takes 20 from the box. Stack now: Eve 62."),
    (ONE_HAND, "status", "Deals are not even"),
    (TWO_HANDS, "claim ah eve --hand 1", "Scores: Dan +1 → -5, Eve -15 → -9."),
    (
        TWO_HANDS,
        "claim ah eve --hand 1",
        "move nothing. If the real chips followed the mistake: Dan hands Eve 6.",
    ),
    (TWO_HANDS, "claim kc eve --hand 1", "Eve takes 6 from K♣"),
    (TWO_HANDS + "claim qd eve --hand 1", "history", "2 claim Q♦ Alice [replaced by 7]"),
    (TWO_HANDS, "end kc=eve", "Eve takes 12 from K♣."),
    (TWO_HANDS + "end", "undo", "The night is open again. Hand 3 is next, dealt by Carol."),
    (TWO_HANDS, "rules newmarket", "widow=dead Nobody may take the widow."),
    ("new Kim --computers 1", "settle 0 3", "Kim takes 3 from the bank."),
]


@pytest.mark.parametrize("columns", [80, 50])
@pytest.mark.parametrize(("before", "command", "answer"), ANSWERS, ids=[case[1] for case in ANSWERS])
def test_an_answer_moves_the_chips_and_fits(michigan, before, command, answer, columns):
    michigan.type(before)
    reply = michigan(command, columns=columns)
    assert answer in reply.text
    assert max(map(len, reply.out.splitlines())) <= columns


def test_status_as_json(michigan):
    michigan.type(ONE_HAND)
    status = michigan.json("status")
    assert status.pop("players")[0] == {
        "name": "Alice",
        "computer": False,
        "seated": True,
        "net": -4,
        "stack": 46,
    }
    assert status == {
        "night": "friday",
        "hand": 2,
        "open": False,
        "ended": False,
        "dealer": "Bob",
        "pots": {"ace-hearts": 6, "king-clubs": 6, "queen-diamonds": 0, "jack-spades": 6},
        "waiting": None,
        "plays": [],
    }


def test_a_new_night_never_overwrites(michigan):
    michigan.type(ONE_HAND + "leave eve\nset ante=3")
    assert "michigan use friday" in michigan("new --again --name Friday").err
    assert michigan.json("status")["night"] == "Friday-2"
    assert (michigan.nets(), michigan.json("rules")["ante"]) == ([0, 0, 0, 0], 3)
    assert michigan.json("status --night friday")["hand"] == 2
    michigan("use friday")
    assert michigan.nets() == [-4, 6, -7, -5, -8]


def test_an_open_hand_is_left_out_of_the_report(michigan):
    michigan.type(ONE_HAND)
    before = michigan("report").out
    michigan("claim ah eve")
    reply = michigan("report")
    assert (reply.out, reply.err[:15]) == (before, "warning: Hand 2")


@pytest.mark.parametrize(
    ("command", "code", "told"),
    [
        ("clam qd alice", 2, "Did you mean claim?"),
        ("status --jsn", 2, "Did you mean --json?"),
        ("--json status", 2, "after the command's name"),
        ("--bogus", 2, "michigan help"),
        ("status friday", 2, "michigan help status"),
        ("report -o --json", 2, "needs a value"),
        ("simulate --hands 2.0", 1, "whole number"),
        ("status --night fridy", 1, "Did you mean friday?"),
        ("settle 2 0 3 1 4 qd=zed", 1, "zed"),
        ("settle 2 0 40 1 4 qd=bob", 1, "largest hand"),
        ("new Kim", 1, "2 to 9 seats"),
        ("new --players 10", 1, "2 to 9 seats"),
        ("new Kim kim", 1, "Two players"),
        ("new Kim Lee --rules poker", 1, "michigan, newmarket, british"),
        ("new Kim Lee --chips -5", 1, "negative"),
    ],
)
def test_bad_input_changes_nothing(michigan, command, code, told):
    michigan.type(FIVE)
    reply = michigan.refuses(command)
    assert (reply.code, reply.out) == (code, "")
    assert told in reply.err


@pytest.mark.parametrize(
    ("first", "minutes", "second", "are_down"),
    [
        ("0 1 2", 0, "0 1 2", False),
        ("0 1 2 qd=ann", 0, "0 1 2 qd=ann", False),
        ("0 1 2", 0, "0 2 1", True),
        ("0 1 2", 2, "0 1 2", True),
    ],
)
def test_a_settle_that_was_only_typed_twice_leaves_no_antes_on_the_table(
    michigan, hours_pass, first, minutes, second, are_down
):
    michigan.type(f"new Ann Ben Cy\nsettle {first}")
    hours_pass(minutes / 60)
    reply = michigan.type(f"settle {second}\nundo\nleave cy")
    assert ("Cy takes 1 from each boodle" in reply.text) == are_down
    assert ("Hand 2: Ben deals. Ante 1 on each boodle" in reply.text) != are_down
