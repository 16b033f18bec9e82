"""Reading line after line. No lock is held while it waits, and each line meets the night as it is stored."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from michigan_cli.cli.drawing.status import last_entry, runs_so_far
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.guide import Ask, Guide
from michigan_cli.cli.table.hiding import Hiding
from michigan_cli.cli.table.keys import Redraw, TableKeyboard
from michigan_cli.cli.table.lines import LEAVING
from michigan_cli.cli.table.obeying import obey, reviewable
from michigan_cli.cli.table.screen import Log, Screen
from michigan_cli.cli.table.tips import next_forms
from michigan_cli.cli.terminal_modes import echo_off
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.state import State
from michigan_cli.night.night import Night
from michigan_cli.night.views import SeatView, seat_view
from michigan_cli.wording.answers import all_said
from michigan_cli.wording.voice import Said, Voice


class _Quit(BaseException):
    """Not an Exception, so that it passes the handler that keeps the prompt open."""


def check_not_sitting(session: Session) -> None:
    if session.at_table:
        raise Refusal("You are at a table already.", "To get up first, type quit.")


def sit(
    session: Session, night: Night | None, welcome: Iterable[Said], viewer: PlayerId | None = None
) -> None:
    plain = session.keyboard
    session.at_table, session.pinned, session.viewer = True, night, viewer
    try:
        with _fittings(session) as (keyboard, screen), suppress(_Quit):
            session.keyboard = keyboard
            session.tell(welcome)
            table = _Table(session, keyboard, screen)
            session.attempt(table.sit_down)
            while True:
                table.refused = bool(session.attempt(table.take_a_line))
    finally:
        session.keyboard, session.at_table, session.stored = plain, False, False


@contextmanager
def _fittings(session: Session) -> Iterator[tuple[TableKeyboard, Log]]:
    if not session.keyboard.on_terminal or session.err.console.is_dumb_terminal:
        yield TableKeyboard(session), Log(session)
        return
    with ExitStack() as stack:
        # Or keys that come between two prompts would be echoed, cards and all.
        stack.enter_context(echo_off())
        # Only a terminal needs prompt_toolkit, which is slow to load.
        from michigan_cli.cli.table.prompt import PromptKeyboard

        keyboard, screen = PromptKeyboard(session), Log(session)
        if sys.stdout.isatty():
            screen = Screen(session, keyboard.clear)
            keyboard.before_runs = screen.make_room
            stack.callback(screen.stop)
        yield keyboard, screen


class _Table:
    def __init__(self, session: Session, keyboard: TableKeyboard, screen: Log) -> None:
        self.session, self.keyboard, self.screen = session, keyboard, screen
        self.refused = False  # the last line was
        self._readable = True

    def sit_down(self) -> None:
        session = self.session
        state, view, ask = self._look()
        if state is None or view is None or state.end:
            return
        if ask and ask.what == "deal" and session.viewer is not None:
            ask.hear("")
        elif not view.open:
            session.tell(all_said(view.coming, Voice(view.cast)))
        else:
            session.tell(map(Said, runs_so_far(view)))

    def take_a_line(self) -> None:
        session, keyboard = self.session, self.keyboard
        stamp = self._stamp()
        state, view, ask = self._look()
        prompt = ask.prompt if ask else "michigan>" if keyboard.on_terminal else ""
        # The answers to pasted lines are shown together, or an error among them would flash by.
        in_a_paste = keyboard.has_more
        if not in_a_paste:
            self.screen.show(state, view, self._tip(state, ask), ask.prompt if ask else "")
        try:
            typed = self._read(prompt, stamp, in_a_paste)
        except Redraw:
            return self._redrawn(stamp)
        except KeyboardInterrupt:
            keyboard.forget_runs()
            return session.remark("Nothing was entered. To stop, type quit or press Ctrl-D.")
        if typed is None or keyboard.rule.command(typed) in LEAVING:
            raise _Quit
        if not typed and not (ask and ask.takes_enter):
            # A late Enter, meant to hurry a run, must not wipe it.
            return None if in_a_paste else self.screen.bring_back(if_room=True)
        keyboard.forget_runs()
        return obey(session, keyboard, typed, ask)

    def _read(self, prompt: str, stamp: tuple[object, object], in_a_paste: bool) -> str | None:
        self.screen.start_answer(keep_last=in_a_paste)
        return self.keyboard.read_command(prompt, lambda: self._stamp() != stamp)

    def _look(self) -> tuple[State | None, SeatView | None, Ask | None]:
        session, night = self.session, self.session.pinned
        commands = self.keyboard.rule.commands
        self.keyboard.rule = Hiding(commands)
        if night is None:
            return None, None, None
        try:
            ledger = night.read()
        except Refusal as refusal:
            # A command that has just failed on the night has said so already.
            if self._readable and not self.refused and isinstance(self.screen, Screen):
                session.refuse(refusal)
            self._readable = False
            return None, None, None
        state, view, self._readable = ledger.state, seat_view(ledger, session.viewer), True
        ask = Guide(session, night, state, view.phase).ask()
        hand_asked = ask is not None and ask.what == "holds"
        self.keyboard.rule = Hiding(commands, state, hand_asked, alone=session.viewer is not None)
        # Only a table with real cards has something to check before it settles.
        session.settles_itself = state.new.program_deals or not self.keyboard.on_terminal
        return state, view, ask

    def _tip(self, state: State | None, ask: Ask | None) -> str:
        if self.keyboard.kept:
            return "Put the line right, or clear it with Ctrl-C."
        if state is None:
            return ""
        offer = f"Type r to review hand {len(state.settled)}." if reviewable(self.session, state) else ""
        which = " of the last run" if self.keyboard.runs_called > 1 else ""
        lay_down = f"Lay down the marked cards{which}." if self.keyboard.cards_to_lay else ""
        return " ".join(filter(None, (lay_down, ask.help, offer))) if ask else next_forms(state)

    def _stamp(self) -> tuple[object, object]:
        """It differs once the night's file or the window has changed."""
        night, file = self.session.pinned, None
        if not isinstance(self.screen, Screen):
            return None, None
        with suppress(OSError):
            if night:
                found = night.path.stat()
                file = found.st_ino, found.st_mtime_ns, found.st_size
        return file, self.session.out.console.size

    def _redrawn(self, stamp: tuple[object, object]) -> None:
        self.refused = False
        if self._stamp()[0] == stamp[0]:
            return self.screen.bring_back()
        self.keyboard.forget_runs()
        # A night that cannot be read is reported at the next look.
        with suppress(Refusal):
            news = last_entry(self.session.night(None).read())
            self.session.say(f"The night was changed from elsewhere. {news}".strip())
        return None
