"""The level that goes by rules of thumb."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from michigan_cli.bots.appraisal import appraiser
from michigan_cli.bots.odds import chance_alive
from michigan_cli.bots.staking import best_stake
from michigan_cli.bots.weights import WEIGHTS, Weights
from michigan_cli.engine.leading import Policy
from michigan_cli.engine.poker import of_same_rank
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import SUITS, Card, Cards, each, rank_of
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import Rules

_SUIT_OF: dict[Cards, Cards] = {card: suit for suit in SUITS for card in each(suit)}
_RANK_OF: dict[Cards, int] = {card: rank_of(card) for suit in SUITS for card in each(suit)}


class Outlook(NamedTuple):
    """What the run from a lead should bring, on average."""

    shed: float
    fed: float
    keep: float
    own_pot: float
    lost_pot: float


def outlook(lead: Cards, hand: Cards, closed: Cards, pots: Mapping[Cards, float], alive: float) -> Outlook:
    """`pots` has the chips that each card wins. `alive` is the chance that an unseen card is in play."""
    open_cards = _SUIT_OF[lead] & ~closed
    shed = fed = keep = lost_pot = 0.0
    own_pot = pots.get(lead, 0)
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


def steady_policy(
    rules: Rules, pots: Sequence[int], seats: int, dead_hand: Cards, weights: Weights = WEIGHTS
) -> Policy:
    """For one seat in one hand. `dead_hand` is what it put down, if it took the widow."""
    lying = dict(zip(rules.pots, pots, strict=True))
    to_play = [(pot, chips) for pot, chips in lying.items() if chips and rules.won_by == "playing"]
    singles: dict[Cards, float] = {pot.mask: chips for pot, chips in to_play if pot.kind == "card"}
    combined = [(way, chips) for pot, chips in to_play if pot.kind != "card" for way in pot.ways]
    in_sets = 0
    for pot, _ in to_play:
        in_sets |= pot.mask if pot.kind == "set" else 0
    alive = chance_alive(seats, bool(dead_hand))
    # Even where cards cost nothing, shedding them keeps the lead and the pots in reach.
    price = max(rules.per_card + weights.kitty * lying.get(KITTY, 0), 0.2)
    broken_pair = weights.broken_pair * lying.get(POKER, 0) if rules.poker == "after" else 0
    remembered: dict[tuple[Cards, Cards, Cards], tuple[float, float]] = {}

    def on_cards(suit: Cards, hand: Cards) -> dict[Cards, float]:
        """A set or a run counts on its last card: whole if it is held, else by the chance that it is."""
        chips_on = dict(singles)
        for way, chips in combined:
            if way & suit and way & hand in (0, way):
                last = 1 << (way & suit).bit_length() - 1
                chance = 1 if way & hand else seats ** (1 - way.bit_count())
                chips_on[last] = chips_on.get(last, 0) + chips * chance
        return chips_on

    def worth(lead: Cards, hand: Cards, closed: Cards) -> tuple[float, float]:
        held = hand & _SUIT_OF[lead]
        chips_on = on_cards(_SUIT_OF[lead], hand) if combined else singles
        shed, fed, keep, own_pot, lost_pot = outlook(lead, held, closed | dead_hand, chips_on, alive)
        cards = (
            weights.length * held.bit_count()
            + weights.rank * _RANK_OF[lead]
            + weights.shed * shed
            + weights.fed * fed
            + weights.keep * keep
        )
        chips = weights.own_pot * own_pot + weights.lost_pot * lost_pot
        for card, pot in chips_on.items():
            if card & held:
                chips += weights.held_pot * pot
        return price * cards + chips, price * weights.keep_late * keep

    def lead(hand: Cards, legal: Cards, closed: Cards) -> Cards:
        size = hand.bit_count()
        best, best_score = legal, -1e18
        for suit in SUITS:
            card = legal & suit
            if not card:
                continue
            key = (card, hand & (suit | in_sets), closed & suit & -card)
            known = remembered.get(key)
            if known is None:
                known = remembered[key] = worth(card, hand, closed)
            score = known[0] + known[1] / size
            if broken_pair and hand & of_same_rank(card) != card:
                score += broken_pair
            if score > best_score:
                best, best_score = card, score
        return best

    return lead


def whole_limit(gain: float) -> int:
    return min(max(int(gain), 0), MAX_CHIPS)


class Steady:
    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self.weights = weights

    def stake(self, view: StakeView, rng: Random) -> tuple[int, ...]:
        return best_stake(view)

    def swaps(self, view: WidowView, rng: Random) -> bool:
        return self._gain(view) > (view.going_price if view.rules.widow_price == "dealer" else 0)

    def bid_limit(self, view: WidowView, rng: Random) -> int:
        return whole_limit(self._gain(view))

    def lead(self, view: LeadView, rng: Random) -> Card:
        policy = steady_policy(view.rules, view.pots, len(view.sizes), view.dead_hand, self.weights)
        return Card(policy(view.hand, view.legal, view.played | view.dead))

    def _gain(self, view: WidowView) -> float:
        return appraiser(view.rules, view.pots, len(view.sizes), view.widow_size, self.weights)(view.hand)
