"""Sentences about copies of a night, nights that are not to be found, and what an import did."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from michigan_cli.club.club import Missing
from michigan_cli.club.copies import Copy
from michigan_cli.club.results import NightResult
from michigan_cli.game.requests import MoveNight
from michigan_cli.game.text import counted, listed, pairs, signed, some_names
from michigan_cli.wording.money import counted_once, overpaid, payment_made
from michigan_cli.wording.voice import Said

if TYPE_CHECKING:
    from michigan_cli.club.importing import Fork, Imported


def described(night: NightResult, beside: NightResult) -> str:
    """A night in short: "2 hands, ended: Ann +12, Ben -12".

    The date and chip value are said where the two differ.
    """
    facts = [counted(night.hands, "hand"), "ended" if night.ended else "not ended"]
    if night.date != beside.date:
        facts.append(f"dated {night.date}")
    if night.chip_value != beside.chip_value:
        facts.append(f"{night.chip_value.shown()} a chip" if night.chip_value else "no chip value")
    return f"{', '.join(facts)}: {pairs((share.name, signed(share.payout)) for share in night.shares)}"


def both_copies(copy: Copy) -> Iterator[Said]:
    """What each of two differing copies has, the properly named one first."""
    one, other = in_order_shown(copy)
    yield Said(
        f"The night {one.name} has two copies, and each has something that the other lacks.", "instruction"
    )
    yield Said(f"1. {one.name} has {described(one, other)}.")
    yield Said(f"2. {other.name} has {described(other, one)}.")


def in_order_shown(copy: Copy) -> list[NightResult]:
    return sorted((copy.of, copy.night), key=lambda night: night.stray)


def ways_to_choose(copy: Copy) -> Iterator[Said]:
    one, other = in_order_shown(copy)
    yield Said("To go on with 1, and put 2 in the bin.", suggestion=MoveNight("delete", other.name))
    yield Said("To go on with 2, and put 1 in the bin.", suggestion=MoveNight("delete", one.name))


def spare_copies(copies: Sequence[Copy]) -> Iterator[Said]:
    """The tip that copies with nothing of their own can be deleted."""
    if spare := [f"{copy.night.name} (of {copy.of.name})" for copy in copies if not copy.undecided]:
        yield Said(f"Earlier copies, which do not count and can be deleted: {some_names(spare)}.", "tip")


def missing_night(night: Missing, numbers: dict[str, int]) -> Iterator[Said]:
    named = some_names([f"{numbers[one.id]} ({payment_made(one)})" for one in night.payments])
    which = f"Payments {named} name" if night.payments[1:] else f"Payment {named} names"
    yield Said(f"{which} {night.name} whose file is missing, so those people are not listed.", "instruction")
    yield Said("Put the file back, or import a backup.")
    yield Said("If it is gone for good, take each of those payments back with paid --undo NUMBER.")


def fork(copies: "Fork") -> list[str]:
    here, incoming = copies.here, copies.incoming
    why = (
        "was deleted here, and changed elsewhere since"
        if copies.deleted
        else "has something of its own on each side"
    )
    return [
        f"The night {here.name} {why}.",
        f"{'In the bin' if copies.deleted else 'Here'} it has {described(here, incoming)}.",
        f"The incoming copy has {described(incoming, here)}.",
    ]


def imported(done: "Imported") -> Iterator[Said]:
    yield Said(_what_came(done))
    if taken := done.names_taken:
        yield Said(
            ("The names {} were taken." if taken[1:] else "The name {} was taken.").format(some_names(taken))
        )
    yield from _of_copies(done)
    yield from (Said(f"The night {old} is now called {name}.") for old, name in done.new_names.items())
    yield from (Said(f"{one.old} is now {one.name} here too.") for one in done.renamings)
    if done.taken_back:
        yield Said(f"Taken back there, and so here too: {counted(done.taken_back, 'payment')}.")
    yield from map(counted_once, done.twins)
    yield from overpaid(done.overpaid)
    if done.presets_taken:
        yield Said(
            f"The rules saved here as {some_names(done.presets_taken)} differ from the backup's, and stay."
        )


def _what_came(done: "Imported") -> str:
    nights = [*done.added, *done.replaced]
    if len(nights) == 1 and not (done.known or done.presets):
        payments = f" and {counted(done.payments, 'payment')}" if done.payments else ""
        return f"Imported {counted(nights[0].hands, 'hand')}{payments} as {nights[0].name}."
    if what := how_many(len(nights), done.payments, len(done.presets)):
        return f"Imported {what}."
    other_news = done.kept, done.new_names, done.deleted_here, done.renamings, done.taken_back, done.twins
    return (
        "No night or payment was added." if any(other_news) else "Nothing is missing, so nothing was stored."
    )


def _of_copies(done: "Imported") -> Iterator[Said]:
    def names(nights: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(done.new_names.get(name, name) for name in nights))

    if known := names(done.known):
        yield Said(f"Here already, as far along or further: {some_names(known)}.")
    if old := names([night.name for night in done.replaced]):
        yield Said(
            f"The earlier {some_names(old)} {'are' if old[1:] else 'is'} in the bin. To go back.",
            suggestion=MoveNight("restore", old[0]),
        )
    if kept := names(done.kept):
        text = f"Kept as it is here, with the incoming copy in the bin: {some_names(kept)}. To change over."
        yield Said(text, suggestion=MoveNight("restore", kept[0]))
    if binned := names(done.deleted_here):
        which = "one" if binned[1:] else "it"
        text = f"Deleted here, and left in the bin: {some_names(binned)}. To bring {which} back."
        yield Said(text, suggestion=MoveNight("restore", binned[0]))
    if differing := done.differs_from_bin:
        yield Said(
            f"The backup's {some_names(differing)} differs. To compare them, restore and import again."
        )
    if done.paid_in_the_bin:
        yield Said(
            f"Counting only once its night is restored: {counted(done.paid_in_the_bin, 'new payment')}."
        )
    if still := done.deleted_there:
        text = (
            f"Deleted where the backup was made, and still counted here: {some_names(still)}. To do the same."
        )
        yield Said(text, suggestion=MoveNight("delete", still[0]))


def how_many(nights: int, payments: int, presets: int) -> str:
    numbers = {"night": nights, "payment": payments, "preset": presets}
    return listed(counted(number, noun) for noun, number in numbers.items() if number)
