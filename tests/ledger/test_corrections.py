from random import Random

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.writing import history
from tests.support.nights import (
    FAMILY,
    FIVE,
    HOUSE_RULES,
    ONE_HAND,
    ROOT,
    TWO_HANDS,
    enter,
    nets,
    night,
    random_night,
    report,
    rest_slow,
    status,
)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("claim ah eve --hand 1", [-9, -4, 3, -5, -9]),
        ("claim qd eve --hand 1", [-15, -4, 3, 1, -9]),
        ("undo 2", [-15, -4, 9, 1, -15]),
        ("settle 2 0 3 1 1 --hand 1", [-9, -7, 3, 1, -12]),
        ("dealer eve --hand 1", [-9, 0, 3, 1, -19]),
        ("auction dan 3 --hand 2", [-9, -1, 3, -2, -15]),
    ],
)
def test_a_correction_reprices_later_hands_and_can_be_taken_back(line, expected):
    ledger = night(TWO_HANDS + line)
    assert nets(ledger) == expected
    enter(ledger, "redo" if line.startswith("undo") else "undo")
    assert nets(ledger) == [-9, -4, 3, 1, -15]


def test_history_marks_what_was_replaced_and_reuses_no_number():
    ledger = night(ONE_HAND + "claim qd eve --hand 1\nswap\nundo\nkeep")
    items = history(ledger)
    assert [(item.number, item.struck) for item in items] == list(
        enumerate([False, True, False, False, True, False], 1)
    )


def test_undo_takes_back_a_whole_command():
    assert not status(night(FIVE + "settle 2 0 3 1 4 qd=alice\nundo"))["open"]


def test_an_ended_night_is_corrected_and_reopened():
    ledger = night(TWO_HANDS + "end kc=eve\nclaim kc bob --hand 1")
    assert (nets(ledger), status(ledger)["ended"]) == ([-9, 2, 3, 1, -9], True)
    enter(ledger, "undo", "undo")
    assert (nets(ledger), status(ledger)["ended"]) == ([-9, -4, 3, 1, -15], False)


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (FIVE, "undo", "nothing to undo"),
        (FIVE, "undo 1", "starts the night"),
        (TWO_HANDS, "undo 3", "entry 4 has opened hand 2"),
        (TWO_HANDS, "undo 99", "no entry 99"),
        (TWO_HANDS + "undo 2", "undo 2", "already (taken back|replaced)"),
        (TWO_HANDS + "undo\nswap", "redo", "nothing to redo"),
        (TWO_HANDS, "settle 2 0 3 1 1 --hand 7", "no hand 7"),
        (
            ONE_HAND + "auction carol 3\nsettle 1 2 0 2 3",
            "dealer bob --hand 1",
            r"entry 4 .*Carol buys the widow for 3",
        ),
        (FIVE + "join Frank\nclaim qd frank", "undo 2", r"entry 3 .*Frank"),
        (FIVE + "settle 2 0 9 1 4", "claim qd carol --hand 1", r"entry 2 .*settle"),
    ],
)
def test_a_refused_correction_names_what_is_in_the_way(before, line, cause):
    ledger = night(before)
    steps = list(ledger.journal.steps)
    with pytest.raises(Refusal, match=cause):
        enter(ledger, line)
    assert ledger.journal.steps == steps


@pytest.mark.parametrize("settings", rest_slow(HOUSE_RULES + FAMILY, 5))
def test_undo_then_redo_changes_nothing(settings):
    for seed in range(4):
        ledger = night(random_night(seed, 2 + 2 * seed, settings=settings).text)
        states = []
        for _ in range(Random(seed).randint(1, 8)):
            states.append((status(ledger), report(ledger)))
            enter(ledger, "undo")
            assert (status(ledger), report(ledger)) != states[-1]
        while states:
            enter(ledger, "redo")
            assert (status(ledger), report(ledger)) == states.pop()


@pytest.mark.parametrize("settings", rest_slow(HOUSE_RULES, 5))
def test_a_corrected_night_equals_one_typed_right(settings):
    for seed in range(8):
        rng, made = Random(seed), random_night(seed, 2 + seed % 7, settings=settings)
        right, fixes = night(made.text), []
        for number, hand in enumerate(made.hands, 1):
            line = rng.choice(hand)
            fixes.append(f"{line} --hand {number}")
            if line.startswith("settle"):
                hand[-1] = "settle 0" + " 1" * (len(made.nets) - 1)
            else:
                hand.remove(line)
        rng.shuffle(fixes)
        corrected = night(made.text + "\n".join(fixes))
        assert report(corrected) == report(right)
        assert report(Ledger(corrected.journal.steps)) == report(right)


def test_what_an_earlier_release_let_in_blocks_no_correction():
    steps = night(TWO_HANDS).journal.steps
    steps[-1] = steps[-1]._replace(entry=e.Settle(2, ((0, 40), (1, 2), (3, 2), (4, 3))))
    ledger = Ledger(steps)
    enter(ledger, "dealer eve --hand 1")
    assert nets(ledger) == [-48, 0, 42, 1, -19]
    with pytest.raises(Refusal, match="not at the table"):
        enter(ledger, "join Frank", "claim kc frank --hand 1")


def test_no_undo_reaches_into_a_hand_that_was_played_on_from_there():
    ledger = night((ROOT / "sample_sessions" / "short-handed.txt").read_text(encoding="utf-8"))
    before = report(ledger)
    for record in (record for hand in ledger.state.settled[:-1] for record in hand.records):
        with pytest.raises(Refusal, match=r"has gone on|has opened"):
            enter(ledger, f"undo {record.number}")
    assert report(ledger) == before


def test_a_change_of_seats_after_a_struck_settle_waits_for_the_new_one():
    ledger = night(ONE_HAND + "leave eve\nundo 3\nsettle 2 0 3 1 1")
    assert nets(ledger) == [-4, 3, -7, -5, -5]
    assert [player["seated"] for player in status(ledger)["players"]] == [True] * 4 + [False]


@pytest.mark.parametrize("change", ["join Fay", "join Fay --after ben", "set ante=5", "seat cy --after ann"])
def test_after_a_misdeal_the_same_seat_deals(change):
    ledger = night(f"new Ann Ben Cy\nsettle 1 0 1\nsettle 0 1 1\nsettle 1 1 0\nkeep\nmisdeal\n{change}")
    assert status(ledger)["dealer"] == "Ann"
