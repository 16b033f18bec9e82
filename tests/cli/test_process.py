"""What only a whole process shows: its streams, its imports and its shell completion."""

import os
import subprocess
import sys

import pytest

from michigan_cli import __version__
from michigan_cli.cli.completion import candidates, shell_candidates
from tests.support.command_line import in_own_process
from tests.support.nights import ONE_HAND


def test_version():
    assert in_own_process("--version").out == f"michigan {__version__}\n"


@pytest.mark.parametrize(
    ("command", "code"), [("report", 1), ("--help", 1), ("export", 1), ("claim qd bob", 0)]
)
def test_a_closed_pipe_is_quiet_and_the_exit_code_says_whether_an_entry_went_in(michigan, command, code):
    michigan.type(ONE_HAND)
    reading, writing = os.pipe()
    os.close(reading)
    reply = in_own_process(command, stdout=writing)
    os.close(writing)
    assert (reply.code, reply.err) == (code, "")
    assert michigan.json("status")["open"] == (code == 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(("command", "code", "start"), [("report", 1, "error: "), ("swap", 0, "warning: ")])
def test_an_answer_that_cannot_be_printed_says_so(michigan, command, code, start):
    michigan.type(ONE_HAND)
    with open("/dev/full", "w") as full:
        reply = in_own_process(command, stdout=full)
    assert reply.code == code
    assert reply.err.startswith(f"{start}Cannot print the answer")


def test_keeping_score_imports_nothing_heavy(michigan):
    michigan.type(ONE_HAND)
    script = "import sys, michigan_cli; michigan_cli.main('settle 1 2 0 2 3'.split()); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split())
    assert "tinydb" in loaded
    assert not loaded & {"typer", "jinja2", "prompt_toolkit", "michigan_cli.bots"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("cla", ["claim"]),
        ("claim que", ["queen-diamonds"]),
        ("claim qd m", ["Mary Ann", "Max"]),
        ("settle qd=z", ["qd=Zoë"]),
        ("settle --o", ["--out"]),
        ("use ", ["the cabin"]),
        ("status --night t", ["the cabin"]),
        ("set restart=a", ["restart=any-suit"]),
    ],
)
def test_completion(michigan, typed, offered):
    michigan('new "Mary Ann" Max Zoë --name "the cabin"')
    *words, start = typed.split(" ")
    assert candidates(words, start) == offered


def test_a_shell_is_offered_names_as_text(michigan, monkeypatch):
    michigan('new "Mary Ann" "$(x)" O\'Brien')
    assert shell_candidates(["leave"], "", "zsh") == ["Mary Ann"]
    assert shell_candidates(["leave"], "m", "zsh") == ["mary Ann"]
    for name, value in (
        ("_MICHIGAN_COMPLETE", "complete_bash"),
        ("COMP_WORDS", "michigan leave "),
        ("COMP_CWORD", "2"),
    ):
        monkeypatch.setenv(name, value)
    assert in_own_process([]).out.splitlines() == [r"Mary\ Ann", r"\$\(x\)", r"O\'Brien"]
