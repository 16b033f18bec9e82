"""Hands played card by card among people, with the program as referee."""

import pytest

from michigan_cli.game.cards import BY_CODE
from michigan_cli.game.errors import Refusal
from tests.support.nights import THREE_HOLDS, enter, nets, night, outcome_of, pots, report, status

DEALT = "new Kim Lee Max\n" + THREE_HOLDS
WHOLE_HAND = DEALT + "lead 8d\nlead th\nlead jc\nlead as\n"


def cards(ledger):
    return " ".join(play["card"] for play in status(ledger)["plays"])


def test_a_run_is_called_and_its_boodle_booked():
    ledger = night(DEALT + "lead diamonds")
    assert cards(ledger) == "8d 9d td jd qd kd ad"
    assert (status(ledger)["waiting"], nets(ledger)) == ({"for": "lead", "seats": ["Max"]}, [-8, -4, 0])
    enter(ledger, "undo")
    assert (cards(ledger), nets(ledger)) == ("", [-8, -4, -4])


def test_a_played_hand_pays_like_a_typed_one():
    by_cards = night(WHOLE_HAND + "settle")
    assert (nets(by_cards), pots(by_cards)) == ([-20, -14, 30], [0, 0, 0, 4])
    assert report(by_cards) == report(night("new Kim Lee Max\nsettle 12 10 0 qd=max ah=max kc=max"))


def test_the_lead_passes_and_a_last_card_takes_its_boodle():
    ledger = night(
        "new Kim Lee Max\nholds kim 23568ah 48tkc 2jqd\nholds lee 7kh 3jqc 8kd 279tkas\n"
        "holds max 49tjqh 2c 9tad 346qs\nlead 8d\nlead 2c\nlead 2h\nlead 2d\nlead 8c"
    )
    assert status(ledger)["waiting"]["seats"] == ["Lee"]
    enter(ledger, "lead 2s", "lead 10c", "settle")
    assert nets(ledger) == [11, -9, -6]


def test_house_rules_decide_the_restart():
    any_suit = night("new Kim Lee Max --set restart=any-suit\n" + THREE_HOLDS + "lead 2h\nlead qh")
    assert cards(any_suit) == "2h 3h 4h qh kh ah"
    with pytest.raises(Refusal, match="clubs or spades"):
        enter(night("new Kim Lee Max --set restart=change-colour\n" + THREE_HOLDS + "lead 2h"), "lead 6d")


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (DEALT, "lead 3h", "not a legal lead"),
        (DEALT, "lead 4h", "not a legal lead"),
        (DEALT, "lead kim 4h", "Lee's lead"),
        (DEALT + "lead 2h", "lead hearts", "not a legal lead"),
        (DEALT + "lead 2h", "swap", "after the first lead"),
        (DEALT, "claim qd max", "card by card"),
        (DEALT, "settle", "Lee's lead"),
        (WHOLE_HAND, "settle 12 10 0", "counts are known"),
        (WHOLE_HAND + "settle", "claim js lee --hand 1", "card by card"),
        ("new Kim Lee Max", "holds kim 4qh 89c", "4 cards, but Kim is dealt 13"),
        ("new Kim Lee Max", "holds kim 44h 89c 67d 456789ts", "named twice"),
        (DEALT, "holds lee 2367qh 2tc 89td jqks", "already named"),
        ("new Kim Lee Max\nholds kim 4qh 89c 67d 456789ts", "lead 2h", "cards of Lee and Max"),
    ],
)
def test_refusals(before, line, cause):
    with pytest.raises(Refusal, match=cause):
        enter(night(before), line)


def test_a_mistyped_card_is_fixed_in_mid_hand():
    ledger = night(DEALT + "lead 2h\nlead 8c")
    enter(ledger, "holds kim 4qh 89c 67d 356789ts")
    assert cards(ledger) == "2h 3h 4h 8c 9c tc jc qc kc ac"
    enter(ledger, "holds kim 4qh 79c 67d 356789ts")
    assert (cards(ledger), nets(ledger)) == ("2h 3h 4h", [-8, -4, -4])


def test_whoever_takes_the_widow_types_it():
    ledger = night(DEALT + "auction lee 2")
    assert status(ledger)["waiting"] == {"for": "holds", "seats": ["Lee"]}
    enter(ledger, "holds lee 59h 34567c 2345d 23s", "lead d")
    assert cards(ledger) == "2d 3d 4d 5d 6d 7d"


@pytest.mark.parametrize("name", ["Jack", "Ace", "King", "Queen"])
def test_a_player_with_a_cards_name_can_lead(name):
    ledger = night(f"new Kim {name} Max\n{THREE_HOLDS.replace('lee', name)}keep")
    outcome_of(ledger, f"lead {name} c")
    assert ledger.state.hand.plays[0] == (1, BY_CODE["2c"])
