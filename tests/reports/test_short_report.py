"""The report on one screen, and what `end` and `play` say."""

import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from michigan_cli.game.rules import PRESETS
from tests.club.weeks import night
from tests.support.nights import (
    FAMILY,
    FIVE,
    NAMES,
    ODD_NAMES,
    ONE_HAND,
    SAMPLES,
    TWO_HANDS,
    random_night,
    rest_slow,
)

LONG = tuple(f"{name} Featherstonehaugh-Cholmondeley" for name in NAMES)
FRIDAY = next(path for path in SAMPLES if path.stem == "friday")


def test_it_has_one_table_then_the_high_points_then_who_pays_whom(michigan):
    standings, points, payments = (
        part.splitlines() for part in michigan(["report", FRIDAY], columns=80).out.split("\n\n")
    )
    assert standings[1].split()[:3] == ["Player", "Score", "Money"]
    assert re.fullmatch(r"1 Dan +\+24 +\$6\.00  [▁-█]{20}", standings[2])
    assert re.fullmatch(r"5 Bob +-42 +-\$10\.50  [▁-█]{19}▁", standings[6])
    assert points[:2] == ["High points", "Biggest pot: Dan took 36 from A♥ in hand 8."]
    assert payments[:2] == ["Who pays whom", "Bob pays Alice 18 chips ($4.50)"]
    assert "--full" in payments[-1] and "--full" not in michigan(["report", FRIDAY, "--full"]).out


@pytest.mark.parametrize("names", [NAMES, LONG], ids=["short", "long"])
@pytest.mark.parametrize("settings", rest_slow(["", *FAMILY], 4), ids=range(5))
def test_five_players_take_at_most_23_lines_whatever_has_happened(michigan, settings, names):
    def check():
        reply = michigan("report", columns=80)
        assert len((reply.out + reply.err).splitlines()) <= 23
        assert len(michigan("report --format chat").out.splitlines()) <= 16
        payments = michigan.json("report")["payments"]
        assert all(f"{one['from']} pays {one['to']} " in reply.text for one in payments)
        return payments

    for results in ((1, -1), (-2, 2)):
        night(
            michigan,
            "--chip-value 0.25 --date 2026-01-01",
            **dict(zip(("Zed", f'"{names[0]}"'), results, strict=True)),
        )
    Path("night.txt").write_text(random_night(3, 5, 13, settings, names).text, encoding="utf-8")
    michigan("import night.txt")
    check()
    michigan(
        "stake 5 0 0 0"
        if "free-stake" in settings
        else "claim poker alice"
        if "poker" in settings
        else "claim ah alice"
    )
    check()
    michigan.type("undo\nend")
    for one in check() * 2:
        michigan(["paid", one["from"], one["to"], "0.01"])
    check()


@pytest.mark.parametrize("columns", [80, 50, 30])
@pytest.mark.parametrize(("seats", "hands"), [(2, 1), (9, 3), (5, 200)])
def test_it_fits_the_width_and_cuts_no_digit(michigan, columns, seats, hands):
    made = random_night(1, seats, hands, "ante=1000 dealer-ante=2000", names=(*ODD_NAMES, "W" * 40))
    Path("night.txt").write_text(made.text, encoding="utf-8")
    text = michigan("report night.txt", columns=columns).out
    assert max(cell_len(line) for line in text.splitlines() if "W" * 30 not in line) <= columns
    finals = {f"{one['final']:+}" for one in michigan.json("report night.txt")["players"] if one["final"]}
    assert finals <= set(text.split())


def test_with_computers_it_says_what_the_money_is_for(michigan):
    michigan.type("new Kim Lee --computers 2 --chip-value 1\nadjust kim=-28 lee=-15 gizmo=43")
    sharing = "The people share the computers' score, which makes it Lee +6, Kim -6."
    assert sharing in michigan("end").text and sharing in michigan("report").text


def test_alone_against_computers_nothing_is_said_of_money(michigan):
    michigan.type("new Kim --computers 3 --chip-value 1\nsettle 1 0 2 3")
    for command in ("end", "report", "report --format chat"):
        assert not re.search("pay|Money|computers' score|chat:", michigan(command).out)


def test_the_end_has_the_scores_and_the_payments_and_then_its_tips(michigan):
    assert michigan.type(ONE_HAND + "end").out.splitlines() == [
        "After 1 hand: The night is over.",
        "Share the 18 chips left in the pots: 3 each, and one more for Bob, Carol and",
        "  Dan.",
        "Final scores: Bob +10, Alice -1, Dan -1, Carol -3, Eve -5.",
        "Alice pays Bob 1 chip (0.25)",
        "Carol pays Bob 3 chips (0.75)",
        "Dan pays Bob 1 chip (0.25)",
        "Eve pays Bob 5 chips (1.25)",
        "To play on for those pots next time: michigan new --carry",
        "For the family chat: michigan report --format chat",
    ]


def test_the_tip_leads_to_the_night_that_was_ended(michigan):
    michigan.type(TWO_HANDS + "new Xi Yo")
    assert "michigan report --format chat --night friday" in michigan("end --night friday").text
    assert "chat" not in michigan.type(FIVE.replace("friday", "empty") + "end").out


@pytest.mark.parametrize("preset", PRESETS)
def test_play_shows_a_seed_only_if_it_was_typed(michigan, preset):
    assert not re.search(r"Seed|\d{6}", michigan(f"play --level random --rules {preset}").text)
    assert (
        "Practice against 2 computers, level random. Seed 7."
        in michigan("play --level random --seats 3 --seed 7").text
    )
