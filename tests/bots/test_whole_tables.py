"""Hands at a live table under random house rules, in which the people follow their hints."""

from random import Random

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import BY_CODE
from michigan_cli.ledger.turns import current_turn, program_is_due
from michigan_cli.night.entering import carry_out
from michigan_cli.night.hints import advise, review
from michigan_cli.wording.answers import answer
from tests.support.hands import mixed_rules, seated


def as_hinted(state):
    turn = current_turn(state)
    if program_is_due(turn, state.hand, state.roster) or (turn.what == "bids" and not state.hand.offered):
        return r.Advance()
    player, rules = turn.seats[0], state.table.rules
    if turn.what == "stake":
        return r.enter(e.Stake(((rules.card_pots[0], rules.free_stake),), player))
    move, *chips = advise(state, player)[0].move.split()
    if turn.what == "bids":
        return r.enter(e.Bid(player, int(chips[0]) if chips else 0))
    widow = {"keep": e.Keep(), "swap": e.Swap(), "auction": e.Offer()}
    return r.enter(widow[move] if turn.what == "widow" else e.Lead(player, BY_CODE[move]))


@pytest.mark.parametrize("seed", range(16))
def test_every_hint_can_be_followed_and_reviewed(seed, monkeypatch):
    monkeypatch.setattr("michigan_cli.bots.advice._SAMPLES", 5)
    monkeypatch.setattr("michigan_cli.bots.pricing._PLANNING", 5)
    rules, seats = mixed_rules(Random(seed)), 2 + seed % 8
    ledger = seated([None, *[None] * (seed % 2), *["steady"] * 8][:seats], rules, seats - 1, True)
    ledger.from_file, state = False, ledger.state
    while len(state.settled) < 2:
        answer(carry_out(ledger, as_hinted(state), settle_itself=True))
    assert sum(state.nets().values()) + sum(state.pots().values()) == 0
    for hand in state.settled:
        seen = review(ledger, hand.number)
        assert sum(seen.dealt.values()) + seen.widow == rules.pack
        assert all(choice.made == choice.options[0].move for choice in seen.choices if choice.what == "lead")
