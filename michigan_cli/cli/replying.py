"""The answer of a command that changed something, as text or as JSON."""

from collections.abc import Iterable

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Doubt
from michigan_cli.ledger.books import Books
from michigan_cli.reports.answers.coming import waiting_for
from michigan_cli.reports.said import Said


def reply(
    session: Session, books: Books, said: Iterable[Said], warnings: Iterable[Doubt | str], as_json: bool
) -> None:
    # The table asks the next question itself.
    said = [*said, *(() if session.at_table else waiting_for(books))]
    if as_json:
        from michigan_cli.reports.data import status_data

        sentences = [session.worded(each.text, each.suggestion) for each in said]
        session.print_json(status_data(books) | {"said": sentences})
    else:
        session.tell(said)
    for warning in warnings:
        session.warn(warning)
