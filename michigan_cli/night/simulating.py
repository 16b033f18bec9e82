"""Running a simulation in one process or many. The parts come back in order, so any number gives the same.

Each worker has a pipe of its own, which the standard pools lack: a full pipe keeps memory flat, a closed
one tells that its worker has died, and nothing waits on more handles than Windows allows.
"""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from types import ModuleType
from typing import TYPE_CHECKING

from michigan_cli.bots.simulation import Setup, Tally, play_nights
from michigan_cli.game.errors import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Part = tuple[Tally, bytes]

# Enough for a task to outweigh the cost of sending it, and few enough for the progress bar to move.
_HANDS_A_TASK = 1000
# A traced hand is slower, and its line waits in memory until its turn to be written.
_TRACED_HANDS_A_TASK = 200


def simulate(setup: Setup, jobs: int) -> Generator[Part, None, None]:
    """The parts of a simulation, as they are done. Close the generator to stop the workers."""
    hands = _TRACED_HANDS_A_TASK if setup.trace else _HANDS_A_TASK
    size = 1 if "expert" in setup.levels else max(hands // setup.night_length, 1)
    starts = range(0, setup.nights, size)
    jobs = min(jobs, len(starts))
    if jobs == 1:
        yield from _parts(setup, starts, size)
        return
    with ExitStack() as workers:
        try:
            receivers = [
                workers.enter_context(_worker(setup, starts[job::jobs], size)) for job in range(jobs)
            ]
            for receive in islice(cycle(receivers), len(starts)):
                yield receive()
        except (EOFError, OSError):
            raise Refusal(
                "One of the simulation's processes could not start, or was stopped.",
                "Run it again with fewer jobs.",
            ) from None


def _parts(setup: Setup, starts: range, size: int) -> Iterator[Part]:
    return (play_nights(setup, range(start, min(start + size, setup.nights))) for start in starts)


@contextmanager
def _worker(setup: Setup, starts: range, size: int) -> Iterator[Callable[[], Part]]:
    from multiprocessing import Pipe, Process

    reading, writing = Pipe(duplex=False)
    with reading:
        process = Process(target=_work, args=(setup, starts, size, writing), daemon=True)
        with writing, _script_hidden():
            process.start()
        try:
            yield reading.recv
        finally:
            process.terminate()
            process.join()


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Hides the main script from new processes.

    A process that is not forked runs the main script again, and so all that the script has entered.
    """
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


def _work(setup: Setup, starts: range, size: int, pipe: "Connection[Part, None]") -> None:
    from threading import Thread

    # Ctrl-C is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()
    try:
        for part in _parts(setup, starts, size):
            pipe.send(part)
    except BrokenPipeError:
        return


def _end_with_the_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
