"""What each level wins at four seats. The figures are seeded, and the same as `michigan simulate` gives."""

import os
from functools import reduce

from michigan_cli.bots.simulation import Setup, Tally
from michigan_cli.game.rules import PRESETS
from michigan_cli.night.simulating import simulate
from tests.benchmarks.processes import print_heading, print_row
from tests.support.hands import ONE_RULE_EACH, rules_with

# Nothing is tuned on this seed. A smaller edge needs more hands to show.
SEED = 2027

NO_TARGET = "", lambda wins: None
CLEARLY_AHEAD = "above 0 by three standard errors", lambda wins: wins.mean > 3 * wins.error

MATCHES = [
    ("michigan", "longest", "random", 40_000, NO_TARGET),
    ("michigan", "steady", "random", 40_000, ("above +4.1", lambda wins: wins.mean > 4.1)),
    ("british", "steady", "random", 40_000, CLEARLY_AHEAD),
    ("tripoley", "steady", "random", 40_000, CLEARLY_AHEAD),
    ("michigan-rummy", "steady", "random", 40_000, CLEARLY_AHEAD),
    ("rummoli", "steady", "random", 40_000, CLEARLY_AHEAD),
    *((settings, "steady", "random", 10_000, CLEARLY_AHEAD) for settings in ONE_RULE_EACH),
    ("michigan", "expert", "steady", 20_000, ("at least +1.0", lambda wins: wins.mean >= 1)),
    ("michigan", "expert", "random", 4000, ("above +5.3", lambda wins: wins.mean > 5.3)),
    ("british", "expert", "steady", 10_000, CLEARLY_AHEAD),
    ("tripoley", "expert", "steady", 40_000, CLEARLY_AHEAD),
    ("michigan-rummy", "expert", "steady", 3000, CLEARLY_AHEAD),
    ("rummoli", "expert", "steady", 12_000, CLEARLY_AHEAD),
]


def measure(folder, jobs=None):
    print_heading()
    for preset, level, others, hands, (target, is_met) in MATCHES:
        setup = Setup(PRESETS.get(preset) or rules_with(preset), (level, others, others, others), hands, SEED)
        parts = simulate(setup, jobs or os.cpu_count())
        wins = reduce(Tally.merged, (tally for tally, _ in parts)).seats[0].estimate()
        what = f"`{preset}`: `{level}` against three `{others}`, {hands:,} hands"
        print_row(what, f"{wins.mean:+.2f} ± {wins.error:.2f}", target, is_met(wins))
