"""Making an entry in a stored night: lock, replay, check, let the computers move, append."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.ledger import Change, Ledger
from michigan_cli.ledger.position import Position, position
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.stored import ledger_of
from michigan_cli.notation.lines import Line
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.shelf import Shelf

Action = Callable[[Ledger], Change]


class Outcome(NamedTuple):
    ledger: Ledger
    change: Change
    before: Position


def act(path: Path, action: Action, settle_itself: bool = False, hand: int | None = None) -> Outcome:
    """`hand` is the hand that any questions were about: they were asked without the lock."""
    with Shelf(path.parent).locked():
        database = NightDatabase.open(path)
        ledger = ledger_of(database)
        if hand not in (None, ledger.books.hand.number):
            raise Refusal(
                f"Another terminal has moved on from hand {hand} meanwhile.",
                "See where things stand: michigan status",
            )
        stored = len(ledger.journal.steps)
        outcome = carry_out(ledger, action, settle_itself)
        if len(ledger.journal.steps) > stored:
            database.append(ledger.journal.steps[stored:])
    return outcome


def carry_out(ledger: Ledger, action: Action, settle_itself: bool = False) -> Outcome:
    before, command = position(ledger.books), ledger.journal.next_number
    change = action(ledger)
    undo_or_redo = (change.struck or change.restored) and not change.added
    if ledger.books.hand.by_cards and not undo_or_redo:
        from michigan_cli.night.computers import automatic_entries

        stacks = ledger.watched_stacks()
        while entries := automatic_entries(ledger.books, settle_itself):
            change.added += ledger.add_automatic(entries, command)
        change.warnings += ledger.stack_doubts(stacks)
    return Outcome(ledger, change, before)


def entering(line: Line) -> Action:
    """A line typed at a live table, where computers bid for themselves."""

    def action(ledger: Ledger) -> Change:
        name, books = line.command.name, ledger.books
        if name == "holds" and books.new.program_deals:
            raise Refusal("Here the program deals.", "Press Enter, or type: help")
        if name == "lead" and not line.words and computers_to_move(ledger):
            return Change()
        if "hand" not in line.options and computers_bid(ledger, name):
            from michigan_cli.night.computers import auction_with_computers

            return ledger.add([auction_with_computers(ledger, line)])
        return ledger.enter(line)

    return action


def try_out(ledger: Ledger, line: Line) -> None:
    """Refuses what entering the line would refuse, and changes nothing."""
    entering(line)(Ledger(ledger.journal.steps))


def adding(entry: e.Entry) -> Action:
    return lambda ledger: ledger.add([entry])


def dealing(ledger: Ledger) -> Change:
    """The next hand of `play`."""
    from michigan_cli.night.computers import deal_missing

    return Change(ledger.add_automatic(deal_missing(ledger.books), ledger.journal.next_number))


def computers_bid(ledger: Ledger, command: str) -> bool:
    """Whether this command puts the widow up for sale among computers that hold cards."""
    if command not in ("auction", "keep"):
        return False
    turn = current_turn(ledger.books)
    return turn is not None and (turn.what == "bids" or (turn.what == "widow" and command == "auction"))


def computers_to_move(ledger: Ledger) -> bool:
    """Only an imported or partly undone hand can be left waiting for a computer."""
    turn = current_turn(ledger.books)
    return bool(turn and turn.seats and ledger.books.roster.is_computer(turn.seats[0]))
