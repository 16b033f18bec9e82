"""No default counts a night twice, writes into last week, merges two people or loses a file."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from tests.club.weeks import FRIDAY, names, night, owes, season, write

UNDATED = "new Ann Ben --chip-value 1\nsettle 0 5\n"


@pytest.mark.parametrize("moved_to", ["sun.txt", "elsewhere.txt"])
def test_a_file_that_has_grown_is_refused_with_two_ways_on(michigan, moved_to):
    write("sun.txt", UNDATED)
    michigan("import sun.txt")
    write(moved_to, UNDATED + "settle 3 0\n")
    hint = michigan.refuses(f"import {moved_to}").err
    assert "--replace sun" in hint and "--new" in hint
    michigan.type(f"import {moved_to} --replace sun\nimport {moved_to}")
    assert season(michigan, "hands") == [2, 2]
    michigan(f"import {moved_to} --new")
    assert season(michigan, "hands") == [4, 4]


@pytest.mark.parametrize(("answer", "nights"), [("r", ["sun"]), ("new", ["sun", "sun-2"])])
def test_a_terminal_asks_about_a_changed_file(michigan, on_terminal, answer, nights):
    write("sun.txt", UNDATED)
    michigan("import sun.txt")
    write("sun.txt", UNDATED.replace("0 5", "0 6"))
    michigan("import sun.txt", answers=[answer])
    assert names(michigan) == nights


def test_an_undated_file_is_the_same_night_on_another_day(michigan):
    write("sun.txt", UNDATED)
    michigan.type("import sun.txt\nset date=2020-02-02 name=long-ago")
    Path("sun.txt").write_bytes(UNDATED.replace("\n", "\r\n").encode("utf-16"))
    assert "nothing was stored" in michigan("import sun.txt").out


def test_equal_results_are_no_reason_to_take_two_nights_for_one(michigan):
    for week in ("one", "two"):
        write(f"{week}.txt", f"# week {week}\n{FRIDAY}")
    michigan.type(f"{FRIDAY}import one.txt two.txt")
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_an_earlier_export_stores_nothing_and_an_edited_one_is_refused(michigan):
    michigan.type(f"{UNDATED}export -o early.txt\nsettle 0 4 --hand 1\nend")
    assert "nothing was stored" in michigan("import early.txt").out
    write("early.txt", Path("early.txt").read_text(encoding="utf-8").replace("Ben=5", "Ben=6"))
    assert "--replace" in michigan.refuses("import early.txt").err


def test_a_file_may_not_take_the_place_of_another_night_than_its_own(michigan):
    michigan.type("new Ann Ben --name a\nexport -o a.txt\nnew Cy Di --name b")
    assert "twice" in michigan.refuses("import a.txt --replace b").err


def test_a_deleted_file_that_is_imported_again_is_not_restored_beside_itself(michigan):
    write("fri.txt", FRIDAY)
    michigan.type("import fri.txt\ndelete fri\nimport fri.txt\nrestore fri")
    assert (names(michigan), owes(michigan)) == (["fri"], ["Ben Ann 1.00"])


def test_the_laptop_that_is_behind_takes_the_later_night_and_keeps_the_backup(michigan, home, monkeypatch):
    michigan.type(UNDATED)
    behind = shutil.copytree(home, home.with_name("behind"))
    michigan.type("settle 0 4\nend\nexport --all -o club.zip")
    good, owed = Path("club.zip").read_bytes(), owes(michigan)
    monkeypatch.setenv("MICHIGAN_HOME", str(behind))
    michigan.type("rename ben Benny\nimport club.zip\nexport --all -o club.zip")
    assert season(michigan, "hands") == [2, 2] and len(owes(michigan)) == len(owed) == 1
    assert Path("club.zip.bak").read_bytes() == good


def test_an_import_leaves_the_night_in_play_current(michigan):
    write("old.txt", FRIDAY)
    assert "use old" in michigan.type("new Cy Di --name tonight\nimport old.txt").text
    assert michigan.json("status")["night"] == "tonight"


def test_last_week_is_not_tonight(michigan, hours_pass):
    michigan.type("new Ann Ben Cy --name old --chip-value 1\nsettle 0 1 2")
    hours_pass(17)
    michigan("settle 0 2 2")
    hours_pass(19)
    michigan.type("status\nclaim qd ann --hand 1\nlate kc ben\nundo\nadjust ann=1 cy=-1\npaid cy ann 1.00")
    for command in ("settle 0 2 3", "claim qd ann", "join Di", "skip"):
        hint = michigan.refuses(command).err
        assert "new --again" in hint and "use old" in hint
    assert "new --again" in michigan("table", ["023"]).err
    michigan.type("use old\nsettle 0 2 3")
    hours_pass(19)
    michigan("settle 0 3 3 --night old")
    assert michigan.json("status")["hand"] == 5


@pytest.mark.parametrize(("answer", "hands"), [("", [1, 1]), ("no", [2])])
def test_a_terminal_asks_whether_to_begin_a_new_night(michigan, on_terminal, hours_pass, answer, hands):
    michigan.type("new Ann Ben Cy --name old\nsettle 0 1 2")
    hours_pass(24 * 7)
    michigan("settle 0 2 3", answers=[answer])
    assert [one["hands"] for one in michigan.json("nights")] == hands


@pytest.mark.parametrize(
    ("tables", "people"),
    [("Hùng,Hưng", 2), ("José,Jose", 1), ("Jose,JOSÉ", 1), ("Hùng,Hưng,Hung", 3), ("Märta Marta,Marta", 2)],
)
def test_who_is_one_person(michigan, tables, people):
    for table in tables.split(","):
        night(michigan, Ann=-len(table.split()), **dict.fromkeys(table.split(), 1))
    assert len(season(michigan, "name")) == people + 1


def test_names_that_differ_by_an_accent_sit_together(michigan):
    michigan.type("new Märta Hùng Hưng\njoin Marta\nclaim qd marta\nclaim kc hư\nexport -o n.txt")
    assert michigan.nets() == [-8, -4, 1, 1]
    assert "could be Hùng or Hưng" in michigan.refuses("claim ah hung").err
    michigan("check n.txt")


@pytest.mark.parametrize(("answer", "name"), [("yes", "Ann"), ("no", "Anne")])
def test_a_terminal_asks_about_a_name_that_is_close_to_a_known_one(michigan, on_terminal, answer, name):
    night(michigan, Ann=1, Ben=-1)
    michigan("new Anne Ben", answers=[answer])
    michigan("join Benny")  # beside Ben, so he is not Ben
    assert [one["name"] for one in michigan.json("status")["players"]] == [name, "Ben", "Benny"]


def test_of_two_close_names_it_offers_whoever_has_come_more_often(michigan, on_terminal):
    night(michigan, Jonathán=1, Jonny=-1)
    night(michigan, Jonathán=1, Ben=-1)
    michigan("new Jon Ben", answers=["yes"])
    assert [one["name"] for one in michigan.json("status")["players"]] == ["Jonathán", "Ben"]


def test_the_seasons_hint_keeps_the_name_that_is_used_more(michigan):
    for name in ("Anne", "Ann", "Ann"):
        night(michigan, **{name: 1, "Ben": -1})
    assert michigan.json("season")["alike"] == [["Anne", "Ann"]]


def test_or_else_the_one_that_came_first(michigan):
    for name in ("Anne", "Ann"):
        night(michigan, **{name: 1, "Ben": -1})
    assert michigan.json("season")["alike"] == [["Ann", "Anne"]]


def test_a_short_form_that_came_later_is_pointed_out(michigan):
    for name in ("Robert", "Bob"):
        night(michigan, **{name: 1, "Ann": -1})
    assert michigan.json("season")["alike"] == [["Bob", "Robert"]]


def test_only_what_this_program_last_wrote_is_written_over(michigan):
    michigan.type(f"{UNDATED}export -o one.txt\nend")
    assert michigan("export -o one.txt").err == ""
    for remark in ("# an hour's work", "# another"):
        write("one.txt", remark)
        assert "one.txt.bak" in michigan("export -o one.txt").err
    assert [Path(f"one.txt.bak{n}").read_text() for n in ("", 2)] == ["# an hour's work", "# another"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no POSIX modes")
def test_the_data_folder_is_for_its_owner_alone(michigan, home):
    def modes():
        return {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [home, *home.rglob("*")]}

    michigan.type(f"{FRIDAY}paid ben ann\nrules --save ours\nexport -o out.txt\nnew Cy Di --name x\ndelete x")
    assert modes() == {(True, 0o700), (False, 0o600)}
    for path in [home, *home.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    michigan("nights")
    assert modes() == {(True, 0o700), (False, 0o600)}
    home.chmod(0o755)
    write(home / "letter.txt", "")
    michigan("nights")
    assert stat.S_IMODE(home.stat().st_mode) == 0o755


def test_an_exports_seed_predicts_no_deal_after_the_end_is_undone(michigan, home):
    def computers_cards(lines):
        michigan.type(f"{lines}\nholds kim 25qh 38c 4jd 69as")
        stored = (home / "nights" / "n.json").read_text(encoding="utf-8")
        shutil.rmtree(home)
        return stored.partition('"kind":"holds"')[2].split('"cards":')[2].partition("]")[0]

    start = "new Kim --computers 3 --level steady --seed 7 --name n"
    predicted = computers_cards(start)
    assert computers_cards(start) == predicted
    assert computers_cards(f"{start}\nend\nexport -o n.txt\nundo") != predicted
    write("n.txt", Path("n.txt").read_text(encoding="utf-8").replace("\nend", ""))
    assert computers_cards("import n.txt") != predicted
