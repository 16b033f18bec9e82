"""Deleting nights, and putting their facts and names right."""

import shutil

from tests.club.weeks import PLAIN, TWO_WEEKS, answers, names, night, owes, season, write


def test_a_night_is_deleted_and_brought_back(michigan):
    michigan.type(TWO_WEEKS)
    before = answers(michigan)
    assert "restore two" in michigan("delete two").text
    assert (season(michigan, "payout"), names(michigan, "--deleted")) == ([10, -10], ["two"])
    assert "No night is current" in michigan.refuses("status").err
    assert "restore two" in michigan.refuses("delete two").err
    michigan.refuses("status --night two")
    michigan("restore two")
    assert (answers(michigan), names(michigan, "--deleted")) == (before, [])
    assert "not deleted" in michigan.refuses("restore two").err
    assert "nights --deleted" in michigan.refuses("restore xyz").err


def test_deleting_a_night_that_was_repaid_says_so(michigan):
    night(michigan, "--name trial", Ann=-9, Ben=9)
    michigan.type(TWO_WEEKS + "\npaid ann ben 4")
    michigan("delete trial")
    assert "--payments" in michigan.refuses("delete one").err
    assert "owed back" in michigan("delete two --payments keep").text
    assert owes(michigan) == ["Ben Ann 5.00"]


def test_the_bin_keeps_every_night_of_one_name(michigan):
    for chips in (1, 2, 3):
        night(michigan, "--name trial", Ann=chips, Ben=-chips)
        michigan("delete trial")
    assert names(michigan, "--deleted") == ["trial", "trial.2", "trial.1"]
    michigan.type("restore trial\nrestore trial.1")
    reports = [michigan.json(f"report --night {name}") for name in names(michigan)]
    assert [(one["night"], one["players"][0]["net"]) for one in reports] == [("trial-2", 1), ("trial", 3)]


def test_a_damaged_night_can_be_deleted_and_restored(michigan, home):
    michigan.type(TWO_WEEKS)
    (home / "nights" / "one.json").write_bytes(b"{")
    michigan("delete one")
    assert michigan("season").err == ""
    assert "one" in michigan("nights --deleted").text
    michigan("restore one")
    assert (home / "nights" / "one.json").read_bytes() == b"{"


def test_a_copied_file_is_a_night_of_its_own(michigan, home):
    michigan("new Ann Ben Cy --name n")
    shutil.copy(home / "nights" / "n.json", home / "nights" / "n (old).json")
    michigan("table", answers=['use "n (old)"', "settle 0 1 1"])
    assert {night["name"]: (night["hands"], night["current"]) for night in michigan.json("nights")} == {
        "n": (0, False),
        "n (old)": (1, True),
    }


def test_the_chip_value_date_and_name_were_wrong(michigan):
    michigan.type(TWO_WEEKS + "\nset chip-value=0.50 date=2025-12-05 --night one")
    assert (season(michigan, "money", "--until 2025-12-31"), owes(michigan)) == (["5.00", "-5.00"], [])
    michigan.refuses("set name=two --night one")
    michigan("set name=first --night one")
    assert names(michigan) == ["first", "two"]


def bob_and_robert(michigan):
    night(michigan, "--chip-value 1 --name a", Robert=-1, Ann=1)
    night(michigan, "--chip-value 1 --name b", bob=-2, Ann=2)
    night(michigan, "--chip-value 1 --name c", Bob=-4, Bobby=4)
    michigan("paid bob bobby 4")


def test_one_friend_with_two_names(michigan):
    bob_and_robert(michigan)
    michigan("delete b")
    assert "1 night and 1 payment" in michigan("rename BOB Robert --everywhere").text
    michigan("restore b")
    assert (season(michigan, "name"), owes(michigan)) == (["Bobby", "Ann", "Robert"], ["Robert Ann 3.00"])
    assert michigan.json("status")["ended"]


def test_renaming_everywhere_is_all_or_nothing(michigan, home):
    bob_and_robert(michigan)
    assert "both played" in michigan.refuses("rename bob Bobby --everywhere").err
    assert "Nobody" in michigan.refuses("rename bo Robert --everywhere").err
    michigan.refuses("rename bob 12 --everywhere")
    michigan.refuses("rename bob Robert --everywhere --night b")
    for file in (home / "nights" / "c.json", home / "payments.json"):
        file.chmod(0o444)
        assert "read-only" in michigan.refuses("rename bob Robert --everywhere").err
        file.chmod(0o644)
    (home / "nights" / "c.json").write_bytes(b"")
    assert "damaged" in michigan.refuses("rename bob Robert --everywhere").err


def test_an_edited_file_takes_the_nights_place(michigan):
    michigan.type(TWO_WEEKS)
    write("edited.txt", "new Ann Ben --chip-value 0.10\nadjust ann=20 ben=-20\nend")
    michigan.refuses("import edited.txt --replace three")
    michigan.refuses("import edited.txt edited.txt --replace one")
    assert michigan("import edited.txt --replace one").err == ""
    assert [(night["name"], night["date"]) for night in michigan.json("nights")] == [
        ("one", "2026-01-09"),
        ("two", "2026-01-16"),
    ]
    assert (michigan.nets(), names(michigan, "--deleted")) == ([20, -20], ["one"])
    michigan("restore one")
    assert (names(michigan), michigan.nets(), owes(michigan)) == (["one", "two"], [10, -10], ["Ann Ben 4.00"])


def test_a_replacement_has_its_own_date_and_keeps_the_chip_value_and_the_payments(michigan):
    michigan.type(TWO_WEEKS + "\npaid ann ben 5")
    write("edited.txt", "new Ann Ben --date 2026-02-01\nend")
    michigan("import edited.txt --replace two")
    assert owes(michigan) == ["Ben Ann 6.00"]
    assert michigan.json("nights")[1]["date"] == "2026-02-01"


def test_the_nights_of_one_day_go_in_the_order_played(michigan):
    wanted = ["lunch", "evening", "f-10", "f-2"]
    for name in wanted:
        michigan(f"new Ann Ben --name {name}")
    assert names(michigan) == wanted


def test_a_file_whose_night_was_replaced_by_another_is_a_night_of_its_own_again(michigan):
    for name, left in (("a", 3), ("b", 4)):
        write(f"{name}.txt", f"new Ann Ben {PLAIN}\nsettle 0 {left}\nend")
    michigan.type("import a.txt\nimport b.txt --replace a\nimport a.txt")
    assert owes(michigan) == ["Ben Ann 7.00"]


def test_a_respelling_leaves_the_nights_that_have_it_right(michigan):
    michigan.type("new Ann ben\nnew Ann Ben")
    assert "in 1 night" in michigan("rename ben Ben --everywhere").text


def test_a_renaming_reaches_a_deleted_night_and_leaves_a_computer_of_that_name(michigan):
    michigan.type("new Ann Bolt --name a\nnew Ann Bolt --name b\ndelete a")
    michigan("new Ann --computers 1 --computer-name Bolt")
    michigan.type("rename Bolt Ben --everywhere\nrestore a")
    seats = (michigan.json(f"status {which}")["players"][1]["name"] for which in ("--night a", ""))
    assert list(seats) == ["Ben", "Bolt"]


def test_dropping_a_nights_payments_leaves_those_kept_from_another(michigan):
    plain = "--chip-value 1 --set ante=0 --set dealer-ante=0"
    michigan.type(f"new Ann Ben {plain} --name a\nsettle 0 3\nend\npaid ben ann 1.00")
    michigan.type("new --again --name b\nsettle 0 5\nend\npaid ben ann 5.00")
    michigan.type("delete b --payments keep\ndelete a --payments drop")
    (owed_back,) = michigan.json("owes")["payments"]
    assert (owed_back["from"], owed_back["money"]) == ("Ann", "5.00")
