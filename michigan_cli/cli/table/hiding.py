"""Which part of a typed line may be cards, and a keyboard that never shows, keeps or passes on that part."""

import re
import string
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import NamedTuple

from rich.text import Text

from michigan_cli.cli.drawing.board import run_pieces
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.keyboard import Keyboard
from michigan_cli.cli.session import Session
from michigan_cli.game.cards import RANK_WORDS, SUIT_WORDS, spelled_cards, spelled_suit
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import fitting_pots
from michigan_cli.game.text import ESCAPE, printable
from michigan_cli.night.views import SeatView
from michigan_cli.wording.table import wait_for_cards
from michigan_cli.wording.voice import Said

LEAVING = ("quit", "exit")
HELPING = ("help", "?")


def table_commands(session: Session) -> tuple[str, ...]:
    return (*session.commands(), *LEAVING, *HELPING)


def command_of(typed: str, commands: Collection[str]) -> str | None:
    """The command that a line starts with. Its name wins over every other reading of the line."""
    first = next((word for word in typed.lower().split()[:2] if word != "michigan"), "")
    return first if first in commands else None


HIDDEN = "(hidden)"
HAS_CARDS = "That line seems to name cards, so it is hidden and nothing was entered."
_WORD = re.compile(r"[^\s,;=\"“”]+")
_HEAD = re.compile(r"\s*(?:michigan\s+)?\S*\s*", re.IGNORECASE)
_OPTION = re.compile(r"--night\s+\S+|(?<=\s)-\S+", re.IGNORECASE)
_INITIALS = re.compile("[a-zA-Z]{2}")
_CARD_LETTERS = re.compile("[tjqkacdhs]*")
# Near enough to a hand, slips included: 25qh, 25qx, h25, ajqhh, q♥
_LIKE_CARDS = re.compile(r"[0-9][tjqkacdhs]|^[cdhs][0-9]|[♣♦♥♠♧♢♡♤❤]|^[tjqka]{2,}[cdhs]|^[tjqka][cdhs].?$")
_STARTS_AS_CARDS = re.compile(rf"[tjqka]*(?:10|[2-9])[2-9tjqka]*[cdhs]|(?:{'|'.join(RANK_WORDS)})-[cdhso]")
_PLAIN_WORDS = ("the", "ask", "thats")  # which those would take for a hand, or for a slip in one
_COURT = frozenset(RANK_WORDS[-4:])
_ASKS = re.compile(r"\s*(who|what|which|how|is|are|does|can|may|must)\b", re.IGNORECASE)
# House rules name cards, and 25c is money.
_NOT_CARDS = re.compile(r"\b(?:pots|boodles|chip-value)[ =]\S+|(?<=^paid )\D* \d+c$", re.IGNORECASE)
_TAKE_CARDS = ("holds", "lead")
_NAME_POTS = (None, "claim", "late", "settle", "stake", "penalty", "adjust", "count", "end", "fix")
_TAKE_NEW_NAMES = ("new", "join", "rename")
_TAKE_ANY_WORD = (
    *("set", "rules", "penalty", "adjust", "paid", "owes", "season", "simulate"),
    *("use", "delete", "restore", "check", "import", "export", "report", *_TAKE_NEW_NAMES),
)
_FEWEST_IN_A_HAND = 3


class Hiding(NamedTuple):
    commands: tuple[str, ...]
    view: SeatView | None = None

    @property
    def alone(self) -> bool:
        """Whether this is `play`, where the only person sees their cards anyway."""
        return self.view is not None and self.view.viewer is not None

    @property
    def has_secrets(self) -> bool:
        return not self.alone and self.view is not None and self.view.phase.by_cards

    def command(self, typed: str) -> str | None:
        return command_of(typed, self.commands)

    def shown(self, typed: str) -> int:
        """How many of its first characters may be seen. It is asked after every key."""
        command, head = self.command(typed), _head(typed)
        if self.alone:
            return len(typed)
        if command == "holds":
            return head + self._name_length(typed[head:])
        if command is None and self.view and self.view.phase.what == "holds":
            return len(typed) if self._starts_a_command(typed) else 0
        if self.has_cards(typed):
            return head if command else 0
        return len(typed)

    def check(self, typed: str) -> None:
        """Refuses a line that could give cards away.

        Any other command could repeat its words, in an answer or in an error. So could an option.
        """
        if self.command(typed) in _TAKE_CARDS:
            options = (word for word in _OPTION.findall(typed) if word[1] == "-" or not spelled_cards(word))
            is_risky = any(map(self._is_like_cards, _words(" ".join(options))))  # but -4d takes a card out
        else:
            is_risky = self.has_cards(typed)
        if is_risky and not self.alone:
            raise Refusal(HAS_CARDS, "A hand goes after holds NAME, and one card after lead.")

    def answer_has_cards(self, typed: str) -> bool:
        """Whether the answer to a command's own question has cards in it. A pot is a fair answer there."""
        return not self.alone and self.has_cards(f"claim {typed}")

    def has_cards(self, typed: str) -> bool:
        command = self.command(typed)
        words = _words(_NOT_CARDS.sub("", typed)[_head(typed) if command else 0 :])
        words = [word for word in words if word.lower() not in _PLAIN_WORDS]
        if self.view is None or not self.has_secrets:
            # With nothing hidden yet, only a first hand under a mistyped `holds` is a secret.
            named = {card for word in words if not self._is_pot(word) for card in spelled_cards(word) or ()}
            return command in (None, "lead") and len(named) >= _FEWEST_IN_A_HAND
        names_pots = command in _NAME_POTS and (command is not None or not self.view.by_cards)
        words = [word for word in words if self.view.roster.exactly(word) is None]
        rest = [word for word in words if not (names_pots and self._is_pot(word))]
        # "Is the ace high?" gives nothing away, unless it has a suit too.
        if (
            command is None
            and _ASKS.match(typed)
            and not any(word[1:] and spelled_suit(word) for word in rest)
        ):
            rest = [word for word in rest if word.lower() not in _COURT]
        if command is None and _COURT.intersection(map(str.lower, rest)):
            return True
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
        """Whether a card is spelled over several words, like queen of hearts or 25q h."""
        for ranks, begun in pairwise(word.lower() for word in words if word and word.lower() != "of"):
            suit = next((word for word in SUIT_WORDS if word.startswith(begun)), begun)
            is_claim = names_pots and (self._is_pot(f"{ranks} {suit}") or self._starts_a_name(begun))
            if spelled_suit(suit) and spelled_cards(f"{ranks} {suit}") and not is_claim:
                return True
        return False

    def _is_pot(self, word: str) -> bool:
        return bool(self.view and fitting_pots(word, self.view.rules.pots))

    def _starts_a_command(self, typed: str) -> bool:
        start = typed.strip().lower()
        return not _CARD_LETTERS.fullmatch(start) and any(name.startswith(start) for name in self.commands)

    def _starts_a_name(self, word: str) -> bool:
        return bool(self.view and self.view.roster.fitting(word, self.view.seats))

    def _name_length(self, rest: str) -> int:
        word = re.match(r"(\S*)\s*", rest)
        assert word is not None
        is_name = self._starts_a_name(word[1].strip('"')) and not spelled_cards(word[1])
        return word.end() if is_name else 0


def _words(typed: str) -> list[str]:
    return [word.strip(string.punctuation) for word in _WORD.findall(typed)]


def _head(typed: str) -> int:
    """The length of the line up to the end of the command's name."""
    head = _HEAD.match(typed)
    return head.end() if head else 0


class Redraw(Exception):
    """Raised in place of a line when the screen is out of date."""


class TableKeyboard(Keyboard):
    def __init__(self, session: Session) -> None:
        super().__init__(session.err)
        self.rule = Hiding(table_commands(session))
        self._put_back: str | None = None
        self.runs_called = 0  # since the last line
        self.cards_to_lay = False  # the last of those runs has real cards

    @property
    def has_more(self) -> bool:
        """Whether the next line was typed or pasted already."""
        return self._put_back is not None

    def put_back(self, line: str) -> None:
        self._put_back = line

    def read_command(self, prompt: str, has_changed: Callable[[], bool]) -> str | None:
        line, self._put_back = self._put_back, None
        return line or self._line(prompt, is_command=True)

    def forget_runs(self) -> None:
        self.runs_called, self.cards_to_lay = 0, False

    def read(self, prompt: str) -> str | None:
        """The answer to a command's own question, whose error could repeat it."""
        while (typed := self._line(prompt, is_command=False)) and not self.hiding:
            if not self.rule.answer_has_cards(typed):
                break
            self.screen.say(HAS_CARDS, "yellow")
        return typed

    def shown(self, typed: str, is_command: bool) -> int:
        if is_command:
            return self.rule.shown(typed)
        return 0 if self.hiding or self.rule.answer_has_cards(typed) else len(typed)

    def echo(self, typed: str, is_command: bool) -> str:
        if typed == ESCAPE:
            return ""
        shown = self.shown(typed, is_command)
        return printable(typed[:shown]) + (HIDDEN if typed[shown:].strip() else "")

    def _line(self, prompt: str, is_command: bool) -> str | None:
        """Reads a line. With cards about, the terminal echoes nothing, and only what is safe is put back."""
        if not (self.echoes and (self.hiding or self.rule.has_secrets)):
            return super().read(prompt)
        if typed := self.read_unechoed(prompt):
            self.screen.write(self.echo(typed, is_command))
        return typed

    def call_run(self, said: Said, canvas: Canvas) -> None:
        """Says a run.

        With real cards, each run waits until they are down. After the last, the next question does.
        """
        view = self.rule.view
        if not (self.on_terminal and view):
            super().call_run(said, canvas)
            return
        if self.cards_to_lay:
            self._wait()
        marked = [card for player, card in said.run if not view.roster.is_computer(player)]
        self.runs_called += 1
        self.cards_to_lay = bool(marked) and not view.program_deals
        self._call(run_pieces(canvas, said, () if canvas.in_sentences else marked), canvas)

    def _wait(self) -> None:
        with self.unseen():
            self.read(wait_for_cards("Enter", are_marked=not self.screen.in_sentences))

    def _call(self, pieces: list[Text], canvas: Canvas) -> None:
        canvas.write(Text().join(pieces))
