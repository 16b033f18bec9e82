"""A club as release 1.1.0 stored it and backed it up. The fixture is never made again."""

import json
import shutil

import pytest

from tests.club.test_kills import kill_points
from tests.club.weeks import PLAIN, names, owes, write
from tests.support.nights import ROOT

CLUB = ROOT / "tests" / "fixtures" / "format-2-club"
ANSWERS = json.loads((CLUB / "answers.json").read_text(encoding="utf-8"))
OWED = ["Ann Ben $0.25", "Cy Ben $2.75", "Di Ben $0.50"]


@pytest.fixture
def released(michigan, home):
    # Freshly written, so that the night in play is still tonight.
    shutil.copytree(CLUB / "home", home, copy_function=shutil.copyfile)
    return michigan


def assert_as_released(michigan):
    for command, answer in ANSWERS.items():
        now = michigan.json(command)
        assert {key: now[key] for key in answer} == answer


def test_it_gives_the_same_answers_and_reading_rewrites_nothing(released):
    before = released.stored()
    assert_as_released(released)
    assert released.stored().items() >= before.items()
    assert not (released.home / "payments.json").exists()
    assert "second-2 (of second)" in released("owes").text  # the one from the table counts


def test_its_backup_gives_the_same_answers_however_often_it_is_imported(michigan, home):
    for _ in range(2):
        michigan(["import", CLUB / "club.zip"])
        assert_as_released(michigan)
    michigan("export --all -o again.zip")
    shutil.rmtree(home)
    michigan("import again.zip")
    assert_as_released(michigan)
    assert michigan.json("rules ours")["ante"] == 1


@pytest.mark.parametrize("file", ["club.zip", "second.txt", "third.txt"])
def test_its_own_files_store_nothing(released, file):
    before = names(released)
    assert "nothing was stored" in released(["import", CLUB / file]).out
    assert (names(released), owes(released)) == (before, OWED)


def test_its_repayments_follow_a_rename_and_can_be_taken_back(released):
    released.type("rename Cy Cyril --night first\nrename Cy Cyril --night second")
    assert owes(released) == [line.replace("Cy", "Cyril") for line in OWED]
    *_, last = released.json("owes --player cyril")["player"]["steps"]
    released(f"paid --undo {last['number']}")
    assert "Cyril Ben $4.75" in owes(released)


def test_they_follow_a_rename_of_their_payee_too(released):
    released.type("\n".join(f"rename Ben Benny --night {name}" for name in ("first", "second", "third")))
    assert owes(released) == [line.replace("Ben", "Benny") for line in OWED]


def test_its_repayments_are_numbered_as_they_were_recorded(released):
    anns, cys = (released.json(f"owes --player {who}")["player"]["steps"][-1] for who in ("ann", "cy"))
    assert cys["number"] == anns["number"] + 2  # one between them was taken back


def test_its_payments_stay_the_money_that_they_were(released):
    released("set chip-value=0.50 --night first")
    steps = released.json("owes --player cy")["player"]["steps"]
    assert [step["money"] for step in steps if step["number"]] == ["1.00", "2.00"]


@pytest.mark.parametrize("command", ["adjust ann=1 ben=-1 --night second", "delete first --payments keep"])
def test_a_kill_at_any_point_of_the_first_write(released, home, monkeypatch, command):
    copies = kill_points(released, home, monkeypatch, command)
    after = owes(released)
    assert released.json("season")["nights"] == ANSWERS["season"]["nights"] - command.startswith("delete")
    assert len(copies) >= 4 and after != OWED
    for copy in copies:
        monkeypatch.setenv("MICHIGAN_HOME", str(copy))
        if owes(released) == OWED:
            released(command)
        assert owes(released) == after


@pytest.mark.parametrize(("sign", "currencies"), [("$", {"$"}), ("¥", {"¥", ""})])
def test_plain_money_that_was_repaid_in_a_later_sign_takes_it_if_it_has_cents(
    released, home, sign, currencies
):
    for path in (home / "nights").glob("*.json"):
        text = path.read_text(encoding="utf-8").replace('"0.25","currency":"$"', f'"1","currency":"{sign}"')
        path.write_text(text.replace("2026-01-09", "2026-03-06"), encoding="utf-8")
    text = (path := home / "repayments.json").read_text(encoding="utf-8")
    path.write_text(text.replace('"2","currency":""', f'"2","currency":"{sign}"'), encoding="utf-8")
    assert {one["currency"] for one in released.json("owes")["payments"]} == currencies


def released_export(name, play):
    new = f"new Ann Ben {PLAIN} --date 2026-01-09 --name {name}"
    write(f"{name}.txt", f"# michigan night file, format 2\n{new}\n{play}")


@pytest.mark.parametrize(
    "play",
    ["settle 0 {0}\nsettle 0 {1}", "auction ben {0}\nsettle 0 3\nauction ann {0}\nsettle 0 1"],
    ids=["cards left", "the widow's price"],
)
def test_two_of_its_exports_with_equal_results_from_other_play_are_two_nights(michigan, play):
    released_export("early", play.format(1, 3) + "\nend")
    released_export("late", play.format(3, 1) + "\nend")
    michigan("import early.txt late.txt")
    assert owes(michigan) == ["Ben Ann 8.00"]


def test_one_that_went_on_under_another_name_is_the_same_night(michigan):
    released_export("early", "settle 0 1")
    released_export("late", "settle 0 1\nsettle 0 2")
    michigan("import early.txt")
    assert "is the night early" in michigan.refuses("import late.txt").err


def test_so_is_a_typed_file_of_its_name_even_once_another_has_taken_its_place(michigan):
    released_export("early", "settle 0 1")
    for file, left in (("edited.txt", 2), ("again.txt", 3)):
        write(file, f"new Ann Ben --date 2026-01-09 --name early\nsettle 0 {left}")
    michigan.type("import early.txt\nimport edited.txt --replace early")
    assert "is the night early" in michigan.refuses("import again.txt").err


def test_one_that_two_laptops_have_imported_counts_once(michigan, home):
    released_export("early", "settle 0 1\nend")
    michigan("import early.txt")
    other = home.rename(home.with_name("other"))
    michigan("import early.txt")
    shutil.copy(other / "nights/early.json", home / "nights/early (conflict).json")
    assert owes(michigan) == ["Ben Ann 1.00"]


def test_one_with_no_hand_is_not_the_start_of_another(michigan):
    released_export("early", "")
    released_export("late", "settle 0 1")
    write("typed.txt", "new Ann Ben --date 2026-01-09 --name late\nsettle 0 2")
    michigan.type("import early.txt\nimport late.txt")
    assert names(michigan) == ["early", "late"]
    assert "is the night late" in michigan.refuses("import typed.txt").err


def test_a_payment_of_a_later_release_follows_its_seat(michigan, home):
    shutil.copytree(CLUB.with_name("format-4-club") / "home", home, copy_function=shutil.copyfile)
    michigan("rename Cyril Sid --night first")
    steps = michigan.json("owes --player sid")["player"]["steps"]
    assert [step["money"] for step in steps if step["number"]] == ["1.00"]
