"""Who wins a pot. The kitty is not here: it goes to the seat that is out."""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.engine.leading import NOBODY
from michigan_cli.engine.poker import best_five, poker_winners
from michigan_cli.game.cards import SUITS, Ace, Cards, each, ranked, suit_of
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


def first_to_play(
    ways: Sequence[Cards], hands: Sequence[Cards], live: Cards, leads: Sequence[Cards], ace: Ace
) -> int:
    """The seat that has played all the cards of a card pot, or NOBODY. Of several, the one that did first."""
    done = [
        (way, seat) for way in ways if not way & live for seat, hand in enumerate(hands) if hand & way == way
    ]
    if len(done) > 1:
        done.sort(key=lambda its: max(_run_of(card, leads, ace) for card in each(its[0])))
    return done[0][1] if done else NOBODY


def _run_of(card: Cards, leads: Sequence[Cards], ace: Ace) -> int:
    """The run that a card fell in: the one from the nearest lead below it, or -1 if before them all."""
    suit, place = SUITS[suit_of(card)], ranked(card, ace)
    starts = [(ranked(lead, ace), number) for number, lead in enumerate(leads) if lead & suit]
    return max((start for start in starts if start[0] <= place), default=(0, -1))[1]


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
