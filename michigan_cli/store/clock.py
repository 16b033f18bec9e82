"""The time and chance that the rest of the program is handed."""

import os
import time

from michigan_cli.game.ids import id_at

_last = 0


def now(after: int = 0) -> int:
    """Later than `after`, and than this process's last moment within the second, however coarse the clock."""
    global _last
    moment = time.time_ns() // 1000
    _last = _last + 1 if 0 <= _last - moment < 1_000_000 else moment
    return max(_last, after + 1)


def fresh_id(after: int = 0) -> str:
    return id_at(now(after), os.urandom(8))


def fresh_ids(how_many: int, after: int) -> list[str]:
    """Of one moment, in order."""
    moment = now(after)
    return sorted(id_at(moment, os.urandom(8)) for _ in range(how_many))


def fresh_seed() -> int:
    """Too many values to try them all against the cards that one has seen."""
    return int.from_bytes(os.urandom(8))
