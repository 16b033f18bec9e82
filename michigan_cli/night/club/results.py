"""The results of all stored nights. A night is replayed only when its bytes are new to the cache."""

from pathlib import Path
from typing import Any, NamedTuple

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


class Stored(NamedTuple):
    """Each night goes by the name that finds its file."""

    nights: dict[Path, NightResult]
    unreadable: dict[Path, Refusal]


def stored_results(keep: bool = True) -> Stored:
    """Without `keep` the cache is left as it is, for a command that may yet refuse."""
    shelf, cached = Shelf.of_nights(), read_cache(_CACHE_VERSION)
    stored, used = Stored({}, {}), {}
    for path in shelf.paths():
        try:
            key = key_of(read_if_there(path) or b"")
            if key in cached:
                night = _from_row(cached[key])
                used[key] = cached[key]
            else:
                key, night = _replayed(path)
                used[key] = _to_row(night)
            label = shelf.label(path, night.name)
            stored.nights[path] = night if label == night.name else night._replace(name=label, stray=True)
        except Refusal as refusal:
            stored.unreadable[path] = refusal
    if keep and used.keys() != cached.keys():
        write_cache(_CACHE_VERSION, used)
    return stored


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


def _replayed(path: Path) -> tuple[str, NightResult]:
    # With every night in the cache, the ledger need not even be loaded.
    from michigan_cli.ledger.club.summing import result_of
    from michigan_cli.night.stored import ledger_of

    database = NightDatabase(path)
    night = result_of(ledger_of(database).books)
    return key_of(database.contents), night


def _to_row(night: NightResult) -> list[Any]:
    return [*night[:4], night.chip_value and money_document(night.chip_value), *night[5:-1]]


def _from_row(row: list[Any]) -> NightResult:
    name, date, ended, hands, value, players, shares, paid, origin, likeness = row
    people = tuple(players), tuple(map(Share._make, shares)), tuple(map(tuple, paid))
    return NightResult(name, date, ended, hands, value and stored_money(value), *people, origin, likeness)
