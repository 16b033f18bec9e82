"""The words of a line of table talk as tokens: names, pots and figures, and the phrasings' own words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from michigan_cli.game.cards import BLACK, RANK_WORDS, RED, spelled_card, spelled_rank, spelled_suit
from michigan_cli.game.pots import spelled_pot
from michigan_cli.game.text import fold
from michigan_cli.notation import phrasings
from michigan_cli.notation.patterns import WORDS_AND_NAMES, Token, words_of_the_phrasings
from michigan_cli.notation.scene import Scene
from michigan_cli.notation.words import NUMBER_WORDS

_LONGEST_NAME = 5  # in words
PRONOUNS, DENIALS, DOUBTS, ASKING, SMALL, _TITLES, CORRECTING = (
    frozenset(phrasings.WORDS[name].split())
    for name in ("pronouns", "denials", "doubts", "asking", "small", "titles", "correcting")
)
# A comma ends a word, but for one in a figure like 1,000 or 0,25.
_WORD = re.compile(r"(?<![\d,])\d+,\d{2,3}\b(?!,\d)|[^\s,;:!?()]+")
_SAME = {
    tuple(other.split("_")): first.split("_")
    for first, *others in map(str.split, phrasings.WORDS["same"].splitlines())
    for other in others
}
_KIN = [set(line.split()) for line in phrasings.WORDS["kin"].splitlines()]
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_ONE_OF = ("chips", "cards", "dollars", "cents", "quarter", "dime", "nickel")  # a chip is 1 chip
_MONEY = re.compile(r"[$£€]\d+(\.\d+)?|\d*\.\d+|\d+,\d\d|\d+[cp¢€]")
_COURT = ("ace", "king", "queen", "jack", "knave")
_RANKS = {f"{rank}s".replace("xs", "xes") for rank in RANK_WORDS}
_DRAWN_OUT = re.compile(r"(.)\1\1+")  # yesss
_ARTICLES = ("the", "a", "an")
_COLOURS = {"red": RED, "black": BLACK}
_POT_WORDS = {"poker": "poker", "kitty": "kitty", "jackpot": "kitty", "rummoli": "kitty", "marriage": "pair"}
_AFTER_THE = {"run": "run", "sequence": "run", "pair": "pair", "q": "queen", "k": "king", "j": "jack"}


@cache
def known_words() -> frozenset[str]:
    replaced = (word for phrase in _SAME for word in phrase)
    return frozenset(
        words_of_the_phrasings().union(
            replaced, PRONOUNS, DENIALS, DOUBTS, ASKING, SMALL, _TITLES, CORRECTING
        )
    )


def split_talk(line: str, scene: Scene) -> list[str]:
    """The words without their punctuation, and with each 's apart. A name keeps what is part of it."""
    words: list[str] = []
    for word in _WORD.findall(line.replace("’", "'")):
        if not _is_named(word, scene):
            word = word.rstrip(".…").strip("-–—")
        stem = re.sub(r"(?i)'s$|(?<=s)'$", "", word)
        glued = re.fullmatch(r"(\D+?)=?(\d+)", word)
        if _is_named(word, scene) or fold(word) in PRONOUNS | DENIALS:
            words.append(word)
        elif stem != word:
            words += [stem, "'s"]
        elif glued and _is_named(glued[1], scene):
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
            or (None if folded[at : at + 2] == ["k", "of"] else _same_at(folded[at:]))
            or _pot_at(folded[at:], after, scene)
            or _number_at(folded[at:], after)
            or (1, [_word(words[at], after, scene)])
        )
        tokens += found
        at += size
    return [token for token in _in_context(tokens) if token.kind not in SMALL]


Found = tuple[int, list[Token]] | None  # how many words were used, and what they became


def _name_at(words: Sequence[str], after: str, scene: Scene) -> Found:
    """The player whose name the words start with.

    A seated player's name wins over a word. Only in "the jack" or "jack of spades" is Jack a card.
    """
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
    """The pot that the words start with. Any card counts, so that one which is no pot is refused by name."""
    if after in ("a", "an") and words[0] in _COURT:
        return None  # which may be any of the four
    for size in range(min(len(words), 5), 1, -1):
        if pot := _pot_of_a_phrase(words[:size], scene):
            return size, [Token("POT", pot)]
    pot = _pot_of_a_word(words[0], after, words[1] if words[1:] else "", scene)
    return (1, [Token("POT", pot)]) if pot else None


def _pot_of_a_phrase(words: Sequence[str], scene: Scene) -> str | None:
    """The pot as a command would spell it, for diamond queen, red queen, q of diamonds or 8 9 and 10."""
    first, second, last = words[0], words[1], words[-1]
    suit = last if _is_suit(last) else ""
    if len(words) == 2 and _is_suit(first) and second in _COURT:
        return f"{second} of {first}"
    if len(words) == 2 and first in _COLOURS and second in _COURT:
        fitting = [pot for pot in scene.pots(second) if pot.mask & _COLOURS[first]]
        return fitting[0].code if len(fitting) == 1 else None
    if len(words) == 3 and suit and second == "of" and first in _AFTER_THE and spelled_card(" ".join(words)):
        return " ".join(words)
    ranks = [word for word in (words[:-1] if suit else words) if word not in ("and", "&", "of", "in")]
    if not (_is_rank(first) and all(map(_is_rank, ranks)) and (suit or _is_rank(last))):
        return None
    if len(ranks) == 1:
        return f"{first} of {suit}" if suit else None
    for pot in scene.pots("-".join(ranks)):
        if pot.ranks or not suit or pot.mask & (spelled_suit(suit) or 0):
            return pot.code
    return None


def _pot_of_a_word(word: str, after: str, following: str, scene: Scene) -> str | None:
    """The pot as a command would spell it.

    A word with other uses must be pointed at: the run, the ten pot.
    """
    is_pointed_at = after == "the" or following in ("pot", "boodle", "one")
    if word in _POT_WORDS or (is_pointed_at and word in _AFTER_THE):
        return (_POT_WORDS | _AFTER_THE)[word]
    is_code = word not in ("as", "ah", "pot") and (spelled_pot(word) or (word[1:] and scene.pots(word)))
    is_part = _is_rank(word) or _is_suit(word)
    if word in _COURT or (is_part and is_pointed_at and scene.pots(word)) or (is_code and not is_part):
        return None if word in ("run", "pair") else word
    return word if word in ("as", "ah") and after == "the" else None


def _is_rank(word: str) -> bool:
    return spelled_rank(word) is not None and (len(word) > 1 or word.isdigit())


def _is_suit(word: str) -> bool:
    return len(word) > 1 and spelled_suit(word) is not None


def _number_at(words: Sequence[str], after: str) -> Found:
    word, following = words[0], _same_at(words[1:])
    is_counted = words[1:2] and (following[1][0].kind if following else words[1]) in (
        *_ONE_OF,
        "more",
        "extra",
    )
    if after in _ARTICLES and spelled_rank(word) is not None and not is_counted:
        return 1, [Token("THING", word)]  # "Joe needs the 7" is of a card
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
        tens, units = [*(NUMBER_WORDS.get(part, 0) for part in parts), 0][:2]
        if len(parts) == 2 and 20 <= tens < 100 and 0 < units < 10:
            return size, [Token("N", str(tens + units))]
    return (1, [Token("N", str(NUMBER_WORDS[word]), word=word)]) if word in NUMBER_WORDS else None


def _same_at(words: Sequence[str]) -> Found:
    for size in (2, 1):
        if len(words) >= size and (meant := _SAME.get(tuple(words[:size]))):
            return size, [Token("N" if word.isdigit() else word, word) for word in meant]
    return None


def _word(typed: str, after: str, scene: Scene) -> Token:
    """A word of the phrasings, or else some of a name, as the commands take it."""
    word, name = fold(typed), scene.roster.name
    word = next(
        (short for times in (1, 2) if (short := _DRAWN_OUT.sub(r"\1" * times, word)) in known_words()), word
    )
    if word in _RANKS:
        return Token("RANKS", word)
    if word in known_words():
        return Token(word, word)
    players = scene.players(typed)
    if kin := next((names for names in _KIN if word in names), None):
        # Gran is Grandma, though she starts as Grandpa does.
        strangers = [who for who in players if not any(fold(name(who)) in names for names in _KIN)]
        players = strangers + [who for who in scene.roster.names if fold(name(who)) in kin]
    return Token("NAME" if players else "THING" if after in _ARTICLES else "UNKNOWN", typed, tuple(players))


def _in_context(tokens: Sequence[Token]) -> Iterator[Token]:
    """The tokens, read by their neighbours: a chip and her dollar are one of them, and Uncle Joe is Joe."""
    for token, following in pairwise([*tokens, Token("", "")]):
        if (token.kind == "a" and following.kind in _ONE_OF) or (
            token.kind in ("his", "her") and following.kind == "dollars"
        ):
            yield Token("N", "1")
        elif not (
            token.kind in _TITLES and following.kind in ("NAME", "UNKNOWN", *_TITLES, *WORDS_AND_NAMES)
        ):
            yield token
