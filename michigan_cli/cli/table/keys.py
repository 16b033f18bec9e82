"""The table's keyboard. As it is, it serves a pipe and a terminal without escape codes."""

from collections.abc import Callable

from rich.text import Text

from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.drawing.cards import run_pieces
from michigan_cli.cli.keyboard import HIDDEN, Keyboard, read_line
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.hiding import HAS_CARDS, Hiding
from michigan_cli.cli.table.lines import table_commands
from michigan_cli.cli.terminal_modes import echo_off
from michigan_cli.game.text import printable
from michigan_cli.wording.voice import Said


class Redraw(Exception):
    """No line was entered, and the screen is out of date."""


class TableKeyboard(Keyboard):
    def __init__(self, session: Session) -> None:
        super().__init__(session.err)
        self.rule = Hiding(table_commands(session))
        self.kept = ""  # a refused line that will be offered again
        self.runs_called = 0  # since the last line
        self.cards_to_lay = False  # the last of those runs has real cards

    @property
    def has_more(self) -> bool:
        """Whether the next line was typed or pasted already."""
        return False

    def read_command(self, prompt: str, has_changed: Callable[[], bool]) -> str | None:
        return self._line(prompt, is_command=True)

    def keep(self, typed: str) -> None:
        """Only a line editor can offer a refused line again."""

    def forget_runs(self) -> None:
        self.runs_called, self.cards_to_lay = 0, False

    def read(self, prompt: str) -> str | None:
        """The answer to a command's own question, whose error could repeat it."""
        while (typed := self._line(prompt, is_command=False)) and not self.hiding:
            if not self.rule.answer_has_cards(typed):
                break
            self.screen.say(HAS_CARDS, "yellow")
        return typed

    def shown(self, typed: str, is_command: bool) -> int:
        if is_command:
            return self.rule.shown(typed)
        return 0 if self.hiding or self.rule.answer_has_cards(typed) else len(typed)

    def echo(self, typed: str, is_command: bool) -> str:
        shown = self.shown(typed, is_command)
        return printable(typed[:shown]) + (HIDDEN if typed[shown:].strip() else "")

    def _line(self, prompt: str, is_command: bool) -> str | None:
        """With cards about, the terminal echoes nothing, and only what is safe is put back."""
        if not (self.echoes and (self.hiding or self.rule.has_secrets)):
            return super().read(prompt)
        with echo_off():
            self.screen.write(self.prompt_lines(prompt), "bold", end="")
            typed = read_line()
        self.screen.write(self.echo(typed.strip(), is_command))
        return typed.strip() if typed else None

    def call_run(self, said: Said, canvas: Canvas) -> None:
        """With real cards, each run waits until they are down. After the last, the next question does."""
        state = self.rule.state
        if not (self.on_terminal and state):
            super().call_run(said, canvas)
            return
        if self.cards_to_lay:
            self._wait()
        marked = [card for player, card in said.run if not state.roster.is_computer(player)]
        self.runs_called += 1
        self.cards_to_lay = bool(marked) and not state.new.program_deals
        self._call(run_pieces(canvas, said.text, [card for _, card in said.run], marked), canvas)

    def _wait(self) -> None:
        with self.unseen():
            self.read("Lay down the marked cards, then press Enter.")

    def _call(self, pieces: list[Text], canvas: Canvas) -> None:
        canvas.write(Text().join(pieces))
