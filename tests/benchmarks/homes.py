"""Stored nights to measure on."""

import shutil
import subprocess

from tests.benchmarks.processes import MICHIGAN, environment


def imported(folder, name, text):
    """The night's file, and a home whose current night it is."""
    file, home = folder / f"{name}.txt", folder / str(name)
    file.write_text(text, encoding="utf-8")
    subprocess.run([*MICHIGAN, "import", file], env=environment(home), check=True, capture_output=True)
    return file, home


def copy_of(home):
    copy = home.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(home, copy)
    return copy
