"""Entries: facts as the table said them. A night is a list of these, and nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from michigan_cli.game.amounts import ChipValue
from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.names import PlayerId
from michigan_cli.game.rules import Rules, Setting

Amounts = tuple[tuple[PlayerId, int], ...]
Awards = tuple[tuple[Card, PlayerId], ...]
Names = tuple[str, ...]


@dataclass(frozen=True)
class New:
    """The people, then the computers, clockwise. A player's id is their place in that order."""

    name: str
    date: str
    people: Names
    computers: Names
    dealer: PlayerId
    rules: Rules
    chips: int | None
    chip_value: ChipValue | None
    level: str
    seed: int
    program_deals: bool = False


@dataclass(frozen=True)
class Keep:
    pass


@dataclass(frozen=True)
class Swap:
    pass


@dataclass(frozen=True)
class Sale:
    player: PlayerId
    chips: int


@dataclass(frozen=True)
class Claim:
    card: Card
    player: PlayerId


@dataclass(frozen=True)
class Holds:
    player: PlayerId
    cards: Cards


@dataclass(frozen=True)
class Lead:
    player: PlayerId
    card: Card


@dataclass(frozen=True)
class Settle:
    """After a card-by-card hand `played` is set, and the winner and the counts come from the play."""

    out: PlayerId | None = None
    left: Amounts = ()
    played: bool = False


@dataclass(frozen=True)
class Misdeal:
    pass


@dataclass(frozen=True)
class Join:
    """With `now`, the newcomer was dealt into a hand under way, so its dealer stays."""

    player: PlayerId
    name: str
    level: str | None = None
    after: PlayerId | None = None
    chips: int | None = None
    now: bool = False


@dataclass(frozen=True)
class Leave:
    player: PlayerId


@dataclass(frozen=True)
class Dealer:
    player: PlayerId


@dataclass(frozen=True)
class SetRules:
    settings: tuple[Setting, ...]


@dataclass(frozen=True)
class Rename:
    player: PlayerId
    old: str
    name: str


@dataclass(frozen=True)
class Handover:
    payer: PlayerId
    payee: PlayerId
    chips: int
    why: str = ""


class Penalty(Handover):
    """Counts in the result."""


class Lend(Handover):
    """Changes stacks, not results."""


class Paid(Handover):
    """A debt settled in money: changes only the payments still due."""


@dataclass(frozen=True)
class Rebuy:
    player: PlayerId
    chips: int


@dataclass(frozen=True)
class Adjust:
    changes: Amounts
    why: str = ""


@dataclass(frozen=True)
class End:
    awards: Awards = ()


WidowEntry = Keep | Swap | Sale
HandEntry = WidowEntry | Claim | Holds | Lead | Settle
TableEntry = Join | Leave | Dealer | SetRules
Entry = New | HandEntry | TableEntry | Misdeal | Rename | Penalty | Lend | Paid | Rebuy | Adjust | End


class Record(NamedTuple):
    """An entry as it stands in the night's list."""

    number: int
    entry: Entry
    hand: int  # the hand it belongs to; for a table entry, the first hand it holds for
    command: int  # the number of the first record made by the same command
    place: int  # it is replayed where the record of this number stood
    strikes: tuple[int, ...] = ()  # records that do not count while this one is not undone
    correction: bool = False
    automatic: bool = False  # made by the program: a computer's move, or a deal


class Undo(NamedTuple):
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Redo:
    pass


Step = Record | Undo | Redo
