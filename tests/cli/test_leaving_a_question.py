"""Every question can be left, and nobody is sent round in a circle."""

import pytest

from tests.support.nights import FIVE, TWO_HANDS
from tests.support.terminal import ENTER, Terminal, needs_a_terminal, pasted

ESC = "\x1b"
ANN = "25qh 38c 4jd 69as"
COMPUTERS = "new Ann Ben --computers 2 --seed 7 --level steady"
# Each line, and the answers that lead to its question.
QUESTIONS = [
    ["paid bob"],
    ["settle", "bob"],
    ["claim"],
    ["join"],
    ["count"],
    ["use"],
    ["new"],
    ["holds"],
    ["bob needs more chips"],
]


@pytest.mark.parametrize("word", ["quit", "undo", "Cancel.", "never mind", ESC])
@pytest.mark.parametrize("lines", QUESTIONS, ids=" ".join)
def test_a_word_leaves_the_question_and_the_table_goes_on(michigan, lines, word):
    michigan.type(TWO_HANDS)
    history = michigan.json("history")
    reply = michigan("table", [*lines, word, "qd alice"])
    assert "Nothing was entered." in reply.err and "error" not in reply.err
    assert michigan.json("history")[:-1] == history and len(michigan.json("nights")) == 1


def test_in_a_shell_leaving_a_question_is_no_success(michigan):
    michigan.type(FIVE)
    reply = michigan.run("settle", ["zed", "cancel"])
    assert reply.code == 1 and "To leave the question, type cancel." in reply.err


def test_a_player_may_be_called_cancel(michigan):
    michigan("new Ann Cancel")
    assert "Cancel takes" in michigan("claim qd", ["cancel"]).out


@pytest.mark.parametrize("asked", ["?", "holds ben ?", "ben ?"])
def test_a_hand_with_anothers_card_is_read_back_and_put_right(michigan, on_terminal, monkeypatch, asked):
    monkeypatch.setattr("rich.console.Console.is_dumb_terminal", True)  # which needs no line editor
    michigan.type(f"{COMPUTERS}\nholds ann {ANN}")
    reply = michigan("table", ["27kh 24tc 29qd 3ts", asked, "", "2h=3h", ""])
    assert (
        "For Ben only, 11 cards" in reply.err
        and "error" not in reply.err
        and "lists every command" not in reply.out
    )
    assert "holds Ben" in michigan("history").out


@pytest.mark.slow
@needs_a_terminal
class TestOnATerminal:
    def test_esc_leaves_a_question_at_the_table(self, michigan):
        michigan.type(FIVE)
        with Terminal("table") as table:
            table.asks("michigan>")
            table.answer("bob out")
            table.answer("\x1b[Dlots")  # an arrow key starts as Esc does
            table.shows("type cancel or press Esc")
            assert table.answer(ESC, end="") == "michigan>"
            table.shows("Nothing was entered.")
        assert len(michigan.json("history")) == 1

    @pytest.mark.parametrize(("command", "question"), [("settle", "went out."), ("holds alice", "cards:")])
    def test_esc_leaves_a_question_in_a_shell(self, michigan, command, question):
        michigan.type(FIVE)
        with Terminal(command) as terminal:
            terminal.asks(question)
            terminal.press(ESC)
            assert terminal.exit_code() == 1 and "Nothing was entered." in terminal.text

    def test_pasted_answers_in_a_shell_go_to_one_question_each(self, michigan):
        michigan.type(FIVE)
        with Terminal("settle") as terminal:
            terminal.asks("went out.")
            terminal.press(pasted("bob\n2\n3\r\n1\n") + f"4{ENTER}{ENTER}")
            assert terminal.exit_code() == 0 and "Cards left for Carol? 3" in terminal.text
        assert michigan.nets() == [-10, 6, -7, -5, -8]
