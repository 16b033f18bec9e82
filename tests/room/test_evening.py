"""After a hand, after a slip and after the night: what the host could do, any seated phone can."""

import shutil

import pytest

from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.pots import spelled_pot
from michigan_cli.night.news import Phoned
from michigan_cli.wording.notices import Onlooker, Telling
from michigan_cli.wording.voice import Voice
from tests.support.nights import ROOT
from tests.support.phones import ALICE, BOB, CAROL, current_night, plain, wait_until

ENDED = "new Alice Bob Carol --chip-value $1 --name friday\nclaim ah bob\nsettle 2 0 3\nend"


@pytest.fixture
def after_a_hand(room_of):
    phones = room_of("new Alice Bob Carol --chips 50").seat(ALICE, BOB, CAROL)
    for phone, cards in zip(phones, (2, 0, 3), strict=True):
        phone.tap("left", seat=phone.seat, count=cards)
    return phones


def test_a_result_stays_until_that_phone_moves_on(after_a_hand):
    alice, bob, carol = after_a_hand
    assert bob.move_on().text.startswith("Hand 2 Bob ")
    bob.tap("swap")
    assert (
        alice.open().look().text.startswith("Hand 1 is over")
        and "You pay 2 chips to Bob" in alice.screen.text
    )
    assert "Ante -8 Cards left -2 This hand in all -10" in alice.screen.text
    assert "Bob deals. Ante 1" in carol.move_on().text


def test_a_tap_on_the_result_corrects_that_hand_though_the_next_has_begun(after_a_hand, michigan):
    alice, bob, carol = after_a_hand
    bob.move_on()
    bob.tap("claim", pot="qd", seats=[BOB])
    assert "for which hand?" in alice.is_asked("pot", hand=1, pot="qd", at_once=True)
    assert "Scores: you -14 → -10, Bob +1 → -3." in alice.choose(1)[1]
    alice.choose()
    assert "Pots won +4" in alice.screen.text
    assert "Hand 1 corrected: Alice takes Q♦." in carol.look().text
    assert "Bob hands you 4" in alice.screen.text and "you hand Alice 4. By Alice." in bob.look().text
    carol.tap("recount", hand=1, seat=CAROL, count=5)
    assert "You pay 5 chips to Bob" in carol.screen.text and "Carol hands Bob 2" in alice.look().text
    assert "Alice already took Q♦ in hand 1" in carol.refused("claim", pot="qd", seats=[CAROL])
    assert michigan.nets() == [-8 - 2 + 4 - 4, -4 + 7 - 8 + 4, -4 - 5 - 4]


def test_a_tap_that_arrives_just_after_the_hand_settled_goes_into_it(room_of, michigan):
    bob = room_of().phone(BOB)
    michigan("settle 0 1 2")
    assert bob.send("claim", pot="qd", seats=[BOB])[0] == 200
    assert michigan.nets() == [-5, -1, -6] and not michigan.json("status")["open"]


def test_any_hand_is_fixed_in_the_form_and_tried_out_first(after_a_hand, michigan):
    alice, bob, _ = after_a_hand
    michigan("settle 0 1 1")
    sheet = alice.sheet("fix?hand=1")
    assert all(f'name="{key}"' in sheet.html for key in ("dealer", "widow", "price", "pot:ah", "left:2"))
    fix, before = (
        {"hand": 1, "values": {"price": 3, "widow": "4", "pot:ah": "2", "left:2": "1"}},
        michigan.nets(),
    )
    assert "Scores: you " in alice.tap("fix", **fix, trial=True) and michigan.nets() == before
    alice.tap("fix", **fix)
    assert [now - was for now, was in zip(michigan.nets(), before, strict=True)] == [3, 4 - 2, -3 + 2]
    assert "Nothing was changed" in alice.refused("fix", **fix)
    bob.tap(**bob.sheet("history").offers("take-back")[0])
    assert michigan.nets() == before


@pytest.mark.parametrize(
    ("tap", "typed", "told"),
    [
        ({"do": "fine", "seat": BOB, "to": "0", "chips": 2}, "penalty bob alice 2", "you hand Alice 2"),
        ({"do": "fine", "seat": BOB, "to": "all", "chips": 1}, "penalty bob all 1", "Carol 1"),
        ({"do": "fine", "seat": BOB, "to": "qd", "chips": 2}, "penalty bob qd 2", "you put 2 on Q♦"),
        ({"do": "rebuy", "seat": BOB, "chips": 20}, "rebuy bob 20", "Bob takes 20 from the box"),
        ({"do": "skip"}, "skip", "Skipped"),
        ({"do": "drop", "hand": 1}, "drop 1", "Hand 1 is dropped"),
        ({"do": "missing", "hand": 1}, "skip --hand 1", "A hand goes in as hand 1"),
        ({"do": "adjust", "seat": BOB, "to": ALICE, "chips": 2}, "adjust bob=-2 alice=2", "you -2"),
        ({"do": "adjust", "seat": "qd", "to": BOB, "chips": 2}, "adjust bob=2 qd=-2", "you +2"),
        ({"do": "rebuy", "seat": BOB, "chips": 1, "way": "back"}, "rebuy bob -1", "Bob returns 1"),
        ({"do": "join", "name": "Dee"}, "join Dee", "Dee sits down"),
        ({"do": "leave", "seat": CAROL}, "leave carol", "Carol leaves"),
    ],
    ids=lambda value: value["do"] if isinstance(value, dict) else "",
)
def test_a_phone_does_what_the_host_would_type_and_another_takes_it_back(room_of, michigan, tap, typed, told):
    alice, bob = room_of("new Alice Bob Carol --chips 50\nsettle 2 0 3").seat(ALICE, BOB)
    before = michigan.json("status")
    alice.tap(**tap)
    tapped = michigan.json("status")
    assert told in bob.look().text and "By Alice." in bob.screen.text and tapped != before
    bob.tap(**bob.sheet("history").offers("take-back")[0])
    assert michigan.json("status") == before
    michigan(typed)
    assert michigan.json("status") == tapped


def test_a_misdeal_from_a_phone_says_how_the_chips_go_back(room_of, michigan):
    alice, bob = room_of("new Alice Bob Carol\nclaim qd bob").seat(ALICE, BOB)
    alice.tap(**alice.sheet("menu").offers("misdeal")[0])
    assert "you put 4 on Q♦" in bob.look().text and not michigan.json("status")["open"]


def test_a_wrong_bid_is_taken_back_even_after_it_has_bought_the_widow(room_of, michigan):
    alice, bob, carol = room_of().seat(ALICE, BOB, CAROL)
    alice.tap("offer")
    bob.tap("bid", seat=BOB, chips=20)
    carol.tap("bid", seat=CAROL, chips=0)
    bob.tap(**bob.sheet("history").offers("take-back")[1])
    assert "The widow is up for sale" in bob.screen.text and michigan.nets() == [-8, -4, -4]


def test_a_message_goes_to_the_phones_that_it_is_for(room_of):
    alice, bob, carol = room_of("new Alice Bob Carol --chips 12 --rules tripoley").seat(ALICE, BOB, CAROL)
    alice.tap("bet", amounts={BOB: 9})
    assert "stack goes down" in bob.look().text and "stack goes down" not in alice.screen.text
    for phone, cards in ((alice, 0), (bob, 1), (carol, 1)):
        phone.tap("left", seat=phone.seat, count=cards)
    assert all("Nobody claimed the poker pot" in phone.look().text for phone in (alice, bob, carol))
    assert "Too few chips to ante" in bob.move_on().text


def test_the_hosts_corrections_are_announced_and_only_an_errand_outstays_a_hand(room_of, michigan):
    _, bob = room_of().seat(ALICE, BOB)
    michigan.type("penalty bob alice 2\nundo")
    assert "you hand Alice 2" in bob.sees("Alice hands you 2. By the host.").text
    bob.tap(**bob.screen.offers("heard")[0])
    michigan.type("penalty alice bob 3\npenalty bob carol 4")
    assert "Alice pays you 3" in bob.sees("you hand Carol 4").text
    michigan("settle 0 1 1")
    assert "Fines -1" in bob.sees("Hand 1 is over").text
    michigan("settle 0 2 2")
    assert "Alice pays you" not in bob.sees("Hand 2 is over").text and "you hand Carol 4" in bob.screen.text
    michigan("drop 1")
    bob.sees("Latest: The hand that was number 1 is dropped")


def test_an_effect_that_no_screen_knows_is_announced(room_of):
    (room := room_of("new Alice Bob Carol\nswap")).phone(BOB)
    sight = room.live.snapshot.sight
    cast, transfers = current_night().view().cast, (fx.Transfer("fine", BOB, spelled_pot("qd"), 2),)
    nobody = Onlooker(None, [], 0, 0, 0, None)
    for effect in (fx.ChipsMoved(transfers), fx.Entered(e.Dealer(BOB), transfers)):
        done = sight.news[-1]._replace(outcome=fx.Outcome([effect], cast, 1))
        telling = Telling(sight._replace(news=(done,)), Voice(cast, BOB), [Phoned(BOB, 0)])
        (errand,), (notice,) = telling.errands(Onlooker(BOB, [], 0, 0, 0, None)), telling.notices(nobody)
        assert all("put 2 on Q♦" in plain(one.lines[-1].text) for one in (errand, notice))


def test_a_payment_is_recorded_and_taken_back_by_name(room_of, michigan):
    alice, bob = room_of(ENDED).seat(ALICE, BOB)
    due = michigan.json("report")["payments"]
    paid = alice.look().offers("paid")[0]
    alice.tap(**paid)
    assert "recorded by Alice" in bob.look().text and len(michigan.json("report")["payments"]) == len(due) - 1
    assert "--" not in bob.refused(**paid)
    bob.tap(**bob.sheet("payments").offers("unpay")[0])
    assert "taken back by Bob" in alice.look().text and michigan.json("report")["payments"] == due


def test_the_computers_share_is_explained(room_of):
    alice = room_of("new Alice Bob --computers 1").phone(ALICE)
    (computer,) = current_night().view().cast.computers
    alice.tap("adjust", seat=ALICE, to=computer, chips=4)
    alice.tap("end")
    assert "Computers hold no money, so the people at the table share their +4" in alice.screen.text


def test_a_phone_begins_the_next_night_and_can_take_that_back(room_of, michigan):
    room = room_of(ENDED)
    alice, bob = room.seat(ALICE, BOB)
    alice.begin_the_next()
    assert bob.look().text.startswith("Hand 1 Bob ") and "Alice has begun a new night" in bob.screen.text
    assert len(michigan.json("nights")) == 2 and "has not ended" in bob.refused("begin", who=["Bob", "Carol"])
    bob.tap(**bob.sheet("menu").offers("night-back")[0])
    assert alice.look().text.startswith("The night is over Alice ") and len(michigan.json("nights")) == 1


def test_the_next_night_can_begin_with_the_pots_that_were_left(room_of, michigan):
    alice = room_of(ENDED).phone(ALICE)
    alice.begin_the_next(carry=["yes"])
    assert (
        "Claim king of clubs, 8 chips" in alice.screen.html and "Claim ace of hearts, 4" in alice.screen.html
    )


def test_the_rule_book_is_two_taps_from_any_screen_and_answers_a_question(room_of):
    room = room_of("new Alice Bob Carol --set widow-owner=left")
    bob = room.phone(BOB)
    assert "rules" in room.phone().look().opens and "rules" in bob.sheet("menu").opens
    assert bob.sheet("rules").html.count("<details") == 18
    answer = bob.sheet("rules?question=can the dealer bid on the <i>dummy").html
    assert (
        "May the dealer bid for the widow?</h3>" in answer and "<strong>Yes.</strong> At this table" in answer
    )
    assert "<i>" not in answer and "michigan " not in answer
    unsure = bob.sheet("rules?question=what about the ace").html
    assert "The nearest" in unsure and 'class="ruling"' not in unsure and "<details open>" not in unsure
    assert "<details open><summary>The widow" in bob.sheet("rules?question=widow").html
    assert "ante=1" in bob.sheet("rules?question=how do we change the ante").html
    assert "nothing on that" in bob.sheet("rules?question=zzzz").sheets


def test_phones_follow_the_widows_owner_and_an_ante_for_each_pot(room_of, michigan):
    alice, bob = room_of("new Alice Bob Carol --set widow-owner=left --set ante=1,2,3,4").seat(ALICE, BOB)
    assert bob.look().offers("swap") and not alice.look().offers("swap")
    assert "Claim jack of spades" in bob.screen.html and "4 on J♠" in bob.screen.text
    bob.tap("swap")
    assert "Bob took the widow" in alice.look().text


def test_the_room_follows_a_new_night_and_seats_are_kept_by_name(room_of, michigan):
    room = room_of("new Alice Bob Carol --name friday")
    alice, bob, carol = room.seat(ALICE, BOB, CAROL)
    michigan("rename carol Caz")
    carol.sees("Hand 1 Caz")
    michigan("new Caz Dan Alice --name saturday")
    assert alice.send("claim", pot="qd", seats=[ALICE])[0] == 409
    assert michigan.nets() == [0, 0, 0] and alice.screen.text.startswith("Hand 1 Alice ")
    assert "Caz Dan Alice has a phone" in bob.look().text
    assert carol.look().offers("left")[0]["seat"] == 0
    assert room.told == ["The room now serves saturday."]


def test_with_a_night_named_the_room_keeps_to_it(room_of, michigan):
    alice = room_of("new Alice Bob Carol --name friday", pinned=True).phone(ALICE)
    question = alice.look().question
    michigan("set name=saturday")
    wait_until(lambda: alice.look().question != question)  # the room takes a moment to notice
    alice.tap("claim", pot="qd", seats=[ALICE])
    michigan("new Xi Yo")
    alice.tap("claim", pot="ah", seats=[ALICE])
    assert michigan.json("status --night saturday")["players"][0]["net"] == 0
    assert michigan.nets() == [0, 0]


@pytest.mark.parametrize("pinned", [False, True])
def test_the_room_survives_replacing_deleting_and_restoring(room_of, michigan, pinned):
    room = room_of("new Alice Bob Carol --name friday\nsettle 0 1 2\nexport -o friday.txt", pinned=pinned)
    bob = room.phone(BOB)
    with open("friday.txt", "a", encoding="utf-8") as file:
        file.write("claim qd bob\n")
    michigan("import friday.txt --replace friday")
    bob.sees("You took 8 from Q♦")
    michigan("delete friday")
    bob.sees("cannot be read" if pinned else "Set up the night")
    michigan("restore friday")
    bob.sees("Hand 2 Bob")
    bob.tap("claim", pot="ah", seats=[BOB])


def test_with_no_night_the_first_phone_sets_one_up(room_of, michigan):
    room = room_of("")
    first, second = room.phone(), room.phone()
    assert "The widow" in first.sheet(first.look().opens[0]).sheets
    assert "Two players are called" in first.refused("set-up", names="Ann\nann")
    assert "spaces" not in first.refused("set-up", names="Ann")
    first.tap("set-up", names="Mary Ann\n\nBen ", game="tripoley", chips="40", value="£0.10", computers="1")
    assert first.screen.text.startswith("Hand 1 Mary Ann ") and len(michigan.nets()) == 3
    assert "has no seat" in second.refused("set-up", names="Xi\nYo")
    assert current_night().view().chip_value.shown() == "£0.10"


def test_a_night_of_an_earlier_release_is_played_on(room_of, michigan):
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-2-club" / "home", michigan.home)
    phone = room_of("use going").phone(0)
    for pot in ("qd", "js"):
        assert phone.send("claim", pot=pot, seats=[0])[0] == 200
    assert "You take" in phone.screen.text
