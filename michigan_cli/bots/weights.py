"""The weights of the rules of thumb. tests/benchmarks/tune_steady.py searches for them."""

from typing import NamedTuple


class Weights(NamedTuple):
    # A lead earns these for each...
    length: float = 2.03  # card held in the suit
    rank: float = -0.09  # rank above the two
    shed: float = -1.89  # further card of one's own that the run should take
    fed: float = -0.33  # card of the others' that the run should take
    keep: float = -1.55  # chance of playing the stop card
    keep_late: float = 14.91  # the same, divided by the cards in hand
    own_pot: float = -0.03  # chip that the run should win
    lost_pot: float = -0.14  # chip that the run should give away
    held_pot: float = 0.31  # chip on a card pot held in the suit
    broken_pair: float = -0.1  # chip on a poker pot still to be played, if the lead is one of a pair
    # Taking the widow earns these for each...
    found_pot: float = 1.63  # chip on a card pot that it may hold
    dropped_pot: float = -1.17  # chip on a card pot put down
    found_held: float = 1.0  # the same two, where holding the cards wins the pot
    dropped_held: float = -0.85
    found_free: float = 0.9  # the same two, where the cards left cost nothing
    dropped_free: float = -1.0
    poker: float = 1.0  # chip more that it should win at poker
    extra_card: float = -1.4  # card more than one holds
    high_card: float = 0.62  # queen, king or ace more than one holds
    # In both, a card left counts for its price, and this much more for each...
    kitty: float = 0.08  # chip in the kitty
    kitty_free: float = 0.02  # the same for the widow, where the cards left cost nothing


WEIGHTS = Weights()
