"""Timing whole processes side by side. It needs Linux or macOS."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MICHIGAN = [sys.executable, "-m", "michigan_cli"]
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]

# A child's peak memory starts at its parent's, so each is started by this small process.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""
_RSS_UNITS_A_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def environment(home=None):
    """As a user has it: byte code cached, and output buffered."""
    unusual = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    usual = {name: value for name, value in os.environ.items() if name not in unusual}
    return usual | ({"MICHIGAN_HOME": str(home)} if home else {})


def cost(command, home=None, exit_code=0):
    launch = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *map(str, command)]
    seconds, peak, code = subprocess.check_output(launch, env=environment(home), text=True).split()
    if int(code) != exit_code:
        raise SystemExit(f"Exit code {code} from {command}")
    return Cost(float(seconds), int(peak) / _RSS_UNITS_A_MEGABYTE)


def side_by_side(jobs, rounds):
    """The least cost of each job, since a busy machine only ever adds. The jobs take turns."""
    costs = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {name: Cost(*map(min, zip(*(each[name] for each in costs), strict=True))) for name in jobs}


def print_row(what, figure, target="", met=None):
    print(f"| {what} | {figure} | {target}{' (missed)' * (met is False)} |", flush=True)


def print_heading():
    print("\n| what | figure | target |\n|---|---|---|")
