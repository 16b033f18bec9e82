"""Faults that lay where two features meet, each with its right value."""

import pytest

from michigan_cli.game.cards import BY_CODE
from tests.club.test_copies import Laptops
from tests.club.weeks import PLAIN, owes
from tests.support.nights import THREE_HOLDS, night, outcome_of

WEEK = 7 * 24
FIRST = "new Ann Ben --chip-value 1 --name first\nsettle 0 3 ah=ann kc=ann qd=ann\nend"  # 3 left on J♠
SECOND = "new Ann Ben Cy --again --name second\nsettle 0 1 2 kc=ben qd=ben js=ben\nend"  # 4 on A♥


@pytest.fixture
def laptops(michigan, monkeypatch):
    return Laptops(michigan, monkeypatch)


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


@pytest.mark.parametrize(
    ("lines", "hours", "table"),
    [
        ("use first", 0, (2, {"jack-spades": 3})),
        ("use first", 19, (3, {"ace-hearts": 4})),
        ("export --night first -o first.txt\nimport first.txt --replace first", 0, (3, {"ace-hearts": 4})),
    ],
    ids=["chosen tonight", "chosen another day", "put right"],
)
def test_an_old_night_is_last_time_only_if_it_was_chosen_tonight(michigan, hours_pass, lines, hours, table):
    for week in (FIRST, SECOND):
        michigan.type(week)
        hours_pass(WEEK)
    *before, last = lines.splitlines()
    for line in before:
        michigan(line)
        with open("first.txt", "a", encoding="utf-8") as file:
            file.write("adjust ann=1 ben=-1\n")
    michigan(last)
    hours_pass(hours)
    assert carried(michigan) == table


def test_an_old_night_that_was_played_on_in_since_is_last_time(michigan, hours_pass):
    for lines in (FIRST, SECOND, "use first\nundo\nsettle 1 0 ah=ben kc=ben js=ben\nend"):
        michigan.type(lines)
        hours_pass(WEEK)
    assert carried(michigan) == (2, {"queen-diamonds": 3})


@pytest.mark.parametrize(("hours", "code"), [(1, 0), (WEEK, 1)])
def test_a_backup_does_not_make_last_weeks_night_tonights(michigan, laptops, hours_pass, hours, code):
    laptops.a("new Ann Ben\nsettle 0 3")
    hours_pass(hours)
    laptops.send("a", "b")
    assert michigan.run("settle 2 0").code == code


# Ben pays Ann 3 and Cy 2, and Di pays Ann 4. Ben's balance and Ann's would both bear a second 2.00.
TWO_LINES = f"new Ann Ben Cy Di {PLAIN}\nadjust ann=7 ben=-5 cy=2 di=-4\nend"
IN_TWO_NIGHTS = (
    f"new Ann Ben Cy Di {PLAIN}\nadjust ann=-1 ben=-1 cy=1 di=1\nend\n"
    f"new Ann Ben Cy Di {PLAIN}\nadjust ann=8 ben=-4 cy=1 di=-5\nend"
)


@pytest.mark.parametrize("lines", [TWO_LINES, IN_TWO_NIGHTS], ids=["a night's list", "the club's list"])
def test_a_listed_payment_that_both_laptops_record_counts_once(michigan, laptops, lines):
    laptops.both(lines)
    for line in owes(michigan):
        laptops.a(f"paid {line}")
        left = owes(michigan)
        laptops.b(f"paid {line}")
        assert "counts once" in laptops.send("b", "a").text
        assert owes(michigan) == left
        laptops.send("a", "b")


def test_so_does_a_line_of_the_clubs_list_that_goes_to_a_night_with_room_for_two(michigan, laptops):
    laptops.both(f"new Ann Ben {PLAIN}\nsettle 0 5\nend\nnew Ben Cy {PLAIN}\nsettle 0 4\nend")
    assert owes(michigan) == ["Ben Ann 1.00", "Cy Ann 4.00"]
    laptops.a("paid ben ann 1.00")
    laptops.b("paid ben ann 1.00")
    laptops.send("b", "a")
    assert owes(michigan) == ["Cy Ann 4.00"]


@pytest.mark.parametrize("name", ["Jack", "Ace", "King", "Queen"])
def test_a_player_with_a_cards_name_can_lead(name):
    ledger = night(f"new Kim {name} Max\n{THREE_HOLDS.replace('lee', name)}keep")
    outcome_of(ledger, f"lead {name} c")
    assert ledger.state.hand.plays[0] == (1, BY_CODE["2c"])


@pytest.mark.parametrize(
    ("first", "second", "are_down"),
    [("0 1 2", "0 1 2", False), ("0 1 2 qd=ann", "0 1 2 qd=ann", False), ("0 1 2", "0 2 1", True)],
)
def test_a_settle_that_was_only_typed_twice_leaves_no_antes_on_the_table(michigan, first, second, are_down):
    reply = michigan.type(f"new Ann Ben Cy\nsettle {first}\nsettle {second}\nundo\nleave cy")
    assert ("Cy takes 1 from each boodle" in reply.text) == are_down
    assert ("Hand 2: Ben deals. Ante 1 on each boodle" in reply.text) != are_down
