"""Running a simulation in one process or many. The parts come back in order, so any number gives the same."""

import signal
from collections import deque
from collections.abc import Generator, Iterator

from michigan_cli.bots.simulation import Setup, play_nights
from michigan_cli.bots.tally import Tally

Part = tuple[Tally, bytes]

# Enough for a task to outweigh the cost of sending it, and few enough for the progress bar to move.
_HANDS_A_TASK = 1000
# A traced hand is slower, and its line waits in memory until its turn to be written.
_TRACED_HANDS_A_TASK = 200


def _tasks(setup: Setup) -> Iterator[range]:
    hands = _TRACED_HANDS_A_TASK if setup.trace else _HANDS_A_TASK
    size = 1 if "expert" in setup.levels else max(hands // setup.night_length, 1)
    return (range(start, min(start + size, setup.nights)) for start in range(0, setup.nights, size))


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def simulate(setup: Setup, jobs: int) -> Generator[Part, None, None]:
    """Close the generator to stop the workers."""
    jobs = min(jobs, setup.nights)
    if jobs == 1:
        yield from (play_nights(setup, task) for task in _tasks(setup))
        return
    from multiprocessing.pool import AsyncResult, Pool

    with Pool(jobs, _leave_ctrl_c_to_the_parent) as pool:
        # Only a few tasks are ever under way, so memory does not grow with the number of hands.
        pending: deque[AsyncResult[Part]] = deque()
        for task in _tasks(setup):
            pending.append(pool.apply_async(play_nights, (setup, task)))
            if len(pending) > 3 * jobs:
                yield pending.popleft().get()
        while pending:
            yield pending.popleft().get()
