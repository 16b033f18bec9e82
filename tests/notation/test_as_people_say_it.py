"""What people type before they have read anything."""

import pytest

from michigan_cli.club.club import export_of
from michigan_cli.game.errors import Refusal
from michigan_cli.notation.vocabulary import COMMANDS, command_meant
from tests.support.nights import FIVE, ONE_HAND, column, enter, nets, night, outcome_of, pots, report, status
from tests.wording.test_chip_moves import text_of


@pytest.mark.parametrize(
    "names", ["Ann, Ben and Cy", "Ann Ben & Cy", "Ann, Ben, and Cy", "Ann and Ben AND Cy"]
)
def test_names_with_an_and(names):
    assert column(status(night(f"new {names}")), "name") == ["Ann", "Ben", "Cy"]


def test_a_released_export_keeps_a_player_called_and():
    ledger = night("# michigan night file, format 2\nnew Ann and Cy")
    assert column(status(night(export_of(ledger))), "name") == ["Ann", "and", "Cy"]


def test_any_word_of_a_name_finds_it_but_never_in_place_of_a_pot():
    ledger = night('new Ann "Uncle Joe" "Miss Kitty" --set pots=kc,kitty\nclaim kc joe\npenalty ann kitty 1')
    assert (nets(ledger), pots(ledger)) == ([-5, 2, -2], [0, 5])


@pytest.mark.parametrize(
    ("word", "meant"),
    [("score", "status"), ("pay", "paid"), ("edit", "fix"), ("mistake", "fix"), ("setle", "settle")],
)
def test_a_near_miss_in_meaning_comes_before_one_in_spelling(word, meant):
    assert command_meant(word, [*COMMANDS, "status", "restore", "play"]) == meant


def test_all_is_everyone_unless_it_is_someone():
    assert nets(night("new Ann Ben Cy Di\npenalty ben all 1")) == [1, -3, 1, 1]
    assert nets(night("new Ann Ben Cy Di\npenalty ben all 1\nundo")) == [0] * 4
    assert nets(night("new Ann Ben All\npenalty ben all 1")) == [0, -1, 1]
    assert column(report(night(ONE_HAND + "end all=eve")), "final") == [-4, 6, -7, -5, 10]
    assert status(night("new Ann Ben Cy --rules tripoley\nbet all 2"))["pots"]["poker"] == 9
    with pytest.raises(Refusal, match="everyone, or Allan"):
        enter(night("new Ann Ben Allan"), "penalty ben all 1")


@pytest.mark.parametrize(
    "line", ["alice 2 carol 3 dan 1 eve 4", "settle alice 2, bob out, carol 3, dan 1, eve 4"]
)
def test_counts_by_name(line):
    assert nets(night(FIVE + line)) == [-10, 6, -7, -5, -8]


def test_british_stakes_twice_are_no_settle_and_out_is_one():
    ledger = night("new Ann Ben Cy Di --rules british\n1 2 0 1")
    with pytest.raises(Refusal, match="stakes already"):
        enter(ledger, "1 2 0 1")
    enter(ledger, "ann out")
    assert report(ledger)["hands"][0]["out"] == "Ann"


def test_a_stack_that_cannot_cover_the_ante_gets_a_sentence_and_no_warning():
    assert "Ben needs 8 to ante, with a stack of 4" in text_of(
        outcome_of(night("new Ann Ben Cy --chips 10"), "settle 0 2 3")
    )
    assert enter(night("new Ann Ben Cy --chips 10"), "settle 0 2 3") == []
