from random import Random

import pytest

from michigan_cli.bots.levels import random_policy
from michigan_cli.engine.leading import NOBODY, first_lead, leading_under, play_on
from michigan_cli.engine.play import Play, deal
from michigan_cli.engine.winning import first_to_play
from michigan_cli.game.cards import BY_CODE, PACK, code, each, grouped, read_hand
from michigan_cli.game.table import deal_sizes
from tests.support import plain_engine
from tests.support.hands import ONE_RULE_EACH, mixed_rules, rules_with

LEADS = {2: 14.1, 3: 12.2, 4: 10.6, 5: 9.0, 6: 7.9, 7: 6.9, 8: 6.05}
CARDS_LEFT = {2: 3.95, 3: 7.65, 4: 11.00, 5: 13.99, 6: 16.75, 7: 19.36, 8: 21.83}


def played(hands, leads="", settings=""):
    """The last seat deals."""
    play = Play(list(map(read_hand, hands)), len(hands) - 1, rules_with(settings))
    for card in leads.split():
        assert BY_CODE[card] & play.legal
        play.lead(BY_CODE[card])
    return play


def test_a_run_stops_at_a_dead_card_and_the_last_seat_changes_suit():
    play = played(["23h 9c", "4qh 58d 7c"], "2h")
    assert [(seat, code(card)) for seat, card in play.plays] == [(0, "2h"), (0, "3h"), (1, "4h")]
    assert (play.seat, play.legal, play.shown_dead) == (1, read_hand("5d 7c"), read_hand("5h"))


def test_a_run_stops_at_the_ace():
    assert played(["ac 9s", "2d 9h"], "ac").plays == [(0, BY_CODE["ac"])]


def test_going_out_ends_the_run():
    play = played(["2h 9c", "3h", "4h 5d"], "2h")
    assert (play.over, play.seat, play.cards_left()) == (True, 1, [1, 0, 2])


def test_the_lead_passes_left_to_the_first_seat_with_another_suit():
    play = played(["29h", "jh", "5d kh"], "2h")
    assert (play.seat, play.legal, play.runs[0].passed) == (2, BY_CODE["5d"], (0, 1))


@pytest.mark.parametrize(
    ("blocked", "seat", "legal"), [("lead-on", 0, BY_CODE["9h"]), ("no-winner", NOBODY, 0)]
)
def test_a_blocked_hand(blocked, seat, legal):
    play = played(["29h", "jh"], "2h", f"blocked={blocked} pots=kitty pass-fine=1")
    assert (play.seat, play.legal, play.runs[0].fined) == (seat, legal, ())


def test_each_seat_that_passes_the_lead_on_is_fined():
    assert played(["29h", "jh", "5d kh"], "2h", "pots=kitty pass-fine=1").runs[0].fined == (0, 1)
    assert played(["29h", "jh", "5d kh"], "2h").runs[0].fined == ()


@pytest.mark.parametrize(
    ("settings", "seat", "legal", "dead"),
    [
        ("", 0, "4c 4h 9d", ""),
        ("lead=lowest", 0, "4c 4h", ""),
        ("first-lead=dealer", 2, "5d 2h", ""),
        ("first-lead=poker pots=poker", 1, "kc kd", ""),
        ("first-lead=diamonds", 2, "5d", "234d"),
        ("first-lead=spades", 0, "4c 4h 9d", "23456789tjqkas"),
        ("first-lead=black", 0, "4c", ""),
        ("first-lead=hearts ace=low", 2, "2h", "ah"),
        ("without=7,8d", 0, "4c 4h 9d", "7c 78d 7h 7s"),
    ],
)
def test_the_first_lead(settings, seat, legal, dead):
    play = played(["4c 48h 9d", "kc kd", "5d 2h"], "", settings)
    assert (play.seat, play.legal, grouped(play.shown_dead)) == (seat, read_hand(legal), dead)


@pytest.mark.parametrize(
    ("hands", "seat", "legal"),
    [
        (["2h 5c 5s 9c", "3c", "4d"], 0, "5c 5s"),
        (["2h 5d", "3d", "9c 8s 2d"], 2, "8s"),
        (["2h 5d", "3d", "4d"], 0, "2h 5d"),
    ],
)
def test_the_lowest_black_card_passes_left(hands, seat, legal):
    play = played(hands, "", "first-lead=black pots=kitty pass-fine=1")
    assert (play.seat, play.legal) == (seat, read_hand(legal))
    play.lead(each(play.legal)[0])
    assert play.runs[0].plays[0][0] == seat


def test_a_low_ace_starts_a_run_and_a_king_ends_one():
    play = played(["a3h 9s", "2h kd 5s", "ad 7s"], "ah", "ace=low")
    assert [code(card) for _, card in play.plays] == ["ah", "2h", "3h"]
    assert played(["kd 9s", "ad 5s"], "kd", "ace=low").plays == [(0, BY_CODE["kd"])]


def test_with_aces_low_a_run_pot_and_poker_keep_the_ace_high():
    play = played(["akh 2c 9c", "kd qd ks"], "ah 2c kh", "ace=low pots=k-a")
    assert wins(play.wins) == [("k-a", (0,), "kah")]
    assert wins(played(["ah ad", "kh kd"], "", "ace=low pots=poker").wins) == [("poker", (0,), "ad ah")]


def test_of_two_poker_winners_the_first_from_the_dealers_left_leads():
    hands = list(map(read_hand, ["kc 5d", "2c 3c", "kd 5c"]))
    rules = rules_with("first-lead=poker pots=poker")
    assert [Play(hands, dealer, rules).seat for dealer in range(3)] == [2, 2, 0]


def wins(found):
    return [(win.pot.code, win.seats, grouped(win.cards)) for win in found]


def test_a_set_pays_on_top_of_its_cards_and_only_to_one_seat():
    pots = "pots=kh+qh,kh,qh"
    assert wins(played(["qkh 2c", "3d"], "qh", pots).wins) == [
        ("qh", (0,), "qh"),
        ("kh+qh", (0,), "qkh"),
        ("kh", (0,), "kh"),
    ]
    assert wins(played(["qh 2c", "kh 3d"], "qh", pots).wins) == [("qh", (0,), "qh"), ("kh", (1,), "kh")]


def test_the_first_run_completed_takes_the_pot():
    play = played(["7h 2d", "89h 89c 5d"], "7h 8c", "pots=8-9")
    assert [wins(run.wins) for run in play.runs] == [[("8-9", (1,), "89h")], []]


@pytest.mark.parametrize(
    ("ace", "leads", "first"),
    [("high", "kh kc", 1), ("high", "kc kh", 0), ("low", "ac ah kh kc", 1), ("low", "kh ac kc ah", 0)],
)
def test_a_rollout_knows_from_the_leads_which_run_was_completed_first(ace, leads, first):
    hands = [read_hand("kac"), read_hand("kah")]
    assert first_to_play(hands, hands, 0, [BY_CODE[card] for card in leads.split()], ace) == first


def test_held_pots_are_won_at_once_and_a_run_is_shared_by_seat():
    play = played(["89c 89d", "89h as", "2s"], "8c", "pots=as,ks,8-9 won-by=holding")
    assert wins(play.wins) == wins(play.opening) == [("as", (1,), "as"), ("8-9", (0, 1), "89d 89h")]
    assert play.shown_dead & BY_CODE["ks"]


def test_poker_after_is_played_on_the_cards_left():
    play = played(["kah", "2c 2d", "9s qs"], "", "pots=poker poker=after")
    assert play.wins == ()
    play.lead(BY_CODE["kh"])
    assert wins(play.closing) == wins(play.wins) == [("poker", (1,), "2c 2d")]


@pytest.mark.parametrize("seats", range(2, 10))
def test_the_engine_plays_like_the_plain_one(seats):
    """So every lead is legal, every hand ends, and each card is played or held, never both."""
    rng = Random(seats)
    for rules in [*map(rules_with, ONE_RULE_EACH * 8), *(mixed_rules(rng) for _ in range(70))]:
        dealer, pack = rng.randrange(seats), plain_engine.pack_without(rules.settings()["without"])
        lists, widow = plain_engine.deal(rng, seats, dealer, rules.widow_dealt, pack)
        assert len(widow) == deal_sizes(seats, rules)[0]
        hands = [read_hand(" ".join(map(plain_engine.code, hand))) for hand in lists]
        play = Play(hands, dealer, rules)

        def choose(legal, play=play):
            assert sorted(map(plain_engine.code, legal)) == sorted(map(code, each(play.legal)))
            assert not play.legal & ~play.allowed
            card = rng.choice(legal)
            play.lead(BY_CODE[plain_engine.code(card)])
            return card

        pots = {pot.code: 0 for pot in rules.pots}
        plays, out, _, won = plain_engine.whole_hand(rules.settings(), pots, lists, dealer, choose)
        assert play.over and play.seat == (NOBODY if out is None else out)
        assert [(s, code(card)) for s, card in play.plays] == [(s, plain_engine.code(c)) for s, c in plays]
        assert play.cards_left() == list(map(len, lists))
        won.pop("kitty", None)
        assert sorted((win.pot.code, list(win.seats)) for win in play.wins) == sorted(won.items())
        assert not any(hand & play.live & lacks for hand, lacks in zip(hands, play.lacks, strict=True))
        assert set(map(code, each(play.shown_dead - rules.missing))) <= set(map(plain_engine.code, widow))


def random_hands(seats, count, blocked="lead-on"):
    rng, rules = Random(seats), rules_with(f"blocked={blocked}")
    policy = random_policy(rng)
    for _ in range(count):
        hands, leads = deal(PACK, deal_sizes(seats, rules)[1], rng), []
        first = policy(hands[0], first_lead(hands, seats - 1, rules)[1], 0)
        left, out, _ = play_on(hands, sum(hands), first, leading_under(rules), [policy] * seats, 0, leads, [])
        yield len(leads), left, sum(hands) ^ left, out


@pytest.mark.slow
@pytest.mark.parametrize("seats", LEADS)
def test_published_leads_and_cards_left(seats):
    hands = list(random_hands(seats, 10_000))
    assert sum(hand[0] for hand in hands) / len(hands) == pytest.approx(LEADS[seats], abs=0.15)
    assert sum(hand[1].bit_count() for hand in hands) / len(hands) == pytest.approx(
        CARDS_LEFT[seats], abs=0.25
    )


@pytest.mark.slow
def test_published_boodle_rates():
    gone = [hand[2] for hand in random_hands(4, 40_000)]
    rates = [
        sum(bool(cards & BY_CODE[card]) for cards in gone) / len(gone) for card in ("ah", "kc", "qd", "js")
    ]
    assert rates == pytest.approx([0.490, 0.516, 0.540, 0.563], abs=0.008)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "rate", "error"), [(2, 0.055, 0.005), (3, 0.008, 0.002), (4, 0.001, 0.0009)]
)
def test_published_rates_of_blocked_hands(seats, rate, error):
    outs = [hand[3] for hand in random_hands(seats, 20_000, "no-winner")]
    assert outs.count(NOBODY) / len(outs) == pytest.approx(rate, abs=error)
