import os
import re
from itertools import cycle

import pytest

from tests.support.nights import FIVE

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.support.terminal import CTRL_C, CTRL_D, TAB, UP, Terminal

KIM, LEE = "25qh 38c 4jd 69as", "37kh 4tc 29qd 3ts 2c"


@pytest.mark.parametrize("columns", [80, 50])
def test_a_night_at_the_table(michigan, columns):
    michigan.type(FIVE)
    with Terminal("table", columns) as terminal:
        terminal.asks("michigan>")
        for keys, completed in (("cla", "claim"), ("que", "queen-diamonds"), ("al", "Alice")):
            terminal.press(keys + TAB)
            terminal.asks(completed)
        terminal.enter("")
        terminal.shows("Alice takes 6 from Q♦")
        terminal.shows("Alice -2, Bob -4")

        terminal.asks("michigan>")
        terminal.press(UP)
        terminal.asks("claim queen-diamonds Alice")
        terminal.enter("")
        terminal.shows("error: Alice already took")
        terminal.asks("michigan>")
        terminal.enter("settle")
        terminal.asks(r"who went out\?")
        terminal.press(CTRL_C)
        terminal.asks("michigan>")

        michigan("settle 2 0 3 1 4")
        terminal.shows("Hand 2, Bob deals")
        terminal.enter("claim qd carol")
        terminal.shows("Hand 2: Carol takes 6")
        terminal.asks("michigan>")
        terminal.press(CTRL_D)
        assert terminal.exit_code() == 0
    assert michigan.nets() == [-8, -2, -5, -9, -12]


def test_ctrl_c_at_a_question_stores_nothing(michigan):
    michigan.type(FIVE)
    before = michigan.stored()
    with Terminal("settle qd=alice") as terminal:
        terminal.asks(r"who went out\?")
        terminal.enter("bob")
        terminal.asks(r"Alice\?")
        terminal.press(CTRL_C)
        assert terminal.exit_code() == 1
        assert "error: Interrupted" in terminal.text
    assert michigan.stored() == before


def test_holds_and_hint_are_wiped(michigan):
    michigan("new Kim --computers 3 --seed 7")
    with Terminal("holds kim") as terminal:
        terminal.asks("your 10 cards:")
        assert "look away" in terminal.text
        terminal.enter(KIM)
        terminal.shows("2♥ 5♥ Q♥")
        terminal.enter("")
        assert (terminal.exit_code(), "Q♥" in terminal.text, "25qh" in terminal.text) == (0, False, False)
    with Terminal("hint") as terminal:
        terminal.asks("press Enter.")
        terminal.enter("")
        terminal.shows("you hold no boodle")
        terminal.enter("")
        assert (terminal.exit_code(), terminal.text) == (0, "Kim has had a hint.")


def answer_with_a_skip(terminal, line, prompts):
    """A space skips the pauses of a run, and is harmless at a prompt."""
    terminal.enter(line)
    terminal.wait_until(lambda: re.search(rf"({prompts})\Z", terminal.up_to_cursor) or terminal.press(" "))
    return terminal.asks(prompts)


def test_a_guided_hand_survives_a_kill_and_settles_itself(michigan):
    michigan("new Kim Lee --computers 2 --seed 7 --level steady")
    with Terminal("table") as terminal:
        for prompt, cards in (("Kim, your 10 cards:", KIM), ("Lee, your 11 cards:", LEE)):
            terminal.asks(prompt)
            terminal.enter(cards)
            terminal.asks(r"\[yes\]")
            terminal.enter("")
        terminal.asks(r"\(a\)uction\?")
        terminal.press(UP + UP)
        terminal.enter("k")
        terminal.asks(r"Lee leads \(.*\):")
        assert not re.search("25qh|37kh|Q♥|K♥", terminal.text)
    with Terminal("table", 50) as terminal:
        prompts, suits = r"leads \(.*\):|cards:", cycle("hcds")
        asked = terminal.asks(prompts)
        while asked != "cards:":
            asked = answer_with_a_skip(terminal, next(suits), prompts)
        assert "Lee leads 3♥" in terminal.text
        assert "x is a known stop" in terminal.text
    assert michigan.json("report")["hands_played"] == 1


def test_a_hand_of_play_and_the_next_deal():
    prompts = r"Player leads:|\(a\)uction\?|\[pass\]|Enter deals hand 2:"
    with Terminal("play --seats 3 --seed 2 --level steady") as terminal:
        asked = terminal.asks(prompts)
        assert "Seed 2" in terminal.text
        while not asked.startswith("Enter"):
            legal = re.findall(r"Legal leads: \S+ \((.)\)", terminal.text)
            asked = answer_with_a_skip(terminal, legal[-1] if "leads" in asked else "k", prompts)
        assert re.search(r"Your hand: .*▶", terminal.text)
        scores = re.findall(r"Scores: (.*)\.", terminal.text)[-1]
        terminal.shows(f"\n{scores}")
        terminal.enter("quit")
        assert terminal.exit_code() == 0
    with Terminal("play") as terminal:
        terminal.shows("Hand 2: Computer 1 deals")


def test_ctrl_c_stops_a_simulation_cleanly():
    with Terminal("simulate --hands 100000000 --jobs 2 --trace trace.jsonl") as terminal:
        terminal.wait_until(lambda: any(os.path.getsize(name) for name in os.listdir()))
        terminal.press(CTRL_C)
        assert terminal.exit_code() == 1
        assert terminal.text.endswith("Interrupted. Nothing was changed.\nhint: Type the command again.")
        assert "Traceback" not in terminal.text
    assert os.listdir() == []
