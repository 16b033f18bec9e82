"""Phones in Chromium play three weeks with no command but `room`, on a clock that the test turns."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.club.weeks import owes
from tests.support.phone_browser import HOSTNAME, TELEVISION, count, in_step, needs_a_browser, pot, tap
from tests.support.phones import room_process

pytestmark = [pytest.mark.slow, needs_a_browser]

WEEK = 7 * 24
# The hours that have passed are in a file, so that the clock of a running room can be turned too.
ON_A_CLOCK = """
import os, time, michigan_cli
real = time.time_ns
time.time_ns = lambda: real() + os.stat("hours").st_size * 3600 * 10**9
michigan_cli.main()
"""
TYPED_RIGHT = (
    "new Mum Dad Gran --chips 50 --chip-value 10¢\nsettle 0 2 3 qd=dad\nend",
    "new Dad Kate Mum --carry\nsettle 4 0 1 ah=kate\nend",
    "new Dad Kate Gran Mum --carry\npaid {debt}\nsettle 2 1 0 5 kc=gran\nend",
)


class Family:
    def __init__(self, stack, page_at):
        self._stack, self._page_at, self.phones = stack, page_at, {}
        self.hours_pass(0)
        self.room = self._open()

    def _open(self, *options):
        program = (sys.executable, "-c", ON_A_CLOCK)
        return self._stack.enter_context(room_process("--hostname", HOSTNAME, *options, program=program))

    def hours_pass(self, hours):
        with Path("hours").open("ab") as file:
            file.write(b"." * hours)

    def restart_after(self, hours):
        self.room.process.kill()
        self.room.process.wait()
        self.hours_pass(hours)
        self.room = self._open("--port", self.room.port)

    def comes(self, name):
        self.phones[name] = self._page_at(self.room.url)
        return self.phones[name]

    def tap(self, name, *targets):
        for target in targets:
            in_step(*self.phones.values())
            tap(self.phones[name], target)
        in_step(*self.phones.values())

    def all_see(self, text):
        for phone in self.phones.values():
            phone.get_by_text(text).first.wait_for()

    def count(self, **left):
        for name, cards in left.items():
            in_step(*self.phones.values())
            count(self.phones[name], cards)
        self.all_see("Hand 1 is over")


def test_three_weeks_on_the_phones_are_the_same_weeks_typed_right(
    michigan, page_at, hours_pass, monkeypatch, tmp_path
):
    with ExitStack() as stack:
        family = Family(stack, page_at)
        board = page_at(f"{family.room.url}board", **TELEVISION)
        mum, dad, gran = map(family.comes, ("Mum", "Dad", "Gran"))

        # The first night has a slip in a name and in the chip value.
        mum.get_by_label("Who plays?").fill("Mum, Dad, Gram")
        mum.get_by_label("Chips each").fill("50")
        mum.get_by_label("A chip is worth").fill("$10")
        mum.get_by_text("3 play: Mum, Dad and Gram. Everyone takes 50 chips, worth $10.00 each.").wait_for()
        family.tap("Mum", "Begin the night", "More", "Names and chip value")
        mum.get_by_label("Whose name").select_option(label="Gram")
        mum.get_by_label("It should be").fill("Gran")
        family.tap("Mum", "Change the name", "Change the name", "More", "Names and chip value")
        mum.get_by_label("A chip is worth").fill("0.10")
        family.tap("Mum", "Change the value", "Change the value")
        family.tap("Gran", "Gran")
        family.tap("Dad", "Dad", pot("queen of diamonds"))
        family.count(Mum=0, Dad=2, Gran=3)
        family.tap("Mum", "More", "End the night", "End it for everyone")

        # The room has run all week. Gran stays at home, Kate is new, and nobody ends the night.
        family.phones.pop("Gran").goto("about:blank")
        family.hours_pass(WEEK)
        family.all_see("Who is here")
        board.get_by_text("Who is here: Mum, Dad and Gran.").wait_for()
        dad.get_by_role("checkbox", name="Gran", exact=True).tap()
        dad.get_by_label("Someone new").first.fill("Kate")
        family.tap("Dad", "Move up: Dad", "Move up: someone new", "Move up: someone new")
        kate = family.comes("Kate")  # which redraws nothing that Dad has filled in
        dad.get_by_label("Play on for them?").tap()
        dad.get_by_text("3 here, with Kate. Playing on for").wait_for()
        mum.get_by_label("Gran pays").first.tap()
        family.tap("Dad", "Begin the night")
        mum.get_by_text("Your own ticks and changes were not entered.").wait_for()
        assert not dad.locator("#toast").inner_text()
        family.tap("Kate", "Kate", pot("ace of hearts"))
        family.count(Dad=4, Kate=0, Mum=1)

        # A week later the room is started afresh. Gran is back, and pays in the middle of the night.
        family.restart_after(WEEK)
        family.phones["Gran"] = gran
        gran.goto(family.room.url)
        family.all_see("It was left open, and counts as it stood after 1 hand.")
        assert kate.get_by_label("Play on for them?").is_checked()
        gran.get_by_role("checkbox", name="Gran", exact=True).tap()
        family.tap("Gran", "Move up: Gran", "Begin the night", "More", "Payments")
        line = gran.locator("#older li", has_text=re.compile("^Gran pays")).first
        payee, amount = line.locator("bdi").nth(1).inner_text(), line.locator("b").inner_text()
        family.tap("Gran", line.get_by_role("button"), pot("king of clubs"))
        family.count(Dad=2, Kate=1, Gran=0, Mum=5)
        family.tap("Kate", "More", "End the night", "End it for everyone")

    def standing():
        return michigan.json("season")["players"], owes(michigan)

    hours_pass(2 * WEEK)
    tapped = standing()
    assert [night["left_open"] for night in michigan.json("nights")] == [False, True, False]
    assert [night["nights"] for night in tapped[0] if night["name"] == "Gran"] == [2] and tapped[1]
    monkeypatch.setenv("MICHIGAN_HOME", str(tmp_path / "typed"))
    for week in TYPED_RIGHT:
        michigan.type(week.format(debt=f"Gran {payee} {amount}"))
        hours_pass(WEEK)
    assert tapped == standing()
