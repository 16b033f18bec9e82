"""What may be typed next, for a shell and for the table prompt. No candidate depends on a hidden card."""

import re
from collections.abc import Sequence
from pathlib import Path

from michigan_cli.cli.catalogue import CATALOGUE
from michigan_cli.game.cards import SUIT_WORDS, code, long_name, meant_as_boodle
from michigan_cli.game.errors import Refusal
from michigan_cli.game.rules import CHOICES, KEYS, LEVELS, PRESETS
from michigan_cli.game.text import fold
from michigan_cli.ledger.books import Books
from michigan_cli.night.stored import each_night, load
from michigan_cli.store.shelf import Shelf

PAIRS = ("settle", "count", "adjust", "end", "set")  # commands whose words are LEFT=RIGHT
_FIXED = {
    "--rules": PRESETS,
    "--level": LEVELS,
    "--bots": LEVELS,
    "--format": ("text", "html", "csv", "json"),
}
_NAME_OPTIONS = ("--out", "--after", "--player")


def candidates(words: Sequence[str], start: str, pinned: Path | None = None) -> list[str]:
    """`words` are the whole words before the one begun, the command first."""
    try:
        choices = _choices(words, start, pinned)
    except Refusal:
        return []
    return [choice for choice in dict.fromkeys(choices) if fold(choice).startswith(fold(start))]


def shell_candidates(words: Sequence[str], start: str, shell: str) -> list[str]:
    if shell == "bash" and words[-1] == "=":
        # Bash breaks a word at =, and replaces only what follows it.
        if words[-2].startswith("--"):
            found = candidates(words[:-1], start)
        else:
            found = [pair.partition("=")[2] for pair in candidates(words[:-2], f"{words[-2]}={start}")]
    else:
        found = candidates(words, start)
    if shell == "zsh":
        # Zsh drops a word that starts in another letter case, and names may be typed in any.
        found = [
            start + word[len(start) :] if word.lower().startswith(start.lower()) else word for word in found
        ]
        # Typer's script evaluates its answer, so only names that need no escaping are offered.
        return [word for word in found if re.fullmatch(r"[\w .,=+@-]+", word)]
    return [re.sub(r"([^\w=.,+@-])", r"\\\1", word) for word in found] if shell == "bash" else found


def _choices(words: Sequence[str], start: str, pinned: Path | None) -> Sequence[str]:
    if not words or list(words) == ["help"]:
        return list(CATALOGUE)
    command, last = CATALOGUE.get(words[0].lower()), words[-1].lower()
    if command is None:
        return []
    if start.startswith("-"):
        return [f"--{option.name}" for option in command.options] + ["--help"]
    if last == "--night" or command.name == "use":
        nights = (night for _, night in each_night(Shelf.of_nights()))
        return [night.books.new.name for night in nights if not isinstance(night, Refusal)]
    if last in _FIXED or command.name == "rules":
        return list(_FIXED.get(last, PRESETS))
    if last == "--set" or command.name == "set":
        key = start.partition("=")[0]
        return [f"{key}={value}" for value in CHOICES.get(key, ())] if "=" in start else KEYS
    takes_value = any(
        option.value and last in (f"--{option.name}", option.short) for option in command.options
    )
    if takes_value and last not in _NAME_OPTIONS:
        return []
    if command.name == "lead":
        return SUIT_WORDS
    named = words[words.index("--night") + 1] if "--night" in words[:-1] else None
    books = load(pinned if pinned and named is None else Shelf.of_nights().find(named)).books
    if takes_value:
        return _names(books, everyone=last == "--player")
    return _arguments(
        command.name, [word for word in words[1:] if word != named and word[:1] != "-"], start, books
    )


def _names(books: Books, everyone: bool = False) -> list[str]:
    return list(map(books.roster.name, books.roster.names if everyone else books.table.seats))


def _arguments(command: str, given: list[str], start: str, books: Books) -> list[str]:
    pots = [spell(card) for spell in (long_name, code) for card in books.table.rules.boodles]
    # The short codes would only double the list, unless one is being typed.
    pots = [pot for pot in pots if fold(pot).startswith(fold(start)) and "-" in pot] or pots
    left, equals, _ = start.partition("=")
    if equals:
        claims = command in ("settle", "end", "claim") and meant_as_boodle(left)
        return [f"{left}={name}" for name in _names(books)] if claims else []
    if command == "claim" and given:
        return [] if given[1:] else _names(books) if meant_as_boodle(given[0]) else pots
    if command in ("claim", "settle", "end"):
        return pots + _names(books)
    if command == "join":
        return [name for name in _names(books, everyone=True) if name not in _names(books)]
    if command in ("count", "adjust", "auction") or (command == "hint" and not given):
        return _names(books, everyone=command == "adjust")
    needs = CATALOGUE[command].needs[len(given) :]
    return _names(books, command in ("paid", "rename")) if needs and needs[0].kind == "player" else []
