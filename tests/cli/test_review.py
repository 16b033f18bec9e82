"""`hint` and `review`, as `play` and the shell show them."""

import re

import pytest

from michigan_cli.game.cards import PACK, each, label
from tests.support.nights import THREE_HOLDS, rest_slow

PRESETS = ["michigan", "british", "tripoley", "michigan-rummy", "rummoli"]
SHORT = "new Kim Lee --computers 2 --seed 7 --level steady"
# An answer that does not fit the question is refused, so these play any hand out.
ANSWERS = ["pass", *(f"lead {suit}" for suit in "cdhs")]


@pytest.mark.parametrize("rules", rest_slow(PRESETS, 6))
def test_play_offers_a_review_that_shows_every_card_and_pot(michigan, rules):
    played = michigan(f"play --seed 3 --level steady --rules {rules}", ["qd", "keep", *ANSWERS * 12, "r"])
    hand, _, review = played.out.partition("Type r to review hand 1.")
    assert "Hand 1: Player dealt" in review
    face_up = review.partition("knew.")[2].partition("\n\n")[2].partition(" the widow.")[0]
    assert sorted(re.findall(r"\w+[♣♦♥♠]", face_up)) == sorted(map(label, each(PACK)))
    won = re.findall(r"(?m)^.* takes? \d+ from (?!the kitty)[^.]+", hand)
    assert won and all(sentence in review for sentence in won)
    assert "Player chose keep" in review


@pytest.mark.slow
def test_a_review_gives_the_hint_that_the_seat_had_then(michigan):
    michigan.type(f"{SHORT}\nholds kim 25qh 38c 4jd 69as\nholds lee 37kh 24tc 29qd 3ts")
    hints = [michigan.json("hint")["options"]]
    michigan("keep")
    hints.append(michigan.json("hint")["options"])
    assert "not settled" in michigan.refuses("review 1").err
    michigan("table", "sdhc" * 12)
    choices = michigan.json("review")["choices"]
    assert [(choice["seat"], choice["made"]) for choice in choices[:2]] == [("Kim", "keep"), ("Lee", "3s")]
    assert [choice["options"] for choice in choices[:2]] == hints
    assert "▶ lead 3♠" in michigan("review 1").out


def test_a_hand_without_cards_cannot_be_reviewed(michigan):
    michigan.type(f"new Kim Lee Max\nsettle 0 1 1\ndealer kim\n{THREE_HOLDS}")
    assert "never typed" in michigan.refuses("review 1").err
    assert "no hand to review" in michigan.refuses("review").err


@pytest.mark.slow
def test_a_review_opens_with_the_choice_that_gave_up_most(michigan):
    michigan.type(f"{SHORT}\nholds kim 25qh 38c 4jd 69as\nholds lee 37kh 24tc 29qd 3ts")
    michigan("table", ["k", *"sdhc" * 12])
    lost = [
        one["options"][0]["value"]
        - next(each["value"] for each in one["options"] if each["move"] == one["made"])
        for one in michigan.json("review")["choices"]
    ]
    assert f"it gave up {max(lost):.1f} chips" in michigan("review").out.splitlines()[1]


PRACTICE = "play --seed 3 --level random --seats 3"


def test_play_asks_for_a_name_once(michigan, on_terminal, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "What is your name?" in michigan(PRACTICE, ["Mary Ann"]).err
    again = michigan(PRACTICE).err
    assert "your name" not in again and "Mary Ann, the widow" in again


def test_a_forced_lead_is_played_and_undo_goes_back_past_it(michigan):
    played = michigan(PRACTICE, ["keep", *ANSWERS * 40]).text
    forced = re.findall(
        r"Your only lead is (\S+), so it is played for you. Hand \d: Player leads (\w+.)", played
    )
    assert forced and all(card == led for card, led in forced)
    assert not re.search(r"Legal leads: \S+ \(.\)(?!,)", played)
    undone = michigan("play", ["undo"] * 200)
    assert "played for you" not in undone.text and "nothing to undo" in undone.err


def test_play_adds_up_all_the_practice(michigan):
    def so_far(reply):
        score, hands = re.findall(r"All your practice against random: (\S+) in (\d+) hand", reply.text)[-1]
        return int(score), int(hands)

    one, two = (so_far(michigan(PRACTICE, ["keep", *ANSWERS * 12])) for _ in range(2))
    assert two == (2 * one[0], 2 * one[1]) != (0, 0)
