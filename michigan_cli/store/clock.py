"""The time and chance that the rest of the program is handed."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from michigan_cli.game.ids import id_at

_last = 0
_noted: ContextVar[set[int] | None] = ContextVar("noted", default=None)


def now(after: int = 0) -> int:
    """The moment, in microseconds.

    It is later than `after`, and than this process's last moment within the second, however coarse the clock.
    """
    global _last
    moment = time.time_ns() // 1000
    _last = _last + 1 if 0 <= _last - moment < 1_000_000 else moment
    moment = max(_last, after + 1)
    if (noted := _noted.get()) is not None:
        noted.add(moment)
    return moment


@contextmanager
def noting(moments: set[int]) -> Iterator[None]:
    """Adds to the set each moment that this thread is given, so that it can tell its own steps later."""
    before = _noted.set(moments)
    try:
        yield
    finally:
        _noted.reset(before)


def fresh_id() -> str:
    return id_at(now(), os.urandom(8))


def fresh_ids(how_many: int, after: int) -> list[str]:
    """Ids for the notes of one command: all of one moment, and in order."""
    moment = now(after)
    return sorted(id_at(moment, os.urandom(8)) for _ in range(how_many))


def fresh_seed() -> int:
    """A seed with too many values to try them all against the cards that one has seen."""
    return int.from_bytes(os.urandom(8))
