"""Search for the weights of `steady`: python -m tests.benchmarks.tune_steady [ROUNDS] [family]

Each round plays one `steady` against three `random` twice on the same deals, with every weight nudged
at random one way and then the other, and moves toward the better side (simultaneous perturbation).
With `family` it plays the other presets in turn, and moves only the weights that Michigan has no use for.
Its seeds are 1,000,000 and up; the benchmark measures on others.
"""

import sys
from random import Random

from michigan_cli.bots.simulation import Setup, play_nights
from michigan_cli.bots.steady import WEIGHTS
from michigan_cli.game.rules import PRESETS

NUDGES = {
    "length": 0.3,
    "rank": 0.1,
    "shed": 0.4,
    "fed": 0.2,
    "keep": 0.6,
    "keep_late": 2.0,
    "own_pot": 0.15,
    "lost_pot": 0.08,
    "held_pot": 0.05,
    "found_pot": 0.2,
    "dropped_pot": 0.2,
    "extra_card": 0.5,
    "high_card": 0.3,
}
FAMILY_NUDGES = {"broken_pair": 0.1, "found_held": 0.15, "dropped_held": 0.15, "poker": 0.25, "kitty": 0.04}
FAMILY_NUDGES |= {"found_free": 0.2, "dropped_free": 0.2, "kitty_free": 0.02}
FAMILY = ("british", "tripoley", "michigan-rummy", "rummoli")
HANDS = 3000


def mean_net(weights, preset, seed):
    setup = Setup(PRESETS[preset], ("steady", "random", "random", "random"), HANDS, seed, weights=weights)
    return play_nights(setup, range(setup.nights))[0].seats[0].estimate().mean


def moved(weights, steps, distance):
    return weights._replace(
        **{name: getattr(weights, name) + distance * step for name, step in steps.items()}
    )


def main(rounds, presets, nudges):
    weights, rng = WEIGHTS, Random(0)
    for number in range(rounds):
        preset, seed = presets[number % len(presets)], 1_000_000 + number
        steps = {name: rng.choice((-nudge, nudge)) for name, nudge in nudges.items()}
        up, down = (mean_net(moved(weights, steps, side), preset, seed) for side in (1, -1))
        weights = moved(weights, steps, 0.4 * (1 - 0.9 * number / rounds) * (up - down))
        if number % 20 == 19:
            print(number + 1, {name: round(getattr(weights, name), 2) for name in nudges}, flush=True)


if __name__ == "__main__":
    search = (FAMILY, FAMILY_NUDGES) if "family" in sys.argv else (("michigan",), NUDGES)
    main(int(sys.argv[1]) if sys.argv[1:] and sys.argv[1].isdigit() else 600, *search)
