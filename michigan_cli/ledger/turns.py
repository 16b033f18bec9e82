"""Whose turn it is in a card-by-card hand, and what each seat knows."""

from typing import NamedTuple

from michigan_cli.engine.view import LeadView, WidowView, going_price, lead_view
from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand import Hand


class Turn(NamedTuple):
    what: str  # holds, widow, bids, lead or settle
    seats: list[PlayerId]


def turn_in(hand: Hand, roster: Roster) -> Turn | None:
    table = hand.table
    computers = roster.computers(table.seats)
    if not hand.by_cards and (hand.open or not computers):
        return None
    if hand.play is None:
        missing = [seat for seat in table.seats if seat not in hand.cards]
        return Turn("holds", roster.people(missing) or missing)
    if computers and table.rules.widow == "auction" and hand.widow is None:
        if table.dealer in computers:
            return Turn("bids", roster.people(table.left_of(table.dealer)))
        return Turn("widow", [table.dealer])
    return Turn("settle", []) if hand.play.over else Turn("lead", [table.seats[hand.play.seat]])


def current_turn(books: Books) -> Turn | None:
    return None if books.end else turn_in(books.hand, books.roster)


def view_of_widow(books: Books, player: PlayerId) -> WidowView:
    hand, table = books.hand, books.table
    offers = [old.widow for old in books.settled if old.table.dealer == player and old.taker != player]
    fetched = sum(offer.chips for offer in offers if isinstance(offer, e.Sale))
    return WidowView(
        table.rules,
        tuple(hand.pots_with_ante().values()),
        table.seats.index(player),
        hand.cards[player],
        table.seats.index(table.dealer),
        tuple(table.dealt[seat] for seat in table.seats),
        table.widow_size,
        going_price(fetched, len(offers)),
    )


def view_of_lead(hand: Hand) -> LeadView:
    assert hand.play is not None
    took_widow = hand.table.seats[hand.play.seat] == hand.taker
    pots = list(hand.pots_with_ante().values())
    return lead_view(hand.play, hand.table.rules, pots, hand.put_down if took_widow else 0)
