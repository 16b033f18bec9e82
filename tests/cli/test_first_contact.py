"""Bare `michigan`, and the questions of `new`."""

import pytest

from tests.support.nights import NAMES, ONE_HAND, column

THIRTEEN_POTS = "ah,kh,qh,jh,th,as,ks,2c,3d,kh+qh,8-9-10,poker,kitty"
FULL_TABLE = f"new {' '.join(NAMES)} --chips 100 --chip-value 0.25 --set pots={THIRTEEN_POTS}\n"


def fits(text, columns):
    return len(text.splitlines()) <= 24 and max(map(len, text.splitlines())) <= columns


@pytest.mark.parametrize("columns", [80, 50])
def test_before_the_first_night_it_shows_the_four_everyday_commands(michigan, columns):
    stored, text = michigan.stored(), michigan([], columns=columns).out
    assert all(f"michigan {name}" in text for name in ("new", "claim", "settle", "report", "table", "help"))
    assert fits(text, columns)
    assert michigan.stored() == stored


@pytest.mark.parametrize("columns", [80, 50])
@pytest.mark.parametrize(
    ("before", "way_on"),
    [
        (ONE_HAND, "settle"),
        (FULL_TABLE + "settle 0 1 2 3 4 1 1 1 1", "settle"),
        (FULL_TABLE + "settle 0 1 2 3 4 1 1 1 1\nclaim ah bob\nclaim poker alice dan", "settle"),
        ("new Alice Bob --computers 7 --rules british", "stake"),
    ],
    ids=["five", "full", "full and open", "computers"],
)
def test_in_mid_night_it_shows_the_board_and_what_to_type(michigan, before, way_on, columns):
    michigan.type(before)
    text = michigan([], columns=columns).out
    assert all(name in text for name in column(michigan.json("status"), "name"))
    assert f"michigan {way_on}" in text and "michigan help" in text and "michigan new" not in text
    assert fits(text, columns)


def test_a_damaged_night_does_not_stop_the_welcome(michigan, home):
    michigan.type(ONE_HAND)
    (home / "nights" / "friday.json").write_text("{", encoding="utf-8")
    assert "michigan new" in michigan([]).out


def facts(michigan):
    line = michigan.json("export")["text"].splitlines()[1]
    return michigan.json("rules"), michigan.json("status")["players"][0]["stack"], "--chip-value 0.25" in line


@pytest.mark.parametrize(
    ("command", "answers", "preset", "stack", "money"),
    [
        ("new", ["Kim Lee", "mi", "Trip", 60, "0.25"], "tripoley", 60, True),
        ("new", ["Kim Lee", "", "", ""], "michigan", None, False),
        ("new", ["Kim Lee", "bridge", "OURS", "lots", "none", "1/4", "0,25"], "rummoli", None, True),
        ("new --players 2", ["Kim Lee Max", "Kim and Lee", "british", 60, "no"], "british", 60, False),
        ("new --rules british --chip-value 0.25", ["Kim Lee", 60], "british", 60, True),
    ],
)
def test_on_a_terminal_new_asks_for_the_game_and_the_stakes(
    michigan, on_terminal, command, answers, preset, stack, money
):
    michigan("rules rummoli --save ours")
    michigan(command, answers)
    assert facts(michigan) == (michigan.json(f"rules {preset}"), stack, money)


@pytest.mark.parametrize("command", ["new Kim Lee", "new --again Kim Max"])
def test_with_names_it_asks_nothing(michigan, on_terminal, command):
    michigan("new Max Ned")
    assert "?" not in michigan(command).err


def test_piped_answers_are_names_alone(michigan):
    reply = michigan("new", ["Kim Lee", "tripoley", 60, "0.25"])
    assert reply.err.count("?") == 1
    assert facts(michigan) == (michigan.json("rules michigan"), None, False)


@pytest.mark.parametrize(
    ("options", "tip"),
    [
        ("", "when a boodle is played"),
        ("--rules tripoley", "when a pot is won"),
        ("--computers 1", "each step"),
    ],
)
def test_new_says_what_to_type_next(michigan, options, tip):
    said = michigan(f"new Ann Ben Cy {options}").text
    assert tip in said and "type: michigan table" in said


def test_on_a_terminal_the_players_are_named_in_one_question(michigan, on_terminal):
    reply = michigan("new --players 5", ['Ann, Ben, "Mary Ann", Di and Ed', "", "", ""])
    assert reply.err.count("names") == 1
    assert column(michigan.json("status"), "name") == ["Ann", "Ben", "Mary Ann", "Di", "Ed"]
    michigan("new --players 4", ["Kim", "", "", "", ""])
    assert column(michigan.json("status"), "name") == ["Kim", "Bob", "Carol", "Dan"]


def test_one_more_than_last_time_points_to_join(michigan):
    michigan("new Ann Ben --computers 1")
    assert michigan.refuses("new --again Flo").err.endswith("michigan join Flo\n")


@pytest.mark.parametrize(("word", "meant"), [("score", "status"), ("pay", "paid"), ("edit", "fix")])
def test_a_word_that_is_no_command_is_matched_by_meaning(michigan, word, meant):
    michigan("new Ann Ben")
    assert f"Did you mean {meant}?" in michigan.refuses(word).err
    assert ("Scores:" if word == "score" else f"Did you mean {meant}?") in michigan("table", [word]).text
