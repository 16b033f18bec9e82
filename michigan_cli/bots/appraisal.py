"""Rules of thumb for the widow. `steady` goes by them, and `expert` reads the other seats by them."""

from collections.abc import Callable, Sequence

from michigan_cli.bots.odds import SHARE_PLAYED, chance_at_poker, chance_of_unseen_poker
from michigan_cli.bots.weights import WEIGHTS, Weights
from michigan_cli.game.cards import BY_CODE, SUIT_LETTERS, Cards
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import Rules

_HIGH_CARDS = sum(BY_CODE[rank + suit] for rank in "qka" for suit in SUIT_LETTERS)

# From a hand: how many chips better the unseen widow should be.
Appraiser = Callable[[Cards], float]


def appraiser(
    rules: Rules, pots: Sequence[int], seats: int, widow_size: int, weights: Weights = WEIGHTS
) -> Appraiser:
    lying = dict(zip(rules.pots, pots, strict=True))
    singles = [(pot.mask, chips) for pot, chips in lying.items() if pot.kind == "card"]
    on_singles = sum(chips for _, chips in singles)
    combined = [(pot.ways, chips) for pot, chips in lying.items() if pot.kind in ("set", "run")]
    if rules.won_by == "holding":
        found, dropped = weights.found_held, weights.dropped_held
    elif rules.per_card:
        found, dropped = SHARE_PLAYED[seats] * weights.found_pot, SHARE_PLAYED[seats] * weights.dropped_pot
    else:
        found, dropped = SHARE_PLAYED[seats] * weights.found_free, SHARE_PLAYED[seats] * weights.dropped_free
    poker = weights.poker * lying.get(POKER, 0) if rules.poker == "before" else 0
    price = rules.per_card + (weights.kitty if rules.per_card else weights.kitty_free) * lying.get(KITTY, 0)
    extra_card, high_card = price * weights.extra_card, price * weights.high_card

    def gain(hand: Cards) -> float:
        size, high = hand.bit_count(), (hand & _HIGH_CARDS).bit_count()
        in_widow = widow_size / (52 - size)
        held = 0
        for card, chips in singles:
            if card & hand:
                held += chips
        total = dropped * held + found * in_widow * (on_singles - held)
        for ways, chips in combined:
            for way in ways:
                if way & hand == way:
                    total += dropped * chips
                    break
                if not way & hand:
                    total += found * chips * in_widow ** way.bit_count()
        if poker:
            total += poker * (chance_of_unseen_poker(widow_size, seats) - chance_at_poker(hand, seats))
        return total + extra_card * (widow_size - size) + high_card * ((12 - high) * in_widow - high)

    return gain
