"""On the phones: the message for the chat, a broken record, and the season."""

import html
import re
from urllib.parse import unquote

import pytest

from tests.support.phone_browser import HOSTNAME, needs_a_browser, tap
from tests.support.phones import ALICE, BOB, wait_until

TWO_NIGHTS = """new Alice Bob --chip-value $1 --date 2026-01-02
adjust alice=2 bob=-2
end
new Alice Bob --chip-value $1 --date 2026-01-09
adjust alice=-1 bob=1
end
new alice Bob "<b>Cy & Di</b>" --chip-value $1
settle 3 0 4"""


def message_in(sheet):
    return html.unescape(re.search('<div id="message".*?>(.*?)</div>', sheet.html, re.DOTALL)[1]) + "\n"


def test_an_ended_night_offers_the_hosts_own_message(room_of, michigan):
    bob = room_of(TWO_NIGHTS).phone(BOB)
    assert "message" not in bob.look().opens + bob.sheet("menu").opens
    michigan("end")
    assert "message" in bob.sees("Final scores").opens
    sheet, message = bob.sheet("message"), michigan("report --format chat").out
    assert message_in(sheet) == message and "<b>Cy" not in sheet.html
    links = re.findall(r'href="([a-z]+):[^"]*?=([^"]*)"', sheet.html)
    assert {app: unquote(text) + "\n" for app, text in links} == dict.fromkeys(
        ("whatsapp", "sms", "mailto"), message
    )


def test_next_day_it_is_still_offered(room_of, michigan, hours_pass):
    room = room_of(TWO_NIGHTS)
    hours_pass(19)
    phone = room.phone()
    assert "message" in phone.sees("The next night").opens
    assert "Bob won" in message_in(phone.sheet("message"))
    assert phone.read("sheet/season").status_code == 409


def test_a_broken_record_is_said_and_follows_a_correction(room_of, michigan):
    room = room_of(f"{TWO_NIGHTS}\nend")
    line = "New club records: best night and longest run of wins, by Bob."
    assert line in room.phone().look(board=True).text
    assert line in (alice := room.phone(ALICE)).sees("Final scores").text
    michigan("fix 1 alice=0 bob=9")
    assert "New club record, best night: Alice, +10 chips ($10.00)." in alice.sees("You win").text


def test_the_season_has_ones_own_records(room_of, michigan):
    room = room_of(f"{TWO_NIGHTS}\nend")
    alice, bob = room.seat(ALICE, BOB)
    assert "season" in alice.sheet("menu").opens
    for phone, name in ((alice, "alice"), (bob, "bob")):
        own = michigan(f"season --player {name}").text.partition(" Records ")[2]
        clubs = michigan("season").text.partition(" Club records ")[2]
        text = phone.sheet("season").sheets
        assert own and f"Your records {own}" in text and f"Club records {clubs}" in text
    assert "1st Bob 3 nights +8 chips ($8.00)" in text
    assert message_in(bob.sheet("season-message")) == michigan("season --format chat").out


def test_beside_computers_every_screen_names_the_seasons_winner(room_of, michigan):
    lines = """new Kim Lee Mo --computers 1
    settle 0 3 3 3 ah=kim
    leave kim
    settle 0 1 9 kc=lee
    settle 1 0 9
    end"""
    lee = room_of(lines).phone(BOB)
    players = michigan.json("report")["players"]
    assert [max(players, key=lambda one: one[key])["name"] for key in ("final", "payout")] == ["Lee", "Kim"]
    assert michigan.json("season --player kim")["player"]["records"]["nights_won"] == 1
    told = lee.look().text, michigan("").text, michigan("report --format chat").text
    assert all(re.search("Kim (won|wins),", text) for text in (*told, michigan("table", ["who won"]).text))


def test_the_season_before_any_hand(room_of):
    assert "No hand has been played." in room_of().phone(ALICE).sheet("season").sheets


@pytest.mark.slow
@needs_a_browser
def test_it_is_copied_over_plain_http_as_it_stands(room_of, page_at, michigan):
    phone = page_at(room_of(f"{TWO_NIGHTS}\nend", hostname=HOSTNAME).url, "Bob")
    assert phone.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    tap(phone, "Send the result to the chat")
    michigan("fix 1 alice=9")
    message = michigan("report --format chat").out.strip()
    wait_until(lambda: phone.text_content("#message") == message)
    tap(phone, "Copy it")
    assert "Copied" in phone.inner_text("#toast")
    phone.goto("data:text/html,<textarea></textarea>")
    phone.press("textarea", "Control+V")
    assert phone.input_value("textarea") == message
