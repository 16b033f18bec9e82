"""A hand card by card: the deal, the sale of the widow, and the play as the table has seen it."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from michigan_cli.engine.leading import NOBODY, SUIT_NAMED, first_lead, leading_under, play_on, ranks_below
from michigan_cli.engine.winning import Win, closing_wins, opening_wins
from michigan_cli.game.cards import BLACK, PACK, SUITS, Card, Cards, each, ranked, suit_of, unranked
from michigan_cli.game.names import Seat
from michigan_cli.game.pots import POKER
from michigan_cli.game.rules import Rules

Bidder = TypeVar("Bidder")

_PACK_BITS = PACK.bit_length()


def deal(cards: Cards, sizes: Iterable[int], rng: Random) -> list[Cards]:
    """A random pile of each size.

    Every card tosses a coin at once. If the heads fit in the pile they go in, and if not the tails are
    put aside. No card is favoured, so this is as fair as a shuffle, and a pile takes about six tosses.
    """
    toss, piles = rng.getrandbits, []
    for wanted in sizes:
        pile, pool = 0, cards
        while wanted and pool:
            heads = pool & toss(_PACK_BITS)
            count = heads.bit_count()
            if count > wanted:
                pool = heads
            else:
                pile |= heads
                pool ^= heads
                wanted -= count
        cards ^= pile
        piles.append(pile)
    return piles


def sell(limits: Sequence[tuple[Bidder, int]]) -> tuple[Bidder, int] | None:
    """Buyer and price, from each bidder's limit: one chip over the next best. A tie goes to the earlier."""
    best_first = sorted(limits, key=lambda bid: -bid[1])
    if not best_first or best_first[0][1] < 1:
        return None
    buyer, limit = best_first[0]
    return buyer, min(limit, (best_first[1][1] if best_first[1:] else 0) + 1)


class Led(NamedTuple):
    """A lead, and how the table stood when it was chosen."""

    seat: Seat
    card: Card
    allowed: Cards  # the suits that it could have been in
    closed: Cards  # played, or shown to be dead
    lowest: bool = False  # it had to be the lowest card of all those suits


class Run(NamedTuple):
    plays: tuple[tuple[Seat, Card], ...]  # in order
    passed: tuple[Seat, ...]  # the seats that then had no suit to restart in
    wins: tuple[Win, ...] = ()  # in the order that their last cards fell
    fined: tuple[Seat, ...] = ()  # each pays `pass-fine` to the kitty


class Play:
    """A hand in play, once the widow is decided."""

    def __init__(self, hands: Sequence[Cards], dealer: Seat, rules: Rules) -> None:
        self.hands, self.dealer, self.rules = tuple(hands), dealer, rules
        self.live: Cards = sum(hands)
        self.opening = opening_wins(hands, rules)
        self.leads: list[Led] = []
        self.runs: list[Run] = []
        self.closing: tuple[Win, ...] = ()
        best_poker = [seat for win in self.opening if win.pot == POKER for seat in win.seats]
        seat, legal, dead = first_lead(hands, dealer, rules, best_poker)
        self.seat = Seat(seat)  # on lead; once the hand is over, the seat that went out
        self.legal: Cards = legal
        suit = BLACK if rules.first_lead == "black" else SUIT_NAMED.get(rules.first_lead, 0)
        self.allowed: Cards = suit if suit & legal else PACK  # the suits that this lead may be in
        self.shown_dead: Cards = dead  # with the cards that are out of the pack
        self.lacks: list[Cards] = [0] * len(hands)  # what each seat has shown that it does not hold
        if self.allowed == BLACK:
            for step in range(1, (seat - dealer - 1) % len(hands) + 1):
                self.lacks[(dealer + step) % len(hands)] = BLACK
        self._leading = leading_under(rules)
        self._to_win = rules.card_pots
        if rules.won_by == "holding":
            self._to_win = ()
            self.shown_dead |= sum(pot.mask for pot in rules.pots if pot.kind == "card") & ~self.live

    @property
    def over(self) -> bool:
        return not self.legal

    @property
    def lowest(self) -> bool:
        """Whether this lead must be the lowest card in all the allowed suits."""
        return self._leading.lowest or (not self.runs and self.allowed == BLACK)

    @property
    def played(self) -> Cards:
        return sum(self.hands) & ~self.live

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return [play for run in self.runs for play in run.plays]

    @property
    def wins(self) -> tuple[Win, ...]:
        return (*self.opening, *(win for run in self.runs for win in run.wins), *self.closing)

    @property
    def shown(self) -> Cards:
        """The cards that were shown to win a pot before the first lead."""
        cards = 0
        for win in self.opening:
            cards |= win.cards
        return cards

    def cards_left(self) -> list[int]:
        return [(hand & self.live).bit_count() for hand in self.hands]

    def holder(self, card: Card) -> Seat:
        for seat, hand in enumerate(self.hands):
            if hand & card:
                return Seat(seat)
        return NOBODY

    def lead(self, card: Card) -> None:
        """Plays a run from this lead, unchecked: the card must be one of `legal`."""
        before, ace = self.live, self.rules.ace
        self.leads.append(Led(self.seat, card, self.allowed, self.played | self.shown_dead, self.lowest))
        self.lacks[self.seat] |= ranks_below(card, ace) & (
            self.allowed if self.lowest else SUITS[suit_of(card)]
        )
        passers: list[int] = []
        self.live, seat, self.legal = play_on(self.hands, before, card, self._leading, (), 0, [], passers)
        self.seat = Seat(seat)
        plays = tuple([(self.holder(played), played) for played in each(before ^ self.live, ace)])
        went_out = self.over and seat != NOBODY
        passed = () if went_out else self._note_stop(*plays[-1], passers)
        fined = passed if passers and self.rules.pass_fine else ()
        self.runs.append(Run(plays, passed, self._take_pots(before ^ self.live), fined))
        if self.over:
            self.closing = closing_wins(self.hands, self.live, self.rules)

    def _note_stop(self, last: Seat, top: Card, passers: list[int]) -> tuple[Seat, ...]:
        ace = self.rules.ace
        self.shown_dead |= unranked(ranked(top, ace) << 1 & PACK, ace) & ~self.played
        allowed = self.allowed = self._leading.allowed[top.bit_length()]
        if not self.live & allowed:
            passers = [(last + step) % len(self.hands) for step in range(len(self.hands))]
            self.allowed = PACK
        for seat in passers:
            self.lacks[seat] |= allowed
        return tuple(map(Seat, passers))

    def _take_pots(self, run: Cards) -> tuple[Win, ...]:
        wins = [
            Win(pot, (Seat(seat),), way)
            for pot in self._to_win
            for way in pot.ways
            if way & run and not way & self.live
            for seat, hand in enumerate(self.hands)
            if hand & way == way
        ]
        if not wins:
            return ()
        self._to_win = tuple(pot for pot in self._to_win if all(win.pot != pot for win in wins))
        return tuple(sorted(wins, key=lambda win: ranked(win.cards & run, self.rules.ace).bit_length()))
