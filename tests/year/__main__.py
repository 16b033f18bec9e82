"""Plays years: `python -m tests.year 0 100` those of the seeds 0 to 99. A failure is shrunk and printed."""

import sys

from tests.year.playing import failure_of, shrunk
from tests.year.steps import a_year

seeds, failed = range(*map(int, sys.argv[1:] or ["10"])), 0
for seed in seeds:
    failure = failure_of(a_year(seed))
    failed += bool(failure)
    print(f"Year {seed}:", f"\n{shrunk(failure)}" if failure else "right", flush=True)
print(f"{failed} of {len(seeds)} years failed.")
sys.exit(bool(failed))
