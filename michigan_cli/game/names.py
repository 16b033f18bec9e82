"""Who is playing, what counts as a name, and finding a player from a few letters."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Literal, NewType, get_args

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.text import (
    CONTROL,
    INVISIBLE,
    choose,
    closest,
    echo,
    fold,
    listed,
    may_spell,
    spelling,
    starts,
    starts_a_word,
)

PlayerId = NewType("PlayerId", int)  # the same all night
Seat = NewType("Seat", int)  # a place in one hand, clockwise from 0
Level = Literal["random", "longest", "steady", "expert"]

LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_LEVEL: Level = "expert"
DEFAULT_NAMES = ("Alice", "Bob", "Carol", "Dan", "Eve", "Frank", "Grace", "Henry", "Ivy")
# Easy to tell apart by ear. None starts like a rank, the poker pot or the widow.
COMPUTER_NAMES = (
    *("Bolt", "Gizmo", "Radar", "Zigzag", "Fizz", "Vector", "Orbit", "Nano"),
    *("Echo", "Sprocket", "Modem", "Hubcap", "Laser", "Dynamo", "Ion", "Cog"),
)
_NUMBER = re.compile(r"[+−]?(\d[\d.,]*|[.,]\d+)")


def read_text(text: str, what: str, most: int) -> str:
    """Free text that is safe to print and to write on one line."""
    text = INVISIBLE.sub("", text)
    if CONTROL.search(text):
        raise Refusal(f"{what} cannot hold a control character.", "Type it again in plain letters.")
    tidy = " ".join(text.split())
    if len(tidy) > most:
        raise Refusal(f"{what} can have at most {most} characters.", "Type a shorter one.")
    if not fold(tidy):
        raise Refusal(f"{what} cannot be empty.", "Type at least one letter.")
    return tidy


def read_name(text: str) -> str:
    name = read_text(text, "A name", MAX_NAME)
    if _NUMBER.fullmatch(name):
        raise Refusal(f"{echo(name)} is a number, not a name.", "Type a name with a letter in it.")
    if name.startswith("-") or "=" in name:
        raise Refusal(f"{echo(name)} is not a name.", "Type a name with no = in it and no - in front.")
    return name


def read_level(text: str) -> Level:
    return choose(text, LEVELS, "a level")


def computer_name(taken: Iterable[str], numbered: bool = False) -> str:
    """A name for a computer.

    If it can be, one that starts like no other name at the table. Night files number their computers.
    """
    folded = set(map(fold, taken))
    names = () if numbered else COMPUTER_NAMES
    for letters in (1, 2):
        starts_taken = {name[:letters] for name in folded}
        if name := next((name for name in names if fold(name)[:letters] not in starts_taken), None):
            return name
    return next(name for number in count(1) if fold(name := f"Computer {number}") not in folded)


def names_kept(computers: Iterable[str], people: Iterable[str]) -> tuple[str, ...]:
    """The computers' names that none of these people has now."""
    taken = set(map(fold, people))
    return tuple(name for name in computers if fold(name) not in taken)


def with_computers(
    people: Collection[str], named: tuple[str, ...], count: int, numbered: bool
) -> tuple[str, ...]:
    """The names of that many computers, some of which have one already."""
    while len(named) < count:
        named += (computer_name([*people, *named], numbered),)
    return named


class Roster:
    """Everyone who has had a chair tonight. Entries hold ids, so that a rename changes only this."""

    def __init__(self) -> None:
        self.names: dict[PlayerId, str] = {}
        self.levels: dict[PlayerId, Level] = {}
        self._by_spelling: dict[str, PlayerId] = {}

    def copy(self) -> "Roster":
        twin = Roster()
        twin.names, twin.levels, twin._by_spelling = (
            dict(self.names),
            dict(self.levels),
            dict(self._by_spelling),
        )
        return twin

    def put(self, player: PlayerId, name: str, level: Level | None = None) -> None:
        if player in self.names:
            self._by_spelling.pop(spelling(self.names[player]), None)
        self.names[player] = name
        self._by_spelling[spelling(name)] = player
        if level:
            self.levels[player] = level

    def name(self, player: PlayerId) -> str:
        return self.names.get(player, "A player who never joined")

    def listed(self, players: Iterable[PlayerId], last: str = "and") -> str:
        return listed(map(self.name, players), last)

    def is_computer(self, player: PlayerId) -> bool:
        return player in self.levels

    def people(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        return [player for player in players if player not in self.levels]

    def computers(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        return [player for player in players if player in self.levels]

    def called(self, name: str) -> PlayerId | None:
        """Who has this very name, accents and all."""
        return self._by_spelling.get(spelling(name))

    def exactly(self, text: str) -> PlayerId | None:
        """Whose whole name it is. Accents may be left out, if that leaves one player."""
        if (player := self.called(text)) is not None:
            return player
        bare = fold(text)
        fitting = [who for who, name in self.names.items() if fold(name) == bare and may_spell(text, name)]
        return fitting[0] if len(fitting) == 1 else None

    def fitting(self, text: str, seats: Collection[PlayerId], any_word: bool = True) -> list[PlayerId]:
        """The players whom the text fits.

        That is by whole name, its start, or a later word: among the seated first, then among those who left.
        """
        if (player := self.exactly(text)) is not None:
            return [player]
        fitting = [player for player, name in self.names.items() if starts(text, name)]
        if any_word and not fitting:
            fitting = [player for player, name in self.names.items() if starts_a_word(text, name)]
        return [player for player in fitting if player in seats] or fitting

    def find(self, text: str, seats: Collection[PlayerId]) -> PlayerId:
        fitting = self.fitting(text, seats)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise Refusal(f"{echo(text)} could be {self.listed(fitting, 'or')}.", "Type more of the name.")
        near = closest(text, self.names.values())
        hint = f"Did you mean {near}?" if near else f"Type {self.listed(seats, 'or')}."
        raise Refusal(f"Nobody at the table is called {echo(text)}.", hint)
