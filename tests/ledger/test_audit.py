from random import Random

import pytest

from michigan_cli.game.requests import AcceptCount
from michigan_cli.ledger.audit import explanations
from michigan_cli.ledger.checks import differences
from michigan_cli.notation.writing import command_for
from tests.support.nights import FAMILY, TWO_HANDS, enter, night, random_night, rest_slow


def count_of(stacks):
    return AcceptCount(tuple(stacks.items()))


def commands(ledger, guess):
    return [command_for(fix, ledger.state.roster.names, shell=False) for fix in guess.requests]


def first_suggestion_fixes(made, real_nets):
    ledger = night(made.text)
    count = count_of({player: 1000 + net for player, net in enumerate(real_nets)})
    assert any(differences(ledger.state, count).values())
    found = explanations(ledger, count)
    assert 1 <= len(found) <= 3
    enter(ledger, *commands(ledger, found[0]))
    return not any(differences(ledger.state, count).values())


@pytest.mark.slow
def test_the_first_suggestion_mends_a_claim_left_out():
    tried = 0
    for seed in range(120):
        made = random_night(seed, seats=5, hands=8)
        hand, line = Random(seed).choice(
            [(h, line) for h in made.hands for line in h if line.startswith("claim")]
        )
        hand.remove(line)
        # If the same player took that pot next, no stack is wrong.
        if list(night(made.text).state.nets().values()) != made.nets:
            tried += 1
            assert first_suggestion_fixes(made, made.nets), seed
    assert tried > 80


@pytest.mark.parametrize("slip", rest_slow(["misnamed claim", "wrong count", "missed sale"], 3))
def test_the_first_suggestion_mends_other_slips(slip):
    for seed in range(15):
        made = random_night(seed, hands=20)
        start = {"misnamed claim": "claim", "wrong count": "settle", "missed sale": "auction"}[slip]
        hand, at = next((h, at) for h in made.hands for at, line in enumerate(h) if line.startswith(start))
        words = hand.pop(at).split()
        if slip == "misnamed claim":
            out = made.new.split()[1 + hand[-1].split()[1:].index("0")]
            hand.insert(
                at, f"claim {words[1]} {out if out != words[2] else 'Eve' if out != 'Eve' else 'Bob'}"
            )
        elif slip == "wrong count":
            most = max(range(1, 6), key=lambda seat: int(words[seat]))
            hand.append(" ".join([*words[:most], "1" if words[most] != "1" else "2", *words[most + 1 :]]))
        assert first_suggestion_fixes(made, made.nets), seed


def test_some_stacks_are_enough():
    ledger, count = night(TWO_HANDS), count_of({0: 41, 2: 53, 4: 47})
    assert differences(ledger.state, count) == {0: 0, 2: 0, 4: 12}
    first = commands(ledger, explanations(ledger, count)[0])
    assert first in (["fix 2 kc=Eve"], ["fix 2 js=Eve"])


def test_a_counted_pot_tells_two_guesses_apart():
    ledger = night(TWO_HANDS)
    _, king, _, jack = ledger.state.table.rules.pots
    (guess, *_) = explanations(ledger, AcceptCount(((4, 47),), ((king, 12), (jack, 0))))
    assert commands(ledger, guess) == ["fix 2 js=Eve"]


@pytest.mark.parametrize("settings", rest_slow(["", *FAMILY], 5), ids=range(5))
@pytest.mark.parametrize("left_out", [1, 2])
def test_one_or_two_claims_left_out_are_mended_in_every_game(settings, left_out):
    tried = 0
    for seed in range(12):
        made = random_night(seed, seats=4, hands=5, settings=settings)
        claims = [(hand, line) for hand in made.hands for line in hand if line.startswith("claim")]
        for hand, line in Random(seed).sample([c for c in claims if len(c[1].split()) == 3], left_out):
            hand.remove(line)
        if list(night(made.text).state.nets().values()) != made.nets:
            tried += 1
            assert first_suggestion_fixes(made, made.nets), seed
    assert tried > 6


def test_the_same_pot_missed_twice():
    ledger = night("new Ann Ben Cy --chips 50\nsettle 0 1 1\nsettle 1 0 1")
    ace, *others = ledger.state.table.rules.pots
    count = AcceptCount(((0, 39), (1, 43), (2, 44)), ((ace, 0), *((pot, 8) for pot in others)))
    fixes = [commands(ledger, guess) for guess in explanations(ledger, count)]
    assert ["fix 1 ah=Cy", "fix 2 ah=Ben"] in fixes


def test_nothing_is_guessed_across_a_skipped_hand_or_before_an_accepted_count():
    count = count_of({4: 47})
    assert explanations(night(TWO_HANDS + "skip"), count) == []
    assert explanations(night(TWO_HANDS + "count 41 46 53 51 35 --accept"), count) == []
