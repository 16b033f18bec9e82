"""The commands that the clauses of a sentence mean, written as one would type them."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeVar

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, read_name
from michigan_cli.game.pots import Pot
from michigan_cli.game.requests import Pay, Show, Strike
from michigan_cli.game.text import choose, counted, echo, fold, listed, read_whole
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.hearing import Clause
from michigan_cli.notation.patterns import Token
from michigan_cli.notation.scene import Scene, scene_of
from michigan_cli.notation.talk_tokens import DENIALS, PRONOUNS
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.notation.words import in_digits, quote
from michigan_cli.notation.writing import Spelling, command_for

Reply = TypeVar("Reply")

_ADDS_UP: dict[str, tuple[type[e.Entry], ...]] = {
    "rebuy": (e.Rebuy,),
    "lend": (e.Lend,),
    "penalty": (e.Penalty, e.Fine),
}
_CENTS_IN = {"dollars": 100, "quarter": 25, "dime": 10, "nickel": 5, "cents": 1}


class Ask(Protocol):
    def __call__(self, question: str, read: Callable[[str], Reply]) -> Reply:
        """Asks for a name or a figure that was not said."""


class Occasion(NamedTuple):
    """When a line is said."""

    ledger: Ledger
    today: date
    is_over: bool  # also of a night that nobody ended
    follows_an_entry: bool  # the line before it entered something, or there was none
    due: Callable[[], Sequence[Pay]]  # the payments that are listed for tonight


def commands_meant(
    clauses: Sequence[Clause], when: Clause | None, corrects: bool, occasion: Occasion, ask: Ask
) -> list[str]:
    """The commands for clauses that are not about what happened in a hand."""
    _check_follows(clauses[0].meaning.split()[0], corrects, occasion)
    option = " --next" if waits(when, occasion.ledger, ask) else ""
    sentence = Sentence(scene_of(occasion.ledger, occasion.today), ask)
    return list(
        dict.fromkeys(line + option for clause in clauses for line in sentence.commands(clause, occasion))
    )


def _check_follows(command: str, corrects: bool, occasion: Occasion) -> None:
    """Refuses a sentence whose meaning turns on the line before it."""
    if command == "undo" and not occasion.follows_an_entry:
        raise Refusal("The last line entered nothing.", "To take back the entry before it.", Strike())
    last = occasion.ledger.journal.records[-1]
    if (
        corrects
        and isinstance(last.entry, _ADDS_UP.get(command, ()))
        and occasion.ledger.journal.stands(last.number)
    ):
        cause = f"That could put the last {command} right, or be another. Nothing was entered."
        raise Refusal(cause, "Say it again plainly. If the last one was wrong, first take it back.", Strike())


def waits(when: Clause | None, ledger: Ledger, ask: Ask) -> bool:
    """Whether a change waits for the next hand.

    Until a hand has an entry, "next hand" may be said before its deal or in the middle of it.
    """
    hand = ledger.state.hand
    if not (when and when.is_later):
        return False
    if when.meaning == "after this" or hand.open:
        return True
    return one_of_two(ask, "From which hand", hand.number) > hand.number


def one_of_two(ask: Ask, question: str, first: int) -> int:
    numbers = str(first), str(first + 1)
    return ask(f"{question}: {first} or {first + 1}?", lambda text: int(choose(text, numbers, "one of them")))


def player_of(token: Token, scene: Scene) -> PlayerId:
    if token.kind == "dealer":
        return scene.table.dealer
    seated = [player for player in token.players if player in scene.table.seats] or token.players
    if seated[1:]:
        raise Refusal(
            f"{echo(token.text)} could be {scene.roster.listed(seated, 'or')}.", "Type more of the name."
        )
    return seated[0]


def _newcomer(text: str) -> str:
    if fold(text) in (*DENIALS, *PRONOUNS, "no one"):
        raise Refusal(f"{echo(text)} is no name.", "Type their name.")
    return read_name(text)


class Sentence:
    """The reader of what was said. It reads each clause's slots, and asks for those that were left out."""

    def __init__(self, scene: Scene, ask: Ask) -> None:
        self.scene, self.ask, self.spelling = scene, ask, Spelling(scene.roster.names, short=True)

    def players(self, clause: Clause, slot: str) -> list[PlayerId]:
        return list(dict.fromkeys(player_of(token, self.scene) for token in clause.all(slot)))

    def players_or_ask(self, clause: Clause, slot: str, question: str) -> list[PlayerId]:
        return self.players(clause, slot) or [self.ask(question, self.scene.player)]

    def one_player(self, clause: Clause, slot: str, question: str) -> PlayerId:
        first, *more = self.players_or_ask(clause, slot, question)
        if more:
            raise Refusal(
                f"That names {self.scene.roster.listed([first, *more])} for one thing.", "Name one."
            )
        return first

    def figure(self, clause: Clause, question: str) -> int:
        figures = {int(token.text) for token in clause.all("N")} | (
            {1} if "single" in clause.words else set()
        )
        if len(figures) > 1:
            raise Refusal("That gives two figures for one thing.", "Say it again, with one.")
        return (
            figures.pop()
            if figures
            else self.ask(question, lambda text: read_whole(in_digits(text), "The chips", 1))
        )

    def commands(self, clause: Clause, occasion: Occasion) -> Iterator[str]:
        """A clause's commands, by its meaning, such as `lend NAME OTHER N`.

        Several names make a command each.
        """
        command, *slots = clause.meaning.split()
        questions = dict(zip(slots, (need.question for need in COMMANDS[command].needs), strict=False))
        if command == "paid" and not occasion.is_over:
            self._check_is_money(clause)
        if "DUE" in slots or (command == "paid" and clause.all("OTHER")[1:] and not self._amount(clause)):
            yield from self._as_listed(clause, occasion)
            return
        lines = [command]
        for slot in slots:
            words = self._words_for(slot, clause, questions.get(slot, ""))
            lines = [f"{line} {word}".rstrip() for line in lines for word in words]
        yield from lines

    def _as_listed(self, clause: Clause, occasion: Occasion) -> list[str]:
        """The payer's lines of tonight's list: to those who are named, or else all of them."""
        name = self.scene.roster.name
        payer, payees = name(self.players(clause, "NAME")[0]), set(map(name, self.players(clause, "OTHER")))
        own = [one for one in occasion.due() if one.payer == payer and (one.payee in payees or not payees)]
        unlisted = (payees - {one.payee for one in own}) if own else {"anyone"}
        if unlisted:
            cause = f"Tonight's list has no payment from {payer} to {listed(sorted(unlisted), 'or')}."
            raise Refusal(cause, "See what is owed.", Show("owes"))
        return [command_for(one, self.scene.roster.names, shell=False) for one in own]

    def _words_for(self, slot: str, clause: Clause, question: str) -> list[str]:
        name, (key, equals, value) = self.spelling.name, slot.partition("=")
        if equals:
            return [f"{key}={self._words_for(value, clause, question)[0]}"]
        match slot:
            case "NAME" | "OTHER":
                return list(map(name, self.players_or_ask(clause, slot, question)))
            case "N" | "-N":
                return [f"{slot[:-1]}{self.figure(clause, question)}"]
            case "NEW":
                said = clause.all("NEW")
                return [quote(self._new_name(said[0], clause) if said else self.ask(question, _newcomer))]
            case "TO":
                return [self._fined_to(clause, question)]
            case "PLACE":
                chips = [f"--chips {self.figure(clause, '')}"] if clause.all("N") else []
                return [" ".join([*(f"--after {name(who)}" for who in self._neighbour(clause)), *chips])]
            case "AMOUNT":
                return [self._amount(clause)]
        return [slot]

    def _new_name(self, token: Token, clause: Clause) -> str:
        """The name of whoever joins.

        Sam may join beside Samantha. But if she has left, it is she who is back.
        """
        roster = self.scene.roster
        is_back = token.players and not set(token.players) & set(self.scene.table.seats)
        if clause.meaning.startswith("join") and (is_back or roster.exactly(token.text) is not None):
            return roster.name(player_of(token, self.scene))
        return token.text.title() if token.text.islower() else token.text

    def _fined_to(self, clause: Clause, question: str) -> str:
        if pots := clause.all("POT"):
            return self.spelling.pot_among_players(self.scene.pot(pots[0].text))
        everyone = "everyone" if self.scene.players("all") else "all"
        if clause.all("OTHER"):
            return self.spelling.name(self.one_player(clause, "OTHER", question))
        if clause.has("everyone", "player", "us", "others", "all") or ("to", "each") in pairwise(
            clause.words
        ):
            return everyone

        def read(text: str) -> str:
            if self.scene.means_all(text):
                return everyone
            to = self.scene.account(text)
            return self.spelling.pot_among_players(to) if isinstance(to, Pot) else self.spelling.name(to)

        return self.ask(question, read)

    def _neighbour(self, clause: Clause) -> list[PlayerId]:
        """On whose left they will sit, if that was said."""
        after, before = self.players(clause, "AFTER"), self.players(clause, "BEFORE")
        movers = self.players(clause, "NAME")
        others = [seat for seat in self.scene.table.seats if seat not in movers]
        on_the_right = dict(zip(others, [others[-1], *others], strict=False)) if others else {}
        if after and before and not after[1:] and on_the_right.get(after[0]) == before[0]:
            # "Between" may name the two either way round. With only two others, both ways fit.
            return after if on_the_right.get(before[0]) == after[0] else before
        found = list(dict.fromkeys([*after, *(on_the_right.get(who, who) for who in before)]))
        if found[1:]:
            names = self.scene.roster.listed([*after, *before])
            raise Refusal(f"{names} do not sit side by side.", "Say whom they sit after, going clockwise.")
        return found

    def _amount(self, clause: Clause) -> str:
        """An amount, as the command takes it. A dollar is 1.00 of whatever the night is played for."""
        if money := clause.all("MONEY"):
            return money[0].text
        if not (clause.all("N") or "quarter" in clause.words):
            return ""
        number = self.figure(clause, "") if clause.all("N") else 1
        if unit := next((unit for unit in _CENTS_IN if unit in clause.words), None):
            return "{}.{:02}".format(*divmod(number * _CENTS_IN[unit], 100))
        return counted(number, "chip").replace(",", "") if "chips" in clause.words else str(number)

    def _check_is_money(self, clause: Clause) -> None:
        """Refuses a payment between two who are still playing.

        While both are at the table, they pay each other in chips, and those are booked already.
        """
        both = self.players(clause, "NAME") + self.players(clause, "OTHER")
        if all(player in self.scene.table.seats for player in both):
            raise Refusal(
                "Nothing was entered. During play that is said of chips, which the hand's entries move.",
                "A fine is entered with penalty, a loan with lend, and real money with paid.",
            )
