"""Opening the room, and serving it until Ctrl-C."""

import asyncio
import gc
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn

from michigan_cli.game.text import listed
from michigan_cli.night.night import Night
from michigan_cli.room import address as network
from michigan_cli.room.app import make_app
from michigan_cli.room.door import fresh_code, is_code
from michigan_cli.room.keeper import Keeper
from michigan_cli.room.live import Live
from michigan_cli.room.screens import Screens

LONELY_SECONDS = 30.0
MAX_CONNECTIONS = 512


class OpenRoom(NamedTuple):
    url: str
    live: Live
    server: uvicorn.Server
    listener: socket.socket
    what_to_check: str

    def serve(self) -> None:
        # A command's process hardly collects garbage, and every closed stream leaves some.
        usual = gc.get_threshold()
        gc.set_threshold(1000)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(self._serve())
        finally:
            gc.set_threshold(*usual)

    async def _serve(self) -> None:
        await self.live.catch_up()
        asyncio.get_running_loop().call_later(LONELY_SECONDS, self._if_nobody_came)
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self.live.watch(lambda: self.server.should_exit))
            await self.server.serve([self.listener])
            watching.cancel()

    def _if_nobody_came(self) -> None:
        if not self.live.visited:
            self.live.keeper.tell_host(f"No phone has come yet. {self.what_to_check}")


@contextmanager
def open_room(night: Night, where: network.Where, tell_host: Callable[[str], None]) -> Iterator[OpenRoom]:
    """Phones can connect from here on, and are answered once the room is served."""
    found = network.interfaces()
    address = network.choose_address(where.address, found)
    name = network.read_hostname(where.hostname) if where.hostname else address
    keeper = Keeper(night, tell_host)
    with keeper.file.serving(), network.listen(address, where.port, keeper.file.read().port) as listener:
        with night.locked():
            room = keeper.file.read()
            room.code = room.code if is_code(room.code) else fresh_code()
            room.port = listener.getsockname()[1]
            # A cookie goes only to the address that set it, so no phone could come back to its seat.
            if urlsplit(room.url).hostname not in (address, name):
                room.seats = {}
            # A browser leaves the usual port out of Host and Origin.
            port = "" if room.port == 80 else f":{room.port}"
            room.url = f"http://{name}{port}/{room.code}/"
            keeper.file.write(room)
        live = Live(keeper, Screens(room.url))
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
            timeout_graceful_shutdown=3,
        )
        advice = what_to_check(address, network.private_addresses(found))
        yield OpenRoom(room.url, live, uvicorn.Server(config), listener, advice)


def what_to_check(address: str, private: list[str]) -> str:
    others = [other for other in private if other != address]
    return (
        (f"Only this computer can reach {address}. " if address.startswith("127.") else "")
        + "If the page does not open, check that the firewall lets this program accept connections, "
        "that the phone is on the same Wi-Fi and not a guest network, and that neither is on a VPN."
        + (f" This computer can also serve at {listed(others, 'or')}, with --address." if others else "")
    )
