"""Reading house rules, which go together, and what a table checks and pays under them."""

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.cards import read_hand, sorted_hand
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.rules import PRESETS, Rules, check_rules, read_preset, read_setting
from michigan_cli.game.table import deal_sizes
from michigan_cli.ledger.turns import current_turn
from tests.support.hands import put_in, rules_with, seated

CARDS_DEALT = {
    2: ((18, (17, 17)), (17, (18, 17))),
    3: ((13, (13, 13, 13)), (13, (13, 13, 13))),
    4: ((11, (11, 10, 10, 10)), (10, (11, 11, 10, 10))),
    5: ((9, (9, 9, 9, 8, 8)), (8, (9, 9, 9, 9, 8))),
    6: ((8, (8, 8, 7, 7, 7, 7)), (7, (8, 8, 8, 7, 7, 7))),
    7: ((7, (7, 7, 7, 6, 6, 6, 6)), (6, (7, 7, 7, 7, 6, 6, 6))),
    8: ((6, (6, 6, 6, 6, 6, 6, 5, 5)), (5, (6, 6, 6, 6, 6, 6, 6, 5))),
    9: ((6, (6, 5, 5, 5, 5, 5, 5, 5, 5)), (5, (6, 6, 5, 5, 5, 5, 5, 5, 5))),
}


@pytest.mark.parametrize("seats", CARDS_DEALT)
def test_cards_dealt(seats):
    assert (deal_sizes(seats, PRESETS["michigan"]), deal_sizes(seats, PRESETS["newmarket"])) == CARDS_DEALT[
        seats
    ]


def test_what_newmarket_changes():
    changed = PRESETS["newmarket"].settings().items() - PRESETS["michigan"].settings().items()
    assert dict(changed) == {"widow": "dead", "widow-dealt": "last", "restart": "any-suit"}


@pytest.mark.parametrize(
    "text",
    ["antee=2", "ante", "ante=-1", "restart=sometimes", "boodles=", "boodles=ah,ah", "boodles=23456789th"],
)
def test_bad_settings(text):
    with pytest.raises(Refusal):
        read_setting(text)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("ante=1, 1, 2, 4", "1,1,2,4"),
        ("without=Kings,8D", "k,8d"),
        ("without=sixes,10,td", "6,10"),
        ("without=kh,kd,kc,ks", "k"),
        ("without=None", "none"),
    ],
)
def test_a_value_is_kept_in_one_spelling(typed, kept):
    key, value = read_setting(typed)
    assert value == kept == read_setting(f"{key}={kept}")[1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("ante=1,2", "2 numbers, for 4 pots"),
        ("dealer-ante=2,2,2,2,2", "5 numbers, for 4 pots"),
        ("ante=1,000 pots=ah,kc", "whole number"),
        ("ante=1,,2,2", "whole number"),
        ("without=ah", "Nobody could win A♥"),
        ("without=9 pots=8-9-10", "Nobody could win 8-9-10"),
        ("without=qh pots=kh+qh", "Nobody could win"),
        ("without=hearts", "not a card or a rank"),
        ("without=", "not a card or a rank"),
        ("without=2,3,4,5,6,7,8,9,10", "leaves 16 cards"),
    ],
)
def test_rules_that_do_not_go_together(settings, cause):
    with pytest.raises(Refusal, match=cause):
        check_rules(rules_with(settings))


def test_a_run_pot_needs_only_one_whole_suit():
    assert check_rules(rules_with("without=8d,9c,10h pots=8-9-10")).pack.bit_count() == 49


def test_the_same_ante_on_each_pot_is_that_ante():
    assert rules_with("ante=1,1,1,1 dealer-ante=2,2,2,2") == Rules()


@pytest.mark.parametrize(
    ("box", "preset"),
    [
        ("Michigan  Rummy", "michigan-rummy"),
        ("TRIPOLI", "tripoley"),
        ("Three in One", "tripoley"),
        ("Rumoli", "rummoli"),
        *((name, "michigan") for name in ("Boodle", "Stops", "Chicago")),
    ],
)
def test_a_game_by_the_name_on_its_box(box, preset):
    assert read_preset(box) == PRESETS[preset]


def test_rules_saved_under_a_boxs_name_keep_it():
    assert read_preset("Boodle", {"boodle": PRESETS["british"]}) == PRESETS["british"]


def test_a_hand_is_sorted_in_the_order_of_play():
    assert sorted_hand(read_hand("2akh"), "low") == ["A♥ 2♥ K♥"]


def three(settings):
    return seated([None] * 3, rules_with(settings))


def test_an_ante_for_each_pot_leaves_the_kittys_own():
    ledger = three("pots=ah,kc,kitty ante=1,4,9 dealer-ante=2,4,9 kitty-ante=3")
    put_in(ledger, e.Keep())
    assert list(ledger.state.pots().values()) == [4, 12, 9]
    assert list(ledger.state.nets().values()) == [-9, -8, -8]


def test_the_dealers_left_sells_the_widow_to_the_dealer():
    ledger = three("widow-owner=left ante=0 dealer-ante=0")
    with pytest.raises(Refusal, match="P1 owns the widow"):
        put_in(ledger, e.Sale(1, 3))
    put_in(ledger, e.Sale(0, 3))
    assert list(ledger.state.nets().values()) == [-3, 3, 0]


def test_the_dealers_left_swaps():
    ledger = three("widow-owner=left")
    put_in(ledger, e.Swap())
    assert ledger.state.hand.taker == 1


def test_a_short_pack_has_smaller_hands_and_no_missing_card():
    ledger = three("without=k ace=low pots=qh")
    with pytest.raises(Refusal, match="the largest hand at 3 seats is 12"):
        put_in(ledger, e.Settle(0, ((1, 1), (2, 13))))
    with pytest.raises(Refusal, match="not in this table's pack"):
        put_in(ledger, e.Holds(0, read_hand("23456789tjqh kc")))
    put_in(ledger, e.Holds(0, read_hand("23456789tjqah")))
    assert current_turn(ledger.state).seats == [1, 2]


def test_a_newcomer_shares_no_id_with_a_full_table_or_an_earlier_releases_newcomer():
    """Those releases gave a newcomer 8 more than the number of their entry."""
    full = seated([None] * 9, Rules())
    assert full.fresh_id not in full.state.roster.names
    ledger = three("")
    put_in(ledger, e.Join(PlayerId(8 + ledger.journal.next_number), "Old"))
    put_in(ledger, e.Join(ledger.fresh_id, "New"))
    assert len(set(ledger.state.table.seats)) == 5
