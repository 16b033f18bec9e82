"""`fix` in a shell and at the table: the card, the question which hand, and the form."""

import pytest

from tests.support.nights import FIVE, ONE_HAND, TWO_HANDS, column
from tests.support.terminal import ENTER, Terminal, needs_a_terminal

ESC, DOWN, RIGHT, BACKSPACE = "\x1b", "\x1b[B", "\x1b[C", "\x7f"
TRIPOLEY = "new Ann Ben Cy Di Ed --rules tripoley\nbet all 2\nsettle 0 1 2 3 4 poker=ben"


@pytest.mark.parametrize(
    ("before", "command", "nets"),
    [
        (TWO_HANDS, "fix 1 ah=eve", [-9, -4, 3, -5, -9]),
        (TWO_HANDS, "fix 1 qd=none", [-15, -4, 9, 1, -15]),
        (TWO_HANDS, "fix eve=1", [-9, -4, 1, 1, -13]),
        (TWO_HANDS, "fix 1 qd=eve eve=1 widow=dan:5", [-10, -7, 3, -4, -6]),
        (TWO_HANDS + "end", "fix 1 ah=eve", [-9, -4, 3, -5, -9]),
        (FIVE + "claim qd alice", "fix qd=bob", [-8, 2, -4, -4, -4]),
    ],
)
@pytest.mark.parametrize("at_table", [False, True])
def test_a_fix_says_only_what_was_wrong_and_is_one_undo(michigan, before, command, nets, at_table):
    michigan.type(before)
    was = michigan.nets()
    reply = michigan("table", [command]) if at_table else michigan(command)
    assert (michigan.nets(), reply.err) == (nets, "")
    michigan("undo")
    assert michigan.nets() == was


def test_without_a_terminal_bare_fix_shows_the_hand(michigan):
    michigan.type(TWO_HANDS)
    before = michigan.stored()
    assert "Q♦ Alice (6)" in michigan("fix 1").text and "Hand 2: Bob dealt" in michigan("fix").text
    assert michigan.json("fix 1")["said"][0] == "Hand 1: Alice dealt."
    assert michigan.stored() == before
    michigan.refuses("fix 7")


def test_a_script_is_refused_where_two_hands_fit(michigan):
    michigan.type(ONE_HAND + "claim kc dan")
    assert "fix 1, or fix 2" in michigan.refuses("fix ah=eve", ["1"]).err


@pytest.mark.parametrize(("hand", "eve"), [("1", -6), ("2", 0)])
def test_a_terminal_asks_which_hand(michigan, on_terminal, hand, eve):
    michigan.type(ONE_HAND + "claim kc dan")
    assert "Which hand?" in michigan("fix ah=eve", ["3", hand]).text
    assert michigan.nets()[-1] == eve


def fill_in(michigan, keys, columns=80, shown=""):
    """Bare `fix` in a shell, on a terminal of 24 lines."""
    with Terminal("fix", columns) as terminal:
        terminal.shows("Esc changes nothing.")
        terminal.press(keys[:-1])
        terminal.shows(shown)
        assert terminal.lines[0].startswith("Hand ")
        terminal.press(keys[-1])
        assert terminal.exit_code() == 0
        return terminal.text


@pytest.mark.slow
@needs_a_terminal
class TestTheForm:
    @pytest.mark.parametrize("columns", [80, 50])
    @pytest.mark.parametrize(
        ("before", "keys", "shown", "one_line"),
        [
            (TWO_HANDS, "k1", "New scores: Carol +3 → +1, Eve -15 → -13.", "fix eve=1"),
            (TWO_HANDS, "<c5", "Eve (was nobody)", "fix 1 ah=eve"),
            (TWO_HANDS, f"<{DOWN}41{RIGHT}", "Price 2", "fix 1 widow=dan:2"),
            (TWO_HANDS, "<b512", "Price 12", "fix 1 widow=eve:12"),  # Eve is 5 in a pot's row too
            (TWO_HANDS + "fix widow=dan:3", "b2", "2 Bob swaps, 3 Carol buys", "fix widow=swap"),
            (TWO_HANDS, f"g0k9{BACKSPACE}i4", "Enter saves.", "fix alice=0 carol=4"),
            (TRIPOLEY, "o23", "Ben and Cy (was Ben)", "fix poker=ben poker=cy"),
            (TRIPOLEY, "c12t1", "Ed 1 (was 4)", "fix bet=ann:12 ed=1"),
            (TWO_HANDS, "l", "▶ l This hand never happened", "drop 2"),
            (TWO_HANDS, "m", "Enter does that.", "skip --hand 2"),
            (TWO_HANDS + "penalty dan eve 2\nsettle 0 1 1 1 1", "l1", "taken out", "undo 7"),
        ],
    )
    def test_it_comes_to_the_same_as_the_words(self, michigan, columns, before, keys, shown, one_line):
        michigan.type(before)
        was = michigan.json("status")
        fill_in(michigan, keys + ENTER, columns, shown)
        saved = michigan.json("status")
        michigan("undo")
        assert michigan.json("status") == was != saved
        michigan(one_line)
        assert michigan.json("status") == saved

    def test_esc_changes_nothing_and_enter_saves_nothing_impossible(self, michigan):
        michigan.type(TWO_HANDS)
        before = michigan.stored()
        assert fill_in(michigan, f"k1g0{ENTER}{ESC}", 50, "Only one player") == "Nothing was changed."
        assert michigan.stored() == before

    def test_a_missing_hand_goes_in_after_the_last(self, michigan):
        michigan.type(TWO_HANDS)
        said = fill_in(michigan, f"n{ENTER}", 80, "missing after")
        assert "A hand goes in as hand 3" in said and "Later hands" not in said
        assert "Later hands move down one" in michigan("skip --hand 3").text

    def test_wrong_stacks_lead_to_a_count(self, michigan):
        michigan.type(TWO_HANDS)
        with Terminal("fix") as terminal:
            terminal.shows("Esc changes nothing.")
            terminal.enter("o")
            terminal.asks(r"Alice's stack \(it should be 41\)\? \[skip\]")

    def test_a_hand_that_was_changed_meanwhile_is_not_saved_over(self, michigan):
        michigan.type(TWO_HANDS)
        with Terminal("fix") as terminal:
            terminal.shows("Esc changes nothing.")
            michigan("fix eve=5")
            before = michigan.stored()
            terminal.enter("k1")
            assert terminal.exit_code() == 1 and "Meanwhile the host entered" in terminal.text
        assert michigan.stored() == before

    def test_at_the_table_the_board_comes_back_with_the_new_scores(self, michigan):
        michigan.type(TWO_HANDS)
        with Terminal("table", 50) as table:
            table.asks("michigan>")
            table.answer("fix\rk1", after="Scores:")
            assert table.lines[0].startswith("╭─ Hand 3") and "Eve -15 → -13" in table.text
        assert column(michigan.json("status"), "net")[-1] == -13
