"""Rooms on the loopback address, and phones that speak to them over HTTP as the page's script does."""

import json
import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser
from urllib.parse import urlsplit

import httpx

from michigan_cli.night.files import read_data, whole
from michigan_cli.night.night import Night
from michigan_cli.night.stored import add_night
from michigan_cli.room.address import Where
from michigan_cli.room.server import open_room
from michigan_cli.store.shelf import Shelf

LOOPBACK = "127.0.0.1"
PATIENCE = 60
# Loading certificates for every client would take most of a test's time, and the room has no use for them.
_CLIENT = {"verify": False, "trust_env": False, "timeout": PATIENCE}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


class Screen(HTMLParser):
    """What a view shows, and what its buttons and forms would send."""

    def __init__(self, html):
        super().__init__()
        self.html, self.question, self.taps, self.forms = html, "", [], []
        self._parts, self._in_sheet, self._sheets = [], False, []
        self.feed(html)
        self.text = " ".join("".join(self._parts).split())
        self.sheets = " ".join("".join(self._sheets).split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self._in_sheet |= tag == "dialog"
        if tag == "main":
            self.question = attributes.get("data-question", "")
        if "data-tap" in attributes:
            tap = json.loads(attributes["data-tap"])
            (self.forms if tag == "form" else self.taps).append(tap)

    def handle_data(self, data):
        (self._sheets if self._in_sheet else self._parts).append(data)

    def offers(self, do):
        return [tap for tap in self.taps + self.forms if tap["do"] == do]


class Stream:
    def __init__(self, phone, path):
        self._phone = phone
        self.response = phone.client.send(phone.client.build_request("GET", path), stream=True)
        self._lines = self.response.iter_lines()

    def next_event(self):
        name = next(line for line in self._lines if line.startswith("event: ")).removeprefix("event: ")
        data = next(self._lines).removeprefix("data: ")
        return name, json.loads(data)

    def next_screen(self):
        deadline = time.monotonic() + PATIENCE
        while (event := self.next_event())[0] != "view":
            assert time.monotonic() < deadline, "No view came."
        self._phone.screen = Screen(event[1]["html"])
        self._phone.heard.append(event[1]["html"])
        return self._phone.screen

    def until(self, condition):
        while not condition(screen := self.next_screen()):
            pass
        return screen

    def showing(self, text):
        return self.until(lambda screen: text in screen.text)

    def close(self):
        self.response.close()


class Phone:
    def __init__(self, url):
        origin = f"http://{urlsplit(url).netloc}"
        self.client = httpx.Client(base_url=url, headers={"Origin": origin}, **_CLIENT)
        self.screen, self.seat, self.heard = Screen(""), None, []

    def open(self):
        self.client.get("").raise_for_status()
        return self

    def listen(self, board=False):
        return Stream(self, "stream?board" if board else "stream")

    def look(self, board=False):
        stream = self.listen(board)
        try:
            return stream.next_screen()
        finally:
            stream.close()

    def send(self, do, **fields):
        """Answers the question on the phone's last screen. Returns the status and the words."""
        tap = {"id": secrets.token_hex(6), "question": self.screen.question, "do": do, **fields}
        response = self.client.post("tap", json=tap)
        reply = response.json()
        self.screen = Screen(reply["html"])
        self.heard.append(" ".join([*reply["said"], reply["html"]]))
        return response.status_code, " ".join(reply["said"])

    def tap(self, do, **fields):
        """Looks at the screen first, and must be accepted."""
        self.look()
        status, said = self.send(do, **fields)
        assert status == 200, said
        return said

    def refused(self, do, **fields):
        self.look()
        status, said = self.send(do, **fields)
        assert status in (400, 409), said
        return said

    def take_back(self):
        (tap,) = self.look().offers("take-back")
        return self.tap(**tap)


class Room:
    def __init__(self, url):
        self.url, self._phones = url, []

    def phone(self, seat=None):
        phone = Phone(self.url)
        self._phones.append(phone)
        phone.open()
        if seat is not None:
            phone.tap("sit", seat=seat)
            phone.seat = seat
        return phone

    def seat(self, *seats):
        return [self.phone(seat) for seat in seats]

    def put_phones_away(self):
        for phone in self._phones:
            phone.client.close()


@contextmanager
def room_in_a_thread(port=0, hostname=None):
    """Of the current night. `told` has what the host was told."""
    told = []
    night = Night(Shelf.of_nights().find(None))
    with open_room(night, Where(LOOPBACK, port, hostname), told.append) as opened:
        thread = threading.Thread(target=opened.serve)
        thread.start()
        room = Room(opened.url)
        room.told, room.live = told, opened.live
        try:
            yield room
        finally:
            room.put_phones_away()
            opened.server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def room_process(*options, env=None):
    """`michigan room` itself, on a free port unless the options name one."""
    port = [] if "--port" in options else ["--port", "0"]
    command = [sys.executable, "-m", "michigan_cli", "room", "--json", "--address", LOOPBACK, *port, *options]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(command, env=env or os.environ, encoding="utf-8", **pipes)
        )
        stack.callback(process.kill)
        line = process.stdout.readline()
        assert line, process.stderr.read()
        room = Room(json.loads(line)["url"])
        room.process, room.port = process, str(urlsplit(room.url).port)
        stack.callback(room.put_phones_away)
        yield room


def start_night(text, seed=1):
    """From the lines of a night file. It becomes the current night."""
    ledger, _ = whole(read_data(text.encode(), "friday", seed), "friday")
    return Night(add_night(Shelf.of_nights(), ledger.journal.steps).path)
