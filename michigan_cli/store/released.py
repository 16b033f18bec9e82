"""What earlier releases stored, as today's documents. It is their own reading, so it never changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from michigan_cli.game.ids import id_at
from michigan_cli.game.money import released_value
from michigan_cli.game.payments import Mark, Note, Payment, Side
from michigan_cli.game.text import printable
from michigan_cli.store.clock import fresh_seed
from michigan_cli.store.documents import Document, money_document, stored_date, stored_money

_TABLE_KINDS = ("join", "leave", "dealer", "set")


class _Standing:
    """Which entries count, after the steps added so far."""

    def __init__(self) -> None:
        self.settles: dict[int, int] = {}  # the place of each, by number
        self._undone: set[int] = set()
        self._undos: list[list[int]] = []
        self._strikers: defaultdict[int, list[int]] = defaultdict(list)

    def add(self, document: Document) -> None:
        if document["kind"] == "undo":
            self._undos.append(document["numbers"])
            self._undone.update(document["numbers"])
        elif document["kind"] == "redo":
            self._undone.difference_update(self._undos.pop())
        for number in document.get("strikes", ()):
            self._strikers[number].append(document["number"])
        if document["kind"] == "settle":
            self.settles[document["number"]] = _place(document)

    def stands(self, number: int) -> bool:
        return number not in self._undone and self._undone.issuperset(self._strikers.get(number, ()))

    def waits(self, document: Document) -> bool:
        """Whether a table entry is for a later hand than the one that it is replayed in."""
        own = _place(document)
        settled = sum(place < own and self.stands(number) for number, place in self.settles.items())
        return bool(document["hand"] > settled + 1)


def _place(document: Document) -> int:
    return int(document["place" if "place" in document else "number"])


def upgraded(documents: Sequence[Document], version: int) -> list[Document]:
    """A night of an earlier format, in the newest."""
    for convert in (_from_format_1, _from_format_2, _from_format_3)[version - 1 :]:
        documents = convert(documents)
    return list(documents)


def released_id(origin: str) -> str:
    """The id of a night that format 2 knew by its `origin`, or of a repayment."""
    return id_at(0, origin)


def _from_format_3(documents: Sequence[Document]) -> list[Document]:
    results = []
    for document in documents:
        if document["kind"] == "leave":
            document = document | {"no_share": True}
        elif document["kind"] == "rename" and not document.get("token"):
            document = document | {"moves_payments": True}
        results.append(document)
    if any(document["kind"] == "end" for document in documents):
        # With no moment of ending, any payment since the night began may have been for it.
        results[0] = results[0] | {"origin": results[0].get("origin", {}) | {"had_ended": True}}
    return results


def _from_format_2(documents: Sequence[Document]) -> list[Document]:
    standing, results, endings = _Standing(), [], set()
    chip_values: dict[int, Document] = {}  # by the entry that gave each
    for old in documents:
        new, kind = dict(old), old["kind"]
        if kind == "new":
            known = old.get("origin")
            own_id = released_id(known or f"{old['seed']}/{old['date']}/{old['name']}")
            new["origin"] = {"id": own_id, "anonymous": not known}
        elif kind == "paid":
            # It is the money that its answer named, whatever the chip value has become since.
            if value := next((chip_values[n] for n in reversed(chip_values) if standing.stands(n)), None):
                amount = Decimal(value["amount"]) * old["chips"]
                new["money"] = value | {"amount": f"{amount:f}"}
        elif kind == "join" and "after" in old:
            new["moves_deal"] = True
        elif kind == "end":
            endings.add(old["number"])
        elif kind == "undo" and endings.intersection(old["numbers"]):
            new["seed"] = fresh_seed()
        if old.get("chip_value"):
            chip_values[old["number"]] = old["chip_value"]
        standing.add(old)
        results.append(new)
    return results


def _from_format_1(documents: Sequence[Document]) -> list[Document]:
    standing, results = _Standing(), []
    for old in documents:
        new = _with_pots(old)
        if old["kind"] in _TABLE_KINDS and standing.waits(old):
            new["waits"] = True
        if old["kind"] != "settle" and old.get("place") in standing.settles:
            new["before"] = True
        standing.add(old)
        results.append(new)
    return results


def _with_pots(old: Document) -> Document:
    new = {key: value for key, value in old.items() if key != "hand"}
    if old["kind"] == "claim":
        new["pot"], new["players"] = new.pop("card"), [new.pop("player")]
    elif old["kind"] == "set":
        new["settings"] = _rules(old["settings"])
    elif old["kind"] == "new":
        new["rules"], new["origin"] = _rules(old["rules"]), _origin(old)
        if value := old["chip_value"]:
            new["chip_value"] = money_document(released_value(Decimal(value["amount"]), value["currency"]))
    return new


def _rules(old: Mapping[str, str]) -> dict[str, str]:
    rules = {key: value for key, value in old.items() if key != "boodles"}
    if "boodles" in old:
        rules["pots"] = old["boodles"]
    return rules


def _origin(new: Document) -> str:
    """How a format 1 night began, which only its seed tells: typed, a night file's checksum, or random."""
    seed = new["seed"]
    if seed < 1_000_000:
        return f"{seed}-{new['name']}"
    return "" if seed < 2**32 else str(seed)


def read_repayments(documents: Iterable[Mapping[str, Any]]) -> list[Note]:
    """Format 1 of the repayments, which knew their people by name alone."""
    notes: list[Note] = []
    for document in documents:
        own_id = released_id(document["id"])
        if document["kind"] == "undo":
            notes.append(Mark(id_at(0, own_id), own_id))
        else:
            payer, payee, basis = (printable(document[name]) for name in ("payer", "payee", "basis"))
            date, money = stored_date(document["date"]), stored_money(document["money"])
            notes.append(Payment(own_id, date, Side(payer), Side(payee), money, basis=basis))
    return notes
