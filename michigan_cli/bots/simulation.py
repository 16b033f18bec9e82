"""Computers against each other, one night at a time, and the running totals of their hands."""

import json
from collections.abc import Sequence
from math import sqrt
from operator import add, mul
from random import Random
from typing import NamedTuple

from michigan_cli.bots.levels import bot_of, longest_policy, random_policy
from michigan_cli.bots.steady import WEIGHTS, Steady, Weights, knowing, steady_policy
from michigan_cli.engine.leading import NOBODY, first_lead, leading_under, play_on
from michigan_cli.engine.play import Play, deal, sell
from michigan_cli.engine.view import AuctionView, Habits, StakeView, WidowView, going_price, lead_view
from michigan_cli.game.cards import Card, Cards, code, each
from michigan_cli.game.names import Level, Seat
from michigan_cli.game.pots import KITTY
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes

DEALS_A_SEAT = 25
BIDDING_LEVELS: tuple[Level, ...] = ("steady", "expert")


class Setup(NamedTuple):
    rules: Rules
    levels: tuple[Level, ...]
    hands: int
    seed: int
    trace: bool = False
    weights: Weights = WEIGHTS  # of the `steady` seats

    @property
    def night_length(self) -> int:
        return DEALS_A_SEAT * len(self.levels)

    @property
    def nights(self) -> int:
        return -(-self.hands // self.night_length)


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error of the mean


class Sums(NamedTuple):
    values: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, values: Sequence[int]) -> "Sums":
        return cls(len(values), sum(values), sum(map(mul, values, values)))

    def merged(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))

    def estimate(self) -> Estimate:
        count = max(self.values, 1)
        variance = (self.squares - self.total**2 / count) / max(count - 1, 1)
        return Estimate(self.total / count, sqrt(max(variance, 0) / count))


class Tally(NamedTuple):
    hands: int
    seats: list[Sums]  # net chips a hand
    positions: list[Sums]  # the same, from the dealer's left round to the dealer
    pots_won: list[Sums]  # the size of each pot, when it was won
    largest_pots: list[int]
    swaps: int
    prices: Sums
    no_winner: int

    def merged(self, other: "Tally") -> "Tally":
        return Tally(
            self.hands + other.hands,
            list(map(Sums.merged, self.seats, other.seats)),
            list(map(Sums.merged, self.positions, other.positions)),
            list(map(Sums.merged, self.pots_won, other.pots_won)),
            list(map(max, self.largest_pots, other.largest_pots)),
            self.swaps + other.swaps,
            self.prices.merged(other.prices),
            self.no_winner + other.no_winner,
        )


def play_nights(setup: Setup, numbers: range) -> tuple[Tally, bytes]:
    """Plays these nights, and returns their totals and trace lines.

    Each depends only on the seed and its number.
    """
    tally, lines = None, []
    for number in numbers:
        night = SimulatedNight(setup, number)
        for hand in range(min(setup.night_length, setup.hands - number * setup.night_length)):
            night.play_hand(night.seats[hand % len(night.seats)])
        tally = tally.merged(night.tally()) if tally else night.tally()
        lines += night.trace
    assert tally is not None
    return tally, "".join(lines).encode()


class SimulatedNight:
    """A night among computers, hand by hand.

    It moves chips as plain numbers, since making the ledger's transfers slows a hand by over a quarter.
    A test holds the two equal.
    """

    def __init__(self, setup: Setup, number: int) -> None:
        self.setup, self.rules = setup, setup.rules
        rules, count = setup.rules, len(setup.levels)
        self.seats = seats = list(map(Seat, range(count)))
        self.bots = [Steady(setup.weights) if level == "steady" else bot_of(level) for level in setup.levels]
        self.bidders = [seat for seat in seats if setup.levels[seat] in BIDDING_LEVELS]
        # Apart, so that the same seed deals the same cards to any bots.
        self.deals = Random(f"{setup.seed}/deals/{number}")
        self.rng = Random(f"{setup.seed}/bots/{number}")
        self.widow_size, sizes = deal_sizes(count, rules)
        self.sizes = [tuple(sizes[(seat - dealer - 1) % count] for seat in seats) for dealer in seats]
        antes = [(rules.ante_on(pot, False), rules.ante_on(pot, True)) for pot in rules.pots]
        self.antes = [ante * (count - 1) + dealers for ante, dealers in antes]
        self.seat_pays, self.dealer_pays = (sum(its) + rules.free_stake for its in zip(*antes, strict=True))
        self.kitty = rules.pots.index(KITTY) if KITTY in rules.pots else None
        # Where only boodles are played for, a seat that does not sample needs no view, and a hand no `Play`.
        boodles_only = rules.won_by == "playing" and all(pot.kind == "card" for pot in rules.pots)
        self.quick = boodles_only and "expert" not in setup.levels
        self.boodles = list(enumerate(pot.mask for pot in rules.pots))
        self.leading = leading_under(rules)
        self.policies = [
            longest_policy if its == "longest" else random_policy(self.rng) for its in setup.levels
        ]
        self.pots = [0] * len(rules.pots)
        self.fetched, self.offers, self.taken = [0] * count, [0] * count, [0] * count
        self.leads: list[Cards] = []
        self.nets: list[list[int]] = []
        self.won: list[list[int]] = [[] for _ in self.pots]
        self.prices: list[int] = []
        self.swaps = self.no_winner = 0
        self.trace: list[str] = []

    def play_hand(self, dealer: Seat) -> None:
        rules, carried = self.rules, self.pots
        self.pots = list(map(add, carried, self.antes))
        stakes = self._stake(dealer) if rules.free_stake else None
        net = [-self.seat_pays] * len(self.seats)
        net[dealer] = -self.dealer_pays
        hands = dealt = deal(self.rules.pack, self.sizes[dealer], self.deals)
        auction, taker, price = None, None, 0
        if self.bidders and rules.widow == "auction":
            auction = self._decide_widow(dealt, dealer)
            taker, price = auction.taker, auction.price
        if taker is not None:
            hands = [
                self.rules.pack - sum(dealt) if seat == taker else hand for seat, hand in enumerate(dealt)
            ]
            self._pay_for_widow(net, taker, rules.owner_seat(dealer, len(hands)), price)
        self.leads = []
        if self.quick:
            left, out = self._play_quickly(hands, dealer, taker, net)
        else:
            left, out = self._play_by_views(hands, dealer, auction, net)
        if out == NOBODY:
            self.no_winner += 1
        else:
            per_card = rules.per_card
            for seat, hand in enumerate(hands):
                net[seat] -= per_card * (hand & left).bit_count()
            net[out] += per_card * left.bit_count()
        self.nets.append(net)
        if self.setup.trace:
            line = {
                "dealer": dealer,
                "pots": carried,
                "stakes": stakes or [0] * len(carried),
                "dealt": [[code(card) for card in each(hand)] for hand in dealt],
                "widow": [code(card) for card in each(self.rules.pack - sum(dealt))],
                "taken_by": taker,
                "price": price,
                "plays": self._plays(hands, dealer),
                "out": None if out == NOBODY else out,
                "net": net,
            }
            self.trace.append(json.dumps(line) + "\n")

    def _stake(self, dealer: Seat) -> list[int]:
        views = (
            StakeView(self.rules, tuple(self.pots), seat, dealer, len(self.seats)) for seat in self.seats
        )
        placed = [bot.stake(view, self.rng) for bot, view in zip(self.bots, views, strict=True)]
        stakes = list(map(sum, zip(*placed, strict=True)))
        self.pots = list(map(add, self.pots, stakes))
        return stakes

    def _decide_widow(self, hands: list[Cards], dealer: Seat) -> AuctionView:
        """Settles who gets the widow.

        The limits stay unspoken: the table learns only who bought, and for how much.
        """
        pots = tuple(self.pots)
        habits = Habits((len(self.nets),) * len(self.seats), tuple(self.taken), max(self.prices, default=0))
        prices = list(map(going_price, self.fetched, self.offers))

        def view(seat: Seat) -> WidowView:
            sizes = self.sizes[dealer]
            return WidowView(
                self.rules, pots, seat, hands[seat], dealer, sizes, self.widow_size, prices[seat], habits
            )

        owner = self.rules.owner_seat(dealer, len(hands))
        sale: tuple[Seat, int] | None
        if self.bots[owner].swaps(view(owner), self.rng):
            self.swaps += 1
            sale = owner, 0
        else:
            in_turn = [seat for seat in self.seats[owner + 1 :] + self.seats[:owner] if seat in self.bidders]
            sale = sell([(seat, self.bots[seat].bid_limit(view(seat), self.rng)) for seat in in_turn])
            self.offers[owner] += 1
        taker, price = sale or (None, 0)
        return AuctionView(pots, owner, taker, price, (0,) * len(hands), prices[owner], habits)

    def _pay_for_widow(self, net: list[int], taker: Seat, owner: Seat, price: int) -> None:
        self.taken[taker] += 1
        if taker == owner:
            return
        self.fetched[owner] += price
        self.prices.append(price)
        net[taker] -= price
        if self.rules.widow_price == "kitty" and self.kitty is not None:
            self.pots[self.kitty] += price
        else:
            net[owner] += price

    def _play_quickly(
        self, hands: list[Cards], dealer: Seat, taker: Seat | None, net: list[int]
    ) -> tuple[Cards, int]:
        pots, policies, dealt = self.pots, self.policies, sum(hands)
        if self.bidders:
            usual = steady_policy(self.rules, pots, len(hands), False, self.setup.weights)
            for bidder in self.bidders:
                policies[bidder] = usual
        if taker is not None:
            informed = steady_policy(self.rules, pots, len(hands), True, self.setup.weights)
            policies[taker] = knowing(self.rules.pack - dealt, informed)
        first, legal, dead = first_lead(hands, dealer, self.rules)
        lead = policies[first](hands[first], legal, dead)
        left, out, _ = play_on(hands, dealt, lead, self.leading, policies, dead, self.leads, [])
        played = dealt ^ left
        for pot, card in self.boodles:
            if card & played:
                seat = 0
                while not card & hands[seat]:
                    seat += 1
                net[seat] += pots[pot]
                self.won[pot].append(pots[pot])
                pots[pot] = 0
        return left, out

    def _play_by_views(
        self, hands: list[Cards], dealer: Seat, auction: AuctionView | None, net: list[int]
    ) -> tuple[Cards, int]:
        rules, play = self.rules, Play(hands, dealer, self.rules)
        while not play.over:
            card = Card(play.legal)
            if not play.runs or play.legal.bit_count() > 1:
                put_down = self.rules.pack - sum(hands) if auction and auction.taker == play.seat else 0
                view = lead_view(play, rules, self.pots, put_down, auction)
                card = self.bots[play.seat].lead(view, self.rng)
            play.lead(card)
            self.leads.append(card)
            if self.kitty is not None:
                for seat in play.runs[-1].fined:
                    net[seat] -= rules.pass_fine
                    self.pots[self.kitty] += rules.pass_fine
        for win in play.wins:
            self._pay_out(rules.pots.index(win.pot), win.seats, net)
        if self.kitty is not None and play.seat != NOBODY:
            self._pay_out(self.kitty, [play.seat], net)
        return play.live, play.seat

    def _pay_out(self, pot: int, winners: Sequence[Seat], net: list[int]) -> None:
        self.won[pot].append(self.pots[pot])
        share, self.pots[pot] = divmod(self.pots[pot], len(winners))
        for seat in winners:
            net[seat] += share

    def _plays(self, hands: list[Cards], dealer: Seat) -> list[tuple[Seat, str]]:
        play = Play(hands, dealer, self.rules)
        for card in self.leads:
            play.lead(Card(card))
        return [(seat, code(card)) for seat, card in play.plays]

    def tally(self) -> Tally:
        count = len(self.seats)
        by_position = [
            [net[(hand + 1 + step) % count] for hand, net in enumerate(self.nets)] for step in range(count)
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
