import pytest

from michigan_cli.game.errors import Refusal
from tests.support.nights import FIVE, enter, night, reading, report, status

FAMILY = "new Maria Dad Dan KC Will --rules "


def after(before, line):
    ledger = night(f"{before}\n{line}")
    return status(ledger), report(ledger)


@pytest.mark.parametrize(
    ("before", "short", "long"),
    [
        (FIVE, "qd dan", "claim qd dan"),
        (FIVE, "q d", "claim qd dan"),
        (FIVE, "dan ah", "claim ah dan"),
        (FIVE, "a c", "claim ah carol"),
        (FIVE, "queen of diamonds eve", "claim qd eve"),
        (FIVE, "2 0 3 1 4", "settle 2 0 3 1 4"),
        (FIVE, "20314", "settle 2 0 3 1 4"),
        (FIVE, "2,0,3,1,4 qd=al", "settle 2 0 3 1 4 qd=al"),
        (FIVE, "w c 5", "auction carol 5"),
        (FIVE, "k j e", "claim kc eve\nclaim js eve"),
        (FIVE, "claim kc js carol", "claim kc carol\nclaim js carol"),
        (FIVE, "claim carol kc js", "claim kc carol\nclaim js carol"),
        (FIVE, "claim kc bob js eve", "claim kc bob\nclaim js eve"),
        (FIVE, "claim kc=bob js=eve", "claim kc bob\nclaim js eve"),
        (FIVE, "claim kc bob, and js eve", "claim kc bob\nclaim js eve"),
        (FIVE + "20314", "qd eve --hand 1", "claim qd eve --hand 1"),
        ("new Kim Joe", "k j", "claim kc joe"),
        ("new KC QD", "kc qd", "claim king-clubs QD"),
        ('new "Mary Ann" Bo', "kc js mary ann", 'claim kc "Mary Ann"\nclaim js "Mary Ann"'),
        (FAMILY + "michigan", "w qd", "claim qd will"),
        (FAMILY + "michigan", "w w 3", "auction will 3"),
        (FAMILY + "tripoley", "pot m w", "claim poker=maria poker=will"),
        (FAMILY + "tripoley", "kq m", "claim kh+qh maria"),
        (FAMILY + "british", "3110", "stake ah=3 kc=1 qd=1"),
        ("new Skip Undo", "skip", "skip"),
    ],
)
def test_a_short_form_is_its_long_one(before, short, long):
    assert after(before, short) == after(before, long) != after(before, "")


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        (FAMILY + "michigan", "q d", "claim qd Dad or claim qd Dan"),
        (FAMILY + "michigan", "w da 3", "auction Dad 3 or auction Dan 3"),
        (FAMILY + "michigan", "qd dadd", "claim qd Dad"),
        (FAMILY + "michigan", "2031", "like settle 0 1 2 3 4"),
        (FAMILY + "michigan", "setle 2 0 3 1 4", "Did you mean settle"),
        ("new Ann Bo --set pots=kc,kh", "k ann", "claim kc Ann or claim kh Ann"),
        (FIVE, "claim kc bob js", "no name to go with it"),
        (FIVE, "claim kc js zed", "zed"),
    ],
)
def test_two_readings_or_none_are_refused_with_the_long_forms(before, line, told):
    with pytest.raises(Refusal) as refusal:
        enter(night(before), line)
    assert told in f"{refusal.value.cause} {refusal.value.hint}"


def test_several_claims_go_in_all_or_none():
    ledger = night(FIVE + "claim kc bob")
    before = status(ledger)
    with pytest.raises(Refusal, match="already took"):
        enter(ledger, "claim ah=dan kc=dan")
    assert status(ledger) == before


def test_a_bad_short_settle_still_ends_its_hand_in_a_file():
    assert [problem.line for problem in reading(FIVE + "qd al\n2 0 3\nqd bob").problems] == [3]
