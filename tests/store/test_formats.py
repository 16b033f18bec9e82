"""Nights stored or exported by any release open whole. The fixtures are never made again."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from michigan_cli.game import entries as e
from michigan_cli.notation.night_file import FILE_FORMAT
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.documents import FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Release 1.0.0 made these from seeded random commands, and gave these answers.
JUMBLES = sorted((FIXTURES / "format-1-jumbles").iterdir())
NEWEST_CLUB = FIXTURES / f"format-{FORMAT}-club"
NEWEST = [FIXTURES / f"format-{FORMAT}" / "stored.json", *sorted(NEWEST_CLUB.glob("home/nights/*.json"))]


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


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_night_comes_back_from_a_backup(michigan, home, version):
    michigan(["import", FIXTURES / f"format-{version}" / "stored.json"])
    michigan("export --all -o club.zip")
    shutil.rmtree(home)
    michigan("import club.zip")
    for command, answer in answers(version).items():
        assert_keeps(answer, michigan.json(command))


def test_the_newest_format_has_fixtures_that_it_wrote():
    exported = FIXTURES / f"format-{FILE_FORMAT}" / "exported.txt"
    assert exported.exists() and NEWEST_CLUB.exists(), "Make them: python -m tests.project.next_format"
    assert f"format {FILE_FORMAT}" in exported.read_text(encoding="utf-8").splitlines()[0]


def test_the_newest_fixture_holds_every_kind_of_step():
    steps = [step for path in NEWEST for step in NightDatabase(path).steps()]
    kinds = {type(step.entry if isinstance(step, e.Record) else step) for step in steps}
    assert kinds == {*get_args(e.Entry), e.Undo, e.Redo}


@pytest.mark.parametrize("version", range(3, FORMAT + 1))
@pytest.mark.parametrize("sources", [["home"], ["club.zip"], ["home", "club.zip"]], ids=" then ".join)
def test_a_club_opens_with_its_payments_and_saved_rules(michigan, home, version, sources):
    club = FIXTURES / f"format-{version}-club"
    if "home" in sources:
        shutil.copytree(club / "home", home)
    if "club.zip" in sources:
        michigan(["import", club / "club.zip"])
    for command, answer in json.loads((club / "answers.json").read_bytes()).items():
        assert_keeps(answer, michigan.json(command))
    assert michigan.json("rules ours")["ace"] == "low"


@pytest.mark.parametrize("source", ["home", "club.zip"])
def test_nights_that_nobody_ended_and_carried_pots_open_as_they_were(michigan, home, source):
    weeks = FIXTURES / "format-4-weeks"
    if source == "home":
        shutil.copytree(weeks / source, home)
    else:
        michigan(["import", weeks / source])
    for command, answer in json.loads((weeks / "answers.json").read_bytes()).items():
        assert_keeps(answer, michigan.json(command))
    assert "has played on" in michigan.refuses("new --carry --night left-open").text


def shelved(michigan, folder):
    path = michigan.home / "nights" / "n.json"
    path.parent.mkdir(parents=True)
    shutil.copyfile(folder / "stored.json", path)
    michigan("use n")
    return path


@pytest.mark.parametrize("folder", JUMBLES, ids=lambda folder: folder.name)
def test_a_released_night_of_undos_and_corrections_keeps_its_figures(michigan, folder):
    shelved(michigan, folder)
    then = json.loads((folder / "answers.json").read_text(encoding="utf-8"))
    for _ in ("as released", "once written in the newest format"):
        for command, answer in then.items():
            assert_keeps(answer, michigan.json(command))
        michigan("set date=2026-01-10")


def test_a_format_1_night_is_rewritten_only_by_an_entry(michigan):
    path, original = shelved(michigan, JUMBLES[0]), (JUMBLES[0] / "stored.json").read_bytes()
    michigan.type("status\nreport\nhistory\nexport\nseason\nowes\nexport --all -o club.zip")
    michigan.refuses("claim qd nobody")
    assert path.read_bytes() == original
    michigan.type("set chips=200\nset name=other")
    assert json.loads(path.with_stem("other").read_bytes())["night"]["1"]["format"] == FORMAT


@pytest.mark.parametrize(
    ("seeds", "nights"),
    [((2**40, 2**41), 2), ((7, 7), 2), ((2**40, 2**40), 1), ((2**31, 2**31), 1)],
    ids=["begun twice", "begun twice with one seed", "exported and imported", "imported twice"],
)
def test_which_format_1_nights_are_copies(michigan, seeds, nights):
    path = shelved(michigan, JUMBLES[0])
    tables = json.loads(path.read_bytes())
    for name, seed in zip(("n", "n-2"), seeds, strict=True):
        tables["steps"]["1"].update(name=name, seed=seed)
        path.with_stem(name).write_text(json.dumps(tables), encoding="utf-8")
    assert michigan.json("season")["nights"] == nights


@pytest.mark.parametrize("fixture", NEWEST, ids=lambda path: path.stem)
def test_every_kind_of_step_is_stored_as_it_was_made(tmp_path, fixture):
    NightDatabase.create(tmp_path / "again.json", NightDatabase(fixture).steps())
    assert json.loads((tmp_path / "again.json").read_bytes()) == json.loads(fixture.read_bytes())
