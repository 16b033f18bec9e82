"""What only a whole process shows: its streams, its imports and how it is stopped."""

import errno
import os
import subprocess
import sys

import pytest

from michigan_cli import __version__
from tests.support.command_line import in_own_process
from tests.support.nights import ONE_HAND, column


@pytest.mark.slow
def test_version():
    assert in_own_process("--version").out == f"michigan {__version__}\n"


@pytest.mark.slow
@pytest.mark.parametrize("colour", [{}, {"FORCE_COLOR": "1"}], ids=["plain", "colour"])
@pytest.mark.parametrize(
    ("command", "code"), [("report", 1), ("--help", 1), ("export", 1), ("claim qd bob", 0)]
)
def test_a_closed_pipe_is_quiet_and_the_exit_code_says_whether_an_entry_went_in(
    michigan, command, code, colour
):
    michigan.type(ONE_HAND)
    reading, writing = os.pipe()
    os.close(reading)
    reply = in_own_process(command, stdout=writing, env=os.environ | colour)
    os.close(writing)
    assert (reply.code, reply.err) == (code, "")
    assert michigan.json("status")["open"] == (code == 0)


@pytest.mark.parametrize(("command", "code", "start"), [("report", 1, "error: "), ("swap", 0, "warning: ")])
def test_an_answer_that_cannot_be_printed_says_so(michigan, command, code, start):
    michigan.type(ONE_HAND)
    reply = michigan.run(command, broken_by=OSError(errno.ENOSPC, "No space left"))
    assert reply.code == code
    assert reply.err.startswith(f"{start}Cannot print the answer: no space left.")


def test_windows_calls_a_closed_pipe_an_invalid_argument(michigan, monkeypatch):
    michigan.type(ONE_HAND)
    monkeypatch.setattr("michigan_cli.cli.drawing.canvas.ON_WINDOWS", True)
    assert michigan.run("swap", broken_by=OSError(errno.EINVAL, "Invalid argument")) == (0, "", "")


@pytest.mark.slow
def test_piped_answers_are_utf_8_whatever_the_code_page(michigan):
    code_page = os.environ | {"PYTHONIOENCODING": "cp1252"}
    in_own_process("new", input="\ufeffZoë 李明\n", stdout=subprocess.DEVNULL, env=code_page)
    assert column(michigan.json("status"), "name") == ["Zoë", "李明"]


@pytest.mark.slow
def test_piped_output_keeps_names_and_suits(michigan):
    michigan("new Zoë 李明")
    assert "Zoë takes 3 from Q♦" in in_own_process("claim qd zoe").out
    assert column(in_own_process("status --json").json, "name") == ["Zoë", "李明"]


def test_an_output_that_is_only_ascii_gets_letters_and_exact_json(michigan):
    michigan("new Zoë Max")
    assert "Zoe takes 3 from Qd" in michigan.run("claim qd zoe", encoding="ascii").out
    assert column(michigan.run("status --json", encoding="ascii").json, "name") == ["Zoë", "Max"]


def python(script):
    return subprocess.run([sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8")


def test_keeping_score_imports_nothing_heavy(michigan):
    michigan.type(ONE_HAND)
    script = "import sys, michigan_cli; michigan_cli.main('settle 1 2 0 2 3'.split()); print(*sys.modules)"
    loaded = set(python(script).stdout.split())
    assert {"typer", "tinydb"} <= loaded
    assert not loaded & {"jinja2", "prompt_toolkit", "starlette", "rich.table", "asyncio", "multiprocessing"}
    assert not loaded & {f"michigan_cli.{name}" for name in ("bots", "room", "club", "cli.commands.night")}


@pytest.mark.slow
def test_main_leaves_the_callers_interpreter_as_it_was():
    state = "(gc.get_threshold(), gc.get_freeze_count(), sys.stdout, sys.stderr)"
    script = (
        f"import gc, sys, michigan_cli; was = {state}; michigan_cli.main(['help']); assert was == {state}"
    )
    assert python(script).returncode == 0


def test_ctrl_c_while_starting_gives_no_traceback():
    done = python(
        "import sys, michigan_cli\n"
        "class Interrupt:\n"
        "    def find_spec(self, name, *rest):\n"
        "        if name == 'typer': raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Interrupt())\n"
        "sys.exit(michigan_cli.main(['status']))"
    )
    assert (done.returncode, done.stderr.splitlines()[0]) == (1, "error: Interrupted. Nothing was changed.")
