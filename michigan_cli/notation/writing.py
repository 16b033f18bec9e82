"""Entries and suggestions as the words that would enter them, and a night's history in those words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import code, grouped
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.money import amount_text
from michigan_cli.game.names import PlayerId, with_computers
from michigan_cli.game.pots import Pot, spellings
from michigan_cli.game.text import counted, fold
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import is_private
from michigan_cli.notation.words import Words, quote, shell_quote


class Spelling(NamedTuple):
    names: Mapping[PlayerId, str]
    quoted: Callable[[str], str] = quote
    short: bool = False  # qd, not queen-diamonds
    symbols: bool = False  # Q♦, for reading

    def name(self, player: PlayerId) -> str:
        return self.quoted(self.names[player])

    def pot(self, pot: Pot) -> str:
        if self.symbols:
            return pot.label
        return pot.code if self.short and not self._is_a_name(pot.code) else pot.key

    def pot_among_players(self, pot: Pot) -> str:
        """A pot's spelling for where a player could stand too, and would be read first."""
        if self.symbols:
            return pot.label
        # Should every spelling be a name too: a pot is read past any stray marks, and a name past only one.
        ways = chain([self.pot(pot)], spellings(pot), (pot.key + ";" * marks for marks in count(2)))
        return next(way for way in ways if not self._is_a_name(way.removesuffix(";")))

    def option(self, name: str, text: str) -> str:
        return f"--{name}{'=' if text.startswith(('-', '=')) else ' '}{self.quoted(text)}"

    def _is_a_name(self, word: str) -> bool:
        return any(fold(name).startswith(word) for name in self.names.values())


def entries_line(entries: Sequence[e.Entry], spelling: Spelling) -> str:
    """The line for one command's entries: claims, a settle with its claims or stakes, or settings."""
    *others, last = entries
    claims = [entry for entry in others if isinstance(entry, e.Claim)]
    if isinstance(last, e.Claim) and claims:
        return " ".join(["claim", *paired_claims([*claims, last], spelling)])
    return " ".join([entry_line(last, spelling), *paired_claims(claims, spelling)])


def paired_claims(claims: Sequence[e.Claim], spelling: Spelling) -> list[str]:
    """Each winner as a word, like qd=Ann."""
    return [
        f"{spelling.pot(claim.pot)}={spelling.name(player)}" for claim in claims for player in claim.players
    ]


def entry_line(entry: e.Entry, spelling: Spelling) -> str:
    return " ".join(word for word in _words(entry, spelling) if word)


def _words(entry: e.Entry, spelling: Spelling) -> list[str]:
    name, quoted, kind = spelling.name, spelling.quoted, type(entry).__name__.lower()
    why = spelling.option("why", text) if (text := getattr(entry, "why", "")) else ""
    match entry:
        case e.New():
            return ["new", *map(quoted, entry.people), *_new_options(entry, spelling)]
        case e.Keep() | e.Swap() | e.Misdeal() | e.Skip():
            return [kind]
        case e.Fixed():
            return ["fix"]
        case e.Drop():
            return ["drop", str(entry.hand)]
        case e.Stake():
            whose = "" if entry.player is None else f"# {spelling.names[entry.player]}"
            return ["stake", *(f"{spelling.pot(pot)}={chips}" for pot, chips in entry.pots), whose]
        case e.Bet():
            return ["bet", *(f"{name(player)}={chips}" for player, chips in entry.amounts)]
        case e.Sale():
            return ["auction", name(entry.player), str(entry.chips)]
        # These three come from a question or a phone, and have no command. The history shows them.
        case e.Offer():
            return ["auction opens"]
        case e.Bid():
            return [name(entry.player), f"bids {entry.chips}" if entry.chips else "passes"]
        case e.Left():
            return [name(entry.player), f"has {entry.count} left" if entry.count else "is out"]
        case e.Claim() if entry.players[1:]:
            return ["claim", *paired_claims([entry], spelling)]
        case e.Claim():
            return ["claim", spelling.pot(entry.pot), name(entry.players[0])]
        case e.Holds() | e.HoldsSoFar():
            return ["holds", name(entry.player), grouped(entry.cards)]
        case e.Lead():
            return ["lead", name(entry.player), code(entry.card)]
        case e.Settle() if entry.played:
            return ["settle"]
        case e.Settle():
            counts = [f"{name(player)}={cards}" for player, cards in entry.left]
            return ["settle", "--no-winner" if entry.out is None else f"{name(entry.out)}=0", *counts]
        case e.Join():
            return [
                "join",
                quoted(entry.name),
                f"--computer --level {entry.level}" if entry.level else "",
                "" if entry.after is None else f"--after {name(entry.after)}",
                "" if entry.chips is None else f"--chips {entry.chips}",
                "--now" if entry.now else "",
            ]
        case e.Leave() | e.Dealer():
            return [kind, name(entry.player)]
        case e.Reseat():
            return ["seat", name(entry.player), "--after", name(entry.after)]
        case e.SetRules():
            return ["set", *(f"{key}={value}" for key, value in entry.settings)]
        case e.SetFacts() if entry.program_deals is not None:
            return ["the program deals" if entry.program_deals else "the table deals"]
        case e.SetFacts():
            facts = {
                "name": entry.name,
                "date": entry.date,
                "chips": entry.chips,
                "chip-value": entry.chip_value,
            }
            return ["set", *(f"{key}={quoted(str(fact))}" for key, fact in facts.items() if fact is not None)]
        case e.Rename():
            return ["rename", quoted(entry.old), quoted(entry.name)]
        case e.Paid():
            amount = amount_text(entry.money or entry.chips)
            date = f"--date {entry.date}" if entry.date else ""
            both = entry.payer, entry.payee
            people = [quoted(who) if isinstance(who, str) else name(who) for who in both]
            absent = [spelling.option("absent", who) for who in both if isinstance(who, str)]
            return [kind, *people, quoted(amount) if entry.money else amount, date, *absent]
        case e.Penalty() | e.Lend():
            return [kind, name(entry.payer), name(entry.payee), str(entry.chips), why]
        case e.Fine():
            return [
                "penalty",
                name(entry.player),
                spelling.pot_among_players(entry.pot),
                str(entry.chips),
                why,
            ]
        case e.Rebuy():
            return ["rebuy", name(entry.player), str(entry.chips)]
        case e.Adjust():
            return ["adjust", *_figures(entry.changes, entry.pots, "+", spelling), why]
        case e.Count():
            return ["count", *_figures(entry.stacks, entry.pots, "", spelling), "--accept"]
        case e.Carry():
            source = f"--from {entry.night}" if entry.night else ""
            took = (spelling.option("took", f"{who}={chips}") for who, chips in entry.took)
            return ["carry", *_figures(entry.amounts, entry.pots, "", spelling), source, *took]
        case e.End():
            return ["end", *(f"{spelling.pot(pot)}={name(player)}" for pot, player in entry.awards)]


def _figures(players: e.Amounts, pots: e.PotAmounts, sign: str, spelling: Spelling) -> list[str]:
    named = [(spelling.name(player), chips) for player, chips in players]
    named += [(spelling.pot_among_players(pot), chips) for pot, chips in pots]
    return [f"{who}={chips:{sign}}" for who, chips in named]


def _new_options(entry: e.New, spelling: Spelling) -> list[str]:
    numbered = with_computers(entry.people, (), len(entry.computers), numbered=True)
    return [
        f"--computers {len(entry.computers)}" if entry.computers else "",
        *(spelling.option("computer-name", name) for name in entry.computers if entry.computers != numbered),
        spelling.option("dealer", (entry.people + entry.computers)[entry.dealer]) if entry.dealer else "",
        "" if entry.chips is None else f"--chips {entry.chips}",
        spelling.option("chip-value", str(entry.chip_value)) if entry.chip_value else "",
    ]


_BEGUN_BY: dict[type[e.Entry], str] = {e.Sale: "auction"}


def command_for(
    suggestion: Suggestion, names: Mapping[PlayerId, str], shell: bool = True, night: str | None = None
) -> str:
    """A suggestion as a command: for a shell, or else for the prompt and files.

    `night` is one that must be named.
    """
    spelling = Spelling(names, shell_quote if shell else quote, short=True)
    words = ["michigan"] if shell else []
    words.append(_command(suggestion, spelling))
    if isinstance(suggestion, r.Begin) and suggestion.hand is not None:
        words.append(f"--hand {suggestion.hand}")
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
        case r.Show("nights" | "owes") | r.UseNight() | r.MoveNight():
            return False
    return True


def _command(suggestion: Suggestion, spelling: Spelling) -> str:
    match suggestion:
        case Words():
            return " ".join(map(spelling.quoted, suggestion.words))
        case r.Enter():
            line, when = entries_line(suggestion.entries, spelling), suggestion.when
            last = suggestion.entries[-1]
            says_it_itself = when == "now" and isinstance(last, e.Join) and last.now
            return line if when == "usual" or says_it_itself else f"{line} --{when}"
        case r.Begin():
            words = [_BEGUN_BY.get(suggestion.kind, suggestion.kind.__name__.lower())]
            words += [] if suggestion.pot is None else [spelling.pot(suggestion.pot)]
            return " ".join(
                words if suggestion.player is None else [*words, spelling.name(suggestion.player)]
            )
        case r.Auction():
            return " ".join(["auction", *(f"{spelling.name(who)}={chips}" for who, chips in suggestion.bids)])
        case r.Fix() if suggestion.entries:
            return f"{entries_line(suggestion.entries, spelling)} --hand {suggestion.hand}"
        case r.Fix():
            return " ".join(
                ["fix", *([str(suggestion.hand)] if suggestion.hand else []), *_changes(suggestion, spelling)]
            )
        case r.AcceptCount():
            return entry_line(e.Count(suggestion.stacks, suggestion.pots), spelling)
        case r.Strike():
            return "undo" if suggestion.number is None else f"undo {suggestion.number}"
        case r.Restore():
            return "redo"
        case r.Advance():
            return "lead"
        case r.Pay():
            words = ["paid", *map(spelling.quoted, (suggestion.payer, suggestion.payee, suggestion.amount))]
            return " ".join([*words, "--advance"] if suggestion.advance else words)
        case r.Show():
            whose = [] if suggestion.player is None else [spelling.option("player", suggestion.player)]
            form = ["--format chat"] if suggestion.as_chat else []
            return " ".join([suggestion.what, *whose, *form])
        case r.StartNight():
            if suggestion.carry:
                return "new --carry"
            return "new --again" if suggestion.again else "new Alice Bob Carol"
        case r.Joining():
            return f"join {spelling.quoted(suggestion.name)}"
        case r.EndNight():
            return f"end {spelling.option('night', suggestion.name)}"
        case r.UseNight():
            return f"use {spelling.quoted(suggestion.name)}"
        case r.MoveNight():
            marker = " --" if suggestion.name.startswith("-") else ""  # or it would be taken for an option
            return f"{suggestion.how}{marker} {spelling.quoted(suggestion.name)}"
    raise TypeError(f"No command carries out {type(suggestion).__name__}")


def on_paper(text: str, suggestion: Suggestion | None) -> str:
    """A text with its command, for a report, whose suggestions name no player and no night."""
    return with_command(text, command_for(suggestion, {}) if suggestion else None)


class HistoryItem(NamedTuple):
    number: int
    hand: int
    text: str
    struck: bool
    correction: bool
    struck_by: int | None
    by: str | None  # the player who entered it on their phone


def describer(ledger: Ledger) -> Callable[[e.Record], str]:
    spelling = Spelling(ledger.names(), symbols=True)

    def describe(record: e.Record) -> str:
        entry = record.entry
        if isinstance(entry, e.Holds | e.HoldsSoFar) and is_private(ledger, record):
            return f"holds {spelling.name(entry.player)} ({counted(entry.cards.bit_count(), 'card')})"
        if isinstance(entry, e.Lead) and is_private(ledger, record):
            return f"lead {spelling.name(entry.player)} (a card)"
        return entry_line(entry, spelling)

    return describe


def history(ledger: Ledger) -> list[HistoryItem]:
    describe, journal, names = describer(ledger), ledger.journal, ledger.names()
    struck_by = journal.struck_by()
    return [
        HistoryItem(
            record.number,
            ledger.hand_of(record),
            describe(record),
            not journal.stands(record.number),
            record.correction,
            struck_by.get(record.number),
            None if record.by is None or record.automatic else names.get(record.by),
        )
        for record in journal.records
    ]


def _changes(fix: r.Fix, spelling: Spelling) -> Iterator[str]:
    name = spelling.name
    for claim in fix.claims:
        yield from paired_claims([claim], spelling) or [f"{spelling.pot(claim.pot)}=none"]
    yield from _figures(fix.left, fix.stakes, "", spelling)
    yield from (f"bet={name(player)}:{chips}" for player, chips in fix.bets)
    if fix.dealer is not None:
        yield f"dealer={name(fix.dealer)}"
    if isinstance(fix.widow, e.Sale):
        yield f"widow={name(fix.widow.player)}:{fix.widow.chips}"
    elif fix.widow:
        yield f"widow={'swap' if isinstance(fix.widow, e.Swap) else 'keep'}"
