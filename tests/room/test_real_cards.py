"""Keeping score from the phones. The figures are worked out by hand."""

import re

from tests.support.phones import ALICE, BOB, CAROL, DAN


def count(phones, *left):
    for phone, cards in zip(phones, left, strict=True):
        phone.tap("left", seat=phone.seat, count=cards)


def seats_offered(phone, do):
    return list(dict.fromkeys(tap["seat"] for tap in phone.look().offers(do)))


def test_a_phone_shows_the_pots_the_scores_the_dealer_and_its_ante(room_of):
    alice, bob = room_of("new Alice Bob Carol\nclaim qd alice\nsettle 2 0 3").seat(ALICE, BOB)
    screen = alice.look()
    assert 'aria-label="Claim ace of hearts, 8 chips"' in screen.html
    assert 'aria-label="Claim queen of diamonds, 4 chips"' in screen.html
    assert "Alice -6 Bob D +1 Carol -7" in screen.text
    assert "Bob deals. Ante 1 on each boodle, Bob 2." in screen.text
    assert "You deal. Ante 1 on each boodle, you 2." in bob.look().text


def test_the_hand_settles_when_all_have_counted_and_each_phone_says_what_to_pay(room_of, michigan):
    alice, bob, carol = room_of().seat(ALICE, BOB, CAROL)
    carol.tap("claim", pot="qd", seats=[CAROL])
    assert "Carol takes 4 from Q♦" in bob.look().text
    assert {tap["pot"] for tap in bob.screen.offers("claim")} == {"ah", "kc", "js"}
    count([alice, bob], 2, 0)
    assert bob.refused("claim", pot="qd", seats=[BOB]).endswith("If that is wrong, tap the pot again.")
    assert "Waiting for Carol to count." in alice.look().text
    assert "Only one player goes out" in carol.refused("left", seat=CAROL, count=0)
    count([alice, carol], 1, 3)
    assert "You pay 1 chip to Bob" in alice.look().text
    assert "You take 4 chips" in bob.look().text
    assert "You pay 3 chips to Bob" in carol.look().text
    assert michigan.nets() == [-9, 0, -3]


def test_the_widow_goes_by_rising_bids(room_of, michigan):
    alice, bob, carol = room_of().seat(ALICE, BOB, CAROL)
    assert not bob.look().offers("offer")
    alice.tap("offer")
    assert "Answer for someone else" in alice.screen.text
    bob.tap("bid", seat=BOB, chips=2)
    assert [tap.get("chips") for tap in carol.look().offers("bid")] == [0, 3, 4, 5]
    assert "The standing bid is 2" in carol.refused("bid", seat=CAROL, chips=2)
    carol.tap("bid", seat=CAROL, chips=3)
    bob.tap("bid", seat=BOB, chips=0)
    assert "You pay Alice 3" in carol.look().text
    assert michigan.nets() == [-5, -4, -7]


def test_the_dealer_can_close_the_bidding(room_of, michigan):
    alice, bob, _ = room_of().seat(ALICE, BOB, CAROL)
    alice.tap("offer")
    bob.tap("bid", seat=BOB, chips=2)
    assert not bob.screen.offers("sell")
    alice.tap("sell")
    assert michigan.nets() == [-6, -6, -4]


def test_one_keypad_turns_to_each_seat_with_no_phone_and_can_answer_for_any(room_of):
    room = room_of("new Alice Bob Carol Dan")
    alice, _ = room.seat(ALICE, BOB)
    assert alice.look().html.count('class="pad"') == 1
    for seat, cards in ((ALICE, 0), (CAROL, 3), (DAN, 2)):
        assert seats_offered(alice, "left") == [seat]
        alice.tap("left", seat=seat, count=cards)
    assert "Dan has 2 cards left entered by Alice" in alice.screen.text
    assert "me: out Bob Carol: 3 Dan: 2" in alice.screen.text
    alice.tap("left", seat=BOB, count=1)
    assert "You take 6 chips" in alice.screen.text


def test_one_phone_keeps_a_whole_night(room_of, michigan):
    bob = room_of("new Alice Bob Carol --chip-value $0.25").phone(BOB)
    bob.tap("swap")
    bob.tap("claim", pot="ah", seats=[CAROL])
    assert "Hand 1 has begun, so it is thrown in" in bob.is_asked("end")
    for seat, cards in enumerate((2, 1, 0)):
        bob.tap("left", seat=seat, count=cards)
    assert "To pay: Alice 2, you 1." in bob.screen.text
    bob.move_on()
    bob.tap("end")
    assert "You pay Carol 1 chip ($0.25) It is paid Alice pays Carol 6 chips ($1.50)" in bob.screen.text
    assert 'href="report"' in bob.screen.html
    way_back, report = re.compile("<nav>.*Back to the table</a></nav>"), bob.read("report").text
    assert way_back.search(report) and way_back.sub("", report) == michigan("report --format html").out


def test_each_seat_places_its_own_stake(room_of, michigan):
    alice, bob = room_of("new Alice Bob Carol --rules british").seat(ALICE, BOB)
    assert not alice.look().offers("claim")
    assert seats_offered(bob, "stake") == [BOB] and bob.screen.html.count('class="picks"') == 1
    alice.refused("stake", seat=ALICE, amounts={"ah": 2})
    for phone, seat, pot in ((alice, ALICE, "ah"), (bob, BOB, "ah"), (bob, CAROL, "js")):
        phone.tap("stake", seat=seat, amounts={pot: 1})
    alice.tap("claim", pot="ah", seats=[ALICE])
    assert {tap["count"] for tap in bob.look().offers("left")} == {0}
    bob.tap("left", seat=BOB, count=0)
    assert "You take 3 from the kitty" in bob.screen.text
    assert michigan.nets() == [0, 1, -2]


def test_bets_and_shared_pots(room_of, michigan):
    phones = alice, bob, carol = room_of("new Alice Bob Carol --rules tripoley").seat(ALICE, BOB, CAROL)
    alice.tap("bet", amounts={ALICE: 2})
    bob.tap("bet", amounts={BOB: 2})
    bob.tap("claim", pot="poker", seats=[ALICE, BOB])
    carol.tap("claim", pot="kh+qh", seats=[CAROL])
    assert "won by Alice and you" in bob.look().html and "Bet on the poker" not in bob.screen.text
    assert "Carol takes 9 from K♥+Q♥, K♥ and Q♥" in bob.screen.text
    assert "cannot be shared" in bob.refused("claim", pot="ah", seats=[ALICE, BOB])
    count(phones, 0, 1, 2)
    assert michigan.nets() == [-9 - 2 + 3 + 3 + 3, -9 - 2 + 3 - 1, -9 + 9 - 2]
    assert michigan.json("status")["pots"]["poker"] == 1
    assert "Ante -9 Bets -2 Pots won +3 Cards left -1 This hand in all -9" in bob.look().text


def test_a_second_holder_of_the_run_shares_it(room_of, michigan):
    alice, bob, carol = room_of("new Alice Bob Carol --rules tripoley --set won-by=holding").seat(0, 1, 2)
    alice.tap("claim", pot="8-9-10", seats=[ALICE])
    assert bob.send("claim", pot="8-9-10", seats=[BOB])[0] == 200  # from a screen on which it was free
    sheet = carol.sheet(next(name for name in carol.look().opens if "8-9-10" in name))
    carol.tap(**sheet.taps[0])
    assert "I share it" in sheet.sheets and michigan.nets() == [-8, -8, -8]


def test_a_player_takes_back_their_own_last_tap_and_everyone_sees_it(room_of, michigan):
    alice, bob, carol = room_of().seat(ALICE, BOB, CAROL)
    alice.tap("claim", pot="ah", seats=[ALICE])
    bob.tap("claim", pot="qd", seats=[BOB])
    assert not carol.look().offers("take-back")
    assert 'id="take-back"' in bob.screen.html and 'id="take-back"' not in alice.look().html
    assert "Take back: Alice takes A♥" in alice.sheet("menu").sheets
    (own,) = alice.sheet("menu").offers("take-back")
    alice.take_back()
    assert "taken back: Alice takes A♥." in alice.screen.text and "you put 4 on A♥" in alice.screen.text
    assert "already taken back" in carol.refused(**own)
    assert "Alice puts 4 on A♥. By Alice." in carol.screen.text
    assert "Alice takes A♥ taken back by Alice" in carol.screen.text
    assert "Bob takes Q♦ entered by Bob" in carol.sheet("history").sheets
    assert michigan.nets() == [-8, 0, -4]


def test_taking_back_a_count_opens_the_hand_again_until_the_next_one_has_begun(room_of, michigan):
    phones = alice, bob, _ = room_of().seat(ALICE, BOB, CAROL)
    count(phones, 2, 0, 3)
    alice.take_back()
    assert "Waiting for Alice to count." in bob.look().text
    assert "Latest: Alice has 2 cards left taken back" in bob.screen.text
    count([alice], 5)
    assert michigan.nets() == [-13, 4, -7]
    bob.move_on()
    bob.tap("swap")
    assert not alice.sheet("menu").offers("take-back")
