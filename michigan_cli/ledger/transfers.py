"""Transfers: what a hand costs and pays, in whole chips. Effects and reports are read from these."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Account, Kind, Transfer
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import Table
from michigan_cli.ledger.hand import Hand

Source = Literal["antes", "pots", "widow", "cards_won", "cards_paid", "other"]

SOURCES: tuple[Source, ...] = get_args(Source)
_SOURCE_OF: dict[Kind, Source] = {
    "ante": "antes",
    "stake": "antes",
    "bet": "antes",
    "widow": "widow",
    "pot": "pots",
    "cards": "cards_won",
    "fine": "other",
    "adjustment": "other",
}


class Antes(NamedTuple):
    """What a hand begins with. They are most of a night's transfers, so they are added up just once."""

    transfers: tuple[Transfer, ...]
    totals: dict[Account, int]  # what they come to, for each seat and pot


def antes(table: Table) -> tuple[Transfer, ...]:
    return antes_at(table).transfers


def antes_at(table: Table) -> Antes:
    return _antes(table.rules, table.seats, table.dealer)


@lru_cache(maxsize=64)
def _antes(rules: Rules, seats: tuple[PlayerId, ...], dealer: PlayerId) -> Antes:
    due = ((seat, pot, rules.ante_on(pot, seat == dealer)) for seat in seats for pot in rules.pots)
    transfers = tuple(Transfer("ante", seat, pot, chips) for seat, pot, chips in due if chips)
    totals = Counter[Account]()
    for _, seat, pot, chips in transfers:
        totals[seat] -= chips
        totals[pot] += chips
    return Antes(transfers, dict(totals))


def put_up(kind: Kind, pots: e.PotAmounts, due: dict[PlayerId, int]) -> Iterator[Transfer]:
    """The transfers for pot totals.

    They are taken off `due` in its order, since who put which chip where changes nothing.
    """
    for pot, chips in pots:
        for player in due:
            if part := min(chips, due[player]):
                yield Transfer(kind, player, pot, part)
                chips, due[player] = chips - part, due[player] - part


def _stakes(hand: Hand) -> Iterator[Transfer]:
    named = {stake.player for stake in hand.stakes}
    due = {seat: hand.table.rules.free_stake for seat in hand.table.seats if seat not in named}
    for stake in hand.stakes:
        if stake.player is None:
            yield from put_up("stake", stake.pots, due)
        else:
            yield from (Transfer("stake", stake.player, pot, chips) for pot, chips in stake.pots)


def widow_payment(table: Table, sale: e.Sale) -> Transfer:
    return Transfer(
        "widow", sale.player, KITTY if table.rules.widow_price == "kitty" else table.widow_owner, sale.chips
    )


def paid_in(hand: Hand) -> list[Transfer]:
    """All that comes before a pot is taken, from the antes on."""
    return [*antes(hand.table), *_paid_in_after_the_antes(hand)]


def _paid_in_after_the_antes(hand: Hand) -> list[Transfer]:
    table, transfers = hand.table, list[Transfer]()
    if hand.stakes:
        transfers += _stakes(hand)
    for bet in hand.bets:
        transfers += [Transfer("bet", seat, POKER, chips) for seat, chips in bet.amounts]
    if isinstance(hand.widow, e.Sale):
        transfers.append(widow_payment(table, hand.widow))
    if fine := table.rules.pass_fine:
        transfers += [Transfer("fine", seat, KITTY, fine) for seat in hand.fined]
    return transfers


def pots_after(pots: Mapping[Pot, int], transfers: Iterable[Transfer]) -> dict[Pot, int]:
    after = dict(pots)
    for _, payer, payee, chips in transfers:
        if isinstance(payee, Pot):
            after[payee] += chips
        if isinstance(payer, Pot):
            after[payer] -= chips
    return after


def nets_after(nets: Mapping[PlayerId, int], transfers: Iterable[Transfer]) -> dict[PlayerId, int]:
    after = dict(nets)
    for _, payer, payee, chips in transfers:
        if isinstance(payer, int):
            after[payer] -= chips
        if isinstance(payee, int):
            after[payee] += chips
    return after


def hand_transfers(hand: Hand, carried: Mapping[Pot, int]) -> list[Transfer]:
    if not hand.open or hand.skipped:
        return []
    paid = antes_at(hand.table)
    return [*paid.transfers, *after_the_antes(hand, carried, paid)]


def after_the_antes(hand: Hand, carried: Mapping[Pot, int], paid: Antes) -> list[Transfer]:
    """The other transfers of a hand that was played."""
    transfers = _paid_in_after_the_antes(hand)
    if winners := hand.winners():
        pots = pots_after(carried, transfers) if transfers else carried
        for pot, players in winners.items():
            # The odd chips of a shared pot stay on it.
            share = (pots[pot] + paid.totals.get(pot, 0) - hand.late.get(pot, 0)) // len(players)
            for player in players:
                transfers.append(Transfer("pot", pot, player, share))
    if hand.out is not None:
        price = hand.table.rules.per_card
        transfers += [Transfer("cards", seat, hand.out, cards * price) for seat, cards in hand.left.items()]
    return transfers


def by_source(transfers: Iterable[Transfer]) -> dict[PlayerId, dict[Source, int]]:
    """Where each result came from, for the players that these transfers touch."""
    found: dict[PlayerId, dict[Source, int]] = {}
    for kind, payer, payee, chips in transfers:
        if (source := _SOURCE_OF.get(kind)) is None:
            continue
        for player, change in ((payer, -chips), (payee, chips)):
            if isinstance(player, int):
                if player not in found:
                    found[player] = dict.fromkeys(SOURCES, 0)
                found[player]["cards_paid" if kind == "cards" and player == payer else source] += change
    return found


def split(chips: int, among: Sequence[PlayerId]) -> dict[PlayerId, int]:
    """Even shares, won or lost. The odd chips go one each to the first in line."""
    share, odd = divmod(abs(chips), len(among))
    sign = -1 if chips < 0 else 1
    return {player: sign * (share + (place < odd)) for place, player in enumerate(among)}


def leftover_shares(table: Table, pots: Mapping[Pot, int]) -> dict[PlayerId, int]:
    return split(sum(pots.values()), table.left_of(table.last_dealer))
