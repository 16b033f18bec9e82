import csv
import html
import io
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support.nights import (
    FAMILY,
    HOUSE_RULES,
    NAMES,
    ODD_NAMES,
    ONE_HAND,
    TWO_HANDS,
    random_night,
    rest_slow,
)


def write_night(*arguments, **options):
    Path("night.txt").write_text(random_night(*arguments, **options).text, encoding="utf-8")


def section(text, heading):
    return text.split(f"\n{heading}\n")[1].split("\n\n")[0].splitlines()


def page_section(page, name):
    inside = page.split(f'<section id="{name}"')[1].split("</section>")[0]
    rows = re.findall(r"<(?:tr|li)>(.*?)</(?:tr|li)>", inside, re.DOTALL)
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", row)).split()) for row in rows]


def sheet_rows(michigan, command):
    michigan(f"{command} -o night.csv")
    text = Path("night.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


@pytest.mark.parametrize(("seed", "settings"), rest_slow(enumerate(HOUSE_RULES + FAMILY), 2))
def test_every_format_carries_the_same_totals(michigan, seed, settings):
    write_night(seed, seats=2 + seed % 8, hands=12, settings=settings)
    data = michigan.json("report night.txt")
    text, page = (michigan(f"report night.txt --full --format {form}").out for form in ("text", "html"))
    players = sorted(data["players"], key=lambda player: player["rank"])
    standings = [(player["rank"], player["name"], player["final"]) for player in players]
    payments = [(each["from"], each["to"], str(each["chips"]), each["money"]) for each in data["payments"]]
    for rows, due in (
        (section(text, "Standings"), section(text, "Who pays whom")),
        (page_section(page, "standings"), page_section(page, "payments")),
    ):
        cells = [row.split() for row in rows[1 : 1 + len(players)]]
        assert [(int(row[0]), row[1], int(row[2])) for row in cells] == standings
        assert re.findall(r"(\w+) pays (\w+) (\d+) chips? \((.*?)\)", " ".join(due)) == payments
    for row, player in zip(sheet_rows(michigan, "report night.txt"), data["players"], strict=True):
        figures = {key: player[key] for key in ("net", "final", "payout", "rank")} | player["from"]
        assert {key: int(row[key]) for key in figures} == figures
        assert row["pays"] == ", ".join(
            f"{n} to {payee}" for payer, payee, n, _ in payments if payer == row["name"]
        )
        steps = michigan.json(f"report night.txt --player {player['name']}")["player"]["steps"]
        assert sum(step["chips"] for step in steps) == steps[-1]["total"] == player["payout"]


def test_names_stay_text(michigan):
    write_night(1, seats=8, names=ODD_NAMES)
    text, page = (michigan(f"report night.txt --full --format {form}").out for form in ("text", "html"))
    assert all(name in text and name in html.unescape(page) for name in ODD_NAMES)
    assert "<b>Al" not in page and "&lt;span" not in page
    assert len(set(map(cell_len, section(text, "Standings")[:9]))) == 1
    in_sheet = [row["name"] for row in sheet_rows(michigan, "report night.txt")]
    assert in_sheet == ["'" + name if name[0] in "+@" else name for name in ODD_NAMES]


def test_the_page_needs_nothing_else(michigan):
    write_night(1)
    assert not re.search(r"<script|<link|src=|url\(|https?:", michigan("report night.txt --format html").out)


@pytest.mark.parametrize("columns", [80, 50])
@pytest.mark.parametrize(("seats", "hands"), [(2, 3), (9, 3), (2, 200), (9, 200)])
def test_the_report_fits_and_cuts_no_digit(michigan, columns, seats, hands):
    write_night(1, seats, hands, "ante=1000 dealer-ante=2000", names=("W" * 40, *ODD_NAMES))
    text = michigan("report night.txt --full", columns=columns).out
    explained = michigan("report night.txt --player W", columns=columns).out
    assert max(map(cell_len, (text + explained).splitlines())) <= columns
    for player in michigan.json("report night.txt")["players"]:
        assert {f"{chips:+}" for chips in (player["final"], *player["from"].values()) if chips} <= set(
            text.split()
        )


@pytest.mark.parametrize("command", ["report --full", "status", "rules", "--help", "claim kc zoe"])
def test_an_ascii_terminal_gets_letters(michigan, command):
    michigan.type("new Zoë 李明\nsettle 0 3 qd=zoe")
    reply = michigan.run(command, encoding="ascii")
    assert (reply.code, reply.err) == (0, "")
    assert reply.out.isascii() and "\\" not in reply.out
    assert "Kc" in reply.out or command == "--help"


@pytest.mark.parametrize("form", ["text", "html", "csv", "json"])
def test_a_night_with_no_hands(michigan, form):
    michigan(["new", *NAMES[:2]])
    assert "Alice" in michigan(f"report --format {form}").out


def test_the_story_of_a_night(michigan):
    michigan.type(TWO_HANDS + "auction eve 5\nsettle 1 1 2 3 0 js=eve")
    text = michigan("report").text
    assert "Biggest pot: Eve took 18 from J♠ in hand 3." in text
    assert "Best widow: Eve paid 5 in hand 3, and won 25." in text
    assert "Deals are not even: Dan and Eve have one to come." in text
    assert (
        "3 +16 +1 ante -4, bought the widow -5, J♠ +18, went out +7" in michigan("report --player eve").text
    )


def test_a_quiet_night_has_no_high_points_and_ends_with_standings_and_payments(michigan):
    michigan.type(ONE_HAND)
    text = michigan("report --full").out
    assert "High points" not in text + michigan("report").out
    assert [part.splitlines()[0] for part in text.split("\n\n")[-2:]] == ["Standings", "Who pays whom"]


@pytest.mark.slow
def test_the_page_for_200_guests_stays_under_2_megabytes(michigan):
    lines = ["new Kim Lee Max Ned Oz Pat Ray --chips 100 --chip-value $0.25"]
    for guest in range(193):
        name = f"Guest{guest}".ljust(40, "x")
        hands = [f"settle 1 2 3 4 3 2 1 0 ah={name} kc=kim qd=lee js=max"] * 5
        lines += [f"join {name}", *hands, f"leave {name}"]
    Path("night.txt").write_text("\n".join(lines), encoding="utf-8")
    page = michigan("report night.txt --format html").out
    assert len(page_section(page, "standings")) > 200
    assert len(page.encode()) < 2_000_000


def test_the_ending_of_the_file_picks_the_format(michigan):
    write_night(1)
    for name, start in (
        ("a.html", "<!DOCTYPE"),
        ("a.csv", "\ufeffname"),
        ("a.json", "{"),
        ("a.txt", "night:"),
    ):
        michigan(f"report night.txt -o {name}")
        assert Path(name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize("target", ["night.txt", "./night.txt", "missing/a.html", ".", "a.docx"])
def test_a_bad_target_leaves_no_file_and_spares_the_night(michigan, target):
    write_night(1)
    before = Path("night.txt").read_bytes()
    michigan.refuses(f"report night.txt -o {target}")
    assert (list(Path().iterdir()), Path("night.txt").read_bytes()) == ([Path("night.txt")], before)


def test_a_report_cannot_replace_a_stored_night(michigan, home):
    michigan.type(TWO_HANDS)
    assert (
        "among the stored nights" in michigan.refuses(["report", "-o", home / "nights" / "friday.json"]).err
    )


def test_a_right_to_left_name_in_a_sentence_of_the_page_is_set_apart(michigan):
    page = michigan.type("new Ann דנה יוסי\nsettle 0 3 9\npenalty דנה יוסי 1\nreport --format html").out
    assert "Penalty, <bdi>דנה</bdi> to <bdi>יוסי</bdi>" in page


def test_a_decimal_comma_is_in_quotes(michigan):
    sheet = michigan.type("new Ann Ben --chip-value 0.50\nsettle 0 5\nreport --semicolon").out
    assert ';"1,50";' in sheet
