"""Effects: what a request did, as data. Those about chips hold the transfers that they were derived from.

No effect holds a hidden card but `CardsDealt`, which is for its own player alone.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card, Cards
from michigan_cli.game.money import Money
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules

# The last two change no score: chips from the box, and a loan.
Kind = Literal["ante", "stake", "bet", "widow", "pot", "cards", "fine", "adjustment", "box", "loan"]
Account = PlayerId | Pot | None  # None is the box, or the other side of an adjustment
Pile = PlayerId | Pot | Literal["bank", "box"]  # of real chips
Move = tuple[Pile, Pile, int]
Scores = Mapping[PlayerId, int]
Plays = tuple[tuple[PlayerId, Card], ...]


class Transfer(NamedTuple):
    kind: Kind
    payer: Account
    payee: Account
    chips: int


Transfers = tuple[Transfer, ...]


class Cast(NamedTuple):
    """Who and what the effects are about."""

    names: Mapping[PlayerId, str]
    computers: frozenset[PlayerId]
    real: bool  # the table has real cards and chips; the computers' chips are then one pile, the bank
    rules: Rules
    chip_value: Money | None

    @property
    def has_money(self) -> bool:
        """Whether anyone could owe anything: one person alone against computers cannot."""
        return len(self.names) - len(self.computers) > 1

    def pile(self, account: Account) -> Pile:
        return "box" if account is None else "bank" if self.real and account in self.computers else account

    def moves(self, transfers: Iterable[Transfer]) -> list[Move]:
        """The moves for these transfers.

        There is one for each pair of piles, in order, without those that leave the chips where they are.
        """
        total: dict[tuple[Pile, Pile], int] = {}
        for _, payer, payee, chips in transfers:
            pair = (self.pile(payer), self.pile(payee)) if chips > 0 else (self.pile(payee), self.pile(payer))
            total[pair] = total.get(pair, 0) + abs(chips)
        return [
            (source, target, chips) for (source, target), chips in total.items() if chips and source != target
        ]


# Entries, and the chips that they move


class Entered(NamedTuple):
    """An entry that needs no effect of its own. It is never one that names a hidden card."""

    entry: e.Entry
    transfers: Transfers = ()


class ChipsMoved(NamedTuple):
    """Transfers that no other effect holds, so that no rule can move a chip unannounced."""

    transfers: Transfers


class HandOpened(NamedTuple):
    """A hand has had its first entry, so its antes now count. `HandComing` has asked for them."""

    transfers: Transfers


class PotWon(NamedTuple):
    pot: Pot
    transfers: Transfers
    odd: int = 0  # chips that stay on it
    shown: Cards = 0
    more: bool = False  # these went on it after it was won


class PotShared(NamedTuple):
    """One more winner joins those who have taken a pot already."""

    hand: int
    claim: e.Claim  # of them all
    moves: list[Move]


class SetInReach(NamedTuple):
    """A player has taken the pot of each card of this set."""

    claim: e.Claim


class HandSettled(NamedTuple):
    hand: int
    out: PlayerId | None
    left: Scores  # cards, where the program counted them
    transfers: Transfers  # for those cards


class HandSkipped(NamedTuple):
    hand: int
    dealer: PlayerId
    may_count: bool


class ThrownIn(NamedTuple):
    """A misdeal."""

    dealer: PlayerId | None  # None if someone leaves with it, or the night ends
    moves: list[Move]
    changes_wait: bool


class NothingToThrowIn(NamedTuple):
    hand: int


# Cards


class CardsIn(NamedTuple):
    player: PlayerId
    size: int
    again: bool = False


class CardsOff(NamedTuple):
    """A hand was typed over, or below 0 short, and is kept."""

    player: PlayerId
    extra: int
    old_hand_stands: bool


class CardsDealt(NamedTuple):
    player: PlayerId
    cards: Cards


class WidowTaken(NamedTuple):
    """Someone took the widow, in a hand played card by card."""

    player: PlayerId
    taken_back: bool = False


class RunPlayed(NamedTuple):
    plays: Plays
    goes_out: bool = False
    passed: tuple[PlayerId, ...] = ()  # who could not lead next
    blocked: bool = False  # nobody could
    ends_hand: bool = False


class CardsPutRight(NamedTuple):
    """The difference to the cards on the table."""

    take_up: Plays
    lay_down: Plays


# The table


class NightBegun(NamedTuple):
    new: e.New
    seats: tuple[PlayerId, ...]


class SatDown(NamedTuple):
    player: PlayerId
    after: PlayerId
    transfers: Transfers = ()  # from the box


class GotUp(NamedTuple):
    player: PlayerId
    score: int
    share: int = 0  # of the computers' score so far, on top of that


class PutUpAfresh(NamedTuple):
    """Someone came or went before the first hand, so the carried pots are shared otherwise."""

    shares: Scores
    transfers: Transfers  # the difference, unless it is told with the antes


class Reseated(NamedTuple):
    player: PlayerId
    seats: tuple[PlayerId, ...]


class Waits(NamedTuple):
    """The change before this holds once that hand is settled."""

    hand: int


class AntesPutRight(NamedTuple):
    """The seats or the rules changed with the antes on the table."""

    moves: list[Move]
    hand_open: bool


class ToDeal(NamedTuple):
    """How many real cards to deal to whom, beside computers."""

    cards: Scores
    widow: int | None


class HandComing(NamedTuple):
    hand: int
    dealer: PlayerId
    seats: tuple[PlayerId, ...]
    antes: Transfers | None  # None if they are on the table already


class ShortOfAnte(NamedTuple):
    player: PlayerId
    stack: int
    ante: int


class Standings(NamedTuple):
    """How things stand now. A board has these figures too."""

    scores: Scores | None = None
    pots: Mapping[Pot, int] | None = None
    before_the_hand: bool = False  # the pots have its ante


class StacksNow(NamedTuple):
    stacks: Scores


class DealsEven(NamedTuple):
    hands: int


class NightEnded(NamedTuple):
    unplayed_hand: int | None  # whose antes are on the table
    awards: tuple[PotWon, ...]
    pots: Mapping[Pot, int]  # left after those
    shares: Scores  # of them
    finals: Scores
    payouts: Scores  # of the people, with their share of the computers' score
    loans: list[tuple[PlayerId, PlayerId, int]]


# Corrections

How = Literal["added", "replaced", "taken back", "brought back"]


class Corrected(NamedTuple):
    """An entry went into an earlier hand, or ceased or began again to count."""

    how: How
    hand: int | None
    number: int
    typed: str | None  # as the history has it; None for the program's own steps
    steps: int = 1


class HandCard(NamedTuple):
    """A hand as it now stands, on one card."""

    hand: int
    stage: Literal["coming", "open", "settled", "skipped"]
    by_cards: bool
    rules: Rules
    seats: tuple[PlayerId, ...]
    dealer: PlayerId
    widow: e.WidowEntry
    stakes: Mapping[Pot, int]  # the free ones, on each card pot
    bets: Scores
    winners: Mapping[Pot, tuple[PlayerId, ...]]  # of every pot
    chips: Mapping[Pot, int]  # that each was worth
    left: Scores  # cards; 0 for whoever went out
    others: Mapping[int, e.Entry]  # by number: what else was entered in it, and could be taken out


class HandDropped(NamedTuple):
    hand: int
    later_hands: bool


class HandPutIn(NamedTuple):
    hand: int
    later_hands: bool


class ResultsChanged(NamedTuple):
    scores: Mapping[PlayerId, tuple[int, int]]  # as `status` showed them and shows them
    pots: Mapping[Pot, tuple[int, int]]
    moves: list[Move]  # of the real chips, if they followed the mistake
    called: bool = False  # they did, since the program called every move


class NowIn(NamedTuple):
    """A correction changed which hand the table is in, or who deals it."""

    hand: int
    dealer: PlayerId
    open: bool
    reopened: bool


# Doubts: what is unlikely, and went in because the real table knows best


class TooManyCards(NamedTuple):
    hand: int
    player: PlayerId
    left: int
    pay_cards: int  # that count beside those
    dealt: int


class PokerUnclaimed(NamedTuple):
    hand: int


class SameAsBefore(NamedTuple):
    hand: int


class StackBelowZero(NamedTuple):
    player: PlayerId
    stack: int


Doubt = TooManyCards | PokerUnclaimed | SameAsBefore | StackBelowZero
Effect = (
    Entered
    | ChipsMoved
    | HandOpened
    | PotWon
    | PotShared
    | SetInReach
    | HandSettled
    | HandSkipped
    | ThrownIn
    | NothingToThrowIn
    | CardsIn
    | CardsOff
    | CardsDealt
    | WidowTaken
    | RunPlayed
    | CardsPutRight
    | NightBegun
    | SatDown
    | GotUp
    | PutUpAfresh
    | Reseated
    | Waits
    | AntesPutRight
    | ToDeal
    | HandComing
    | ShortOfAnte
    | Standings
    | StacksNow
    | DealsEven
    | NightEnded
    | Corrected
    | HandCard
    | HandDropped
    | HandPutIn
    | ResultsChanged
    | NowIn
    | Doubt
)


class Outcome(NamedTuple):
    """What a request did."""

    effects: list[Effect]
    cast: Cast
    hand: int | None = None  # that its entries went into; None for a correction, which names its own
    after_the_end: bool = False  # and `hand` is the number of hands played

    @property
    def may_change_debts(self) -> bool:
        """Whether debts may have changed, other than by playing on."""
        entries = (one.entry for one in self.effects if isinstance(one, Entered))
        restated = any(isinstance(entry, e.SetFacts | e.Adjust | e.Count) for entry in entries)
        return restated or any(isinstance(one, NightEnded | GotUp | ResultsChanged) for one in self.effects)

    @property
    def ends_the_night(self) -> bool:
        return any(isinstance(one, NightEnded) for one in self.effects)

    def seen_by(self, viewer: PlayerId | None) -> list[Effect]:
        return [one for one in self.effects if not isinstance(one, CardsDealt) or one.player == viewer]


class Mistake(NamedTuple):
    """A guess at what was typed wrongly in a hand. `who` did it, where the entries have `typed`."""

    what: Literal[
        "no claim",
        "claimer",
        "share",
        "no pot",
        "pot",
        "out",
        "count",
        "swapped",
        "buyer",
        "no sale",
        "price",
        "unsold",
    ]
    hand: int
    who: tuple[PlayerId, ...] = ()
    typed: tuple[PlayerId, ...] = ()
    pots: tuple[Pot, ...] = ()  # the true one first
    figure: int = 0
    typed_figure: int = 0
