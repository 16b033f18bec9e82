"""How soon input past a limit is refused, in a process that may have 1 GB."""

import json
import sys
import zipfile

from tests.benchmarks.processes import FLOOR, MICHIGAN, cost, print_heading, print_row

MOST_SECONDS = 2
SIZE = 99_000_000
_CAPPED = (
    "import os, resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)
_EXPORT = b"# michigan night file, format 2\nnew Ann Ben\n"


def _filled(piece):
    return piece * (SIZE // len(piece))


def _zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def _inputs(folder):
    values = b"[" + _filled(b"[],") + b"0]"
    night = {"file": "n.json", "name": "n", "origin": {}, "current": False}
    club = json.dumps({"format": 3, "nights": [night], "payments": [], "rules": []})
    files = {
        "an export and 99 MB of blank lines": ("a.txt", _EXPORT + _filled(b"\n")),
        "an export and 99 MB of `settle` lines": ("b.txt", _EXPORT + _filled(b"settle 0 1\n")),
        "an export and one line of 99 MB": ("c.txt", _EXPORT + _filled(b"x ")),
        "`dealer --hand 1` after each of 1,000 hands": (
            "d.txt",
            _EXPORT + b"skip\ndealer ben --hand 1\n" * 1000,
        ),
        "a stored night of 99 MB": ("e.json", values),
        "a backup's night of 99 MB": ("f.zip", {"club.json": club, "n.json": values}),
        "a backup's `club.json` of 99 MB": ("g.zip", {"club.json": values}),
    }
    for what, (name, data) in files.items():
        (_zipped if isinstance(data, dict) else type(folder).write_bytes)(folder / name, data)
        yield what, folder / name


def measure(folder):
    print_heading()
    floor = min(cost(FLOOR).seconds for _ in range(5))
    for what, path in _inputs(folder):
        took = cost([sys.executable, "-c", _CAPPED, *MICHIGAN, "import", path], folder / "home", exit_code=1)
        figure = f"{took.seconds:.2f} s, {took.seconds / floor:.1f} × floor, {took.megabytes:.0f} MB"
        print_row(f"refusing {what}", figure, f"at most {MOST_SECONDS} s", took.seconds <= MOST_SECONDS)
