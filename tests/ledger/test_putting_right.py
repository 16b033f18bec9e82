"""Corrections that meet other entries: where they go, what stays, and where a refusal points."""

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game import requests
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import spelled_pot
from michigan_cli.game.requests import Begin, Fix, Strike
from michigan_cli.ledger.ledger import Sender
from michigan_cli.night.entering import carry_out
from tests.support.nights import THREE_HOLDS, column, enter, nets, night, status
from tests.support.phones import current_night

ONE = "new Ann Ben Cy\nsettle 0 1 2\n"
SKIPPED = "new Ann Ben Cy\nskip\n"
BRITISH = "new Ann Ben --rules british\n"
STAKED = BRITISH + "stake 1 1 0 0\nsettle ann\n"
DEALT = "new Kim Lee Max\n" + THREE_HOLDS
PLAYED = DEALT + "lead 8d\nlead th\nlead jc\nlead as\nsettle\n"


def test_someone_who_has_just_joined_the_open_hand_turns_out_to_deal_it():
    ledger = night("new Ann Ben Cy\nsettle 0 1 2\nclaim ah ann\njoin Di --now\nfix 2 dealer=di")
    assert ledger.state.roster.name(ledger.state.table.dealer) == "Di"


def test_someone_who_joined_in_mid_hand_turns_out_to_have_dealt_it():
    ledger = night(ONE + "claim ah ann\njoin Di --now\nsettle 0 1 2 3")
    enter(ledger, "fix 2 dealer=di")
    assert (nets(ledger), status(ledger)["dealer"]) == ([6, -10, -12, -11], "Ann")


def test_free_stakes_that_were_on_the_wrong_card_change_what_it_paid():
    ledger = night(BRITISH + "stake 1 1 0 0\nclaim ah ben\nsettle ann")
    enter(ledger, "fix 1 ah=2 kc=0")
    assert nets(ledger) == [0, 0]
    with pytest.raises(Refusal, match="says that already"):
        enter(ledger, "fix 1 ah=2")


@pytest.mark.parametrize(
    ("before", "line", "hint", "suggestion"),
    [
        (ONE, "fix 1 ben=1", "See it as it stands", Fix(1)),
        (ONE, "settle --no-winner --hand 1", "keeps its rules", Begin(e.Adjust)),
        (ONE, "drop 2", "call a misdeal", Begin(e.Misdeal)),
        (ONE + "claim ah ann", "fix 2 ben=1", "Settle it", Begin(e.Settle)),
        (PLAYED, "fix 1 lee=1", "For a mistyped card", Begin(e.Adjust)),
        (SKIPPED, "claim ah ann --hand 1", "Settle it first", Begin(e.Settle, hand=1)),
        (ONE + "fix 1 ben=3\nfix 1 ben=4", "undo 3", "Take that one back first", Strike(6)),
        (SKIPPED, "fix 1 ah=ann", "Give the cards left too", Begin(e.Settle, hand=1)),
        (BRITISH + "skip", "settle ann --hand 1", "Give the stakes first", Begin(e.Stake, hand=1)),
        (STAKED, "fix 1 kitty=ben", "NAME=0", None),
        (STAKED, "claim kitty ben --hand 1", "is out", Begin(e.Settle, hand=1)),
        (DEALT + "lead 8d\nlead th", "undo 5", "a step at a time", Strike(6)),
        (PLAYED, "undo 5", "Move chips instead", Begin(e.Adjust)),
        (ONE + "claim ah ben", "undo 2", "drop it. Or change its counts", Begin(e.Settle, hand=1)),
        (DEALT, "holds lee 2h=3h", "Check the two cards", Begin(e.Holds, 1)),
        (DEALT, "holds lee 4h=5h", "Check the two cards", Begin(e.Holds, 1)),
        ("new Kim Lee", "holds lee 4h=5h", "Give the whole hand", Begin(e.Holds, 1)),
        ("new Kim --computers 2", 'holds "Computer 1" 4qh 89c 67d 456789ts', "only the people's", None),
    ],
)
def test_a_refused_correction_points_to_the_way_on(before, line, hint, suggestion):
    with pytest.raises(Refusal) as refused:
        enter(night(before), line)
    assert refused.value.cause.endswith(".")
    assert hint in refused.value.hint and refused.value.suggestion == suggestion


def test_a_card_that_cannot_be_mended_is_refused_by_its_players_name():
    with pytest.raises(Refusal, match="must be in Lee's hand"):
        enter(night(DEALT), "holds lee 4h=5h")


def test_in_a_file_too_the_widows_real_cards_come_before_a_computers():
    dealt = "new Kim Lee --computers 1\n" + THREE_HOLDS.replace("max", '"Computer 1"')
    ledger = night(dealt + "swap\nholds kim 59th 34567c 2345d 2s")  # the computer was given the ten
    assert status(ledger)["waiting"] == {"for": "holds", "seats": ["Computer 1"]}
    ledger = night(dealt + "swap\nholds kim 59h 34567c 2345d 23s")
    assert status(ledger)["waiting"] == {"for": "lead", "seats": ["Lee"]}


def test_the_tables_stakes_stand_in_for_a_seats_own_though_a_pot_has_been_won_since():
    ledger = night(BRITISH)
    for seat in (0, 1):
        carry_out(ledger, requests.enter(e.Stake(((spelled_pot("kc"), 1),), seat)))
    enter(ledger, "claim ah ben", "stake 2 0 0 0", "settle ann")
    assert nets(ledger) == [0, 0]


def test_a_newcomer_who_plays_this_hand_after_all_keeps_their_new_name_and_their_neighbour():
    ledger = night("new Ann Ben Cy\nclaim ah ann\njoin Di")
    enter(ledger, "rename di Dee", "join Ed --after dee", "join Dee --now", "settle 0 1 2 3")
    assert column(status(ledger), "name") == ["Ann", "Ben", "Cy", "Dee", "Ed"]
    assert nets(ledger) == [3, -5, -6, -7, 0]


def test_a_skipped_hand_that_has_its_stakes_goes_only_as_a_whole():
    ledger = night(BRITISH + "skip\nstake 1 1 0 0 --hand 1\nstake 1 1 0 0\nsettle ann")
    with pytest.raises(Refusal, match="Hand 1 has its stakes") as refused:
        enter(ledger, "undo 2")
    assert refused.value.suggestion == requests.enter(e.Drop(1))


def test_an_entry_that_was_replaced_says_by_which():
    with pytest.raises(Refusal, match="Entry 2 is already replaced by entry 4"):
        enter(night(ONE + "fix 1 ben=2"), "undo 2")


def test_stakes_that_a_skipped_hand_lacked_go_into_that_hand():
    ledger = night(BRITISH + "skip\nstake 1 1 0 0\nclaim ah ben\nsettle ann")
    enter(ledger, "fix 1 ah=2 ann=0")
    assert (nets(ledger), status(ledger)["open"]) == ([0, -1], False)


def test_settling_while_the_bidding_is_open_sells_the_widow_to_the_highest_bid():
    ledger = night("new Ann Ben Cy")
    carry_out(ledger, requests.enter(e.Bid(1, 2)))
    enter(ledger, "settle 0 1 2")
    assert nets(ledger) == [-3, -7, -6]


def test_a_redo_that_was_only_tried_leaves_the_entry_taken_back():
    ledger = night(ONE + "undo")
    steps = len(ledger.journal.steps)
    enter(ledger, "redo")
    ledger.forget_after(steps)
    assert nets(ledger) == [0, 0, 0]
    enter(ledger, "redo")
    assert nets(ledger) == [-5, -5, -6]


@pytest.mark.parametrize(
    ("fix", "scores"), [("1 dealer=ann", [-6, -14, -12]), ("2 dealer=ben", [-2, -18, -12])]
)
def test_a_dealer_is_put_right_where_the_night_named_its_first(fix, scores):
    wrong = "dealer cy\nsettle 0 1 2\n" if fix.startswith("1") else "settle 0 1 2\ndealer ann\n"
    ledger = night(f"new Ann Ben Cy --dealer ben\n{wrong}settle 0 1 2")
    enter(ledger, f"fix {fix}")
    assert nets(ledger) == scores


def test_a_misdeal_before_anything_is_entered_leaves_no_entry():
    ledger = night(ONE)
    enter(ledger, "misdeal", "undo")
    assert nets(ledger) == [0, 0, 0]


def test_a_tap_that_was_only_tried_has_not_counted():
    ledger = night(ONE)
    ledger.carry_out(requests.enter(e.Swap()), Sender(token="tap"))
    assert ledger.journal.tokens == {"tap": 2}
    ledger.forget_after(2)
    assert ledger.journal.tokens == {}


def test_taking_a_pass_back_leaves_the_bids_that_came_after_it():
    ledger = night("new Ann Ben Cy Di")
    for seat, chips in ((1, 0), (2, 2)):
        carry_out(ledger, requests.enter(e.Bid(seat, chips)), Sender(seat))
    passed = next(one for one in ledger.journal.records if one.entry == e.Bid(1, 0))
    carry_out(ledger, requests.TakeBack(passed.number), Sender(1))
    enter(ledger, "settle 0 1 1 1")
    assert nets(ledger) == [-3, -5, -7, -5]


def test_a_missing_hand_goes_in_ahead_of_a_dealer_who_was_put_right():
    ledger = night(ONE + "fix 1 dealer=cy\nskip --hand 1")
    assert nets(ledger) == [-1, -5, -10]


def test_a_skip_is_taken_back_by_its_number():
    ledger = night(SKIPPED + "settle 0 1 2\nundo 2")
    assert nets(ledger) == [-5, -5, -6]


def test_a_phone_is_not_told_to_type_who_was_out():
    with pytest.raises(Refusal) as refused:
        enter(night(ONE), "fix 1 ann=1")
    assert refused.value.untyped == "Say who was, too."


@pytest.mark.parametrize("line", ["dealer cy", "rename ben Benny"])
def test_a_player_does_not_take_back_the_hosts_word(line):
    with pytest.raises(Refusal, match="Only the host"):
        carry_out(night(ONE + line), requests.TakeBack(3), Sender(1))


def test_a_bid_does_not_go_from_under_its_sale():
    ledger = night("new Ann Ben Cy")
    for seat, chips in ((1, 2), (2, 0)):
        carry_out(ledger, requests.enter(e.Bid(seat, chips)), Sender(seat))
    bid = next(one for one in ledger.journal.records if one.entry == e.Bid(1, 2))
    with pytest.raises(Refusal, match="Play has gone on"):
        enter(ledger, f"undo {bid.number}")


def test_an_undo_that_was_only_tried_does_not_change_the_next_deal():
    ledger = night(ONE + "settle 0 1 2\nundo")
    steps, rewinds = len(ledger.journal.steps), list(ledger.journal.rewinds)
    enter(ledger, "undo")
    ledger.forget_after(steps)
    assert ledger.journal.rewinds == rewinds != []


def test_a_night_that_was_opened_again_keeps_its_fresh_seed_through_a_later_undo(michigan):
    michigan.type("new Ann Ben\nend\nundo")
    seeds = list(current_night().read().journal.seeds)
    michigan.type("swap\nundo")
    ledger = current_night().read()
    assert ledger.journal.seeds == seeds != []
    ledger.forget_after(2)  # as if the opening had been refused
    assert ledger.journal.seeds == []


def test_the_swap_that_is_suggested_to_a_dealer_is_for_the_hand_that_was_named(michigan):
    michigan.type(ONE)
    assert "michigan swap --hand 1" in michigan.refuses("auction ann 2 --hand 1").text
