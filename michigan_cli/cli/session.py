"""What a command works with: the screen, the keyboard, and which night is meant."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from michigan_cli.cli.keyboard import Keyboard
from michigan_cli.cli.said import Said
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import load
from michigan_cli.notation.lines import Line
from michigan_cli.reports.canvas import Canvas
from michigan_cli.store.shelf import Shelf

Answer = TypeVar("Answer")

_PROGRAM_NAME = re.compile(r"(?<=[:,e] )michigan (?=[a-z])")
_AFTER_A_CARD = re.compile(r"(?<=[0-9JQKA][♣♦♥♠cdhs])\b|(?<=[♣♦♥♠])")


class Session:
    def __init__(self) -> None:
        self.out, self.err = Canvas(sys.stdout), Canvas(sys.stderr)
        self.keyboard = Keyboard(self.err)
        self.at_table = False
        self.pinned: Path | None = None  # the night of an open `table`
        self.stored: bool | None = False  # by this command; None while it is being written

    def path(self, line: Line) -> Path:
        name = line.option("night")
        return self.pinned if self.pinned and name is None else Shelf.of_nights().find(name)

    def ledger(self, line: Line) -> Ledger:
        return load(self.path(line))

    def follow(self, ledger: Ledger) -> None:
        """An open table moves on to a night that was made current from it."""
        if self.at_table:
            self.pinned = Shelf.of_nights().path_of(ledger.books.new.name)

    @contextmanager
    def storing(self) -> Iterator[None]:
        self.stored = None
        try:
            yield
        except Refusal:
            self.stored = False
            raise
        self.stored = True

    def attempt(self, command: Callable[[], None]) -> int:
        """The one place where a failure becomes text. Failures to print are the caller's."""
        self.stored = False
        try:
            command()
        except Refusal as refusal:
            return self.refuse(refusal)
        except KeyboardInterrupt:
            if self.stored:
                return 0
            if self.stored is None:
                return self.refuse(Refusal("Interrupted.", "See whether it went in: michigan history"))
            return self.refuse(Refusal("Interrupted. Nothing was changed.", "Type the command again."))
        except Exception as error:
            if isinstance(error, OSError) or os.environ.get("MICHIGAN_DEBUG"):
                raise
            cause = f"A fault in michigan stopped the command ({type(error).__name__})."
            return self.refuse(Refusal(cause, "Check michigan history. MICHIGAN_DEBUG=1 shows the details."))
        return 0

    def refuse(self, refusal: Refusal) -> int:
        for cause in refusal.cause.split("\n"):
            self.remark(f"error: {cause}", "bold red")
        self.remark(f"hint: {refusal.hint}")
        return refusal.exit_code

    def warn(self, text: str) -> None:
        self.remark(f"warning: {text}", "yellow")

    def remark(self, text: str, style: str = "") -> None:
        """On standard error. In a log or a pipe it stays on one line."""
        sys.stdout.flush()
        text = printable(text)
        if self.err.console.is_terminal or "COLUMNS" in os.environ:
            self._wrap_before_command(self.err, text, style)
        else:
            self.err.write(self._as_typed_here(text))

    def say(self, text: str, style: str = "") -> None:
        self._wrap_before_command(self.out, text, style)

    def tell(self, sentences: Iterable[Said]) -> None:
        with self.keyboard.pausing() as pause:
            for said in sentences:
                if said.is_run and pause:
                    *cards, ending = _AFTER_A_CARD.split(self.out.wrapped(said.text))
                    for piece in cards:
                        pause()
                        self.out.write(piece, end="")
                    self.out.write(ending)
                else:
                    self.say(said.text, said.style)

    def _as_typed_here(self, text: str) -> str:
        return _PROGRAM_NAME.sub("", text) if self.at_table else text

    def _wrap_before_command(self, canvas: Canvas, text: str, style: str) -> None:
        """A command to copy is never broken across lines."""
        advice, colon, command = text.partition(": michigan ")
        whole = self._as_typed_here(text)
        if not colon or "\n" not in canvas.wrapped(whole):
            canvas.say(whole, style)
        else:
            canvas.say(self._as_typed_here(advice) + ":", style)
            canvas.write(("  " if self.at_table else "  michigan ") + command, style)

    def print_json(self, value: object) -> None:
        unicode = self.out.console.encoding.startswith("utf")
        sys.stdout.write(json.dumps(value, ensure_ascii=not unicode, indent=2) + "\n")

    def print_file(self, text: str) -> None:
        """A file's text keeps its own encoding and line ends when it is sent to a file or a pipe."""
        if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
            sys.stdout.write(self.out.plain(text.removeprefix("\ufeff")))
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())

    def ask(
        self, line: Line, question: str, read: Callable[[str], Answer], default: str | None = None
    ) -> Answer:
        """Until `read` accepts an answer. Enter, and the end of input, take the default."""
        while True:
            typed = self.keyboard.read(f"{question} [{default}] " if default else f"{question} ")
            answer = typed or default
            if answer is None:
                if typed is None:
                    raise Misuse(f"The input ended at the question: {question}", line.command.hint)
                continue
            try:
                return read(answer)
            except Refusal as refusal:
                if typed is None:
                    raise
                self.remark(f"{refusal.cause} {refusal.hint}", "yellow")
