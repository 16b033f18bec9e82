"""Hints at a table, what the bots are told of its auction, and the review of a hand."""

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import PACK, code, each, read_hand
from michigan_cli.game.errors import Refusal
from michigan_cli.game.rules import PRESETS
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.computers import view_of_lead, view_of_widow
from michigan_cli.night.entering import carry_out
from michigan_cli.night.hints import advise, review, seats_with_a_choice
from tests.support.hands import put_in, rules_with, seated

HANDS = [read_hand(its) for its in ("4qh 89c 67d 456789ts", "23678h 2tc 89td jqks", "tjkah jqkac jqkad as")]
WIDOW = PACK - sum(HANDS)


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    """These tests are of which advice is given to whom, not of how good it is."""
    monkeypatch.setattr("michigan_cli.bots.advice._SAMPLES", 40)


def dealt(levels=(None, None, None), rules=PRESETS["michigan"]):
    """Seat 0 deals."""
    ledger = seated(list(levels), rules)
    put_in(ledger, *map(e.Holds, range(3), HANDS))
    return ledger


def moves(ledger, player):
    return {option.move for option in advise(ledger.state, player)}


def test_a_hint_on_the_stakes_comes_before_any_card():
    ledger = seated([None, None, "steady"], PRESETS["british"])
    assert seats_with_a_choice(ledger.state) == [0, 1]
    assert moves(ledger, 1) == {"stake ah=1", "stake kc=1", "stake qd=1", "stake js=1"}
    put_in(ledger, e.Stake(((ledger.state.table.rules.pots[0], 1),), 1))
    with pytest.raises(Refusal, match="P1 has no choice"):
        advise(ledger.state, 1)


def test_a_hint_in_an_auction_beats_the_standing_bid():
    ledger = dealt()
    assert moves(ledger, 0) == {"keep", "swap", "auction"}
    put_in(ledger, e.Bid(2, 9))
    assert moves(ledger, 1) >= {"pass", "bid 10"}
    assert all(int(move.split()[1]) > 9 for move in moves(ledger, 1) - {"pass"})
    for done in (0, 2):
        with pytest.raises(Refusal, match="no choice"):
            advise(ledger.state, done)


def test_the_widows_owner_gets_the_hint_on_keeping_it_and_the_dealer_may_bid():
    ledger = dealt(rules=rules_with("widow-owner=left"))
    assert seats_with_a_choice(ledger.state) == [1]
    assert moves(ledger, 1) == {"keep", "swap", "auction"}
    assert "pass" in moves(ledger, 0)


def test_no_hint_rests_on_pots_that_are_not_yet_shown():
    ledger = dealt(rules=rules_with("pots=ah,5h won-by=holding"))
    assert seats_with_a_choice(ledger.state) == [0]
    assert "pass" in moves(ledger, 1)
    put_in(ledger, e.Keep())
    assert moves(ledger, 1) == {"2h", "2c", "8d", "js"}


def test_an_ended_night_has_no_hint():
    ledger = seated([None, None], PRESETS["british"])
    put_in(ledger, e.End())
    for ask in (seats_with_a_choice, lambda state: advise(state, 0)):
        with pytest.raises(Refusal, match="ended"):
            ask(ledger.state)


def test_the_bots_hear_the_spoken_bids_only_once_they_lead():
    ledger = dealt()
    before = view_of_widow(ledger.state, 1)
    put_in(ledger, e.Bid(1, 2), e.Bid(2, 3), e.Bid(1, 0))
    assert view_of_widow(ledger.state, 1) == before
    put_in(ledger, e.Sale(2, 3), e.Holds(2, WIDOW))
    auction = view_of_lead(ledger.state).auction
    assert (auction.taker, auction.price, auction.bids, auction.unheard) == (2, 3, (0, 2, 3), ())


def test_nothing_is_read_into_a_widow_that_was_not_offered():
    ledger = dealt()
    put_in(ledger, e.Keep())
    assert view_of_lead(ledger.state).auction.unheard == (1, 2)


def test_nothing_is_read_into_cards_that_were_dealt_afresh():
    ledger = dealt((None, None, "steady"))
    put_in(ledger, e.Sale(1, 3), e.Holds(1, WIDOW))
    assert view_of_lead(ledger.state).auction.unheard == (2,)


def answer(state, turn):
    """A request for the first seat that is asked, and the move as a review spells it."""
    player, rules = turn.seats[0], state.table.rules
    if turn.what == "stake":
        return e.Stake(((rules.pots[1], rules.free_stake),), player), f"stake {rules.pots[1].code}=1"
    if turn.what == "widow":
        return e.Offer(), "auction"
    if turn.what == "bids":
        return e.Bid(player, 0), "pass"
    card = each(state.hand.play.legal)[-1]
    return e.Lead(player, card), code(card)


@pytest.mark.parametrize(
    "rules",
    [
        PRESETS["british"],
        PRESETS["tripoley"],
        rules_with("ace=low without=5,8d first-lead=black widow-owner=left"),
    ],
)
def test_a_review_says_what_each_hint_said(rules):
    ledger, said = seated([None, None, "steady", "steady"], rules, program_deals=True), []
    ledger.from_file, state = False, ledger.state
    if not state.table.rules.free_stake:
        carry_out(ledger, r.Advance())
    while not state.settled:
        turn = current_turn(state)
        entry, made = answer(state, turn)
        if turn.what != "lead" or state.hand.play.legal.bit_count() > 1:
            said.append((turn.seats[0], made, advise(state, turn.seats[0])))
        carry_out(ledger, r.enter(entry), settle_itself=True)
    seen = review(ledger)
    assert [(choice.player, choice.made, choice.options) for choice in seen.choices] == said
    assert sum(seen.dealt.values()) + seen.widow == rules.pack
    assert seen.wins == list(state.settled[0].play.wins)


def test_a_review_of_an_auction_typed_at_once():
    ledger = dealt(rules=rules_with("lead=lowest"))
    put_in(ledger, e.Sale(2, 3), e.Holds(2, WIDOW))
    with pytest.raises(Refusal, match="private"):
        review(ledger, 1)
    while not (play := ledger.state.hand.play).over:
        put_in(ledger, e.Lead(play.seat, each(play.legal)[0]))
    put_in(ledger, e.Settle(played=True))
    seen = review(ledger, 1)
    made = [(choice.player, choice.made) for choice in seen.choices if choice.what == "widow"]
    assert made == [(0, "auction"), (1, "pass"), (2, "bid 3")]
    assert (list(seen.dealt.values()), seen.widow, seen.taker) == (HANDS, WIDOW, 2)
