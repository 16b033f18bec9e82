"""Answers to entries that reach into the past: what changed, and what that means for the real chips."""

from collections.abc import Iterator

from michigan_cli.cli.answers.chips import NO_CHIPS, moves_text
from michigan_cli.cli.said import Said
from michigan_cli.game.cards import label
from michigan_cli.game.text import counted, signed
from michigan_cli.ledger.history import describer
from michigan_cli.ledger.position import moves_between, position
from michigan_cli.night.entering import Outcome
from michigan_cli.reports.canvas import pairs


def rewritten(outcome: Outcome) -> Iterator[Said]:
    """A correction, an undo or a redo."""
    ledger, change, _ = outcome
    describe = describer(ledger.journal, ledger.books)
    for record in change.added:
        yield Said(f"Hand {record.hand} corrected: {describe(record)}", "bold")
    for verb, records in (
        ("replaced" if change.added else "struck", change.struck),
        ("back", change.restored),
    ):
        typed = [record for record in records if not record.automatic]
        for record in typed:
            text = f"Hand {record.hand}, entry {record.number} is {verb}: {describe(record)}"
            yield Said(text, "" if change.added else "bold")
        if automatic := len(records) - len(typed):
            steps = f"the program's {counted(automatic, 'step')}"
            yield Said(f"With it: {steps}." if typed else f"Hand {records[0].hand}, {verb}: {steps}.")
    yield from both_cases(outcome)


def both_cases(outcome: Outcome) -> Iterator[Said]:
    books, before = outcome.ledger.books, outcome.before
    after = position(books)
    names = before.names | after.names
    nets = [(names[player], before.nets.get(player, 0), after.nets.get(player, 0)) for player in names]
    if results := pairs((name, f"{signed(was)} → {signed(now)}") for name, was, now in nets if was != now):
        yield Said(f"Results: {results}.")
    sizes = [(label(card), before.pots.get(card, 0), now) for card, now in after.pots.items()]
    if pots := pairs((card, f"{was} → {now}") for card, was, now in sizes if was != now):
        yield Said(f"Pots: {pots}.")
    if books.new.program_deals:
        return
    if moves := real_moves(outcome):
        yield Said("If only the typing was wrong, move nothing.")
        yield Said(f"If the real chips followed the mistake: {moves}.")
    else:
        yield Said(NO_CHIPS)


def real_moves(outcome: Outcome) -> str:
    before, after = outcome.before, position(outcome.ledger.books)
    return moves_text(moves_between(before, after), before.names | after.names)
