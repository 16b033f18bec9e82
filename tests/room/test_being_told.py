"""Whoever must act is told, nothing is taken back that cannot be, and every screen has a way on."""

import json
import re
from unittest.mock import patch

import pytest

from michigan_cli.game.cards import code, spelled_cards
from michigan_cli.game.errors import Refusal
from michigan_cli.night.night import set_dealing
from michigan_cli.store.rooms import RoomFile
from tests.support.phones import ALICE, BOB, CAROL, current_night, plain, wait_until

KIMS = [code(card) for card in spelled_cards("2c 5c 9c 3d 7d 9d 4h 8h 6s 9s")]


def errands(phone):
    found = re.findall(r'<p id="errand-.*?</p>', phone.look().html, re.DOTALL)
    return plain(re.sub("<[^>]*>", " ", " ".join(found)))


def takes_back(phone):
    """The lines of the history that offer it."""
    return re.findall(r'aria-label="Take back: ([^"]*)"', plain(phone.sheet("history").html))


# Told


def test_the_seller_is_told_the_price_of_a_widow_that_a_computer_buys(room_of):
    kim = room_of("new Kim --computers 3 --seed 4").phone(0)
    kim.tap("holds", seat=0, cards=KIMS)
    kim.tap("offer")
    price = current_night().read().state.hand_numbered(1).widow.chips
    assert f"buys the widow for {price}. You take {price} from the bank." in errands(kim)
    assert "Latest: The widow is up for sale entered by Kim" in kim.screen.text
    assert f"You take {price} from the bank." in kim.sheet("history").sheets


def test_an_errand_is_for_one_phone_and_outlasts_its_taps_a_restart_and_the_phone(room_of):
    room = room_of()
    alice, bob, carol = room.seat(ALICE, BOB, CAROL)
    carol.tap("fine", seat=BOB, to="0", chips=2)
    bob.tap("left", seat=BOB, count=1, heard=2**62)
    assert ["you hand Alice 2" in errands(phone) for phone in (alice, bob, carol)] == [False, True, False]
    spare = room_of("").phone()
    spare.tap("sit", seat=BOB)
    with RoomFile().changing() as saved:
        saved.invited["Bob"] = current_night().read().deal_id(1)
    spare.tap("sit", seat=BOB)
    assert "you hand Alice 2" in errands(spare)
    spare.tap(**spare.screen.offers("heard")[0])
    assert not errands(spare)


@pytest.mark.parametrize("is_done", [True, False])
def test_a_freed_seat_passes_on_only_the_errands_that_it_left_undone(room_of, is_done):
    alice, bob = room_of().seat(ALICE, BOB)
    bob.tap("fine", seat=ALICE, to="2", chips=3)
    for done in alice.look().offers("heard")[:is_done]:
        alice.tap(**done)
    bob.tap("free", seat=ALICE)
    assert ("Alice hands Carol 3" in errands(bob)) != is_done


def test_an_errand_for_someone_with_no_phone_stays_put_when_they_sit_down(room_of, michigan):
    alice = (room := room_of()).phone(ALICE)
    michigan("penalty carol bob 3")
    assert not errands(room.phone(CAROL)) and "Carol hands Bob 3" in errands(alice)


def test_a_later_errand_does_not_tick_off_the_result_below_it(room_of, michigan):
    alice, _, _ = room_of().seat(ALICE, BOB, CAROL)
    michigan.type("settle 3 0 2\npenalty alice carol 1")
    alice.tap(**alice.sees("you hand Carol 1").offers("heard")[0])
    michigan("settle 1 0 2")
    alice.sees("Hand 2 is over")
    assert "Hand 1: Pay Bob: you 3" in errands(alice) and "Carol 1" not in errands(alice)
    alice.tap(**alice.screen.offers("heard")[0])
    assert not errands(alice) and "Hand 2 is over" in alice.screen.text


def test_two_who_share_the_poker_pot_at_once_both_have_it(room_of):
    alice, bob, carol = room_of("new Alice Bob Carol --rules tripoley\nclaim poker alice").seat(
        ALICE, BOB, CAROL
    )
    sheets = {phone: phone.sheet("claim?hand=1&pot=poker") for phone in (bob, carol)}
    assert [phone.send(**sheet.taps[0], question=sheet.question)[0] for phone, sheet in sheets.items()] == [
        200,
        200,
    ]
    assert "won by you, Bob and Carol" in alice.look().html


def test_a_result_that_a_phone_never_left_becomes_an_errand(room_of, michigan):
    _, bob, carol = room_of().seat(ALICE, BOB, CAROL)
    michigan("settle 0 1 2")
    bob.sees("Hand 1 is over")
    assert not errands(bob) and bob.move_on()
    michigan("settle 0 3 4")
    carol.sees("You pay 4 chips")
    assert "Hand 1: Pay Alice: Bob 1, you 2." in errands(carol) and not errands(bob)


def test_carried_pots_are_an_errand_even_for_a_phone_that_comes_later(room_of):
    room = room_of("new Alice Bob Carol\nsettle 0 1 2\nend\nnew --again --carry")
    assert "They are put up by Alice 5, you 6, Carol 5." in errands(room.phone(BOB))


def test_the_credit_goes_to_whoever_did_it(room_of, michigan):
    alice, bob = room_of("new Alice Bob\nswap\njoin Dee").seat(ALICE, BOB)
    alice.tap("left", seat=ALICE, count=0)
    bob.tap("left", seat=BOB, count=1)
    assert "Dee sits down" in alice.look().text and "By Bob" not in alice.screen.text
    bob.tap("end")
    bob.begin_the_next()
    assert "Latest: The night begins begun by Bob" in alice.look().text


def test_where_only_the_lowest_card_may_be_led_it_says_so(room_of):
    phones = room_of("new Alice Bob Carol --rules tripoley --seed 1", deal=True).seat(ALICE, BOB, CAROL)
    phones[0].tap("advance")
    phones[0].tap("keep")
    (leader,) = (phone for phone in phones if phone.look().offers("lead"))
    assert "You lead your lowest card." in leader.screen.text


def test_alone_against_computers_the_end_says_who_won(room_of):
    kim = room_of("new Kim --computers 2 --computer-name Bolt\nadjust kim=-17 bolt=17\nend").phone(0)
    assert "Bolt wins, with +17." in kim.look().text
    assert "nothing to pay" not in kim.screen.text and "you 0" not in kim.screen.text


def test_a_refused_new_code_says_that_the_old_one_still_works(room_of, michigan):
    room_of()
    assert "the old address still works" in michigan.run("room --address 127.0.0.1 --new-code").text


# What no phone takes back


@pytest.mark.parametrize(("rules", "shows"), [("michigan", "lead"), ("tripoley", "keep")])
def test_what_showed_a_card_is_not_taken_back(room_of, michigan, rules, shows):
    phones = room_of(f"new Alice Bob Carol --rules {rules} --seed 1", deal=True).seat(ALICE, BOB, CAROL)
    phones[0].tap("advance")
    phones[0].tap("keep")
    if shows == "lead":
        assert takes_back(phones[0]) == ["Nobody takes the widow"]
        phones[1].tap(**phones[1].look().offers("lead")[0])
    assert not takes_back(phones[0]) and not phones[1].look().offers("take-back")
    assert "showed cards" in phones[1].refused("take-back", number=len(michigan.json("history")))


def test_who_deals_is_the_hosts_to_take_back(room_of):
    alice = room_of("new Alice Bob Carol\nset ante=2\nrename bob Rob", deal=True).phone(ALICE)
    assert not takes_back(alice) and "Only the host" in alice.refused("take-back", number=4)


def test_a_pass_of_an_earlier_hand_is_not_taken_back(room_of, michigan):
    alice, bob = room_of().seat(ALICE, BOB)
    alice.tap("offer")
    bob.tap("bid", seat=BOB, chips=2)
    bob.tap("bid", seat=CAROL, chips=0)
    assert "This goes: Carol passes. Bob buys the widow for 2." in bob.is_asked("take-back", number=4)
    michigan("settle 0 1 2")
    assert "Carol passes" not in takes_back(bob) and "Fix a hand" in bob.refused("take-back", number=4)


def test_a_yes_holds_only_for_what_it_was_told(room_of, michigan):
    alice = room_of("new Alice Bob Carol\nclaim ah bob").phone(ALICE)
    assert "K♣" not in alice.is_asked("misdeal")
    michigan("claim kc carol")
    status, said = alice.choose()
    assert status == 202 and "Something has changed" in said and "Carol takes K♣" in said
    assert alice.choose()[0] == 200 and not michigan.json("status")["open"]


def test_answering_for_another_gives_no_look_at_what_would_follow(room_of):
    alice, bob = room_of("new Alice Bob Carol --rules tripoley --seed 1", deal=True).seat(ALICE, BOB)
    alice.tap("advance")
    watching = alice.listen()
    watching.next_screen()
    asked = bob.is_asked("keep")
    watching.close()
    assert "Alice has their own phone on" in asked and "core" not in asked


def test_a_phone_from_last_week_gets_no_cards_without_a_yes(room_of, michigan):
    bob = (room := room_of()).phone(BOB)
    wait_until(lambda: not room.live.streams)
    michigan.type("end\nnew --again --name next")
    set_dealing(current_night(), True)
    michigan("lead")
    assert "card-" not in bob.sees("to let you into Bob's seat").html


# Asked first


def test_a_newcomer_with_a_players_name_is_asked(room_of):
    assert "Bob is at the table already" in room_of().phone().is_asked("join", name="bob")


def test_a_computer_plays_on_only_after_a_yes(room_of):
    alice, _ = room_of("new Alice Bob Carol --seed 1", deal=True).seat(ALICE, BOB)
    alice.tap("advance")
    assert "A computer plays on for Bob?" in alice.is_asked("stand-in", seat=BOB)


def test_replacing_what_another_said_for_a_third_is_asked_about(room_of):
    alice, bob = room_of().seat(ALICE, BOB)
    alice.tap("left", seat=CAROL, count=3)
    assert "Carol has 3 cards left" in bob.is_asked("left", seat=CAROL, count=4)


def test_a_third_who_ticks_off_a_payment_is_asked_while_the_payers_phone_is_on(room_of):
    alice, carol = room_of("new Alice Bob Carol --chip-value $1\nadjust alice=-2 bob=2\nend").seat(
        ALICE, CAROL
    )
    watching = alice.listen()
    watching.next_screen()
    asked = carol.is_asked(**carol.look().offers("paid")[0])
    watching.close()
    assert "Has Alice paid Bob" in asked


# Counted once


def test_a_claim_that_is_sent_again_is_not_refused_for_its_own_entry(room_of, michigan):
    bob = room_of().phone(BOB)
    claim = {"pot": "ah", "seats": [BOB], "id": "same", "question": bob.look().question}
    assert [bob.send("claim", **claim)[0] for _ in range(2)] == [200, 200] and michigan.nets() == [-8, 0, -4]


def test_a_line_that_is_like_the_one_just_paid_is_not_paid_by_an_old_tap(room_of, michigan):
    alice = room_of("new Alice Bob --chip-value $1\nadjust alice=-2 bob=2\nend").phone(ALICE)
    old = alice.screen.offers("paid")[0]
    michigan.type("paid alice bob\nadjust alice=-2 bob=2")
    assert "recorded already" in alice.refused(**old) and michigan.json("report")["payments"]


# A way on


def test_the_night_can_be_ended_after_a_stray_tap(room_of, michigan):
    alice, bob = room_of("new Alice Bob Carol\nsettle 0 1 2").seat(ALICE, BOB)
    bob.tap("claim", pot="ah", seats=[BOB])
    assert "This goes: Bob takes A♥." in alice.is_asked(**alice.sheet("menu").offers("end")[0])
    alice.choose()
    assert michigan.json("status")["ended"] and "you put 8 on A♥" in errands(bob)
    assert "everyone takes its antes back" in errands(bob) and "deals again" not in bob.screen.text


def test_a_skipped_hand_is_filled_in_from_the_top(room_of, michigan):
    alice = room_of("new Alice Bob Carol\nskip").phone(ALICE)
    values = {"pot:ah": "2"}
    assert alice.tap("fix", hand=1, values=values, trial=True).endswith("cards left for you, Bob and Carol.")
    values |= {"left:0": "0", "left:1": "1", "left:2": "2"}
    assert alice.tap("fix", hand=1, values=values, trial=True).startswith("Scores: you 0 → -5")


def test_the_count_carries_on_after_a_skipped_hand(room_of, michigan):
    alice = room_of("new Alice Bob --chips 50\nskip").phone(ALICE)
    pots = dict.fromkeys(("ah", "kc", "qd", "js"), 3)
    assert "No likely slip" in alice.is_asked("count", stacks={0: 45, 1: 43}, pots=pots)
    assert alice.choose()[0] == 200 and michigan.nets() == [-5, -7] and not errands(alice)


@pytest.mark.parametrize("lines", ["", "\nclaim ah bob\nmisdeal"])
def test_antes_on_the_table_are_no_difference(room_of, michigan, lines):
    alice = room_of(f"new Alice Bob --chips 50{lines}").phone(ALICE)
    pots = dict.fromkeys(("ah", "kc", "qd", "js"), 3)
    assert "The count is right" in alice.is_asked("count", stacks={0: 42, 1: 46}, pots=pots)
    if lines:
        assert 'value="42"' in alice.sheet("count").html
        alice.is_asked("count", stacks={0: 41, 1: 47}, pots=pots)
        assert alice.choose()[0] == 200 and michigan.nets() == [-1, 1]


def test_a_count_with_less_than_the_ante_on_a_pot_is_refused(room_of):
    alice = room_of("new Alice Bob --chips 50\nclaim ah bob\nmisdeal").phone(ALICE)
    pots = {"ah": 0, "kc": 3, "qd": 3, "js": 3}
    assert "A♥ has less than this hand's ante" in alice.refused("count", stacks={0: 42, 1: 49}, pots=pots)


def test_no_chip_moves_for_a_guess_that_explains_a_count(room_of, michigan):
    alice, bob = room_of("new Alice Bob --chips 50\nsettle 0 1").seat(ALICE, BOB)
    pots = {"ah": 3, "kc": 3, "qd": 0, "js": 3}
    assert "Bob took Q♦" in alice.is_asked("count", stacks={0: 43, 1: 48}, pots=pots)
    assert alice.choose()[0] == 200 and michigan.nets() == [-7, -2] and not errands(bob)


def test_a_bet_goes_in_without_the_part_that_another_has_entered(room_of, michigan):
    alice, bob = room_of("new Alice Bob Carol --rules tripoley").seat(ALICE, BOB)
    alice.tap("bet", amounts={ALICE: 2, CAROL: 2})
    assert "No, enter only Bob 2" in bob.is_asked("bet", amounts={BOB: 2, CAROL: 2})
    assert bob.choose(1)[0] == 200 and michigan.nets() == [-11, -11, -11]


def test_an_errand_says_so_once_its_entry_has_gone(room_of, michigan):
    alice, bob = room_of().seat(ALICE, BOB)
    michigan.type("auction bob 3\nmisdeal")
    bob.sees("misdeal")
    assert "You pay Alice 3. That no longer stands" in errands(bob)
    assert "you hand Bob 3. Put back only what was really moved" in errands(alice)


def test_a_count_is_not_compared_with_figures_that_have_changed_under_it(room_of, michigan):
    alice = room_of("new Alice Bob --chips 50").phone(ALICE)
    michigan("rebuy bob 20")
    status, said = alice.send("count", stacks={0: 50, 1: 50}, pots=dict.fromkeys(("ah", "kc", "qd", "js"), 0))
    assert status == 409 and "Bob takes 20 from the box" in said


def test_the_way_on_is_offered_only_after_the_wait(room_of, monkeypatch):
    monkeypatch.setattr("michigan_cli.night.phones.PATIENCE_SECONDS", 10**6)
    room = room_of("new Alice Bob Carol --seed 1", deal=True)
    alice, bob = room.seat(ALICE, BOB)
    alice.tap("advance")
    alice.tap("keep")
    assert not alice.look().offers("stand-in")
    with patch("michigan_cli.room.keeper._now", return_value=2**62):
        assert alice.sees("Bob has not answered").offers("stand-in") and not bob.look().offers("stand-in")


def test_the_table_waits_for_a_silent_phone_that_went_out(room_of, monkeypatch):
    monkeypatch.setattr("michigan_cli.night.phones.PATIENCE_SECONDS", 0)
    alice, _ = room_of("new Alice Bob").seat(ALICE, BOB)
    alice.tap("left", seat=ALICE, count=3)
    assert "Bob has not answered" in alice.screen.text and alice.screen.offers("left")[0]["seat"] == BOB


def test_the_hosts_undo_of_a_stand_ins_lead_is_not_played_again(room_of, michigan):
    alice, _, _ = room_of("new Alice Bob Carol --seed 1 --level longest", deal=True).seat(ALICE, BOB, CAROL)
    for do in ("advance", "keep"):
        alice.tap(do)
    alice.tap("stand-in", seat=BOB)
    michigan("undo")
    assert "taken back by the host" in alice.sees("taken back").text and current_night().phase().seats == [
        BOB
    ]


def test_a_damaged_cash_book_does_not_stop_the_game(room_of, michigan):
    alice, carol = room_of("new Alice Bob Carol --chip-value $1\nsettle 0 1 2").seat(ALICE, CAROL)
    (michigan.home / "payments.json").write_text("{", encoding="utf-8")
    carol.tap("leave", seat=CAROL)
    assert "The cash book cannot be read" in carol.screen.text and alice.look().offers("left")


# The room's own file


def test_a_tap_that_went_in_is_not_called_refused_if_the_rooms_file_cannot_be_written(room_of, michigan):
    alice = room_of("new Alice Bob --chip-value $1\nsettle 0 1\nend").phone(ALICE)
    with patch.object(RoomFile, "_write", side_effect=Refusal("The disk is full.", "Make room.")):
        assert alice.send(**alice.screen.offers("paid")[0])[0] == 200
        assert "disk is full" in alice.refused("free", seat=ALICE)
    assert michigan.json("report")["payments"] == []


def test_a_repeat_of_a_payment_after_its_taking_back_records_nothing(room_of, michigan):
    alice = room_of("new Alice Bob --chip-value $1\nsettle 0 1\nend").phone(ALICE)
    paid = alice.screen.offers("paid")[0] | {"id": "same"}
    alice.tap(**paid)
    michigan("undo")
    assert alice.send(**paid)[0] == 200 and michigan.json("report")["payments"]


def test_the_address_and_seats_of_the_last_release_still_hold(michigan):
    seats = {"digest": ["Ann", "key", 0, 3]}
    saved = {
        "code": "abcd2345",
        "port": 8052,
        "url": "",
        "night": "key",
        "seats": seats,
        "log": ["Ann has sat down."],
    }
    (path := RoomFile().path).parent.mkdir(parents=True)
    path.write_text(
        json.dumps(saved | {"asks": {}, "invited": {}, "stand_ins": {}, "before": ""}), encoding="utf-8"
    )
    assert (RoomFile().read().code, RoomFile().read().seats["digest"].name) == ("abcd2345", "Ann")
