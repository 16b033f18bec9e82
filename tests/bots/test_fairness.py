"""Bots and hints know what their seat knows, and no more."""

from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from michigan_cli.bots.sampling import deals_before_play, deals_in_play
from michigan_cli.engine.view import LeadView, WidowView, lead_view
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, each, read_hand
from michigan_cli.game.rules import LEVELS, Rules
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.computers import automatic_entries, computer_limits
from michigan_cli.night.hints import advise
from tests.support.hands import mid_hand, replayed, with_unseen_cards_moved
from tests.support.nights import HOUSE_RULES, NAMES, night, rules_of, set_options

EVERY_TABLE = [(seats, settings) for seats in range(2, 9) for settings in HOUSE_RULES]


@pytest.mark.parametrize(("seats", "settings"), EVERY_TABLE)
def test_every_sampled_deal_would_have_played_the_same(seats, settings):
    rules = rules_of(settings)
    for seed in range(4):
        play = mid_hand(f"{seed}{settings}", seats, rules)
        put_down = PACK - sum(play.hands) if seed == 0 else 0
        view = lead_view(play, rules, [5] * len(rules.boodles), put_down)
        for sample, _ in islice(deals_in_play(view, Random(seed)), 10):
            assert sum(sample).bit_count() == sum(view.sizes)
            assert not sum(sample) & (put_down | play.played)
            assert sample[play.seat] == view.hand
            whole = [held | hand & play.played for held, hand in zip(sample, play.hands, strict=True)]
            assert replayed(play, whole)


def test_weights_make_every_possible_deal_count_equally():
    hand, unseen, lacks = read_hand("2h"), read_hand("2345c"), (0, read_hand("23c"), read_hand("24c"))
    view = LeadView(Rules(), (0,) * 4, 0, hand, hand, PACK - hand - unseen, 0, (1, 1, 1), lacks)
    weights = Counter()
    for sample, weight in islice(deals_in_play(view, Random(1)), 6000):
        weights[tuple(sample[1:])] += weight
    pairs = [order for pair in combinations(each(unseen), 2) for order in (pair, pair[::-1])]
    possible = {(one, two) for one, two in pairs if not one & lacks[1] and not two & lacks[2]}
    assert weights.keys() == possible
    assert max(weights.values()) < 1.15 * min(weights.values())


def test_a_sampled_widow_holds_none_of_the_seats_own_cards():
    hand = read_hand("25qh 38c 4jd 69as")
    view = WidowView(Rules(), (5,) * 4, 0, hand, 0, (10, 11, 10, 10), 11, 1.0)
    for sample in islice(deals_before_play(view, Random(1)), 50):
        assert [cards.bit_count() for cards in sample] == [11, 11, 10, 10]
        assert (sum(sample) | hand).bit_count() == 52


def table_at(play, settings, level, in_play=True):
    """A stored night that has reached this position, with a computer of that level (or a person) on lead."""
    seats = len(play.hands)
    joins = [
        f"join {name}" + (f" --computer --level {level}" if level and seat == play.seat else "")
        for seat, name in enumerate(NAMES[:seats])
    ]
    text = [f"new X Y --seed 3{set_options(settings)}", joins[0], "leave x", joins[1], "leave y", *joins[2:]]
    ledger = Ledger(night("\n".join([*text, f"dealer {NAMES[seats - 1]}"])).journal.steps, from_file=True)
    players = ledger.books.table.seats
    ledger.add([e.Holds(player, hand) for player, hand in zip(players, play.hands, strict=True)])
    if in_play:
        ledger.add([e.Keep(), *(e.Lead(players[run.plays[0][0]], run.plays[0][1]) for run in play.runs)])
    return ledger.books, players[play.seat]


def position_and_twin(seats, settings):
    for seed in range(20):
        play = mid_hand(f"{seed}{settings}", seats, rules_of(settings))
        twin = with_unseen_cards_moved(play, seed)
        if twin.hands != play.hands:
            return play, twin
    raise AssertionError("no unseen card could move")


@pytest.mark.parametrize(("seats", "settings"), EVERY_TABLE)
def test_a_bot_chooses_the_same_when_unseen_cards_move(seats, settings):
    play, twin = position_and_twin(seats, settings)
    for level in LEVELS:
        (lead,), same = (automatic_entries(table_at(p, settings, level)[0], False) for p in (play, twin))
        assert [lead] == same
        assert lead.card in each(play.legal)
        if "widow=dead" not in settings:
            books = [table_at(p, settings, level, in_play=False)[0] for p in (play, twin)]
            assert computer_limits(books[0]) == computer_limits(books[1])
            assert automatic_entries(books[0], False) == automatic_entries(books[1], False)


@pytest.mark.parametrize(("seats", "settings"), EVERY_TABLE[::6])
def test_a_hint_is_the_same_when_unseen_cards_move(seats, settings):
    play, twin = position_and_twin(seats, settings)
    for in_play in (True, False)[: 1 if "widow=dead" in settings else 2]:
        first, second = (advise(*table_at(p, settings, None, in_play)) for p in (play, twin))
        assert first == second
        assert len(first) > 1
