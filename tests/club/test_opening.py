"""The opening as a value, what a script gets in its place, bare `michigan`, and the small hours."""

import time
from dataclasses import replace
from datetime import datetime

import pytest

from michigan_cli.club import opening as openings
from michigan_cli.club.opening import FilledIn, opening_after
from michigan_cli.club.starting import this_evening
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import opening as words
from tests.club.weeks import PLAIN, names, night, owes
from tests.support.nights import column
from tests.support.phones import current_night

TRIPOLEY = (
    "new Ann Ben Gran --computers 1 --rules tripoley --set per-card=2 --chips 50 --chip-value 10¢"
    " --level steady --name march --date 2026-03-05\nsettle 0 1 2 3 poker=ann\nleave gran\nend"
)


def offered():
    return opening_after(Shelf.of_nights().current())


def begin(opening):
    return openings.begin(opening, opening.night(this_evening()))


def seated(michigan):
    return column(michigan.json("status"), "name")


def test_it_is_filled_in_from_last_time(michigan):
    night(michigan, "--chip-value 10¢", Ann=-3, Joe=3)
    michigan.type(TRIPOLEY)
    opening, rules = offered(), michigan.json("rules")
    assert [guest[:2] for guest in opening.guests] == [
        ("Ann", True),
        ("Ben", True),
        ("Gran", True),
        ("Joe", False),
    ]
    assert " ".join(words.last_time_was(opening.last).split()) == "Last time, 5 March (march): Ann won, +19."
    game = "as last time: Tripoley with house rules, 50 chips at $0.10, 1 computer"
    assert " ".join(words.game_in_words(opening).split()) == game
    assert opening.changed("game", "british").changed("game", "").game == opening.game
    assert opening.may_carry and not opening.carries and not opening.paid
    owed = owes(michigan)
    assert [" ".join(line[:3]) for line in opening.debts] == owed
    begin(opening)
    assert seated(michigan) == ["Ann", "Ben", "Gran", "Radar"] and michigan.json("rules") == rules
    assert owes(michigan) == owed and current_night().read().state.new.level == "steady"


def test_the_pots_are_carried_if_they_were_last_time(michigan):
    michigan.type("new Ann Ben\nsettle 0 1\nend\nnew --carry\nsettle 0 1\nend")
    assert offered().carries
    with pytest.raises(Refusal, match="other pots") as refused:
        offered().changed("game", "british").night(this_evening())
    assert refused.value.untyped == "Say no to the pots left."
    begin(offered())
    assert list(michigan.json("status")["pots"].values()) == [6] * 4


def test_a_new_chip_value_keeps_last_times_currency_and_the_program_may_deal(michigan):
    night(michigan, "--chip-value €1", Ann=1, Ben=-1)
    opening = offered().changed("value", "0.20").dealing(True, 4)
    new = opening.night(this_evening())
    assert (new.chip_value.shown(), new.program_deals, len(new.computers)) == ("€0.20", True, 2)
    assert not opening.dealing(False, None).game.program_deals
    assert offered().dealing(False, None).game == offered().game


def test_before_a_false_start_it_is_the_night_that_was_entered_last(michigan):
    night(michigan, "--name zed", Ann=1, Ben=-1)
    night(michigan, "--name abe", Cy=1, Di=-1)
    michigan("new Xi Yo")
    assert offered().people == ("Cy", "Di")


def test_a_name_is_taken_for_the_known_person_who_is_meant_and_for_nobody_else(michigan):
    night(michigan, Jose=1, José=-1, Ann=0)
    opening = offered().ticked(0).ticked(1).joined_by("jose")
    assert (opening.people, opening.newcomers) == (("Jose", "Ann"), [])
    assert opening.joined_by("Pepe").calling("Pepe", "José").people == ("Jose", "Ann", "José")


def test_a_phone_fills_it_in_and_its_player_begins_the_night_with_the_pots(michigan):
    michigan.type("new Ann Ben\nsettle 0 1\nend")
    assert offered().left_open == ""
    opening = offered().filled_in(FilledIn(("Ben", "Cy, Ann"), {"chips": "30"}, carries=True, paid=()))
    assert opening.changed("chips", "none").game.chips is None
    begun, _ = openings.begin(opening, opening.night(this_evening()), by=0)
    assert (seated(michigan), begun.ledger.state.new.chips) == (["Ben", "Cy", "Ann"], 30)
    assert [record.by for record in begun.ledger.journal.records] == [0, 0]


def test_those_who_come_most_are_offered_first_and_someone_who_never_came_is_not_ticked(michigan):
    for guest in ("Often", "Often", *"ABCDEFGHI"):
        night(michigan, **{"Ann": 1, guest: -1})
    michigan.type("new Ann Zed Often\nleave often\nsettle 0 1\nend")
    assert [guest.name for guest in offered().guests if not guest.is_here] == ["Often", *"IHGFEDC"]


def test_a_typed_name_ticks_whoever_is_offered_and_seats_anyone_else_last(michigan):
    night(michigan, Ann=1, José=-1)
    michigan.type('new Ann "Bob, Jr" --computers 1\nsettle 0 1 1\nend')
    opening = offered().ticked(1).joined_by("Mary Ann, jose,bolt").joined_by("Bob, Jr").moved(0, 1)
    assert [guest.name for guest in opening.guests if guest.is_new] == ["Mary Ann", "bolt"]
    begin(opening)
    assert seated(michigan) == ["Mary Ann", "Ann", "Bob, Jr", "José", "bolt", "Gizmo"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda opening: opening.ticked(0).ticked(1), "Nobody is here"),
        (lambda opening: opening.ticked(0), "2 to 9 seats"),
        (lambda opening: opening.changed("computers", "8"), "2 to 9 seats"),
        (lambda opening: opening.joined_by("Kate, kate"), "Two players are called"),
        (lambda opening: opening.joined_by("42"), "42"),
        (lambda opening: opening.changed("value", "lots"), "lots"),
        (lambda opening: opening.changed("chips", "lots"), "The starting stack"),
    ],
)
def test_what_cannot_begin_is_refused_with_its_cause(michigan, change, cause):
    night(michigan, Ann=1, Ben=-1)
    with pytest.raises(Refusal, match=cause) as refused:
        begin(change(offered()))
    assert refused.value.hint
    assert len(names(michigan)) == 1


def test_only_the_debts_that_are_marked_are_paid_and_one_undo_takes_them_back(michigan):
    night(michigan, Ann=6, Ben=-1, Cy=-2, Di=-3)
    opening = offered()
    begin(opening.marking(opening.debts, True).marking(opening.debts[1:2], False))
    assert owes(michigan) == ["Cy Ann 2.00"]
    michigan("undo")
    assert len(owes(michigan)) == 3


@pytest.mark.parametrize("meanwhile", ["paid ben ann 1.00", "new --again", "adjust ann=1 ben=-1"])
def test_nothing_is_begun_or_paid_if_what_it_showed_has_changed(michigan, meanwhile):
    night(michigan, Ann=2, Ben=-2)
    opening = offered()
    michigan(meanwhile)
    before = michigan.stored()
    with pytest.raises(Stale, match=r"no longer has Ben pay Ann|has been begun"):
        begin(replace(opening, paid=frozenset(opening.debts)))
    assert michigan.stored() == before


# In a script, and on a terminal that cannot draw


def test_a_script_gets_the_table_as_it_ended_and_hears_who_had_left(michigan):
    michigan.type(TRIPOLEY)
    reply = michigan("new --again")
    assert "Last time was march" in reply.text and "michigan join Gran" in reply.text and not reply.err
    assert seated(michigan) == ["Ann", "Ben", "Radar"] and not any(michigan.json("status")["pots"].values())


@pytest.mark.parametrize("command", ["table", "settle 0 1", "join Di", ""])
def test_nothing_else_in_a_script_begins_a_night(michigan, hours_pass, command):
    michigan.type("new Ann Ben\nsettle 0 1")
    hours_pass(200)
    michigan.run(command, ["yes", ""])
    assert column({"players": michigan.json("nights")}, "hands") == [1]


@pytest.mark.parametrize(("answer", "nights"), [("", 2), ("no", 1)])
def test_a_terminal_that_cannot_draw_asks_one_question(michigan, on_terminal, answer, nights):
    michigan.type(TRIPOLEY)
    assert "Who is here: Ann, Ben and Gran." in michigan("new --again", [answer]).text
    assert len(names(michigan)) == nights


def test_the_line_that_met_the_opening_may_name_someone_who_had_left(michigan, on_terminal, hours_pass):
    michigan.type("new Ann Ben Gran\nsettle 0 1 2\nleave gran")
    hours_pass(200)
    assert "Gran takes 4" in michigan("claim ah gran", ["yes"]).text


# Bare michigan


@pytest.mark.parametrize(
    ("lines", "hours", "expected"),
    [
        (f"new Ann Ben {PLAIN}\nsettle 0 3\nend", 0, ["Ann won, +3.", "Still owed: Ben pays Ann 3.00"]),
        (f"new Ann Ben {PLAIN}\nsettle 0 3", 19, ["Ann won, +3. It was left open", "Ben pays Ann 3.00"]),
        (f"new Ann Ben {PLAIN}\nsettle 0 3\nend\npaid --all", 200, ["No payment is due."]),
        (f"new Ann Ben {PLAIN}\nsettle 0 3\nend\nnew Xi Yo", 200, ["Ann won, +3.", "Ben pays Ann"]),
        ("new Ann Ben\nadjust ann=2 ben=-2\nend", 0, ["Ben pays Ann 2 chips"]),
        ("new Ann Ben Cy\nadjust ann=1 ben=1 cy=-2\nend", 0, ["Ann and Ben won, +1."]),
    ],
    ids=["ended", "left open", "paid", "a false start", "in chips", "a tie"],
)
def test_bare_michigan_knows_the_week(michigan, hours_pass, lines, hours, expected):
    michigan.type(lines)
    hours_pass(hours)
    before, reply = michigan.stored(), michigan([], columns=50)
    assert all(part in reply.text for part in (*expected, "michigan new --again"))
    assert max(map(len, reply.out.splitlines())) <= 50 and michigan.stored() == before


# The small hours


@pytest.mark.parametrize(
    ("played", "begun", "options", "date"),
    [
        ("06 00:20", "06 00:30", "", "05"),
        ("05 23:59", "06 05:58", "", "05"),
        ("05 22:00", "06 04:01", "", "06"),
        ("06 03:00", "06 06:00", "", "06"),
        ("06 00:20", "06 00:30", "--date today", "06"),
        ("06 00:20", "06 00:30", "--date yesterday", "05"),
    ],
)
def test_a_night_begun_in_the_small_hours_is_of_the_same_evening(
    michigan, monkeypatch, played, begun, options, date
):
    def at(day_and_time, lines):
        moment = datetime.fromisoformat(f"2027-03-{day_and_time}").timestamp()
        monkeypatch.setattr(time, "time_ns", lambda: int(moment) * 10**9)
        michigan.type(lines)

    at("05 20:00", "new Ann Ben")
    at(played, "settle 0 1\nend")
    at(begun, f"new --again {options}")
    assert michigan.json("nights")[-1]["date"] == f"2027-03-{date}"
