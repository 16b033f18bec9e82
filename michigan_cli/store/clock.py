"""The time and chance that the rest of the program is handed."""

import os
import time

from michigan_cli.game.ids import id_at

_last = 0  # that the clock showed
_given = 0


def now(after: int = 0) -> int:
    """Later than `after`, and than this process's last moment within the second, however coarse the clock."""
    global _last, _given
    moment = time.time_ns() // 1000
    _last = _last + 1 if 0 <= _last - moment < 1_000_000 else moment
    _given = max(_given, _last, after + 1)
    return max(_last, after + 1)


def latest() -> int:
    """The latest moment that `now` has given. It is ahead of the clock after a night from a fast laptop."""
    return _given


def fresh_id(after: int = 0) -> str:
    return id_at(now(after), os.urandom(8))


def fresh_ids(how_many: int, after: int) -> list[str]:
    """Ids for the notes of one command: all of one moment, and in order."""
    moment = now(after)
    return sorted(id_at(moment, os.urandom(8)) for _ in range(how_many))


def fresh_seed() -> int:
    """Too many values to try them all against the cards that one has seen."""
    return int.from_bytes(os.urandom(8))
