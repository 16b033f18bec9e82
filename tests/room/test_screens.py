"""Every screen and sheet in Chromium: it fits, and axe-core finds nothing serious in it.

With MICHIGAN_PICTURES set to a folder, a picture of each is left there to look at.
"""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from michigan_cli.night.night import set_dealing
from tests.support.nights import NAMES, ODD_NAMES
from tests.support.phone_browser import (
    BROKEN_WORDS,
    HOSTNAME,
    TELEVISION,
    count,
    in_step,
    needs_a_browser,
    pot,
    tap,
)
from tests.support.phones import current_night, wait_until

pytestmark = [pytest.mark.slow, needs_a_browser]

THIRTEEN_POTS = "ah,kh,qh,jh,10h,as,qd,kh+qh,2c+3c+4c,8-9-10,7-8-9-10-j,poker,kitty"
FAULTS_OF_LOOK = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const small = (one) => Math.min(one.offsetWidth, one.offsetHeight) < 43;
  const spills = (one) => one.scrollWidth > one.clientWidth + 1;
  const off = (one) => one.getBoundingClientRect().bottom > one.parentNode.getBoundingClientRect().bottom + 1;
  const board = innerWidth > 600;
  return [
    ...(document.documentElement.scrollWidth > screen.width ? ["too wide"] : []),
    ...(board && document.documentElement.scrollHeight > innerHeight ? ["too tall"] : []),
    ...shown("button, .button, .pack label, select").filter(small).map((one) => `small: ${one.outerHTML}`),
    ...shown("dialog, .chip, .seats .name, .pad button").filter(spills).map((one) => `cut: ${one.innerText}`),
    ...shown(board ? ".seats li, .seats .name, .side > *, .middle > *" : "b:not(b)").filter(off)
      .map((one) => `off the board: ${one.innerText}`),
  ];
}"""
LOOKS = {"light": ("light", "100%"), "dark": ("dark", "100%"), "large": ("light", "200%")}


class Eye:
    def __init__(self, test):
        self._test, self._axe, self.faults = re.sub(r"\W+", "-", test), Axe(), []

    def look(self, page, name, live=True):
        if live:
            in_step(page)
            wait_until(lambda: not page.evaluate("resting.size"))
        for look, (scheme, size) in LOOKS.items():
            if look == "large" and page.viewport_size["width"] > 600:
                continue
            page.emulate_media(color_scheme=scheme)
            page.evaluate("size => document.documentElement.style.fontSize = size", size)
            found = page.evaluate(FAULTS_OF_LOOK) if name != "report" else []
            for fault in self._axe.run(page).response["violations"] if look != "large" else ():
                if fault["impact"] in ("serious", "critical"):
                    found.append(f"{fault['id']}: {fault['nodes'][0]['html']}")
            self.faults += [f"{name}, {look}: {fault}" for fault in found]
            if folder := os.environ.get("MICHIGAN_PICTURES"):
                whole = not page.locator("dialog[open]").count()
                page.screenshot(path=Path(folder) / f"{self._test}-{name}-{look}.png", full_page=whole)
        page.evaluate("document.documentElement.style.fontSize = ''")

    def sheet(self, page, *names):
        for name in names:
            tap(page, name)
        self.look(page, re.sub(r"\W+", "-", page.locator("dialog[open]").get_attribute("aria-label"))[:16])
        tap(page, re.compile("^(Close|Cancel)$"))


@pytest.fixture
def eye(request):
    yield (found := Eye(request.node.name.removeprefix("test_")[:12]))
    assert not found.faults, "\n".join(found.faults)


def test_sheets_of_an_evening(room_of, page_at, michigan, eye):
    room = room_of("", hostname=HOSTNAME)
    phone, board = page_at(room.url), page_at(f"{room.url}board", **TELEVISION)
    eye.look(phone, "set-up")
    eye.look(board, "board-empty")
    michigan(
        "new Christopher Christina Dan Eve --chips 100 --chip-value $0.25 --rules tripoley"
        " --set widow=auction"
    )
    phone.wait_for_selector("#join")
    eye.look(phone, "join")
    eye.sheet(phone, "I'm not on the list")
    tap(phone, "Christopher")
    other = page_at(room.url)
    tap(other, re.compile("^Christopher"))
    eye.look(other, "asking")
    eye.look(phone, "asked")
    tap(phone, "No")
    tap(phone, "Sell it")
    eye.look(phone, "bids")
    for names in (
        ["A higher bid"],
        ["Bet on the poker"],
        [pot("Poker")],
        [re.compile("^Take back")],
        ["More"],
    ):
        eye.sheet(phone, *names)
    for name in ("Rules", "History", "Misdeal", "Fine", "More chips", "People", "QR code", "This isn't me"):
        eye.sheet(phone, "More", name)
    eye.sheet(phone, "More", "Names and chip value")
    michigan.type("keep\nclaim kq dan\nsettle 2 0 3 1")
    phone.wait_for_selector("#result")
    eye.sheet(phone, "Wrong count?")
    tap(phone, "Wrong count?")
    count(phone, 4)
    eye.look(phone, "result")
    eye.sheet(phone, "Fix hand 1")
    eye.sheet(phone, "Fix hand 1", phone.get_by_text("Something else is wrong"), re.compile("^The stacks"))
    eye.sheet(phone, "More", "Count the chips", "One more: Dan", "One less: Eve", "Compare")
    eye.sheet(phone, "More", "Count the chips", "I know who has whose chips")
    for name in ("On to hand 2", "More", "People", "Christopher leaves", "Yes, I leave"):
        tap(phone, name)
    eye.look(phone, "away")
    michigan("end")
    phone.wait_for_selector("#finals")
    eye.look(phone, "over")
    eye.sheet(phone, "More", "Payments")
    eye.sheet(phone, "Send the result to the chat")
    eye.sheet(phone, "More", "Season and records")
    eye.sheet(phone, "Begin the next night")
    eye.sheet(phone, "Begin the next night", phone.locator("summary"))
    phone.get_by_role("link", name="The night's report").tap()
    phone.get_by_text("Back to the table").wait_for()
    eye.look(phone, "report", live=False)


def test_cards_and_stakes(room_of, page_at, michigan, eye):
    room = room_of("new Christopher --computers 3 --level steady --seed 5 --rules british", hostname=HOSTNAME)
    phone, board = page_at(room.url, "Christopher"), page_at(f"{room.url}board", **TELEVISION)
    eye.look(phone, "stake")
    tap(phone, "Stake on ace of hearts")
    eye.sheet(phone, re.compile("^Tap in your"))
    michigan("new Christopher Christina --level steady --seed 5")
    set_dealing(current_night(), True)
    stand_in = "More", "People", "A computer plays out the hand of Christina", "Let it play"
    for name in ("Deal hand 1", "Leave it", *stand_in):
        tap(phone, name)
    eye.look(phone, "lead")
    eye.look(board, "board-lead")
    while not phone.locator("#result").count():
        tap(phone, phone.locator(".legal").first)
    eye.look(phone, "played")
    eye.look(board, "board-played")
    phone.get_by_role("link", name="Review hand 1").tap()
    phone.get_by_text("As dealt").wait_for()
    eye.look(phone, "review", live=False)


def test_rare_screens(room_of, page_at, michigan, eye):
    room = room_of("new Kim Lee --computers 2 --seed 7", hostname=HOSTNAME)
    phone = page_at(room.url, "Kim")
    for name in ("Skip a hand", "End the night"):
        eye.sheet(phone, "More", name)
    michigan("holds kim 25qh 38c 4jd 69as")
    eye.sheet(phone, "More", "I tapped a wrong card")
    (file,) = (michigan.home / "nights").glob("*.json")
    file.write_bytes(file.read_bytes()[:50])
    phone.get_by_role("heading", name="The night cannot be read").wait_for()
    eye.look(phone, "unreadable")


def test_the_opening_of_nine(room_of, page_at, michigan, eye, hours_pass):
    names = ("W" * 40, "Mary Ann Featherstonehaugh", "Christopher", "Christina", *NAMES[:5])
    michigan.type("new Alice Zed --chip-value $0.10\nsettle 0 3\nend")
    michigan(["new", *names, "--chips", "50", "--chip-value", "$0.10", "--rules", "tripoley"])
    room = room_of("settle 0 1 2 3 4 1 2 3 4 poker=bob", hostname=HOSTNAME)
    phone, board = page_at(room.url, "Alice"), page_at(f"{room.url}board", **TELEVISION)
    hours_pass(7 * 24)
    phone.get_by_text("was left open").wait_for()
    eye.look(phone, "opening")
    eye.look(board, "board-opening")
    tap(phone, phone.get_by_label("All 8 payments"))
    tap(phone, phone.get_by_label("Christina pays"))
    assert not phone.get_by_label("All 8 payments").is_checked()
    for name in ("Begin the night", "More", "Payments"):
        tap(phone, name)
    eye.look(phone, "older-debts")
    assert [due["from"] for due in michigan.json("owes")["payments"]] == ["Christina"]


@pytest.mark.parametrize(("seats", "pots"), [(2, "ah,kc,qd,js"), (9, THIRTEEN_POTS)], ids=["least", "most"])
def test_fit(room_of, page_at, michigan, eye, seats, pots):
    names = ("W" * 40, "Mary Ann Featherstonehaugh", "Christopher", "Christina", *ODD_NAMES)[:seats]
    michigan.type("new Xi Yo\nsettle 0 1 ah=yo\nend\n" * 2)  # so that tonight breaks records
    michigan(["new", *names, "--set", f"pots={pots}", "--set", "ante=150", "--chips", "100000"])
    room = room_of("", hostname=HOSTNAME)
    phone, board = page_at(room.url, names[0]), page_at(f"{room.url}board", **TELEVISION)
    settle = f"settle 0{' 2' * (seats - 1)}"
    swaps = f"leave christina\njoin Yolanda\nleave christopher\njoin Zachary\n{settle}\n" * (seats == 9)
    for name, lines, text in (
        ("claim", "claim qd mary", "from Q"),
        ("settled", settle, "went out in hand 1"),
        ("fixed", "fix 1 ah=mary mary=3", "By the host"),
        ("ended", f"{swaps}end", "Final scores"),
    ):
        michigan.type(lines)
        board.locator("main").get_by_text(text).first.wait_for()
        eye.look(phone, name)
        eye.look(board, f"board-{name}")
    assert "New club record" in board.inner_text("footer")
    eye.sheet(phone, "More", "Season and records")
    eye.sheet(phone, "More", "Send the result to the chat")
    assert board.locator("#finals li").count() == {2: 2, 9: 11}[seats]
    assert all(name in board.inner_text("#finals") for name in names[:4])


LONG = ("Bartholomew Featherstone", "Wilhelmina Vandersteen", "Mary Ann Featherstonehaugh")
IS_IN_VIEW = """(one) => {
  const { left, right, top, bottom } = one.getBoundingClientRect();
  const x = (left + right) / 2;
  return [top + 3, bottom - 3].every((y) => one.contains(document.elementFromPoint(x, y)));
}"""
SMALL = {"viewport": {"width": 320, "height": 568}}


def at_double_size(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")


def is_in_view(page, selector):
    in_step(page)
    return (
        all(one.evaluate(IS_IN_VIEW) for one in page.locator(selector).all())
        and page.locator(selector).count()
    )


def test_long_names_stay_whole_words_and_an_amount_clears_its_button(room_of, page_at, michigan, eye):
    michigan(["new", *LONG, "Dan", "--chips", "50", "--chip-value", "$1"])
    room = room_of("claim ah wilhelmina\nclaim kc mary", hostname=HOSTNAME)
    phone, board = page_at(room.url, "Dan", **SMALL), page_at(f"{room.url}board", **TELEVISION)
    eye.look(phone, "won")
    eye.look(board, "board")
    assert phone.evaluate(BROKEN_WORDS, "#pots, #seats") == [] and is_in_view(board, "#seats .stack") == 4
    for page in (phone, board):
        assert len({round(one.bounding_box()["y"]) for one in page.locator(".pot").all()}) == 1
    michigan.type("settle 5 0 1 1\nend")
    tap(phone, phone.locator("#move-on"))
    eye.look(phone, "over")
    assert phone.evaluate(BROKEN_WORDS, "#dues, #finals") == []
    for line in phone.locator("#dues .due").all():
        amount, paid = (line.locator(part).bounding_box() for part in ("b", "button"))
        assert amount["x"] + amount["width"] + 6 < paid["x"] or amount["y"] + amount["height"] <= paid["y"]


def test_the_widows_buttons_are_in_view_beside_seventeen_cards(room_of, page_at, michigan, eye):
    michigan("new Kim Lee --seed 5")
    set_dealing(current_night(), True, 2)
    phone = page_at(room_of("", hostname=HOSTNAME).url, "Kim", **SMALL)
    tap(phone, "Deal hand 1")
    assert is_in_view(phone, "#decide button") == 3 and is_in_view(phone, "#hand .card") == 17
    eye.look(phone, "widow")


def test_with_nine_seats_and_large_text_what_is_asked_is_in_view(room_of, page_at, michigan, eye):
    room = room_of(f"new {' '.join(NAMES)} --seed 5 --level steady", deal=True, hostname=HOSTNAME)
    alice, bob = (page_at(room.url, name) for name in ("Alice", "Bob"))
    tap(alice, "Deal hand 1")
    usual = bob.locator("#hand .card").first.bounding_box()["width"]
    at_double_size(bob)
    assert bob.locator("#hand .card").first.bounding_box()["width"] > 1.5 * usual
    tap(alice, "Sell it")
    in_step(alice, bob)
    assert is_in_view(bob, "#widow .row button") == 5
    michigan("auction carol=0")
    bob.wait_for_selector(".legal")
    assert is_in_view(bob, ".legal .card")
    tap(bob, bob.locator(".legal").first)
    bob.locator("#runs").scroll_into_view_if_needed()
    runs, card = (bob.locator(part).last.bounding_box() for part in ("#runs", "#runs .card"))
    assert runs["y"] <= card["y"] and card["y"] + card["height"] <= runs["y"] + runs["height"]
    eye.look(bob, "led")


def test_at_large_text_an_errand_is_shown_whole_and_its_button_stays_in_view(room_of, page_at, michigan):
    michigan(["new", *LONG, "Dan"])
    phone = page_at(room_of("", hostname=HOSTNAME).url, "Dan")
    at_double_size(phone)
    phone.evaluate("scrollTo(0, 900)")
    michigan.type("penalty dan mary 1\npenalty dan wilhelmina 2")
    phone.locator("#errands p").nth(1).wait_for()
    assert is_in_view(phone, "#errands p:first-child .said-news")
    phone.evaluate("scrollTo(0, 1500)")
    assert is_in_view(phone, "#done")


def test_at_large_text_the_way_on_covers_no_button(room_of, page_at, michigan):
    phone = page_at(room_of(hostname=HOSTNAME).url, "Bob")
    at_double_size(phone)
    michigan("settle 0 1 2")
    phone.wait_for_selector("#result")
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert is_in_view(phone, "#recount, #fix, #move-on") == 3
