"""Hearing a line of table talk: finding the phrasings that together use all its tokens, and make sense.

"ok, Dad's got the queen of diamonds" is the tokens ok, NAME, 's, got, POT. That is an aside and one claim.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from michigan_cli.notation import phrasings
from michigan_cli.notation.patterns import Filled, Matcher, Pattern, Token, all_phrasings, rows_of
from michigan_cli.notation.talk_tokens import CORRECTING

_MOST_READINGS, _MOST_WHENS = 30, 4
_COUNTS = ("left", "rest left", "in seat order")
_OUT = {"out", "done", "out with"}
_MAY_WAIT = {"leave", "join", "seat", "set", "dealer"}  # for the next hand
_ALONE = {"undo", "redo", "end", "misdeal", "count", "rename", "paid"}  # no other entry may share their line
_ABOUT_ANY_HAND = ("?dealer", "?won", "?out", "?winning", "?widow")
_PRESENT = {"is", "are", "has", "have", "goes", "gets", "takes", "wins", "buys", "plays", "deals", "swaps"}


class Clause(NamedTuple):
    """One phrasing, as it was heard."""

    meaning: str  # its heading in phrasings.txt, after "?" for a question and "no " for a denial
    filled: Filled
    words: tuple[str, ...] = ()  # the kinds of its tokens

    def all(self, slot: str) -> list[Token]:
        return [token for name, token in self.filled if name == slot]

    def has(self, *words: str) -> bool:
        return any(word in self.words for word in words)

    @property
    def gist(self) -> tuple[str, Filled]:
        """What it says, in whichever words."""
        return self.meaning, self.filled

    @property
    def is_question(self) -> bool:
        return self.meaning.startswith("?")

    @property
    def is_of_a_hand(self) -> bool:
        return self.meaning in phrasings.OF_A_HAND or self.meaning.startswith("no ")

    @property
    def is_later(self) -> bool:
        """Whether these words for a hand mean one to come."""
        return self.meaning in ("next", "after this")


Clauses = tuple[Clause, ...]  # one reading of a line


class Hearing(NamedTuple):
    readings: list[Clauses]  # without their asides. More than one means that the line is unclear.
    when: Clause | None
    corrects: bool


def hear(all_tokens: Sequence[Token], asking: bool, says_now: bool = False) -> Hearing:
    """How the phrasings read a line's tokens. A question is heard only by the phrasings of questions."""
    tokens = [token for token in all_tokens if token.kind not in CORRECTING]
    table = {
        meaning: choice
        for meaning, choice in all_phrasings().items()
        if not asking or meaning.startswith("?") or meaning in ("aside", "instead")
    }
    ways = [*_without_when(tokens), (None, tokens)]
    for when, rest in ways:
        if not (readings := readings_of(rest, table)):
            continue
        corrects = len(tokens) < len(all_tokens) or any(one.meaning == "instead" for one in readings[0])
        says_this = {("this", "hand"), ("this", "time"), ("this", "N")} & set(
            pairwise(one.kind for one in rest)
        )
        if when and not when.is_later and (says_now or says_this):
            return Hearing([], when, corrects)  # it is about two hands
        best = _best(readings, when, corrects)
        if says_this and best and best[0][0].is_of_a_hand:
            when = when or Clause("this", ())
        return Hearing(best, when, corrects)
    return Hearing([], ways[0][0], False)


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


def readings_of(tokens: list[Token], table: Mapping[str, Pattern]) -> list[Clauses]:
    """Every way to cut the tokens into phrasings, those with the fewest first."""
    matcher = Matcher(tokens)

    @cache
    def from_here(start: int, subject: Token | None) -> list[Clauses]:
        if start == len(tokens):
            return [()]
        found: list[Clauses] = []
        for end, clause in _clauses_at(table, matcher, start, subject):
            said = () if clause.meaning == "aside" else (clause,)
            found += (
                said + rest for rest in from_here(end, tokens[start] if tokens[start].players else subject)
            )
        return sorted(dict.fromkeys(found), key=len)[:_MOST_READINGS]

    return from_here(0, None)


def _clauses_at(
    table: Mapping[str, Pattern], matcher: Matcher, start: int, subject: Token | None
) -> Iterator[tuple[int, Clause]]:
    """The clauses that can start at that token, each with its end.

    In "Dad played the queen and went out", the second clause has the subject of the first.
    """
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
                        Clause(meaning, filled, tuple(token.kind for token in row.tokens[first:end])),
                    )


def _best(readings: Sequence[Clauses], when: Clause | None, corrects: bool) -> list[Clauses]:
    """The best readings that make sense.

    They have the fewest clauses, and then the fewest words in asides.
    """

    def rank(reading: Clauses) -> tuple[bool, int, int]:
        return not reading[0].is_question, len(reading), -sum(len(clause.words) for clause in reading)

    said = (
        tuple(one for one in reading if one.meaning not in ("instead", "no aside")) for reading in readings
    )
    fitting = [reading for reading in said if reading and _makes_sense(reading, when, corrects)]
    best = min(map(rank, fitting), default=None)
    by_gist = {tuple(one.gist for one in reading): reading for reading in fitting if rank(reading) == best}
    return list(by_gist.values())


def _makes_sense(reading: Clauses, when: Clause | None, corrects: bool) -> bool:
    commands = [clause.meaning.split()[0] for clause in reading]
    if any(clause.is_question for clause in reading):
        return len(reading) == 1 and (when is None or reading[0].meaning in _ABOUT_ANY_HAND)
    if when and when.is_later and not _MAY_WAIT.issuperset(commands):
        return False
    if all(clause.is_of_a_hand for clause in reading):
        return _tells_of_one_hand(reading, when, corrects)
    if any(clause.is_of_a_hand for clause in reading):
        return False  # or "Cy went out and left Ann with 5" might have Cy leave
    is_crowded = commands.count("join") > 1 or (
        _ALONE & set(commands) and len({one.gist for one in reading}) > 1
    )
    return (when is None or when.is_later) and not is_crowded


def _tells_of_one_hand(reading: Clauses, when: Clause | None, corrects: bool) -> bool:
    meanings = {clause.meaning for clause in reading}
    if when and when.meaning != "number" and reading[1:] and any(clause.has(*_PRESENT) for clause in reading):
        return False  # Sue had the king last hand and Joe is out
    for before, clause in pairwise(reading):
        if clause.meaning == "in seat order" and not clause.filled and before.meaning not in _OUT:
            return False  # Sue had the ace left
    figures = sum(len(clause.all("N")) for clause in reading if clause.meaning in _COUNTS)
    if not figures:
        return not meanings & {"done", "in seat order", "bets follow"}
    if "bets follow" in meanings:
        return meanings <= {"bets follow", "left", "claim"}
    if all(set(clause.words) == {"N"} for clause in reading):
        return False  # figures alone are a short form
    if figures > 1 or meanings & _OUT:
        return True
    # One figure by itself could be of anything.
    count = next(clause for clause in reading if clause.meaning in _COUNTS)
    is_of_earlier = (when or corrects) and not count.has("got", "gets", "get")
    return bool(count.has("cards", "left", "remaining", "count") or is_of_earlier)
