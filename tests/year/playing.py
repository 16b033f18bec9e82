"""Playing steps, and shrinking those that fail to the few that matter."""

import tempfile
import traceback
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from tests.year.family import a_family
from tests.year.steps import Evening


class Failure(NamedTuple):
    steps: list  # up to the one that failed
    fault: Exception

    @property
    def place(self):
        """The check that failed, by which a shorter failure is known for the same one."""
        frames = traceback.extract_tb(self.fault.__traceback__)
        last = [frame for frame in frames if frame.name != "check_alike"][-1]
        return last.filename, last.lineno

    def __str__(self):
        steps = "".join(f"    {step!r},\n" for step in self.steps)
        return f"{''.join(traceback.format_exception(self.fault))}\nplay(\n{steps})"


def failure_of(steps, log=lambda line: None):
    with tempfile.TemporaryDirectory() as folder, a_family(Path(folder), log) as family:
        try:
            for step in steps:
                log(f"\n== {step!r}")
                family.take(step)
            if family.nights:
                family.settle_up()
        except Exception as fault:
            return Failure(list(steps[: family.steps_taken]), fault)
    return None


def play(*steps):
    """For a test. It prints all that was typed, tapped and read."""
    if failure := failure_of(steps, print):
        raise failure.fault


def shrunk(failure):
    """Leaves out ever shorter stretches of weeks, and then of steps, while the same check fails."""
    week_of = list(accumulate(isinstance(step, Evening) for step in failure.steps))
    weeks = [
        [step for _, step in week]
        for _, week in groupby(zip(week_of, failure.steps, strict=True), lambda pair: pair[0])
    ]
    failure = _without_what_it_can_spare(failure, weeks)
    return _without_what_it_can_spare(failure, [[step] for step in failure.steps])


def _without_what_it_can_spare(failure, pieces):
    size = len(pieces)
    while size > 1:
        size, start = (size + 1) // 2, 0
        while start < len(pieces):
            rest = pieces[:start] + pieces[start + size :]
            again = failure_of([step for piece in rest for step in piece])
            if again and again.place == failure.place:
                failure, pieces = again, rest
            else:
                start += size
    return failure
