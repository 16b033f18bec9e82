"""How fast and how lean `simulate` is, and how long `expert` thinks."""

import os
import sys
import time
from functools import partial
from statistics import quantiles
from unittest.mock import patch

from michigan_cli.bots.levels import Expert
from michigan_cli.bots.simulation import Setup, play_nights
from michigan_cli.engine.view import LeadView
from michigan_cli.game.rules import PRESETS
from tests.benchmarks.processes import FLOOR, MICHIGAN, cost, print_heading, print_row, side_by_side

HANDS = 200_000


def _simulate(hands, jobs, *more):
    options = ["--bots", "random", "--seed", 1, "--hands", hands, "--jobs", jobs]
    return partial(cost, [*MICHIGAN, "simulate", *options, *more])


def _seconds_of_expert_choices(rules):
    """Forced leads take no time, and are not counted."""
    seconds = []

    def timed(choose):
        def choice(bot, view, rng):
            start = time.perf_counter()
            chosen = choose(bot, view, rng)
            if not (isinstance(view, LeadView) and view.legal.bit_count() == 1):
                seconds.append(time.perf_counter() - start)
            return chosen

        return choice

    choices = {name: timed(getattr(Expert, name)) for name in ("lead", "swaps", "bid_limit")}
    with patch.multiple(Expert, **choices):
        play_nights(Setup(rules, ("expert",) * 4, hands=40, seed=1), range(1))
    return seconds


def expert_choices():
    floor = side_by_side({"floor": partial(cost, FLOOR)}, rounds=11)["floor"].seconds
    slow = {name: quantiles(_seconds_of_expert_choices(rules), n=20)[-1] for name, rules in PRESETS.items()}
    for name in dict.fromkeys(["michigan", max(slow, key=slow.get)]):
        what = f"an `expert` choice under `{name}`, the slowest in 20"
        print_row(
            what, f"{slow[name] / floor:.2f} × floor ({slow[name]:.3f} s)", "at most 1", slow[name] <= floor
        )


def measure(folder):
    cores = os.cpu_count()
    baseline = partial(cost, [sys.executable, "-m", "tests.benchmarks.baseline", HANDS])
    jobs = {"baseline": baseline, "one": _simulate(HANDS, 1), "all": _simulate(HANDS, cores)}
    costs = side_by_side(jobs, rounds=5)
    plain, one, many = (HANDS / costs[name].seconds for name in jobs)
    print_heading()
    print_row(
        "`simulate --bots random --jobs 1`",
        f"{one / plain:.2f} × baseline ({one:,.0f} and {plain:,.0f} hands a second)",
        "at least 2.5",
        one >= 2.5 * plain,
    )
    target = 0.7 * cores
    print_row(
        f"`--jobs {cores}`", f"{many / one:.2f} × one process", f"at least {target:.1f}", many >= target * one
    )

    for flags, more in (
        ("`--jobs 1`", [1]),
        (f"`--jobs {cores} --trace`", [cores, "--trace", folder / "trace"]),
    ):
        small, large = (_simulate(hands, *more)().megabytes for hands in (HANDS // 10, HANDS))
        what = f"memory at {HANDS // 10:,} and {HANDS:,} hands, {flags}"
        print_row(what, f"{small:.1f} and {large:.1f} MB", "flat: within a tenth", large <= 1.1 * small)

    expert_choices()
