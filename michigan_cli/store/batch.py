"""Changing several stored files together."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.store.disk import Replacement, Store, cannot_write


@contextmanager
def batch() -> Iterator[Store]:
    """Nothing is replaced until every file is written, so a refusal or a full disk changes none.

    A kill between two renames leaves each file whole, old or new. The caller holds the lock.
    """
    waiting: list[Replacement] = []

    def store(path: Path, data: bytes, like: Path | None) -> None:
        replacement = Replacement(path, like=like)
        try:
            with replacement.filling() as file:
                file.write(data)
        except OSError as error:
            raise cannot_write(path, error) from None
        waiting.append(replacement)

    done = 0
    try:
        yield store
        for replacement in waiting:
            try:
                replacement.put_in_place()
            except OSError as error:
                refusal = cannot_write(replacement.target, error)
                rest = " The files before it are done, and the same command does the rest." if done else ""
                raise Refusal(refusal.cause, refusal.hint + rest) from None
            done += 1
    finally:
        for replacement in waiting[done:]:
            replacement.discard()
