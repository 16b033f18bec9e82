"""The night's records in the words that entered them. Cards stay hidden until their hand is settled."""

from collections.abc import Callable
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.text import counted
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import is_private
from michigan_cli.notation.writing import Spelling, entry_line


class HistoryItem(NamedTuple):
    number: int
    hand: int
    text: str
    struck: bool
    correction: bool
    struck_by: int | None
    by: str | None  # the player who entered it on their phone


def describer(ledger: Ledger) -> Callable[[e.Record], str]:
    spelling = Spelling(ledger.names(), symbols=True)

    def describe(record: e.Record) -> str:
        entry = record.entry
        if isinstance(entry, e.Holds) and is_private(ledger, record):
            return f"holds {spelling.name(entry.player)} ({counted(entry.cards.bit_count(), 'card')})"
        if isinstance(entry, e.Lead) and is_private(ledger, record):
            return f"lead {spelling.name(entry.player)} (a card)"
        return entry_line(entry, spelling)

    return describe


def history(ledger: Ledger) -> list[HistoryItem]:
    describe, journal, names = describer(ledger), ledger.journal, ledger.names()
    struck_by = journal.struck_by()
    return [
        HistoryItem(
            record.number,
            ledger.hand_of(record),
            describe(record),
            not journal.stands(record.number),
            record.correction,
            struck_by.get(record.number),
            None if record.by is None or record.automatic else names.get(record.by),
        )
        for record in journal.records
    ]
