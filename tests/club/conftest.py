import shutil
from pathlib import Path

import pytest


class Laptops:
    """`a` and `b` each type lines in their own data folder, and leave `michigan` there."""

    def __init__(self, michigan, monkeypatch):
        self.michigan, self.monkeypatch, self.root = michigan, monkeypatch, michigan.home

    def on(self, laptop, lines=""):
        self.michigan.home = self.root / laptop
        self.monkeypatch.setenv("MICHIGAN_HOME", str(self.michigan.home))
        return self.michigan.type(lines) if lines else None

    def a(self, lines=""):
        return self.on("a", lines)

    def b(self, lines=""):
        return self.on("b", lines)

    def back_up(self, source, target):
        self.on(source, f"export --all -o {source}.zip")
        self.on(target)
        return f"import {source}.zip"

    def send(self, source, target, options=""):
        return self.michigan(f"{self.back_up(source, target)} {options}")

    def both(self, lines):
        self.a(lines)
        self.send("a", "b")

    def conflict(self, file):
        """B's file appears beside A's, as in a synced folder."""
        copy = (self.root / "a" / file).with_stem(f"{Path(file).stem} (conflict)")
        shutil.copy(self.root / "b" / file, copy)
        self.a()


@pytest.fixture
def laptops(michigan, monkeypatch):
    return Laptops(michigan, monkeypatch)
