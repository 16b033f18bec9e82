from dataclasses import replace
from random import Random

import pytest

from michigan_cli.bots.advice import advise_lead, advise_stake, advise_widow
from michigan_cli.bots.levels import bot_of
from michigan_cli.engine.view import StakeView
from michigan_cli.game.rules import PRESETS
from tests.support.hands import before_the_widow, endgame


def test_a_hint_gives_the_worth_in_chips_and_a_reason():
    assert advise_lead(endgame("3c tqd", "4c jd", pots=(0, 0, 12, 0)), Random(1)) == [
        ("td", 13, "you hold Q♦, worth 12"),
        ("3c", 4, ""),  # 2 for the cards left, and half of the 12 that stay on the table
    ]
    assert [option[:2] for option in advise_lead(endgame("ac 5h", "6h"), Random(1))] == [
        ("ac", 1),
        ("5h", -1),
    ]


def test_the_best_lead_never_carries_the_case_against_it():
    """9♠ is a stop, and Q♣ then goes out. Where every lead may give a pot away, the best does not say so."""
    clear, risky = advise_lead(endgame("qc 9s", "kc 2h", pots=(0, 20, 0, 0)), Random(1))
    assert (clear.move, clear.reason) == ("9s", "it keeps clear of K♣, worth 20 to someone else")
    assert (risky.move, risky.reason) == ("qc", "it may run on to K♣, worth 20 to someone else")
    lesser_evil, other = advise_lead(endgame("qc tks", "kc js 2h", pots=(0, 20, 0, 1)), Random(1))
    assert "may run on" in other.reason and "may run on" not in lesser_evil.reason


def test_a_hint_names_a_run_that_is_held():
    best, _ = advise_lead(endgame("257jh 89d", "3h", pots=(40,), settings="pots=8-9"), Random(1))
    assert (best.move, best.reason) == ("8d", "you hold 8-9, worth 40")


@pytest.mark.parametrize(
    ("view", "moves", "reason"),
    [
        (
            before_the_widow("246c 3qd 47h 258s", pots=(60, 60, 5, 60)),
            ("swap", "bid"),
            "you hold only Q♦, and the widow may hold A♥, K♣ or J♠, worth 180 in all",
        ),
        (
            before_the_widow("246c 3qd 47h 258s", pots=(5, 5, 60, 5)),
            ("auction", "pass"),
            "you hold Q♦, worth 60",
        ),
        (
            before_the_widow("246c 35d 47h 25js", "pots=poker", (80,)),
            ("swap", "bid"),
            "your poker hand is only a straight",
        ),
        (
            before_the_widow("24kc 3kd 4kh 2jks", "pots=poker", (80,)),
            ("auction", "pass"),
            "you hold four of a kind for the poker pot",
        ),
    ],
)
def test_the_reason_supports_the_advice(view, moves, reason):
    for seat, move in zip((0, 2), moves, strict=True):
        best, *others = advise_widow(view._replace(seat=seat), Random(1))
        assert best.move.startswith(move) and best.reason.startswith(reason)
        assert not any("you hold" in other.reason for other in others)


def test_a_dealer_expects_nothing_from_a_price_that_goes_to_the_kitty():
    view = before_the_widow("246c 3qd 47h 258s", "pots=qd,ah,kitty widow-price=kitty", (60, 20, 5))
    reasons = {option.move: option.reason for option in advise_widow(view, Random(1))}
    assert reasons["auction"].endswith("the kitty gets the price")


@pytest.mark.parametrize(("seat", "pot", "stake"), [(1, "js", (0, 0, 0, 1, 0)), (3, "ah", (1, 0, 0, 0, 0))])
def test_a_seat_with_more_cards_stakes_where_the_pot_is_won_soonest(seat, pot, stake):
    rules = replace(PRESETS["british"], widow="dead")
    view = StakeView(rules, (0, 0, 0, 0, 4), seat, 0, 4)
    options = advise_stake(view)
    assert (options[0].move, len(options)) == (f"stake {pot}=1", 4)
    assert bot_of("steady").stake(view, Random(1)) == bot_of("expert").stake(view, Random(1)) == stake
