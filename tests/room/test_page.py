"""The page in Chromium: sleeping phones, redraws under a finger, and how it looks."""

import re

import pytest

from tests.support.nights import ODD_NAMES
from tests.support.phone_browser import HOSTNAME, TELEVISION, button, in_step, needs_a_browser, tap
from tests.support.phones import wait_until

pytestmark = [pytest.mark.slow, needs_a_browser]

WITH_A_COMPUTER = "new Alice Bob --computers 1 --level longest --seed 5"
HOLDS = "holds alice 4qh 89c 67d 456789ts\nholds bob 23678h 2tc 89td jqks"
THIRTEEN_POTS = "ah,kh,qh,jh,10h,as,qd,kh+qh,2c+3c+4c,8-9-10,7-8-9-10-j,poker,kitty"


@pytest.fixture
def page_of(room_of, page_at):
    return lambda lines, name, **options: page_at(room_of(lines, hostname=HOSTNAME).url, name, **options)


def test_a_page_that_returns_has_its_buttons_off_until_the_whole_view_is_back(page_of, michigan):
    page, held = page_of("new Alice Bob Carol", "Bob"), []
    # A new button is off for a moment anyway, which must not be taken for the page's being away.
    for name in ("I'm out", "More"):
        wait_until(button(page, name).is_enabled)
    page.evaluate("stream.close()")  # as a phone does to a page out of sight, without an error
    michigan("claim qd carol")
    page.route("**/stream", lambda route: held.append(route))
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    assert button(page, "I'm out").is_disabled()
    wait_until(lambda: page.evaluate("1") and held)[0].continue_()
    page.get_by_text("Carol takes 4 from Q♦").first.wait_for()
    assert button(page, "More").is_enabled()


def test_a_silent_stream_is_opened_again(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    page.clock.install()
    page.reload()
    in_step(page)
    page.evaluate("stream.close()")
    michigan("claim qd carol")
    page.clock.fast_forward(13_000)
    page.get_by_text("Carol takes 4 from Q♦").first.wait_for()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(page_of, michigan):
    page = page_of("new Alice Bob Carol --rules tripoley", "Bob")
    page.evaluate("""() => {
      const real = fetch;
      window.sent = 0;
      window.fetch = (...what) => real(...what).then((reply) => (sent++ ? reply : Promise.reject()));
    }""")
    for name in ("Bet on the poker", "One more: Bob", "Bet"):
        tap(page, name)
    assert (page.evaluate("sent"), michigan.nets()) == (2, [-9, -10, -9])


def test_a_redraw_leaves_what_is_under_a_finger(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Alice")
    three = page.locator("#count-0").get_by_text("3", exact=True)
    three.and_(page.locator(":not([aria-disabled])")).hover()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.mouse.down()
    place, version = three.evaluate("each => each.offsetTop"), page.evaluate("newest.version")
    michigan("keep")  # the dealer's buttons go, and those below them move up
    wait_until(lambda: page.evaluate("newest.version") != version)
    assert three.evaluate("each => each.offsetTop") == place
    page.mouse.up()
    page.clock.resume()
    page.get_by_text("Alice has 3 cards left").first.wait_for()
    assert three.evaluate("each => each.offsetTop") < place


def test_a_button_that_has_just_changed_its_meaning_takes_no_tap(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    wait_until(lambda: page.clock.run_for(1000) or not page.evaluate("resting.size || pressed"))
    michigan("settle 0 1 2")
    page.get_by_role("heading", name="Hand 2").wait_for()
    button(page, "I'm out").dispatch_event("click")
    assert page.evaluate("sending.size") == 0 and not michigan.json("status")["open"]


def test_half_a_hand_of_cards_outlasts_a_redraw_and_a_reload(page_of, michigan):
    page = page_of(WITH_A_COMPUTER, "Alice")
    tap(page, "Tap in your 13 cards")
    for name in ("four of hearts", "queen of hearts"):
        page.get_by_role("checkbox", name=name).tap()
    michigan(HOLDS.splitlines()[1])
    page.get_by_text("Bob holds 13 cards").first.wait_for()
    assert page.locator("dialog[open] :checked").count() == 2
    page.reload()
    in_step(page)
    assert page.locator("dialog[open] :checked").count() == 2
    assert button(page, "That is my hand: 2 of 13").get_attribute("aria-disabled")


def test_a_run_is_called_card_by_card_before_the_table_shows_its_outcome(page_of, michigan):
    page = page_of(f"{WITH_A_COMPUTER}\n{HOLDS}\nkeep", "Alice", reduced_motion="no-preference")
    wait_until(lambda: not page.evaluate("pressed"))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    seats = page.inner_text("#seats")
    michigan("lead 2h")
    page.wait_for_selector(".calling")
    for number, call in enumerate(["Bob, 2♥", "Bob, 3♥", "You, 4♥"], 1):
        page.clock.run_for(1 if number == 1 else 550)
        assert (page.locator(".play:visible").count(), page.text_content("#spoken")) == (number, call)
        assert page.locator("#card-4h.played").count() == (number == 3)
    assert page.inner_text("#seats") == seats
    page.clock.run_for(60_000)
    assert page.inner_text("#seats") != seats and not page.locator(".calling").count()


def test_the_history_keeps_up_while_it_is_open(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    tap(page, re.compile("^History"))
    michigan("claim qd carol")
    page.locator("dialog[open]").get_by_text("Carol takes Q♦").wait_for()


FAULTS_OF_LOOK = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const small = (each) => Math.min(each.offsetWidth, each.offsetHeight) < 43;
  return [
    ...(document.documentElement.scrollWidth > screen.width ? ["too wide"] : []),
    ...shown("button, .button, .pack label").filter(small).map((each) => `small: ${each.outerHTML}`),
    ...shown("button").filter((each) => !(each.ariaLabel || each.innerText.trim())).map(() => "no label"),
    ...shown(".chip, .net").filter((each) => each.scrollWidth > each.clientWidth + 1).map(() => "cut digits"),
  ];
}"""
OFF_THE_BOARD = """() => {
  const bottom = (each) => each.getBoundingClientRect().bottom;
  return [...document.querySelectorAll(".pot, .seats li, .invite img, .middle > *")]
    .filter((each) => bottom(each) > bottom(each.closest(".middle, .side")) + 1)
    .map((each) => each.id);
}"""


@pytest.mark.parametrize(("seats", "pots"), [(2, "ah,kc,qd,js"), (8, THIRTEEN_POTS)], ids=["least", "most"])
def test_every_screen_fits_a_phone_and_a_television(room_of, page_at, michigan, seats, pots):
    names = ("W" * 40, "Mary Ann Featherstonehaugh", *ODD_NAMES)[:seats]
    michigan(["new", *names, "--set", f"pots={pots}", "--set", "ante=150", "--chips", "100000"])
    room = room_of("status", hostname=HOSTNAME)
    phone, board = page_at(room.url), page_at(f"{room.url}board", **TELEVISION)

    def look():
        in_step(phone, board)
        assert phone.evaluate(FAULTS_OF_LOOK) == []
        assert board.evaluate(OFF_THE_BOARD) == []
        assert board.evaluate("document.documentElement.scrollHeight") == 1080

    look()
    tap(phone, names[0])
    look()
    for line, text in (
        ("claim qd mary", "from Q♦"),
        (f"settle 0{' 2' * (seats - 1)}", "Hand 2"),
        ("end", "over"),
    ):
        michigan(line)
        phone.locator("main").get_by_text(text).first.wait_for()
        look()


def test_it_has_a_light_and_a_dark_look_and_suits_differ_by_shape(page_of):
    page = page_of(WITH_A_COMPUTER, "Alice")
    tap(page, "Tap in your 13 cards")
    assert page.evaluate(FAULTS_OF_LOOK) == []
    papers = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.add(page.locator("dialog[open]").evaluate("each => getComputedStyle(each).backgroundColor"))
    suits = page.locator("#pots .card").evaluate_all("""all => all.map((card) => [
      getComputedStyle(card).color, document.querySelector(card.querySelector("use").href.baseVal).innerHTML,
    ])""")
    colours, shapes = map(set, zip(*suits, strict=True))
    assert (len(papers), len(colours), len(shapes)) == (2, 2, 4)
