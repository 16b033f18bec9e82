import csv
import shutil
from pathlib import Path

import pytest

from michigan_cli.club.club import StoredClub
from michigan_cli.club.season import Season
from michigan_cli.club.stored_results import StoredResults
from tests.club.weeks import FRIDAY, TWO_WEEKS, answers, night, owes, season, write
from tests.support.command_line import in_own_process


def test_it_goes_by_money_where_chip_values_differ(michigan):
    michigan.type(TWO_WEEKS)
    assert [season(michigan, key) for key in ("name", "money", "payout")] == [
        ["Ben", "Ann"],
        ["4.00", "-4.00"],
        [-5, 5],
    ]
    assert season(michigan, "rank") == [1, 2]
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
    assert "nothing was stored" in michigan("import fri.txt").out
    assert (season(michigan, "nights"), owes(michigan)) == ([1, 1], ["Ben Ann 1.00"])
    michigan("paid ben ann 1")
    assert (season(michigan, "nights"), owes(michigan)) == ([1, 1], [])


def test_nights_begun_with_new_are_never_copies_but_their_files_are(michigan, home):
    for _ in range(2):
        michigan.type(FRIDAY.strip())
    michigan("export -o fri.txt")
    shutil.copy(home / "nights" / "2026-01-09.json", home / "nights" / "spare.json")
    assert "nothing was stored" in michigan("import fri.txt").out
    assert (season(michigan, "nights"), owes(michigan)) == ([2, 2], ["Ben Ann 2.00"])
    assert "spare (of 2026-01-09)" in michigan("season").text


@pytest.mark.parametrize(("old", "new"), [("01-09", "01-16"), ("Ben", "Bea"), ("0 3", "0 4")])
def test_another_date_person_or_entry_makes_another_night(michigan, old, new):
    write("a.txt", FRIDAY)
    write("b.txt", FRIDAY.replace(old, new))
    assert michigan.type("import a.txt\nimport b.txt").err == ""
    assert max(season(michigan, "nights")) == 2


def test_other_hands_with_the_same_results_make_another_night(michigan):
    write("a.txt", FRIDAY.replace("0 3", "0 3\nsettle 0 5"))
    write("b.txt", FRIDAY.replace("0 3", "0 5\nsettle 0 3"))
    assert michigan.type("import a.txt\nimport b.txt").err == ""
    assert michigan.json("report --night a")["payments"] == michigan.json("report --night b")["payments"]
    assert season(michigan, "nights") == [2, 2]


def test_the_cache_never_changes_a_figure(michigan, home):
    michigan.type(TWO_WEEKS)
    cache, first = home / "results.cache", michigan.json("season")
    assert michigan.json("season") == first
    cache.write_bytes(cache.read_bytes().replace(b'"Ann",0,10', b'"Ann",0,99'))
    assert b"0,99" in cache.read_bytes()
    assert michigan.json("season") == first
    michigan("adjust ann=1 ben=-1")
    assert season(michigan, "money") == ["3.00", "-3.00"]


def test_totals_of_hands_that_were_played(michigan):
    michigan.type("new Kim Lee Max --date 2026-01-09\nsettle 0 2 3\nend")
    michigan.type("new lee Kim --date 2026-02-06\nsettle 0 7\nend")
    keys = ("name", "nights", "hands", "payout")
    assert [[player[key] for key in keys] for player in michigan.json("season")["players"]] == [
        ["Lee", 2, 2, 5],
        ["Max", 1, 1, -2],
        ["Kim", 2, 2, -3],
    ]
    assert season(michigan, "payout", "--since 2026-02-06") == [5, -5]
    assert season(michigan, "payout", "--until 2026-01-09") == [2, 0, -2]


@pytest.mark.parametrize(("second", "money"), [("0.50", "-0.75"), ("€0.50", "-0.50")])
def test_money_is_added_up_in_one_currency_only(michigan, second, money):
    night(michigan, "--chip-value $0.25 --date 2026-01-09", Kim=1, Lee=-1)
    night(michigan, f"--chip-value {second} --date 2026-01-16", Kim=1, Lee=-1)
    assert season(michigan, "money")[-1] == money
    assert ("Lee -$0.25" in michigan("season").text) == (second == "€0.50")


def test_a_few_nights_with_money_do_not_rank_a_season_without(michigan):
    night(michigan, Ann=-1, Ben=1)
    for chips in (5, 6):
        night(michigan, "", Ann=chips, Ben=-chips)
    assert (season(michigan, "name"), season(michigan, "money")) == (["Ann", "Ben"], ["-1.00", "1.00"])
    assert "Ranked by chips" in michigan("season").text


def test_a_chart_of_money_has_no_line_for_those_who_never_played_for_it(michigan):
    michigan.type(TWO_WEEKS)
    night(michigan, "", Cy=9, Di=-9)
    standings, chart = michigan("season").text.split("Night by night")
    assert "Cy" in standings and "Ben" in chart and "Cy" not in chart


def test_the_end_of_a_season_needs_no_year(michigan):
    night(michigan, "", Ann=1, Ben=-1)
    assert season(michigan, "nights", '--since "Jan 1" --until "Dec 31"') == [1, 1]


@pytest.mark.parametrize("name", ["+Cy", "@Di", "May 5", "1/2", "TRUE", "a;+b"])
@pytest.mark.parametrize("between", [",", ";"])
def test_a_spreadsheet_takes_no_name_for_a_formula_or_a_date(michigan, name, between):
    michigan(["new", name, "Zed", f"--name={name}", "--chip-value=0.125"])
    text = michigan.type(f"settle 0 3\nseason --format csv {'--semicolon' if between == ';' else ''}").out
    row = next(csv.DictReader(text.removeprefix("\ufeff").splitlines(), delimiter=between))
    assert row["name"] == row["night"] == (name if name == "a;+b" else f"'{name}")
    assert row["chip_value"] == ("0,125" if between == ";" else "0.125")
    assert f'"{row["name"]}"' in text


@pytest.mark.parametrize("command", ["season", "owes", "season --json", "season --format csv"])
def test_a_file_copied_by_hand_counts_once(michigan, home, command):
    michigan.type(TWO_WEEKS)
    alone = michigan(command).out
    shutil.copy(home / "nights" / "one.json", home / "nights" / "a.json")
    reply = michigan(command)
    assert reply.out.partition("Earlier copies")[0] == alone or '"of": "one"' in reply.out
    assert ("a (of one)" in reply.out) == ("--" not in command)


@pytest.mark.parametrize("command", ["season --player zed", "owes --together ann", "season -o no/such.csv"])
def test_a_refusal_does_not_even_write_the_cache(michigan, command):
    michigan.type(TWO_WEEKS)
    michigan.refuses(command)


def test_an_import_leaves_nothing_to_replay_and_the_same_figures(michigan, home, monkeypatch):
    write("fri.txt", FRIDAY + "paid ben ann 1\nrename ann Anna")
    michigan.type("import fri.txt\nimport fri.txt\nexport --all -o club.zip")
    shutil.rmtree(home)
    michigan("import club.zip")
    with monkeypatch.context() as patched:
        patched.delattr("michigan_cli.club.stored_results.ledger_of")
        cached = answers(michigan)
    (home / "results.cache").unlink()
    assert answers(michigan) == cached


def test_a_payment_counts_whichever_copy_it_was_entered_in(michigan, home):
    michigan.type(FRIDAY.replace("0 3", "0 9").replace("--date", "--name fri --date"))
    shutil.copy(home / "nights" / "fri.json", home / "nights" / "spare.json")
    michigan.type("paid ben ann 1\npaid ben ann 2 --night spare")
    assert owes(michigan) == ["Ben Ann 4.00"]
    assert "still counts, as spare" in michigan("delete fri").text
    assert owes(michigan) == ["Ben Ann 4.00"]


@pytest.mark.slow
def test_years_of_nights_with_no_cache_give_the_same_season_and_name_a_damaged_one(michigan, home):
    """A process of its own has one thread, so where it can it shares them with a second process."""
    for week in range(210):
        write(f"{week}.txt", f"# {week}\n" + FRIDAY.replace("0 3", f"0 {week % 9 + 1}"))
    michigan("import *.txt")
    for damaged in ("0", "1"):
        (home / "nights" / f"{damaged}.json").write_bytes(b"{")
    cached = michigan.json("season")
    (home / "results.cache").unlink()
    assert in_own_process("season --json").json == cached and len(cached["left_out"]) == 2


def test_the_cache_gives_back_all_that_a_replay_gave(michigan, home):
    write("a.txt", FRIDAY + "paid ben ann 0.25\npaid ben ann 1 chip")
    michigan.type("import a.txt\nrename ben Benny --everywhere\nseason")
    cached = StoredResults().nights
    for path in home.glob("*.cache"):
        path.unlink()
    assert StoredResults().nights == cached


def test_a_night_that_is_kept_apart_adds_nothing_to_the_running_total(michigan):
    night(michigan, "--chip-value $2", Ann=3, Ben=-3)
    night(michigan, "--name fun", Ann=90, Ben=-90)
    totals = Season((club := StoredClub()).nights, club.people)
    assert list(map(totals.score, totals.standings[0].outings)) == [6, 0]


def test_someone_who_never_played_for_money_ranks_as_even(michigan):
    night(michigan, "--chip-value 0.10", Ann=3, Ben=-3)
    night(michigan, "", Cy=9, Ann=-9)
    assert season(michigan, "name") == ["Ann", "Cy", "Ben"]


def test_a_damaged_night_hides_none_of_those_after_it(michigan, home):
    michigan.type(TWO_WEEKS)
    (home / "nights/one.json").write_bytes(b"{")
    assert season(michigan, "payout") == [5, -5]


def test_someone_who_is_waiting_for_a_seat_has_no_result(michigan):
    michigan.type("new Ann Ben\nsettle 0 1\nclaim ah ann\njoin Cy")
    assert sorted(season(michigan, "name")) == ["Ann", "Ben"]
