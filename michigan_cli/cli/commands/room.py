"""`room`"""

import json
import sys
from contextlib import suppress
from typing import Literal

from rich.console import Console
from rich.text import Text

from michigan_cli.cli.commands.entering import ask_which_night
from michigan_cli.cli.commands.new import begin
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.questions.new import ask_if_known, ask_stakes_and_game
from michigan_cli.cli.session import Session
from michigan_cli.cli.streams import CannotPrint
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import listed
from michigan_cli.night.dealing import computers_wanted, set_dealing
from michigan_cli.night.night import LeftOver, Night
from michigan_cli.night.stored import tonight
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_new import read_new, read_people
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.notation.words import Quoted, Words, split_line
from michigan_cli.room.address import Where, choose_address, interfaces
from michigan_cli.room.qr import qr_squares
from michigan_cli.room.seats import free_seat
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf

__all__ = ["Where", "run_free", "run_room"]

# Themes change a terminal's own black and white, and leave these two alone.
_BLACK, _WHITE = "color(16)", "color(231)"
_HALVES = " ▄▀█"


def run_free(session: Session, player: str, name: str | None, as_json: bool) -> None:
    with session.storing():
        freed = free_seat(session.night(name), player)
    if as_json:
        session.print_json({"freed": freed})
    else:
        session.say(f"{freed}'s seat is free. Any phone in the room can take it.")


def run_room(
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
    books = night.read().books
    session.say(f"{books.new.name}: {books.roster.listed(books.table.seats)}.", "bold")
    if joined:
        session.say(f"{listed(joined)} {'join' if joined[1:] else 'joins'} the table.")
    if books.new.program_deals:
        way_back = "" if asked_to_deal else " To go back to real cards, add --no-deal."
        session.say(f"The program deals.{way_back}")
    if books.end:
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
