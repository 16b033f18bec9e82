"""Who wins a pot. The kitty is not here: it goes to the seat that is out."""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.engine.leading import NOBODY
from michigan_cli.engine.poker import best_five, poker_winners
from michigan_cli.game.cards import Cards
from michigan_cli.game.names import Seat
from michigan_cli.game.pots import POKER, Pot
from michigan_cli.game.rules import Rules


class Win(NamedTuple):
    pot: Pot
    seats: tuple[Seat, ...]  # several share it
    cards: Cards  # shown face up to win it, by all those seats together


def holders(ways: Sequence[Cards], hands: Sequence[Cards]) -> dict[int, Cards]:
    """The seats that hold a card pot, each with the cards that it shows for it."""
    return {seat: way for way in ways for seat, hand in enumerate(hands) if hand & way == way}


def first_to_play(ways: Sequence[Cards], hands: Sequence[Cards], live: Cards, leads: Sequence[Cards]) -> int:
    """The seat that has played all the cards of a card pot, or NOBODY. Of several, the one that did first."""
    done = [
        (way, seat) for way in ways if not way & live for seat, hand in enumerate(hands) if hand & way == way
    ]
    if len(done) > 1:
        # Only a run has several ways. One seat plays its cards in one go, from the nearest lead below.
        done.sort(key=lambda its: leads.index(max(lead for lead in leads if lead <= its[0])))
    return done[0][1] if done else NOBODY


def showdown(hands: Sequence[Cards]) -> Win:
    seats = poker_winners(hands)
    return Win(POKER, seats, sum(best_five(hands[seat]) for seat in seats))


def opening_wins(hands: Sequence[Cards], rules: Rules) -> tuple[Win, ...]:
    """Won before the first lead: the card pots that are held, then the poker pot."""
    wins = []
    if rules.won_by == "holding":
        for pot in rules.card_pots:
            if shown := holders(pot.ways, hands):
                wins.append(Win(pot, tuple(map(Seat, sorted(shown))), sum(shown.values())))
    if rules.poker == "before" and POKER in rules.pots:
        wins.append(showdown(hands))
    return tuple(wins)


def closing_wins(hands: Sequence[Cards], live: Cards, rules: Rules) -> tuple[Win, ...]:
    """Won once the hand is over."""
    if rules.poker == "after" and POKER in rules.pots:
        return (showdown([hand & live for hand in hands]),)
    return ()
