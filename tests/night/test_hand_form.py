"""The form for putting a hand right: what each row shows, and what saving it does."""

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.night.entering import carry_out
from michigan_cli.night.fixing import hand_form
from tests.support.nights import nets, night

BETS = "new Ann Ben Cy --rules tripoley\nbet ann=2 ben=2\nsettle 0 1 2 poker=ben"
SOLD = "new Ann Ben Cy\nauction ben 2\nsettle 0 1 2"  # Ann -3, Ben -7, Cy -6


def row(form, key):
    return next(one for one in form.figures if one.key == key)


def shown(form, what):
    return [(one.value, one.was) for one in form.figures if one.what == what]


def test_a_changed_bet_is_shown_beside_what_it_was():
    form = hand_form(night(BETS)).filled_in({"bet:1": 5})
    assert shown(form, "bet") == [(2, 2), (5, 2), (0, 0)]


def test_a_new_price_is_shown_and_stays_when_the_buyer_changes():
    form = hand_form(ledger := night(SOLD)).filled_in({"price": 5})
    assert shown(form, "price") == [(5, 2)]
    assert shown(form.filled_in({"price": 0}), "price") == [(1, 2)]
    form = form.filled_in({"widow": row(form, "widow").choices.index(e.Sale(2, 5))})
    carry_out(ledger, form.fix)
    assert nets(ledger) == [0, -5, -11]


def test_a_price_may_come_before_its_buyer_and_the_counts_are_shown_beside_what_they_were():
    form = hand_form(ledger := night("new Ann Ben Cy\nsettle 0 1 2"))
    form = form.filled_in({"price": 4, "widow": row(form, "widow").choices.index(e.Sale(1, 1)), "left:2": 3})
    assert shown(form, "left") == [(0, 0), (1, 1), (3, 2)]
    carry_out(ledger, form.fix)
    assert nets(ledger) == [0, -9, -7]


def test_it_opens_on_the_hand_in_play_and_an_ended_night_has_no_coming_one():
    assert hand_form(night(SOLD + "\nclaim ah cy")).card.hand == 2
    with pytest.raises(Refusal, match="no hand 2"):
        hand_form(night(SOLD + "\nend"), 2)


def test_a_stake_that_is_changed_and_put_back_is_no_change():
    form = hand_form(night("new Ann Ben --rules british\nstake 1 1 0 0\nsettle ann"))
    key = next(one.key for one in form.figures if one.what == "stake")
    form = form.filled_in({key: 2})
    assert shown(form, "stake") == [(2, 1), (1, 1), (0, 0), (0, 0)]
    assert form.filled_in({key: 1}).fix.is_empty


def test_a_pot_that_may_be_shared_takes_several_winners():
    form = hand_form(night(BETS)).filled_in({"pot:poker": [0, 1]})
    assert (row(form, "pot:poker").value, row(form, "pot:poker").was) == ((0, 1), (1,))


def test_a_skipped_hand_asks_for_the_counts_that_it_still_lacks():
    form = hand_form(night("new Ann Ben Cy\nskip")).filled_in({"left:1": 0})
    assert (form.card.stage, form.uncounted) == ("skipped", [0, 2])
