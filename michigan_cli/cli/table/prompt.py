"""The table's keyboard on a terminal: a line editor, pasted lines one by one, and runs card by card."""

import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from rich.text import Text

from michigan_cli.cli.completion import PAIRS, completions
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.line_editor import let_escape_leave, terminal_output
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.hiding import LEAVING, Redraw, TableKeyboard, command_of, table_commands
from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import counted
from michigan_cli.notation.words import quote, split_line, without_program
from michigan_cli.wording.table import wait_for_cards

SECONDS_A_CARD = 0.35
_SECONDS_A_LISTEN = 0.02
_SECONDS_A_LOOK = 0.5  # at the night's file, for entries from elsewhere
_LINE_END = re.compile(r"\r\n|\r|\n")
_WAITING = wait_for_cards("a key")


class PromptKeyboard(TableKeyboard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.recall = session, Recall()
        self.before_runs: Callable[[], None] | None = None
        self._pasted: deque[str] = deque()
        self._begun = ""  # the end of a paste, if it had no line end
        self._hurried = False
        self._has_changed: Callable[[], bool] | None = None
        self._output = terminal_output()
        self._editors = {is_command: self._editor(is_command) for is_command in (True, False)}
        self._keys = self._editors[True].app.input

    def _editor(self, is_command: bool) -> PromptSession[str]:
        bindings, shown = KeyBindings(), partial(self.shown, is_command=is_command)
        bindings.add(Keys.BracketedPaste)(self._paste)
        bindings.add(Keys.ControlC, filter=is_command)(_clear_or_interrupt)
        bindings.add(Keys.ControlR, filter=is_command)(lambda event: event.app.exit(result="room"))
        editor: PromptSession[str] = PromptSession(
            history=self.recall if is_command else Recall(),
            completer=Completions(self.session, shown) if is_command else None,
            complete_while_typing=False,
            reserve_space_for_menu=4,
            input_processors=[Mask(shown, self.screen.plain("•"))],
            key_bindings=bindings,
            refresh_interval=_SECONDS_A_LOOK if is_command else 0,
            erase_when_done=True,
            output=self._output,
        )
        editor.app.before_render += self._look
        if not is_command:
            let_escape_leave(editor, bindings)
        return editor

    def _paste(self, event: KeyPressEvent) -> None:
        first, *more = _LINE_END.split(event.data)
        event.current_buffer.insert_text(first)
        if more:
            *whole, self._begun = more
            self._pasted.extend(whole)
            event.current_buffer.validate_and_handle()

    def _look(self, app: Application[str]) -> None:
        """Looks for news while the prompt waits.

        A line that is begun answers what was asked, so then nothing is drawn anew.
        """
        idle = app.is_running and not (app.is_done or app.current_buffer.text)
        if idle and self._has_changed and self._has_changed():
            app.exit(exception=Redraw())

    @property
    def has_more(self) -> bool:
        ahead = get_typeahead(self._keys)
        store_typeahead(self._keys, ahead)
        is_typed = any(press.key in (Keys.ControlM, Keys.ControlJ) for press in ahead)
        return super().has_more or bool(self._pasted) or is_typed

    def clear(self) -> None:
        self._output.cursor_goto(0, 0)
        self._output.erase_down()
        self._output.flush()

    def read_command(self, prompt: str, has_changed: Callable[[], bool]) -> str | None:
        self._has_changed = has_changed
        try:
            typed = super().read_command(prompt, has_changed)
        finally:
            self._has_changed = None
        is_answer = self.rule.view and self.rule.view.phase.by_cards and not self.rule.command(typed or "")
        if typed and self.shown(typed, True) == len(typed) and (typed[2:] or not is_answer):
            self.recall.keep(typed)
        return typed

    def _line(self, prompt: str, is_command: bool) -> str | None:
        """Reads a line, which is erased once it is typed, and put back without its cards."""
        message = self.prompt_lines(prompt)
        if self._pasted:
            typed = self._pasted.popleft().strip()
        else:
            begun, self._begun = self._begun, ""
            try:
                typed = self._editors[is_command].prompt([("bold", message)], default=begun).strip()
            except EOFError:
                return None
        self.screen.write(
            Text.assemble(self.screen.text(message, "bold"), self.screen.text(self.echo(typed, is_command)))
        )
        return typed

    def _wait(self) -> None:
        if self.has_more:
            return
        self._output.write(_WAITING[: self.screen.width - 1])
        self._output.flush()
        try:
            while not self._listen():
                pass
        finally:
            self._output.cursor_backward(self.screen.width)
            self._output.erase_end_of_line()
            self._output.flush()

    def _call(self, pieces: list[Text], canvas: Canvas) -> None:
        """Calls a run's cards one at a time.

        Any key skips the pauses: of this run with real cards, and of all that are left without.
        """
        if self.runs_called == 1 and self.before_runs and not self.has_more:
            self.before_runs()
        if self.runs_called == 1 or not self.rule.alone:
            self._hurried = self.has_more
        for piece in pieces[:-1]:
            deadline = time.monotonic() + SECONDS_A_CARD
            while not self._hurried and time.monotonic() < deadline:
                self._hurried = self._listen()
            canvas.write(piece, end="")
        canvas.write(pieces[-1])

    def _listen(self) -> bool:
        """Whether a key was pressed. One key is used up, but several at once are the next line."""
        with self._keys.raw_mode():
            pressed: list[KeyPress] = (
                get_typeahead(self._keys) or self._keys.read_keys() + self._keys.flush_keys()
            )
            if not pressed:
                time.sleep(_SECONDS_A_LISTEN)
        if pressed[1:] or any(press.key == Keys.BracketedPaste for press in pressed):
            store_typeahead(self._keys, pressed)
        return bool(pressed) or self._keys.closed


def _clear_or_interrupt(event: KeyPressEvent) -> None:
    event.app.exit(exception=Redraw() if event.current_buffer.text else KeyboardInterrupt())


Shown = Callable[[str], int]


class Completions(Completer):
    def __init__(self, session: Session, shown: Shown) -> None:
        self.session, self.shown = session, shown

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        if self.shown(typed) < len(typed):
            return
        # The word begun starts after the last space that is outside quotes.
        cut = max(
            (at + 1 for at, char in enumerate(typed) if char == " " and typed.count('"', 0, at) % 2 == 0),
            default=0,
        )
        try:
            words = without_program(split_line(typed[:cut]))
        except Refusal:
            return
        if words and command_of(typed[:cut], table_commands(self.session)) is None:
            words = ["auction", *words[1:]] if words[0].lower() == "w" else ["claim", *words]
        start = typed[cut:].replace('"', "")
        found = self._after(words, start)
        if not words:
            found += [word for word in ("help", LEAVING[0]) if word.startswith(start.lower())]
            found += self._after(["claim"], start) if start else []
        in_pairs = bool(words) and words[0].lower() in PAIRS and not words[-1].startswith("-")
        for word in dict.fromkeys(found):
            left, equals, right = word.partition("=")
            ending = "=" if in_pairs and not equals and not word.startswith("-") else " "
            text = quote(left) + (equals and equals + quote(right)) + ending
            yield Completion(text, cut - len(typed), display=self.session.out.plain(word))

    def _after(self, words: list[str], start: str) -> list[str]:
        return completions(self.session.commands(), words, start, self.session.pinned)


class Recall(InMemoryHistory):
    """The lines that the up arrow recalls.

    Held in memory only, and filled by `keep`, so that no hand can get in.
    """

    def append_string(self, string: str) -> None:
        pass

    def keep(self, line: str) -> None:
        super().append_string(line)


class Mask(Processor):
    """Hides the cards in a line as it is typed.

    Cards never reach the terminal, so neither a resize nor a scrollback can bring them out.
    """

    def __init__(self, shown: Shown, dot: str) -> None:
        self.shown, self.dot = shown, dot

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        typed = transformation_input.document.lines[transformation_input.lineno]
        shown = self.shown(typed)
        if shown >= len(typed):
            return Transformation(transformation_input.fragments)
        masked: StyleAndTextTuples = [("", typed[:shown] + self.dot * (len(typed) - shown))]
        if cards := spelled_cards(typed[shown:].rstrip("? ")):
            masked.append(("italic", f"  {counted(len(cards), 'card')}"))
        return Transformation(masked)


@contextmanager
def no_echo() -> Iterator[None]:
    """Turns the echo off for keys that come between two prompts.

    The editor's raw mode would stop Ctrl-C too.
    """
    if sys.platform == "win32":  # which echoes only while a line is being read
        yield
        return
    import termios

    usual, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[3] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
