"""Who has won a night. The season, the phones and every answer go by this."""

from collections.abc import Mapping
from typing import TypeVar

from michigan_cli.game.names import PlayerId

_Player = TypeVar("_Player", PlayerId, str)


def won_by(payouts: Mapping[_Player, int]) -> list[_Player]:
    """The person with the highest result above zero, or each of several. A computer's payout is zero."""
    best = max(payouts.values(), default=0)
    return [who for who, payout in payouts.items() if payout == best > 0]


def leaders(scores: Mapping[_Player, int]) -> list[_Player]:
    """The players with the best score. Nobody, if everyone is even."""
    best = max(scores.values())
    with_the_best = [who for who, score in scores.items() if score == best]
    return [] if len(with_the_best) == len(scores) else with_the_best


def winners_to_name(
    scores: Mapping[_Player, int], payouts: Mapping[_Player, int]
) -> tuple[list[_Player], int]:
    """The winners and their result. Where no person wins, as alone against computers, the best score does."""
    if winners := won_by(payouts):
        return winners, payouts[winners[0]]
    return leaders(scores), max(scores.values())
