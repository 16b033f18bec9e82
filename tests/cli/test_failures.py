"""Whatever stops a command is named, and the exit code says whether anything was stored."""

import errno
import threading
from unittest.mock import Mock

import pytest

from michigan_cli.cli.session import Session
from michigan_cli.store import shelf
from tests.support.nights import ONE_HAND

ENTERING = "michigan_cli.cli.commands.entering"
FAILURES = [
    (PermissionError(errno.EACCES, "Permission denied", "nights"), "at nights: permission denied."),
    (BrokenPipeError(errno.EPIPE, "Broken pipe"), "The system stopped the command: broken pipe."),
    (KeyError("x"), "A fault in michigan stopped the command (KeyError)."),
    (EOFError(), "A fault in michigan stopped the command"),
    (KeyboardInterrupt(), "Interrupted."),
]


@pytest.fixture(autouse=True)
def one_hand(michigan, monkeypatch):
    michigan.type(ONE_HAND)
    monkeypatch.delenv("MICHIGAN_DEBUG")


@pytest.mark.parametrize(("failure", "cause"), FAILURES, ids=[type(case[0]).__name__ for case in FAILURES])
class TestAFailure:
    def test_before_the_entry_changes_nothing(self, michigan, monkeypatch, failure, cause):
        monkeypatch.setattr(f"{ENTERING}.Interview", Mock(side_effect=failure))
        reply = michigan.refuses("swap")
        assert reply.code == 1
        assert cause in reply.err and "Nothing was changed." in reply.err
        assert "Cannot print" not in reply.err

    def test_while_it_is_written_points_to_the_history(self, michigan, monkeypatch, failure, cause):
        monkeypatch.setattr("michigan_cli.store.database.NightDatabase.append", Mock(side_effect=failure))
        reply = michigan.refuses("swap")
        assert cause in reply.err and reply.err.endswith("michigan history\n")

    def test_after_it_is_a_success(self, michigan, monkeypatch, failure, cause):
        monkeypatch.setattr(f"{ENTERING}.whole_answer", Mock(side_effect=failure))
        reply = michigan("swap")
        assert michigan.json("status")["open"]
        assert isinstance(failure, KeyboardInterrupt) or (cause in reply.err and "was stored" in reply.err)


def test_a_fault_shows_its_traceback_only_on_request(michigan, monkeypatch):
    monkeypatch.setattr(f"{ENTERING}.Interview", Mock(side_effect=KeyError))
    monkeypatch.setenv("MICHIGAN_DEBUG", "1")
    with pytest.raises(KeyError):
        michigan.run("swap")


WRITERS = [
    *("swap", "new Kim Lee", "use friday", "use other", "delete friday"),
    *("rules --save ours", "rules --forget theirs", "undo"),
]


@pytest.mark.parametrize("command", WRITERS)
def test_a_writer_says_that_it_waits_for_the_lock_and_then_goes_on(michigan, monkeypatch, command):
    michigan.type("rules --save theirs\nnew Kim Max --name other\nuse friday\nrename kim Kit --everywhere")
    held, told = threading.Event(), threading.Event()

    def hold():
        with shelf.Shelf.of_nights().locked():
            held.set()
            told.wait(10)

    def waiting(session, say_so=Session.waiting):
        say_so(session)
        told.set()

    monkeypatch.setattr(shelf, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(Session, "waiting", waiting)
    holder = threading.Thread(target=hold)
    holder.start()
    held.wait()
    reply = michigan(command)
    holder.join()
    assert reply.err.count("Waiting for another michigan") == 1
