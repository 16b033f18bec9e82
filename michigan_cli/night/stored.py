"""Opening, listing and starting stored nights."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.read_new import blank_night
from michigan_cli.store.database import NONSENSE, NightDatabase, damaged
from michigan_cli.store.shelf import Shelf


def ledger_of(database: NightDatabase) -> Ledger:
    steps = database.steps()
    try:
        ledger = Ledger(steps)
        ledger.books.nets()
    except NONSENSE:
        raise damaged(database.path) from None
    return ledger


def load(path: Path) -> Ledger:
    return ledger_of(NightDatabase.open(path))


def each_night(shelf: Shelf) -> Iterator[tuple[Path, Ledger | Refusal]]:
    """One at a time, so that memory stays flat and a damaged night hides no other."""
    for path in shelf.paths():
        try:
            yield path, load(path)
        except Refusal as refusal:
            yield path, refusal


def tonight() -> e.New:
    """A blank night with today's date and a fresh seed."""
    return blank_night(date.today().isoformat(), int.from_bytes(os.urandom(6)))


def short_seed() -> int:
    """For a seed that is shown, and may be typed again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


def as_last_time(path: Path) -> e.New:
    """For `new --again`: those who were at the table, and the rules then in force."""
    books = load(path).books
    roster, seats = books.roster, books.table.seats
    return replace(
        tonight(),
        people=tuple(map(roster.name, roster.people(seats))),
        computers=tuple(map(roster.name, roster.computers(seats))),
        rules=books.table.rules,
        chips=books.new.chips,
        chip_value=books.new.chip_value,
        level=books.new.level,
    )


class Added(NamedTuple):
    ledger: Ledger
    name_was_taken: bool
    unfinished: str | None  # the night that was current, if it has hands and has not ended


def add_night(shelf: Shelf, steps: Sequence[e.Step]) -> Added:
    """Store a night and make it current. It never overwrites: a name that is taken gets a suffix."""
    first = steps[0]
    assert isinstance(first, e.Record) and isinstance(first.entry, e.New)
    with shelf.locked():
        unfinished = _unfinished_current(shelf)
        name = shelf.free_name(first.entry.name)
        steps = [first._replace(entry=replace(first.entry, name=name)), *steps[1:]]
        ledger = Ledger(steps)
        shelf.add(name, steps)
    return Added(ledger, name != first.entry.name, unfinished)


def _unfinished_current(shelf: Shelf) -> str | None:
    try:
        books = load(shelf.find(None)).books
    except Refusal:
        return None
    return books.new.name if (books.settled or books.hand.open) and not books.end else None


def use(shelf: Shelf, path: Path) -> Ledger:
    ledger = load(path)
    with shelf.locked():
        shelf.make_current(path)
    return ledger
