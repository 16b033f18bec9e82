"""The only place where chips move: entries become transfers between players and the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card
from michigan_cli.game.names import PlayerId
from michigan_cli.game.table import Table
from michigan_cli.ledger.hand import Hand

SOURCES = ("antes", "pots", "widow", "cards_won", "cards_paid", "other")


class Transfer(NamedTuple):
    """With no payer or no payee, that side is the pots (or, in an adjustment, the other players)."""

    kind: str  # antes, pots, widow, cards or other
    payer: PlayerId | None
    payee: PlayerId | None
    chips: int


def antes(table: Table) -> list[Transfer]:
    rules, dealer = table.rules, table.dealer
    boodles = len(rules.boodles)
    return [
        Transfer("antes", seat, None, boodles * (rules.dealer_ante if seat == dealer else rules.ante))
        for seat in table.seats
    ]


def hand_transfers(hand: Hand) -> list[Transfer]:
    if not hand.open:
        return []
    transfers = antes(hand.table)
    if isinstance(hand.widow, e.Sale):
        transfers.append(Transfer("widow", hand.widow.player, hand.table.dealer, hand.widow.chips))
    if hand.claims:
        transfers += pot_transfers(hand.claims.items(), hand.pots_with_ante())
    if hand.out is not None:
        price = hand.table.rules.per_card
        transfers += [Transfer("cards", seat, hand.out, cards * price) for seat, cards in hand.left.items()]
    return transfers


def pot_transfers(winners: Iterable[tuple[Card, PlayerId]], pots: Mapping[Card, int]) -> list[Transfer]:
    return [Transfer("pots", None, player, pots[card]) for card, player in winners]


def side_transfers(entry: e.Penalty | e.Adjust) -> list[Transfer]:
    if isinstance(entry, e.Penalty):
        return [Transfer("other", entry.payer, entry.payee, entry.chips)]
    return [Transfer("other", None, player, chips) for player, chips in entry.changes]


def post(transfers: Iterable[Transfer], nets: dict[PlayerId, int]) -> dict[PlayerId, int]:
    for _, payer, payee, chips in transfers:
        if payer is not None:
            nets[payer] -= chips
        if payee is not None:
            nets[payee] += chips
    return nets


def by_source(transfers: Iterable[Transfer], player: PlayerId) -> dict[str, int]:
    sources = dict.fromkeys(SOURCES, 0)
    for kind, payer, payee, chips in transfers:
        if payer == player:
            sources["cards_paid" if kind == "cards" else kind] -= chips
        if payee == player:
            sources["cards_won" if kind == "cards" else kind] += chips
    return sources


def split(chips: int, among: Sequence[PlayerId]) -> dict[PlayerId, int]:
    """Even shares, won or lost. The odd chips go one each to the first in line."""
    share, odd = divmod(abs(chips), len(among))
    sign = -1 if chips < 0 else 1
    return {player: sign * (share + (place < odd)) for place, player in enumerate(among)}
