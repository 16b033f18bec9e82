"""Giving one person one name, in every night and payment, and taking that back."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from michigan_cli.club.club import StoredClub, caught_up_club
from michigan_cli.club.people import find_person
from michigan_cli.club.renamings import change_file, rename_in, take_back_in
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.payments import Mark, Renamed
from michigan_cli.game.requests import Show
from michigan_cli.game.text import closest, echo, fold, may_spell, printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import OnWait
from michigan_cli.store.disk import Batch, Store
from michigan_cli.store.shelf import Shelf, deleted_nights


class Renaming(NamedTuple):
    old: str
    name: str
    nights: int
    payments: int
    stands: bool = True


def rename_everywhere(typed: str, new: str, on_wait: OnWait = None) -> Renaming:
    """Renames a person in every night, or in none. The note goes in first, so a kill is made good later."""
    name = read_name(new)
    with Shelf.of_nights().locked(on_wait), Batch() as store:
        club = caught_up_club(has_lock=True)
        sides = (side.name for one in club.book.standing for side in (one.payer, one.payee))
        known = dict.fromkeys([*club.people.nights, *sides])
        old = club.people.person(typed)
        if old not in known and any(may_spell(typed, one) for one in known):
            old = find_person(typed, known, "in any night")
        note = Renamed(club.fresh_ids(1)[0], old, name)
        done = _rename(club, note, store)
        if not done.nights + done.payments:
            raise _nobody(typed, name, set(known))
    return done


def mark_renaming(note: Renamed, stands: bool, on_wait: OnWait = None) -> Renaming:
    """Takes a renaming back, or brings it back."""
    with Shelf.of_nights().locked(on_wait), Batch() as store:
        club = StoredClub()
        mark = Mark(club.fresh_ids(1)[0], note.id, stands)
        if stands:
            return _rename(club, note, store, brought_back=mark)
        club.save([mark], store)
        nights = _in_every_night(lambda ledger: take_back_in(ledger, note), store)
        return Renaming(note.old, note.name, nights, payments=0, stands=False)


def _rename(club: StoredClub, note: Renamed, store: Store, brought_back: Mark | None = None) -> Renaming:
    def change(ledger: Ledger) -> bool:
        names = ledger.state.roster.names.values()
        old = next((one for one in names if club.people.person(one) == note.old), note.old)
        return rename_in(ledger, old, note.name, note.id)

    paid = [one for one in club.book.standing if note.old in (one.payer.name, one.payee.name)]
    club.save([brought_back or note], store)
    nights = _in_every_night(change, store)
    return Renaming(note.old, note.name, nights, 0 if note.old == note.name else len(paid))


def _in_every_night(change: Callable[[Ledger], bool], store: Store) -> int:
    """Makes the change in each night, those in the bin too. Returns how many on the shelf it changed."""
    nights = 0
    for path in Shelf.of_nights().paths():
        try:
            nights += change_file(path, change, store)
        except Refusal as refusal:
            raise Refusal(
                f"No name was changed, because of the night {printable(path.stem)}. {refusal.cause}",
                "Put that night right first, or delete it for now.",
                Show("nights"),
            ) from None
    # A deleted night follows if it can, so that restoring it does not bring the old name back.
    for night in deleted_nights():
        with suppress(Refusal):
            change_file(night.path, change, store)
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
