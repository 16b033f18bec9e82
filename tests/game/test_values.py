import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Roster, read_name
from michigan_cli.game.text import read_whole


@pytest.mark.parametrize("text", ["1.5", "2.0", "-1", "1000001", "", "two", "1_0", "٣", "9" * 5000])
def test_bad_amounts(text):
    with pytest.raises(Refusal):
        read_whole(text, "The chips")


@pytest.mark.parametrize("text", ["7", "2.5", "-x", "a=b", "a\x1b[0m", "a\nb", " ", "x" * 41])
def test_what_is_no_name(text):
    with pytest.raises(Refusal):
        read_name(text)


def find(text):
    roster = Roster()
    for player, name in enumerate(["Al", "Alice", "Alan", "Carol", "Zoë"]):
        roster.put(player, name)
    return roster.name(roster.find(text, roster.names))


@pytest.mark.parametrize(("text", "name"), [("AL", "Al"), ("ali", "Alice"), ("CAR", "Carol"), ("zoe", "Zoë")])
def test_finding_a_player(text, name):
    assert find(text) == name


@pytest.mark.parametrize(("text", "told"), [("a", "Al, Alice or Alan"), ("carlo", "Did you mean Carol")])
def test_an_unclear_name_gets_the_candidates(text, told):
    with pytest.raises(Refusal, match=told):
        find(text)


@pytest.mark.parametrize("mark", "\u200e\u200f\u200b\u061c\u2060\u2068\ufeff\u00ad")
def test_a_name_pasted_with_an_invisible_mark_can_be_typed(mark):
    assert read_name(f"{mark}Ann{mark}") == "Ann"
    roster = Roster()
    roster.put(0, f"An{mark}n")  # as an earlier release stored it
    assert roster.exactly("ann") == 0
