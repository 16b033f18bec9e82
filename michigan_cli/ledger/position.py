"""Where the real chips lie, and the moves that turn one such position into another."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.game.cards import Card
from michigan_cli.game.effects import Move, Pile, Transfer
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.results import fewest_payments, finals
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import antes, nets_after, pots_after


class InPlay(NamedTuple):
    """Where a hand's real cards are."""

    plays: Sequence[tuple[PlayerId, Card]] = ()
    taker: PlayerId | None = None  # of the widow


def in_play(hand: Hand) -> InPlay:
    return InPlay(hand.plays, hand.taker) if hand.by_cards else InPlay()


class Position(NamedTuple):
    """The table at one moment. Antes count once they are down, whether or not the hand is open."""

    hand: int
    open: bool
    dealer: PlayerId
    seats: tuple[PlayerId, ...]
    scores: dict[PlayerId, int]  # as `status` shows them
    stacks: dict[PlayerId, int]
    bought: dict[PlayerId, int]
    pots: dict[Pot, int]
    in_play: dict[int, InPlay]  # this hand and the last, where they are played card by card
    transfers: list[Transfer]  # of the open hand
    antes_to_come: tuple[Transfer, ...]
    antes_down: bool
    ended: bool

    def with_antes(self) -> "Position":
        due = self.antes_to_come
        return self._replace(
            stacks=nets_after(self.stacks, due),
            pots=pots_after(self.pots, due),
            transfers=[*due, *self.transfers],
            antes_to_come=(),
            antes_down=True,
        )


def position(ledger: Ledger) -> Position:
    state, hand = ledger.state, ledger.state.hand
    now = Position(
        hand.number,
        hand.open,
        hand.table.dealer,
        hand.table.seats,
        finals(state) if state.end else state.nets(),
        state.real_stacks(),
        {player: state.balances.bought[player] for player in state.roster.names},
        state.pots(),
        {one.number: in_play(one) for one in (*state.settled[-1:], hand) if one.by_cards},
        state.transfers_of(hand),
        () if hand.open or state.end else antes(hand.table),
        False,
        state.end is not None,
    )
    return now.with_antes() if ledger.antes_are_down() else now


def moves_between(state: State, before: Position, after: Position, fewest: bool = False) -> list[Move]:
    """The moves from one position to the other.

    Within one hand each is reversed on its own. Over several, or if asked, they are the fewest that will do.
    """
    change: Counter[Pile] = Counter()
    for side, sign in ((before, -1), (after, 1)):
        for pot, chips in side.pots.items():
            change[pot] += 0 if side.ended else sign * chips
        for player, chips in side.stacks.items():
            change[state.cast.pile(player)] += sign * chips
        change["box"] -= sign * sum(side.bought.values())
    moves, rest = _one_by_one(state, before, after), Counter(change)
    for source, target, chips in moves:
        rest[source] += chips
        rest[target] -= chips
    return fewest_payments(change) if fewest or any(rest.values()) else moves


def _one_by_one(state: State, before: Position, after: Position) -> list[Move]:
    was, now = (
        {(one, other): chips for one, other, chips in state.cast.moves(side.transfers)}
        for side in (before, after)
    )
    back = [(other, one, was[one, other] - now.get((one, other), 0)) for one, other in reversed(was)]
    onward = [(one, other, now[one, other] - was.get((one, other), 0)) for one, other in now]
    # Chips go on the pots before any come off them.
    return sorted(
        (move for move in (*back, *onward) if move[2] > 0), key=lambda move: isinstance(move[0], Pot)
    )
