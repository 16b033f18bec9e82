"""The five kinds of pot, and the ways that people spell them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from michigan_cli.game import cards
from michigan_cli.game.cards import RANK_LETTERS, SUIT_WIDTH, Card, Cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_POTS
from michigan_cli.game.text import echo, fold, listed

PotKind = Literal["card", "set", "run", "poker", "kitty"]

_DASH = re.compile(r"\s*[-–—]\s*")
_EXAMPLE = "like pots=ah,kh+qh,8-9-10,poker,kitty"


class Pot(NamedTuple):
    kind: PotKind
    cards: tuple[Card, ...] = ()  # of a card or a set
    ranks: tuple[int, ...] = ()  # of a run, upward from 0 for the two

    @property
    def is_card_pot(self) -> bool:
        return bool(self.cards or self.ranks)

    @property
    def mask(self) -> Cards:
        """The cards of a card or a set."""
        return sum(self.cards)

    @property
    def ways(self) -> tuple[Cards, ...]:
        """Each set of cards that wins it: one for a card or a set, and one in each suit for a run."""
        return _ways(self)

    @property
    def code(self) -> str:
        """The pot as it is typed: qd, kh+qh, 8-9-10, poker"""
        return "+".join(map(cards.code, self.cards)) or self._run_or_kind

    @property
    def key(self) -> str:
        """The pot as JSON has it: queen-diamonds, king-hearts+queen-hearts, 8-9-10, poker"""
        return "+".join(map(cards.long_name, self.cards)) or self._run_or_kind

    @property
    def label(self) -> str:
        """The pot as it is shown: Q♦, K♥+Q♥, J-Q-K, Poker"""
        return "+".join(map(cards.label, self.cards)) or self._run_or_kind.title()

    @property
    def _run_or_kind(self) -> str:
        return "-".join(RANK_LETTERS[rank].replace("t", "10") for rank in self.ranks) or self.kind


POKER, KITTY = Pot("poker"), Pot("kitty")
_BY_WORD = {"poker": POKER, "pot": POKER, "kitty": KITTY, "jackpot": KITTY, "rummoli": KITTY}


@cache
def _ways(pot: Pot) -> tuple[Cards, ...]:
    if pot.ranks:
        clubs = sum(1 << rank for rank in pot.ranks)
        return tuple(clubs << SUIT_WIDTH * suit for suit in range(4))
    return (pot.mask,) if pot.cards else ()


def spellings(pot: Pot) -> list[str]:
    """Ways to write a pot, for when one of them is also a player's name."""
    return [pot.key, pot.code, *(word for word, meant in _BY_WORD.items() if meant == pot)]


def _ranks(words: Sequence[str]) -> tuple[int, ...]:
    ranks = [cards.spelled_rank(word) for word in words]
    return () if None in ranks else tuple(rank for rank in ranks if rank is not None)


@lru_cache(maxsize=256)
def spelled_pot(text: str) -> Pot | None:
    """The pot that the text spells out in full, at any table."""
    if fold(text) in _BY_WORD:
        return _BY_WORD[fold(text)]
    parts = [cards.spelled_card(part) for part in text.split("+")]
    found = tuple(card for card in parts if card)
    if len(set(found)) == len(parts) <= 3:
        return Pot("set" if found[1:] else "card", found)
    ranks = _ranks(_DASH.split(text))
    in_a_row = 2 <= len(ranks) <= 5 and ranks == tuple(range(ranks[0], ranks[0] + len(ranks)))
    return Pot("run", ranks=ranks) if in_a_row else None


def read_pots(text: str) -> tuple[Pot, ...]:
    """The pots of a table, from the value of the house rule."""
    hint = f"Type 1 to {MAX_POTS} different pots with commas, {_EXAMPLE}."
    pots = []
    for word in text.split(","):
        pot = spelled_pot(word.strip())
        if pot is None:
            raise Refusal(f"{echo(word)} is not a pot: {_why_no_pot(word)}.", hint)
        pots.append(pot)
    if len({pot.ways or pot for pot in pots}) < len(pots):
        raise Refusal("The same pot is named twice.", hint)
    if len(pots) > MAX_POTS:
        raise Refusal(f"{len(pots)} pots are too many.", hint)
    return tuple(pots)


def _why_no_pot(word: str) -> str:
    if "+" in word:
        return "a set is 2 or 3 different cards"
    if len(_ranks(_DASH.split(word))) > 1:
        return "a run is 2 to 5 ranks in a row, upward"
    return "it is not a card, a set, a run, poker or kitty"


@lru_cache(maxsize=512)
def fitting_pots(text: str, pots: tuple[Pot, ...], lone_letter: bool = False) -> tuple[Pot, ...]:
    """The pots of this table that the text could mean.

    A lone letter is more likely the start of a name, so it is a rank only where that is asked for.
    """
    word = fold(text)
    if len(word) == 1 and word.isalnum() and not lone_letter:
        return ()
    if spelled := spelled_pot(text):
        same = tuple(pot for pot in pots if (pot.ways or pot) == (spelled.ways or spelled))
        if same or spelled.kind != "run":
            return same
    if word in ("run", "pair"):
        return tuple(pot for pot in pots if (pot.ranks if word == "run" else pot.kind == "set"))
    suit = cards.spelled_suit(text) if not (len(word) == 1 and word.isalpha()) else None
    ranks = sorted(_ranks(_DASH.split(word)) or _ranks(word.replace("10", "t")))
    return tuple(
        pot
        for pot in pots
        if (pot.kind == "card" and suit and pot.mask & suit)
        or (pot.cards and sorted(map(cards.rank_of, pot.cards)) == ranks)
    )


def looks_like_pot(text: str) -> bool:
    """Whether the text names a pot of some table: in full, or by a rank, a suit or a kind."""
    word = fold(text)
    if len(word) == 1 and word.isalnum():
        return False
    by_part = cards.spelled_rank(word) is not None or cards.spelled_suit(text) is not None
    return bool(spelled_pot(text)) or by_part or word in ("run", "pair", "kq", "k-q", "king-queen")


def read_pot(text: str, pots: tuple[Pot, ...], lone_letter: bool = False) -> Pot:
    fitting = fitting_pots(text, pots, lone_letter)
    if len(fitting) == 1:
        return fitting[0]
    hint = f"Type {listed((pot.code for pot in fitting or pots), 'or')}."
    if fitting:
        raise Refusal(f"{echo(text)} could be {listed((pot.label for pot in fitting), 'or')}.", hint)
    noun = pot_noun(pots)
    what = f"a {noun}" if looks_like_pot(text) or noun == "pot" else "a card"
    raise Refusal(f"{echo(text)} is not {what}: the {noun}s are {listed(pot.label for pot in pots)}.", hint)


def pot_noun(pots: Sequence[Pot]) -> str:
    """What a table calls its pots."""
    return "boodle" if all(pot.kind == "card" for pot in pots) else "pot"
