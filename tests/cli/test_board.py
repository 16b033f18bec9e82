"""The board of `status`, and the report for a terminal."""

import re

import pytest
from rich.cells import cell_len

from michigan_cli.game.text import signed
from tests.support.nights import FIVE, ONE_HAND, TWO_HANDS

POTS = "ah,kh,qh,jh,10h,kh+qh,8-9-10,poker,kitty,as,kc,qd,ad+kd+qd"
NAMES = 'Maria "Mary Ann" [b]ob Grandmother Zoë 李明 --computers 3'
NINE = f"new {NAMES} --chips 1000 --chip-value $0.25 --set pots={POTS}"


def board_of(reply):
    return [line for line in reply.out.splitlines() if line.startswith(("╭", "│", "╰"))]


def test_the_board_of_an_open_hand(michigan):
    michigan.type(f"{ONE_HAND}auction dan 5\nclaim ah eve")
    assert michigan("status", columns=60).out == (
        "╭─ Hand 2 · Bob deals · friday ────────────────────────────╮\n"
        "│ ╭────╮ ╭────╮ ╭────╮ ╭────╮                              │\n"
        "│ │ A♥ │ │ K♣ │ │ Q♦ │ │ J♠ │                              │\n"
        "│ │  - │ │ 12 │ │  6 │ │ 12 │                              │\n"
        "│ ╰────╯ ╰────╯ ╰────╯ ╰────╯                              │\n"
        "│   Player  Score  Stack  Money  Dealt  Took               │\n"
        "│   Alice      -8     42  -2.00      8                     │\n"
        "│ ▶ Bob        +3     53   0.75      8                     │\n"
        "│   Carol     -11     39  -2.75      9                     │\n"
        "│   Dan       -14     36  -3.50      9  widow              │\n"
        "│   Eve         0     50   0.00      9  A♥                 │\n"
        "╰────────────────────────────────────────── widow 9 cards ─╯\n"
        "Deals are not even: Bob, Carol, Dan and Eve have one to\n"
        "  come.\n"
        "Taken: A♥ Eve.\n"
        "Last entry, in hand 2: Eve takes A♥.\n"
        "Claim each pot as it is won, then end the hand:\n"
        "  michigan settle\n"
    )


def test_nine_seats_and_thirteen_pots_fit_80_by_24(michigan):
    michigan.type(f"{NINE}\nclaim poker maria\nsettle 2 0 3 1 4 1 1 1 1")
    lines = michigan("status", columns=80).out.splitlines()
    assert len(lines) < 24 and max(map(cell_len, lines)) <= 80
    assert "\n".join(lines).count("╭") == 1 + 13
    computers = [player["name"] for player in michigan.json("status")["players"] if player["computer"]]
    assert re.findall(r"(\w+)\*", "".join(lines)) == computers and "* computer" in "".join(lines)


@pytest.mark.parametrize("columns", [80, 64, 50, 36, 30])
@pytest.mark.parametrize("ante", [1, 99_999])
def test_no_figure_is_cut_at_any_width(michigan, columns, ante):
    michigan.type(f"{NINE} --set ante={ante}\nclaim poker maria\nsettle 2 0 3 1 4 1 1 1 1\nclaim ah zoe")
    reply, status = michigan("status", columns=columns), michigan.json("status")
    assert max(map(cell_len, reply.out.splitlines())) <= columns and "…" not in reply.out
    assert {cell_len(line) for line in board_of(reply)} <= {columns}
    words = reply.out.split()
    for player in status["players"]:
        assert {signed(player["net"]), str(player["stack"])} <= set(words)
    assert all(str(chips) in words for chips in status["pots"].values() if chips)
    assert "[b]ob" in words


@pytest.mark.parametrize("command", ["status", "report", "settle 1 1 0 1"])
@pytest.mark.parametrize("columns", [80, 50, 30])
def test_a_name_that_ends_in_a_digit_never_runs_into_a_number(michigan, command, columns):
    michigan.type('new Kim Lee "Computer 1" Max --chips 50 --set ante=0 --set dealer-ante=0\nsettle 0 1 1 1')
    text = michigan(command, columns=columns).out
    assert "Computer 1" in text
    assert not re.search(r"Computer \d \d", text)


def test_someone_who_has_left_is_named_below_the_board_and_is_back_in_it_at_the_end(michigan):
    michigan.type(f"{ONE_HAND}leave eve")
    reply = michigan("status")
    assert "Away: Eve -8." in reply.out and "Eve" not in "".join(board_of(reply))
    michigan("end")
    assert any("Eve (left)" in line for line in board_of(michigan("status")))


def test_the_board_in_plain_ascii(michigan):
    michigan.type(FIVE)
    lines = michigan.run("status", encoding="ascii").out.splitlines()
    assert "| Ah | | Kc | | Qd | | Js |" in lines[2]
    assert lines[6].startswith("| > Alice")


@pytest.mark.parametrize("columns", [80, 50])
def test_the_full_report_ends_with_standings_and_payments_and_explains_its_columns(michigan, columns):
    michigan.type(TWO_HANDS)
    reply = michigan("report --full", columns=columns)
    last_screen = reply.out.splitlines()[-23:]
    assert last_screen.index("Standings") < last_screen.index("Who pays whom")
    assert " pays " in last_screen[-1]
    assert "A final score has a share" in reply.text and "These scores are before" in reply.text
    assert ("Outs is" in reply.text) == ("Outs\n" in reply.out)
    assert not re.search(r"\b(Net|Payout|result)", reply.out)
