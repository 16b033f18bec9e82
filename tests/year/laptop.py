"""A laptop with its own data folder, on a clock that the test turns."""

import io
import os
import re
import shutil
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from datetime import datetime, timedelta
from itertools import count
from queue import SimpleQueue
from threading import Thread
from unittest.mock import patch

from michigan_cli import main
from tests.support.command_line import Michigan, Reply


class Clock:
    """It moves only when it is read or turned, so a year is the same each time."""

    def __init__(self, patches):
        self._friday, self._monotonic = datetime(2026, 1, 2, 19, 30), time.monotonic
        self._start = self._now = round(self._friday.timestamp()) * 10**9
        patches.setattr(time, "time_ns", self._read)
        patches.setattr(time, "time", lambda: self._now / 10**9)
        patches.setattr(time, "monotonic", lambda: self._monotonic() + (self._now - self._start) / 10**9)

    def _read(self):
        self._now += 10**5
        return self._now

    def pass_minutes(self, minutes):
        self._now += minutes * 60 * 10**9

    def next_friday(self):
        self._friday += timedelta(weeks=1)
        self._now = round(self._friday.timestamp()) * 10**9


def _replacing(words, text):
    return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text) if words else text


class Laptop:
    """The model calls each person by their first name. A laptop that knows a new one is given that."""

    def __init__(self, home, log):
        self.home, self.log, self._michigan = home, log, Michigan(home)
        self.new_names = {}
        self.is_behind = False  # the other laptop has something that this one lacks

    def as_typed(self, text):
        return _replacing(self.new_names, text)

    def as_read(self, text):
        return _replacing({new: old for old, new in self.new_names.items()}, text)

    def switch_on(self):
        os.environ["MICHIGAN_HOME"] = str(self.home)

    def run(self, command):
        self.switch_on()
        code, out, err = self._michigan.run(self.as_typed(command))
        self.log(f"{self.home.name}$ {self.as_typed(command)}\n{'' if '--json' in command else out}{err}")
        assert code == 0 or "hint: " in err, f"There is no way on from: {err}"
        return Reply(code, self.as_read(out), self.as_read(err))

    def __call__(self, command):
        reply = self.run(command)
        assert reply.code == 0, f"{command}: {reply.text}"
        return reply

    def json(self, command):
        return self(f"{command} --json").json

    @contextmanager
    def killed(self, chance):
        """Afterwards the folder is as a kill would have left it, just before or after one of its renames."""
        left, rename, points = self.home.with_name("killed"), os.replace, count(1)

        def pass_a_point():
            if chance.randrange(next(points)) == 0:  # so that each point is as likely to be the last copied
                shutil.rmtree(left, ignore_errors=True)
                shutil.copytree(self.home, left, ignore=shutil.ignore_patterns("lock"))

        def watched(source, target):
            pass_a_point()
            rename(source, target)
            pass_a_point()

        with patch("os.replace", watched):
            yield
        if left.exists():
            self.log(f"{self.home.name} is killed")
            shutil.rmtree(self.home)
            left.rename(self.home)


class OpenTable(io.StringIO):
    """`michigan table` on a thread of its own, which runs only while it has a line to answer."""

    def __init__(self, laptop):
        super().__init__()
        self._laptop, self._screen = laptop, io.StringIO()
        self._lines = SimpleQueue()  # for it to read
        self._turns = SimpleQueue()  # None each time that it waits, and at last how it ended
        self._is_closing = False
        self.welcome = self._until_it_waits(Thread(target=self._sit, daemon=True).start, "table")

    def _sit(self):
        try:
            self._turns.put(main(["table"]))
        except BaseException as fault:
            self._turns.put(fault)

    def readline(self, size=-1):
        if self._is_closing:
            return ""
        self._turns.put(None)
        return self._lines.get()

    def _until_it_waits(self, let_it_run, line):
        self._laptop.switch_on()
        start = self._screen.tell()
        with redirect_stdout(self._screen), redirect_stderr(self._screen), patch("sys.stdin", self):
            let_it_run()
            ending = self._turns.get(timeout=120)
        shown = self._screen.getvalue()[start:]
        self._laptop.log(f"{self._laptop.home.name}> {line}\n{shown}")
        assert ending == (0 if self._is_closing else None), f"The table has closed: {ending!r} {shown}"
        return self._laptop.as_read(shown)

    def type(self, line):
        line = self._laptop.as_typed(line)
        return self._until_it_waits(lambda: self._lines.put(f"{line}\n"), line)

    def get_up(self):
        self._is_closing = True
        self._until_it_waits(lambda: self._lines.put(""), "Ctrl-D")
