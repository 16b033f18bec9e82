"""Every example in the help is run, in a night that it suits."""

import re
import shlex
from unittest.mock import AsyncMock

import pytest

from michigan_cli.cli.app import command_names, program
from michigan_cli.cli.commands.help import topics
from tests.support.nights import FIVE, ONE_HAND

_FIVE_OF = FIVE.strip() + " --rules "
_ENDED = ONE_HAND + "end\n"
_ALONE = "new Alice --computers 3 --seed 1 --level steady\n"
_DEALT = _ALONE + "holds alice 25qh 38c 4jd 69as\n"
# Alice is on lead, and her lowest heart is the 3.
_ON_LEAD = (
    "new Kim Alice Max\nholds kim 24qh 89c 67d 56789ts\nholds alice 3678h 23tc 89td jqks\n"
    "holds max tjkah jqkac jqkad as\n"
)
_SUITS = [*"cdhs" * 10]

# What is typed first, by how an example starts. The longest start counts, and ONE_HAND serves the rest.
BEFORE = {
    "new": "",
    "claim poker": _FIVE_OF + "tripoley",
    "bet": _FIVE_OF + "tripoley",
    "stake": _FIVE_OF + "british",
    "auction": FIVE,
    "settle": FIVE,
    "misdeal": ONE_HAND + "swap",
    "undo 4": ONE_HAND + "swap",
    "redo": ONE_HAND + "undo",
    "fix 1 qd": ONE_HAND + "settle 1 2 0 2 3",
    "late": ONE_HAND + "claim kc bob",
    "paid": _ENDED,
    "report friday.txt": ONE_HAND + "export -o friday.txt",
    "nights --deleted": ONE_HAND + "delete friday",
    "check": ONE_HAND + "export -o friday.txt",
    "import": ONE_HAND + "export -o friday.txt\nexport --all -o club.zip\nswap",
    "owes": _ENDED,
    "paid --undo 1": _ENDED + "paid eve bob 1.25",
    "restore": ONE_HAND + "delete friday",
    "holds": _ALONE,
    "holds alice 2h=3h": _DEALT,
    "hint": _DEALT,
    "lead": _ON_LEAD,
    "review": _DEALT + "table",
}
ANSWERS = {
    "settle": ["bob", 2, 3, 1, 4],
    "count": [46, 56, 43, 45, 42],
    "holds alice": ["25qh 38c 4jd 69as"],
    "table": ["k", *_SUITS],
}


def examples_in(text):
    return re.findall(r"^ +michigan (.*)", text.partition("Examples:")[2], re.MULTILINE)


EXAMPLES = [line for command in program().commands.values() for line in examples_in(command.epilog or "")]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_runs(michigan, monkeypatch, example):
    before = BEFORE.get(max(filter(example.startswith, BEFORE), key=len, default=None), ONE_HAND)
    for line in before.splitlines():
        michigan(line, ANSWERS.get(line, ()))
    words = shlex.split(example)
    if words[0] == "room" and "--free" not in words:
        # The room opens, on this computer alone, and closes at once.
        monkeypatch.setattr("uvicorn.Server.serve", AsyncMock())
        words += ["--address", "127.0.0.1", "--port", "0"]
    elif "--room" in words:
        words += ["--address", "127.0.0.1", "--port", "0"]
    assert michigan(words, () if example == "table" else ANSWERS.get(example, ())).out


@pytest.mark.parametrize("columns", [80, 50])
def test_help_fits_one_screen_and_its_examples_run_in_order(michigan, columns):
    lines = michigan("help", columns=columns).out.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= columns
    examples = [line.split("  ")[1] for line in lines if line.startswith("  ")]
    assert {"undo", "fix", "--help"} < set(examples)
    for example in examples:
        michigan(example) if example != "room" else michigan("help room")


def test_the_first_examples_run_in_order(michigan):
    examples = re.findall(r"^  michigan (.*?)(?:  |$)", michigan("").out, re.MULTILINE)
    assert [example.split()[0] for example in examples[:4]] == ["new", "claim", "settle", "report"]
    for example in examples:
        michigan(example)
    assert michigan.nets() == [-6, 1, -7]


@pytest.mark.parametrize("name", command_names())
def test_a_commands_help_has_its_examples_and_fits(michigan, name):
    text = michigan(f"{name} --help").out
    assert text == michigan(f"help {name}").out == michigan(f"{name.upper()} word -h").out
    assert text.startswith(f"Usage: michigan {name} ")
    assert examples_in(text) == [example for example in EXAMPLES if example.split()[0] == name] != []
    assert max(map(len, text.splitlines())) <= 80
    assert (
        max(map(len, michigan(f"help {name}", columns=50).out.partition("Examples:")[0].splitlines())) <= 50
    )


def test_the_list_has_one_line_for_each_command_in_short_groups(michigan):
    text, groups = michigan("--help").out, topics(program())
    assert sorted(name for names in groups.values() for name in names) == sorted(command_names())
    for topic, names in groups.items():
        rows = text.partition(f"\n{topic}:\n")[2].partition("\n\n")[0].splitlines()
        assert [row.split()[0] for row in rows if row[2] != " "] == names
        assert 3 <= len(names) <= 9
