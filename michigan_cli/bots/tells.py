"""What the other seats' leads say about their cards. A keen seat mostly leads by the rules of thumb."""

from collections.abc import Callable, Sequence

from michigan_cli.bots.reading import keenness
from michigan_cli.bots.steady import steady_policy
from michigan_cli.engine.leading import lowest_of_each_suit, of_lowest_rank
from michigan_cli.engine.view import LeadView
from michigan_cli.game.cards import PACK, Cards

# How often it does. Otherwise any legal lead is as likely.
_BY_THE_RULES = 0.8


def lead_likelihood(view: LeadView) -> Callable[[Sequence[Cards]], float]:
    """From every seat's whole hand: how well they fit the leads that the other seats chose."""
    rules, seats, taker = view.rules, len(view.sizes), view.taker
    keen = keenness(view.habits, seats)
    pots = view.auction.pots if view.auction else view.pots
    plain, informed = (steady_policy(rules, pots, seats, knows) for knows in (False, True))
    legal_of = of_lowest_rank if rules.lead == "lowest" else lowest_of_each_suit
    heard = [(*lead, _BY_THE_RULES * keen[lead.seat]) for lead in view.leads if lead.seat != view.seat]

    def fit(hands: Sequence[Cards]) -> float:
        chance, dead_hand = 1.0, PACK - sum(hands)
        for seat, card, allowed, closed, by_the_rules in heard:
            held = hands[seat] & ~closed
            legal = legal_of(held & allowed)
            if legal != card:
                usual = (
                    informed(held, legal, closed | dead_hand) if seat == taker else plain(held, legal, closed)
                )
                chance *= (1 - by_the_rules) / legal.bit_count() + (by_the_rules if usual == card else 0)
        return chance

    return fit
