"""Rewrite the generated parts of the docs: python -m tests.project.documents [PAGE...]

The `$ michigan` lines in a page's console blocks are run in order, in a folder of their own, and the output
under each is the real one. A comment `<!-- answers: a; b -->` just above a block answers its questions.
"""

import io
import os
import re
import shlex
import shutil
import sys
from collections import defaultdict
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from typer.core import TyperArgument, TyperOption

from michigan_cli import main
from michigan_cli.cli.app import program
from michigan_cli.cli.commands.help import topics
from tests.support.nights import ROOT

REFERENCE = ROOT / "docs" / "commands.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_BLOCK = re.compile(r"(?:<!-- answers: ([^\n]*) -->\n)?```console\n(.*?)```", re.DOTALL)


class _Typist(io.StringIO):
    """Shows each answer, as a terminal would."""

    def __init__(self, answers, screen):
        super().__init__("".join(f"{answer.strip()}\n" for answer in answers))
        self.screen = screen

    def readline(self, size=-1):
        answer = super().readline(size)
        self.screen.write(answer.strip())
        return answer


def _output(command, answers):
    command, _, head = command.partition(" | head -n ")
    first, *words = shlex.split(command)
    assert first == "michigan", f"Only michigan commands can be run: {command}"
    screen = io.StringIO()
    with redirect_stdout(screen), redirect_stderr(screen), patch("sys.stdin", _Typist(answers, screen)):
        main(words)
    return [line.rstrip() for line in screen.getvalue().splitlines()][: int(head) if head else None]


def _run_block(block):
    answers, lines = block[1].split(";") if block[1] else [], []
    for command in re.findall(r"^\$ (.*)", block[2], re.MULTILINE):
        lines += [f"$ {command}", *_output(command, answers)]
    return block[0][: block.start(2) - block.start()] + "\n".join([*lines, "```"])


def _options(command):
    """Each as it is typed, with what it does."""
    options = (param for param in command.params if isinstance(param, TyperOption))
    return [
        (f"`{', '.join(one.opts)}{'' if one.is_flag else f' {one.metavar}'}`".replace("|", "/"), one.help)
        for one in options
    ]


def _reference():
    groups, commands = topics(program(described=True)), program(described=True).commands
    names, users = [name for group in groups.values() for name in group], defaultdict(list)
    for name in names:
        for option in _options(commands[name]):
            users[option].append(name)
    shared = {option: some for option, some in users.items() if some[1:]}
    rows = ["| option | what it does | for |", "|---|---|---|"]
    for (typed, text), some in shared.items():
        others = [name for name in names if name not in some]
        whose = f"all but {', '.join(others)}" if len(others) < len(some) else ", ".join(some)
        rows.append(f"| {typed} | {text} | {whose} |")
    parts = [
        "# Commands",
        "This page is generated from the help. `michigan help COMMAND` has more examples. "
        "Options go after the command's name.",
        "## Shared options",
        "\n".join(rows),
    ]
    for topic, group in groups.items():
        parts.append(f"## {topic}")
        for name in group:
            command = commands[name]
            usage = " ".join(
                [name, *(one.metavar for one in command.params if isinstance(one, TyperArgument))]
            )
            example = re.search(rf"michigan ({name} .+)", command.epilog)
            text = " ".join(command.help.split()) + (f" Example: `{example[1]}`" if example else "")
            own = [f"- {typed}: {text}" for typed, text in _options(command) if (typed, text) not in shared]
            parts.append("\n".join([f"**`{usage}`**: {text}", *own]))
    return "\n\n".join(parts) + "\n"


def refreshed(page):
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(
            os.environ,
            MICHIGAN_HOME=str(Path(folder, "home")),
            MICHIGAN_DEBUG="1",
            COLUMNS="80",
            TERM="xterm",
        ),
    ):
        shutil.copytree(ROOT / "sample_sessions", Path("sample_sessions"))
        return _reference() if page == REFERENCE else _BLOCK.sub(_run_block, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        if (text := refreshed(page)) != page.read_text(encoding="utf-8"):
            page.write_text(text, encoding="utf-8", newline="\n")
            print(f"Rewrote {page.name}")
