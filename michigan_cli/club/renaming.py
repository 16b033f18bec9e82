"""Giving one person one name, in every night and payment, and taking that back."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import StoredClub
from michigan_cli.club.people import find_person
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.names import read_name
from michigan_cli.game.payments import Mark, Renamed
from michigan_cli.game.requests import Show, Strike, enter
from michigan_cli.game.text import closest, echo, fold, may_spell, printable, spelling
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night.stored import OnWait, ledger_of
from michigan_cli.store.clock import fresh_id
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import Store, batch
from michigan_cli.store.shelf import Shelf, deleted_nights


class Renaming(NamedTuple):
    old: str
    name: str
    nights: int
    payments: int
    stands: bool = True


def rename_everywhere(typed: str, new: str, on_wait: OnWait = None) -> Renaming:
    """All or nothing. After a kill it finds the old name only where it has yet to be changed."""
    name = read_name(new)
    with Shelf.of_nights().locked(on_wait), batch() as store:
        club = StoredClub()
        sides = (side.name for one in club.book.standing for side in (one.payer, one.payee))
        known = dict.fromkeys([*club.people.nights, *sides])
        old = club.people.person(typed)
        if old not in known and any(may_spell(typed, one) for one in known):
            old = find_person(typed, known, "in any night")
        note = Renamed(_next_id(club), old, name)
        last = max(club.notes.values(), key=lambda one: moment_of(one.id), default=None)
        if isinstance(last, Renamed) and (spelling(last.old), last.name) == (spelling(old), name):
            note = last  # a kill cut it short, and one undo must take all of it back
        club.save([note], store)
        done = _rename(club, note, moment_of(note.id), store)
        if not done.nights + done.payments:
            raise _nobody(typed, name, set(known))
    return done


def mark_renaming(note: Renamed, stands: bool, on_wait: OnWait = None) -> Renaming:
    """Takes it back, or brings it back. The note is marked last, so that after a kill it is still to do."""
    with Shelf.of_nights().locked(on_wait), batch() as store:
        club = StoredClub()
        mark = Mark(_next_id(club), note.id, stands)

        def take_back(ledger: Ledger) -> bool:
            own = [record for record in ledger.journal.latest_first() if record.token == note.id]
            for record in own:
                ledger.carry_out(Strike(record.number), Sender(at=moment_of(mark.id)))
            return bool(own)

        if stands:
            done = _rename(club, note, moment_of(mark.id), store)
        else:
            done = Renaming(note.old, note.name, _in_every_night(take_back, store), 0, False)
        club.save([mark], store)
    return done


def rename_in(ledger: Ledger, old: str, name: str, sender: Sender) -> bool:
    """Whether the night has someone of that very name."""
    roster = ledger.state.roster
    player = roster.called(old)
    if player is None or roster.is_computer(player) or roster.name(player) == name:
        return False
    if roster.called(name) not in (None, player):
        raise Refusal(f"{roster.name(player)} and {name} both played in it.", "Rename one of them there.")
    ledger.limited = False
    ledger.carry_out(enter(e.Rename(player, roster.name(player), name)), sender)
    return True


def _next_id(club: StoredClub) -> str:
    touched = (night.origin.version.touched for night in club.files.values())
    return fresh_id(max([0, *touched, *map(moment_of, club.notes)]))


def _rename(club: StoredClub, note: Renamed, at: int, store: Store) -> Renaming:
    def change(ledger: Ledger) -> bool:
        names = ledger.state.roster.names.values()
        old = next((one for one in names if club.people.person(one) == note.old), note.old)
        return rename_in(ledger, old, note.name, Sender(token=note.id, at=at))

    paid = [one for one in club.book.standing if note.old in (one.payer.name, one.payee.name)]
    return Renaming(note.old, note.name, _in_every_night(change, store), len(paid) * (note.old != note.name))


def _in_every_night(change: Callable[[Ledger], bool], store: Store) -> int:
    """Returns how many it changed."""

    def change_file(path: Path) -> bool:
        database = NightDatabase(path, store)
        ledger = ledger_of(database)
        stored = len(ledger.journal.steps)
        if changed := change(ledger):
            database.append(ledger.journal.steps[stored:])
        return changed

    nights = 0
    for path in Shelf.of_nights().paths():
        try:
            nights += change_file(path)
        except Refusal as refusal:
            raise Refusal(
                f"No name was changed, because of the night {printable(path.stem)}. {refusal.cause}",
                "Put that night right first, or delete it for now.",
                Show("nights"),
            ) from None
    # A deleted night follows if it can, so that restoring it does not bring the old name back.
    for night in deleted_nights():
        with suppress(Refusal):
            change_file(night.path)
    return nights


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
