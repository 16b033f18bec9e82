"""Computer seats, and tables with no pack."""

import re

from michigan_cli.game.cards import BY_CODE, code, each, spelled_cards
from tests.support.phones import ALICE, BOB, current_night, plain

WITH_A_COMPUTER = "new Alice Bob --computers 1 --level longest --seed 5"
ALICES, BOBS = "4qh 89c 67d 456789ts", "23678h 2tc 89td jqks"


def codes(cards):
    return [code(card) for card in spelled_cards(cards)]


def hand_shown(phone):
    return re.findall(r'id="card-(..)"', phone.look().html)


def leads(phone):
    return [tap["card"] for tap in phone.look().offers("lead")]


def play_out(*phones):
    while "is over" not in phones[0].look().text:
        leader = next(phone for phone in phones if leads(phone))
        leader.tap(**leader.screen.offers("lead")[0])


def test_everyone_taps_in_a_hand_at_the_same_time(room_of):
    alice, bob = room_of(WITH_A_COMPUTER).seat(ALICE, BOB)
    assert "Deal Bob 13, you 13, widow 13; put the rest away unseen." in alice.look().text
    assert alice.screen.html.count('name="cards"') == 52
    assert bob.send("holds", seat=BOB, cards=codes(BOBS))[0] == 200
    assert "Waiting for the cards of Alice." in bob.screen.text
    status, said = alice.send("holds", seat=ALICE, cards=[*codes(ALICES)[1:], "2h"])
    assert status == 409 and said.startswith("One of those cards was already named in another hand.")
    assert alice.send("holds", seat=ALICE, cards=codes(ALICES))[0] == 200
    assert set(hand_shown(alice)) == set(codes(ALICES))


def test_no_phone_names_another_seats_cards_even_if_it_has_no_phone(room_of, michigan):
    alice = room_of(WITH_A_COMPUTER).phone(ALICE)
    assert "Only Bob knows" in alice.refused("holds", seat=BOB, cards=codes(BOBS))
    assert "Only " in alice.refused("holds", seat=2, cards=codes(BOBS))
    michigan.type(f"holds alice {ALICES}\nholds bob {BOBS}\nkeep")
    assert not alice.sees("Bob has no phone").offers("lead")
    assert "Only Bob knows" in alice.refused("lead", seat=BOB, card="2h")


def test_only_legal_leads_can_be_tapped_and_the_run_is_called_on_every_screen(room_of):
    room = room_of(f"{WITH_A_COMPUTER}\nholds alice {ALICES}\nholds bob {BOBS}\nkeep")
    alice, bob = room.seat(ALICE, BOB)
    assert (leads(alice), leads(bob)) == ([], ["2c", "8d", "2h", "js"])
    assert bob.screen.text.count("▲ lead") == bob.screen.html.count('class="held legal"') == 4
    assert "not a legal lead" in bob.refused("lead", seat=BOB, card="3h")
    assert "Bob's lead" in alice.refused("lead", seat=ALICE, card="4h")
    bob.tap("lead", seat=BOB, card="2h")
    screens = alice.look(), bob.look(), room.phone().look(board=True)
    assert [re.findall(r'data-call="([^"]+)"', plain(screen.html))[:3] for screen in screens] == [
        ["Bob, 2♥", "Bob, 3♥", "You, 4♥"],
        ["You, 2♥", "You, 3♥", "Alice, 4♥"],
        ["Bob, 2♥", "Bob, 3♥", "Alice, 4♥"],
    ]
    assert "Bob leads 2♥ entered by Bob" in alice.sheet("history").sheets


def test_a_wrong_card_can_be_put_right(room_of):
    bob = room_of(f"{WITH_A_COMPUTER}\nholds alice {ALICES}\nholds bob {BOBS}\nkeep").phone(BOB)
    assert "I tapped a wrong card" in bob.sheet("menu").sheets
    assert bob.sheet("cards").html.count(" checked") == 13
    bob.tap("holds", seat=BOB, cards=codes(BOBS.replace("2tc", "3tc")))
    assert leads(bob)[0] == "3c"


def test_a_correction_tells_each_phone_which_cards_to_take_up_and_lay_down(room_of):
    room = room_of(f"{WITH_A_COMPUTER}\nholds alice {ALICES}\nholds bob {BOBS}\nkeep\nlead 2h")
    alice, bob = room.seat(ALICE, BOB)
    alice.tap("holds", seat=ALICE, cards=codes(ALICES.replace("4qh", "5qh")))
    assert "You take up" not in alice.screen.text  # she never held the 4♥
    bob.tap("holds", seat=BOB, cards=codes(BOBS.replace("23678h", "34678h")))
    assert "You take up 3♥" in bob.screen.text
    assert "Bob takes up 3♥" in alice.look().text


def test_a_hand_that_is_a_card_short_is_kept_for_its_own_phone_alone(room_of):
    room = room_of(WITH_A_COMPUTER)
    alice, bob = room.seat(ALICE, BOB)
    alice.tap("holds", seat=ALICE, cards=codes(ALICES)[1:])
    assert "Your hand is kept, and is 1 card short." in alice.screen.text and "CARD" not in alice.screen.text
    assert (alice.screen.html.count(" checked"), bob.look().html.count(" checked")) == (12, 0)
    alice.tap("free", seat=ALICE)
    alice.tap("sit", seat=ALICE)
    assert "Ask another player" in alice.screen.text


def test_the_picker_follows_the_house_rules_and_marks_a_computer(room_of):
    alice = room_of(f"{WITH_A_COMPUTER} --set ace=low --set without=2").phone(ALICE)
    offered = re.findall(r'name="cards" value="(..)"', alice.look().html)
    rules = current_night().view().rules
    assert offered[0] == "ac" and sum(map(BY_CODE.get, offered)) == rules.pack and len(offered) < 52
    assert alice.screen.html.count('aria-label="computer"') == 1


def test_whoever_takes_the_real_widow_taps_it_in(room_of):
    alice = room_of(f"{WITH_A_COMPUTER}\nholds alice {ALICES}\nholds bob {BOBS}").phone(ALICE)
    alice.tap("swap")
    assert "pick up the widow" in alice.screen.text and alice.screen.needs["holds"] == 13
    alice.tap("holds", seat=ALICE, cards=codes("59h 34567c 2345d 23s"))
    assert "You took the widow." in alice.screen.text and "Bob leads any suit." in alice.screen.text


def test_the_program_deals_and_each_phone_sees_its_own_sorted_hand(room_of, michigan):
    alice, bob = room_of("new Alice Bob --level longest --seed 5", deal=True).seat(ALICE, BOB)
    assert "Here the program deals" in alice.refused("holds", seat=ALICE, cards=codes(ALICES))
    bob.tap("advance")
    dealt = current_night().read().state.hand.cards
    assert len(dealt) == 4
    for phone in (alice, bob):
        assert [BY_CODE[card] for card in hand_shown(phone)] == each(dealt[phone.seat])
    assert alice.read("review-1").status_code == 409
    alice.tap("keep")
    play_out(alice, bob)
    assert 'href="review-1"' in alice.look().html
    review = alice.read("review-1").text
    assert "The widow: you chose keep" in review and review.count('class="spread"') == 5
    assert "Deal hand 2" in bob.look().text and michigan.json("report")["hands_played"] == 1


def test_a_deal_or_a_widow_that_was_seen_cannot_be_taken_back(room_of, michigan):
    alice = room_of("new Alice Bob --level longest", deal=True).phone(ALICE)
    for do in ("advance", "swap"):
        number = len(michigan.json("history")) + 1
        alice.tap(do)
        assert not alice.screen.offers("take-back")
        assert "showed cards" in alice.refused("take-back", number=number)


def test_people_bid_against_the_computers_and_nobody_can_close_that_auction(room_of):
    alice, bob = room_of("new Alice Bob --level longest", deal=True).seat(ALICE, BOB)
    alice.tap("advance")
    alice.tap("offer")
    alice.refused("sell")
    alice.refused("keep")
    before = hand_shown(bob)
    bob.tap("bid", seat=BOB, chips=2)
    assert "You bought the widow for 2" in bob.screen.text
    assert not set(before) & set(hand_shown(bob))
