"""No entry and no night is lost."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.command_line import in_own_process
from tests.support.nights import ONE_HAND, TWO_HANDS

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file limits")

WRITER = """
import sys
from michigan_cli import main
sys.exit(sum(main(["penalty", "alice", "bob", "1", "--why", f"{sys.argv[1]}-{n}"]) for n in range(15)))
"""
KILLED_AT = """
import os, signal, sys
from michigan_cli import main
setattr(os, sys.argv[1], lambda *arguments: os.kill(os.getpid(), signal.SIGKILL))
main(sys.argv[2:])
"""


def test_six_writers_lose_no_entry(michigan):
    michigan("new Alice Bob")
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, f"w{n}"], stdout=subprocess.DEVNULL) for n in range(6)
    ]
    assert [writer.wait(timeout=120) for writer in writers] == [0] * 6
    assert michigan.nets() == [-90, 90]
    assert len({entry["text"] for entry in michigan.json("history")}) == 91


@posix_only
@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_a_killed_writer_leaves_the_night_whole(michigan, moment):
    michigan.type(ONE_HAND)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT, moment, "claim", "qd", "carol"], check=False)
    assert killed.returncode == -9
    assert michigan.nets() == [-4, 6, -7, -5, -8]
    michigan.type(TWO_HANDS.removeprefix(ONE_HAND))
    assert michigan.nets() == [-9, -4, 3, 1, -15]


@posix_only
@pytest.mark.parametrize("command", ["claim qd carol", "new Kim Lee", "report -o night.html"])
def test_a_full_disk_changes_nothing(michigan, command):
    import resource

    michigan.type(ONE_HAND)
    before = michigan.stored()
    reply = in_own_process(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
    assert (reply.code, reply.out) == (1, "")
    assert reply.err.startswith("error: Cannot write")
    assert (michigan.stored(), os.listdir()) == (before, [])


def test_a_folder_that_cannot_be_made(michigan, home):
    home.write_text("a file is in the way")
    assert "MICHIGAN_HOME" in michigan.refuses("new Kim Lee").err


DAMAGE = {
    "cut short": lambda text: text[:-20],
    "empty": lambda text: "",
    "another shape": lambda text: "[1, 2]",
    "no steps": lambda text: json.dumps({"night": json.loads(text)["night"]}),
    "a stranger": lambda text: text.replace('"player":0', '"player":77'),
    "no card": lambda text: text.replace('"card":"qd"', '"card":"zz"'),
    "a lost entry": lambda text: text.replace('"number":2', '"number":9'),
    "newer": lambda text: text.replace('"format":1', '"format":99'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_night_is_left_alone_and_hides_no_other(michigan, home, kind):
    michigan.type("new Kim Lee --name other\nsettle 0 1\n" + ONE_HAND)
    path = home / "nights" / "friday.json"
    path.write_text(DAMAGE[kind](path.read_text()))
    for command in ("status", "claim qd bob", "report", "use friday"):
        assert ("newer release" if kind == "newer" else "damaged") in michigan.refuses(command).err
    assert [night["name"] for night in michigan.json("nights")] == ["other"]
    season = michigan("season")
    assert "Kim" in season.out and "warning: friday" in season.err
    assert "current night is other" in michigan("use other").text


@pytest.mark.parametrize("name", ["../up", "a/b", "CON", "李明", "current", "."])
def test_any_name_of_a_night_stays_on_the_shelf(michigan, home, name):
    michigan(["new", "Kim", "Lee", "--name", name])
    assert {path.parent for path in michigan.stored()} == {home / "nights"}
    assert michigan.json(["status", "--night", name])["night"] == name


def test_looking_writes_nothing(michigan, home):
    michigan.refuses("status")
    assert not home.exists()
    michigan.type(TWO_HANDS)
    before = michigan.stored()
    michigan.type("status\nreport\nreport -o night.html\nhistory\nexport\nseason\nnights\ncount alice=41")
    assert michigan.stored() == before
