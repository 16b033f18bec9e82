"""The answer of a command that changed a night, as text or as JSON."""

from collections.abc import Iterable

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Doubt
from michigan_cli.ledger.books import Books
from michigan_cli.reports.answers.coming import waiting_for
from michigan_cli.wording.said import Said


def reply(
    session: Session, books: Books, said: Iterable[Said], warnings: Iterable[Doubt | str], as_json: bool
) -> None:
    # The table asks the next question itself.
    said, data = [*said, *(() if session.at_table else waiting_for(books))], {}
    if as_json:
        from michigan_cli.reports.data import status_data

        data = status_data(books)
    session.answer(said, data, as_json)
    for warning in warnings:
        session.warn(warning)
