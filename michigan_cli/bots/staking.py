"""Where a free stake does best.

Nobody has a card yet, so a seat's only edge is its place in this deal. A chip that is not won now stays
for later hands, where every seat has the same chance of it.
"""

from michigan_cli.bots.odds import chance_won
from michigan_cli.engine.view import StakeView
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes

# The dealer's first call on the widow is worth about this much more of the card pots.
_DEALERS_EDGE = 1.2


def all_on(chosen: Pot, rules: Rules) -> tuple[int, ...]:
    return tuple(rules.free_stake if pot == chosen else 0 for pot in rules.pots)


def share_now(view: StakeView) -> float:
    """The seat's share of the card pots that are won in this hand."""
    shares = list(map(float, deal_sizes(view.seats, view.rules.widow_dealt)[1]))
    if view.rules.widow == "auction":
        shares[-1] *= _DEALERS_EDGE
    return shares[(view.seat - view.dealer - 1) % view.seats] / sum(shares)


def stake_values(view: StakeView) -> dict[Pot, float]:
    """The chips that the seat should get back from its stake, on each card pot."""
    now, later = share_now(view), 1 / view.seats
    return {
        pot: view.rules.free_stake * (later + chance_won(pot, view.rules, view.seats) * (now - later))
        for pot in view.rules.card_pots
    }


def best_stake(view: StakeView) -> tuple[int, ...]:
    values = stake_values(view)
    return all_on(max(values, key=values.__getitem__, default=view.rules.pots[0]), view.rules)
