"""Running totals of simulated hands. They are whole numbers, so they add up the same in any order."""

from collections.abc import Sequence
from math import sqrt
from operator import add, mul
from typing import NamedTuple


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
