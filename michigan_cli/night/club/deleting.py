"""Moving a night to the bin, and back."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Show, enter
from michigan_cli.game.text import closest, echo, printable
from michigan_cli.night.club.debts import was_repaid
from michigan_cli.night.stored import OnWait, ledger_of
from michigan_cli.store.bin import deleted_nights, find_deleted, move_to_bin
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.shelf import Shelf, file_stem, move_night, name_inside


class NotInTheBin(Refusal):
    """The front end knows how the bin is listed."""


class Moved(NamedTuple):
    name: str  # that finds it where it now is
    path: Path  # on the shelf
    current: bool  # it was, before deleting; it is, after restoring
    wanted: str = ""  # the name that it could not have back
    repaid: bool = False  # a repayment may have been for it


def delete(name: str, on_wait: OnWait = None) -> Moved:
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        path = shelf.find(name)
        moved = Moved(shelf.label(path, name_inside(path) or name), path, shelf.current() == path)
        with suppress(Refusal):
            moved = moved._replace(repaid=was_repaid(path))
        move_to_bin(path)
        if moved.current:
            # No other night takes its place unasked. A pointer that is left leads nowhere.
            with suppress(Refusal):
                shelf.make_current()
    return moved


def restore(name: str, on_wait: OnWait = None) -> Moved:
    """It becomes current if no night is. If its name has been taken since, it gets a suffix."""
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        night = find_deleted(name)
        if night is None:
            raise _not_in_the_bin(shelf, name)
        inside = name_inside(night.path)
        wanted = inside if inside and file_stem(inside) == night.stem else printable(night.stem)
        free = shelf.free_name(wanted)
        path = shelf.path_of(free)
        move_night(night.path, path)
        # It is back, and its file's name finds it even if the rest cannot be written.
        with suppress(Refusal):
            if shelf.current() is None:
                shelf.make_current(path)
            if free != wanted:
                _call_it(free, path)
        return Moved(free, path, shelf.current() == path, wanted if free != wanted else "")


def _call_it(name: str, path: Path) -> None:
    database = NightDatabase(path)
    database.append(ledger_of(database).carry_out(enter(e.SetFacts(name=name))).added)


def _not_in_the_bin(shelf: Shelf, name: str) -> Refusal:
    if shelf.named(name):
        return Refusal(f"{echo(name)} is not deleted.", "It is in the list of nights.", Show("nights"))
    near = closest(name, (printable(night.stem) for night in deleted_nights()))
    cause = f"There is no deleted night called {echo(name)}."
    return Refusal(cause, f"Did you mean {near}?") if near else NotInTheBin(cause, "Look it up in the bin.")
