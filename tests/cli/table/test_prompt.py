"""A table of people on a terminal."""

import re

import pytest

from michigan_cli.store.shelf import Shelf
from tests.support.nights import FIVE
from tests.support.terminal import CTRL_C, CTRL_D, TAB, UP, Terminal, needs_a_terminal, pasted

pytestmark = [pytest.mark.slow, needs_a_terminal]
POTS = "ah,kh,qh,jh,10h,kh+qh,8-9-10,poker,kitty,as,kc,qd,js"


@pytest.fixture
def table(michigan):
    michigan.type(FIVE)
    with Terminal("table") as terminal:
        terminal.asks("michigan>")
        yield terminal


def row_of(terminal, name):
    return next(line for line in terminal.lines if re.match(rf"│ . {name}\b", line)).strip("│ ").split()


def test_the_board_and_the_last_answer_stay_in_view(michigan, table):
    table.answer("w dan 5")
    table.answer("q a")
    assert row_of(table, "Alice") == ["▶", "Alice", "+3", "53", "0.75", "8", "Q♦"]
    assert table.answer("20314") == "michigan>"
    assert table.lines[0].startswith("╭─ Hand 2 · Bob deals")
    assert "Pay Bob: Alice 2, Carol 3, Dan 1, Eve 4." in table.text
    assert "takes 6" not in table.text
    assert re.fullmatch(r"Claim: ah \w+ · Widow: w \w+ 5 · Cards left: .*", table.lines[-2])
    before = table.text
    table.answer("")
    assert table.text == before
    table.press(CTRL_D)
    assert table.exit_code() == 0
    assert michigan.nets() == [1, 6, -7, -10, -8]


def test_completion_and_history(table):
    for keys, completed in (("cla", "claim"), ("que", "queen-diamonds"), ("al", "Alice")):
        table.press(keys + TAB)
        table.asks(completed)
    table.answer("")
    assert "Alice takes 6 from Q♦" in table.text
    table.press(UP)
    table.asks("> claim queen-diamonds Alice")
    table.answer("")
    assert "error: Alice already took" in table.text
    for keys, completed in (("kin", "king-clubs"), ("e", "Eve")):
        table.press(keys + TAB)
        table.asks(completed)
    table.answer("")
    assert "Eve takes 6 from K♣" in table.text


def test_a_refused_line_is_not_glued_to_the_next_and_the_up_arrow_brings_it_back(michigan):
    michigan("new Dad Dan Maria")
    with Terminal("table") as table:
        table.asks("michigan>")
        assert table.answer("q d") == "michigan>"
        assert "claim qd Dad or claim qd Dan" in table.text
        table.press(UP)
        table.asks("> q d")
        table.answer("an")
        assert "Dan takes 4 from Q♦" in table.text
        assert table.answer("20") == "michigan>"
        table.press(UP)
        table.asks("> 20")
        assert table.answer(CTRL_C, end="") == "michigan>"
    assert michigan.nets() == [-8, 0, -4]


def test_every_pasted_line_is_a_command_of_its_own(michigan, table):
    lines = "claim qd alice # nice\r\nclaim qh bob\n\nsettle\nbob\n2\n3\n1\n4\nnone\nqd ca"
    assert table.answer(pasted(lines), end="") == "michigan> qd ca"
    assert table.text.count("error:") == 1 and "Pay Bob" in table.text
    assert michigan.nets() == [-4, 6, -7, -5, -8]


def test_ctrl_c_at_a_question_stores_nothing_and_keeps_the_table_open(michigan, table):
    before = michigan.stored()
    assert "who went out?" in table.answer("settle")
    assert table.answer(CTRL_C, end="") == "michigan>"
    assert michigan.stored() == before


def test_an_entry_from_elsewhere_shows_by_itself(michigan, table):
    michigan("claim qd carol")
    table.shows("changed from elsewhere. Last entry, in hand 1: Carol takes Q♦.")
    table.asks("michigan>")
    assert row_of(table, "Carol")[:2] == ["Carol", "+2"]


def test_the_end_shows_one_figure_for_each_player(table):
    table.answer("qd alice")
    table.answer("20314")
    table.answer("end")
    assert "Final" in table.lines[1]
    assert row_of(table, "Bob")[:2] == ["Bob", "+10"]
    assert set(re.findall(r"Bob +([+-]\d+)", table.text)) == {"+10"}


def test_a_long_answer_is_shown_whole_and_enter_brings_the_board_back(table):
    table.answer("20314")
    table.answer("report --full")
    assert "Standings" in table.text and "Who pays whom" in table.text
    assert table.lines[-2] == "Enter shows the board."
    table.answer("")
    assert table.lines[0].startswith("╭─ Hand 2")


def test_a_night_deleted_under_the_table_is_reported_once_a_line(michigan, table):
    Shelf.of_nights().current().unlink()
    table.shows("error:")
    table.asks("michigan>")
    assert table.printed.count("error:") == 1
    table.answer("claim qd alice")
    assert table.printed.count("error:") == 2
    assert "permissions" not in table.printed
    table.answer("new Ann Ben")
    assert table.lines[0].startswith("╭─ Hand 1 · Ann deals")


@pytest.mark.parametrize("columns", [80, 50])
def test_nine_seats_and_thirteen_pots_fit_with_the_answer(michigan, columns):
    names = "Maria Dad Daniel Grandmother Mark Zoë 李明 Ed Flo"
    michigan(f"new {names} --chips 1000 --chip-value $0.25 --set pots={POTS}")
    with Terminal("table", columns) as table:
        table.asks("michigan>")
        for line, said in (
            ("poker ed", "Ed takes 10"),
            ("kq mari", "Maria takes 10"),
            ("203141111", "Pay Dad"),
        ):
            table.answer(line)
            assert table.lines[0].startswith("╭─ Hand") and said in table.text
            board = table.text.partition("michigan>")[0]
            assert all(word in board for word in (*names.split(), "K♥+Q♥", "8-9-10", "Kitty", "J♠", "▶"))
            assert board.count("$") == 9
        table.resize(130 - columns)
        table.wait_until(
            lambda: table.lines and len(table.lines[0]) == 130 - columns and "╮" in table.lines[0]
        )
        table.shows("Pay Dad: Maria 2")
