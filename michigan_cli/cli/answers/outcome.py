"""The whole answer to one command."""

from collections.abc import Iterator

from michigan_cli.cli.answers.asides import aside, table_entry
from michigan_cli.cli.answers.changes import both_cases, real_moves, rewritten
from michigan_cli.cli.answers.chips import NO_CHIPS, pots_text
from michigan_cli.cli.answers.coming import coming_hand, real_deal
from michigan_cli.cli.answers.hands import hand_entry
from michigan_cli.cli.said import Said
from michigan_cli.game import entries as e
from michigan_cli.game.cards import sorted_hand
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.night.entering import Outcome

_COMMON_WORDS = ("The ", "Nobody ", "Play ", "Your ")


def answer(outcome: Outcome) -> list[Said]:
    books, change, before = outcome.ledger.books, outcome.change, outcome.before
    if not change.added and not change.struck and not change.restored:
        return [Said(f"Hand {books.hand.number} has not opened, so there is nothing to strike. Deal again.")]
    if not change.added or change.added[0].correction:
        said = list(rewritten(outcome))
        reopened = any(isinstance(record.entry, e.End) for record in change.struck)
        said += [Said("The night is open again.")] * reopened
        moved = (before.hand, before.dealer) != (books.hand.number, books.table.dealer)
        if reopened or (moved and not books.end):
            verb = "is open, and was dealt by" if books.hand.open else "is next, dealt by"
            said.append(Said(f"Hand {books.hand.number} {verb} {books.roster.name(books.table.dealer)}."))
        return said
    said, first = list(_entered(outcome)), change.added[0]
    if said:
        said[0] = said[0]._replace(text=_with_hand(said[0].text, first.hand, books))
    reseated = isinstance(first.entry, e.TableEntry) and first.hand == before.hand
    moved_on = reseated or before.hand != books.hand.number
    if moved_on and not books.hand.open and not books.new.program_deals:
        said += coming_hand(books)
    return said


def _with_hand(text: str, hand: int, books: Books) -> str:
    if text.startswith(_COMMON_WORDS) and not text.startswith(tuple(books.roster.names.values())):
        text = text[0].lower() + text[1:]
    return f"After {counted(len(books.settled), 'hand')}: {text}" if books.end else f"Hand {hand}: {text}"


def _entered(outcome: Outcome) -> Iterator[Said]:
    books, change = outcome.ledger.books, outcome.change
    struck = outcome.ledger.journal.struck()
    for record in change.added:
        entry = record.entry
        if record.number in struck:
            continue
        if isinstance(entry, e.Holds) and record.place != record.number and not record.automatic:
            yield from _hand_retyped(outcome, entry)
        elif isinstance(entry, e.Holds) and books.new.program_deals:
            # Play may start, and even end, before the player is asked anything.
            if not books.roster.is_computer(entry.player) and isinstance(
                change.added[-1].entry, e.Lead | e.Settle
            ):
                yield Said(f"Your cards: {', '.join(sorted_hand(entry.cards))}")
        elif isinstance(entry, e.HandEntry):
            yield from hand_entry(books, record)
        elif isinstance(entry, e.TableEntry):
            yield from table_entry(books, record, outcome.before)
            if books.hand.open and record.hand == books.hand.number:
                moves = real_moves(outcome)
                yield Said(f"Unless it is done already: {moves}." if moves else NO_CHIPS)
                yield Said(f"Pots: {pots_text(books.pots())}.")
        elif isinstance(entry, e.Misdeal):
            yield from _misdeal(outcome)
        else:
            yield from aside(books, entry)


def _hand_retyped(outcome: Outcome, entry: e.Holds) -> Iterator[Said]:
    books = outcome.ledger.books
    yield Said(f"{books.roster.name(entry.player)}'s cards are replaced.")
    was, now = outcome.before.plays, books.hand.plays
    same = next((place for place, play in enumerate(was) if now[place : place + 1] != [play]), len(was))
    if same < len(was):
        yield Said(f"Play goes back: take up the last {counted(len(was) - same, 'card')} played.", "bold")
    if was != now[: len(was)] or len(now) > len(was):
        yield from both_cases(outcome)
        yield Said("To see the plays that stand, type: michigan status")


def _misdeal(outcome: Outcome) -> Iterator[Said]:
    books = outcome.ledger.books
    yield Said(
        f"The hand is struck. {books.roster.name(books.table.dealer)} deals again; nobody antes twice."
    )
    if not books.new.program_deals:
        moves = real_moves(outcome)
        yield Said(f"Put the chips back: {moves}." if moves else NO_CHIPS)
        if books.has_computers:
            yield Said(real_deal(books))
    if books.deferred:
        yield Said("A join, leave or rule that was waiting for this hand still waits until it is settled.")
