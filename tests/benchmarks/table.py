"""How quickly an open `table` takes an entry, as a ratio to the floor."""

import time
from functools import partial
from statistics import median

import pexpect

from tests.benchmarks.homes import copy_of, imported
from tests.benchmarks.processes import FLOOR, MICHIGAN, cost, environment, print_heading, print_row
from tests.support.nights import random_night

ROUNDS, HANDS_A_ROUND = 7, 5
TARGETS = {50: 0.1, 1000: 0.3}
ENTRIES = {"a claim": ["q a"], "a claim in a sentence": ["bob got the king"], "a settle": ["20314", "12023"]}
# The line editor turns bracketed paste on as it starts, and shows the cursor once it has drawn the prompt.
_EDITOR_STARTS, _EDITOR_WAITS = "\x1b[?2004h", "\x1b[?25h"


def _await_prompt(table):
    table.expect_exact(_EDITOR_STARTS)
    screen = table.before
    table.expect_exact(_EDITOR_WAITS)
    assert "╭─" in screen and "error:" not in screen, screen


def _sitting(home):
    """Seconds from Enter until the entry is stored, the board drawn anew and the prompt back, on 80×24."""
    settings = environment(copy_of(home)) | {"TERM": "xterm"}
    seconds = {what: [] for what in ENTRIES}
    with pexpect.spawn(
        MICHIGAN[0], [*MICHIGAN[1:], "table"], env=settings, encoding="utf-8", timeout=120
    ) as table:
        table.delaybeforesend = None
        _await_prompt(table)
        for hand in range(HANDS_A_ROUND):
            for what, lines in ENTRIES.items():
                table.send(lines[hand % len(lines)])
                time.sleep(0.1)  # as a person would, so that only Enter's work is timed
                start = time.perf_counter()
                table.send("\r")
                _await_prompt(table)
                seconds[what].append(time.perf_counter() - start)
    return seconds


def measure(folder):
    # The last hand typed is the night's 50th, or its 1,000th.
    nights = {hands: random_night(1, hands=hands - HANDS_A_ROUND).text for hands in TARGETS}
    jobs = {hands: partial(_sitting, imported(folder, hands, text)[1]) for hands, text in nights.items()}
    rounds = [(cost(FLOOR).seconds, {hands: job() for hands, job in jobs.items()}) for _ in range(ROUNDS)]
    floor = min(seconds for seconds, _ in rounds)
    print_heading()
    print_row("the floor", f"{floor:.3f} s")
    for hands, target in TARGETS.items():
        for what in ENTRIES:
            # A sitting's middle entry, in the best round: a busy machine only ever adds.
            seconds = min(median(sittings[hands][what]) for _, sittings in rounds)
            figure = f"{seconds / floor:.2f} × floor ({seconds * 1000:.0f} ms)"
            print_row(
                f"{what} at an open `table`, {hands:,} hands",
                figure,
                f"at most {target}",
                seconds <= target * floor,
            )
