"""Drafts: where an entry goes in the night, and which records it replaces."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import each
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Roster
from michigan_cli.game.requests import Begin, FixCards, Show, When
from michigan_cli.game.text import counted
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_hand_entry
from michigan_cli.ledger.replayed import Replayed
from michigan_cli.ledger.state import State

_CARDS_OFF = 2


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


def waits_for_next_hand(state: State, kind: type[e.Entry], when: When) -> bool:
    usually = state.hand.open and kind in (e.Join, e.Leave, e.Reseat, e.SetRules)
    return issubclass(kind, e.TableEntry) and (when == "next" or (when == "usual" and usually))


def hand_numbered(state: State, number: int, last: int) -> Hand:
    if not 1 <= number <= last:
        cause = f"There is no hand {number}: the night has {counted(last, 'hand')} so far."
        raise Refusal(cause, "See the hands and their entries.", Show("history"))
    return state.hand_numbered(number)


def hand_of_night(state: State, number: int) -> Hand:
    """A settled hand, or until the night ends the one being played."""
    return hand_numbered(state, number, len(state.settled) if state.end else state.hand.number)


def hand_to_correct(state: State, number: int) -> Hand:
    hand = hand_of_night(state, number)
    if hand.by_cards:
        raise Refusal(
            f"Hand {number} is played card by card, so it has no figure to correct.",
            "For a mistyped card type holds NAME WRONG=RIGHT, and to go back, undo. Or move chips.",
            Begin(e.Adjust),
        )
    return hand


def sets_last(entries: Sequence[e.Entry]) -> list[e.Entry]:
    """The entries in the order that they go in. A set claims its cards' pots too, so those come first."""
    pots = [entry.pot for entry in entries if isinstance(entry, e.Claim)]
    if len(set(pots)) < len(pots):
        raise Refusal("The same pot is claimed twice.", "Name each pot once.")

    def turn(entry: e.Entry) -> int:
        return 2 if isinstance(entry, e.Settle) else isinstance(entry, e.Claim) and entry.pot.kind == "set"

    return sorted(entries, key=turn)


def draft_new(state: State, entry: e.Entry, when: When) -> list[Draft]:
    """The drafts for an entry of the hand now being played, or beside it."""
    hand, roster = state.hand, state.roster
    if isinstance(entry, e.TableEntry):
        return [_draft_table_entry(state, entry, waits_for_next_hand(state, type(entry), when))]
    if isinstance(entry, e.Misdeal):
        return [Draft(entry, numbers(hand.records))] if hand.open or state.hands_so_far() else []
    if isinstance(entry, e.Settle) and hand.offered and hand.widow is None and not hand.by_cards:
        return [Draft(bidding_in(hand, roster).result), Draft(entry)]
    if isinstance(entry, e.Left | e.Stake):
        # A seat may say its own again, and the table's totals stand in for the seats' own.
        own = [record for record in likes_of(state, hand, entry) if not _is_total(record.entry)]
        return [Draft(entry, numbers(own), own[0].number if own else None)]
    return [Draft(entry)]


def _is_total(entry: e.Entry) -> bool:
    return isinstance(entry, e.Stake) and entry.player is None


def _draft_table_entry(state: State, entry: e.TableEntry, waits: bool) -> Draft:
    if isinstance(entry, e.Join) and state.hand.misdeals and not waits:
        # After a misdeal the same seat deals.
        entry = replace(entry, now=True)
    if isinstance(entry, e.Join | e.Leave) and not waits:
        for record in state.deferred:
            if isinstance(record.entry, type(entry)) and record.entry.player == entry.player:
                return Draft(entry, (record.number,), record.number)
    return Draft(entry, waits=waits)


def dealer_entries(night: Replayed, number: int) -> list[e.Record]:
    events = [event for hand in (number - 1, number) if hand for event in night.state.events_of(hand)]
    named = (event.record for event in events if isinstance(event.record.entry, e.Dealer))
    return [record for record in named if night.hand_of(record) == number]


def likes_of(state: State, hand: Hand, new: e.Entry) -> list[e.Record]:
    """The records of the hand that say what this entry says anew."""

    def is_like(old: e.Entry) -> bool:
        if isinstance(old, e.Claim) and isinstance(new, e.Claim):
            return old.pot in hand.pots_of(new)
        if isinstance(old, e.Stake) and isinstance(new, e.Stake) and new.player is None:
            return old.player is None or not state.roster.is_computer(old.player)
        if isinstance(old, e.Stake | e.Left) and isinstance(new, e.Stake | e.Left):
            return type(old) is type(new) and old.player == new.player
        if isinstance(new, e.WidowEntry):
            return isinstance(old, e.WidowEntry | e.Offer | e.Bid)
        if isinstance(new, e.Settle):
            return isinstance(old, e.Closing | e.Left)
        return type(old) is type(new)

    return [record for record in hand.records if is_like(record.entry)]


def draft_skip_before(night: Replayed, number: int) -> Draft:
    """The draft of a hand that nobody typed, before that one.

    It goes ahead of that hand's own entries, its dealer, and any count of the chips that it explains.
    """
    state = night.state
    hand = hand_numbered(state, number, state.hand.number)
    later = (event.record for event in state.events_of(number))
    anchors = [r for r in later if r.waits or isinstance(r.entry, e.Count | e.Dealer | e.End | e.Misdeal)]
    first = min([*anchors, *hand.records[:1]], key=night.journal.spot, default=None)
    return Draft(e.Skip(), place=first.number, before=True) if first else Draft(e.Skip())


def draft_drop(night: Replayed, entry: e.Drop) -> list[Draft]:
    state = night.state
    if entry.hand == state.hand.number and not state.end:
        raise Refusal(
            f"Hand {entry.hand} is not settled.", "To throw it in, call a misdeal.", Begin(e.Misdeal)
        )
    hand = hand_numbered(state, entry.hand, len(state.settled))
    waiting = state.events_of(entry.hand)[-1].before.deferred
    own = [*hand.records, *dealer_entries(night, entry.hand)]
    # What waited for the end of that hand now holds from where it would have ended.
    moved = [Draft(each.entry, (each.number,), hand.records[-1].number, before=True) for each in waiting]
    return [Draft(entry, numbers(own)), *moved]


def hand_put_right(state: State, fix: FixCards) -> e.Holds:
    name, again = state.roster.name(fix.player), Begin(e.Holds, fix.player)
    held = (state.hand.cards | state.hands_so_far()).get(fix.player)
    if held is None or state.roster.is_computer(fix.player):
        raise Refusal(f"No hand has been typed for {name}.", "Give the whole hand.", again)
    if fix.wrong & ~held or fix.right & held & ~fix.wrong:
        cause = f"The mistyped card must be in {name}'s hand as typed, and the right one not yet."
        raise Refusal(cause, "Check the two cards, or give the whole hand again.", again)
    return e.Holds(fix.player, held & ~fix.wrong | fix.right)


def as_far_as_it_goes(state: State, entry: e.Holds) -> e.Holds | e.HoldsSoFar:
    """The entry for a typed hand.

    A person's hand that is nearly of the right size is kept, so that only the difference is typed.
    """
    is_person = entry.player in state.roster.people(state.table.seats)
    if is_person and 0 < abs(entry.cards.bit_count() - state.hand.size(entry.player)) <= _CARDS_OFF:
        return e.HoldsSoFar(entry.player, entry.cards)
    return entry


def draft_holds(hand: Hand, roster: Roster, entry: e.Holds, from_file: bool) -> list[Draft]:
    if roster.is_computer(entry.player) and not from_file:
        raise Refusal("The program deals the computers' cards.", "Give only the people's hands.")
    dealt = [(record, record.entry) for record in hand.records if isinstance(record.entry, e.Holds)]
    computers = [(record, holds) for record, holds in dealt if roster.is_computer(holds.player)]
    if roster.is_computer(entry.player):
        computers = []
    if entry.player in hand.cards:
        old = [record for record, holds in dealt if holds.player == entry.player][-1]
        return _fix(hand, roster, old, entry, computers)
    # The real cards come first: the computers', which nobody has seen, are dealt afresh around them.
    clash = entry.player == hand.taker and any(holds.cards & entry.cards for _, holds in computers)
    redeal = clash or not from_file
    return [Draft(entry, tuple(record.number for record, _ in computers if redeal))]


def _fix(
    hand: Hand, roster: Roster, old: e.Record, entry: e.Holds, computers: list[tuple[e.Record, e.Holds]]
) -> list[Draft]:
    """The drafts that put a typed hand right.

    A computer that was dealt a card now claimed gets the mistyped card in its place.
    """
    was = hand.cards[entry.player]
    trades = list(zip(each(entry.cards & ~was), each(was & ~entry.cards), strict=False))
    replaced = {old: entry}
    for record, holds in computers:
        # Every computer's hand is entered again, or the history would show which one had the card.
        change = sum(freed - claimed for claimed, freed in trades if holds.cards & claimed)
        replaced[record] = e.Holds(holds.player, holds.cards + change)
    fallen = _leads_that_fall(hand, roster, replaced)
    return [
        Draft(
            holds,
            (record.number, *(fallen if record is old else ())),
            record.number,
            automatic=record is not old,
        )
        for record, holds in replaced.items()
    ]


def _leads_that_fall(hand: Hand, roster: Roster, replaced: dict[e.Record, e.Holds]) -> list[int]:
    trial = hand.restarted()
    for position, record in enumerate(hand.records):
        entry = replaced.get(record, record.entry)
        assert isinstance(entry, e.HandEntry)
        try:
            check_hand_entry(trial, roster, entry)
        except Refusal:
            if not isinstance(entry, e.Lead):
                raise
            return [later.number for later in hand.records[position:] if isinstance(later.entry, e.Lead)]
        trial.apply(record._replace(entry=entry))
    return []
