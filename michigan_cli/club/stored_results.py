"""The results of all stored nights. A night is replayed only when its bytes are new to the cache."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from michigan_cli import __version__
from michigan_cli.club.results import (
    NameChange,
    NightResult,
    PaidLine,
    PotTaken,
    Reached,
    Share,
    WidowFigures,
    result_of,
)
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.night.stored import ledger_of
from michigan_cli.store.cache import key_of, read_cache, write_cache
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import read_if_there
from michigan_cli.store.documents import money_document, stored_money
from michigan_cli.store.shelf import Shelf

Replays = dict[Path, tuple[str, NightResult]]  # each result, with the digest of the bytes that it is of

_IN_A_ROW = NightResult, Share, PotTaken, WidowFigures, PaidLine, e.Origin
_CACHE_VERSION = f"{__version__} {[part._fields for part in _IN_A_ROW]}"
_NIGHTS_WORTH_A_PROCESS = 100


class StoredResults:
    """The result of each night on the shelf, cached. Each goes by the name that finds its file."""

    def __init__(self) -> None:
        self.nights: dict[Path, NightResult] = {}
        self.unreadable: dict[Path, Refusal] = {}
        self._by_key: dict[str, NightResult] = {}
        cached = {key: _from_row(row) for key, row in read_cache(_CACHE_VERSION)}
        shelf = Shelf.of_nights()
        self._cached_keys, paths = set(cached), shelf.paths()
        replays = {} if cached else _replayed_side_by_side(paths)
        for path in paths:
            try:
                key, night = replays.get(path) or self._look_up(path, cached) or _replayed(path)
            except Refusal as refusal:
                self.unreadable[path] = refusal
                continue
            self._by_key[key], label = night, shelf.label(path, night.name)
            self.nights[path] = night if label == night.name else night._replace(name=label, stray=True)

    def _look_up(self, path: Path, cached: dict[str, NightResult]) -> tuple[str, NightResult] | None:
        key = key_of(read_if_there(path) or b"")
        night = cached.get(key) or self._by_key.get(key)
        return (key, night) if night else None

    def remember(self, contents: bytes, night: NightResult) -> None:
        self._by_key[key_of(contents)] = night

    def keep(self) -> None:
        """Writes the cache, for the next reader.

        Call it last, since a command that refuses changes no file.
        """
        if self._by_key.keys() != self._cached_keys:
            write_cache(_CACHE_VERSION, ((key, _row(night)) for key, night in self._by_key.items()))


def _replayed(path: Path) -> tuple[str, NightResult]:
    night = result_of(ledger_of(database := NightDatabase(path)))
    return key_of(database.contents), night


def _replayed_side_by_side(paths: Sequence[Path]) -> Replays:
    """The replays of years of nights with no cache, as after an upgrade, shared with a second process.

    Only a forked one starts soon enough to help, and forking is safe only on Linux, with one thread. What
    is not in the answer is replayed as usual.
    """
    can_fork = sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1
    if len(paths) < 2 * _NIGHTS_WORTH_A_PROCESS or not can_fork:
        return {}
    from multiprocessing import get_context

    def send_half() -> None:
        receiving.close()  # or, should the parent be killed, the pipe would never break
        with suppress(KeyboardInterrupt, BrokenPipeError):
            sending.send(_each_replayed(paths[1::2]))

    replays, context = Replays(), get_context("fork")
    with suppress(OSError, EOFError):
        receiving, sending = context.Pipe(duplex=False)
        with receiving:
            with sending:
                (helper := context.Process(target=send_half, daemon=True)).start()
            try:
                replays |= _each_replayed(paths[::2])
                replays |= receiving.recv()
            finally:
                helper.terminate()
                helper.join()
    return replays


def _each_replayed(paths: Sequence[Path]) -> Replays:
    replays = Replays()
    for path in paths:
        with suppress(Refusal):
            replays[path] = _replayed(path)
    return replays


def _row(night: NightResult) -> list[Any]:
    value = night.chip_value and money_document(night.chip_value)
    paid = [(*line[:-1], line.money and money_document(line.money)) for line in night.paid]
    return [*night[: NightResult._fields.index("paid")], paid, value, night.origin]


def _share_from_row(row: list[Any]) -> Share:
    name, hands, payout, chair, seated, named_at, outs, (chips, pot, hand), widow, changes = row
    return Share(
        sys.intern(name),
        hands,
        payout,
        sys.intern(chair),
        seated,
        named_at,
        outs,
        PotTaken(chips, sys.intern(pot), hand),
        WidowFigures._make(widow),
        tuple(map(NameChange._make, changes)),
    )


def _from_row(row: list[Any]) -> NightResult:
    (
        *facts,
        players,
        reached,
        shares,
        paid,
        value,
        (own_id, version, *origin, endings, _, heard, played, may_lapse),
    ) = row
    return NightResult._make(
        (
            *facts,
            tuple(map(sys.intern, players)),
            tuple(map(Reached._make, reached)),
            tuple(map(_share_from_row, shares)),
            tuple(PaidLine._make((*line[:-1], line[-1] and stored_money(line[-1]))) for line in paid),
            value and stored_money(value),
            e.Origin._make(
                (
                    own_id,
                    e.Version(*version),
                    *origin,
                    tuple(endings),
                    (),
                    None if heard is None else tuple(heard),
                    played,
                    may_lapse,
                )
            ),
            False,  # stray and lapsed are found anew each time, so the row has neither
            False,
        )
    )
