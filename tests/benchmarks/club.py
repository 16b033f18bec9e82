"""`season` and `owes` over 50 and 500 nights, as ratios to the floor, and how `import` grows."""

import json
import shutil
import subprocess
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from random import Random

from pytest import MonkeyPatch

from michigan_cli.club.club import StoredClub
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Payment
from michigan_cli.store.clock import fresh_id
from tests.benchmarks.processes import (
    FLOOR,
    MICHIGAN,
    cost,
    environment,
    print_heading,
    print_row,
    side_by_side,
)
from tests.support.nights import NAMES, random_night

ROUNDS = 7
SIZES = (50, 500)
HANDS = 20
PAYMENTS = 2000
MOST_FLOORS = 3
MOST_GROWTH = 1.1
IMPORTED = (100, 1000)
MOST_IMPORT_GROWTH = 11
# Twelve is the most for which `owes` searches for the fewest payments, so it is the dearest club.
MEMBERS = (*NAMES, "Jon", "Kim", "Lee")
STATES = {
    "first": "the first run after their import",
    "again": "a later run",
    "cold": "with no cache, replaying every night",
}


def _michigan(home, *words):
    command = [*MICHIGAN, *map(str, words)]
    return subprocess.run(command, env=environment(home), check=True, capture_output=True).stdout


def _night_file(week):
    """Each week has its own date, people, deals and chip value."""
    chance = Random(week)
    text = random_night(week, chance.randint(4, 7), HANDS, names=chance.sample(MEMBERS, 7)).text
    day, value = date(2016, 1, 1) + timedelta(weeks=week), chance.choice(("0.10", "0.25", "0.50"))
    return text.replace("--chip-value 0.25 --date 2026-01-09", f"--chip-value {value} --date {day}") + "end\n"


def _night_files(folder, nights):
    files = [folder / f"week-{week}.txt" for week in range(nights)]
    for week, file in enumerate(files):
        if not file.exists():
            file.write_text(_night_file(week), encoding="utf-8")
    return files


def _club(folder, nights):
    """Homes in each of the `STATES`."""
    homes = {state: folder / f"{state}-{nights}" for state in STATES}
    _michigan(homes["first"], "import", *_night_files(folder, nights))
    shutil.copytree(homes["first"], homes["again"])
    shutil.copytree(homes["first"], homes["cold"], ignore=shutil.ignore_patterns("results.cache"))
    season = json.loads(_michigan(homes["again"], "season", "--json"))
    if (season["nights"], len(season["players"])) != (nights, len(MEMBERS)):
        raise SystemExit(f"Only {season['nights']} of {nights} nights count.")
    return homes


def _with_payments(home, monkeypatch):
    """Small ones, from anyone who owes to anyone who is owed, so that few are on the list."""
    paid, chance = shutil.copytree(home, home.with_name("paid")), Random(1)
    monkeypatch.setenv("MICHIGAN_HOME", str(paid))
    club = StoredClub()
    (purse,) = club.debts.purses.values()
    owing, owed = ([who for who, units in purse.balances.items() if units * sign > 0] for sign in (-1, 1))
    sides = {who: club.side(who, ()) for who in purse.balances}
    cent = Money(Decimal("0.01"))
    pairs = [(sides[chance.choice(owing)], sides[chance.choice(owed)]) for _ in range(PAYMENTS)]
    club.save(Payment(fresh_id(), "2026-01-09", *pair, cent, basis=purse.basis) for pair in pairs)
    return paid


def _on_a_copy(home, command):
    copy = home.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(home, copy)
    return cost([*MICHIGAN, command], copy)


def _import_into(home, files, from_home=None):
    shutil.rmtree(home, ignore_errors=True)
    if from_home:
        shutil.copytree(from_home, home)
    return cost([*MICHIGAN, "import", *files], home)


def _measure_imports(folder):
    jobs, home = {}, folder / "importing"
    for nights in IMPORTED:
        files, full, backup = (
            _night_files(folder, nights),
            folder / f"full-{nights}",
            folder / f"{nights}.zip",
        )
        _michigan(full, "import", *files)
        _michigan(full, "export", "--all", "-o", backup)
        jobs["night files", nights] = partial(_import_into, home, files)
        jobs["a backup", nights] = partial(_import_into, home, [backup])
        jobs["a backup that is all there already", nights] = partial(_import_into, home, [backup], full)
    costs = side_by_side(jobs, 3)
    for what in dict.fromkeys(what for what, _ in jobs):
        few, many = (costs[what, nights].seconds for nights in IMPORTED)
        print_row(
            f"`import` of {IMPORTED[1]:,} nights against {IMPORTED[0]}, from {what}",
            f"{many / few:.1f} × ({many:.1f} and {few:.1f} s)",
            f"at most {MOST_IMPORT_GROWTH} ×",
            many <= MOST_IMPORT_GROWTH * few,
        )


def measure(folder):
    clubs = {nights: _club(folder, nights) for nights in SIZES}
    rows = [(command, state) for command in ("season", "owes") for state in STATES]
    jobs = {
        (command, state, nights): partial(_on_a_copy, homes[state], command)
        for command, state in rows
        for nights, homes in clubs.items()
    }
    with MonkeyPatch.context() as monkeypatch:
        jobs["payments"] = partial(_on_a_copy, _with_payments(clubs[SIZES[0]]["again"], monkeypatch), "owes")
    costs = side_by_side({"floor": partial(cost, FLOOR)} | jobs, ROUNDS)
    floor = costs["floor"]
    print_heading()
    print_row("the floor", f"{floor.seconds:.3f} s, {floor.megabytes:.0f} MB")
    ratio = costs["payments"].seconds / floor.seconds
    what = f"`owes`, {len(MEMBERS)} people, {SIZES[0]} nights and {PAYMENTS:,} payments"
    print_row(what, f"{ratio:.2f} × floor", f"at most {MOST_FLOORS} × floor", ratio <= MOST_FLOORS)
    for command, state in rows:
        few, many = (costs[command, state, nights] for nights in SIZES)
        print_row(
            f"`{command}`, {SIZES[0]} and {SIZES[1]} nights of {HANDS} hands, {STATES[state]}",
            f"{few.seconds / floor.seconds:.2f} and {many.seconds / floor.seconds:.2f} × floor, "
            f"{few.megabytes:.1f} and {many.megabytes:.1f} MB",
            f"at most {MOST_FLOORS} × floor, and {MOST_GROWTH} × the memory",
            many.seconds <= MOST_FLOORS * floor.seconds and many.megabytes <= MOST_GROWTH * few.megabytes,
        )
    _measure_imports(folder)
