"""Moving a night to the bin, and back. Its payments go with it or stay, as the user says."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import StoredClub
from michigan_cli.club.results import NightResult, result_of
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.payments import Binned, Payment
from michigan_cli.game.requests import Show, enter
from michigan_cli.game.text import closest, counted, echo, printable
from michigan_cli.night.stored import OnWait, ledger_of, load, with_name, with_start
from michigan_cli.store.clock import fresh_id, now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import batch, check_writable, move_file, remove_file
from michigan_cli.store.shelf import (
    Shelf,
    copy_to_bin,
    deleted_label,
    deleted_nights,
    file_stem,
    find_deleted,
    move_to_bin,
    name_inside,
)


class NotInTheBin(Refusal):
    """The front end knows how the bin is listed."""


class HasPayments(Refusal):
    """The user must say whether they are kept or dropped."""


class Moving(NamedTuple):
    name: str  # that finds it where it now is
    path: Path  # on the shelf
    current: bool  # it was, before deleting; it is, after restoring
    wanted: str = ""  # the name that it could not have back
    payments: int = 0  # that were kept or dropped
    other_copy: str = ""  # of the same night: it counts now, or on restoring has gone to the bin


def deleted_results() -> tuple[dict[Path, NightResult], list[str]]:
    """The last deleted first, then the names of those that cannot be read."""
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
        twins = [one for one in club.files.values() if night and one.id == night.id and one is not night]
        payments = [] if twins else _payments_of(club, night)
        if payments and keeps_payments is None:
            raise HasPayments(
                f"{label} has {counted(len(payments), 'payment')}.",
                "If the money changed hands and is now owed back, add --payments keep. "
                "To forget it with the night, add --payments drop.",
            )
        club.save([] if twins else _notes(club, night, payments, bool(keeps_payments)))
        moving = Moving(
            label, path, shelf.current() == path, "", len(payments), twins[0].name if twins else ""
        )
        move_to_bin(path)
        if moving.current:
            # No other night takes its place unasked. A pointer that is left leads nowhere.
            with suppress(Refusal):
                shelf.make_current()
    return moving


def _payments_of(club: StoredClub, night: NightResult | None) -> list[Payment]:
    """Those that would be owed back without it. A night that cannot be read may be any that is missing."""
    if night is None:
        lost = club.lost_ids()
        return [one for one in club.book.payments if one.night in lost and one.id not in club.book.taken_back]
    debts, resting = club.debts, club.debts.resting_on(night)
    if debts.counts(night) and debts.night_list(night).paid_elsewhere:
        return resting
    return [one for one in resting if one.night]


def _notes(
    club: StoredClub, night: NightResult | None, payments: Sequence[Payment], keep: bool
) -> list[Binned]:
    after = max(map(moment_of, club.notes), default=0)
    if night is None:
        return [Binned(fresh_id(after), lost, (), keep) for lost in club.lost_ids()]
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
    return [Binned(fresh_id(after), night.id, names, keep, loose, night.chip_value)]


def restore(name: str, on_wait: OnWait = None) -> Moving:
    """It becomes current if no night is. If its name has been taken since, it gets a suffix."""
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        night, club = find_deleted(name), StoredClub()
        if night is None:
            raise _not_in_the_bin(shelf, name)
        twin = None
        with suppress(Refusal):
            twin = club.by_id.get(club.as_known(result_of(load(night.path))).id)
        if twin:
            return _swap(club, night.path, twin)
        inside = name_inside(night.path)
        wanted = inside if inside and file_stem(inside) == night.stem else printable(night.stem)
        free = shelf.free_name(wanted)
        path = shelf.path_of(free)
        move_file(night.path, path)
        # It is back, and its file's name finds it even if the rest cannot be written.
        with suppress(Refusal):
            if shelf.current() is None:
                shelf.make_current(path)
            if free != wanted:
                StoredClub().save()
                _call_it(free, path)
        return Moving(free, path, shelf.current() == path, wanted if free != wanted else "")


def _swap(club: StoredClub, binned: Path, twin: NightResult) -> Moving:
    """It takes the place of the night that replaced it, as the later version of the two."""
    path, ledger, at = club.path_of(twin), load(binned), now(twin.origin.version.touched)
    own = ledger.journal.origin()
    origin = own._replace(version=e.Version(at, at), had_ended=own.had_ended or twin.origin.had_ended)
    steps = with_start(with_name(ledger.journal.steps, twin.name), origin=origin)
    check_writable(path)
    with batch() as store:
        club.save((), store)
        copy_to_bin(path, store)
        NightDatabase.create(path, steps, store)
    remove_file(binned)
    return Moving(twin.name, path, Shelf.of_nights().current() == path, other_copy=twin.name)


def _call_it(name: str, path: Path) -> None:
    database = NightDatabase(path)
    database.append(ledger_of(database).carry_out(enter(e.SetFacts(name=name))).added)


def _not_in_the_bin(shelf: Shelf, name: str) -> Refusal:
    if shelf.named(name):
        return Refusal(f"{echo(name)} is not deleted.", "It is in the list of nights.", Show("nights"))
    near = closest(name, (printable(night.stem) for night in deleted_nights()))
    cause = f"There is no deleted night called {echo(name)}."
    return Refusal(cause, f"Did you mean {near}?") if near else NotInTheBin(cause, "Look it up in the bin.")
