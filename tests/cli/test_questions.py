import pytest

from tests.support.nights import FIVE, column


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
    assert (michigan.json("nights"), michigan.json("season")) == ([], {"players": []})
    michigan.refuses("status")
