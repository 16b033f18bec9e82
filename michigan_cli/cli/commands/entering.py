"""Every entry command but `new`."""

from collections.abc import Iterable
from pathlib import Path

from michigan_cli.cli.answers.coming import waiting_for
from michigan_cli.cli.answers.outcome import answer
from michigan_cli.cli.questions.missing import ask_missing, may_lack
from michigan_cli.cli.said import Said
from michigan_cli.cli.session import Session
from michigan_cli.ledger.books import Books
from michigan_cli.night.entering import Action, Outcome, act, entering
from michigan_cli.night.stored import load
from michigan_cli.notation.lines import Line
from michigan_cli.reports.canvas import GLUE
from michigan_cli.reports.data import status_data


def run_entry(session: Session, line: Line) -> None:
    path, hand = session.path(line), None
    if may_lack(line):
        ledger = load(path)
        line, hand = ask_missing(session, line, ledger), ledger.books.hand.number
    outcome = store(session, path, entering(line), hand)
    reply(session, line, outcome.ledger.books, answer(outcome), outcome.change.warnings)


def store(session: Session, path: Path, action: Action, hand: int | None) -> Outcome:
    with session.storing():
        return act(path, action, settle_itself=session.at_table, hand=hand)


def reply(session: Session, line: Line, books: Books, said: Iterable[Said], warnings: Iterable[str]) -> None:
    said = [*said, *(() if session.at_table else waiting_for(books))]
    if "json" in line.options:
        session.print_json(status_data(books) | {"said": [text.replace(GLUE, " ") for text, *_ in said]})
    else:
        session.tell(said)
    for warning in warnings:
        session.warn(warning)
