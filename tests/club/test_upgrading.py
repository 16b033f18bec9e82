"""A club as release 1.1.0 stored it and backed it up. The fixture is never made again."""

import json
import shutil

import pytest

from tests.club.test_kills import kill_points
from tests.club.weeks import names, owes
from tests.support.nights import ROOT

CLUB = ROOT / "tests" / "fixtures" / "format-2-club"
ANSWERS = json.loads((CLUB / "answers.json").read_text(encoding="utf-8"))
OWED = ["Ann Ben $0.25", "Cy Ben $2.75", "Di Ben $0.50"]


@pytest.fixture
def released(michigan, home):
    # Freshly written, so that the night in play is still tonight.
    shutil.copytree(CLUB / "home", home, copy_function=shutil.copyfile)
    return michigan


def assert_as_released(michigan):
    for command, answer in ANSWERS.items():
        now = michigan.json(command)
        assert {key: now[key] for key in answer} == answer


def test_it_gives_the_same_answers_and_reading_rewrites_nothing(released):
    before = released.stored()
    assert_as_released(released)
    assert released.stored().items() >= before.items()
    assert not (released.home / "payments.json").exists()


def test_its_backup_gives_the_same_answers_however_often_it_is_imported(michigan, home):
    for _ in range(2):
        michigan(["import", CLUB / "club.zip"])
        assert_as_released(michigan)
    michigan("export --all -o again.zip")
    shutil.rmtree(home)
    michigan("import again.zip")
    assert_as_released(michigan)
    assert michigan.json("rules ours")["ante"] == 1


@pytest.mark.parametrize("file", ["club.zip", "second.txt", "third.txt"])
def test_its_own_files_store_nothing(released, file):
    before = names(released)
    assert "nothing was stored" in released(["import", CLUB / file]).out
    assert (names(released), owes(released)) == (before, OWED)


def test_its_repayments_follow_a_rename_and_can_be_taken_back(released):
    released.type("rename Cy Cyril --night first\nrename Cy Cyril --night second")
    assert owes(released) == [line.replace("Cy", "Cyril") for line in OWED]
    *_, last = released.json("owes --player cyril")["player"]["steps"]
    released(f"paid --undo {last['number']}")
    assert "Cyril Ben $4.75" in owes(released)


def test_its_payments_stay_the_money_that_they_were(released):
    released("set chip-value=0.50 --night first")
    steps = released.json("owes --player cy")["player"]["steps"]
    assert [step["money"] for step in steps if step["number"]] == ["1.00", "2.00"]


@pytest.mark.parametrize("command", ["adjust ann=1 ben=-1 --night second", "delete first --payments keep"])
def test_a_kill_at_any_point_of_the_first_write(released, home, monkeypatch, command):
    copies = kill_points(released, home, monkeypatch, command)
    after = owes(released)
    assert released.json("season")["nights"] == ANSWERS["season"]["nights"] - command.startswith("delete")
    assert len(copies) >= 4 and after != OWED
    for copy in copies:
        monkeypatch.setenv("MICHIGAN_HOME", str(copy))
        if owes(released) == OWED:
            released(command)
        assert owes(released) == after
