"""The computers' part at a live table: their deal, their bids and their leads.

Each decision has its own random stream, named by the seed and the moment. So the same seed and entries
give the same night, and asking for a hint changes nothing.
"""

from random import Random

from michigan_cli.bots.levels import bid_limit, choose_lead, swaps
from michigan_cli.engine.deal import deal, sell
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.turns import current_turn, view_of_lead, view_of_widow
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly, read_bids


def stream(books: Books, purpose: str, player: PlayerId | None = None) -> Random:
    hand = books.hand
    seat = "" if player is None else hand.table.seats.index(player)
    moment = f"{hand.number}/{hand.misdeals}/{hand.taker is not None}/{len(hand.plays)}"
    return Random(f"{books.new.seed}/{purpose}/{seat}/{moment}")


def automatic_entries(books: Books, settle_itself: bool) -> list[e.Entry]:
    """The next thing that happens without a person, if there is one."""
    turn, roster = current_turn(books), books.roster
    if turn is None or not books.hand.by_cards:
        return []
    if turn.what == "settle":
        return [e.Settle(played=True)] if settle_itself and books.has_computers else []
    seat, dealer = turn.seats[0], books.table.dealer
    if turn.what == "holds" and (roster.is_computer(seat) or books.new.program_deals):
        return deal_missing(books)
    if turn.what == "bids":
        swap = swaps(roster.levels[dealer], view_of_widow(books, dealer), stream(books, "widow", dealer))
        return [e.Swap()] if swap else []
    if turn.what == "lead" and roster.is_computer(seat):
        card = choose_lead(roster.levels[seat], view_of_lead(books.hand), stream(books, "lead", seat))
        return [e.Lead(seat, card)]
    return []


def deal_missing(books: Books) -> list[e.Entry]:
    """Cards that nobody named, for every seat that has none. What remains is the widow."""
    hand = books.hand
    seats = [seat for seat in hand.table.seats if seat not in hand.cards]
    unnamed = PACK - sum(hand.cards.values()) - hand.put_down
    piles = deal(unnamed, map(hand.size, seats), stream(books, "deal"))
    return [e.Holds(seat, cards) for seat, cards in zip(seats, piles, strict=True)]


def computer_limits(books: Books) -> list[tuple[PlayerId, int]]:
    """Clockwise from the dealer. They do not depend on any bid."""
    roster, table = books.roster, books.table
    return [
        (seat, bid_limit(roster.levels[seat], view_of_widow(books, seat), stream(books, "widow", seat)))
        for seat in roster.computers(table.left_of(table.dealer)[:-1])
    ]


def auction_with_computers(ledger: Ledger, line: Line) -> e.Entry:
    """NAME=CHIPS is a limit, and NAME CHIPS a firm bid. A computer must beat a person, not match them."""
    books = ledger.books
    if line.command.name == "keep":
        exactly(line, 0)
    bids = read_bids(line, ledger.scene()) if line.words else {}
    if any(bids[bidder] for bidder in books.roster.computers(bids)):
        raise Refusal("Computers bid for themselves.", "Give only the people's limits.")
    sale = sell([*bids.items(), *computer_limits(books)])
    if sale is None:
        return e.Keep()
    buyer, price = sale
    firm = not any("=" in word for word in line.words)
    return e.Sale(buyer, bids[buyer] if firm and bids.get(buyer) else price)
