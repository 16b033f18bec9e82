"""Answers to requests that reach into the past: what changed, and what that means for the real chips."""

from collections.abc import Iterator

from michigan_cli.game import entries as e
from michigan_cli.game.text import counted, pairs, signed
from michigan_cli.ledger.position import Outcome, Position, moves_between, position
from michigan_cli.notation.history import describer
from michigan_cli.reports.answers.chips import NO_CHIPS, moves_text
from michigan_cli.reports.answers.hands import skipped
from michigan_cli.wording.said import Said


def rewritten(outcome: Outcome) -> Iterator[Said]:
    """A correction, an undo or a redo."""
    ledger, change, before = outcome.ledger, outcome.change, outcome.before
    books, describe = ledger.books, describer(ledger)
    first = change.added[0] if change.added else None
    if first and isinstance(first.entry, e.Drop):
        renumbered = " Later hands move up one." if first.entry.hand <= len(books.settled) else ""
        yield Said(f"Hand {first.entry.hand} is dropped.{renumbered}", "strong")
    elif first and isinstance(first.entry, e.Skip):
        yield Said(f"A hand goes in as hand {ledger.hand_of(first)}. Later hands move down one.", "strong")
        yield from skipped(books, ledger.hand_of(first))
    else:
        for record in change.added:
            yield Said(f"Hand {ledger.hand_of(record)} corrected: {describe(record)}", "strong")
        yield from _listed(outcome, "replaced" if change.added else "struck", change.struck)
        yield from _listed(outcome, "back", change.restored)
    yield from both_cases(outcome)
    reopened = before.ended and not books.end
    if reopened:
        yield Said("The night is open again.")
    if reopened or (
        not books.end and (before.hand, before.dealer) != (books.hand.number, books.table.dealer)
    ):
        verb = "is open, and was dealt by" if books.hand.open else "is next, dealt by"
        yield Said(f"Hand {books.hand.number} {verb} {books.roster.name(books.table.dealer)}.")


def _listed(outcome: Outcome, verb: str, records: list[e.Record]) -> Iterator[Said]:
    ledger, describe = outcome.ledger, describer(outcome.ledger)
    typed = [record for record in records if not record.automatic]
    for record in typed:
        where = "Entry" if isinstance(record.entry, e.Drop) else f"Hand {ledger.hand_of(record)}, entry"
        yield Said(
            f"{where} {record.number} is {verb}: {describe(record)}",
            "plain" if outcome.change.added else "strong",
        )
    if automatic := len(records) - len(typed):
        steps = f"the program's {counted(automatic, 'step')}"
        yield Said(f"With it: {steps}." if typed else f"Hand {ledger.hand_of(records[0])}, {verb}: {steps}.")


def _sides(outcome: Outcome) -> tuple[Position, Position]:
    """An entry that opens a hand finds its real antes on the table already."""
    ledger, before = outcome.ledger, outcome.before
    entered = (record for record in outcome.change.added if isinstance(record.entry, e.HandEntry))
    opens = any(
        ledger.hand_of(record) == before.hand and not isinstance(record.entry, e.Skip) for record in entered
    )
    return before.with_antes() if opens and not before.ended else before, position(ledger)


def both_cases(outcome: Outcome) -> Iterator[Said]:
    before, after = _sides(outcome)
    names = before.names | after.names
    nets = [(names[player], before.nets.get(player, 0), after.nets.get(player, 0)) for player in names]
    # Scores leave the ante out until the hand opens, so these figures say that they have it.
    anted = " (with the ante, which stays)" if after.antes_down and not after.open else ""
    if results := pairs((name, f"{signed(was)} → {signed(now)}") for name, was, now in nets if was != now):
        yield Said(f"Results{anted}: {results}.")
    sizes = [(pot.label, before.pots.get(pot, 0), now) for pot, now in after.pots.items()]
    if pots := pairs((pot, f"{was} → {now}") for pot, was, now in sizes if was != now):
        yield Said(f"Pots: {pots}.")
    if outcome.ledger.books.new.program_deals:
        return
    if moves := real_moves(outcome):
        yield Said("If only the typing was wrong, move nothing.")
        yield Said(f"If the real chips followed the mistake: {moves}.")
    else:
        yield Said(NO_CHIPS)


def real_moves(outcome: Outcome, after_the_box: bool = False) -> str:
    """With `after_the_box`, chips from the box have been spoken of already."""
    books, (before, after) = outcome.ledger.books, _sides(outcome)
    if after_the_box:
        stacks = {
            player: before.stacks.get(player, 0) + bought - before.bought.get(player, 0)
            for player, bought in after.bought.items()
        }
        before = before._replace(stacks=stacks, bought=after.bought)
    names = outcome.ledger.names() | before.names | after.names
    return moves_text(moves_between(books, before, after), names, books.table.rules.pots)
