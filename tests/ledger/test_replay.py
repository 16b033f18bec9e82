"""The state that are kept step by step equal a replay from the start, and cost far less."""

from unittest.mock import patch

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import Balances, State
from michigan_cli.notation.night_file import write_night
from michigan_cli.notation.writing import history
from tests.support.jumbles import jumble
from tests.support.nights import enter, nets, night, pots, reading, report, rest_slow, status


@pytest.mark.parametrize("seed", rest_slow(range(90), 13))
def test_any_jumble_equals_its_replay_and_keeps_every_chip(seed):
    for outcome in jumble(seed):
        ledger = outcome.ledger
        fresh = Ledger(ledger.journal.steps)
        assert (status(fresh), report(fresh)) == (status(ledger), report(ledger))
        assert sum(nets(ledger)) + sum(pots(ledger)) == 0
        assert min(pots(ledger)) >= 0
    assert history(fresh) == history(ledger)


SETTLE = "settle 0 1 2\n"
LONG_NIGHTS = {
    "undo": lambda hands: f"claim qd kim\nundo\n{SETTLE}undo\nredo\n" * hands,
    "misdeal": lambda hands: f"claim qd kim\nmisdeal\n{SETTLE}" * hands,
    "set --now": lambda hands: f"keep\nset ante=2 --now\n{SETTLE}" * hands,
    "join and leave": lambda hands: f"keep\njoin Oz\njoin Oz --now\nleave oz --now\n{SETTLE}" * hands,
    "the last hand": lambda hands: f"{SETTLE}late qd kim\n" * hands,
    "the first hand": lambda hands: f"{SETTLE}claim qd kim --hand 1\n" * hands,
    "every hand": lambda hands: (
        SETTLE * hands + "".join(f"claim qd kim --hand {n + 1}\n" for n in range(hands))
    ),
    "one long pause": lambda hands: "penalty kim lee 1\npenalty lee kim 1\nundo\n" * hands,
}


def work_of(text):
    """Records replayed and events posted, counted and not timed."""
    with (
        patch.object(State, "apply", autospec=True, side_effect=State.apply) as replayed,
        patch.object(Balances, "post", autospec=True, side_effect=Balances.post) as posted,
    ):
        night(f"new Kim Lee Max --chips 100000\n{text}").state.nets()
    return replayed.call_count + posted.call_count


@pytest.mark.parametrize("kind", LONG_NIGHTS)
def test_ten_times_the_lines_are_ten_times_the_work(kind):
    assert work_of(LONG_NIGHTS[kind](200)) <= 11 * work_of(LONG_NIGHTS[kind](20))


def guests(count):
    return "new Kim Lee\n" + "".join(f"join g{n}\nleave g{n}\n" for n in range(count - 2))


def test_a_night_takes_200_players():
    ledger = night(guests(200))
    with pytest.raises(Refusal, match="at most 200 players"):
        enter(ledger, "join Late")
    assert enter(ledger, "join g7") == []


def test_a_larger_night_of_an_earlier_release_opens_and_exports():
    ledger = night("# michigan night file, format 1\n" + guests(201))
    assert len(report(night(write_night(ledger)))["players"]) == 201


@pytest.mark.slow
def test_a_night_takes_50_000_entries():
    (problem,) = reading("new Kim Lee\n" + "penalty kim lee 1\n" * 50_000).problems
    assert (problem.line, problem.cause) == (50_001, "A night can have at most 50,000 entries.")
    new = night("new Kim Lee").journal.steps
    ledger = Ledger(new + [e.Record(n, e.Penalty(0, 1, 1), n, n) for n in range(2, 50_000)])
    enter(ledger, "penalty kim lee 1")
    with pytest.raises(Refusal, match="at most 50,000 entries"):
        enter(ledger, "penalty kim lee 1")
    enter(ledger, "end")
    assert nets(ledger) == [-49_999, 49_999]
