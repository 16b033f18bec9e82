"""A hint's suggestion as the command that carries it out."""

from collections.abc import Mapping

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.names import PlayerId
from michigan_cli.notation.words import Words, quote, shell_quote
from michigan_cli.notation.writing import Spelling, entries_line, entry_line

_BEGUN_BY: dict[type[e.Entry], str] = {e.Sale: "auction"}


def command_for(
    suggestion: Suggestion, names: Mapping[PlayerId, str], shell: bool = True, night: str | None = None
) -> str:
    """For a shell, or else for the table prompt and night files. `night` is one that must be named."""
    spelling = Spelling(names, shell_quote if shell else quote, short=True)
    words = ["michigan"] if shell else []
    words.append(_command(suggestion, spelling))
    if (hand := getattr(suggestion, "hand", None)) is not None:
        words.append(f"--hand {hand}")
    if night is not None and _acts_on_a_night(suggestion):
        words.append(spelling.option("night", night))
    return " ".join(words)


def with_command(sentence: str, command: str | None) -> str:
    return sentence if command is None else f"{sentence.removesuffix('.')}: {command}"


def _acts_on_a_night(suggestion: Suggestion) -> bool:
    match suggestion:
        case Words():
            return suggestion.of_night
        case r.StartNight():
            return suggestion.again
        case r.Show("nights" | "owes") | r.UseNight():
            return False
    return True


def _command(suggestion: Suggestion, spelling: Spelling) -> str:
    match suggestion:
        case Words():
            return " ".join(map(spelling.quoted, suggestion.words))
        case r.Enter():
            line, option = entries_line(suggestion.entries, spelling), f" --{suggestion.when}"
            return line if suggestion.when == "usual" or line.endswith(option) else line + option
        case r.Begin():
            words = [_BEGUN_BY.get(suggestion.kind, suggestion.kind.__name__.lower())]
            words += [] if suggestion.pot is None else [spelling.pot(suggestion.pot)]
            return " ".join(
                words if suggestion.player is None else [*words, spelling.name(suggestion.player)]
            )
        case r.Auction():
            return " ".join(["auction", *(f"{spelling.name(who)}={chips}" for who, chips in suggestion.bids)])
        case r.AcceptCount():
            return entry_line(e.Count(suggestion.stacks, suggestion.pots), spelling)
        case r.Strike():
            return "undo" if suggestion.number is None else f"undo {suggestion.number}"
        case r.Restore():
            return "redo"
        case r.Advance():
            return "lead"
        case r.Pay():
            return " ".join(
                ["paid", *map(spelling.quoted, (suggestion.payer, suggestion.payee, suggestion.amount))]
            )
        case r.Show():
            return suggestion.what
        case r.StartNight():
            return "new --again" if suggestion.again else "new Alice Bob Carol"
        case r.UseNight():
            return f"use {spelling.quoted(suggestion.name)}"
    raise TypeError(f"No command carries out {type(suggestion).__name__}")


def on_paper(text: str, suggestion: Suggestion | None) -> str:
    """For a report, whose suggestions name no player and no night."""
    return with_command(text, command_for(suggestion, {}) if suggestion else None)
