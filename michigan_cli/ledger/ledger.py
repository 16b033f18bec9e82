"""A night in memory: its journal and its books, kept in step as commands are entered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_SEATS
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.books import replay
from michigan_cli.ledger.checks import Conflict, check, check_not_ended
from michigan_cli.ledger.corrections import (
    checked_replay,
    draft_correction,
    hand_to_correct,
    records_to_undo,
)
from michigan_cli.ledger.hand_checks import count_doubts
from michigan_cli.ledger.history import describer
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.refit import Draft, draft_holds
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly, read_entries
from michigan_cli.notation.scene import Scene


@dataclass
class Change:
    """What one command did."""

    added: list[e.Record] = field(default_factory=list)
    struck: list[e.Record] = field(default_factory=list)
    restored: list[e.Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Ledger:
    """After a refusal, claims that rode along may remain: a caller that stores must drop the ledger."""

    def __init__(self, steps: Iterable[e.Step], from_file: bool = False) -> None:
        self.journal = Journal(steps)
        self.books = replay(self.journal.new, self.journal.standing())
        self.from_file = from_file  # a file spells out the computers' cards and moves

    @classmethod
    def start(cls, new: e.New, from_file: bool = False) -> "Ledger":
        return cls([e.Record(1, new, hand=1, command=1, place=1)], from_file)

    def hand_of(self, line: Line) -> int:
        """The number of the hand that the line's entries go into."""
        hand = self.books.hand
        if "next" in line.options and line.options.keys() & {"now", "hand"}:
            raise line.misuse("--next contradicts --now and --hand.")
        if (typed := line.option("hand")) is not None:
            return hand_to_correct(self.books, read_whole(typed, "--hand", 1)).number
        waits = line.command.name in ("join", "leave", "set") and hand.open and "now" not in line.options
        return hand.number + (waits or "next" in line.options)

    def scene(self, number: int | None = None) -> Scene:
        books, hand = self.books, self.books.hand
        fresh_id = MAX_SEATS + self.journal.next_number
        scene = Scene(books.roster, books.table_for(number or hand.number), books.new.level, fresh_id)
        if number not in (None, hand.number):
            return scene
        if hand.play is None or hand.play.over:
            return scene._replace(by_cards=hand.by_cards)
        return scene._replace(by_cards=True, on_lead=hand.table.seats[hand.play.seat], legal=hand.play.legal)

    def enter(self, line: Line) -> Change:
        name = line.command.name
        if name == "undo":
            return self.undo(read_whole(exactly(line, 1)[0], "An entry's number", 1) if line.words else None)
        if name == "redo":
            exactly(line, 0)
            return self.redo()
        self.check_takes(line)
        hand = self.hand_of(line)
        return self.add(read_entries(line, self.scene(hand)), hand, correction="hand" in line.options)

    def check_takes(self, line: Line) -> None:
        """An ended night takes only corrections and `paid`."""
        if "hand" not in line.options and line.command.name not in ("paid", "adjust"):
            check_not_ended(self.books)

    def add(self, entries: Sequence[e.Entry], hand: int | None = None, correction: bool = False) -> Change:
        hand = hand or self.books.hand.number
        stacks = self.watched_stacks()
        last = self.journal.steps[-1]
        drafts = [draft for entry in entries for draft in self._draft(entry, hand, correction)]
        automatic = all(draft.automatic for draft in drafts) and isinstance(last, e.Record)
        command = self.journal.records[-1].command if automatic else self.journal.next_number
        change = self._commit(drafts, hand, command, correction)
        if hand <= len(self.books.settled):
            change.warnings += count_doubts(self.books.settled[hand - 1], self.books.roster)
        if not correction and isinstance(last, e.Record) and _is_repeat(last, entries[-1]):
            change.warnings.append(
                f"Hand {hand} ends just like the one before. If it was typed twice, type: michigan undo"
            )
        change.warnings += self.stack_doubts(stacks)
        return change

    def add_automatic(self, entries: Sequence[e.Entry], command: int) -> list[e.Record]:
        """Deals and computers' moves, as part of the command that they answer."""
        drafts = [Draft(entry, automatic=True) for entry in entries]
        return self._commit(drafts, self.books.hand.number, command, correction=False).added

    def watched_stacks(self) -> dict[PlayerId, int]:
        return {} if self.books.new.chips is None else self.books.stacks()

    def stack_doubts(self, before: dict[PlayerId, int]) -> list[str]:
        if not before:
            return []
        roster, stacks = self.books.roster, self.books.stacks()
        return [
            f"{roster.name(player)}'s stack goes down to {stacks[player]}. Type rebuy or lend for more chips."
            for player in roster.people(stacks)
            if stacks[player] < 0 <= before.get(player, 0)
        ]

    def undo(self, number: int | None) -> Change:
        records = records_to_undo(self.journal, self.books, number)
        return self._rewrite([e.Undo(tuple(record.number for record in records))])

    def redo(self) -> Change:
        if not self.journal.redoable:
            raise Refusal(
                "There is nothing to redo: it reverses an undo only until another entry is made.",
                "Type the entry again. To find it, type: michigan history",
            )
        return self._rewrite([e.Redo()])

    def _draft(self, entry: e.Entry, number: int, correction: bool) -> list[Draft]:
        books, hand = self.books, self.books.hand
        if correction:
            return [draft_correction(self.journal, hand_to_correct(books, number), entry)]
        if isinstance(entry, e.Misdeal):
            return [Draft(entry, tuple(record.number for record in hand.records))] if hand.open else []
        if isinstance(entry, e.Join | e.Leave) and number == hand.number:
            for record in books.deferred:
                if isinstance(record.entry, type(entry)) and record.entry.player == entry.player:
                    return [Draft(entry, (record.number,), record.place)]
        drafts = [Draft(entry)]
        if isinstance(entry, e.Holds):
            drafts = draft_holds(hand, books.roster, entry, self.from_file)
        if isinstance(entry, e.Holds | e.Lead) and books.roster.is_computer(entry.player):
            return [draft._replace(automatic=True) for draft in drafts]
        return drafts

    def _commit(self, drafts: Sequence[Draft], hand: int, command: int, correction: bool) -> Change:
        records = [
            e.Record(number, d.entry, hand, command, d.place or number, d.strikes, correction, d.automatic)
            for number, d in enumerate(drafts, self.journal.next_number)
        ]
        struck = [number for record in records for number in record.strikes]
        if len(set(struck)) < len(struck):
            raise Refusal("The same pot is claimed twice.", "Name each pot once.")
        if struck or any(record.place != record.number for record in records):
            return self._rewrite(records)
        for record in records:
            try:
                check(self.books, record)
            except Conflict as conflict:
                raise self._in_the_way(conflict) from None
            self.books.apply(record)
            self.journal.append(record)
        return Change(records)

    def _rewrite(self, steps: Sequence[e.Step]) -> Change:
        """Steps that reach into the past, so that the whole night is worked out again."""
        journal = self.journal.with_steps(steps)
        try:
            books = checked_replay(journal, self.journal)
        except Conflict as conflict:
            raise self._in_the_way(conflict) from None
        was, now = self.journal.struck(), journal.struck()
        self.journal, self.books = journal, books
        return Change(
            added=[step for step in steps if isinstance(step, e.Record)],
            struck=[journal.records[number - 1] for number in sorted(now - was)],
            restored=[journal.records[number - 1] for number in sorted(was - now)],
        )

    def _in_the_way(self, conflict: Conflict) -> Refusal:
        record = conflict.record
        text = describer(self.journal, self.books)(record)
        hint = f"If that entry is wrong too, strike it first: michigan undo {record.number}"
        if isinstance(record.entry, e.Settle):
            hint = f"If its counts are wrong too, fix them first: michigan settle --hand {record.hand}"
        elif isinstance(record.entry, e.Holds | e.Lead):
            hint = (
                "Type holds again to fix a card, undo to go back a step, or misdeal to start the hand again."
            )
        return Refusal(
            f"That would make entry {record.number} in hand {record.hand} ({text}) impossible. "
            + conflict.cause,
            hint,
        )


def _is_repeat(last: e.Record, entry: e.Entry) -> bool:
    return isinstance(entry, e.Settle) and not entry.played and not last.correction and last.entry == entry
