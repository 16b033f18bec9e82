"""Every command is a Typer command, and runs through Typer's public interface."""

import ast
import inspect
import re
import tomllib
from unittest.mock import Mock, patch

import pytest
from typer.core import TyperCommand, TyperGroup

from michigan_cli.cli.app import command_names, program, program_for
from michigan_cli.cli.commands.entering import ENTRIES
from michigan_cli.notation import read_request
from michigan_cli.store import shelf
from tests.support.nights import ONE_HAND, ROOT


@pytest.mark.parametrize("name", [*command_names(), "help"])
def test_a_command_is_typers_own_and_typer_invokes_it(michigan, monkeypatch, name):
    assert type(program_for(name)) is TyperGroup
    assert type(program_for(name).commands[name]) is TyperCommand
    invoked = []
    monkeypatch.setattr(TyperCommand, "invoke", lambda command, context: invoked.append(command.name))
    assert michigan(name).text == ""
    assert invoked == [name]


@pytest.mark.parametrize("name", sorted(set(command_names()) - ENTRIES.keys()))
def test_a_command_that_is_no_entry_is_a_typed_function(name):
    command = program().commands[name]
    context, *own = inspect.signature(inspect.unwrap(command.callback)).parameters
    assert (context, own) == ("context", [parameter.name for parameter in command.params])
    assert not command.allow_extra_args


def test_typer_hands_a_typed_function_its_values(michigan):
    michigan.type(f"{ONE_HAND}new Kim Lee")
    assert michigan("report --JSON --player eve --night=friday").json["player"]["name"] == "Eve"


def test_a_claim_is_read_once_and_takes_the_lock_once(michigan, monkeypatch):
    michigan.type(ONE_HAND)
    read = Mock(side_effect=read_request.read_claims)
    monkeypatch.setattr(read_request, "read_claims", read)
    with patch.object(shelf, "take_lock", side_effect=shelf.take_lock) as locked:
        michigan("claim qd alice")
    assert (read.call_count, locked.call_count) == (1, 1)


def test_an_entrys_words_reach_notation_untouched(michigan):
    michigan.type(ONE_HAND)
    michigan("rebuy eve -1")
    assert "whole number" in michigan.refuses("rebuy eve 2.0").err
    assert michigan.json("status")["players"][-1]["stack"] == 41


def typer_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute):
            yield ast.unparse(node)


def test_no_private_name_of_typer_is_used():
    """Its click is private too, and so is any underscored attribute of a command or a context."""
    private = re.compile(r"click\b|(typer|context|command|program|group|app)\b.*\._[a-z]")
    names = {
        name
        for path in (ROOT / "michigan_cli").rglob("*.py")
        for name in typer_names(ast.parse(path.read_text(encoding="utf-8")))
    }
    assert "typer.core.TyperGroup" in names
    assert list(filter(private.match, names)) == []


def test_typer_has_a_range_that_ends_at_a_minor_release():
    """Those may change `typer.core`."""
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    (typer,) = (need for need in needs if need.startswith("typer"))
    assert re.fullmatch(r"typer>=[\d.]+,<0\.\d+", typer)


def test_a_command_hands_the_ledger_on_and_never_looks_into_it():
    for path in (ROOT / "michigan_cli" / "cli").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        handed_on = [argument for node in nodes if isinstance(node, ast.Call) for argument in node.args]
        opened = [
            node for node in nodes if isinstance(node, ast.Attribute) and node.attr in ("state", "journal")
        ]
        assert [f"{path.name}:{node.lineno}" for node in opened if node not in handed_on] == []
