"""Entries: facts as the table said them. A night is a list of these, and nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.money import ChipValue
from michigan_cli.game.names import Level, PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules, Setting

Amounts = tuple[tuple[PlayerId, int], ...]
PotAmounts = tuple[tuple[Pot, int], ...]
Awards = tuple[tuple[Pot, PlayerId], ...]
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
    level: Level
    seed: int
    program_deals: bool = False
    origin: str = ""  # random for a night begun at a table, and empty for one read from a file


@dataclass(frozen=True)
class SetFacts:
    """Puts facts of `New` right, as if they had always been so. None leaves one as it is."""

    name: str | None = None
    date: str | None = None
    chips: int | None = None
    chip_value: ChipValue | None = None
    program_deals: bool | None = None


@dataclass(frozen=True)
class Stake:
    """Free stakes: one seat's, or with no player the totals of all that no computer placed."""

    pots: PotAmounts
    player: PlayerId | None = None


@dataclass(frozen=True)
class Bet:
    amounts: Amounts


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
class Offer:
    """The dealer puts the widow up for rising bids."""


@dataclass(frozen=True)
class Bid:
    """A rising bid. 0 is a pass."""

    player: PlayerId
    chips: int


@dataclass(frozen=True)
class Claim:
    pot: Pot
    players: tuple[PlayerId, ...]


@dataclass(frozen=True)
class Holds:
    player: PlayerId
    cards: Cards


@dataclass(frozen=True)
class Lead:
    player: PlayerId
    card: Card


@dataclass(frozen=True)
class Left:
    """One seat's cards left, 0 if it is out. The hand settles once every seat has said its own."""

    player: PlayerId
    count: int


@dataclass(frozen=True)
class Settle:
    """After a card-by-card hand `played` is set, and the winner and the counts come from the play."""

    out: PlayerId | None = None
    left: Amounts = ()
    played: bool = False


@dataclass(frozen=True)
class Skip:
    """A hand that was played and not typed. It passes the deal, and moves no chip."""


@dataclass(frozen=True)
class Misdeal:
    pass


@dataclass(frozen=True)
class Drop:
    """Strikes a settled hand. `hand` is the number that it had then, for the history."""

    hand: int


@dataclass(frozen=True)
class Join:
    """With `now`, the newcomer was dealt into a hand under way, so its dealer stays."""

    player: PlayerId
    name: str
    level: Level | None = None
    after: PlayerId | None = None
    chips: int | None = None
    now: bool = False


@dataclass(frozen=True)
class Leave:
    player: PlayerId


@dataclass(frozen=True)
class Reseat:
    player: PlayerId
    after: PlayerId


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
class Fine:
    """A penalty into a pot."""

    player: PlayerId
    pot: Pot
    chips: int
    why: str = ""


@dataclass(frozen=True)
class Rebuy:
    """Chips from the box, or below 0 back into it."""

    player: PlayerId
    chips: int


@dataclass(frozen=True)
class Adjust:
    changes: Amounts
    why: str = ""
    pots: PotAmounts = ()


@dataclass(frozen=True)
class Count:
    """Every stack and pot as it was counted. The difference from the books is worked out on replay."""

    stacks: Amounts
    pots: PotAmounts


@dataclass(frozen=True)
class End:
    awards: Awards = ()


WidowEntry = Keep | Swap | Sale
Closing = Settle | Skip
HandEntry = Stake | Bet | WidowEntry | Offer | Bid | Claim | Holds | Lead | Left | Closing
TableEntry = Join | Leave | Reseat | Dealer | SetRules
ChipEntry = Penalty | Lend | Paid | Fine | Rebuy | Adjust | Count | End
Entry = New | HandEntry | TableEntry | ChipEntry | Misdeal | Drop | Rename | SetFacts


class Record(NamedTuple):
    """An entry as it stands in the night's list. Which hand it is in follows from the replay."""

    number: int
    entry: Entry
    command: int  # the number of the first record made by the same request
    place: int  # it is replayed where the record of this number stands
    before: bool = False  # just before that record, not in its stead
    waits: bool = False  # a table entry that holds from the end of the hand that it is in
    strikes: tuple[int, ...] = ()  # records that do not count while this one is not undone
    correction: bool = False
    automatic: bool = False  # made by the program: a computer's move, a deal, or a hand settling itself
    by: PlayerId | None = None  # whose request it was; None for the host's
    token: str = ""  # the request's own id, so that a repeat counts once


class Undo(NamedTuple):
    numbers: tuple[int, ...]
    by: PlayerId | None = None
    token: str = ""


@dataclass(frozen=True)
class Redo:
    pass


Step = Record | Undo | Redo
