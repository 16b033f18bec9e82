"""`check`, `import` and `export`"""

from pathlib import Path

from michigan_cli.cli.replying import reply
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import counted, printable
from michigan_cli.night.files import read_file, read_whole_file
from michigan_cli.night.outputs import expanded, user_path, write_file
from michigan_cli.night.stored import add_night, fresh_seed
from michigan_cli.notation.exporting import write_night
from michigan_cli.notation.night_file import Reading, Remark
from michigan_cli.notation.words import Words
from michigan_cli.reports.answers.coming import where_it_stands
from michigan_cli.reports.said import Said
from michigan_cli.store.shelf import Shelf


def _ask_file(session: Session, command: str) -> str:
    def existing(text: str) -> str:
        if not user_path(text).exists():
            raise Refusal(f"There is no file {printable(text)}.", "Check the name and the folder.")
        return text

    return session.ask(Words((command, "friday.txt")), "Which night file?", existing)


def _read_or_explain(path: Path) -> Reading:
    try:
        return read_file(path)
    except Refusal as refusal:
        return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])


def run_check(session: Session, names: list[str], as_json: bool) -> None:
    files, problems = [], []
    for name in expanded(names or [_ask_file(session, "check")]):
        ledger, found, warnings = _read_or_explain(user_path(name))
        problems += found
        hands = len(ledger.books.settled) if ledger else None
        files.append(
            {"file": printable(name), "hands": hands, "problems": [remark._asdict() for remark in found]}
        )
        for warning in warnings:
            session.warn(warning.at(name))
        if not as_json:
            for problem in found:
                session.out.write(problem.at(name))
            if hands is not None:
                session.out.write(f"{printable(name)}: no problems in {counted(hands, 'hand')}.")
    if as_json:
        session.print_json({"files": files})
    if problems:
        raise Refusal(
            f"Found {counted(len(problems), 'problem')}.", f"Line {problems[0].line}: {problems[0].hint}"
        )


def run_import(session: Session, file: str | None, as_json: bool) -> None:
    name = _ask_file(session, "import") if file is None else file
    ledger, warnings = read_whole_file(name, fresh_seed())
    with session.storing():
        added = add_night(Shelf.of_nights(), ledger.journal.steps, session.waiting)
    session.follow(added.path)
    books = added.ledger.books
    taken = f" The name {ledger.books.new.name} was taken." if added.name_was_taken else ""
    said = [Said(f"Imported {counted(len(books.settled), 'hand')}.{taken}"), where_it_stands(books)]
    reply(session, books, said, [warning.at(name) for warning in warnings], as_json)


def run_export(session: Session, output: str | None, night: str | None, as_json: bool) -> None:
    ledger, output = session.night(night).read(), None if output == "-" else output
    text, books = write_night(ledger), ledger.books
    warnings = [] if output is None else write_file(output, text, own_export_of=books.new)
    if as_json:
        session.print_json({"night": books.new.name, "text": text})
    elif output is not None:
        session.say(f"Wrote {counted(len(books.settled), 'hand')} to {printable(output)}.")
    else:
        session.print_file(text)
    if books.hand.by_cards:
        warnings.append(f"Hand {books.hand.number} is left out: it is unfinished, so its cards are private.")
    for warning in warnings:
        session.warn(warning)
