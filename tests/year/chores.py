"""Tidying up between nights. Each chore begins on a laptop that has all the other has."""

import shutil
from collections import Counter
from pathlib import Path

from michigan_cli.club.club import StoredClub
from michigan_cli.game.money import amount_text
from tests.year.real_table import changes_by
from tests.year.steps import CHIP_VALUES


def _some_night(family):
    return family.chance.choice([night for night in family.nights if not night.is_deleted])


def _stands(family, command, undone):
    family.change(command)
    if undone:
        family.change("undo")
    return not undone


def rename(family, undone):
    who, laptop = family.chance.choice(sorted(who for who, _ in family.won()) or [""]), family.laptop
    if who and who not in laptop.new_names and _stands(family, f"rename {who} Big{who} --everywhere", undone):
        laptop.new_names[who] = f"Big{who}"


def revalue(family, undone):
    night = _some_night(family)
    value = family.chance.choice([value for value in CHIP_VALUES if value != night.value])
    if _stands(family, f"set chip-value={value} --night {night.name}", undone):
        night.value = value


def edit(family, undone):
    """A chip is moved in the night's file."""
    night = _some_night(family)
    gainer, loser = night.people[:2]
    family.laptop(f"export -o edited.txt --night {night.name}")
    with Path("edited.txt").open("a", encoding="utf-8") as file:
        file.write(family.laptop.as_typed(f"adjust {gainer}=1 {loser}=-1\n"))
    if _stands(family, f"import edited.txt --replace {night.name}", undone):
        night.by_hand.update({gainer: 1, loser: -1})


def delete(family, undone):
    """On both laptops, since a deletion does not travel."""
    night = _some_night(family)
    if sum(not one.is_deleted for one in family.nights) > 1:
        family.copy_to(family.other)
        if _stands(family, f"delete {night.name} --payments keep", undone):
            family.other(f"delete {night.name} --payments keep")
            night.is_deleted = True


def restore(family, undone):
    for night in [night for night in family.nights if night.is_deleted][:1]:
        for laptop in (family.main, family.spare):
            laptop(f"restore {night.name}")
        night.is_deleted = False


def _payments_that_count(laptop):
    laptop.switch_on()
    return {payment.id: payment for payment in StoredClub().book.standing}


def drop(family, undone):
    """A night goes to the bin with its payments, and comes back with them. The cash book says which went."""
    night, laptop, paid = _some_night(family), family.laptop, Counter()
    before = _payments_that_count(laptop)
    if laptop.run(f"delete {night.name} --payments drop").code:
        return
    for gone in (before[one] for one in before.keys() - _payments_that_count(laptop).keys()):
        names = (laptop.as_read(side.name) for side in (gone.payer, gone.payee))
        paid.update(changes_by(*names, amount_text(gone.amount)))
    night.is_deleted = True
    family.check_the_debts(but_for=paid)
    night.is_deleted = False
    family.change("undo" if undone else f"restore {night.name}")


def old_backup(family, undone):
    if family.backups:
        family.take_in(family.laptop, family.chance.choice(family.backups))


def old_file(family, undone):
    """A night file that was written some weeks ago is imported, and another is written."""
    for path in sorted(Path().glob("kept-*.txt")):
        if not next(night for night in family.nights if path.stem.endswith(night.name)).is_deleted:
            reply = family.laptop.run(f"import {path}")
            assert reply.code == 0 or "--replace" in reply.err, reply.text
    night = _some_night(family)
    family.laptop(f"export -o kept-{night.name}.txt --night {night.name}")


def conflict_copy(family, undone):
    """A synced folder keeps the other laptop's file of a night beside this one's."""
    night = _some_night(family)
    theirs = family.other.home / "nights" / f"{night.name}.json"
    if theirs.exists() and not night.has_two_copies:
        copy = family.laptop.home / "nights" / f"{night.name} (conflict).json"
        shutil.copy(theirs, copy)
        family.check_the_debts()
        copy.unlink()


def new_laptop(family, undone):
    """The other laptop is replaced. A backup has no bin, so the bin is put back first."""
    while any(night.is_deleted for night in family.nights):
        restore(family, undone)
    shutil.rmtree(family.other.home, ignore_errors=True)
    family.other.new_names = {}
    family.copy_to(family.other)
