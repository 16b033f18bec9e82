"""Reading answers from standard input, typed or piped, and the screen that only one player may see."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from michigan_cli.cli.drawing.canvas import STYLES, Canvas
from michigan_cli.game.errors import Misuse
from michigan_cli.game.limits import MAX_LINE
from michigan_cli.game.text import ESCAPE, printable

if TYPE_CHECKING:
    from michigan_cli.wording.voice import Said


class Keyboard:
    def __init__(self, screen: Canvas) -> None:
        self.screen = screen
        self.hiding = False
        if isinstance(sys.stdin, io.TextIOWrapper):
            # Windows would read a pipe in its own code page. A byte that does not decode then fails as
            # a bad name or number, not as an exception.
            with suppress(ValueError):
                encoding = None if sys.stdin.isatty() else "utf-8"
                sys.stdin.reconfigure(encoding=encoding, errors="surrogateescape")

    @property
    def echoes(self) -> bool:
        """Whether typed keys show, as on a terminal they do even when the questions are sent elsewhere."""
        return sys.stdin is not None and sys.stdin.isatty()

    @property
    def on_terminal(self) -> bool:
        return self.echoes and sys.stderr.isatty()

    def read(self, prompt: str) -> str | None:
        """One line, or None at the end of input."""
        if self.echoes and sys.stderr.isatty() and not self.screen.console.is_dumb_terminal:
            return self._read_by_keys(prompt)
        if self.hiding and self.echoes:
            return self.read_unechoed(prompt)
        if prompt:
            self.screen.write(self.prompt_lines(prompt), "bold", end="")
        typed = ""
        try:
            typed = read_line()
        finally:
            if prompt and not (typed and self.on_terminal):
                self.screen.write("")
        return typed.strip() if typed else None

    def _read_by_keys(self, prompt: str) -> str | None:
        """Reads a line key by key. The terminal's own line editing would not pass Esc on."""
        from michigan_cli.cli.line_editor import read_answer

        typed = read_answer(self.prompt_lines(prompt), self.hiding)
        shown = "" if self.hiding or typed in (None, ESCAPE) else printable(typed or "")
        self.screen.write(self.prompt_lines(prompt), "bold", end="")
        self.screen.write(shown)
        return typed

    def read_unechoed(self, prompt: str) -> str | None:
        from getpass import getpass

        try:
            return getpass(self.prompt_lines(prompt), sys.stderr).strip()
        except EOFError:
            return None

    def prompt_lines(self, prompt: str) -> str:
        return self.screen.wrapped(prompt.rstrip()) + " "

    def put_back(self, line: str) -> None:
        """Keeps a line that was no answer, to be read as the next command. Only a table has a next."""

    def call_run(self, said: "Said", canvas: Canvas) -> None:
        """Says a run. Only a table on a terminal calls the cards one at a time."""
        canvas.say(said.text, STYLES[said.role])

    @contextmanager
    def unseen(self) -> Iterator[None]:
        """Turns the echo off: what is typed meanwhile may be cards, and never reaches the screen."""
        was_hiding, self.hiding = self.hiding, True
        try:
            yield
        finally:
            self.hiding = was_hiding

    @contextmanager
    def private_screen(self) -> Iterator[None]:
        """Shows what follows on the spare screen.

        That has no scrollback, so nothing shown on it can be found again.
        """
        console = self.screen.console
        with self.screen.untaped(), self.unseen():
            if spare := not console.is_dumb_terminal and console.set_alt_screen(True):
                console.clear()
            try:
                yield
            finally:
                if spare:
                    console.clear()
                    console.set_alt_screen(False)
                elif console.legacy_windows:
                    os.system("cls")  # which empties its scrollback too
                else:
                    self.screen.send("\n" * 100)


def read_line() -> str:
    """A line of standard input, with its line end, and so empty only at the end of input."""
    try:
        typed = sys.stdin.readline(MAX_LINE + 2) if sys.stdin else ""
        rest = typed
        # Skip what is left of a long line, but not for ever: the input may have no line ends at all.
        for _ in range(1000):
            if len(rest) < MAX_LINE + 2 or rest.endswith("\n"):
                break
            rest = sys.stdin.readline(MAX_LINE + 2)
        else:
            sys.stdin = io.StringIO()
    except (OSError, ValueError):
        return ""
    if len(typed.rstrip("\r\n")) > MAX_LINE:
        raise Misuse(f"The line is longer than {MAX_LINE:,} characters.", "Put one answer on each line.")
    return typed.lstrip("\ufeff")
