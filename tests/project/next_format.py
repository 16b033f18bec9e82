"""Makes the fixtures of a format that has just been raised, from those of the format before.

They keep the answers that the earlier release gave. Add by hand whatever only the new format can store.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from michigan_cli import main
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.documents import FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"


def copied(name):
    target = FIXTURES / name.format(FORMAT)
    if target.exists():
        sys.exit(f"{target} is there already, and fixtures are never made again. Raise FORMAT first.")
    return Path(shutil.copytree(FIXTURES / name.format(FORMAT - 1), target))


def export(fill, target, *options):
    """From a fresh data folder, which `fill` is given first."""
    target.unlink()
    with tempfile.TemporaryDirectory() as home:
        os.environ["MICHIGAN_HOME"] = home
        fill(Path(home))
        assert main(["export", *options, "-o", str(target)]) == 0


def make():
    night, club = copied("format-{}"), copied("format-{}-club")
    for path in (night / "stored.json", *club.glob("home/nights/*.json")):
        steps = NightDatabase(path).steps()
        path.unlink()
        NightDatabase.create(path, steps)
    export(lambda home: main(["import", str(night / "stored.json")]), night / "exported.txt")
    export(lambda home: shutil.copytree(club / "home", home, dirs_exist_ok=True), club / "club.zip", "--all")


if __name__ == "__main__":
    make()
