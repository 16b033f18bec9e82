"""How quickly scorekeeping answers, as a ratio to the floor, and how its cost grows."""

import os
import shutil
import subprocess
import time
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from unittest.mock import patch

from michigan_cli import main
from tests.benchmarks.processes import (
    FLOOR,
    MICHIGAN,
    Cost,
    cost,
    environment,
    print_heading,
    print_row,
    side_by_side,
)
from tests.support.nights import NAMES, random_night

ROUNDS = 15


def _import(folder, name, text):
    file, home = folder / f"{name}.txt", folder / str(name)
    file.write_text(text, encoding="utf-8")
    subprocess.run([*MICHIGAN, "import", file], env=environment(home), check=True, capture_output=True)
    return file, home


def _copy(home):
    copy = home.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(home, copy)
    return copy


def _on_a_copy(home, *words, exit_code=0):
    return cost([*MICHIGAN, *words], _copy(home), exit_code)


def _count_with_a_missed_claim(folder):
    made = random_night(seed=1, hands=50)
    hand = next(hand for hand in made.hands[20:] if hand[0].startswith("claim"))
    del hand[0]
    stacks = [f"{name}={1000 + net}" for name, net in zip(NAMES, made.nets, strict=False)]
    return partial(_on_a_copy, _import(folder, "slip", made.text)[1], "count", *stacks, exit_code=1)


def _season(folder, nights):
    _, home = _import(folder, f"season-{nights}", random_night(seed=1, hands=20).text)
    (stored,) = (home / "nights").glob("*.json")
    for number in range(1, nights):
        shutil.copy(stored, stored.with_stem(f"night-{number}"))
    return home


def _work_alone(times, home, *words):
    """The cost of a command in a process that has started already: its time, and its peak of new memory."""
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
        patch.dict(os.environ, MICHIGAN_HOME=str(_copy(home))),
    ):
        run = partial(main, list(map(str, words)))
        seconds = 0
        for _ in range(times):
            start = time.perf_counter()
            assert run() == 0
            seconds += (time.perf_counter() - start) / times
            _copy(home)
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return Cost(seconds, peak / 1e6)


def _print_growth(what, floor, whole, work):
    """The smaller size costs less than the floor, so growth is measured on the work without start-up."""
    seconds, memory = (large / small for small, large in zip(*work, strict=True))
    print_row(
        what,
        f"{whole[0].seconds / floor.seconds:.2f} and {whole[1].seconds / floor.seconds:.2f} × floor, "
        f"{whole[0].megabytes:.0f} and {whole[1].megabytes:.0f} MB; "
        f"time grows {seconds:.1f} ×, memory {memory:.1f} ×",
        "at most 10 ×, under 100 MB",
        max(seconds, memory) <= 10 and whole[1].megabytes < 100,
    )


def measure(folder):
    stored = {
        hands: _import(folder, hands, random_night(1, hands=hands).text) for hands in (50, 100, 500, 1000)
    }
    growing = {}
    for size, hands in enumerate((100, 1000)):
        file, home = stored[hands]
        for words in (("import", file), ("check", file), ("report",), ("history",)):
            growing[f"`{words[0]}`, 100 and 1,000 hands", size] = (home, *words)
        growing["`season`, 50 and 500 nights", size] = (_season(folder, hands // 2), "season")
    jobs = {"floor": partial(cost, FLOOR), ("count", 50): _count_with_a_missed_claim(folder)}
    for hands in (50, 500):
        jobs["settle", hands] = partial(_on_a_copy, stored[hands][1], "settle", 2, 0, 3, 1, 4)
    costs = side_by_side(jobs | {key: partial(_on_a_copy, *job) for key, job in growing.items()}, ROUNDS)
    # The smaller size runs ten times, or it alone could fit into a quiet moment.
    work = side_by_side(
        {key: partial(_work_alone, (10, 1)[key[1]], *job) for key, job in growing.items()}, ROUNDS
    )

    floor = costs["floor"]
    print_heading()
    print_row("the floor", f"{floor.seconds:.3f} s, {floor.megabytes:.0f} MB")
    for command, hands, target in (("settle", 50, 1.35), ("settle", 500, 1.7), ("count", 50, 5)):
        ratio = costs[command, hands].seconds / floor.seconds
        print_row(f"`{command}`, {hands} hands", f"{ratio:.2f} × floor", f"at most {target}", ratio <= target)
    for what in dict.fromkeys(what for what, _ in growing):
        _print_growth(what, floor, *([side[what, 0], side[what, 1]] for side in (costs, work)))
