"""Deals of the unseen cards that agree with everything a seat has seen."""

from collections.abc import Iterator
from random import Random

from michigan_cli.bots.reading import likelihood
from michigan_cli.bots.tells import lead_likelihood
from michigan_cli.engine.deal import deal
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.game.cards import PACK, Cards, each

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
        yield deal(PACK & ~view.hand, sizes, rng)
