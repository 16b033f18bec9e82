"""Phones in Chromium run an evening from an empty folder to the last payment, with no command but `room`.

They act late and out of turn, and get the report of the same night typed right.
"""

import re
from contextlib import ExitStack

import pytest

from michigan_cli.game.cards import code, spelled_cards
from michigan_cli.night.night import set_dealing
from tests.support.phone_browser import HOSTNAME, button, count, in_step, needs_a_browser, pot, tap
from tests.support.phones import current_night, room_process

pytestmark = [pytest.mark.slow, needs_a_browser]

NAMES = ("Alice", "Bob", "Carol")


class Evening:
    """Alice sets the night up, Bob taps his name, and Carol comes late and types hers."""

    def __init__(self, stack, michigan, page_at, game, computers, deal):
        self._stack, self._michigan, self._deal = stack, michigan, deal
        self._options = f"--chip-value 0.25 --rules {game} --computers {computers}"
        self._room = stack.enter_context(room_process("--hostname", HOSTNAME, *["--deal"] * deal))
        self.phones = alice, bob, carol = [page_at(self._room.url) for _ in NAMES]
        assert not alice.evaluate("isSecureContext")
        alice.get_by_label("Who plays?").fill("Alice\nBob")
        alice.get_by_label("Game").select_option(game)
        alice.get_by_label("A chip is worth").fill("0.25")
        alice.get_by_label("Computers").select_option(str(computers))
        self.tap(alice, "Begin the night")
        self.tap(bob, "Bob")
        self.tap(carol, "I'm not on the list")
        carol.get_by_label("Name").fill("Carol")
        carol.get_by_label("On the left of").select_option(label="Bob")
        self.tap(carol, "Join the table")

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
        parts = (phone.locator("main > *").all_inner_texts() for phone in self.phones)
        return [" ".join(" ".join(part).split()) for part in parts]

    def count(self, *left):
        for phone, cards in zip(self.phones, left, strict=True):
            in_step(*self.phones)
            count(phone, cards)
        in_step(*self.phones)

    def play_out(self):
        """Returns the leads as commands."""
        leads = []
        while not self.phones[0].locator("#result").count():
            if self.phones[0].locator("#settle").count():
                self.tap(self.phones[0], "Settle the hand", "Yes, settle it")
                continue
            (leader,) = (phone for phone in self.phones if phone.locator("#hand button").count())
            card = leader.locator("#hand button").last
            leads.append(f"lead {card.get_attribute('id').removeprefix('card-')}")
            self.tap(leader, card)
            if len(leads) == 1:
                self.reload_and_restart()
        return leads

    def ends_like(self, *lines):
        michigan, seed = self._michigan, current_night().read().state.new.seed
        self.tap(self.phones[2], "More", "End the night", "End it for everyone")
        for phone in self.phones:
            self.tap(phone, *["See who pays whom"] * phone.locator("#result").count())
        tapped, texts = michigan.json("report"), dict(zip(NAMES, self.texts(), strict=True))
        for due in tapped["payments"]:
            assert f"You pay {due['to']} {due['chips']} chip" in texts[due["from"]]
            self.tap(self.phones[NAMES.index(due["to"])], f"{due['from']} has paid {due['to']}")
        assert michigan.json("report")["payments"] == []
        assert all("No payment is due" in text for text in self.texts())
        michigan(f"new Alice Bob --seed {seed} {self._options}")
        michigan("join Carol --after bob")
        if self._deal:
            set_dealing(current_night(), True, 0)
        michigan.type("\n".join([*lines, "end"]))
        assert tapped | {"night": ""} == michigan.json("report") | {"night": ""}


@pytest.fixture
def evening_of(michigan, page_at):
    with ExitStack() as stack:
        yield lambda game="michigan", computers=0, deal=False: Evening(
            stack, michigan, page_at, game, computers, deal
        )


def test_real_cards(evening_of):
    table = evening_of()
    alice, bob, carol = table.phones
    table.tap(alice, "Sell it")
    table.tap(bob, "Bid 2")
    table.tap(carol, "A higher bid", "One more: Bid", "Bid")
    table.reload_and_restart()
    table.tap(bob, "Pass", pot("ace of hearts"), re.compile("^Take back"), "Take it back")
    table.count(5, 0, 3)
    table.tap(bob, "On to hand 2", "Swap", pot("king of clubs"))
    # Both still see hand 1.
    table.tap(carol, pot("queen of diamonds"), "It was won in hand 1, which is over", "On to hand 2")
    table.tap(alice, "Wrong count?")
    count(alice, 2)
    assert "You pay 2 chips to Bob" in table.texts()[0]
    table.tap(bob, "More", "Fine")
    bob.locator("dialog[open] [name=to]").select_option(label="Carol")
    table.tap(bob, "Enter the fine")
    count(bob, 1)
    count(carol, 4)
    bob.locator("#counts select").select_option(label="Alice")  # who has not moved on
    count(bob, 0)
    table.tap(bob, "Yes, enter it")
    table.ends_like(
        *("auction carol 4", "claim qd carol", "settle 2 0 3"),
        *("swap", "claim kc bob", "penalty bob carol 1", "settle 0 1 4"),
    )


def test_a_clean_hand_takes_at_most_four_taps_a_person(evening_of):
    table = evening_of()
    before = [phone.taps for phone in table.phones]
    table.tap(table.phones[0], "Swap")
    for phone, name in zip(table.phones, ("ace of hearts", "king of clubs", "jack of spades"), strict=True):
        table.tap(phone, pot(name))
    table.count(1, 2, 0)
    for phone in table.phones:
        table.tap(phone, "On to hand 2")
    assert [phone.taps - was for phone, was in zip(table.phones, before, strict=True)] == [4, 3, 3]
    table.ends_like("swap", "claim ah alice", "claim kc bob", "claim js carol", "settle 1 2 0")


def test_tripoley(evening_of):
    table = evening_of("tripoley")
    alice, bob, carol = table.phones
    table.tap(alice, pot("king of hearts and queen of hearts"))
    for phone, name in ((bob, "Bob"), (carol, "Carol")):
        table.tap(phone, "Bet on the poker", f"One more: {name}", f"One more: {name}", "Bet")
    table.reload_and_restart()
    table.tap(bob, pot("8-9-10"), "Bob (me)")
    table.count(1, 5, 0)
    sheet = carol.locator("dialog[open]")
    table.tap(
        carol, pot("Poker"), sheet.get_by_text("Several share it"), sheet.get_by_label("Bob"), "Share it"
    )
    table.ends_like(
        "claim kq alice", "bet bob=2 carol=2", "claim run bob", "claim poker bob carol", "settle 1 5 0"
    )


def test_computer_seats(evening_of):
    table = evening_of(computers=1)
    hands = {"alice": "4qh 89c 67d 456as", "bob": "2368h 2tc 89td jqs", "carol": "tjkh jqkc jqd 23s"}
    for phone, cards in zip(table.phones, hands.values(), strict=True):
        table.tap(phone, re.compile("^Tap in your"))
        for card in spelled_cards(cards):
            phone.locator(f"dialog[open] [value='{code(card)}']").tap()
    for phone in reversed(table.phones):
        table.tap(phone, re.compile("^That is my hand"))
    bob = table.phones[1]
    table.tap(bob, bob.get_by_text("Answer for Alice"), "Leave it", "Yes, enter it")
    table.ends_like(
        *(f"holds {name} {cards}" for name, cards in hands.items()), "keep", *table.play_out(), "settle"
    )


def test_no_pack(evening_of):
    table = evening_of(computers=1, deal=True)
    alice, bob, _ = table.phones
    table.tap(bob, "Deal hand 1")
    table.tap(alice, "Swap")
    leads = table.play_out()
    alice.get_by_role("link", name="Review hand 1").tap()
    alice.get_by_text("The widow: you chose swap").wait_for()
    alice.get_by_role("link", name="Back to the table").tap()
    alice.wait_for_selector("#result")
    table.ends_like("lead", "swap", *leads, "settle")
