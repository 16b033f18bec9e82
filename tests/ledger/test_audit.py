from random import Random

import pytest

from michigan_cli.ledger.audit import differences, explanations
from tests.support.nights import TWO_HANDS, enter, night, random_night


def first_suggestion_fixes(made, real_nets):
    ledger = night(made.text)
    counts = {player: 1000 + net for player, net in enumerate(real_nets)}
    assert any(differences(ledger.books, counts).values())
    found = explanations(ledger, counts)
    assert 1 <= len(found) <= 3
    enter(ledger, *found[0].commands)
    return not any(differences(ledger.books, counts).values())


def test_the_first_suggestion_mends_a_claim_left_out():
    tried = 0
    for seed in range(120):
        made = random_night(seed, seats=5, hands=8)
        hand, line = Random(seed).choice(
            [(h, line) for h in made.hands for line in h if line.startswith("claim")]
        )
        hand.remove(line)
        # If the same player took that pot next, no stack is wrong.
        if list(night(made.text).books.nets().values()) != made.nets:
            tried += 1
            assert first_suggestion_fixes(made, made.nets), seed
    assert tried > 80


@pytest.mark.parametrize("slip", ["misnamed claim", "wrong count", "missed sale"])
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
    ledger = night(TWO_HANDS)
    counts = {0: 41, 2: 53, 4: 47}
    assert differences(ledger.books, counts) == {0: 0, 2: 0, 4: 12}
    assert explanations(ledger, counts)[0].commands in (["claim kc Eve --hand 2"], ["claim js Eve --hand 2"])


def test_two_slips_have_no_single_explanation():
    assert explanations(night(TWO_HANDS), dict(enumerate([42, 49, 51, 49, 35]))) == []
