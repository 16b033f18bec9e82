"""What one seat knows, as the views that bots and hints are given: its own cards, and what the table saw."""

from collections import Counter

from michigan_cli.engine.view import Auction, Habits, LeadView, StakeView, WidowView, going_price, lead_view
from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.booking import paid_in, pots_after
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand import Hand


def view_of_stake(books: Books, player: PlayerId) -> StakeView:
    table = books.table
    return StakeView(
        table.rules, _pots(books), table.seat_of(player), table.seat_of(table.dealer), len(table.seats)
    )


def view_of_widow(books: Books, player: PlayerId) -> WidowView:
    """It has no bid of this hand, so a computer's limit stays the same all through the auction."""
    table = books.table
    return WidowView(
        table.rules,
        _pots(books),
        table.seat_of(player),
        books.hand.cards[player],
        table.seat_of(table.dealer),
        tuple(table.dealt[seat] for seat in table.seats),
        table.widow_size,
        _going_price(books, player),
        _habits(books),
    )


def view_of_lead(books: Books) -> LeadView:
    hand, rules = books.hand, books.table.rules
    assert hand.play is not None
    put_down = hand.put_down if hand.table.seats[hand.play.seat] == hand.taker else 0
    auction = _auction(books) if rules.widow == "auction" else None
    return lead_view(hand.play, rules, _pots(books), put_down, auction)


def _pots(books: Books) -> tuple[int, ...]:
    return tuple(books.pots_with_ante(books.hand).values())


def _price(hand: Hand) -> int:
    return hand.widow.chips if isinstance(hand.widow, e.Sale) else 0


def _with_a_widow(books: Books) -> list[Hand]:
    return [hand for hand in books.settled if hand.table.rules.widow == "auction" and not hand.skipped]


def _going_price(books: Books, player: PlayerId) -> float:
    offers = [hand for hand in _with_a_widow(books) if hand.table.dealer == player != hand.taker]
    return going_price(sum(map(_price, offers)), len(offers))


def _habits(books: Books) -> Habits:
    hands, seats = _with_a_widow(books), books.table.seats
    sat = Counter(seat for hand in hands for seat in hand.table.seats)
    taken = Counter(hand.taker for hand in hands)
    top_price = max(map(_price, hands), default=0)
    return Habits(tuple(sat[seat] for seat in seats), tuple(taken[seat] for seat in seats), top_price)


def _auction(books: Books) -> Auction:
    hand, table = books.hand, books.table
    before = [transfer for transfer in paid_in(hand) if transfer.kind not in ("widow", "fine")]
    bids = {bid.player: bid.chips for bid in hand.bids if bid.chips}
    return Auction(
        tuple(pots_after(books.carried_into(hand), before).values()),
        table.seat_of(table.dealer),
        None if hand.taker is None else table.seat_of(hand.taker),
        _price(hand),
        tuple(bids.get(seat, 0) for seat in table.seats),
        _going_price(books, table.dealer),
        _habits(books),
        tuple(map(table.seat_of, _unheard(books))),
    )


def _unheard(books: Books) -> list[PlayerId]:
    """Those who had no chance to bid, or whose cards have been dealt afresh since."""
    hand, table = books.hand, books.table
    if hand.taker is None:
        return [] if hand.offered else [seat for seat in table.seats if seat != table.dealer]
    picked_up = not (table.program_deals or books.roster.is_computer(hand.taker))
    return books.roster.computers(table.seats) if picked_up else []
