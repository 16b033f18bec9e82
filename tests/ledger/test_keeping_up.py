"""Ways back to the real chips: late claims, skipped and dropped hands, and a count that stands."""

from random import Random

import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.notation.night_file import write_night
from michigan_cli.notation.writing import command_for
from tests.support.nights import (
    FAMILY,
    FIVE,
    ONE_HAND,
    TWO_HANDS,
    column,
    enter,
    nets,
    night,
    pots,
    random_night,
    report,
    rest_slow,
    status,
)

COUNTED = ONE_HAND + "skip\ncount alice=41 bob=46 carol=53 dan=51 eve=35 ah=0 kc=12 qd=0 js=12 --accept\n"


def other(ledger):
    return [sources["other"] for sources in column(report(ledger), "from")]


def test_a_late_claim_goes_into_the_hand_just_settled():
    for lines in ("late js eve", "claim js eve\nlate"):
        ledger = night(ONE_HAND + lines)
        assert (nets(ledger), status(ledger)["open"]) == ([-4, 6, -7, -5, -2], False)
    enter(ledger, "undo")
    assert nets(ledger) == [-8, -2, -11, -9, 0]


def test_a_skipped_hand_passes_the_deal_and_moves_no_chip():
    ledger = night(ONE_HAND + "skip")
    assert (status(ledger)["hand"], status(ledger)["dealer"], nets(ledger)) == (
        3,
        "Carol",
        [-4, 6, -7, -5, -8],
    )
    assert [hand["skipped"] for hand in report(ledger)["hands"]] == [False, True]


def test_a_later_correction_shrinks_the_difference_and_leaves_the_stacks_as_counted():
    ledger = night(COUNTED)
    assert (nets(ledger), pots(ledger), other(ledger)) == (
        [-9, -4, 3, 1, -15],
        [0, 12, 0, 12],
        [-5, -10, 10, 6, -7],
    )
    for line, left in (
        ("settle 1 2 0 2 3 qd=carol --hand 2", [0, 0, 0, 12, 0]),
        ("claim ah dan --hand 2", [0] * 5),
    ):
        enter(ledger, line)
        assert (column(status(ledger), "stack"), other(ledger)) == ([41, 46, 53, 51, 35], left)


def test_a_count_holds_the_pots_and_the_leavers_that_it_did_not_name():
    ledger = night(ONE_HAND + "leave eve\ncount 46 56 43 45 --accept\nclaim ah eve --hand 1")
    assert (nets(ledger), pots(ledger)) == ([-4, 6, -7, -5, -8], [6, 6, 0, 6])
    assert report(night(write_night(ledger))) == report(ledger)


def test_a_hand_put_in_goes_before_the_count_that_it_explains():
    ledger = night(ONE_HAND + "count 41 46 53 51 35 ah=0 kc=12 js=12 --accept\nskip --hand 2")
    enter(ledger, "settle 1 2 0 2 3 qd=carol ah=dan --hand 2")
    assert report(ledger) == report(night(TWO_HANDS))


def test_the_bank_takes_the_rest_of_a_count():
    ledger = night("new Kim --computers 2 --chips 50\nsettle 0 1 1\ncount kim=47 --accept")
    assert (column(status(ledger), "stack"), pots(ledger)) == ([47, 43, 44], [4] * 4)


def test_a_count_after_the_end_is_of_the_stacks_with_their_shares():
    ledger = night(TWO_HANDS + "end\ncount 47 49 58 56 40 --accept")
    assert column(report(ledger), "final") == [-3, -1, 8, 6, -10]


def test_chips_that_do_not_add_up_go_back_to_the_box():
    ledger, count = night(ONE_HAND), "count 45 56 43 45 42 --accept"
    with pytest.raises(Refusal, match="1 chip fewer") as refusal:
        enter(ledger, count)
    fix = command_for(refusal.value.suggestion, ledger.state.roster.names, shell=False)
    assert fix == "rebuy Alice -1"
    enter(ledger, fix, count)
    assert nets(ledger) == [-4, 6, -7, -5, -8]


def test_a_pot_is_adjusted():
    assert pots(night(ONE_HAND + "adjust alice=+6 ah=-6")) == [0, 6, 0, 6]
    assert pots(night("new Ahmed Bo\nsettle 0 1\nadjust ah=-2 ahmed=+2")) == [1, 3, 3, 3]


def test_changing_chairs_keeps_the_deal():
    ledger = night("new Ann Ben Cy Di\nsettle 0 1 2 3\nseat ann --after cy")
    enter(ledger, "settle 0 1 2 3", "settle 1 0 2 3", "settle 1 2 0 3", "settle 1 2 3 0")
    hands = report(ledger)["hands"]
    assert (
        [hand["dealer"] for hand in hands]
        == [hand["out"] for hand in hands]
        == ["Ann", "Ben", "Cy", "Ann", "Di"]
    )


def test_what_waited_for_a_dropped_hand_still_holds_for_the_next():
    ledger = night(ONE_HAND + "keep\njoin Fay\nsettle 2 0 3 1 4\nsettle 1 1 1 1 1 0\ndrop 2")
    assert report(ledger) == report(night(ONE_HAND + "join Fay\nsettle 1 1 1 1 1 0"))


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (FIVE, "late qd alice", "No hand has been settled"),
        (ONE_HAND, "late", "no claim in hand 2"),
        (ONE_HAND + "swap", "skip", "has entries"),
        (ONE_HAND, "skip --hand 3", "no hand 3"),
        (ONE_HAND + "skip", "claim ah dan --hand 2", "was skipped"),
        (ONE_HAND, "drop 2", "not settled"),
        (ONE_HAND, "drop 3", "no hand 3"),
        (ONE_HAND + "auction alice 2\nsettle 1 2 0 2 3", "drop 1", r"entry 4 in hand 2 \(Alice buys"),
        (ONE_HAND + "auction carol 2", "skip --hand 2", r"entry 4 in hand 2 \(Carol buys"),
        (ONE_HAND, "count alice=46 bob=56 --accept", "none for Carol, Dan and Eve"),
        (ONE_HAND + "swap", "count 46 56 43 45 42 --accept", "is open"),
        (ONE_HAND, "adjust alice=+7 kc=-7", "has only 6"),
        (
            ONE_HAND + "adjust alice=+6 kc=-6\nsettle 0 1 1 1 1",
            "claim kc bob --hand 1",
            "entry 4 .* has nothing",
        ),
        (COUNTED, "set chips=60", "entry 5 .* no longer add up"),
        (ONE_HAND + "count 46 56 43 45 42 --accept", "undo 3", "entry 4 has built on it"),
        (FIVE, "seat alice --after alice", "both sides"),
    ],
    ids=range(16),
)
def test_refusals(before, line, cause):
    ledger = night(before)
    was = status(ledger), list(ledger.journal.steps)
    with pytest.raises(Refusal, match=cause):
        enter(ledger, line)
    assert (status(ledger), ledger.journal.steps) == was


def without_sales(made):
    """With the deal one seat out, a later sale could be to the dealer. A fine belongs to no hand."""
    made.hands = [
        [line for line in hand if not line.startswith(("auction", "penalty"))] for hand in made.hands
    ]
    return made


@pytest.mark.parametrize("settings", ["", "blocked=no-winner", *FAMILY], ids=range(6))
@pytest.mark.parametrize("seed", rest_slow(range(10), 10))
def test_a_hand_left_out_or_doubled_is_put_right(seed, settings):
    made = without_sales(random_night(seed, 2 + seed % 7, hands=6, settings=settings))
    right, at = report(night(made.text)), Random(seed).randrange(6)
    hand = made.hands[at]

    made.hands.insert(at, hand)
    doubled = night(made.text)
    was = report(doubled)
    enter(doubled, f"drop {at + 1 + seed % 2}")
    assert report(doubled) == right
    enter(doubled, "undo")
    assert report(doubled) == was

    del made.hands[at : at + 2]
    missing = night(made.text + f"skip --hand {at + 1}")
    in_order = sorted(hand, key=lambda line: not line.startswith(("stake", "settle")))
    enter(missing, *(f"{line} --hand {at + 1}" for line in in_order))
    assert report(missing) == report(night(write_night(missing))) == right
