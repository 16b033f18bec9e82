"""Hearing a line of table talk: finding the phrasings that together use all its tokens.

"ok, Dad's got the queen of diamonds" is the tokens ok, NAME, 's, got, POT. That is an aside and one claim.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from michigan_cli.notation import phrasings
from michigan_cli.notation.patterns import Filled, Matcher, Pattern, Token, all_phrasings, rows_of
from michigan_cli.notation.talk_tokens import CORRECTING

_MOST_READINGS, _MOST_WHENS = 30, 4


class Clause(NamedTuple):
    """One phrasing, as it was heard."""

    meaning: str
    filled: Filled
    words: frozenset[str] = frozenset()

    def all(self, slot: str) -> list[Token]:
        return [token for name, token in self.filled if name == slot]


class Hearing(NamedTuple):
    readings: list[tuple[Clause, ...]]  # each uses every token. Those with the fewest clauses come first.
    when: Clause | None
    corrects: bool


def hear(all_tokens: Sequence[Token], asking: bool) -> Hearing:
    """A question is heard only by the phrasings of questions."""
    tokens = [token for token in all_tokens if token.kind not in CORRECTING]
    corrects = len(tokens) < len(all_tokens)
    table = {
        meaning: choice
        for meaning, choice in all_phrasings().items()
        if not asking or meaning.startswith("?") or meaning in ("aside", "instead")
    }
    ways = [*_without_when(tokens), (None, tokens)]
    for when, rest in ways:
        if readings := _readings(table, rest):
            return Hearing(readings, when, corrects or any(one.meaning == "instead" for one in readings[0]))
    return Hearing([], ways[0][0], corrects)


def _readings(table: Mapping[str, Pattern], tokens: list[Token]) -> list[tuple[Clause, ...]]:
    matcher = Matcher(tokens)

    @cache
    def from_here(start: int, subject: Token | None) -> list[tuple[Clause, ...]]:
        if start == len(tokens):
            return [()]
        found: list[tuple[Clause, ...]] = []
        for end, clause in _clauses_at(table, matcher, start, subject):
            own = tokens[start] if tokens[start].players else subject
            said = () if clause.meaning == "aside" else (clause,)
            found += (said + rest for rest in from_here(end, own))
        return sorted(dict.fromkeys(found), key=len)[:_MOST_READINGS]

    return from_here(0, None)


def _without_when(tokens: list[Token]) -> Iterator[tuple[Clause | None, list[Token]]]:
    """Each way to take out the words for a hand. In "hang on, last hand" the "on" is none of them."""
    matcher = Matcher(tokens)
    found = (
        (Clause(meaning, filled), tokens[:start] + tokens[end:])
        for start in range(len(tokens))
        for meaning, text in phrasings.WHEN.items()
        for end, filled in matcher.ends(rows_of(text), start)
    )
    return islice(found, _MOST_WHENS)


def _clauses_at(
    table: Mapping[str, Pattern], matcher: Matcher, start: int, subject: Token | None
) -> Iterator[tuple[int, Clause]]:
    """In "Dad played the queen and went out", the second clause has the subject of the first."""
    tokens, starts = matcher.tokens, [(matcher, start)]
    if (
        subject
        and tokens[start - 1].kind in ("and", "then")
        and tokens[start].kind not in ("NAME", "POT", "N")
    ):
        starts.append((Matcher([*tokens[: start - 1], subject, *tokens[start:]]), start - 1))
    taken: set[int] = set()
    for row, first in starts:
        for meaning, choice in table.items():
            for end, filled in row.ends(choice, first):
                if end > start and end not in taken:
                    taken.add(end)
                    yield (
                        end,
                        Clause(meaning, filled, frozenset(token.kind for token in row.tokens[first:end])),
                    )
