"""The form of `fix` on a terminal: a letter or the arrows pick a figure, and digits change it."""

from collections.abc import Callable
from string import ascii_letters
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.margins import ScrollbarMargin
from rich.cells import cell_len

from michigan_cli.cli.drawing.canvas import Canvas, wrap
from michigan_cli.cli.line_editor import SECONDS_FOR_A_SEQUENCE
from michigan_cli.cli.session import Session
from michigan_cli.game.entries import Sale
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.text import glued
from michigan_cli.night.fixing import Figure, FigureValue, HandForm, WayOut, hand_form
from michigan_cli.night.night import Night
from michigan_cli.wording import fixing as words
from michigan_cli.wording.table import if_saved
from michigan_cli.wording.voice import Voice

_STEPS = {"<": -1, ",": -1, Keys.PageUp: -1, ">": 1, ".": 1, Keys.PageDown: 1}
_WIDEST_LABEL = 22
_SECONDS_A_LOOK = 0.5
Drawn = Callable[[], StyleAndTextTuples]


def lines_of(canvas: Canvas, text: str, style: str = "") -> StyleAndTextTuples:
    """The text wrapped to the screen, each line with its line end."""
    return [(style, f"{line}\n") for line in wrap(canvas.plain(text), canvas.width - 1, 2)]


def without_last_line_end(lines: StyleAndTextTuples) -> StyleAndTextTuples:
    """The lines of a title or a footer, which would otherwise take up an empty one too."""
    *others, last = lines
    return [*others, (last[0], last[1].rstrip())]


def full_screen(
    title: Drawn,
    body: Drawn,
    footer: Drawn,
    press: Callable[[KeyPressEvent], None],
    has_passed: Callable[[], bool] | None = None,
) -> Any:
    """Shows a form whose body scrolls, and hands it every key. Returns what it exits with.

    It closes by itself, with None, once its question `has_passed`.
    """
    keys = KeyBindings()
    # Named, or prompt_toolkit's own bindings for them would come first.
    moving = ("up", "down", "left", "right", "tab", "s-tab", Keys.PageUp, Keys.PageDown)
    for key in (Keys.Any, Keys.BracketedPaste, *moving, "backspace", "enter", "c-j"):
        keys.add(key)(press)
    for key in ("escape", "c-c", "c-d"):
        keys.add(key, eager=True)(press)
    parts = [
        Window(FormattedTextControl(title), dont_extend_height=True),
        Window(
            FormattedTextControl(body, focusable=True, show_cursor=False), right_margins=[ScrollbarMargin()]
        ),
        Window(FormattedTextControl(footer), dont_extend_height=True),
    ]
    app: Application[Any] = Application(Layout(HSplit(parts)), key_bindings=keys, full_screen=True)
    app.ttimeoutlen = SECONDS_FOR_A_SEQUENCE

    def look(app: Application[Any]) -> None:
        if has_passed and app.is_running and not app.is_done and has_passed():
            app.exit()

    app.refresh_interval = _SECONDS_A_LOOK if has_passed else None
    app.before_render += look
    return app.run()


class FormScreen:
    def __init__(self, session: Session, night: Night, form: HandForm) -> None:
        self.session, self.canvas, self.night, self.form = session, session.out, night, form
        self.voice = Voice(night.view().cast)
        self.at = 0  # the row
        self.digits = ""  # typed since the cursor came there
        self.notes: list[str] = []  # what saving would do
        self.may_save = True

    def run(self) -> HandForm | WayOut | None:
        """The form to save, or another way to mend the night. None if it is left as it was."""
        chosen: HandForm | WayOut | None = full_screen(self._title, self._body, self._footer, self._press)
        return chosen

    @property
    def rows(self) -> list[Figure | WayOut]:
        """The figures, and the other ways out.

        Another way out would lose the changes, so those are offered only while there are none.
        """
        return [*self.form.figures, *(self.form.ways_out if self.form.fix.is_empty else ())]

    # Keys

    def _press(self, event: KeyPressEvent) -> None:
        key, rows = event.key_sequence[-1].key, self.rows
        row, digits, self.digits = rows[self.at], self.digits, ""
        if key in (Keys.Escape, Keys.ControlC, Keys.ControlD):
            event.app.exit()
        elif key == Keys.Enter and isinstance(row, WayOut):
            event.app.exit(result=row)
        elif key == Keys.Enter and self.may_save:
            event.app.exit(result=None if self.form.fix.is_empty else self.form)
        elif key in (Keys.Up, Keys.BackTab, Keys.Down, Keys.Tab):
            self.at = (self.at + (1 if key in (Keys.Down, Keys.Tab) else -1)) % len(rows)
        elif key in tuple(ascii_letters[: len(rows)]):
            self.at = ascii_letters.index(key)
        elif key in _STEPS:
            number = self.form.card.hand + _STEPS[key]
            if self.form.fix.is_empty and 1 <= number <= self.form.hands:
                self.form, self.at = hand_form(self.night.read(), number), 0
        elif isinstance(row, Figure):
            if key == Keys.Backspace:
                self._set(row, row.was)
            elif key in (Keys.Left, Keys.Right):
                self._set(row, _beside(row, 1 if key == Keys.Right else -1))
            elif key in tuple("0123456789"):
                self._type(row, digits, key)

    def _type(self, figure: Figure, before: str, digit: str) -> None:
        """Takes a digit for a figure.

        Digits add up to a number while that is a value. For a shared pot, each names one more winner.
        """
        numbered = self._numbered(figure)
        for digits in (digit,) if figure.shared else (before + digit, digit):
            if int(digits) in numbered or (not numbered and int(digits) <= MAX_CHIPS):
                value, self.digits = numbered.get(int(digits), int(digits)), digits
                if figure.shared and before and isinstance(value, tuple) and isinstance(figure.value, tuple):
                    value = tuple(dict.fromkeys(figure.value + value)) if value else ()
                self._set(figure, value)
                if isinstance(value, Sale):
                    self.at, self.digits = self.at + 1, ""  # the next digits are the price
                return

    def _numbered(self, figure: Figure) -> dict[int, FigureValue]:
        """A figure's values, by the digits that pick them.

        A player has the same number in every row. In the widow's, its owner's number is the swap.
        """
        if figure.what != "widow":
            return dict(enumerate(figure.choices, int(figure.what == "dealer")))
        keep, swap, *sales = figure.choices
        takers = (
            swap if seat == self.form.owner else sale
            for seat, sale in zip(self.form.card.seats, sales, strict=True)
        )
        return dict(enumerate([keep, *takers]))

    def _set(self, figure: Figure, value: FigureValue) -> None:
        self.form = self.form.changed(figure, value)
        try:
            outcome = self.form.tried(self.night)
            self.notes, self.may_save = list(if_saved(outcome)) if outcome else [], True
        except Refusal as refusal:
            lacking = self.form.uncounted
            note = words.still_to_count(lacking, self.form.card, self.voice) if lacking else refusal.cause
            self.notes, self.may_save = [note], False

    # Drawing

    def _title(self) -> StyleAndTextTuples:
        card, may_step = self.form.card, self.form.fix.is_empty
        steps = [f"< hand {card.hand - 1}"] * (card.hand > 1) + [f"> hand {card.hand + 1}"] * (
            card.hand < self.form.hands
        )
        parts: StyleAndTextTuples = [
            ("bold", words.card_title(card)),
            ("", f"   {'  '.join(steps)}" * may_step),
        ]
        for said in words.how_to_fix(card, self.voice) if card.by_cards else ():
            parts += [("", "\n" + self.canvas.wrapped(self.session.worded(said.text, said.suggestion)))]
        return parts

    def _body(self) -> StyleAndTextTuples:
        card, plain = self.form.card, self.canvas.plain
        labels = [plain(words.figure_label(figure, card, self.voice)) for figure in self.form.figures]
        width = max((size for size in map(cell_len, labels) if size <= _WIDEST_LABEL), default=0)
        parts: StyleAndTextTuples = []
        heading = None
        for place, row in enumerate(self.rows):
            is_figure, style = isinstance(row, Figure), "reverse" * (place == self.at)
            if heading != (heading := words.HEADINGS.get(row.what) if is_figure else "Or"):
                parts += [("bold", f"{heading}\n")] if heading else []
            if isinstance(row, Figure):
                now, was = (words.figure_value(row, value, self.voice) for value in (row.value, row.was))
                label = labels[place] + " " * (width - cell_len(labels[place]))
                text = f"{label}  {now}" + f" (was {was})" * (now != was)
            else:
                text = words.WAYS_OUT[row.what]
            mark, letter = "▶" if style else " ", ascii_letters[place : place + 1] or " "
            parts += [("[SetCursorPosition]", "")] if style else []
            parts += lines_of(self.canvas, f"{mark} {letter} {text}", style)
        return parts

    def _footer(self) -> StyleAndTextTuples:
        row = self.rows[self.at]
        parts: StyleAndTextTuples = []
        if isinstance(row, Figure):
            numbered = {} if row.what == "left" else self._numbered(row)
            owner = self.form.owner
            choices = (
                glued(f"{n} {words.key_meaning(row, one, owner, self.voice)}") for n, one in numbered.items()
            )
            how = ", ".join(choices) or ("the cards left, 0 for out" if row.what == "left" else "the chips")
            parts += lines_of(self.canvas, f"Type {how}{', or several for a tie' * row.shared}.")
        for note in self.notes:
            parts += lines_of(
                self.canvas, note, "bold" if self.may_save or self.form.uncounted else "fg:ansired"
            )
        enter = "does that" if isinstance(row, WayOut) else "closes" if self.form.fix.is_empty else "saves"
        keys = ("A letter picks a row.", f"Enter {enter}." * self.may_save, "Esc changes nothing.")
        parts += lines_of(self.canvas, " ".join(map(glued, filter(None, keys))), "italic")
        return without_last_line_end(parts)


def _beside(figure: Figure, step: int) -> FigureValue:
    if not figure.choices:
        return min(max(figure.value + step, 0), MAX_CHIPS) if isinstance(figure.value, int) else 0
    at = figure.choices.index(figure.value) + step if figure.value in figure.choices else 0
    return figure.choices[at % len(figure.choices)]
