"""The sections of phrasings.txt, which has what people say at the table and what it means."""

import re
from importlib.resources import files

_TEXT = re.sub(
    r"(?m)^#.*\n", "", (files("michigan_cli.notation") / "phrasings.txt").read_text(encoding="utf-8")
)


def _sections(kind: str) -> dict[str, str]:
    """By name, the lines under each heading `== KIND NAME`."""
    return {
        name: lines.strip() for name, lines in re.findall(rf"(?m)^== {kind} (.+)\n((?:(?!==).*\n)*)", _TEXT)
    }


OF_A_HAND, COMMANDS_MEANT, DENIED, STANDING = map(_sections, ("hand", "command", "denied", "question"))
WHEN, ASIDES, PARTS, WORDS = map(_sections, ("when", "aside", "part", "words"))
