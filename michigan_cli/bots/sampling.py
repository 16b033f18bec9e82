"""Deals of the unseen cards that agree with what a player knows, weighed by the others' bids and leads.

A keen player is taken to value the widow by the rules of thumb, give or take. Any other leaves it alone.
Many tables bid far less than it is worth, so bids are taken to have a ceiling, known only roughly.
"""

from collections.abc import Callable, Iterator, Sequence
from math import cbrt, log, tanh
from random import Random

from michigan_cli.bots.steady import appraiser, steady_policy
from michigan_cli.engine.leading import legal_leads
from michigan_cli.engine.play import deal
from michigan_cli.engine.view import AuctionView, Habits, LeadView, WidowView
from michigan_cli.game.cards import Cards, each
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
    chances = [min(2 * (taken + 1) / (1 + 0.8 * hands / seats), 1.0) ** 2 for hands, taken in records]
    return chances or [1.0] * seats


def _odds(rng: Random) -> float:
    luck = rng.random() * 0.998 + 0.001
    return luck / (1 - luck)


class Reader:
    """What the other players are taken to think of the widow."""

    def __init__(self, rules: Rules, pots: Sequence[int], seats: int, habits: Habits) -> None:
        self.rules = rules
        self.gain = appraiser(rules, pots, seats, deal_sizes(seats, rules)[0])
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
        """The chance that the ceiling on the bids is above that many chips."""
        return 1 / (1 + (chips / self.usual_ceiling) ** 3)

    def below(self, gain: float, chips: float) -> float:
        """The chance that a keen seat with this gain values the widow below that."""
        return 0.5 + 0.5 * tanh((chips - gain) / (2 * self.stray))

    def swap_bar(self, going_price: float) -> float:
        return going_price if self.rules.widow_price == "dealer" else 0


def likelihood(rules: Rules, auction: AuctionView, me: int, seats: int) -> Callable[[Sequence[Cards]], float]:
    """A function of every seat's whole hand: how well they fit what the other seats did about the widow."""
    reader = Reader(rules, auction.pots, seats, auction.habits)
    gain, below, keen = reader.gain, reader.below, reader.keen
    owner, taker, price = auction.owner, auction.taker, auction.price
    bar, bids = reader.swap_bar(auction.going_price), auction.bids or [0] * seats
    bold = reader.ceiling_above(price + 1)
    outbid = [seat for seat in range(seats) if seat not in (me, owner, taker, *auction.unheard)]
    # A price above 1 says that some seat went nearly as high, even if the table did not hear which.
    unnamed_rival = price > 1 and not any(bids[seat] for seat in range(seats) if seat != taker)
    i_bid = me not in (owner, taker)

    def fit(hands: Sequence[Cards]) -> float:
        if taker == owner:
            return 1.0 if taker == me else 1 + _SLIP - below(gain(rules.pack - sum(hands)), bar)
        chance = 1.0
        if owner != me and owner not in auction.unheard:
            chance *= 1 + _SLIP - keen[owner] * (1 - below(gain(hands[owner]), bar))
        if taker not in (None, me):
            chance *= 1 + _SLIP - below(gain(rules.pack - sum(hands)), price)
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


# How often a keen player leads by the rules of thumb. Otherwise any legal lead is as likely.
_BY_THE_RULES = 0.8


def lead_likelihood(view: LeadView) -> Callable[[Sequence[Cards]], float]:
    """A function of every seat's whole hand: how well they fit the leads that the other seats chose."""
    rules, seats, taker = view.rules, len(view.sizes), view.taker
    keen = keenness(view.habits, seats)
    pots = view.auction.pots if view.auction else view.pots
    plain, informed = (steady_policy(rules, pots, seats, knows) for knows in (False, True))
    heard = [(*lead, _BY_THE_RULES * keen[lead.seat]) for lead in view.leads if lead.seat != view.seat]

    def fit(hands: Sequence[Cards]) -> float:
        chance, dead_hand = 1.0, rules.pack - sum(hands)
        for seat, card, allowed, closed, lowest, by_the_rules in heard:
            held = hands[seat] & ~closed
            legal = legal_leads(held & allowed, lowest, rules.ace)
            if legal != card:
                usual = (
                    informed(held, legal, closed | dead_hand) if seat == taker else plain(held, legal, closed)
                )
                chance *= (1 - by_the_rules) / legal.bit_count() + (by_the_rules if usual == card else 0)
        return chance

    return fit


# A deal is light below this many times the mean weight.
_LIGHT = 2
# Late in a hand nearly every deal is light, and the search for a heavy one must not take long.
_LEAST_KEPT = 1 / 6


def deals_in_play(view: LeadView, rng: Random) -> Iterator[tuple[list[Cards], float]]:
    """Endless samples: every seat's whole hand, and a weight that makes all possible deals count equally.

    A card that some seat cannot hold goes first, to a random free place among the piles that can hold it.
    The weight is the product of the numbers of places. The other cards then fill what is left.
    """
    unseen, seats = view.unseen, len(view.sizes)
    known = list(view.seen or [0] * seats)
    known[view.seat] |= view.hand
    room = [size - (cards & ~view.played).bit_count() for size, cards in zip(view.sizes, known, strict=True)]
    room.append(unseen.bit_count() - sum(room))  # the dead hand, which can hold anything
    piles = [pile for pile, size in enumerate(room) if size]
    barred = 0
    for pile in piles:
        barred |= view.lacks[pile] & unseen if pile < seats else 0
    restricted = [
        (card, [pile for pile in piles if pile == seats or not view.lacks[pile] & card])
        for card in each(barred)
    ]
    restricted.sort(key=lambda item: sum(room[pile] for pile in item[1]))
    free_cards, draw = unseen & ~barred, rng.random
    while True:
        free, hands, weight = room[:], [*known, 0], 1.0
        for card, takers in restricted:
            places = 0
            for pile in takers:
                places += free[pile]
            if not places:
                break
            weight *= places
            place = draw() * places
            for pile in takers:
                place -= free[pile]
                if place < 0:
                    break
            free[pile] -= 1
            hands[pile] |= card
        else:
            del free[seats], hands[seats]
            for pile, cards in enumerate(deal(free_cards, free, rng)):
                hands[pile] |= cards
            yield hands, weight


def likely_deals(view: LeadView, rng: Random) -> Iterator[tuple[list[Cards], float]]:
    """Endless samples, weighted also by their fit with the bids and leads.

    A light deal is not worth playing out, so most are passed over, and those that are kept count for more.
    """
    auction, fits_leads, total = view.auction, lead_likelihood(view), 0.0
    fits_auction = likelihood(view.rules, auction, view.seat, len(view.sizes)) if auction else None
    for drawn, (hands, weight) in enumerate(deals_in_play(view, rng), 1):
        weight *= fits_leads(hands) * (fits_auction(hands) if fits_auction else 1)
        total += weight
        kept = min(max(weight * drawn / (_LIGHT * total), _LEAST_KEPT), 1)
        if rng.random() < kept:
            yield hands, weight / kept


def deals_before_play(view: WidowView, rng: Random) -> Iterator[list[Cards]]:
    """Endless samples of every seat's cards, with the widow's in this seat's place."""
    sizes = [view.widow_size if seat == view.seat else size for seat, size in enumerate(view.sizes)]
    while True:
        yield deal(view.rules.pack & ~view.hand, sizes, rng)
