"""Card-by-card hands on a terminal: people with real cards, and `play`."""

import re
import socket

import pytest

from michigan_cli.cli.table.prompt import SECONDS_A_CARD
from tests.support.phones import Room
from tests.support.terminal import Terminal, needs_a_terminal

pytestmark = [pytest.mark.slow, needs_a_terminal]
KIM, LEE = "25qh 38c 4jd 69as", "37kh 24tc 29qd 3ts"
SHORT = "new Kim Lee --computers 2 --seed 7 --level steady"
DEALT = f"{SHORT}\nholds kim {KIM}\nholds lee {LEE}"
WAITING = "then press a key."


def test_a_run_marks_the_peoples_cards_and_the_next_waits_for_a_key(michigan):
    michigan.type(f"{DEALT}\nkeep")
    with Terminal("table") as table:
        table.asks(r"Lee leads \(c, d, h or s\):")
        table.enter("c")
        table.asks(WAITING)
        with pytest.raises(AssertionError):
            table.wait_until(lambda: WAITING not in table.text, seconds=3 * SECONDS_A_CARD)
        (run,) = re.findall(r"Lee leads ▶.*stop\.", " ".join(table.text.split()))
        for name, cards in re.findall(r"(\w+)(?: leads)? ([^,:]+)", run):
            assert all(card.startswith("▶") == (name in ("Kim", "Lee")) for card in cards.split())
        table.press(" ")
        table.wait_until(lambda: re.search(r"\b(?!Lee|Kim)\w+ leads", table.text))


@pytest.mark.parametrize("columns", [80, 50])
def test_a_hand_survives_a_kill_and_settles_only_when_the_table_says_so(michigan, columns):
    michigan(SHORT)
    with Terminal("table", columns) as table:
        table.asks("Kim, your 10 cards:")
        for line in (KIM, LEE, "k", "d"):
            asked = table.answer(line, hurry=True)
    with Terminal("table", columns) as table:
        table.asks(r"leads \(.*\):")
        assert "Run 1: Lee leads 2♦" in table.printed and "x is a known stop" in table.text
        suits = iter("hcds" * 20)
        while "Enter settles it" not in asked:
            assert "leads" in asked
            asked = table.answer(next(suits), hurry=True)
        assert "out!" in table.text and "WRONG=RIGHT" in table.text
        assert michigan.json("report")["hands_played"] == 0
        assert table.answer("") == "Kim, your 10 cards:"
        assert "Cards left:" in table.text
    assert michigan.json("report")["hands_played"] == 1


@pytest.mark.parametrize("rules", ["michigan", "british", "tripoley"])
def test_a_hand_of_play_its_review_and_the_next_deal(rules):
    with Terminal(f"play --seats 3 --seed 2 --level steady --rules {rules}") as table:
        table.asks("What is your name.")
        asked = table.answer("Ann", hurry=True)
        assert "Seed 2" in table.printed
        while "Type r to review hand 1." not in " ".join(table.lines):
            assert "hand 2" not in asked and "error:" not in table.text
            if "leads" in asked:
                assert re.search(r"Your hand: .*▶", " ".join(table.lines))
                line = re.findall(r"Legal leads: \S+ \((.)\)", table.text)[-1]
            else:
                line = "qd" if "stake" in asked else "k" if "widow" in asked else ""
            asked = table.answer(line, hurry=True)
        paging = table.answer("r")
        while "q stops" in paging:
            paging = table.answer("")
        assert "The widow:" in table.printed and "marks the choice made" in table.printed
        assert "Enter deals hand 2:" in asked or "stake" in asked
        table.enter("quit")
        assert table.exit_code() == 0
    with Terminal("play") as table:
        table.wait_until(lambda: "Hand 2: Bolt deals" in table.printed)


@pytest.mark.parametrize("columns", [80, 50])
def test_a_review_comes_a_page_at_a_time(michigan, columns):
    michigan.type(DEALT)
    michigan("table", ["k", *"sdhc" * 12])
    with Terminal("review", columns) as terminal:
        terminal.asks("q stops.")
        assert terminal.lines[0].startswith("Hand 1: Kim dealt") and "mattered most" in terminal.lines[1]
        terminal.enter("q")
        assert terminal.exit_code() == 0 and "out!" not in terminal.printed


LOCAL = "--address 127.0.0.1 --port 0"


@pytest.mark.parametrize(
    ("option", "keys"), [("--room", ""), ("", "room\r"), ("", "\x12")], ids=["option", "word", "key"]
)
def test_the_room_opens_beside_the_table_and_the_prompt_moves_on_with_the_last_hand(michigan, option, keys):
    michigan(SHORT)
    with Terminal(f"table {option} {LOCAL}") as table:
        table.asks("Kim, your 10 cards:")
        table.press(keys)
        table.shows("http://127.0.0.1:")
        table.asks("Kim, your 10 cards:")
        code = [line for line in table.printed.splitlines() if "▀" in line or "▄" in line]
        assert code and sum("▀" in line or "▄" in line for line in table.lines) == len(code)
        port = int(re.search(r"127.0.0.1:(\d+)", table.text)[1])
        socket.create_connection(("127.0.0.1", port)).close()
        michigan.type(f"holds lee {LEE}\nholds kim {KIM}")
        table.asks(r"uction\?")
        table.enter("quit")
        assert table.exit_code() == 0


@pytest.mark.parametrize("columns", [80, 50])
def test_a_phones_asking_for_a_seat_stays_above_the_prompt_until_it_is_answered(michigan, columns):
    michigan("new Ann Bob Cy")
    with Terminal(f"table --room {LOCAL}", columns) as table:
        table.shows("http://127.0.0.1:")
        room = Room(re.search(r"http://\S+", table.text)[0])
        room.seat(0, 1)
        room.phone().tap("sit", seat=1)
        for line in ("swap", "ah cy", ""):
            table.shows("asks for Bob's seat")
            table.answer(line)
        table.answer('room --free "Bob"')
        table.wait_until(lambda: "asks for" not in " ".join(table.text.split()))
        room.put_phones_away()
