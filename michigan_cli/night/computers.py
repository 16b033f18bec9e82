"""The program's part at a live table: dealing, the computers' moves, and what follows by itself.

Each decision at a table has its own random stream, named by the seed and the moment. So the same seed and
entries give the same night, and asking for a hint changes nothing.
"""

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from michigan_cli.engine.play import deal
from michigan_cli.engine.view import (
    AuctionView,
    Habits,
    LeadView,
    StakeView,
    WidowView,
    going_price,
    lead_view,
)
from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.auction import bidding_in, computers_answer
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import paid_in, pots_after
from michigan_cli.ledger.turns import current_turn, is_guided, program_is_due

if TYPE_CHECKING:
    from michigan_cli.bots.levels import Bot


def stream(state: State, purpose: str, player: PlayerId | None = None) -> Random:
    hand = state.hand
    seat = "" if player is None else hand.table.seat_of(player)
    moment = f"{hand.number}/{hand.misdeals}/{hand.taker is not None}/{len(hand.plays)}"
    return Random(f"{state.seed}/{purpose}/{seat}/{moment}")


def _bot(state: State, player: PlayerId) -> "Bot":
    # A table of people never loads the bots.
    from michigan_cli.bots.levels import bot_of

    # One that plays out a person's cards has the night's level.
    return bot_of(state.roster.levels.get(player, state.new.level))


def automatic_entries(state: State, settle_itself: bool = False) -> list[e.Entry]:
    """The next thing that happens without a person, if there is one."""
    hand, roster, turn = state.hand, state.roster, current_turn(state)
    if hand.counts and (settle := _settled_by_counts(hand)):
        return settle
    if hand.offered and hand.widow is None:
        bidding = bidding_in(hand, roster)
        answer = computers_answer(bidding, computer_limits(state)) if hand.by_cards else None
        return [answer] if answer else [] if bidding.still_in else [bidding.result]
    if turn is None:
        return []
    if turn.what == "settle":
        return [e.Settle(played=True)] if settle_itself and is_guided(hand, roster) else []
    if turn.what == "bids":
        owner = hand.table.widow_owner
        swaps = _bot(state, owner).swaps(view_of_widow(state, owner), stream(state, "widow", owner))
        return [e.Swap() if swaps else e.Offer()]
    if not program_is_due(turn, hand, roster):
        return []
    if turn.what == "lead":
        return [lead_for(state, turn.seats[0])]
    return computer_stakes(state) if turn.what == "stake" else deal_missing(state)


def lead_for(state: State, seat: PlayerId) -> e.Lead:
    return e.Lead(seat, _bot(state, seat).lead(view_of_lead(state), stream(state, "lead", seat)))


def _settled_by_counts(hand: Hand) -> list[e.Entry]:
    """The settle, once the counts are in.

    Where nothing is paid for cards, it is enough that someone is out.
    """
    out = next((seat for seat, count in hand.counts.items() if not count), None)
    if len(hand.counts) < len(hand.table.seats) and (out is None or hand.table.rules.per_card):
        return []
    left = tuple((seat, hand.counts[seat]) for seat in hand.table.seats if hand.counts.get(seat))
    return [e.Settle(out, left)]


def deal_missing(state: State) -> list[e.Entry]:
    """Cards that nobody named, for every seat that has none. What remains is the widow."""
    hand = state.hand
    seats = [seat for seat in hand.table.seats if seat not in hand.cards]
    unnamed = hand.table.rules.pack - sum(hand.cards.values()) - hand.put_down
    piles = deal(unnamed, map(hand.size, seats), stream(state, _deal_of(state)))
    return [e.Holds(seat, cards) for seat, cards in zip(seats, piles, strict=True)]


def _deal_of(state: State) -> str:
    """The name of this deal, for its randomness.

    A hand that is dropped or taken back leaves its number free, and its cards have been seen.
    """
    return f"deal {state.shuffle}" if state.shuffle else "deal"


def computer_stakes(state: State) -> list[e.Entry]:
    hand, placed = state.hand, {stake.player for stake in state.hand.stakes}
    stakes: list[e.Entry] = []
    if hand.stakes_missing:
        for seat in state.roster.computers(hand.table.seats):
            if seat not in placed:
                chips = _bot(state, seat).stake(view_of_stake(state, seat), stream(state, "stake", seat))
                by_pot = zip(hand.table.rules.pots, chips, strict=True)
                stakes.append(e.Stake(tuple(part for part in by_pot if part[1]), seat))
    return stakes


def computer_limits(state: State) -> list[tuple[PlayerId, int]]:
    """Each computer's limit for the widow, clockwise from its owner. They do not depend on any bid."""
    return [
        (seat, _bot(state, seat).bid_limit(view_of_widow(state, seat), stream(state, "widow", seat)))
        for seat in state.roster.computers(state.table.bidders)
    ]


# What a player at this table knows, for the computers and for hints


def view_of_stake(state: State, player: PlayerId) -> StakeView:
    table = state.table
    return StakeView(
        table.rules, _pots(state), table.seat_of(player), table.seat_of(table.dealer), len(table.seats)
    )


def view_of_widow(state: State, player: PlayerId) -> WidowView:
    """What a player knows before the widow is decided.

    It has no bid of this hand, so a computer's limit stays the same all through the auction.
    """
    table = state.table
    return WidowView(
        table.rules,
        _pots(state),
        table.seat_of(player),
        state.hand.cards[player],
        table.seat_of(table.dealer),
        tuple(table.dealt[seat] for seat in table.seats),
        table.widow_size,
        _going_price(state, player),
        _habits(state),
    )


def view_of_lead(state: State) -> LeadView:
    hand, rules = state.hand, state.table.rules
    assert hand.play is not None
    put_down = hand.put_down if hand.table.seats[hand.play.seat] == hand.taker else 0
    auction = _auction(state) if rules.widow == "auction" else None
    return lead_view(hand.play, rules, _pots(state), put_down, auction)


def _pots(state: State) -> tuple[int, ...]:
    return tuple(state.pots_with_ante(state.hand).values())


def _price(hand: Hand) -> int:
    return hand.widow.chips if isinstance(hand.widow, e.Sale) else 0


def _with_a_widow(state: State) -> list[Hand]:
    return [hand for hand in state.settled if hand.table.rules.widow == "auction" and not hand.skipped]


def _going_price(state: State, player: PlayerId) -> float:
    offers = [hand for hand in _with_a_widow(state) if hand.table.widow_owner == player != hand.taker]
    return going_price(sum(map(_price, offers)), len(offers))


def _habits(state: State) -> Habits:
    hands, seats = _with_a_widow(state), state.table.seats
    sat = Counter(seat for hand in hands for seat in hand.table.seats)
    taken = Counter(hand.taker for hand in hands)
    top_price = max(map(_price, hands), default=0)
    return Habits(tuple(sat[seat] for seat in seats), tuple(taken[seat] for seat in seats), top_price)


def _auction(state: State) -> AuctionView:
    hand, table = state.hand, state.table
    before = [transfer for transfer in paid_in(hand) if transfer.kind not in ("widow", "fine")]
    bids = {bid.player: bid.chips for bid in hand.bids if bid.chips}
    return AuctionView(
        tuple(pots_after(state.carried_into(hand), before).values()),
        table.seat_of(table.widow_owner),
        None if hand.taker is None else table.seat_of(hand.taker),
        _price(hand),
        tuple(bids.get(seat, 0) for seat in table.seats),
        _going_price(state, table.widow_owner),
        _habits(state),
        tuple(map(table.seat_of, _unheard(state))),
    )


def _unheard(state: State) -> list[PlayerId]:
    """Those who had no chance to bid, or whose cards have been dealt afresh since."""
    hand, table = state.hand, state.table
    if hand.taker is None:
        return [] if hand.offered else [seat for seat in table.seats if seat != table.widow_owner]
    picked_up = not (table.program_deals or state.roster.is_computer(hand.taker))
    return state.roster.computers(table.seats) if picked_up else []
