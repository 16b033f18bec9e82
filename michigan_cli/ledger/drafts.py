"""Where an entry goes in the night, and which records it strikes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Begin, Enter, Show, When, enter
from michigan_cli.game.text import counted
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.replayed import Replayed


class Draft(NamedTuple):
    """An entry on its way to becoming a record."""

    entry: e.Entry
    strikes: tuple[int, ...] = ()
    place: int | None = None
    before: bool = False
    waits: bool = False
    automatic: bool = False


def numbers(records: Sequence[e.Record]) -> tuple[int, ...]:
    return tuple(record.number for record in records)


def waits_for_next_hand(books: Books, kind: type[e.Entry], when: When) -> bool:
    usually = books.hand.open and kind in (e.Join, e.Leave, e.Reseat, e.SetRules)
    return issubclass(kind, e.TableEntry) and (when == "next" or (when == "usual" and usually))


def hand_numbered(books: Books, number: int, last: int) -> Hand:
    if not 1 <= number <= last:
        cause = f"There is no hand {number}: the night has {counted(last, 'hand')} so far."
        raise Refusal(cause, "See the hands and their entries.", Show("history"))
    return books.hand_numbered(number)


def hand_to_correct(books: Books, number: int) -> Hand:
    hand = hand_numbered(books, number, len(books.settled) if books.end else books.hand.number)
    if hand.by_cards:
        raise Refusal(
            f"Hand {number} is played card by card, so a correction cannot change it.",
            "Give a hand again to fix a card, undo to go back, or move chips.",
            Begin(e.Adjust),
        )
    return hand


def aimed_at(hand: int, refusal: Refusal) -> Refusal:
    """A refused correction of a settled hand must not suggest an entry for the hand now being played."""
    match refusal.suggestion:
        case Enter(entries=(e.SetRules(),)):
            return Refusal(
                refusal.cause, "A settled hand keeps its rules. Move chips instead.", Begin(e.Adjust)
            )
        case Enter(entries=(entry,), hand=None) if isinstance(entry, e.HandEntry):
            return Refusal(refusal.cause, refusal.hint, enter(entry, hand))
        case Begin(kind=kind, hand=None) as begin if issubclass(kind, e.HandEntry):
            return Refusal(refusal.cause, refusal.hint, replace(begin, hand=hand))
    return refusal


def draft_new(books: Books, entry: e.Entry, when: When) -> list[Draft]:
    """For an entry of the hand now being played, or beside it."""
    hand, roster = books.hand, books.roster
    if isinstance(entry, e.TableEntry):
        return [_draft_table_entry(books, entry, waits_for_next_hand(books, type(entry), when))]
    if isinstance(entry, e.Misdeal):
        return [Draft(entry, numbers(hand.records))] if hand.open else []
    if isinstance(entry, e.Settle) and hand.offered and hand.widow is None and not hand.by_cards:
        return [Draft(bidding_in(hand, roster).result), Draft(entry)]
    if isinstance(entry, e.Left | e.Stake):
        # A seat may say its own again, and the table's totals stand in for the seats' own.
        own = [record for record in _likes(books, hand, entry) if not _is_total(record.entry)]
        return [Draft(entry, numbers(own), own[0].number if own else None)]
    return [Draft(entry)]


def _is_total(entry: e.Entry) -> bool:
    return isinstance(entry, e.Stake) and entry.player is None


def _draft_table_entry(books: Books, entry: e.TableEntry, waits: bool) -> Draft:
    if isinstance(entry, e.Join) and books.hand.misdeals and not waits:
        # After a misdeal the same seat deals.
        entry = replace(entry, now=True)
    if isinstance(entry, e.Join | e.Leave) and not waits:
        for record in books.deferred:
            if isinstance(record.entry, type(entry)) and record.entry.player == entry.player:
                return Draft(entry, (record.number,), record.number)
    return Draft(entry, waits=waits)


def draft_correction(night: Replayed, number: int, entries: Sequence[e.Entry]) -> list[Draft]:
    """Each entry takes the place of its like in that hand, or else goes just before the hand's closing."""
    books = night.books
    hand = hand_to_correct(books, number)
    if hand.skipped and not isinstance(entries[-1], e.Settle | e.Stake | e.Dealer):
        cause = f"Hand {number} was skipped, and has no counts yet."
        raise Refusal(cause, "Settle it first.", Begin(e.Settle, hand=number))
    if hand.skipped and hand.stakes_missing and not isinstance(entries[0], e.Stake | e.Dealer):
        cause = f"Hand {number} was skipped, and has no free stakes yet."
        raise Refusal(cause, "Give the stakes first.", Begin(e.Stake, hand=number))
    drafts: list[Draft] = []
    for entry in entries:
        likes = _dealer_entries(night, number) if isinstance(entry, e.Dealer) else _likes(books, hand, entry)
        likes = [like for like in likes if not any(like.number in draft.strikes for draft in drafts)]
        if likes:
            drafts.append(Draft(entry, numbers(likes), likes[-1].number, waits=likes[-1].waits))
        elif hand is books.hand:
            drafts.append(Draft(entry))
        else:
            # Free stakes come before every claim.
            anchor = hand.records[0 if isinstance(entry, e.Stake) else -1]
            drafts.append(Draft(entry, place=anchor.number, before=True))
    return drafts


def _dealer_entries(night: Replayed, number: int) -> list[e.Record]:
    events = [event for hand in (number - 1, number) if hand for event in night.books.events_of(hand)]
    named = (event.record for event in events if isinstance(event.record.entry, e.Dealer))
    return [record for record in named if night.hand_of(record) == number]


def _likes(books: Books, hand: Hand, new: e.Entry) -> list[e.Record]:
    def is_like(old: e.Entry) -> bool:
        if isinstance(old, e.Claim) and isinstance(new, e.Claim):
            return old.pot in hand.pots_of(new)
        if isinstance(old, e.Stake) and isinstance(new, e.Stake) and new.player is None:
            return old.player is None or not books.roster.is_computer(old.player)
        if isinstance(old, e.Stake | e.Left) and isinstance(new, e.Stake | e.Left):
            return type(old) is type(new) and old.player == new.player
        if isinstance(new, e.WidowEntry):
            return isinstance(old, e.WidowEntry | e.Offer | e.Bid)
        if isinstance(new, e.Settle):
            return isinstance(old, e.Closing | e.Left)
        return type(old) is type(new)

    return [record for record in hand.records if is_like(record.entry)]


def draft_skip_before(night: Replayed, number: int) -> Draft:
    """It goes ahead of that hand's own entries, its dealer, and any count of the chips that it explains."""
    books = night.books
    hand = hand_numbered(books, number, books.hand.number)
    later = (event.record for event in books.events_of(number))
    anchors = [r for r in later if r.waits or isinstance(r.entry, e.Count | e.Dealer | e.End | e.Misdeal)]
    first = min([*anchors, *hand.records[:1]], key=night.journal.spot, default=None)
    return Draft(e.Skip(), place=first.number, before=True) if first else Draft(e.Skip())


def draft_drop(night: Replayed, entry: e.Drop) -> list[Draft]:
    books = night.books
    if entry.hand == books.hand.number and not books.end:
        raise Refusal(
            f"Hand {entry.hand} is not settled.", "To strike its entries, call a misdeal.", Begin(e.Misdeal)
        )
    hand = hand_numbered(books, entry.hand, len(books.settled))
    waiting = books.events_of(entry.hand)[-1].before.deferred
    own = [*hand.records, *_dealer_entries(night, entry.hand)]
    # What waited for the end of that hand now holds from where it would have ended.
    moved = [Draft(each.entry, (each.number,), hand.records[-1].number, before=True) for each in waiting]
    return [Draft(entry, numbers(own)), *moved]
