"""The opening: the next night, filled in from last time. The terminal and the phones both draw this one form.

It is a value. Each change gives a new one, and nothing is stored until `begin`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from michigan_cli.club import listed
from michigan_cli.club.club import StoredClub
from michigan_cli.club.debts import Due
from michigan_cli.club.last_time import Game, LastTime, last_time, played_for_pots_of
from michigan_cli.club.listed import ListedLine
from michigan_cli.club.paying import Receipt
from michigan_cli.club.starting import Begun, begin_night, carry_from, playing
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_SEATS
from michigan_cli.game.money import read_chip_value
from michigan_cli.game.names import PlayerId, names_kept, read_name, with_computers
from michigan_cli.game.rules import PRESETS, Rules
from michigan_cli.game.text import fold, may_spell, read_whole, spelling
from michigan_cli.night.seen import moved_on
from michigan_cli.night.stored import OnWait, computers_wanted
from michigan_cli.notation.read_setup import check_names_differ, check_seat_count, read_rules, split_names
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf

RECENT_NIGHTS = 12  # that say who is a regular
MOST_OFFERED = 8
GameField = Literal["game", "chips", "value", "computers", "deal"]
_NONE = ("", "no", "none")


class Guest(NamedTuple):
    """Someone who may be at the table tonight."""

    name: str
    is_here: bool
    is_new: bool = False  # was not offered


class FilledIn(NamedTuple):
    """The opening as a phone sends it back."""

    who: tuple[str, ...]  # clockwise; what was typed for someone new may have several, with commas
    game: dict[GameField, str]
    carries: bool
    paid: tuple[ListedLine, ...]


@dataclass(frozen=True)
class Opening:
    """Who is here, the game, last time's pots and the old debts."""

    last: LastTime
    current: Path | None  # which is `last` too, unless it is a false start
    left_open: str  # the current night's name, if play could go on in it instead
    guests: tuple[Guest, ...]  # clockwise
    game: Game
    carries: bool
    debts: tuple[ListedLine, ...]
    owed_in_chips: tuple[Due, ...]  # for last time, if it had no chip value and so is on no other list
    debts_in_doubt: bool  # some are not listed, since a night or the cash book is not to be had
    saved_games: Mapping[str, Rules]
    chosen_at: int  # the moment when the current night became so
    paid: frozenset[ListedLine] = frozenset()

    @property
    def people(self) -> e.Names:
        return tuple(guest.name for guest in self.guests if guest.is_here)

    @property
    def newcomers(self) -> list[str]:
        return [guest.name for guest in self.guests if guest.is_here and guest.is_new]

    @property
    def games(self) -> dict[str, Rules]:
        """The games to choose from, each set of rules once.

        Last time's comes first, and has the empty name.
        """
        games = {"": self.last.game.rules}
        for name, rules in {**PRESETS, **self.saved_games}.items():
            if rules not in games.values():
                games[name] = rules
        return games

    @property
    def may_carry(self) -> bool:
        return self.last.has_pots_to_carry

    def has_passed(self) -> bool:
        """Whether a night has been begun or taken up again, since it was offered."""
        return Shelf.of_nights().chosen_at() != self.chosen_at

    # Changing it

    def ticked(self, place: int) -> "Opening":
        """The opening with that guest here if they were not, and the other way round."""
        guests = list(self.guests)
        guests[place] = guests[place]._replace(is_here=not guests[place].is_here)
        return replace(self, guests=tuple(guests))

    def moved(self, place: int, to: int) -> "Opening":
        guests = list(self.guests)
        guests.insert(to, guests.pop(place))
        return replace(self, guests=tuple(guests))

    def joined_by(self, typed: str) -> "Opening":
        """The opening with these people here, commas between.

        Whoever was not offered sits down after the last.
        """
        guests = list(self.guests)
        for guest in self._guests_in(typed):
            if guest in guests:
                guests[guests.index(guest)] = guest._replace(is_here=True)
            else:
                last_seat = max((place for place, one in enumerate(guests) if one.is_here), default=-1)
                guests.insert(last_seat + 1, guest)
        return replace(self, guests=tuple(guests))

    def _guests_in(self, typed: str) -> Iterable[Guest]:
        """The guests that it names. One that is offered wins over a new name, even with a comma in it."""
        is_one = any(guest.name == typed for guest in self.guests)
        for text in [typed] if is_one else split_names(typed):
            same = [guest for guest in self.guests if spelling(guest.name) == spelling(text)]
            fitting = same or [guest for guest in self.guests if may_spell(text, guest.name)]
            yield fitting[0] if len(fitting) == 1 else Guest(read_name(text), True, is_new=True)

    def calling(self, name: str, known: str) -> "Opening":
        """The opening with a newcomer taken to be that known person."""
        others = (guest for guest in self.guests if guest.name != known)
        return replace(self, guests=tuple(Guest(known, True) if one.name == name else one for one in others))

    def changed(self, field: GameField, text: str) -> "Opening":
        """The opening with one thing about the game as it was typed or chosen.

        An empty game is last time's.
        """
        game, is_none = self.game, fold(text) in _NONE
        match field:
            case "game":
                game = game._replace(rules=read_rules(text or None, (), self.last.game.rules, saved_rules))
            case "chips":
                game = game._replace(chips=None if is_none else read_whole(text, "The starting stack"))
            case "value":
                value = None if is_none else read_chip_value(text).or_in(self.last.night.chip_value)
                game = game._replace(chip_value=value)
            case "computers":
                count = 0 if is_none else read_whole(text, "The number of computers", 0, MAX_SEATS - 1)
                game = game._replace(computers=_computers(self.last.game.computers, self.people, count))
            case "deal":
                game = game._replace(program_deals=not is_none)
        return replace(self, game=game)

    def dealing(self, program_deals: bool, seats: int | None) -> "Opening":
        """The opening with what `room --deal` or `--no-deal` asks for."""
        computers = len(self.game.computers)
        if seats is not None or (program_deals and not self.game.program_deals):
            computers += computers_wanted(len(self.people) + computers, seats)
        return self.changed("deal", "yes" if program_deals else "no").changed("computers", str(computers))

    def marking(self, debts: Iterable[ListedLine], paid: bool) -> "Opening":
        return replace(self, paid=self.paid.union(debts) if paid else self.paid.difference(debts))

    def filled_in(self, form: FilledIn) -> "Opening":
        here = [guest._replace(is_here=True) for typed in form.who for guest in self._guests_in(typed)]
        opening = replace(self, guests=tuple(here), carries=form.carries, paid=frozenset(form.paid))
        for field, text in form.game.items():
            opening = opening.changed(field, text)
        return opening

    # Beginning it

    def night(self, start: e.New) -> e.New:
        """The blank night `start`, as this form has it. It refuses what could not be begun."""
        people, named = self.people, self.game.computers
        if not people:
            raise Refusal("Nobody is here.", "Tick those who play.")
        check_names_differ(people)
        check_seat_count(len(people) + len(named))
        game = self.game._replace(computers=_computers(named, people, len(named)))
        new = playing(game, people, replace(start, name=start.name or start.date))
        if self.carries:
            carry_from(self.last, new)
        return new


WayOn = Opening | Literal["play on"] | None  # what is chosen at it: to begin it, the open night, or neither


def _computers(had: e.Names, people: Sequence[str], count: int) -> e.Names:
    """The names of that many computers, which are those they had as far as may be."""
    return with_computers(people, names_kept(had, people)[:count], count, numbered=False)


def opening_after(current: Path | None) -> Opening:
    club = StoredClub()
    return opening_in(club, last_time(club, current), current)


def opening_in(club: StoredClub, last: LastTime, current: Path | None) -> Opening:
    """The opening as it is first offered, before anyone has changed it."""
    night = club.files.get(current or Path())
    may_go_on = night is not None and not night.ended and not played_for_pots_of(club, night)
    is_known = not club.book_trouble and not club.why_unknown(club.debts.names())
    is_in_chips = last.night.is_over and not last.night.chip_value
    return Opening(
        last,
        current,
        left_open=night.name if night and may_go_on else "",
        guests=(
            *(Guest(name, True) for name in last.company),
            *(Guest(name, False) for name in _regulars(club, last.company)),
        ),
        game=last.game,
        carries=last.is_usually_carried,
        debts=() if club.book_trouble else tuple(listed.older_lines(club, None).values()),
        owed_in_chips=tuple(club.night_list(last.night).due) if is_known and is_in_chips else (),
        debts_in_doubt=not is_known,
        saved_games=saved_games(),
        chosen_at=Shelf.of_nights().chosen_at(),
    )


def known_names_near(names: Sequence[str], beside: Collection[str] = ()) -> dict[str, str]:
    """For each new name that is close to a known one, that person. It is none of those `beside` them."""
    if not names:
        return {}  # as in most weeks, and the club need not be read
    people, found = StoredClub().people, dict[str, str]()
    for name in names:
        if known := people.close_to(name, [*names, *beside, *found.values()]):
            found[name] = known
    return found


def saved_games() -> Mapping[str, Rules]:
    """The saved rules, or none if their file is damaged, which must not stop the game."""
    with suppress(Refusal):
        return saved_rules()
    return {}


def _regulars(club: StoredClub, besides: e.Names) -> list[str]:
    """The regulars: those who have come most often of late, and then those who came last."""
    played = [night for night in club.nights if night.was_played]
    person, often = club.people.person, Counter[str]()
    for age, night in enumerate(reversed(played)):
        for share in night.shares:
            if share.took_part:
                often[person(share.name)] += 1 if age < RECENT_NIGHTS else 0
    there = set(map(person, besides))
    return [name for name, _ in often.most_common() if name not in there][:MOST_OFFERED]


def begin(
    opening: Opening, new: e.New, by: PlayerId | None = None, on_wait: OnWait = None
) -> tuple[Begun, Receipt | None]:
    """Stores the opening's night, and then the payments that were marked. Both are checked first."""
    with Shelf.of_nights().locked(on_wait):
        if opening.has_passed():
            raise moved_on("Meanwhile a night has been begun, or taken up again.")
        still_owed = listed.older_lines(StoredClub(), None).values() if opening.paid else ()
        for line in opening.paid:
            if line not in still_owed:
                raise moved_on(listed.no_longer(line))
        pots_of = opening.last.path if opening.carries else None
        paid = [line for line in opening.debts if line in opening.paid]
        begun = begin_night(new, opening.current, pots_of, by)
        return begun, listed.pay_older_lines(None, paid) if paid else None
