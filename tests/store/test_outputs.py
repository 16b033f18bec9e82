"""Files that the user names."""

import os
import stat
from pathlib import Path

import pytest

TYPED = "Friday at Ann's\n\nNew Ann Ben\nSettle 0 3\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("command", ["report", "export", "season"])
def test_a_typed_night_file_is_kept(michigan, command, encoding):
    michigan.type("new Cy Di\nsettle 0 1")
    for backup, text in (("fri.txt.bak", TYPED), ("fri.txt.bak2", "new Ann Ben")):
        Path("fri.txt").write_text(text, encoding=encoding)
        assert backup in michigan(f"{command} -o fri.txt").err
        assert Path(backup).read_text(encoding=encoding) == text
        assert "Cy" in Path("fri.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["friday", "New Year", 'the "big" one', "-x"])
def test_a_nights_own_export_and_a_report_are_replaced_without_a_word(michigan, name):
    michigan(["new", "Cy", "Di", f"--name={name}"])
    for command in ("export -o mine.txt", "settle 0 1", "report -o report.txt") * 2:
        assert "night file" not in michigan(command).err
    assert sorted(os.listdir()) == ["mine.txt", "report.txt"]


def test_another_programs_file_is_kept(michigan):
    Path("budget.csv").write_text("rent,900", encoding="utf-8")
    assert "budget.csv.bak" in michigan.type("new Cy Di\nseason -o budget.csv").err
    assert Path("budget.csv.bak").read_text(encoding="utf-8") == "rent,900"


def test_a_read_only_file_is_left_as_it_is(michigan):
    michigan("new Cy Di")
    Path("fri.txt").write_text(TYPED, encoding="utf-8")
    Path("fri.txt").chmod(0o444)
    assert "read-only" in michigan.refuses("export -o fri.txt").err
    assert os.listdir() == ["fri.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and symbolic links")
def test_an_output_keeps_its_mode_and_its_link(michigan):
    Path("real.html").touch(0o600)
    Path("link.html").symlink_to("real.html")
    michigan.type("new Cy Di\nreport -o link.html")
    assert "Cy" in Path("real.html").read_text(encoding="utf-8")
    assert Path("link.html").is_symlink() and stat.S_IMODE(Path("real.html").stat().st_mode) == 0o600


@pytest.mark.parametrize("file", ["nights/n.json", "deleted/n.1.json", "repayments.json", "rules.json"])
def test_nothing_stored_is_written_over(michigan, home, file):
    michigan.type("new Cy Di --name n\ndelete n\nnew Cy Di --name n")
    assert "among the stored" in michigan.refuses(["report", "-o", home / file]).err


def test_patterns_work_without_a_shell(michigan):
    for name in ("b.txt", "[a].txt", "c.text"):
        Path(name).write_text(TYPED, encoding="utf-8")
    assert [file["file"] for file in michigan.json("check *.txt")["files"]] == ["[a].txt", "b.txt"]
    assert [file["file"] for file in michigan.json("check [a].t?t")["files"]] == ["[a].txt"]
    assert "*.none" in michigan.refuses("import *.none").err
