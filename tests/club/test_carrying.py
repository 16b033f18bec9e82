"""Last time's pots: which night they come from, who puts them up, and that they are played for once."""

import shutil
from random import Random

import pytest

from tests.club.weeks import names, owes, write
from tests.support.nights import column, night

# It leaves 4 on each pot, of which Ann takes 5, Ben 6 and Joe 5.
ONE = "new Ann Ben Joe --chips 50 --chip-value 0.25 --name one\nsettle 0 2 3\nend"
TWO = "new --again --carry --name two"


@pytest.fixture
def left(michigan):
    assert "new --carry" in michigan.type(ONE).text


def pots(michigan):
    return list(michigan.json("status")["pots"].values())


def nets(michigan):
    return {row["name"]: row["net"] for row in michigan.json("status")["players"] if row["seated"]}


def payouts(michigan):
    return {row["name"]: row["payout"] for row in michigan.json("report")["players"]}


# Who puts them up


def test_the_same_people_put_their_shares_back_in_any_order(michigan, left):
    michigan("new Ben Joe Ann --carry")
    assert (nets(michigan), pots(michigan)) == ({"Ben": -6, "Joe": -5, "Ann": -5}, [4, 4, 4, 4])


def test_another_company_puts_them_up_evenly(michigan, left):
    michigan("new Ann Ben Di Eve Flo --carry")
    assert list(nets(michigan).values()) == [-3, -4, -3, -3, -3]


def test_someone_who_never_came_puts_up_nothing_and_has_no_night(michigan, left):
    michigan(TWO)
    answer = michigan("leave joe").text
    assert "Joe leaves, even." in answer and "now put up by Ann 8, Ben 8" in answer
    assert "Ann hands Joe 3 and Ben hands Joe 2" in answer
    assert "Kate sits down after Ben, with 50 from the box" in michigan("join Kate").text
    assert (nets(michigan), pots(michigan)) == ({"Ann": -5, "Ben": -6, "Kate": -5}, [4, 4, 4, 4])
    michigan.type("settle 0 1 1\nend")
    assert payouts(michigan)["Joe"] == 0
    assert [one["night"] for one in michigan.json("season --player joe")["player"]["nights"]] == ["one"]
    assert michigan("report --player kate").text.count("Pots carried from last time") == 1


def test_the_shares_are_fixed_once_the_first_hand_has_opened(michigan, left):
    michigan.type(f"{TWO}\nclaim ah ann\nleave joe\njoin Kate\nsettle 0 1 1")
    assert column(michigan.json("status"), "net") == [-5 - 8 + 8 + 2, -6 - 4 - 1, -5 - 4 - 1, 0]
    assert "put up" not in michigan("leave ben").text


def test_taking_the_first_hand_back_frees_the_seats_again(michigan, left):
    michigan(TWO)
    answers = michigan("table", ["leave joe", "undo", "011", "undo", "leave ben"]).text
    assert "Ben leaves, even." in answers and nets(michigan) == {"Ann": -8, "Joe": -8}


def test_whoever_was_not_dealt_into_the_first_hand_after_all_is_told_once_what_to_move(michigan, left):
    answer = michigan.type(f"{TWO}\nclaim ah ann\nleave joe --now").text
    assert "Joe leaves, even." in answer and "Ann hands Joe 3" not in answer.partition("Unless")[0]
    assert column(michigan.json("status"), "stack") == [50 - 8 - 8 + 7, 50 - 8 - 4, 50]


def test_a_leaver_before_the_first_hand_takes_no_share_of_what_the_computers_put_up(michigan):
    michigan.type("new Ann Ben Joe --computers 2 --chip-value 1\nsettle 0 1 1 1 1\nend\nnew --carry")
    assert "Joe leaves, even." in michigan("leave joe").text


@pytest.mark.parametrize("then", ["status", "end", "claim ah ann", "settle 0 1 1\ndrop 1", "join Di\nend"])
def test_with_no_hand_played_nobody_puts_up_anything(michigan, left, then):
    owed = owes(michigan)
    michigan.type(f"new Ben Joe Ann --carry\n{then}")
    assert not any(payouts(michigan).values()) and owes(michigan) == owed
    assert michigan.json("season")["nights"] == 1


def test_with_no_hand_played_they_cannot_be_given_away(michigan, left):
    michigan(TWO)
    assert "go back to those who put them up" in michigan.refuses("end all=ann").text


@pytest.mark.parametrize("seed", range(12))
def test_it_makes_no_difference_how_people_came_to_sit_there(michigan, left, seed):
    rng, everyone = Random(seed), ["Ann", "Ben", "Joe", "Kate", "Di"]
    michigan(["new", *rng.sample(everyone, rng.randint(2, 4)), "--carry"])
    for _ in range(8):
        who = rng.choice(everyone)
        michigan.run(rng.choice([f"join {who}", f"leave {who}", f"leave {who}", "undo"]))
    by_comings_and_goings, dealer = nets(michigan), michigan.json("status")["dealer"]
    if pots(michigan) == [0] * 4:  # the carry itself was undone
        assert not any(by_comings_and_goings.values())
        return
    again = night(michigan("export").out).state
    assert sorted(filter(None, again.nets().values())) == sorted(by_comings_and_goings.values())
    michigan(["new", *by_comings_and_goings, "--carry", "--dealer", dealer])
    assert nets(michigan) == by_comings_and_goings


def test_shares_that_a_file_or_an_earlier_release_has_fixed_stay(michigan):
    write("old.txt", "new Ann Ben Joe\ncarry ah=9 ann=3 ben=3 joe=3\nleave joe\nsettle 0 1\n")
    assert column(michigan.json("report old.txt"), "net") == [-3 - 8 + 1, -3 - 4 - 1, -3]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("carry ah=4 --took Ann=1", "differ"),
        ("carry ah=4 --from yesterday", "not a night's id"),
        ("carry ah=4\ncarry kc=4", "already"),
    ],
)
def test_a_carry_in_a_file_that_cannot_be(michigan, line, cause):
    write("bad.txt", f"new Ann Ben\n{line}\n")
    assert cause in michigan.run("check bad.txt").text


# Which night they come from


@pytest.mark.parametrize(
    ("options", "cause"), [("--chip-value 0.50", "was worth"), ("--rules tripoley", "other pots")]
)
def test_pots_are_not_carried_into_another_game(michigan, left, options, cause):
    assert cause in michigan.refuses(f"new Ann Ben Cy --carry {options}").text


def test_there_must_be_a_night_with_chips_left(michigan):
    assert "no night to go on from" in michigan.refuses("new --carry").text
    michigan.type("new Ann Ben\nsettle 0 1\nend all=ann")
    assert "No chips were left" in michigan.refuses("new --carry").text


@pytest.mark.parametrize("play", ["settle 0 1 1 ah=ann kc=ann qd=ann js=ann", "claim ah ann"])
def test_they_are_not_carried_while_that_night_is_in_play(michigan, left, play):
    michigan.type(f"{TWO}\n{play}")
    assert "two has not ended" in michigan.refuses("new --again --carry").text


def test_they_come_from_the_current_night_whatever_its_date(michigan):
    michigan.type("new Ann Ben Cy --name later\nsettle 0 1 1\nsettle 0 1 2\nend")
    michigan.type("new Ann Ben Cy --name typed-late --date yesterday\nsettle 0 1 1\nend")
    assert "Last time was typed-late" in michigan("new --carry").text and pots(michigan) == [4] * 4


@pytest.mark.parametrize(
    "false_start", ["new Xi Yo", "new Xi Yo\nend", "new --carry\nnew --carry", TWO + "\nend"]
)
@pytest.mark.parametrize("way", ["--carry", "--again"])
def test_a_false_start_hides_neither_the_pots_nor_the_table(michigan, left, false_start, way):
    michigan.type(false_start)
    assert "Last time was one" in michigan(f"new {way}").text
    assert list(nets(michigan)) == ["Ann", "Ben", "Joe"] and sum(pots(michigan)) == 16 * (way == "--carry")


def test_with_no_night_current_it_is_the_last_one_begun(michigan, left):
    michigan.type("new Xi Yo --name oops\ndelete oops\nnew --carry")
    assert pots(michigan) == [4] * 4


# Played for once


@pytest.mark.parametrize("through", ["nothing", "a backup"])
def test_pots_that_have_been_played_for_do_not_go_on_again(michigan, home, left, through):
    michigan.type(f"{TWO}\nsettle 0 1 1\nend")
    if through == "a backup":
        michigan("export --all -o club.zip")
        shutil.rmtree(home)
        michigan("import club.zip")
    assert "two has played on for the pots of one" in michigan.refuses("new --carry --night one").text
    michigan.type("delete two\nnew --carry --night one")


def test_a_correction_leaves_what_was_put_up_and_names_the_later_night(michigan, left):
    michigan.type("new --again --carry --name saturday\nsettle 0 1 1")
    before = michigan.json("status")
    assert "saturday has played on for the pots" in michigan("fix 1 ah=joe --night one").text
    assert michigan.json("status") == before


def test_a_night_that_is_opened_again_takes_no_hand_for_pots_that_have_gone_on(michigan, left):
    michigan.type(f"{TWO}\nuse one\nundo")
    assert michigan.refuses("settle 0 1 1").text.endswith("michigan delete two")
    michigan("settle 0 1 1 --night two")
    assert michigan.refuses("settle 0 1 1").text.endswith("michigan use two")


def test_of_two_nights_that_began_with_the_same_pots_only_one_plays_for_them(michigan, left):
    michigan.type(f"{TWO}\nnew --carry --name three\nsettle 0 1 1\nuse two")
    assert "played for since" in michigan.refuses("settle 0 1 1").text
    michigan.type("undo 2\nsettle 0 1 1")
    assert names(michigan) == ["one", "two", "three"]


def test_a_night_does_not_play_for_pots_that_their_own_night_has_played_on_for(michigan, left):
    michigan.type(f"{TWO}\nnew Xi Yo\nuse one\nundo\nsettle 0 1 1 ah=ann\nend")
    assert "played for since" in michigan.refuses("settle 0 1 1 --night two").text


def test_a_night_with_no_hand_has_no_pots_of_its_own_to_pass_on(michigan, left):
    michigan.type(f"{TWO}\nend")
    assert "No chips were left on the pots of two" in michigan.refuses("new --carry --night two").text


def test_the_night_that_left_them_counts_for_good_and_is_not_offered_to_be_opened_again(michigan, left):
    owed = owes(michigan)
    michigan.type(f"{TWO}\nsettle 0 1 1")
    assert "undo" not in michigan.refuses("settle 0 1 1 --night one").text
    michigan.type("undo --night one\nnew Xi Yo")
    assert owes(michigan) == owed != []


def test_a_script_hears_of_the_pots_that_it_leaves_where_they_were_carried_last_time(michigan, left):
    assert "--carry" not in michigan("new --again").text
    michigan.type(f"{TWO}\nsettle 0 1 1\nend")
    assert "32 chips left are not played for" in michigan("new --again").text


@pytest.mark.parametrize(
    ("new", "is_from_it"), [("Ann Ben", True), ("Ann Ben --date 2025-01-03", False), ("Abe Bea", False)]
)
def test_a_carry_that_names_no_night_is_from_the_ended_one_before_it(michigan, left, new, is_from_it):
    write("old.txt", f"new {new}\ncarry ah=16 {new[:3]}=16\nsettle 0 1\n")
    michigan("import old.txt")
    assert ("old has played on" in michigan.run("new --carry --night one").text) == is_from_it


def test_the_same_chip_value_may_be_typed_without_its_sign(michigan):
    michigan.type("new Ann Ben --chip-value $1\nsettle 0 1\nend\nnew --carry --chip-value 1")
    assert list(michigan.json("status")["pots"].values()) == [3] * 4
