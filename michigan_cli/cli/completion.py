"""What Tab offers, at the table and in a shell. Nothing here depends on a hidden card."""

import re
from collections.abc import Sequence

from michigan_cli.cli.formats import FORMATS
from michigan_cli.cli.session import Commands
from michigan_cli.club.bin import deleted_results
from michigan_cli.club.stored_results import StoredResults
from michigan_cli.game.cards import SUIT_WORDS
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import LEVELS
from michigan_cli.game.pots import Pot, fitting_pots
from michigan_cli.game.rules import HOUSE_RULES, PRESETS
from michigan_cli.game.text import fold
from michigan_cli.night.night import Night
from michigan_cli.night.views import SeatView
from michigan_cli.notation.read_setup import FACTS
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf

PAIRS = (
    "settle",
    "count",
    "adjust",
    "end",
    "set",
    "stake",
    "bet",
    "fix",
)  # commands whose words are LEFT=RIGHT


def completions(
    commands: Commands, words: Sequence[str], start: str, night: Night | None = None
) -> list[str]:
    """What the word that is begun could become.

    `words` are the whole words before the one begun, the command first.
    """
    name = words[0].lower() if words else "help"
    if name == "help" and not words[1:]:
        return [command for command in commands if command.startswith(start.lower())]
    if name not in commands:
        return []
    options = commands[name]
    if start.startswith("-"):
        spelled = [*(f"--{option.name}" for option in options), "--help"]
        return [option for option in spelled if option.startswith(start.lower())]
    valued = {
        way: f"--{each.name}" for each in options if each.value for way in (f"--{each.name}", each.short)
    }
    kept, rest = [name], iter(words[1:])
    for word in rest:
        if word and (option := valued.get(word.lower())):
            if (value := next(rest, None)) is None:
                kept.append(option)
            elif option == "--night":
                kept[1:1] = [option, value]
        elif not word.startswith("--"):
            kept.append(word)
    return choices(kept, start, night)


_FIXED = {"--level": LEVELS, "--bots": LEVELS, "--format": FORMATS, "--payments": ("keep", "drop")}
_NAME_OPTIONS = ("--out", "--after", "--player", "--free")
_TAKE_A_NIGHT = ("use", "delete")
_TAKE_CLUB_NAMES = (("paid", ""), ("owes", "--player"), ("owes", "--together"), ("season", "--player"))


def choices(words: Sequence[str], start: str, night: Night | None = None) -> list[str]:
    """The values that the word begun could have.

    `words` are the command, its arguments and any --night, then the option whose value is begun.
    """
    try:
        found = _all_choices(list(words), start, night)
    except Refusal:
        return []
    return [choice for choice in dict.fromkeys(found) if fold(choice).startswith(fold(start))]


def for_a_shell(words: Sequence[str], start: str, shell: str) -> list[str]:
    # Bash breaks a word at =, and replaces only what follows it.
    if shell == "bash" and words[-1] == "=":
        found = [pair.partition("=")[2] for pair in choices(words[:-2], f"{words[-2]}={start}")]
    else:
        found = choices(words, start)
    # Typer drops a word that starts in another letter case, and names may be typed in any.
    found = [start + word[len(start) :] for word in found if fold(word[: len(start)]) == fold(start)]
    if shell == "bash":
        return [start + re.sub(r"([^\w=.,+@-])", r"\\\1", word[len(start) :]) for word in found]
    # The scripts for zsh and PowerShell do not quote an answer, so only plain names are offered.
    plain = {"zsh": r"[\w .,=+@-]+", "fish": ".+"}.get(shell, r"[\w.=+-]+")
    return [word for word in found if re.fullmatch(plain, word)]


def _all_choices(words: list[str], start: str, night: Night | None) -> Sequence[str]:
    command, option = words[0], words[-1] if words[-1].startswith("--") else ""
    if option in ("--night", "--replace") or (command in _TAKE_A_NIGHT and not option):
        return [result.name for result in StoredResults().nights.values()]
    if command == "restore" and not option:
        return [result.name for result in deleted_results()[0].values()]
    if option == "--rules" or (command == "rules" and not option):
        return [*PRESETS, *saved_rules()]
    if option in ("--save", "--forget"):
        return list(saved_rules())
    if option == "--set" or (command == "set" and not option):
        return _settings(start, () if option else FACTS)
    if (command, option) in _TAKE_CLUB_NAMES:
        return [share.name for result in StoredResults().nights.values() for share in result.shares]
    if option and option not in _NAME_OPTIONS:
        return _FIXED.get(option, ())
    if command == "lead":
        return SUIT_WORDS
    if "--night" in words:
        at = words.index("--night")
        night, words = Night(Shelf.of_nights().find(words[at + 1])), words[:at] + words[at + 2 :]
    view = (night or Night(Shelf.of_nights().find(None))).view()
    if option:
        return _names(view, everyone=option == "--player")
    return _arguments(command, words[1:], start, view)


def _settings(start: str, facts: Sequence[str]) -> list[str]:
    key, equals, _ = start.partition("=")
    if not equals:
        return [*HOUSE_RULES, *facts]
    return [f"{key}={value}" for value in HOUSE_RULES[key].choices] if key in HOUSE_RULES else []


def _names(view: SeatView, everyone: bool = False) -> list[str]:
    return list(map(view.roster.name, view.roster.names if everyone else view.seats))


def _pots(pots: Sequence[Pot], start: str) -> list[str]:
    """The pots to offer. The short codes would only double the list, unless one is being typed."""
    keys = [pot.key for pot in pots if pot.key.startswith(fold(start))]
    return keys or [pot.code for pot in pots]


def _arguments(command: str, given: list[str], start: str, view: SeatView) -> list[str]:
    rules, names = view.rules, _names(view)
    pots = _pots(rules.pots, start)
    winnable = [pot for pot in pots if pot != "kitty"]
    left, equals, _ = start.partition("=")
    if equals:
        claims = command in ("settle", "end", "claim", "late", "fix") and fitting_pots(left, rules.pots, True)
        if command == "fix":
            more = {"dealer": names, "widow": ["swap", "keep", *(f"{name}:" for name in names)]}
            return [f"{left}={value}" for value in ([*names, "none"] if claims else more.get(fold(left), ()))]
        return [f"{left}={name}" for name in names] if claims else []
    match command:
        case "claim" | "late" if len(given) == 1:
            return names if fitting_pots(given[0], rules.pots) else winnable
        case "claim" | "late" | "settle":
            return winnable + names
        case "fix":
            return [*winnable, *names, "dealer", "widow"]
        case "end" | "count":
            return pots + names
        case "adjust":
            return _names(view, everyone=True) + pots
        case "stake":
            return _pots(rules.card_pots, start)
        case "bet" | "auction":
            return names
        case "join":
            return [name for name in _names(view, everyone=True) if name not in names]
        case "hint":
            return [] if given else names
    needs = COMMANDS[command].needs[len(given) :] if command in COMMANDS else ()
    if needs and needs[0].kind == "account":
        return names + pots
    return _names(view, command == "rename") if needs and needs[0].kind == "player" else []
