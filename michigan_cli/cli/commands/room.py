"""`room`"""

import json
import sys
from contextlib import suppress
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.text import Text

from michigan_cli.cli.commands.entering import ask_which_night
from michigan_cli.cli.commands.new import ask_if_known, ask_stakes_and_game, begin
from michigan_cli.cli.drawing.canvas import CannotPrint, Canvas
from michigan_cli.cli.parameters import AsJson, NightName, command, option, session_of, switch, whole
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.text import listed
from michigan_cli.night.night import LeftOver, Night, computers_wanted, set_dealing
from michigan_cli.night.stored import tonight
from michigan_cli.notation.read_setup import read_new, read_people
from michigan_cli.notation.vocabulary import COMMANDS, TABLE, Line
from michigan_cli.notation.words import Quoted, Words, split_line
from michigan_cli.room.address import Where, choose_address, interfaces
from michigan_cli.room.qr import qr_squares
from michigan_cli.room.seats import free_seat
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf

# Themes change a terminal's own black and white, and leave these two alone.
_BLACK, _WHITE = "color(16)", "color(231)"
_HALVES = " ▄▀█"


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
    free: Annotated[str | None, option("free", "NAME", "Let another phone take that seat.")] = None,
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
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Open the night to the players' phones. It shows a QR code to scan, and serves the home network until
    Ctrl-C. Other commands keep working meanwhile."""
    if deal and no_deal:
        raise Misuse("--deal and --no-deal say the opposite.", "Leave one of them out.")
    if seats is not None and not deal:
        raise Misuse("--seats is for a table where the program deals.", "Add --deal, or leave it out.")
    if free is not None and (deal or no_deal or (address, port, hostname) != (None, None, None)):
        raise Misuse("--free frees a seat, and opens no room.", "Leave the other options out.")

    if free is not None:
        _free(session_of(context), free, night, as_json)
    else:
        program_deals = deal if deal or no_deal else None
        _open(session_of(context), Where(address, port, hostname), program_deals, seats, night, as_json)


def _free(session: Session, player: str, name: str | None, as_json: bool) -> None:
    with session.storing():
        freed = free_seat(session.night(name), player)
    if as_json:
        session.print_json({"freed": freed})
    else:
        session.say(f"{freed}'s seat is free. Any phone in the room can take it.")


def _open(
    session: Session,
    where: Where,
    program_deals: bool | None,
    seats: int | None,
    name: str | None,
    as_json: bool,
) -> None:
    # Freeing a seat has no use for the server's libraries.
    from michigan_cli.room.server import open_room

    if session.at_table:
        raise Refusal("The room needs a terminal of its own.", "Open it there, and keep this table too.")
    if name is None and Shelf.of_nights().current() is None:
        choose_address(where.address, interfaces())  # refused before any question
        _start_night(session, bool(program_deals), seats)
    night = session.night(name)
    try:
        night.check_is_tonight()
    except LeftOver as refusal:
        night = ask_which_night(session, night, refusal)

    def tell_host(text: str) -> None:
        with suppress(CannotPrint):
            session.warn(text)

    with open_room(night, where, tell_host) as room:
        joined = [] if program_deals is None else set_dealing(night, program_deals, seats)
        with suppress(KeyboardInterrupt):
            if as_json:
                # On one line, since the output does not end.
                sys.stdout.write(json.dumps({"url": room.url}) + "\n")
            else:
                _announce(session, night, room.url, joined, asked_to_deal=bool(program_deals))
            sys.stdout.flush()
            room.serve()
    if not as_json:
        session.say("The room is closed, and the night is kept.")


def _start_night(session: Session, program_deals: bool, seats: int | None) -> None:
    start = tonight()

    def read_names(answer: str) -> Line:
        words = split_line(answer)
        computers = computers_wanted(len(read_people(words)), seats) if program_deals else 0
        line = Line(COMMANDS["new"], list(words), {"computers": [str(computers)]})
        read_new(line, start)
        return line

    session.remark("No night is current, so this starts one.")
    example = Words(("new", "Alice", "Bob", "Carol"))
    line = session.ask(example, "Who is playing, clockwise from the dealer?", read_names)
    if session.keyboard.on_terminal:
        line = ask_stakes_and_game(session, line, start)
        line = line._replace(words=list(map(Quoted, ask_if_known(session, read_people(line.words)))))
    begin(session, read_new(line, start, saved_rules))


def _announce(session: Session, night: Night, url: str, joined: list[str], asked_to_deal: bool) -> None:
    state = night.read().state
    session.say(f"{state.new.name}: {state.roster.listed(state.table.seats)}.", "bold")
    if joined:
        session.say(f"{listed(joined)} {'join' if joined[1:] else 'joins'} the table.")
    if state.new.program_deals:
        way_back = "" if asked_to_deal else " To go back to real cards, add --no-deal."
        session.say(f"The program deals.{way_back}")
    if state.end:
        session.say("This night has ended, so the phones show who pays whom.")
    _draw_qr(session.out, url)
    session.say("On the same Wi-Fi, scan that or open:")
    session.out.write(f"  {url}", "bold")
    session.say("Other commands work in another terminal. Ctrl-C closes the room.", "dim")


def _draw_qr(canvas: Canvas, url: str) -> None:
    rows, own = qr_squares(url), canvas.console
    coloured = own.is_terminal and not own.is_dumb_terminal
    if canvas.can_show(_HALVES):
        pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
        halves = ("".join(_HALVES[2 * top + low] for top, low in zip(*pair, strict=True)) for pair in pairs)
        lines = [Text(text, f"{_BLACK} on {_WHITE}") for text in halves]
    else:
        lines = [Text.assemble(*(("  ", f"on {_BLACK if dark else _WHITE}") for dark in row)) for row in rows]
    if len(lines[0]) > canvas.width or not (coloured or canvas.can_show(_HALVES)):
        canvas.say("This terminal cannot show the QR code. The room's board has one.")
        return
    # Its colours are no ornament, so it keeps them where the rest of the output has none.
    system: Literal["windows", "256"] | None = (
        None if not coloured else "windows" if own.legacy_windows else "256"
    )
    console = Console(file=own.file, no_color=False, color_system=system)
    console.print(Text("\n").join(lines), crop=False, soft_wrap=True)
