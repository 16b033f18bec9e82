"""What shells and spreadsheets do to the words that go in and the text that comes out."""

import csv
from pathlib import Path
from unittest.mock import Mock

import pytest
import shellingham

from tests.support.nights import ONE_HAND

# It needs no profile, no folder for one, and no leave to run scripts.
FOR_POWERSHELL = "michigan --show-completion | Out-String | Invoke-Expression"


def test_an_empty_completion_variable_left_by_powershell_is_ignored(michigan, monkeypatch):
    monkeypatch.setenv("_MICHIGAN_COMPLETE", "")
    assert michigan("help").out.startswith("Usage:")
    assert "Kim and Lee" in michigan("new Kim Lee").out


@pytest.fixture
def installer(monkeypatch):
    installer = Mock(return_value=("a shell", Path("profile")))
    monkeypatch.setattr("typer.completion.install", installer)
    return installer


@pytest.mark.parametrize("words", ["--install-completion", "--INSTALL-completion status"])
@pytest.mark.parametrize("shell", ["powershell", "pwsh", "cmd", None])
def test_completion_never_installs_itself_in_powershell(michigan, monkeypatch, installer, shell, words):
    detect = Mock(
        return_value=(shell, shell), side_effect=None if shell else shellingham.ShellDetectionFailure
    )
    monkeypatch.setattr(shellingham, "detect_shell", detect)
    assert michigan.refuses(words).err.endswith(f": {FOR_POWERSHELL}\n")
    assert not installer.called


def test_the_line_for_powershell_can_be_pasted_in_one_piece(michigan, monkeypatch):
    monkeypatch.setattr(shellingham, "detect_shell", lambda: ("powershell", "powershell.exe"))
    assert FOR_POWERSHELL in michigan.run("--install-completion", columns=80).err


def test_completion_installs_itself_in_bash(michigan, monkeypatch, installer):
    monkeypatch.setattr(shellingham, "detect_shell", lambda: ("bash", "/bin/bash"))
    assert "installed in profile" in michigan("--install-completion").out
    assert installer.call_count == 1


def test_the_script_for_powershell_leaves_its_policy_alone(michigan, monkeypatch):
    monkeypatch.setattr(shellingham, "detect_shell", lambda: ("powershell", "powershell.exe"))
    script = michigan("--show-completion").out
    assert "Register-ArgumentCompleter" in script
    assert "ExecutionPolicy" not in script


def test_a_name_that_powershell_would_drop_is_quoted_in_a_hint(michigan):
    michigan.type("new @kim Lee\nclaim qd lee")
    assert michigan.refuses("claim qd @kim").err.endswith('michigan fix 1 qd="@kim"\n')


@pytest.mark.parametrize(("command", "warned"), [("export", True), ("export -o night.txt", False)])
def test_a_file_sent_through_powershells_pipe_points_to_the_option(michigan, monkeypatch, command, warned):
    michigan("new Zoë Max")
    monkeypatch.setattr("michigan_cli.cli.session.may_be_recoded", lambda: True)
    assert ("add -o FILE" in michigan(command).err) == warned
    assert michigan("status --json").out.isascii()


def rows(text, delimiter):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines(), delimiter=delimiter))


def test_the_semicolon_form_has_the_same_cells_with_decimal_commas(michigan):
    michigan.type(ONE_HAND + 'set chip-value=1.8750\nrename alice "May 5"')
    commas = rows(michigan("report --format csv").out, ",")
    michigan("report -o night.csv --semicolon")
    semicolons = rows(Path("night.csv").read_text(encoding="utf-8"), ";")
    assert (semicolons[0]["name"], semicolons[0]["money"]) == ("'May 5", "-1,875")
    assert semicolons == [row | {"money": row["money"].replace(".", ",")} for row in commas]
    assert rows(michigan("report --semicolon").out, ";") == semicolons


@pytest.mark.parametrize("options", ["--format html", "-o night.json", "--json"])
def test_semicolons_are_only_for_csv(michigan, options):
    michigan.type(ONE_HAND)
    assert michigan.refuses(f"report --semicolon {options}").code == 2


@pytest.mark.parametrize("command", ["new Kim Lee --chip-value {}", "set chip-value={}"])
@pytest.mark.parametrize(("arrives", "said"), [("5", "5.00"), ("$1.50", "$1.50")])
def test_a_chip_value_is_said_back_since_a_shell_eats_dollars(michigan, command, arrives, said):
    michigan("new Max Ned")
    assert f"A chip is worth {said}." in michigan(command.format(arrives)).text


@pytest.mark.parametrize("command", ["paid eve bob {}", "set chip-value={}", "new Cy Di --chip-value {}"])
def test_what_a_shell_leaves_of_dollars_is_refused_but_the_table_has_no_shell(michigan, command):
    """A shell hands $1.50 over as .50, and $0.25 as its own name and .25."""
    michigan.type(ONE_HAND + "end")
    assert "0.50 or 1.50" in michigan.refuses(command.format(".50")).err
    assert "'$0.25'" in michigan.refuses(command.format("/bin/bash.25")).err
    assert "0.50" in michigan("table", [command.format(".50")]).out
