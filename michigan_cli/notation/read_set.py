"""Reading `set`: house rules, and the night's own facts."""

from datetime import date

from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.money import read_chip_value
from michigan_cli.game.names import read_text
from michigan_cli.game.rules import HOUSE_RULES, read_setting
from michigan_cli.game.text import closest, echo, fold
from michigan_cli.notation.lines import Line

FACTS = ("name", "date", "chips", "chip-value")


def _key(text: str) -> str:
    return fold(text.partition("=")[0]).replace("_", "-")


def _joined(words: list[str]) -> list[str]:
    """`pots=ah, kc` and `date=9 Jan` are each one setting."""
    typed: list[str] = []
    for word in words:
        if typed and "=" not in word and _key(typed[-1]) in FACTS:
            typed[-1] += " " + word
        elif typed and "=" not in word and typed[-1].endswith(","):
            typed[-1] += word
        else:
            typed.append(word)
    return [text.removesuffix(",") for text in typed]


def typed_facts(line: Line) -> dict[str, str]:
    return {_key(text): text.partition("=")[2] for text in _joined(line.words) if _key(text) in FACTS}


def read_set(line: Line, today: date) -> list[e.Entry]:
    typed, facts = _joined(line.words), typed_facts(line)
    rules = [text for text in typed if _key(text) not in FACTS]
    for key in set(map(_key, rules)) - HOUSE_RULES.keys():
        if (near := closest(key, [*HOUSE_RULES, *FACTS])) in FACTS:
            raise Refusal(f"There is no house rule {echo(key)}.", f"Did you mean {near}?")
    settings = [read_setting(text) for text in rules]
    if len(dict(settings)) + len(facts) < len(typed):
        raise line.misuse("The same thing is set twice.")
    entries: list[e.Entry] = [_read_facts(facts, today)] if facts else []
    return [*entries, e.SetRules(tuple(settings))] if settings else entries


def _read_facts(given: dict[str, str], today: date) -> e.SetFacts:
    return e.SetFacts(
        read_text(given["name"], "A night's name", MAX_NAME) if "name" in given else None,
        read_date(given["date"], today) if "date" in given else None,
        read_whole(given["chips"], "The starting stack") if "chips" in given else None,
        read_chip_value(given["chip-value"]) if "chip-value" in given else None,
    )
