"""A night as a text file, in both directions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_HANDS, MAX_LINE
from michigan_cli.game.text import closest, echo, printable
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.lines import Line, parse_line
from michigan_cli.notation.read_entries import read_entries
from michigan_cli.notation.read_new import read_new
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.notation.words import split_line, without_program
from michigan_cli.notation.writing import entry_line, whole_new_line

FILE_FORMAT = 1
MOST_PROBLEMS = 200
_HEADER = re.compile(r"\s*#\s*michigan\s+night\s+file,?\s+format\s+([0-9]{1,9})", re.IGNORECASE)
_FIRST_WORD = re.compile(r"[\s\u200b]*(michigan\s+)?([a-z]+)(?:\s|$)", re.IGNORECASE)
_START_HINT = "Start the file with a line like: new Alice Bob Carol"


class Remark(NamedTuple):
    line: int
    cause: str
    hint: str = ""

    def at(self, file: str) -> str:
        return f"{printable(file)}:{self.line}: {self.cause}"


class Reading(NamedTuple):
    ledger: Ledger | None  # None if there is a problem
    problems: list[Remark]
    warnings: list[Remark]


def read_night(lines: Sequence[str], start: e.New) -> Reading:
    """Every problem in one pass. `start` gives the name, date and seed where the file has none."""
    opening = _opening_line(lines)
    problems = list(_header_problems(lines, opening))
    if opening is None or problems:
        return Reading(None, problems or [Remark(1, "There is no new line.", _START_HINT)], [])
    try:
        line = _parse(lines[opening])
        assert line is not None
        if "again" in line.options:
            raise Misuse("A file cannot use --again: it must stand alone.", _START_HINT)
        ledger = Ledger.start(read_new(line, start), from_file=True)
    except Refusal as refusal:
        return Reading(None, [Remark(opening + 1, refusal.cause, refusal.hint)], [])
    problems = [
        Remark(number, "This entry stands above the new line.", "Move it down, or put # in front of it.")
        for number, text in enumerate(lines[:opening], 1)
        if _is_entry(text, ledger)
    ][:MOST_PROBLEMS]
    warnings: list[Remark] = []
    for number, text in enumerate(lines[opening + 1 :], opening + 2):
        try:
            if line := _parse(text):
                if line.command.name == "new":
                    raise Misuse("A file holds one night, and this is a second new.", "Give it its own file.")
                warnings += [Remark(number, warning) for warning in ledger.enter(line).warnings]
        except Refusal as refusal:
            problems.append(Remark(number, refusal.cause, refusal.hint))
            if ledger.books.hand.number > MAX_HANDS:
                break
            if len(problems) >= MOST_PROBLEMS:
                problems.append(Remark(number, "Too many problems: the rest is not checked.", refusal.hint))
                break
            _close_hand_anyway(ledger, text)
    ledger.from_file = False
    return Reading(None if problems else ledger, problems, warnings)


def _command_of(text: str) -> str:
    first = _FIRST_WORD.match(text[:MAX_LINE])
    return first[2].lower() if first else ""


def _opening_line(lines: Sequence[str]) -> int | None:
    """The `new` line. A title may start with that word too ("New Year's Eve"), if the real one follows."""
    opening = None
    for index, text in enumerate(lines):
        command = _command_of(text) if text else ""
        if command == "new":
            opening = index
            if "--" in text or text.lstrip().startswith(("new", "michigan")):
                break
        elif opening is not None and command in COMMANDS:
            break
    return opening


def _header_problems(lines: Sequence[str], opening: int | None) -> Iterator[Remark]:
    for number, text in enumerate(lines[:opening], 1):
        if len(text) > MAX_LINE:
            yield Remark(number, f"The line is longer than {MAX_LINE:,} characters.", _START_HINT)
            return
        if (header := _HEADER.match(text)) and int(header[1]) > FILE_FORMAT:
            cause = (
                f"The file has format {header[1]}, from a newer release; this one reads up to {FILE_FORMAT}."
            )
            yield Remark(number, cause, "Upgrade michigan.")
            return


def _parse(text: str) -> Line | None:
    words = without_program(split_line(text)) if text else []
    if not words:
        return None
    command = COMMANDS.get(words[0].lower())
    if command is None:
        near = closest(words[0], COMMANDS)
        word = "This" if spelled_cards(words[0]) else echo(words[0])
        hint = f"Did you mean {near}?" if near else "Put # in front of a remark."
        raise Misuse(f"{word} is not an entry command.", hint)
    return parse_line(command, words[1:])


def _is_entry(text: str, ledger: Ledger) -> bool:
    """Whether a line above `new` is an entry that would be lost, and not a title like "End of term"."""
    command = _command_of(text) if text else ""
    if command not in COMMANDS or command in ("new", "undo", "redo"):
        return False
    try:
        line = _parse(text)
        return bool(line and read_entries(line, ledger.scene()))
    except Refusal:
        return text.lstrip().startswith((command, "michigan"))


def _close_hand_anyway(ledger: Ledger, text: str) -> None:
    """A bad `settle` still ends its hand, so that the good lines after it are not blamed."""
    books = ledger.books
    meant = closest(_command_of(text), COMMANDS)
    if meant == "settle" and "--hand" not in text.lower() and not books.end:
        number = ledger.journal.next_number
        record = e.Record(number, e.Settle(), books.hand.number, number, number)
        ledger.journal.append(record)
        books.apply(record)


def write_night(ledger: Ledger) -> str:
    """The entries as corrected. An unfinished card-by-card hand is left out, since its cards are private."""
    new, unfinished = ledger.journal.new, ledger.books.hand
    private = {record.number for record in unfinished.records} if unfinished.by_cards else set()
    books = Books(new)
    lines = [
        f"# michigan night file, format {FILE_FORMAT}",
        whole_new_line(new, bool(ledger.books.roster.levels)),
    ]
    headed = 0
    for record in ledger.journal.standing():
        entry = record.entry
        if record.number in private or isinstance(entry, e.Misdeal):
            continue
        if isinstance(entry, e.HandEntry) and headed < record.hand:
            headed = record.hand
            lines += ["", f"# hand {headed}: {books.roster.name(books.table.dealer)} deals"]
        lines.append(entry_line(_as_named_then(entry, books), books.roster.name) + _timing(record, books))
        books.apply(record)
    return "\n".join(lines) + "\n"


def _as_named_then(entry: e.Entry, books: Books) -> e.Entry:
    """An earlier rename may have been struck since this entry spelled the name."""
    if isinstance(entry, e.Rename):
        return replace(entry, old=books.roster.name(entry.player))
    if isinstance(entry, e.Join):
        return replace(entry, name=books.roster.names.get(entry.player, entry.name))
    return entry


def _timing(record: e.Record, books: Books) -> str:
    entry = record.entry
    if not isinstance(entry, e.TableEntry):
        return ""
    if record.hand > books.hand.number:
        return " --next"
    said = isinstance(entry, e.Dealer) or (isinstance(entry, e.Join) and entry.now)
    return " --now" if books.hand.open and not said else ""
