"""What the widow's auction says about the other seats' cards.

A keen seat is taken to value the widow by the rules of thumb, give or take. Any other leaves it alone.
Many tables bid far less than it is worth, so bids are taken to have a ceiling, known only roughly.
"""

from collections.abc import Callable, Sequence
from math import cbrt, log, tanh
from random import Random

from michigan_cli.bots.appraisal import appraiser
from michigan_cli.engine.view import Auction, Habits
from michigan_cli.game.cards import PACK, Cards
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes

# How far a seat strays from the rules of thumb, for each chip on the table.
_STRAY = 0.025
# Anything may be a bluff or a slip, so no deal is ruled out.
_SLIP = 0.02
# A buyer may also name a high price unopposed.
_UNOPPOSED = 0.1


def keenness(habits: Habits, seats: int) -> list[float]:
    """For each seat, the chance that it goes for a widow that is worth having.

    A keen seat takes about its share. One that has taken less than half of that is believed to hold back.
    """
    records = zip(habits.hands, habits.taken, strict=True)
    return [min(2 * (taken + 1) / (1 + 0.8 * hands / seats), 1.0) ** 2 for hands, taken in records] or [
        1.0
    ] * seats


def _odds(rng: Random) -> float:
    luck = rng.random() * 0.998 + 0.001
    return luck / (1 - luck)


class Reader:
    def __init__(self, rules: Rules, pots: Sequence[int], seats: int, habits: Habits) -> None:
        self.rules = rules
        self.gain = appraiser(rules, pots, seats, deal_sizes(seats, rules.widow_dealt)[0])
        self.keen = keenness(habits, seats)
        self.usual_ceiling = 1.5 * (habits.top_price + 2)
        self.stray = _STRAY * (sum(pots) + seats * rules.per_card) + 0.1

    def guess(self, seat: int, hand: Cards, rng: Random) -> float:
        """One possible value that the seat puts on the widow."""
        if rng.random() > self.keen[seat]:
            return 0.0
        return self.gain(hand) + self.stray * log(_odds(rng))

    def ceiling(self, rng: Random) -> float:
        """One possible ceiling on the bids."""
        return self.usual_ceiling * cbrt(_odds(rng))

    def ceiling_above(self, chips: int) -> float:
        """The chance of that."""
        return 1 / (1 + (chips / self.usual_ceiling) ** 3)

    def below(self, gain: float, chips: float) -> float:
        """The chance that a keen seat with this gain values the widow below that."""
        return 0.5 + 0.5 * tanh((chips - gain) / (2 * self.stray))

    def swap_bar(self, going_price: float) -> float:
        return going_price if self.rules.widow_price == "dealer" else 0


def likelihood(rules: Rules, auction: Auction, me: int, seats: int) -> Callable[[Sequence[Cards]], float]:
    """From every seat's whole hand: how well they fit what the other seats did about the widow."""
    reader = Reader(rules, auction.pots, seats, auction.habits)
    gain, below, keen = reader.gain, reader.below, reader.keen
    dealer, taker, price = auction.dealer, auction.taker, auction.price
    bar, bids = reader.swap_bar(auction.going_price), auction.bids or [0] * seats
    bold = reader.ceiling_above(price + 1)
    outbid = [seat for seat in range(seats) if seat not in (me, dealer, taker, *auction.unheard)]
    # A price above 1 says that some seat went nearly as high, even if the table did not hear which.
    unnamed_rival = price > 1 and not any(bids[seat] for seat in range(seats) if seat != taker)
    i_bid = me not in (dealer, taker)

    def fit(hands: Sequence[Cards]) -> float:
        if taker == dealer:
            return 1.0 if taker == me else 1 + _SLIP - below(gain(PACK - sum(hands)), bar)
        chance = 1.0
        if dealer != me and dealer not in auction.unheard:
            chance *= 1 + _SLIP - keen[dealer] * (1 - below(gain(hands[dealer]), bar))
        if taker not in (None, me):
            chance *= 1 + _SLIP - below(gain(PACK - sum(hands)), price)
        all_stop = none_near = 1.0
        for seat in outbid:
            its = gain(hands[seat])
            goes_on = bold * (1 - below(its, price + 1))
            all_stop *= _SLIP + 1 - (goes_on + below(its, bids[seat]) if bids[seat] else keen[seat] * goes_on)
            none_near *= 1 - keen[seat] * (1 - below(its, price - 1))
        if unnamed_rival:
            none_near *= below(gain(hands[me]), price - 1) if i_bid else 1
            all_stop -= (1 - _UNOPPOSED) * min(none_near, all_stop)
        chance *= all_stop
        return chance

    return fit
