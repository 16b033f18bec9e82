"""Typing a private hand forgives: only the difference is asked for."""

import pytest

from michigan_cli.game.cards import read_hand
from michigan_cli.night.stored import load
from michigan_cli.store.shelf import Shelf

KIM, LEE = "25qh 38c 4jd 69as", "37kh 24tc 29qd 3ts"


@pytest.mark.parametrize(
    ("lines", "asked"),
    [
        (["25qh 38c jd 69as", "4d", LEE], "Kim, the missing card:"),
        (["25qh 38c 69as", "4jd", LEE], "Kim, the missing 2 cards:"),
        (["25qh 38c 45jd 69as", "5d", LEE], "Kim, the card too many:"),
        (["25qh 38c 45jd 69as", "-5d", LEE], "Kim, the card too many:"),
        (["25qh 38c jd 69as", KIM, LEE], "Kim, the missing card:"),
        ([KIM, "37kh 24tc 49qd 3ts", "5d=2d", "4d=2d"], "Lee, WRONG=RIGHT:"),
        (["25qh 38c 2jd 69as", LEE, "k 2d=4d"], "Lee, WRONG=RIGHT:"),
        (["25qh 38c 2jd 69as", LEE, "holds kim 2d=4d"], "Lee, WRONG=RIGHT:"),
        (["25qh 38c 5jd 69as", LEE, "k 5d=4d"], "the widow:"),
        (["25qh 38c 5jd 69as", LEE, "holds kim -5d", "k +4d"], "the widow:"),
    ],
)
def test_a_slip_is_put_right_without_typing_the_hand_again(michigan, lines, asked):
    michigan("new Kim Lee --computers 2 --seed 7 --level random")
    reply = michigan("table", lines)
    cards = load(Shelf.of_nights().current()).state.hand.cards
    assert (cards[0], cards[1]) == (read_hand(KIM), read_hand(LEE))
    assert asked in reply.err
    assert not any(card in reply.text for card in ("2d", "4d", "5d", "2♦", "4♦", "5♦"))


def test_in_a_shell_a_card_that_another_has_is_asked_for_alone(michigan):
    michigan.type(f"new Kim Lee --computers 2 --seed 7 --level random\nholds kim {KIM}")
    michigan("holds lee", ["37kh 24tc 49qd 3ts", "4d=2d"])
    assert load(Shelf.of_nights().current()).state.hand.cards[1] == read_hand(LEE)
