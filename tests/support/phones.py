"""Rooms on the loopback address, and phones that speak to them over HTTP as the page's script does."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser
from urllib.parse import urlsplit

import httpx

from michigan_cli.night.night import Night
from michigan_cli.room.address import Where
from michigan_cli.room.keeper import HostOptions
from michigan_cli.room.seats import free_seat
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


def plain(text):
    return " ".join(text.replace("\ufe0e", "").split())


class Screen(HTMLParser):
    """What a view shows, and what its buttons and forms would send."""

    def __init__(self, html):
        super().__init__()
        self.html, self.question, self.taps, self.forms, self.tags = html, "", [], [], set()
        self.opens = []  # the sheets that its buttons ask for
        self.hand = None
        self.choices = {}  # of each form, by what it does: its fields' names, and what each may be
        self.ticked = {}  # the values of the boxes that are ticked, by their name
        self.needs = {}  # how many cards or chips a form takes, by what it does
        self._parts, self._in_sheet, self._sheets = [], False, []
        self._form = self._field = None
        self.feed(html)
        self.text = plain("".join(self._parts))
        self.sheets = plain("".join(self._sheets))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        if tag in ("li", "option"):
            self.handle_data(" ")
        self._in_sheet |= tag == "dialog"
        if tag in ("main", "dialog") and not self.question:
            self.question = attributes.get("data-question", "")
            number = attributes.get("data-screen", "").rpartition("-")[2]
            self.hand = int(number) if number.isdigit() else None
        if "data-sheet" in attributes and "disabled" not in attributes:
            self.opens.append(attributes["data-sheet"])
        if tag in ("select", "input") and self._form is not None:
            self._field = attributes.get("data-into", ""), attributes["name"], attributes.get("type", tag)
            values = self._form.setdefault(self._field, [])
            values += [attributes.get("value", "")] * (tag == "input")
        if "checked" in attributes:
            self.ticked.setdefault(attributes["name"], []).append(attributes["value"])
        if tag == "option" and self._form is not None and "disabled" not in attributes:
            self._form[self._field].append(attributes["value"])
        if tag == "form":
            self._form = {}
        if "data-tap" in attributes:
            tap = json.loads(attributes["data-tap"])
            (self.forms if tag == "form" else self.taps).append(tap)
            if self._form is not None:
                self.choices[tap["do"]] = self._form
            if "data-need" in attributes:
                self.needs[tap["do"]] = int(attributes["data-need"])

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form

    def handle_data(self, data):
        (self._sheets if self._in_sheet else self._parts).append(data)

    @property
    def as_offered(self):
        """What the opening sends if nothing is changed."""
        return {"who": self.ticked["who"], "carry": self.ticked.get("carry", [])}

    @property
    def debts(self):
        """What each box under Still owed sends."""
        return self.choices["begin"].get(("", "paid", "checkbox"), [])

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
        self._phone.screen, self.version = Screen(event[1]["html"]), event[1]["version"]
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
        self.asked = Screen("")  # the question that its last tap got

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
        response = self.client.post(
            "tap", json={"hand": self.screen.hand or 1} | tap if do == "claim" else tap
        )
        reply = self.hear(response.json())
        self.screen, self.version = Screen(reply["html"]), reply["version"]
        self.asked = Screen(reply["sheet"] or "")
        return response.status_code, plain(" ".join(reply["said"])) or self.asked.sheets

    def choose(self, place=0):
        """An answer to the question that the last tap got."""
        return self.send(**self.asked.taps[place], question=self.asked.question)

    def insist(self, do, **fields):
        """Says yes, if it is asked."""
        status, said = self.send(do, **fields)
        return self.choose() if status == 202 and len(self.asked.taps) == 1 else (status, said)

    def tap(self, do, **fields):
        """Looks at the screen first, and must be accepted."""
        self.look()
        status, said = self.insist(do, **fields)
        assert status == 200, said
        return said

    def is_asked(self, do, **fields):
        self.look()
        status, said = self.send(do, **fields)
        assert status == 202, said
        return said

    def refused(self, do, **fields):
        self.look()
        status, said = self.insist(do, **fields)
        assert status in (400, 409), said
        return said

    def sees(self, text, board=False):
        """Waits for it, since the room takes a moment to notice the host's entries."""
        stream = self.listen(board)
        try:
            return stream.showing(text)
        finally:
            stream.close()

    def sheet(self, name):
        reply = self.hear(self.client.get(f"sheet/{name}").json())
        assert "sheet" in reply, reply["said"]
        return Screen(reply["sheet"])

    def every_sheet(self):
        """All that can be reached from the screen, by name."""
        found, names = {}, list(self.screen.opens)
        while names:
            if (name := names.pop()) not in found:
                found[name] = self.sheet(name)
                names += found[name].opens
        return found

    def move_on(self):
        (tap,) = self.look().offers("move-on") + self.screen.offers("deal")
        self.tap(**tap)
        return self.screen

    def opening(self):
        """On its screen, or else behind the button for it."""
        return self.screen if self.look().offers("begin") else self.sheet("next-night")

    def begin_the_next(self, **changes):
        return self.tap("begin", **self.opening().as_offered | changes)

    def take_back(self):
        """Its own last tap."""
        tap = self.sheet("menu").offers("take-back")[0]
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
            if phone.screen.offers("give-up"):
                free_seat(current_night(), current_night().view().cast.names[seat])
                phone.tap("heard", heard=2**62, errands_done=2**62)
            phone.seat = seat
        return phone

    def seat(self, *seats):
        return [self.phone(seat) for seat in seats]

    def put_phones_away(self):
        for phone in self._phones:
            phone.client.close()


@contextmanager
def room_in_a_thread(port=0, hostname=None, pinned=False, new_code=False, options=HostOptions()):  # noqa: B008
    """Of the current night. `told` has what the host was told."""
    told, where = [], Where(LOOPBACK, port, hostname, new_code)
    with (
        open_room(current_night() if pinned else None, where, options, told.append) as opened,
        opened.in_the_background(),
    ):
        room = Room(opened.url)
        room.told, room.live = told, opened.live
        try:
            yield room
        finally:
            room.put_phones_away()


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
