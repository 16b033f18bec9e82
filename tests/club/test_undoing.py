"""A bare `undo` takes back the last command, wherever it wrote, and `redo` follows it."""

import shutil

import pytest

from tests.club.test_kills import kill_points
from tests.club.weeks import FRIDAY, PLAIN, answers, names, owes, write

TWO = f"new Ann Ben {PLAIN} --name a\nsettle 0 3\nend\nnew --again --name b\nsettle 0 1\nend"
COMMANDS = {
    "fix 1 ben=2 --night a": "night a",
    "set name=first --night a": "night first",
    "rename ben Dee --night a": "night a",
    "delete a": "delete a",
    "delete b": "delete b",
    "restore c": "restore c",
    "paid ben ann 4.00": "Ben paid Ann 4.00",
    "paid --all": "Ben paid Ann 4.00",
    "rename ben Benny --everywhere": "Benny is Ben again",
    "import fri.txt --replace a": "import fri.txt",
    "import club.zip": "import club.zip",
    "rules --save mine": "rules --save mine",
    "rules --forget ours": "rules --forget ours",
}


def everything(michigan):
    return answers(michigan), michigan.json("rules --list"), michigan.json("nights --deleted")


@pytest.fixture
def club(michigan, home):
    write("fri.txt", FRIDAY)
    michigan.type(
        "import fri.txt --new\npaid ben ann\nrename ann Anne --everywhere\nexport --all -o club.zip"
    )
    shutil.rmtree(home)
    michigan.type(f"new Cy Di --name c\nrules --save ours\ndelete c\n{TWO}")


@pytest.mark.parametrize("command", COMMANDS)
def test_it_takes_back_any_command_and_names_it(michigan, club, command):
    before = everything(michigan)
    michigan(command)
    after = everything(michigan)
    assert after != before
    for _ in range(2):
        assert COMMANDS[command] in michigan("undo").text
        assert everything(michigan) == before
        michigan("redo")
        assert everything(michigan) == after


def test_it_goes_back_through_them_all_in_order_and_forward_again(michigan, club):
    typed = ["fix 1 ben=2 --night a", "rename ben Benny --everywhere", "adjust ann=1 benny=-1"]
    typed += ["paid benny ann 1.00", "delete a", "restore c", "delete b --payments drop"]
    seen = [everything(michigan)]
    for command in typed:
        michigan(command)
        seen.append(everything(michigan))
    for command, states in (("undo", seen[-2::-1]), ("redo", seen[1:])):
        for state in states:
            michigan(command)
            assert everything(michigan) == state
    michigan.refuses("redo")


def test_an_import_that_was_taken_back_can_be_made_again(michigan, club):
    michigan("import club.zip")
    after = everything(michigan)
    michigan.type("undo\nimport club.zip")
    assert everything(michigan) == after


@pytest.mark.parametrize("choice", ["use b", "new Cy Di --name d\nsettle 0 1"])
@pytest.mark.parametrize("command", ["fix 1 ben=2 --night a", "delete a"])
def test_after_use_or_new_it_keeps_to_that_night(michigan, command, choice):
    michigan.type(f"{TWO}\n{command}")
    of_a = michigan.run("history --night a").out
    michigan.type(f"{choice}\nundo")
    michigan.run("undo")
    michigan.run("undo")
    assert michigan.run("history --night a").out == of_a and michigan.json("status")["hand"] == 1


def test_so_it_leaves_an_earlier_payment_for_another_night(michigan):
    michigan.type(f"{TWO}\npaid ben ann 3.00\nuse b\nundo")
    assert (michigan.json("status")["ended"], owes(michigan)) == (False, [])


def test_a_named_night_is_kept_to_and_a_bare_redo_follows(michigan):
    michigan.type(f"{TWO}\nadjust ann=1 ben=-1\nundo --night a")
    assert owes(michigan) == ["Ben Ann 2.00"]
    michigan("redo")
    assert owes(michigan) == ["Ben Ann 5.00"]


def test_redo_ends_with_the_next_command(michigan):
    michigan.type(f"{TWO}\ndelete a\nundo\nadjust ann=1 ben=-1")
    assert "nothing to redo" in michigan.refuses("redo").err


def test_a_night_file_that_becomes_current_has_begun_a_night(michigan):
    write("fri.txt", FRIDAY)
    michigan.type("import fri.txt\nundo")
    assert (names(michigan), michigan.json("status")["ended"]) == (["fri"], False)


def test_at_the_table_it_reaches_what_was_typed_there_or_before(michigan):
    michigan.type(f"{TWO}\nfix 1 ben=2 --night a")
    michigan("table", ["undo", "fix 1 ben=5 --night a", "undo", "delete a", "undo"])
    assert owes(michigan) == ["Ben Ann 4.00"]


def sit_while(michigan, monkeypatch, lines):
    """The lines are typed at a table, but those that start with > in another terminal meanwhile."""
    lines = lines[::-1]

    def read_command(*_):
        while lines and lines[-1].startswith(">"):
            michigan(lines.pop()[1:])
        return lines.pop() if lines else None

    monkeypatch.setattr("michigan_cli.cli.table.hiding.TableKeyboard.read_command", read_command)
    return michigan("table")


@pytest.mark.parametrize("command", ["fix 1 ben=2 --night a", "paid ben ann 3.00 --night a", "delete a"])
def test_a_table_leaves_another_terminals_work_alone(michigan, monkeypatch, command):
    michigan.type(TWO)
    sit_while(michigan, monkeypatch, [f">{command}", "undo"])
    assert not michigan.json("status")["ended"]


def test_with_no_command_so_far_there_is_nothing_to_redo(michigan):
    assert "no night yet" in michigan.refuses("redo").err


def test_a_table_that_was_opened_on_another_night_keeps_to_that_one(michigan):
    michigan.type(TWO)
    michigan("table --night a", ["undo"])
    assert [one["ended"] for one in michigan.json("nights")] == [False, True]


def test_in_a_named_night_it_takes_that_nights_payment_back_first(michigan):
    michigan.type(f"{TWO}\npaid ben ann 3.00\nundo --night a")
    assert owes(michigan) == ["Ben Ann 4.00"]


def test_an_import_stays_if_another_terminal_has_played_in_its_night(michigan, monkeypatch):
    write("x.txt", "new Cy Di")
    michigan("new Ann Ben")
    reply = sit_while(michigan, monkeypatch, ["import x.txt", ">settle 0 9 --night x", "undo"])
    assert "changed since" in reply.err and michigan.json("status --night x")["hand"] == 2
    assert "Take that change back first, or delete the night: nights" in reply.text


def test_taking_a_payment_back_by_its_number_is_a_command_too(michigan):
    michigan.type(f"{TWO}\npaid ben ann 3.00\npaid --undo 1")
    for command, left in (("undo", "1.00"), ("redo", "4.00"), ("undo", "1.00"), ("undo", "4.00")):
        michigan(command)
        assert owes(michigan) == [f"Ben Ann {left}"]


def test_an_old_debt_that_is_paid_in_mid_night_does_not_keep_an_undone_end(michigan):
    michigan.type(f"{TWO}\nnew --again --name c\nsettle 0 7\npaid ben ann 4.00\nend\nundo")
    assert owes(michigan) == []
    michigan.type("new --again --name d\nsettle 0 1\nend\nnew --again\nsettle 0 1\nend\npaid ben ann 2.00")
    assert owes(michigan) == []
    michigan.type("end --night c\nundo")
    assert owes(michigan) == []


def test_but_one_that_was_paid_while_the_night_stood_ended_keeps_it_counting(michigan):
    michigan.type(f"{TWO}\npaid ben ann 4.00\nundo 3\nend\nundo")
    assert not michigan.json("status")["ended"] and owes(michigan) == []


def test_it_puts_no_file_in_anothers_place(michigan, home):
    michigan.type(f"{TWO}\ndelete a")
    shutil.copy(home / "nights/b.json", home / "nights/a.json")
    assert "taken the place" in michigan.refuses("undo").err


def test_a_damaged_list_of_acts_stops_nothing(michigan, home):
    michigan.type(f"{TWO}\ndelete a")
    (home / "undo/acts.json").write_bytes(b"{")
    michigan.type("restore a\nundo")
    assert names(michigan) == ["b"]


@pytest.mark.parametrize("command", ["delete b", "import fri.txt --replace a", "import club.zip"])
def test_after_a_kill_inside_an_undo_the_next_one_finishes_it(michigan, home, monkeypatch, club, command):
    before = everything(michigan)
    michigan(command)
    for copy in kill_points(michigan, home, monkeypatch, "undo")[:-1]:
        monkeypatch.setenv("MICHIGAN_HOME", str(copy))
        michigan("undo")
        assert everything(michigan) == before


def test_a_night_that_was_paid_for_after_its_second_end_counts_when_it_is_opened_again(michigan):
    michigan.type(f"{TWO}\nundo\nend\npaid ben ann 3.50\nundo 4")
    assert owes(michigan) == ["Ben Ann 0.50"]
