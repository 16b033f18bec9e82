"""Joining, watching and freeing, and what the room makes of the host's commands."""

from html import unescape

from michigan_cli.room.wording import short
from michigan_cli.store.rooms import Room
from tests.support.nights import ODD_NAMES
from tests.support.phones import ALICE, BOB, CAROL, room_in_a_thread, wait_until


def test_a_phone_taps_a_persons_name_and_keeps_the_seat(room_of):
    room = room_of("new Alice Bob --computers 1")
    phone, other = room.phone(), room.phone()
    assert [tap["seat"] for tap in phone.look().offers("sit")] == [ALICE, BOB]
    assert "no person's seat" in phone.refused("sit", seat=2)
    phone.tap("sit", seat=BOB)
    assert phone.open().look().text.startswith("Hand 1 Bob ")
    assert [tap["seat"] for tap in other.look().offers("sit")] == [ALICE]
    assert "Another phone has Bob's seat" in other.refused("sit", seat=BOB)
    assert "This phone has Bob's seat" in phone.refused("sit", seat=ALICE)


def test_only_the_host_frees_a_seat(room_of, michigan):
    room = room_of()
    lost, spare = room.phone(BOB), room.phone()
    assert michigan.json("room --free bo") == {"freed": "Bob"}
    lost.sees("Tap your name")
    assert "has no seat" in lost.refused("left", seat=BOB, count=0)
    spare.tap("sit", seat=BOB)
    assert "No phone has Alice's seat. hint: Name Bob." in michigan.run("room --free alice").text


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
    carol.sees("You have no seat in this hand")
    assert "Caz is not at the table" in carol.refused("left", seat=ALICE, count=0)


def test_the_room_keeps_to_its_night(room_of, michigan):
    room = room_of("new Alice Bob Carol --name friday")
    alice = room.phone(ALICE)
    michigan("set name=saturday")
    alice.tap("claim", pot="qd", seats=[ALICE])
    michigan("new Xi Yo")
    wait_until(lambda: room.told)
    assert room.told == ["saturday is no longer the current night. This room still serves it."]
    alice.tap("claim", pot="ah", seats=[ALICE])
    assert michigan.json("status --night saturday")["players"][0]["net"] == 0
    assert michigan.nets() == [0, 0]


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
    screens += [phone.sees("The night is over"), watcher.look(board=True)]
    for screen in screens:
        assert "i" not in screen.tags
        assert all(name in unescape(screen.html) for name in names)
    assert "<i>" not in phone.read("report").text


def test_a_short_name_still_tells_players_apart():
    names = dict(enumerate(["Computer 1", "Computer 2", "Mary Ann Lee", "Jo Anne Day", "Jo Beth Day", "Al"]))
    shown = [short(player, names, 6) for player in names]
    assert shown == ["Comp 1", "Comp 2", "Mary L", "Jo Anne Day", "Jo Beth Day", "Al"]
