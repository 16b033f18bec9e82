"""Format 1 documents as format 2. This is release 1.0.0's own reading of a night, so it never changes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from michigan_cli.game.money import released_value
from michigan_cli.store.documents import Document, money_document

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


def migrated(documents: Sequence[Document]) -> list[Document]:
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
    """Only the seed tells how a format 1 night began: typed, a night file's checksum, or drawn at random."""
    seed = new["seed"]
    if seed < 1_000_000:
        return f"{seed}-{new['name']}"
    return "" if seed < 2**32 else str(seed)
