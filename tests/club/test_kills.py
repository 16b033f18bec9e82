"""A kill at any point loses nothing, and typing the command again finishes it.

What is stored changes only by renames. So the folder is copied just before and just after each one, as a kill
would leave it, and the command is typed again on each copy.
"""

import os
import shutil

import pytest

from tests.club.weeks import FRIDAY, TWO_WEEKS, answers, names, write
from tests.support.nights import rest_slow

COMMANDS = [
    "rename ann Anna --everywhere",
    "import club.zip",
    "import a.txt b.txt",
    "import a.txt",
    "import a.txt --replace one",
    "delete two --payments keep",
    "paid ann ben 3.00",
    "restore three",
    "set name=second",
]


def kill_points(michigan, home, monkeypatch, command):
    copies, replace = [], os.replace

    def copy():
        copies.append(home.with_name(f"killed-{len(copies)}"))
        shutil.copytree(home, copies[-1], ignore=shutil.ignore_patterns("lock"))

    def watched(source, target):
        copy()
        replace(source, target)
        copy()

    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", watched)
        michigan(command)
    return copies


def dates(michigan):
    return {night["date"] for options in ("", "--deleted") for night in michigan.json(f"nights {options}")}


@pytest.mark.parametrize("command", rest_slow(COMMANDS, 6))
def test_a_kill_at_any_point(michigan, home, monkeypatch, command):
    write("a.txt", FRIDAY.replace("01-09", "02-06"))
    write("b.txt", FRIDAY.replace("01-09", "02-13"))
    michigan.type("import a.txt b.txt\nimport b.txt --new\npaid ben ann 1\nrules --save ours")
    michigan("export --all -o club.zip")
    shutil.rmtree(home)
    michigan.type(f"new Ann Cy --name three\ndelete three\n{TWO_WEEKS}\npaid ann ben 1")
    before = dates(michigan)
    copies = kill_points(michigan, home, monkeypatch, command)
    season, owes, nights = answers(michigan)
    status = michigan.run("status").out
    assert copies
    for copy in copies:
        monkeypatch.setenv("MICHIGAN_HOME", str(copy))
        assert dates(michigan) >= before
        assert "left out" not in michigan("owes").err
        michigan.run(command)
        assert michigan.json("season")["players"] == season["players"]
        assert michigan.json("owes")["payments"] == owes["payments"]
        assert dates(michigan) >= before
        assert (michigan.run("status").out, len(names(michigan))) == (status, len(nights))
        assert not list(copy.rglob("*.json.tmp"))
