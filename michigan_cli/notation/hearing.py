"""Hearing a line of table talk: its words become tokens, and the phrasings that use all of them are found.

"ok, Dad's got the queen of diamonds" is the tokens ok, NAME, 's, got, POT. That is an aside and one claim.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from michigan_cli.game.cards import RANK_WORDS, spelled_card, spelled_rank, spelled_suit
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import spelled_pot
from michigan_cli.game.text import fold
from michigan_cli.notation import phrasings
from michigan_cli.notation.scene import Scene

MOST_WORDS = 60
_LONGEST_NAME = 5  # in words

PRONOUNS, DENIALS, DOUBTS, ASKING, _SMALL, _CORRECTING = (
    frozenset(words.split())
    for words in (
        *(phrasings.PRONOUNS, phrasings.DENIALS, phrasings.DOUBTS),
        *(phrasings.ASKING, phrasings.SMALL, phrasings.CORRECTING),
    )
)


class Token(NamedTuple):
    kind: str  # NAME, POT, N, MONEY, ORDINAL, UNKNOWN, or else the word itself
    text: str  # as it was typed; of a number or a pot, as a command would have it
    players: tuple[PlayerId, ...] = ()  # whom it could name
    word: str = ""  # of a number that was spelled out, since "one" is also a word


Filled = tuple[tuple[str, Token], ...]  # each slot of a phrasing, with what stood there


class Clause(NamedTuple):
    """One phrasing, as it was heard."""

    meaning: str
    filled: Filled
    words: frozenset[str] = frozenset()

    def all(self, slot: str) -> list[Token]:
        return [token for name, token in self.filled if name == slot]


# The language of the phrasings

# Its alternatives, each a row of words, slots and further choices.
Pattern = tuple[tuple["str | Pattern", ...], ...]
_PIECE = re.compile(r"<[a-z ]+>|[][()|]|[^][()|\s]+")
_PLAYER_SLOTS = ("NAME", "OTHER", "AFTER", "BEFORE", "OWNER", "AGAIN")
_PAST = {verb: past for verb, *past in map(str.split, phrasings.IRREGULAR.split(","))}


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


def _tenses(verb: str) -> Pattern:
    """Spelling is not checked: grabed and grabbed are both taken."""
    stems = {verb.removesuffix("e"), verb + verb[-1]} | ({"ty"} if verb == "tie" else set())
    past = _PAST.get(verb) or [f"{stem}ed" for stem in stems]
    present = [verb, verb + ("es" if verb.endswith(("sh", "ch", "ss", "o")) else "s")]

    def any_of(words: Sequence[str]) -> Pattern:
        return tuple((word,) for word in words)

    return (
        (any_of([*present, *past]),),
        (any_of(["has", "have", "had", "'s"]), any_of(past)),
        ((*any_of(["is", "are", "'s"]), ()), any_of([f"{stem}ing" for stem in stems])),
    )


def _lines(text: str) -> Pattern:
    """A phrasing a line. One that is indented further goes on from the line before."""
    lines = re.split(r"\n(?! {12})", text.strip())
    return tuple(row for line in lines for row in pattern(line))


@cache
def _phrasings() -> dict[str, Pattern]:
    tables = {
        "": phrasings.OF_A_HAND | phrasings.COMMANDS_MEANT,
        "?": phrasings.STANDING,
        "no ": phrasings.DENIED,
    }
    found = {
        mark + meaning: _lines(text) for mark, table in tables.items() for meaning, text in table.items()
    }
    return found | {"instead": _lines(phrasings.INSTEAD), "aside": _lines(phrasings.ASIDES)}


def _words_in(choice: Pattern) -> Iterator[str]:
    for piece in (piece for row in choice for piece in row):
        yield from [piece] if isinstance(piece, str) else _words_in(piece)


@cache
def known_words() -> frozenset[str]:
    choices = [*_phrasings().values(), *map(pattern, [*phrasings.PARTS.values(), *phrasings.WHEN.values()])]
    words = {word for choice in choices for word in _words_in(choice) if word.islower() and word[0] != "<"}
    others = (word for phrase in _SAME for word in phrase)
    return frozenset(words.union(others, PRONOUNS, DENIALS, DOUBTS, ASKING, _SMALL, _CORRECTING))


def _ends(choice: Pattern, tokens: Sequence[Token], start: int) -> list[tuple[int, Filled]]:
    """Every place where the choice can end, if it starts there."""
    found: list[tuple[int, Filled]] = []
    for row in choice:
        ways: list[tuple[int, Filled]] = [(start, ())]
        for piece in row:
            ways = [(end, filled + more) for at, filled in ways for end, more in _step(piece, tokens, at)]
            if not ways:
                break
        found += ways
    return list(dict.fromkeys(found))


def _step(piece: "str | Pattern", tokens: Sequence[Token], at: int) -> list[tuple[int, Filled]]:
    if not isinstance(piece, str):
        return _ends(piece, tokens, at)
    if piece[0] == "<":
        return _ends(pattern(phrasings.PARTS[piece[1:-1]]), tokens, at)
    if at == len(tokens):
        return []
    token = tokens[at]
    if not piece.isupper():
        return [(at + 1, ())] if piece in (token.kind, token.word, token.text * (token.kind == "N")) else []
    kinds = (
        ("NAME", "dealer") if piece in _PLAYER_SLOTS else ("NAME", "UNKNOWN") if piece == "NEW" else (piece,)
    )
    return [(at + 1, ((piece, token),))] if token.kind in kinds else []


# From words to tokens

_WORD = re.compile(r"[^\s,;:!?()]+(?:(?<=\d),\d+\b(?!,))?")
_SAME = {
    tuple(other.split("_")): first.split("_")
    for first, *others in map(str.split, phrasings.SAME.strip().splitlines())
    for other in others
}
_KIN = [set(line.split()) for line in phrasings.KIN.strip().splitlines()]
_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: number for number, word in enumerate(_UNITS.split(), 1)} | {"dozen": 12}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_ONE_OF = ("chips", "cards", "dollars", "cents", "quarter", "dime", "nickel")  # a chip is 1 chip
_MONEY = re.compile(r"[$£€]\d+(\.\d+)?|\d*\.\d+|\d+,\d\d|\d+[cp¢€]")
_COURT = ("ace", "king", "queen", "jack", "knave")
_RANKS = {f"{rank}s".replace("xs", "xes") for rank in RANK_WORDS}
_DRAWN_OUT = re.compile(r"(.)\1\1+")  # yesss
_POT_WORDS = {"poker": "poker", "kitty": "kitty", "jackpot": "kitty", "rummoli": "kitty", "marriage": "pair"}
_AFTER_THE = {"run": "run", "sequence": "run", "pair": "pair", "q": "queen", "k": "king", "j": "jack"}


def split_talk(line: str, scene: Scene) -> list[str]:
    """The words without their punctuation, and with each 's apart. A name keeps what is part of it."""
    words: list[str] = []
    for word in _WORD.findall(line.replace("’", "'")):
        if scene.roster.exactly(word) is None:
            word = word.rstrip(".…").strip("-–—")
        stem = re.sub(r"(?i)'s$|(?<=s)'$", "", word)
        glued = re.fullmatch(r"(\D+?)=?(\d+)", word)
        if scene.roster.exactly(word) is not None or fold(word) in PRONOUNS | DENIALS:
            words.append(word)
        elif stem != word:
            words += [stem, "'s"]
        elif glued and scene.roster.exactly(glued[1]) is not None:
            words += glued.groups()
        elif word.lower().endswith("s") and fold(word) not in known_words() and _is_named(word[:-1], scene):
            words += [word[:-1], "'s"]
        else:
            words.append(word)
    return list(filter(None, words))


def _is_named(text: str, scene: Scene) -> bool:
    return scene.roster.exactly(text) is not None


def tokens_of(words: Sequence[str], scene: Scene) -> list[Token]:
    folded, tokens, at = list(map(fold, words)), list[Token](), 0
    while at < len(words):
        after = folded[at - 1] if at else ""
        size, found = (
            _name_at(words[at : at + _LONGEST_NAME], after, scene)
            or _same_at(folded[at:])
            or _pot_at(folded[at:], after, scene)
            or _number_at(folded[at:])
            or (1, [_word(words[at], scene)])
        )
        tokens += found
        at += size
    return [token for token in _with_ones(tokens) if token.kind not in _SMALL]


Found = tuple[int, list[Token]] | None  # how many words were used, and what they became


def _name_at(words: Sequence[str], after: str, scene: Scene) -> Found:
    """A seated player's name wins over a word. Only in "the jack" or "jack of spades" is Jack a card."""
    for size in range(len(words), 0, -1):
        text = " ".join(words[:size])
        if (player := scene.roster.exactly(text)) is None:
            continue
        word = fold(text)
        is_card = bool(scene.pots(word)) and (after == "the" or spelled_card(" ".join(words[:3])) is not None)
        if not is_card and (player in scene.table.seats or word not in known_words()):
            return size, [Token("NAME", text, (player,))]
    return None


def _pot_at(words: Sequence[str], after: str, scene: Scene) -> Found:
    """Any card counts here, so that one which is no pot can be refused by name."""

    def is_rank(word: str) -> bool:
        return spelled_rank(word) is not None and (word[1:] != "" or word.isdigit())

    def is_suit(word: str) -> bool:
        return word[1:] != "" and spelled_suit(word) is not None

    if after in ("a", "an") and words[0] in _COURT:
        return None  # which may be any of the four
    for size in range(min(len(words), 5), 1, -1):
        part = words[:size]
        suit = part[-1] if is_suit(part[-1]) else ""
        ranks = [word for word in part[: size - bool(suit)] if word not in ("and", "&", "of")]
        if size == 2 and is_suit(part[0]) and part[1] in _COURT:
            return size, [Token("POT", f"{part[1]} of {part[0]}")]
        if not (ranks and all(map(is_rank, ranks)) and is_rank(part[0])) or not (suit or is_rank(part[-1])):
            continue
        if suit and not ranks[1:]:
            return size, [Token("POT", f"{ranks[0]} of {suit}")]
        for pot in scene.pots("-".join(ranks)) if ranks[1:] else ():
            if pot.ranks or not suit or pot.mask & (spelled_suit(suit) or 0):
                return size, [Token("POT", pot.code)]
    word, following = words[0], words[1] if words[1:] else ""
    is_pointed_at = after == "the" or following in ("pot", "boodle", "one")
    if word in _POT_WORDS or (is_pointed_at and word in _AFTER_THE):
        return 1, [Token("POT", (_POT_WORDS | _AFTER_THE)[word])]
    is_code = word not in ("as", "ah", "pot") and (spelled_pot(word) or (word[1:] and scene.pots(word)))
    is_part = is_rank(word) or is_suit(word)
    if word in _COURT or (is_part and is_pointed_at and scene.pots(word)) or (is_code and not is_part):
        return None if word in ("run", "pair") else (1, [Token("POT", word)])
    return (1, [Token("POT", word)]) if word in ("as", "ah") and after == "the" else None


def _number_at(words: Sequence[str]) -> Found:
    word = words[0]
    if re.fullmatch(r"\d{1,9}|\d{1,3},\d{3}", word, re.ASCII):
        return 1, [Token("N", str(int(word.replace(",", ""))))]
    if _MONEY.fullmatch(word):
        return 1, [Token("MONEY", word)]
    ordinals = _ORDINALS.split()
    if words[1:2] in (["hand"], ["round"], ["deal"]):
        if word in ordinals:
            return 1, [Token("ORDINAL", str(ordinals.index(word) + 1))]
        if numbered := re.fullmatch(r"([0-9]{1,4})(st|nd|rd|th)", word):
            return 1, [Token("ORDINAL", numbered[1])]
    for size, parts in ((2, words[:2]), (1, word.split("-"))):
        tens, units = [*(_NUMBERS.get(part, 0) for part in parts), 0][:2]
        if len(parts) == 2 and 20 <= tens < 100 and 0 < units < 10:
            return size, [Token("N", str(tens + units))]
    return (1, [Token("N", str(_NUMBERS[word]), word=word)]) if word in _NUMBERS else None


def _same_at(words: Sequence[str]) -> Found:
    for size in (2, 1):
        if len(words) >= size and (meant := _SAME.get(tuple(words[:size]))):
            return size, [Token("N" if word.isdigit() else word, word) for word in meant]
    return None


def _word(typed: str, scene: Scene) -> Token:
    """A word of the phrasings, or else some of a name, as the commands take it."""
    word, name = fold(typed), scene.roster.name
    word = next(
        (short for times in (1, 2) if (short := _DRAWN_OUT.sub(r"\1" * times, word)) in known_words()), word
    )
    if word in _RANKS:
        return Token("RANKS", word)
    if word in known_words():
        return Token(word, word)
    kin = next((names for names in _KIN if word in names), ())
    players = scene.players(typed) or [who for who in scene.roster.names if fold(name(who)) in kin]
    return Token("NAME" if players else "UNKNOWN", typed, tuple(players))


def _with_ones(tokens: Sequence[Token]) -> Iterator[Token]:
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        is_one = token.kind in ("a", "his", "her") and following is not None and following.kind in _ONE_OF
        is_one &= token.kind == "a" or (following is not None and following.kind == "dollars")
        yield Token("N", "1") if is_one else token


# From tokens to clauses


class Hearing(NamedTuple):
    readings: list[tuple[Clause, ...]]  # each uses every token. Those with the fewest clauses come first.
    when: Clause | None
    corrects: bool


def hear(all_tokens: Sequence[Token], asking: bool) -> Hearing:
    """A question is heard only by the phrasings of questions."""
    tokens = [token for token in all_tokens if token.kind not in _CORRECTING]
    corrects = len(tokens) < len(all_tokens)
    when, tokens = _when_in(tokens)
    table = {
        meaning: choice
        for meaning, choice in _phrasings().items()
        if not asking or meaning.startswith("?") or meaning == "aside"
    }

    @cache
    def from_here(start: int, subject: Token | None) -> list[tuple[Clause, ...]]:
        if start == len(tokens):
            return [()]
        found: list[tuple[Clause, ...]] = []
        for end, clause in _clauses_at(table, tokens, start, subject):
            own = (
                subject if clause.meaning == "aside" else tokens[start] if tokens[start].players else subject
            )
            said = () if clause.meaning == "aside" else (clause,)
            found += (said + rest for rest in from_here(end, own))
        return sorted(dict.fromkeys(found), key=len)[:_MOST_READINGS]

    return Hearing(from_here(0, None), when, corrects)


_MOST_READINGS = 30


def _when_in(tokens: list[Token]) -> tuple[Clause | None, list[Token]]:
    for start in range(len(tokens)):
        for meaning, text in phrasings.WHEN.items():
            if ends := _ends(pattern(text), tokens, start):
                end, filled = max(ends)
                return Clause(meaning, filled), tokens[:start] + tokens[end:]
    return None, tokens


def _clauses_at(
    table: Mapping[str, Pattern], tokens: list[Token], start: int, subject: Token | None
) -> Iterator[tuple[int, Clause]]:
    """In "Dad played the queen and went out", the second clause has the subject of the first."""
    starts = [(tokens, start)]
    if (
        subject
        and tokens[start - 1].kind in ("and", "then")
        and tokens[start].kind not in ("NAME", "POT", "N")
    ):
        starts.append(([*tokens[: start - 1], subject, *tokens[start:]], start - 1))
    taken: set[int] = set()
    for row, first in starts:
        for meaning, choice in table.items():
            for end, filled in _ends(choice, row, first):
                if end > start and end not in taken:
                    taken.add(end)
                    yield end, Clause(meaning, filled, frozenset(token.kind for token in row[first:end]))
