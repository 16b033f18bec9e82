"""The words of a line: splitting it, quoting a word so that it survives the split, and numbers in words."""

import re
import shlex
from dataclasses import dataclass

from michigan_cli.game.errors import Misuse, Suggestion
from michigan_cli.game.limits import MAX_LINE
from michigan_cli.game.text import fold

_STRAIGHT = r'"(?:[^"]|"")*"'
_CURLY = r"[“”„](?:[^“”]|[“”]{2})*[“”]"
_PIECE = re.compile(rf'(?P<straight>{_STRAIGHT})|(?P<curly>{_CURLY})|(?P<bare>[^\s"“”„]+)|(?P<space>\s+)')
_TYPOGRAPHY = str.maketrans("’‘“”„", '\'\'"""', "\u200b\u2060\ufeff")
_LONG_DASH_OPTION = re.compile(r"^[–—]-?(?=[A-Za-z])")
_PLAIN = re.compile(r"[\w.+=@:/-]+")
_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
NUMBER_WORDS = {word: number for number, word in enumerate(_UNITS.split(), 1)} | {"dozen": 12}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}


@dataclass(frozen=True)
class Words(Suggestion):
    """A suggested command, for a hint that is made where commands have names."""

    words: tuple[str, ...]
    of_night: bool = False  # it acts on a night, and so must name one that is not current


class Quoted(str):
    """A word that stood in quotes, so its commas are part of it."""


def split_line(line: str, most: int = MAX_LINE) -> list[str]:
    """The words of a line.

    Double quotes group words, a doubled one stands for itself, and `#` starts a comment.

    Straight quotes keep their text exactly. Elsewhere a word processor's punctuation is made plain.
    """
    if len(line) > most:
        raise Misuse(f"The line is longer than {most:,} characters.", "Put one command on each line.")
    words: list[str] = []
    word: str | None = None
    at = 0
    while at < len(line) and not (word is None and line[at] == "#"):
        piece = _PIECE.match(line, at)
        if piece is None:
            return _split_with_mixed_quotes(line)
        text, at = piece.group(), piece.end()
        if piece.lastgroup == "space":
            words += [] if word is None else [word]
            word = None
        elif piece.lastgroup != "bare":
            inside = text[1:-1] if piece.lastgroup == "straight" else text[1:-1].translate(_TYPOGRAPHY)
            word = Quoted((word or "") + inside.replace('""', '"'))
        elif word is None:
            word = _LONG_DASH_OPTION.sub("--", text.translate(_TYPOGRAPHY)) or None
        else:
            # A comma after the closing quote separates, and is no part of the word.
            word = Quoted(word + text.translate(_TYPOGRAPHY).removesuffix(","))
    return words if word is None else [*words, word]


def _split_with_mixed_quotes(line: str) -> list[str]:
    straightened = line.translate(_TYPOGRAPHY)
    if straightened == line:
        raise Misuse("A double quote is never closed.", 'Close it, as in "Mary Ann".')
    return split_line(straightened, len(line))


def without_program(words: list[str]) -> list[str]:
    return words[1:] if words and words[0].lower() == "michigan" else words


def quote(word: str) -> str:
    """The word, quoted as a night file or the table prompt needs it."""
    return word if _PLAIN.fullmatch(word) and word.lower() != "and" else '"' + word.replace('"', '""') + '"'


def shell_quote(word: str) -> str:
    """The word, quoted for a shell. Double quotes, where safe, suit the prompt too."""
    if re.search(r'["$`\\!]', word):
        return shlex.quote(word)
    # PowerShell drops a bare word that starts with @.
    return f'"{word}"' if word.startswith("@") else quote(word)


def unquoted(text: str) -> str:
    """The answer without quotes around it.

    An answer is a whole line, so it needs no quotes, but may have them.
    """
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text


def in_digits(answer: str) -> str:
    """The answer as a figure, if it is a number's word such as "two"."""
    return str(NUMBER_WORDS.get(fold(answer), answer))
