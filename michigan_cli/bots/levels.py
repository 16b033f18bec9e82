"""The levels. Each decides from a seat's view and a random stream, and from nothing else."""

from random import Random
from typing import Protocol

from michigan_cli.bots.expert import Expert
from michigan_cli.bots.simple import Longest, RandomBot
from michigan_cli.bots.steady import Steady
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import Card
from michigan_cli.game.names import Level


class Bot(Protocol):
    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        """Its free stake: chips in the order of the pots."""

    def swaps(self, view: WidowView, rng: Random) -> bool:
        """A dealer that does not swap sells to any bid."""

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        """The most that it would pay for the widow, fixed before it hears a bid."""

    def lead(self, view: LeadView, rng: Random) -> Card:
        """One of the legal leads."""


_BOTS: dict[Level, Bot] = {
    "random": RandomBot(),
    "longest": Longest(),
    "steady": Steady(),
    "expert": Expert(),
}


def bot_of(level: Level) -> Bot:
    return _BOTS[level]
