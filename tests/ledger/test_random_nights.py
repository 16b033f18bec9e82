from random import Random

import pytest

from michigan_cli.ledger.results import fewest_payments
from tests.support.hands import mixed_rules
from tests.support.nights import (
    FAMILY,
    HOUSE_RULES,
    column,
    enter,
    nets,
    night,
    pots,
    random_night,
    report,
    rest_slow,
)


def fewest_by_brute_force(balances):
    """The first balance is moved whole onto each opposite one in turn."""
    owing = [chips for chips in balances if chips]
    if not owing:
        return 0
    first, *rest = owing
    return 1 + min(
        fewest_by_brute_force([*rest[:at], chips + first, *rest[at + 1 :]])
        for at, chips in enumerate(rest)
        if chips * first < 0
    )


def assert_cleared_in_fewest(balances, payments):
    left = dict(balances)
    for payer, payee, chips in payments:
        assert chips > 0
        left[payer] += chips
        left[payee] -= chips
    assert not any(left.values())
    assert len(payments) == fewest_by_brute_force(balances.values())


@pytest.mark.parametrize("settings", HOUSE_RULES + FAMILY)
@pytest.mark.parametrize("seats", rest_slow(range(2, 10), 8))
def test_the_scores_match_a_count_kept_chip_by_chip(seats, settings):
    for seed in range(3):
        made = random_night(seed, seats, hands=10, settings=settings)
        ledger = night(made.text)
        assert (nets(ledger), pots(ledger)) == (made.nets, made.pots)
        assert sum(nets(ledger)) + sum(pots(ledger)) == 0
        figures = report(ledger)
        assert [sum(sources.values()) for sources in column(figures, "from")] == made.nets
        assert_cleared_in_fewest(
            dict(zip(column(figures, "name"), column(figures, "payout"), strict=True)),
            [(payment["from"], payment["to"], payment["chips"]) for payment in figures["payments"]],
        )


def test_payments_are_fewest_where_many_groups_add_up_to_zero():
    rng = Random(1)
    for _ in range(200):
        chips = [rng.randint(-6, 6) for _ in range(7)]
        balances = dict(enumerate([*chips, -sum(chips)]))
        assert_cleared_in_fewest(balances, fewest_payments(balances))


def test_a_crowd_is_still_paid():
    balances = {person: 3 * person - 57 for person in range(39)}
    payments = fewest_payments(balances)
    for person, chips in balances.items():
        assert sum(n * ((payee == person) - (payer == person)) for payer, payee, n in payments) == chips


@pytest.mark.parametrize("seed", rest_slow(range(70), 7))
def test_no_possible_hand_is_refused_under_any_mixture_of_rules(seed):
    settings = " ".join(map("=".join, mixed_rules(Random(seed)).settings().items()))
    made = random_night(seed, 2 + seed % 7, hands=6, settings=settings)
    ledger = night(made.text)
    assert (nets(ledger), pots(ledger)) == (made.nets, made.pots)


def due(ledger):
    return {(each["from"], each["to"]): each["chips"] for each in report(ledger)["payments"]}


@pytest.mark.parametrize("seed", rest_slow(range(60), 6))
def test_listed_payments_in_any_order_whole_or_in_part_leave_the_others(seed):
    rng = Random(seed)
    ledger = night(
        random_night(seed, seats=5 + seed % 4, hands=3).text + "paid alice bob 3\n" + "end" * (seed % 2)
    )
    while expected := due(ledger):
        pair = rng.choice(list(expected))
        chips = rng.choice([expected[pair], rng.randint(1, expected[pair])])
        expected[pair] -= chips
        assert enter(ledger, f"paid {pair[0]} {pair[1]} {chips}") == []
        assert list(due(ledger).items()) == [item for item in expected.items() if item[1]]
