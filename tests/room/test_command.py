"""`michigan room` at the terminal."""

import os
import re
import subprocess
import sys
from contextlib import nullcontext, suppress
from types import SimpleNamespace

import pytest
import segno

from michigan_cli.room import server
from michigan_cli.room.address import Where
from michigan_cli.room.keeper import HostOptions
from tests.support.phones import LOOPBACK, current_night, room_in_a_thread, room_process, wait_until

ROOM = f"room --address {LOOPBACK} --port 0"


@pytest.fixture
def closes_at_once(monkeypatch):
    monkeypatch.setattr(server.OpenRoom, "serve", lambda room: None)


def seats(michigan):
    return [player["name"] for player in michigan.json("status")["players"]]


def squares(lines):
    """The rows of a code that is drawn in half blocks, light on dark."""
    drawn = [line for line in lines if set(line) <= set(" ▄▀█") and line.strip()]
    rows = [[int(each in half) for each in line[4:-4]] for line in drawn for half in ("▄ ", "▀ ")]
    return rows[4:-5]


def squares_for(url):
    return list(map(list, segno.make_qr(url).matrix))


@pytest.mark.parametrize("columns", [80, 50])
def test_it_prints_the_address_and_its_qr_code(michigan, closes_at_once, columns):
    michigan("new Alice Bob --name friday")
    lines = michigan(ROOM, columns=columns).out.splitlines()
    (url,) = (line.strip() for line in lines if "http://" in line)
    assert squares(lines) == squares_for(url)
    assert lines[0] == "friday: Alice and Bob." and max(map(len, lines)) <= columns


def test_a_terminal_too_narrow_for_the_code_gets_no_broken_one(michigan, closes_at_once):
    michigan("new Alice Bob")
    reply = michigan(ROOM, columns=30)
    assert "cannot show the QR code" in reply.text and "█" not in reply.out


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
def test_the_code_is_black_on_white_even_without_colour_and_ctrl_c_closes_the_room(michigan):
    import pexpect
    import pyte

    michigan("new Alice Bob")
    words, env = ["-m", "michigan_cli", *ROOM.split()], os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with pexpect.spawn(sys.executable, words, env=env, encoding="utf-8", timeout=60) as terminal:
        terminal.expect("Ctrl-C")
        url = re.search(r"http://[\w.:/]+", terminal.before)[0]
        screen = pyte.Screen(80, 40)
        pyte.Stream(screen).feed(terminal.before)
        terminal.sendintr()
        terminal.expect("The room is closed, and the night is kept.")
        with suppress(pexpect.ExceptionPexpect):
            terminal.expect(pexpect.EOF)
        assert terminal.wait() == 0
    lines = [[cell for cell in row.values() if cell.data == "▄"] for _, row in sorted(screen.buffer.items())]
    shade = {"000000": 1, "ffffff": 0}
    rows = [
        [shade[getattr(cell, half)] for cell in line[4:-4]] for line in lines if line for half in ("bg", "fg")
    ]
    assert rows[4:-5] == squares_for(url)


@pytest.mark.slow
def test_json_is_one_flushed_line_and_another_night_can_be_served(michigan):
    michigan.type("new Alice Bob --name friday\nnew Xi Yo")
    with room_process("--night", "friday") as room:
        assert "Tap your name Alice Bob" in room.phone().look().text
        assert f"already open, at {room.url}" in michigan.run(f"{ROOM} --night friday").text
        with room_process("--night", michigan.json("status")["night"]) as second:
            assert "Tap your name Xi Yo" in second.phone().look().text and second.url != room.url


def test_with_no_night_it_opens_all_the_same(michigan, closes_at_once):
    assert "The first phone sets one up" in michigan(ROOM).text
    assert michigan.json("nights") == []


@pytest.mark.parametrize(
    ("people", "seats_asked", "computers"),
    [("A", None, 3), ("A B", None, 2), ("A B C", None, 0), ("A B C D E F G H I", None, 0), ("A B", 7, 5)],
)
def test_with_no_pack_computers_fill_the_table(michigan, people, seats_asked, computers):
    with room_in_a_thread(options=HostOptions(program_deals=True, seats=seats_asked)) as room:
        phone = room.phone()
        assert 'value="yes" checked' in phone.look().html
        phone.tap("set-up", names=people.replace(" ", "\n"), deal=["yes"])
    assert seats(michigan)[: len(people.split())] == people.split()
    assert len(current_night().view().cast.computers) == computers
    assert current_night().read().state.new.program_deals


def test_the_deal_changes_hands_between_hands_only(michigan, closes_at_once):
    michigan.type("new Alice Bob\nclaim qd bob")
    assert michigan.run(f"{ROOM} --deal").code == 1
    michigan("settle 0 2")
    michigan(f"{ROOM} --deal")
    assert seats(michigan) == ["Alice", "Bob"]
    assert "The program deals. To go back to real cards, add --no-deal." in michigan(ROOM).text
    assert "The program deals" not in michigan(f"{ROOM} --no-deal").text
    michigan("claim qd bob")


@pytest.mark.parametrize(
    "options",
    ["--deal --no-deal", "--seats 4", "--free alice", "--port 70000", "--hostname a/b", "--night none"],
)
def test_wrong_options_open_no_room(michigan, closes_at_once, options):
    michigan("new Alice Bob")
    michigan.refuses(f"room --address {LOOPBACK} {options}")


@pytest.mark.parametrize("held", [True, False])
@pytest.mark.parametrize(
    ("system", "hold"), [("linux", "running"), ("darwin", "running"), ("win32", "presenting")]
)
def test_the_computer_is_held_awake_or_the_host_is_told(monkeypatch, system, hold, held):
    asked, told = [], []
    mode = nullcontext(SimpleNamespace(active=held))
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform=system))
    for name in ("running", "presenting"):
        monkeypatch.setattr(f"wakepy.keep.{name}", lambda name=name, **options: asked.append(name) or mode)
    with server.open_room(None, Where(LOOPBACK, 0), HostOptions(), told.append) as room:
        room.server.should_exit = True
        room._replace(for_phones=True).serve()
    assert asked == [hold] and any("cannot be held awake" in text for text in told) != held


def test_the_real_wakepy_takes_the_request_and_says_whether_it_holds(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    told = []
    with server.open_room(None, Where(LOOPBACK, 0), HostOptions(), told.append) as room:
        room.server.should_exit = True
        room._replace(for_phones=True).serve()
    assert told == []


@pytest.mark.parametrize(("command", "typed"), [(ROOM, []), ("table", [ROOM])])
def test_the_host_is_told_what_no_hold_can_prevent(michigan, closes_at_once, command, typed):
    michigan("new Alice Bob")
    assert "plugged in with its lid open" in michigan(command, typed).text


def test_if_no_phone_comes_it_says_what_to_check(michigan, monkeypatch):
    assert server.LONELY_SECONDS == 30
    monkeypatch.setattr(server, "LONELY_SECONDS", 0)
    michigan("new Alice Bob")
    with room_in_a_thread() as room:
        (advice,) = wait_until(lambda: room.told)
        assert all(word in advice for word in ("No phone has come", "firewall", "guest network", "VPN"))
        assert not room.live.visited
        room.phone().look()
        assert room.live.visited


@pytest.mark.slow
def test_no_other_command_loads_the_servers_libraries(michigan):
    michigan("new Alice Bob")
    script = "import sys, michigan_cli; michigan_cli.main(['swap']); michigan_cli.main(['room', '--help'])"
    run = [sys.executable, "-c", f"{script}; print(*sys.modules)"]
    loaded = set(subprocess.run(run, capture_output=True, encoding="utf-8", check=True).stdout.split())
    assert "tinydb" in loaded
    assert not loaded & {"starlette", "uvicorn", "sse_starlette", "jinja2", "segno", "psutil", "wakepy"}
