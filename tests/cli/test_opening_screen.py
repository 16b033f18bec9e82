"""The opening's keys, and how it looks on a real terminal."""

import io

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.opening import OpeningScreen
from michigan_cli.club.opening import opening_after
from michigan_cli.club.starting import this_evening
from michigan_cli.game.rules import PRESETS
from michigan_cli.store.rooms import RoomFile
from michigan_cli.store.shelf import Shelf
from tests.club.weeks import names, night, owes
from tests.support.nights import NAMES, column
from tests.support.phones import Room, current_night
from tests.support.terminal import CTRL_C, ENTER, UP, Terminal, needs_a_terminal, pasted

DOWN, RIGHT, LEFT, ESC = "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"
LAST_WEEK = "new Ann Ben Gran --chips 50 --chip-value 10¢\nsettle 0 2 3"


def after(keys):
    """What the screen gives for these keys. Ctrl-C follows, for a screen that is still open."""
    screen = OpeningScreen(Canvas(io.StringIO()), opening_after(Shelf.of_nights().current()), this_evening())
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys + CTRL_C)
        return screen.run()


@pytest.fixture
def last_week(michigan):
    night(michigan, "--chip-value 10¢", Ann=-1, Joe=1)
    michigan.type(f"{LAST_WEEK}\nend")


@pytest.mark.parametrize(
    ("keys", "people"),
    [
        ("", "Ann Ben Gran"),
        ("yes", "Ann Ben Gran"),
        ("3", "Ann Ben"),
        ("24", "Ann Gran Joe"),
        ("9", "Ann Ben Gran"),
        (f"{RIGHT} ", "Ann Gran"),
        (f"Kate{ENTER}", "Ann Ben Gran Kate"),
        (f"+joe{ENTER}", "Ann Ben Gran Joe"),
        (f"Katx\x7fe{ENTER}<<", "Ann Kate Ben Gran"),
        (f"{pasted('Xi, Yo')}{ENTER}", "Ann Ben Gran Xi Yo"),
        ("<>>", "Ben Gran Ann"),
    ],
)
def test_who_is_here(last_week, keys, people):
    assert after(keys + ENTER).people == tuple(people.split())


@pytest.mark.parametrize("keys", ["", f"quit{ENTER}", f"12{ENTER}", f"paid{ENTER}", f"-x{ENTER}{ENTER}"])
def test_these_begin_nothing(last_week, keys):
    assert after(keys) is None


def test_the_game_is_changed_row_by_row(last_week):
    keys = f"{DOWN} {LEFT}{DOWN}none{ENTER}{DOWN}x{ENTER}\x7f0.5{ENTER}{DOWN}2{DOWN} {ENTER}"
    game = after(keys).game
    assert (game.rules, game.chips, game.chip_value.shown()) == (list(PRESETS.values())[-1], None, "$0.50")
    assert (len(game.computers), game.program_deals) == (2, True)


@pytest.mark.parametrize(
    ("keys", "carries", "paid"),
    [
        (DOWN * 2 + " ", True, []),
        (DOWN * 2 + f"y{ENTER}yes{ENTER}", True, []),
        (DOWN * 2 + f" n{ENTER}", False, []),
        (UP + f"Yvonne{ENTER}", False, []),
        (DOWN * 3 + " ", False, [0, 1]),
        (DOWN * 3 + f"y{ENTER}{DOWN} ", False, [1]),
        (UP + RIGHT, False, [1]),
    ],
)
def test_the_pots_and_the_debts(last_week, keys, carries, paid):
    chosen = after(keys + ENTER)
    assert (chosen.carries, chosen.paid) == (carries, {chosen.debts[place] for place in paid})


def test_only_a_night_that_was_left_open_can_be_played_on_in(michigan, hours_pass):
    michigan.type(LAST_WEEK)
    hours_pass(200)
    assert after(UP + ENTER) == "play on"


# On a terminal


@pytest.fixture
def a_week_ago(michigan, hours_pass):
    """Types the lines as of then, for a program that runs on the real clock."""

    def type_then(lines):
        hours_pass(-7 * 24)
        michigan.type(lines)
        hours_pass(7 * 24)

    return type_then


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize("columns", [80, 50])
def test_nine_people_and_what_to_press_are_on_one_screen(michigan, a_week_ago, columns):
    people = ("Mary Ann Featherstonehaugh", "[b]ob", *NAMES[2:])
    a_week_ago("new " + " ".join(f'"{name}"' for name in people) + " --chip-value 10¢\nsettle 012341234")
    with Terminal("new --again", columns) as terminal:
        terminal.shows("Enter begins the night.")
        assert all(f"[x] {name}" in terminal.text for name in people) and "Pots left" in terminal.text
        terminal.press(UP)
        terminal.shows("Ivy pays")
        terminal.press(f" 2Kate{ENTER}{ENTER}")
        assert terminal.exit_code() == 0 and "Ivy paid" in terminal.printed
        assert "Not here tonight: [b]ob." in terminal.printed
    assert column(michigan.json("status"), "name") == [people[0], *people[2:], "Kate"]
    assert not any(line.startswith("Ivy") for line in owes(michigan))


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize(("command", "code"), [("new --again", 0), ("settle 0 1 1", 1)])
def test_esc_changes_nothing(michigan, a_week_ago, command, code):
    a_week_ago(LAST_WEEK)
    before = michigan.stored()
    with Terminal(command) as terminal:
        terminal.shows("Who is here")
        terminal.press(f"2{DOWN * 3} {ESC}")
        assert terminal.exit_code() == code
    assert michigan.stored() == before


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize(("keys", "hands"), [(ENTER, [1, 1]), (UP + ENTER, [2])], ids=["begin", "play on"])
def test_an_entry_goes_into_the_night_that_is_chosen(michigan, a_week_ago, keys, hands):
    a_week_ago(LAST_WEEK)
    with Terminal("settle 0 1 1") as terminal:
        terminal.shows("Play on in")
        terminal.press(keys)
        assert terminal.exit_code() == 0
    assert [one["hands"] for one in michigan.json("nights")] == hands


@pytest.mark.slow
@needs_a_terminal
def test_the_options_are_filled_in_and_a_near_name_is_asked_about(michigan, last_week):
    with Terminal("new --again --name next --rules british --dealer joe") as terminal:
        terminal.shows("British, 50 chips")
        terminal.press(f"Joey{ENTER}{ENTER}")
        terminal.asks(r"Is that Joe, who has played before\?")
        terminal.enter("yes")
        assert terminal.exit_code() == 0
    status = michigan.json("status")
    assert (status["night"], status["dealer"], len(status["pots"])) == ("next", "Joe", 5)


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize(("command", "goes_on"), [("room", "Ctrl-C"), ("table --room", "at this table too")])
def test_the_phones_have_it_while_the_terminal_waits_and_then_the_terminal_goes_on(
    michigan, a_week_ago, command, goes_on
):
    a_week_ago(LAST_WEEK)
    with Terminal(f"{command} --address 127.0.0.1 --port 0") as terminal:
        terminal.shows("Esc leaves it to the phones.")
        room = Room(RoomFile().read().url)
        room.phone().begin_the_next(who=["Ann", "Kate"])
        room.put_phones_away()
        terminal.shows(goes_on)
        terminal.shows("Ann and Kate")


@pytest.mark.slow
@needs_a_terminal
def test_a_line_that_was_begun_in_the_night_before_is_not_entered_in_the_next(michigan, last_week):
    with Terminal("table") as terminal:
        terminal.shows("Who is here")
        terminal.press(ESC)
        terminal.asks("michigan>")
        terminal.press("undo")
        terminal.shows("michigan> undo")
        michigan("new --carry")
        terminal.press(ENTER)
        terminal.shows("so it was not entered")
    assert any(michigan.json("status")["pots"].values())


@pytest.mark.slow
@needs_a_terminal
def test_the_opening_has_the_last_word_on_who_deals(michigan, last_week):
    with Terminal("room --address 127.0.0.1 --port 0 --deal") as terminal:
        terminal.shows("the program deals")
        terminal.press(f"{DOWN} {DOWN * 4} {ENTER}")
        terminal.shows("Ctrl-C")
        terminal.press(CTRL_C)
        assert terminal.exit_code() == 0 and "The room is closed" in terminal.printed
    assert len(michigan.json("history")) == 1 and not current_night().view().program_deals


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize(("keys", "nights"), [(ENTER, 3), (ESC, 2)], ids=["enter", "esc"])
@pytest.mark.parametrize(
    ("command", "goes_on"), [("table", "michigan>"), ("room --address 127.0.0.1 --port 0 --deal", "Ctrl-C")]
)
def test_table_and_room_begin_with_it_and_go_on_either_way(
    michigan, last_week, command, goes_on, keys, nights
):
    with Terminal(command) as terminal:
        terminal.shows("Who is here")
        terminal.press(keys)
        terminal.shows(goes_on)
    assert len(names(michigan)) == nights
