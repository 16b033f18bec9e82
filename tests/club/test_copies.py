"""Two laptops: a copy wins only if it holds all that the other holds."""

import json
import shutil
import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest

from michigan_cli.club.listed import cash_of
from michigan_cli.game.errors import Refusal
from michigan_cli.store.shelf import Shelf
from tests.club.test_kills import kill_points
from tests.club.weeks import PLAIN, names, night, owes, season, write
from tests.support.nights import ROOT
from tests.support.phones import current_night

BEGUN = f"new Ann Ben {PLAIN} --name a\nsettle 0 3"
ENDED = f"{BEGUN}\nend"


@pytest.fixture
def forked(laptops):
    """A has the full night, and B a stale one that was touched later."""
    laptops.both(BEGUN)
    laptops.a("settle 0 9\nend")
    laptops.b("end")
    return laptops


def test_a_script_is_shown_both_copies_and_a_way_to_take_each(michigan, forked):
    refusal = michigan.refuses(forked.back_up("b", "a")).err
    for part in ("2 hands, ended: Ann +12", "1 hand, ended: Ann +3", "--keep a", "--replace a"):
        assert part in refusal.replace("\xa0", " ")
    assert "No backup" in michigan.refuses("import b.zip --keep a --replace zed").err


@pytest.mark.parametrize(("choice", "owed", "other"), [("keep", 12, 3), ("replace", 3, 12)])
def test_a_choice_is_made_once_for_both_laptops_and_loses_nothing(michigan, forked, choice, owed, other):
    assert ("Kept" in forked.send("b", "a", f"--{choice} a").text) == (choice == "keep")
    michigan("import b.zip")
    assert owes(michigan) == [f"Ben Ann {owed}.00"]
    forked.send("a", "b")
    assert owes(michigan) == [f"Ben Ann {owed}.00"]
    forked.a("restore a")
    assert owes(michigan) == [f"Ben Ann {other}.00"]
    forked.send("a", "b")
    assert owes(michigan) == [f"Ben Ann {other}.00"]


@pytest.mark.parametrize(("answer", "owed"), [("k", "12.00"), ("replace", "3.00")])
def test_a_terminal_shows_both_and_asks(michigan, forked, on_terminal, answer, owed):
    reply = michigan(forked.back_up("b", "a"), answers=["both", answer])
    assert "2 hands" in reply.err and "1 hand" in reply.err
    assert owes(michigan) == [f"Ben Ann {owed}"]


@pytest.mark.parametrize("step", ["undo", "drop 2", "fix 1 ben=7", "set date=2020-02-02", "set chip-value=2"])
def test_an_undo_a_drop_or_a_correction_is_something_that_a_copy_holds(michigan, laptops, step):
    laptops.both(f"{BEGUN}\nsettle 0 1")
    laptops.b("export --all -o old.zip")
    laptops.a(f"{step}\nimport old.zip")
    expected = michigan.json("report")
    laptops.send("a", "b")
    assert michigan.json("report") == expected
    laptops.a("adjust ann=1 ben=-1")
    laptops.b("settle 0 4")
    assert "--keep a" in michigan.refuses(laptops.back_up("b", "a")).err


def test_a_night_that_was_paid_for_goes_on_counting_when_its_unended_copy_is_restored(michigan, laptops):
    laptops.both(BEGUN)
    laptops.a("settle 0 9")
    laptops.b("end\npaid ben ann 3.00")
    laptops.send("b", "a", "--replace a")
    michigan("restore a")
    assert owes(michigan) == ["Ben Ann 9.00"]


def test_a_clock_that_is_behind_loses_no_hand(michigan, laptops, monkeypatch):
    laptops.both(BEGUN)
    with monkeypatch.context() as behind:
        behind.setattr("time.time_ns", lambda: 1_500_000_000 * 10**9)
        laptops.b("settle 0 9\nend")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ben Ann 12.00"]


@pytest.mark.parametrize("way", ["ab", "ba"])
def test_the_same_entry_on_both_needs_no_choice_then_or_later(michigan, laptops, way):
    laptops.both(BEGUN)
    laptops.a("end")
    laptops.b("end")
    laptops.send("b", "a")
    laptops.on(way[0], "fix 1 ben=5")
    laptops.send(*way)
    assert owes(michigan) == ["Ben Ann 5.00"]


def test_new_names_of_a_seat_and_of_the_night_travel(michigan, laptops):
    laptops.both(ENDED)
    laptops.a("fix 1 ben=5\nset name=friday")
    laptops.send("a", "b")
    assert (names(michigan), michigan.json("status")["night"]) == (["friday"], "friday")
    laptops.b("rename ben Dee")
    laptops.a("fix 1 ben=6")
    laptops.send("b", "a")
    assert owes(michigan) == ["Dee Ann 6.00"]


def test_a_night_that_only_has_a_new_name_is_not_there_twice(michigan, laptops):
    laptops.both(ENDED)
    laptops.a("set name=friday")
    laptops.send("a", "b")
    assert names(michigan) == ["friday"]


def test_a_stored_night_or_an_export_with_something_of_its_own_is_not_called_known(michigan, laptops):
    laptops.both(ENDED)
    laptops.b("fix 1 ben=7\nexport -o b.txt")
    laptops.a("fix 1 ben=5")
    assert "--replace a" in michigan.refuses("import b.txt").err
    assert "--keep a" in michigan.refuses(["import", laptops.root / "b/nights/a.json"]).err


def test_a_backup_does_not_claim_the_private_hand_that_it_leaves_out(michigan, laptops):
    laptops.both("new Kim --computers 3 --level steady --name a\nrename kim Kit\nholds kit 25qh 38c 4jd 69as")
    with zipfile.ZipFile("a.zip") as archive:
        assert archive.namelist() == ["nights/a.txt", "club.json"]
    laptops.b("skip")
    assert "--keep a" in michigan.refuses(laptops.back_up("b", "a")).err
    laptops.on("c", "import a.zip\nimport b.zip")
    assert michigan.json("status")["hand"] == 2


def without_its_past(michigan):
    """A backup as the last release wrote it, so that only the entries can decide."""
    michigan("export --all -o new.zip")
    with zipfile.ZipFile("new.zip") as new, zipfile.ZipFile("old.zip", "w") as old:
        contents = json.loads(new.read("club.json"))
        del contents["nights"][0]["origin"]["past"]
        old.writestr("club.json", json.dumps(contents | {"format": 3}))
        old.writestr("nights/a.txt", new.read("nights/a.txt"))


def test_a_backup_of_the_last_release_that_only_goes_on_is_taken(michigan, laptops):
    laptops.both(BEGUN)
    laptops.b("settle 0 9\nend")
    without_its_past(michigan)
    laptops.a("import old.zip")
    assert owes(michigan) == ["Ben Ann 12.00"]
    michigan.type("undo\nsettle 0 9")
    assert "--keep a" in michigan.refuses("import old.zip").err


def test_but_not_over_an_undo(michigan, laptops):
    laptops.both(f"{BEGUN}\nsettle 0 9")
    laptops.a("undo\nrename ben Benny")
    laptops.b("rename ben Benny\nend")
    without_its_past(michigan)
    laptops.a()
    assert "--keep a" in michigan.refuses("import old.zip").err


def test_one_from_before_a_correction_is_only_behind(michigan, laptops):
    laptops.b(BEGUN)
    without_its_past(michigan)
    laptops.b("end\nexport -o a.txt")
    laptops.a("import a.txt\nfix 1 ben=7\nimport old.zip")
    assert owes(michigan) == ["Ben Ann 7.00"]


# Conflict copies


def test_until_a_conflict_copy_is_decided_nothing_that_it_could_change_is_listed(michigan, forked):
    forked.a(f"new Cy Di {PLAIN} --name c\nsettle 0 2\nend")
    forked.conflict("nights/a.json")
    assert owes(michigan) == ["Di Cy 2.00"]
    assert michigan.json("owes")["left_out"] == [{"night": "a (conflict)", "why": "undecided"}]
    assert michigan.json("report --night a")["payments"] == []
    for command in ("owes", "season", "owes --player ben", "report --night a --player ben"):
        text = michigan(command).text
        assert "cop" in text and not any(claim in text for claim in ("can be deleted", "is due", "is even"))
    for words in ("--all --night a", "ben ann", "ben ann 12.00", "ben ann 3.00 --night a"):
        refusal = michigan.refuses(f"paid {words}").err
        assert "two copies" in refusal and "Choose between them: michigan owes" in refusal
    michigan("paid --all")
    assert "two copies" in michigan.refuses("paid --all").err
    assert michigan.json("season")["left_out"] == [{"night": "a (conflict)", "why": "undecided"}]


@pytest.mark.parametrize(("going", "owed"), [('"a (conflict)"', "12.00"), ("a", "3.00")])
def test_deleting_one_copy_decides_it_for_good(michigan, forked, going, owed):
    forked.conflict("nights/a.json")
    assert f"michigan delete {going}" in michigan("owes").text
    michigan(f"delete {going}")
    assert (names(michigan), michigan.json("status")["night"]) == (["a"], "a")
    for way in ("ba", "ab"):
        forked.send(*way)
        assert owes(michigan) == [f"Ben Ann {owed}"]


@pytest.mark.parametrize(("answer", "owed"), [("1", ["Ben Ann 12.00"]), ("2", ["Ben Ann 3.00"]), ("", [])])
def test_owes_asks_about_a_conflict_copy_on_a_terminal(michigan, forked, on_terminal, answer, owed):
    forked.conflict("nights/a.json")
    michigan("owes", answers=[answer])
    assert owes(michigan) == owed


def test_nor_is_a_payment_between_others_that_the_choice_would_arrange_otherwise(michigan, forked):
    forked.a()
    night(michigan, Ann=17, Cy=-6, Di=-6, Ed=-6, Flo=1)
    forked.conflict("nights/a.json")
    meanwhile = owes(michigan)
    for going in ('"a (conflict)"', "a"):
        michigan(f"delete {going}")
        assert set(meanwhile) < set(owes(michigan))
        michigan("undo")


def test_undo_leaves_the_other_laptops_later_entry_alone(michigan, forked):
    forked.conflict("nights/a.json")
    michigan("undo")
    assert [one["ended"] for one in michigan.json("nights")] == [False, True]


def test_undo_makes_a_deleted_copy_current_again(michigan, forked):
    forked.conflict("nights/a.json")
    michigan.type('use "a (conflict)"\ndelete "a (conflict)"\nundo')
    assert michigan.json("status")["hand"] == 2


def test_a_leaver_is_not_asked_for_what_only_one_copy_says(michigan, laptops):
    laptops.both(f"new Ann Ben Cy {PLAIN} --name a")
    laptops.a("settle 0 1 2\nleave cy")
    laptops.b("settle 0 1 3\nleave cy")
    laptops.conflict("nights/a.json")
    tonight = current_night()
    assert not cash_of(tonight.read(), tonight.path).lines


def test_a_copy_that_is_only_behind_can_be_deleted(michigan, laptops):
    laptops.both(BEGUN)
    laptops.a("settle 0 9\nend")
    laptops.conflict("nights/a.json")
    assert "can be deleted: a (conflict)" in michigan("owes").text
    assert owes(michigan) == ["Ben Ann 12.00"]


def test_deleting_it_is_no_change_that_the_other_laptop_must_choose_about(michigan, laptops):
    laptops.both(BEGUN)
    laptops.a("settle 0 9")
    laptops.conflict("nights/a.json")
    laptops.send("a", "b")
    laptops.a('delete "a (conflict)"')
    laptops.b("end")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ben Ann 12.00"]


def test_a_payment_that_both_undecided_copies_list_can_be_made(michigan, laptops):
    laptops.both(f"new Ann Ben Cy Di {PLAIN} --name a\nadjust cy=2 di=-2")
    laptops.a("adjust ann=5 ben=-5\nend")
    laptops.b("adjust ann=3 ben=-3\nend")
    laptops.conflict("nights/a.json")
    assert "Di paid Cy 2.00" in michigan("paid di cy --night a").text


def test_a_backup_holds_both_copies_while_they_are_undecided(michigan, forked):
    forked.conflict("nights/a.json")
    forked.send("a", "c")
    assert sorted(one["hands"] for one in michigan.json("nights")) == [1, 2] and owes(michigan) == []


# Payments


@pytest.mark.parametrize("by_backup", [True, False])
@pytest.mark.parametrize(
    ("amount", "left"), [("3.00", ["Ben Cy 3.00"]), ("1.00", ["Ben Ann 1.00", "Ben Cy 3.00"])]
)
def test_equal_payments_that_together_exceed_the_debt_are_one(michigan, laptops, by_backup, amount, left):
    laptops.both(f"new Ann Ben Cy {PLAIN}\nadjust ann=3 ben=-6 cy=3\nend")
    laptops.a(f"paid ben ann {amount}")
    laptops.b(f"paid ben ann {amount}")
    if not by_backup:
        laptops.conflict("payments.json")
    reply = laptops.send("b", "a") if by_backup else michigan("owes")
    assert ("counts once" in reply.text) == (amount == "3.00")
    assert owes(michigan) == left
    laptops.send("a", "b")
    assert owes(michigan) == left


def test_a_whole_list_that_both_recorded_counts_once(michigan, laptops):
    laptops.both(f"new Ann Ben Cy {PLAIN}\nsettle 0 1 2\nend")
    laptops.a("paid --all")
    laptops.b("paid --all")
    laptops.send("b", "a")
    assert owes(michigan) == []


def test_a_payment_that_both_recorded_is_taken_back_as_one(michigan, laptops):
    laptops.both(ENDED)
    laptops.a("paid ben ann")
    laptops.b("paid ben ann")
    laptops.send("b", "a")
    michigan("paid --undo 1")
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_equal_payments_are_two_where_one_laptop_knew_of_both_or_they_are_for_two_nights(michigan, laptops):
    laptops.both(f"{ENDED}\nnew --again --name b\nsettle 0 3\nend")
    laptops.a("paid ben ann 3.00 --night a")
    laptops.b("paid ben ann 3.00 --night b\npaid ben ann 3.00 --night b --advance")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ann Ben 3.00"]


def test_a_payment_for_several_nights_counts_once_too(michigan, laptops):
    laptops.both(f"new Cy Di {PLAIN}\nend\n{ENDED}\nnew --again --name b\nsettle 0 1\nend")
    laptops.a("paid ben ann 4.00")
    laptops.b("paid ben ann 4.00\nnew --again --name c\nsettle 0 6\nend")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ben Ann 6.00"]


def test_even_if_the_other_laptop_took_it_to_be_for_one(michigan, laptops):
    laptops.both(ENDED)
    laptops.a("paid ben ann 3.00")
    laptops.b("fix 1 ben=2\nnew --again --name b\nsettle 0 1\nend\npaid ben ann 3.00")
    laptops.send("b", "a")
    assert owes(michigan) == []


def test_advances_from_someone_who_has_not_played_yet_both_count(michigan, laptops):
    laptops.both(f"{ENDED}\nnew Cy Di --name c")
    laptops.a("paid cy ann 1.00 --advance")
    laptops.b("paid cy ann 2.00 --advance")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ben Cy 3.00"]


def test_a_payment_is_no_twin_of_one_from_before_its_night(michigan, laptops):
    laptops.both(f"{ENDED}\nnew --again --name b\nsettle 0 1\nend")
    laptops.a("paid ben ann 4.00")
    laptops.b("new --again\nsettle 2 0\nend\nnew --again\nsettle 0 4\nend\npaid ben ann 4.00")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ann Ben 2.00"]


def test_three_laptops_that_each_record_it_have_one_payment(michigan, laptops):
    laptops.both(ENDED)
    laptops.send("a", "c")
    for laptop in "cba":
        laptops.on(laptop, f"paid ben ann\nexport --all -o {laptop}.zip")
    michigan("import b.zip c.zip")
    assert owes(michigan) == []
    michigan("paid --undo 2")
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_one_debt_that_was_recorded_in_different_parts_is_pointed_out(michigan, laptops):
    laptops.both(f"{ENDED}\nnew --again --name b\nsettle 0 1\nend")
    laptops.a("paid ben ann 4.00")
    laptops.b("paid ben ann 3.00\npaid ben ann 1.00")
    assert "paid 4.00 too much" in laptops.send("b", "a").text
    michigan("undo")
    laptops.conflict("payments.json")
    assert "paid 4.00 too much" in michigan("owes").text


def test_an_advance_that_one_laptop_recorded_is_not_called_too_much(laptops):
    laptops.a(f"{ENDED}\npaid ben ann 5.00 --advance")
    assert "too much" not in laptops.send("a", "b").text


def test_a_payment_for_a_night_that_is_deleted_here_is_named(laptops):
    laptops.both(ENDED)
    laptops.a("delete a")
    laptops.b("paid ben ann")
    assert "restored: 1 new payment" in laptops.send("b", "a").text


# Names


@pytest.mark.parametrize("night_first", [True, False])
@pytest.mark.parametrize("way", ["a to b", "b to a", "synced"])
def test_a_rename_everywhere_reaches_the_other_laptops_nights(michigan, laptops, night_first, way):
    laptops.both(ENDED)
    steps = [("b", "new --again --name b\nsettle 0 1\nend"), ("a", "rename Ben Benny --everywhere")]
    for step in steps if night_first else steps[::-1]:
        laptops.on(*step)
    if way == "synced":
        shutil.copy(laptops.root / "b/nights/b.json", laptops.root / "a/nights")
        laptops.a()
    else:
        laptops.send(way[0], way[-1])
    assert michigan.json("report --night b")["players"][1]["name"] == "Benny"
    assert owes(michigan) == ["Benny Ann 4.00"]


def test_it_reaches_someone_who_joined_late_on_a_laptop_that_had_not_heard(michigan, laptops):
    laptops.both(ENDED)
    laptops.a("rename Ben Benny --everywhere")
    laptops.b(f"new Ann Cy {PLAIN}\njoin Ben\nadjust ann=1 ben=-1\nend\nowes")  # which fills the cache
    laptops.send("a", "b")
    assert owes(michigan) == ["Benny Ann 4.00"]


def test_it_reaches_them_if_only_the_capitals_change(michigan, laptops):
    laptops.b(ENDED)
    laptops.a("new Ben Cy --name c\nrename Ben BEN --everywhere")
    laptops.send("a", "b")
    assert owes(michigan) == ["BEN Ann 3.00"]


def test_a_second_one_reaches_a_night_that_has_had_the_first(michigan, laptops):
    laptops.b(f"{ENDED}\nrename Ann Anna --everywhere")
    laptops.a("new Ben Cy --name c\nrename Ben Benny --everywhere")
    laptops.send("a", "b")
    assert owes(michigan) == ["Benny Anna 3.00"]


def test_a_later_player_of_the_old_name_is_another_person(michigan, laptops):
    laptops.both(ENDED)
    laptops.a(f"rename Ben Benny --everywhere\nnew Ann Ben {PLAIN} --name b\nsettle 0 1\nend")
    laptops.send("a", "b")
    assert owes(michigan) == ["Benny Ann 3.00", "Ben Ann 1.00"]


def test_so_is_one_in_a_night_of_the_last_release_which_does_not_say_what_it_had_heard_of(michigan, home):
    michigan.type(f"{ENDED}\nrename Ben Benny --everywhere\nnew Ann Ben {PLAIN} --name b\nsettle 0 1\nend")
    tables = json.loads((path := home / "nights/b.json").read_bytes())
    del tables["steps"]["1"]["origin"]["heard"]
    path.write_text(json.dumps(tables), encoding="utf-8")
    assert owes(michigan) == ["Benny Ann 3.00", "Ben Ann 1.00"]


def test_so_is_one_in_a_file_that_was_typed_since(michigan):
    write("b.txt", f"new Ann Ben {PLAIN}\nsettle 0 1\nend")
    michigan.type(f"{ENDED}\nrename Ben Benny --everywhere\nimport b.txt")
    assert owes(michigan) == ["Benny Ann 3.00", "Ben Ann 1.00"]


def test_taking_a_rename_back_reaches_the_other_laptop_too(michigan, laptops):
    laptops.both(f"{ENDED}\nrename Ben Benny --everywhere")
    for command, name in (("undo", "Ben"), ("redo", "Benny")):
        laptops.a(command)
        laptops.send("a", "b")
        assert owes(michigan) == [f"{name} Ann 3.00"]


def test_a_rename_is_not_brought_to_a_night_without_the_lock(michigan, laptops, monkeypatch):
    laptops.b(ENDED)
    laptops.a("new Ben Cy --name c\nrename Ben Benny --everywhere")
    copy = Path(shutil.copy(laptops.root / "b/nights/a.json", laptops.root / "a/nights"))
    before = copy.read_bytes()
    monkeypatch.setattr(Shelf, "locked", Mock(side_effect=Refusal("It is in use.", "Wait.")))
    michigan.run("report --night a")
    assert copy.read_bytes() == before


def test_the_next_command_finishes_a_rename_that_was_killed(michigan, home, monkeypatch):
    for _ in range(3):
        night(michigan, Ann=1, Ben=-1)
    for copy in kill_points(michigan, home, monkeypatch, "rename ben Benny --everywhere"):
        monkeypatch.setenv("MICHIGAN_HOME", str(copy))
        assert owes(michigan) in (["Ben Ann 3.00"], ["Benny Ann 3.00"])


# The bin


def test_a_backup_does_not_bring_back_a_deleted_night(michigan, laptops):
    laptops.both(BEGUN)
    laptops.b("settle 0 9\nend")
    laptops.a("delete a")
    for _ in range(2):
        assert "michigan restore a" in laptops.send("b", "a").text
    assert (names(michigan), len(names(michigan, "--deleted"))) == ([], 2)
    michigan("restore a")
    assert owes(michigan) == ["Ben Ann 12.00"]


def test_restore_brings_back_what_was_deleted_and_not_a_backups_shorter_copy(michigan, forked):
    forked.a("delete a")
    assert "differs" in forked.send("b", "a").text
    michigan("restore a")
    assert owes(michigan) == ["Ben Ann 12.00"]
    assert "--keep a" in michigan.refuses("import b.zip").err


def test_a_night_that_was_played_in_after_it_was_deleted_is_asked_about(michigan, laptops):
    laptops.both(BEGUN)
    laptops.a("delete a")
    laptops.b("settle 0 9\nend")
    assert "deleted here" in michigan.refuses(laptops.back_up("b", "a")).err
    michigan("import b.zip --replace a")
    assert season(michigan, "hands") == [2, 2]


def test_an_earlier_export_brings_a_deleted_night_back_as_far_as_it_went(michigan):
    michigan.type(f"{BEGUN}\nexport -o a.txt\nsettle 0 1\nend\ndelete a\nimport a.txt")
    assert owes(michigan) == ["Ben Ann 4.00"]


def test_but_a_typed_file_comes_back_as_it_is_typed(michigan):
    write("a.txt", BEGUN)
    michigan.type("import a.txt\nsettle 0 1\ndelete a\nimport a.txt")
    assert michigan.nets() == [3, -3]


def test_a_night_that_the_other_laptop_deleted_is_named(laptops):
    laptops.both(ENDED)
    laptops.a("new Cy Di --name c\ndelete a")
    assert "michigan delete a" in laptops.send("a", "b").text


@pytest.mark.parametrize("loss", ["rules --forget gran", "a hand"])
def test_a_backup_is_kept_if_the_next_one_lacks_anything(michigan, forked, loss):
    forked.b("rules --save gran\nexport --all -o b.zip")
    if "forget" in loss:
        michigan(loss)
    else:
        forked.a("rules --save gran")
        shutil.copy(forked.root / "b/written.cache", forked.root / "a")
    assert "b.zip.bak" in michigan("export --all -o b.zip").err


def test_but_not_if_the_next_one_only_goes_on_from_it(michigan):
    michigan.type(f"{BEGUN}\nexport --all -o club.zip\nend\nexport --all -o club.zip")
    assert [path.name for path in Path().iterdir()] == ["club.zip"]


def test_the_last_releases_club_takes_a_copy_of_itself_without_a_question(michigan, home):
    shutil.copytree(ROOT / "tests/fixtures/format-3-club/home", home)
    before = owes(michigan)
    shutil.copy(home / "nights/second.json", home / "nights/second (conflict).json")
    michigan.type("adjust ann=1 ben=-1 --night second\nundo")
    assert owes(michigan) == before and "can be deleted" in michigan("owes").text


def test_saved_rules_that_differ_on_the_two_laptops_are_named_and_kept(michigan, laptops):
    laptops.a("new Ann Ben --set ante=3\nrules --save ours")
    laptops.b("new Ann Ben --set ante=2\nrules --save ours")
    assert "saved here as ours differ" in laptops.send("b", "a").text
    assert michigan.json("rules ours")["ante"] == 3


def test_an_export_in_plain_money_does_not_take_this_clubs_sign(michigan, laptops):
    laptops.b(f"{ENDED}\nexport -o a.txt")
    laptops.a("new Cy Di --chip-value $1 --date 2020-01-01\nimport a.txt")
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_of_two_later_backups_in_one_import_the_last_counts_and_the_other_is_in_the_bin(michigan, laptops):
    laptops.both(BEGUN)
    laptops.b("settle 0 1\nexport --all -o 1.zip\nsettle 0 1\nexport --all -o 2.zip")
    laptops.a("import 1.zip 2.zip")
    assert michigan.nets() == [5, -5]
    assert sorted(one["hands"] for one in michigan.json("nights --deleted")) == [1, 2]
