"""How quickly scorekeeping answers, as a ratio to the floor, and how its cost grows."""

import shutil
import subprocess
from functools import partial

from tests.benchmarks.processes import (
    FLOOR,
    MICHIGAN,
    cost,
    environment,
    print_heading,
    print_row,
    side_by_side,
)
from tests.support.nights import NAMES, random_night

ROUNDS = 21


def _import(folder, name, text):
    file, home = folder / f"{name}.txt", folder / str(name)
    file.write_text(text, encoding="utf-8")
    subprocess.run([*MICHIGAN, "import", file], env=environment(home), check=True, capture_output=True)
    return file, home


def _on_a_copy(home, *words, exit_code=0):
    copy = home.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(home, copy)
    return cost([*MICHIGAN, *words], copy, exit_code)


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
    return partial(cost, [*MICHIGAN, "season"], home)


def _print_growth(what, costs, unit, sizes):
    """Growth is taken above the same command at size 1, since that starts below the floor."""
    floor, (least, small, large) = costs["floor"], (costs[what, size] for size in sizes)
    time, memory = ((large[key] - least[key]) / max(small[key] - least[key], 1e-6) for key in range(2))
    work = (sizes[2] - 1) / (sizes[1] - 1)
    print_row(
        f"`{what}`, {sizes[1]:,} and {sizes[2]:,} {unit}",
        f"{small.seconds / floor.seconds:.2f} and {large.seconds / floor.seconds:.2f} × floor, "
        f"{small.megabytes:.0f} and {large.megabytes:.0f} MB; time grows {time:.1f} ×"
        + (f", memory {memory:.1f} ×" if large.megabytes > least.megabytes + 1 else ", memory is flat"),
        f"grows at most {work:.1f} ×, under 100 MB",
        time <= work and (memory <= work or large.megabytes <= least.megabytes + 1) and large.megabytes < 100,
    )


def measure(folder):
    sizes = (1, 100, 1000)
    stored = {hands: _import(folder, hands, random_night(1, hands=hands).text) for hands in (*sizes, 50, 500)}
    jobs = {"floor": partial(cost, FLOOR), ("count", 50): _count_with_a_missed_claim(folder)}
    for hands in (50, 500):
        jobs["settle", hands] = partial(_on_a_copy, stored[hands][1], "settle", 2, 0, 3, 1, 4)
    for hands in sizes:
        file, home = stored[hands]
        for command, *files in (("import", file), ("check", file), ("report",), ("history",)):
            jobs[command, hands] = partial(_on_a_copy, home, command, *files)
    for nights in (1, 50, 500):
        jobs["season", nights] = _season(folder, nights)
    costs = side_by_side(jobs, ROUNDS)

    floor = costs["floor"]
    print_heading()
    print_row("the floor", f"{floor.seconds:.3f} s, {floor.megabytes:.0f} MB")
    for command, hands, target in (("settle", 50, 1.35), ("settle", 500, 1.7), ("count", 50, 5)):
        ratio = costs[command, hands].seconds / floor.seconds
        print_row(f"`{command}`, {hands} hands", f"{ratio:.2f} × floor", f"at most {target}", ratio <= target)
    for command in ("import", "check", "report", "history"):
        _print_growth(command, costs, "hands", sizes)
    _print_growth("season", costs, "nights", (1, 50, 500))
