"""What every request passes first: the right Host, the right Origin, and the room's code."""

import re
import secrets
import time
from collections.abc import Callable, Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "seat"
FREE_GUESSES = 5
SECONDS_A_GUESS = 5.0
_MOST_GUESSERS = 1024

# Without letters and digits that look alike, since a television has no camera.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 8
_CODE = re.compile(f"[a-z0-9]{{{_CODE_LENGTH}}}")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NO_ROOM = "There is no room at this address. Scan the code on the host's screen."


def fresh_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


class Guesses:
    """Each device's wrong guesses at the room's code.

    A device that has used up its guesses waits, whether or not its next one is right.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # When all its wrong guesses will be forgiven, and the last of them.
        self._devices: dict[str, tuple[float, str]] = {}

    def must_wait(self, device: str) -> bool:
        forgiven, _ = self._devices.get(device, (0.0, ""))
        return forgiven - self._clock() > (FREE_GUESSES - 1) * SECONDS_A_GUESS

    def note_wrong(self, device: str, code: str) -> None:
        forgiven, last = self._devices.pop(device, (0.0, ""))
        # A page left open from before a new code asks for the same code again and again.
        if code != last:
            forgiven = max(forgiven, self._clock()) + SECONDS_A_GUESS
        self._devices[device] = forgiven, code
        if len(self._devices) > _MOST_GUESSERS:
            del self._devices[next(iter(self._devices))]


class Door:
    def __init__(
        self, app: ASGIApp, code: str, hosts: Collection[str], is_seated: Callable[[str], bool]
    ) -> None:
        self._app, self._code, self._hosts, self._is_seated = app, code, hosts, is_seated
        self._guesses = Guesses()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._turn_away(HTTPConnection(scope)) or self._app)(scope, receive, send_with_headers)

    def _turn_away(self, request: HTTPConnection) -> Response | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        # An outside site can point its own name at this address, and then has a matching Origin.
        if host not in self._hosts:
            return PlainTextResponse("Open the room by the address on the host's screen.", 421)
        if origin != f"http://{host}" and (origin or request.scope["method"] not in ("GET", "HEAD")):
            return PlainTextResponse("Only the room's own page may ask that.", 403)
        typed, slash, rest = request.scope["path"][1:].partition("/")
        code, device = typed.lower(), request.client.host if request.client else ""
        if not is_code(code):
            return PlainTextResponse(_NO_ROOM, 404)
        if self._guesses.must_wait(device) and not self._is_seated(request.cookies.get(COOKIE, "")):
            wait = f"{SECONDS_A_GUESS:.0f}"
            text = f"Too many wrong addresses. Wait {wait} seconds, then try again."
            return PlainTextResponse(text, 429, {"Retry-After": wait})
        if not secrets.compare_digest(code, self._code):
            self._guesses.note_wrong(device, code)
            return PlainTextResponse(_NO_ROOM, 404)
        # A television's keyboard likes capitals.
        page = "board" if rest.lower().rstrip("/") == "board" else rest if typed == code else ""
        return None if slash and (typed, rest) == (code, page) else RedirectResponse(f"/{code}/{page}")
