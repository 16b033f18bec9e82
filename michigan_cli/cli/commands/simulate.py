"""`simulate`"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from michigan_cli.bots.simulation import Setup, Tally
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import read_level
from michigan_cli.game.text import counted, read_whole
from michigan_cli.night.simulating import simulate
from michigan_cli.night.stored import short_seed
from michigan_cli.notation.read_setup import read_rules
from michigan_cli.reports.data import simulation_data
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.user_files import user_path, writing


def read_setup(
    seats: int | None, hands: int, bots: str, seed: int | None, preset: str | None, settings: Sequence[str]
) -> Setup:
    levels = tuple(map(read_level, bots.split(",")))
    if seats is None:
        seats = read_whole(str(len(levels)), "The number of seats", MIN_SEATS, MAX_SEATS) if levels[1:] else 4
    if len(levels) not in (1, seats):
        raise Refusal(
            f"--bots names {counted(len(levels), 'level')} for {seats} seats.",
            "Name one level for all, or one for each seat.",
        )
    rules = read_rules(preset, settings, saved=saved_rules)
    return Setup(
        rules, levels if levels[1:] else levels * seats, hands, short_seed() if seed is None else seed
    )


def run_simulate(session: Session, setup: Setup, jobs: int | None, trace: str | None, as_json: bool) -> None:
    setup = setup._replace(trace=trace is not None)
    total: Tally | None = None
    with ExitStack() as stack:
        output = None if trace is None else stack.enter_context(writing(user_path(trace)))
        advance = stack.enter_context(_progress(session, setup.hands))
        for tally, lines in stack.enter_context(closing(simulate(setup, jobs or _cores()))):
            total = total.merged(tally) if total else tally
            advance(tally.hands)
            if output:
                output.file.write(lines)
    assert total is not None
    if as_json:
        session.print_json(simulation_data(setup, total))
    else:
        from michigan_cli.cli.drawing.simulation import draw_simulation

        draw_simulation(session.out, setup, total)
    session.kept_as(trace or "", output.kept if output else None)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
