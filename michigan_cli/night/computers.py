"""The program's part at a live table: dealing, the computers' moves, and what follows by itself.

Each decision at a table has its own random stream, named by the seed and the moment. So the same seed and
entries give the same night, and asking for a hint changes nothing.
"""

from random import Random
from typing import TYPE_CHECKING

from michigan_cli.engine.deal import deal
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.auction import bidders, bidding_in, computers_answer
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.knowledge import view_of_lead, view_of_stake, view_of_widow
from michigan_cli.ledger.turns import current_turn, is_guided, program_is_due

if TYPE_CHECKING:
    from michigan_cli.bots.levels import Bot


def stream(books: Books, purpose: str, player: PlayerId | None = None) -> Random:
    hand = books.hand
    seat = "" if player is None else hand.table.seat_of(player)
    moment = f"{hand.number}/{hand.misdeals}/{hand.taker is not None}/{len(hand.plays)}"
    return Random(f"{books.seed}/{purpose}/{seat}/{moment}")


def _bot(books: Books, player: PlayerId) -> "Bot":
    # A table of people never loads the bots.
    from michigan_cli.bots.levels import bot_of

    return bot_of(books.roster.levels[player])


def automatic_entries(books: Books, settle_itself: bool = False) -> list[e.Entry]:
    """The next thing that happens without a person, if there is one."""
    hand, roster, turn = books.hand, books.roster, current_turn(books)
    if hand.counts and (settle := _settled_by_counts(hand)):
        return settle
    if hand.offered and hand.widow is None:
        bidding = bidding_in(hand, roster)
        answer = computers_answer(bidding, computer_limits(books)) if hand.by_cards else None
        return [answer] if answer else [] if bidding.still_in else [bidding.result]
    if turn is None:
        return []
    if turn.what == "settle":
        return [e.Settle(played=True)] if settle_itself and is_guided(hand, roster) else []
    dealer = hand.table.dealer
    if turn.what == "bids":
        swaps = _bot(books, dealer).swaps(view_of_widow(books, dealer), stream(books, "widow", dealer))
        return [e.Swap() if swaps else e.Offer()]
    if not program_is_due(turn, hand, roster):
        return []
    if turn.what == "lead":
        seat = turn.seats[0]
        return [e.Lead(seat, _bot(books, seat).lead(view_of_lead(books), stream(books, "lead", seat)))]
    return computer_stakes(books) if turn.what == "stake" else deal_missing(books)


def _settled_by_counts(hand: Hand) -> list[e.Entry]:
    """Where nothing is paid for cards, it is enough that someone is out."""
    out = next((seat for seat, count in hand.counts.items() if not count), None)
    if len(hand.counts) < len(hand.table.seats) and (out is None or hand.table.rules.per_card):
        return []
    left = tuple((seat, hand.counts[seat]) for seat in hand.table.seats if hand.counts.get(seat))
    return [e.Settle(out, left)]


def deal_missing(books: Books) -> list[e.Entry]:
    """Cards that nobody named, for every seat that has none. What remains is the widow."""
    hand = books.hand
    seats = [seat for seat in hand.table.seats if seat not in hand.cards]
    unnamed = PACK - sum(hand.cards.values()) - hand.put_down
    piles = deal(unnamed, map(hand.size, seats), stream(books, "deal"))
    return [e.Holds(seat, cards) for seat, cards in zip(seats, piles, strict=True)]


def computer_stakes(books: Books) -> list[e.Entry]:
    hand, placed = books.hand, {stake.player for stake in books.hand.stakes}
    stakes: list[e.Entry] = []
    for seat in books.roster.computers(hand.table.seats) if hand.stakes_missing else ():
        if seat not in placed:
            chips = _bot(books, seat).stake(view_of_stake(books, seat), stream(books, "stake", seat))
            by_pot = zip(hand.table.rules.pots, chips, strict=True)
            stakes.append(e.Stake(tuple(part for part in by_pot if part[1]), seat))
    return stakes


def computer_limits(books: Books) -> list[tuple[PlayerId, int]]:
    """Clockwise from the dealer. They do not depend on any bid."""
    return [
        (seat, _bot(books, seat).bid_limit(view_of_widow(books, seat), stream(books, "widow", seat)))
        for seat in books.roster.computers(bidders(books.table))
    ]
