from random import Random

import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.history import history
from michigan_cli.ledger.ledger import Ledger
from tests.support.nights import (
    FIVE,
    HOUSE_RULES,
    ONE_HAND,
    TWO_HANDS,
    enter,
    nets,
    night,
    random_night,
    report,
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
    items = history(ledger.journal, ledger.books)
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
        (TWO_HANDS + "undo 2", "undo 2", "already struck"),
        (TWO_HANDS + "undo\nswap", "redo", "nothing to redo"),
        (TWO_HANDS, "settle 2 0 3 1 1 --hand 7", "no hand 7"),
        (ONE_HAND + "auction carol 3\nsettle 1 2 0 2 3", "dealer bob --hand 1", r"entry 4 .*auction Carol 3"),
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


@pytest.mark.parametrize("settings", HOUSE_RULES)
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


@pytest.mark.parametrize("settings", HOUSE_RULES)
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
