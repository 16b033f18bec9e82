"""The commands that the clauses of a sentence mean, written as one would type them.

What is said of the hand being played becomes `auction`, `claim` and `settle`, and of an earlier one a `fix`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple, Protocol, TypeVar

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, read_name
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.requests import Fix, Pay, Show, Strike
from michigan_cli.game.text import choose, counted, echo, listed, read_whole
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.drafts import hand_to_correct
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.hearing import Clause
from michigan_cli.notation.patterns import Token
from michigan_cli.notation.phrasings import OF_A_HAND
from michigan_cli.notation.scene import Scene, scene_of
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.notation.words import Words, quote
from michigan_cli.notation.writing import Spelling, command_for, entries_line

Reply = TypeVar("Reply")

COUNTS = ("left", "rest left", "in seat order")
MAY_WAIT = ("leave", "join", "seat", "set", "dealer")  # for the next hand
_ADDS_UP: dict[str, tuple[type[e.Entry], ...]] = {
    "rebuy": (e.Rebuy,),
    "lend": (e.Lend,),
    "penalty": (e.Penalty, e.Fine),
}
_CENTS_IN = {"dollars": 100, "quarter": 25, "dime": 10, "nickel": 5}


class Ask(Protocol):
    def __call__(self, question: str, read: Callable[[str], Reply]) -> Reply:
        """Asks for a name or a figure that was not said."""


class Occasion(NamedTuple):
    """When a line is said."""

    ledger: Ledger
    today: date
    is_over: bool  # also of a night that nobody ended
    after_a_refusal: bool
    due: Callable[[], Sequence[Pay]]  # the payments that are listed for tonight


def commands_meant(
    clauses: Sequence[Clause], when: Clause | None, corrects: bool, occasion: Occasion, ask: Ask
) -> list[str]:
    ledger, today = occasion.ledger, occasion.today
    playing, wait = ledger.state.hand.number, ""
    if when and when.meaning in ("next", "after this"):
        wait, when = " --next" * _waits(when, ledger, ask), None
    if clauses[0].meaning.removeprefix("no ") not in (*OF_A_HAND, "nobody won"):
        _check_follows(clauses[0].meaning.split()[0], corrects, occasion)
        sentence = _Sentence(scene_of(ledger, today), ask)
        found = (line + wait for clause in clauses for line in sentence.commands(clause, occasion))
        return list(dict.fromkeys(found))
    if when:
        number = hand_meant(when, playing)
    else:
        number = _corrected_hand(clauses, ledger, ask) if corrects else playing
    if number == playing:
        check_not_ended(ledger.state)
    hand = ledger.state.hand if number == playing else hand_to_correct(ledger.state, number)
    told = _HandTold(scene_of(ledger, today, number + bool(wait)), ask, clauses)
    if number == playing and not (told.unwon or (corrects and hand.open and not (told.counts or told.ends))):
        return [line + wait for line in told.as_entries()]
    return [command_for(told.as_fix(number, hand.out), ledger.state.roster.names, shell=False)]


def _check_follows(command: str, corrects: bool, occasion: Occasion) -> None:
    """Refuses a sentence whose meaning turns on the line before it."""
    if command == "undo" and occasion.after_a_refusal:
        raise Refusal("The last line entered nothing.", "To take back the entry before it.", Strike())
    last = occasion.ledger.journal.records[-1]
    if (
        corrects
        and isinstance(last.entry, _ADDS_UP.get(command, ()))
        and occasion.ledger.journal.stands(last.number)
    ):
        cause = f"That could put the last {command} right, or be another. Nothing was entered."
        raise Refusal(cause, "Say it again plainly. If the last one was wrong, first take it back.", Strike())


def hand_meant(when: Clause, playing: int) -> int:
    figure = next((int(token.text) for _, token in when.filled), 1)
    number = {"last": playing - 1, "before last": playing - 2, "ago": playing - figure}.get(
        when.meaning, figure
    )
    if not 1 <= number <= playing:
        raise Refusal(
            f"There is no such hand: this is hand {playing}.", "Say it again, with the hand's number."
        )
    return number


def _waits(when: Clause, ledger: Ledger, ask: Ask) -> bool:
    """Until a hand has an entry, "next hand" may be said before its deal or in the middle of it."""
    hand = ledger.state.hand
    if when.meaning == "after this" or hand.open:
        return True
    return _one_of_two(ask, "From which hand", hand.number) > hand.number


def _corrected_hand(clauses: Sequence[Clause], ledger: Ledger, ask: Ask) -> int:
    """For "sorry, Dad got the queen". Only a settled hand has counts to correct."""
    state, meanings = ledger.state, {clause.meaning for clause in clauses}
    if not state.settled or (meanings == {"dealer"} and not state.end):
        return state.hand.number
    if state.end or (meanings == {"left"} and not clauses[1:]):
        return len(state.settled)
    return _one_of_two(ask, "In which hand", len(state.settled))


def _one_of_two(ask: Ask, question: str, first: int) -> int:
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


class _Sentence:
    """Reads the slots of its clauses, and asks for those that were left out."""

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
        return figures.pop() if figures else self.ask(question, lambda text: read_whole(text, "The chips", 1))

    def commands(self, clause: Clause, occasion: Occasion) -> Iterator[str]:
        """By the clause's meaning, such as `lend NAME OTHER N`. Several names make a command each."""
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
        if unlisted := payees - {one.payee for one in own} if own else {"anyone"}:
            cause = f"Tonight's list has no payment from {payer} to {listed(sorted(unlisted), 'or')}."
            raise Refusal(cause, "See what is owed.", Show("owes"))
        return [command_for(one, self.scene.roster.names, shell=False) for one in own]

    def _words_for(self, slot: str, clause: Clause, question: str) -> list[str]:
        name, (key, equals, value) = self.spelling.name, slot.partition("=")
        if equals:
            key = self._words_for(key, clause, question)[0]
            return [f"{key}={self._words_for(value, clause, question)[0]}"]
        match slot:
            case "NAME" | "OTHER":
                return list(map(name, self.players_or_ask(clause, slot, question)))
            case "N" | "-N":
                return [f"{slot[:-1]}{self.figure(clause, question)}"]
            case "NEW":
                names = [self._new_name(token, clause) for token in clause.all("NEW")]
                return list(map(quote, names or [self.ask(question, read_name)]))
            case "TO":
                return [self._fined_to(clause, question)]
            case "PLACE":
                chips = [f"--chips {self.figure(clause, '')}"] if clause.all("N") else []
                return [" ".join([*(f"--after {name(who)}" for who in self._neighbour(clause)), *chips])]
            case "AMOUNT":
                return [self._amount(clause)]
        return [slot]

    def _new_name(self, token: Token, clause: Clause) -> str:
        """Sam may join beside Samantha. But if she has left, it is she who is back."""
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
        if clause.words & {"everyone", "player", "us", "others", "all"} or {"to", "each"} <= clause.words:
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
            return before if on_the_right.get(before[0]) != after[0] else after
        found = list(dict.fromkeys([*after, *(on_the_right.get(who, who) for who in before)]))
        if found[1:]:
            names = self.scene.roster.listed([*after, *before])
            raise Refusal(f"{names} do not sit side by side.", "Say whom they sit after, going clockwise.")
        return found

    def _amount(self, clause: Clause) -> str:
        """A dollar is 1.00 of whatever the night is played for."""
        if money := clause.all("MONEY"):
            return money[0].text
        if not (clause.all("N") or "quarter" in clause.words):
            return ""
        number = self.figure(clause, "") if clause.all("N") else 1
        if unit := next((unit for unit in _CENTS_IN if unit in clause.words), None):
            return "{}.{:02}".format(*divmod(number * _CENTS_IN[unit], 100))
        if "cents" in clause.words:
            return "{}.{:02}".format(*divmod(number, 100))
        return counted(number, "chip").replace(",", "") if "chips" in clause.words else str(number)

    def _check_is_money(self, clause: Clause) -> None:
        """While both are at the table, they pay each other in chips, and those are booked already."""
        both = self.players(clause, "NAME") + self.players(clause, "OTHER")
        if all(player in self.scene.table.seats for player in both):
            raise Refusal(
                "Nothing was entered. During play that is said of chips, which the hand's entries move.",
                "A fine is entered with penalty, a loan with lend, and real money with paid.",
            )


class _HandTold(_Sentence):
    """All that a sentence says of one hand."""

    def __init__(self, scene: Scene, ask: Ask, clauses: Sequence[Clause]) -> None:
        super().__init__(scene, ask)
        self.dealer: PlayerId | None = None
        self.widow: e.WidowEntry | None = None
        self.stakes: dict[Pot, int] = {}
        self.bets: dict[PlayerId, int] = {}
        self.winners: dict[Pot, tuple[PlayerId, ...]] = {}
        self.counts: dict[PlayerId, int] = {}
        self.ends = False  # the hand is said to be over
        # "The rest have 2" is of those whom no other clause names.
        for clause in sorted(clauses, key=lambda clause: clause.meaning == "rest left"):
            self._take(clause)
        if any(clause.meaning == "bets follow" for clause in clauses):
            self.bets, self.counts = self.bets | self.counts, {}

    @property
    def unwon(self) -> bool:
        return not all(self.winners.values())

    def _take(self, clause: Clause) -> None:
        seats, named = self.scene.table.seats, self.players(clause, "NAME")
        match clause.meaning:
            case "claim" | "out with" | "no nobody won":
                self._take_claim(clause)
            case "out" | "done":
                self.ends = True
                _note(self.counts, dict.fromkeys(named, 0))
            case "left":
                _note(self.counts, dict.fromkeys(named, self.figure(clause, "")))
            case "rest left":
                if 0 not in self.counts.values():
                    raise Refusal("That does not say who went out.", "Say it again, with who is out.")
                self.counts = dict.fromkeys(seats, self.figure(clause, "")) | self.counts
            case "in seat order" if numbers := [token.text for token in clause.all("N")]:
                typed = self.scene.in_seat_order(numbers, list(seats), "a count for each")
                _note(self.counts, {seat: int(text) for seat, text in typed.items()})
            case "stake":
                _note(self.stakes, {self.scene.pot(clause.all("POT")[0].text): self.figure(clause, "")})
            case "bet" | "all bet":
                if any(self.scene.pot(token.text) != POKER for token in clause.all("POT")):
                    raise Refusal("Bets go only into the poker pot.", "For the free stakes, type stake.")
                _note(self.bets, dict.fromkeys(named or seats, self.figure(clause, "")))
            case "dealer":
                self.dealer = _once(self.dealer, named[0])
            case "auction" | "swap" | "took widow" | "keep" | "no keep":
                self.widow = _once(self.widow, self._widow(clause))

    def _take_claim(self, clause: Clause) -> None:
        which, who = (need.question for need in COMMANDS["claim"].needs)
        pots = [self.scene.pot(token.text) for token in clause.all("POT")]
        pots = pots or [self.ask(which, lambda text: self.scene.pot(text, lone_letter=True))]
        players = () if clause.meaning.startswith("no ") else tuple(self.players_or_ask(clause, "NAME", who))
        if any(player not in players for player in self.players(clause, "AGAIN")):
            raise Refusal("That names two players for one pot.", "Say it again, with who won it.")
        if clause.meaning == "out with" or (KITTY in pots and players):
            _note(self.counts, dict.fromkeys(players, 0))
        _note(self.winners, {pot: players for pot in pots if pot != KITTY})

    def _widow(self, clause: Clause) -> e.WidowEntry:
        owner, roster = self.scene.table.widow_owner, self.scene.roster
        if self.scene.table.rules.widow == "dead":
            raise Refusal("At this table nobody may take the widow.", "See why.", Words(("rules", "widow")))
        for other in set(self.players(clause, "OWNER")) - {owner}:
            raise Refusal(
                f"The widow is {roster.name(owner)}'s to swap or sell, not {roster.name(other)}'s.",
                "If someone bought it, say who and for how much. If another dealt, say who.",
            )
        if clause.meaning.endswith("keep"):
            return e.Keep()
        if clause.meaning == "swap" or (clause.meaning, self.players(clause, "NAME")) == (
            "took widow",
            [owner],
        ):
            return e.Swap()
        who, price = (need.question for need in COMMANDS["auction"].needs)
        return e.Sale(self.one_player(clause, "NAME", who), self.figure(clause, price))

    @property
    def _claims(self) -> tuple[e.Claim, ...]:
        """Whoever has every card of a set has won the set too, and its claim takes theirs along."""
        winners = dict(self.winners)
        for pot in (pot for pot in self.scene.table.rules.pots if pot.kind == "set"):
            singles = [Pot("card", (card,)) for card in pot.cards]
            if winners.get(singles[0]) and len({winners.get(single) for single in singles}) == 1:
                winners = {pot: winners[singles[0]]} | {
                    one: who for one, who in winners.items() if one not in singles
                }
        return tuple(e.Claim(pot, players) for pot, players in winners.items())

    def as_entries(self) -> Iterator[str]:
        """In the order of play."""
        spelling = self.spelling
        before_play = (
            self.dealer is not None and e.Dealer(self.dealer),
            bool(self.stakes) and e.Stake(tuple(self.stakes.items())),
            self.widow,
            bool(self.bets) and e.Bet(tuple(self.bets.items())),
        )
        yield from (
            entries_line([entry], spelling) for entry in before_play if not isinstance(entry, bool | None)
        )
        if self.counts or self.ends:
            counts = [f"{spelling.name(who)}={left}" for who, left in self.counts.items()]
            if list(self.counts.values()) == [0]:
                counts = [spelling.option("out", self.scene.roster.name(next(iter(self.counts))))]
            won = (
                f"{spelling.pot(one.pot)}={spelling.name(who)}" for one in self._claims for who in one.players
            )
            yield " ".join(["settle", *counts, *won])
        elif self.winners:
            yield entries_line(self._claims, spelling)

    def as_fix(self, number: int, was_out: PlayerId | None) -> Fix:
        counts, name = dict(self.counts), self.scene.roster.name
        if self.ends and 0 not in counts.values():
            counts[self.ask(f"Who went out in hand {number}?", self.scene.player)] = 0
        if (
            0 in counts.values()
            and was_out is not None
            and was_out not in counts
            and self.scene.table.rules.per_card
        ):
            question = f"Then how many cards had {name(was_out)} left?"
            counts[was_out] = self.ask(question, lambda text: read_whole(text, "A count of cards", 1))
        fix = Fix(number, self._claims, tuple(counts.items()), self.dealer, self.widow)
        return replace(fix, stakes=tuple(self.stakes.items()), bets=tuple(self.bets.items()))


Subject = TypeVar("Subject")


def _once(said: Reply | None, again: Reply) -> Reply:
    if said is not None and said != again:
        raise Refusal("That says two different things of the same thing.", "Say it again, one way.")
    return again


def _note(said: dict[Subject, Reply], more: dict[Subject, Reply]) -> None:
    said.update({subject: _once(said.get(subject), value) for subject, value in more.items()})
