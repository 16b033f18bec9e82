"""`paid`, and what becomes of a payment afterwards."""

import shutil
from pathlib import Path

import pytest

from tests.club.weeks import night, owes, write

ONE = "new Ann Ben --chip-value 1 --name one\nsettle 0 5\nend\n"  # Ben owes 3.00
QUARTERS = "new Ann Ben --chip-value 0.25\nsettle 0 10\nend\n"  # Ben owes 8 chips, or 2.00
TWO = ONE + "new Ann Ben --chip-value 1 --name two\nadjust ann=-5 ben=5\nend\n"


def report(michigan, options=""):
    return [
        f"{one['from']} {one['to']} {one['money']}" for one in michigan.json(f"report {options}")["payments"]
    ]


@pytest.mark.parametrize("amount", ["", "2.00", "$2", "8 chips", "2", "8", "200¢"])
def test_every_way_to_say_the_listed_payment_stays_what_it_was(michigan, amount):
    assert "2.00" in michigan.type(f"{QUARTERS}paid ben ann {amount}").out
    assert owes(michigan) == report(michigan) == []
    assert "Ben owes Ann 2.00" in michigan("set chip-value=0.50").text
    michigan("export -o out.txt")
    assert owes(michigan) == report(michigan) == report(michigan, "out.txt") == ["Ben Ann 2.00"]


def test_any_amount_can_be_paid(michigan):
    michigan.type(QUARTERS + "paid ben ann 1.90")
    assert michigan.json("report")["payments"] == [
        {"from": "Ben", "to": "Ann", "chips": None, "money": "0.10"}
    ]


def test_a_script_is_given_both_readings_of_a_bare_number(michigan):
    michigan.type(QUARTERS)
    assert "1.00 or 1 chip (0.25)" in michigan.refuses("paid ben ann 1").err
    assert "so 3.00 is too much" in michigan.refuses("paid ben ann 12").err  # even as chips


@pytest.mark.parametrize(("answer", "left"), [("1", "1.00"), ("2", "1.75")])
def test_a_terminal_asks_which_reading(michigan, on_terminal, answer, left):
    michigan.type(QUARTERS)
    michigan("paid ben ann 1", answers=["3", answer])
    assert owes(michigan) == [f"Ben Ann {left}"]


def test_chips_are_at_the_price_of_the_payers_last_night(michigan):
    night(michigan, "--chip-value 0.50", Ann=8, Ben=-8)
    night(michigan, Cy=1, Di=-1)
    assert "Ben paid Ann 1.50" in michigan("paid ben ann 3 chips").text


def test_or_at_tonights_if_they_owe_for_tonight_too(michigan):
    night(michigan, "--chip-value 0.50", Ann=8, Ben=-8)
    michigan.type("new Ann Ben --chip-value 1\nadjust ann=5 ben=-5")
    assert "Ben paid Ann 2.00" in michigan("paid ben ann 2 chips").text


def test_a_number_of_chips_that_is_typed_twice_is_said_to_be_in(michigan):
    michigan.type("new Ann Ben --chip-value 2\nsettle 0 5\nend\npaid ben ann 3")
    assert "Payment 1 was 6.00" in michigan.refuses("paid ben ann 3").err


def test_with_no_amount_a_night_in_chips_asks_too_where_all_is_more_than_the_line(michigan):
    night(michigan, "", Ann=1, Cy=2, Ben=-3)
    refusal = michigan.refuses("paid ben ann").text
    assert "1 chip (as on" in refusal and "3 chips (all that Ben owes" in refusal


def test_a_night_with_no_chip_value_is_paid_in_chips(michigan):
    michigan.type("new Ann Ben\nsettle 0 5\nend")
    assert "no chip value" in michigan.refuses("paid ben ann 1.50").err
    michigan("paid ben ann 2")
    assert [one["chips"] for one in michigan.json("report")["payments"]] == [1]
    assert "#1" in michigan("owes --player ben").out
    michigan("set chip-value=0.50")
    assert owes(michigan) == ["Ben Ann 0.50"]


def test_a_debt_is_not_paid_twice(michigan):
    michigan.type(ONE + "paid ben ann 3")
    assert "--advance" in michigan.refuses("paid ben ann 3").err
    michigan("paid ben ann 3 --advance")
    assert owes(michigan) == ["Ann Ben 3.00"]


def test_where_two_lists_differ_no_amount_is_a_question(michigan):
    assert "michigan owes" in michigan.type(TWO).text
    refusal = michigan.refuses("paid ann ben").err
    assert "5.00" in refusal and "2.00" in refusal
    michigan("paid ann ben --night two")
    assert (report(michigan), report(michigan, "--night one")) == ([], ["Ben Ann 3.00"])
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_once_a_person_is_square_no_report_asks_again(michigan):
    michigan.type(TWO + "paid ann ben 2.00")
    night(michigan, "--chip-value 1 --name three --date 2020-01-01", Ann=-4, Ben=4)
    assert [report(michigan, f"--night {name}") for name in ("one", "two")] == [[], []]
    assert report(michigan) == owes(michigan) == ["Ann Ben 4.00"]
    assert "owes" not in michigan("report").out
    assert "Ben owes Ann 1.00" in michigan("adjust ann=1 ben=-1 --night one").text
    assert (report(michigan, "--night one"), report(michigan, "--night two")) == (["Ben Ann 1.00"], [])


def test_a_payment_that_passes_through_comes_off_both_nights(michigan):
    night(michigan, "--chip-value 1 --name a", Ann=-3, Ben=3)
    night(michigan, "--chip-value 1 --name b", Ben=-3, Cy=3)
    michigan("paid ann cy 2")
    assert (report(michigan, "--night a"), report(michigan)) == (["Ann Ben 1.00"], ["Ben Cy 1.00"])
    refusal = michigan.refuses("delete b --payments drop").text
    assert "Payment 1 was for a too" in refusal and "paid --undo 1" in refusal


def test_a_payment_for_several_nights_goes_with_the_only_one_that_it_can_be_for(michigan):
    night(michigan, "--chip-value 1 --name c", Cy=-3, Di=3)
    michigan.type(TWO + "paid ann ben 2.00\npaid cy di 5.00 --advance\ndelete c --payments drop")
    assert owes(michigan) == []


def test_part_of_an_older_nights_line_is_taken_though_the_debt_has_turned_round_since(michigan):
    assert "for one" in michigan.type(TWO + "paid ben ann 1.00").text
    assert owes(michigan) == ["Ann Ben 3.00"]


def test_last_weeks_debt_is_paid_in_mid_night(michigan):
    michigan.type(ONE + "new Ann Ben --chip-value 1\nsettle 0 6\npaid ben ann 3")
    assert (owes(michigan), report(michigan)) == ([], ["Ben Ann 4.00"])


def test_but_what_tonight_lists_is_not_taken_for_a_part_of_it(michigan):
    michigan.type(ONE + "new Ann Ben --chip-value 1\nadjust ann=2 ben=-2\npaid ben ann 2.00")
    assert (owes(michigan), report(michigan)) == (["Ben Ann 3.00"], [])


def test_the_same_amount_as_last_week_is_not_typed_twice(michigan):
    michigan.type(ONE + "paid ben ann 3.00")
    night(michigan, Ann=1, Ben=-3, Cy=2)
    michigan("paid ben ann 3.00")
    assert owes(michigan) == ["Ann Cy 2.00"]


def test_an_advance_to_someone_who_is_not_here_tonight_counts_at_once(michigan):
    michigan.type(ONE + "new Ben Cy --chip-value 1\npaid ben ann 5.00 --advance")
    assert owes(michigan) == ["Ann Ben 2.00"]


def test_an_unfinished_night_and_its_payments_are_left_out_together(michigan):
    michigan.type("new Ann Ben Cy --chip-value 1\nsettle 0 2 3")
    assert "paid Cy Ann 7.00" in michigan("leave cy").text
    assert "Cy pays Ben 2 chips" in michigan("paid cy ann 5.00").text
    assert owes(michigan) == []
    michigan("end")
    assert owes(michigan) == ["Cy Ben 2.00"]


def test_a_paid_night_that_is_opened_again_still_counts(michigan, home):
    michigan.type(ONE + "paid ben ann 2\nundo 3\nexport --all -o club.zip")
    assert owes(michigan) == ["Ben Ann 1.00"]
    shutil.rmtree(home)
    michigan("import club.zip")
    assert owes(michigan) == ["Ben Ann 1.00"]


def test_so_does_one_from_a_file_which_does_not_say_when_it_ended(michigan):
    write("one.txt", ONE)
    michigan("import one.txt")
    night(michigan, Ann=1, Ben=-1)
    michigan.type("paid ben ann 3.50\nundo 3 --night one")
    assert owes(michigan) == ["Ben Ann 0.50"]


def test_undo_and_redo_go_through_payments_and_entries_in_the_order_typed(michigan):
    michigan.type(ONE + "new Ann Cy --name two\nsettle 0 1\npaid ben ann 1\nsettle 0 2\npaid ben ann 2")
    seen = []
    for command in ["undo"] * 4 + ["redo"] * 4:
        michigan(command)
        seen.append((michigan.json("status")["hand"], *owes(michigan)))
    back = [(3, "Ben Ann 2.00"), (2, "Ben Ann 2.00"), (2, "Ben Ann 3.00"), (1, "Ben Ann 3.00")]
    assert seen == [*back, *back[2::-1], (3,)]


def test_undo_in_another_night_leaves_a_payment_alone(michigan):
    michigan.type(TWO + "paid ann ben 5\nundo --night one\nend --night one\nuse one\nundo")
    assert not michigan.json("status")["ended"] and report(michigan, "--night two") == []


def test_any_payment_is_taken_back_by_its_number(michigan):
    michigan.type(ONE + "paid ben ann 1\npaid ben ann 2 --date yesterday")
    steps = michigan.json("owes --player ben")["player"]["steps"]
    assert {step["money"]: step["number"] for step in steps} == {"-3.00": None, "1.00": 1, "2.00": 2}
    assert [step["number"] for step in steps] == [2, None, 1]  # by their dates
    michigan("paid --undo 1")
    assert owes(michigan) == ["Ben Ann 1.00"]
    for words in ("--undo 1", "--undo 3", "--undo", "ben ann --undo 2"):
        michigan.refuses(f"paid {words}")


def test_repay_points_to_paid(michigan):
    assert "paid" in michigan.refuses("repay ben ann 3").err
    michigan.type(ONE)
    assert "Did you mean paid?" in michigan("table", ["repay ben ann 3"]).err


def test_a_payment_follows_names_that_change_hands(michigan):
    michigan.type(TWO + "paid ann ben 2")
    michigan.type("rename Ann Zed --everywhere\nrename Ben Ann --everywhere\nrename Zed Ben --everywhere")
    assert owes(michigan) == []


def test_a_rename_that_merged_two_people_is_undone_everywhere(michigan):
    night(michigan, Dan=3, Ann=-3)
    night(michigan, Don=-5, Ann=5)
    night(michigan, Don=-1, Cy=1)
    michigan("paid don ann 2")
    before = owes(michigan)
    michigan("rename Don Dan --everywhere")
    merged = owes(michigan)
    michigan("undo")
    assert owes(michigan) == before == ["Don Dan 3.00", "Don Cy 1.00"]
    michigan("redo")
    assert owes(michigan) == merged == ["Dan Cy 1.00"]


def test_a_whole_name_wins_in_whichever_night(michigan):
    night(michigan, Dan=-7, Ann=7)
    michigan.type("new Danielle Ann --chip-value 1\nsettle 5 0\npaid dan ann 3")
    assert owes(michigan) == ["Dan Ann 4.00"]


@pytest.mark.parametrize(("choice", "left"), [("keep", ["Ann Benjamin 3.00"]), ("drop", [])])
def test_deleting_a_paid_night_is_a_choice(michigan, choice, left):
    michigan.type(ONE + "paid ben ann\nrename ben Benjamin")
    refusal = michigan.refuses("delete one").err
    assert "one has 1 payment." in refusal and "--payments" in refusal
    michigan(f"delete one --payments {choice}")
    assert owes(michigan) == left
    michigan("restore one")
    assert owes(michigan) == []


def test_restoring_one_night_leaves_the_payments_that_were_kept_of_another(michigan):
    michigan.type(TWO + "paid ben ann 3.00 --night one\ndelete one --payments keep\ndelete two\nrestore two")
    assert owes(michigan) == ["Ann Ben 8.00"]


def test_a_kept_payment_follows_a_later_rename(michigan):
    michigan.type(ONE + "paid ben ann\ndelete one --payments keep\nrename Ben Benny --everywhere")
    assert owes(michigan) == ["Ann Benny 3.00"]


def test_a_terminal_asks_about_the_payments(michigan, on_terminal):
    michigan.type(ONE + "paid ben ann")
    michigan("delete one", answers=["", "k"])
    assert owes(michigan) == ["Ann Ben 3.00"]


@pytest.mark.parametrize("line", ["", "paid ben ann 3", "paid ben ann 3.00"])
def test_a_replacement_neither_loses_a_payment_nor_brings_it_twice(michigan, line):
    michigan.type(ONE + "paid ben ann 3")
    write("one.txt", f"new Ann Ben --chip-value 2\nsettle 0 5\nend\n{line}")
    michigan.type("import one.txt --replace one\nimport one.txt --replace one")
    assert owes(michigan) == ["Ben Ann 3.00"]


def test_a_payment_that_is_edited_in_its_file_is_still_one_payment(michigan):
    for amount in ("1", "2"):
        write("one.txt", f"{ONE}paid ben ann {amount}")
        michigan("import one.txt" + " --replace one" * (amount == "2"))
    assert owes(michigan) == ["Ben Ann 1.00"]


def test_so_is_one_that_is_edited_in_an_export(michigan):
    michigan.type(ONE + "paid ben ann 1.00\nexport -o one.txt")
    write("one.txt", Path("one.txt").read_text(encoding="utf-8").replace("Ann 1.00", "Ann 2.25"))
    michigan("import one.txt --replace one")
    assert owes(michigan) == ["Ben Ann 0.75"]


def test_an_old_export_brings_back_no_payment_and_no_name(michigan):
    michigan.type(ONE + "paid ben ann 1\nexport -o one.txt\nundo\nrename ben Benjamin --everywhere")
    michigan("import one.txt --replace one")
    assert owes(michigan) == ["Benjamin Ann 3.00"]


def test_nor_does_a_typed_file_bring_back_the_name_that_a_seat_had(michigan):
    write("one.txt", ONE.replace("0 5", "0 6"))
    michigan.type(ONE + "rename ben Benjamin\nimport one.txt --replace one")
    assert owes(michigan) == ["Benjamin Ann 4.00"]


def test_unless_the_file_has_someone_of_the_new_name_too(michigan):
    write("one.txt", "new Ann Ben Benjamin\nadjust ann=1 ben=-1\nend")
    michigan.type(ONE + "rename ben Benjamin\nimport one.txt --replace one")
    assert owes(michigan) == ["Ben Ann 1.00"]


def test_a_newcomer_with_a_name_that_a_seat_once_had_pays_for_themselves(michigan):
    michigan.type("new Ann Ben --chip-value 1\nrename ben Dee\njoin Ben\nadjust ann=3 dee=-1 ben=-2\nend")
    michigan("paid ben ann 2.00")
    assert owes(michigan) == ["Dee Ann 1.00"]


def test_a_payment_in_a_typed_file_comes_off_its_list(michigan):
    write("one.txt", ONE + "paid ben ann 1")
    michigan("import one.txt")
    assert report(michigan) == ["Ben Ann 2.00"]


def test_a_replacement_may_not_respell_someone_who_has_paid(michigan):
    michigan.type(ONE + "paid ben ann")
    write("one.txt", ONE.replace("Ben", "Benn"))
    refusal = michigan.refuses("import one.txt --replace one").err
    assert "no such name" in refusal and "rename afterwards" in refusal


def test_payments_in_a_conflict_copy_count_once(michigan, home, monkeypatch):
    michigan.type(ONE + "paid ben ann 0.25")
    other = Path(shutil.copytree(home, home.with_name("other")))
    michigan("paid ben ann 1")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("MICHIGAN_HOME", str(other))
        michigan("paid ben ann 0.50")
    for name in ("payments", "nights/one"):
        shutil.copy(other / f"{name}.json", home / f"{name} (conflicted copy).json")
    assert owes(michigan) == ["Ben Ann 1.25"]
    michigan("paid ben ann")
    (home / "payments (conflicted copy).json").unlink()
    assert owes(michigan) == []


def test_nothing_is_listed_while_a_night_cannot_be_read(michigan, home):
    michigan.type(TWO + "paid ann ben 2")
    (home / "nights" / "one.json").write_bytes(b"{")
    assert michigan.json("owes") == {"payments": [], "left_out": [{"night": "one", "why": "cannot be read"}]}
    reply = michigan("owes")
    assert "one cannot be read" in reply.err and "pays" not in reply.out
    refusal = michigan.refuses("paid ben ann 1").text
    assert "cannot be read" in refusal and "hint: Put a copy" in refusal


def test_a_damaged_night_keeps_its_payments_when_it_is_replaced(michigan, home):
    michigan.type(ONE + "paid ben ann 1")
    (home / "nights" / "one.json").write_bytes(b"{")
    assert "--payments" in michigan.refuses("delete one").err
    write("one.txt", ONE)
    michigan("import one.txt --replace one")
    assert owes(michigan) == ["Ben Ann 2.00"]


def test_a_damaged_night_is_deleted_and_what_was_paid_for_it_is_owed_back(michigan, home):
    michigan.type(ONE + "paid ben ann 1")
    (home / "nights" / "one.json").write_bytes(b"{")
    michigan("delete one --payments keep")
    assert owes(michigan) == ["Ann Ben 1.00"]


def test_plain_money_takes_the_nearest_earlier_currency_and_keeps_it(michigan):
    for options in (
        "1 --date 2026-01-02",
        "$1 --date 2026-01-09",
        "€1 --date 2026-01-23",
        "2 --date 2026-01-16",
    ):
        night(michigan, f"--chip-value {options}", Ann=-1, Ben=1)
    michigan.type("set chip-value=3\ndelete 2026-01-09")
    assert sorted(owes(michigan)) == ["Ann Ben $3.00", "Ann Ben 1.00", "Ann Ben €1.00"]


def test_a_payment_stays_in_its_currency_when_its_night_gets_another(michigan):
    michigan.type("new Ann Ben --chip-value $1\nsettle 0 5\nend\npaid ben ann $2\nset chip-value=€1")
    assert "Ben has paid Ann $2.00" in michigan("report --full").text
    assert sorted(owes(michigan)) == ["Ann Ben $2.00", "Ben Ann €3.00"]


def test_plain_money_is_in_the_currency_of_the_older_night_that_lists_it(michigan):
    for value, won in (("$1", 3), ("$1", -3), ("€1", 5)):
        night(michigan, f"--chip-value {value}", Ann=won, Ben=-won)
    assert "Ben paid Ann $3.00" in michigan("paid ben ann 3.00").text


def test_dinars_have_three_decimals(michigan):
    michigan.type(
        'new Ann Ben --chip-value "KWD 1.250"\nsettle 0 5\nend\npaid ben ann KWD 1.125\nexport -o k.txt'
    )
    assert report(michigan) == report(michigan, "k.txt") == ["Ben Ann 2.625"]


def test_a_loan_is_named_at_the_end(michigan):
    reply = michigan.type("new Ann Ben Cy --chips 20\nsettle 0 2 3\nlend ann cy 10\nend")
    assert "Cy gives Ann 10 chips back" in reply.text


@pytest.mark.parametrize("words", ["ben ann 4", "ann ben 1", "ann ben"])
def test_a_payment_that_would_turn_a_debt_round_is_refused(michigan, words):
    michigan.type(ONE)
    assert "--advance" in michigan.refuses(f"paid {words}").err
