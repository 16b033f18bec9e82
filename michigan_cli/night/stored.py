"""Opening and starting stored nights, and reading a night from a file that the user names."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.entries import blank_night
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.night_file import Reading, Remark, lines_in, read_night
from michigan_cli.notation.read_setup import read_names, read_new
from michigan_cli.notation.vocabulary import COMMANDS, Line
from michigan_cli.notation.words import Quoted
from michigan_cli.store.clock import fresh_id, fresh_seed
from michigan_cli.store.database import NONSENSE, NightDatabase, damaged
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.store.user_files import read_user_file

OnWait = Callable[[], None] | None
FEW_SEATS = 2
FILLED_TO = 4


def ledger_of(database: NightDatabase) -> Ledger:
    return replayed(database.steps(), database.path)


def replayed(steps: Sequence[e.Step], path: Path) -> Ledger:
    try:
        ledger = Ledger(steps)
        ledger.state.nets()
    except NONSENSE:
        raise damaged(path) from None
    return ledger


def load(path: Path) -> Ledger:
    return ledger_of(NightDatabase(path))


def each_night(shelf: Shelf) -> Iterator[tuple[Path, Ledger | Refusal]]:
    """Every stored night, one at a time, so that memory stays flat and a damaged night hides no other."""
    for path in shelf.paths():
        try:
            yield path, load(path)
        except Refusal as refusal:
            yield path, refusal


def short_seed() -> int:
    """A seed for a simulation, whose seed is shown and may be typed again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


def fresh_origin() -> e.Origin:
    """The origin for a night that begins now, with an id that no other night has."""
    own_id = fresh_id()
    return e.Origin(own_id, e.Version(moment_of(own_id), moment_of(own_id)), may_lapse=True)


def tonight() -> e.New:
    """A blank night with today's date and a fresh seed."""
    origin = fresh_origin()
    today = date.fromtimestamp(origin.version.touched // 10**6)
    return replace(blank_night(today.isoformat(), fresh_seed(), ""), origin=origin)


class NightForm(NamedTuple):
    """The first night, as it was filled in on a phone."""

    names: str
    game: str
    chips: str
    chip_value: str
    computers: int | None  # None for as many as a table with no pack wants
    program_deals: bool


def night_from(form: NightForm, start: e.New, seats: int | None = None) -> e.New:
    computers, names = form.computers, read_names(form.names)
    if computers is None:
        computers = computers_wanted(len(names), seats) if form.program_deals else 0
    given = {"rules": form.game, "chips": form.chips, "chip-value": form.chip_value}
    options = {"computers": [str(computers)], **{key: [text] for key, text in given.items() if text}}
    line = Line(COMMANDS["new"], list(map(Quoted, names)), options)
    return replace(read_new(line, start, saved_rules), program_deals=form.program_deals)


def computers_wanted(taken: int, seats: int | None) -> int:
    usual = FILLED_TO if taken <= FEW_SEATS else 0
    return max((seats or usual) - taken, 0)


class Added(NamedTuple):
    ledger: Ledger
    path: Path


def add_night(shelf: Shelf, steps: Sequence[e.Step], on_wait: OnWait = None) -> Added:
    """Store a night and make it current. It never overwrites: a name that is taken gets a suffix."""
    wanted = Ledger(steps).state.new.name
    with shelf.locked(on_wait):
        name = shelf.free_name(wanted)
        steps = with_name(steps, name)
        path = shelf.add(name, steps)
    return Added(Ledger(steps), path)


def with_name(steps: Sequence[e.Step], name: str) -> list[e.Step]:
    """A night that is not stored yet, as if it had always had this name."""
    return [
        step._replace(entry=replace(step.entry, name=name))
        if isinstance(step, e.Record) and isinstance(step.entry, e.New | e.SetFacts) and step.entry.name
        else step
        for step in steps
    ]


def with_start(steps: Sequence[e.Step], **facts: Any) -> list[e.Step]:
    """A night that is not stored yet, with these facts in its first entry."""
    first = steps[0]
    assert isinstance(first, e.Record) and isinstance(first.entry, e.New)
    return [first._replace(entry=replace(first.entry, **facts)), *steps[1:]]


_MOST_SHOWN = 10


def read_file(path: Path) -> Reading:
    """The reading of a night file.

    Raises if the file cannot be read at all. What is wrong inside it comes back as problems.
    """
    return read_data(read_user_file(path), path.stem)


def read_data(data: bytes, stem: str, seed: int = 0) -> Reading:
    """The reading of a night file's bytes.

    The seed is for computers that play on after an import, where the file gives none.
    """
    try:
        lines = lines_in(data)
    except Refusal as refusal:
        return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])
    name = " ".join(printable(stem)[:MAX_NAME].split())
    return read_night(lines, blank_night(date.today().isoformat(), seed, name), saved_rules)


def whole(reading: Reading, name: str) -> Ledger:
    """The night, or a refusal with a line for each problem."""
    if reading.ledger:
        return reading.ledger
    problems = reading.problems
    causes = [problem.at(name) for problem in problems[:_MOST_SHOWN]]
    if problems[_MOST_SHOWN:]:
        causes.append(f"There are {len(problems) - _MOST_SHOWN} more problems, which check lists.")
    raise Refusal("\n".join(causes), f"Line {problems[0].line}: {problems[0].hint}")
