"""`simulate`"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from michigan_cli.bots.simulation import Setup
from michigan_cli.bots.tally import Tally
from michigan_cli.cli.session import Session
from michigan_cli.game.amounts import read_seed, read_whole
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.rules import read_level
from michigan_cli.game.text import counted
from michigan_cli.night.files import user_path
from michigan_cli.night.simulating import simulate
from michigan_cli.night.stored import short_seed
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.notation.read_new import read_rules
from michigan_cli.reports.simulation import draw_simulation, simulation_data
from michigan_cli.store.user_files import writing

MOST_HANDS = 1_000_000_000
MOST_JOBS = 256


def run_simulate(session: Session, line: Line) -> None:
    exactly(line, 0)
    setup, trace = _setup(line), line.option("trace")
    typed_jobs = line.option("jobs")
    jobs = _cores() if typed_jobs is None else read_whole(typed_jobs, "--jobs", 1, MOST_JOBS)
    total: Tally | None = None
    with ExitStack() as stack:
        file = None if trace is None else stack.enter_context(writing(user_path(trace)))
        advance = stack.enter_context(_progress(session, setup.hands))
        for tally, lines in stack.enter_context(closing(simulate(setup, jobs))):
            total = total.merged(tally) if total else tally
            advance(tally.hands)
            if file:
                file.write(lines)
    assert total is not None
    if "json" in line.options:
        session.print_json(simulation_data(setup, total))
    else:
        draw_simulation(session.out, setup, total)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _setup(line: Line) -> Setup:
    given = {name: values[0] for name, values in line.options.items()}
    levels = tuple(map(read_level, given.get("bots", "steady").split(",")))
    seats = given.get("seats", str(len(levels) if levels[1:] else 4))
    count = read_whole(seats, "The number of seats", MIN_SEATS, MAX_SEATS)
    if len(levels) not in (1, count):
        raise Refusal(
            f"--bots names {counted(len(levels), 'level')} for {count} seats.",
            "Name one level for all, or one for each seat.",
        )
    return Setup(
        read_rules(line),
        levels if levels[1:] else levels * count,
        read_whole(given.get("hands", "1000"), "--hands", 1, MOST_HANDS),
        read_seed(given["seed"]) if "seed" in given else short_seed(),
        "trace" in given,
    )


@contextmanager
def _progress(session: Session, hands: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import Progress

    # No refreshing thread: worker processes are forked while the bar is up.
    with Progress(console=session.err.console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=hands)
        yield lambda done: bar.update(task, advance=done, refresh=True)
