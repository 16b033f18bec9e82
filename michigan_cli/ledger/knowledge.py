"""What one seat knows, as the views that bots and hints are given."""

from michigan_cli.engine.view import LeadView, StakeView, WidowView, going_price, lead_view
from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.books import Books


def _pots(books: Books) -> tuple[int, ...]:
    return tuple(books.pots_with_ante(books.hand).values())


def view_of_stake(books: Books, player: PlayerId) -> StakeView:
    table = books.table
    return StakeView(
        table.rules, _pots(books), table.seat_of(player), table.seat_of(table.dealer), len(table.seats)
    )


def view_of_widow(books: Books, player: PlayerId) -> WidowView:
    hand, table = books.hand, books.table
    offers = [old.widow for old in books.settled if old.table.dealer == player and old.taker != player]
    fetched = sum(offer.chips for offer in offers if isinstance(offer, e.Sale))
    return WidowView(
        table.rules,
        _pots(books),
        table.seat_of(player),
        hand.cards[player],
        table.seat_of(table.dealer),
        tuple(table.dealt[seat] for seat in table.seats),
        table.widow_size,
        going_price(fetched, len(offers)),
    )


def view_of_lead(books: Books) -> LeadView:
    hand = books.hand
    assert hand.play is not None
    took_widow = hand.table.seats[hand.play.seat] == hand.taker
    return lead_view(hand.play, hand.table.rules, _pots(books), hand.put_down if took_widow else 0)
