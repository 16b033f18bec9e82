"""The widow's auction, by rising bids or all at once. `engine.play.sell` decides every price."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from michigan_cli.engine.play import sell
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.requests import Show, enter, put_in
from michigan_cli.ledger.hand import Hand

Limits = Sequence[tuple[PlayerId, int]]  # the computers', clockwise from the widow's owner


class Bidding(NamedTuple):
    leader: PlayerId | None
    high: int
    still_in: list[PlayerId]  # the people who may yet beat the standing bid, the next to speak first

    @property
    def result(self) -> e.WidowEntry:
        return e.Keep() if self.leader is None else e.Sale(self.leader, self.high)


def bidding_in(hand: Hand, roster: Roster) -> Bidding:
    people, leader, high = roster.people(hand.table.bidders), None, 0
    for bid in hand.bids:
        if bid.player in people:
            people.remove(bid.player)
            people += [bid.player] if bid.chips else []
        if bid.chips:
            leader, high = bid.player, bid.chips
    return Bidding(leader, high, [person for person in people if person != leader])


def check_bid(hand: Hand, roster: Roster, bid: e.Bid) -> None:
    bidding, name = bidding_in(hand, roster), roster.name(bid.player)
    check_may_bid(hand, roster, bid.player)
    if bid.player == bidding.leader:
        raise Refusal(f"{name}'s bid of {bidding.high} stands.", "Wait for the others to bid or pass.")
    if e.Bid(bid.player, 0) in hand.bids:
        raise Refusal(f"{name} has passed.", "A pass is final, unless it is taken back.")
    if bid.chips and bid.chips <= bidding.high:
        raise Refusal(f"The standing bid is {bidding.high}.", f"Bid {bidding.high + 1} or more, or pass.")


def check_may_bid(hand: Hand, roster: Roster, player: PlayerId) -> None:
    if player != hand.table.widow_owner:
        return
    name, deals = roster.name(player), player == hand.table.dealer
    cause = (
        f"{name} deals, and the dealer cannot buy the widow."
        if deals
        else f"{name} owns the widow, and so cannot buy it."
    )
    if hand.table.rules.widow == "dead" or hand.offered or (hand.widow and hand.by_cards):
        raise Refusal(cause, "See where things stand.", Show("status"))
    swap = put_in(e.Swap(), hand.number) if hand.widow else enter(e.Swap())
    raise Refusal(cause, f"The {hand.table.rules.owner_noun} may take it for nothing.", swap)


def computers_answer(bidding: Bidding, limits: Limits) -> e.Bid | None:
    """The computers' next bid, if they have one. They must beat the standing bid, not match it."""
    standing = [] if bidding.leader is None else [(bidding.leader, bidding.high)]
    sale = sell([*standing, *limits])
    return e.Bid(*sale) if sale and sale[0] != bidding.leader else None


def all_at_once(
    hand: Hand, roster: Roster, bids: Mapping[PlayerId, int], firm: bool, limits: Limits = ()
) -> e.WidowEntry:
    """The result of a whole auction.

    A firm bid is paid in full. A limit buys for one chip over the next best. People win ties.
    """
    for bidder in (bidder for bidder, bid in bids.items() if bid):
        check_may_bid(hand, roster, bidder)
    best = max(bids.values(), default=0)
    tied = [bidder for bidder, bid in bids.items() if bid == best]
    if best and len(tied) > 1:
        raise Refusal(
            f"{roster.listed(tied)} tie at {best}.", "Let one of them bid higher, then type it again."
        )
    # The computers' rising bids follow from their limits. A person's is a promise, and stands.
    spoken = [
        (bid.player, bid.chips) for bid in hand.bids if bid.chips and not roster.is_computer(bid.player)
    ]
    promised = dict(spoken[-1:] if hand.by_cards else ())
    offers = promised | {bidder: max(bid, promised.get(bidder, 0)) for bidder, bid in bids.items()}
    sale = sell([*offers.items(), *limits])
    if sale is None:
        return e.Keep()
    buyer, price = sale
    return e.Sale(buyer, max(price, promised.get(buyer, 0), bids.get(buyer, 0) if firm else 0))
