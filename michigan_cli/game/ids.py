"""The ids of nights and payments. An id starts with the moment when it was made, so ids sort by age.

A moment is the microseconds since 1970. What an earlier release stored has the moment 0.
"""

import re
from hashlib import blake2b

ID = re.compile("[0-9a-f]{26}")
_MOMENT_DIGITS = 14


def digest(*facts: object) -> str:
    return blake2b(ascii(facts).encode(), digest_size=12).hexdigest()


def id_at(moment: int, *facts: object) -> str:
    """The id for a moment. The same facts give the same id."""
    return f"{moment:0{_MOMENT_DIGITS}x}{digest(*facts)[:12]}"


def moment_of(id: str) -> int:
    return int(id[:_MOMENT_DIGITS] or "0", 16)
