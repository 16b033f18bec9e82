"""Many nights with no cache are replayed by two processes, and by one if the other fails."""

import os
import sys

import pytest

from michigan_cli.club import stored_results
from tests.club.weeks import TWO_WEEKS, owes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture
def forks(michigan, home, monkeypatch):
    """Two nights with no cache, which are enough for a second process. Returns a list of the forks tried."""
    michigan.type(TWO_WEEKS)
    for path in home.glob("*results*"):
        path.unlink()
    tried, fork = [], os.fork
    monkeypatch.setattr(stored_results, "_NIGHTS_WORTH_A_PROCESS", 1)
    monkeypatch.setattr("threading.active_count", lambda: 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1})
    monkeypatch.setattr(os, "fork", lambda: tried.append("fork") or fork())
    return tried


def test_one_that_cannot_start_is_done_without(michigan, monkeypatch, forks):
    def refuse():
        forks.append("fork")
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert owes(michigan) == ["Ann Ben 4.00"] and forks


@pytest.mark.parametrize("mishap", [KeyboardInterrupt, BrokenPipeError])
def test_one_that_is_stopped_ends_in_silence(michigan, monkeypatch, tmp_path, forks, mishap):
    parent, each_replayed = os.getpid(), stored_results._each_replayed

    def stopped_in_the_child(paths):
        if os.getpid() == parent:
            return each_replayed(paths)
        sys.stderr = (tmp_path / "said").open("w", buffering=1)
        raise mishap

    monkeypatch.setattr(stored_results, "_each_replayed", stopped_in_the_child)
    assert owes(michigan) == ["Ann Ben 4.00"] and forks
    assert (tmp_path / "said").read_text() == ""
