"""The results of all stored nights. A night is replayed only when its bytes are new to the cache."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from michigan_cli import __version__
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.club.results import NightResult, Share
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
            stored.nights[path] = night._replace(name=shelf.label(path, night.name))
        except Refusal as refusal:
            stored.unreadable[path] = refusal
    if keep and used.keys() != cached.keys():
        write_cache(_CACHE_VERSION, used)
    return stored


def results_in(paths: Iterable[Path]) -> Stored:
    """Of a few nights that are not on the shelf."""
    stored = Stored({}, {})
    for path in paths:
        try:
            stored.nights[path] = _replayed(path)[1]
        except Refusal as refusal:
            stored.unreadable[path] = refusal
    return stored


def _replayed(path: Path) -> tuple[str, NightResult]:
    # With every night in the cache, the ledger need not even be loaded.
    from michigan_cli.ledger.club.summing import result_of
    from michigan_cli.night.stored import ledger_of

    database = NightDatabase(path)
    night = result_of(ledger_of(database).books)
    return key_of(database.contents), night


def _to_row(night: NightResult) -> list[Any]:
    return [*night[:4], night.chip_value and money_document(night.chip_value), *night[5:]]


def _from_row(row: list[Any]) -> NightResult:
    name, date, ended, hands, value, players, shares, paid, origin, likeness = row
    people = tuple(players), tuple(map(Share._make, shares)), tuple(map(tuple, paid))
    return NightResult(name, date, ended, hands, value and stored_money(value), *people, origin, likeness)
