"""Any list can be followed, and no answer says that nothing is due without saying what is."""

import csv
import json
import os
import stat
from datetime import date
from pathlib import Path

import pytest

from michigan_cli.club.listed import cash_of, check_still_listed, pay_line
from michigan_cli.game.errors import Stale
from michigan_cli.notation.night_file import FILE_FORMAT
from michigan_cli.store.documents import FORMAT
from tests.club.weeks import PLAIN, night, owes, write
from tests.support.phones import current_night

TWO = f"new Ann Ben {PLAIN} --name a\nsettle 0 3\nend\nnew --again --name b\nsettle 0 1\nend"


def listed(michigan, options=""):
    payments = michigan.json(f"report {options}")["payments"]
    return [f"{one['from']} {one['to']} {one['money'] or one['chips']}" for one in payments]


@pytest.mark.parametrize("amount", ["3.00", "3", "3 chips", ""])
def test_an_earlier_nights_payment_is_taken_once(michigan, amount):
    night(michigan, "--chip-value 1 --name a", Ann=3, Ben=-3)
    night(michigan, "--chip-value 0.50 --name b", Ann=-10, Ben=10)
    assert "for a" in michigan(f"paid ben ann {amount}").text
    assert (listed(michigan, "--night a"), owes(michigan)) == ([], ["Ann Ben 5.00"])
    assert "it is in" in michigan.refuses(f"paid ben ann {amount}").err


@pytest.mark.parametrize(("start", "amount"), [("--chip-value 1", "3.00"), ("", "3")])
def test_so_is_one_of_a_night_that_is_left_out(michigan, start, amount):
    michigan.type(f"new Ann Ben {start} --name a\nadjust ann=3 ben=-3\nnew Cy Di\npaid ben ann {amount}")
    assert listed(michigan, "--night a") == []


def test_a_list_can_be_worked_down_though_its_first_line_leaves_everyone_square(michigan):
    night(michigan, "--chip-value 1 --name a", Ann=-3, Cy=3)
    night(michigan, "--chip-value 1 --name b", Ann=5, Ben=-2, Cy=-3)
    michigan("paid ben ann 2.00")
    assert listed(michigan) == owes(michigan) == []
    michigan("paid cy ann 3.00")
    assert owes(michigan) == ["Ann Cy 3.00"]


def test_so_can_one_whose_first_line_leaves_the_payer_of_the_second_square(michigan):
    night(michigan, "--chip-value 1 --name a", Cy=3, Ed=-3)
    night(michigan, "--chip-value 1 --name b", Ann=3, Cy=-5, Di=2)
    michigan("paid cy di 2.00")
    assert "for b" in michigan("paid cy ann 3.00").text
    assert owes(michigan) == ["Ed Cy 3.00"]


def test_a_payment_for_several_nights_comes_off_the_oldest_first_and_only_once(michigan):
    for name, lost in (("a", 1), ("b", 4), ("c", 2)):
        night(michigan, f"--chip-value 1 --name {name}", Ann=lost, Ben=-lost)
    michigan("paid ben ann 6.00")
    assert [listed(michigan, f"--night {name}") for name in "bc"] == [[], ["Ben Ann 1.00"]]


def test_a_line_grows_by_what_a_payment_for_several_nights_has_left_unpaired(michigan):
    night(michigan, Ben=1, Cy=-1)
    night(michigan, Ann=5, Ben=2, Cy=-4, Di=-3)
    assert listed(michigan) == ["Cy Ann 4.00", "Di Ann 1.00", "Di Ben 2.00"]
    michigan("paid cy ben 3.00")
    assert listed(michigan) == ["Cy Ann 2.00", "Di Ann 3.00"]


def test_a_list_that_a_payment_for_several_nights_has_settled_is_not_paid_again(michigan):
    michigan.type(f"{TWO}\npaid ben ann 4.00")
    refusal = michigan.refuses("paid ben ann 3.00").err
    assert "--advance" in refusal and "it is in" not in refusal


def test_a_correction_after_everyone_was_square_opens_the_corrected_night_alone(michigan):
    michigan.type(f"{TWO}\npaid ben ann 4.00\nfix 1 ben=5 --night a")
    assert (listed(michigan, "--night a"), listed(michigan, "--night b")) == (["Ben Ann 2.00"], [])


def test_the_example_of_the_architecture_page(michigan):
    night(michigan, "--chip-value 1 --name a", Ann=3, Cy=-3)
    night(michigan, "--chip-value 1 --name b", Cy=4, Dee=-4)
    assert owes(michigan) == ["Dee Ann 3.00", "Dee Cy 1.00"]
    michigan("paid dee ann 2.00")
    assert listed(michigan, "--night a") + listed(michigan) == ["Cy Ann 1.00", "Dee Cy 2.00"]
    michigan("paid dee cy 1.00")
    assert (listed(michigan, "--night a") + listed(michigan), owes(michigan)) == ([], ["Dee Ann 1.00"])
    for command in ("report", "report --player dee", "adjust cy=1 dee=-1\nundo"):
        assert "Dee owes 1.00" in michigan.type(command).text
    michigan("report -o n.html")
    assert "Dee owes 1.00" in Path("n.html").read_text(encoding="utf-8").replace("\xa0", " ")


def test_someone_with_no_line_is_told_what_they_owe_in_a_night_that_is_left_out(michigan):
    michigan.type(f"new Ann Ben Cy {PLAIN} --name a\nsettle 0 2 3\nleave cy")
    assert "Cy owes 3.00" in michigan("owes").text
    assert "Ben owes 2.00" in michigan("owes --player ben").text


def test_a_leaver_who_is_even_tonight_hears_of_an_older_debt(michigan):
    assert "Ben owes 4.00" in michigan.type(f"{TWO}\nnew Ann Ben Cy {PLAIN}\nleave ben").text


def test_chips_that_are_owed_for_a_night_with_no_value_are_not_called_nothing(michigan):
    night(michigan, "--name fun", Ann=3, Ben=-3)
    night(michigan, Ann=1, Ben=-1)
    michigan("paid ben ann 1.00")
    for command in ("owes", "report --player ben", "owes --player ben"):
        assert "Ben owes 3 chips" in michigan(command).text


def test_a_leaver_who_has_paid_for_tonight_hears_what_is_left(michigan):
    michigan.type(f"{TWO}\nnew Ann Ben Cy {PLAIN}\nsettle 0 7 1\nleave ben")
    assert "two payments, of 7.00 and 4.00" in michigan.refuses("paid ben ann 11.00").err
    assert "Ben owes 4.00" in michigan("paid ben ann 7.00").text


def test_an_amount_in_a_hint_is_safe_in_a_shell_and_at_the_table(michigan):
    night(michigan, "--chip-value $1", Ann=2, Cy=10, Ben=-12)
    assert "'$2.00' or '$12.00'" in michigan.refuses("paid ben ann").err
    michigan("table", ["paid ben ann '$12.00'"])
    assert owes(michigan) == ["Ann Cy $10.00"]


# All to one person


@pytest.fixture
def evening(michigan):
    night(michigan, "--chip-value 1 --name old", Di=-1, Ed=1)
    night(michigan, "--chip-value 1 --name a", Ann=2, Ben=-5, Cy=9, Di=-6)


@pytest.mark.parametrize("host", ["Ann", "Ben", "Ed"])
def test_all_of_tonights_debt_goes_to_anyone_who_then_passes_it_on(michigan, evening, host):
    michigan(f"paid di {host} 6.00")
    assert "it is in" in michigan.refuses(f"paid di {host} 6.00").err
    assert any(line.startswith(host) for line in listed(michigan))
    michigan("export -o a.txt")
    assert listed(michigan, "a.txt") == listed(michigan)
    michigan("paid --all --night a")
    assert owes(michigan) == ["Di Ed 1.00"]


def test_so_does_all_that_is_owed_by_the_clubs_list(michigan, evening):
    refusal = michigan.refuses("paid di ben 5.00").err
    assert "6.00 or 7.00" in refusal and "it is in" not in refusal
    michigan("paid di ben 7.00")
    assert owes(michigan) == ["Ben Ed 1.00", "Ben Ann 2.00", "Ben Cy 9.00"]


def test_a_listed_payment_that_is_typed_twice_is_not_taken_for_the_rest_of_the_debt(michigan):
    night(michigan, Ann=3, Ben=-6, Cy=3)
    michigan("paid ben ann 3.00")
    assert "it is in" in michigan.refuses("paid ben ann 3.00").err


def test_an_old_debt_is_not_taken_for_a_line_of_the_night_in_play(michigan, evening):
    michigan.type(f"new Ben Di {PLAIN}\nsettle 0 7\npaid di ben 7.00")
    assert listed(michigan) == ["Di Ben 7.00"]


def test_with_no_amount_it_asks_where_all_is_more_than_the_listed_payment(michigan, monkeypatch):
    night(michigan, Ann=4, Ben=3, Di=-7)
    assert "4.00 or 7.00" in michigan.refuses("paid di ann").err
    monkeypatch.setattr("michigan_cli.cli.keyboard.Keyboard.on_terminal", True)
    for answer, left in (("1", "Di Ben 3.00"), ("2", "Ann Ben 3.00"), ("7.00", "Ann Ben 3.00")):
        michigan("paid di ann", answers=[answer])
        assert owes(michigan) == [left]
        michigan("undo")


def test_a_loser_who_leaves_is_offered_one_payment(michigan):
    reply = michigan.type(f"new Ann Ben Cy Di {PLAIN}\nadjust ann=4 ben=3 cy=2 di=-9\nleave di")
    assert reply.text.count("michigan paid") == 1 and "paid Di Ann 9.00" in reply.text
    assert "paid Ann Cy 2.00" in michigan.type("paid di ann 9.00\nleave cy").text


# The whole list


def test_the_whole_list_is_one_command(michigan, evening):
    before = owes(michigan)
    assert michigan.json("paid --all --date 2026-01-05")["payments"] == []
    assert owes(michigan) == listed(michigan) == listed(michigan, "--night old") == []
    assert "no payment" in michigan.refuses("paid --all").err
    michigan("undo")
    assert owes(michigan) == before
    michigan.type("redo\npaid --undo 1\nredo")
    assert owes(michigan) == []


@pytest.mark.parametrize(("answer", "left"), [("night", ["Di Ed 1.00"]), ("", [])])
def test_a_terminal_asks_which_list_where_they_differ(michigan, evening, on_terminal, answer, left):
    michigan("paid --all", answers=[answer])
    assert owes(michigan) == left


def test_but_not_where_they_agree_or_the_night_is_still_in_play(michigan, on_terminal):
    night(michigan, Ann=3, Ben=-3)
    assert michigan("paid --all").err == ""
    assert michigan.type("undo\nnew Cy Di --chip-value 1\nadjust cy=1 di=-1\npaid --all").err == ""
    assert michigan.type("undo\nend\npaid di cy\npaid --all").err == ""  # tonight's has no line left


def test_the_hint_names_a_night_that_the_clubs_list_leaves_out(michigan):
    night(michigan, "--name fun", Ann=3, Ben=-3)
    assert "michigan paid --all --night fun" in michigan.refuses("paid --all").err


@pytest.mark.parametrize("words", ["di ann", "--advance", "--undo 1"])
def test_all_takes_nothing_else(michigan, evening, words):
    assert michigan.refuses(f"paid --all {words}").code == 2


# Names


@pytest.mark.parametrize("through_a_backup", [False, True])
@pytest.mark.parametrize(
    ("renames", "left"),
    [
        ("rename ben Dee", ["Dee Ben 1.00"]),
        ("rename ben Dee --night a", ["Dee Ben 3.00"]),
        ("rename ben Dee\nrename ben Dee --night a", []),
        ("rename ben Dee\nrename ben Benny --night a", ["Dee Benny 1.00"]),
        ("rename ben Dee\nrename ben Benny --everywhere", ["Dee Benny 1.00"]),
    ],
)
def test_a_payment_for_several_nights_stays_with_its_person(
    michigan, monkeypatch, renames, left, through_a_backup
):
    michigan.type(f"{TWO}\npaid ben ann 4.00\n{renames}\nexport --all -o club.zip")
    if through_a_backup:
        monkeypatch.setenv("MICHIGAN_HOME", "elsewhere")
        michigan("import club.zip")
    assert owes(michigan) == left


def test_a_night_that_was_entered_after_the_payment_is_none_of_its_nights(michigan):
    michigan.type(f"{TWO}\npaid ben ann 4.00")
    night(michigan, "--chip-value 1 --date 2020-01-01", Ann=2, Ben=-2)
    michigan.type("rename ben Dee --night a\nrename ben Dee --night b")
    assert owes(michigan) == ["Ben Ann 2.00"]


def test_an_export_keeps_the_payment_of_someone_whose_entries_were_undone(michigan):
    michigan.type(f"new Ann Ben {PLAIN}\njoin Di\nsettle 0 1 5\nleave di\npaid di ann 5.00")
    michigan.type("undo 4\nundo 3\nundo 2\nexport -o n.txt")
    assert listed(michigan, "n.txt") == listed(michigan) == ["Ann Di 5.00"]


# A leaver's share of the computers' result


WITH_BOLT = "new Kim Lee Max --computers 1 --computer-name Bolt --set ante=0 --set dealer-ante=0"


def payouts(michigan, options=""):
    return [player["payout"] for player in michigan.json(f"report {options}")["players"]]


def test_a_leaver_keeps_the_share_that_they_had_then(michigan):
    reply = michigan.type(f"{WITH_BOLT}\nadjust kim=-14 lee=-10 max=-6 bolt=30\nleave max")
    assert "4 chips up" in reply.text
    michigan.type("adjust kim=-7 bolt=7\nexport -o n.txt")
    assert payouts(michigan) == payouts(michigan, "n.txt") == [-7, 3, 4, 0]
    michigan("join max")
    assert payouts(michigan) == [-8, 2, 6, 0]


@pytest.mark.parametrize("lines", ["settle 5 4 3 0\nleave max", "claim qd bolt\nleave max\nsettle 5 4 3 0"])
def test_it_is_the_share_that_ending_the_night_would_have_given(michigan, lines):
    def share_of_max():
        row = michigan.json("report")["players"][2]
        return row["payout"] - row["final"]

    michigan.type(
        "new Kim Lee Max --computers 1 --computer-name Bolt\n"
        + lines.replace("leave max\n", "").replace("\nleave max", "")
    )
    had_it_ended = share_of_max()
    michigan.type(f"new --again\n{lines}\nsettle 0 3 3")
    assert share_of_max() == had_it_ended > 0


def test_what_the_last_release_stored_or_exported_keeps_its_results(michigan, home):
    michigan.type(f"{WITH_BOLT} --name n\nadjust kim=-14 lee=-10 max=-6 bolt=30\nleave max\nexport -o n.txt")
    for path, old, new in (
        (home / "nights/n.json", f'"format":{FORMAT}', '"format":3'),
        (Path("n.txt"), f"format {FILE_FORMAT}", "format 3"),
    ):
        write(path, path.read_text(encoding="utf-8").replace(old, new))
    michigan.type("end\nexport -o again.txt")
    assert payouts(michigan) == payouts(michigan, "n.txt") == payouts(michigan, "again.txt") == [1, 5, -6, 0]


def test_so_does_a_leave_that_waited_while_a_computer_sat_down(michigan, home):
    michigan.type(f"new Ann Ben Cy {PLAIN} --name n\nclaim ah ann\nleave cy\njoin --computer --now")
    michigan.type("settle 5 5 5 0\nend\nexport -o n.txt")
    assert payouts(michigan) == [0, 0, 0, 0]
    write(
        path := home / "nights/n.json",
        path.read_text(encoding="utf-8").replace(f'"format":{FORMAT}', '"format":3'),
    )
    write("n.txt", Path("n.txt").read_text(encoding="utf-8").replace(f"format {FILE_FORMAT}", "format 3"))
    assert payouts(michigan) == payouts(michigan, "n.txt") == [2, 3, -5, 0]


def test_a_rename_by_the_last_release_keeps_the_debts_that_it_gave(michigan, home):
    michigan.type(f"{TWO}\npaid ben ann 4.00\nrename ben Dee")
    write(
        path := home / "nights/b.json",
        path.read_text(encoding="utf-8").replace(f'"format":{FORMAT}', '"format":3'),
    )
    assert owes(michigan) == ["Ben Dee 3.00"]


# What is not there


@pytest.mark.parametrize("file", ["s.html", "s.csv", "s.txt", "s.json"])
def test_a_season_names_the_night_that_it_lacks(michigan, home, file):
    michigan.type(TWO.replace("--name a", "--name apple"))
    (home / "nights/apple.json").write_bytes(b"{")
    michigan(f"season -o {file}")
    text = Path(file).read_text(encoding="utf-8")
    assert "apple" in text and "cannot be read" in text


@pytest.mark.parametrize("file", ["n.html", "n.csv", "n.txt", "n.json"])
def test_a_report_says_that_an_open_hand_is_left_out(michigan, file):
    michigan.type(f"new Ann Ben\nsettle 0 1\nclaim qd ann\nreport -o {file}")
    assert ('"open_hand": 2' if "json" in file else "Hand 2 is still open") in Path(file).read_text("utf-8")


@pytest.mark.parametrize(("payment", "lost"), [("3.00", "a"), ("4.00", "b")])
def test_owes_says_that_a_night_with_payments_is_missing(michigan, home, payment, lost):
    michigan.type(f"{TWO}\npaid ben ann {payment}\nexport --all -o club.zip")
    before = owes(michigan)
    night(michigan, Cy=2, Di=-2)
    (home / f"nights/{lost}.json").unlink()
    assert "Payment 1" in michigan("owes").text and "missing" in michigan("owes").text
    assert owes(michigan) == ["Di Cy 2.00"]
    assert michigan.json("owes")["left_out"][0]["why"] == "is missing"
    assert "not known while a night of" in michigan.refuses("paid ben ann 9.00").err
    michigan("import club.zip")
    assert owes(michigan) == [*before, "Di Cy 2.00"]


@pytest.mark.parametrize("back", ["restore a", "import a.txt"])
def test_also_where_that_night_was_once_deleted_and_restored(michigan, home, back):
    michigan.type(f"{TWO}\npaid ben ann 3.00\nexport --night a -o a.txt\ndelete a --payments keep\n{back}")
    (home / "nights/a.json").unlink()
    assert "missing" in michigan("owes").text


@pytest.mark.parametrize(("went_in", "said"), [(False, "is not in"), (True, "is in")])
def test_ctrl_c_says_whether_the_payment_is_in(michigan, monkeypatch, went_in, said):
    michigan.type(TWO)
    replace = os.replace

    def interrupted(source, target):
        if went_in:
            replace(source, target)
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", interrupted)
        reply = michigan.run("paid ben ann 4.00")
    assert f"The payment {said}" in reply.text and "history" not in reply.text
    assert (reply.code == 0) == (owes(michigan) == []) == went_in


@pytest.mark.parametrize("junk", [[], {}, None, 0, -1, True, 1.5, "x", ["a"], [[], [], []]], ids=repr)
def test_any_value_of_the_cash_book_may_be_nonsense(michigan, home, junk):
    michigan.type(f"{TWO}\npaid --all\nundo\nrename ben Benny --everywhere\ndelete a")
    whole = (path := home / "payments.json").read_text(encoding="utf-8")
    for number, note in json.loads(whole)["items"].items():
        for key in note:
            tables = json.loads(whole)
            tables["items"][number][key] = junk
            write(path, json.dumps(tables))
            reply = michigan.run("owes --player ann")
            assert "payments.json is damaged" in reply.err or (reply.code == 0 and key != "id")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no POSIX modes")
def test_the_owners_own_files_keep_their_modes(michigan, home):
    michigan.type(TWO)
    (home / "rooms").mkdir()
    own = [
        home / name
        for name in ("results-2025.json", "rules of ours.json", "rooms/plan.txt", "nights/notes.txt")
    ]
    for path in own:
        write(path, "{}")
        path.chmod(0o644)
    (home / "rooms").chmod(0o755)
    michigan("nights")
    assert [stat.S_IMODE(path.stat().st_mode) for path in [*own, home / "rooms"]] == [*[0o644] * 4, 0o755]


@pytest.mark.parametrize(("bets", "fix"), [("ann=3", "bet=ann:3"), ("ann=0 cy=1", "bet=ann:0 bet=cy:1")])
def test_a_bet_for_an_earlier_hand_leaves_the_others_as_fix_does(michigan, bets, fix):
    michigan.type(f"new Ann Ben Cy --rules tripoley\nbet 2 2 0\nclaim poker ben\nsettle 0 1 1\nfix 1 {fix}")
    fixed = michigan.nets()
    michigan.type(f"undo\nbet {bets} --hand 1")
    assert michigan.nets() == fixed


@pytest.mark.parametrize(
    ("typed", "money"),
    [
        *((ten, "0.10") for ten in ("10 cents", "10c", "10 Cent", "0.10")),
        *((five, "£0.05") for five in ("5 pence", "5p")),
        *((swiss, "CHF 1000.00") for swiss in ("CHF 1'000", "CHF 1’000.–")),
        *((forint, "1000 Ft") for forint in ("1 000 Ft", "1\u202f000\xa0Ft")),
        *((franc, "Fr 1.00") for franc in ("Fr. 1.–", "Fr.1.-", "Fr. 1,--")),
        ("1 000,50 kr", "1000.50 kr"),
        ("2 dollars", "$2.00"),
    ],
)
def test_amounts_as_people_write_them_with_or_without_quotes(michigan, typed, money):
    for words in ([typed], typed.split(" ")):
        reply = michigan(["new", "Ann", "Ben", "--chip-value", *words, "--set", "ante=0"])
        assert f"Ann and Ben. A chip is worth {money}." in reply.text
        michigan.type("adjust ann=1 ben=-1\nend")
        michigan(["paid", "ben", "ann", *words])
        assert owes(michigan) == []


def test_a_name_after_the_chip_value_is_still_a_player(michigan):
    assert "Ann, Ron and Penny." in michigan("new Ann --chip-value 1 Ron Penny").text


@pytest.mark.parametrize("typed", ["1 00 Ft", "1'00", "10 20 300", "1.–5", "5 pence kr"])
def test_what_only_looks_like_an_amount_is_refused(michigan, typed):
    michigan.refuses(["new", "Ann", "Ben", "--chip-value", typed])


def test_a_line_that_two_people_tick_off_is_paid_once_and_the_second_hears_so(michigan):
    night(michigan, Ann=1, Ben=-1)
    night(michigan, Ann=6, Ben=-6)
    michigan("paid ben ann 3.00")
    tonight = current_night()
    cash = cash_of(tonight.read(), tonight.path)
    lines = [*cash.older.values(), *cash.lines.values()]
    assert lines == [("Ben", "Ann", "1.00", 0, True), ("Ben", "Ann", "3.00", 1, False)]
    for line in lines:
        assert pay_line(tonight.path, cash, line).date == date.today().isoformat()
        with pytest.raises(Stale, match="recorded already that Ben paid Ann"):
            check_still_listed(cash := cash_of(tonight.read(), tonight.path), line)
    assert (owes(michigan), len(cash.paid)) == ([], 3)


def test_money_that_passed_through_someone_who_was_away_is_for_that_night_alone(michigan):
    michigan("new Cy Di")
    night(michigan, Ann=3, Ben=-3)
    michigan.type("paid ben cy 3.00\npaid cy ann 3.00")
    assert owes(michigan) == [] and "several nights" not in michigan("report --full").text


def test_a_leaver_with_one_payment_makes_it_to_its_own_payee(michigan):
    reply = michigan.type("new Ann Ben Cy Di --chip-value 1\nadjust ann=5 ben=2 cy=-2 di=-5\nleave cy")
    assert "paid Cy Ben 2.00" in reply.text


def test_a_leavers_one_payment_is_for_tonight_though_an_older_night_lists_the_same(michigan):
    night(michigan, Ann=6, Cy=-6)
    michigan.type("new Ann Ben Cy --chip-value 1\nadjust ann=4 ben=2 cy=-6\nleave cy")
    tonight = current_night()
    (line,) = (cash := cash_of(tonight.read(), tonight.path)).lines.values()
    pay_line(tonight.path, cash, line)
    assert (listed(michigan), owes(michigan)) == (["Ann Ben 2.00"], ["Cy Ann 6.00"])


def test_what_was_paid_hand_to_hand_does_not_come_out_of_the_jar_again(michigan):
    night(michigan, "--chips 20 --chip-value 0.25", Ann=8, Ben=-8)
    rows = csv.DictReader(michigan.type("paid ben ann 0.50\nreport --format csv").out.splitlines())
    assert [row["gets_back"] for row in rows] == ["26", "14"]


@pytest.mark.parametrize(("value", "is_taken_off"), [("$2", True), ("€1", False)])
def test_a_payment_is_said_to_be_taken_off_only_in_its_own_currency(michigan, value, is_taken_off):
    michigan.type(f"new Ann Ben --chip-value $1\nsettle 0 5\nend\npaid ben ann $2\nset chip-value={value}")
    assert ("has been paid is taken off" in michigan("report").text) == is_taken_off
