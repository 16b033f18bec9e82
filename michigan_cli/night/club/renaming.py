"""Giving one person one name, in every night and repayment."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.requests import Show, enter
from michigan_cli.game.text import closest, echo, fold, printable
from michigan_cli.night.stored import OnWait, ledger_of
from michigan_cli.store.batch import batch
from michigan_cli.store.bin import deleted_nights
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import Store
from michigan_cli.store.repayments import rename_in_repayments
from michigan_cli.store.shelf import Shelf


class Renamed(NamedTuple):
    old: str
    name: str
    nights: int
    repayments: int


def rename_everywhere(old: str, new: str, on_wait: OnWait = None) -> Renamed:
    """All or nothing. After a kill it finds the old name only where it has yet to be changed."""
    shelf, name = Shelf.of_nights(), read_name(new)
    known: set[str] = set()
    with shelf.locked(on_wait), batch() as store:
        nights = 0
        for path in shelf.paths():
            try:
                nights += _rename_in(path, old, name, store, known)
            except Refusal as refusal:
                raise Refusal(
                    f"Nothing was renamed, because of the night {printable(path.stem)}. {refusal.cause}",
                    "Put that night right first, or delete it for now.",
                    Show("nights"),
                ) from None
        repayments = rename_in_repayments(old, name, store)
        # A deleted night follows if it can, so that restoring it does not bring the old name back.
        deleted = 0
        for night in deleted_nights():
            with suppress(Refusal):
                deleted += _rename_in(night.path, old, name, store, known)
        if not nights + repayments + deleted:
            raise _nobody(old, name, known)
    return Renamed(
        next((one for one in sorted(known) if fold(one) == fold(old)), old), name, nights, repayments
    )


def _rename_in(path: Path, old: str, name: str, store: Store, known: set[str]) -> bool:
    database = NightDatabase(path, store)
    ledger = ledger_of(database)
    roster = ledger.books.roster
    known.update(map(roster.name, roster.people(roster.names)))
    player = roster.exactly(old)
    if player is None or roster.is_computer(player) or roster.name(player) == name:
        return False
    if roster.exactly(name) not in (None, player):
        raise Refusal(f"{roster.name(player)} and {name} both played in it.", "Rename one of them there.")
    ledger.limited = False
    database.append(ledger.carry_out(enter(e.Rename(player, roster.name(player), name))).added)
    return True


def _nobody(old: str, name: str, known: set[str]) -> Refusal:
    if fold(old) == fold(name) and name in known:
        return Refusal(
            f"The name is {name} everywhere already.", "Type the old name first, then the new one."
        )
    near = closest(old, known - {name})
    hint = f"Did you mean {near}?" if near else "Type the old name in full, as the season has it."
    if name in known:
        hint += f" If it has been changed to {name} already, nothing is left to do."
    return Refusal(f"Nobody in any night is called {echo(old)}.", hint)
