from itertools import combinations, pairwise
from random import Random

import pytest
from treys import Card, Evaluator

from michigan_cli.engine.play import deal
from michigan_cli.engine.winning import best_five, kind_of, poker_winners, strength
from michigan_cli.game.cards import PACK, SUITS, code, each, read_hand
from tests.support import plain_engine

TREYS = Evaluator()
# Short packs make the rare hands common.
PACKS = [PACK, SUITS[0] | SUITS[2], read_hand("23456ac 23456ad 23456ah 2345as")]


def by_treys(cards):
    """Lower is better."""
    theirs = [Card.new(code(card).capitalize()) for card in each(cards)]
    return min(TREYS.evaluate(list(five), []) for five in combinations(theirs, 5))


def test_hands_of_five_to_eleven_cards_rank_as_treys_has_them():
    rng = Random(1)
    sizes = [5] * 3000 + [6, 7, 8] * 500 + [9, 10, 11] * 60
    hands = [deal(rng.choice(PACKS), [size], rng)[0] for size in sizes]
    ranked = sorted((strength(hand), by_treys(hand)) for hand in hands)
    for (weaker, its_place), (stronger, place) in pairwise(ranked):
        assert place == its_place if weaker == stronger else place < its_place
    assert len({kind_of(hand) for hand in hands}) == 9


def test_the_cards_shown_are_the_best_five():
    rng = Random(2)
    for _ in range(4000):
        (hand,) = deal(rng.choice(PACKS), [rng.randint(1, 18)], rng)
        shown = best_five(hand)
        assert not shown & ~hand and shown.bit_count() == min(hand.bit_count(), 5)
        assert strength(shown) == strength(hand)


def test_short_hands_rank_as_in_the_plain_engine():
    rng = Random(3)
    for _ in range(3000):
        hands = deal(rng.choice(PACKS), [rng.randint(1, 5), rng.randint(0, 5)], rng)
        lists = [[plain_engine.card_of(code(card)) for card in each(hand)] for hand in hands]
        assert list(poker_winners(hands)) == plain_engine.poker_winners(lists)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("ac k2d", "ah ks"),
        ("ah", "kqj9d"),
        ("2c 2d", "jqkah"),
        ("2345c 6d", "2345h as"),
        ("2345h as", "ac ad ah"),
    ],
)
def test_which_is_better(better, worse):
    assert poker_winners([read_hand(worse), read_hand(better)]) == (1,)


@pytest.mark.parametrize(
    ("cards", "kind"),
    [("qkac 23d", "high card"), ("2345ac", "a straight flush"), ("9c 9d 9h 4c 4d 4h", "a full house")],
)
def test_the_kind_of_a_hand(cards, kind):
    assert kind_of(read_hand(cards)) == kind
