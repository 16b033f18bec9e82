"""What is unlikely, and goes in with a warning because the real table knows best."""

from collections.abc import Iterator, Mapping

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Doubt
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.requests import Begin, Strike
from michigan_cli.ledger.accounts import Accounts
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.claim_checks import count_doubts, poker_doubts
from michigan_cli.ledger.replayed import Replayed


def doubts_about(night: Replayed, added: list[e.Record], step_before: e.Step) -> Iterator[Doubt]:
    books, record = night.books, added[-1]
    if not isinstance(record.entry, e.HandEntry | e.Dealer) or (number := night.hand_of(record)) > len(
        books.settled
    ):
        return
    hand = books.settled[number - 1]
    yield from count_doubts(hand, books.roster)
    if isinstance(record.entry, e.Settle):
        yield from poker_doubts(hand)
        same = (
            isinstance(step_before, e.Record)
            and not step_before.correction
            and step_before.entry == record.entry
        )
        if same and not (record.entry.played or record.correction or hand.stakes):
            text = f"Hand {number} ends just like the one before. If it was typed twice, take it back."
            yield Doubt(text, Strike())


def _went_below_zero(
    roster: Roster, before: Mapping[PlayerId, int], after: Mapping[PlayerId, int]
) -> Iterator[Doubt]:
    for player in roster.people(after):
        if after[player] < 0 <= before.get(player, 0):
            text = f"{roster.name(player)}'s stack goes down to {after[player]}. Borrow chips, or take more."
            yield Doubt(text, Begin(e.Rebuy, player))


def stack_doubts(books: Books, before: Mapping[PlayerId, int]) -> list[Doubt]:
    return [] if books.new.chips is None else list(_went_below_zero(books.roster, before, books.stacks()))


def stack_doubts_of_night(books: Books) -> Iterator[tuple[e.Record, Doubt]]:
    """For a night read from a file, in one pass over the night as corrected."""
    if books.new.chips is None:
        return
    accounts, stacks = Accounts(books.new), dict.fromkeys(books.roster.names, 0)
    for event in books.events:
        accounts.book(event)
        touched = {
            side for transfer in accounts.bookings[-1].transfers for side in (transfer.payer, transfer.payee)
        }
        after = {player: accounts.stack(player) for player in touched if isinstance(player, int)}
        yield from ((event.record, doubt) for doubt in _went_below_zero(books.roster, stacks, after))
        stacks |= after
    for doubt in _went_below_zero(books.roster, stacks, books.stacks()):
        yield books.hand.records[-1], doubt
