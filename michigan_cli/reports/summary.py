"""Every figure of a night, worked out once. Each format only draws this."""

from collections import Counter
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.amounts import ChipValue
from michigan_cli.game.cards import Card
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.booking import SOURCES, Transfer, by_source, hand_transfers, split
from michigan_cli.ledger.books import Aside, Books
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.payments import fewest_payments

Sources = dict[str, int]


class Result(NamedTuple):
    name: str
    computer: bool
    seated: bool
    net: int
    share: int  # of the pots left
    final: int
    payout: int
    paid: int  # already settled in money: paid less received
    rank: int
    hands: int
    deals: int
    outs: int
    bought: int
    sources: Sources
    track: list[int]  # the net at the start, and after each hand

    @property
    def gets_back(self) -> int:
        return self.bought + self.payout


class Payment(NamedTuple):
    payer: str
    payee: str
    chips: int


class Win(NamedTuple):
    card: Card
    name: str
    chips: int


class HandResult(NamedTuple):
    number: int
    dealer: str
    out: str | None
    left: dict[str, int]
    wins: list[Win]
    taker: str | None  # of the widow
    price: int
    sources: dict[str, Sources]  # for each seat


class AsideResult(NamedTuple):
    hand: int
    what: str
    changes: dict[str, int]


class Summary(NamedTuple):
    night: str
    date: str
    ended: bool
    has_stacks: bool
    has_loans: bool
    chip_value: ChipValue | None
    pots: dict[Card, int]  # left over
    players: list[Result]  # in seat order
    payments: list[Payment]
    hands: list[HandResult]
    asides: list[AsideResult]

    @property
    def leftover(self) -> int:
        return sum(self.pots.values())

    @property
    def standings(self) -> list[Result]:
        return sorted(self.players, key=lambda player: player.rank)

    @property
    def has_computers(self) -> bool:
        return any(player.computer for player in self.players)


def _finals(books: Books) -> dict[PlayerId, int]:
    shares = books.leftover_shares()
    return {player: books.closed_nets[player] + shares.get(player, 0) for player in books.players()}


def payouts(books: Books) -> dict[PlayerId, int]:
    """Each final result, with the computers' shared among the people at the table."""
    roster, finals = books.roster, _finals(books)
    bank = split(
        sum(finals[seat] for seat in roster.computers(finals)), roster.people(books.odd_chip_order())
    )
    return {
        player: 0 if roster.is_computer(player) else finals[player] + bank.get(player, 0) for player in finals
    }


def payments_due(books: Books) -> list[Payment]:
    name, owed = books.roster.name, payouts(books)
    balances = {player: owed.get(player, 0) + books.paid[player] for player in [*owed, *books.paid]}
    return [Payment(name(payer), name(payee), chips) for payer, payee, chips in fewest_payments(balances)]


def summarize(books: Books) -> Summary:
    """An open hand is left out."""
    hands = [_hand_result(hand, books) for hand in books.settled]
    asides = [_aside_result(aside, books) for aside in books.asides]
    return Summary(
        night=books.new.name,
        date=books.new.date,
        ended=books.end is not None,
        has_stacks=books.new.chips is not None,
        has_loans=any(books.borrowed.values()),
        chip_value=books.new.chip_value,
        pots=books.closed_pots(),
        players=_results(books, hands, asides),
        payments=payments_due(books),
        hands=hands,
        asides=asides,
    )


def _hand_result(hand: Hand, books: Books) -> HandResult:
    name, pots, transfers = books.roster.name, hand.pots_with_ante(), hand_transfers(hand)
    return HandResult(
        hand.number,
        name(hand.table.dealer),
        None if hand.out is None else name(hand.out),
        {name(seat): hand.left[seat] for seat in hand.table.seats if seat in hand.left},
        [Win(card, name(hand.claims[card]), pot) for card, pot in pots.items() if card in hand.claims],
        None if hand.taker is None else name(hand.taker),
        hand.widow.chips if isinstance(hand.widow, e.Sale) else 0,
        {name(seat): by_source(transfers, seat) for seat in hand.table.seats},
    )


def _aside_result(aside: Aside, books: Books) -> AsideResult:
    entry, name = aside.entry, books.roster.name
    if isinstance(entry, e.End):
        what = "Awarded at the end"
    else:
        what = (
            f"Penalty, {name(entry.payer)} to {name(entry.payee)}"
            if isinstance(entry, e.Penalty)
            else "Adjustment"
        )
        what += f" ({entry.why})" if entry.why else ""
    players = {
        player: None for transfer in aside.transfers for player in transfer[1:3] if isinstance(player, int)
    }
    return AsideResult(
        aside.hand, what, {name(p): sum(by_source(aside.transfers, p).values()) for p in players}
    )


def _results(books: Books, hands: list[HandResult], asides: list[AsideResult]) -> list[Result]:
    finals, owed = _finals(books), payouts(books)
    deals, outs = Counter(hand.dealer for hand in hands), Counter(hand.out for hand in hands)
    aside_transfers: list[Transfer] = [transfer for aside in books.asides for transfer in aside.transfers]
    results = []
    for player, final in finals.items():
        name = books.roster.name(player)
        played = [hand.sources[name] for hand in hands if name in hand.sources]
        extra = by_source(aside_transfers, player)
        results.append(
            Result(
                name=name,
                computer=books.roster.is_computer(player),
                seated=player in books.table.seats,
                net=books.closed_nets[player],
                share=final - books.closed_nets[player],
                final=final,
                payout=owed[player],
                paid=books.paid[player],
                rank=1 + sum(other > final for other in finals.values()),
                hands=len(played),
                deals=deals[name],
                outs=outs[name],
                bought=books.bought[player],
                sources={source: extra[source] + sum(hand[source] for hand in played) for source in SOURCES},
                track=_track(name, hands, asides),
            )
        )
    return results


def _track(name: str, hands: list[HandResult], asides: list[AsideResult]) -> list[int]:
    """What happened after the last hand counts with it, so that the track ends at the net."""
    extra: Counter[int] = Counter()
    for aside in asides:
        extra[min(aside.hand, len(hands))] += aside.changes.get(name, 0)
    track = [extra[0]]
    for hand in hands:
        track.append(track[-1] + sum(hand.sources.get(name, {}).values()) + extra[hand.number])
    return track
