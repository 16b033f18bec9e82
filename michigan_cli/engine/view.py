"""What one seat knows. Bots and hints are given these, and never a hand in play."""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.engine.play import Play
from michigan_cli.game.cards import PACK, Cards
from michigan_cli.game.rules import Rules


class WidowView(NamedTuple):
    """A seat's knowledge before the widow is decided."""

    rules: Rules
    pots: tuple[int, ...]  # with the ante, in the order of the boodles
    seat: int
    hand: Cards
    dealer: int
    sizes: tuple[int, ...]
    widow_size: int
    going_price: float  # what the widow has fetched when this seat offered it


class LeadView(NamedTuple):
    """A seat's knowledge when it is on lead."""

    rules: Rules
    pots: tuple[int, ...]  # with the ante; a pot already won is 0
    seat: int
    hand: Cards
    legal: Cards
    played: Cards
    dead: Cards  # shown by a stop, or put down by this seat when it took the widow
    sizes: tuple[int, ...]  # cards left
    lacks: tuple[Cards, ...]  # what each seat has shown that it does not hold

    @property
    def unseen(self) -> Cards:
        return PACK & ~(self.hand | self.played | self.dead)


def lead_view(play: Play, rules: Rules, pots: Sequence[int], put_down: Cards) -> LeadView:
    """For the seat on lead. `put_down` is its first hand, if it took the widow."""
    played = play.played
    return LeadView(
        rules,
        tuple(0 if card & played else pot for card, pot in zip(rules.boodles, pots, strict=True)),
        play.seat,
        play.hands[play.seat] & play.live,
        play.legal,
        played,
        play.shown_dead | put_down,
        tuple(play.cards_left()),
        tuple(play.lacks),
    )


def going_price(fetched: int, offers: int) -> float:
    """The mean price of a seat's earlier offers of the widow, starting from a guess of one chip."""
    return (fetched + 1) / (offers + 1)
