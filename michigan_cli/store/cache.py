"""What was worked out from each night's bytes, kept so that a season need not replay every night again.

It is no record of anything: a cache that is missing, damaged or from another release is made afresh.
"""

import json
import os
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from michigan_cli.game.errors import Refusal
from michigan_cli.store.disk import replacing
from michigan_cli.store.home import home


def key_of(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def read_cache(version: str) -> dict[str, Any]:
    try:
        seal, _, body = (home() / "results.cache").read_bytes().partition(b"\n")
    except OSError:
        return {}
    return dict(json.loads(body)) if seal == _seal(version, body) else {}


def write_cache(version: str, values: dict[str, Any]) -> None:
    """It needs no lock, since any writer's cache is true. A folder that cannot be written goes without."""
    body = json.dumps(values, separators=(",", ":")).encode()
    with (
        suppress(OSError, Refusal),
        replacing(home() / "results.cache", f"results.{os.getpid()}.tmp") as file,
    ):
        file.write(_seal(version, body) + b"\n" + body)


def _seal(version: str, body: bytes) -> bytes:
    return key_of(version.encode() + body).encode()
