"""The program on a pseudo-terminal, and the screen that a person would see."""

import os
import re
import time
from contextlib import suppress

import pytest

from tests.support.command_line import PROGRAM, words_of

if os.name == "posix":
    import pexpect
    import pyte

needs_a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

ENTER, TAB, UP, CTRL_C, CTRL_D = "\r", "\t", "\x1b[A", "\x03", "\x04"
_PATIENCE, _AT_REST = 60, 0.03  # seconds
_SPARE_SCREEN = re.compile(r"(\x1b\[\?1049[hl])")
_CODE = re.compile(r"\x1b\[[?\d;]*[ a-zA-Z]")
_CODE_BEGUN = re.compile(r"(\x1b(\[[?\d;]*)?)?\Z")
# The line editor turns bracketed paste on as it starts, and shows the cursor once it has drawn the prompt.
_EDITOR_STARTS, _EDITOR_WAITS = (
    "\x1b[?2004h",
    re.compile(r"\x1b\[\?2004h(?!.*\x1b\[\?2004l).*\x1b\[\?25h", re.S),
)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Terminal:
    def __init__(self, command, columns=80, rows=24, term="xterm", program=PROGRAM):
        self._screens = [pyte.Screen(columns, rows), pyte.Screen(columns, rows)]
        self._streams = list(map(pyte.Stream, self._screens))
        self._shown, self._held = 0, ""
        self.raw = ""  # all that reached the main screen, however briefly
        self._every_screen = ""
        self._process = pexpect.spawn(
            program[0],
            [*program[1:], *words_of(command)],
            env=os.environ | {"TERM": term},
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self._process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._process.close(force=True)

    @property
    def lines(self):
        return list(filter(None, map(str.rstrip, self._screens[self._shown].display)))

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def printed(self):
        """What a scrollback could hold: `raw` without its escape codes."""
        return _CODE.sub(lambda code: "" if code[0].endswith("m") else " ", self.raw)

    @property
    def up_to_cursor(self):
        screen = self._screens[self._shown]
        return "\n".join(map(str.rstrip, screen.display[: screen.cursor.y + 1]))

    def _read(self):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            output = self._held + self._process.read_nonblocking(1 << 16, timeout=_AT_REST)
            cut = _CODE_BEGUN.search(output).start()
            self._held, self._every_screen = output[cut:], self._every_screen + output[:cut]
            # pyte has no spare screen of its own.
            for piece in _SPARE_SCREEN.split(output[:cut]):
                if _SPARE_SCREEN.fullmatch(piece):
                    self._shown = int(piece.endswith("h"))
                else:
                    self._streams[self._shown].feed(piece)
                    self.raw += "" if self._shown else piece
            return True
        return False

    def wait_until(self, condition, seconds=_PATIENCE):
        """Until it holds, and the screen is at rest."""
        deadline = time.monotonic() + seconds
        while self._read() or not (found := condition()):
            assert time.monotonic() < deadline, self.text
        return found

    def shows(self, text):
        self.wait_until(lambda: text in " ".join(self.text.split()))

    def asks(self, pattern):
        return self.wait_until(lambda: re.search(rf"({pattern})\Z", self.up_to_cursor))[0]

    def press(self, keys):
        self._process.send(keys)

    def enter(self, line):
        self.press(line + ENTER)

    def answer(self, line, end=ENTER, hurry=False, after=""):
        """At the table: types the line, and returns the next prompt, or the next `after` that text.

        To `hurry` is to press a space, which is harmless at a prompt, through every pause and wait.
        """
        seen = len(self._every_screen)
        self.press(line + end)

        def prompts_again():
            last = self._every_screen.rfind(_EDITOR_STARTS, seen)
            waits = (
                last >= 0
                and after in self._every_screen[seen:last]
                and _EDITOR_WAITS.match(self._every_screen, last)
            )
            if hurry and not waits and self._every_screen[seen:]:
                self.press(" ")
            return waits

        self.wait_until(prompts_again)
        return self.up_to_cursor.rpartition("\n")[2]

    def resize(self, columns, rows=24):
        for screen in self._screens:
            screen.resize(rows, columns)
        self._process.setwinsize(rows, columns)

    def exit_code(self):
        self.wait_until(lambda: not self._process.isalive())
        return self._process.exitstatus
