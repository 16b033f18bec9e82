import pytest

from michigan_cli.game.cards import (
    BY_CODE,
    PACK,
    code,
    each,
    grouped,
    label,
    long_name,
    read_hand,
)
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import read_pot, read_pots
from michigan_cli.game.rules import Rules


@pytest.mark.parametrize(
    "text",
    ["queen-diamonds", "queen-of-diamonds", "Queen of Diamonds", "QD", "qd", "Q♦", "Q♦️", "queen", "diamonds"],
)
def test_spellings_of_a_boodle(text):
    assert read_pot(text, Rules().pots).key == "queen-diamonds"


@pytest.mark.parametrize("text", ["10h", "th", "10♥", "ten-hearts"])
def test_spellings_of_a_ten(text):
    assert read_hand(text) == BY_CODE["th"]


@pytest.mark.parametrize(
    ("text", "cause"), [("queen", "could be Q♦ or Q♥"), ("ks", "not a boodle"), ("zz", "not a card")]
)
def test_a_boodle_must_fit_exactly_one(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_pot(text, read_pots("qd,qh"))


def test_several_cards_of_a_suit():
    assert list(map(code, each(read_hand("25qh 10as")))) == ["2h", "5h", "qh", "ts", "as"]


def test_every_card_reads_back_from_each_way_it_is_written():
    assert len(each(PACK)) == 52
    assert read_hand(grouped(PACK)) == PACK
    for card in each(PACK):
        assert {read_hand(write(card)) for write in (code, label, long_name)} == {card}


@pytest.mark.parametrize("text", ["44h", "qh 4x", "qh qh", "qh 25"])
def test_a_bad_hand_is_refused_without_repeating_it(text):
    with pytest.raises(Refusal) as refusal:
        read_hand(text)
    assert not any(word in str(refusal.value) for word in text.split())
