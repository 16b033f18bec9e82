"""Joining, watching and freeing, and what the room makes of the host's commands."""

import re
from html import unescape

from michigan_cli.store.rooms import Room
from michigan_cli.wording.phone import short
from tests.support.nights import ODD_NAMES
from tests.support.phones import ALICE, BOB, CAROL, room_in_a_thread


def test_a_phone_taps_a_persons_name_and_keeps_the_seat(room_of):
    room = room_of("new Alice Bob --computers 1")
    phone, other = room.phone(), room.phone()
    assert [tap["seat"] for tap in phone.look().offers("sit")] == [ALICE, BOB]
    assert "no person's seat" in phone.refused("sit", seat=2)
    phone.tap("sit", seat=BOB)
    assert phone.open().look().text.startswith("Hand 1 Bob ")
    assert "Alice Bob has a phone" in other.look().text
    assert "This phone has Bob's seat" in phone.refused("sit", seat=ALICE)


def test_every_sitting_down_is_announced_on_all_screens_until_it_is_read(room_of):
    room = room_of()
    alice, _ = room.seat(ALICE, BOB)
    for screen in (room.phone().look(board=True), alice.look()):
        assert "Bob has sat down." in screen.text
    alice.tap(**alice.screen.offers("heard")[0])
    assert "sat down" not in alice.screen.text and "Bob has sat down" in alice.sheet("history").sheets


def asks_for(phone, seat):
    phone.tap("sit", seat=seat)
    assert "to let you into" in phone.screen.text and "card-" not in phone.screen.html
    return int(re.search(r'class="number">(\d+)', phone.screen.html)[1])


def test_a_free_seat_with_cards_needs_a_yes_from_a_player(room_of):
    room = room_of("new Alice Bob Carol", deal=True)
    alice, stranger, bob = room.phone(ALICE), room.phone(), room.phone()
    alice.tap("advance")
    wrong, right = asks_for(stranger, BOB), asks_for(bob, BOB)
    assert "has no seat" in stranger.refused("let-in", number=wrong)
    assert f"The phone that shows {right} asks for Bob's seat" in alice.look().text
    alice.tap("turn-away", number=wrong)
    alice.tap("let-in", number=right)
    assert "card-" in bob.look().html and "Tap your name" in stranger.look().text
    assert "A phone has taken Bob's seat, let in by Alice." in alice.screen.text
    assert f"shows {right} asks for Bob's seat" in room.told[-1]


def test_neither_joining_nor_freeing_is_a_way_to_anothers_cards(room_of):
    room = room_of("new Alice Bob Carol", deal=True)
    (alice, _), newcomer, second = room.seat(ALICE, BOB), room.phone(), room.phone()
    alice.tap("advance")
    second.tap("join", name="carol")
    assert "Ask another player" in second.screen.text
    newcomer.tap("join", name="Zed")
    for do, fields in (("let-in", {"number": asks_for(second, CAROL)}), ("free", {"seat": BOB})):
        assert "not at the table in this hand" in newcomer.refused(do, **fields)
    alice.tap("free", seat=BOB)
    alice.tap("free", seat=ALICE)
    asks_for(alice, BOB)


def test_one_gets_back_into_ones_own_seat_from_a_new_phone(room_of):
    room = room_of()
    (alice, lost), spare = room.seat(ALICE, BOB), room.phone()
    alice.tap("let-in", number=asks_for(spare, BOB))
    assert spare.look().text.startswith("Hand 1 Bob ") and "Tap your name" in lost.look().text


def test_the_host_lets_in_the_phone_that_asks_or_the_next_one(room_of, michigan):
    room = room_of("new Alice Bob Carol", deal=True)
    lost, spare, third = room.phone(BOB), room.phone(), room.phone()
    lost.tap("advance")
    assert michigan.json("room --free bo") == {"freed": "Bob"}
    lost.sees("Tap your name")
    assert "has no seat" in lost.refused("left", seat=BOB, count=0)
    spare.tap("sit", seat=BOB)
    assert "card-" in spare.screen.html
    asks_for(third, BOB)
    assert "The phone that asked has Bob's seat" in michigan("room --free bob").text
    assert "card-" in third.sees("Hand 1 Bob").html


def test_the_hosts_yes_does_not_outlast_the_hand(room_of, michigan):
    room = room_of("new Alice Bob Carol\nroom --free bob\nskip", deal=True)
    room.phone(ALICE).tap("advance")
    asks_for(room.phone(), BOB)


def test_a_latecomer_takes_a_chair_and_any_phone_can_take_that_back(room_of, michigan):
    room = room_of()
    alice, late = room.phone(ALICE), room.phone()
    assert "is a number" in late.refused("join", name="7")
    late.tap("join", name="Dee", after=ALICE)
    assert late.screen.text.startswith("Hand 1 Dee ") and "Dee sits down after you" in alice.look().text
    assert [player["name"] for player in michigan.json("status")["players"]] == [
        "Alice",
        "Dee",
        "Bob",
        "Carol",
    ]
    alice.tap(**alice.screen.offers("take-back")[0])
    assert "Tap your name" in late.look().text and len(michigan.nets()) == 3


def test_joins_are_limited_in_rate(room_of, monkeypatch):
    monkeypatch.setattr("michigan_cli.room.clerk.JOINS_A_MINUTE", 2)
    room = room_of()
    for name in ("Dee", "Eli"):
        room.phone().tap("join", name=name)
    assert "Wait a minute" in room.phone().refused("join", name="Flo")


def test_someone_who_leaves_sees_what_she_owes_and_can_come_back(room_of, michigan):
    carol = room_of("new Alice Bob Carol --chip-value $1\nclaim ah bob\nsettle 2 0 3").phone(CAROL)
    carol.tap("leave", seat=CAROL)
    assert "You have left" in carol.screen.text and "You pay Bob" in carol.screen.text
    carol.tap(**carol.screen.offers("paid")[0])
    assert "Carol paid Bob $" in carol.screen.text and "You pay Bob" not in carol.screen.text
    carol.tap(**carol.screen.offers("rejoin")[0])
    assert carol.screen.text.startswith("Hand 2 Carol ")


def test_a_loser_who_leaves_is_offered_one_payment_and_then_told_of_an_older_debt(room_of, michigan):
    earlier = "new Alice Carol --chip-value $1\nadjust alice=4 carol=-4\nend"
    room = room_of(f"{earlier}\nnew Alice Bob Carol --chip-value $1\nadjust alice=2 bob=5 carol=-7")
    carol = room.phone(CAROL)
    carol.tap("leave", seat=CAROL)
    (offer,) = carol.screen.offers("paid")
    assert offer["line"][1:3] == ["Bob", "$7.00"] and "Bob passes on" in carol.screen.text
    tonights, older = carol.sheet("payments").offers("paid")
    assert tonights == offer and older["line"][:3] == ["Carol", "Alice", "$4.00"]
    carol.tap(**offer)
    assert "Carol owes $4.00" in carol.screen.text
    assert "Earlier nights Carol pays Alice $4.00" in carol.sheet("payments").sheets
    michigan("end")
    assert "Carol owes $4.00" in carol.look().text


def test_a_computer_plays_out_the_cards_of_a_silent_phone(room_of, michigan):
    room = room_of("new Alice Bob Carol --level longest --seed 5", deal=True)
    alice, bob = room.seat(ALICE, BOB)
    alice.tap("advance")
    for seat in (ALICE, CAROL):
        bob.tap("stand-in", seat=seat)
    assert "A computer plays out Alice's cards, as Bob asked." in alice.look().text
    while leads := bob.look().offers("lead"):
        bob.tap(**leads[0])
    assert "Hand 1 is over" in bob.screen.text and "entered by Carol" not in bob.sheet("history").sheets
    bob.tap("deal", number=bob.screen.offers("deal")[0]["number"])
    bob.tap("keep")
    assert "Carol has no phone. A computer plays on for Carol" in bob.screen.text


def test_the_board_shows_the_table_and_the_qr_code_and_has_nothing_to_tap(room_of):
    room = room_of("new Alice Bob Carol\nclaim qd carol")
    for phone in (room.phone(), room.phone(ALICE)):
        board = phone.look(board=True)
        assert "Carol takes 4 from Q♦" in board.text and 'src="qr.svg"' in board.html
        assert "button" not in board.tags
    assert phone.read("qr.svg").headers["content-type"] == "image/svg+xml"
    assert "has no seat" in room.phone().refused("claim", pot="ah", seats=[BOB])


def test_the_hosts_entries_reach_an_open_stream(room_of, michigan):
    stream = room_of().phone(BOB).listen()
    michigan("claim qd bob")
    assert "Bob takes Q♦ entered by the host" in stream.showing("You take 4 from Q♦").text
    michigan("undo")
    stream.showing("taken back by the host")
    michigan("redo")
    stream.showing("brought back by the host")


def test_a_seat_follows_its_player_through_comings_and_goings(room_of, michigan):
    room = room_of()
    carol, late = room.phone(CAROL), room.phone()
    michigan.type("rename carol Caz\njoin Dan --after alice")
    late.tap(**late.sees("Dan").offers("sit")[1])
    assert late.screen.text.startswith("Hand 1 Dan ")
    assert carol.look().text.startswith("Hand 1 Caz ")
    michigan("undo")
    late.sees("Tap your name")
    michigan("leave caz")
    carol.sees("You have left")
    assert "You are not at the table" in carol.refused("left", seat=ALICE, count=0)


def test_phones_wait_while_the_night_cannot_be_read(room_of, michigan):
    room = room_of()
    alice = room.phone(ALICE)
    (file,) = (michigan.home / "nights").glob("*.json")
    whole = file.read_bytes()
    file.write_bytes(whole[:50])
    alice.sees("The night cannot be read")
    assert "nothing was entered" in alice.refused("left", seat=ALICE, count=0)
    assert alice.read("report").status_code == 409
    assert file.read_bytes() == whole[:50] and "is damaged" in room.told[0]
    file.write_bytes(whole)
    alice.sees("Hand 1 Alice")
    assert room.told[1:] == ["The night is back, and the phones carry on."]


def test_a_damaged_room_file_is_made_afresh(michigan):
    michigan("new Alice Bob")
    with room_in_a_thread() as room:
        room.phone(ALICE)
        file = room.live.keeper.file
    file.path.write_text('{"seats": 7}', encoding="utf-8")
    assert file.read() == Room()
    with room_in_a_thread() as room:
        room.phone(ALICE)


def test_names_stay_text_on_every_screen(room_of, michigan):
    names = ("<i>Al</i>", "'\"><i>", "{{ 7*7 }}", *ODD_NAMES[1:5])
    michigan(["new", *names, "--name", "<i>night", "--rules", "tripoley"])
    room = room_of("status")
    phone, watcher = room.phone(0), room.phone()
    phone.tap("claim", pot="poker", seats=[0, 1])
    screens = [phone.look(), watcher.look(), watcher.look(board=True)]
    michigan.type("settle 0 1 1 1 1 1 2\nend")
    screens += [phone.sees("See who pays whom"), phone.move_on(), watcher.look(board=True)]
    for screen in screens:
        assert "i" not in screen.tags
        assert all(name in unescape(screen.html) for name in names)
    assert not any("i" in sheet.tags for sheet in phone.every_sheet().values())
    assert "<i>" not in phone.read("report").text


def test_a_short_name_still_tells_players_apart():
    names = dict(enumerate(["Computer 1", "Computer 2", "Mary Ann Lee", "Jo Anne Day", "Jo Beth Day", "Al"]))
    shown = [short(player, names, 6) for player in names]
    assert shown == ["Comp 1", "Comp 2", "Mary L", "Jo Anne Day", "Jo Beth Day", "Al"]
