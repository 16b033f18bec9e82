"""The stored cash book: a list of notes that only grows, each with an id.

So any two copies of it can be put together, and a synced folder's conflict copies are read with it.
"""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from tinydb import where

from michigan_cli.game.money import Money
from michigan_cli.game.payments import (
    Amount,
    Binned,
    LeftOpen,
    Mark,
    Note,
    Payment,
    Renamed,
    Side,
    Twin,
    Upgraded,
)
from michigan_cli.game.text import printable
from michigan_cli.store.database import list_in, read_list
from michigan_cli.store.disk import Store, store_file
from michigan_cli.store.documents import (
    FORMAT,
    Convert,
    Document,
    money_document,
    stored_date,
    stored_flag,
    stored_id,
    stored_money,
    stored_whole,
    without_defaults,
)
from michigan_cli.store.home import home


def _amount(stored: Any) -> Amount:
    if isinstance(stored, dict):
        return stored_money(stored)
    if stored_whole(stored) < 1:
        raise ValueError("not an amount")
    return int(stored)


def _side(stored: Any) -> Side:
    name, night, chair = stored
    return Side(printable(name), stored_id(night), printable(chair))


_KINDS: dict[str, type[Note]] = {
    "payment": Payment,
    "twin": Twin,
    "renamed": Renamed,
    "mark": Mark,
    "binned": Binned,
    "upgraded": Upgraded,
    "left open": LeftOpen,
}
_KIND_OF = {note_type: kind for kind, note_type in _KINDS.items()}
# By field name.
_READ: dict[str, Convert] = {
    "date": stored_date,
    "amount": _amount,
    "currency": stored_money,
    "names": lambda pairs: tuple((printable(chair), printable(name)) for chair, name in pairs),
    "dropped": lambda ids: tuple(map(stored_id, ids)),
    **dict.fromkeys(("payer", "payee"), _side),
    **dict.fromkeys(("id", "night", "of", "file", "payment", "command", "beside"), stored_id),
    **dict.fromkeys(("basis", "old", "name"), printable),
    **dict.fromkeys(
        ("payer_square", "payee_square", "stands", "keeps_payments", "by_number", "is_over"), stored_flag
    ),
}


def book_path() -> Path:
    return home() / "payments.json"


def note_document(note: Note) -> Document:
    fields = without_defaults(note).items()
    values = {name: money_document(value) if isinstance(value, Money) else value for name, value in fields}
    return {"kind": _KIND_OF[type(note)], **values}


def read_notes(documents: Iterable[Mapping[str, Any]]) -> list[Note]:
    return [
        _KINDS[document["kind"]](**{name: _READ[name](document[name]) for name in document if name != "kind"})
        for document in documents
    ]


def own_notes() -> list[Note]:
    return read_list(book_path(), read_notes, FORMAT)


def every_book() -> list[list[Note]]:
    """This folder's own notes, then those of each conflict copy, and the repayments of release 1.1.0."""
    copies = sorted(set(home().glob("payments*.json")) - {book_path()})
    books = [own_notes(), *(read_list(path, read_notes, FORMAT) for path in copies)]
    for path in sorted(home().glob("repayments*.json"), key=lambda path: len(path.name)):
        from michigan_cli.store.released import read_repayments

        books.append(read_list(path, read_repayments))
    return books


def add_notes(notes: Iterable[Note], store: Store = store_file) -> None:
    """Adds notes to the cash book in one write. The caller holds the lock."""
    if documents := list(map(note_document, notes)):
        list_in(book_path(), store, FORMAT).insert_multiple(documents)


def remove_notes(ids: Collection[str], store: Store) -> None:
    """Takes notes out, for the undo of the command that brought them. The caller holds the lock."""
    if ids:
        list_in(book_path(), store, FORMAT).remove(where("id").test(frozenset(ids).__contains__))


def has_cash_book() -> bool:
    return any(home().glob("*payments*.json"))
