"""No entry and no night is lost."""

import json
import os
import subprocess
import sys
from unittest.mock import patch

import pytest

from michigan_cli.store.documents import FORMAT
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


@pytest.mark.slow
def test_six_writers_beside_a_reader_lose_no_entry(michigan):
    michigan("new Alice Bob")
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, f"w{n}"], stdout=subprocess.DEVNULL) for n in range(6)
    ]
    while any(writer.poll() is None for writer in writers):
        assert sum(michigan.nets()[:2]) == 0
    assert [writer.returncode for writer in writers] == [0] * 6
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
def test_a_full_disk_changes_nothing(michigan, command, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # the limit would cut compiled modules short too
    michigan.type(ONE_HAND)
    before = michigan.stored()
    reply = in_own_process(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
    assert (reply.code, reply.out) == (1, "")
    assert reply.err.startswith("error: Cannot write")
    assert (michigan.stored(), os.listdir()) == (before, [])


def test_a_folder_that_cannot_be_made(michigan, home):
    home.write_text("a file is in the way", encoding="utf-8")
    assert "MICHIGAN_HOME" in michigan.refuses("new Kim Lee").err


DAMAGE = {
    "cut short": lambda text: text[:-20],
    "empty": lambda text: "",
    "another shape": lambda text: "[1, 2]",
    "no steps": lambda text: json.dumps({"night": json.loads(text)["night"]}),
    "a stranger": lambda text: text.replace('"players":[0]', '"players":[77]'),
    "no card": lambda text: text.replace('"pot":"qd"', '"pot":"zz"'),
    "a stranger's cards": lambda text: text.replace('"left":[[0', '"left":[[77'),
    "a stranger deals": lambda text: text.replace('"dealer":0', '"dealer":77'),
    "another table's pot": lambda text: text.replace('"pot":"qd"', '"pot":"2c"'),
    "no rule": lambda text: text.replace('"ante":"1"', '"ante":"some"'),
    "a redo of nothing": lambda text: text[:-2] + ',"99":{"kind":"redo"}}}',
    "an undo of nothing": lambda text: text[:-2] + ',"99":{"kind":"undo","numbers":[77]}}}',
    "a lost entry": lambda text: text.replace('"number":2', '"number":9'),
    "newer": lambda text: text.replace(f'"format":{FORMAT}', '"format":99'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_night_is_left_alone_and_hides_no_other(michigan, home, kind):
    michigan.type("new Kim Lee --name other\nsettle 0 1\n" + ONE_HAND)
    path = home / "nights" / "friday.json"
    path.write_text(DAMAGE[kind](path.read_text(encoding="utf-8")), encoding="utf-8")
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
    assert {path: data for path, data in michigan.stored().items() if path.suffix != ".cache"} == before


def test_loading_runs_no_check_on_input(michigan, home):
    michigan.type(ONE_HAND)
    path = home / "nights" / "friday.json"
    text = (
        path.read_text(encoding="utf-8")
        .replace('"Alice"', '"-1=\\u001b"')
        .replace('"left":[[0,2]', '"left":[[0,99]')
    )
    path.write_text(text.replace('"blocked":"lead-on",', ""), encoding="utf-8")
    first = michigan.json("status")["players"][0]
    assert (first["name"], first["net"], michigan.json("rules")["blocked"]) == ("-1=?", -101, "lead-on")


def test_a_night_deleted_under_an_open_table_is_called_gone(michigan, home):
    michigan("new Ann Ben --name n")

    def typing():
        yield "settle 0 1"
        (home / "nights" / "n.json").unlink()
        yield "settle 0 2"

    lines = typing()
    with patch("michigan_cli.cli.keyboard.Keyboard.read", lambda *arguments, **options: next(lines, None)):
        text = michigan.run("table").text
    assert text.count("is gone") == 1 and "permissions" not in text
