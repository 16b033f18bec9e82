"""The newest snapshot, and the streams that carry it to the phones."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.room.clerk import Clerk, TapAnswer
from michigan_cli.room.keeper import Keeper, Snapshot
from michigan_cli.room.screens import Screens, as_shown
from michigan_cli.room.taps import Tap

Returned = TypeVar("Returned")
Farewell = Literal["replaced", "closed"]

MAX_STREAMS = 64
# A browser has six connections to one server, and a tap needs one of them.
MAX_STREAMS_A_PHONE = 4
# A file watcher would lose a file that is replaced by a rename.
POLL_SECONDS = 0.025


@dataclass(eq=False)
class Stream:
    phone: str
    board: bool
    news: asyncio.Event = field(default_factory=asyncio.Event)
    farewell: Farewell | None = None


class Live:
    def __init__(self, keeper: Keeper, screens: Screens) -> None:
        self.keeper, self.screens, self._clerk = keeper, screens, Clerk(keeper)
        self.snapshot = keeper.look(())
        self.streams: list[Stream] = []
        self.visited = False
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._jobs = 0  # that the worker has yet to finish
        self._version = time.time_ns() // 1_000_000
        self._drawn: dict[tuple[str, bool], str] = {}

    async def _in_worker(self, work: Callable[[], Returned]) -> Returned:
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, work)
        finally:
            self._jobs -= 1

    async def watch(self, closing: Callable[[], bool]) -> None:
        """Watches for what the command line enters, until the room closes."""
        while not closing():
            await asyncio.sleep(POLL_SECONDS)
            if self.keeper.has_news():
                await self.catch_up()
        for stream in list(self.streams):
            self._send_away(stream, "closed")

    async def tap(self, phone: str, tap: Tap) -> TapAnswer:
        if phone in self.snapshot.away:  # not `greet`, whose extra look would hold up taps at a busy table
            await self.catch_up(phone)
        connected = self._connected(phone)
        answer = await self._in_worker(lambda: self._clerk.answer(phone, tap, connected))
        await self.catch_up(phone)
        return answer

    async def sheet(self, phone: str, name: str, asked: Mapping[str, str]) -> str:
        connected = self._connected(phone)

        def look_and_draw() -> tuple[Snapshot, str | Refusal]:
            snapshot = self.keeper.look(connected)
            try:
                return snapshot, self.screens.sheet(snapshot, phone, name, asked)
            except Refusal as refusal:
                return snapshot, refusal

        snapshot, sheet = await self._in_worker(look_and_draw)
        self._publish(snapshot)
        if isinstance(sheet, Refusal):
            raise sheet
        return sheet

    async def greet(self, phone: str) -> None:
        """Finds the seat of a phone from an earlier night, before its first screen.

        The snapshot does not know such a phone if the next night has only just begun.
        """
        may_be_behind = self._jobs or self.keeper.has_news()
        if phone in self.snapshot.away or (phone in self.snapshot.here and may_be_behind):
            await self.catch_up(phone)

    def _connected(self, *also_here: str) -> list[str]:
        return [*also_here, *(stream.phone for stream in self.streams if not stream.board)]

    async def catch_up(self, *also_here: str) -> None:
        connected = self._connected(*also_here)
        self._publish(await self._in_worker(lambda: self.keeper.look(connected)))

    def _publish(self, snapshot: Snapshot) -> None:
        if snapshot == self.snapshot:
            return
        self.snapshot, self._drawn = snapshot, {}
        self._version += 1
        for stream in self.streams:
            stream.news.set()

    def player(self, phone: str) -> PlayerId | None:
        return self.snapshot.here.get(phone)

    def view(self, phone: str, board: bool) -> dict[str, object]:
        """What a phone is sent: always the whole screen, so that a page needs no memory of what it missed."""
        room = self.snapshot.room
        is_known = phone in self.snapshot.here or phone in room.asks or phone in room.unseated
        key = phone if is_known and not board else "", board
        if key not in self._drawn:
            self._drawn[key] = self.screens.table(self.snapshot, *key)
        return {"version": self._version, "html": self._drawn[key]}

    def reply(self, phone: str, answer: TapAnswer) -> dict[str, object]:
        """The reply to a tap: its words or its question, and the fresh screen."""
        return {
            "said": list(map(as_shown, answer.said)),
            "stale": answer.stale,
            "sure": answer.sure,
            "sheet": self.screens.question(*answer.asks) if answer.asks else None,
            **self.view(phone, board=False),
        }

    def open(self, phone: str, board: bool) -> Stream | None:
        """Opens a phone's stream.

        None if the room is full. A phone's newest stream takes the place of its oldest.
        """
        own = [stream for stream in self.streams if phone and stream.phone == phone]
        if len(own) >= MAX_STREAMS_A_PHONE:
            self._send_away(own[0], "replaced")
        if len(self.streams) >= MAX_STREAMS:
            return None
        self.streams.append(Stream(phone, board))
        return self.streams[-1]

    def close(self, stream: Stream) -> None:
        if stream in self.streams:
            self.streams.remove(stream)

    def _send_away(self, stream: Stream, why: Farewell) -> None:
        self.close(stream)
        stream.farewell = why
        stream.news.set()

    async def events(self, stream: Stream) -> AsyncIterator[dict[str, str]]:
        """A stream's events. A slow phone skips to the newest view, so nothing piles up for it."""
        while not stream.farewell:
            stream.news.clear()
            yield {"event": "view", "data": json.dumps(self.view(stream.phone, stream.board))}
            await stream.news.wait()
        yield {"event": stream.farewell, "data": "{}"}
