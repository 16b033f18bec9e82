"""What is unlikely, and goes in with a warning because the real table knows best."""

from collections.abc import Iterator, Mapping

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Doubt, PokerUnclaimed, SameAsBefore, StackBelowZero
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import POKER
from michigan_cli.ledger.hand_checks import excess
from michigan_cli.ledger.replayed import Replayed
from michigan_cli.ledger.state import Balances, State


def doubts_about(night: Replayed, added: list[e.Record], step_before: e.Step) -> Iterator[Doubt]:
    state, record = night.state, added[-1]
    if not isinstance(record.entry, e.HandEntry | e.Dealer) or (number := night.hand_of(record)) > len(
        state.settled
    ):
        return
    hand = state.settled[number - 1]
    # Only an uneven deal or an untyped swap could explain such a count.
    yield from filter(
        None, (excess(hand, who, hand.left.get(who, 0), hand.size(who)) for who in hand.table.seats)
    )
    if isinstance(record.entry, e.Settle):
        if POKER in hand.table.rules.pots and POKER not in hand.claims and not hand.by_cards:
            yield PokerUnclaimed(number)
        same = (
            isinstance(step_before, e.Record)
            and not step_before.correction
            and step_before.entry == record.entry
        )
        if same and not (record.entry.played or record.correction or hand.stakes):
            yield SameAsBefore(number)


def _went_below_zero(
    roster: Roster, before: Mapping[PlayerId, int], after: Mapping[PlayerId, int]
) -> Iterator[Doubt]:
    for player in roster.people(after):
        if after[player] < 0 <= before.get(player, 0):
            yield StackBelowZero(player, after[player])


def stack_doubts(state: State, before: Mapping[PlayerId, int]) -> list[Doubt]:
    return [] if state.new.chips is None else list(_went_below_zero(state.roster, before, state.stacks()))


def stack_doubts_of_night(state: State) -> Iterator[tuple[e.Record, Doubt]]:
    """Each stack that goes below zero in a night file, in one pass over the night as corrected."""
    if state.new.chips is None:
        return
    balances, stacks = Balances(state.new), dict.fromkeys(state.roster.names, 0)
    for event in state.events:
        balances.post(event)
        touched = {
            side for transfer in balances.postings[-1].transfers for side in (transfer.payer, transfer.payee)
        }
        after = {player: balances.stack(player) for player in touched if isinstance(player, int)}
        yield from ((event.record, doubt) for doubt in _went_below_zero(state.roster, stacks, after))
        stacks |= after
    for doubt in _went_below_zero(state.roster, stacks, state.stacks()):
        yield state.hand.records[-1], doubt
