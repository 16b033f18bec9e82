"""The one rule of play, shared by the table, the simulator and the bots' rollouts.

Hands never change during play. `live` is the set of cards that some seat still holds,
so a seat's cards are `hand & live`. Seats are numbered clockwise from 0.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from michigan_cli.game.cards import PACK, RED, SUIT_WIDTH, SUITS, Card, Cards, each

NOBODY = -1
ABOVE_ACES = (PACK << 1) & ~PACK

# A way of leading: from the seat's cards, its legal leads, and the cards known to be played or dead.
Policy = Callable[[Cards, Cards, Cards], Card]


class Restart(NamedTuple):
    allowed: tuple[Cards, ...]  # the suits that may be led next, by the bit length of the last lead
    lead_on: bool


@cache
def restart_rule(restart: str, blocked: str) -> Restart:
    def after(suit: Cards) -> Cards:
        if restart == "change-colour":
            return PACK & ~RED if suit & RED else RED
        return PACK if restart == "any-suit" else PACK & ~suit

    by_length = (PACK, *(after(suit) for suit in SUITS for _ in range(SUIT_WIDTH)))
    return Restart(by_length, blocked == "lead-on")


def lowest_of_each_suit(cards: Cards) -> Cards:
    # `x & -x` for all four suits at once: each borrows from the spare bit above its ace.
    return cards & (ABOVE_ACES - cards)


def play_on(
    hands: Sequence[Cards],
    live: Cards,
    lead: Card,
    restart: Restart,
    policies: Sequence[Policy] = (),
    closed: Cards = 0,
    leads: list[Card] | None = None,
) -> tuple[Cards, int, Cards]:
    """Play from this lead, unchecked: one run, or with a policy for each seat the rest of the hand.

    Returns the cards still live, a seat, and that seat's legal leads. With no legal leads the hand is
    over, and the seat is the one that went out, or NOBODY. Each lead is noted in `leads`.
    """
    allowed_after, last_hand = restart.allowed, 0
    while True:
        if leads is not None:
            leads.append(lead)
        # Adding the lead carries up through the run, and lands on the first card that nobody holds.
        carried = live + lead
        rest = live & carried
        top = (carried ^ rest) >> 1
        for hand in hands:
            if not hand & rest:
                return _go_out(hands, live, rest)
            if hand & top:
                last_hand = hand
        closed |= carried ^ live
        live, seat = rest, hands.index(last_hand)
        held = last_hand & rest
        cards = held & allowed_after[lead.bit_length()]
        if not cards:
            seat, cards = _pass_lead(hands, rest, seat, allowed_after[lead.bit_length()], restart.lead_on)
            if not cards:
                return rest, NOBODY, 0
            held = hands[seat] & rest
        lead = cards & (ABOVE_ACES - cards)
        if not policies:
            return rest, seat, lead
        if lead.bit_count() > 1:
            lead = policies[seat](held, lead, closed)


def _go_out(hands: Sequence[Cards], live: Cards, rest: Cards) -> tuple[Cards, int, Cards]:
    """The run ends at the first card that is a seat's last."""
    first, out = live, NOBODY
    for seat, hand in enumerate(hands):
        if not hand & rest and hand & live < first:
            first, out = hand & live, seat
    return rest | live >> first.bit_length() << first.bit_length(), out, 0


def _pass_lead(
    hands: Sequence[Cards], live: Cards, last: int, allowed: Cards, lead_on: bool
) -> tuple[int, Cards]:
    """The seat that restarts when the last to play cannot, and the cards that it chooses among."""
    for step in range(1, len(hands)):
        seat = (last + step) % len(hands)
        if cards := hands[seat] & live & allowed:
            return seat, cards
    return (last, hands[last] & live) if lead_on else (NOBODY, 0)


class Run(NamedTuple):
    plays: tuple[tuple[int, Card], ...]  # seat and card, in order
    passed: tuple[int, ...]  # the seats that then had no suit to restart in


class Play:
    """A hand in progress, with everything that the table has seen of it."""

    def __init__(self, hands: Sequence[Cards], first: int, restart: Restart) -> None:
        self.hands = tuple(hands)
        self.restart = restart
        self.live: Cards = sum(hands)
        self.seat = first  # on lead; once the hand is over, the seat that went out
        self.legal: Cards = lowest_of_each_suit(hands[first])
        self.allowed: Cards = PACK  # the suits that the rules let this lead be in
        self.runs: list[Run] = []
        self.shown_dead: Cards = 0
        self.lacks: list[Cards] = [0] * len(hands)  # what each seat has shown that it does not hold

    @property
    def over(self) -> bool:
        return not self.legal

    @property
    def played(self) -> Cards:
        return sum(self.hands) & ~self.live

    @property
    def plays(self) -> list[tuple[int, Card]]:
        return [play for run in self.runs for play in run.plays]

    def cards_left(self) -> list[int]:
        return [(hand & self.live).bit_count() for hand in self.hands]

    def holder(self, card: Card) -> int:
        return next(seat for seat, hand in enumerate(self.hands) if hand & card)

    def lead(self, card: Card) -> None:
        """Unchecked: the card must be one of `legal`."""
        before = self.live
        self.lacks[self.seat] |= (card - 1) & next(suit for suit in SUITS if suit & card)
        self.live, self.seat, self.legal = play_on(self.hands, before, card, self.restart)
        plays = tuple((self.holder(played), played) for played in each(before ^ self.live))
        went_out = self.over and self.seat != NOBODY
        self.runs.append(Run(plays, () if went_out else self._note_stop(*plays[-1])))

    def _note_stop(self, last: int, top: Card) -> tuple[int, ...]:
        self.shown_dead |= top << 1 & PACK & ~self.played
        allowed = self.restart.allowed[top.bit_length()]
        seats = len(self.hands)
        blocked = not self.live & allowed
        passes = seats if blocked else (self.seat - last) % seats
        passed = tuple((last + step) % seats for step in range(passes))
        for seat in passed:
            self.lacks[seat] |= allowed
        self.allowed = PACK if blocked else allowed
        return passed
