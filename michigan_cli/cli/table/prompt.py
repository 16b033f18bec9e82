"""The table on a terminal: completion, line history, the scoreboard, and a pause that any key skips."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.output import create_output

from michigan_cli.cli.answers.chips import pots_text, scores_text
from michigan_cli.cli.completion import PAIRS, candidates
from michigan_cli.cli.keyboard import Keyboard
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.lines import LEAVING, command_of, is_secret
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import printable
from michigan_cli.night.stored import load
from michigan_cli.notation.words import quote, split_line, without_program

SECONDS_A_CARD = 0.35
_LISTENS = 10


class _Words(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        # The word begun starts after the last space that is outside quotes.
        cut = max(
            (at + 1 for at, char in enumerate(typed) if char == " " and typed.count('"', 0, at) % 2 == 0),
            default=0,
        )
        try:
            words = without_program(split_line(typed[:cut]))
        except Refusal:
            return
        start = typed[cut:].replace('"', "")
        found = candidates(words, start, self.session.pinned)
        if not words:
            found += [word for word in ("help", LEAVING[0]) if word.startswith(start.lower())]
        in_pairs = bool(words) and words[0].lower() in PAIRS and not words[-1].startswith("-")
        for word in found:
            left, equals, right = word.partition("=")
            ending = "=" if in_pairs and not equals and not word.startswith("-") else " "
            text = quote(left) + (equals and equals + quote(right)) + ending
            yield Completion(text, cut - len(typed), display=self.session.out.plain(word))


class _Recall(InMemoryHistory):
    """Held in memory only, and filled by `keep`, so that no hand can get in."""

    def append_string(self, string: str) -> None:
        pass

    def keep(self, line: str) -> None:
        super().append_string(line)


@lru_cache(maxsize=1)
def _scoreboard(path: Path, version: tuple[int, int]) -> tuple[str, ...]:
    books = load(path).books
    if books.end:
        return "The night has ended.", scores_text(books)
    dealer = books.roster.name(books.table.dealer)
    return f"Hand {books.hand.number}, {dealer} deals. {pots_text(books.hand.pots_lying())}", scores_text(
        books
    )


class PromptKeyboard(Keyboard):
    def __init__(self, session: Session) -> None:
        super().__init__(session.err)
        self.session, self.recall = session, _Recall()
        output = create_output(always_prefer_tty=True)
        self.commands: PromptSession[str] = PromptSession(
            history=self.recall,
            completer=_Words(session),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            bottom_toolbar=self._toolbar,
            refresh_interval=1,
            erase_when_done=True,
            output=output,
        )
        self.answers: PromptSession[str] = PromptSession(history=_Recall(), output=output)

    def _toolbar(self) -> str:
        path = self.session.pinned
        try:
            lines = (
                _scoreboard(path, (path.stat().st_mtime_ns, path.stat().st_size))
                if path
                else ("No night yet",)
            )
        except (OSError, Refusal):
            lines = ("The night cannot be read.",)
        return "\n".join(self.screen.wrapped(line, indent=0) for line in lines)

    def _prompt(self, asking: PromptSession[str], prompt: str) -> str | None:
        self.session.out.console.file.flush()
        try:
            return asking.prompt([("bold", self.prompt_lines(prompt))]).strip()
        except EOFError:
            return None

    def read(self, prompt: str) -> str | None:
        return self._prompt(self.answers, prompt)

    def read_command(self, prompt: str, private: bool) -> str | None:
        """The line is erased once it is typed, and put back only if it gives no card away."""
        typed = self._prompt(self.commands, prompt)
        secret = typed is not None and is_secret(typed, private)
        self.screen.write(self.prompt_lines(prompt), "bold", end="")
        self.screen.write("(hidden)" if secret else printable(typed or ""))
        if typed and not secret and (command_of(typed) or len(typed) > 3):
            self.recall.keep(typed)
        return typed

    @contextmanager
    def pausing(self) -> Iterator[Callable[[], None] | None]:
        keys = self.commands.app.input
        ahead = get_typeahead(keys)
        skipped = bool(ahead)

        def pause() -> None:
            nonlocal skipped
            self.session.out.console.file.flush()
            with keys.raw_mode():
                for _ in range(0 if skipped else _LISTENS):
                    if pressed := keys.read_keys() + keys.flush_keys():
                        # One key only skips. Several at once were pasted, and are the next line.
                        ahead.extend(pressed if pressed[1:] else [])
                        skipped = True
                        return
                    time.sleep(SECONDS_A_CARD / _LISTENS)

        try:
            yield pause
        finally:
            store_typeahead(keys, ahead)
