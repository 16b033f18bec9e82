"""`room`"""

import json
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple
from weakref import WeakKeyDictionary

import typer
from rich.console import Console
from rich.text import Text

from michigan_cli.cli.drawing.canvas import CannotPrint, Canvas
from michigan_cli.cli.parameters import AsJson, NightName, command, option, session_of, switch, whole
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.text import listed
from michigan_cli.night.night import Night, set_dealing
from michigan_cli.notation.vocabulary import TABLE
from michigan_cli.store.shelf import Shelf

if TYPE_CHECKING:
    from michigan_cli.room.address import Where
    from michigan_cli.room.keeper import Keeper
    from michigan_cli.room.server import OpenRoom

# Themes change a terminal's own black and white, and leave these two alone.
_BLACK, _WHITE = "color(16)", "color(231)"
_SECONDS_A_WAIT = 0.5  # Windows notices Ctrl-C only between two


class _Beside(NamedTuple):
    """A room that is open in the background of a `table`."""

    url: str
    closing: ExitStack
    news: deque[str]
    asking: Callable[[], list[str]]
    keeper: "Keeper"


_beside: "WeakKeyDictionary[Session, _Beside]" = WeakKeyDictionary()


app = typer.Typer()


@command(app, "room", TABLE, "", "--deal --seats 5", "--free alice")
def room(
    context: typer.Context,
    deal: Annotated[bool, switch("deal", "The program deals from now on, for a table with no pack.")] = False,
    no_deal: Annotated[bool, switch("no-deal", "Go back to real cards.")] = False,
    seats: Annotated[
        int | None,
        option(
            "seats",
            "N",
            "With --deal, computers fill the table up to N seats.",
            parser=whole("--seats", MIN_SEATS, MAX_SEATS),
        ),
    ] = None,
    free: Annotated[str | None, option("free", "NAME", "Let the phone that asks take that seat.")] = None,
    address: Annotated[
        str | None, option("address", "ADDRESS", "Which of this computer's private addresses to use.")
    ] = None,
    port: Annotated[
        int | None,
        option("port", "N", "By default the last one, or 8052.", parser=whole("--port", 0, 65535)),
    ] = None,
    hostname: Annotated[
        str | None, option("hostname", "NAME", "A name that phones know this computer by, like den.local.")
    ] = None,
    new_code: Annotated[bool, switch("new-code", "Change the address. Every phone scans again.")] = False,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Open the table to the players' phones. It shows a QR code to scan, and serves the home network until
    Ctrl-C. Other commands keep working meanwhile, and at the table prompt it runs beside you."""
    from michigan_cli.room.address import Where

    if deal and no_deal:
        raise Misuse("--deal and --no-deal say the opposite.", "Leave one of them out.")
    if seats is not None and not deal:
        raise Misuse("--seats is for a table where the program deals.", "Add --deal, or leave it out.")
    if free is not None and (deal or no_deal or new_code or (address, port, hostname) != (None, None, None)):
        raise Misuse("--free frees a seat, and opens no room.", "Leave the other options out.")

    if free is not None:
        _free(session_of(context), free, night, as_json)
    else:
        program_deals = deal if deal or no_deal else None
        _open(
            session_of(context),
            Where(address, port, hostname, new_code),
            program_deals,
            seats,
            night,
            as_json,
        )


def close_room(session: Session) -> None:
    if beside := _beside.pop(session, None):
        beside.closing.close()


def room_is_open(session: Session) -> bool:
    return session in _beside


def room_news(session: Session) -> list[str]:
    """What a room beside the table has had to tell the host since the last call."""
    news = _beside[session].news if session in _beside else deque()
    return [news.popleft() for _ in range(len(news))]


def phones_asking(session: Session) -> list[str]:
    """A sentence for each phone that is waiting to be let into a seat."""
    return _beside[session].asking() if session in _beside else []


def night_on_the_phones(session: Session) -> Path | None:
    return _beside[session].keeper.serves() if session in _beside else None


def take_phones_along(session: Session) -> None:
    """Has a room that kept to the night before follow the table to the night that is now current."""
    if session in _beside:
        _beside[session].keeper.unpin()


def _free(session: Session, player: str, name: str | None, as_json: bool) -> None:
    from michigan_cli.room.seats import free_seat

    with session.storing():
        freed, taken = free_seat(session.night(name), player)
    if as_json:
        session.print_json({"freed": freed})
    elif taken:
        session.say(f"The phone that asked has {freed}'s seat.")
    else:
        session.say(f"{freed}'s seat is free. The next phone to tap that name gets it.")


def _open(
    session: Session,
    where: "Where",
    program_deals: bool | None,
    seats: int | None,
    name: str | None,
    as_json: bool,
) -> None:
    # Freeing a seat has no use for the server's libraries.
    from michigan_cli.room.address import Where
    from michigan_cli.room.keeper import HostOptions
    from michigan_cli.room.server import open_room

    night = session.night_if_any(name)
    is_due = night is not None and name is None and night.next_is_due()
    awaits_a_night = night is None or is_due  # and how it is dealt is for that one
    is_current = night is None or (name is None and night.path == Shelf.of_nights().current())
    # A table shows the opening itself.
    shows_the_opening = is_due and session.keyboard.on_terminal and not (as_json or session.at_table)
    news = deque[str](maxlen=20)

    def warn(text: str) -> None:
        with suppress(CannotPrint):
            session.warn(text)

    def announce(url: str) -> None:
        joined = []
        if night and program_deals is not None and not awaits_a_night:
            joined = set_dealing(night, program_deals, seats)
        if as_json:
            # On one line, since the output does not end.
            session.out.write(json.dumps({"url": url}))
        else:
            _announce(session, night, url, joined, asked_to_deal=bool(program_deals))

    options = HostOptions(session.open, program_deals if awaits_a_night else None, seats, session.at_table)
    if where != Where():
        close_room(session)
    if session in _beside:
        if options.program_deals is not None:
            _beside[session].keeper.take(options)
        announce(_beside[session].url)
        return
    tell_host: Callable[[str], None] = news.append if session.at_table or shows_the_opening else warn
    with ExitStack() as stack:
        try:
            room = stack.enter_context(open_room(None if is_current else night, where, options, tell_host))
        except Refusal as refusal:
            if where.new_code:
                refusal.cause += "\nThe code is not changed: the old address still works."
            raise
        if session.at_table:
            announce(room.url)
            stack.enter_context(room.in_the_background())
            _beside[session] = _Beside(room.url, stack.pop_all(), news, room.phones_asking, room.live.keeper)
            return
        with suppress(KeyboardInterrupt):
            if night and shows_the_opening:
                _serve_behind_the_opening(session, room, night, warn)
            else:
                announce(room.url)
                room.serve()
    if not as_json:
        session.say("The room is closed, and the night is kept.")


def _serve_behind_the_opening(
    session: Session, room: "OpenRoom", night: Night, warn: Callable[[str], None]
) -> None:
    """Serves the room while the opening is on screen.

    The phones offer the next night too, so that nobody has to be at the laptop.
    """
    from michigan_cli.cli.commands.next_night import offer_next_night

    keeper = room.live.keeper
    program_deals, seats = keeper.options.program_deals, keeper.options.seats
    with room.in_the_background() as serving:
        chosen = offer_next_night(session, night, True, program_deals, seats)
        joined = (
            set_dealing(night, program_deals, seats) if chosen is night and program_deals is not None else []
        )
        _announce(session, session.night_if_any(None), room.url, joined, bool(program_deals))
        keeper.tell_host = warn  # which until now would have written over the opening
        while serving.is_alive():
            serving.join(_SECONDS_A_WAIT)


def _announce(
    session: Session, night: Night | None, url: str, joined: list[str], asked_to_deal: bool
) -> None:
    if night is None:
        session.say("No night is current. The first phone sets one up.", "bold")
    elif night.is_left_over(night.read()):
        session.say(f"The night {night.view().night} is over. The phones offer the next one.", "bold")
    else:
        view = night.view()
        session.say(f"{view.night}: {listed(view.cast.names[seat] for seat in view.seats)}.", "bold")
        if joined:
            session.say(f"{listed(joined)} {'join' if joined[1:] else 'joins'} the table.")
        if view.program_deals:
            way_back = "" if asked_to_deal else " To go back to real cards, add --no-deal."
            session.say(f"The program deals.{way_back}")
        if view.ended:
            session.say("This night has ended. The phones show who pays whom, and can begin the next.")
    if session.out.in_sentences:
        session.say("On the same Wi-Fi, open this address. Its board has a QR code for the others:")
    else:
        _draw_qr(session.out, url)
        session.say("On the same Wi-Fi, scan that or open:")
    session.out.write(f"  {url}", "bold")
    session.say("Keep a laptop plugged in with its lid open, or it may sleep.", "dim")
    if session.at_table:
        session.say("The room stays open until you leave the table.", "dim")
    else:
        session.say("Other commands work in another terminal. Ctrl-C closes the room.", "dim")


def _draw_qr(canvas: Canvas, url: str) -> None:
    from michigan_cli.room.address import qr_squares

    rows, own = qr_squares(url), canvas.console
    coloured = own.is_terminal and not own.is_dumb_terminal
    pairs = [list(zip(*pair, strict=True)) for pair in zip(rows[::2], [*rows[1::2], rows[0]], strict=False)]
    colour = {True: _BLACK, False: _WHITE}
    if not canvas.can_show("▀▄█"):
        lines = [Text.assemble(*(("  ", f"on {colour[dark]}") for dark in row)) for row in rows if coloured]
    elif coloured:
        # A background also fills the gap that a terminal may leave between its lines.
        lines = [
            Text.assemble(*(("▄", f"{colour[low]} on {colour[top]}") for top, low in pair)) for pair in pairs
        ]
    else:
        # With no colours, text is taken to be light on dark.
        lines = [Text("".join("█▀▄ "[2 * top + low] for top, low in pair)) for pair in pairs]
    if not lines or len(lines[0]) > canvas.width:
        canvas.say("This terminal cannot show the QR code. The room's board has one.")
        return
    # Its colours are no ornament, so it keeps them where the rest of the output has none.
    system: Literal["windows", "256"] | None = (
        None if not coloured else "windows" if own.legacy_windows else "256"
    )
    console = Console(file=own.file, no_color=False, color_system=system)
    console.print(Text("\n").join(lines), crop=False, soft_wrap=True)
