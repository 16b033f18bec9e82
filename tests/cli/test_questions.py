import pytest

from tests.support.nights import FIVE, ONE_HAND, column


def test_the_four_everyday_commands(michigan):
    michigan("new --players 5")
    michigan("claim queen-diamonds alice")
    michigan("settle", ["bob", 2, 3, 1, 4])
    assert column(michigan.json("report"), "net") == [-4, 6, -7, -5, -8]


def test_names_are_asked_for_with_defaults(michigan):
    michigan("new --players 3", ["Mary Ann", "7", "mary ann", "", "Max"])
    assert column(michigan.json("status"), "name") == ["Mary Ann", "Bob", "Max"]


@pytest.mark.parametrize(
    ("command", "answers", "nets"),
    [
        ("settle", ["zed", "bob", "two cards", 40, 0, 2, 3, 1, 4], [-10, 6, -7, -5, -8]),
        ("settle", ["bob", 2, 3, 1, 4, "qd", "qd alice"], [-4, 6, -7, -5, -8]),
        ("settle --out bob", [2, 3, 1, 4, "qd=alice, ah=eve"], [-4, 6, -7, -5, -2]),
        ("claim", ["qh", "queen", "alice"], [-2, -4, -4, -4, -4]),
        ("claim qd", ["alice"], [-2, -4, -4, -4, -4]),
        ("claim alice", ["qd"], [-2, -4, -4, -4, -4]),
        ("auction", ["carol", "lots", 5], [-3, -4, -9, -4, -4]),
        ("penalty dan", ["eve", 2], [0, 0, 0, -2, 2]),
    ],
)
def test_what_is_missing_is_asked_and_asked_again(michigan, command, answers, nets):
    michigan.type(FIVE)
    michigan(command, answers)
    assert michigan.nets() == nets


def test_the_end_of_input_shows_the_one_line_form(michigan):
    michigan.type(FIVE)
    assert "michigan settle 2 0 3 1 4" in michigan.refuses("settle", ["bob", 2]).err


def test_questions_stay_out_of_the_json(michigan):
    michigan.type(FIVE)
    assert michigan("settle --json", ["bob", 2, 3, 1, 4]).json["hand"] == 2


TRIPOLEY, BRITISH = "new Ann Ben Cy --rules tripoley", "new Ann Ben Cy --rules british"


@pytest.mark.parametrize(
    ("before", "command", "answers", "one_line"),
    [
        (TRIPOLEY, "settle", ["ann", 2, 3, "kq ben", "cy"], "claim kq ben poker cy\nsettle 0 2 3"),
        (
            TRIPOLEY,
            "settle",
            ["ann", 2, 3, "kitty ben", "kh ann kq ben", "run ann ben, ah cy", "zed", "ann and cy"],
            "claim run ann ben\nclaim ah cy\nclaim poker ann cy\nsettle 0 2 3",
        ),
        (TRIPOLEY, "settle", ["ann", 2, 3, "poker ben", "cy"], "settle 0 2 3 poker=ben"),
        (TRIPOLEY + "\nclaim poker cy", "settle ann", [2, 3, "", "ben"], "settle 0 2 3"),
        (
            "new Ann Ben Cy --rules michigan-rummy",
            "settle",
            ["ann", 2, 3, "", "ann", "ben"],
            "settle 0 2 3 poker=ben",
        ),
        (TRIPOLEY, "claim", ["kitty", "run", "ann, ben"], "claim run ann ben"),
        (TRIPOLEY, "bet", ["1 2", "1 2 0"], "bet ann=1 ben=2"),
        (TRIPOLEY, "penalty", ["ann", "kitty", 2], "penalty ann kitty 2"),
        (BRITISH, "stake", ["1 1", "1 1 1 1", "ah=2 js=1"], "stake 2 0 0 1"),
        (BRITISH, "claim ah cy", ["2 0 0 1"], "stake 2 0 0 1\nclaim ah cy"),
        (BRITISH, "settle ben", ["2 0 0 1"], "stake 2 0 0 1\nsettle ben"),
        (BRITISH, "settle", ["2 0 0 1", "ben", "js cy"], "stake 2 0 0 1\nsettle ben js=cy"),
        (BRITISH + "\nstake 3 0 0 0\nsettle ben", "stake --hand 1", ["0 3 0 0"], "stake kc=3 --hand 1"),
        (
            BRITISH + "\nskip",
            "settle --hand 1",
            ["2 0 0 1", "ben", "ah cy"],
            "stake 2 0 0 1 --hand 1\nsettle ben ah=cy --hand 1",
        ),
        (TRIPOLEY + "\nsettle 0 2 3", "claim poker --hand 1", ["ben cy"], "late poker ben cy"),
        (ONE_HAND, "late kc", ["eve"], "late kc eve"),
        (ONE_HAND, "late eve", ["qh", "kc"], "late kc eve"),
        (ONE_HAND, "drop", [9, 1], "drop 1"),
        (ONE_HAND, "seat", ["bob", "bob", "eve"], "seat bob --after eve"),
        (ONE_HAND, "rebuy eve", [-1], "rebuy eve -1"),
    ],
)
def test_answers_come_to_the_same_as_the_one_line_form(michigan, before, command, answers, one_line):
    michigan.type(before)
    michigan(command, answers)
    asked = michigan.json("status") | {"night": ""}
    michigan.type(before)
    assert michigan.json("status") | {"night": ""} != asked
    michigan.type(one_line)
    assert michigan.json("status") | {"night": ""} == asked


@pytest.mark.parametrize("command", ["claim zz ann", "claim ah zed", "settle zed", "settle 0 1", "bet"])
def test_a_line_that_cannot_be_is_refused_before_any_question(michigan, command):
    michigan(BRITISH)
    assert michigan.refuses(command, ["3 0 0 0"]).err.startswith("error: ")


def test_stakes_that_were_asked_for_go_in_with_the_entry_or_not_at_all(michigan):
    michigan(BRITISH)
    assert "who went out" in michigan.refuses("settle", ["3 0 0 0"]).err
    michigan("settle ben", ["3 0 0 0"])
    michigan("undo")
    assert not michigan.json("status")["open"]


def test_answers_are_refused_if_another_terminal_has_moved_the_night_on(michigan, monkeypatch):
    michigan.type(FIVE)
    answers = iter(["bob", "2", "3", "1", "4"])

    def answer(keyboard, prompt):
        if (typed := next(answers, None)) is None:
            michigan("settle 0 1 1 1 1")
        return typed

    monkeypatch.setattr("michigan_cli.cli.keyboard.Keyboard.read", answer)
    assert "has moved on" in michigan.run("settle").err
    assert michigan.json("report")["hands_played"] == 1


def test_a_piped_table_goes_on_after_a_refusal(michigan):
    lines = [
        FIVE.strip(),
        "claim qh alice",
        "",
        "michigan claim qd alice",
        "settle",
        "bob",
        2,
        3,
        1,
        4,
        "",
        "help",
    ]
    reply = michigan("table", lines)
    assert reply.err.count("error:") == 1
    assert michigan.nets() == [-4, 6, -7, -5, -8]


def test_a_piped_table_with_computers_settles_by_itself(michigan):
    michigan("new Kim --computers 3 --seed 1 --level steady")
    michigan("table", ["25qh 38c 4jd 69as", "k", *"cdhs" * 10])
    assert michigan.json("report")["hands_played"] == 1


def test_play_repeats_by_seed_and_keeps_apart_from_the_nights(michigan):
    def first_hand(command):
        return michigan(command).text.split("Your hand: ")[1].split("Player")[0].split("To go on")[0]

    hand = first_hand("play --seed 4 --level steady")
    assert first_hand("play") == first_hand("play --seed 4 --level random") == hand
    assert first_hand("play --seed 5") != hand
    assert michigan.json("nights") == michigan.json("season")["players"] == []
    michigan.refuses("status")
