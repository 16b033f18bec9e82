"""Seeded years come out right, and a year notices the faults of release 2.0.0 when they are put back."""

import pytest

from michigan_cli.club import copies, importing, listed, starting
from michigan_cli.club.paying import Paying, Till
from michigan_cli.game.entries import Carry
from tests.year import steps
from tests.year.playing import failure_of, play, shrunk
from tests.year.steps import End, Evening, Hand, Leaves, Pay, Remember, a_year

# A step does nothing where it cannot apply, so each year must show that these have happened.
MISHAPS = (
    *("is killed", " late ", "--hand", "'do': 'fix'", "It is recorded already", "put up by"),
    *("something of its own", "the bank"),
)


def test_three_weeks_one_through_each_front_end():
    play(
        Evening(1, "Mum Dad Gran Sue", game="michigan"),
        Hand(2, slip="late pot"),
        Leaves(3, "Sue", pays=True),
        Hand(4, slip="killed"),
        Remember(5),
        Evening(6, "Dad Mum Joe", by="phones", carry=True, as_last_time=True, on_the_spare=True),
        Hand(7, slip="twice"),
        End(8),
        Pay(9, how="tonight"),
        Evening(10, "Jack Zoë", by="table", game="tripoley", computers=1),
        Hand(11),
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [9, 4, 8])  # a family of 4, of 8 and of 12
def test_a_year(seed):
    log = []
    failure = failure_of(a_year(seed), log.append)
    assert not failure, str(shrunk(failure))
    assert [mishap for mishap in MISHAPS if not any(mishap in line for line in log)] == []


def a_debt_is_paid_twice_from_two_phones(monkeypatch):
    pay_line = listed.pay_line

    def pay_it_anyway(path, cash, line):
        if line in (cash.older if line.is_older else cash.lines).values():
            return pay_line(path, cash, line)
        return Till(path, named=not line.is_older).pay(Paying(*line[:3])).payments[0]

    monkeypatch.setattr(listed, "check_still_listed", lambda cash, line: None)
    monkeypatch.setattr(listed, "pay_line", pay_it_anyway)
    return "leaves a wallet wrong"


def a_carry_is_charged_to_someone_absent(monkeypatch):
    carry_from = starting.carry_from

    def charged_at_once(last, new):
        took = dict(last.took)
        amounts = tuple((seat, took.get(name, 0)) for seat, name in enumerate(new.people))
        return Carry(last.pots, amounts) if took.keys() == set(new.people) else carry_from(last, new)

    monkeypatch.setattr(starting, "carry_from", charged_at_once)
    return "who did not come"


def a_stale_copy_wins(monkeypatch):
    def by_the_clock(ours, theirs, takes_theirs):
        is_later = theirs.result.origin.version > ours.result.origin.version
        return copies.meet(ours, theirs, takes_theirs) or copies.meet(ours, theirs, is_later)

    monkeypatch.setattr(importing, "meet", by_the_clock)
    return "leaves a wallet wrong"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("put_back", "seed"),
    [
        (a_debt_is_paid_twice_from_two_phones, 17),
        (a_carry_is_charged_to_someone_absent, 11),
        (a_stale_copy_wins, 78),
    ],
)
def test_a_fault_that_is_put_back_shrinks_to_a_few_steps_for_a_test(monkeypatch, put_back, seed):
    complaint = put_back(monkeypatch)
    failure = shrunk(failure_of(a_year(seed)))
    assert len(failure.steps) <= 10
    pasted = str(failure).rpartition("\n\n")[2]
    with pytest.raises(AssertionError, match=complaint):
        exec(pasted, {"play": play, **vars(steps)})
    monkeypatch.undo()
    exec(pasted, {"play": play, **vars(steps)})
