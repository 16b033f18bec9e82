"""Whatever is past a limit is refused before the work. The benchmark times these refusals."""

import json
import zipfile
from pathlib import Path

import pytest

from michigan_cli.game.limits import MAX_FILE_LINES, MAX_JSON_VALUES, MAX_REORDERINGS

HEADER = "# michigan night file, format 1\nnew Ann Ben\n"
MANY_VALUES = b"[" + b"0," * MAX_JSON_VALUES + b"0]"


@pytest.mark.parametrize("line", ["\n", "settle 0 1\n"])
def test_a_file_of_too_many_lines(michigan, line):
    Path("big.txt").write_text(HEADER + line * MAX_FILE_LINES)
    assert "1,000,000 lines" in michigan.refuses("import big.txt").err


def test_json_of_too_many_values(michigan, home):
    Path("big.json").write_bytes(MANY_VALUES)
    for archive, members in {"a.zip": {"club.json": MANY_VALUES}, "b.zip": _club_of_one()}.items():
        with zipfile.ZipFile(archive, "w") as file:
            for name, data in members.items():
                file.writestr(name, data)
    for name in ("big.json", "a.zip", "b.zip"):
        assert "5,000,000 values" in michigan.refuses(f"import {name}").err
    (home / "nights").mkdir(exist_ok=True)
    (home / "nights" / "big.json").write_bytes(MANY_VALUES)
    assert "5,000,000 values" in michigan.refuses("use big").err


def _club_of_one():
    night = {"file": "n.json", "name": "n", "origin": {}, "current": False}
    return {
        "club.json": json.dumps({"format": 3, "nights": [night], "payments": [], "rules": []}),
        "n.json": MANY_VALUES,
    }


def test_a_file_that_changes_old_dealers_too_often(michigan):
    Path("n.txt").write_text("new Ann Ben\n" + "skip\ndealer ben --hand 1\n" * (MAX_REORDERINGS + 1))
    assert (
        f"n.txt:{2 * MAX_REORDERINGS + 3}: A file can have at most 100"
        in michigan.refuses("import n.txt").err
    )


def test_a_file_that_undoes_and_redoes_such_a_change_too_often(michigan, monkeypatch):
    monkeypatch.setattr("michigan_cli.ledger.replayed._LONG_REPLAY", 2)
    Path("n.txt").write_text("new Ann Ben\n" + "skip\n" * 4 + "dealer ben --hand 1\n" + "undo\nredo\n" * 60)
    assert "at most 100" in michigan.refuses("import n.txt").err
