"""A new night: the computers' names, and the pots that are carried over from the last one."""

import pytest

from michigan_cli.game.names import COMPUTER_NAMES, DEFAULT_NAMES, computer_name
from tests.support.nights import column, night

LAST_WEEK = (
    "new Ann Ben Cy --chips 50 --chip-value 0.25 --name one --date 2026-01-02",
    "claim ah ann",
    "settle 0 1 2",
    "end",
)


def names(michigan):
    return column(michigan.json("status"), "name")


@pytest.mark.parametrize("people", [("Kim",), ("Bob", "Gil", "Rae"), DEFAULT_NAMES[:8], ("bolt", "Gizmo")])
def test_each_computer_starts_with_a_letter_of_its_own(people):
    table = list(people)
    while len(table) < 9:
        table.append(computer_name(table))
    assert set(table[len(people) :]) <= set(COMPUTER_NAMES)
    assert len({name[0].lower() for name in table}) == 9


def test_computers_keep_their_names_through_a_rename_an_export_and_the_next_night(michigan):
    michigan("new Kim Lee --computers 2 --name one")
    assert names(michigan) == ["Kim", "Lee", "Bolt", "Gizmo"]
    michigan("rename gizmo Hal")
    michigan("join --computer")
    assert names(michigan) == ["Kim", "Lee", "Bolt", "Hal", "Gizmo"]
    assert list(night(michigan("export").out).state.roster.names.values()) == names(michigan)
    michigan("new --again --name two")
    assert names(michigan) == ["Kim", "Lee", "Bolt", "Hal", "Gizmo"]


def test_a_night_file_that_names_no_computer_numbers_them():
    ledger = night("new Kim --computers 2\njoin --computer")
    assert list(ledger.state.roster.names.values()) == ["Kim", "Computer 1", "Computer 2", "Computer 3"]


def test_numbered_computers_get_names_on_the_next_night(michigan):
    michigan('new Kim --computer-name "Computer 1" --computer-name Bolt --name one')
    michigan("new --again --name two")
    assert names(michigan) == ["Kim", "Gizmo", "Bolt"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--computer-name kim", "named twice"),
        ("--computers 1 --computer-name A --computer-name B", "more than"),
    ],
)
def test_computer_names_that_cannot_be(michigan, options, cause):
    assert cause in michigan.refuses(f"new Kim Lee {options}").text


def test_a_computer_is_not_the_person_of_that_name(michigan):
    for line in ("new Bolt Kim --name one", "settle 0 3", "end"):
        michigan(line)
    before = [row for row in michigan.json("season")["players"] if row["name"] == "Bolt"]
    for line in ("new Kim Lee --computers 1 --name two", "settle 3 2 0", "end"):
        michigan(line)
    (after,) = (row for row in michigan.json("season")["players"] if row["name"] == "Bolt")
    assert [row["nights"] for row in (*before, after)] == [1, 1]


@pytest.fixture
def left(michigan):
    for line in LAST_WEEK[:-1]:
        michigan(line)
    pots = michigan.json("status")["pots"]
    assert "new --carry" in michigan("end").text
    return pots


def test_the_same_people_put_their_shares_back_in_any_order(michigan, left):
    michigan("adjust ann=-1 kc=1")
    shares = {row["name"]: row["final"] - row["net"] for row in michigan.json("report")["players"]}
    michigan("new Cy Ann Ben --chips 50 --chip-value 0.25 --carry")
    status = michigan.json("status")
    assert sum(status["pots"].values()) == sum(left.values()) + 1
    assert {row["name"]: -row["net"] for row in status["players"]} == shares


def test_another_company_puts_them_up_evenly(michigan, left):
    michigan("new Ann Ben Di Eve Flo --chip-value 0.25 --carry")
    status = michigan.json("status")
    assert status["pots"] == left
    assert sorted(column(status, "net")) == [-3, -3, -2, -2, -2]


def test_carried_pots_survive_an_export(michigan, left):
    michigan("new --again --carry")
    assert list(night(michigan("export").out).state.pots().values()) == list(left.values())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--chip-value 0.50", "was worth"),
        ("--chip-value 0.25 --rules tripoley", "other pots"),
    ],
)
def test_pots_are_not_carried_into_another_game(michigan, left, options, cause):
    assert cause in michigan.refuses(f"new Ann Ben Cy --carry {options}").text
    assert len(michigan.json("nights")) == 1


def test_there_must_be_an_ended_night(michigan):
    michigan("new Ann Ben")
    assert "has not ended" in michigan.refuses("new Ann Ben --carry").text


def test_there_must_be_chips_left(michigan):
    michigan.type("new Ann Ben\nsettle 0 1\nend all=ann")
    assert "No chips were left" in michigan.refuses("new --carry").text
