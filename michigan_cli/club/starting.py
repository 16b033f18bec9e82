"""Beginning a night in a club: in its currency, and if wanted with the pots that were left last time."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from michigan_cli.club.club import StoredClub
from michigan_cli.club.renamings import Renamings
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import enter
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.ledger.transfers import split
from michigan_cli.night.stored import Added, OnWait, add_night, load
from michigan_cli.store.cash_book import every_book
from michigan_cli.store.shelf import Shelf

_WITHOUT = "Begin the night without them."


def begin_night(new: e.New, on_wait: OnWait = None, carry: bool = False, by: PlayerId | None = None) -> Added:
    """Stores it and makes it current. A chip value with no sign takes the club's currency, for good.

    `by` is the player of the new night whose phone begins it.
    """
    if new.chip_value and not new.chip_value.currency:
        new = replace(new, chip_value=new.chip_value.or_in(StoredClub().currency_on(new.date)))
    with suppress(Refusal):  # a damaged cash book must not stop the game
        heard = Renamings(note for book in every_book() for note in book).standing
        new = replace(new, origin=new.origin._replace(heard=heard))
    ledger = Ledger.start(new, by=by)
    if carry:
        ledger.carry_out(enter(carried_into(new)), Sender(by, at=new.origin.version.touched))
    return add_night(Shelf.of_nights(), ledger.journal.steps, on_wait)


def last_ended() -> Path:
    """The night whose pots `--carry` takes."""
    club = StoredClub()
    if night := next((night for night in reversed(club.nights) if night.ended), None):
        return club.path_of(night)
    raise Refusal(
        "No night has ended yet, so there are no pots to carry.",
        "End one first, or leave --carry out.",
        untyped=_WITHOUT,
    )


def carried_into(new: e.New) -> e.Carry:
    """Those chips were shared out then. The same players put their shares back, and any others split them."""
    club, path = StoredClub(), last_ended()
    last, value = load(path).state, club.files[path].chip_value
    name, pots = club.files[path].name, {pot: chips for pot, chips in last.closed_pots().items() if chips}
    if not pots:
        raise Refusal(f"No chips were left on the pots of {name}.", "Leave --carry out.", untyped=_WITHOUT)
    if set(last.table.rules.pots) != set(new.rules.pots):
        hint = f"Add --set pots={last.table.rules.settings()['pots']}, or leave --carry out."
        raise Refusal(f"{name} had other pots, so its chips have nowhere to go.", hint, untyped=_WITHOUT)
    if len({one and (one.amount, one.currency_key) for one in (value, new.chip_value)}) > 1:
        was = f"A chip was worth {value.shown()}" if value else "A chip had no value"
        raise Refusal(
            f"{was} in {name}, so its pots cannot go on at another.",
            "Keep that chip value, or leave --carry out.",
            untyped=_WITHOUT,
        )
    table, person = Ledger.start(new).state.table, club.people.person
    shares = {person(last.roster.name(who)): chips for who, chips in last.leftover_shares().items()}
    seats = {person(name): PlayerId(seat) for seat, name in enumerate(new.people + new.computers)}
    if shares.keys() == seats.keys():
        return e.Carry(tuple(pots.items()), tuple((seat, shares[who]) for who, seat in seats.items()))
    return e.Carry(
        tuple(pots.items()), tuple(sorted(split(sum(pots.values()), table.left_of(table.dealer)).items()))
    )
