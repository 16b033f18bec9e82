"""Nights for the club's tests."""

from pathlib import Path

# Ben owes Ann 1.00 for the first, and Ann owes Ben 5.00 for the second.
TWO_WEEKS = """new Ann Ben --name one --chip-value 0.10 --date 2026-01-09
adjust ann=10 ben=-10
end
new Ann Ben --name two --chip-value 1 --date 2026-01-16
adjust ann=-5 ben=5
end"""
PLAIN = "--chip-value 1.00 --set ante=0 --set dealer-ante=0"  # so that a card left costs 1.00
FRIDAY = "new Ann Ben --date 2026-01-09 --chip-value 1\nsettle 0 3\nend\n"


def night(michigan, options="--chip-value 1", **results):
    """An ended night with these results."""
    changes = " ".join(f"{name}={chips}" for name, chips in results.items())
    michigan.type(f"new {' '.join(results)} {options}\nadjust {changes}\nend")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def owes(michigan, options=""):
    payments = michigan.json(f"owes {options}")["payments"]
    return [f"{one['from']} {one['to']} {one['currency']}{one['money']}" for one in payments]


def season(michigan, key, options=""):
    return [player[key] for player in michigan.json(f"season {options}")["players"]]


def names(michigan, options=""):
    return [night["name"] for night in michigan.json(f"nights {options}")]


def answers(michigan):
    return [michigan.json(command) for command in ("season", "owes", "nights")]
