"""Every figure of a night, gathered once from the ledger. Each format only draws this."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import club_of
from michigan_cli.club.debts import NightList
from michigan_cli.club.records import ClubRecord, broken_in
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Transfer
from michigan_cli.game.money import Money
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.results import finals, payouts
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import SOURCES, Source, by_source

Sources = dict[Source, int]


class PlayerSummary(NamedTuple):
    name: str
    computer: bool
    seated: bool
    net: int
    share: int  # of the pots left
    final: int
    payout: int
    still_owed: Decimal  # of the payout, once payments are taken off
    rank: int
    hands: int
    deals: int
    outs: int
    bought: int
    sources: Sources
    track: list[int]  # the net at the start, and after each hand

    @property
    def gets_back(self) -> int | Decimal:
        """What they get back from a jar. What was paid hand to hand is not lost again there."""
        chips = self.bought + self.still_owed
        return int(chips) if chips == int(chips) else round(chips, 4).normalize()


class PotShare(NamedTuple):
    pot: Pot
    name: str
    chips: int
    carried: int  # of the whole pot, from earlier hands


class HandResult(NamedTuple):
    number: int
    dealer: str
    skipped: bool
    out: str | None
    left: dict[str, int]
    wins: list[PotShare]  # one for each share of a shared pot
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
    is_over: bool  # also if nobody ended it
    rules: Rules  # as they were last
    has_money: bool
    has_stacks: bool
    has_loans: bool
    has_stakes_or_bets: bool
    chip_value: Money | None
    pots: dict[Pot, int]  # left over
    players: list[PlayerSummary]  # in seat order
    cash: NightList
    hands: list[HandResult]
    asides: list[AsideResult]
    open_hand: int | None  # which is left out
    broken: Sequence[ClubRecord]  # the club's records that it has beaten

    @property
    def leftover(self) -> int:
        return sum(self.pots.values())

    @property
    def standings(self) -> list[PlayerSummary]:
        """The players, best first and ranked among themselves.

        Someone with no hand and no result has no line.
        """
        shown = [
            p
            for p in self.players
            if p.hands or p.final or p.payout or p.still_owed or (p.seated and not self.hands)
        ]
        ranked = (p._replace(rank=1 + sum(other.final > p.final for other in shown)) for p in shown)
        return sorted(ranked, key=lambda player: player.rank)

    @property
    def has_computers(self) -> bool:
        return any(player.computer for player in self.players)


def summarize(ledger: Ledger, path: Path | None = None) -> Summary:
    """A night's summary, without an open hand. With no `path`, the night is no part of the club."""
    club, night = club_of(ledger, path)
    state, cash = ledger.state, club.night_list(night)
    hands, asides, moved = list[HandResult](), list[AsideResult](), list[Transfer]()
    for event, posting in state.posted():
        moved += posting.transfers
        if event.closed:
            hands.append(_hand_result(state, event.closed, posting.carried, posting.transfers))
        elif not event.put_up and (changes := _changes(state, posting.transfers)):
            asides.append(AsideResult(event.before.hand, _aside_title(state, event.record.entry), changes))
    if put_up := _changes(state, [transfer for event in state.events for transfer in event.put_up]):
        carried = {who: chips for who, chips in put_up.items() if chips}
        asides.insert(0, AsideResult(1, "Pots carried from last time", carried))
    return Summary(
        night=state.new.name,
        date=state.new.date,
        ended=state.end is not None,
        is_over=night.is_over,
        rules=state.table.rules,
        has_money=state.cast.has_money,
        has_stacks=state.new.chips is not None,
        has_loans=any(state.balances.borrowed.values()),
        has_stakes_or_bets=any(hand.stakes or hand.bets for hand in state.settled),
        chip_value=state.new.chip_value,
        pots=state.closed_pots(),
        players=_results(state, hands, asides, by_source(moved), cash),
        cash=cash,
        hands=hands,
        asides=asides,
        open_hand=state.hand.number if state.hand.open else None,
        broken=broken_in(club, night),
    )


def _changes(state: State, transfers: list[Transfer]) -> dict[str, int]:
    return {state.roster.name(who): sum(parts.values()) for who, parts in by_source(transfers).items()}


def _hand_result(state: State, hand: Hand, carried: dict[Pot, int], transfers: list[Transfer]) -> HandResult:
    name, sources, order = state.roster.name, by_source(transfers), list(carried)
    wins = [
        PotShare(pot, name(player), chips, carried[pot])
        for _, pot, player, chips in transfers
        if isinstance(pot, Pot) and isinstance(player, int)
    ]
    return HandResult(
        hand.number,
        name(hand.table.dealer),
        hand.skipped,
        None if hand.out is None else name(hand.out),
        {name(seat): hand.left[seat] for seat in hand.table.seats if seat in hand.left},
        sorted(wins, key=lambda win: order.index(win.pot)),
        None if hand.taker is None else name(hand.taker),
        hand.widow.chips if isinstance(hand.widow, e.Sale) else 0,
        {name(seat): sources.get(seat) or dict.fromkeys(SOURCES, 0) for seat in hand.table.seats},
    )


def _aside_title(state: State, entry: e.Entry) -> str:
    name = state.roster.name
    match entry:
        case e.End():
            return "Awarded at the end"
        case e.Count():
            return "Difference at a count"
        case e.Penalty():
            title = f"Penalty, {name(entry.payer)} to {name(entry.payee)}"
        case e.Fine():
            title = f"Fine, {name(entry.player)} to {entry.pot.label}"
        case _:
            title = "Adjustment"
    return title + (f" ({why})" if (why := getattr(entry, "why", "")) else "")


def _results(
    state: State,
    hands: list[HandResult],
    asides: list[AsideResult],
    sources: dict[PlayerId, Sources],
    cash: NightList,
) -> list[PlayerSummary]:
    results, owed, nets, balances = finals(state), payouts(state), state.closed_nets(), state.balances
    deals, outs = Counter(hand.dealer for hand in hands), Counter(hand.out for hand in hands)
    dealt_in = Counter(name for hand in hands for name in hand.sources)
    tracks = _tracks(list(map(state.roster.name, results)), hands, asides)
    return [
        PlayerSummary(
            name=(name := state.roster.name(player)),
            computer=state.roster.is_computer(player),
            seated=player in state.table.seats,
            net=nets[player],
            share=final - nets[player],
            final=final,
            payout=owed[player],
            still_owed=cash.left.get(name, Decimal(0)),
            rank=1 + sum(other > final for other in results.values()),
            hands=dealt_in[name],
            deals=deals[name],
            outs=outs[name],
            bought=balances.bought[player],
            sources=sources.get(player) or dict.fromkeys(SOURCES, 0),
            track=tracks[name],
        )
        for player, final in results.items()
    ]


def _tracks(names: list[str], hands: list[HandResult], asides: list[AsideResult]) -> dict[str, list[int]]:
    """What happened after the last hand counts with it, so that each track ends at the score."""
    steps: list[Counter[str]] = [Counter()]
    steps += [Counter({name: sum(parts.values()) for name, parts in hand.sources.items()}) for hand in hands]
    for aside in asides:
        steps[min(aside.hand, len(hands))].update(aside.changes)
    return {name: list(accumulate(step.get(name, 0) for step in steps)) for name in names}
