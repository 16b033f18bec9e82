"""What was worked out from each night's bytes, kept so that a season need not replay every night again.

It is no record of anything: a cache that is missing, damaged or from another release is made afresh.
"""

import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from michigan_cli.game.errors import Refusal
from michigan_cli.store.disk import replacing
from michigan_cli.store.home import home


def key_of(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def read_cache(version: str) -> Iterator[tuple[str, Any]]:
    """Each key with its value. They are parsed one by one, so that the reader need not hold them all."""
    try:
        seal, _, body = (home() / "results.cache").read_bytes().partition(b"\n")
    except OSError:
        return
    if seal == _seal(version, body):
        yield from map(json.loads, io.BytesIO(body))


def write_cache(version: str, values: Iterable[tuple[str, Any]]) -> None:
    """Writes the cache.

    It needs no lock, since any writer's cache is true. A folder that cannot be written goes without.
    """
    encode = json.JSONEncoder(separators=(",", ":")).encode
    body = b"\n".join(encode(pair).encode() for pair in values)
    with (
        suppress(OSError, Refusal),
        replacing(home() / "results.cache", f"results.{os.getpid()}.tmp") as file,
    ):
        file.writelines([_seal(version, body), b"\n", body])


def _seal(version: str, body: bytes) -> bytes:
    return key_of(f"{version} {key_of(body)}".encode()).encode()
