"""Computer seats at a live table, through the command line."""

import re
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from michigan_cli.cli.app import commands
from michigan_cli.cli.completion import completions
from michigan_cli.game.cards import PACK, code, each, grouped, label, long_name
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.stored import load
from michigan_cli.store.shelf import Shelf
from tests.support.nights import FAMILY, HOUSE_RULES, column, rest_slow, set_options

KIM, LEE = "holds kim 25qh 38c 4jd 69as", "holds lee 37kh 4tc 29qd 3ts 2c"
DEALT = f"new Kim Lee --computers 2 --seed 7 --level steady\n{KIM}\n{LEE}"


def state():
    return load(Shelf.of_nights().current()).state


def next_line(rng):
    """What the people at the table would type next."""
    now = state()
    turn, hand = current_turn(now), now.hand
    if turn.what == "holds":
        free = each(
            PACK - hand.put_down - sum(hand.cards.get(seat, 0) for seat in now.roster.people(hand.cards))
        )
        cards = sum(rng.sample(free, hand.size(turn.seats[0])))
        return f"holds {now.roster.name(turn.seats[0])} {grouped(cards)}"
    if turn.what == "stake":
        return f"stake ah={len(now.roster.people(hand.table.seats))}"
    if turn.what == "widow":
        return rng.choice(["keep", "swap", "auction kim=0"])
    if turn.what == "bids":
        return f"auction kim={rng.choice([0, 20])}"
    return f"lead {code(rng.choice(each(hand.play.legal)))}" if turn.what == "lead" else "settle"


def play_hands(michigan, count, between=lambda reply: None):
    rng = Random(1)
    while len(state().settled) < count:
        between(michigan(next_line(rng)))


def test_the_hand_says_what_it_waits_for(michigan):
    reply = michigan("new Kim Lee --computers 2 --seed 7")
    assert "Deal Lee 11, Kim 10, widow 11; put the rest away unseen" in reply.text
    assert "The bank puts 2 on each" in reply.text
    assert column(michigan.json("status"), "computer") == [False, False, True, True]
    assert michigan.json(KIM)["waiting"] == {"for": "holds", "seats": ["Lee"]}
    assert michigan.json(LEE)["waiting"] == {"for": "widow", "seats": ["Kim"]}
    assert michigan.json("keep")["waiting"] == {"for": "lead", "seats": ["Lee"]}
    assert michigan.json("lead hearts")["plays"][0] == {"seat": "Lee", "card": "3h"}


def test_undo_takes_back_a_lead_with_the_computers_answers(michigan):
    michigan.type(f"{DEALT}\nkeep")
    before = michigan.json("status")
    michigan.type("lead hearts\nundo")
    assert michigan.json("status") == before
    michigan.type("undo\nundo")
    assert michigan.json("status")["waiting"] == {"for": "holds", "seats": ["Lee"]}


def test_a_computer_buys_for_one_over_the_next_best(michigan):
    michigan.type(DEALT)
    with patch("michigan_cli.night.computers.computer_limits", return_value=[(2, 9), (3, 1)]):
        assert "Bolt buys the widow for 4. Kim takes 4 from the bank" in michigan("auction lee=3").text
        michigan("undo")
        assert "Lee buys the widow for 10" in michigan("auction lee=50").text
    assert michigan.json("status")["waiting"] == {"for": "holds", "seats": ["Lee"]}


def test_a_fixed_card_is_taken_from_the_computer_that_had_it(michigan):
    michigan.type(DEALT)
    theirs = each(state().hand.cards[2])[-1]
    michigan(f"holds kim 25qh 38c 4jd 69s {code(theirs)}")
    hands = state().hand.cards
    assert hands[0] & theirs
    assert sum(hands.values()).bit_count() == 41


@pytest.mark.slow
def test_the_same_seed_gives_the_same_night_with_or_without_hints(michigan):
    def hint(reply):
        if current_turn(state()).what in ("lead", "widow"):
            values = [option["value"] for option in michigan.json("hint")["options"]]
            assert values == sorted(values, reverse=True)

    exports = []
    for seed, between in ((5, hint), (5, lambda reply: None), (6, lambda reply: None)):
        michigan(f"new Kim Lee --computers 2 --seed {seed}")
        play_hands(michigan, 1, between)
        exports.append(michigan("export").out.splitlines()[2:])
    assert exports[0] == exports[1] != exports[2]


def test_reading_a_night_runs_no_bot(michigan):
    michigan("new Kim Lee --computers 2 --level steady --seed 1")
    play_hands(michigan, 4)
    michigan("export -o night.txt")
    played = michigan.json("report")
    with patch("michigan_cli.night.computers.stream", side_effect=AssertionError):
        assert michigan.json("report") == michigan.json("report night.txt") == played
        michigan("import night.txt")
    assert michigan.json("report")["players"] == played["players"]


def test_export_leaves_out_an_unfinished_hand(michigan):
    michigan.type(DEALT)
    assert "is left out: it is unfinished" in michigan("export -o night.txt").err
    assert "holds" not in Path("night.txt").read_text()


@pytest.mark.parametrize("command", ["hint", "hint kim", "hint computer"])
def test_no_hint_without_a_choice(michigan, command):
    michigan("new Kim Lee --computers 1")
    michigan.refuses(command)


def assert_shows_no_hidden_card(text):
    hand = state().hand
    on_pots = {card for pot in hand.table.rules.pots for card in pot.cards}
    won_with = {card for win in hand.wins for card in each(win.cards)}
    shown = sum(on_pots | won_with) | (hand.play.played if hand.play else 0)
    for card in each(PACK - shown):
        assert not re.search(rf"(?<![\w-])({code(card)}|{label(card)}|{long_name(card)})(?!\w)", text), text
    for cards in hand.cards.values():
        assert not any(group in text.split() for group in grouped(cards).split() if len(group) > 2)


@pytest.mark.parametrize(("index", "settings"), rest_slow(enumerate(HOUSE_RULES + FAMILY), 5))
def test_no_output_shows_a_hidden_card(michigan, index, settings):
    seats = 2 + index % 7
    people = "Kim" if seats == 2 else "Kim Lee"
    computers = seats - len(people.split())
    michigan(f"new {people} --computers {computers} --seed {index} --level steady{set_options(settings)}")

    def look_everywhere(reply):
        hand = state().hand
        if not hand.by_cards:
            return
        texts = [reply.text]
        texts += [" ".join(completions(commands(), words, "")) for words in (["lead"], ["holds", "kim"])]
        for command in ("status", "history", "report", "export"):
            texts += [michigan(command).text, michigan(f"{command} --json").text]
        held = hand.cards.get(0, 0) & ~(hand.play.played if hand.play else 0)
        dead = code(each(PACK - sum(hand.cards.values()))[0])
        for mistake in (
            f"lead {dead}",
            f"holds kim {dead}",
            f"holds {grouped(held)}",
            f"holds lee {grouped(held)} zz",
        ):
            texts.append(michigan.refuses(mistake).text)
        assert_shows_no_hidden_card(" ".join(texts))

    play_hands(michigan, 1, look_everywhere)
