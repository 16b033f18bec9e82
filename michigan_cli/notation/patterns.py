"""The little language of phrasings.txt: reading it, and matching it against the tokens of a line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from michigan_cli.game.names import PlayerId
from michigan_cli.notation import phrasings


class Token(NamedTuple):
    kind: str  # a slot's name, the word itself, UNKNOWN, or THING for an unknown word that is no name
    text: str  # as it was typed; of a number or a pot, as a command would have it
    players: tuple[PlayerId, ...] = ()  # whom it could name
    word: str = ""  # of a number that was spelled out, since "one" is also a word


Filled = tuple[tuple[str, Token], ...]  # each slot of a phrasing, with what stood there


# Its alternatives, each a row of words, slots and further choices.
Pattern = tuple[tuple["str | Pattern", ...], ...]
_PIECE = re.compile(r"<[a-z ]+>|[][()|]|[^][()|\s]+")
_PLAYER_SLOTS = ("NAME", "OTHER", "AFTER", "BEFORE", "OWNER", "AGAIN")
WORDS_AND_NAMES = phrasings.WORDS["names"].split()
_PAST = {verb: past for verb, *past in map(str.split, phrasings.WORDS["irregular"].split(","))}


@cache
def pattern(text: str) -> Pattern:
    pieces = iter(_PIECE.findall(text))

    def until(closing: str) -> Pattern:
        rows: list[list[str | Pattern]] = [[]]
        while (piece := next(pieces, "")) != closing:
            if piece in ("", ")", "]"):
                raise ValueError(f"The brackets do not pair up in: {text}")
            if piece == "|":
                rows.append([])
            elif piece in "([":
                rows[-1].append(until(")") if piece == "(" else (*until("]"), ()))
            else:
                rows[-1].append(_tenses(piece[1:]) if piece[0] == "~" else piece)
        return tuple(map(tuple, rows))

    return until("")


@cache
def _tenses(verb: str) -> Pattern:
    """A verb in any tense. Spelling is not checked: grabed and grabbed are both taken."""
    stems = {verb.removesuffix("e"), verb + verb[-1]} | ({"ty"} if verb == "tie" else set())
    past = _PAST.get(verb) or [f"{stem}ed" for stem in stems]
    present = [verb, verb + ("es" if verb.endswith(("sh", "ch", "ss", "o")) else "s")]

    def any_of(words: Sequence[str]) -> Pattern:
        return tuple((word,) for word in words)

    return (
        (any_of([*present, *past]),),
        (any_of(["has", "have", "had", "'s"]), any_of(past)),
        (pattern("[has|'s] (decided|managed|chose|chosen) to"), verb),
        ((*any_of(["is", "are", "'s"]), ()), any_of([f"{stem}ing" for stem in stems])),
    )


@cache
def rows_of(text: str) -> Pattern:
    """The pattern for a text with a phrasing a line. One that is indented goes on from the line before."""
    lines = re.split(r"\n(?! )", text.strip())
    return tuple(row for line in lines for row in pattern(line))


@cache
def all_phrasings() -> dict[str, Pattern]:
    tables = {
        "": phrasings.OF_A_HAND | phrasings.COMMANDS_MEANT,
        "?": phrasings.STANDING,
        "no ": phrasings.DENIED,
    }
    found = {
        mark + meaning: rows_of(text) for mark, table in tables.items() for meaning, text in table.items()
    }
    return found | {
        "instead": rows_of(phrasings.ASIDES["correction"]),
        "aside": rows_of(phrasings.ASIDES["plain"]),
    }


def _words_in(choice: Pattern) -> Iterator[str]:
    for piece in (piece for row in choice for piece in row):
        yield from [piece] if isinstance(piece, str) else _words_in(piece)


def words_of_the_phrasings() -> set[str]:
    choices = [
        *all_phrasings().values(),
        *map(rows_of, [*phrasings.PARTS.values(), *phrasings.WHEN.values()]),
    ]
    return {word for choice in choices for word in _words_in(choice) if word.islower() and word[0] != "<"}


Ends = list[tuple[int, Filled]]  # where a pattern can end, each with the slots that it has filled by then


class Matcher:
    """A row of tokens to match patterns against. It remembers, since many phrasings start alike."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self._found = tokens, dict[tuple[int, int], Ends]()
        self._forms = [*map(_forms_of, tokens), frozenset[str]()]

    def ends(self, choice: Pattern, start: int) -> Ends:
        if (key := (id(choice), start)) not in self._found:
            rows = _rows_by_start(choice)
            likely = sorted({place for form in (*self._forms[start], "") for place in rows.get(form, ())})
            self._found[key] = list(
                dict.fromkeys(end for at in likely for end in self._row(choice[at], start))
            )
        return self._found[key]

    def _row(self, row: Sequence["str | Pattern"], start: int) -> Ends:
        ways: Ends = [(start, ())]
        for piece in row:
            if not (
                ways := [(end, filled + more) for at, filled in ways for end, more in self._step(piece, at)]
            ):
                break
        return ways

    def _step(self, piece: "str | Pattern", at: int) -> Ends:
        if not isinstance(piece, str) or piece[0] == "<":
            return self.ends(_choice(piece), at)
        if piece not in self._forms[at]:
            return []
        return [(at + 1, ((piece.replace("PROPER", "NEW"), self.tokens[at]),) if piece.isupper() else ())]


def _choice(piece: "str | Pattern") -> Pattern:
    return rows_of(phrasings.PARTS[piece[1:-1]]) if isinstance(piece, str) else piece


def _forms_of(token: Token) -> frozenset[str]:
    """The words and slots of a phrasing that it can stand for."""
    forms = [token.kind]
    if token.kind == "N":
        forms += [token.text, token.word]
    if token.kind in ("NAME", "dealer"):
        forms += _PLAYER_SLOTS
    if token.kind in ("NAME", "UNKNOWN", *WORDS_AND_NAMES):
        forms += ["NEW", "PROPER"] if token.kind == "NAME" or token.text.istitle() else ["NEW"]
    return frozenset(filter(None, forms))


# By each pattern's id, since hashing one is slow. Patterns are cached for good, so no id is used twice.
_ROWS_BY_START: dict[int, dict[str, list[int]]] = {}


def _rows_by_start(choice: Pattern) -> dict[str, list[int]]:
    """The places of its rows, by each word or slot that can start one. Under "" it may be empty."""
    if id(choice) not in _ROWS_BY_START:
        rows = _ROWS_BY_START[id(choice)] = {}
        for place, row in enumerate(choice):
            starts = {""}
            for piece in row:
                more = (
                    {piece} if isinstance(piece, str) and piece[0] != "<" else _rows_by_start(_choice(piece))
                )
                starts = starts - {""} | set(more)
                if "" not in starts:
                    break
            for start in starts:
                rows.setdefault(start, []).append(place)
    return _ROWS_BY_START[id(choice)]
