"""`check`, `import` and `export`"""

from pathlib import Path

from michigan_cli.cli.commands.entering import reply
from michigan_cli.cli.commands.nights import where_it_stands
from michigan_cli.cli.said import Said
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import counted, printable
from michigan_cli.ledger.night_file import Reading, Remark, write_night
from michigan_cli.night.files import read_file, read_whole_file, user_path, write_file
from michigan_cli.night.stored import add_night
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.store.shelf import Shelf


def _files(session: Session, line: Line) -> Line:
    def existing(text: str) -> str:
        if not user_path(text).exists():
            raise Refusal(f"There is no file {printable(text)}.", "Check the name and the folder.")
        return text

    return line if line.words else line.plus([session.ask(line, "Which night file?", existing)])


def _read_or_explain(path: Path) -> Reading:
    try:
        return read_file(path)
    except Refusal as refusal:
        return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])


def run_check(session: Session, line: Line) -> None:
    files, problems = [], []
    for name in _files(session, line).words:
        ledger, found, warnings = _read_or_explain(user_path(name))
        problems += found
        hands = len(ledger.books.settled) if ledger else None
        files.append(
            {"file": printable(name), "hands": hands, "problems": [remark._asdict() for remark in found]}
        )
        for warning in warnings:
            session.warn(warning.at(name))
        if "json" not in line.options:
            for problem in found:
                session.out.write(problem.at(name))
            if hands is not None:
                session.out.write(f"{printable(name)}: no problems in {counted(hands, 'hand')}.")
    if "json" in line.options:
        session.print_json({"files": files})
    if problems:
        raise Refusal(
            f"Found {counted(len(problems), 'problem')}.", f"Line {problems[0].line}: {problems[0].hint}"
        )


def run_import(session: Session, line: Line) -> None:
    (name,) = exactly(_files(session, line), 1)
    ledger, warnings = read_whole_file(name)
    with session.storing():
        added = add_night(Shelf.of_nights(), ledger.journal.steps)
    session.follow(added.ledger)
    books = added.ledger.books
    taken = f" The name {ledger.books.new.name} was taken." * added.name_was_taken
    said = [Said(f"Imported {counted(len(books.settled), 'hand')}.{taken}"), where_it_stands(books)]
    reply(session, line, books, said, [warning.at(name) for warning in warnings])


def run_export(session: Session, line: Line) -> None:
    if line.words:
        raise line.misuse("export takes its file after -o.")
    ledger, output = session.ledger(line), line.option("output")
    text, books = write_night(ledger), ledger.books
    to_file = output not in (None, "-")
    if output is not None and to_file:
        write_file(output, text)
    if "json" in line.options:
        session.print_json({"night": books.new.name, "text": text})
    elif output is not None and to_file:
        session.say(f"Wrote {counted(len(books.settled), 'hand')} to {printable(output)}.")
    else:
        session.print_file(text)
    if books.hand.by_cards:
        session.warn(f"Hand {books.hand.number} is left out: it is unfinished, so its cards are private.")
