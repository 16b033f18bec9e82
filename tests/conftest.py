import gc
import os
import signal
import time

import pytest
from hypothesis import HealthCheck, settings

from tests.support.command_line import Michigan

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in a shell's background ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks through all the modules and tests again


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own nights and working folder, and a plain terminal."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each process compiles every module anew
    for name in ("COLUMNS", "LINES", "FORCE_COLOR", "NO_COLOR", "PYTHONUNBUFFERED", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("MICHIGAN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MICHIGAN_DEBUG", "1")
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # no test can cut the power
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "home"


@pytest.fixture
def michigan(home):
    return Michigan(home)


@pytest.fixture
def hours_pass(monkeypatch):
    """Turns the clock of this process on."""

    def move_on(hours):
        clock = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: clock() + round(hours * 3600 * 10**9))

    return move_on


@pytest.fixture
def on_terminal(monkeypatch):
    """Questions are asked as of a person, though the answers are still piped."""
    monkeypatch.setattr("michigan_cli.cli.keyboard.Keyboard.on_terminal", True)
