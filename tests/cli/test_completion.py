"""Completion, at the table and in a shell."""

import shlex

import pytest

from michigan_cli.cli.app import commands
from michigan_cli.cli.completion import completions

NIGHT = 'new "Mary Ann" Max Zoë --name "the cabin" --rules tripoley'


@pytest.fixture
def tab(michigan, monkeypatch):
    """What a shell's script gets for a line."""

    def press(line, shell="bash"):
        with monkeypatch.context() as shell_sets:
            shell_sets.setenv("_MICHIGAN_COMPLETE", f"complete_{shell}")
            shell_sets.setenv("COMP_WORDS", f"michigan {line}")
            shell_sets.setenv("COMP_CWORD", str(len(shlex.split(line)) + line.endswith(" ")))
            shell_sets.setenv("_TYPER_COMPLETE_ARGS", f"michigan {line}")
            shell_sets.setenv("_TYPER_COMPLETE_FISH_ACTION", "get-args")
            return michigan([]).out

    return press


CASES = [
    ("cla", ["claim"]),
    ("help sim", ["simulate"]),
    ("claim que", ["queen-hearts"]),
    ("claim ki", ["king-hearts", "king-hearts+queen-hearts"]),
    ("claim 8", ["8-9-10"]),
    ("claim p", ["poker"]),
    ("claim poker Ma", ["Mary Ann", "Max"]),
    ("late Z", ["Zoë"]),
    ("penalty max kit", ["kitty"]),
    ("settle --o", ["--out"]),
    ("settle --out Z", ["Zoë"]),
    ("seat max --after Z", ["Zoë"]),
    ("count --a", ["--accept"]),
    ("report --sem", ["--semicolon"]),
    ("report --format h", ["html"]),
    ("use ", ["the cabin"]),
    ("status --night t", ["the cabin"]),
    ("set won", ["won-by"]),
    ("new --rules gr", ["grandma"]),
    ("simulate --rules tr", ["tripoley"]),
    ("play --rules gr", ["grandma"]),
    ("rules --forget ", ["grandma"]),
    ("restore ", ["gone"]),
    ("import night.txt --replace ", ["the cabin"]),
    ("paid Z", ["Zoë"]),
    ("season --player Z", ["Zoë"]),
    ("season Z", []),
    ("room --free Z", ["Zoë"]),
]


@pytest.mark.parametrize(("typed", "offered"), CASES, ids=[case[0] for case in CASES])
def test_the_table_and_bash_offer_the_same(michigan, tab, typed, offered):
    michigan.type(f"new Kim Lee --name gone\n{NIGHT}\nrules --save grandma\ndelete gone")
    *words, start = typed.split(" ")
    assert completions(commands(), words, start) == offered
    assert shlex.split(tab(typed)) == offered


@pytest.mark.parametrize(
    ("words", "start", "offered"), [("settle", "poker=Z", "Zoë"), ("set", "restart=a", "any-suit")]
)
def test_after_an_equals_sign(michigan, tab, words, start, offered):
    michigan(NIGHT)
    left, _, right = start.partition("=")
    assert completions(commands(), [words], start) == [f"{left}={offered}"]
    assert tab(f"{words} {start}", "fish").split() == [f"{left}={offered}"]
    assert tab(f"{words} {left} = {right}").split() == [offered]  # bash breaks a word there


def test_the_names_are_those_of_the_night_that_is_named(michigan, tab):
    michigan.type("new Kim Lee --name old\nnew Max Ned")
    assert tab("leave --night old ").split() == ["Kim", "Lee"]
    assert completions(commands(), ["leave", "--night", "old"], "") == ["Kim", "Lee"]


def test_a_shell_is_offered_names_as_text(michigan, tab):
    michigan('new "Mary Ann" "$(x)" O\'Brien')
    assert tab("leave ").splitlines() == [r"Mary\ Ann", r"\$\(x\)", r"O\'Brien"]
    assert tab("leave m").splitlines() == [r"mary\ Ann"]
    assert "Mary Ann" in tab("leave ", "zsh")
    assert "(x)" not in tab("leave ", "zsh")


@pytest.mark.parametrize("line", ["claim ", "use ", "leave --night nowhere ", "settle --hand x --out "])
def test_with_no_night_a_shell_gets_no_error_and_nothing_is_stored(michigan, tab, line):
    assert tab(line).strip() == ""
    assert michigan.stored() == {}
