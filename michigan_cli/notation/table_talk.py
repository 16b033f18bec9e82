"""Table talk: a plain sentence at the prompt, as the commands that it means or the question that it asks.

Every word must be in a phrasing, or nothing is entered. Night files take none of this.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NoReturn

from michigan_cli.game.cards import spelled_suit
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.requests import Query
from michigan_cli.game.text import echo, fold, listed, slips_for
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.hearing import Clause, hear
from michigan_cli.notation.meant import COUNTS, MAY_WAIT, Ask, Occasion, commands_meant, hand_meant, player_of
from michigan_cli.notation.phrasings import OF_A_HAND
from michigan_cli.notation.scene import scene_of
from michigan_cli.notation.talk_tokens import (
    ASKING,
    DENIALS,
    DOUBTS,
    PRONOUNS,
    known_words,
    split_talk,
    tokens_of,
)

_MOST_WORDS = 60
_ALONE = ("undo", "redo", "end", "misdeal", "count", "rename")  # which no other entry may share a line with
_ABOUT_ANY_HAND = ("?dealer", "?won", "?out", "?winning")
_ASKING_ANYWHERE = {"who", "whose", "what", "which", "how", "why", "can", "does", "must", "should"}


def plain_words_as_names(words: Sequence[str], ledger: Ledger) -> bool:
    """Whether a short form may really be a sentence: beside Tom and Nora, "poker to Ann" or "no queen"."""
    roster, seats = ledger.state.roster, ledger.state.table.seats
    if any(
        spelled_suit(suit) and suit[1:] and rank in _CARD_WORDS
        for suit, rank in pairwise(word.lower().rstrip(",") for word in words)
    ):
        return True  # "diamond queen" is one pot
    spelled_out = [
        word for word in words if word[1:] and word.lower() != "out" and roster.exactly(word) is None
    ]
    if not any(word.isalpha() and word[2:] for word in spelled_out) and "is" not in spelled_out:
        return False
    return any(
        fold(word) in known_words() and roster.exactly(word) is None and roster.fitting(word, seats)
        for word in words
    )


class Talk:
    """One line, heard at one moment of a night."""

    def __init__(self, line: str, occasion: Occasion) -> None:
        self._line, self._occasion, self._scene = line, occasion, scene_of(occasion.ledger, occasion.today)
        self._words = split_talk(line, self._scene)
        # Quotes and = belong to the commands.
        is_talk = len(self._words) <= _MOST_WORDS and not set(line) & set('"“”=')
        self._tokens = tokens_of(self._words, self._scene) if is_talk else []
        self._hearing = hear(self._tokens, asking="?" in line)
        self._readings = self._best_readings()

    def _best_readings(self) -> list[tuple[Clause, ...]]:
        """Those that make sense, with the fewest clauses. More than one means that the line is unclear."""
        said = (
            tuple(clause for clause in reading if clause.meaning not in ("instead", "no aside"))
            for reading in self._hearing.readings
        )
        fitting = sorted(filter(self._makes_sense, said), key=len)
        by_sense = {
            tuple(clause[:2] for clause in one): one for one in fitting if len(one) == len(fitting[0])
        }
        queries = [one for one in by_sense.values() if one[0].meaning.startswith("?")]
        return queries[:1] or list(by_sense.values())

    def _makes_sense(self, clauses: tuple[Clause, ...]) -> bool:
        meanings, when = {clause.meaning for clause in clauses}, self._hearing.when
        commands = {meaning.removeprefix("no ").split()[0] for meaning in meanings}
        is_later = when is not None and when.meaning in ("next", "after this")
        if not clauses or any(meaning.startswith("?") for meaning in meanings):
            return len(clauses) == 1 and (when is None or clauses[0].meaning in _ABOUT_ANY_HAND)
        if is_later and not commands <= set(MAY_WAIT):
            return False
        of_a_hand = [meaning.removeprefix("no ") in (*OF_A_HAND, "nobody won") for meaning in meanings]
        if not any(of_a_hand):
            return (when is None or is_later) and not (commands & set(_ALONE) and len(meanings) > 1)
        if not all(of_a_hand):
            return False  # or "Cy went out and left Ann with 5" might have Cy leave
        figures = sum(len(clause.all("N")) for clause in clauses if clause.meaning in COUNTS)
        if not figures:
            return not meanings & {"done", "in seat order", "bets follow"}
        if "bets follow" in meanings:
            return meanings <= {"bets follow", "left", "claim"}
        # A figure by itself could be of anything.
        is_of_cards = clauses[0].words & {"cards", "left", "remaining", "count"}
        is_of_earlier = (when or self._hearing.corrects) and not clauses[0].words & {"got", "gets", "get"}
        return bool(figures > 1 or meanings & {"out", "done", "out with"} or is_of_cards or is_of_earlier)

    @property
    def is_question(self) -> bool:
        kinds = [token.kind for token in self._tokens]
        pairs = set(pairwise(kinds))
        return bool(
            "?" in self._line
            or ASKING.intersection(kinds[:1])
            or _ASKING_ANYWHERE.intersection(kinds)
            or ("or" in kinds and not {"NAME", "N"}.intersection(kinds))
            or pairs & {("is", "that"), ("is", "it"), ("do", "we"), ("do", "i"), ("do", "you")}
        )

    @property
    def query(self) -> Query | None:
        is_asked = self._readings and self._readings[0][0].meaning.startswith("?")
        return self.query_about(self._readings[0][0].meaning[1:]) if is_asked else None

    def query_about(self, about: str) -> Query | None:
        """With the player, the pots and the hand that the line names. None if it lacks one that is needed."""
        scene, when, hand = self._scene, self._hearing.when, self._occasion.ledger.state.hand.number
        if when and when.meaning not in ("next", "after this"):
            hand, about = hand_meant(when, hand), about.replace("winning", "out")  # who won hand 2
        player = next((player_of(token, scene) for token in self._tokens if token.kind == "NAME"), None)
        pots = tuple(scene.pot(token.text) for token in self._tokens if token.kind == "POT")
        is_whole = {"score": player is not None, "stack": player is not None, "won": bool(pots)}.get(
            about, True
        )
        return Query(about, player, pots, hand) if is_whole else None

    @property
    def is_entry(self) -> bool:
        """Whether it is wholly understood as something to enter."""
        return self._is_statement and not (self._readings[1:] or self._is_denied or self._is_half_a_hand)

    @property
    def is_barred(self) -> bool:
        """Whether it has a word with which no line enters anything."""
        return any(token.kind in PRONOUNS | DENIALS | DOUBTS for token in self._tokens)

    @property
    def _is_statement(self) -> bool:
        return bool(self._readings) and not self._readings[0][0].meaning.startswith("?")

    @property
    def _is_denied(self) -> bool:
        """To have no cards is to be out, and no denial."""
        kinds = [token.kind for token in self._tokens if token.kind != "more"]
        said = pairwise([*kinds, ""])
        return any(kind in DENIALS and (kind, following) != ("no", "cards") for kind, following in said)

    @property
    def _is_half_a_hand(self) -> bool:
        """With two seats, the remark "Ann has 1 card left" would be all that `settle` needs."""
        (first, *more), heard = self._readings[0], self._hearing
        is_a_remark = first.meaning == "left" and not (more or heard.when or heard.corrects)
        return is_a_remark and len(self._scene.table.seats) == 2 and first.all("N")[0].text != "0"

    def commands(self, ask: Ask) -> list[str]:
        return self._commands_of(self._readings[0], ask)

    def _commands_of(self, clauses: Sequence[Clause], ask: Ask) -> list[str]:
        heard = self._hearing
        # "Dad got the queen, not Sue" corrects, but "nobody bids" does not.
        is_correction = heard.corrects or (self._is_denied and clauses[0].meaning != "no keep")
        return commands_meant(clauses, heard.when, is_correction, self._occasion, ask)

    # A line that is not entered

    def offers(self) -> list[str]:
        """What it may mean, if all of it is used: as it is, as a statement, or with one slip put right."""
        found: list[str] = []
        for talk in [self] if self._is_statement else self._variants():
            for reading in talk._readings if talk._is_statement else ():
                with suppress(Refusal):
                    found.append(", then ".join(talk._commands_of(reading, _ask_nothing)))
        return list(dict.fromkeys(found))

    def _variants(self) -> Iterator["Talk"]:
        unknown = [token.text for token in self._tokens if token.kind in ("UNKNOWN", "THING")]
        lines = [self._line.replace("?", " ")] if "?" in self._line and not unknown else []
        if len(unknown) == 1 and "?" not in self._line:
            names = map(self._scene.roster.name, self._scene.table.seats)
            for near in slips_for(unknown[0], [*names, *(known_words() | _CARD_WORDS) - DENIALS]):
                lines.append(" ".join(near if word == unknown[0] else word for word in self._words))
        return (Talk(line, self._occasion) for line in lines)

    def not_understood(self) -> Misuse:
        """Why nothing was entered."""
        kinds, offers = [token.kind for token in self._tokens], self.offers()
        unknown = [token.text for token in self._tokens if token.kind in ("UNKNOWN", "THING")]
        hint = f"Did you mean {listed(offers[:3], 'or')}?" if offers else self._how_to_say_it()
        if pronoun := next(
            (word for word in self._words if fold(word) in PRONOUNS.intersection(kinds)), None
        ):
            why = f"{echo(pronoun)} could be anyone"
        elif self._is_denied:
            why = "it has a denial"
        elif DOUBTS.intersection(kinds):
            why = "it has a doubt"
        elif self.is_question:
            why = "it is a question"
        elif unknown:
            why = f"{echo(unknown[0])} is no player and no word that is known"
        else:
            why = "it has two readings" if self._readings[1:] else "it is no entry that is known"
        return Misuse(f"That was not understood: {why}. Nothing was entered.", hint)

    def _how_to_say_it(self) -> str:
        table, name = self._scene.table, fold(self._scene.roster.name(self._scene.table.seats[-1]))
        won = f"{name} got {table.rules.card_pots[0].code}, or " if table.rules.card_pots else ""
        return f"Say what happened, with names, like: {won}{name} is out. Or type help."


_CARD_WORDS = {"ace", "king", "queen", "jack", "clubs", "diamonds", "hearts", "spades", "poker", "kitty"}


def _ask_nothing(question: str, read: Callable[[str], object]) -> NoReturn:
    raise Refusal(question, "")
