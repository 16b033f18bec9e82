import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Roster, read_name
from michigan_cli.game.rules import PRESETS, read_setting
from michigan_cli.game.table import deal_sizes
from michigan_cli.game.text import read_whole

CARDS_DEALT = {
    2: ((18, (17, 17)), (17, (18, 17))),
    3: ((13, (13, 13, 13)), (13, (13, 13, 13))),
    4: ((11, (11, 10, 10, 10)), (10, (11, 11, 10, 10))),
    5: ((9, (9, 9, 9, 8, 8)), (8, (9, 9, 9, 9, 8))),
    6: ((8, (8, 8, 7, 7, 7, 7)), (7, (8, 8, 8, 7, 7, 7))),
    7: ((7, (7, 7, 7, 6, 6, 6, 6)), (6, (7, 7, 7, 7, 6, 6, 6))),
    8: ((6, (6, 6, 6, 6, 6, 6, 5, 5)), (5, (6, 6, 6, 6, 6, 6, 6, 5))),
}


@pytest.mark.parametrize("seats", CARDS_DEALT)
def test_cards_dealt(seats):
    assert (deal_sizes(seats, "first"), deal_sizes(seats, "last")) == CARDS_DEALT[seats]


def test_what_newmarket_changes():
    changed = PRESETS["newmarket"].settings().items() - PRESETS["michigan"].settings().items()
    assert dict(changed) == {"widow": "dead", "widow-dealt": "last", "restart": "any-suit"}


@pytest.mark.parametrize(
    "text",
    ["antee=2", "ante", "ante=-1", "restart=sometimes", "boodles=", "boodles=ah,ah", "boodles=23456789th"],
)
def test_bad_settings(text):
    with pytest.raises(Refusal):
        read_setting(text)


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
