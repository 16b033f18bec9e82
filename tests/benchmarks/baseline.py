"""Four random seats on lists of cards: python -m tests.benchmarks.baseline HANDS"""

import sys
from random import Random

from tests.support import plain_engine

SEATS = 4
BOODLES = list(map(plain_engine.card_of, ("ah", "kc", "qd", "js")))


def main(hands):
    rng, nets, pots = Random(1), [0] * SEATS, dict.fromkeys(BOODLES, 0)
    for number in range(hands):
        dealer = number % SEATS
        for seat in range(SEATS):
            nets[seat] -= len(pots) * (2 if seat == dealer else 1)
        for card in pots:
            pots[card] += SEATS + 1
        held, _ = plain_engine.deal(rng, SEATS, dealer)
        plays, out = plain_engine.play(held, (dealer + 1) % SEATS, rng.choice)
        for seat, card in plays:
            if card in pots:
                nets[seat] += pots[card]
                pots[card] = 0
        for seat, hand in enumerate(held):
            nets[seat] -= len(hand)
            nets[out] += len(hand)
    print([net / hands for net in nets])


if __name__ == "__main__":
    main(int(sys.argv[1]))
