import re
from pathlib import Path

import pytest

from tests.support.nights import ONE_HAND, SAMPLES


def each_line(change):
    return lambda text: "\n".join(line if line[:1] in "#" else change(line) for line in text.splitlines())


WAYS_TO_TYPE = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text).replace("'", "’"),
    "capitals": each_line(lambda line: line if line.startswith(("new", "join")) else line.upper()),
    "stray spaces": each_line(lambda line: f" \t{line.replace(' ', '  ')} "),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "blank lines": lambda text: text.replace("\n", "\n\n \n"),
    "commas": each_line(lambda line: re.sub(r"(?<=\d) (?=\d)", ", ", line) if "settle" in line else line),
    "a title": lambda text: "Cards at the cabin\n\n" + text,
    "michigan in front": each_line(lambda line: f"michigan {line}"),
}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("way", WAYS_TO_TYPE)
def test_a_sample_reads_the_same_however_it_is_saved(michigan, sample, way):
    expected, text = michigan.json(["report", sample]), WAYS_TO_TYPE[way](sample.read_text(encoding="utf-8"))
    for encoding in ENCODINGS:
        Path("again.txt").write_bytes(text.encode(encoding))
        assert michigan.json("report again.txt") == expected


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_clean_and_survives_import_and_export(michigan, sample):
    assert michigan(["check", sample]).err == ""
    michigan(["import", sample])
    michigan("export -o out.txt")
    assert michigan.json("report out.txt") == michigan.json("report") == michigan.json(["report", sample])


def test_import_is_all_or_nothing(michigan):
    Path("bad.txt").write_text(
        "new Kim Lee O'Brien\nclaim qh kim\nsettle 2 0 3\nclaim qd zed\n", encoding="utf-8"
    )
    assert re.findall(r"bad.txt:(\d): ", michigan.refuses("check bad.txt").out) == ["2", "4"]
    for command in ("import", "report"):
        assert "error: bad.txt:2: " in michigan.refuses(f"{command} bad.txt").err
    assert michigan.json("nights") == []


def test_a_name_that_is_taken_gets_a_suffix(michigan):
    Path("night.txt").write_text(ONE_HAND, encoding="utf-8")
    michigan.type("import night.txt\nend\nimport night.txt --new")
    assert {night["name"]: night["current"] for night in michigan.json("nights")} == {
        "friday": False,
        "friday-2": True,
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"new Kim Lee\n" + b"x" * 100_000, "longer than 4,000"),
        (b"new Kim Lee\n" + b"settle 0 1\n" * 1001, "at most 1,000 hands"),
        (bytes(range(256)) * 100, "not UTF-8"),
        ("new Łukasz Jiří Ann".encode("cp1250"), "set the encoding to UTF-8"),
        ("new Kim Lee".encode("utf-16-le"), "set the encoding to UTF-8"),
        ("new Zoë Lee\n".encode() + "claim qd zoë".encode("cp1252"), "not UTF-8"),
    ],
    ids=["long line", "1,001 hands", "binary", "8-bit", "no byte-order mark", "mixed"],
)
def test_input_past_the_limits(michigan, content, cause):
    Path("night.txt").write_bytes(content)
    assert cause in michigan.refuses("import night.txt").err


def test_a_huge_file_is_refused_by_its_size(michigan):
    with Path("huge.txt").open("wb") as file:
        file.truncate(50_000_000)
    assert "larger than 5 MB" in michigan.refuses("import huge.txt").err


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_no_such_file(michigan, name):
    assert "Cannot read" in michigan.refuses(f"import {name}").err
