"""Last time: which night the next one goes on from, what it left, and which night has played for its pots."""

import re
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import Club, StoredClub
from michigan_cli.club.lapsing import is_paused
from michigan_cli.club.purse import entered_at
from michigan_cli.club.results import NightResult
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.limits import LONGEST_PAUSE
from michigan_cli.game.money import Money
from michigan_cli.game.names import Level, computer_name
from michigan_cli.game.requests import MoveNight, Show, StartNight, UseNight
from michigan_cli.game.rules import Rules
from michigan_cli.ledger.results import finals
from michigan_cli.ledger.state import State
from michigan_cli.night.stored import load
from michigan_cli.store.clock import now
from michigan_cli.store.shelf import Shelf


class Game(NamedTuple):
    """What stays from one night to the next, whoever comes."""

    rules: Rules
    chips: int | None
    chip_value: Money | None
    computers: e.Names
    level: Level
    program_deals: bool

    @classmethod
    def of(cls, new: e.New) -> "Game":
        return cls(new.rules, new.chips, new.chip_value, new.computers, new.level, new.program_deals)


class LastTime(NamedTuple):
    """A night as the next one needs it."""

    path: Path
    night: NightResult
    company: e.Names  # its people in the order of their chairs, with those who left early
    left_early: e.Names
    game: Game
    scores: dict[str, int]  # with the shares of the pots left
    pots: e.PotAmounts  # that have chips left on them
    took: tuple[tuple[str, int], ...]  # who had how many of those chips
    played_on_in: str  # the night that has played for them, if one has

    @property
    def at_the_end(self) -> e.Names:
        return tuple(name for name in self.company if name not in self.left_early)

    @property
    def has_pots_to_carry(self) -> bool:
        return bool(self.pots) and self.night.is_over and not self.played_on_in

    @property
    def is_usually_carried(self) -> bool:
        """Whether it has pots to carry, and itself began with those of the night before."""
        return self.has_pots_to_carry and self.night.carried_from is not None

    @property
    def chips_left(self) -> int:
        return sum(chips for _, chips in self.pots)


def last_time(club: StoredClub, current: Path | None) -> LastTime:
    """The night to go on from: the current one, unless it is a false start or a newer one has overtaken it.

    With none current, it is the last begun.
    """
    if current and current not in club.files:
        return looking_back(club, current)  # which says what is wrong with its file
    night = (_overtaken_by(club, current) or club.files[current]) if current else None
    if night is None or is_false_start(night):
        earlier = [one for one in club.nights if night is None or entered_at(one) < entered_at(night)]
        played = [one for one in earlier if not is_false_start(one)]
        night = max(reversed(played), key=entered_at, default=night)
    if night is None:
        raise Refusal("There is no night to go on from.", "Start one.", StartNight())
    return looking_back(club, club.path_of(night))


def _overtaken_by(club: StoredClub, path: Path) -> NightResult | None:
    """The newest night that has been played since, where this one is current by a choice of another day.

    That is so when the other laptop has had a night, or an old one was looked at or put right.
    """
    shelf, night = Shelf.of_nights(), club.files[path]
    if path != shelf.current() or now() - shelf.chosen_at() <= LONGEST_PAUSE:
        return None
    begun_later = (one for one in club.nights if entered_at(one) > entered_at(night))
    # Neither a trial nor an old night that was typed in later is newer.
    newer = [one for one in begun_later if one.is_over and one.was_played and one.date >= night.date]
    newest = max(newer, key=lambda one: (one.date, entered_at(one)), default=None)
    return newest if newest and not _was_played_on(club, night, newest) else None


def is_false_start(night: NightResult) -> bool:
    """Whether it has no hand and no result."""
    return not (_has_a_hand(night) or night.was_played)


def _has_a_hand(night: NightResult) -> bool:
    """Whether a hand was played in it. One that was only begun counts until the night is left."""
    return bool(night.hands) or (night.in_a_hand and not is_paused(night))


def looking_back(club: StoredClub, path: Path) -> LastTime:
    """That very night, as the last one."""
    state = load(path).state
    night, name, seats = club.files[path], state.roster.name, state.table.seats
    dealt_in = {seat for hand in state.settled for seat in hand.table.seats}
    were_there = [who for who in state.table.chairs if who in seats or who in dealt_in]
    people, scores, holder = state.roster.people(were_there), finals(state), played_for_pots_of(club, night)
    pots = {} if state.carried else state.closed_pots()  # with no hand played, they are not its own
    return LastTime(
        path,
        night,
        company=tuple(map(name, people)),
        left_early=tuple(name(who) for who in people if who not in seats),
        game=_game_of(state, night.chip_value),
        scores={name(who): scores[who] for who in were_there},
        pots=tuple((pot, chips) for pot, chips in pots.items() if chips),
        took=tuple((name(who), chips) for who, chips in state.leftover_shares().items()),
        played_on_in=holder.name if holder else "",
    )


def _game_of(state: State, chip_value: Money | None) -> Game:
    """The game as the night left it. Computers that a night file only numbered get names."""
    roster, seats, new = state.roster, state.table.seats, state.new
    people, had = map(roster.name, roster.people(seats)), list(map(roster.name, roster.computers(seats)))
    taken, computers = [*people, *filter(str.isalpha, had)], list[str]()
    for name in had:
        computers.append(
            computer_name([*taken, *computers]) if re.fullmatch("Computer [0-9]+", name) else name
        )
    return Game(state.table.rules, new.chips, chip_value, tuple(computers), new.level, new.program_deals)


# The pots that were left


def _source_of(club: Club, night: NightResult) -> NightResult | None:
    """The night whose pots it began with. If that was not noted, the ended one before with its people."""
    if night.carried_from is None:
        return None
    if night.carried_from:
        return club.by_id.get(night.carried_from)
    earlier = (one for one in reversed(club.nights) if entered_at(one) < entered_at(night))
    before = next((one for one in earlier if one.ended and one.date <= night.date), None)
    return before if before and not set(before.players).isdisjoint(night.players) else None


def _begun_with_pots_of(club: Club, night: NightResult) -> list[NightResult]:
    later = (one for one in club.nights if entered_at(one) > entered_at(night))
    return [one for one in later if (source := _source_of(club, one)) and source.id == night.id]


def played_for_pots_of(club: Club, night: NightResult) -> NightResult | None:
    """The later night in which a hand has been played for the pots that this one left."""
    return next((one for one in _begun_with_pots_of(club, night) if _has_a_hand(one)), None)


def _was_played_on(club: Club, source: NightResult, since: NightResult) -> bool:
    """Whether an entry took it further once that night had begun. Opening it again does not."""
    plays = load(club.path_of(source)).journal.plays()
    return any(isinstance(step, e.Record) and step.at > moment_of(since.id) for step in plays)


def check_may_play_on(path: Path) -> None:
    """Refuses play for pots that another night has: its own that have gone on, or those it began with."""
    club = StoredClub()
    if (night := club.files.get(path)) is None:
        return
    if holder := played_for_pots_of(club, night):
        cause = f"{holder.name} has played on for the pots of {night.name}, which now takes only corrections."
        raise Refusal(cause, "To play in the later night.", UseNight(holder.name))
    if night.ended:
        return  # and the ledger refuses it
    latest = max(club.nights, key=entered_at)
    if not latest.ended and latest in _begun_with_pots_of(club, night):
        cause = f"{latest.name} has begun with the pots of {night.name}, so play cannot go on there."
        raise Refusal(cause, "It has no hand yet. To give them back.", MoveNight("delete", latest.name))
    source = _source_of(club, night) if night.carried_from and not _has_a_hand(night) else None
    if source and (played_for_pots_of(club, source) or _was_played_on(club, source, night)):
        cause = f"{night.name} began with the pots of {source.name}, which have been played for since."
        raise Refusal(cause, "Take its carry back, or go on in another night.", Show("history"))
