"""Beginning a night in a club: on the evening's date, in its currency, and perhaps with last time's pots."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import Club, StoredClub
from michigan_cli.club.last_time import Game, LastTime, is_false_start, looking_back
from michigan_cli.club.renamings import Renamings
from michigan_cli.club.results import NightResult
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import HOUR
from michigan_cli.game.money import Money
from michigan_cli.game.names import PlayerId
from michigan_cli.game.payments import LeftOpen
from michigan_cli.game.requests import EndNight, enter
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night.stored import OnWait, add_night, fresh_origin, load, tonight
from michigan_cli.store.clock import now
from michigan_cli.store.shelf import Shelf

MORNING = 6  # o'clock
SAME_EVENING = 6 * HOUR
_WITHOUT = "Say no to the pots left."


class Begun(NamedTuple):
    """A night that has just been stored, and made current."""

    ledger: Ledger
    path: Path
    left_open: list[NightResult]  # the one that it replaced, if nobody had ended that, and any other in play
    is_noted: bool  # that those in play are given up; it is not while the cash book cannot be written


def this_evening() -> e.New:
    """A blank night. In the small hours it has yesterday's date, if a night of that date was just played."""
    new, moment = tonight(), now()
    clock = datetime.fromtimestamp(moment / 10**6)
    if clock.hour < MORNING:
        yesterday = (clock.date() - timedelta(days=1)).isoformat()
        played = (night.origin.played for night in StoredClub().nights if night.date == yesterday)
        if any(moment - at <= SAME_EVENING for at in played):
            return replace(new, date=yesterday)
    return new


def playing(game: Game, people: e.Names, start: e.New) -> e.New:
    """The blank night `start`, with these people and this game."""
    return replace(start, people=people, **game._asdict())


def begin_night(
    new: e.New,
    instead_of: Path | None,
    pots_of: Path | None = None,
    by: PlayerId | None = None,
    on_wait: OnWait = None,
) -> Begun:
    """Stores a night and makes it current. A chip value with no sign takes the club's currency, for good.

    `instead_of` is the night that was tonight so far. `by` is the player whose phone begins the new one.
    """
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        club = StoredClub()
        heard = None if club.book_trouble else Renamings(club.notes.values()).standing
        new = replace(in_clubs_currency(new, club), origin=fresh_origin()._replace(heard=heard))
        ledger = Ledger.start(new, by=by)
        if pots_of:
            carry = carry_from(looking_back(club, pots_of), new)
            ledger.carry_out(enter(carry), Sender(by, at=new.origin.version.touched))
        ledger, path = add_night(shelf, ledger.journal.steps)
        in_play = nights_in_play(club)
        ids = club.fresh_ids(len(in_play))
        is_noted = _note(club, [LeftOpen(own, one.id, False) for own, one in zip(ids, in_play, strict=True)])
        club.results.keep()
    left = club.files.get(instead_of or Path())
    if left and not (left.ended or is_false_start(left) or left in in_play):
        return Begun(ledger, path, [left, *in_play], is_noted)
    return Begun(ledger, path, in_play, is_noted)


def nights_in_play(club: Club) -> list[NightResult]:
    """The nights with a result that would be over by themselves, unless a new night replaces them first."""
    going = (night for night in club.nights if night.was_played and not night.is_over)
    return list(filter(club.lapses.may_lapse, going))


def use(path: Path, on_wait: OnWait = None) -> None:
    """Makes a stored night current."""
    shelf = Shelf.of_nights()
    with shelf.locked(on_wait):
        club = StoredClub()
        load(path)  # which refuses one that is damaged
        shelf.make_current(path)
        _note(club, [])


def _note(club: StoredClub, given_up: list[LeftOpen]) -> bool:
    """Notes in the cash book which nights are given up or over, and returns whether it could.

    Once another night is current, nothing else can tell which of those before were over.
    """
    try:
        if given_up or club.found_over:
            club.save(given_up)
    except Refusal:
        return False  # a damaged cash book must not stop the game
    return True


def carry_from(last: LastTime, new: e.New) -> e.Carry:
    """The entry that puts last time's pots back on the table. It refuses if they cannot go on."""
    name, game = last.night.name, last.game
    if not last.night.is_over:
        cause = f"{name} has not ended, so its pots are still in play."
        raise Refusal(cause, "Leave --carry out, or end it first.", EndNight(name), untyped=_WITHOUT)
    if last.played_on_in:
        cause = f"{last.played_on_in} has played on for the pots of {name} already."
        raise Refusal(cause, "Leave --carry out.", untyped=_WITHOUT)
    if not last.pots:
        raise Refusal(f"No chips were left on the pots of {name}.", "Leave --carry out.", untyped=_WITHOUT)
    if set(game.rules.pots) != set(new.rules.pots):
        hint = f"Add --set pots={game.rules.settings()['pots']}, or leave --carry out."
        raise Refusal(f"{name} had other pots, so its chips have nowhere to go.", hint, untyped=_WITHOUT)
    value = last.night.chip_value
    new_value = new.chip_value and new.chip_value.or_in(value)
    if _worth(new_value) != _worth(value):
        was = f"A chip was worth {value.shown()}" if value else "A chip had no value"
        raise Refusal(
            f"{was} in {name}, so its pots cannot go on at another.",
            "Keep that chip value, or leave --carry out.",
            untyped=_WITHOUT,
        )
    return e.Carry(last.pots, night=last.night.id, took=last.took)


def _worth(value: Money | None) -> object:
    return value and (value.amount, value.currency_key)


def in_clubs_currency(new: e.New, club: Club) -> e.New:
    return replace(new, chip_value=new.chip_value and new.chip_value.or_in(club.currency_on(new.date)))


def in_currency(facts: e.SetFacts, was: Money | None, date: str) -> e.SetFacts:
    """The facts with a currency for the chip value.

    A chip value with no sign keeps the currency that it `was` in. A night's first takes the club's.
    """
    if not facts.chip_value:
        return facts
    currency = was or StoredClub().currency_on(facts.date or date)
    return replace(facts, chip_value=facts.chip_value.or_in(currency))
