"""The sheet to print: a table's rules on one page, a mat with its pots, and a score sheet on paper."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from michigan_cli.game.cards import RED, label
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.pots import POKER, Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import deal_sizes
from michigan_cli.reports.page import render
from michigan_cli.wording.rule_book import on_the_mat, topics

# Letters times the square of their size in points: what fits on the page in a wide face, DejaVu Serif.
_ROOM = 350_000
_TITLES = {"british": "British Newmarket"}
_HANDS = 14
_BLANK_PLAYERS = 6
# A name runs down its column: in two lines of the usual type, or if it is longer in three of small type.
_SHORT_NAME = 10  # letters
_USUAL_HEADING, _TALL_HEADING = {"name_points": 9.5, "heading_mm": 20}, {"name_points": 7.5, "heading_mm": 46}


class _Place(NamedTuple):
    """The place of one pot on the mat."""

    faces: list[tuple[str, bool]]  # each card, or else the pot's name, and whether it is red
    caption: list[str]


def render_rule_sheet(rules: Rules, game: str | None, players: Sequence[str] = ()) -> str:
    """The printable page of the rules.

    `game` is the preset's name, if the rules have one. The players head the score sheet's columns.
    """
    idle = ["tips", *["poker"] * (POKER not in rules.pots)]
    shown = [topic for name, topic in topics(rules).items() if name not in idle]
    columns = min(len(players) + 1, MAX_SEATS) if players else _BLANK_PLAYERS
    return render(
        "rule_sheet.html",
        title=f"The rules of {_TITLES.get(game, game.replace('-', ' ').title())}"
        if game
        else "Our house rules",
        topics=shown,
        points=round(min(10.5, sqrt(_ROOM / sum(len(topic.text) for topic in shown))), 1),
        dealt={seats: _cards_each(seats, rules) for seats in range(MIN_SEATS, MAX_SEATS + 1)},
        places=[_place(pot, rules) for pot in rules.pots],
        across=1 if len(rules.pots) <= 2 else 2 if len(rules.pots) <= 6 else 3,
        players=[*players, *[""] * (columns - len(players))],
        hands=_HANDS,
        rules=rules,
        has_bets=POKER in rules.pots,
        **(_TALL_HEADING if any(len(name) > _SHORT_NAME for name in players) else _USUAL_HEADING),
    )


def _cards_each(seats: int, rules: Rules) -> tuple[str, int]:
    widow, hands = deal_sizes(seats, rules)
    return "–".join(map(str, sorted(set(hands)))), widow


def _place(pot: Pot, rules: Rules) -> _Place:
    faces = [(label(card), bool(card & RED)) for card in pot.cards] or [(pot.label, False)]
    return _Place(faces, on_the_mat(pot, rules))
