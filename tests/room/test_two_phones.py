"""Two phones in Chromium, where one's tap meets the other's."""

import re

import pytest

from michigan_cli.game.cards import code, spelled_cards
from tests.support.phone_browser import HOSTNAME, button, count, in_step, needs_a_browser, pot, tap
from tests.support.phones import current_night, plain, wait_until

pytestmark = [pytest.mark.slow, needs_a_browser]

WITH_A_COMPUTER = "new Ann Bob --computers 1 --level longest --seed 5"
ANNS, BOBS = "4qh 89c 67d 456789ts", "23678h 2tc 89td jqks"


@pytest.fixture
def table(room_of, page_at):
    """Ann's and Bob's phones."""

    def open_it(lines, deal=False, names=("Ann", "Bob")):
        open_it.room = room_of(lines, deal, hostname=HOSTNAME)
        phones = [page_at(open_it.room.url, name) for name in names]
        in_step(*phones)
        return phones

    return open_it


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("michigan_cli.night.phones.PATIENCE_SECONDS", 1)


def taps(phone, *targets):
    for target in targets:
        tap(phone, target)


def sees(phone, text, within="body"):
    wait_until(lambda: text in plain(phone.locator(within).inner_text()))


def on_slow_wifi(phone, target):
    """Taps, and returns the function that lets the tap arrive."""
    held = []
    phone.route("**/tap", lambda route: held.append(route), times=1)
    target = target if hasattr(target, "tap") else button(phone, target)
    target.and_(phone.locator(":not([aria-disabled])")).tap()
    wait_until(lambda: phone.evaluate("1") and held)
    return lambda: (held[0].continue_(), in_step(phone))


def key(phone, label):
    return phone.locator(".pad").get_by_text(label, exact=True)


# A tap does what its button said, or nothing


def test_payer_and_payee_both_tap_that_it_is_paid(table, michigan):
    ann, bob = table("new Ann Bob Cy Di --chip-value $1\nadjust ann=-6 bob=5 cy=3 di=-2\nend")
    due = michigan.json("report")["payments"]
    arrives = on_slow_wifi(bob, "Ann has paid Bob")
    tap(ann, "Ann has paid Bob")
    arrives()
    sees(bob, "It is recorded already that Ann paid Bob", "#toast")
    assert michigan.json("report")["payments"] == [
        one for one in due if (one["from"], one["to"]) != ("Ann", "Bob")
    ]


@pytest.mark.parametrize(
    ("opening", "filling", "last"),
    [
        (["Bet on the poker"], "One more: Cy", "Bet"),
        (["More", "More chips"], "", "Enter it"),
        (["More", "Count the chips", "I know who has whose chips"], "", "Move them"),
    ],
    ids=["bet", "more chips", "move them"],
)
def test_what_two_phones_enter_for_a_third_counts_once_or_is_asked_about(
    table, michigan, opening, filling, last
):
    phones = ann, bob = table("new Ann Bob Cy Di --rules tripoley --chips 50")

    def fill_in(phone):
        taps(phone, *opening, *[filling] * bool(filling))
        for name, who in (("seat", "Cy"), ("to", "Di")):
            for select in phone.locator(f"dialog[open] select[name={name}]").all():
                select.select_option(label=who)

    for phone in phones:
        fill_in(phone)
    arrives = on_slow_wifi(bob, last)
    tap(ann, last)
    once = michigan.json("status")
    arrives()
    sees(bob, "Meanwhile Ann entered", "#toast")
    sees(bob, "entered by Ann", "dialog[open]")
    tap(bob, last)
    sees(bob, "Ann entered this already", "dialog[open]")
    assert michigan.json("status") == once
    tap(bob, "Yes, enter another")
    assert michigan.json("status") != once


def test_a_notice_behind_a_sheet_is_not_marked_as_read(table):
    ann, bob = table("new Ann Bob Cy --chips 50")
    taps(bob, "More", "More chips")
    taps(ann, "More", "More chips", "Enter it")
    bob.wait_for_timeout(1700)
    tap(bob, "Enter it")
    sees(bob, "Ann takes 20 from the box", "#notices")


def test_a_name_that_was_picked_stays_while_another_stakes(table):
    ann, bob = table("new Ann Bob Cy Di --rules british")
    ann.locator("#stake select").select_option(label="Di")
    tap(bob, "Stake on king of clubs")
    in_step(ann, bob)
    tap(ann, "Stake on ace of hearts")
    assert [stake.player for stake in current_night().read().state.hand.stakes] == [1, 3]
    assert ann.locator("#stake select").input_value() == "0"


def test_two_who_share_a_run_at_once_both_have_it_and_each_is_told_what_to_hand_over(table, michigan):
    ann, bob, di = table(
        "new Ann Bob Cy Di --rules tripoley --set ante=3 --set dealer-ante=3", names=("Ann", "Bob", "Di")
    )
    taps(ann, pot("8-9-10"), "Ann (me)")
    for phone in (bob, di):
        sees(phone, "Ann takes 12")
        tap(phone, re.compile("^Change 8-9-10"))
    tap(bob, "I share it")
    sees(ann, "You and Bob share 8-9-10.", "#errands")
    sees(ann, "You hand Bob 6.", "#errands")
    tap(di, "I share it")
    sees(bob, "ou hand Di 2", "#errands")
    assert michigan.nets() == [-23, -23, -27, -23] and "mistake" not in ann.inner_text("main")
    assert "You take" not in di.inner_text("main")


def test_a_debt_that_an_undo_has_changed_is_neither_shown_nor_recorded(table, michigan):
    lines = "new Ann Bob Cy Dan --chip-value $1\nsettle 0 1 1 5\nleave dan\nclaim ah bob\nsettle 9 0 9"
    ann, dan = table(lines, names=("Ann", "Dan"))
    sees(dan, "You pay Bob")
    arrives = on_slow_wifi(dan, "Dan has paid Bob")
    michigan("undo")
    sees(dan, "You pay Ann")
    arrives()
    sees(dan, "nothing was entered", "#toast")
    assert not (michigan.home / "payments.json").exists() and "recorded" not in ann.inner_text("main")


def test_a_bid_is_taken_back_with_all_that_rests_on_it_in_one_step(table, michigan):
    ann, bob, cy = table("new Ann Bob Cy", names=("Ann", "Bob", "Cy"))
    for phone, name in ((ann, "Sell it"), (bob, "Bid 1"), (cy, "Bid 2"), (bob, "Bid 3"), (cy, "Pass")):
        in_step(ann, bob, cy)
        tap(phone, name)
    taps(cy, re.compile("^History"), "Take back: Cy bids 2")
    sees(cy, "Cy bids 2. Bob bids 3. Cy passes. Bob buys the widow for 3. Scores: Ann -5 → -8, Bob -7 → -4.")
    assert michigan.nets() == [-5, -7, -4]
    tap(cy, "Take it back")
    sees(ann, "Bob bids 1 for the widow")
    michigan("redo")
    assert michigan.nets() == [-5, -7, -4]


def test_of_two_who_tap_out_together_the_first_stays_out(table, michigan):
    ann, bob = table("new Ann Bob Cy --rules british\nstake ah=3")
    arrives = on_slow_wifi(bob, key(bob, "Out"))
    count(ann, 0)
    arrives()
    sees(bob, "Meanwhile Ann entered: Ann is out", "#toast")
    assert michigan.nets() == [1, -2, -2]


def test_nothing_is_done_for_a_live_phone_in_one_tap(table, michigan):
    ann, bob = table(WITH_A_COMPUTER)
    michigan.type(f"holds ann {ANNS}\nholds bob {BOBS}\nkeep")
    before = michigan.stored()
    taps(ann, "More", "People", "A computer plays out the hand of Bob")
    sees(ann, "Bob has their own phone on", "dialog[open]")
    taps(
        ann,
        "Cancel",
        "More",
        "Fix a hand",
        ann.get_by_text("Something else is wrong"),
        "This hand never happened",
    )
    sees(ann, "This goes: Ann holds 13 cards.", "dialog[open]")
    assert michigan.stored() == before and bob.locator(".legal").count()


def test_unsaved_changes_keep_the_form_on_its_hand(table):
    ann, _ = table("new Ann Bob Cy\nsettle 0 1 2\nsettle 0 1 2")
    taps(ann, "More", "Fix a hand")
    ann.locator("dialog[open] [name='pot:qd']").select_option(label="Cy")
    tap(ann, "Hand before")
    sees(ann, "changes that are not saved", "#toast")
    assert ann.locator("dialog[open] h2").inner_text() == "Hand 2"


def test_a_newcomer_with_a_players_name_is_asked(table, page_at):
    (ann,) = table("new Ann John Cy", names=("Ann",))
    late = page_at(table.room.url)
    tap(late, "I'm not on the list")
    late.get_by_label("Name").fill("john")
    tap(late, "Join the table")
    sees(late, "John is at the table already", "dialog[open]")
    assert "sat down" not in ann.inner_text("main")
    tap(late, "I am that John")
    sees(ann, "John has sat down")


# Seen cards


def test_a_phone_from_last_week_needs_a_yes_in_mid_hand_and_is_told_of_a_no(table, michigan):
    ann, bob = table("new Ann Bob Cy --level longest", deal=True)
    bob.goto("about:blank")
    wait_until(lambda: len(table.room.live.streams) == 1)
    michigan.type("end\nnew --again --name next")
    wait_until(lambda: table.room.told and len(table.room.live.snapshot.here) == 1)
    michigan("lead")
    ann.wait_for_selector("#hand")
    bob.goto(table.room.url)
    sees(bob, "Ask another player to let you into Bob's seat")
    assert not bob.locator("#hand").count()
    tap(ann, "No")
    sees(bob, "Ann said no")
    tap(bob, "Bob")
    tap(ann, "Yes, let it in")
    bob.wait_for_selector("#hand")


# Whoever must act is told


def test_what_to_hand_over_stays_in_view_at_the_keypad_and_in_the_history(table):
    ann, bob = table("new Ann Bob Cy --rules tripoley --set widow=auction")
    bob.set_viewport_size({"width": 320, "height": 500})
    tap(ann, "Sell it")
    tap(bob, "Bid 3")
    bob.evaluate("scrollTo(0, document.body.scrollHeight)")
    tap(ann, "Sold for 3")
    sees(bob, "You pay Ann 3", "#errands")
    bob.wait_for_timeout(1700)
    count(bob, 2)
    assert bob.evaluate("scrollY") > 100 and 0 <= bob.locator("#errands").bounding_box()["y"] < 50
    tap(bob, "Done")
    assert not bob.locator("#errands").count() and "You paid 3 to Ann" in plain(bob.inner_text("#moves"))
    tap(bob, re.compile("^History"))
    sees(bob, "You hand Ann 3", "dialog[open]")


def test_a_phone_on_the_result_hears_that_the_table_waits_and_is_asked_which_hand(table, michigan):
    ann, bob = table("new Ann Bob --rules british")
    michigan.type("stake ah=2\nsettle ann")
    taps(ann, ann.locator("#move-on"), "Stake on king of clubs")
    sees(bob, "The table is waiting for you in hand 2.", "#dock")
    before = michigan.nets()
    tap(bob, pot("ace of hearts"))
    assert michigan.nets() == before and button(bob, "It was won in hand 1, which is over").is_visible()
    tap(bob, "I stake on it for hand 2")
    sees(bob, "Hand 2", "h1")
    assert current_night().phase().what == "counts"


def test_an_open_card_sheet_follows_a_leaver(table):
    ann, bob = table("new Ann Bob Cy --computers 1 --level longest")
    tap(ann, "Tap in your 10 cards")
    taps(bob, "More", "People", "Cy leaves", "Yes, Cy leaves")
    sees(ann, "0 of 13", "dialog[open]")


# No dead end


def test_a_silent_phones_lead_is_offered_to_a_computer_right_there(table, michigan, impatient):
    ann, bob = table("new Ann Bob Cy --level longest --seed 5", deal=True)
    tap(ann, "Deal hand 1")
    bob.goto("about:blank")
    taps(ann, "Leave it", "A computer plays on for Bob", "Let it play")
    ann.wait_for_selector(".play")


def test_the_others_deal_again_without_a_silent_phone_in_one_step(table, michigan, impatient):
    ann, bob = table(WITH_A_COMPUTER)
    bob.goto("about:blank")
    michigan(f"holds ann {ANNS}")
    taps(ann, "Deal again without Bob", "Yes, Bob leaves")
    assert button(ann, "Tap in your 17 cards").is_visible() and "deal again" not in ann.inner_text("main")


def test_the_keypad_turns_to_a_silent_phone_once_someone_is_out(table, michigan, impatient):
    ann, bob = table("new Ann Bob")
    bob.goto("about:blank")
    wait_until(lambda: len(table.room.live.streams) == 1)
    count(ann, 0)
    sees(ann, "Bob has not answered for a while")
    count(ann, 3)
    assert michigan.nets() == [-5, -7]


def test_a_wrong_count_can_change_who_went_out(table, michigan):
    ann, bob = table("new Ann Bob Cy")
    michigan("settle 0 1 2")
    taps(bob, bob.locator("#recount"))
    count(bob, 0)
    sees(bob, "Then how many cards had Ann left?")
    count(bob, 4)
    tap(bob, "Change it")
    sees(ann, "You pay 4 chips to Bob")
    sees(ann, "Ann had 4 cards left and Bob was out", "#latest")


def test_a_count_finds_an_untapped_pot_and_a_lost_chip(table, michigan):
    ann, bob = table("new Ann Bob Cy --chips 50\nsettle 0 1 2")
    taps(ann, "More", "Count the chips", *["One more: Bob"] * 4, *[re.compile("^One less: Q")] * 4, "Compare")
    tap(ann, re.compile(r"^Bob took Q.*\(4\) in hand 1"))
    assert michigan.nets() == [-5, -1, -6]
    sees(bob, "No chips move", "#notices")
    assert not bob.locator("#errands").count()
    taps(bob, "More", "Count the chips", "One less: Cy", "Compare", re.compile("^Cy lost 1 chip"))
    assert michigan("count ann=45 bob=49 cy=43").text.startswith("The count is right")


def test_a_card_that_comes_up_wrong_in_the_closing_runs_is_mended_before_the_settling(table, michigan):
    phones = ann, bob = table(WITH_A_COMPUTER)
    michigan.type(f"holds ann {ANNS}\nholds bob {BOBS}\nkeep")
    ann.wait_for_selector("#hand")
    while in_step(*phones) or not ann.locator("#settle").count():
        tap(
            leader := next(one for one in phones if one.locator(".legal").count()),
            leader.locator(".legal").first,
        )
    sees(ann, "Check that you have")
    tap(bob, "Settle the hand")
    sees(bob, "Ann has their own phone on", "dialog[open]")
    tap(ann, "I have other cards left")
    for card in spelled_cards("qh kh"):
        ann.locator(f"dialog[open] [value='{code(card)}']").tap()
    tap(ann, re.compile("^That is my hand"))
    sees(ann, "those that no longer fit go", "dialog[open]")
    tap(ann, "Put it right")
    sees(ann, "Your cards are replaced", "#notices")
    assert not current_night().read().state.settled


def test_the_only_phone_is_replaced_with_nobody_to_ask(table, page_at):
    (old,) = table("new Ann Bob", names=("Ann",))
    old.goto("about:blank")
    wait_until(lambda: not table.room.live.streams)
    new = page_at(table.room.url)
    tap(new, re.compile("^Ann"))
    new.wait_for_selector("#phone")
    old.goto(table.room.url)
    sees(old, "Another phone has Ann's seat now")
