"""The room's addresses, all under its code."""

import asyncio
import re
import secrets
from collections.abc import Collection
from importlib.resources import files

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.night.hints import Review, review
from michigan_cli.night.night import Night
from michigan_cli.reports.page import render_page
from michigan_cli.reports.summary import summarize
from michigan_cli.room.address import is_a_visitor, qr_svg
from michigan_cli.room.clerk import TapAnswer
from michigan_cli.room.door import COOKIE, Door
from michigan_cli.room.live import MAX_STREAMS, Live, Stream
from michigan_cli.room.taps import read_tap
from michigan_cli.store.rooms import digest

MAX_BODY = 16 * 1024
BODY_SECONDS = 10
# The page takes a longer silence for a stream that died without an error.
BEAT_SECONDS = 5
COOKIE_SECONDS = 365 * 24 * 3600
_OWN_COOKIE = re.compile(r"[A-Za-z0-9_-]{32}")
_STATIC = {"room.js": "text/javascript", "room.css": "text/css", "icon.svg": "image/svg+xml"}
# The report is one file, with its styles inside.
_REPORT_POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
_WAY_BACK = (
    '<nav><a href="./" style="display: block; padding: 1em; color: inherit">← Back to the table</a></nav>'
)


def make_app(live: Live, code: str, hosts: Collection[str], url: str) -> ASGIApp:
    papers = _Papers(live)

    async def page(request: Request) -> Response:
        response = HTMLResponse(live.screens.page(board=request.url.path.endswith("/board")))
        # The cookie comes before the seat, so a seat is never given to a phone that missed the answer.
        # Cookies ignore ports, and the path keeps two rooms on one computer apart.
        cookie = _cookie(request) or secrets.token_urlsafe(24)
        response.set_cookie(COOKIE, cookie, COOKIE_SECONDS, path=f"/{code}/", httponly=True, samesite="lax")
        return response

    async def stream(request: Request) -> Response:
        live.visited |= is_a_visitor(request.scope["client"][0], request.scope["server"][0])
        await live.greet(_phone(request))
        if opened := live.open(_phone(request), "board" in request.query_params):
            return _Events(live, opened)
        raise HTTPException(503, f"The room is full: {MAX_STREAMS} screens are watching.")

    async def tap(request: Request) -> Response:
        body, phone = await _body(request), _phone(request)
        try:
            if not phone:
                raise Refusal("This browser keeps no cookie, so it cannot hold a seat.", "Allow cookies.")
            answer = await live.tap(phone, read_tap(body))
        except Refusal as refusal:
            answer = TapAnswer(400, (refusal.cause, refusal.hint))
        return JSONResponse(live.reply(phone, answer), answer.status)

    async def sheet(request: Request) -> Response:
        try:
            html = await live.sheet(_phone(request), request.path_params["name"], request.query_params)
        except Refusal as refusal:
            return JSONResponse({"said": [refusal.cause]}, 409)
        return JSONResponse({"sheet": html})

    async def report(request: Request) -> Response:
        return HTMLResponse(await papers.report(), headers=_REPORT_POLICY)

    async def hand(request: Request) -> Response:
        return HTMLResponse(await papers.review(request.path_params["hand"], live.player(_phone(request))))

    async def refused(request: Request, refusal: Exception) -> Response:
        assert isinstance(refusal, Refusal)
        return HTMLResponse(live.screens.notice(refusal.cause), 409)

    static = files("michigan_cli.room") / "static"
    routes = [
        Route("/", page),
        Route("/board", page),
        Route("/stream", stream),
        Route("/tap", tap, methods=["POST"]),
        Route("/sheet/{name}", sheet),
        Route("/report", report),
        Route("/review-{hand:int}", hand),
        _fixed("qr.svg", qr_svg(url), "image/svg+xml"),
        *(_fixed(name, (static / name).read_bytes(), kind) for name, kind in _STATIC.items()),
    ]
    app = Starlette(
        routes=[Mount(f"/{code}", routes=routes)],
        exception_handlers={Refusal: refused},
        max_body_size=MAX_BODY,
    )
    return Door(app, code, hosts, lambda cookie: live.player(digest(cookie)) is not None)


class _Papers:
    """The report and a hand's review. They take long, so they read the night afresh and hold up no tap."""

    def __init__(self, live: Live) -> None:
        self._live = live
        self._one_at_a_time = asyncio.Lock()
        # The whole table asks for the same review at once. It is kept with the entries that it is of.
        self._reviewed: tuple[object, Review] | None = None

    async def report(self) -> str:
        async with self._one_at_a_time:
            return await asyncio.to_thread(self._report)

    def _report(self) -> str:
        night = self._night()
        page = render_page(summarize(night.read(), night.path))
        return page.replace("<body>", f"<body>{_WAY_BACK}", 1)

    async def review(self, hand: int, viewer: PlayerId | None) -> str:
        async with self._one_at_a_time:
            return await asyncio.to_thread(self._review, hand, viewer)

    def _review(self, hand: int, viewer: PlayerId | None) -> str:
        ledger = self._night().read()
        about = hand, [settled.records for settled in ledger.state.settled[hand - 1 : hand]]
        if self._reviewed is None or self._reviewed[0] != about:
            self._reviewed = about, review(ledger, hand)
        state = ledger.state
        ace = state.hand_numbered(hand).table.rules.ace
        return self._live.screens.review(self._reviewed[1], state.roster.names, viewer, ace)

    def _night(self) -> Night:
        if self._live.snapshot.sight is None or (served := self._live.keeper.night) is None:
            raise Refusal("There is no night to show.", "Ask the host.")
        return Night(served.path)


class _Events(EventSourceResponse):
    def __init__(self, live: Live, stream: Stream) -> None:
        super().__init__(
            live.events(stream),
            ping=BEAT_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("{}", event="beat"),
            send_timeout=4 * BEAT_SECONDS,
        )
        self._live, self._stream = live, stream

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        except* TimeoutError:
            pass  # the phone fell asleep, and will connect again
        finally:
            self._live.close(self._stream)


def _fixed(name: str, content: bytes, kind: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(content, media_type=kind)

    return Route(f"/{name}", endpoint)


def _cookie(request: Request) -> str:
    """The phone's cookie, if it is like the room's own.

    Another program on this computer may use the same name.
    """
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _OWN_COOKIE.fullmatch(cookie) else ""


def _phone(request: Request) -> str:
    cookie = _cookie(request)
    return digest(cookie) if cookie else ""


async def _body(request: Request) -> bytes:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.body()
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The tap did not arrive whole.", {"Connection": "close"}) from None
