"""What one seat knows. Bots and hints are given these, and never a hand in play.

Pots are chips, in the order of `rules.pots`. Anything with a value for each seat is in seat order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.engine.play import Led, Play
from michigan_cli.game.cards import PACK, Cards
from michigan_cli.game.names import Seat
from michigan_cli.game.rules import Rules


class StakeView(NamedTuple):
    """A seat's knowledge before the deal."""

    rules: Rules
    pots: tuple[int, ...]
    seat: Seat
    dealer: Seat
    seats: int


class Habits(NamedTuple):
    """What the earlier hands have shown of how this table treats the widow."""

    hands: tuple[int, ...] = ()  # how many each seat has played in which it could be taken
    taken: tuple[int, ...] = ()  # how often each seat swapped or bought
    top_price: int = 0


class WidowView(NamedTuple):
    """A seat's knowledge before the widow is decided."""

    rules: Rules
    pots: tuple[int, ...]  # with the antes and the stakes
    seat: Seat
    hand: Cards
    dealer: Seat
    sizes: tuple[int, ...]
    widow_size: int
    going_price: float  # what the widow has fetched when this seat offered it
    habits: Habits = Habits()

    @property
    def owner(self) -> Seat:
        return self.rules.owner_seat(self.dealer, len(self.sizes))


class AuctionView(NamedTuple):
    """What the whole table saw of this hand's widow. A limit that nobody spoke is not in it."""

    pots: tuple[int, ...]  # as they lay then
    owner: Seat
    taker: Seat | None = None  # the owner, after a swap
    price: int = 0
    bids: tuple[int, ...] = ()  # each seat's highest spoken bid, where the bids were heard one by one
    going_price: float = 1.0  # the owner's
    habits: Habits = Habits()
    unheard: tuple[Seat, ...] = ()  # seats that had no say, or had other cards then


class LeadView(NamedTuple):
    """A seat's knowledge when it is on lead."""

    rules: Rules
    pots: tuple[int, ...]  # a pot already won is 0
    seat: Seat
    hand: Cards
    legal: Cards
    played: Cards
    shown_dead: Cards  # to the whole table: by the play, or by being out of the pack
    sizes: tuple[int, ...]  # cards left
    lacks: tuple[Cards, ...]  # what each seat has shown that it does not hold
    seen: tuple[Cards, ...] = ()  # what each seat has played, or shown to win a pot
    auction: AuctionView | None = None
    dead_hand: Cards = 0  # what this seat put down
    leads: tuple[Led, ...] = ()

    @property
    def dead(self) -> Cards:
        return self.shown_dead | self.dead_hand

    @property
    def taker(self) -> Seat | None:
        return self.auction.taker if self.auction else None

    @property
    def habits(self) -> Habits:
        return self.auction.habits if self.auction else Habits()

    @property
    def unseen(self) -> Cards:
        return PACK & ~(self.hand | self.played | self.dead | sum(self.seen))


def lead_view(
    play: Play, rules: Rules, pots: Sequence[int], put_down: Cards, auction: AuctionView | None = None
) -> LeadView:
    """The view of the seat on lead. `put_down` is its first hand, if it took the widow."""
    won, face_up = {win.pot for win in play.wins}, play.played | play.shown
    return LeadView(
        rules,
        tuple(0 if pot in won else chips for pot, chips in zip(rules.pots, pots, strict=True)),
        play.seat,
        play.hands[play.seat] & play.live,
        play.legal,
        play.played,
        play.shown_dead,
        tuple(play.cards_left()),
        tuple(play.lacks),
        tuple(hand & face_up for hand in play.hands),
        auction,
        put_down,
        tuple(play.leads),
    )


def going_price(fetched: int, offers: int) -> float:
    """The mean price of a seat's earlier offers of the widow, starting from a guess of one chip."""
    return (fetched + 1) / (offers + 1)
