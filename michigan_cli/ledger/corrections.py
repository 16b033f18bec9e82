"""Which records a correction or an undo strikes, and whether the rest of the night still stands."""

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.checks import Conflict, check
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.refit import Draft

_SEE_HISTORY = "See the entries and their numbers with: michigan history"


def hand_to_correct(books: Books, number: int) -> Hand:
    last = len(books.settled) if books.end else books.hand.number
    if not 1 <= number <= last:
        raise Refusal(
            f"There is no hand {number}: the night has {counted(last, 'hand')} so far.", _SEE_HISTORY
        )
    hand = books.hand_numbered(number)
    if hand.by_cards:
        raise Refusal(
            f"Hand {number} is played card by card, so --hand cannot change it.",
            "Type holds again to fix a card, undo to go back, or adjust to move chips.",
        )
    return hand


def draft_correction(journal: Journal, hand: Hand, entry: e.Entry) -> Draft:
    """The entry takes the place of its like in that hand, or else goes just before the hand's `settle`."""
    pool = hand.records
    if isinstance(entry, e.Dealer):
        pool = [record for record in journal.standing() if record.hand == hand.number]
    likes = [record for record in pool if _is_like(record.entry, entry)]
    closing = [record for record in hand.records[-1:] if isinstance(record.entry, e.Settle)]
    anchor = likes[-1:] or closing
    return Draft(entry, tuple(record.number for record in likes), anchor[0].place if anchor else None)


def _is_like(old: e.Entry, new: e.Entry) -> bool:
    if isinstance(old, e.Claim) and isinstance(new, e.Claim):
        return old.card == new.card
    return type(old) is type(new) or (isinstance(old, e.WidowEntry) and isinstance(new, e.WidowEntry))


def records_to_undo(journal: Journal, books: Books, number: int | None) -> list[e.Record]:
    standing = journal.standing()
    if number is None:
        if not standing:
            raise Refusal("There is nothing to undo.", "To start afresh, type: michigan new")
        return _whole_command(journal, max(record.command for record in standing))
    if not 1 <= number < journal.next_number:
        raise Refusal(f"There is no entry {number}.", _SEE_HISTORY)
    if number == 1:
        raise Refusal(
            "Entry 1 starts the night, and cannot be struck.", "To start afresh, type: michigan new"
        )
    if number in journal.struck():
        by = journal.struck_by().get(number)
        raise Refusal(f"Entry {number} is already struck{f', by entry {by}' if by else ''}.", _SEE_HISTORY)
    record = journal.records[number - 1]
    if isinstance(record.entry, e.Settle) and not record.strikes:
        _check_is_last_hand(record, standing, books)
    command = _whole_command(journal, record.command)
    # The computers' moves stand and fall with the entry that they answered.
    return command if any(other.automatic for other in command) else [record]


def _whole_command(journal: Journal, command: int) -> list[e.Record]:
    made = journal.records[command - 1 :]
    return [record for record in made if record.command == command and record.number not in journal.undone]


def _check_is_last_hand(settle: e.Record, standing: list[e.Record], books: Books) -> None:
    for later in standing:
        if later.hand > settle.hand and isinstance(later.entry, e.HandEntry):
            by_cards = books.settled[settle.hand - 1].by_cards
            raise Refusal(
                f"Entry {settle.number} settles hand {settle.hand}, "
                f"and entry {later.number} has opened hand {later.hand} since.",
                "To move chips, type adjust."
                if by_cards
                else f"To change its counts, type: michigan settle --hand {settle.hand}",
            )


def checked_replay(changed: Journal, before: Journal) -> Books:
    """Replay a changed night, refusing if the change makes any record impossible."""
    books = Books(changed.new)
    tolerated: set[int] | None = None
    for record in changed.standing():
        try:
            check(books, record)
        except Refusal as refusal:
            # What an earlier release let in must not block corrections for ever.
            tolerated = _already_failing(before) if tolerated is None else tolerated
            if record.number not in tolerated:
                if record.number >= before.next_number:
                    raise
                raise Conflict(refusal.record if isinstance(refusal, Conflict) else record, refusal) from None
        books.apply(record)
    return books


def _already_failing(journal: Journal) -> set[int]:
    books, failing = Books(journal.new), set()
    for record in journal.standing():
        try:
            check(books, record)
        except Refusal:
            failing.add(record.number)
        books.apply(record)
    return failing
