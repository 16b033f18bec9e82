"""The page in Chromium: sleeping phones, redraws under a finger, and speaking."""

import re

import pytest

from michigan_cli.game.cards import code, each, spelled_cards
from tests.support.phone_browser import HOSTNAME, TELEVISION, button, count, in_step, needs_a_browser, tap
from tests.support.phones import current_night, wait_until

pytestmark = [pytest.mark.slow, needs_a_browser]

WITH_A_COMPUTER = "new Alice Bob --computers 1 --level longest --seed 5"
HOLDS = "holds alice 4qh 89c 67d 456789ts\nholds bob 23678h 2tc 89td jqks"


@pytest.fixture
def page_of(room_of, page_at):
    return lambda lines, name, **options: page_at(room_of(lines, hostname=HOSTNAME).url, name, **options)


def test_a_page_that_returns_has_its_buttons_off_until_the_whole_view_is_back(page_of, michigan):
    page, held = page_of("new Alice Bob Carol", "Bob"), []
    # A new button is off for a moment anyway, which must not be taken for the page's being away.
    for name in ("Out", "More"):
        wait_until(button(page, name).is_enabled)
    page.evaluate("stream.close()")  # as a phone does to a page out of sight, without an error
    michigan("claim qd carol")
    page.route("**/stream", lambda route: held.append(route))
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    assert button(page, "Out").is_disabled()
    wait_until(lambda: page.evaluate("1") and held)[0].continue_()
    page.get_by_text("Carol takes 4 from Q").first.wait_for()
    assert button(page, "More").is_enabled()


def test_a_silent_stream_is_opened_again(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    page.clock.install()
    page.reload()
    in_step(page)
    page.evaluate("stream.close()")
    michigan("claim qd carol")
    page.clock.fast_forward(13_000)
    page.get_by_text("Carol takes 4 from Q").first.wait_for()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(page_of, michigan):
    page = page_of("new Alice Bob Carol --rules tripoley", "Bob")
    page.evaluate("""() => {
      const real = fetch;
      window.sent = 0;
      window.fetch = (...what) =>
        real(...what).then((reply) => (what[0] !== "tap" || sent++ ? reply : Promise.reject()));
    }""")
    for name in ("Bet on the poker", "One more: Bob", "Bet"):
        tap(page, name)
    assert (page.evaluate("sent"), michigan.nets()) == (2, [-9, -10, -9])


def test_a_redraw_leaves_what_is_under_a_finger(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Alice")
    three = page.locator(".pad").get_by_text("3", exact=True)
    three.and_(page.locator(":not([aria-disabled])")).hover()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.mouse.down()
    version = page.evaluate("newest.version")
    michigan("keep")  # the dealer's buttons are to go
    wait_until(lambda: page.evaluate("newest.version") != version)
    assert page.locator("#decide").count()
    page.mouse.up()
    page.clock.resume()
    page.get_by_text("Alice has 3 cards left").first.wait_for()
    assert not page.locator("#decide").count()


def test_a_button_that_has_just_changed_its_meaning_takes_no_tap(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    wait_until(lambda: page.clock.run_for(1000) or not page.evaluate("resting.size || pressed"))
    michigan("settle 0 1 2")
    page.get_by_role("heading", name="Hand 1 is over").wait_for()
    page.clock.run_for(500)  # the second half of a double tap
    button(page, "On to hand 2").dispatch_event("click")
    assert page.evaluate("sending.size") == 0 and page.locator("#result").count()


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
    page = page_of(WITH_A_COMPUTER, "Alice", reduced_motion="no-preference")
    michigan.type(f"{HOLDS}\nkeep")
    page.get_by_text("Bob leads").first.wait_for()
    wait_until(lambda: not page.evaluate("pressed"))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    seats = page.text_content("#seats")
    michigan("lead 2h")
    page.wait_for_selector(".calling")
    for number, call in enumerate(["Bob, 2 of hearts", "Bob, 3 of hearts", "You, 4 of hearts"], 1):
        page.clock.run_for(1 if number == 1 else 550)
        assert (page.locator(".play:visible").count(), page.text_content("#spoken")) == (number, call)
        assert page.locator("#card-4h.played").count() == (number == 3)
    assert page.text_content("#seats") == seats and not page.locator("#seats small:visible").count()
    page.clock.run_for(60_000)
    assert page.text_content("#seats") != seats and not page.locator(".calling").count()


def test_the_history_keeps_up_while_it_is_open(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    tap(page, re.compile("^History"))
    michigan("claim qd carol")
    page.locator("dialog[open]").get_by_text("Carol takes Q").wait_for()


def test_back_and_the_space_bar_close_a_sheet_and_the_room_stays(page_of):
    page = page_of("new Alice Bob Carol", "Bob")
    for close in (lambda: page.evaluate("history.back()"), lambda: button(page, "Close").press("Space")):
        for name in ("More", "Rules"):
            tap(page, name)
        close()
        page.wait_for_selector("dialog[open]", state="detached")
        in_step(page)
        wait_until(lambda: page.evaluate("history.state") is None)  # a browser goes back in its own time
        assert page.locator("#phone").count()


def test_the_focus_outlasts_a_redraw_and_a_screen_reader_hears_of_the_hosts_entries(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    button(page, "3").focus()
    michigan("penalty bob carol 2")
    page.locator("#spoken").get_by_text("you hand Carol 2").wait_for()
    michigan("undo")
    page.locator("#spoken").get_by_text("taken back").wait_for()
    assert page.evaluate("document.activeElement.textContent") == "3"
    michigan("settle 0 1 2")
    page.wait_for_selector("#result")
    assert page.evaluate("document.activeElement !== document.body")


def test_a_wrong_count_takes_two_taps_and_the_form_shows_the_scores_before_saving(page_of, michigan):
    page = page_of("new Alice Bob Carol", "Bob")
    michigan("settle 0 1 2")
    tap(page, "Wrong count?")
    count(page, 4)
    assert michigan.nets() == [-2, -8, -6]
    tap(page, "Fix hand 1")
    page.locator("dialog[open] [name='pot:qd']").select_option(label="Carol")
    page.locator(".trial").get_by_text("Carol -6 → -2").wait_for()
    michigan("fix 1 ah=alice")
    page.get_by_text("Alice takes A").first.wait_for(state="attached")
    tap(page, "Save")
    assert michigan.nets() == [2, -8, -2]


def test_the_board_calls_aloud_only_when_asked_and_never_a_hidden_card(room_of, page_at, michigan):
    room = room_of("new Alice Bob --level longest --seed 5", deal=True, hostname=HOSTNAME)
    board, night = page_at(f"{room.url}board", **TELEVISION), current_night()
    board.evaluate("""() => {
      const real = setTimeout;
      window.setTimeout = (work, ms) => real(work, ms === CALL_ALOUD_MS ? 1 : ms);
    }""")
    board.evaluate("() => { window.aloud = []; speechSynthesis.speak = (one) => aloud.push(one.text); }")
    michigan.type("lead\nkeep")
    board.get_by_text("leads").first.wait_for()
    assert board.evaluate("aloud") == []
    button(board, "Call aloud").click()
    hand, called = night.read().state.hand, 0
    while (phase := night.phase()).hand == 1:
        legal = night.view(phase.seats[0]).legal if phase.seats else 0
        michigan(f"lead {code(each(legal)[0])}" if legal else "settle")
        hand = night.read().state.hand_numbered(1)
        played = sum(card for _, card in hand.plays)
        wait_until(lambda: heard(board) & played == played)  # noqa: B023
        called = heard(board)
        assert not called & ~played & ~sum(pot.mask for pot in hand.table.rules.pots)
    wait_until(lambda: "went out in hand 1" in " ".join(board.evaluate("aloud")))
    assert called


def voice(name, uri="", lang="en-US", default=False, local=True):
    return {"name": name, "voiceURI": uri or name, "lang": lang, "default": default, "localService": local}


APPLE = "com.apple.speech.synthesis.voice"
VOICES = {
    # Safari calls each the default, and a German Mac translates names.
    "Samantha": [
        voice("Albert", f"{APPLE}.Albert", default=True),
        voice("Schlechte Neuigkeiten", f"{APPLE}.BadNews", default=True),
        voice("Oma", "com.apple.eloquence.en-US.Grandma", default=True),
        voice("Samantha", "com.apple.voice.compact.en-US.Samantha", default=True),
    ],
    "Daniel": [voice("Anna", lang="de-DE", default=True), voice("Bad News"), voice("Daniel", lang="en-GB")],
    "Microsoft Zira": [voice("Microsoft David"), voice("Microsoft Zira", default=True)],
    "Florence": [voice("Google US English", default=True, local=False), voice("Florence")],
    None: [voice("Zarvox")],
}


def test_the_board_calls_in_the_default_english_voice_and_never_in_a_novelty(room_of, page_at):
    board = page_at(f"{room_of(hostname=HOSTNAME).url}board", **TELEVISION)
    button(board, "Call aloud").click()
    speaker = """(voices) => {
      let spoken;
      window.SpeechSynthesisUtterance = class {};  // the real one takes only a real voice
      Object.assign(speechSynthesis, { getVoices: () => voices, speak: (one) => (spoken = one) });
      announce("Hand 1");
      return spoken.voice ? spoken.voice.name : null;
    }"""
    assert [board.evaluate(speaker, voices) for voices in VOICES.values()] == list(VOICES)


def heard(board):
    named = re.findall(r"(\w+) of (clubs|diamonds|hearts|spades)", " ".join(board.evaluate("aloud")))
    return sum({card for rank, suit in named for card in spelled_cards(f"{rank}-{suit}")})


def test_it_has_a_light_and_a_dark_look_and_suits_differ_by_shape(page_of):
    page = page_of(WITH_A_COMPUTER, "Alice")
    tap(page, "Tap in your 13 cards")
    papers = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.add(page.locator("dialog[open]").evaluate("each => getComputedStyle(each).backgroundColor"))
    suits = page.locator("#pots .card").evaluate_all("""all => all.map((card) => [
      getComputedStyle(card).color, document.querySelector(card.querySelector("use").href.baseVal).innerHTML,
    ])""")
    colours, shapes = map(set, zip(*suits, strict=True))
    assert (len(papers), len(colours), len(shapes)) == (2, 2, 4)
