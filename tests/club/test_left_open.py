"""A night that nobody ended is over after 18 hours, unless it was a trial."""

import os
import shutil
import time

import pytest

from michigan_cli.notation.night_file import FILE_FORMAT
from tests.club.weeks import PLAIN, names, owes, write
from tests.support.nights import ROOT

WEEK = 7 * 24
OPEN = f"new Ann Ben {PLAIN} --name old\nsettle 0 3"
OWED = ["Ben Ann 3.00"]
WITH_POTS = "new Ann Ben Cy --chip-value 1 --name old\nsettle 0 1 2"


def left_out(michigan):
    return [(one["night"], one["why"]) for one in michigan.json("owes")["left_out"]]


def test_it_counts_after_18_hours_as_of_its_last_settled_hand(michigan, hours_pass):
    michigan.type(f"{OPEN}\nauction ann 5")
    hours_pass(17.9)
    assert (owes(michigan), left_out(michigan)) == ([], [("old", "not ended")])
    hours_pass(0.2)
    assert (owes(michigan), left_out(michigan)) == (OWED, [])
    assert "left open, money due" in michigan("nights").text and "Not ended" not in michigan("season").text
    assert "michigan new --again" in michigan("status").text


def test_the_hours_run_from_the_last_play_and_not_from_a_correction_or_a_look(michigan, hours_pass):
    michigan.type(OPEN)
    hours_pass(10)
    michigan("settle 0 1")
    hours_pass(10)
    assert owes(michigan) == []
    hours_pass(10)
    michigan.type("fix 2 ben=2\nuse old")
    assert owes(michigan) == ["Ben Ann 5.00"]


def test_it_stays_in_the_debts_once_the_next_night_has_begun_and_can_be_paid(michigan, hours_pass):
    michigan.type(OPEN)
    hours_pass(WEEK)
    reply = michigan("new --again")
    assert "old was left open, and counts as it stood after 1 hand" in reply.out and not reply.err
    assert "Payment 1: Ben paid Ann 3.00, for old" in michigan("paid ben ann").text
    assert owes(michigan) == []


def test_playing_on_makes_it_tonight_again(michigan, hours_pass):
    michigan.type(OPEN)
    hours_pass(WEEK)
    michigan.type("use old\nsettle 0 1")
    assert (owes(michigan), left_out(michigan)) == ([], [("old", "not ended")])


@pytest.mark.parametrize("paid", ["paid ben ann", "paid --all"])
def test_once_it_is_paid_for_it_goes_on_counting_while_play_goes_on(michigan, hours_pass, paid):
    michigan.type(OPEN)
    hours_pass(WEEK)
    michigan.type(f"{paid}\nuse old\nsettle 0 1")
    assert owes(michigan) == ["Ben Ann 1.00"]


def test_its_pots_can_be_carried_and_then_it_is_not_played_on_in(michigan, hours_pass):
    michigan.type(f"{WITH_POTS}\nclaim ah ann")
    hours_pass(WEEK)
    michigan("new --carry --name next")
    assert list(michigan.json("status")["pots"].values()) == [4] * 4
    assert "next has begun with the pots of old" in michigan.refuses("settle 0 1 1 --night old").text
    michigan.type("settle 0 1 1\nuse old")
    assert "next has played on for the pots of old" in michigan.refuses("settle 0 1 1").text
    assert "next has played on" in michigan("fix 1 ben=3").text


def test_a_night_with_only_an_open_hand_is_a_false_start_a_week_later(michigan, hours_pass):
    michigan.type(f"{WITH_POTS}\nend\nnew --carry\nclaim ah ann")
    hours_pass(WEEK)
    assert "Last time was old" in michigan("new --carry").text


def test_an_entry_a_week_after_the_end_is_sent_to_the_next_night_and_not_to_undo(michigan, hours_pass):
    michigan.type(f"{OPEN}\nend")
    hours_pass(WEEK)
    assert michigan.refuses("claim ah kate").text.endswith("michigan new --again")
    michigan.type("undo\nsettle 0 1")
    assert owes(michigan) == []


def test_play_that_is_taken_back_is_no_play(michigan, hours_pass):
    michigan.type(OPEN)
    hours_pass(WEEK)
    michigan.type("settle 0 1 --night old\nundo\nnew --again")
    assert owes(michigan) == OWED


def test_its_unsettled_hand_can_be_thrown_in_and_it_can_be_ended_once_its_pots_have_gone_on(
    michigan, hours_pass
):
    michigan.type(f"{WITH_POTS}\nclaim ah ann")
    hours_pass(WEEK)
    assert "Hand 2 was not settled, and is left out" in michigan("new --carry --name next").text
    answer = michigan.type("settle 0 1 1\nmisdeal --night old\nend --night old").text
    assert "next has played on" in answer and "--carry" not in answer


def test_the_hours_of_a_typed_file_run_from_its_import(michigan, hours_pass):
    write("a.txt", f"new Ann Ben {PLAIN}\nsettle 0 3")
    michigan("import a.txt")
    assert owes(michigan) == []
    hours_pass(19)
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_a_week_that_is_imported_beside_it_becomes_current(michigan, hours_pass):
    michigan.type(OPEN)
    hours_pass(WEEK)
    write("later.txt", "new Xi Yo\nsettle 0 1\nend\n")
    assert "Last time was later" in michigan.type("import later.txt\nnew --again").text


# Trials


def moved(michigan, home, way):
    """The club as it is after a journey to another laptop."""
    michigan(way)
    shutil.rmtree(home)
    michigan(f"import {way.split()[-1]}")


JOURNEYS = ["export --all -o club.zip", "export --night old -o old.txt"]


@pytest.mark.parametrize("way", [None, *JOURNEYS])
def test_a_night_that_new_replaced_sooner_stays_out_and_is_named(michigan, home, hours_pass, way):
    michigan.type(OPEN)
    hours_pass(17)
    assert "stays out of the debts" in michigan("new Xi Yo --name real").err
    michigan.type("delete real\nuse old")
    if way:
        moved(michigan, home, way)
    hours_pass(WEEK)
    assert (owes(michigan), left_out(michigan)) == ([], [("old", "not ended")])
    assert "stays out of the debts. If it was no trial, end it: michigan end --night old" in michigan([]).text
    michigan("end")
    assert owes(michigan) == OWED


@pytest.mark.parametrize("way", JOURNEYS)
def test_one_that_is_over_counts_at_once_on_another_laptop(michigan, home, hours_pass, way):
    michigan.type(OPEN)
    hours_pass(WEEK)
    michigan("fix 1 ben=4")
    moved(michigan, home, way)
    assert owes(michigan) == ["Ben Ann 4.00"]
    michigan.type("paid ben ann\nuse old\nsettle 0 1")
    moved(michigan, home, way)
    assert owes(michigan) == ["Ben Ann 1.00"]


@pytest.mark.parametrize(("answer", "owed"), [("no", []), ("yes", OWED)])
def test_a_night_in_play_is_replaced_even_if_it_is_not_current(
    michigan, on_terminal, hours_pass, answer, owed
):
    michigan.type(f"new Xi Yo --name first\nsettle 0 1\nend\n{OPEN}\nuse first")
    assert "The night old has 1 hand" in michigan("new Xi Yo", [answer]).text
    hours_pass(WEEK)
    assert owes(michigan) == owed


def test_nothing_is_ended_for_a_night_that_does_not_begin(michigan, on_terminal):
    michigan.type(WITH_POTS)
    before = michigan.stored()
    assert "was worth" in michigan.run("new --carry --chip-value 2", ["yes"]).text
    assert "Ben won" in michigan("new --again", ["yes", "no"]).text and michigan.stored() == before
    assert "Last time was old: Ben won" in michigan("new --carry", ["yes"]).text


def test_a_trial_that_is_played_on_in_is_a_night_like_any_other(michigan, hours_pass):
    michigan.type(f"{OPEN}\nnew Xi Yo\nuse old\nsettle 0 1")
    hours_pass(WEEK)
    assert owes(michigan) == ["Ben Ann 4.00"]


@pytest.mark.parametrize(("replaced", "owed"), [("new Xi Yo", []), ("status", ["Ben Ann 4.00"])])
def test_an_edited_file_in_its_place_changes_nothing_about_that(michigan, hours_pass, replaced, owed):
    michigan.type(f"{OPEN}\n{replaced}")
    hours_pass(WEEK)
    write("old.txt", f"new Ann Ben {PLAIN}\nsettle 0 4\n")
    michigan("import old.txt --replace old")
    assert owes(michigan) == owed


@pytest.mark.parametrize(("answer", "owed"), [("yes", OWED), ("no", [])])
@pytest.mark.parametrize("then", ["status", "claim ah ann"])
def test_a_terminal_asks_whether_to_end_it_first(michigan, on_terminal, hours_pass, then, answer, owed):
    michigan.type(f"{OPEN}\n{then}")
    assert "End it first" in michigan("new Xi Yo --name real", [answer]).err
    hours_pass(WEEK)
    assert (owes(michigan), names(michigan)) == (owed, ["old", "real"])


def test_it_asks_only_once_the_line_is_good_and_never_about_a_night_that_is_over(
    michigan, on_terminal, hours_pass
):
    michigan.type(OPEN)
    assert "?" not in michigan.refuses("new Xi Xi", ["yes"]).err
    hours_pass(WEEK)
    assert "?" not in michigan("new Xi Yo").err


def test_a_damaged_cash_book_stops_no_new_night(michigan, home):
    michigan.type(OPEN)
    (home / "payments.json").write_text("{", encoding="utf-8")
    assert michigan("new --again").err.endswith("michigan delete old\n")
    assert "not all known" in michigan.type("settle 0 1\nend").text + michigan([]).text


# Nights of an earlier release


@pytest.fixture
def released(home):
    """Its current night, `going`, is not ended, and was last written a week ago."""
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-2-club" / "home", home)
    last_week = time.time() - WEEK * 3600
    os.utime(home / "nights" / "going.json", (last_week, last_week))


@pytest.mark.parametrize(
    "then", ["status", "new Xi Yo", "use first", "use going", "rename ann Anna --everywhere"]
)
def test_the_one_that_is_still_current_counts_for_good(michigan, home, released, then):
    michigan(then)
    assert ("going", "not ended") not in left_out(michigan)
    moved(michigan, home, JOURNEYS[0])
    assert ("going", "not ended") not in left_out(michigan)


def test_one_that_was_replaced_before_this_release_stays_out(michigan, home, released, hours_pass):
    (home / "nights" / "current").write_text("first", encoding="utf-8")
    michigan("use going")
    hours_pass(WEEK)
    michigan("new Xi Yo")
    assert ("going", "not ended") in left_out(michigan)


def test_so_does_an_export_of_an_earlier_release(michigan, hours_pass):
    write("old.txt", michigan.type(f"{OPEN}\nexport").out.replace(f"format {FILE_FORMAT}", "format 3"))
    shutil.rmtree(michigan.home)
    michigan("import old.txt")
    hours_pass(WEEK)
    write("old.txt", f"new Ann Ben {PLAIN}\nsettle 0 4\n")
    assert left_out(michigan) == [("old", "not ended")]
    michigan("import old.txt --replace old")
    assert left_out(michigan) == [("old", "not ended")]
