"""The stored repayments. The list only grows: taking one back is one more document."""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

from michigan_cli.game.repayment import Repayment
from michigan_cli.game.text import fold, printable
from michigan_cli.store.disk import Store, store_file
from michigan_cli.store.documents import Document, money_document, stored_date, stored_money
from michigan_cli.store.home import home
from michigan_cli.store.lists import list_in, read_list


def _path() -> Path:
    return home() / "repayments.json"


def repayment_documents(repayments: Iterable[Repayment]) -> Iterator[Document]:
    for one in repayments:
        people = {"payer": one.payer, "payee": one.payee}
        money = money_document(one.money)
        yield {"kind": "repay", "id": one.id, "date": one.date, **people, "money": money, "basis": one.basis}
        if one.undone:
            yield _undo_document(one)


def _undo_document(repayment: Repayment) -> Document:
    return {"kind": "undo", "id": repayment.id}


def read_repayments(documents: Iterable[Mapping[str, Any]]) -> list[Repayment]:
    found: dict[str, Repayment] = {}
    for document in documents:
        key = printable(document["id"])
        if document["kind"] == "undo":
            found[key] = found[key]._replace(undone=True)
        else:
            payer, payee, basis = (printable(document[name]) for name in ("payer", "payee", "basis"))
            date, money = stored_date(document["date"]), stored_money(document["money"])
            found[key] = Repayment(key, date, payer, payee, money, basis)
    return list(found.values())


def repayments() -> list[Repayment]:
    """Oldest first, those taken back included."""
    return read_list(_path(), read_repayments)


def add_repayments(wanted: Iterable[Repayment], store: Store = store_file) -> int:
    """Stores those that are missing, and takes back those marked so. The caller holds the lock."""
    stored = {one.id: one for one in repayments()}
    documents: list[Document] = []
    changed = 0
    for one in wanted:
        if one.id not in stored:
            documents += repayment_documents([one])
            changed += not one.undone
        elif one.undone and not stored[one.id].undone:
            documents.append(_undo_document(one))
            changed += 1
    if documents:
        list_in(_path(), store).insert_multiple(documents)
    return changed


def rename_in_repayments(old: str, new: str, store: Store) -> int:
    """Returns how many it changed. The caller holds the lock."""

    def is_old(name: str) -> bool:
        return fold(name) == fold(old) and name != new

    def rename(document: MutableMapping[str, Any]) -> None:
        document.update({side: new for side in ("payer", "payee") if is_old(document.get(side, ""))})

    changed = sum(is_old(one.payer) or is_old(one.payee) for one in repayments())
    if changed:
        list_in(_path(), store).update(rename)
    return changed
