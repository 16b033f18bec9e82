"""The keys that a hand takes, Enter included. Every key counted is really typed at the program."""

import io
import json
import os
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from random import Random
from string import ascii_letters
from unittest.mock import patch

import pexpect

from michigan_cli import main
from michigan_cli.game.cards import PACK, code, each, grouped, read_hand
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.fixing import hand_form
from michigan_cli.night.night import Night
from michigan_cli.night.stored import load
from michigan_cli.store.shelf import Shelf
from tests.benchmarks.processes import MICHIGAN, print_heading, print_row
from tests.support.terminal import Terminal

SCORED_HANDS, GUIDED_HANDS = 100, 40
BOODLES = ("ah", "kc", "qd", "js")
FAMILIES = {
    "five initials": ("Maria", "Dad", "Gran", "Tom", "Lucy"),
    "Dad beside Dan": ("Maria", "Dad", "Gran", "Dan", "Lucy"),
}
_PROMPTS = [r"press Enter\. $", r"(cards:|uction\?|\[pass\]|leads \(.*\):|settles it:) $"]


@contextmanager
def _quietly(home):
    with (
        patch.dict(os.environ, MICHIGAN_HOME=str(home)),
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()) as errors,
    ):
        yield errors


def _stored():
    return load(Shelf.of_nights().current()).state


def _true_hands(folder):
    """Played out by five `steady` seats, so that sales and boodles come as often as they do at a table."""
    trace = folder / "hands.jsonl"
    words = f"simulate --seats 5 --hands {SCORED_HANDS} --bots steady --seed 1 --jobs 1 --trace".split()
    with _quietly(folder):
        assert main([*words, str(trace)]) == 0
    return list(map(json.loads, trace.read_text(encoding="utf-8").splitlines()))


def _shortest(name, names):
    starts = (name[:size] for size in range(1, len(name) + 1))
    return next(start for start in starts if sum(other.startswith(start) for other in names) == 1).lower()


def _lines_of(hand, names):
    """Each boodle is typed as it falls, on a line of its own."""
    short, taker = [_shortest(name, names) for name in names], hand["taken_by"]
    left = [len(hand["widow"] if seat == taker else cards) for seat, cards in enumerate(hand["dealt"])]
    if taker is not None:
        yield "swap" if taker == hand["dealer"] else f"w {short[taker]} {hand['price']}"
    for seat, card in hand["plays"]:
        left[seat] -= 1
        if card in BOODLES:
            yield f"{card[0]} {short[seat]}"
    yield "".join(map(str, left))


def _scoring(folder, hands, names):
    typed = "".join(f"{line}\n" for hand in hands for line in _lines_of(hand, names))
    with _quietly(folder) as errors, patch("sys.stdin", io.StringIO(typed)):
        assert main(["new", *names]) == main(["table"]) == 0
        nets = list(_stored().nets().values())
    assert "error:" not in errors.getvalue(), errors.getvalue()
    assert nets == [sum(chips) for chips in zip(*(hand["net"] for hand in hands), strict=True)]
    return len(typed) / len(hands)


def _guided_steps():
    """Each next step, as its answer at the table and as a command. The people leave the widow alone."""
    rng = Random(1)
    while len((state := _stored()).settled) < GUIDED_HANDS:
        turn, hand = current_turn(state), state.hand
        if turn.what == "holds":
            seat = turn.seats[0]
            cards = grouped(sum(rng.sample(each(PACK - sum(hand.cards.values())), hand.size(seat))))
            yield cards, f"holds {state.roster.name(seat).lower()} {cards}"
        elif turn.what == "lead":
            suit = code(rng.choice(each(hand.play.legal)))[1]
            yield suit, f"lead {suit}"
        else:
            yield {"widow": ("k", "keep"), "bids": ("", "keep"), "settle": ("", "settle")}[turn.what]


def _at_the_guided_table():
    """On a terminal, where a run waits for a key. A dumb one makes no pause between cards."""
    keys, steps, settings = 0, _guided_steps(), os.environ | {"TERM": "dumb"}
    with pexpect.spawn(
        MICHIGAN[0], [*MICHIGAN[1:], "table"], env=settings, encoding="utf-8", timeout=120
    ) as table:
        table.delaybeforesend = None
        while step := (next(steps, None) if table.expect(_PROMPTS) else ("",)):
            keys += table.send(step[0] + "\r")
    return keys


def _in_a_shell():
    keys = 0
    for _, command in _guided_steps():
        assert main(command.split()) == 0
        keys += len(f"michigan {command}\n")
    return keys


def _with_phones():
    """The host's keys alone. The hands come from outside the table, as a phone's do."""
    keys, quick = (
        0,
        "import michigan_cli.cli.table.prompt as p, michigan_cli; p.SECONDS_A_CARD = 0; michigan_cli.main()",
    )
    with Terminal("table", program=[sys.executable, "-c", quick]) as table:
        for typed, command in _guided_steps():
            is_hand, asked = command.startswith("holds"), _stored_steps()
            question = (
                f"{command.split()[1].title()}, your .*:" if is_hand else r"uction\?|pass\]|\):|settles it:"
            )
            while table.asks(rf"{question}|press a key\.").endswith("key."):
                table.press(" ")
                keys += 1
                table.wait_until(lambda: True)
            if is_hand:
                assert main(command.split()) == 0
            else:
                table.enter(typed)
                keys += len(typed) + 1
                table.wait_until(lambda asked=asked: _stored_steps() != asked)
    return keys


def _stored_steps():
    return len(load(Shelf.of_nights().current()).journal.steps)


def _fixing(folder, back):
    """The most keys for one wrong figure, `back` hands before the last. Each figure is tried in turn."""
    most = 0
    with _quietly(folder):
        assert main(["new", *FAMILIES["five initials"]]) == 0
        for counts in ("20314", "12023", "31102", "01232"):
            assert main(["settle", counts, "qd=gran"]) == 0
        assert main(["fix", str(4 - back), "widow=lucy:3"]) == 0
        figures = hand_form(Night(Shelf.of_nights().current()).read(), 4 - back).figures
        with Terminal("table") as table:
            table.asks("michigan>")
            for letter, figure in zip(ascii_letters, figures, strict=False):
                # Who went out is two figures: their count, and the 0 of whoever did.
                value = {"price": "12", "left": "5" if figure.value else "5l0"}.get(figure.what, "2")
                value = "0" if figure.what == "widow" else value
                typed = f"fix\r{'<' * back}{letter}{value}\r"
                table.answer(typed, end="", after="Cards left:")
                assert "Nothing was changed" not in table.text and "dealt" in table.text, (typed, table.text)
                table.answer("undo")
                most = max(most, len(typed))
    return most


def _mending_a_card(folder):
    """The most keys for one card that is missing, too many, in two hands, or found wrong later."""
    kim, lee, most = "25qh 38c 4jd 69as", "37kh 24tc 29qd 3ts", 0
    for slip, mend, rest in (
        (["25qh 38c jd 69as"], "4d", [lee]),
        (["25qh 38c 45jd 69as"], "5d", [lee]),
        ([kim, "37kh 24tc 49qd 3ts"], "4d=2d", []),
        (["25qh 38c 5jd 69as", lee], "k 5d=4d", []),
    ):
        with _quietly(folder), patch("sys.stdin", io.StringIO("\n".join([*slip, mend, *rest, ""]))):
            assert main(["new", "Kim", "Lee", "--computers", "2"]) == main(["table"]) == 0
            assert [_stored().hand.cards[seat] for seat in (0, 1)] == [read_hand(kim), read_hand(lee)]
        most = max(most, len(mend) + 1)
    return most


def measure(folder):
    print_heading()
    hands = _true_hands(folder)
    sales = sum(hand["price"] > 0 for hand in hands) / len(hands)
    boodles = sum(card in BOODLES for hand in hands for _, card in hand["plays"]) / len(hands)
    print_row("the five-seat night", f"a sale in {sales:.0%} of hands, and {boodles:.1f} boodles a hand")
    for family, names in FAMILIES.items():
        keys = _scoring(folder, hands, names)
        print_row(f"keys a hand at `table`, {family}", f"{keys:.1f}", "at most 25", keys <= 25)
    for what, keys, most in (
        ("a wrong figure in the last hand", _fixing(folder, 0), 12),
        ("a wrong figure three hands back", _fixing(folder, 3), 15),
        ("a wrong or missing card", _mending_a_card(folder), 8),
    ):
        print_row(f"keys to put right {what}", str(keys), f"at most {most}", keys <= most)
    for where, count, target in (
        ("with phones for the hands", _with_phones, 15),
        ("at the guided table", _at_the_guided_table, 50),
        ("in a shell", _in_a_shell, 200),
    ):
        with _quietly(folder):
            main(["new", "Kim", "Lee", "--computers", "2", "--seed", "1"])
            keys = count()
        is_strict, each_hand = count is _with_phones, keys / GUIDED_HANDS
        aim = (f"at most {target}", each_hand <= target) if is_strict else (f"about {target}",)
        print_row(f"keys a hand with computers, {where}", f"{each_hand:.1f}", *aim)
