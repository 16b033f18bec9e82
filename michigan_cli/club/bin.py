"""Moving a night to the bin, and back. Its payments go with it or stay, as the user says."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.cash_book import of_kind, taken_back
from michigan_cli.club.club import StoredClub
from michigan_cli.club.copies import Lineage, the_one_that_counts
from michigan_cli.club.results import NightResult, result_of
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.payments import Binned, Mark, Payment
from michigan_cli.game.requests import Show
from michigan_cli.game.text import closest, counted, echo, printable
from michigan_cli.night.stored import OnWait, load, with_name
from michigan_cli.store.acts import Changes, undoable
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import check_writable, read_if_there
from michigan_cli.store.shelf import (
    Shelf,
    deleted_label,
    deleted_nights,
    file_stem,
    find_deleted,
    name_inside,
    places_in_bin,
)


class NotInTheBin(Refusal):
    """No deleted night has that name. The front end knows how the bin is listed."""


class HasPayments(Refusal):
    """The night to be deleted has payments. The user must say whether they are kept or dropped."""


class Moving(NamedTuple):
    """What `delete` or `restore` did."""

    name: str  # that finds it where it now is
    path: Path  # on the shelf
    current: bool  # it was, before deleting; it is, after restoring
    wanted: str = ""  # the name that it could not have back
    payments: int = 0  # that were kept or dropped
    # Another file of the same night: it counts now, or on restoring has gone to the bin.
    other_copy: NightResult | None = None


def deleted_results() -> tuple[dict[Path, NightResult], list[str]]:
    """The nights in the bin, the last deleted first, then the names of those that cannot be read."""
    nights, unreadable, seen = {}, [], set()
    for night in deleted_nights():
        is_last = night.stem not in seen
        seen.add(night.stem)
        try:
            result = result_of(load(night.path))
            nights[night.path] = result._replace(name=deleted_label(night, result.name, is_last))
        except Refusal:
            unreadable.append(deleted_label(night, night.stem, is_last))
    return nights, unreadable


def delete(name: str, keeps_payments: bool | None = None, on_wait: OnWait = None) -> Moving:
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        path, club = shelf.find(name), StoredClub()
        label, night = shelf.label(path, name_inside(path) or name), club.files.get(path)
        if club.has_copies(path):
            return _delete_copy(club, path)
        payments = _payments_of(club, night)
        if payments and keeps_payments is None:
            raise HasPayments(
                f"{label} has {counted(len(payments), 'payment')}.",
                "If the money changed hands and is now owed back, add --payments keep. "
                "To forget it with the night, add --payments drop.",
            )
        moving = Moving(label, path, shelf.current() == path, "", len(payments))
        with undoable(f"delete {label}") as changes:
            changes.notes += _notes(club, night, payments, bool(keeps_payments))
            club.save(changes.notes, changes)
            changes.move(path, places_in_bin()(path))
            if moving.current:
                shelf.make_current(store=changes)  # no other night takes its place unasked
    return moving


def _delete_copy(club: StoredClub, path: Path) -> Moving:
    """Deletes one of several files of a night.

    Where each had something of its own, that decides between them.

    A conflict copy that stays takes the place of the night's own file.
    """
    shelf, night = Shelf.of_nights(), club.files[path]
    others = {one: Lineage(load(one), file) for one, file in club.files.items() if file.id == night.id}
    going = others.pop(path)
    best, _ = the_one_that_counts(others)
    staying = others[best]
    is_a_choice = not (staying.holds(going) or going.holds(staying))
    steps = staying.holding_too([going], True) if is_a_choice else staying.ledger.journal.steps
    is_conflict_copy = staying.result.stray and not night.stray and best.stem.startswith(path.stem)
    place = path if is_conflict_copy else best
    with undoable(f"delete {night.name}") as changes:
        club.save((), changes)
        if place == path:
            replace_night(path, with_name(steps, night.name), places_in_bin()(path), changes)
            changes.remove(best)
        else:
            changes.move(path, places_in_bin()(path))
            if is_a_choice:
                NightDatabase.create(best, steps, changes)
        if shelf.current() in {path, best} - {place}:
            shelf.make_current(place, at=shelf.chosen_at(), store=changes)
    stays_as = night.name if place == path else staying.result.name
    return Moving(night.name, place, False, other_copy=staying.result._replace(name=stays_as))


def replace_night(path: Path, steps: Sequence[e.Step], place_in_bin: Path, changes: Changes) -> None:
    """Stores the steps at the path. The old file is copied to the bin, so a kill never leaves a gap."""
    check_writable(path)
    if (data := read_if_there(path)) is not None:
        changes(place_in_bin, data, path)
    NightDatabase.create(path, steps, changes)


def _payments_of(club: StoredClub, night: NightResult | None) -> list[Payment]:
    """The payments that would be owed back without a night.

    One that cannot be read may be any that is missing.
    """
    if night is None:
        return [
            one for lost, named in club.book.without_a_night().items() for one in named if one.night == lost
        ]
    debts = club.debts
    # What was kept of another deleted night now names no night, but it was not paid for this one.
    once_named_a_night = {one.id for one in of_kind(Payment, club.notes.values()) if one.night}
    resting = [one for one in debts.resting_on(night) if one.night or one.id not in once_named_a_night]
    if debts.counts(night) and debts.night_list(night).paid_elsewhere:
        return resting
    return [one for one in resting if one.night]


def _notes(
    club: StoredClub, night: NightResult | None, payments: Sequence[Payment], keep: bool
) -> list[Binned]:
    if night is None:
        return [Binned(club.fresh_ids(1)[0], lost, (), keep) for lost in club.book.without_a_night()]
    loose = () if keep else tuple(one.id for one in payments if not one.night)
    for other in (one for one in club.nights if loose and one is not night and club.debts.counts(one)):
        shared = [one.id for one in club.debts.resting_on(other) if one.id in loose]
        if shared and club.debts.night_list(other).paid_elsewhere:
            number = club.book.numbers[shared[0]]
            raise Refusal(
                f"Payment {number} was for {other.name} too, so it cannot go with {night.name}.",
                f"Keep the payments, or first take that one back with paid --undo {number}.",
            )
    names = tuple((share.chair, share.name) for share in night.shares)
    return [Binned(club.fresh_ids(1)[0], night.id, names, keep, loose, night.chip_value)]


def restore(name: str, on_wait: OnWait = None) -> Moving:
    """Brings a night back from the bin.

    It becomes current if no night is. If its name has been taken since, it gets a suffix.
    """
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        night, club = find_deleted(name), StoredClub()
        if night is None:
            raise _not_in_the_bin(shelf, name)
        night_id = ""
        with suppress(Refusal):  # a damaged night can be brought back too
            night_id = club.as_known(result_of(load(night.path))).id
        if twin := club.by_id.get(night_id):
            return _swap(club, night.path, twin)
        inside = name_inside(night.path)
        wanted = inside if inside and file_stem(inside) == night.stem else printable(night.stem)
        free = shelf.free_name(wanted)
        path = shelf.path_of(free)
        with undoable(f"restore {free}") as changes:
            if marks := back_from_the_bin(club, night_id):
                changes.notes += marks
                club.save(marks, changes)
            if shelf.current() is None:
                shelf.make_current(path, store=changes)
            if free != wanted and inside:
                NightDatabase.create(path, with_name(NightDatabase(night.path).steps(), free), changes)
                changes.remove(night.path)
            else:
                changes.move(night.path, path)
        return Moving(free, path, shelf.current() == path, wanted if free != wanted else "")


def back_from_the_bin(club: StoredClub, night_id: str) -> list[Mark]:
    """The marks that take back a night's deletion. Without them, a file lost later would pass for deleted."""
    gone = taken_back(club.notes.values())
    notes = [
        one for one in of_kind(Binned, club.notes.values()) if one.night == night_id and one.id not in gone
    ]
    return [Mark(own_id, note.id) for own_id, note in zip(club.fresh_ids(len(notes)), notes, strict=True)]


def _swap(club: StoredClub, binned: Path, twin: NightResult) -> Moving:
    """Restores a copy in place of the one that counts, as a choice between the two."""
    path, ledger = club.path_of(twin), load(binned)
    steps = Lineage(ledger, result_of(ledger)).holding_too([Lineage(load(path), twin)], is_a_choice=True)
    with undoable(f"restore {twin.name}") as changes:
        club.save((), changes)
        replace_night(path, with_name(steps, twin.name), places_in_bin()(path), changes)
        changes.remove(binned)
    return Moving(twin.name, path, Shelf.of_nights().current() == path, other_copy=twin)


def _not_in_the_bin(shelf: Shelf, name: str) -> Refusal:
    if shelf.named(name):
        return Refusal(f"{echo(name)} is not deleted.", "It is in the list of nights.", Show("nights"))
    near = closest(name, (printable(night.stem) for night in deleted_nights()))
    cause = f"There is no deleted night called {echo(name)}."
    return Refusal(cause, f"Did you mean {near}?") if near else NotInTheBin(cause, "Look it up in the bin.")
