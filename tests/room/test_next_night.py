"""From one night to the next on the phones, and with a table beside them."""

import pytest

from michigan_cli.cli.table.hiding import TableKeyboard
from michigan_cli.room.keeper import HostOptions
from michigan_cli.store.rooms import RoomFile
from tests.club.weeks import PLAIN, names, night, owes
from tests.support.nights import column
from tests.support.phones import ALICE, BOB, CAROL, LOOPBACK, Room, current_night, room_process

WEEK = 7 * 24
PLAYED = "new Alice Bob Carol --chip-value $1 --name old\nsettle 0 3 4"  # Bob owes Alice 1.00, and Carol 3.00


def seated(michigan):
    return column(michigan.json("status"), "name")


@pytest.mark.parametrize("ending", ["status", "end"])
def test_a_room_that_ran_all_week_offers_the_opening_on_every_screen(room_of, michigan, hours_pass, ending):
    room = room_of(f"{PLAYED}\n{ending}")
    bob, stranger = room.phone(BOB), room.phone()
    assert not bob.look().offers("begin") and "no seat" in stranger.refused("begin", who=["Xi", "Yo"])
    hours_pass(WEEK)
    for phone in (bob, stranger):
        assert phone.sees("The next night").as_offered["who"] == ["Alice", "Bob", "Carol"]
    assert "Who is here: Alice, Bob and Carol." in stranger.sees("The next night", board=True).text
    assert "new --again" not in bob.refused("claim", pot="qd", seats=[BOB], hand=2)
    stranger.begin_the_next(who=["Bob", "Kate, Alice"])
    assert seated(michigan) == ["Bob", "Kate", "Alice"] and bob.look().text.startswith("Hand 1 Bob")
    assert len(owes(michigan)) == 2


def test_it_can_be_played_on_in_instead(room_of, michigan, hours_pass):
    bob = room_of(PLAYED).phone(BOB)
    hours_pass(WEEK)
    assert "goes back to hand 2" in bob.is_asked(**bob.sees("Play on in old").offers("play-on")[0])
    bob.choose()
    bob.tap("claim", pot="qd", seats=[BOB], hand=2)
    assert names(michigan) == ["old"]


def test_a_phone_does_not_play_on_for_pots_that_a_later_night_has(room_of, michigan, hours_pass):
    michigan.type(PLAYED)
    hours_pass(WEEK)
    bob = room_of("new --carry --name next\nsettle 0 1 1\nuse old").phone(BOB)
    assert "next has played on" in bob.refused("claim", pot="qd", seats=[BOB], hand=2)
    hours_pass(WEEK)
    assert not bob.sees("The next night").offers("play-on")


def test_taking_the_new_night_back_brings_the_opening_back(room_of, michigan, hours_pass):
    bob = room_of(PLAYED).phone(BOB)
    hours_pass(WEEK)
    bob.sees("The next night")
    bob.begin_the_next(carry=["yes"])
    bob.tap("night-back")
    assert bob.screen.offers("begin") and names(michigan) == ["old"] and len(owes(michigan)) == 2


@pytest.mark.slow
def test_a_room_that_starts_a_week_later_does_not_exit(michigan, hours_pass):
    hours_pass(-WEEK)
    michigan.type(PLAYED)
    with room_process("--deal", "--seats", "6") as room:
        phone = room.phone()
        assert "3 computers, the program deals" in phone.look().text.replace("\xa0", " ")
        phone.begin_the_next()
    assert len(seated(michigan)) == 6


def test_a_room_that_kept_to_one_night_offers_the_one_after_the_next(room_of, michigan, hours_pass):
    alice = room_of(f"{PLAYED}\nend", pinned=True).phone(ALICE)
    alice.begin_the_next()
    hours_pass(WEEK)
    assert alice.sees("The next night").offers("begin")


def test_the_money_is_said_beside_the_button_that_begins(room_of, michigan):
    alice = room_of(f"{PLAYED}\nend").phone(ALICE)
    form = alice.opening()
    assert "3 here. Not playing on for 16 chips. Old debts paid: 0 of 2." in form.sheets
    changes = {"who": ["Alice", "Bob", "Xi and Yo"], "game": {"chips": "9"}, "carry": ["yes"]}
    said = alice.tap("begin", **changes, paid=form.debts[:1], trial=True)
    assert said.startswith("4 here, with Xi and Yo. Michigan, 9 chips at $1.00.")
    assert said.endswith("Playing on for 16 chips. Old debts paid: 1 of 2.")
    assert names(michigan) == ["old"]


def test_other_players_get_the_game_of_last_time(room_of, michigan):
    lines = "new Alice Bob --rules tripoley --set per-card=2 --chips 40 --computers 4\nadjust alice=1 bob=-1"
    alice, rules = room_of(lines, deal=True).phone(ALICE), michigan.json("rules")
    alice.tap("end")
    alice.begin_the_next(who=["Alice", "Kate"], game={"game": "", "chips": "40", "deal": ["yes"]})
    new = current_night().read().state.new
    assert michigan.json("rules") == rules and len(new.computers) == 4
    assert (new.people, new.chips, new.program_deals) == (("Alice", "Kate"), 40, True)


def test_what_the_host_asked_for_holds_for_one_night_only(room_of, michigan):
    alice = room_of(f"{PLAYED}\nend", options=HostOptions(program_deals=True, seats=4)).phone(ALICE)
    assert alice.opening().ticked["deal"]
    alice.begin_the_next(game={"deal": [], "computers": "0"})
    michigan.type("settle 0 1 1\nend")
    alice.sees("See who pays whom")
    assert "deal" not in alice.opening().ticked


def test_two_phones_begin_one_night_and_pay_a_debt_once(room_of, michigan):
    alice, bob = room_of(f"{PLAYED}\nend").seat(ALICE, BOB)
    forms = [phone.opening() for phone in (alice, bob)]
    for phone, form, status in zip((alice, bob), forms, (200, 409), strict=True):
        assert phone.send("begin", **form.as_offered, paid=form.debts[:1])[0] == status
    assert len(names(michigan)) == 2 and len(owes(michigan)) == 1


@pytest.mark.parametrize(("answer", "name"), [(0, "Carol"), (1, "Carl")])
def test_a_newcomer_with_nearly_a_known_name_is_asked_about(room_of, michigan, answer, name):
    alice = room_of(f"{PLAYED}\nend").phone(ALICE)
    assert "Is that Carol" in alice.is_asked("begin", who=["Alice", "Carl"])
    assert alice.choose(answer)[0] == 200 and seated(michigan) == ["Alice", name]


def test_each_phone_is_told_its_part_of_the_carried_pots_as_seats_change(room_of, michigan):
    alice, bob = room_of(f"{PLAYED}\nend").seat(ALICE, BOB)
    alice.begin_the_next(carry=["yes"])
    alice.tap("leave", seat=CAROL)
    assert "now put up by Alice 8, you 8" in bob.look().text and "you hand Carol 2" in bob.screen.text


# Older debts


def older(phone):
    return [tap for tap in phone.sheet("payments").offers("paid") if tap["line"][-1]]


@pytest.mark.parametrize("tonight", ["status", "settle 0 2 1\nend", "settle 3 0 1\nend"])
def test_payments_has_the_older_debts_beside_tonights_and_all_together_settle_all(room_of, michigan, tonight):
    night(michigan, PLAIN, Alice=4, Gran=-1, Bob=-3)
    alice, bob = room_of(f"new Alice Bob Carol {PLAIN}\n{tonight}").seat(ALICE, BOB)
    assert [tap["line"][:3] for tap in older(bob)] == [["Gran", "Alice", "1.00"], ["Bob", "Alice", "3.00"]]
    debt = older(bob)[1]
    bob.tap(**debt)
    assert "recorded already" in alice.refused(**debt)
    bob.tap(**bob.sheet("payments").offers("unpay")[0])
    while offers := alice.sheet("payments").offers("paid"):
        alice.tap(**offers[-1])
    assert owes(michigan) == []


def test_an_older_debt_is_recorded_for_its_own_night_though_tonight_lists_the_same(room_of, michigan):
    michigan.type(f"new Alice Bob {PLAIN} --name old\nsettle 0 3\nend")
    bob = room_of("new --again\nsettle 0 3\nend").phone(BOB)
    bob.tap(**older(bob)[0])
    assert [len(michigan.json(f"report {night}")["payments"]) for night in ("--night old", "")] == [0, 1]


def test_no_line_goes_or_changes_because_someone_is_square_for_a_moment(room_of, michigan):
    michigan.type(f"new Di Ben Kate {PLAIN}\nsettle 0 4 3\nend")
    phone = room_of(f"new Ben Di Kate Ann {PLAIN}\nsettle 1 4 0 2\nend").phone(0)
    listed = phone.sheet("payments").offers("paid")
    assert [tap["line"][:3] for tap in listed[1::3]] == [["Di", "Kate", "4.00"], ["Kate", "Di", "3.00"]]
    for tap in (listed[1], listed[3], listed[0], listed[4], listed[2]):
        phone.tap(**tap)
        listed = [other for other in listed if other != tap]
        assert phone.sheet("payments").offers("paid") == listed
    assert owes(michigan) == []


def test_what_was_paid_by_the_clubs_list_is_not_asked_for_again(room_of, michigan):
    night(michigan, PLAIN, Alice=3, Bob=-3)
    night(michigan, PLAIN, Alice=2, Bob=-2)
    night(michigan, PLAIN, Alice=1, Bob=-2, Carol=1)
    lines = room_of("paid bob alice 6.00").phone(ALICE).sheet("payments").offers("paid")
    assert [tap["line"][:3] for tap in lines] == [["Bob", "Carol", "1.00"]]


def test_nothing_is_listed_where_the_nights_cancel_out_and_all_are_square(room_of, michigan):
    night(michigan, PLAIN, Alice=3, Bob=-3)
    night(michigan, PLAIN, Alice=-3, Bob=1, Carol=2)
    night(michigan, PLAIN, Alice=2, Bob=2, Carol=-4)
    assert not room_of("paid --all").phone(ALICE).sheet("payments").offers("paid")


# The first night


@pytest.mark.parametrize(
    "typed",
    ["Mum, Mary Ann, Gran", "Mum,Mary Ann and Gran,", 'Mum "Mary Ann" Gran', "Mum\nMary Ann\n\nGran\n"],
)
def test_the_first_form_takes_names_as_people_type_them_and_says_them_back(room_of, michigan, typed):
    phone = room_of("").phone()
    said = phone.tap("set-up", names=typed, value="10", trial=True)
    assert said == "3 play: Mum, Mary Ann and Gran. A chip is worth 10.00." and names(michigan) == []
    phone.tap("set-up", names=typed, value="10")
    assert seated(michigan) == ["Mum", "Mary Ann", "Gran"] and "worth 10.00" in phone.screen.text


def test_a_name_and_the_chip_value_are_put_right_on_a_phone(room_of, michigan):
    alice, bob = room_of(f"{PLAYED}\nend").seat(ALICE, BOB)
    bob.look()
    assert "It was $1.00" in alice.is_asked("chip-value", value="0.10") and alice.choose()[0] == 200
    assert bob.insist("chip-value", value="5")[0] == 409
    assert "already called" in alice.refused("rename", seat=BOB, name="carol")
    bob.look()
    alice.tap("rename", seat=BOB, name="Rob")
    assert bob.insist("rename", seat=BOB, name="Bert")[0] == 409
    assert owes(michigan) == ["Rob Alice $0.10", "Carol Alice $0.30"]
    assert "Bob is now Rob" in bob.look().text
    michigan.type("export --all -o club.zip\nimport club.zip")
    alice.take_back()
    assert seated(michigan) == ["Alice", "Bob", "Carol"]


# One night for all screens


@pytest.fixture
def at_the_table(michigan, monkeypatch):
    """Runs `table --room`. The steps come from a generator that gets the room, and yields lines to type."""

    def run(steps, options=""):
        rooms, lines = [], []

        def next_line(keyboard, prompt, has_changed):
            if not rooms:
                rooms.append(Room(RoomFile().read().url))
                lines.append(steps(rooms[0]))
            return next(lines[0], None)

        monkeypatch.setattr(TableKeyboard, "read_command", next_line)
        try:
            return michigan(f"table --room --address {LOOPBACK} --port 0 {options}")
        finally:
            rooms[0].put_phones_away()

    return run


@pytest.mark.parametrize("options", ["", "--night old"])
def test_the_table_follows_a_phone_to_the_next_night_and_says_so(michigan, at_the_table, options):
    def steps(room):
        room.phone(ALICE).begin_the_next(who=["Alice", "Kate"])
        yield "k a"

    michigan.type(f"{PLAYED}\nend" + "\nnew Xi Yo" * bool(options))
    reply = at_the_table(steps, options)
    assert "at this table too: Alice and Kate" in reply.text and "Alice takes 3 from K♣" in reply.text


@pytest.mark.parametrize("options", ["", "--night old"])
def test_the_phones_follow_the_table(michigan, at_the_table, options):
    seen = []

    def steps(room):
        alice = room.phone(ALICE)
        yield "new Alice Kate --name next"
        seen.append(alice.sees("Kate").text)

    michigan.type(f"{PLAYED}\nend" + "\nnew Xi Yo" * bool(options))
    at_the_table(steps, options)
    assert seen[0].startswith("Hand 1 Alice")


def test_a_phone_that_connects_as_the_next_night_begins_is_never_asked_for_its_name(
    room_of, michigan, monkeypatch
):
    monkeypatch.setattr("michigan_cli.room.live.POLL_SECONDS", 0.5)
    alice = room_of(f"{PLAYED}\nend").phone(ALICE)
    michigan("new Alice Kate --name next")
    assert alice.look().text.startswith("Hand 1 Alice")


@pytest.mark.parametrize(("ending", "follows"), [("end", True), ("status", False)])
def test_a_table_with_no_room_follows_only_from_a_night_that_is_over(michigan, monkeypatch, ending, follows):
    def lines():
        michigan("new Xi Yo")
        yield "ah alice"

    michigan.type(f"{PLAYED}\n{ending}")
    typed = lines()
    monkeypatch.setattr(TableKeyboard, "read_command", lambda *_: next(typed, None))
    assert ("The night is now" in michigan("table").text) == follows
