"""The program on a pseudo-terminal, and the screen that a person would see."""

import os
import re
import time
from contextlib import suppress

import pexpect
import pyte

from tests.support.command_line import PROGRAM, words_of

ENTER, TAB, UP, CTRL_C, CTRL_D = "\r", "\t", "\x1b[A", "\x03", "\x04"
_ROWS, _PATIENCE = 200, 60
_SPARE_SCREEN = re.compile(r"(\x1b\[\?1049[hl])")


class Terminal:
    def __init__(self, command, columns=80):
        self._screens = [pyte.Screen(columns, _ROWS), pyte.Screen(columns, _ROWS)]
        self._streams = list(map(pyte.Stream, self._screens))
        self._shown = 0
        self._process = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *words_of(command)],
            env=os.environ | {"TERM": "xterm"},
            dimensions=(_ROWS, columns),
            encoding="utf-8",
        )
        for screen in self._screens:
            screen.write_process_input = self._process.send

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._process.close(force=True)

    @property
    def text(self):
        return "\n".join(filter(None, map(str.rstrip, self._screens[self._shown].display)))

    @property
    def up_to_cursor(self):
        screen = self._screens[self._shown]
        return "\n".join(map(str.rstrip, screen.display[: screen.cursor.y + 1]))

    def _read(self):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            # pyte has no spare screen of its own.
            for piece in _SPARE_SCREEN.split(self._process.read_nonblocking(1 << 16, timeout=0.05)):
                if _SPARE_SCREEN.fullmatch(piece):
                    self._shown = int(piece.endswith("h"))
                else:
                    self._streams[self._shown].feed(piece)
            return True
        return False

    def wait_until(self, condition):
        """Until it holds, and the screen is at rest."""
        deadline = time.monotonic() + _PATIENCE
        while self._read() or not (found := condition()):
            assert time.monotonic() < deadline, self.text
        return found

    def shows(self, text):
        self.wait_until(lambda: text in self.text)

    def asks(self, pattern):
        return self.wait_until(lambda: re.search(rf"({pattern})\Z", self.up_to_cursor))[0]

    def press(self, keys):
        self._process.send(keys)

    def enter(self, line):
        before = self.up_to_cursor
        self.press(line + ENTER)
        self.wait_until(lambda: self.up_to_cursor != before)

    def exit_code(self):
        self.wait_until(lambda: not self._process.isalive())
        return self._process.exitstatus
