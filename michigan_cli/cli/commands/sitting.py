"""`table` and `play`"""

from dataclasses import replace
from pathlib import Path

from michigan_cli.cli.session import Session
from michigan_cli.cli.table.loop import sit
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_SEATS
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import add_night, load, short_seed, tonight
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.notation.read_new import read_new
from michigan_cli.store.shelf import Shelf


def _check_not_sitting(session: Session) -> None:
    if session.at_table:
        raise Refusal("You are at a table already.", "To get up first, type: quit")


def run_table(session: Session, line: Line) -> None:
    _check_not_sitting(session)
    exactly(line, 0)
    path = session.path(line) if "night" in line.options else Shelf.of_nights().current()
    name = load(path).books.new.name if path else "No night yet"
    session.say(f"{name}. Type help for the commands, Tab to complete, quit to stop.", "bold")
    if path is None:
        session.say("Start with the names, clockwise: new Alice Bob Carol")
    sit(session, path)


def run_play(session: Session, line: Line) -> None:
    _check_not_sitting(session)
    shelf = Shelf.of_practice()
    path = None if line.words or line.options else shelf.current()
    if path is None or load(path).books.end:
        path = _new_game(shelf, line)
    books = load(path).books
    session.say(f"Seed {books.new.seed}, {len(books.table.seats)} seats, level {books.new.level}.", "bold")
    session.say("Type hint for advice, undo to go back, quit to stop.")
    sit(session, path)
    session.say("To go on later, type: michigan play")


def _new_game(shelf: Shelf, line: Line) -> Path:
    typed_seats = line.option("seats")
    seats = 4 if typed_seats is None else read_whole(typed_seats, "--seats", 3, MAX_SEATS)
    start = replace(tonight(), name="practice", seed=short_seed(), program_deals=True)
    seated = line._replace(words=[" ".join(line.words) or "Player"]).plus(computers=str(seats - 1))
    added = add_night(shelf, Ledger.start(read_new(seated, start)).journal.steps)
    return shelf.path_of(added.ledger.books.new.name)
