"""Nobody gets in: Host, Origin, the code, the cookie and the limits."""

import http.client
import re
from urllib.parse import urlsplit

import pytest

from michigan_cli.room import door
from michigan_cli.room.door import FREE_GUESSES, SECONDS_A_GUESS, Guesses, fresh_code
from tests.support.phones import ALICE, BOB, LOOPBACK, PATIENCE, wait_until

PATHS = ("", "board", "stream", "report", "review-1", "qr.svg", "room.js", "sheet/rules")
SIT = {"id": "a", "question": "", "do": "sit", "seat": ALICE}


def test_a_request_for_another_host_is_turned_away_though_its_origin_matches(room_of):
    room = room_of()
    phone, other = room.phone(), f"elsewhere.test:{urlsplit(room.url).port}"
    headers = {"Host": other, "Origin": f"http://{other}"}
    assert {phone.client.head(path, headers=headers).status_code for path in PATHS} == {421}
    assert phone.client.post("tap", json=SIT, headers=headers).status_code == 421
    assert "has a phone" not in phone.look().text


@pytest.mark.parametrize("origin", ["http://elsewhere.test", f"http://{LOOPBACK}:1", "null", None])
def test_a_tap_must_come_from_the_rooms_own_page(room_of, origin):
    phone = room_of().phone()
    request = phone.client.build_request("POST", "tap", json=SIT, headers={"Origin": origin or ""})
    if origin is None:
        del request.headers["Origin"]
    else:
        assert phone.client.head("stream", headers={"Origin": origin}).status_code == 403
    assert phone.client.send(request).status_code == 403
    assert "has a phone" not in phone.look().text


def test_nothing_is_served_without_the_code(room_of):
    room = room_of()
    phone, code = room.phone(), urlsplit(room.url).path.strip("/")
    root = room.url.removesuffix(f"{code}/")
    for path in (*PATHS, *(f"wrongone/{path}" for path in PATHS), code[:-1], "é" * 8):
        response = phone.client.get(root + path)
        assert (response.status_code, code in response.text) == (404, False)
    assert phone.client.get(root + code.upper()).headers["location"] == f"/{code}/"


def test_the_board_is_found_in_capitals(room_of):
    room = room_of()
    for typed in ("Board", "board/"):
        assert room.phone().client.get(typed).headers["location"] == f"{urlsplit(room.url).path}board"


def test_codes_are_random_and_one_stands_until_a_new_one_is_asked_for(room_of):
    assert len({fresh_code() for _ in range(200)}) == 200
    first = room_of("new Alice Bob")
    first.phone(ALICE)
    second, third = room_of("new Alice Bob", port=None), room_of("", new_code=True)
    assert first.url == second.url and urlsplit(third.url).path != urlsplit(first.url).path
    assert not third.live.snapshot.room.seats


def test_a_visitor_opens_no_players_sheet(room_of):
    room = room_of()
    names = room.phone(ALICE).every_sheet()
    visitor = room.phone()
    assert {name for name in names if visitor.read(f"sheet/{name}").is_success} == {"rules", "invite", "join"}


def test_wrong_guesses_are_slowed_and_the_seated_play_on(room_of, monkeypatch):
    monkeypatch.setattr(door, "SECONDS_A_GUESS", 3600)
    room = room_of()
    alice, stranger = room.phone(ALICE), room.phone()
    guesses = [stranger.client.get(f"../guess{n:03}/").status_code for n in range(FREE_GUESSES + 2)]
    assert guesses == [404] * FREE_GUESSES + [429, 429]
    assert stranger.client.get("").status_code == 429  # or a right guess would show itself at once
    alice.tap("claim", pot="qd", seats=[ALICE])


def test_a_guesser_earns_one_guess_at_a_time_and_an_old_page_costs_one():
    now = [0.0]
    guesses = Guesses(lambda: now[0])
    for number in range(FREE_GUESSES):
        guesses.note_wrong("guesser", str(number))
        guesses.note_wrong("old page", "the same")
    assert [guesses.must_wait(device) for device in ("guesser", "old page", "other")] == [True, False, False]
    now[0] += SECONDS_A_GUESS
    assert not guesses.must_wait("guesser")
    guesses.note_wrong("guesser", "one more")
    assert guesses.must_wait("guesser")


def test_a_seat_is_a_random_cookie_that_no_script_reads_and_no_file_holds(room_of, michigan):
    room = room_of()
    alice, bob = room.seat(ALICE, BOB)
    cookie = alice.client.cookies["seat"]
    assert len(cookie) == 32 and cookie != bob.client.cookies["seat"]
    attributes = set(alice.client.get("").headers["set-cookie"].split("; "))
    assert {f"seat={cookie}", "HttpOnly", "SameSite=lax", f"Path={urlsplit(room.url).path}"} <= attributes
    stored = (path.read_bytes() for path in michigan.home.rglob("*.json"))
    assert not any(cookie.encode() in data for data in stored)


@pytest.mark.parametrize("cookie", ["", "seat=1"])
def test_a_browser_without_the_rooms_cookie_gets_no_seat(room_of, cookie):
    phone = room_of().phone()
    response = phone.client.post("tap", json=SIT, headers={"Cookie": cookie})
    assert (response.status_code, response.json()["said"][1]) == (400, "Allow cookies.")


def test_the_page_loads_one_script_and_one_style_sheet_and_nothing_from_outside(room_of):
    phone = room_of().phone()
    page = phone.read("")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert page.headers["cache-control"] == "no-store"
    linked = re.findall(r'(?:src|href)="([^"]*)"', page.text)
    assert linked == ["icon.svg", "room.css", "room.js"]
    assert not any(re.search(r"https?://|@import", phone.read(name).text) for name in linked[1:])


def test_a_body_past_16_kb_is_refused(room_of):
    phone = room_of().phone(ALICE)
    assert phone.client.post("tap", content=b" " * 16384).status_code == 400
    assert phone.client.post("tap", content=b" " * 16385).status_code == 413
    assert phone.client.post("tap", content=iter([b" " * 16384, b" "])).status_code == 413


def test_a_body_that_is_announced_as_too_long_is_not_waited_for(room_of):
    url = urlsplit(room_of().url)
    connection = http.client.HTTPConnection(LOOPBACK, url.port, timeout=PATIENCE)
    headers = {"Origin": f"http://{url.netloc}", "Content-Length": "1000000"}
    connection.request("POST", f"{url.path}tap", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_streams_past_64_are_refused_until_one_ends(room_of):
    room = room_of()
    alice, crowd = room.phone(ALICE), room.phone()
    crowd.client.cookies.clear()
    wait_until(lambda: not room.live.streams)
    streams = [crowd.listen() for _ in range(64)]
    assert {stream.response.status_code for stream in streams} == {200}
    assert alice.listen().response.status_code == 503
    assert alice.send("claim", pot="qd", seats=[ALICE])[0] == 200
    streams[0].close()
    wait_until(lambda: len(room.live.streams) < 64)
    assert "You take 4 from Q♦" in alice.look().text


def test_a_phones_fifth_tab_replaces_its_first_so_that_a_tap_has_a_connection(room_of):
    room = room_of()
    alice = room.phone(ALICE)
    wait_until(lambda: not room.live.streams)
    tabs = [alice.listen() for _ in range(5)]
    assert len(room.live.streams) == 4
    assert wait_until(lambda: tabs[0].next_event()[0] == "replaced")


NONSENSE = [
    b"\xff",
    b"[]",
    b"[" * 9000,
    b'{"id": "no spaces", "question": "", "do": "keep"}',
    b'{"id": "a", "question": null, "do": "keep"}',
    *(
        b'{"id": "a", "question": "1.0.0", %s}' % rest
        for rest in (
            b'"do": "rename"',
            b'"do": "join", "name": "\\ud800"',
            b'"do": "join", "name": "Dee", "after": 99',
            b'"do": "fine", "seat": 0, "to": "0", "chips": 1',
            b'"do": "fine", "seat": 99, "to": "all", "chips": 1',
            b'"do": "rebuy", "seat": 0, "chips": 0',
            b'"do": "leave", "seat": 99',
            b'"do": "fix", "hand": 9',
            b'"do": "fix", "hand": 1, "values": {"dealer": 99, "pot:ah": [99]}',
            b'"do": "winners", "hand": 1, "pot": "2c", "seats": [0]',
            b'"do": "drop", "hand": 0',
            b'"do": "count", "stacks": {"99": 1}',
            b'"do": "recount", "hand": 9, "seat": 99, "count": 0',
            b'"do": "pot", "hand": 9, "pot": "2c", "at_once": true',
            b'"do": "share", "hand": 9, "pot": "ah", "seats": [99]',
            b'"do": "paid", "line": ["", "Bob", "x", 0]',
            b'"do": "unpay", "payment": "1"',
            b'"do": "let-in", "number": 1',
            b'"do": "stand-in", "seat": 99',
            b'"do": "free", "seat": 99',
            b'"do": "begin", "who": ["Alice", "Bob"]',
            b'"do": "night-back"',
            b'"do": "take-back", "number": -5',
            b'"do": ["keep"]',
            b'"do": "left", "seat": 0, "count": -1',
            b'"do": "left", "seat": 0, "count": 1.5',
            b'"do": "left", "seat": 0, "count": true',
            b'"do": "left", "seat": 99, "count": 1',
            b'"do": "bid", "seat": 1, "chips": 1000001',
            b'"do": "claim", "hand": 1, "pot": "qd", "seats": []',
            b'"do": "claim", "hand": 1, "pot": "qd", "seats": [0, 99]',
            b'"do": "claim", "hand": 1, "pot": "\\ud800", "seats": [0]',
            b'"do": "claim", "hand": 1, "pot": "2c", "seats": [0]',
            b'"do": "stake", "seat": 0, "amounts": {}',
            b'"do": "bet", "amounts": {"x": 1}',
            b'"do": "holds", "seat": 0, "cards": ["zz"]',
            b'"do": "lead", "seat": 99, "card": "2c"',
            b'"do": "sit", "seat": -1',
            b'"do": "take-back", "number": 1',
        )
    ),
]


def test_a_tap_that_makes_no_sense_is_refused_in_words(room_of, michigan):
    alice = room_of().phone(ALICE)
    question = alice.screen.question.encode()
    for number, body in enumerate(NONSENSE):
        response = alice.client.post(
            "tap", content=body.replace(b"1.0.0", question).replace(b'"a"', b'"a%d"' % number)
        )
        assert response.status_code in (400, 409), body
        assert {text[-1] for text in response.json()["said"]} == {"."}
    assert len(michigan.json("history")) == 1
