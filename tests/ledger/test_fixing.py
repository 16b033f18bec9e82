"""`fix`: only what was wrong is said, and the night is then as if it had been typed right."""

from contextlib import suppress
from random import Random

import pytest

from michigan_cli.club.club import export_of
from michigan_cli.game import entries as e
from michigan_cli.game.effects import ResultsChanged
from michigan_cli.game.errors import Refusal, WhichHand
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.requests import Fix
from michigan_cli.game.rules import PRESETS
from michigan_cli.night.entering import carry_out
from michigan_cli.night.fixing import hand_form
from michigan_cli.notation.read_request import read_request
from tests.support.nights import (
    FIVE,
    ONE_HAND,
    TODAY,
    TWO_HANDS,
    enter,
    line_of,
    nets,
    night,
    outcome_of,
    report,
    status,
)
from tests.wording.test_chip_moves import text_of

NAMES = ["Ann", "Ben", "Cy", "Di"]
TRIPOLEY = "new Ann Ben Cy --rules tripoley\nclaim kq ann\nclaim poker ben\nsettle 0 1 2\n"


@pytest.mark.parametrize(
    ("words", "scores"),
    [
        ("1 ah=eve", [-9, -4, 3, -5, -9]),
        ("1 qd=none", [-15, -4, 9, 1, -15]),
        ("1 eve=1", [-9, -7, 3, 1, -12]),
        ("eve=1", [-9, -4, 1, 1, -13]),
        ("2 alice=0 carol=4", [3, -4, -9, 1, -15]),
        ("1 qd=eve eve=1 widow=dan:5", [-10, -7, 3, -4, -6]),
    ],
)
def test_a_fix_is_one_step_and_shows_the_scores_of_status(words, scores):
    ledger = night(TWO_HANDS)
    before = nets(ledger)
    (changed,) = (
        one for one in outcome_of(ledger, f"fix {words}").effects if isinstance(one, ResultsChanged)
    )
    assert nets(ledger) == scores
    assert changed.scores == {
        who: both for who, both in enumerate(zip(before, scores, strict=True)) if len(set(both)) > 1
    }
    enter(ledger, "undo")
    assert nets(ledger) == before


def test_the_answer_has_the_hand_and_who_hands_whom_what():
    told = text_of(outcome_of(night(TWO_HANDS + "end"), "fix 1 qd=eve"))
    assert "Hand 1: Alice dealt." in told and "Q♦ Eve (6)" in told and "Alice hands Eve 6" in told


def test_changes_that_are_possible_only_together():
    ledger = night(FIVE + "auction bob 3\nsettle 2 0 3 1 4")
    with pytest.raises(Refusal, match="cannot buy"):
        enter(ledger, "fix dealer=bob")
    enter(ledger, "fix 1 dealer=bob widow=alice:3")
    assert (nets(ledger), status(ledger)["dealer"]) == ([-9, 5, -7, -5, -8], "Carol")


@pytest.mark.parametrize(
    ("before", "words", "cause"),
    [
        (TWO_HANDS, "7 qd=eve", "no hand 7"),
        (TWO_HANDS, "2 alice=0", "Only one player goes out"),
        (TWO_HANDS, "1 qd=eve bob=3", "nobody would be out"),
        (TWO_HANDS, "1 qd=alice", "says that already"),
        (TWO_HANDS, "eve=1 eve=2", "twice"),
        (TWO_HANDS, "widow=dan", "NAME:CHIPS"),
        (TWO_HANDS, "qd eve", "POT=NAME"),
        (FIVE + "claim qd bob", "eve=1", "not settled"),
        (FIVE + "skip", "qd=bob", "skipped"),
        (TRIPOLEY, "kh=ben", "kh.qh=none"),
        (TRIPOLEY, "kitty=ben", "whoever is out"),
        (TRIPOLEY, "kitty=none", "whoever is out"),
    ],
)
def test_a_fix_that_is_refused_changes_nothing(before, words, cause):
    ledger = night(before)
    was = report(ledger), status(ledger), len(ledger.journal.steps)
    with pytest.raises(Refusal, match=cause):
        enter(ledger, f"fix {words}")
    assert (report(ledger), status(ledger), len(ledger.journal.steps)) == was


def test_with_no_number_it_is_the_one_hand_that_the_change_fits():
    ledger = night(ONE_HAND + "claim kc dan")
    with pytest.raises(WhichHand):
        enter(ledger, "fix ah=eve")
    enter(ledger, "fix eve=1", "fix qd=none")
    assert (report(ledger)["hands"][0]["claims"], report(ledger)["hands"][0]["left"]["Eve"]) == ({}, 1)
    enter(ledger, "fix kc=none")
    assert not status(ledger)["open"]


def random_hand(chance, rules, dealer):
    """Its figures, each as the words of `fix`."""
    out = chance.choice(NAMES)
    hand = {
        name: 0 if name == out else chance.randint(1, 4) for name in NAMES if rules.per_card or name == out
    }
    for pot in (pot for pot in rules.pots if pot.kind in ("card", "poker")):
        winners = chance.sample(
            [name for name in NAMES if name != out], 2 if pot == POKER and chance.random() < 0.3 else 1
        )
        hand[pot.code] = "+".join(sorted(winners)) if chance.random() < 0.4 else "none"
    if rules.widow == "auction":
        buyer = chance.choice([name for name in NAMES if name != dealer])
        hand["widow"] = chance.choice(["keep", "swap", f"{buyer}:{chance.randint(1, 5)}"])
    stakes = chance.choices(rules.card_pots, k=rules.free_stake * len(NAMES))
    bet = chance.randint(0, 2) if POKER in rules.pots else 0
    return hand, {pot.code: stakes.count(pot) for pot in rules.card_pots if stakes}, bet


def typed(hand, stakes, bet):
    lines = [f"stake {' '.join(map(str, stakes.values()))}"] * bool(stakes)
    widow = hand.get("widow", "keep")
    lines += {"keep": [], "swap": ["swap"]}.get(widow, [f"auction {widow.replace(':', ' ')}"])
    lines += [f"bet ann={bet}"] * bool(bet)
    pots = {key: value for key, value in hand.items() if key not in (*NAMES, "widow") and value != "none"}
    lines += [f"claim {pot} {names.replace('+', ' ')}" for pot, names in pots.items()]
    return [*lines, "settle " + " ".join(f"{name}={hand[name]}" for name in NAMES if name in hand)]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_night_that_is_put_right_equals_the_night_typed_right(preset):
    rules, fixed = PRESETS[preset], 0
    for seed in range(12):
        chance, start = Random(seed), f"new {' '.join(NAMES)} --rules {preset}"
        hands = [random_hand(chance, rules, dealer) for dealer in NAMES[:3]]
        number = chance.randrange(3)
        (right, stakes, bet), wrong = hands[number], random_hand(chance, rules, NAMES[number])
        as_it_was, mistyped = (
            night("\n".join([start, *(line for hand in some for line in typed(*hand)), "end"]))
            for some in (hands, [*hands[:number], wrong, *hands[number + 1 :]])
        )
        changes = [f"{key}={value}" for key, value in right.items() if wrong[0].get(key) != value]
        changes += [f"{pot}={chips}" for pot, chips in stakes.items()] + [f"bet=ann:{bet}"] * (
            bet != wrong[2]
        )
        before = export_of(mistyped)
        enter(mistyped, f"fix {number + 1} {' '.join(changes)}")
        assert (report(mistyped), export_of(mistyped)) == (report(as_it_was), export_of(as_it_was))
        enter(mistyped, "undo")
        fixed += export_of(mistyped) == before != export_of(as_it_was)
    assert fixed == 12


def test_every_choice_of_the_form_is_saved_as_it_is_shown_or_refused():
    saved = 0
    for place in range(len(hand_form(night(TRIPOLEY + "penalty ann ben 1\nend")).figures)):
        for choice in range(3):
            ledger = night(TRIPOLEY + "penalty ann ben 1\nend")
            form = hand_form(ledger)
            figure = form.figures[place]
            value = (figure.choices or (0, 1, 2))[-choice]
            form = form.changed(figure, value)
            assert form.fix.is_empty == (value == figure.was)
            assert form.changed(form.figures[place], figure.was).fix.is_empty
            with suppress(Refusal):
                carry_out(ledger, form.fix)
                now = [one.value for one in hand_form(ledger).figures if one[:2] == figure[:2]]
                assert now == [value] * (figure.what != "other")
                saved += 1
    assert saved > 25 and KITTY not in [one.about for one in form.figures]


def test_the_form_offers_the_other_ways_out():
    ledger = night(TWO_HANDS)
    gone, missing, _, stacks = hand_form(ledger, 1).ways_out
    carry_out(ledger, missing.request)
    carry_out(ledger, gone.request)
    assert (report(ledger), stacks.request.kind) == (report(night(TWO_HANDS)), e.Count)


@pytest.mark.parametrize("ending", ["", "end"])
def test_a_hand_can_be_missing_after_the_last_one(ending):
    ledger = night(TWO_HANDS + ending)
    carry_out(ledger, hand_form(ledger, 2).ways_out[2].request)
    assert report(ledger) == report(night(f"{TWO_HANDS}skip\n{ending}"))


def test_only_an_entry_of_that_hand_can_be_taken_out():
    ledger = night(FIVE + "penalty bob eve 2\nsettle 2 0 3 1 4\nsettle 1 2 0 2 3")
    with pytest.raises(Refusal, match="Entry 2 is not one that can be taken out of hand 2"):
        ledger.carry_out(Fix(2, remove=(2,)))


def test_a_fix_that_was_replaced_since_cannot_be_taken_back():
    ledger = night("new A B C\nsettle 0 1 2\nfix 1 b=3\nfix 1 b=4")
    with pytest.raises(Refusal, match="replaced since, by entry 6"):
        enter(ledger, "undo 3")


@pytest.mark.parametrize("seed", range(20))
def test_fixes_taken_back_in_any_order_leave_two_possible_hands(seed):
    ledger, rng = night("new A B C --rules tripoley\nclaim ah a\nsettle 0 1 2\nsettle 1 0 2"), Random(seed)
    first = ledger.journal.next_number
    for _ in range(40):
        who, hand = rng.choice("abc"), rng.randint(1, 2)
        changes = [f"c={rng.randint(1, 4)}", f"widow={who}:2", "widow=keep", f"dealer={who}"]
        changes += [f"{pot}={name}" for pot in ("ah", "kh", "kh+qh") for name in (who, "none")]
        fix = f"fix {hand} {' '.join(rng.sample(changes, rng.randint(1, 2)))}"
        undo = f"undo {rng.randint(first, max(first, ledger.journal.next_number - 1))}"
        with suppress(Refusal):
            enter(ledger, rng.choice([fix, fix, undo, undo, "redo"]))
        assert (len(ledger.state.settled), ledger.state.hand.open) == (2, False)
    assert report(night(export_of(ledger))) == report(ledger)


@pytest.mark.parametrize(
    "line",
    [
        "late js eve",
        "claim js eve --hand 1",
        "auction bob 3 --hand 1",
        "dealer eve --hand 1",
        "skip --hand 1",
    ],
)
def test_every_correction_of_a_hand_is_a_fix(line):
    request = read_request(line_of(line), night(ONE_HAND), TODAY)
    assert isinstance(request, Fix) and request.hand == 1


def test_a_whole_entry_that_says_nothing_new_is_stored_for_the_files_next_undo():
    assert nets(night(ONE_HAND + "claim qd alice --hand 1\nundo\n")) == nets(night(ONE_HAND))


def test_a_whole_entry_takes_one_number_as_released_files_count_them():
    assert nets(night(ONE_HAND + "late js eve\nlate kc bob\nundo 4\n")) == nets(
        night(ONE_HAND + "late kc bob\n")
    )
