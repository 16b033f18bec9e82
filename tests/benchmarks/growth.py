"""What ten times the night costs. Work is counted in function calls, which no busy machine can change."""

import cProfile
import os
import pstats
import time
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from michigan_cli import main
from tests.benchmarks.homes import copy_of, imported
from tests.benchmarks.processes import print_heading, print_row
from tests.support.nights import random_night

SIZES = (100, 1000)
# Exactly linear work scores 10, and quadratic work 100.
MOST_GROWTH = 12
# What follows every hand of a night file. {last} is the hand just settled.
AFTER_EACH_HAND = {
    "`undo`": "swap\nundo",
    "`--hand` on the last hand": "keep --hand {last}",
    "`--hand` on hand 1": "keep --hand 1",
    "`misdeal`": "swap\nmisdeal",
    "`set --now`": "swap\nset per-card=1 --now\nmisdeal",
    "`join` and `leave`": "join Zed\nleave Zed",
}


class Work(NamedTuple):
    calls: int
    seconds: float
    megabytes: float


def _work(home, *words):
    """Of a command in a process that has started already, each time on a fresh copy of the home."""

    def run(through=lambda command: command()):
        with patch.dict(os.environ, MICHIGAN_HOME=str(copy_of(home))):
            start = time.process_time()
            if code := through(lambda: main(list(map(str, words)))):
                raise SystemExit(f"Exit code {code} from {words}")
            return time.process_time() - start

    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        seconds, profile = min(run(), run()), cProfile.Profile()
        run(profile.runcall)
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return Work(pstats.Stats(profile).total_calls, seconds, peak / 1e6)


def _corrected(folder, hands, lines):
    made = random_night(1, hands=hands, settings="widow-dealt=last ante=0")
    for last, hand in enumerate(made.hands[:-1], 1):
        hand.append(lines.format(last=last))
    file = folder / "corrected.txt"
    file.write_text(made.text, encoding="utf-8")
    return file


def _print_growth(what, small, large):
    calls = large.calls / small.calls
    figure = (
        f"{calls:.1f} × the calls; {small.seconds:.2f} and {large.seconds:.2f} s, {large.megabytes:.0f} MB"
    )
    print_row(what, figure, f"at most {MOST_GROWTH} ×", calls <= MOST_GROWTH)


def measure(folder):
    stored = [imported(folder, hands, random_night(1, hands=hands).text) for hands in SIZES]
    print_heading()
    for command in ("import", "check"):
        _print_growth(f"`{command}`", *(_work(home, command, file) for file, home in stored))
    for command in ("report", "history", "export"):
        _print_growth(f"`{command}`", *(_work(home, command) for _, home in stored))
    for what, lines in AFTER_EACH_HAND.items():
        works = (_work(stored[0][1], "check", _corrected(folder, hands, lines)) for hands in SIZES)
        _print_growth(f"`check`, with {what} after every hand", *works)
