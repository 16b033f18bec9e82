"""Which part of a typed line may be cards. That part is never shown, kept, or handed to an error message."""

import re
import string
from itertools import pairwise
from typing import NamedTuple

from michigan_cli.cli.table.lines import command_of
from michigan_cli.game.cards import RANK_WORDS, SUIT_WORDS, spelled_cards, spelled_suit
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import fitting_pots
from michigan_cli.ledger.secrecy import has_secrets
from michigan_cli.ledger.state import State

HAS_CARDS = "That line seems to name cards, so it is hidden and nothing was entered."
_WORD = re.compile(r"[^\s,;=\"“”]+")
_HEAD = re.compile(r"\s*(?:michigan\s+)?\S*\s*", re.IGNORECASE)
_OPTION = re.compile(r"--night\s+\S+|(?<=\s)-\S+", re.IGNORECASE)
_INITIALS = re.compile("[a-zA-Z]{2}")
_CARD_LETTERS = re.compile("[tjqkacdhs]*")
# Near enough to a hand, slips included: 25qh, 25qx, h25, ajqhh, q♥
_LIKE_CARDS = re.compile(r"[0-9][tjqkacdhs]|^[cdhs][0-9]|[♣♦♥♠♧♢♡♤❤]|^[tjqka]{2,}[cdhs]|^[tjqka][cdhs].?$")
_STARTS_AS_CARDS = re.compile(rf"[tjqka]*(?:10|[2-9])[2-9tjqka]*[cdhs]|(?:{'|'.join(RANK_WORDS)})-[cdhso]")
# House rules name cards, and 25c is money.
_NOT_CARDS = re.compile(r"\b(?:pots|boodles|chip-value)[ =]\S+|(?<=^paid )\D* \d+c$", re.IGNORECASE)
_TAKE_CARDS = ("holds", "lead")
_NAME_POTS = (None, "claim", "late", "settle", "stake", "penalty", "adjust", "count", "end")
_TAKE_NEW_NAMES = ("new", "join", "rename")
_TAKE_ANY_WORD = (
    *("set", "rules", "penalty", "adjust", "paid", "owes", "season", "simulate"),
    *("use", "delete", "restore", "check", "import", "export", "report", *_TAKE_NEW_NAMES),
)
_FEWEST_IN_A_HAND = 3


class Hiding(NamedTuple):
    commands: tuple[str, ...]
    state: State | None = None
    hand_asked: bool = False  # the question is for a hand, so anything else is the exception
    alone: bool = False  # in `play`, where the only person sees their cards anyway

    @property
    def has_secrets(self) -> bool:
        return not self.alone and self.state is not None and has_secrets(self.state)

    def command(self, typed: str) -> str | None:
        return command_of(typed, self.commands)

    def shown(self, typed: str) -> int:
        """How many of its first characters may be seen. It is asked after every key."""
        command, head = self.command(typed), _head(typed)
        if self.alone:
            return len(typed)
        if command == "holds":
            return head + self._name_length(typed[head:])
        if command is None and self.hand_asked:
            return len(typed) if self._starts_a_command(typed) else 0
        if self.has_cards(typed):
            return head if command else 0
        return len(typed)

    def check(self, typed: str) -> None:
        """Any other command could repeat its words, in an answer or in an error. So could an option."""
        if self.command(typed) in _TAKE_CARDS:
            is_risky = any(map(self._is_like_cards, _words(" ".join(_OPTION.findall(typed)))))
        else:
            is_risky = self.has_cards(typed)
        if is_risky and not self.alone:
            raise Refusal(HAS_CARDS, "A hand goes after holds NAME, and one card after lead.")

    def answer_has_cards(self, typed: str) -> bool:
        """At a command's own question, where a pot is a fair answer."""
        return not self.alone and self.has_cards(f"claim {typed}")

    def has_cards(self, typed: str) -> bool:
        command = self.command(typed)
        words = _words(_NOT_CARDS.sub("", typed)[_head(typed) if command else 0 :])
        if self.state is None or not self.has_secrets:
            # With nothing hidden yet, only a first hand under a mistyped `holds` is a secret.
            named = {card for word in words if not self._is_pot(word) for card in spelled_cards(word) or ()}
            return command in (None, "lead") and len(named) >= _FEWEST_IN_A_HAND
        names_pots = command in _NAME_POTS and (command is not None or not self.state.hand.by_cards)
        words = [word for word in words if self.state.roster.exactly(word) is None]
        rest = [word for word in words if not (names_pots and self._is_pot(word))]
        if command in _TAKE_ANY_WORD:
            cards = [word for word in rest if spelled_cards(word) or _STARTS_AS_CARDS.match(word.lower())]
            # KC may be someone who joins.
            if cards[1:] or (cards and not (command in _TAKE_NEW_NAMES and _INITIALS.fullmatch(cards[0]))):
                return True
        elif any(map(self._is_like_cards, rest)):
            return True
        return self._has_a_card_apart(words, names_pots)

    def _is_like_cards(self, word: str) -> bool:
        is_near = _LIKE_CARDS.search(word.lower()) or _STARTS_AS_CARDS.match(word.lower())
        return bool(spelled_cards(word) or (is_near and not self._starts_a_name(word)))

    def _has_a_card_apart(self, words: list[str], names_pots: bool) -> bool:
        """queen of hearts, or 25q h"""
        for ranks, begun in pairwise(word.lower() for word in words if word and word.lower() != "of"):
            suit = next((word for word in SUIT_WORDS if word.startswith(begun)), begun)
            is_claim = names_pots and (self._is_pot(f"{ranks} {suit}") or self._starts_a_name(begun))
            if spelled_suit(suit) and spelled_cards(f"{ranks} {suit}") and not is_claim:
                return True
        return False

    def _is_pot(self, word: str) -> bool:
        return bool(self.state and fitting_pots(word, self.state.table.rules.pots))

    def _starts_a_command(self, typed: str) -> bool:
        start = typed.strip().lower()
        return not _CARD_LETTERS.fullmatch(start) and any(name.startswith(start) for name in self.commands)

    def _starts_a_name(self, word: str) -> bool:
        return bool(self.state and self.state.roster.fitting(word, self.state.table.seats))

    def _name_length(self, rest: str) -> int:
        word = re.match(r"(\S*)\s*", rest)
        assert word is not None
        is_name = self._starts_a_name(word[1].strip('"')) and not spelled_cards(word[1])
        return word.end() if is_name else 0


def _words(typed: str) -> list[str]:
    return [word.strip(string.punctuation) for word in _WORD.findall(typed)]


def _head(typed: str) -> int:
    """Up to the end of the command's name."""
    head = _HEAD.match(typed)
    return head.end() if head else 0
