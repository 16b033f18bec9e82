"""The JSON has the keys that docs/scripting.md lists, no more and no fewer."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.nights import ONE_HAND, ROOT, TWO_HANDS

_PAGE = (
    (ROOT / "docs" / "scripting.md")
    .read_text(encoding="utf-8")
    .partition("## JSON")[2]
    .partition("## CSV")[0]
)
LISTED = {
    command: set(re.findall(r"`(\w+)`", keys))
    for commands, keys in re.findall(r"^\| (.*) \| (.*) \|$", _PAGE, re.MULTILINE)
    for command in re.findall(r"`(.*?)`", commands)
}
# Their keys are names, pots or rules.
MAPS = {"pots", "left", "claims", "shares", "differences", "dealt", "from", "rules"}

DEALT = "new Alice --computers 3 --seed 1 --level steady\nholds alice 25qh 38c 4jd 69as\n"
ON_LEAD = DEALT + "keep\n"
CLUB = f"new Kim Lee\nsettle 0 1\nsettle 0 1\nend\n{ONE_HAND}end\npaid eve bob 0.25\n"


def keys_of(value):
    if isinstance(value, list):
        return set().union(*map(keys_of, value))
    if not isinstance(value, dict):
        return set()
    inner = (
        list(each.values()) if key == "boodles" else each for key, each in value.items() if key not in MAPS
    )
    return value.keys() | keys_of(list(inner))


CASES = {
    "status": (ON_LEAD, ""),
    "use": (ON_LEAD + "set name=friday", "friday"),
    "import": (ONE_HAND + "export -o friday.txt", "friday.txt"),
    "report": (ONE_HAND, ""),
    "report --player": (ONE_HAND, "eve"),
    "history": (ONE_HAND, ""),
    "count": (TWO_HANDS, "42 47 52 50 35"),
    "rules --list": ("help", ""),
    "check": (ONE_HAND + "report -o report.txt", "report.txt"),
    "export": (ONE_HAND, ""),
    "nights": (ONE_HAND, ""),
    "season": (CLUB, ""),
    "season --player": (CLUB, "alice"),
    "owes": (CLUB, ""),
    "owes --player": (CLUB, "eve"),
    "paid": (CLUB, "eve bob 1.00"),
    "rename --everywhere": (ONE_HAND, "eve Eva"),
    "delete": (ONE_HAND, "friday"),
    "restore": (ONE_HAND + "delete friday", "friday"),
    "export --all": (ONE_HAND, "-o club.zip"),
    "hint": (DEALT, ""),
    "simulate": ("help", "--hands 5 --bots random"),
}


@pytest.mark.parametrize("command", CASES)
def test_the_keys_of_a_command(michigan, command):
    before, words = CASES[command]
    michigan.type(before)
    if before == CLUB:
        shutil.copy(michigan.home / "nights" / "friday.json", michigan.home / "nights" / "copy.json")
    printed, listed = keys_of(michigan.run(f"{command} {words} --json").json), LISTED[command]
    if command in ("use", "import", "paid"):
        assert printed - LISTED["status"] == listed and printed >= michigan.json("status").keys()
    else:
        assert printed == listed | (LISTED[command.split()[0]] if "--player" in command else set())


def test_the_keys_of_a_review(michigan):
    michigan.type(DEALT)
    michigan("table", ["k", *"cdhs" * 10])
    assert keys_of(michigan.json("review")) == LISTED["review"]


def test_the_keys_of_a_trace(michigan):
    michigan("simulate --hands 1 --bots random --trace hands.jsonl")
    assert json.loads(Path("hands.jsonl").read_text(encoding="utf-8")).keys() == LISTED["simulate --trace"]
