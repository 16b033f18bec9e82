"""What the table is being asked, as data for any front end."""

from typing import Literal, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.auction import Bidding, bidding_in
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.turns import Stage, current_turn, program_is_due, yet_to_stake

# "counts" is a hand played with real cards alone: claims and bids may come until its cards left are known.
# "deal" and "program" wait for an `Advance`: to deal, or to move a computer.
Asking = Stage | Literal["counts", "deal", "program", "over"]


class Question(NamedTuple):
    what: Asking
    seats: list[PlayerId]  # who has yet to answer
    id: str  # the same for as long as an answer means the same, whoever else has answered meanwhile
    bidding: Bidding | None = None  # while the widow is up for rising bids


def next_question(ledger: Ledger) -> Question:
    books, hand, roster = ledger.books, ledger.books.hand, ledger.books.roster
    after = ledger.journal.spot(books.settled[-1].records[-1])[0][0] if books.settled else 0
    deal = f"{hand.number}.{after}.{hand.misdeals}"
    if books.end:
        return Question("over", [], f"{deal}.over")
    turn = current_turn(books)
    bidding = bidding_in(hand, roster) if hand.offered and hand.widow is None else None
    if turn is None:
        if hand.stakes_missing:
            return Question("stake", yet_to_stake(hand, roster), deal, bidding)
        return Question(
            "counts", [seat for seat in hand.table.seats if seat not in hand.counts], deal, bidding
        )
    # Seats answer stakes, hands and bids side by side, so those entries do not move the question on.
    side_by_side = e.Stake | e.Bet | e.Bid | (e.Holds if turn.what == "holds" else e.Bid)
    last = max(
        (record.number for record in hand.records if not isinstance(record.entry, side_by_side)), default=0
    )
    moment = f"{deal}.{turn.what}.{last}"
    if program_is_due(turn, hand, roster) or (turn.what == "bids" and not hand.offered):
        return Question("program" if hand.by_cards else "deal", [], moment)
    return Question(turn.what, turn.seats, moment, bidding)
