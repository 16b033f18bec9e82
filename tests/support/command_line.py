"""Running commands as a user would: in this process for speed, or in one of their own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import Mock, patch

from michigan_cli import main
from michigan_cli.notation.words import split_line

PROGRAM = [sys.executable, "-m", "michigan_cli"]


class Reply(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def text(self):
        """Both streams, without the line breaks that wrapping adds."""
        return " ".join((self.out + self.err).split())

    @property
    def json(self):
        return json.loads(self.out)


def words_of(command):
    return list(map(str, split_line(command) if isinstance(command, str) else command))


def in_own_process(command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": "", **options}
    done = subprocess.run([*PROGRAM, *words_of(command)], encoding="utf-8", timeout=120, **options)
    return Reply(done.returncode, done.stdout or "", done.stderr or "")


class Michigan:
    def __init__(self, home):
        self.home = home

    def run(self, command, answers=(), columns=None, broken_by=None, encoding="utf-8"):
        """`broken_by` is an error that standard output raises."""
        out, err = io.TextIOWrapper(io.BytesIO(), encoding, newline="", write_through=True), io.StringIO()
        if broken_by:
            out.write = Mock(side_effect=broken_by)
        with (
            redirect_stdout(out),
            redirect_stderr(err),
            patch("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers))),
            patch("os.get_terminal_size", side_effect=OSError),
            patch.dict(os.environ, {"COLUMNS": str(columns)} if columns else {}),
            # On Windows the program writes UTF-8 unless it is told otherwise.
            patch.dict(os.environ, {"PYTHONIOENCODING": encoding} if encoding != "utf-8" else {}),
        ):
            return Reply(main(words_of(command)), out.buffer.getvalue().decode(), err.getvalue())

    def __call__(self, command, answers=(), columns=None):
        """The command must succeed."""
        reply = self.run(command, answers, columns)
        assert reply.code == 0, reply.err
        return reply

    def type(self, lines):
        return [self(line) for line in lines.splitlines()][-1]

    def json(self, command):
        return self([*words_of(command), "--json"]).json

    def refuses(self, command, answers=()):
        """With a cause and a hint, and with no night changed."""
        before = self.stored()
        reply = self.run(command, answers)
        assert reply.code in (1, 2), reply.out
        assert reply.err.splitlines()[-2].startswith("error: ")
        assert reply.err.splitlines()[-1].startswith("hint: ")
        assert self.stored() == before
        return reply

    def stored(self):
        files = (path for path in self.home.rglob("*") if path.is_file() and path.name != "lock")
        return {path: path.read_bytes() for path in files}

    def nets(self):
        return [player["net"] for player in self.json("status")["players"]]
