"""A request at a live table, where the program deals and the computers speak for themselves."""

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.ledger.auction import all_at_once
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.doubts import stack_doubts
from michigan_cli.ledger.hand_checks import check_seated
from michigan_cli.ledger.ledger import HOST, Change, Ledger, Sender
from michigan_cli.ledger.position import position
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import current_turn, out_of_turn
from michigan_cli.night import computers
from michigan_cli.night.outcome import joined, outcome_of


def carry_out(
    ledger: Ledger, request: r.Request, sender: Sender = HOST, settle_itself: bool = False
) -> Outcome:
    """Carries out a request with the program's answers.

    Whole or not at all. `settle_itself` settles a played-out hand in which the program held cards.
    """
    steps = len(ledger.journal.steps)
    is_one_command = isinstance(request, r.Several) and request.is_one_line
    command = ledger.journal.next_number if is_one_command else None
    try:
        parts = r.parts_of(request)
        return joined([_outcome(ledger, part, sender, settle_itself, command) for part in parts])
    except BaseException:
        ledger.forget_after(steps)
        raise


def _outcome(
    ledger: Ledger, request: r.Single, sender: Sender, settle_itself: bool, command: int | None
) -> Outcome:
    before, stacks = position(ledger), ledger.state.stacks()
    change = _with_answers(ledger, request, sender, settle_itself, command or ledger.journal.next_number)
    if change.added:
        change.warnings += stack_doubts(ledger.state, stacks)
    return outcome_of(ledger, change, before)


def _with_answers(
    ledger: Ledger, request: r.Single, sender: Sender, settle_itself: bool, command: int
) -> Change:
    state = ledger.state
    if state.new.program_deals:
        _check_needs_no_pack(state, request)
    staked = []
    if r.has_entry(request, e.Stake) and _is_for_this_hand(state, request):
        staked = ledger.add_automatic(computers.computer_stakes(state), command, sender).added
    change = ledger.carry_out(_against_computers(state, request), sender, command)
    change.added[:0] = staked
    advancing = isinstance(request, r.Advance)
    if advancing:
        check_not_ended(state)
    # An undo must not be answered, or the program would at once make its move again.
    while (state.hand.open and change.added) or (advancing and not change.added):
        if not (steps := computers.automatic_entries(state, settle_itself)):
            break
        answer = ledger.add_automatic(steps, command, sender)
        change.added += answer.added
        change.warnings += answer.warnings
    if advancing and not change.added:
        raise out_of_turn(state.hand, state.roster)
    return change


def _check_needs_no_pack(state: State, request: r.Request) -> None:
    """Refuses what needs real cards where the program deals.

    With no real cards there is no hand to type in, and none to keep by claims and counts.
    """
    if isinstance(request, r.FixCards) or r.has_entry(request, e.Holds):
        raise Refusal("Here the program deals.", "Go on with the hand.", r.Show("status"))
    needs_cards = isinstance(request, r.Auction) or r.has_entry(
        request, e.Claim | e.Settle | e.Left | e.WidowEntry
    )
    if needs_cards and _is_for_this_hand(state, request) and current_turn(state) and not state.hand.cards:
        raise out_of_turn(state.hand, state.roster)


def _is_for_this_hand(state: State, request: r.Request) -> bool:
    if isinstance(request, r.Fix):
        return request.hand == state.hand.number
    return isinstance(request, r.Enter | r.Auction)


def computers_bid(state: State) -> bool:
    """Whether an auction now would be among computers that hold cards."""
    turn = current_turn(state)
    return turn is not None and turn.what in ("widow", "bids") and state.has_computers


def _against_computers(state: State, request: r.Single) -> r.Single:
    """The request, with the computers' bids in it. However the widow is sold, the computers get to bid."""
    turn, roster = current_turn(state), state.roster
    if turn is None or not computers_bid(state):
        return request
    match request:
        case r.Auction():
            bids, firm = dict(request.bids), request.firm
        case r.Enter((e.Sale(player, chips),)):
            bids, firm = {player: chips}, True
        case r.Enter((e.Keep(),)) | r.CloseAuction() if turn.what == "bids":
            bids, firm = {}, False
        case r.Enter((e.Bid(player),)) if roster.is_computer(player):
            bids, firm = {player: 1}, True
        case _:
            return request
    check_seated(bids, state.table, roster)
    if any(bids[bidder] for bidder in roster.computers(bids)):
        raise Refusal("Computers bid for themselves.", "Give only the people's limits.")
    people = {bidder: bids[bidder] for bidder in roster.people(bids)}
    return r.enter(all_at_once(state.hand, roster, people, firm, computers.computer_limits(state)))
