"""Search for the weights of `steady`: python -m tests.benchmarks.tune_steady [ROUNDS]

Each round plays one `steady` against three `random` twice on the same deals, with every weight nudged
at random one way and then the other, and moves toward the better side (simultaneous perturbation).
Its seeds are 1,000,000 and up; the benchmark measures on others.
"""

import sys
from random import Random

from michigan_cli.bots.simulation import Setup, play_nights
from michigan_cli.bots.steady import WEIGHTS, Weights
from michigan_cli.game.rules import Rules

NUDGES = Weights(0.3, 0.1, 0.4, 0.2, 0.6, 2.0, 0.15, 0.08, 0.05, 0.2, 0.2, 0.5, 0.3)
HANDS = 3000


def mean_net(weights, seed):
    setup = Setup(Rules(), ("steady", "random", "random", "random"), HANDS, seed, weights=weights)
    return play_nights(setup, range(setup.nights))[0].seats[0].estimate().mean


def moved(weights, directions, distance):
    return Weights(*(w + distance * d * n for w, d, n in zip(weights, directions, NUDGES, strict=True)))


def main(rounds):
    weights, rng = WEIGHTS, Random(0)
    for number in range(rounds):
        directions = [rng.choice((-1, 1)) for _ in weights]
        up, down = (mean_net(moved(weights, directions, side), 1_000_000 + number) for side in (1, -1))
        weights = moved(weights, directions, 0.4 * (1 - 0.9 * number / rounds) * (up - down))
        if number % 50 == 49:
            print(number + 1, Weights(*(round(weight, 2) for weight in weights)), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)
