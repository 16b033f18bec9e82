"""Reading line after line. No lock is held while it waits, and each line meets the night as it is stored."""

from functools import partial
from pathlib import Path

from michigan_cli.cli.catalogue import CATALOGUE, TOPICS
from michigan_cli.cli.dispatch import run_command
from michigan_cli.cli.keyboard import Keyboard
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.guide import Guide, Question
from michigan_cli.cli.table.lines import LEAVING, command_of
from michigan_cli.game.errors import Refusal
from michigan_cli.notation.words import split_line, without_program
from michigan_cli.store.shelf import Shelf


class _Quit(BaseException):
    """Not an Exception, so that it passes the handler that keeps the prompt open."""


def sit(session: Session, path: Path | None) -> None:
    session.at_table, session.pinned = True, path
    plain = session.keyboard
    if plain.on_terminal:
        from michigan_cli.cli.table.prompt import PromptKeyboard

        session.keyboard = PromptKeyboard(session)
    guide = Guide(session)
    try:
        while True:
            session.attempt(partial(_take_a_line, session, guide))
    except _Quit:
        session.keyboard, session.at_table = plain, False


def _take_a_line(session: Session, guide: Guide) -> None:
    try:
        question = guide.next_question()
    except Refusal as refusal:
        session.refuse(refusal)
        question = None
    try:
        typed = _read(session.keyboard, question)
    except KeyboardInterrupt:
        return session.remark("Nothing was entered. To stop, type quit or press Ctrl-D.")
    if typed is None or command_of(typed) in LEAVING:
        raise _Quit
    session.stored = False
    if typed.startswith("#") or guide.takes(typed, question):
        return None
    words = without_program(split_line(typed))
    if typed == "?" or [word.lower() for word in words] == ["help"]:
        return _help(session, question)
    if words:
        practice = session.pinned is not None and session.pinned.parent == Shelf.of_practice().folder
        if practice and words[0].lower() in ("new", "use", "import"):
            raise Refusal("This is a practice game, apart from your nights.", "To get up first, type: quit")
        run_command(session, guide.completed(words, question))
    return None


def _read(keyboard: Keyboard, question: Question | None) -> str | None:
    if question:
        return keyboard.read_command(question.prompt, question.private)
    return keyboard.read_command("michigan>" if keyboard.on_terminal else "", private=False)


def _help(session: Session, question: Question | None) -> None:
    for topic in TOPICS:
        names = [
            name for name, one in CATALOGUE.items() if one.topic == topic and name not in ("table", "play")
        ]
        session.say(f"{topic}: {', '.join(names)}")
    session.say('Most hands need only lines like "claim qd alice" and "settle 2 0 3".')
    session.say("For more on one command, type: help settle")
    session.say(
        "Tab completes, the arrows bring back earlier lines, and quit stops. Each entry is stored at once."
    )
    if question:
        session.say(question.help, "bold")
