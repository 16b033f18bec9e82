"""The keys that two people press in a hand with two computers, at the guided table and in a shell."""

import io
import os
from contextlib import redirect_stderr, redirect_stdout
from random import Random
from unittest.mock import patch

from michigan_cli import main
from michigan_cli.game.cards import PACK, code, each, grouped
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.stored import load
from michigan_cli.store.shelf import Shelf
from tests.benchmarks.processes import print_heading, print_row

HANDS = 40


def _steps():
    """Each next step, as its answer at the table and as a command. The people leave the widow alone."""
    rng = Random(1)
    while len((books := load(Shelf.of_nights().current()).books).settled) < HANDS:
        turn, hand = current_turn(books), books.hand
        if turn.what == "holds":
            seat = turn.seats[0]
            cards = grouped(sum(rng.sample(each(PACK - sum(hand.cards.values())), hand.size(seat))))
            yield cards, f"holds {books.roster.name(seat).lower()} {cards}"
        elif turn.what == "lead":
            suit = code(rng.choice(each(hand.play.legal)))[1]
            yield suit, f"lead {suit}"
        else:
            yield {"widow": ("k", "keep"), "bids": ("", "keep"), "settle": ("", "settle")}[turn.what]


def _at_the_table():
    keys, steps = 0, _steps()

    class Keyboard(io.StringIO):
        def readline(self, size=-1):
            nonlocal keys
            for answer, command in steps:
                # On a terminal one more Enter confirms the hand that is read back.
                keys += len(answer) + 1 + command.startswith("holds")
                return answer + "\n"
            return ""

    with patch("sys.stdin", Keyboard()):
        assert main(["table"]) == 0
    return keys


def _in_a_shell():
    keys = 0
    for _, command in _steps():
        assert main(command.split()) == 0
        keys += len(f"michigan {command}\n")
    return keys


def measure(folder):
    print_heading()
    for where, count, target in (
        ("at the guided table", _at_the_table, 50),
        ("in a shell", _in_a_shell, 200),
    ):
        with (
            patch.dict(os.environ, MICHIGAN_HOME=str(folder)),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
        ):
            main(["new", "Kim", "Lee", "--computers", "2", "--seed", "1"])
            keys = count()
        print_row(f"keys a hand, {where}", f"{keys / HANDS:.0f}", f"about {target}")
