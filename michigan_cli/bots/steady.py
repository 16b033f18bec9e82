"""Rules of thumb for leads and for the widow. tests/benchmarks/tune_steady.py searches for the weights."""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.engine.play import Policy
from michigan_cli.engine.view import WidowView
from michigan_cli.game.cards import BY_CODE, SUIT_LETTERS, SUITS, Card, Cards, each, rank_of
from michigan_cli.game.rules import Rules

_SUIT_OF = {card: suit for suit in SUITS for card in each(suit)}
_RANK_OF = {card: rank_of(card) for card in _SUIT_OF}
_HIGH_CARDS = sum(BY_CODE[rank + suit] for rank in "qka" for suit in SUIT_LETTERS)
# The share of the dealt cards that get played, by the number of seats.
_SHARE_PLAYED = {2: 0.88, 3: 0.80, 4: 0.73, 5: 0.67, 6: 0.63, 7: 0.57, 8: 0.53}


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
    held_pot: float = 0.31  # chip on a boodle held in the suit
    # Taking the widow earns these for each...
    found_pot: float = 1.63  # chip on a boodle that it may hold
    dropped_pot: float = -1.17  # chip on a boodle put down
    extra_card: float = -1.4  # card more than one holds
    high_card: float = 0.62  # queen, king or ace more than one holds


WEIGHTS = Weights()


class Outlook(NamedTuple):
    """What the run from a lead should bring, on average."""

    shed: float
    fed: float
    keep: float
    own_pot: float
    lost_pot: float


def outlook(lead: Card, hand: Cards, closed: Cards, pots: dict[Card, int], alive: float) -> Outlook:
    """`alive` is the chance that a card not yet seen is in another seat's hand."""
    open_cards = _SUIT_OF[lead] & ~closed
    shed = fed = keep = lost_pot = 0.0
    own_pot = float(pots.get(lead, 0))
    reach = 1.0
    card = lead << 1
    while card & open_cards:
        if card & hand:
            shed += reach
            own_pot += reach * pots.get(card, 0)
        else:
            if card >> 1 & hand:
                keep += reach * (1 - alive)
            reach *= alive
            fed += reach
            lost_pot += reach * pots.get(card, 0)
        card <<= 1
    return Outlook(shed, fed, keep + reach if card >> 1 & hand else keep, own_pot, lost_pot)


def chance_alive(seats: int, knows_dead_hand: bool) -> float:
    return 1.0 if knows_dead_hand else 1 - 1 / seats


def steady_policy(
    rules: Rules, pots: Sequence[int], seats: int, known_dead: Cards, weights: Weights = WEIGHTS
) -> Policy:
    """For one seat in one hand."""
    on_card = dict(zip(rules.boodles, pots, strict=True))
    alive = chance_alive(seats, known_dead.bit_count() >= 52 // (seats + 1))
    # Even where cards cost nothing, shedding them keeps the lead and the boodles in reach.
    price = max(rules.per_card, 0.2)
    remembered: dict[tuple[Cards, Cards], tuple[float, float]] = {}

    def worth(lead: Card, held: Cards, closed: Cards) -> tuple[float, float]:
        run = outlook(lead, held, closed | known_dead, on_card, alive)
        cards = (
            weights.length * held.bit_count()
            + weights.rank * _RANK_OF[lead]
            + weights.shed * run.shed
            + weights.fed * run.fed
            + weights.keep * run.keep
        )
        chips = weights.own_pot * run.own_pot + weights.lost_pot * run.lost_pot
        for card, pot in on_card.items():
            if card & held:
                chips += weights.held_pot * pot
        return price * cards + chips, price * weights.keep_late * run.keep

    def lead(hand: Cards, legal: Cards, closed: Cards) -> Card:
        size = hand.bit_count()
        best, best_score = legal, -1e18
        for suit in SUITS:
            card = legal & suit
            if not card:
                continue
            key = (hand & suit, closed & suit & -card)
            known = remembered.get(key)
            if known is None:
                known = remembered[key] = worth(card, *key)
            score = known[0] + known[1] / size
            if score > best_score:
                best, best_score = card, score
        return best

    return lead


def widow_gain(view: WidowView, weights: Weights = WEIGHTS) -> float:
    """How many chips better the unseen widow should be than the hand."""
    size = view.hand.bit_count()
    in_widow = view.widow_size / (52 - size)
    chips = sum(
        pot * (weights.dropped_pot if card & view.hand else weights.found_pot * in_widow)
        for card, pot in zip(view.rules.boodles, view.pots, strict=True)
    )
    high = (view.hand & _HIGH_CARDS).bit_count()
    more_high = (_HIGH_CARDS.bit_count() - high) * in_widow - high
    cards = weights.extra_card * (view.widow_size - size) + weights.high_card * more_high
    return _SHARE_PLAYED[len(view.sizes)] * chips + view.rules.per_card * cards
