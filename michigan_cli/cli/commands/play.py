"""`play`"""

from dataclasses import replace
from pathlib import Path

from michigan_cli.cli.session import Session
from michigan_cli.cli.table.loop import check_not_sitting, sit
from michigan_cli.game.limits import MAX_SEATS
from michigan_cli.game.names import Level
from michigan_cli.game.text import read_whole
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import add_night, load, tonight
from michigan_cli.notation.read_setup import read_new
from michigan_cli.notation.vocabulary import COMMANDS, Line
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording.voice import Said

_USUAL_SEATS, _FEWEST_SEATS = 4, 3


def run_play(
    session: Session,
    name: str | None,
    seats: int | None,
    seed: int | None,
    rules: str | None,
    settings: list[str],
    level: Level | None,
) -> None:
    check_not_sitting(session)
    given = {"seed": seed, "rules": rules, "level": level}
    options = {key: [str(value)] for key, value in given.items() if value is not None}
    if settings:
        options["set"] = settings
    shelf = Shelf.of_practice()
    path = None if name or options or seats is not None else shelf.current()
    if path is None or load(path).state.end:
        path = _new_game(session, shelf, Line(COMMANDS["new"], [name or "Player"], options), seats)
    night = session.open(path)
    night.by_name, night.upgrade = True, None
    state = night.read().state
    welcome = [
        Said(f"Seed {state.seed}, {len(state.table.seats)} seats, level {state.new.level}.", "instruction"),
        Said("Type hint for advice, undo to go back, quit to stop."),
    ]
    sit(session, night, welcome, viewer=state.roster.people(state.table.seats)[0])
    session.say("To go on later, type: michigan play")


def _new_game(session: Session, shelf: Shelf, line: Line, seats: int | None) -> Path:
    count = _USUAL_SEATS if seats is None else read_whole(str(seats), "--seats", _FEWEST_SEATS, MAX_SEATS)
    start = replace(tonight(), name="practice", program_deals=True)
    new = read_new(line.plus(computers=str(count - 1)), start, saved_rules)
    return add_night(shelf, Ledger.start(new).journal.steps, session.waiting).path
