"""Carrying out what an answer says, on a model of the real table, gives the program's stacks and pots."""

import re
from collections import Counter

import pytest

from michigan_cli.game.text import GLUE
from michigan_cli.ledger.position import position
from michigan_cli.wording.answers import answer
from tests.support.instructions import moves_in
from tests.support.jumbles import jumble
from tests.support.nights import FIVE, ONE_HAND, night, outcome_of, rest_slow


def text_of(outcome):
    return " ".join(said.text for said in answer(outcome)).replace(GLUE, " ")


def piles(state, side):
    found = Counter(side.pots)
    for player, chips in side.stacks.items():
        found[state.cast.pile(player)] += chips
    return found


def carried_out(outcome):
    state, before, text = outcome.ledger.state, outcome.before, text_of(outcome.outcome)
    after = position(outcome.ledger)
    # The table antes as it is told to, before the first entry of a hand.
    entered = [
        type(record.entry).__name__
        for record in outcome.added
        if outcome.ledger.hand_of(record) == before.hand
    ]
    opened = {"Claim", "Settle", "Stake", "Bet", "Sale", "Swap"} & set(entered)
    table = piles(state, before.with_antes() if opened and not before.ended else before)
    names = {name: [state.cast.pile(player)] for player, name in outcome.outcome.cast.names.items()}
    names |= {pot.label: [pot] for pot in after.pots} | {"the bank": ["bank"], "The bank": ["bank"]}
    names |= {words: [pot] for pot in after.pots for words in (f"the {pot.kind}", f"the {pot.kind} pot")}
    names |= {
        "each pot": list(after.pots),
        "each boodle": list(after.pots),
        "the box": ["box"],
        "The box": ["box"],
        "stakes": ["stakes"],
    }
    people = [
        state.roster.name(seat) for seat in state.roster.people(state.hand_numbered(before.hand).table.seats)
    ]
    for source, target, chips in moves_in(text, people):
        for one in names[source]:
            for other in names[target]:
                table[one] -= int(chips)
                table[other] += int(chips)
    del table["box"]
    return {pile: chips for pile, chips in table.items() if chips}, text


# These state what lies on the table, or end the night, and so move nothing or everything.
NOT_MOVES = re.compile(r"scores change|Nothing differs|starting stack|set chips|is over|[Ss]kipped|is now")


@pytest.mark.parametrize("first", rest_slow(range(0, 90, 6), 3))
def test_the_moves_of_any_answer_give_the_programs_stacks_and_pots(first):
    checked = 0
    for outcome in (outcome for seed in range(first, first + 6) for outcome in jumble(seed)):
        after = position(outcome.ledger)
        table, text = carried_out(outcome)
        if not (NOT_MOVES.search(text) or after.ended or outcome.before.ended):
            expected = {pile: chips for pile, chips in piles(outcome.ledger.state, after).items() if chips}
            assert table == expected, text
            checked += 1
    assert checked > 40


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        (
            "new Maria Dad Cy Di\nauction dad 7\nclaim ah dad",
            "misdeal",
            "Put the chips back: Dad puts 5 on A♥ and Maria hands Dad 7.",
        ),
        (ONE_HAND + "claim ah eve", "undo", "Eve 0 → -8. Pots: A♥ 0 → 12. If"),
        (FIVE + "keep\nmisdeal", "join Fay", "The antes are on the table, so: Fay puts 1 on each boodle."),
        (FIVE + "keep\nmisdeal", "leave eve", "so: Eve takes 1 from each boodle."),
        (FIVE + "keep\nmisdeal", "end", "everyone takes its antes back"),
        (ONE_HAND, "leave eve", "Eve leaves, 8 chips (2.00) down."),
        (
            'new Kim Lee --computers 2\nadjust kim=-28 lee=-15 "computer 1"=43',
            "end",
            "share the computers' score, which makes it Lee +6, Kim -6.",
        ),
        (ONE_HAND, "end", "3 each, and one more for Bob, Carol and Dan. Final scores: Bob +10"),
    ],
    ids=range(8),
)
def test_an_answer_can_be_followed(before, line, told):
    assert told in text_of(outcome_of(night(before), line))
