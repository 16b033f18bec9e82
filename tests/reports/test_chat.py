"""The message for the family's chat."""

import re
from pathlib import Path

import pytest

from tests.club.weeks import TWO_WEEKS, night
from tests.support.nights import ODD_NAMES, ONE_HAND, SAMPLES, TWO_HANDS, random_night
from tests.support.terminal import Terminal, needs_a_terminal


def chat(michigan, command="report", columns=None):
    return michigan(f"{command} --format chat", columns=columns).out


def test_a_night(michigan):
    friday = next(path for path in SAMPLES if path.stem == "friday")
    assert michigan(["report", friday, "--format", "chat"], columns=30).out == (
        """Michigan, 9 January (friday): 10 hands
Dan won, with +24.

1st Dan: +24 ($6.00)
2nd Alice: +18 ($4.50)
3rd Carol: +3 ($0.75)
4th Eve: -3 (-$0.75)
5th Bob: -42 (-$10.50)

Biggest pot: Dan took 36 from A♥ in hand 8.

Bob pays Alice $4.50
Bob pays Dan $6.00
Eve pays Carol $0.75
"""
    )


def test_a_season(michigan):
    michigan.type(TWO_WEEKS)
    assert chat(michigan, "season") == (
        """The season: 2 nights, 2026-01-09 to 2026-01-16
Ben leads, with +4.00.

1st Ben: +4.00 in 2 nights
2nd Ann: -4.00 in 2 nights

Best night: +5 chips (5.00), held by Ben since 2026-01-16 (two).

Ann pays Ben 4.00
"""
    )
    assert "Ann is 2nd of 2, with -4.00.\n\nNights won: 1 of 2." in chat(michigan, "season --player ann")
    assert "4.00\nThese debts are over all nights." in chat(michigan, "season --until 2026-01-10")
    michigan("paid --all")
    assert chat(michigan, "season").endswith("\nNo payment is due.\n")


@pytest.mark.parametrize("command", ["report", "season", "season --player +Cy"])
def test_it_has_no_columns_and_keeps_the_names(michigan, command):
    Path("night.txt").write_text(random_night(1, 8, names=ODD_NAMES).text + "end\n", encoding="utf-8")
    michigan("import night.txt")
    text = chat(michigan, command)
    assert not re.search(r"  |\t|\xa0|[\u2500-\u259f]|^ |michigan |^\d+\.", text, re.MULTILINE)
    assert all(name in text for name in (ODD_NAMES if "player" not in command else ["+Cy"]))


def test_a_quiet_night_has_a_high_point_and_a_night_in_play_no_winner(michigan):
    michigan.type(ONE_HAND + "claim kc eve")
    text = chat(michigan)
    assert "Bob leads, with +10. Hand 2 is still open, and is left out." in text
    assert "Best hand: Bob made +6 in hand 1." in text and text.endswith("That is if the night ended now.\n")


def test_a_night_that_nobody_ended_has_a_winner_next_day(michigan, hours_pass):
    michigan.type(ONE_HAND)
    hours_pass(19)
    assert "Bob won" in chat(michigan) and "ended now" not in chat(michigan)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            "new Ann Ben Cy\nadjust ann=2 ben=2 cy=-4",
            "Ann and Ben won, with +2.\n\n1st Ann: +2\n1st Ben: +2\n3rd",
        ),
        ("new Ann Ben\nsettle 0 1\nsettle 1 0", "Everyone is even."),
        ("new Ann Ben", "No hand has been settled yet."),
        ("new Ann Ben\nadjust ann=2 ben=-2", "\nBen pays Ann 2 chips\n"),
        ("new Kim --computers 3\nadjust kim=-17 gizmo=17", "Gizmo won, with +17."),
        (
            "new Kim Lee --computers 2\nadjust kim=-28 lee=-15 gizmo=43",
            "Lee won, with +6.\n\n1st Lee: +6\n2nd Kim: -6\nThat includes their shares",
        ),
        ("new Ann דנה\nadjust ann=2 דנה=-2", "\n\u2068דנה\u2069 pays Ann"),
    ],
    ids=range(7),
)
def test_who_won(michigan, lines, told):
    michigan.type(f"{lines}\nend")
    assert told in chat(michigan)


def test_it_names_the_game_and_gives_each_new_records_figure(michigan):
    michigan.type(TWO_WEEKS + "\nnew Ann Ben --rules tripoley --chip-value 1\nadjust ann=-9 ben=9\nend")
    text = michigan.type("set date=2026-02-01\nreport --format chat").out
    assert text.startswith("Tripoley, 1 February: 0 hands\n")
    assert "records, best night: Ben, +9 chips (9.00); longest run of wins: Ben, 2 nights in a row.\n" in text


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize(
    ("line", "shown"),
    [("report --format chat", "1st Bob: +10"), ("export", "night file"), ("owes --json", "left_out")],
)
def test_at_the_table_the_board_does_not_wipe_it(michigan, line, shown):
    michigan.type(ONE_HAND)
    with Terminal("table", rows=40) as table:
        table.shows("undo")
        table.answer(line)
        assert shown in table.text


def test_what_is_paid_is_not_asked_for_again(michigan):
    michigan.type(TWO_HANDS + "end")
    first, *others = michigan.json("report")["payments"]
    michigan(["paid", first["from"], first["to"]])
    text = chat(michigan)
    assert text.count(" pays ") == len(others) and text.endswith("What has been paid is taken off.\n")


def test_five_players_in_three_currencies_take_16_lines_and_every_debt_is_there(michigan):
    for sign in "$€£":
        night(michigan, f"--chip-value {sign}1", Ann=10, Ben=-1, Cy=-2, Di=-3, Ed=-4)
    text = chat(michigan, "season")
    assert len(text.splitlines()) <= 16 and text.count(" pays Ann ") == 12


@pytest.mark.parametrize("file", ["nights/one.json", "payments.json"])
def test_a_season_that_lacks_something_names_no_payment(michigan, home, file):
    michigan.type(TWO_WEEKS + "\npaid ann ben 1.00")
    (home / file).write_text("{")
    text = chat(michigan, "season")
    assert "pays" not in text and "No payment" not in text and "not all known" in text


def test_it_goes_to_a_file_too(michigan):
    michigan.type(ONE_HAND + "report --format chat -o message.txt")
    assert Path("message.txt").read_text(encoding="utf-8") == chat(michigan)


@pytest.mark.parametrize("option", ["--full", "--player bob", "--json", "--semicolon"])
def test_what_does_not_go_with_it(michigan, option):
    michigan.type(ONE_HAND)
    assert michigan.refuses(f"report --format chat {option}").code == 2
