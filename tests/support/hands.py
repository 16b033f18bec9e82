"""Random mixtures of house rules, hands at random moments, and twins in which only unseen cards differ."""

from random import Random

from michigan_cli.engine.leading import legal_leads
from michigan_cli.engine.play import Play, deal
from michigan_cli.engine.view import LeadView, WidowView
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, each, read_hand
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import enter
from michigan_cli.game.rules import HOUSE_RULES, Rules, check_rules, read_setting
from michigan_cli.game.table import deal_sizes
from michigan_cli.ledger.ledger import Ledger

CARD_POTS = ["ah", "kh", "qh", "10s", "2c", "7d", "kh+qh", "ad+2s", "3c+9c", "4h+5h+jd"]
CARD_POTS += ["2-3", "8-9", "8-9-10", "j-q-k", "k-a", "3-4-5-6-7"]
ONE_RULE_EACH = [
    "ante=1,1,2,4 dealer-ante=2,2,2,4",
    "ace=low",
    "without=2,8d",
    "first-lead=black",
    "widow-owner=left",
]


def rules_with(settings):
    return Rules().changed(map(read_setting, settings.split()))


def mixed_rules(rng):
    """Every house rule at random, so a rule that is added later is mixed in too."""
    while True:
        pots = rng.sample(CARD_POTS, rng.randrange(8)) + [p for p in ("poker", "kitty") if rng.random() < 0.7]
        rng.shuffle(pots)
        values = {key: rng.choice(rule.choices or "0123") for key, rule in HOUSE_RULES.items()}
        values |= {"pots": ",".join(pots), "kitty-ante": rng.choice(["same", "0", "2"])}
        values["without"] = rng.choice(["none", "none", "8d", "k", "2,3,4,5,6", "a,9h,5c"])
        for key in ("ante", "dealer-ante") if pots and rng.random() < 0.4 else ():
            values[key] = ",".join(rng.choice("0123") for _ in pots)
        if "kitty" not in pots:
            values |= {"kitty-ante": "same", "pass-fine": "0", "widow-price": "dealer"}
        try:
            return check_rules(rules_with(" ".join(map("=".join, values.items()))))
        except Refusal:
            continue


def endgame(mine, theirs, pots=(0, 0, 0, 0), settings=""):
    """Two seats, and every other card is played."""
    hand, other = read_hand(mine), read_hand(theirs)
    sizes, legal = (hand.bit_count(), other.bit_count()), legal_leads(hand)
    return LeadView(rules_with(settings), pots, 0, hand, legal, PACK - hand - other, 0, sizes, (0, 0))


def before_the_widow(hand, settings="", pots=(25,) * 4):
    """The dealer's view, of four seats, with ten cards. Seat 2 has ten too."""
    return WidowView(rules_with(settings), pots, 0, read_hand(hand), 0, (10, 11, 10, 10), 11, 1.0)


def seated(levels, rules, dealer=0, program_deals=False):
    """A night whose player ids are its seats: the people first, with None for a level, then the computers.

    It takes the computers' cards and moves as they are given, as from a night file.
    """
    names = tuple(f"P{seat}" for seat in range(len(levels)))
    people, level = levels.count(None), levels[-1] or "steady"
    new = e.New(
        "n", "2026-01-09", names[:people], names[people:], dealer, rules, None, None, level, 3, program_deals
    )
    return Ledger.start(new, from_file=True)


def put_in(ledger, *entries):
    for entry in entries:
        ledger.carry_out(enter(entry))


def mid_hand(seed, seats, rules, taker=None):
    """A hand dealt by the last seat, in which the seat on lead has a choice."""
    rng, (widow, sizes) = Random(seed), deal_sizes(seats, rules)
    while True:
        hands = deal(rules.pack, [widow if seat == taker else size for seat, size in enumerate(sizes)], rng)
        play = Play(hands, seats - 1, rules)
        for _ in range(rng.randrange(12)):
            if not play.over:
                play.lead(rng.choice(each(play.legal)))
        if play.legal.bit_count() > 1:
            return play


def replayed(play, hands):
    """The same leads with these hands, or None if the table would have seen anything different."""
    twin = Play(hands, play.dealer, play.rules)
    for run in play.runs:
        if not run.plays[0][1] & twin.legal:
            return None
        twin.lead(run.plays[0][1])
    seen = [
        (its.opening, [hand & its.shown for hand in its.hands], its.runs, its.seat, its.cards_left())
        for its in (play, twin)
    ]
    return twin if seen[0] == seen[1] else None


def with_unseen_cards_moved(play, seed):
    """Trades cards between the other piles at random, keeping each trade that the play allows."""
    rng, piles = Random(seed), [*play.hands, play.rules.pack - sum(play.hands)]
    others = [pile for pile in range(len(piles)) if pile != play.seat]
    twin = play
    for _ in range(30):
        pair = rng.sample(others, 2)
        if not all(piles[pile] & ~play.played for pile in pair):
            continue
        traded = sum(rng.choice(each(piles[pile] & ~play.played)) for pile in pair)
        trial = [cards ^ traded if pile in pair else cards for pile, cards in enumerate(piles)]
        if possible := replayed(play, trial[:-1]):
            piles, twin = trial, possible
    return twin
