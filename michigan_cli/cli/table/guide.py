"""In a card-by-card hand the table asks each next question itself. A command may be typed at any of them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from michigan_cli.cli.answers.coming import coming_hand, suits_allowed
from michigan_cli.cli.answers.outcome import answer
from michigan_cli.cli.catalogue import CATALOGUE
from michigan_cli.cli.commands.entering import store
from michigan_cli.cli.commands.looking import show_plays
from michigan_cli.cli.dispatch import run_line
from michigan_cli.cli.questions.cards import HOW_TO_TYPE, read_back
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.bidding import Bidding
from michigan_cli.cli.table.board import draw_board, draw_own_hand
from michigan_cli.cli.table.lines import command_of
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import counted, listed
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.turns import Turn, current_turn
from michigan_cli.night.entering import Action, adding, computers_to_move, dealing
from michigan_cli.night.stored import load
from michigan_cli.notation.lines import Line


class Question(NamedTuple):
    prompt: str
    help: str
    hear: Callable[[str], None]
    seat: PlayerId | None = None
    private: bool = False


def _line(command: str, *words: str) -> Line:
    return Line(CATALOGUE[command], list(words), {})


class Guide:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.ledger: Ledger | None = None
        self.bidding: Bidding | None = None
        self.explained_cards = False

    @property
    def books(self) -> Books:
        assert self.ledger is not None
        return self.ledger.books

    def next_question(self) -> Question | None:
        if self.session.pinned is None:
            return None
        last, ledger = self.ledger, load(self.session.pinned)
        self.ledger, books, turn = ledger, ledger.books, current_turn(ledger.books)
        if last is None and books.new.program_deals and not books.hand.open and not books.end:
            self._deal()
            return self.next_question()
        if last is None or last.journal.steps != ledger.journal.steps:
            self.bidding = None
            self._show(turn, just_sat_down=last is None)
        return turn and self._question(turn)

    def takes(self, typed: str, question: Question | None) -> bool:
        """Whether the line was an answer, and has been dealt with."""
        command = command_of(typed)
        bare = typed.lower().split()[-1:] == [command]
        if question and command == "settle" and bare and self._just_settled_itself():
            self.session.say(f"Hand {len(self.books.settled)} is settled already.")
        elif question and command is None:
            question.hear(typed)
        elif question and command == "auction" and bare and question.hear == self._widow:
            question.hear(command)
        else:
            return False
        return True

    def completed(self, words: list[str], question: Question | None) -> list[str]:
        """A bare `hint` is for whoever is being asked."""
        if question and question.seat is not None and [word.lower() for word in words] == ["hint"]:
            return ["hint", self.books.roster.name(question.seat)]
        return words

    def _just_settled_itself(self) -> bool:
        last = self.ledger and self.ledger.journal.steps[-1]
        return isinstance(last, e.Record) and last.automatic and isinstance(last.entry, e.Settle)

    def _show(self, turn: Turn | None, just_sat_down: bool) -> None:
        books, hand, canvas = self.books, self.books.hand, self.session.out
        if just_sat_down and not books.end:
            self.session.tell(() if hand.open else coming_hand(books))
            show_plays(self.session, books)
        if turn is None or hand.play is None or turn.what == "settle":
            return
        if turn.what == "lead" or books.new.program_deals:
            draw_board(canvas, books)
        if books.new.program_deals and not books.roster.is_computer(turn.seats[0]):
            legal = hand.play.legal if turn.what == "lead" else 0
            draw_own_hand(canvas, hand.cards[turn.seats[0]] & hand.play.live, legal)

    def _question(self, turn: Turn) -> Question:
        books, roster = self.books, self.books.roster
        if turn.what == "settle":
            return self._on_enter("The hand is over. Enter settles it:", lambda: self._run(_line("settle")))
        if turn.what == "holds" and books.new.program_deals:
            return self._on_enter(f"Enter deals hand {books.hand.number}:", self._deal)
        if self.ledger and computers_to_move(self.ledger):
            return self._on_enter("Enter lets the computers move:", lambda: self._run(_line("lead")))
        seat = turn.seats[0]
        name = roster.name(seat)
        if turn.what == "holds":
            if not self.explained_cards:
                self.session.say(f"{HOW_TO_TYPE} The others look away.", "dim")
                self.explained_cards = True
            prompt = f"{name}, your {counted(books.hand.size(seat), 'card')}:"
            return Question(prompt, HOW_TO_TYPE, partial(self._holds, name), private=True)
        if turn.what == "lead":
            letters = listed((suit[0] for suit in suits_allowed(books)), "or")
            prompt = f"{name} leads:" if books.new.program_deals else f"{name} leads ({letters}):"
            return Question(
                prompt, "Type the first letter of a suit, or hint.", partial(self._lead, name), seat
            )
        if turn.what == "bids" and self.bidding is None:
            self.session.say(f"{roster.name(books.table.dealer)} sells the widow.")
            self.bidding = Bidding(books)
        if self.bidding:
            return self._bid_question(self.bidding)
        return Question(
            f"{name}, the widow: (k)eep, (s)wap or (a)uction?", "Type k, s, a or hint.", self._widow, seat
        )

    def _on_enter(self, prompt: str, action: Callable[[], None]) -> Question:
        def hear(text: str) -> None:
            if text.lower() not in ("", "y", "yes"):
                raise Refusal("That is not a command.", "Press Enter, or type: help")
            action()

        return Question(prompt, "Press Enter to go on.", hear)

    def _bid_question(self, bidding: Bidding) -> Question:
        name = self.books.roster.name
        assert bidding.asked is not None
        so_far = "No bid yet." if bidding.leader is None else f"{name(bidding.leader)} bids {bidding.high}."
        prompt = f"{so_far} {name(bidding.asked)}? [pass]"
        return Question(prompt, "Type a higher bid, Enter to pass, or hint.", self._bid, bidding.asked)

    def _run(self, line: Line) -> None:
        run_line(self.session, line)

    def _enter(self, action: Action) -> None:
        assert self.session.pinned is not None
        outcome = store(self.session, self.session.pinned, action, self.books.hand.number)
        self.session.tell(answer(outcome))
        for warning in outcome.change.warnings:
            self.session.warn(warning)

    def _deal(self) -> None:
        self.session.tell(coming_hand(self.books))
        self._enter(dealing)

    def _holds(self, name: str, text: str) -> None:
        if text:
            assert self.ledger is not None
            self._run(read_back(self.session, _line("holds", name, text), self.ledger))

    def _lead(self, name: str, text: str) -> None:
        if text:
            self._run(_line("lead", name, text))

    def _widow(self, text: str) -> None:
        choice = next((word for word in ("keep", "swap", "auction") if word.startswith(text.lower())), None)
        if choice is None:
            raise Refusal("That is not keep, swap or auction.", "Type k, s or a. For advice, type: hint")
        if text and choice == "auction":
            self.bidding = Bidding(self.books)
            self._close_auction()
        elif text:
            self._run(_line(choice))

    def _bid(self, text: str) -> None:
        assert self.bidding is not None
        self.bidding.hear(text)
        self._close_auction()

    def _close_auction(self) -> None:
        if self.bidding and self.bidding.asked is None:
            result, self.bidding = self.bidding.result, None
            self._enter(adding(result))
