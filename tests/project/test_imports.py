import ast
import re
import sys
import tomllib
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

import michigan_cli
from tests.support.nights import ROOT


def imports_on_the_page():
    """Each package's imports, from the table in docs/architecture.md."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \|.*\|(.*)\|$", page.split("## Packages")[1].split("##")[0])
    return {package: {"game", *re.findall(r"`(\w+)`", cell)} - {package} for package, cell in rows}


IMPORTS = imports_on_the_page()
ONLY_IN = {
    "store": {"tinydb", "filelock"},
    "cli": {"typer", "rich", "prompt_toolkit"},
    "room": {"starlette", "uvicorn", "sse_starlette", "segno", "psutil", "wakepy"},
}
OUTSIDE_WORLD = {"os", "sys", "io", "pathlib", "time", "rich", "typer", "tinydb", "prompt_toolkit"}


@cache
def nodes_in(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


@pytest.fixture(scope="module", autouse=True)
def forget_the_nodes():
    yield
    nodes_in.cache_clear()


def nodes(package):
    for path in (ROOT / "michigan_cli" / package).rglob("*.py"):
        yield from nodes_in(path)


def imports(package):
    return imports_in(nodes(package))


def imports_in(some_nodes):
    for node in some_nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_every_package_has_a_place():
    assert {path.parent.name for path in (ROOT / "michigan_cli").glob("*/__init__.py")} == IMPORTS.keys()


@pytest.mark.parametrize("package", IMPORTS)
def test_import_directions(package):
    names = list(imports(package))
    used = {name[1] for name in names if name[0] == "michigan_cli"} - {package, "__version__"}
    assert used == IMPORTS[package]
    for owner, libraries in ONLY_IN.items():
        assert libraries & {name[0] for name in names} == (libraries if package == owner else set())


def modules():
    """Each module, and the package's modules that it imports anywhere: also in a function, or for types."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in (ROOT / "michigan_cli").rglob("*.py")
    }
    graph = {}
    for module, path in paths.items():
        names = imports_in(nodes_in(path))
        graph[module] = {".".join(parts) for name in names for parts in (name, name[:-1])} & paths.keys()
    return graph


def test_no_import_circle():
    assert list(TopologicalSorter(IMPORTS).static_order())
    graph = modules()
    assert set(TopologicalSorter(graph).static_order()) == graph.keys()


def test_the_command_line_knows_the_room_only_to_start_it():
    users = {module for module, used in modules().items() if any(".room." in name for name in used)}
    assert {module for module in users if ".room." not in module} == {"michigan_cli.cli.commands.room"}


@pytest.mark.parametrize("package", ["game", "notation", "engine", "ledger", "bots"])
def test_the_core_touches_no_file_clock_terminal_or_global_randomness(package):
    names = list(imports(package))
    assert not {name[0] for name in names} & OUTSIDE_WORLD
    assert all(name == ["random", "Random"] for name in names if name[0] == "random")
    calls = {ast.unparse(node.func) for node in nodes(package) if isinstance(node, ast.Call)}
    assert not calls & {"open", "print", "input", "date.today", "datetime.now"}


def test_every_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in project["dependencies"]}
    assert {name[0] for name in imports("")} - sys.stdlib_module_names - {"michigan_cli"} == declared


def test_no_type_name_is_defined_twice():
    classes = [node.name for node in nodes("") if isinstance(node, ast.ClassDef)]
    aliases = [
        node.targets[0].id
        for module in nodes("")
        if isinstance(module, ast.Module)
        for node in module.body
        if isinstance(node, ast.Assign) and re.fullmatch(r"_?([A-Z][a-z]+)+", ast.unparse(node.targets[0]))
    ]
    assert [name for name, times in Counter(classes + aliases).items() if times > 1] == []


def test_the_public_surface():
    assert sorted(michigan_cli.__all__) == ["__version__", "main"]
