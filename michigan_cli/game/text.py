"""Small pieces of wording, and the rules for reading, comparing and echoing what people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS

Word = TypeVar("Word", bound=str)

# A space that a line is not broken at.
GLUE = "\u00a0"
_LONG_GLUED = re.compile("[^ ]{15,}")
# What a keyboard gives for Esc.
ESCAPE = "\x1b"
# Marks that are pasted in with a name, and that nobody can see or type.
INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\u2066-\u2069\ufeff]")
_JOINERS = re.compile("[\ufe0e\ufe0f\u200c\u200d]")
_PUNCTUATION = str.maketrans("’‘ʼ“”–—", "'''\"\"--")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKES = str.maketrans("øłđħı", "oldhi")  # which Unicode does not count as accents
_LEFTWARD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
# Unless it is set apart, a right-to-left name pulls the figures and names beside it out of order.
LEFTWARD_NAME = re.compile(f"({_LEFTWARD}(?:[ '\"\u200c-]{_LEFTWARD})*)")
# Control codes, line breaks, text-direction overrides, and bytes that did not decode.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The text without letter case, accents or extra spaces."""
    return " ".join(_ACCENTS.sub("", spelling(text)).translate(_STROKES).split())


@lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """A name without letter case or extra spaces, but with its accents: Hùng is not Hưng."""
    marked = unicodedata.normalize("NFKD", INVISIBLE.sub("", name)).casefold()
    return " ".join(_JOINERS.sub("", marked).translate(_PUNCTUATION).split())


def has_accents(name: str) -> bool:
    return spelling(name) != fold(name)


def may_spell(typed: str, name: str) -> bool:
    """Whether the two are one name: the same, but for accents that one of them leaves out altogether."""
    either_is_bare = not (has_accents(typed) and has_accents(name))
    return spelling(typed) == spelling(name) or (either_is_bare and fold(typed) == fold(name))


def starts(typed: str, name: str) -> bool:
    """Whether the name starts so. Accents need not be typed, but those that are must be the name's."""
    form = spelling if has_accents(typed) and has_accents(name) else fold
    return bool(fold(typed)) and form(name).startswith(form(typed))


def printable(text: str) -> str:
    return CONTROL.sub("?", text)


def echo(text: str) -> str:
    """Typed text, made short and safe enough to repeat in a message."""
    return '"' + printable(text if len(text) <= 44 else text[:41] + "...") + '"'


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def one_line(sentences: Iterable[str]) -> str:
    """The sentences that are not empty, one after another."""
    return " ".join(filter(None, sentences))


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def loosened(text: str) -> str:
    """The text with its long groups unglued, or large type on a small screen would break them mid-word."""
    return _LONG_GLUED.sub(lambda found: found[0].replace(GLUE, " "), text)


def pairs(items: Iterable[tuple[str, object]]) -> str:
    """Names with their values, like "Alice 2, R2: 3".

    Each stays on one line, and no name runs into a number.
    """
    return ", ".join(
        glued(f"{name}{':' if name[-1:].isdigit() and str(value)[:1].isdigit() else ''} {value}")
        for name, value in items
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def ordinal(number: int) -> str:
    """A number as a place: 1st, 2nd, 11th."""
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def set_apart(text: str) -> str:
    """The text with marks around each right-to-left name, for wherever a <bdi> cannot stand."""
    return LEFTWARD_NAME.sub("\u2068\\1\u2069", text)


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that the word is most likely a slip for."""
    from difflib import get_close_matches

    by_folded = {fold(choice): choice for choice in choices}
    near = get_close_matches(fold(word[:60]), by_folded, n=1)
    return by_folded[near[0]] if near else None


def slips_for(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that the word is very like. Stricter than `closest`, for a word that may be any other."""
    from difflib import get_close_matches

    typed, by_folded = fold(word[:60]), {fold(choice): choice for choice in choices}
    # A slip seldom touches the first letter.
    alike = [folded for folded in by_folded if folded[:1] == typed[:1]]
    shuffled = [folded for folded in alike if sorted(folded) == sorted(typed)]
    return [by_folded[near] for near in sorted({*shuffled, *get_close_matches(typed, alike, 3, 0.75)})]


def choose(word: str, choices: Iterable[Word], what: str) -> Word:
    """The one of a fixed set of words that was typed, in any letter case."""
    options = list(choices)
    for option in options:
        if option == fold(word):
            return option
    raise Refusal(f"{echo(word)} is not {what}.", f"Type {listed(options, 'or')}.")


def some_names(names: Sequence[str], most: int = 5) -> str:
    return listed([*names[:most], *([f"{len(names) - most:,} more"] if names[most:] else [])])


_WHOLE = re.compile(r"[+-]?[0-9]+")
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_whole(text: str, what: str, least: int = 0, most: int = MAX_CHIPS) -> int:
    digits = text.strip().translate(_MINUS_SIGNS)
    hint = f"Type a whole number from {least:,} to {most:,}, in digits alone."
    if not _WHOLE.fullmatch(digits):
        raise Refusal(f"{what} must be a whole number, not {echo(text)}.", hint)
    if len(digits) > 30 or int(digits) > most:
        raise Refusal(f"{what} cannot be more than {most:,}.", hint)
    if int(digits) < least:
        raise Refusal(f"{what} cannot be {'negative' if least == 0 else f'less than {least:,}'}.", hint)
    return int(digits)


def read_seed(text: str) -> int:
    return read_whole(text, "A seed", 0, 2**64)


def starts_a_word(typed: str, name: str) -> bool:
    """Whether it starts a later word of the name, as joe does for Uncle Joe.

    One letter or a number is too little.
    """
    words = re.split("[ -]", name)[1:]
    return len(typed) > 1 and not typed[0].isdigit() and any(starts(typed, word) for word in words)
