"""What a command works with: the screen, the keyboard, and which night is meant."""

import io
import json
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO, TypeVar

from rich.text import Text

from michigan_cli.cli.drawing.canvas import ON_WINDOWS, STYLES, CannotPrint, Canvas
from michigan_cli.cli.keyboard import Keyboard
from michigan_cli.game.errors import Misuse, QuestionLeft, Refusal, Suggestion
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import Show
from michigan_cli.game.text import ESCAPE, GLUE, choose, fold, printable
from michigan_cli.night.night import Night
from michigan_cli.night.views import every_name
from michigan_cli.notation.vocabulary import Line, Option
from michigan_cli.notation.writing import command_for, with_command
from michigan_cli.store import clock
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording.answers import waiting
from michigan_cli.wording.voice import Said, Voice

Answer = TypeVar("Answer")
Commands = Mapping[str, tuple[Option, ...]]  # every name but help, with its options
_WAYS_OUT = (ESCAPE, "cancel", "undo", "quit", "exit", "never mind", "nevermind")  # of any question


class Session:
    """One run of the command line: its output, its questions and its night.

    It is handed the program that it runs in, so that `table` can run commands without importing them.
    """

    def __init__(
        self, run: Callable[["Session", Sequence[str]], None], commands: Callable[[], Commands]
    ) -> None:
        self.run = partial(run, self)  # one command, from its words; it raises its refusals
        self.commands = commands
        self.out, self.err = _canvas(sys.stdout), _canvas(sys.stderr)
        self.keyboard = Keyboard(self.err)
        self.at_table = False
        self.pinned: Night | None = None  # the night of an open `table`
        self.settles_itself = False  # a hand that has been played out card by card
        self.viewer: PlayerId | None = None  # whose own cards an answer may show
        self.stored: bool | None = False  # by this command; None while it is being written
        self.sat_down_at = 0  # the moment when an open `table` began
        self.own_moments: set[int] = set()  # of all that its commands have stored
        self._look: Suggestion = Show("history")  # where to see whether a command went in
        self._in_use: Night | None = None  # by this command, so that its hints lead to the same night
        self._named = False

    # Which night

    def night(self, name: str | None) -> Night:
        """The night of that name, else the open table's, else the current one."""
        night = self.pinned if name is None and self.pinned else self.open(Shelf.of_nights().find(name))
        night.by_name |= name is not None
        self._in_use, self._named = night, name is not None
        return night

    def night_at(self, path: Path) -> Night:
        """Another night than tonight, which this command turns out to be about."""
        self._in_use, self._named = self.open(path), True
        return self._in_use

    def night_if_any(self, name: str | None) -> Night | None:
        return self.night(name) if name is not None or self.pinned or Shelf.of_nights().current() else None

    @property
    def has_lost_its_night(self) -> bool:
        """Whether the file of an open `table`'s night has gone from its place."""
        return self.pinned is not None and not self.pinned.path.exists()

    def check_not_practice(self) -> None:
        if self.viewer is not None:
            raise Refusal("This is a practice game, apart from your nights.", "To get up first, type quit.")

    def open(self, path: Path) -> Night:
        if self.pinned and self.pinned.path == path:
            return self.pinned
        return Night(path, self.waiting, _upgrade, check_pots=_check_pots)

    def follow(self, path: Path | None) -> None:
        """Moves an open table on to the night, or none, that was just made current."""
        self._in_use, self._named = self.open(path) if path else None, False
        if self.at_table:
            self.pinned = self._in_use

    def waiting(self) -> None:
        self.remark("Waiting for another michigan to finish writing...")

    def command(self, suggestion: Suggestion) -> str:
        """A suggestion's command, as it must be typed here to act on the night that this command acted on."""
        night, names, label = self._in_use or self.pinned, dict[PlayerId, str](), None
        if night:
            shelf, label = Shelf(night.path.parent), night.path.stem
            # A hint must be worded even if the night can no longer be read.
            with suppress(Refusal):
                name, names = every_name(night.read())
                label = shelf.label(night.path, name)
            with suppress(Refusal):
                if night is self.pinned or not (self._named or self.pinned or shelf.current() != night.path):
                    label = None
        return command_for(suggestion, names, shell=not self.at_table, night=label)

    # Failures

    @contextmanager
    def storing(self, look: Suggestion | None = None) -> Iterator[None]:
        """Wraps a command's writing.

        If it is cut short in here, `look`, or else the history, shows whether it went in.
        """
        self.stored, self._look = None, look or Show("history")
        try:
            with clock.noting(self.own_moments):
                yield
        except Refusal:
            self.stored = False
            raise
        self.stored = True

    def attempt(self, command: Callable[[], object]) -> int:
        """The one place where a failure becomes text. Failures to print are the caller's."""
        self.stored, self._in_use, self._named = False, None, False
        try:
            command()
        except Refusal as refusal:
            return self.refuse(refusal)
        except CannotPrint:
            raise
        except QuestionLeft:
            self.remark("The question is left." + ("" if self.stored else " Nothing was entered."))
            return 0 if self.stored else 1
        except KeyboardInterrupt:
            return 0 if self.stored else self._stopped("Interrupted.", "Type the command again.")
        except OSError as error:
            where = f" at {error.filename}" if error.filename else ""
            cause = f"The system stopped the command{where}: {(error.strerror or str(error)).lower()}."
            return self._stopped(cause, "Put that right, and type the command again.")
        except Exception as error:
            if os.environ.get("MICHIGAN_DEBUG"):
                raise
            cause = f"A fault in michigan stopped the command ({type(error).__name__})."
            return self._stopped(cause, "To see the details, run it with MICHIGAN_DEBUG=1.")
        return 0

    def _stopped(self, cause: str, hint: str) -> int:
        """Says why a command stopped, and returns its exit code.

        An entry that was stored is a success, or a script would enter it twice.
        """
        if self.stored:
            self.warn(f"{cause} The entry was stored.")
            return 0
        if self.stored is None:
            return self.refuse(Refusal(cause, "See whether it went in.", self._look))
        return self.refuse(Refusal(f"{cause} Nothing was changed.", hint))

    def refuse(self, refusal: Refusal) -> int:
        for cause in refusal.cause.split("\n"):
            self.remark(f"error: {cause}", "bold red")
        self.remark(f"hint: {refusal.hint}", "", refusal.suggestion)
        return refusal.exit_code

    # Printing

    def warn(self, text: str, suggestion: Suggestion | None = None) -> None:
        self.remark(f"warning: {text}", "yellow", suggestion)

    def remark(self, text: str, style: str = "", suggestion: Suggestion | None = None) -> None:
        """Prints a remark on standard error. In a log or a pipe it stays on one line."""
        if self.err.console.is_terminal or "COLUMNS" in os.environ:
            self._wrap_before_command(self.err, printable(text), style, suggestion)
        else:
            self.err.write(self.worded(printable(text), suggestion))

    def say(self, text: str, style: str = "", suggestion: Suggestion | None = None) -> None:
        self._wrap_before_command(self.out, text, style, suggestion)

    def tell(self, sentences: Iterable[Said]) -> None:
        for said in sentences:
            if said.run:
                self.keyboard.call_run(said, self.out)
            elif said.role == "standing":
                with self.out.untaped():  # the board that is drawn next has these figures
                    self.say(said.text)
            else:
                self.say(said.text, STYLES[said.role], said.suggestion)

    def worded(self, text: str, suggestion: Suggestion | None = None) -> str:
        """The text on one line, with the command that carries out the suggestion."""
        return with_command(text.replace(GLUE, " "), self.command(suggestion) if suggestion else None)

    def _wrap_before_command(
        self, canvas: Canvas, text: str, style: str, suggestion: Suggestion | None
    ) -> None:
        """Prints a text with its suggestion's command. A command to copy is never broken across lines."""
        command = self.command(suggestion) if suggestion else None
        if command is None or "\n" not in canvas.wrapped(with_command(text, command)):
            canvas.say(with_command(text, command), style)
        else:
            canvas.say(with_command(text, "").rstrip(), style)
            canvas.write(f"  {command}", style)

    def page(self, draw: Callable[[Canvas], None]) -> None:
        """Shows what is drawn, on a terminal a screenful at a time."""
        if self.out.in_sentences or not (self.keyboard.on_terminal and self.out.console.is_terminal):
            draw(self.out)
            return
        draft = Canvas(
            io.TextIOWrapper(io.BytesIO(), self.out.console.encoding), self.out.width, colour=False
        )
        draft.tape = tape = list[Text]()
        draw(draft)
        lines, height = list(Text().join(tape).split()), max(self.out.console.height - 2, 4)
        for start in range(0, len(lines), height):
            if start and self.keyboard.read("Enter shows more, and q stops.") != "":
                break
            self.out.write_lines(lines[start : start + height])

    def print_json(self, value: object) -> None:
        unicode = self.out.console.encoding.startswith("utf") and not may_be_recoded()
        text = json.dumps(value, ensure_ascii=False, indent=2).replace(GLUE, " ")
        self._print_as_it_is((text if unicode else json.dumps(json.loads(text), indent=2)) + "\n")

    def _print_as_it_is(self, text: str) -> None:
        """Prints the text unchanged. At a table it goes on the tape too, or the next board would wipe it."""
        if self.out.tape is not None:
            self.out.tape.append(Text(text))
        self.out.send(text)

    def print_file(self, text: str) -> None:
        """Prints a file's text.

        A file's text keeps its own encoding and line ends when it is sent to a file or a pipe.
        """
        if self.out.console.file.isatty() or not hasattr(self.out.console.file, "buffer"):
            self._print_as_it_is(self.out.plain(text.removeprefix("\ufeff")))
            return
        self.out.send(text.encode())
        if may_be_recoded() and not text.isascii():
            self.warn("PowerShell's > garbles accents and symbols. To write a file, add -o FILE.")

    def answer(self, said: Iterable[Said], data: Mapping[str, object], as_json: bool) -> None:
        """Answers a command that changed something: its sentences, or its data with them."""
        if as_json:
            self.print_json({**data, "said": [self.worded(one.text, one.suggestion) for one in said]})
        else:
            self.tell(said)

    def reply(self, night: Night, said: Iterable[Said], as_json: bool) -> None:
        """The answer of a command that changed a night, as text or as JSON."""
        said, data = list(said), {}
        if not self.at_table:  # which asks the next question itself
            view = night.view()
            said += waiting(view.phase, Voice(view.cast))
        if as_json:
            from michigan_cli.reports.data import status_data

            data = status_data(night.read().state)
        self.answer([one for one in said if one.role != "warning"], data, as_json)
        for one in said:
            if one.role == "warning":
                self.warn(one.text, one.suggestion)

    def kept_as(self, name: str, copy: Path | None) -> None:
        """Says where the copy of a file that was written over is kept."""
        if copy:
            self.warn(f"What was in {printable(name)} is kept as {printable(copy.name)}.")

    # Asking

    @property
    def can_draw_a_form(self) -> bool:
        """Whether there is a whole screen, with a person at it."""
        return self.keyboard.on_terminal and sys.stdout.isatty() and not self.out.console.is_dumb_terminal

    def choose(
        self, unanswered: Refusal, question: str, answers: Sequence[str], default: str | None = None
    ) -> str:
        """One of these words, or its start, from a person at a terminal. Anyone else gets the refusal."""
        if not self.keyboard.on_terminal:
            raise unanswered

        def read(text: str) -> str:
            fitting = [answer for answer in answers if fold(answer).startswith(fold(text))]
            return fitting[0] if len(fitting) == 1 else choose(text, answers, "one of the answers")

        return self.ask(unanswered, question, read, default)

    def pause(self, text: str) -> bool:
        """Waits until Enter. Returns whether it came."""
        typed = self.keyboard.read(text)
        self._check_stays(typed)
        return typed is not None

    def _check_stays(self, typed: str | None) -> None:
        """Leaves the question if the answer asks to. A player who is called Cancel can still be named."""
        if typed is None or (word := typed.lower().rstrip(".!")) not in _WAYS_OUT:
            return
        night = self._in_use or self.pinned
        with suppress(Refusal):
            if night and word in map(fold, every_name(night.read())[1].values()):
                return
        raise QuestionLeft

    def ask(
        self,
        form: Line | Suggestion | Refusal,
        question: str,
        read: Callable[[str], Answer],
        default: str | None = None,
    ) -> Answer:
        """Asks until `read` accepts an answer. Enter, and the end of input, take the default.

        With no default the end of input refuses, and shows `form`: the command on one line. A refusal
        in its place is raised as it is. Any of `_WAYS_OUT` leaves the question, and with it the command.
        """
        while True:
            typed = self.keyboard.read(f"{question} [{default}] " if default else f"{question} ")
            self._check_stays(typed)
            answer = typed or default
            if answer is None:
                if typed is None:
                    if isinstance(form, Refusal):
                        raise form
                    hint = form.command.example if isinstance(form, Line) else ("Type it like this.", form)
                    raise Misuse(f"The input ended at the question: {question}", *hint)
                continue
            try:
                return read(answer)
            except Refusal as refusal:
                if typed is None:
                    raise
                way_out = "type cancel or press Esc" if self.keyboard.on_terminal else "type cancel"
                self.remark(f"{refusal.cause} {refusal.hint} To leave the question, {way_out}.", "yellow")


def _upgrade() -> None:
    from michigan_cli.club.club import StoredClub

    StoredClub().save()


def _check_pots(path: Path) -> None:
    from michigan_cli.club.last_time import check_may_play_on

    check_may_play_on(path)


def _canvas(stream: TextIO | None) -> Canvas:
    # Off its console Windows would write in a code page that has no suits, and few people's names.
    if ON_WINDOWS and isinstance(stream, io.TextIOWrapper) and not os.environ.get("PYTHONIOENCODING"):
        stream.reconfigure(encoding="utf-8")
    return Canvas(stream or io.StringIO(), in_sentences=os.environ.get("TERM", "").lower() == "dumb")


def may_be_recoded() -> bool:
    """Whether the output may be re-encoded on its way.

    Windows PowerShell reads a program's output through a pipe, in a code page, even for `>`.
    """
    try:
        return ON_WINDOWS and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
