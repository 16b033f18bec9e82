"""The results of all stored nights. A night is replayed only when its bytes are new to the cache."""

from pathlib import Path
from typing import Any

from michigan_cli import __version__
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.club.results import NightResult, Share
from michigan_cli.store.bin import deleted_label, deleted_nights
from michigan_cli.store.cache import key_of, read_cache, write_cache
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import read_if_there
from michigan_cli.store.documents import money_document, stored_money
from michigan_cli.store.shelf import Shelf

_CACHE_VERSION = f"{__version__} {NightResult._fields} {Share._fields}"


class Stored:
    """Each night goes by the name that finds its file."""

    def __init__(self) -> None:
        self.nights: dict[Path, NightResult] = {}
        self.unreadable: dict[Path, Refusal] = {}
        self._cached, self._rows = read_cache(_CACHE_VERSION), dict[str, Any]()
        shelf = Shelf.of_nights()
        for path in shelf.paths():
            try:
                night = self._result_in(path)
            except Refusal as refusal:
                self.unreadable[path] = refusal
                continue
            label = shelf.label(path, night.name)
            self.nights[path] = night if label == night.name else night._replace(name=label, stray=True)

    def _result_in(self, path: Path) -> NightResult:
        key = key_of(read_if_there(path) or b"")
        if key in self._cached:
            self._rows[key] = self._cached[key]
            return _from_row(self._rows[key])
        contents, night = _replayed(path)
        self.add(path, contents, night)
        return night

    def add(self, path: Path, contents: bytes, night: NightResult) -> None:
        self.nights[path], self._rows[key_of(contents)] = night, _to_row(night)

    def keep(self) -> None:
        """For the next reader. Call it last, since a command that refuses changes no file."""
        if self._rows.keys() != self._cached.keys():
            write_cache(_CACHE_VERSION, self._rows)


def deleted_results() -> tuple[list[NightResult], list[str]]:
    """The last deleted first, then the names of those that cannot be read."""
    nights, unreadable, seen = [], [], set()
    for night in deleted_nights():
        is_last = night.stem not in seen
        seen.add(night.stem)
        try:
            result = _replayed(night.path)[1]
            nights.append(result._replace(name=deleted_label(night, result.name, is_last)))
        except Refusal:
            unreadable.append(deleted_label(night, night.stem, is_last))
    return nights, unreadable


def _replayed(path: Path) -> tuple[bytes, NightResult]:
    # With every night in the cache, the ledger need not even be loaded.
    from michigan_cli.ledger.club.summing import result_of
    from michigan_cli.night.stored import ledger_of

    database = NightDatabase(path)
    night = result_of(ledger_of(database).books)
    return database.contents, night


def _to_row(night: NightResult) -> list[Any]:
    return [*night[:4], night.chip_value and money_document(night.chip_value), *night[5:-1]]


def _from_row(row: list[Any]) -> NightResult:
    name, date, ended, hands, value, players, shares, paid, origin, likeness = row
    people = tuple(players), tuple(map(Share._make, shares)), tuple(map(tuple, paid))
    return NightResult(name, date, ended, hands, value and stored_money(value), *people, origin, likeness)
