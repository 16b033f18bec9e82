"""Whose turn it is in a card-by-card hand."""

from typing import Literal, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal, Suggestion
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.requests import Advance, Auction, Begin, enter
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.state import State

Stage = Literal["stake", "holds", "widow", "bids", "lead", "settle"]


class Turn(NamedTuple):
    what: Stage
    seats: list[PlayerId]


def is_guided(hand: Hand, roster: Roster) -> bool:
    """Whether the program holds cards, so that every step must pass through it."""
    return hand.table.program_deals or bool(roster.computers(hand.table.seats))


def yet_to_stake(hand: Hand, roster: Roster) -> list[PlayerId]:
    placed = {stake.player for stake in hand.stakes}
    missing = [seat for seat in hand.table.seats if seat not in placed] if hand.stakes_missing else []
    return roster.people(missing) or missing


def turn_in(hand: Hand, roster: Roster) -> Turn | None:
    table, guided = hand.table, is_guided(hand, roster)
    if not hand.by_cards and (hand.under_way or not guided):
        return None
    if hand.stakes_missing:
        return Turn("stake", yet_to_stake(hand, roster))
    if hand.play is None:
        missing = [seat for seat in table.seats if seat not in hand.cards]
        return Turn("holds", roster.people(missing) or missing)
    if hand.widow_undecided and (guided or hand.offered):
        if hand.offered or roster.is_computer(table.widow_owner):
            return Turn("bids", bidding_in(hand, roster).still_in)
        return Turn("widow", [table.widow_owner])
    return Turn("settle", []) if hand.play.over else Turn("lead", [table.seats[hand.play.seat]])


def current_turn(state: State) -> Turn | None:
    return None if state.end else turn_in(state.hand, state.roster)


def program_is_due(turn: Turn, hand: Hand, roster: Roster) -> bool:
    """Whether the next step is a deal or a computer's, and no person's."""
    if turn.what == "settle":
        return False
    return (turn.what == "holds" and hand.table.program_deals) or not roster.people(turn.seats)


def way_on(turn: Turn, hand: Hand, roster: Roster) -> tuple[str, Suggestion]:
    """What the hand is waiting for, and the request that would answer it."""
    who = roster.listed(turn.seats)
    if program_is_due(turn, hand, roster):
        if turn.what == "holds" and hand.table.program_deals:
            return f"Hand {hand.number} is not dealt yet.", Advance()
        what = "cards" if turn.what == "holds" else "move"
        return f"The hand is waiting for the {what} of {who or 'the computers'}.", Advance()
    match turn.what:
        case "stake":
            return f"The hand is waiting for the free stakes of {who}.", Begin(e.Stake)
        case "holds":
            return f"The hand is waiting for the cards of {who}.", Begin(e.Holds, turn.seats[0])
        case "widow":
            return f"{who} must keep, swap or auction the widow first.", enter(e.Keep())
        case "bids":
            return "The widow is up for sale first.", Auction(tuple((seat, 0) for seat in turn.seats))
        case "lead":
            return f"It is {who}'s lead.", Begin(e.Lead)
        case "settle":
            return "The hand is over.", Begin(e.Settle)


def way_to_finish(hand: Hand, roster: Roster) -> Suggestion:
    """The next step toward the end of an open hand."""
    turn = turn_in(hand, roster)
    return way_on(turn, hand, roster)[1] if turn and hand.by_cards else Begin(e.Settle)


def out_of_turn(hand: Hand, roster: Roster) -> Refusal:
    turn = turn_in(hand, roster)
    if turn is None:
        return Refusal("This hand is not played card by card.", "To start one, give a hand.", Begin(e.Holds))
    cause, suggestion = way_on(turn, hand, roster)
    if isinstance(suggestion, Advance):
        return Refusal(cause, "Let the program move.", suggestion)
    hints = {"widow": "To leave it unsold, keep.", "bids": "Give each limit, with 0 to pass."}
    return Refusal(cause, hints.get(turn.what, "Do that first."), suggestion)
