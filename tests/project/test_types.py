"""The types are there to catch mistakes, so these must not pass mypy."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.nights import ROOT

SETTING = """\
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card
from michigan_cli.game.names import PlayerId, Roster, Seat
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.effects import Transfer
from michigan_cli.ledger.turns import Turn

def use(card: Card, player: PlayerId, seat: Seat, pot: Pot, turn: Turn, transfer: Transfer) -> None:
"""
RIGHT_AND_WRONG = [
    ("e.Lead(player, card)", "e.Lead(card, player)"),
    ("e.Claim(pot, (player,))", "e.Claim(card, (player,))"),
    ("e.Leave(player)", "e.Leave(seat)"),
    ("print(turn.what == 'bids')", "print(turn.what == 'bidz')"),
    ("Rules(widow='dead')", "Rules(widow='deed')"),
    ("print(Rules().restart == 'any-suit')", "print(Rules().restart == 'lead-on')"),
    ("Roster().put(player, 'Kim', 'steady')", "Roster().put(player, 'Kim', 'stedy')"),
    ("print(transfer.kind == 'ante')", "print(transfer.kind == 'anti')"),
]


def test_mypy_takes_the_right_lines_and_refuses_the_wrong_ones(tmp_path):
    lines = [*SETTING.splitlines(), *(f"    {line}" for pair in RIGHT_AND_WRONG for line in pair)]
    script = Path("mistakes.py").resolve()
    script.write_text("\n".join(lines) + "\n", encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path / "cache", script]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stdout
    refused = {lines[int(number) - 1].strip() for number in re.findall(r"mistakes.py:(\d+): error", said)}
    assert refused == {wrong for _, wrong in RIGHT_AND_WRONG}, said
