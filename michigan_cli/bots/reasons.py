"""Plain reasons for a hint."""

from collections.abc import Mapping

from michigan_cli.bots.odds import chance_alive, chance_at_poker, chance_of_unseen_poker
from michigan_cli.bots.staking import share_now
from michigan_cli.bots.steady import in_reach, outlook
from michigan_cli.engine.poker import kind_of
from michigan_cli.engine.view import LeadView, StakeView, WidowView
from michigan_cli.game.cards import SUITS, Card, Cards, each, suit_of
from michigan_cli.game.pots import POKER, Pot, pot_noun
from michigan_cli.game.text import listed

# More pots than this are not named one by one.
_NAMED = 3


def _lying(view: LeadView | WidowView) -> dict[Pot, int]:
    return {pot: chips for pot, chips in zip(view.rules.pots, view.pots, strict=True) if chips}


def _held(pots: Mapping[Pot, int], cards: Cards) -> dict[Pot, int]:
    return {pot: chips for pot, chips in pots.items() if any(way & cards == way for way in pot.ways)}


def _worth(pots: Mapping[Pot, int]) -> str:
    return f"{listed(pot.label for pot in pots)}, worth {sum(pots.values())}"


def stake_reason(view: StakeView) -> str:
    edge = share_now(view) * view.seats
    if abs(edge - 1) < 1e-9:
        return "no seat is favoured in this deal, so any pot will do"
    if edge > 1:
        return "this deal favours you, and this pot is the likeliest to be won in it"
    return "this deal favours others, and this pot is the likeliest to stay for a later one"


def _in_reach(view: LeadView, lead: Card) -> Cards:
    return in_reach(lead, view.played | view.dead)


def _to_play_for(view: LeadView) -> dict[Pot, int]:
    return _lying(view) if view.rules.won_by == "playing" else {}


def _own_pots(view: LeadView, lead: Card) -> dict[Pot, int]:
    return _held(_to_play_for(view), view.hand & _in_reach(view, lead))


def _pots_at_risk(view: LeadView, lead: Card) -> dict[Pot, int]:
    theirs = _in_reach(view, lead) & ~view.hand
    return {
        pot: chips for pot, chips in _to_play_for(view).items() if pot.kind == "card" and pot.mask & theirs
    }


def for_the_lead(view: LeadView, lead: Card) -> str:
    """Only what speaks for it."""
    if view.legal == lead:
        return "your only lead"
    if mine := _own_pots(view, lead):
        return f"you hold {_worth(mine)}"
    risks = {pot: chips for other in each(view.legal) for pot, chips in _pots_at_risk(view, other).items()}
    if risks and not _pots_at_risk(view, lead):
        dearest = max(risks, key=risks.__getitem__)
        return f"it keeps clear of {dearest.label}, worth {risks[dearest]} to another seat"
    return _merit(view, lead)


def about_a_lesser_lead(view: LeadView, lead: Card) -> str:
    if mine := _own_pots(view, lead):
        return f"you hold {_worth(mine)}"
    if risks := _pots_at_risk(view, lead):
        return f"it may run on to {_worth(risks)} to another seat"
    return _merit(view, lead)


def _merit(view: LeadView, lead: Card) -> str:
    alive, suit = chance_alive(len(view.sizes), bool(view.dead_hand)), SUITS[suit_of(lead)]
    _, _, keep = outlook(view.hand, _in_reach(view, lead), alive)
    if keep > 0.7:
        return f"you {'will' if keep > 0.999 else 'should'} play the stop card"
    others = max((view.hand & other).bit_count() for other in SUITS if other != suit)
    return "your longest suit" if (view.hand & suit).bit_count() > others else ""


def _poker_gain(view: WidowView) -> float:
    if view.rules.poker == "after":
        return 0.0
    seats = len(view.sizes)
    gain = chance_of_unseen_poker(view.widow_size, seats) - chance_at_poker(view.hand, seats)
    return gain * _lying(view).get(POKER, 0)


def for_the_widow(view: WidowView) -> str:
    pots = _lying(view)
    held = _held(pots, view.hand)
    missing = {pot: chips for pot, chips in pots.items() if pot.kind == "card" and pot not in held}
    if sum(missing.values()) > sum(held.values()):
        names = listed((pot.label for pot in missing), "or") if len(missing) <= _NAMED else ""
        chance = f"the widow may hold {names or f'one of {len(missing)} that you lack'}"
        yours = f"only {listed(pot.label for pot in held)}" if held else f"no {pot_noun(view.rules.pots)}"
        return f"you hold {yours}, and {chance}, worth {sum(missing.values())} in all"
    if _poker_gain(view) > 0:
        return f"your poker hand is only {kind_of(view.hand)}"
    if view.widow_size < view.hand.bit_count():
        return "the widow has a card fewer to get rid of"
    return "an unseen hand should play out better than yours"


def against_the_widow(view: WidowView) -> str:
    if held := _held(_lying(view), view.hand):
        return f"you hold {_worth(held)}"
    if _poker_gain(view) < 0:
        return f"you hold {kind_of(view.hand)} for the poker pot"
    if view.widow_size > view.hand.bit_count():
        return "the widow has a card more to get rid of"
    return "the widow should gain you too little"
