"""An entry command's words, sorted into arguments and options."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from michigan_cli.game.errors import Misuse
from michigan_cli.game.names import Roster
from michigan_cli.game.text import closest, echo
from michigan_cli.notation.vocabulary import Command
from michigan_cli.notation.words import Words

_OPTION = re.compile(r"--|-[A-Za-z]")
_COMMA_AFTER_NUMBER = re.compile(r"^([+-]?[0-9]+|[^=]*=[+−-]?[0-9]+)\s*[,;]")


class Line(NamedTuple):
    command: Command
    words: list[str]
    options: dict[str, list[str]]

    def option(self, name: str) -> str | None:
        return self.options[name][0] if name in self.options else None

    def plus(self, words: Iterable[str] = (), **options: str) -> "Line":
        added = {name.replace("_", "-"): [value] for name, value in options.items()}
        return Line(self.command, [*self.words, *words], self.options | added)

    def misuse(self, cause: str) -> Misuse:
        return Misuse(cause, *self.command.example)


def parse_line(command: Command, typed: Sequence[str]) -> Line:
    known = {option.name: option for option in command.options}
    by_short = {option.short: option for option in known.values() if option.short}
    line = Line(command, [], {})
    rest = _close_up(typed)[::-1]
    while rest:
        word = rest.pop()
        if word == "--":
            line.words.extend(reversed(rest))
            break
        if not _OPTION.match(word):
            line.words.append(word)
            continue
        name, equals, value = word.removeprefix("--").partition("=")
        option = known.get(name.lower()) or by_short.get(name)
        if option is None:
            near = closest(name, known)
            which = "such option" if command.takes_cards else f"option {echo(word)}"
            if near:
                raise Misuse(f"{command.name} has no {which}.", f"Did you mean --{near}?")
            raise Misuse(
                f"{command.name} has no {which}.", "See its options.", Words((command.name, "--help"))
            )
        if option.value and not equals:
            if not rest or (rest[-1].startswith("--") and rest[-1][2:].lower() in known):
                raise Misuse(f"--{option.name} needs a value.", f"Type --{option.name} {option.value}.")
            value = rest.pop()
        elif equals and not option.value:
            raise Misuse(f"--{option.name} takes no value.", f"Type --{option.name} alone.")
        while option.repeatable and value.endswith(",") and rest:
            value += rest.pop()
        if option.name in line.options and option.value and not option.repeatable:
            raise Misuse(f"--{option.name} is given twice.", "Give it once.")
        line.options.setdefault(option.name, []).append(value)
    return line


def _close_up(typed: Sequence[str]) -> list[str]:
    """`alice = 2` is `alice=2`."""
    words: list[str] = []
    for word in typed:
        after_option = bool(words) and words[-1].startswith("--")
        dangling = bool(words) and words[-1].count("=") == 1 and words[-1].endswith("=")
        is_value = len(words) > 1 and words[-2].lower() in ("--why", "--name")
        if (
            words
            and not (after_option or is_value or word.startswith("--"))
            and (word[:1] == "=" or dangling)
        ):
            words[-1] += word
        else:
            words.append(word)
    return words


def items(words: Iterable[str], roster: Roster | None = None) -> list[str]:
    """Counts and NAME=VALUE pairs, however commas stand between them. A name keeps its own commas."""
    found = []
    for word in words:
        while first := _COMMA_AFTER_NUMBER.match(word):
            left, _, right = word.partition("=")
            if roster and roster.exactly(right if "=" in first[1] else left) is not None:
                break
            if "=" not in first[1] and re.match(r"[^0-9=]+=", word[first.end() :]):
                break
            found.append(first[1])
            word = word[first.end() :].strip()
        if word.strip(",; "):
            found.append(word)
    return found
