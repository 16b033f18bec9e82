"""With TERM=dumb there is no box or chart, and each line is a whole sentence or list."""

import re

import pytest

from tests.club.weeks import TWO_WEEKS
from tests.support.nights import THREE_HOLDS, TWO_HANDS
from tests.support.terminal import Terminal, needs_a_terminal

# Box lines, bars, marks, or a column's padding.
DRAWN = re.compile(r"[\u2500-\u25ff·\x1b]|\S  +\S|[-=_+|.]{4}")
PRACTICE = "play --seed 3 --level steady --seats 3"


@pytest.fixture(autouse=True)
def dumb(home, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")


def test_no_answer_has_a_box_or_a_chart_or_depends_on_the_width(michigan):
    michigan.type(f"{TWO_WEEKS}\n{TWO_HANDS}claim kc eve")
    commands = (
        *("", "status", "history", "fix", "nights"),
        *("owes", "owes --player ann", "season", "season --player ann"),
        *("report", "report --full", "report --player eve", "rules", "rules --list", "rules --teach"),
        *("rules who leads", "help", "--help", "help report", "simulate --hands 20 --seed 1 --jobs 1"),
    )
    for command in commands:
        narrow, wide = (michigan(command, columns=columns) for columns in (30, 200))
        assert narrow.out and not DRAWN.search(narrow.out + narrow.err), command
        assert narrow.out.split("\n") == wide.out.split("\n"), command


def test_a_row_names_its_figures(michigan):
    michigan.type(TWO_HANDS + "claim kc eve")
    assert michigan("status").out.splitlines()[:4] == [
        "friday: Hand 3, Carol deals.",
        "Pots: A♥ 6, K♣ 0, Q♦ 6, J♠ 18.",
        "The widow has 9 cards.",
        "Alice: score -13, stack 37, money -3.25, dealt 9.",
    ]
    assert "\n1st, Carol: score +8, money 2.00.\n" in michigan("report").out
    assert "\nHand 1: ante -4, 4 left -4. That is -8, and -8 in all.\n" in michigan("report --player eve").out


def test_practice_its_hints_and_its_review(michigan):
    reply = michigan(PRACTICE, ["keep", "status", "hint", *"cdhs" * 6, "review", "help"])
    assert not DRAWN.search(reply.out + reply.err)
    assert all(
        part in reply.out for part in ("\nPlayed: ", "\nLegal leads: ", ", chosen: ", "(computer): score")
    )


def test_a_file_is_the_same_on_any_terminal(michigan, monkeypatch, tmp_path):
    michigan.type(TWO_HANDS + "report -o dumb.txt")
    monkeypatch.setenv("TERM", "xterm")
    michigan("report -o usual.txt")
    assert len({(tmp_path / "work" / name).read_bytes() for name in ("dumb.txt", "usual.txt")}) == 1


@pytest.mark.slow
@needs_a_terminal
def test_on_a_terminal_the_runs_and_the_room_are_told_too(michigan):
    michigan.type(f"new Kim Lee Max\n{THREE_HOLDS}keep")
    with Terminal("table --room --address 127.0.0.1 --port 0", term="dumb") as table:
        table.shows("Lee leads")
        table.enter("h")
        table.shows("Lee leads 2♥ 3♥, Kim 4♥: stop. Played: 2♥ 3♥ 4♥. Known stops: 5♥.")
        assert "http://127.0.0.1" in table.raw and not DRAWN.search(table.raw)
