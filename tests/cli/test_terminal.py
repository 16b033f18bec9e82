"""Single commands on a terminal. The table has its own tests, in table/."""

import os

import pytest

from tests.support.nights import FIVE
from tests.support.terminal import CTRL_C, Terminal, needs_a_terminal

pytestmark = [pytest.mark.slow, needs_a_terminal]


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


def test_ctrl_c_stops_a_simulation_cleanly():
    with Terminal("simulate --hands 100000000 --jobs 2 --trace trace.jsonl") as terminal:
        terminal.wait_until(lambda: any(os.path.getsize(name) for name in os.listdir()))
        terminal.press(CTRL_C)
        assert terminal.exit_code() == 1
        assert terminal.text.endswith("Interrupted. Nothing was changed.\nhint: Type the command again.")
        assert "Traceback" not in terminal.text
    assert os.listdir() == []
