"""Entries: facts as the table said them. A night is a list of these, and nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.money import Money
from michigan_cli.game.names import DEFAULT_LEVEL, Level, PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules, Setting

Amounts = tuple[tuple[PlayerId, int], ...]
PotAmounts = tuple[tuple[Pot, int], ...]
Awards = tuple[tuple[Pot, PlayerId], ...]
Names = tuple[str, ...]

LONG_AGO = 1  # the moment of play from before times were kept, where 0 would say that there was none


class Version(NamedTuple):
    """How far along a copy of a night is. Of two, the greater is the later."""

    changed: int = 0  # the moment of its last step that could change a result
    touched: int = 0  # and of its last step of any kind


class Origin(NamedTuple):
    """Which night this is, and where it came from."""

    id: str = ""
    version: Version = Version()  # of what it was made from
    had_ended: bool = False  # or was over by itself, and was opened again
    anonymous: bool = False  # an earlier release imported it, and kept no note of which night it is
    file: str = ""  # that it was imported from
    lines: int = 0  # how many that file had
    text: str = ""  # a digest of them
    endings: tuple[int, ...] = ()  # the moments when it ended and was opened again, in turn, if known
    past: tuple[int, ...] = ()  # the moments of steps that it holds without having them
    heard: tuple[str, ...] | None = None  # the club's renamings that its names allow for, if that is known
    played: int = 0  # the moment of the last play in what it was made from
    may_lapse: bool = False  # if nobody ends it, it is over by itself; earlier releases had no such rule


@dataclass(frozen=True)
class New:
    """The entry that begins a night.

    The people, then the computers, clockwise. A player's id is their place in that order.
    """

    name: str
    date: str
    people: Names
    computers: Names
    dealer: PlayerId
    rules: Rules
    chips: int | None
    chip_value: Money | None
    level: Level
    seed: int
    program_deals: bool = False
    origin: Origin = Origin()  # noqa: RUF009 (a tuple)


@dataclass(frozen=True)
class SetFacts:
    """Puts facts of `New` right, as if they had always been so. None leaves one as it is."""

    name: str | None = None
    date: str | None = None
    chips: int | None = None
    chip_value: Money | None = None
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
    """The widow's owner puts it up for rising bids."""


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
class HoldsSoFar:
    """A hand that is a card or two short or over. It is no part of the play until it is put right."""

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
    """The end of a hand: who went out, and the others' cards left.

    After a card-by-card hand `played` is set, and the winner and the counts come from the play.
    """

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
    """Takes a settled hand out. `hand` is the number that it had then, for the history."""

    hand: int


@dataclass(frozen=True)
class Fixed:
    """The mark before a hand that was put right.

    It strikes what was taken out of that hand with no successor.
    """


@dataclass(frozen=True)
class Join:
    """Someone sits down. With `now`, the newcomer was dealt into a hand under way, so its dealer stays."""

    player: PlayerId
    name: str
    level: Level | None = None
    after: PlayerId | None = None
    chips: int | None = None
    now: bool = False
    moves_deal: bool = False  # as in earlier releases, the deal follows a last dealer into a new chair


@dataclass(frozen=True)
class Leave:
    player: PlayerId
    no_share: bool = False  # as in earlier releases, the leaver takes none of the computers' result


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
    moves_payments: bool = False  # as in earlier releases, a payment for several nights goes with the seat


@dataclass(frozen=True)
class Handover:
    payer: PlayerId
    payee: PlayerId
    chips: int
    why: str = ""


class Penalty(Handover):
    """Chips from one player to another that count in the result."""


class Lend(Handover):
    """Chips from one player to another that change stacks, not results."""


@dataclass(frozen=True)
class Paid:
    """A payment as a night file or an earlier release has it. It moves no chip: the cash book reads it."""

    payer: PlayerId | str  # a name, for someone who has no seat in the night
    payee: PlayerId | str
    chips: int = 0  # if it was given in chips
    money: Money | None = None  # at the price of that moment
    date: str | None = None
    id: str = ""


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
    """Every stack and pot as it was counted. Replay works out the difference."""

    stacks: Amounts
    pots: PotAmounts


@dataclass(frozen=True)
class Carry:
    """The pots that were left last time. Those in the first hand put them up, and they count as antes."""

    pots: PotAmounts
    amounts: Amounts = ()  # who puts up how many, where a file or an earlier release has fixed that
    night: str = ""  # the id of the night that left them
    took: tuple[tuple[str, int], ...] = ()  # who took how many of them then


@dataclass(frozen=True)
class End:
    awards: Awards = ()


WidowEntry = Keep | Swap | Sale
Closing = Settle | Skip
HandEntry = Claim | Closing | Stake | Bet | WidowEntry | Offer | Bid | Holds | Lead | Left
TableEntry = Join | Leave | Reseat | Dealer | SetRules
ChipEntry = Penalty | Lend | Paid | Fine | Rebuy | Adjust | Count | Carry | End
Entry = New | HandEntry | TableEntry | ChipEntry | Misdeal | Drop | Fixed | HoldsSoFar | Rename | SetFacts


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
    at: int = 0  # the moment when it was made, if that is known

    @property
    def renames_everywhere(self) -> bool:
        """Whether it is this night's part of the host's renaming in every night, whose id is its token."""
        return isinstance(self.entry, Rename) and bool(self.token) and self.by is None


class Undo(NamedTuple):
    numbers: tuple[int, ...]
    by: PlayerId | None = None
    token: str = ""
    at: int = 0
    seed: int = 0  # for the deals from here on, when this reopens a night whose seed may have been exported


class Redo(NamedTuple):
    at: int = 0


Step = Record | Undo | Redo


def plays_on(entry: Entry) -> bool:
    """Whether it takes a night further: it is no correction, nor what closes a night."""
    takes_chips = isinstance(entry, Rebuy) and entry.chips > 0
    return takes_chips or isinstance(entry, HandEntry | HoldsSoFar | TableEntry | Handover | Fine)


def is_play(step: Step) -> bool:
    """Whether it shows that the night was being played just then. Opening it again does."""
    if isinstance(step, Record):
        return plays_on(step.entry) and not step.correction
    return isinstance(step, Undo) and bool(step.seed)


def blank_night(date: str, seed: int, name: str = "") -> New:
    """A night with nobody in it yet.

    The caller brings the date and the seed, so that reading a file needs no clock and no chance.
    """
    return New(name, date, (), (), PlayerId(0), Rules(), None, None, DEFAULT_LEVEL, seed)
