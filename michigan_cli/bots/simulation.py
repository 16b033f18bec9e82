"""Computers against each other, one night at a time."""

import json
from random import Random
from typing import NamedTuple

from michigan_cli.bots import expert
from michigan_cli.bots.levels import BIDDING_LEVELS, bid_limit, quick_policy, swaps
from michigan_cli.bots.steady import WEIGHTS, Weights
from michigan_cli.bots.tally import Sums, Tally
from michigan_cli.engine.deal import deal, sell
from michigan_cli.engine.play import NOBODY, Play, Policy, lowest_of_each_suit, play_on, restart_rule
from michigan_cli.engine.view import WidowView, going_price, lead_view
from michigan_cli.game.cards import PACK, Card, Cards, code, each
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes

DEALS_A_SEAT = 25


class Setup(NamedTuple):
    rules: Rules
    levels: tuple[str, ...]
    hands: int
    seed: int
    trace: bool = False
    weights: Weights = WEIGHTS

    @property
    def night_length(self) -> int:
        return DEALS_A_SEAT * len(self.levels)

    @property
    def nights(self) -> int:
        return -(-self.hands // self.night_length)


def play_nights(setup: Setup, numbers: range) -> tuple[Tally, bytes]:
    """Their totals and trace lines. A night depends only on the seed and its number."""
    tally, lines = None, []
    for number in numbers:
        night = _Night(setup, number)
        for hand in range(min(setup.night_length, setup.hands - number * setup.night_length)):
            night.play_hand(hand % night.seats)
        tally = tally.merged(night.tally()) if tally else night.tally()
        lines += night.trace
    assert tally is not None
    return tally, "".join(lines).encode()


class _Night:
    def __init__(self, setup: Setup, number: int) -> None:
        self.setup, self.rules, self.levels = setup, setup.rules, setup.levels
        self.seats = seats = len(setup.levels)
        # Apart, so that the same seed deals the same cards to any bots.
        self.deals = Random(f"{setup.seed}/deals/{number}")
        self.rng = Random(f"{setup.seed}/bots/{number}")
        self.restart = restart_rule(self.rules.restart, self.rules.blocked)
        self.widow_size, sizes = deal_sizes(seats, self.rules.widow_dealt)
        self.sizes = [
            tuple(sizes[(seat - dealer - 1) % seats] for seat in range(seats)) for dealer in range(seats)
        ]
        self.bidders = [seat for seat, level in enumerate(self.levels) if level in BIDDING_LEVELS]
        self.stake = self.rules.stake(seats)
        self.pots = [0] * len(self.rules.boodles)
        # The bidders' policies depend on the pots, and are made again for each hand.
        self.policies = [
            quick_policy(level, self.rules, self.pots, seats, 0, self.rng) for level in self.levels
        ]
        self.fetched, self.offers = [0] * seats, [0] * seats
        self.leads: list[Card] = []
        self.nets: list[list[int]] = []
        self.won: list[list[int]] = [[] for _ in self.pots]
        self.prices: list[int] = []
        self.swaps = self.no_winner = 0
        self.trace: list[str] = []

    def play_hand(self, dealer: int) -> None:
        carried, stake = self.pots, self.stake
        self.pots = [pot + stake for pot in carried]
        hands = dealt = deal(PACK, self.sizes[dealer], self.deals)
        first, taker, price = (dealer + 1) % self.seats, None, 0
        self.leads = []
        if self.bidders:
            taker, price = self._decide_widow(dealt, dealer)
            hands = [PACK - sum(dealt) if seat == taker else hand for seat, hand in enumerate(dealt)]
            for seat in self.bidders:
                self.policies[seat] = self._policy(seat, hands, first, dealt[seat] if seat == taker else 0)
        lead = self.policies[first](hands[first], lowest_of_each_suit(hands[first]), 0)
        left, out, _ = play_on(hands, sum(hands), lead, self.restart, self.policies, 0, self.leads)
        net = self._book(hands, left, out, dealer)
        if taker is not None:
            net[taker] -= price
            net[dealer] += price
        self.nets.append(net)
        if self.setup.trace:
            line = {
                "dealer": dealer,
                "pots": carried,
                "dealt": [[code(card) for card in each(hand)] for hand in dealt],
                "widow": [code(card) for card in each(PACK - sum(dealt))],
                "taken_by": taker,
                "price": price,
                "plays": [[seat, code(card)] for seat, card in self._play_so_far(hands, first).plays],
                "out": None if out == NOBODY else out,
                "net": net,
            }
            self.trace.append(json.dumps(line) + "\n")

    def _decide_widow(self, hands: list[Cards], dealer: int) -> tuple[int | None, int]:
        if self.rules.widow == "dead":
            return None, 0
        weights = self.setup.weights

        def view(seat: int) -> WidowView:
            price = going_price(self.fetched[seat], self.offers[seat])
            sizes = self.sizes[dealer]
            return WidowView(
                self.rules, tuple(self.pots), seat, hands[seat], dealer, sizes, self.widow_size, price
            )

        if dealer in self.bidders and swaps(self.levels[dealer], view(dealer), self.rng, weights):
            self.swaps += 1
            return dealer, 0
        in_turn = sorted(set(self.bidders) - {dealer}, key=lambda seat: (seat - dealer) % self.seats)
        sale = sell([(seat, bid_limit(self.levels[seat], view(seat), self.rng, weights)) for seat in in_turn])
        self.offers[dealer] += 1
        if sale is None:
            return None, 0
        self.fetched[dealer] += sale[1]
        self.prices.append(sale[1])
        return sale

    def _policy(self, seat: int, hands: list[Cards], first: int, put_down: Cards) -> Policy:
        level = self.levels[seat]
        if level != "expert":
            return quick_policy(
                level, self.rules, self.pots, self.seats, put_down, self.rng, self.setup.weights
            )

        def lead(hand: Cards, legal: Cards, closed: Cards) -> Card:
            view = lead_view(self._play_so_far(hands, first), self.rules, self.pots, put_down)
            return expert.best_lead(view, self.rng)

        return lead

    def _play_so_far(self, hands: list[Cards], first: int) -> Play:
        play = Play(hands, first, self.restart)
        for card in self.leads:
            play.lead(card)
        return play

    def _book(self, hands: list[Cards], left: Cards, out: int, dealer: int) -> list[int]:
        """A quick twin of the ledger's booking. A test holds the two equal."""
        rules, pots = self.rules, self.pots
        ante, price = rules.ante * len(pots), 0 if out == NOBODY else rules.per_card
        net = [-ante - price * (hand & left).bit_count() for hand in hands]
        net[dealer] += ante - rules.dealer_ante * len(pots)
        net[out] += price * left.bit_count()
        self.no_winner += out == NOBODY
        for boodle, card in enumerate(rules.boodles):
            if not card & left:
                for seat, hand in enumerate(hands):
                    if card & hand:
                        net[seat] += pots[boodle]
                        self.won[boodle].append(pots[boodle])
                        pots[boodle] = 0
                        break
        return net

    def tally(self) -> Tally:
        seats = range(self.seats)
        by_position = [
            [net[(hand + 1 + step) % self.seats] for hand, net in enumerate(self.nets)] for step in seats
        ]
        return Tally(
            len(self.nets),
            [Sums.of(nets) for nets in zip(*self.nets, strict=True)],
            [Sums.of(nets) for nets in by_position],
            [Sums.of(pots) for pots in self.won],
            [max([lying, *won]) for lying, won in zip(self.pots, self.won, strict=True)],
            self.swaps,
            Sums.of(self.prices),
            self.no_winner,
        )
