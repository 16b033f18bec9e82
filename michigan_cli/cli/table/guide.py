"""In a card-by-card hand the table asks each next question itself. A command may be typed at any of them."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from michigan_cli.cli.commands.entering import enter
from michigan_cli.cli.questions.cards import HOW_TO_TYPE, UNSEEN, read_back, read_bid
from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import fitting_pots
from michigan_cli.game.text import counted, listed
from michigan_cli.ledger.state import State
from michigan_cli.night.night import Night, check_still_asked
from michigan_cli.night.phase import Phase
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.vocabulary import COMMANDS, Line
from michigan_cli.notation.words import split_line
from michigan_cli.wording.answers import all_said, suits_in_words
from michigan_cli.wording.voice import Voice

_YES = ("", "y", "yes")
_PASSES = ("", "p", "pass", "n", "no")
_WIDOW: dict[str, e.Entry] = {"keep": e.Keep(), "swap": e.Swap(), "auction": e.Offer()}


class Ask(NamedTuple):
    prompt: str
    help: str
    hear: Callable[[str], None]
    phase: Phase
    seat: PlayerId | None = None  # whom a bare `hint` is for
    takes_enter: bool = False  # an empty line answers it

    @property
    def what(self) -> str:
        return self.phase.what


class Guide:
    """For one question. Its answer is refused if the night has moved on since."""

    def __init__(self, session: Session, night: Night, state: State, phase: Phase) -> None:
        self.session, self.night, self.state, self.phase = session, night, state, phase

    def ask(self) -> Ask | None:
        """None while the hand is played with real cards alone."""
        state, what, seats, bidding = self.state, self.phase.what, self.phase.seats, self.phase.bidding
        if not self.phase.by_cards:
            return None
        if what == "deal":
            return self._on_enter(f"Enter deals hand {state.hand.number}:", "", self._advance)
        if what == "program":
            return self._on_enter("Enter lets the computers move:", "", self._advance)
        if what == "settle":
            check = "If a real hand differs, put it right: holds NAME WRONG=RIGHT"
            settle = partial(self._submit, r.enter(e.Settle(played=True)))
            has_real_cards = self.session.keyboard.on_terminal and not state.new.program_deals
            return self._on_enter(
                "The hand is over. Enter settles it:", check if has_real_cards else "", settle
            )
        if what == "stake":
            return self._ask_stake()
        seat, name = seats[0], state.roster.name(seats[0])
        if what == "holds":
            prompt = f"{name}, your {counted(state.hand.size(seat), 'card')}:"
            return Ask(prompt, f"{HOW_TO_TYPE} {UNSEEN}", partial(self._holds, name), self.phase)
        if what == "lead":
            letters = listed((suit[0] for suit in suits_in_words(self.phase.suits)), "or")
            prompt = f"{name} leads:" if seat == self.session.viewer else f"{name} leads ({letters}):"
            lowest = state.table.rules.lead == "lowest" and seat != self.session.viewer
            suit = "the suit of your lowest allowed card" if lowest else "a suit's first letter"
            tip = f"Type {suit}, or hint."
            return Ask(prompt, tip, partial(self._lead, name), self.phase, seat)
        if bidding:
            leader = bidding.leader
            so_far = "No bid yet." if leader is None else f"{state.roster.name(leader)} bids {bidding.high}."
            tip = "Type a higher bid, Enter to pass, or hint."
            prompt = f"{so_far} {name}? [pass]"
            return Ask(prompt, tip, partial(self._bid, seat), self.phase, seat, takes_enter=True)
        prompt = f"{name}, the widow: (k)eep, (s)wap or (a)uction?"
        return Ask(prompt, "Type k, s, a or hint.", self._widow, self.phase, seat)

    def _advance(self) -> None:
        check_still_asked(self.night.read(), self.phase.id)
        if self.phase.what == "deal":
            self.session.tell(all_said(self.night.view().coming, Voice(self.state.cast)))
        self._submit(r.Advance())

    def _submit(self, request: r.Request) -> None:
        enter(self.session, self.night, request, self.phase.id)

    def _submit_line(self, line: Line) -> None:
        ledger = self.night.read()
        check_still_asked(ledger, self.phase.id)
        self._submit(read_request(line, ledger, date.today()))

    def _on_enter(self, prompt: str, tip: str, action: Callable[[], None]) -> Ask:
        def hear(text: str) -> None:
            if text.lower() not in _YES:
                raise Refusal("That is not a command.", "Press Enter to go on, or type help.")
            action()

        return Ask(prompt, tip, hear, self.phase, takes_enter=True)

    def _ask_stake(self) -> Ask:
        state, seats = self.state, self.phase.seats
        pots, due = state.table.rules.card_pots, state.table.rules.free_stake * len(seats)
        where = listed((pot.label for pot in pots), "or")
        prompt = f"{state.roster.listed(seats)}, stake {counted(due, 'chip')} on {where}:"
        example = " ".join(pot.code for pot in islice(cycle(pots), min(due, 2)))
        way = f"a pot for each chip, like {example}" if due <= 2 else "the chips for each pot in turn"
        tip = f"Type {way}, or hint."
        return Ask(prompt, tip, partial(self._stake, due), self.phase, None if seats[1:] else seats[0])

    def _stake(self, due: int, text: str) -> None:
        """Pots that are only named get a chip each, and one named alone gets all."""
        words, pots = split_line(text), self.state.table.rules.card_pots
        named = [fitting_pots(word, pots, lone_letter=not word.isdigit()) for word in words]
        if words and all(len(fitting) == 1 for fitting in named):
            chips = Counter(fitting[0] for fitting in named)
            words = [f"{pot.code}={count if words[1:] else due}" for pot, count in chips.items()]
        if words:
            self._submit_line(Line(COMMANDS["stake"], words, {}))

    def _holds(self, name: str, text: str) -> None:
        self._submit_line(read_back(self.session, Line(COMMANDS["holds"], [name], {}), self.night, text))

    def _lead(self, name: str, text: str) -> None:
        self._submit_line(Line(COMMANDS["lead"], [name, text], {}))

    def _widow(self, text: str) -> None:
        choice = next((entry for word, entry in _WIDOW.items() if word.startswith(text.lower())), None)
        if choice is None:
            raise Refusal("That is not keep, swap or auction.", "Type k, s or a. For advice, type hint.")
        self._submit(r.enter(choice))

    def _bid(self, seat: PlayerId, text: str) -> None:
        self._submit(r.enter(e.Bid(seat, 0 if text.lower() in _PASSES else read_bid(text))))
