"""A simulation in several processes."""

import multiprocessing
import subprocess
import sys
from contextlib import closing
from functools import reduce

import pytest

from michigan_cli.bots.simulation import Setup, Tally
from michigan_cli.game.errors import Refusal
from michigan_cli.game.rules import Rules
from michigan_cli.night.simulating import simulate

pytestmark = pytest.mark.slow

ENDLESS = Setup(Rules(), ("random",) * 4, 10**9, seed=1)
SCRIPT = """
import multiprocessing, sys
from michigan_cli.bots.simulation import Setup
from michigan_cli.game.rules import Rules
from michigan_cli.night.simulating import simulate

print("entered", flush=True)
multiprocessing.set_start_method(sys.argv[1], force=True)
parts = simulate(Setup(Rules(), ("random",) * 4, int(sys.argv[2]), 1), 2)
print(next(parts)[0].hands + next(parts)[0].hands, flush=True)
sys.stdin.read()
"""


def test_any_number_of_jobs_gives_the_same():
    setup = Setup(Rules(), ("random",) * 2, 1030, seed=1, trace=True)
    one, three = (list(simulate(setup, jobs)) for jobs in (1, 3))
    assert one == three
    assert reduce(Tally.merged, [tally for tally, _ in one]).hands == 1030


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_the_calling_script_is_not_run_again(method, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", method, "2000"]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["entered", "2000"], "")


def test_a_worker_that_dies_ends_the_simulation():
    before = set(multiprocessing.active_children())
    with closing(simulate(ENDLESS, 2)) as parts, pytest.raises(Refusal, match="was stopped"):
        next(parts)
        min(set(multiprocessing.active_children()) - before, key=id).kill()
        list(parts)
    assert set(multiprocessing.active_children()) == before


def test_workers_end_when_their_parent_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [
        sys.executable,
        tmp_path / "script.py",
        multiprocessing.get_all_start_methods()[0],
        "1000000000",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        assert [parent.stdout.readline(), parent.stdout.readline()] == ["entered\n", "2000\n"]
        parent.kill()
        # The workers share this pipe, so it ends only when they have.
        assert parent.communicate(timeout=60)[0] == ""
