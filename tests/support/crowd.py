"""A room with no network, whose taps and screens a test can hold back, repeat and reorder."""

import asyncio
import json
from itertools import count
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.room.keeper import HostOptions, Keeper
from michigan_cli.room.live import Live
from michigan_cli.room.screens import Screens
from michigan_cli.room.taps import read_tap
from tests.support.phones import Screen, plain

URL = "http://127.0.0.1:1/code/"


class Answer(NamedTuple):
    status: int
    said: str
    asked: Screen
    sure: str


def a_server():
    keeper = Keeper(None, HostOptions(), lambda news: None)
    return Live(keeper, Screens(URL, keeper))


class Crowd:
    """The phones of one room. A phone is any string, and `switch` opens or closes its page."""

    def __init__(self, runner: asyncio.Runner):
        self._run, self.live, self._ids = runner.run, a_server(), count()

    def switch(self, phone, on):
        for stream in [stream for stream in self.live.streams if stream.phone == phone]:
            self.live.close(stream)
        if on:
            self.live.open(phone, board=False)

    def notice_the_host(self):
        """As the room does between its naps."""
        if self.live.keeper.has_news():
            self._run(self.live.catch_up())

    def screen(self, phone):
        return Screen(self.live.view(phone, board=False)["html"])

    def sheet(self, phone, name):
        name, _, query = name.partition("?")
        asked = dict(pair.replace("%2B", "+").split("=") for pair in query.split("&") if pair)
        try:
            return Screen(self._run(self.live.sheet(phone, name, asked)))
        except Refusal:
            return Screen("")

    def body(self, screen, tap):
        return {"id": f"t{next(self._ids)}", "question": screen.question, **tap}

    def deliver(self, phone, body):
        try:
            answer = self._run(self.live.tap(phone, read_tap(json.dumps(body).encode())))
        except Refusal as refusal:
            return Answer(400, f"{refusal.cause} {refusal.hint}", Screen(""), "")
        reply = self.live.reply(phone, answer)
        return Answer(
            answer.status, plain(" ".join(reply["said"])), Screen(reply["sheet"] or ""), reply["sure"]
        )
