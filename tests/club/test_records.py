"""Records: each person's, the club's, and the line for one that a night has broken."""

import re
import shutil
from collections import defaultdict
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from tests.club.weeks import PLAIN, night
from tests.support.nights import FAMILY, NAMES, random_night, rest_slow


def own(michigan, name, options=""):
    return michigan.json(f"season --player {name} {options}")["player"]["records"]


def clubs(michigan, options=""):
    return michigan.json(f"season {options}")["records"]


def weeks(michigan, *results, value="1"):
    """Ended nights called w1, w2 and so on, a day apart."""
    for number, each in enumerate(results, len(michigan.json("nights")) + 1):
        night(michigan, f"--name w{number} --date 2026-01-{number:02} --chip-value {value}", **each)


# A random club, beside a plain count


def _rows(michigan, values):
    """One for each person and night, oldest first, from the reports alone."""
    for name in (one["name"] for one in michigan.json("nights")):
        report = michigan.json(f"report --night {name}")
        people = [one for one in report["players"] if one["name"] in NAMES]
        best = max(one["payout"] for one in people)
        for one in people:
            steps = michigan.json(f"report --night {name} --player {one['name']}")["player"]["steps"]
            texts = [part for step in steps if step["hand"] for part in step["text"].split(", ")]
            pots = [int(found[1]) for text in texts if (found := re.fullmatch(r"[A-Z0-9]\S+ \+(\d+)", text))]
            yield one | {
                "night": name,
                "won": one["payout"] == best > 0,
                "best_night": one["payout"] * values[name],
                "biggest_pot": max(pots, default=0) * values[name],
                "most_outs": one["outs"],
            }


def _check(michigan, values):
    rows, by_person = list(_rows(michigan, values)), defaultdict(list)
    for row in rows:
        before = by_person[row["name"]][-1:]
        row["longest_streak"] = row["won"] and 1 + sum(one["longest_streak"] for one in before)
        by_person[row["name"]].append(row)
    for name, nights in by_person.items():
        found, pot = own(michigan, name), max(nights, key=lambda row: row["biggest_pot"])
        runs = [len(list(run)) for won, run in groupby(row["won"] for row in nights) if won]
        assert (found["nights_won"], found["longest_streak"]) == (sum(runs), max(runs, default=0))
        assert found["best_night"] == max(nights, key=lambda row: row["best_night"])["night"]
        assert found["worst_night"] == min(nights, key=lambda row: row["best_night"])["night"]
        assert found["outs"] == sum(row["outs"] for row in nights)
        assert found["widow"]["sold"] - found["widow"]["paid"] == sum(row["from"]["widow"] for row in nights)
        its = found["biggest_pot"] or {"night": pot["night"], "money": 0}
        assert (its["night"], Decimal(its["money"])) == (pot["night"], pot["biggest_pot"])
    for kind, record in clubs(michigan).items():
        best = max(row[kind] for row in rows)
        holders = [row for row in rows if row[kind] == best]
        if record is None:
            assert kind in ("longest_streak", "most_outs") and best < 2
            continue
        assert Decimal(record.get("count") or record["money"]) == best
        assert (record["night"], set(record["holders"])) == (
            holders[0]["night"],
            {h["name"] for h in holders},
        )


@pytest.mark.parametrize("seed", rest_slow(range(6), 6))
def test_the_records_equal_a_plain_count_before_and_after_corrections(michigan, seed):
    chance, values = Random(seed), {}
    for week in range(1, 6):
        names, value = chance.sample(NAMES[:4], chance.randint(2, 4)), chance.choice(("0.05", "0.25", "1"))
        text = random_night(chance.random(), len(names), 4, chance.choice(("", "", *FAMILY)), names).text
        facts = f"--chip-value {value} --date 2026-01-0{week}"
        Path(f"w{week}.txt").write_text(
            re.sub(r"--chip-value \S+ --date \S+", facts, text) + "end\n", "utf-8"
        )
        values[f"w{week}"] = Decimal(value)
    michigan("import *.txt")
    _check(michigan, values)
    seen = [michigan.json("season")["records"]]
    for _ in range(3):
        for name in chance.sample(sorted(values), 3):
            report = michigan.json(f"report --night {name}")
            one, other = chance.sample([player["name"] for player in report["players"]], 2)
            hand, value = chance.choice(report["hands"]), chance.choice(("0.10", "2"))
            line = chance.choice(
                (
                    f"adjust {one}=40 {other}=-40",
                    f"fix {hand['number']} {chance.choice([*hand['claims'], 'ah'])}={one}",
                    f"drop {hand['number']}",
                    f"set chip-value={value}",
                    f"set date=2026-01-{chance.randint(10, 28)}",
                )
            )
            if michigan.run(f"{line} --night {name}").code == 0 and "chip-value" in line:
                values[name] = Decimal(value)
        _check(michigan, values)
        seen.append(michigan.json("season")["records"])
    assert any(records != seen[0] for records in seen)


# Worked by hand


def test_a_tie_is_won_by_each_and_an_even_night_by_nobody(michigan):
    weeks(michigan, {"Ann": 2, "Ben": 2, "Cy": -4})
    michigan.type(f"new Ann Ben {PLAIN}\nsettle 0 1\nsettle 1 0\nend")
    assert [own(michigan, name)["nights_won"] for name in ("Ann", "Ben", "Cy")] == [1, 1, 0]
    assert (
        "Best night: +2 chips (2.00), held by Ann and Ben since 2026-01-01 (w1)." in michigan("season").text
    )


def test_a_loss_breaks_a_run_and_an_absence_does_not(michigan):
    ann, away, ben = {"Ann": 1, "Ben": -1}, {"Ben": 1, "Cy": -1}, {"Ann": -1, "Ben": 1}
    weeks(michigan, ann, ben, ann, away, ann, ann, ben)
    assert (own(michigan, "Ann")["nights_won"], own(michigan, "Ann")["longest_streak"]) == (4, 3)
    assert "Longest run of wins: 3 nights in a row, held by Ann since 2026-01-06" in michigan("season").text
    assert own(michigan, "Ann", "--until 2026-01-04")["longest_streak"] == 1
    assert clubs(michigan, "--until 2026-01-03")["longest_streak"] is None


def test_amounts_are_compared_in_money(michigan):
    weeks(michigan, {"Ann": 40, "Ben": -40}, value="$0.05")
    weeks(michigan, {"Ann": 10, "Ben": -10}, value="$1")
    weeks(michigan, {"Ann": 900, "Yui": -800, "Ben": -100}, {"Ann": -1, "Yui": 1}, value="¥10")
    weeks(michigan, {"Ann": 1, "Ben": -1}, value="$1")
    assert (own(michigan, "Ann")["best_night"], own(michigan, "Ben")["worst_night"]) == ("w2", "w2")
    assert clubs(michigan)["best_night"]["money"] == "10.00"
    # Nights in another currency are won all the same, and someone who has no others is measured by them.
    assert own(michigan, "Ann")["nights_won"] == 4
    for command in ("season", "season --player ann"):
        assert "Not compared: the amounts of w3 and w4, kept apart from the money." in michigan(command).text
    assert (own(michigan, "Yui")["best_night"], own(michigan, "Yui")["worst_night"]) == ("w4", "w3")


def test_pots_outs_and_the_widow(michigan):
    michigan.type(
        """new Ann Ben Cy --name one --chip-value $0.50 --date 2026-01-09
        auction ben 3
        settle 2 0 1 ah=ben
        swap
        settle 4 0 3 kc=ben qd=ann
        auction ann 2
        settle 1 2 0
        end js=cy"""
    )
    ben = own(michigan, "Ben")
    assert ben["biggest_pot"] == {"night": "one", "hand": 2, "chips": 8, "money": "4.00", "currency": "$"}
    assert (ben["outs"], ben["hands"]) == (2, 3)
    assert ben["widow"] == {"taken": 2, "paid": 3, "made": 4 + 3 + 8 + 7, "sold": 0, "money": None}
    assert own(michigan, "Cy")["biggest_pot"] is None  # one that was given away at the end was not won
    text = michigan("season --player ann").text
    assert "The widow: 0 chips in all, with -1 chip in 1 hand played with it, 2 chips paid for" in text
    assert "Went out: in 2 of 3 hands (67%)." in michigan("season --player ben").text
    michigan.type("new Ann Ben Cy --chip-value $2\nauction cy 1\nsettle 0 1 1\nend")
    assert own(michigan, "Ann")["widow"]["money"] == "2.00"
    michigan.type("new Ann Ben Cy\nauction cy 1\nsettle 0 1 1\nend")  # whose chips are no money
    assert own(michigan, "Ann")["widow"]["money"] is None


def test_practice_and_computers_do_not_count(michigan):
    weeks(michigan, {"Ann": 1, "Ben": -1})
    michigan.type("new Ann --computers 3 --date 2026-01-02\nsettle 0 5 5 5 ah=ann\nsettle 0 1 1 1\nend")
    michigan("play Ann --seed 3 --level random", ["keep", *"cdhs" * 5])
    michigan.type("new Ann Ben --computers 2 --chip-value 1\nsettle 1 5 0 1 kc=gizmo\nsettle 1 5 0 1\nend")
    ann, records = own(michigan, "Ann"), clubs(michigan)
    assert (ann["nights_won"], ann["longest_streak"], ann["outs"], ann["biggest_pot"]) == (2, 2, 0, None)
    assert (records["biggest_pot"], records["most_outs"]) == (None, None)
    assert records["best_night"]["holders"] == ["Ann"]


def test_a_record_stays_with_whoever_set_it_and_follows_a_rename(michigan):
    weeks(michigan, {"Ann": 5, "Ben": -5}, {"Ann": -5, "Ben": 5}, {"ann": 5, "Ben": -5})
    michigan("rename Ann Anna --everywhere")
    line = "Best night: +5 chips (5.00), held by Anna since 2026-01-01 (w1), and equalled by Ben."
    assert line in michigan("season").text
    assert line in " ".join(re.sub("<.*?>", "", michigan("season --format html").out).split())


# The line at the end


def ending(michigan, chips, options=""):
    return michigan.type(f"new Ann Ben --chip-value 1 {options}\nadjust ann={-chips} ben={chips}\nend").out


def test_the_end_names_a_broken_record_from_the_third_night_on(michigan):
    assert "record" not in ending(michigan, 1) + ending(michigan, -2)
    assert "\nNew club record, best night: Ben, +3 chips (3.00).\n" in ending(michigan, 3)
    assert "record" not in ending(michigan, -3)  # to equal it is not to break it
    assert "\nNew club records: best night and longest run of wins, by Ann.\n" in ending(michigan, -4)
    assert all(
        "New club records" in michigan(f"report --format {form}").out for form in ("text", "chat", "html")
    )
    michigan("adjust ann=-9 ben=9")
    assert "best night" in michigan("report").out
    michigan("adjust ann=5 ben=-5")
    assert "record" not in michigan("report").out


def test_a_report_keeps_to_the_records_that_its_night_broke(michigan):
    for number, chips in enumerate((5, -2, 6, -7)):
        ending(michigan, chips, f"--name n{number} --date 2026-01-1{number}")
    said = ["record" in michigan(f"report --night n{number}").out for number in range(4)]
    assert said == [False, False, True, True]
    # A night that is typed in late must beat the later ones too.
    assert "best night" not in ending(michigan, -7, "--date 2026-01-12")


def test_an_amount_needs_three_nights_that_can_be_compared(michigan):
    night(michigan, "", Ann=29, Ben=-29)
    assert "record" not in ending(michigan, 1) + ending(michigan, -5)


def test_a_night_alone_does_not_change_what_amounts_are_compared_in(michigan):
    night(michigan, "", Ann=50, Ben=-50)
    michigan.type("new Ann --computers 3 --chip-value 1\nsettle 0 1 1 1\nend")
    assert clubs(michigan)["best_night"]["chips"] == 50 and michigan.json("season")["ranked_by"] == "chips"


def test_a_trial_counts_so_far_and_the_season_says_how_to_take_it_out(michigan):
    michigan.type("new Ann Ben --name test\nsettle 0 9\nnew Ann Ben\nsettle 1 0")
    text = michigan("season").text
    assert "(test, not ended)" in text and text.endswith("If test was only a trial: michigan delete test")


def test_a_first_pot_breaks_nothing_and_a_bigger_one_is_told_once(michigan):
    ending(michigan, 50), ending(michigan, -50)
    hands = "settle 0 1 ah=ben\nsettle 1 0 ah=ben"
    assert "record" not in michigan.type(f"new Ben Ann --chip-value 1\n{hands}\nend").out
    assert own(michigan, "Ben")["biggest_pot"]["hand"] == 1  # of two equals
    text = michigan.type("new Ann Ben --chip-value 1\nsettle 1 0\nsettle 0 1 ah=ann\nend\nreport").text
    assert "New club record, biggest pot: Ann, 6 chips (6.00) from A♥." in text and "Biggest pot" not in text


def test_a_night_in_play_has_broken_none(michigan):
    ending(michigan, 1), ending(michigan, -2)
    assert "record" not in michigan.type("new Ann Ben --chip-value 1\nadjust ann=9 ben=-9\nreport").out


def test_small_stakes_break_no_record_by_their_many_chips(michigan):
    ending(michigan, 5), ending(michigan, -2)
    assert "record" not in michigan.type("new Ann Ben --chip-value 0.01\nadjust ann=-400 ben=400\nend").out


@pytest.mark.parametrize("trouble", ["damaged", "missing", "two copies"])
def test_none_is_claimed_while_another_night_is_in_doubt(michigan, home, trouble):
    ending(michigan, 50, "--name big")
    file = home / "nights" / "big.json"
    if trouble == "two copies":
        shutil.copy(file, file.with_name("big (conflict).json"))
        michigan.type('adjust ann=49 ben=-49\nadjust ann=1 ben=-1 --night "big (conflict)"')
    elif trouble == "missing":
        michigan("paid ann ben 1.00")
    ending(michigan, -1), ending(michigan, 1)
    if trouble != "two copies":
        file.write_text("{") if trouble == "damaged" else file.unlink()
    assert "record" not in ending(michigan, -60)


def test_someone_who_has_only_practised_has_no_best_night(michigan):
    michigan.type("new Kim --computers 2\nsettle 0 1 2\nend")
    assert own(michigan, "Kim")["best_night"] is None
