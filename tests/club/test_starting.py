"""A new night: the computers' names."""

import pytest

from michigan_cli.game.names import COMPUTER_NAMES, DEFAULT_NAMES, computer_name
from tests.support.nights import column, night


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
