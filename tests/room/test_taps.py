"""A tap counts once, and nothing that counts lives in the server."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from michigan_cli.room import app
from tests.support.nights import NAMES
from tests.support.phones import ALICE, BOB, CAROL, LOOPBACK, PATIENCE, room_process, wait_until

TRIPOLEY = "new Alice Bob Carol --rules tripoley"
BET = {"do": "bet", "id": "same", "amounts": {ALICE: 2}}


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: job(), jobs))


def test_a_repeated_tap_counts_once(room_of, michigan):
    alice = room_of(TRIPOLEY).phone(ALICE)
    assert at_once(*[lambda: alice.send(**BET)] * 6) == [(200, "")] * 6
    assert michigan.nets() == [-11, -9, -9]
    alice.send(**BET | {"id": "another"})
    assert michigan.nets() == [-13, -9, -9]


def test_a_repeat_of_a_refused_tap_does_not_go_in_once_the_way_is_clear(room_of, michigan):
    alice = room_of("new Alice Bob Carol\nclaim qd bob").phone(ALICE)
    claim = {"do": "claim", "id": "same", "pot": "qd", "seats": [ALICE], "question": alice.screen.question}
    assert alice.send(**claim)[0] == 409
    michigan("undo")
    assert alice.send(**claim)[0] == 409
    assert michigan.nets() == [0, 0, 0]


def test_one_id_from_two_people_is_two_taps(room_of, michigan):
    for phone in room_of(TRIPOLEY).seat(ALICE, BOB):
        phone.tap(**BET | {"amounts": {phone.seat: 2}})
    assert michigan.nets() == [-11, -11, -9]


@pytest.mark.parametrize("meanwhile", ["misdeal", "new --again", "settle 0 1 2\ndrop 1\nsettle 1 0 2"])
def test_a_stale_tap_gets_a_plain_message_and_the_fresh_view(room_of, michigan, meanwhile):
    bob = room_of("new Alice Bob Carol\nswap").phone(BOB)
    asked = bob.screen.question
    michigan.type(meanwhile)
    before = michigan.json("history")
    status, said = bob.send("claim", pot="qd", seats=[BOB])
    assert (status, said.startswith("The table has moved on")) == (409, True)
    assert bob.screen.question != asked and michigan.json("history") == before
    assert bob.send("claim", pot="qd", seats=[BOB])[0] == 200


def test_eight_taps_and_the_hosts_entry_at_once_all_count(room_of, michigan):
    phones = room_of(f"new {' '.join(NAMES[:8])}").seat(*range(8))
    taps = [
        lambda p=phone: p.send("left", seat=p.seat, count=p.seat % 4 + bool(p.seat))[0] for phone in phones
    ]
    assert at_once(*taps, lambda: michigan("penalty bob carol 10").code) == [200] * 8 + [0]
    assert michigan.nets() == [-8 + 19, -4 - 2 - 10, -4 - 3 + 10, -8, -5, -6, -7, -8]


def test_of_two_claims_of_one_pot_at_once_one_counts(room_of, michigan):
    phones = room_of().seat(BOB, CAROL)
    answers = at_once(*(lambda p=phone: p.send("claim", pot="qd", seats=[p.seat])[0] for phone in phones))
    assert sorted(answers) == [200, 409]
    assert sorted(michigan.nets()) == [-8, -4, 0]


def test_a_stream_starts_with_the_whole_view_and_beats_while_nothing_happens(room_of, michigan, monkeypatch):
    monkeypatch.setattr(app, "BEAT_SECONDS", 0.05)
    room = room_of()
    sleeper, bob = room.seat(ALICE, BOB)
    bob.tap("claim", pot="qd", seats=[BOB])
    stream = sleeper.listen()
    assert "Bob takes 4 from Q♦" in stream.next_screen().text
    assert stream.next_event()[0] == "beat"
    stream.close()
    wait_until(lambda: not room.live.streams)


@pytest.mark.slow
def test_killing_the_server_loses_nothing_and_phones_carry_on_in_their_seats(michigan):
    michigan(TRIPOLEY)
    with room_process() as first:
        alice, bob = first.seat(ALICE, BOB)
        alice.tap(**BET)
        bob.tap("claim", pot="ah", seats=[BOB])
        (undo,) = bob.screen.offers("take-back")
        assert bob.send(**undo)[0] == 202
        undo = bob.asked.taps[0]
        assert bob.send(**undo, id="undo") == (200, "")
        first.process.kill()
        first.process.wait()
        with room_process("--port", first.port) as second:
            assert second.url == first.url
            assert alice.send(**BET) == (200, "")
            assert bob.send(**undo, id="undo") == (200, "")
            bob.tap("claim", pot="jh", seats=[BOB])
            assert "Alice has a phone" in second.phone().look().text
    assert michigan.nets() == [-11, -6, -9]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one child process")
def test_ctrl_c_ends_the_room_cleanly_with_phones_connected_and_one_stalled(michigan):
    michigan(TRIPOLEY)
    with room_process() as room:
        streams = [phone.listen() for phone in room.seat(ALICE, BOB, CAROL)]
        for stream in streams:
            stream.next_screen()
        url = urlsplit(room.url)
        stalled = socket.create_connection((LOOPBACK, url.port))
        head = (
            f"POST {url.path}tap HTTP/1.1|Host: {url.netloc}|Origin: http://{url.netloc}|Content-Length: 9||"
        )
        stalled.sendall(head.replace("|", "\r\n").encode())
        room.phone()
        room.process.send_signal(signal.SIGINT)
        assert room.process.communicate(timeout=PATIENCE) == ("", "")
        assert room.process.returncode == 0
        stalled.close()
