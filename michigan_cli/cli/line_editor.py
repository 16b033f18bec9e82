"""Reading one answer on a terminal key by key, so that Esc can leave the question."""

import sys

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout.processors import PasswordProcessor
from prompt_toolkit.output import Output, create_output

from michigan_cli.game.text import ESCAPE

SECONDS_FOR_A_SEQUENCE = 0.05  # an arrow key is Esc and more, and this tells the two apart


def terminal_output() -> Output:
    output = create_output(sys.stdout if sys.stdout.isatty() else sys.stderr)
    # Nothing here needs the cursor's row, and a terminal that does not tell it would earn a warning.
    setattr(output, "enable_cpr", False)  # noqa: B010 (only the VT100 output has it)
    return output


def let_escape_leave(editor: PromptSession[str], bindings: KeyBindings) -> None:
    editor.app.ttimeoutlen = SECONDS_FOR_A_SEQUENCE
    bindings.add(Keys.Escape, eager=True)(lambda event: event.app.exit(result=ESCAPE))


def read_answer(prompt: str, hidden: bool) -> str | None:
    """An answer, read with line editing.

    None at the end of input. The line is erased again, for the caller to write as it sees fit.
    """
    bindings = KeyBindings()
    bindings.add(Keys.BracketedPaste)(_as_if_typed)
    editor: PromptSession[str] = PromptSession(
        key_bindings=bindings,
        input_processors=[PasswordProcessor(" ")] if hidden else [],
        erase_when_done=True,
        output=terminal_output(),
    )
    let_escape_leave(editor, bindings)
    try:
        return editor.prompt([("bold", prompt)]).strip()
    except EOFError:
        return None


def _as_if_typed(event: KeyPressEvent) -> None:
    """Takes a paste as if it were typed, so that each further line answers the next question."""
    text = event.data.replace("\r\n", "\r").replace("\n", "\r")
    presses = [KeyPress(Keys.ControlM if char == "\r" else char, char) for char in text]
    event.app.key_processor.feed_multiple(presses, first=True)
