import ast

import pytest

import michigan_cli
from tests.support.nights import ROOT

MAY_IMPORT = {
    "game": set(),
    "notation": {"game"},
    "engine": {"game"},
    "ledger": {"game", "notation", "engine"},
    "bots": {"game", "engine"},
    "store": {"game"},
    "reports": {"game", "ledger", "bots"},
    "night": {"game", "notation", "engine", "ledger", "bots", "store"},
    "cli": {"game", "notation", "engine", "ledger", "bots", "store", "reports", "night"},
}
OUTSIDE_WORLD = {"os", "sys", "io", "pathlib", "time", "rich", "typer", "tinydb", "prompt_toolkit"}


def nodes(package):
    for path in (ROOT / "michigan_cli" / package).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(package):
    for node in nodes(package):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_every_package_has_a_place():
    assert {path.parent.name for path in (ROOT / "michigan_cli").glob("*/__init__.py")} == MAY_IMPORT.keys()


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_import_directions(package):
    names = list(imports(package))
    used = {name[1] for name in names if name[0] == "michigan_cli"} - {package, "__version__"}
    assert used <= MAY_IMPORT[package]
    assert any(name[0] == "tinydb" for name in names) == (package == "store")


@pytest.mark.parametrize("package", ["game", "notation", "engine", "ledger", "bots"])
def test_the_core_touches_no_file_clock_terminal_or_global_randomness(package):
    names = list(imports(package))
    assert not {name[0] for name in names} & OUTSIDE_WORLD
    assert all(name == ["random", "Random"] for name in names if name[0] == "random")
    calls = {ast.unparse(node.func) for node in nodes(package) if isinstance(node, ast.Call)}
    assert not calls & {"open", "print", "input", "date.today", "datetime.now"}


def test_the_public_surface():
    assert sorted(michigan_cli.__all__) == ["__version__", "main"]
