import csv
import shutil
from pathlib import Path

import pytest

from tests.club.weeks import FRIDAY, TWO_WEEKS, night, owes, season, write


def test_it_goes_by_money_where_chip_values_differ(michigan):
    michigan.type(TWO_WEEKS)
    assert [season(michigan, key) for key in ("name", "money", "payout")] == [
        ["Ben", "Ann"],
        ["4.00", "-4.00"],
        [-5, 5],
    ]
    assert season(michigan, "payout", '--until "10 Jan 2026"') == [10, -10]
    michigan.refuses("season --since 2026-02-01 --until 2026-01-01")


def test_a_night_without_a_value_or_in_another_currency_is_kept_apart(michigan):
    night(michigan, "--chip-value $1", Ann=-3, Ben=3)
    night(michigan, "--chip-value $1", Ann=-1, Ben=1)
    night(michigan, "--name trial", Ann=90, Ben=-90)
    night(michigan, "--name paris --chip-value €1", Ann=20, Cy=-20)
    assert (season(michigan, "name"), season(michigan, "money")) == (
        ["Ben", "Cy", "Ann"],
        ["4.00", None, "-4.00"],
    )
    assert season(michigan, "nights") == [3, 1, 4]
    text = michigan("season").text
    assert all(word in text for word in ("apart", "trial", "paris", "€20.00"))


def test_without_any_value_it_goes_by_chips(michigan):
    night(michigan, "", Ann=-3, Ben=3)
    assert (season(michigan, "name"), season(michigan, "money")) == (["Ben", "Ann"], [None, None])


def test_someone_who_never_played_has_no_night(michigan):
    michigan.type("new Ann Ben Cy\nleave cy\nsettle 0 3\nend")
    assert season(michigan, "name") == ["Ann", "Ben"]
    assert len(michigan.json("report")["players"]) == 3


def test_computers_are_no_part_of_it(michigan):
    michigan.type("new Ann Ben --computers 1\nsettle 2 3 0\nend")
    assert sorted(season(michigan, "name")) == ["Ann", "Ben"]
    assert sum(season(michigan, "payout")) == 0


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Bob", "Robert", True),
        ("Rob", "Robert", True),
        ("Jon", "John", True),
        ("Maria", "Maira", True),
        ("Mary-Ann", "MaryAnn", True),
        ("Ben", "Bea", False),
        ("Guest1", "Guest2", False),
    ],
)
def test_names_that_look_like_one_persons(michigan, one, other, alike):
    night(michigan, **{one: 1, "Zed": -1})
    night(michigan, **{other: 1, "Zed": -1})
    assert ("--everywhere" in michigan("season").out) == alike
    night(michigan, **{one: 1, other: -1})
    assert michigan.json("season")["alike"] == []


def test_one_players_season(michigan):
    michigan.type(TWO_WEEKS)
    nights = michigan.json("season --player b")["player"]["nights"]
    assert [(one["night"], one["payout"], one["money"]) for one in nights] == [
        ("one", -10, "-1.00"),
        ("two", 5, "5.00"),
    ]
    assert "2026-01-16" in michigan("season --player ben").out
    michigan.refuses("season --player zed")


def test_the_sheet_has_a_row_for_each_night_and_player(michigan):
    michigan.type(TWO_WEEKS + "\nrename ben +Ben\nseason -o season.csv")
    rows = csv.DictReader(Path("season.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["night"], row["name"], row["payout"], row["money"]) for row in rows] == [
        ("one", "Ann", "10", "1.00"),
        ("one", "Ben", "-10", "-1.00"),
        ("two", "'+Ben", "5", "5.00"),
        ("two", "Ann", "-5", "-5.00"),
    ]


def test_names_stay_text(michigan):
    michigan.type("new <b>Al [b]ob --name <i>x --chip-value 1\nsettle 0 3\nend\nseason -o season.html")
    page = Path("season.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Al" in page and "<b>Al" not in page and "<i>x" not in page
    for command in ("season", "owes", "owes --player [b]ob", "season --player [b]ob"):
        assert "[b]ob" in michigan(command).out


def test_a_file_imported_twice_counts_once(michigan):
    write("fri.txt", FRIDAY)
    assert michigan("import fri.txt").err == ""
    assert "delete fri-2" in michigan("import fri.txt").err
    assert (season(michigan, "nights"), owes(michigan)) == ([1, 1], ["Ben Ann 1.00"])
    michigan("paid ben ann 1")
    assert (season(michigan, "nights"), owes(michigan)) == ([1, 1], [])


def test_nights_begun_with_new_are_never_copies_but_their_files_are(michigan, home):
    for _ in range(2):
        michigan.type(FRIDAY.strip())
    michigan("export -o fri.txt")
    shutil.copy(home / "nights" / "2026-01-09.json", home / "nights" / "spare.json")
    assert "delete" in michigan("import fri.txt").err
    assert (season(michigan, "nights"), owes(michigan)) == ([2, 2], ["Ben Ann 2.00"])
    assert "delete spare" in michigan("season").text


@pytest.mark.parametrize(("old", "new"), [("01-09", "01-16"), ("Ben", "Bea"), ("0 3", "0 4")])
def test_another_date_person_or_entry_makes_another_night(michigan, old, new):
    write("a.txt", FRIDAY)
    write("b.txt", FRIDAY.replace(old, new))
    assert michigan.type("import a.txt\nimport b.txt").err == ""
    assert max(season(michigan, "nights")) == 2


def test_the_cache_never_changes_a_figure(michigan, home):
    michigan.type(TWO_WEEKS)
    cache, first = home / "results.cache", michigan.json("season")
    assert michigan.json("season") == first
    cache.write_bytes(cache.read_bytes().replace(b'"Ann",0,10', b'"Ann",0,99'))
    assert b"99]" in cache.read_bytes()
    assert michigan.json("season") == first
    michigan("adjust ann=1 ben=-1")
    assert season(michigan, "money") == ["3.00", "-3.00"]
