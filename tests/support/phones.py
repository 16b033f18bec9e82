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

from michigan_cli.night.night import Night
from michigan_cli.room.address import Where
from michigan_cli.room.server import open_room
from michigan_cli.store.shelf import Shelf

LOOPBACK = "127.0.0.1"
ALICE, BOB, CAROL, DAN = range(4)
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
        self.html, self.question, self.taps, self.forms, self.tags = html, "", [], [], set()
        self.needs = {}  # how many cards or chips a form takes, by what it does
        self._parts, self._in_sheet, self._sheets = [], False, []
        self.feed(html)
        self.text = " ".join("".join(self._parts).split())
        self.sheets = " ".join("".join(self._sheets).split())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self._in_sheet |= tag == "dialog"
        if tag == "main":
            self.question = attributes.get("data-question", "")
        if "data-tap" in attributes:
            tap = json.loads(attributes["data-tap"])
            (self.forms if tag == "form" else self.taps).append(tap)
            if "data-need" in attributes:
                self.needs[tap["do"]] = int(attributes["data-need"])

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
        return name, self._phone.hear(json.loads(data))

    def next_screen(self):
        deadline = time.monotonic() + PATIENCE
        while (event := self.next_event())[0] != "view":
            assert time.monotonic() < deadline, f"No other view came after: {self._phone.screen.text}"
        self._phone.screen = Screen(event[1]["html"])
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
        hooks = {"response": [lambda response: self.hear(dict(response.headers))]}
        self.client = httpx.Client(base_url=url, headers={"Origin": origin}, event_hooks=hooks, **_CLIENT)
        self.screen, self.seat, self.heard = Screen(""), None, []

    def hear(self, sent):
        """`heard` keeps every header, event, reply and page that the phone was sent."""
        self.heard += [f"{key}: {value}" for key, value in sent.items()]
        return sent

    def read(self, path):
        response = self.client.get(path)
        self.heard.append(response.text)
        return response

    def open(self):
        self.read("").raise_for_status()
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
        reply = self.hear(response.json())
        self.screen = Screen(reply["html"])
        return response.status_code, " ".join(" ".join(reply["said"]).split())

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

    def sees(self, text, board=False):
        """Waits for it, since the room takes a moment to notice the host's entries."""
        stream = self.listen(board)
        try:
            return stream.showing(text)
        finally:
            stream.close()

    def take_back(self):
        (tap,) = self.look().offers("take-back")
        return self.tap(**tap)


class Room:
    def __init__(self, url):
        self.url, self._phones = url, []

    def phone(self, seat=None):
        # Only Chromium is told where a test's host name leads, and no resolver must be asked.
        phone = Phone(self.url.replace(urlsplit(self.url).hostname, LOOPBACK))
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
    with open_room(current_night(), Where(LOOPBACK, port, hostname), told.append) as opened:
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
def room_process(*options, env=None, program=(sys.executable, "-m", "michigan_cli")):
    """`michigan room` itself, on a free port unless the options name one."""
    port = [] if "--port" in options else ["--port", "0"]
    command = [*program, "room", "--json", "--address", LOOPBACK, *port, *options]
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


def current_night():
    return Night(Shelf.of_nights().find(None))
