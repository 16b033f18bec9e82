"""Reading answers from standard input, typed or piped, and the screen that only one player may see."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator

from michigan_cli.game.errors import Misuse
from michigan_cli.game.limits import MAX_LINE
from michigan_cli.reports.canvas import Canvas

_SPARE_SCREEN, _WIPE, _MAIN_SCREEN = "\x1b[?1049h", "\x1b[2J\x1b[H", "\x1b[?1049l"


class Keyboard:
    def __init__(self, screen: Canvas) -> None:
        self.screen = screen
        if isinstance(sys.stdin, io.TextIOWrapper):
            # A byte that does not decode then fails as a bad name or number, not as an exception.
            with contextlib.suppress(ValueError):
                sys.stdin.reconfigure(errors="surrogateescape")

    @property
    def on_terminal(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()

    def read(self, prompt: str) -> str | None:
        """One line, or None at the end of input."""
        sys.stdout.flush()
        if prompt:
            self.screen.write(self.prompt_lines(prompt), "bold", end="")
            sys.stderr.flush()
        typed = ""
        try:
            typed = _read_line()
        finally:
            if prompt and not (typed and self.on_terminal):
                self.screen.write("")
        return typed.lstrip("\ufeff").strip() if typed else None

    def read_command(self, prompt: str, private: bool) -> str | None:
        """A line at the table. `private` says that the answer would be a hand of cards."""
        return self.read(prompt)

    def prompt_lines(self, prompt: str) -> str:
        return self.screen.wrapped(prompt.rstrip()) + " "

    @contextlib.contextmanager
    def pausing(self) -> Iterator[Callable[[], None] | None]:
        """The pause between the cards of a run. Only a table on a terminal has one."""
        yield None

    @contextlib.contextmanager
    def private_screen(self) -> Iterator[None]:
        """The terminal's spare screen has no scrollback, so nothing shown on it can be found again."""
        dumb = self.screen.console.is_dumb_terminal
        self._control("" if dumb else _SPARE_SCREEN + _WIPE)
        try:
            yield
        finally:
            self._control("\n" * 100 if dumb else _WIPE + _MAIN_SCREEN)

    @staticmethod
    def _control(codes: str) -> None:
        sys.stdout.flush()
        sys.stderr.write(codes)
        sys.stderr.flush()


def _read_line() -> str:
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
    return typed
