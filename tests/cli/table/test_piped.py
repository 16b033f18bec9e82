"""The table without a terminal: what its lines mean, and which night and question they reach."""

import io
import shutil
from unittest.mock import patch

import pytest

from michigan_cli import main
from michigan_cli.store.shelf import Shelf
from tests.support.command_line import Reply, words_of
from tests.support.nights import FIVE, column

KIM, LEE = "25qh 38c 4jd 69as", "37kh 24tc 29qd 3ts"
DEALT = f"new Kim Lee --computers 2 --seed 7 --level steady\nholds kim {KIM}\nholds lee {LEE}"


@pytest.fixture
def table(capsys):
    """A step is a line, or else a function that runs elsewhere while the table waits for the next line."""

    def run(*steps):
        waiting = list(steps)

        class Keys(io.StringIO):
            def readline(self, size=-1):
                while waiting and callable(waiting[0]):
                    waiting.pop(0)()
                return waiting.pop(0) + "\n" if waiting else ""

        with patch("sys.stdin", Keys()):
            return Reply(main(words_of("table")), *capsys.readouterr())

    return run


def standing(michigan):
    return [entry["text"] for entry in michigan.json("history") if not entry["struck"]]


def test_short_forms(michigan, table):
    michigan.type(FIVE)
    reply = table("w dan 5", "q a", "kc js eve", "20314", "late ah bob", "carol qd", "1 2 0 2 3")
    assert not reply.err
    assert michigan.nets() == [-4, 2, 3, -16, -3]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("q d", "claim qd Dad or claim qd Dan"),
        ("qd dadd", "claim qd Dad"),
        ("w d 5", "auction Dad 5 or auction Dan 5"),
        ("2 0", "settle 0 1 2"),
        ("setle 2 0 1", "Did you mean settle?"),
    ],
)
def test_a_short_form_with_two_readings_or_none_gets_the_long_forms(michigan, table, line, told):
    michigan("new Dad Dan Maria")
    before = michigan.stored()
    assert told in table(line).err
    assert michigan.stored() == before


def test_a_commands_name_wins_over_a_players(michigan, table):
    michigan("new Skip Ann")
    table("qd skip", "0 2", "skip")
    assert column(michigan.json("report"), "name") == ["Skip", "Ann"]
    assert michigan.json("status")["hand"] == 3


def test_a_british_night(michigan, table):
    michigan("new Ann Ben Cy Di --rules british")
    reply = table("3 1 0 0", "ah ben", "settle cy", "kc di", "0 2 2 0", "settle ann")
    assert "error" not in reply.err
    assert michigan.nets() == [0, -1, 0, -1]


def test_a_tripoley_hand(michigan, table):
    michigan("new Ann Ben Cy --rules tripoley")
    reply = table("kq ann", "run ben cy", "bet 2 2 0", "poker ben", "302")
    assert "error" not in reply.err
    assert michigan.nets() == [-5, 5, -10]


def test_use_reaches_the_night_that_was_named_even_if_it_is_a_copy(michigan, table):
    michigan("new Ann Ben Cy --name n")
    original = Shelf.of_nights().current()
    shutil.copy(original, original.with_stem("n-old"))
    before = original.read_bytes()
    table("use n-old", "settle 0 1 1")
    assert original.read_bytes() == before
    assert michigan.json("status --night n-old")["hand"] == 2


def test_the_table_stays_with_its_night_when_another_becomes_current(michigan, table):
    michigan("new Ann Ben Cy --name first")
    table(lambda: michigan("new Ann Ben Cy --name second"), "011")
    assert [michigan.json(f"status --night {name}")["hand"] for name in ("first", "second")] == [2, 1]


def test_a_deleted_night_is_reported_once_and_not_brought_back(michigan, table):
    michigan.type(FIVE)
    path = Shelf.of_nights().current()
    reply = table(path.unlink, "claim qd alice")
    assert reply.err.count("error:") == 1 and "permissions" not in reply.err
    assert not path.exists()


@pytest.mark.parametrize("answer", ["s", "k", "a", "swap", "auction lee 3"])
def test_an_answer_about_a_widow_that_was_dealt_again_is_refused(michigan, table, answer):
    def deal_again():
        michigan.type(f"misdeal\nholds kim {KIM}\nholds lee {LEE}")
        dealt.append(michigan.stored())

    michigan.type(DEALT)
    dealt = []
    assert "The table has moved on" in table(deal_again, answer).err
    assert [michigan.stored()] == dealt


@pytest.mark.parametrize("answer", ["h", "lead h"])
def test_a_lead_that_was_made_elsewhere_is_not_made_twice(michigan, table, answer):
    michigan.type(f"{DEALT}\nkeep")
    assert "The table has moved on" in table(lambda: michigan("lead d"), answer).err
    assert not any("3h" in text for text in standing(michigan))


def test_answers_about_a_hand_that_was_settled_elsewhere_are_refused(michigan, table):
    michigan.type(FIVE)
    reply = table("settle", "bob", "2", "3", "1", "4", lambda: michigan("settle 0 1 1 1 1"), "")
    assert "The table has moved on" in reply.err
    assert michigan.json("report")["hands_played"] == 1


def test_a_bid_must_beat_the_standing_one(michigan, table):
    michigan.type(
        DEALT.replace("Lee --computers 2 --seed 7 --level steady", "Lee Max --computers 1 --level random")
    )
    michigan("holds max 468h 56c 35d 245s")
    reply = table("a", "5", "4", "5", "6", "")
    assert reply.err.count("The standing bid is 5.") == 2
    assert "Max buys the widow for 6" in reply.text


def test_one_card_is_put_right_without_retyping_the_rest(michigan, table):
    michigan.type(f"{DEALT}\nkeep")
    reply = table("holds lee 3s=2s", "s")
    assert "Lee leads 2♠" in reply.text


@pytest.mark.parametrize(
    ("night", "told", "not_told"),
    [
        ("new Ann Ben Cy", "2 0 3 1", "bet ann"),
        ("new Ann Ben Cy --rules british", "settle ann", "2 0 3 1"),
        ("new Ann Ben Cy --rules rummoli", "bet ann=2", "free stakes"),
        ("new Ann --computers 2", "WRONG=RIGHT", "2 0 3 1"),
    ],
)
def test_help_shows_the_lines_that_this_night_needs(michigan, table, night, told, not_told):
    michigan(night)
    text = table("help").text
    assert told in text and not_told not in text


@pytest.mark.parametrize("lines", [["alice 2 carol 3 dan 1 eve 4"], ["bob out", "2", "3", "1", "4", "none"]])
def test_counts_as_people_say_them(michigan, table, lines):
    michigan.type(FIVE)
    table(*lines)
    assert michigan.nets() == [-10, 6, -7, -5, -8]


def test_stakes_typed_twice_are_no_settle_and_who_is_out_ends_the_hand(michigan, table):
    michigan("new Ann Ben Cy Di --rules british")
    assert table("1 2 0 1", "1 2 0 1", "cy out").err.count("error:") == 1
    assert [hand["out"] for hand in michigan.json("report")["hands"]] == ["Cy"]


def test_a_card_at_the_hidden_question_is_no_claim_by_a_player_of_that_name(michigan):
    michigan("new Jack Queen --computers 2 --level steady")
    reply = michigan("table", ["25h 38c 4jd 69as", "queen hearts"])
    assert "Jack's 10 cards are in" in reply.text and "takes" not in reply.text
