"""A family's own presets."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from tinydb import where

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.names import read_text
from michigan_cli.game.rules import PRESETS, Rules
from michigan_cli.game.text import echo, fold, listed, printable
from michigan_cli.store.acts import undoable
from michigan_cli.store.database import list_in, read_list
from michigan_cli.store.disk import Store
from michigan_cli.store.documents import Document, stored_rules
from michigan_cli.store.home import home
from michigan_cli.store.shelf import Shelf


def _path() -> Path:
    return home() / "rules.json"


def preset_document(name: str, rules: Rules) -> Document:
    return {"name": name, "rules": rules.settings()}


def read_presets(documents: Iterable[Mapping[str, Any]]) -> dict[str, Rules]:
    return {fold(printable(document["name"])): stored_rules(document["rules"]) for document in documents}


def saved_rules() -> dict[str, Rules]:
    """The saved presets, by folded name."""
    return read_list(_path(), read_presets)


def _own_name(name: str, hint: str) -> str:
    folded = fold(read_text(name, "A preset's name", MAX_NAME))
    if folded in PRESETS:
        raise Refusal(f"{echo(name)} is a built-in preset.", hint)
    return folded


def save_rules(name: str, rules: Rules, on_wait: Callable[[], None] | None = None) -> None:
    folded = _own_name(name, "Choose a name of your own, like ours.")
    with Shelf.of_nights().locked(on_wait):
        if folded in saved_rules():
            raise Refusal(
                f"Rules are saved as {echo(name)} already.",
                f"Choose another name, or first be rid of those with --forget {folded}.",
            )
        with undoable(f"rules --save {folded}") as changes:
            add_presets({folded: rules}, changes)


def add_presets(presets: Mapping[str, Rules], store: Store) -> None:
    """Saves these presets. The caller holds the lock."""
    list_in(_path(), store).insert_multiple(preset_document(name, rules) for name, rules in presets.items())


def forget_rules(name: str, on_wait: Callable[[], None] | None = None) -> None:
    folded = _own_name(name, "Only rules that you saved can be forgotten.")
    with Shelf.of_nights().locked(on_wait):
        saved = saved_rules()
        if folded not in saved:
            hint = f"Type {listed(saved, 'or')}." if saved else "Save some first: there are none to forget."
            raise Refusal(f"No rules are saved as {echo(name)}.", hint)
        with undoable(f"rules --forget {folded}") as changes:
            list_in(_path(), changes).remove(where("name") == folded)
