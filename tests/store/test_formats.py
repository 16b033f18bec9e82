"""Nights stored or exported by any release open whole. The fixtures are never made again."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest
from michigan_cli.ledger.night_file import FILE_FORMAT

from michigan_cli.game import entries as e
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.documents import FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"


def assert_keeps(then, now):
    """A later release may add keys, but may not drop or change one."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_keeps(value, now[key])
    elif isinstance(then, list):
        for pair in zip(then, now, strict=True):
            assert_keeps(*pair)
    else:
        assert now == then


def answers(version):
    return json.loads((FIXTURES / f"format-{version}" / "answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_night_opens_and_goes_on(michigan, home, version):
    (home / "nights").mkdir(parents=True)
    shutil.copy(FIXTURES / f"format-{version}" / "stored.json", home / "nights" / "everything.json")
    michigan("use everything")
    for command, answer in answers(version).items():
        assert_keeps(answer, michigan.json(command))
    michigan.type("undo\nundo")
    assert not michigan.json("status")["ended"]


@pytest.mark.parametrize("version", range(1, FILE_FORMAT + 1))
def test_an_exported_night_imports(michigan, version):
    michigan(["import", FIXTURES / f"format-{version}" / "exported.txt"])
    for command, answer in answers(version).items():
        assert_keeps(answer, michigan.json(command))


def test_the_newest_fixture_holds_every_kind_of_step():
    steps = NightDatabase.open(FIXTURES / f"format-{FORMAT}" / "stored.json").steps()
    kinds = {type(step.entry if isinstance(step, e.Record) else step) for step in steps}
    assert kinds == {*get_args(e.Entry), e.Undo, e.Redo}
