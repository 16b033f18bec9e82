"""Poker hands: the best five cards by the usual order, suits equal, the ace also low in a straight.

Here a set of ranks is 13 bits, so of two sets the better one is the larger number.
"""

from collections.abc import Sequence

from michigan_cli.game.cards import SUIT_WIDTH, SUITS, TWOS, Cards, each
from michigan_cli.game.names import Seat

KINDS = (
    "high card",
    "a pair",
    "two pairs",
    "three of a kind",
    "a straight",
    "a flush",
    "a full house",
    "four of a kind",
    "a straight flush",
)
_HIGH, _PAIR, _TWO_PAIRS, _THREE, _STRAIGHT, _FLUSH, _FULL_HOUSE, _FOUR, _STRAIGHT_FLUSH = (
    kind << 26 for kind in range(len(KINDS))
)
_RANKS = SUITS[0]


def of_same_rank(card: Cards) -> Cards:
    return TWOS << (card.bit_length() - 1) % SUIT_WIDTH


def _top(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _straight(ranks: int) -> int:
    """The top rank of the best straight, or 0."""
    row = ranks << 1 | ranks >> 12
    row &= row >> 1
    row &= row >> 2
    row &= row >> 1
    return 4 << row.bit_length() if row else 0


def strength(cards: Cards) -> int:
    """Larger is better: the kind of hand, then the ranks that make it, then the other ranks that count."""
    c, d, h, s = cards & _RANKS, cards >> 14 & _RANKS, cards >> 28 & _RANKS, cards >> 42
    flush = 0
    for suit in (c, d, h, s):
        if suit.bit_count() >= 5:
            top = _straight(suit)
            flush = max(flush, _STRAIGHT_FLUSH | top << 13 if top else _FLUSH | _top(suit, 5) << 13)
    if flush > _STRAIGHT_FLUSH:
        return flush
    ranks, pairs = c | d | h | s, c & d | h & s | (c | d) & (h | s)
    if threes := c & d & (h | s) | h & s & (c | d):
        if four := _top(c & d & h & s, 1):
            return _FOUR | four << 13 | _top(ranks ^ four, 1)
        threes = _top(threes, 1)
        if pairs != threes:
            return _FULL_HOUSE | threes << 13 | _top(pairs ^ threes, 1)
    if flush:
        return flush
    if top := _straight(ranks):
        return _STRAIGHT | top << 13
    if threes:
        return _THREE | threes << 13 | _top(ranks ^ threes, 2)
    if pairs & pairs - 1:
        pairs = _top(pairs, 2)
        return _TWO_PAIRS | pairs << 13 | _top(ranks ^ pairs, 1)
    return _PAIR | pairs << 13 | _top(ranks ^ pairs, 3) if pairs else _HIGH | _top(ranks, 5) << 13


def kind_of(cards: Cards) -> str:
    """a full house"""
    return KINDS[strength(cards) >> 26]


def best_five(cards: Cards) -> Cards:
    """The cards that a winner shows."""
    best = strength(cards)
    kind, ranks = best >> 26 << 26, (best >> 13 | best) & _RANKS
    if kind in (_STRAIGHT, _STRAIGHT_FLUSH):
        ranks = ranks * 31 >> 4 | (1 << 12 if ranks == 8 else 0)
    if kind in (_FLUSH, _STRAIGHT_FLUSH):
        suited = (ranks << SUIT_WIDTH * suit for suit in range(4))
        return next(five for five in suited if five & cards == five)
    cards &= ranks * TWOS
    for card in each(cards):
        if cards.bit_count() > 5 and strength(cards ^ card) == best:
            cards ^= card
    return cards


def poker_winners(hands: Sequence[Cards]) -> tuple[Seat, ...]:
    """A seat with no cards is below any other."""
    strengths = list(map(strength, hands))
    best = max(strengths)
    return tuple(Seat(seat) for seat, its in enumerate(strengths) if its == best)
