"""What a sentence tells of a hand: `auction`, `claim` and `settle`, or for an earlier hand one `fix`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.requests import Fix
from michigan_cli.game.text import read_whole
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.drafts import hand_to_correct
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.hearing import Clause
from michigan_cli.notation.meant import Ask, Occasion, Reply, Sentence, one_of_two, waits
from michigan_cli.notation.scene import Scene, scene_of
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.notation.words import Words, in_digits
from michigan_cli.notation.writing import command_for, entries_line, entry_line, paired_claims

_SMALL_TABLE = 3


def commands_for_a_hand(
    clauses: Sequence[Clause], when: Clause | None, corrects: bool, occasion: Occasion, ask: Ask
) -> list[str]:
    ledger, state = occasion.ledger, occasion.ledger.state
    if waits(when, ledger, ask):  # only a dealer can
        next_scene = scene_of(ledger, occasion.today, state.hand.number + 1)
        return [f"{line} --next" for line in _HandTold(next_scene, ask, clauses).as_entries()]
    number = hand_meant(when, state.hand.number) if when else _hand_implied(clauses, corrects, ledger, ask)
    if number == state.hand.number:
        check_not_ended(state)
    hand = state.hand if number == state.hand.number else hand_to_correct(state, number)
    told = _HandTold(scene_of(ledger, occasion.today, number), ask, clauses)
    mends_the_open_hand = corrects and hand.open and not (told.counts or told.ends)
    if hand is not state.hand or told.unwon or mends_the_open_hand:
        return [command_for(told.as_fix(number, hand.out), state.roster.names, shell=False)]
    return list(told.as_entries())


def hand_meant(when: Clause, playing: int) -> int:
    figure = next((int(token.text) for _, token in when.filled), 1)
    hands_back = {"last": 1, "before last": 2, "ago": figure, "number": playing - figure}.get(when.meaning, 0)
    if not 0 <= hands_back < playing:
        raise Refusal(
            f"There is no such hand: this is hand {playing}.", "Say it again, with the hand's number."
        )
    return playing - hands_back


def _hand_implied(clauses: Sequence[Clause], corrects: bool, ledger: Ledger, ask: Ask) -> int:
    """The hand of a sentence that names none. It is asked for where it may be this one or the last."""
    state, meanings = ledger.state, {clause.meaning for clause in clauses}
    playing, last, only_counts = state.hand.number, len(state.settled), meanings == {"left"}
    # "Ann had 2, Bob had 3" is how the hand in play is settled.
    looks_back = all(map(_looks_back, clauses)) and not (only_counts and clauses[1:])
    if not state.settled:
        return playing
    if state.end:
        return last if corrects else playing
    if meanings == {"dealer"} and not looks_back:
        return playing
    if corrects and looks_back and only_counts:
        return last  # oops, Joe had three
    if corrects or clauses[0].has("forgot") or (looks_back and not state.hand.open):
        return one_of_two(ask, "In which hand", last)
    return playing


def _looks_back(clause: Clause) -> bool:
    """Whether it speaks of the past, as "Bob had the jack" does. "Bob's had the jack" and "had it" do not."""
    verbs = (word for before, word in pairwise(clause.words) if before not in ("'s", "has", "was"))
    return bool({"had", "dealt"}.intersection(verbs)) and ("had", "it") not in pairwise(clause.words)


class _HandTold(Sentence):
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
        # The dealer decides whose the widow is. "The rest have 2" is of those whom no other clause names.
        order = {"dealer": -1, "rest left": 1, "in seat order": 1}
        for clause in sorted(clauses, key=lambda clause: order.get(clause.meaning, 0)):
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
                others = [seat for seat in seats if self.counts.get(seat) != 0]
                asked = others if len(numbers) == len(others) else list(seats)
                typed = self.scene.in_seat_order(numbers, asked, "a count for each")
                _note(self.counts, {seat: int(text) for seat, text in typed.items()})
            case "stake":
                _note(self.stakes, {self.scene.pot(clause.all("POT")[0].text): self.figure(clause, "")})
            case "bet" | "all bet":
                if any(self.scene.pot(token.text) != POKER for token in clause.all("POT")):
                    raise Refusal("Bets go only into the poker pot.", "For the free stakes, type stake.")
                _note(self.bets, dict.fromkeys(named or seats, self.figure(clause, "")))
            case "dealer":
                self.dealer = _once(self.dealer, named[0])
                self.scene = self.scene._replace(table=self.scene.table.after(e.Dealer(self.dealer)))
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
        is_taken_by_its_owner = clause.meaning == "took widow" and self.players(clause, "NAME") == [owner]
        if clause.meaning == "swap" or is_taken_by_its_owner:
            return e.Swap()
        who, price = (need.question for need in COMMANDS["auction"].needs)
        return e.Sale(self.one_player(clause, "NAME", who), self.figure(clause, price))

    @property
    def _claims(self) -> tuple[e.Claim, ...]:
        """The claims that were told.

        Whoever has every card of a set has won the set too, and its claim takes theirs along.
        """
        winners = dict(self.winners)
        for pot in (pot for pot in self.scene.table.rules.pots if pot.kind == "set"):
            singles = [Pot("card", (card,)) for card in pot.cards]
            if winners.get(singles[0]) and len({winners.get(single) for single in singles}) == 1:
                winners = {pot: winners[singles[0]]} | {
                    one: who for one, who in winners.items() if one not in singles
                }
        return tuple(e.Claim(pot, players) for pot, players in winners.items())

    def as_entries(self) -> Iterator[str]:
        """The commands that enter it, in the order of play."""
        if self.dealer is not None:
            yield entry_line(e.Dealer(self.dealer), self.spelling)
        if self.stakes:
            yield entry_line(e.Stake(tuple(self.stakes.items())), self.spelling)
        if self.widow:
            yield entry_line(self.widow, self.spelling)
        if self.bets:
            yield entry_line(e.Bet(tuple(self.bets.items())), self.spelling)
        if self.counts or self.ends:
            yield self._settle()
        elif self.winners:
            yield entries_line(self._claims, self.spelling)

    def _settle(self) -> str:
        """The `settle` line, which itself asks for the counts that it lacks."""
        counts, spelling, seats = dict(self.counts), self.spelling, self.scene.table.seats
        # Without this question, the mere remark "Ann has 1 card left" would settle a hand of two.
        if 0 not in counts.values() and len(counts) + 1 >= len(seats) and len(seats) <= _SMALL_TABLE:
            _note(counts, {self.ask("Who went out?", self.scene.player): 0})
        words = [f"{spelling.name(who)}={left}" for who, left in counts.items()]
        if list(counts.values()) == [0]:
            words = [f"--out {spelling.name(who)}" for who in counts]
        return " ".join(["settle", *words, *paired_claims(self._claims, spelling)])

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
            counts[was_out] = self.ask(
                question, lambda text: read_whole(in_digits(text), "A count of cards", 1)
            )
        fix = Fix(number, self._claims, tuple(counts.items()), self.dealer, self.widow)
        return replace(fix, stakes=tuple(self.stakes.items()), bets=tuple(self.bets.items()))


Subject = TypeVar("Subject")


def _once(said: Reply | None, again: Reply) -> Reply:
    if said is not None and said != again:
        raise Refusal("That contradicts itself.", "Say it again, one way.")
    return again


def _note(said: dict[Subject, Reply], more: dict[Subject, Reply]) -> None:
    said.update({subject: _once(said.get(subject), value) for subject, value in more.items()})
