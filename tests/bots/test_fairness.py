"""Bots and hints know what their seat knows, and no more."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, each
from michigan_cli.game.names import LEVELS
from michigan_cli.game.rules import PRESETS
from michigan_cli.night.computers import automatic_entries, computer_limits, view_of_lead
from michigan_cli.night.hints import advise
from tests.support.hands import mid_hand, mixed_rules, put_in, seated, with_unseen_cards_moved


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    """One sample that rested on an unseen card would show."""
    for name in ("advice._SAMPLES", "levels._SAMPLES", "pricing._PLAY_OUTS", "pricing._FIRST_ROUND"):
        monkeypatch.setattr(f"michigan_cli.bots.{name}", 40)


def table_at(play, taker, level, in_play=True):
    """The state of a night that has reached this position, the widow taken by `taker`.

    Seat 0 is a person, and with no level all are.
    """
    seats, rules = range(len(play.hands)), play.rules
    ledger = seated([None, *(level for _ in seats[1:])], rules, play.dealer)
    if rules.free_stake:
        put_in(ledger, e.Stake(((rules.card_pots[0], rules.free_stake * len(seats)),)))
    first_hands = [rules.pack - sum(play.hands) if seat == taker else play.hands[seat] for seat in seats]
    put_in(ledger, *map(e.Holds, seats, first_hands))
    if in_play and taker is not None:
        taken = e.Swap() if taker == ledger.state.table.widow_owner else e.Sale(taker, 3)
        put_in(ledger, taken, e.Holds(taker, play.hands[taker]))
    elif in_play and rules.widow == "auction":
        put_in(ledger, e.Keep())
    if in_play:
        put_in(ledger, *(e.Lead(*run.plays[0]) for run in play.runs))
    return ledger.state


def position_and_twin(seats, rules, taker):
    """The seat on lead is neither seat 0 nor the taker, and the dead hands differ."""
    for seed in range(200):
        play = mid_hand(seed, seats, rules, taker)
        if play.seat not in (0, taker):
            twin = with_unseen_cards_moved(play, seed)
            if sum(twin.hands) != sum(play.hands):
                return play, twin
    raise AssertionError("no unseen card could move")


def tables(seats, mixtures):
    rng = Random(seats)
    for number in range(mixtures):
        rules = mixed_rules(rng) if number else PRESETS["michigan"]
        yield rules, None
        yield replace(rules, widow="auction"), rng.choice([0, seats - 1] if seats > 2 else [0])


@pytest.mark.parametrize("seats", range(2, 10))
def test_a_seat_sees_the_same_when_unseen_cards_move(seats):
    """The hand that another seat put down moves too."""
    for rules, taker in tables(seats, 8):
        play, twin = position_and_twin(seats, rules, taker)
        assert view_of_lead(table_at(play, taker, "steady")) == view_of_lead(table_at(twin, taker, "steady"))


@pytest.mark.parametrize("seats", range(2, 10))
def test_a_bot_chooses_the_same_when_unseen_cards_move(seats):
    for rules, taker in tables(seats, 2):
        play, twin = position_and_twin(seats, rules, taker)
        for level in LEVELS:
            (lead,), same = (automatic_entries(table_at(its, taker, level)) for its in (play, twin))
            assert [lead] == same
            assert lead.card in each(play.legal)


@pytest.mark.parametrize("seats", [3, 5, 8])
def test_a_limit_is_the_same_when_unseen_cards_move(seats):
    play, twin = position_and_twin(seats, PRESETS["tripoley"], None)
    one, other = (table_at(its, None, "expert", in_play=False) for its in (play, twin))
    if play.seat == play.dealer:
        assert automatic_entries(one) == automatic_entries(other)
    else:
        assert dict(computer_limits(one))[play.seat] == dict(computer_limits(other))[play.seat]


@pytest.mark.parametrize(("preset", "seats"), [("michigan", 2), ("british", 4), ("rummoli", 6)])
def test_a_hint_is_the_same_when_unseen_cards_move(preset, seats):
    for taker, in_play in ((0, True), (None, False)):
        play, twin = position_and_twin(seats, PRESETS[preset], taker)
        first, second = (advise(table_at(its, taker, None, in_play), play.seat) for its in (play, twin))
        assert first == second
        assert len(first) > 1


def test_the_seat_that_took_the_widow_knows_what_it_put_down():
    play = next(its for seed in count() if (its := mid_hand(seed, 4, PRESETS["michigan"], 1)).seat == 1)
    view = view_of_lead(table_at(play, 1, "steady"))
    assert view.dead == view.dead_hand == PACK - sum(play.hands)


def test_cards_shown_to_win_a_pot_are_known_to_every_seat():
    play = mid_hand(1, 4, PRESETS["tripoley"])
    view = view_of_lead(table_at(play, None, "steady"))
    assert play.shown & play.live & ~view.hand
    assert not view.unseen & play.shown
    assert [seen & play.shown for seen in view.seen] == [hand & play.shown for hand in play.hands]
