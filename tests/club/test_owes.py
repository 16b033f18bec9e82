from random import Random

import pytest

from tests.club.weeks import TWO_WEEKS, night, owes, season


def test_repaying_a_debt_in_parts(michigan):
    michigan.type(TWO_WEEKS)
    assert owes(michigan) == ["Ann Ben 4.00"]
    assert michigan("paid ann ben 1.50").err == ""
    assert owes(michigan) == ["Ann Ben 2.50"]
    assert michigan("paid a b 2,50").err == ""
    assert owes(michigan) == []
    assert season(michigan, "money") == ["4.00", "-4.00"]


def test_paying_someone_who_is_owed_nothing_is_refused(michigan):
    night(michigan, Ann=-3, Ben=5, Cy=-2)
    assert "Ann owes Cy nothing" in michigan.refuses("paid ann cy 1").err


@pytest.mark.parametrize(
    "words",
    ["ann ann 1", "ann zed 1", "ann ben 0", "ann ben -1", "ann ben 1.000", "ann ben 1 2", "ann ben 1 --undo"],
)
def test_bad_repayments(michigan, words):
    michigan.type(TWO_WEEKS)
    michigan.refuses(f"paid {words}")


def test_repay_asks_for_what_is_missing(michigan):
    michigan.type(TWO_WEEKS)
    michigan("paid", answers=["zed", "ann", "ben", "lots", "1.50"])
    assert owes(michigan) == ["Ann Ben 2.50"]


def test_debts_pass_through(michigan):
    night(michigan, Ann=-3, Ben=3)
    night(michigan, "--chip-value 0.50", ben=-6, Cy=6)
    assert owes(michigan) == ["Ann Cy 3.00"]


def test_a_couple_settles_as_one(michigan):
    night(michigan, Ann=-3, Ben=5, Cy=-2)
    assert owes(michigan, "--together ann+ben") == ["Cy Ann+Ben 2.00"]
    assert michigan("paid cy ann+ben 2").err == ""
    assert owes(michigan, "--together ann+ben") == []
    assert owes(michigan) == ["Ann Ben 3.00"]
    for groups in ("ann", "ann+ann", "ann+zed", "ann+ben --together ben+cy"):
        michigan.refuses(f"owes --together {groups}")


@pytest.mark.parametrize("nights", [1, 2])
def test_a_couples_payment_is_from_the_one_who_owes_most_to_the_one_who_is_owed_most(michigan, nights):
    for _ in range(nights):
        night(michigan, Ann=-1, Ben=-4, Cy=2, Di=3)
    assert "Ben paid Di" in michigan(f"paid ann+ben cy+di {5 * nights}.00").text


def test_for_one_night_it_is_the_one_who_owes_most_in_that_night(michigan):
    night(michigan, Ann=-9, Di=9)
    night(michigan, Ann=-1, Ben=-4, Cy=5)
    assert "Ben paid Cy" in michigan("paid ann+ben cy 5.00").text


def test_a_name_may_hold_a_plus(michigan):
    michigan.type("new A+B Cy Di --chip-value 1\nadjust A+B=-3 cy=1 di=2\nend")
    assert owes(michigan, "--together a+b+cy") == ["A+B+Cy Di 2.00"]


def test_what_was_paid_in_a_night_is_taken_off(michigan):
    michigan.type(TWO_WEEKS)
    michigan.refuses("paid ben ann 1.25 --night one")
    michigan("paid ben ann 0.30 --night one")
    assert owes(michigan) == ["Ann Ben 4.30"]


def test_after_one_night_it_lists_the_reports_payments(michigan):
    night(michigan, Ann=-7, Ben=9, Cy=-5, Di=-7, Ed=10)
    michigan("paid cy ben 2")
    assert owes(michigan) == ["Ann Ed 7.00", "Cy Ed 3.00", "Di Ben 7.00"]


@pytest.mark.parametrize("seed", range(6))
def test_a_listed_payment_leaves_the_others_as_they_were(michigan, seed):
    chance = Random(seed)
    for _ in range(2):
        chips = [chance.randint(-9, 9) or 1 for _ in range(6)]
        night(michigan, **dict(zip("ABCDEFG", [*chips, -sum(chips)], strict=True)))
        due = {tuple(line.split()[:2]): int(float(line.split()[2])) for line in owes(michigan)}
        for _ in range(4):
            pair = chance.choice([pair for pair in due if due[pair]])
            part = chance.choice([due[pair], chance.randint(1, due[pair])])
            assert michigan(["paid", *pair, part]).err == ""
            due[pair] -= part
            assert owes(michigan) == [f"{a} {b} {left}.00" for (a, b), left in due.items() if left]


def test_a_new_night_gives_the_fewest_payments_again(michigan):
    night(michigan, Ann=-6, Ben=-4, Cy=7, Di=3)
    michigan("paid ann cy 3")
    night(michigan, Ed=-1, Fay=1)
    assert owes(michigan) == ["Ann Di 3.00", "Ben Cy 4.00", "Ed Fay 1.00"]


def test_each_currency_is_apart(michigan):
    night(michigan, "--chip-value $1", Ann=-3, Ben=3)
    night(michigan, "--chip-value 0.50", Ann=-2, Ben=2)
    assert owes(michigan) == ["Ann Ben $4.00"]
    assert "No night was played for €" in michigan.refuses("paid ann ben €1").err
    night(michigan, "--chip-value ¥100", Ann=2, Ben=-2)
    assert sorted(owes(michigan)) == ["Ann Ben $4.00", "Ben Ann ¥200"]


def test_an_amount_without_a_sign_goes_to_the_one_debt_that_it_fits(michigan):
    night(michigan, "--chip-value $1", Ann=-3, Ben=3)
    night(michigan, '--chip-value "2 zł"', Ann=2, Ben=-2)
    michigan("paid ben ann 1.00")
    michigan("paid ben ann 1 zł")
    assert owes(michigan) == ["Ann Ben $3.00", "Ben Ann zł2.00"]
    night(michigan, "--chip-value €1", Ann=-1, Ben=1)
    assert "€0.50 or $0.50" in michigan.refuses("paid ann ben 0.50").err


def test_it_names_the_nights_left_out(michigan):
    michigan.type(TWO_WEEKS)
    night(michigan, "--name fun", Ann=50, Ben=-50)
    michigan.type("new Ann Ben --name going --chip-value 1\nsettle 0 3")
    assert owes(michigan) == ["Ann Ben 4.00"]
    left_out = {one["night"]: one["why"] for one in michigan.json("owes")["left_out"]}
    assert left_out == {"fun": "no chip value", "going": "not ended"}
    assert "fun" in michigan("owes").out and "going" in michigan("owes").out


def test_one_balance_night_by_night(michigan):
    michigan.type(TWO_WEEKS + "\npaid ben ann 3 chips --night one\npaid ann ben 1")
    steps = michigan.json("owes --player an")["player"]["steps"]
    assert [(step["night"], step["money"], step["balance"]) for step in steps] == [
        ("one", "1.00", "1.00"),
        ("two", "-5.00", "-4.00"),
        ("one", "-0.30", "-4.30"),
        ("two", "1.00", "-3.30"),
    ]
    assert "Ann pays Ben 3.30" in michigan("owes --player ann").text
    michigan.refuses("owes --player zed")


def test_nights_with_money_still_due_are_marked(michigan):
    night(michigan, "--chip-value 1 --name a --date 2026-01-02", Ann=-3, Ben=3)
    night(michigan, "--chip-value 1 --name b --date 2026-01-09", Ann=-2, Ben=2)
    for repaid, due in [(3, [False, True]), (1, [False, True]), (1, [False, False])]:
        michigan(f"paid ann ben {repaid}")
        assert [night["due"] for night in michigan.json("nights")] == due
        assert michigan("nights").out.count("money due") == sum(due)


def test_a_night_that_is_paid_is_not_marked_for_an_older_debt(michigan):
    night(michigan, "--chip-value 1 --name a", Ann=-3, Ben=3)
    night(michigan, "--chip-value 1 --name b", Ann=-2, Ben=2)
    michigan("paid ann ben 2.00")
    assert [night["due"] for night in michigan.json("nights")] == [True, False]


def test_damaged_repayments_are_never_taken_for_none(michigan, home):
    michigan.type(TWO_WEEKS + "\npaid ann ben 1")
    (home / "payments.json").write_bytes(b"{}")
    for command in ("owes", "paid ann ben 1", "paid --undo 1", "report", "export --all -o club.zip"):
        assert "damaged" in michigan.refuses(command).err
    assert "damaged" in michigan("nights").err


def test_a_repayment_follows_nights_that_get_their_sign_later(michigan):
    night(michigan, "--chip-value 1 --name early", Ann=-3, Ben=3)
    michigan("paid ann ben 1")
    night(michigan, "--chip-value €1", Cy=-1, Di=1)
    michigan("set chip-value=$1 --night early")
    assert sorted(owes(michigan)) == ["Ann Ben $2.00", "Cy Di €1.00"]


def test_a_balance_in_several_currencies(michigan):
    for value, chips in (("$1", 3), ("€1", -2), ("10p", 5)):
        night(michigan, f"--chip-value {value}", Ann=chips, Ben=-chips)
    assert "Ann is owed $3.00 and £0.50, and owes €2.00" in michigan("owes --player ann").text


def test_leaving_suggests_a_payment_that_can_be_made_in_money(michigan):
    michigan.type("new Ann Ben Cy --chip-value 0.25\nadjust ann=1 ben=5 cy=-6")
    assert "paid Cy Ben 1.50" in michigan("leave cy").text
    michigan.type("paid cy ben $1.50\nend")
    assert owes(michigan) == ["Ben Ann 0.25"]


def test_what_a_leaver_paid_in_mid_night_is_ticked_off_the_clubs_list_as_off_the_nights(michigan):
    michigan.type("new Ann Ben Cy Di --chip-value 1\nadjust ann=5 ben=2 cy=-4 di=-3\nleave cy")
    michigan.type("paid cy ann 2.00\nend")
    assert owes(michigan) == ["Cy Ann 2.00", "Di Ann 1.00", "Di Ben 2.00"]
