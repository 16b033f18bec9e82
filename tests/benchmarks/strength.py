"""What each level wins at four seats under the default rules."""

import json
import subprocess

from tests.benchmarks.processes import MICHIGAN, print_heading, print_row

# Nothing was tuned on this seed.
SEED = 2027


def _wins(level, others, hands):
    bots = ",".join([level, *[others] * 3])
    command = [*MICHIGAN, "simulate", "--bots", bots, "--hands", str(hands), "--seed", str(SEED), "--json"]
    seat = json.loads(subprocess.check_output(command))["seats"][0]
    what = f"`{level}` against three `{others}`, {hands:,} hands"
    return seat["mean"], seat["error"], (what, f"{seat['mean']:+.2f} ± {seat['error']:.2f}")


def measure(folder):
    print_heading()
    print_row(*_wins("longest", "random", 40_000)[2])
    mean, _, row = _wins("steady", "random", 40_000)
    print_row(*row, "at least +3.0", mean >= 3)
    mean, _, row = _wins("expert", "random", 20_000)
    print_row(*row, "at least +4.0, and not above +6", 4 <= mean <= 6)
    mean, error, row = _wins("expert", "steady", 20_000)
    print_row(*row, "above 0 by three standard errors", mean > 3 * error)
