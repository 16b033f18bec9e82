"""The keys that a hand takes, Enter included. Every key counted is really typed at the program."""

import io
import json
import os
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from random import Random
from unittest.mock import patch

import pexpect

from michigan_cli import main
from michigan_cli.game.cards import PACK, code, each, grouped
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.stored import load
from michigan_cli.store.shelf import Shelf
from tests.benchmarks.processes import MICHIGAN, print_heading, print_row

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


def measure(folder):
    print_heading()
    hands = _true_hands(folder)
    sales = sum(hand["price"] > 0 for hand in hands) / len(hands)
    boodles = sum(card in BOODLES for hand in hands for _, card in hand["plays"]) / len(hands)
    print_row("the five-seat night", f"a sale in {sales:.0%} of hands, and {boodles:.1f} boodles a hand")
    for family, names in FAMILIES.items():
        keys = _scoring(folder, hands, names)
        print_row(f"keys a hand at `table`, {family}", f"{keys:.1f}", "at most 25", keys <= 25)
    for where, count, target in (
        ("at the guided table", _at_the_guided_table, 50),
        ("in a shell", _in_a_shell, 200),
    ):
        with _quietly(folder):
            main(["new", "Kim", "Lee", "--computers", "2", "--seed", "1"])
            keys = count()
        print_row(f"keys a hand with computers, {where}", f"{keys / GUIDED_HANDS:.0f}", f"about {target}")
