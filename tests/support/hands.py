"""Card-by-card hands at random moments, and twins of them in which only unseen cards differ."""

from random import Random

from michigan_cli.engine.deal import deal
from michigan_cli.engine.play import Play, restart_rule
from michigan_cli.game.cards import PACK, each
from michigan_cli.game.table import deal_sizes


def mid_hand(seed, seats, rules):
    """A hand in which the seat on lead has a choice."""
    rng = Random(seed)
    while True:
        hands = deal(PACK, deal_sizes(seats, rules.widow_dealt)[1], rng)
        play = Play(hands, 0, restart_rule(rules.restart, rules.blocked))
        for _ in range(rng.randrange(12)):
            if not play.over:
                play.lead(rng.choice(each(play.legal)))
        if play.legal.bit_count() > 1:
            return play


def replayed(play, hands):
    """The same leads with these hands, or None if the table would have seen anything different."""
    twin = Play(hands, play.runs[0].plays[0][0] if play.runs else play.seat, play.restart)
    for run in play.runs:
        if not run.plays[0][1] & twin.legal:
            return None
        twin.lead(run.plays[0][1])
    same = (twin.runs, twin.seat, twin.cards_left()) == (play.runs, play.seat, play.cards_left())
    return twin if same else None


def with_unseen_cards_moved(play, seed):
    """Trades cards between the other piles at random, keeping each trade that the play allows."""
    rng, piles = Random(seed), [*play.hands, PACK - sum(play.hands)]
    others = [pile for pile in range(len(piles)) if pile != play.seat]
    twin = play
    for _ in range(60):
        pair = rng.sample(others, 2)
        traded = sum(rng.choice(each(piles[pile] & ~play.played)) for pile in pair)
        trial = [cards ^ traded if pile in pair else cards for pile, cards in enumerate(piles)]
        if possible := replayed(play, trial[:-1]):
            piles, twin = trial, possible
    return twin
