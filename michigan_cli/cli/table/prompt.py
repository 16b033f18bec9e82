"""The table's keyboard on a terminal: a line editor, pasted lines one by one, and runs card by card."""

import re
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.editing import Completions, Mask, Recall
from michigan_cli.cli.table.keys import Redraw, TableKeyboard

SECONDS_A_CARD = 0.35
_SECONDS_A_LISTEN = 0.02
_SECONDS_A_LOOK = 0.5  # at the night's file, for entries from elsewhere
_LINE_END = re.compile(r"\r\n|\r|\n")
_WAITING = "Lay down the marked cards, then press a key."


class PromptKeyboard(TableKeyboard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.recall = session, Recall()
        self.before_runs: Callable[[], None] | None = None
        self._pasted: deque[str] = deque()
        self._begun = ""  # the end of a paste, if it had no line end
        self._hurried = False
        self._has_changed: Callable[[], bool] | None = None
        self._output = create_output(always_prefer_tty=True)
        # Nothing here needs the cursor's row, and a terminal that does not tell it would earn a warning.
        setattr(self._output, "enable_cpr", False)  # noqa: B010 (only the VT100 output has it)
        self._editors = {is_command: self._editor(is_command) for is_command in (True, False)}
        self._keys = self._editors[True].app.input

    def _editor(self, is_command: bool) -> PromptSession[str]:
        bindings, shown = KeyBindings(), partial(self.shown, is_command=is_command)
        bindings.add(Keys.BracketedPaste)(self._paste)
        bindings.add(Keys.ControlC, filter=is_command)(_clear_or_interrupt)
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
        return editor

    def _paste(self, event: KeyPressEvent) -> None:
        first, *more = _LINE_END.split(event.data)
        event.current_buffer.insert_text(first)
        if more:
            *whole, self._begun = more
            self._pasted.extend(whole)
            event.current_buffer.validate_and_handle()

    def _look(self, app: Application[str]) -> None:
        """A line that is begun answers what was asked, so then nothing is drawn anew."""
        idle = app.is_running and not (app.is_done or app.current_buffer.text)
        if idle and self._has_changed and self._has_changed():
            app.exit(exception=Redraw())

    @property
    def has_more(self) -> bool:
        ahead = get_typeahead(self._keys)
        store_typeahead(self._keys, ahead)
        return bool(self._pasted) or any(press.key in (Keys.ControlM, Keys.ControlJ) for press in ahead)

    def keep(self, typed: str) -> None:
        self.kept = typed

    def clear(self) -> None:
        self.session.out.console.file.flush()
        self._output.cursor_goto(0, 0)
        self._output.erase_down()
        self._output.flush()

    def read_command(self, prompt: str, has_changed: Callable[[], bool]) -> str | None:
        self._has_changed = has_changed
        try:
            typed = super().read_command(prompt, has_changed)
        finally:
            self._has_changed = None
        if typed and self.shown(typed, True) == len(typed) and (self.rule.command(typed) or len(typed) > 2):
            self.recall.keep(typed)
        return typed

    def _line(self, prompt: str, is_command: bool) -> str | None:
        """The line is erased once it is typed, and put back without its cards."""
        self.session.out.console.file.flush()
        message, kept, self.kept = self.prompt_lines(prompt), "" if self.has_more else self.kept, ""
        if self._pasted:
            typed = self._pasted.popleft().strip()
        else:
            begun, self._begun = self._begun or kept, ""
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
        """Any key skips the pauses: of this run with real cards, and of all that are left without."""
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
