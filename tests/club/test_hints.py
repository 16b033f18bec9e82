"""What the club's refusals and answers say, and where they point."""

from dataclasses import replace
from pathlib import Path

import pytest

from michigan_cli.club.opening import begin, opening_after
from michigan_cli.club.starting import this_evening
from michigan_cli.game.errors import Refusal
from michigan_cli.store.shelf import Shelf
from tests.club.weeks import PLAIN, night, write

ENDED = f"new Ann Ben {PLAIN} --name a\nsettle 0 3\nend"


def refusal(michigan, command):
    return " ".join(michigan.refuses(command).err.split())


def test_with_no_night_a_backup_points_to_new(michigan):
    assert "Start one: michigan new" in refusal(michigan, "export --all -o club.zip")


def test_a_payment_that_no_list_has_says_what_is_owed_instead(michigan):
    michigan.type(ENDED)
    michigan(f"new Cy Di --computers 1 --seed 1 {PLAIN}")
    assert "Ben owes Cy nothing, so 7.00 is too much. In all, Ben owes 3.00." in refusal(
        michigan, "paid ben cy 7.00"
    )
    computer = michigan.json("status")["players"][2]["name"]
    assert "Computers hold no money. hint: See who pays whom: michigan report" in refusal(
        michigan, f"paid ben {computer} 1.00"
    )


def test_chips_that_no_list_has_are_refused_and_an_empty_list_points_to_where_the_debts_are(michigan):
    michigan.type("new Ann Ben --name a\nadjust ann=3 ben=-3\nend\nnew Cy Di --name b")
    assert "No list says that Ann owes Ben anything" in refusal(michigan, "paid ann ben 2")
    assert "It leaves out a. To record that night's list: michigan paid --all --night a" in refusal(
        michigan, "paid --all"
    )
    michigan("paid --all --night a")
    assert "See how things stand: michigan owes" in refusal(michigan, "paid --all")


def test_a_renaming_says_the_new_name_or_the_night_in_its_way(michigan):
    michigan.type(ENDED)
    assert "Ben is now Benny, in 1 night" in michigan("rename ben Benny --everywhere").text
    assert "Put that night right first, or delete it for now: michigan nights" in refusal(
        michigan, "rename benny Ann --everywhere"
    )


def test_pots_that_cannot_be_carried_name_the_way_on_for_keys_and_for_buttons(michigan):
    michigan.type("new Ann Ben --name a\nsettle 0 1\nend")
    assert "Add --set pots=ah,kc,qd,js, or leave" in refusal(michigan, "new --carry --rules tripoley")
    opening = opening_after(Shelf.of_nights().current())
    new = opening.night(this_evening())
    michigan.type("new --carry --name b\nsettle 0 1")
    with pytest.raises(Refusal) as refused:
        begin(opening, new)
    assert "a night has been begun" in refused.value.cause
    michigan("use a")
    with pytest.raises(Refusal, match="b has played on") as refused:
        replace(opening_after(Shelf.of_nights().current()), carries=True).night(this_evening())
    assert (refused.value.hint, refused.value.untyped) == ("Leave --carry out.", "Say no to the pots left.")


def test_a_stored_night_that_cannot_be_imported_is_named(michigan):
    write("other.json", '{"a": 1}')
    assert "other.json" in refusal(michigan, "import other.json")


def test_a_couple_is_told_what_they_are_owed_together(michigan):
    night(michigan, Ann=1, Ben=2, Cy=-3, Di=0)
    assert "In all, Ann and Ben are owed 3.00." in refusal(michigan, "paid di ann+ben")
    assert "Put a + between the names" in refusal(michigan, "owes --together ann")


def test_a_file_that_was_moved_and_then_changed_is_still_its_night(michigan):
    write("a.txt", ENDED)
    michigan.type("import a.txt\nset date=2026-01-09")
    Path("moved").mkdir()
    write("moved/a.txt", ENDED.replace("0 3", "0 4"))
    assert "--replace a" in refusal(michigan, "import moved/a.txt")


def test_the_start_of_a_name_means_whoever_has_a_debt_and_else_the_hint_says_what_to_type(michigan):
    night(michigan, Joe=-1, Ann=1)
    michigan("paid joe ann")
    night(michigan, Jim=-2, Ann=2)
    assert "Type a name like Jim, Ann or Joe." in refusal(michigan, "paid xavier ann")
    michigan("new Cy Di")
    assert "could be Joe or Jim. hint: Type more of the name." in refusal(michigan, "owes --together j+ann")
    assert "Jim paid Ann 2.00" in michigan("paid j ann").text


def test_paying_the_clubs_whole_list_answers_for_the_club_and_not_for_one_night(michigan):
    night(michigan, "--chip-value 1 --name a", Ann=3, Ben=-1, Cy=-2)
    assert michigan("paid --all").text.endswith("Cy paid Ann 2.00, for a. No payment is due.")


def test_restore_says_which_night_is_current_and_which_name_was_taken(michigan):
    assert "Start one: michigan new" in refusal(michigan, "new --again")
    michigan("new Ann Ben --name a")
    assert "in the list of nights: michigan nights" in refusal(michigan, "restore a")
    assert "No night is current now" in michigan("delete a").text
    assert "a is back, and is the current night." in michigan("restore a").text
    reply = michigan.type("delete a\nnew Cy Di --name a\nrestore a")
    assert "a-2 is back. The name a was taken." in reply.text


def test_while_a_night_is_damaged_nobody_is_called_square_and_no_renaming_is_half_undone(michigan, home):
    night(michigan, "--name a", Ann=1, Ben=-1)
    michigan.type(f"new Ann Ben {PLAIN}\nend\nrename ben Benny --everywhere")
    (home / "nights/a.json").write_bytes(b"{")
    assert "over all nights is not known" in michigan("report").text
    assert "No name was changed" in refusal(michigan, "undo")


def test_a_trial_that_was_given_up_is_named_once(michigan):
    assert "trial" in michigan.type("new Ann Ben --name trial\nsettle 0 1\nnew Cy Di").text
    assert "trial" not in michigan("new Ed Flo").text


def test_a_payment_that_cannot_be_says_what_could(michigan):
    assert "nobody owes anything. hint: Start one: michigan new" in refusal(michigan, "paid ben ann 1")
    michigan.type(f"new Ann Ben Cy {PLAIN} --name a\nsettle 0 1 2")
    assert "Name who pays, then who is paid." in refusal(michigan, "paid ben ben 1.00")
    assert "at most 1.00 by the list of a" in refusal(michigan, "paid ben ann 9.00")
    assert "In all, Ben owes 1.00 in a." in refusal(michigan, "paid ben cy")
    michigan("paid --all --night a")
    assert "See what is owed over all nights: michigan owes" in refusal(michigan, "paid --all --night a")


def test_a_renaming_finds_a_name_without_its_accent_and_guesses_at_a_slip(michigan):
    michigan("new José Ann")
    michigan.type("new Zoë Zoé")
    assert "Did you mean Ann? If it has been changed" in refusal(michigan, "rename Annn Zoë --everywhere")
    assert "is Ann everywhere already" in refusal(michigan, "rename ann Ann --everywhere")
    assert "could be Zoë or Zoé" in refusal(michigan, "rename zoe Zo --everywhere")


@pytest.mark.parametrize(("ending", "cause"), [("end", "No chips were left"), ("", "has not ended")])
def test_pots_that_are_empty_or_in_play_cannot_be_carried(michigan, ending, cause):
    michigan.type(f"new Ann Ben\nadjust ann=1 ben=-1\n{ending}")
    with pytest.raises(Refusal, match=cause) as refused:
        replace(opening_after(Shelf.of_nights().current()), carries=True).night(this_evening())
    assert refused.value.untyped == "Say no to the pots left."


def test_play_for_pots_that_have_gone_on_is_sent_to_the_later_night(michigan):
    michigan.type("new Ann Ben --name a\nsettle 0 1\nend\nnew --carry --name b\nsettle 0 1\nundo --night a")
    assert "To play in the later night: michigan use b" in refusal(michigan, "settle 0 1 --night a")


def test_other_peoples_nights_are_no_debts_from_other_nights(michigan):
    night(michigan, "--chip-value €1", Cy=1, Di=-1)
    night(michigan, "--chip-value $1", Ann=1, Ben=-2, Ed=1)
    assert "other nights" not in michigan("report").text
    assert "that Ann and Ed owe Ben anything" in refusal(michigan, "paid ann+ed ben")


def test_pots_that_another_night_has_played_for_must_be_given_back(michigan):
    michigan.type(
        "new Ann Ben --name a\nsettle 0 1\nend\nnew --carry --name b\nnew --carry --name c\nsettle 0 1"
    )
    assert "Take its carry back, or go on in another night" in refusal(michigan, "settle 0 1 --night b")


def test_a_changed_file_is_taken_for_the_latest_night_from_it_and_never_for_other_peoples(michigan):
    write("a.txt", ENDED)
    michigan.type("import a.txt\nimport a.txt --new")
    write("a.txt", ENDED.replace("0 3", "0 4"))
    assert "is the night a-2" in refusal(michigan, "import a.txt")
    Path("theirs").mkdir()
    write("theirs/a.txt", ENDED.replace("Ann Ben", "Cy Di"))
    assert "as a-3" in michigan("import theirs/a.txt").text
