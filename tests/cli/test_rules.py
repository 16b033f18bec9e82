"""`rules`, and a family's own presets."""

from pathlib import Path

import pytest

from michigan_cli.game.rules import PRESETS
from tests.support.nights import FIVE

OURS = "new Kim Lee --rules tripoley --set ante=3\nrules --save Ours\n"


@pytest.mark.parametrize("columns", [80, 50])
@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_explained_setting_by_setting(michigan, name, columns):
    reply, rules = michigan(f"rules {name}", columns=columns), PRESETS[name]
    for key, meaning in rules.meanings().items():
        assert " ".join(f"{key}={rules.settings()[key]} {meaning}".split()) in reply.text
    assert max(map(len, reply.out.splitlines())) <= columns


def test_with_no_night_the_rules_are_michigans(michigan):
    assert michigan.json("rules") == michigan.json("rules michigan")
    michigan.refuses("rules --save ours")


def test_the_list_tells_every_preset_apart(michigan):
    michigan.type(OURS)
    rows = dict(row.split("  ", 1) for row in michigan("rules --list").out.splitlines()[:-1])
    assert list(rows) == [*PRESETS, "ours (saved)"]
    assert len(set(map(str.strip, rows.values()))) == len(rows)
    assert rows["ours (saved)"].strip() == "As tripoley, but ante=3"
    assert michigan.json("rules --list")[-1] == {
        "name": "ours",
        "saved": True,
        "rules": michigan.json("rules"),
    }


def test_saved_rules_serve_every_command_that_takes_rules(michigan):
    michigan.type(OURS)
    ours = michigan.json("rules")
    assert "the preset ours" in michigan("rules").out
    assert michigan.json("rules OURS") == ours
    michigan("new Max Ned --rules ours")
    assert michigan.json("rules") == ours
    Path("night.txt").write_text("new Max Ned --rules ours\n", encoding="utf-8")
    michigan.type("new Max Ned\nend\ncheck night.txt\nreport night.txt\nimport night.txt")
    assert michigan.json("rules") == ours
    run = "simulate --hands 20 --seed 1 --bots random --jobs 1 --rules"
    assert michigan.json(f"{run} ours") == michigan.json(f"{run} tripoley --set ante=3")
    play = "play --seed 1 --level random --rules"
    assert michigan(f"{play} ours").out == michigan(f"{play} tripoley --set ante=3").out


def test_a_change_that_waits_is_shown_and_saved(michigan):
    michigan.type(FIVE + "swap\nset per-card=2\nrules --save ours")
    assert "From hand 2: per-card=2" in michigan("rules").out
    assert (michigan.json("rules")["per-card"], michigan.json("rules ours")["per-card"]) == (1, 2)


def test_saved_rules_are_not_written_over(michigan):
    michigan.type(OURS)
    assert "--forget ours" in michigan.refuses("rules tripoley --save Ours").err
    assert michigan.json("rules --rules ours")["ante"] == 3


def test_a_night_keeps_rules_that_are_forgotten(michigan):
    michigan.type(OURS + "new Max Ned --rules ours\nrules --forget OURS")
    assert michigan.json("rules")["ante"] == 3
    assert "not a preset" in michigan.refuses("new Max Ned --rules ours").err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--save Tripoley", "built-in"),
        ("--forget michigan", "built-in"),
        ("--forget theirs", "No rules are saved"),
        ('--save ""', "empty"),
        ("--save", "requires an argument"),
        ("--list --save theirs", "stand alone"),
        ("tripoley --forget ours", "stand alone"),
        ("bridge --save theirs", "not a preset"),
    ],
)
def test_what_cannot_be_saved_or_forgotten(michigan, options, cause):
    michigan.type(OURS)
    assert cause in michigan.refuses(f"rules {options}").err
