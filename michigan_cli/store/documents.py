"""The stored format: steps as JSON documents. docs/storage.md describes it, and says how to change it."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from decimal import Decimal
from typing import Any

from michigan_cli.game import entries as e
from michigan_cli.game.amounts import ChipValue, read_date
from michigan_cli.game.cards import BY_CODE, code, each
from michigan_cli.game.rules import KEYS, Rules, read_level, read_setting
from michigan_cli.game.text import CONTROL

FORMAT = 1

Document = dict[str, Any]

_KINDS: dict[str, type[e.Entry]] = {
    "new": e.New,
    "keep": e.Keep,
    "swap": e.Swap,
    "sale": e.Sale,
    "claim": e.Claim,
    "holds": e.Holds,
    "lead": e.Lead,
    "settle": e.Settle,
    "misdeal": e.Misdeal,
    "join": e.Join,
    "leave": e.Leave,
    "dealer": e.Dealer,
    "set": e.SetRules,
    "rename": e.Rename,
    "penalty": e.Penalty,
    "lend": e.Lend,
    "paid": e.Paid,
    "rebuy": e.Rebuy,
    "adjust": e.Adjust,
    "end": e.End,
}
_KIND_OF = {entry_type: kind for kind, entry_type in _KINDS.items()}
_FIELDS = {kind: [field.name for field in fields(entry_type)] for kind, entry_type in _KINDS.items()}


def _exactly(kind: type) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        if type(value) is not kind or (isinstance(value, str) and CONTROL.search(value)):
            raise ValueError(f"not a plain {kind.__name__}")
        return value

    return checked


_whole, _text, _flag = _exactly(int), _exactly(str), _exactly(bool)


def _settings(stored: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(read_setting(f"{key}={value}") for key, value in stored.items())


def _amounts(pairs: Any) -> e.Amounts:
    return tuple([(_whole(player), _whole(number)) for player, number in pairs])


# By field name. A field that is not listed is written as it is, and must read back as a whole number.
_WRITE: dict[str, Callable[[Any], Any]] = {
    "card": code,
    "cards": lambda cards: [code(card) for card in each(cards)],
    "awards": lambda awards: [[code(card), player] for card, player in awards],
    "rules": Rules.settings,
    "settings": dict,
    "chip_value": lambda value: {"amount": f"{value.amount:f}", "currency": value.currency},
}
_READ: dict[str, Callable[[Any], Any]] = {
    "card": BY_CODE.__getitem__,
    "cards": lambda codes: sum({BY_CODE[card] for card in codes}),
    "awards": lambda awards: tuple((BY_CODE[card], _whole(player)) for card, player in awards),
    "rules": lambda stored: Rules().changed(_settings({key: stored[key] for key in KEYS})),
    "settings": _settings,
    "chip_value": lambda value: ChipValue(Decimal(_text(value["amount"])), _text(value["currency"])),
    "level": read_level,
    "date": read_date,
    **dict.fromkeys(("left", "changes"), _amounts),
    **dict.fromkeys(("people", "computers"), lambda names: tuple(map(_text, names))),
    **dict.fromkeys(("name", "old", "why"), _text),
    **dict.fromkeys(("played", "now", "program_deals"), _flag),
}
_MAY_BE_NULL = {
    "new": ("chips", "chip_value"),
    "settle": ("out",),
    "join": ("level", "after", "chips"),
}


def to_document(step: e.Step) -> Document:
    if isinstance(step, e.Undo):
        return {"kind": "undo", "numbers": step.numbers}
    if isinstance(step, e.Redo):
        return {"kind": "redo"}
    kind = _KIND_OF[type(step.entry)]
    document: Document = {"kind": kind, "number": step.number, "hand": step.hand}
    for name in _FIELDS[kind]:
        value = getattr(step.entry, name)
        document[name] = _WRITE[name](value) if name in _WRITE and value is not None else value
    usual = e.Record(step.number, step.entry, step.hand, step.number, step.number)
    for name in ("command", "place", "strikes", "correction", "automatic"):
        if getattr(step, name) != getattr(usual, name):
            document[name] = getattr(step, name)
    return document


def from_document(document: Mapping[str, Any]) -> e.Step:
    kind = document["kind"]
    if kind == "undo":
        return e.Undo(tuple(map(_whole, document["numbers"])))
    if kind == "redo":
        return e.Redo()
    nullable = _MAY_BE_NULL.get(kind, ())
    values: list[Any] = [
        None if document[name] is None and name in nullable else _READ.get(name, _whole)(document[name])
        for name in _FIELDS[kind]
    ]
    number = _whole(document["number"])
    return e.Record(
        number,
        _KINDS[kind](*values),
        _whole(document["hand"]),
        _whole(document.get("command", number)),
        _whole(document.get("place", number)),
        tuple(map(_whole, document.get("strikes", ()))),
        "correction" in document,
        "automatic" in document,
    )
