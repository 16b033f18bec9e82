from collections import Counter
from random import Random

import pytest

from michigan_cli.engine.play import deal, sell
from michigan_cli.game.cards import read_hand


def test_every_deal_is_as_likely():
    rng = Random(1)
    seen = Counter(tuple(deal(read_hand("2ac 7d 2as"), (2, 1), rng)) for _ in range(30_000))
    assert len(seen) == 30
    assert all(abs(times - 1000) < 120 for times in seen.values())


@pytest.mark.parametrize(
    ("limits", "sale"),
    [([5, 2, 0], (0, 3)), ([0, 7], (1, 1)), ([4, 4], (0, 4)), ([0, 0], None), ([], None)],
)
def test_the_widow_goes_for_one_over_the_next_best(limits, sale):
    assert sell(list(enumerate(limits))) == sale
