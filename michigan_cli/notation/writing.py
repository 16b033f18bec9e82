"""An entry as the words that would enter it."""

from collections.abc import Callable

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card, code, grouped, long_name
from michigan_cli.game.names import PlayerId
from michigan_cli.notation.words import quote


def entry_line(
    entry: e.Entry,
    name_of: Callable[[PlayerId], str],
    quoted: Callable[[str], str] = quote,
    pot: Callable[[Card], str] = long_name,
) -> str:
    def name(player: PlayerId) -> str:
        return quoted(name_of(player))

    def why(text: str) -> str:
        return f" --why={quoted(text)}" if text.startswith(("-", "=")) else text and f" --why {quoted(text)}"

    match entry:
        case e.New():
            return " ".join(["new", *map(quoted, entry.people), *_new_options(entry, quoted)])
        case e.Keep() | e.Swap() | e.Misdeal():
            return type(entry).__name__.lower()
        case e.Sale():
            return f"auction {name(entry.player)} {entry.chips}"
        case e.Claim():
            return f"claim {pot(entry.card)} {name(entry.player)}"
        case e.Holds():
            return f"holds {name(entry.player)} {grouped(entry.cards)}"
        case e.Lead():
            return f"lead {name(entry.player)} {code(entry.card)}"
        case e.Settle():
            if entry.played:
                return "settle"
            counts = [f"{name(player)}={cards}" for player, cards in entry.left]
            return " ".join(
                ["settle", "--no-winner" if entry.out is None else f"{name(entry.out)}=0", *counts]
            )
        case e.Join():
            return (
                f"join {quoted(entry.name)}"
                + (f" --computer --level {entry.level}" if entry.level else "")
                + ("" if entry.after is None else f" --after {name(entry.after)}")
                + ("" if entry.chips is None else f" --chips {entry.chips}")
                + (" --now" if entry.now else "")
            )
        case e.Leave() | e.Dealer():
            return f"{type(entry).__name__.lower()} {name(entry.player)}"
        case e.SetRules():
            return " ".join(["set", *(f"{key}={value}" for key, value in entry.settings)])
        case e.Rename():
            return f"rename {quoted(entry.old)} {quoted(entry.name)}"
        case e.Penalty() | e.Lend() | e.Paid():
            kind = type(entry).__name__.lower()
            return f"{kind} {name(entry.payer)} {name(entry.payee)} {entry.chips}{why(entry.why)}"
        case e.Rebuy():
            return f"rebuy {name(entry.player)} {entry.chips}"
        case e.Adjust():
            changes = " ".join(f"{name(player)}={chips:+}" for player, chips in entry.changes)
            return f"adjust {changes}{why(entry.why)}"
        case e.End():
            return " ".join(["end", *(f"{pot(card)}={name(player)}" for card, player in entry.awards)])


def _new_options(entry: e.New, quoted: Callable[[str], str]) -> list[str]:
    options = [f"--computers {len(entry.computers)}"] if entry.computers else []
    if entry.dealer:
        options.append(f"--dealer {quoted((entry.people + entry.computers)[entry.dealer])}")
    if entry.chips is not None:
        options.append(f"--chips {entry.chips}")
    if entry.chip_value:
        options.append(f"--chip-value {quoted(str(entry.chip_value))}")
    return options


def whole_new_line(entry: e.New, with_computers: bool) -> str:
    """With the name, the date and every rule, so that no later default can change the night."""
    name = (
        f"--name={quote(entry.name)}" if entry.name.startswith(("-", "=")) else f"--name {quote(entry.name)}"
    )
    rules = [f"--set {key}={value}" for key, value in entry.rules.settings().items()]
    computers = [f"--level {entry.level}", f"--seed {entry.seed}"] if with_computers else []
    return " ".join([entry_line(entry, str), name, f"--date {entry.date}", *rules, *computers])
