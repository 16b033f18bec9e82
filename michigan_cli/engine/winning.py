"""Who wins a pot: by a card, a set, a run or the best poker hand. The kitty goes to whoever is out.

Poker hands go by the usual order, suits equal, the ace also low in a straight. For them a set of ranks is
13 bits, so of two sets the better one is the larger number.
"""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.engine.leading import NOBODY
from michigan_cli.game.cards import SUIT_WIDTH, SUITS, TWOS, Ace, Cards, each, ranked, suit_of
from michigan_cli.game.names import Seat
from michigan_cli.game.pots import POKER, Pot
from michigan_cli.game.rules import Rules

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
    """A poker hand's strength.

    Larger is better: the kind of hand, then the ranks that make it, then the other ranks that count.
    """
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
    """The kind of poker hand in words, like "a full house"."""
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
    """The seats with the best poker hand. A seat with no cards is below any other."""
    strengths = list(map(strength, hands))
    best = max(strengths)
    return tuple(Seat(seat) for seat, its in enumerate(strengths) if its == best)


class Win(NamedTuple):
    pot: Pot
    seats: tuple[Seat, ...]  # several share it
    cards: Cards  # shown face up to win it, by all those seats together


def holders(ways: Sequence[Cards], hands: Sequence[Cards]) -> dict[int, Cards]:
    """The seats that hold a card pot, each with the cards that it shows for it."""
    return {seat: way for way in ways for seat, hand in enumerate(hands) if hand & way == way}


def first_to_play(
    ways: Sequence[Cards], hands: Sequence[Cards], live: Cards, leads: Sequence[Cards], ace: Ace
) -> int:
    """The seat that has played all the cards of a card pot, or NOBODY. Of several, the one that did first."""
    done = [
        (way, seat) for way in ways if not way & live for seat, hand in enumerate(hands) if hand & way == way
    ]
    if len(done) > 1:
        done.sort(key=lambda its: max(_run_of(card, leads, ace) for card in each(its[0])))
    return done[0][1] if done else NOBODY


def _run_of(card: Cards, leads: Sequence[Cards], ace: Ace) -> int:
    """The run that a card fell in: the one from the nearest lead below it, or -1 if before them all."""
    suit, place = SUITS[suit_of(card)], ranked(card, ace)
    starts = [(ranked(lead, ace), number) for number, lead in enumerate(leads) if lead & suit]
    return max((start for start in starts if start[0] <= place), default=(0, -1))[1]


def showdown(hands: Sequence[Cards]) -> Win:
    seats = poker_winners(hands)
    return Win(POKER, seats, sum(best_five(hands[seat]) for seat in seats))


def opening_wins(hands: Sequence[Cards], rules: Rules) -> tuple[Win, ...]:
    """The pots won before the first lead: the card pots that are held, then the poker pot."""
    wins = []
    if rules.won_by == "holding":
        for pot in rules.card_pots:
            if shown := holders(pot.ways, hands):
                wins.append(Win(pot, tuple(map(Seat, sorted(shown))), sum(shown.values())))
    if rules.poker == "before" and POKER in rules.pots:
        wins.append(showdown(hands))
    return tuple(wins)


def closing_wins(hands: Sequence[Cards], live: Cards, rules: Rules) -> tuple[Win, ...]:
    """The pots won once the hand is over."""
    if rules.poker == "after" and POKER in rules.pots:
        return (showdown([hand & live for hand in hands]),)
    return ()
