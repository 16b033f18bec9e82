"""What a line at the table is taken for: a command, else the answer to its question, else a short form."""

from contextlib import suppress
from datetime import date

from michigan_cli.cli.commands.entering import run_entry
from michigan_cli.cli.drawing.status import status_details
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.guide import Ask
from michigan_cli.cli.table.help import show_help
from michigan_cli.cli.table.keys import TableKeyboard
from michigan_cli.cli.table.lines import HELPING, table_commands
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.state import State
from michigan_cli.night.night import check_still_asked
from michigan_cli.night.views import seat_view
from michigan_cli.notation.short_forms import long_form
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import split_line, without_program
from michigan_cli.wording.voice import Said

_CHANGE_NIGHT = ("new", "use", "import", "restore")
_ANSWERING = ("stake", "holds", "keep", "swap", "auction", "lead", "settle")  # a question, in full words


def reviewable(session: Session, state: State) -> bool:
    """`play` offers it between hands."""
    return session.viewer is not None and bool(state.settled) and not state.hand.open


def obey(session: Session, keyboard: TableKeyboard, typed: str, ask: Ask | None) -> None:
    command, state = keyboard.rule.command(typed), keyboard.rule.state
    if typed.startswith("#"):
        return
    if command:
        keyboard.rule.check(typed)
        words = without_program(split_line(typed))
        if command in HELPING and not words[1:]:
            show_help(session, state, ask)
        else:
            _run_command(session, command, words, ask)
    elif state and typed.lower() == "r" and reviewable(session, state):
        session.run(["review"])
    elif ask:
        _answer(session, keyboard, typed, ask)
    else:
        keyboard.rule.check(typed)
        _run_short_form(session, keyboard, typed)


def _run_command(session: Session, command: str, words: list[str], ask: Ask | None) -> None:
    bare = len(words) == 1
    if bare and command == "status" and session.out.tape is not None:
        # The board is on the screen already.
        ledger = session.night(None).read()
        return session.tell(map(Said, status_details(ledger, seat_view(ledger))))
    if session.viewer is not None and command in _CHANGE_NIGHT:
        raise Refusal("This is a practice game, apart from your nights.", "To get up first, type quit.")
    if ask and command in _ANSWERING and not any(word.lower().startswith("--night") for word in words):
        check_still_asked(session.night(None).read(), ask.phase.id)
    if ask and bare:
        ledger = session.night(None).read()
        last = ledger.journal.steps[-1]
        if (
            command == "settle"
            and isinstance(last, e.Record)
            and last.automatic
            and isinstance(last.entry, e.Settle)
        ):
            return session.say(f"Hand {len(ledger.state.settled)} is settled already.")
        if ask.what == "widow" and command in ("keep", "swap", "auction"):
            return ask.hear(command)
        if command == "hint" and ask.seat is not None:
            words = ["hint", ledger.state.roster.name(ask.seat)]
    session.run(["help", *words[1:]] if command in HELPING else words)
    return None


def _answer(session: Session, keyboard: TableKeyboard, typed: str, ask: Ask) -> None:
    """Until a hand is typed, the table may yet score its computer seats like anyone."""
    state = keyboard.rule.state
    if ask.what == "holds" and state and not state.hand.by_cards and not keyboard.rule.has_cards(typed):
        line = None
        with suppress(Refusal):
            line = _long_form(session, typed)
        if line:
            run_entry(session, line)
            return
    if ask.what == "stake":
        keyboard.rule.check(typed)
    ask.hear(typed)


def _long_form(session: Session, typed: str) -> Line | None:
    words = without_program(split_line(typed))
    if not words:
        return None
    return long_form(words, session.night(None).read(), date.today(), table_commands(session))


def _run_short_form(session: Session, keyboard: TableKeyboard, typed: str) -> None:
    try:
        if line := _long_form(session, typed):
            run_entry(session, line)
    except Refusal:
        keyboard.keep(typed)
        raise
