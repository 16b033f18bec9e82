from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import (
    amount_text,
    check_not_eaten,
    looks_like_money,
    read_amount,
    read_chip_value,
    read_money,
)

TODAY = date(2026, 3, 1)
THREE_CHIPS = {
    "0.25": "0.75",
    "$0.25": "$0.75",
    "0,25": "0.75",
    ".1": "0.30",
    "0.005": "0.015",
    "0,125": "0.375",
    "1.1250": "3.375",
    "25¢": "$0.75",
    "25c": "0.75",
    "10p": "£0.30",
    "¥100": "¥300",
    "¥0.5": "¥1.5",
    "100円": "300円",
    "kr 5": "kr 15.00",
    "Kr. 5": "Kr 15.00",
    "2 zł": "6.00 zł",
    "2\u00a0€": "6.00 €",
    "R$0,50": "R$1.50",
    "CHF 1": "CHF 3.00",
    "1.000,50": "3001.50",
    "1,000,000": "3000000.00",
}


@pytest.mark.parametrize(("text", "shown"), THREE_CHIPS.items())
def test_money_is_exact_and_keeps_its_sign_where_it_was_typed(text, shown):
    value = read_chip_value(text)
    assert (value.shown(3), value.shown(-3)) == (shown, f"-{shown}")
    assert value.shown(0)[0] != "-"
    assert read_chip_value(str(value)) == value


NO_MONEY = "0 -1 nan 1e3 $ ten 5x $5€ 1.2.3 1,00,0 . 5. 1000001 0.0000001 ٣ =1 <b>1"


@pytest.mark.parametrize("text", [*NO_MONEY.split(), "", "9" * 5000])
def test_what_is_no_chip_value(text):
    with pytest.raises(Refusal):
        read_chip_value(text)


@pytest.mark.parametrize("text", ["1.000", "1,000", "₫1.000", "12.500 kr"])
def test_three_decimals_have_two_readings(text):
    with pytest.raises(Refusal, match="could be"):
        read_chip_value(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("1.000", "3.00"), ("1.125", "3.375"), ("¥100", "¥300.00"), ("¢25", "¢75.00"), ("5€", "€15.00")],
)
def test_a_released_file_keeps_its_figures_through_another_export(text, shown):
    value = read_chip_value(text, released=True)
    assert value.shown(3) == read_chip_value(str(value)).shown(3) == shown


@given(st.text("0125.,$¥¢pkr złR", max_size=8), st.booleans())
def test_whatever_is_taken_reads_back(text, released):
    try:
        value = read_chip_value(text, released)
    except Refusal as refusal:
        assert refusal.hint
    else:
        again = read_chip_value(str(value))
        assert (again, again.shown(7)) == (value, value.shown(7))


def test_money_has_a_decimal_mark_or_a_sign():
    assert all(map(looks_like_money, ["0.30", "$2", "30¢", "2 zł", "1,000", ".5"]))
    assert not any(map(looks_like_money, ["30", "Ann", "-1.5", "", "."]))


def test_a_repayment_may_be_more_than_a_chip_is_worth():
    assert read_money("₫2000000").shown() == "₫2000000"


@pytest.mark.parametrize(
    "text",
    [
        "2026-01-09",
        "2026/1/9",
        "9 Jan 2026",
        "9th of January, 2026",
        "Jan 9",
        "9 jan",
        "January 9, 2026",
        "09.01.2026",
        "9-Jan-2026",
    ],
)
def test_ways_to_write_a_date(text):
    assert read_date(text, TODAY) == "2026-01-09"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Yesterday", "2026-02-28"),
        ("today", "2026-03-01"),
        ("Mar 1", "2026-03-01"),
        ("Dec 25", "2025-12-25"),
        ("29 Feb", "2024-02-29"),
        ("25/12/2025", "2025-12-25"),
        ("12/25/2025", "2025-12-25"),
    ],
)
def test_dates_with_one_reading(text, meant):
    assert read_date(text, TODAY) == meant


def test_the_end_of_a_span_is_not_before_its_start():
    assert read_date("Dec 31", TODAY, not_before="2026-01-01") == "2026-12-31"
    assert read_date("Jan 9", TODAY, not_before="2020-01-01") == "2026-01-09"
    assert read_date("31 Dec 2025", TODAY, not_before="2026-01-01") == "2025-12-31"


def test_an_ambiguous_date_gets_both_readings():
    with pytest.raises(Refusal, match="ambiguous") as refused:
        read_date("09/01/2026", TODAY)
    assert "2026-01-09 or 2026-09-01" in refused.value.hint


@pytest.mark.parametrize(
    "text", ["", "30 Feb", "2026-13-01", "9 Foo 2026", "9.1.26", "Jan", "Jan 2026", "0000-01-01"]
)
def test_what_is_no_date(text):
    with pytest.raises(Refusal, match="not a date"):
        read_date(text, TODAY)


@pytest.mark.parametrize(
    ("text", "written"),
    [("8", "8 chips"), ("1 Chip", "1 chip"), ("0,3", "0.30"), ("50¢", "$0.50"), ("KWD 1.250", "KWD 1.250")],
)
def test_an_amount_is_written_so_that_it_has_one_reading(text, written):
    assert amount_text(read_amount(text)) == written
    assert read_amount(written) == read_amount(text)


def test_a_dollar_that_the_shell_ate():
    with pytest.raises(Refusal, match="shell"):
        check_not_eaten(".50")
    assert [check_not_eaten(text) for text in ("0.50", "$.50", "5")] == [None] * 3
