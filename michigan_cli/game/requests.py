"""What a front end may ask of a night, and what a hint may suggest. Nothing here is a command's word."""

from dataclasses import dataclass
from types import UnionType
from typing import Literal

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot

# When a change of seats or rules holds. "usual" is at once between hands, and else when the hand ends.
When = Literal["usual", "now", "next"]


@dataclass(frozen=True)
class Enter(Suggestion):
    """New entries, at the end of the night so far: all of them or none."""

    entries: tuple[e.Entry, ...]
    when: When = "usual"


def enter(entry: e.Entry, *, when: When = "usual") -> Enter:
    return Enter((entry,), when)


@dataclass(frozen=True)
class Auction(Suggestion):
    """A whole auction at once. Against computers the bids are limits, unless they are firm."""

    bids: e.Amounts
    firm: bool = False


@dataclass(frozen=True)
class CloseAuction(Suggestion):
    """Rising bids end, and the widow goes to the standing one."""


@dataclass(frozen=True)
class Fix(Suggestion):
    """A correction of one hand, of which the rest stands. With no number it is the one hand that this fits.

    It gives either the figures that were wrong, as `fix` does, or whole `entries`, as `--hand` and `late` do.
    """

    hand: int | None = None
    claims: tuple[e.Claim, ...] = ()  # one with no players says that nobody won that pot
    left: e.Amounts = ()
    dealer: PlayerId | None = None
    widow: e.WidowEntry | None = None
    stakes: e.PotAmounts = ()
    bets: e.Amounts = ()
    remove: tuple[int, ...] = ()  # other entries of the hand, by number
    entries: tuple[e.Entry, ...] = ()  # each takes the place of its like, and a skip goes in before the hand
    moved: tuple[int, ...] = ()  # the records that had those entries in the wrong hand

    @property
    def is_empty(self) -> bool:
        return self == Fix(self.hand)


def put_in(entry: e.Entry, hand: int) -> Fix:
    return Fix(hand, entries=(entry,))


@dataclass(frozen=True)
class FixCards(Suggestion):
    """Some cards of a typed hand were mistyped."""

    player: PlayerId
    wrong: Cards
    right: Cards


@dataclass(frozen=True)
class AcceptCount(Suggestion):
    """The counted stacks and pots stand. Whatever is not named stays as it is."""

    stacks: e.Amounts
    pots: e.PotAmounts = ()


@dataclass(frozen=True)
class Strike(Suggestion):
    """Undo that entry, or else the last request that stands."""

    number: int | None = None


@dataclass(frozen=True)
class Restore(Suggestion):
    """Reverse the last undo."""


@dataclass(frozen=True)
class TakeBack(Suggestion):
    """A player's undo: of the whole request that made this entry, and of what rests on it."""

    number: int


@dataclass(frozen=True)
class Advance(Suggestion):
    """Let the program do its part: deal, or move the computers."""


Single = Enter | Auction | CloseAuction | Fix | FixCards | AcceptCount | Strike | Restore | TakeBack | Advance


@dataclass(frozen=True)
class Several(Suggestion):
    """These requests in turn: all of them or none."""

    parts: tuple[Single, ...]
    is_one_line: bool = False  # of the host's, so that one undo takes them all back


Request = Single | Several


def parts_of(request: Request) -> tuple[Single, ...]:
    return request.parts if isinstance(request, Several) else (request,)


def entries_in(request: Request) -> list[e.Entry]:
    return [entry for part in parts_of(request) if isinstance(part, Enter | Fix) for entry in part.entries]


def has_entry(request: Request, kind: type[e.Entry] | UnionType) -> bool:
    return any(isinstance(entry, kind) for entry in entries_in(request))


@dataclass(frozen=True)
class Begin(Suggestion):
    """An entry of this kind, whose details the front end has yet to ask for."""

    kind: type[e.Entry]
    player: PlayerId | None = None
    hand: int | None = None
    pot: Pot | None = None


@dataclass(frozen=True)
class Show(Suggestion):
    what: Literal["status", "history", "report", "rules", "nights", "owes"]
    player: str | None = None
    as_chat: bool = False


@dataclass(frozen=True)
class Query:
    """A question about how things stand. It changes nothing."""

    about: str  # the name of a question in notation/phrasings.txt
    player: PlayerId | None
    pots: tuple[Pot, ...]
    hand: int


@dataclass(frozen=True)
class Pay(Suggestion):
    """Record this payment."""

    payer: str
    payee: str
    amount: str
    advance: bool = False


@dataclass(frozen=True)
class StartNight(Suggestion):
    again: bool = False  # with this night's table
    carry: bool = False  # and the pots that were left


@dataclass(frozen=True)
class Joining(Suggestion):
    """Seat someone who is not in the night yet."""

    name: str


@dataclass(frozen=True)
class UseNight(Suggestion):
    name: str


@dataclass(frozen=True)
class EndNight(Suggestion):
    name: str


@dataclass(frozen=True)
class MoveNight(Suggestion):
    """Move a night to the bin, or back from it."""

    how: Literal["delete", "restore"]
    name: str
