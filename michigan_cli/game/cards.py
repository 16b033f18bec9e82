"""Cards as bits, and the ways that people spell them.

A card is an int with one bit set, and a set of cards is the sum of its cards. Each suit takes 14 bits:
13 ranks from the two upward, then a bit that is never set, so that no run carries on past an ace.
"""

import re
from typing import Literal, NewType

from michigan_cli.game.errors import Refusal

Card = NewType("Card", int)
Cards = int
Ace = Literal["high", "low"]  # its place in a run

SUIT_WIDTH = 14
RANK_LETTERS = "23456789tjqka"
_PIP_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_WORDS = (*_PIP_WORDS, "jack", "queen", "king", "ace")
SUIT_LETTERS = "cdhs"
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"

SUITS: tuple[Cards, ...] = tuple(0x1FFF << SUIT_WIDTH * suit for suit in range(4))
PACK: Cards = sum(SUITS)
RED: Cards = SUITS[1] | SUITS[2]
BLACK: Cards = PACK - RED
TWOS: Cards = sum(suit & -suit for suit in SUITS)
ACES: Cards = TWOS << 12
BY_CODE: dict[str, Card] = {
    rank + suit: Card(1 << SUIT_WIDTH * suit_number + rank_number)
    for suit_number, suit in enumerate(SUIT_LETTERS)
    for rank_number, rank in enumerate(RANK_LETTERS)
}

_RANK_OF_WORD = {**dict(zip(RANK_WORDS, RANK_LETTERS, strict=True)), "10": "t", "knave": "j"}
_SUIT_OF_WORD = {spelling: word[0] for word in SUIT_WORDS for spelling in (word, word[:-1])}
_LETTERS_OF_WORD = {**_RANK_OF_WORD, **_SUIT_OF_WORD, "of": ""}
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh", "\ufe0e\ufe0f")
_BETWEEN_WORDS = re.compile(r"[\s,_\-–—]+")
_GROUP = re.compile("([2-9tjqka]+)([cdhs])")
_GROUPS = re.compile("(?:[2-9tjqka]+[cdhs])+")


def suit_of(card: Cards) -> int:
    return (card.bit_length() - 1) // SUIT_WIDTH


def rank_of(card: Card) -> int:
    return (card.bit_length() - 1) % SUIT_WIDTH


def ranked(cards: Cards, ace: Ace) -> Cards:
    """The cards renumbered, so that each suit's bits rise in the order of play. `unranked` undoes it."""
    return cards if ace == "high" else (cards & ~ACES) << 1 | (cards & ACES) >> 12


def unranked(cards: Cards, ace: Ace) -> Cards:
    return cards if ace == "high" else (cards & PACK - TWOS) >> 1 | (cards & TWOS) << 12


def each(cards: Cards, ace: Ace = "high") -> list[Card]:
    """The single cards of a set, by suit and then upward."""
    if ace == "low":
        return [Card(unranked(card, ace)) for card in each(ranked(cards, ace))]
    found = []
    while cards:
        found.append(Card(cards & -cards))
        cards &= cards - 1
    return found


def code(card: Card) -> str:
    """A card as it is typed: qd."""
    return RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[suit_of(card)]


def long_name(card: Card) -> str:
    """A card as JSON has it: queen-diamonds."""
    return f"{RANK_WORDS[rank_of(card)]}-{SUIT_WORDS[suit_of(card)]}"


def spoken_name(card: Card) -> str:
    """A card as it is said: queen of diamonds."""
    return long_name(card).replace("-", " of ")


def rank_label(card: Card) -> str:
    return RANK_LETTERS[rank_of(card)].upper().replace("T", "10")


def label(card: Card) -> str:
    """A card as it is shown: Q♦."""
    return rank_label(card) + SUIT_SYMBOLS[suit_of(card)]


def grouped(cards: Cards) -> str:
    """Cards as they are typed, suit by suit: 38c 25qh."""
    return " ".join(
        "".join(code(card)[0] for card in each(cards & suit)) + letter
        for suit, letter in zip(SUITS, SUIT_LETTERS, strict=True)
        if cards & suit
    )


def sorted_hand(cards: Cards, ace: Ace = "high") -> list[str]:
    """Cards as they are shown, a text for each suit: 3♣ 8♣, then 2♥ 5♥ Q♥."""
    return [" ".join(map(label, each(cards & suit, ace))) for suit in SUITS if cards & suit]


def suit_names(cards: Cards) -> list[str]:
    """The names of the suits among these cards: clubs, hearts."""
    return [word for word, suit in zip(SUIT_WORDS, SUITS, strict=True) if suit & cards]


def _words(text: str) -> list[str]:
    return _BETWEEN_WORDS.split(text.lower().translate(_SYMBOLS).strip())


def spelled_cards(text: str) -> list[Card] | None:
    """The cards that the text names, repeats included, or None if it is anything else."""
    letters = "".join(_LETTERS_OF_WORD.get(word, word.replace("10", "t")) for word in _words(text))
    if not _GROUPS.fullmatch(letters):
        return None
    return [BY_CODE[rank + suit] for ranks, suit in _GROUP.findall(letters) for rank in ranks]


def spelled_card(text: str) -> Card | None:
    cards = spelled_cards(text)
    return cards[0] if cards and len(cards) == 1 else None


def spelled_suit(text: str) -> Cards | None:
    word = " ".join(_words(text))
    letter = _SUIT_OF_WORD.get(word, word)
    return SUITS[SUIT_LETTERS.index(letter)] if len(letter) == 1 and letter in SUIT_LETTERS else None


def spelled_rank(text: str) -> int | None:
    """The rank that the text names, from 0 for the two. None for any other text."""
    word = text.lower().strip()
    letter = _RANK_OF_WORD.get(word, word)
    return RANK_LETTERS.index(letter) if len(letter) == 1 and letter in RANK_LETTERS else None


def read_hand(text: str) -> Cards:
    """A private hand. Its errors repeat nothing that was typed, since the others can read them."""
    cards = spelled_cards(text)
    if cards is None:
        raise Refusal(
            "Those words are not all cards.",
            "For each suit type its ranks (2-9, t, j, q, k, a), then c, d, h or s.",
        )
    if len(set(cards)) < len(cards):
        raise Refusal("One card is named twice.", "Type the hand again, each card once.")
    return sum(cards)
