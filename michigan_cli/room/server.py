"""Opening the room, and serving it until Ctrl-C."""

import asyncio
import gc
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn
from sse_starlette.sse import AppStatus

from michigan_cli.game.text import listed
from michigan_cli.night.night import Night
from michigan_cli.room import address as network
from michigan_cli.room.app import make_app
from michigan_cli.room.door import fresh_code, is_code
from michigan_cli.room.keeper import HostOptions, Keeper
from michigan_cli.room.live import Live
from michigan_cli.room.screens import Screens
from michigan_cli.wording.phone import asked_of_the_host

LONELY_SECONDS = 30.0
MAX_CONNECTIONS = 400  # Windows selects among 512 sockets at most
FAREWELL_SECONDS = 0.3


class OpenRoom(NamedTuple):
    url: str
    live: Live
    server: uvicorn.Server
    listener: socket.socket
    what_to_check: str
    for_phones: bool

    def phones_asking(self) -> list[str]:
        at_table = self.live.keeper.options.at_table
        return [asked_of_the_host(*ask, at_table) for ask in self.live.snapshot.room.asks.values()]

    def serve(self) -> None:
        # A command's process hardly collects garbage, and every closed stream leaves some.
        usual = gc.get_threshold()
        gc.set_threshold(1000)
        try:
            # The usual loop on Windows stops listening when one connection is reset as it is accepted.
            runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
            with self._awake(), suppress(KeyboardInterrupt), runner:
                runner.run(self._serve())
        finally:
            gc.set_threshold(*usual)

    @contextmanager
    def in_the_background(self) -> Iterator[threading.Thread]:
        thread = threading.Thread(target=self.serve, name="room", daemon=True)
        thread.start()
        try:
            yield thread
        finally:
            self.server.should_exit = True
            thread.join()

    @contextmanager
    def _awake(self) -> Iterator[None]:
        """Keeps the computer awake.

        Nobody touches the laptop all evening. A room that no phone can reach lets it sleep.
        """
        with ExitStack() as stack:
            if self.for_phones:
                from wakepy import keep

                # Modern Standby begins when the screen goes dark, whatever else is held.
                hold = keep.presenting if sys.platform == "win32" else keep.running
                if not stack.enter_context(hold(on_fail="pass")).active:
                    self.live.keeper.tell_host(
                        "This computer cannot be held awake, so turn its sleep off for tonight."
                    )
            yield

    async def _serve(self) -> None:
        # The room says goodbye to its streams itself.
        AppStatus.disable_automatic_graceful_drain()  # type: ignore[no-untyped-call]
        asyncio.get_running_loop().call_later(LONELY_SECONDS, self._if_nobody_came)
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._watch())
            await self.server.serve([self.listener])
            watching.cancel()

    async def _watch(self) -> None:
        await self.live.watch(lambda: self.server.should_exit)
        await asyncio.sleep(FAREWELL_SECONDS)
        # A phone that has stalled would hold the closing up.
        for connection in list(self.server.server_state.connections):
            connection.transport.abort()

    def _if_nobody_came(self) -> None:
        if not self.live.visited:
            self.live.keeper.tell_host(f"No phone has come yet. {self.what_to_check}")


@contextmanager
def open_room(
    pinned: Night | None, where: network.Where, options: HostOptions, tell_host: Callable[[str], None]
) -> Iterator[OpenRoom]:
    """Opens the room. Phones can connect from here on, and are answered once the room is served."""
    found = network.interfaces()
    address = network.choose_address(where.address, found)
    name = network.read_hostname(where.hostname) if where.hostname else address
    keeper = Keeper(pinned, options, tell_host)
    last = 0 if where.new_code else keeper.file.read().port
    with keeper.file.serving(), network.listen(address, where.port, last) as listener:
        with keeper.file.changing() as room:
            if where.new_code or not is_code(room.code):
                room.code, room.seats, room.asks = fresh_code(), {}, {}
            room.port = listener.getsockname()[1]
            # A cookie goes only to the address that set it, so no phone could come back to its seat.
            if urlsplit(room.url).hostname not in (address, name):
                room.seats = {}
            # A browser leaves the usual port out of Host and Origin.
            port = "" if room.port == 80 else f":{room.port}"
            room.url = f"http://{name}{port}/{room.code}/"
        live = Live(keeper, Screens(room.url, keeper))
        config = uvicorn.Config(
            make_app(live, room.code, {address + port, name + port}, room.url),
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        advice = what_to_check(address, network.private_addresses(found))
        yield OpenRoom(
            room.url, live, uvicorn.Server(config), listener, advice, not address.startswith("127.")
        )


def what_to_check(address: str, private: list[str]) -> str:
    others = [other for other in private if other != address]
    return (
        (f"Only this computer can reach {address}. " if address.startswith("127.") else "")
        + "If the page does not open, check that the firewall lets this program accept connections, "
        "that the phone is on the same Wi-Fi and not a guest network, and that neither is on a VPN."
        + (f" This computer can also serve at {listed(others, 'or')}, with --address." if others else "")
    )
