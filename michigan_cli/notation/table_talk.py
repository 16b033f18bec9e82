"""Table talk: a plain sentence at the prompt, as the commands that it means or the question that it asks.

Every word must be in a phrasing, or nothing is entered. Night files take none of this.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, pairwise
from typing import NoReturn

from michigan_cli.game.cards import spelled_suit, spoken_name
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.requests import Query
from michigan_cli.game.text import echo, fold, listed, slips_for
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.hand_told import commands_for_a_hand, hand_meant
from michigan_cli.notation.hearing import Clause, hear
from michigan_cli.notation.meant import Ask, Occasion, commands_meant, player_of
from michigan_cli.notation.scene import scene_of
from michigan_cli.notation.talk_tokens import (
    ASKING,
    DENIALS,
    DOUBTS,
    PRONOUNS,
    SMALL,
    known_words,
    split_talk,
    tokens_of,
)

_MOST_WORDS = 60
_OF_THE_COMMANDS = re.compile(r'["“”=]|\s--\w')
_ASKS = re.compile(r"\?|, *right\W*$")
_CARD_WORDS = {"ace", "king", "queen", "jack", "clubs", "diamonds", "hearts", "spades", "poker", "kitty"}
_ASKING_ANYWHERE = {"who", "whose", "what", "which", "how", "why", "can", "does", "must", "should"}


def plain_words_as_names(words: Sequence[str], ledger: Ledger) -> bool:
    """Whether a short form may really be a sentence: beside Tom and Nora, "poker to Ann" or "no queen"."""
    roster, seats = ledger.state.roster, ledger.state.table.seats
    plain = [fold(word).rstrip(",") for word in words if roster.exactly(word) is None]
    if any(suit[1:] and spelled_suit(suit) and rank in _CARD_WORDS for suit, rank in pairwise(plain)):
        return True  # "diamond queen" is one pot
    is_spelled_out = any(
        word == "is" or (word.isalpha() and len(word) > 2 and word != "out") for word in plain
    )
    return is_spelled_out and any(word in known_words() and roster.fitting(word, seats) for word in plain)


class Talk:
    """One line, heard at one moment of a night."""

    def __init__(self, line: str, occasion: Occasion) -> None:
        self._line, self._occasion, self._scene = line, occasion, scene_of(occasion.ledger, occasion.today)
        self._words = split_talk(line, self._scene)
        is_talk = len(self._words) <= _MOST_WORDS and not _OF_THE_COMMANDS.search(line)
        self._tokens = tokens_of(self._words, self._scene) if is_talk else []
        self._kinds = [token.kind for token in self._tokens]
        self._unknown = [token.text for token in self._tokens if token.kind in ("UNKNOWN", "THING")]
        self._asks = bool(_ASKS.search(line))
        self._hearing = hear(self._tokens, self._asks, says_now="now" in map(fold, self._words))
        self._readings = self._hearing.readings

    @property
    def is_question(self) -> bool:
        kinds = self._kinds
        return bool(
            self._asks
            or ASKING.intersection(kinds[:1])
            or _ASKING_ANYWHERE.intersection(kinds)
            or ("or" in kinds and not {"NAME", "N"}.intersection(kinds))
            or set(pairwise(kinds)) & {("is", "that"), ("is", "it"), ("do", "we"), ("do", "i"), ("do", "you")}
        )

    @property
    def query(self) -> Query | None:
        is_asked = self._readings and self._readings[0][0].is_question
        return self.query_about(self._readings[0][0].meaning[1:]) if is_asked else None

    def query_about(self, about: str) -> Query | None:
        """That question, with the player, the pots and the hand that the line names.

        None if it lacks one that is needed.
        """
        scene, when, hand = self._scene, self._hearing.when, self._occasion.ledger.state.hand.number
        if when and not when.is_later:
            hand, about = hand_meant(when, hand), about.replace("winning", "out")  # who won hand 2
        player = next((player_of(token, scene) for token in self._tokens if token.kind == "NAME"), None)
        pots = tuple(scene.pot(token.text) for token in self._tokens if token.kind == "POT")
        lacks_a_player = player is None and about in ("score", "stack", "owes")
        return None if lacks_a_player else Query(about, player, pots, hand)

    @property
    def is_entry(self) -> bool:
        """Whether it is wholly understood as something to enter."""
        return self._is_statement and not (self._readings[1:] or self._is_denied)

    @property
    def is_no_short_form(self) -> bool:
        """Whether it has a word that only looks like the start of a name: "the king" is not Theo's."""
        leading = {fold(word) for word in self._words[:-1] if self._scene.roster.exactly(word) is None}
        return bool((PRONOUNS | DENIALS | DOUBTS).intersection(self._kinds) or leading & {"the", "is"})

    @property
    def names_a_card(self) -> bool:
        return "POT" in self._kinds

    @property
    def _is_statement(self) -> bool:
        return bool(self._readings) and not self._readings[0][0].is_question

    @property
    def _is_denied(self) -> bool:
        """Whether the line says that something is not so. To have no cards is to be out, and no denial."""
        said = pairwise([*(kind for kind in self._kinds if kind != "more"), ""])
        return any(kind in DENIALS and (kind, following) != ("no", "cards") for kind, following in said)

    def commands(self, ask: Ask) -> list[str]:
        return self._commands_of(self._readings[0], ask)

    def _commands_of(self, clauses: Sequence[Clause], ask: Ask) -> list[str]:
        # "Dad got the queen, not Sue" corrects, but "nobody bids" does not.
        corrects = self._hearing.corrects or (self._is_denied and clauses[0].meaning != "no keep")
        write = commands_for_a_hand if clauses[0].is_of_a_hand else commands_meant
        return write(clauses, self._hearing.when, corrects, self._occasion, ask)

    # A line that is not entered

    @cached_property
    def offers(self) -> list[str]:
        """What it may mean, if all of it is used: as it is, as a statement, or with one slip put right."""
        found: list[str] = []
        for talk in [self] if self._is_statement else self._variants():
            if talk._is_statement:
                for reading in talk._readings:
                    with suppress(Refusal):
                        found.append(", then ".join(talk._commands_of(reading, _ask_nothing)))
        return list(dict.fromkeys(found))

    def _variants(self) -> Iterator["Talk"]:
        if self._asks and not self._unknown:
            yield Talk(_ASKS.sub(" ", self._line), self._occasion)
        if len(self._unknown) == 1 and not self._asks:
            slip, names = self._unknown[0], map(self._scene.roster.name, self._scene.table.seats)
            for near in slips_for(slip, [*names, *(known_words() | _CARD_WORDS) - DENIALS - SMALL]):
                yield Talk(" ".join(near if word == slip else word for word in self._words), self._occasion)

    def not_understood(self) -> Misuse:
        hint = f"Did you mean {listed(self.offers[:3], 'or')}?" if self.offers else self._how_to_say_it()
        return Misuse(f"That was not understood, and nothing was entered. {self._why_not()}".strip(), hint)

    def _why_not(self) -> str:
        if pronouns := [word for word in self._words if fold(word) in PRONOUNS.intersection(self._kinds)]:
            return f"{echo(pronouns[0])} could be anyone."
        if self._is_denied:
            return "It says what did not happen."
        if DOUBTS.intersection(self._kinds):
            return "It sounds unsure."
        if self.is_question:
            return "It sounds like a question."
        if self._unknown:
            return f"{echo(self._unknown[0])} does not fit."
        return "It can be read in two ways." if self._readings[1:] else ""

    def _how_to_say_it(self) -> str:
        table, name = self._scene.table, fold(self._scene.roster.name(self._scene.table.seats[-1]))
        cards = (spoken_name(pot.cards[0]) for pot in table.rules.pots if pot.kind == "card")
        examples = [*(f"{name} got the {card}" for card in islice(cards, 1)), f"{name} is out"]
        return f"Say what happened, like {listed(map(echo, examples), 'or')}. Or type help."


def _ask_nothing(question: str, read: Callable[[str], object]) -> NoReturn:
    raise Refusal(question, "")
