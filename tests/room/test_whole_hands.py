"""Three phones in Chromium play each kind of hand, and get the report of the same night typed."""

import re
from contextlib import ExitStack

import pytest

from michigan_cli.game.cards import code, spelled_cards
from michigan_cli.night.night import set_dealing
from tests.support.phone_browser import HOSTNAME, button, in_step, needs_a_browser, tap
from tests.support.phones import current_night, room_process

pytestmark = [pytest.mark.slow, needs_a_browser]


class Table:
    def __init__(self, stack, michigan, page_at, options, deal):
        self._stack, self._michigan, self._deal = stack, michigan, deal
        self._new = f"new Alice Bob Carol --chip-value 0.25 --date 2026-01-09 --seed 7 {options}"
        michigan(self._new)
        self._room = stack.enter_context(room_process("--hostname", HOSTNAME, *["--deal"] * deal))
        self.phones = [page_at(self._room.url, name) for name in ("Alice", "Bob", "Carol")]
        assert not self.phones[0].evaluate("isSecureContext")

    def tap(self, phone, *targets):
        for target in targets:
            in_step(*self.phones)
            tap(phone, target)
        in_step(*self.phones)

    def reload_and_restart(self):
        shown = self.texts()
        self.phones[1].reload()
        in_step(*self.phones)
        self._room.process.kill()
        self._room.process.wait()
        for phone in self.phones:
            phone.get_by_text("Lost the table").wait_for()
            assert button(phone, "More").is_disabled()
        self._stack.enter_context(room_process("--hostname", HOSTNAME, "--port", self._room.port))
        in_step(*self.phones)
        assert self.texts() == shown

    def texts(self):
        return [" ".join(phone.inner_text("main").split()) for phone in self.phones]

    def count(self, *left):
        for phone, cards in zip(self.phones, left, strict=True):
            self.tap(phone, phone.locator("#counts").get_by_text(str(cards or "I'm out"), exact=True))

    def play_out(self):
        """Returns the leads as commands."""
        leads = []
        while not self.phones[0].locator("#result").count():
            (leader,) = (phone for phone in self.phones if phone.locator("#hand button").count())
            card = leader.locator("#hand button").last
            leads.append(f"lead {card.get_attribute('id').removeprefix('card-')}")
            self.tap(leader, card)
            if len(leads) == 1:
                self.reload_and_restart()
        assert len(leads) > 1
        return leads

    def is_like(self, *lines):
        self.tap(self.phones[2], "More", "End the night", "End it for everyone")
        tapped = self._michigan.json("report")
        self._michigan(self._new)
        if self._deal:
            set_dealing(current_night(), True)
        self._michigan.type("\n".join([*lines, "end"]))
        assert tapped | {"night": ""} == self._michigan.json("report") | {"night": ""}
        texts = dict(zip(("Alice", "Bob", "Carol"), self.texts(), strict=True))
        assert tapped["payments"]
        for due in tapped["payments"]:
            assert f"You pay {due['to']} {due['chips']} chip" in texts[due["from"]]


@pytest.fixture
def table_of(michigan, page_at):
    with ExitStack() as stack:
        yield lambda options="", deal=False: Table(stack, michigan, page_at, options, deal)


def pot(name):
    return re.compile(f"^Claim {name},")


def test_real_cards(table_of):
    table = table_of()
    alice, bob, carol = table.phones
    table.tap(alice, "Sell it")
    table.tap(bob, "2")
    table.tap(carol, "A higher bid", "One more: Carol", "Bid")
    table.reload_and_restart()
    table.tap(bob, "Pass", pot("ace of hearts"), "Take back", "Take it back", pot("queen of diamonds"))
    table.count(2, 0, 3)
    assert "You pay 2 chips to Bob" in table.texts()[0]
    table.tap(bob, "Swap")
    table.count(0, 1, 4)
    table.is_like("auction carol 4", "claim qd bob", "settle 2 0 3", "swap", "settle 0 1 4")


def test_tripoley(table_of):
    table = table_of("--rules tripoley")
    alice, bob, carol = table.phones
    table.tap(alice, pot("king of hearts and queen of hearts"))
    for phone, name in ((bob, "Bob"), (carol, "Carol")):
        table.tap(phone, "Bet on the poker", f"One more: {name}", f"One more: {name}", "Bet")
    table.reload_and_restart()
    sheet = carol.locator("dialog[open]")
    table.tap(
        carol, pot("Poker"), sheet.get_by_text("Several share it"), sheet.get_by_label("Bob"), "Share it"
    )
    table.tap(bob, pot("8-9-10"), "Bob (me)")
    table.count(1, 5, 0)
    table.is_like(
        "claim kq alice", "bet bob=2 carol=2", "claim poker bob carol", "claim run bob", "settle 1 5 0"
    )


def test_computer_seats(table_of):
    table = table_of("--computers 1 --level steady")
    hands = {"alice": "4qh 89c 67d 456as", "bob": "2368h 2tc 89td jqs", "carol": "tjkh jqkc jqd 23s"}
    for phone, cards in zip(table.phones, hands.values(), strict=True):
        table.tap(phone, re.compile("^Tap in your"))
        for card in spelled_cards(cards):
            phone.locator(f"dialog[open] [value='{code(card)}']").tap()
    for phone in table.phones:
        table.tap(phone, re.compile("^That is my hand"))
    table.tap(table.phones[0], "Leave it")
    table.is_like(
        *(f"holds {name} {cards}" for name, cards in hands.items()), "keep", *table.play_out(), "settle"
    )


def test_no_pack(table_of):
    table = table_of("--computers 1 --level steady", deal=True)
    alice, bob, _ = table.phones
    table.tap(bob, "Deal hand 1")
    table.tap(alice, "Swap")
    leads = table.play_out()
    alice.get_by_role("link", name="Review hand 1").tap()
    alice.get_by_text("The widow: you chose swap").wait_for()
    alice.get_by_role("link", name="Back to the table").tap()
    alice.wait_for_selector("#phone")
    table.is_like("lead", "swap", *leads, "settle")
