"""Which night the next one goes on from, where an old one has stayed current."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.club.weeks import write

WEEK = 7 * 24
FIRST = "new Ann Ben --chip-value 1 --name first\nsettle 0 3 ah=ann kc=ann qd=ann\nend"  # 3 left on J♠
SECOND = "new Ann Ben Cy --again --name second\nsettle 0 1 2 kc=ben qd=ben js=ben\nend"  # 4 on A♥


def carried(michigan):
    michigan("new --carry")
    status = michigan.json("status")
    return len(status["players"]), {pot: chips for pot, chips in status["pots"].items() if chips}


def test_last_time_is_the_night_that_the_other_laptop_has_had_since(michigan, laptops, hours_pass):
    laptops.both(FIRST)
    hours_pass(WEEK)
    laptops.b(SECOND)
    hours_pass(WEEK)
    laptops.send("b", "a")
    assert carried(michigan) == (3, {"ace-hearts": 4})


@pytest.fixture
def two_weeks(michigan, hours_pass):
    for week in (FIRST, SECOND):
        michigan.type(week)
        hours_pass(WEEK)


FROM_THE_FIRST, FROM_THE_SECOND = (2, {"jack-spades": 3}), (3, {"ace-hearts": 4})


@pytest.mark.parametrize(
    ("lines", "hours", "table"),
    [
        ("use first", 17, FROM_THE_FIRST),
        ("use first", 19, FROM_THE_SECOND),
        ("use first\nundo\nend", 19, FROM_THE_SECOND),
        ("use first\nundo\nsettle 1 0 ah=ben kc=ben js=ben\nend", 19, (2, {"queen-diamonds": 3})),
    ],
    ids=["chosen tonight", "chosen another day", "opened and ended", "played on in"],
)
def test_an_old_night_is_last_time_if_it_was_chosen_tonight_or_played_in_last(
    michigan, two_weeks, hours_pass, lines, hours, table
):
    michigan.type(lines)
    hours_pass(hours)
    assert carried(michigan) == table


@pytest.mark.parametrize(
    ("chosen", "times", "table"),
    [("status", 1, FROM_THE_SECOND), ("status", 2, FROM_THE_SECOND), ("use first", 1, FROM_THE_FIRST)],
)
def test_putting_an_old_night_right_does_not_change_last_time(michigan, two_weeks, chosen, times, table):
    michigan(chosen)
    for _ in range(times):
        michigan("export --night first -o first.txt")
        write("first.txt", f"{Path('first.txt').read_text('utf-8')}adjust ann=1 ben=-1\n")
        michigan("import first.txt --replace first")
    assert carried(michigan) == table


@pytest.mark.parametrize("lines", ["import old.txt", "new Di Ed --name trial\nsettle 0 1\nnew Di Ed"])
def test_neither_a_night_of_long_ago_nor_a_trial_is_newer(michigan, hours_pass, lines):
    write("old.txt", "new Di Ed --date 2019-05-03\nsettle 0 1\nend\n")
    michigan.type(f"{FIRST}\n{lines}\nuse first")
    hours_pass(WEEK)
    assert carried(michigan) == FROM_THE_FIRST


@pytest.mark.parametrize(("hours", "code"), [(1, 0), (WEEK, 1)])
def test_a_backup_does_not_make_last_weeks_night_tonights(michigan, laptops, hours_pass, hours, code):
    laptops.a("new Ann Ben\nsettle 0 3")
    hours_pass(hours)
    laptops.send("a", "b")
    assert michigan.run("settle 2 0").code == code


def test_a_backups_night_from_before_times_were_kept_can_be_played_on_in(michigan):
    night = {"file": "nights/a.txt", "name": "a", "origin": "", "current": True}
    with zipfile.ZipFile("old.zip", "w") as old:
        old.writestr("club.json", json.dumps({"format": 1, "nights": [night], "repayments": [], "rules": []}))
        old.writestr("nights/a.txt", "new Ann Ben\nsettle 0 3\n")
    michigan("import old.zip")
    assert "Hand 2: Ben went out" in michigan("settle 2 0").text
