"""Rising bids, counts and taking back, as a seat enters them for itself. No command line makes these."""

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Request, TakeBack, enter
from michigan_cli.ledger.ledger import Sender
from michigan_cli.night.entering import carry_out
from tests.support import nights

KIM, LEE, MAX, NED = range(4)
COUNTS = [e.Left(KIM, 0), e.Left(LEE, 1), e.Left(MAX, 2), e.Left(NED, 3)]


def say(ledger, step):
    """A line is the host's, and an entry its own seat's. A player alone takes their last entry back."""
    if isinstance(step, str):
        return nights.enter(ledger, step)
    if isinstance(step, int):
        last = next(record for record in ledger.journal.latest_first() if record.by == step)
        return carry_out(ledger, TakeBack(last.number), Sender(step))
    request = step if isinstance(step, Request) else enter(step)
    return carry_out(ledger, request, Sender(getattr(step, "player", None)))


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([e.Bid(LEE, 0), e.Bid(LEE, 3)], "Lee has passed"),
        ([e.Bid(LEE, 2), e.Bid(LEE, 3)], "bid of 2 stands"),
        ([e.Bid(LEE, 2), e.Bid(LEE, 0)], "bid of 2 stands"),
        ([e.Bid(LEE, 2), e.Bid(MAX, 2)], "standing bid is 2"),
        ([e.Offer(), e.Swap()], "never both"),
        ([e.Offer(), e.Offer()], "already up for sale"),
        ([e.Left(KIM, 0), e.Left(LEE, 0)], "Only one player goes out"),
        ([e.Left(KIM, 4), *COUNTS[1:]], "nobody would be out"),
        ([e.Left(KIM, 12)], "largest hand"),
        (["swap", e.SetFacts(program_deals=True)], "who deals the cards cannot change"),
        ([*COUNTS, "swap", LEE], "has opened hand 2 since"),
        ([e.Left(LEE, 1), "settle 0 1 2 3", LEE], "has been settled since"),
        (
            [e.Bid(LEE, 2), e.Bid(MAX, 0), e.Bid(NED, 0), *COUNTS[:2], "settle 0 1 2 3", MAX],
            "bidding of hand 1",
        ),
    ],
)
def test_refusals(steps, cause):
    ledger = nights.night("new Kim Lee Max Ned")
    *before, last = steps
    for step in before:
        say(ledger, step)
    stored = list(ledger.journal.steps)
    with pytest.raises(Refusal, match=cause):
        say(ledger, last)
    assert ledger.journal.steps == stored


def test_the_last_pass_sells_the_widow_and_the_last_count_settles():
    ledger = nights.night("new Kim Lee Max Ned")
    for step in (e.Bid(LEE, 2), e.Bid(MAX, 3), e.Bid(NED, 0), e.Bid(LEE, 0), *COUNTS):
        say(ledger, step)
    assert nights.nets(ledger) == [-8 + 3 + 6, -4 - 1, -4 - 3 - 2, -4 - 3]
