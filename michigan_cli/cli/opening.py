"""The opening on a terminal. Enter begins the night, a digit ticks someone, and letters type a new name.

No letter changes anything by itself, so a command that is typed at it by mistake marks no debt paid.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.keys import Keys
from rich.cells import cell_len

from michigan_cli.cli.drawing.canvas import Canvas, wrap
from michigan_cli.cli.form import full_screen, lines_of, without_last_line_end
from michigan_cli.club.opening import GameField, Opening, WayOn
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_LINE, MAX_SEATS
from michigan_cli.game.text import fold, glued, starts
from michigan_cli.wording import opening as words

_DIGITS = "1234567890"
_LEAVING, _AGREEING, _DECLINING = ("q", "quit", "exit", "cancel"), ("y", "yes"), ("n", "no")
_MOVES = {"<": -1, ">": 1}
_LABELS_FROM = 64  # columns; on a narrower screen each stands above its rows
_LABEL_WIDTH = 13


class _Item(NamedTuple):
    """A place where the cursor can stand."""

    what: Literal["guest", "new", "summary", "pots", "debt", "all", "play on"] | GameField
    place: int = 0  # among the guests, or the debts

    @property
    def is_in_the_first_row(self) -> bool:
        return self.what in ("guest", "new")

    @property
    def typed_field(self) -> GameField | None:
        """The field of the game that it stands for, if that one's value is typed."""
        return self.what if self.what in ("chips", "value") else None


class OpeningScreen:
    """The form, its cursor, and any text that is being typed."""

    def __init__(self, canvas: Canvas, opening: Opening, start: New, has_room: bool = False) -> None:
        self.canvas, self.opening, self.start, self.has_room = canvas, opening, start, has_room
        self.at = _Item("guest")
        self.shows_game = False
        self.typed: str | None = None
        self.refused = ""  # why the last key or text was not taken

    def run(self) -> WayOn:
        """The opening to begin, or that play goes on in the night that was left open. None for neither."""
        chosen: WayOn = full_screen(
            self._title, self._body, self._footer, self._press, self.opening.has_passed
        )
        return chosen

    @property
    def items(self) -> list[_Item]:
        opening = self.opening
        items = [*(_Item("guest", place) for place in range(len(opening.guests))), _Item("new")]
        items += map(_Item, words.FIELDS) if self.shows_game else [_Item("summary")]
        items += [_Item("pots")] if opening.may_carry else []
        items += [_Item("all")] if opening.debts[1:] else []
        items += [_Item("debt", place) for place in range(len(opening.debts))]
        return [*items, _Item("play on")] if opening.left_open else items

    @property
    def trouble(self) -> str:
        """Why the night could not begin as it stands."""
        try:
            self.opening.night(self.start)
        except Refusal as refusal:
            return f"{refusal.cause} {refusal.untyped or refusal.hint}"
        return ""

    # Keys

    def _press(self, event: KeyPressEvent) -> None:
        key, self.refused = event.key_sequence[-1].key, ""
        text = " ".join(event.data.split()) if key == Keys.BracketedPaste else event.data
        is_text = (key == Keys.BracketedPaste or len(key) == 1) and text.isprintable()
        try:
            if key in (Keys.ControlC, Keys.ControlD) or (key == Keys.Escape and self.typed is None):
                event.app.exit()
            elif self.typed is not None:
                self._while_typing(event, self.typed, key, text if is_text else "")
            elif key in (Keys.Enter, Keys.ControlJ):
                self._enter(event)
            elif is_text:
                self._character(event, text)
            else:
                self._arrow(key)
        except Refusal as refusal:
            self.refused = f"{refusal.cause} {refusal.hint}"

    def _enter(self, event: KeyPressEvent) -> None:
        if self.at.what == "play on":
            event.app.exit(result="play on")
        elif not self.trouble:
            event.app.exit(result=self.opening)

    def _while_typing(self, event: KeyPressEvent, typed: str, key: str, text: str) -> None:
        if key == Keys.Escape or (key == Keys.Backspace and not typed):
            self.typed = None
        elif key == Keys.Backspace:
            self.typed = typed[:-1]
        elif key not in (Keys.Enter, Keys.ControlJ):
            self.typed = (typed + text)[:MAX_LINE]
        elif field := self.at.typed_field:
            self.opening, self.typed = self.opening.changed(field, typed.strip()), None
        elif self._answer(self.at) is not None and fold(typed) in (*_AGREEING, *_DECLINING):
            self.typed = None
            if self._answer(self.at) != (fold(typed) in _AGREEING):
                self._change(1)
        elif fold(typed) in (*_LEAVING, *_DECLINING):
            event.app.exit()
        elif fold(typed) in _AGREEING:
            self.typed = None
            self._enter(event)
        else:
            self._join(typed)

    def _join(self, typed: str) -> None:
        """Adds the people typed. The cursor goes to whoever has come, so that the next key can move them."""
        were_here, self.opening = self.opening.people, self.opening.joined_by(typed)
        guests, self.typed = self.opening.guests, None
        came = (place for place, one in enumerate(guests) if one.is_here and one.name not in were_here)
        self.at = _Item("guest", next(came, 0))

    def _character(self, event: KeyPressEvent, text: str) -> None:
        at = self.at
        if at.typed_field:
            self.typed = text.strip()
        elif text == " " and at.what == "play on":
            event.app.exit(result="play on")
        elif text == " ":
            self._change(1)
        elif at.what == "computers" and text.isdecimal():
            self.opening = self.opening.changed("computers", text)
        elif text in tuple(_DIGITS):
            if (place := _DIGITS.index(text)) < len(self.opening.guests):
                self.opening, self.at = self.opening.ticked(place), _Item("guest", place)
        elif text in _MOVES:
            if at.what == "guest" and 0 <= (to := at.place + _MOVES[text]) < len(self.opening.guests):
                self.opening, self.at = self.opening.moved(at.place, to), _Item("guest", to)
        else:
            self.typed = text.removeprefix("+")

    def _arrow(self, key: str) -> None:
        items, at = self.items, self.at
        rows = [items[0], *(item for item in items if not item.is_in_the_first_row)]
        step = 1 if key in (Keys.Down, Keys.Right, Keys.Tab) else -1
        if key in (Keys.Up, Keys.Down):
            row = 0 if at.is_in_the_first_row else rows.index(at)
            self.at = rows[(row + step) % len(rows)]
        elif key in (Keys.Tab, Keys.BackTab) or (key in (Keys.Left, Keys.Right) and at.is_in_the_first_row):
            self.at = items[(items.index(at) + step) % len(items)]
        elif key in (Keys.Left, Keys.Right):
            self._change(step)

    def _change(self, step: int) -> None:
        """What the cursor is on gets its next value, or the one before."""
        opening, (what, place) = self.opening, self.at
        match what:
            case "guest":
                self.opening = opening.ticked(place)
            case "new" | "chips" | "value":
                self.typed = ""
            case "summary":
                self.shows_game, self.at = True, _Item("game")
            case "game":
                self.opening = opening.changed("game", _game_beside(opening, step))
            case "computers":
                self.opening = opening.changed(what, str((len(opening.game.computers) + step) % MAX_SEATS))
            case "deal":
                self.opening = opening.changed(what, words.yes_or_no(not opening.game.program_deals))
            case "pots":
                self.opening = replace(opening, carries=not opening.carries)
            case "debt" | "all":
                debts = opening.debts if what == "all" else [opening.debts[place]]
                self.opening = opening.marking(debts, not self._answer(self.at))

    def _answer(self, item: _Item) -> bool | None:
        """The item's yes or no as it stands. None if it is no such question."""
        opening = self.opening
        match item.what:
            case "deal":
                return opening.game.program_deals
            case "pots":
                return opening.carries
            case "debt":
                return opening.debts[item.place] in opening.paid
            case "all":
                return opening.paid == set(opening.debts)
        return None

    # Drawing

    def _title(self) -> StyleAndTextTuples:
        first, *more = words.heading(self.opening)
        lines = lines_of(self.canvas, first, "bold")
        for text in more:
            lines += lines_of(self.canvas, text)
        return without_last_line_end(lines)

    def _text(self, item: _Item) -> str:
        opening, answer = self.opening, glued(words.yes_or_no(bool(self._answer(item))))
        match item.what:
            case "guest":
                guest, key = opening.guests[item.place], _DIGITS[item.place : item.place + 1]
                return f"{key} [{'x' if guest.is_here else ' '}] {guest.name}".lstrip()
            case "new":
                return f"+ {words.SOMEONE_NEW}"
            case "summary":
                return words.game_in_words(opening)
            case "pots":
                return f"{words.pots_question(opening.last)} {answer}"
            case "debt":
                return f"{words.debt(opening.debts[item.place])}. {glued(f'Paid? {answer}')}"
            case "all":
                return f"{words.all_debts(opening)}. Paid? {answer}"
            case "play on":
                return words.play_on_in(opening.left_open)
            case "game":
                return words.field_value(opening, "game")
            case field:
                return f"{words.FIELDS[field]}: {words.field_value(opening, field)}"

    def _sections(self) -> Iterator[tuple[str, Sequence[_Item]]]:
        for label, kinds in (
            (words.WHO, ("guest", "new")),
            (words.GAME, ("summary", *words.FIELDS)),
            (words.POTS, ("pots",)),
            (words.OWED, ("debt", "all")),
            ("Or", ("play on",)),
        ):
            if items := [item for item in self.items if item.what in kinds]:
                yield label, items

    def _body(self) -> StyleAndTextTuples:
        is_wide = self.canvas.width >= _LABELS_FROM
        margin = _LABEL_WIDTH if is_wide else 1
        parts: StyleAndTextTuples = []
        for label, items in self._sections():
            parts += [] if is_wide else [("bold", f"{label}\n")]
            for place, row in enumerate(self._rows(items, self.canvas.width - margin - 2)):
                parts += [("bold", (label if is_wide and not place else "").ljust(margin)), *row, ("", "\n")]
        if self.opening.debts_in_doubt:
            parts += lines_of(self.canvas, words.NOT_ALL_KNOWN)
        return parts

    def _rows(self, items: Sequence[_Item], width: int) -> list[StyleAndTextTuples]:
        """The items, laid out in lines.

        The people stand side by side as far as they fit, and anything else has its own lines.
        """
        rows, free = list[StyleAndTextTuples](), 0
        for item in items:
            is_on = item == self.at
            for place, line in enumerate(wrap(self.canvas.plain(self._text(item)), width - 1, 2)):
                if place or not item.is_in_the_first_row or cell_len(line) + 2 > free:
                    rows.append([])
                    free = width + 1
                mark = self.canvas.plain("▶") if is_on and not place else " "
                rows[-1] += [("[SetCursorPosition]", "")] if is_on else []
                rows[-1] += [("", mark), ("reverse" if is_on else "", line), ("", " ")]
                free -= cell_len(line) + 2
        return rows

    def _footer(self) -> StyleAndTextTuples:
        trouble = self.refused or ("" if self.typed is not None else self.trouble)
        parts = lines_of(self.canvas, trouble, "fg:ansired") if trouble else []
        if self.typed is None:
            keys = self._help()
            if self.at.what == "play on":
                keys.append("Enter does that.")
            elif not trouble:
                keys.append("Enter begins the night.")
            keys.append("Esc leaves it to the phones." if self.has_room else "Esc changes nothing.")
        else:
            parts += lines_of(self.canvas, f"{self._typed_is(self.typed)}: {self.typed}_", "bold")
            keys = ["Enter takes it.", "Esc leaves it."]
        parts += lines_of(self.canvas, " ".join(map(glued, keys)), "italic")
        return without_last_line_end(parts)

    def _typed_is(self, typed: str) -> str:
        if field := self.at.typed_field:
            return words.FIELDS[field]
        may_answer = self._answer(self.at) is not None and any(map(partial(starts, typed), ("yes", "no")))
        return "Yes or no" if typed and may_answer else "Someone new"

    def _help(self) -> list[str]:
        helps: dict[str, list[str]] = {
            "guest": ["A number ticks someone.", "Type a name to add it.", "< and > move a seat."],
            "new": ["Type the name."],
            "chips": ["Type the number, or none."],
            "value": ["Type it like 0.25, or none."],
            "play on": [],
        }
        # On a short screen its row may be out of sight.
        last_row = ["Up offers to play on."] if self.opening.left_open and self.at.is_in_the_first_row else []
        return [*helps.get(self.at.what, ["Space changes it."]), "Arrows go to the rest.", *last_row]


def _game_beside(opening: Opening, step: int) -> str:
    """The name of the next game to choose from, or of the one before."""
    names, rules = list(opening.games), list(opening.games.values())
    at = rules.index(opening.game.rules) + step if opening.game.rules in rules else 0
    return names[at % len(names)]
