"""Installing as users do. These download the dependencies, so they run only when asked for, as CI does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.nights import ROOT
from tests.support.phones import room_process

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("MICHIGAN_TEST_INSTALL"),
        reason="installing needs a package index: set MICHIGAN_TEST_INSTALL=1",
    ),
]


def run(*command, answers=""):
    done = subprocess.run(command, input=answers, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def repository_of_the_source(folder):
    shutil.copytree(ROOT / "michigan_cli", folder / "michigan_cli")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "source"]):
        run("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com", *words)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_four_commands_the_page_and_the_room_work_from_a_clean_install(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    if source == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        run(scripts / "pip", "install", *tmp_path.glob("*.whl"))
    else:
        run(scripts / "pip", "install", f"git+{repository_of_the_source(tmp_path / 'repository').as_uri()}")
    program = scripts / "michigan"
    run(program, "new", "--players", "5")
    assert "Alice takes 6" in run(program, "claim", "queen-diamonds", "alice")
    run(program, "settle", answers="bob\n2\n3\n1\n4\n")
    assert "Eve pays Bob 5 chips" in run(program, "report")
    run(program, "report", "-o", "night.html")
    assert "prefers-color-scheme" in Path("night.html").read_text(encoding="utf-8")
    with room_process(program=[program]) as room:
        phone = room.phone(seat=0)
        assert "Bob deals" in phone.look().text
        assert [phone.read(file).status_code for file in ("room.js", "room.css", "icon.svg")] == [200] * 3
