"""Records as the table may see them: cards stay hidden until their hand is settled."""

from collections.abc import Callable
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import label
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.journal import Journal
from michigan_cli.notation.words import quote
from michigan_cli.notation.writing import entry_line


class HistoryItem(NamedTuple):
    number: int
    hand: int
    text: str
    struck: bool
    correction: bool
    struck_by: int | None


def describer(journal: Journal, books: Books) -> Callable[[e.Record], str]:
    joined = {
        record.entry.player: record.entry.name for record in journal.records if type(record.entry) is e.Join
    }
    names = joined | books.roster.names
    on_table = {record.number for record in books.hand.records}

    def describe(record: e.Record) -> str:
        entry = record.entry
        if isinstance(entry, e.Holds | e.Lead) and record.hand >= books.hand.number:
            if isinstance(entry, e.Holds):
                return f"holds {quote(names[entry.player])} ({counted(entry.cards.bit_count(), 'card')})"
            if record.number not in on_table:
                return f"lead {quote(names[entry.player])} (a card)"
        return entry_line(entry, names.__getitem__, pot=label)

    return describe


def history(journal: Journal, books: Books) -> list[HistoryItem]:
    describe, struck, struck_by = describer(journal, books), journal.struck(), journal.struck_by()
    return [
        HistoryItem(
            record.number,
            record.hand,
            describe(record),
            record.number in struck,
            record.correction,
            struck_by.get(record.number),
        )
        for record in journal.records
    ]
