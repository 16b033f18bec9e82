"""The stored format: steps as JSON documents. docs/storage.md describes it, and says how to change it.

Reading asks only that a value has its type and that a player exists. It runs none of the checks on input.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, get_args

from michigan_cli.game import entries as e
from michigan_cli.game.cards import BY_CODE, code, each
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import ID
from michigan_cli.game.money import Money
from michigan_cli.game.names import LEVELS, PlayerId
from michigan_cli.game.pots import Pot, spelled_pot
from michigan_cli.game.rules import Rules, Setting
from michigan_cli.game.text import printable

FORMAT = 4

Document = dict[str, Any]
Convert = Callable[[Any], Any]

_KINDS: dict[str, type[e.Entry]] = {
    "new": e.New,
    "facts": e.SetFacts,
    "stake": e.Stake,
    "bet": e.Bet,
    "keep": e.Keep,
    "swap": e.Swap,
    "sale": e.Sale,
    "offer": e.Offer,
    "bid": e.Bid,
    "claim": e.Claim,
    "holds": e.Holds,
    "holds so far": e.HoldsSoFar,
    "lead": e.Lead,
    "left": e.Left,
    "settle": e.Settle,
    "skip": e.Skip,
    "misdeal": e.Misdeal,
    "drop": e.Drop,
    "fix": e.Fixed,
    "join": e.Join,
    "leave": e.Leave,
    "reseat": e.Reseat,
    "dealer": e.Dealer,
    "set": e.SetRules,
    "rename": e.Rename,
    "penalty": e.Penalty,
    "lend": e.Lend,
    "paid": e.Paid,
    "fine": e.Fine,
    "rebuy": e.Rebuy,
    "adjust": e.Adjust,
    "count": e.Count,
    "carry": e.Carry,
    "end": e.End,
}
_KIND_OF = {entry_type: kind for kind, entry_type in _KINDS.items()}
_MARKS = ("command", "place", "before", "waits", "strikes", "correction", "automatic", "by", "token", "at")
_MARK_SET = frozenset(_MARKS) - {"at"}  # those that few records have


@cache
def _fields(kind: str) -> list[tuple[str, Any, bool]]:
    """Each field's name and default, and whether it may be null."""
    return [(field.name, field.default, type(None) in get_args(field.type)) for field in fields(_KINDS[kind])]


def money_document(value: Money) -> Document:
    layout = {key: True for key in ("after", "spaced") if getattr(value, key)}
    return {"amount": f"{value.amount:f}", "currency": value.currency, **layout}


def without_defaults(record: Any) -> Document:
    """The fields of a named tuple that differ from their defaults."""
    usual = record._field_defaults
    return {name: value for name, value in record._asdict().items() if value != usual.get(name, MISSING)}


def _coded(pairs: Iterable[tuple[Pot, int]]) -> list[tuple[str, int]]:
    return [(pot.code, number) for pot, number in pairs]


# By field name. A field that is not listed is written as it is.
_WRITE: dict[str, Convert] = {
    "card": code,
    "cards": lambda cards: [code(card) for card in each(cards)],
    "pot": lambda pot: pot.code,
    "pots": _coded,
    "awards": _coded,
    "rules": Rules.settings,
    "settings": dict,
    "chip_value": money_document,
    "money": money_document,
    "origin": without_defaults,
}


def to_document(step: e.Step) -> Document:
    """A step as it is stored. Whatever has its usual value is left out."""
    if not isinstance(step, e.Record):
        return {"kind": "redo" if isinstance(step, e.Redo) else "undo", **without_defaults(step)}
    kind = _KIND_OF[type(step.entry)]
    document: Document = {"kind": kind, "number": step.number}
    for name, default, _ in _fields(kind):
        value = getattr(step.entry, name)
        if value != default:
            document[name] = _WRITE[name](value) if name in _WRITE and value is not None else value
    usual = e.Record(step.number, step.entry, step.number, step.number)
    return document | {
        name: getattr(step, name) for name in _MARKS if getattr(step, name) != getattr(usual, name)
    }


def stored_whole(value: Any) -> int:
    if type(value) is not int:
        raise TypeError("not a whole number")
    return value


def stored_flag(value: Any) -> bool:
    if type(value) is not bool:
        raise TypeError("not true or false")
    return value


@lru_cache(maxsize=256)
def _pot(text: str) -> Pot:
    if pot := spelled_pot(text):
        return pot
    raise ValueError("not a pot")


def stored_date(text: str) -> str:
    return date.fromisoformat(text).isoformat()


def stored_money(stored: Mapping[str, Any]) -> Money:
    amount = Decimal(printable(stored["amount"]))
    if not (amount.is_finite() and amount > 0 and abs(amount.adjusted()) < 20):
        raise ValueError("not an amount")
    layout = (stored_flag(stored.get(key, False)) for key in ("after", "spaced"))
    return Money(amount, printable(stored["currency"]), *layout)


def stored_id(text: str) -> str:
    if text != "" and not ID.fullmatch(text):
        raise ValueError("not an id")
    return text


def stored_moment(value: Any) -> int:
    if not 0 <= stored_whole(value) < 2**55:
        raise ValueError("not a moment")
    return int(value)


def stored_origin(stored: Mapping[str, Any]) -> e.Origin:
    read: dict[str, Convert] = {
        "id": stored_id,
        "version": lambda moments: e.Version(*map(stored_moment, moments)),
        "lines": stored_whole,
        "played": stored_moment,
        **dict.fromkeys(("past", "endings"), lambda moments: tuple(map(stored_moment, moments))),
        "heard": lambda ids: tuple(map(stored_id, ids)),
        **dict.fromkeys(("had_ended", "anonymous", "may_lapse"), stored_flag),
        **dict.fromkeys(("file", "text"), printable),
    }
    return e.Origin(**{name: read[name](value) for name, value in stored.items()})


def stored_rules(stored: Mapping[str, str]) -> Rules:
    """The rules of a stored night. A rule that is not there has its default."""
    return _rules(tuple(stored.items()))


@lru_cache(maxsize=16)  # a club plays by the same few, night after night
def _rules(settings: tuple[Setting, ...]) -> Rules:
    try:
        return Rules().changed(settings)
    except Refusal:
        raise ValueError("not a rule's value") from None


def _settings(stored: Mapping[str, str]) -> tuple[Setting, ...]:
    stored_rules(stored)
    return tuple(stored.items())


def _readers(known: Mapping[int, PlayerId]) -> dict[str, Convert]:
    """The reader of each field, by its name."""
    player = known.__getitem__

    def amounts(pairs: Any) -> e.Amounts:
        return tuple([(known[who], stored_whole(number)) for who, number in pairs])

    return {
        "card": BY_CODE.__getitem__,
        "cards": lambda codes: sum({BY_CODE[card] for card in codes}),
        "pot": _pot,
        "pots": lambda pairs: tuple([(_pot(pot), stored_whole(chips)) for pot, chips in pairs]),
        "awards": lambda pairs: tuple([(_pot(pot), known[who]) for pot, who in pairs]),
        "players": lambda players: tuple(map(player, players)),
        "rules": stored_rules,
        "settings": _settings,
        "chip_value": stored_money,
        "money": stored_money,
        "origin": stored_origin,
        **dict.fromkeys(("id", "night"), stored_id),
        "took": lambda pairs: tuple([(printable(name), stored_whole(chips)) for name, chips in pairs]),
        "at": stored_moment,
        "level": lambda level: LEVELS[LEVELS.index(level)],
        "date": stored_date,
        **dict.fromkeys(("player", "dealer", "out", "after", "payer", "payee", "by"), player),
        **dict.fromkeys(("no_share", "moves_payments"), stored_flag),
        **dict.fromkeys(("left", "changes", "amounts", "stacks"), amounts),
        **dict.fromkeys(("people", "computers"), lambda names: tuple(map(printable, names))),
        **dict.fromkeys(("name", "old", "why", "token"), printable),
        **dict.fromkeys(("chips", "seed", "count", "hand", "command", "place"), stored_whole),
        **dict.fromkeys(("strikes", "numbers"), lambda numbers: tuple(map(stored_whole, numbers))),
        **dict.fromkeys(
            ("played", "now", "moves_deal", "program_deals", "before", "waits", "correction", "automatic"),
            stored_flag,
        ),
    }


def read_steps(documents: Iterable[Mapping[str, Any]]) -> list[e.Step]:
    """The steps of a stored night.

    Raises one of the errors in `NONSENSE` if the documents are not a night.
    """
    known: dict[int, PlayerId] = {}
    read = _readers(known)
    steps: list[e.Step] = []
    number = 0
    for document in documents:
        kind = document["kind"]
        if (kind == "new") == bool(steps):
            raise ValueError("a night begins once")
        if kind == "redo":
            steps.append(e.Redo(stored_moment(document.get("at", 0))))
            continue
        if kind == "undo":
            undo = e.Undo(**{name: read[name](document[name]) for name in e.Undo._fields if name in document})
            _check_numbers(undo.numbers, number)
            steps.append(undo)
            continue
        if kind == "new":
            known.update(
                (n, PlayerId(n)) for n in range(len(document["people"]) + len(document["computers"]))
            )
        elif kind == "join":
            known[document["player"]] = PlayerId(stored_whole(document["player"]))
        number += 1
        if document["number"] != number:
            raise ValueError("an entry is missing")
        values: list[Any] = []
        for name, default, nullable in _fields(kind):
            if name not in document and default is not MISSING:
                values.append(default)
            elif nullable and document[name] is None:
                values.append(None)
            elif kind == "paid" and name in ("payer", "payee") and isinstance(document[name], str):
                values.append(printable(document[name]))  # someone who has no seat in the night
            else:
                values.append(read[name](document[name]))
        at = stored_moment(document["at"]) if "at" in document else 0
        record = e.Record(number, _KINDS[kind](*values), number, number, at=at)
        if not _MARK_SET.isdisjoint(document):
            record = record._replace(
                **{name: read[name](document[name]) for name in _MARK_SET & document.keys()}
            )
            _check_numbers(record.strikes, number)
        steps.append(record)
    if not steps:
        raise ValueError("a night begins once")
    return steps


def _check_numbers(numbers: Iterable[int], last: int) -> None:
    if not all(1 < number <= last for number in numbers):
        raise ValueError("no such entry")
