"""The result of `simulate`, as plain data."""

from typing import Any

from michigan_cli.bots.simulation import Setup
from michigan_cli.bots.tally import Sums, Tally


def _estimate(sums: Sums) -> dict[str, float]:
    return {key: round(value, 6) for key, value in sums.estimate()._asdict().items()}


def simulation_data(setup: Setup, tally: Tally) -> dict[str, Any]:
    """`boodles` has every pot, of whatever kind."""
    return {
        "hands": tally.hands,
        "seed": setup.seed,
        "seats": [
            {"level": level, **_estimate(sums)} for level, sums in zip(setup.levels, tally.seats, strict=True)
        ],
        "positions": list(map(_estimate, tally.positions)),
        "boodles": {
            pot.key: {"won": won.values, "mean_pot": _estimate(won)["mean"], "largest_pot": largest}
            for pot, won, largest in zip(setup.rules.pots, tally.pots_won, tally.largest_pots, strict=True)
        },
    }
