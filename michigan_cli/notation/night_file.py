"""A night as a text file, written and read. Reading never asks, runs a bot or stores anything."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby, islice
from typing import NamedTuple

import webencodings  # type: ignore[import-untyped]

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Doubt
from michigan_cli.game.errors import Misuse, Refusal, Suggestion
from michigan_cli.game.ids import ID, digest
from michigan_cli.game.limits import (
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    MAX_FILE_LINES,
    MAX_HANDS,
    MAX_LINE,
    MAX_PLAYERS,
    MAX_REORDERINGS,
)
from michigan_cli.game.pots import Pot
from michigan_cli.game.requests import Advance
from michigan_cli.game.text import closest, printable
from michigan_cli.ledger import secrecy
from michigan_cli.ledger.doubts import stack_doubts_of_night
from michigan_cli.ledger.fixing import NothingSettled
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.read_setup import Saved, read_new
from michigan_cli.notation.short_forms import long_form, looks_like_counts
from michigan_cli.notation.vocabulary import COMMANDS, FILE_COMMANDS, Line, parse_line
from michigan_cli.notation.words import Quoted, split_line, without_program
from michigan_cli.notation.writing import Spelling, command_for, entry_line, with_command

FILE_FORMAT = 4
HEADER = re.compile(
    r"[\s\ufeff]*#\s*michigan\s+night\s+file,?\s+format\s+([0-9]{1,9})(, past the limits)?", re.IGNORECASE
)
_WHICH_NIGHT = re.compile(
    rf"\s*#.*\bnight\s+(?P<id>{ID.pattern}),"
    r"\s+version\s+(?P<changed>[0-9]{1,16})\.(?P<touched>[0-9]{1,16}),"
    r"(?P<reopened>\s+reopened,)?(?:\s+played\s+(?P<played>[0-9]{1,16}),)?(?P<given_up>\s+given\s+up,)?"
    r"\s+seal\s+(?P<seal>\w+)",
    re.IGNORECASE,
)
# What these did is in the entries that stand, in the `new` line, or among the payments.
_LEFT_OUT = e.Misdeal | e.Drop | e.Fixed | e.HoldsSoFar | e.SetFacts | e.Offer | e.Bid | e.Left | e.Paid


def write_night(ledger: Ledger, payments: Iterable[e.Paid] = (), new: e.New | None = None) -> str:
    """A night's file: the entries as corrected, then the payments.

    `new` is the night as the club knows it.
    """
    state, origin = ledger.state, ledger.journal.origin()
    new = new or state.new
    lines = [_new_line(new, state), *entry_lines(ledger)]
    lines += [entry_line(paid, Spelling(state.roster.names)) + f" --id {paid.id}" for paid in payments]
    if secrecy.private_records(state):
        lines += ["", f"# hand {state.hand.number} is left out: it is unfinished, so its cards are private"]
    # An earlier release took nights of any size, and they must go on opening.
    oversize = sum(line[:1] not in "#" for line in lines) > MAX_ENTRIES
    past = ", past the limits" if oversize or len(state.roster.names) > MAX_PLAYERS else ""
    header = f"# michigan night file, format {FILE_FORMAT}{past}"
    if new.origin.id:
        version = ".".join(map(str, origin.version))
        marks = "" if state.end else _how_it_was_left(origin, new.origin)
        header += f", night {new.origin.id}, version {version},{marks} seal {_seal(lines)}"
    return "\n".join([header, *lines]) + "\n"


def _how_it_was_left(own: e.Origin, as_known: e.Origin) -> str:
    """The marks on the first line of a night that has not ended."""
    reopened = " reopened," if own.had_ended or as_known.had_ended else ""
    given_up = "" if as_known.may_lapse else " given up,"
    return f"{reopened} played {own.played or e.LONG_AGO},{given_up}"


def origin_in(lines: Sequence[str], opening: int) -> e.Origin | None:
    """Which night an export is. It has a version only if its entries are still as they were written."""
    if not (found := next(filter(None, map(_WHICH_NIGHT.match, lines[:opening])), None)):
        return None
    intact = found["seal"].lower() == _seal(lines[opening:])
    return e.Origin(
        found["id"].lower(),
        e.Version(int(found["changed"]), int(found["touched"])) if intact else e.Version(),
        had_ended=bool(found["reopened"]),
        played=int(found["played"] or 0),
        may_lapse=not found["given_up"],
    )


def _seal(lines: Iterable[str]) -> str:
    return digest([words for line in lines if (words := line.split()) and not words[0].startswith("#")])[:12]


def entry_lines(ledger: Ledger, renames: bool = True) -> list[str]:
    """All that follows `new`. An unfinished card-by-card hand is left out, since its cards are private.

    Without `renames`, everyone keeps the name that they sat down with.
    """
    private = {record.number for record in secrecy.private_records(ledger.state)}
    passed_over = e.SetFacts if renames else e.SetFacts | e.Rename
    state, lines, headed = State(replace(ledger.state.new, program_deals=False)), list[str](), 0
    for record in _claims_in_order(ledger.journal.standing(), ledger.state.table.rules.pots):
        entry, hand, spelling = record.entry, state.hand, Spelling(state.roster.names)
        if record.number in private or isinstance(entry, passed_over):
            continue
        options, entry = _options(record, state), _as_named_then(entry, state)
        state.apply(record)
        if isinstance(entry, _LEFT_OUT) or (isinstance(entry, e.Stake) and hand.stakes_missing):
            continue
        if isinstance(entry, e.HandEntry) and headed < hand.number:
            headed = hand.number
            lines += ["", f"# hand {headed}: {state.roster.name(hand.table.dealer)} deals"]
        lines.append(
            entry_line(_totals(hand.stakes) if isinstance(entry, e.Stake) else entry, spelling) + options
        )
    return lines


def _claims_in_order(records: Iterable[e.Record], pots: Sequence[Pot]) -> Iterator[e.Record]:
    """The records with the claims in the order of the pots, sets last, so that none shows as put in later."""

    def place(record: e.Record) -> tuple[bool, int]:
        if not isinstance(record.entry, e.Claim):
            return False, -1
        return record.entry.pot.kind == "set", pots.index(record.entry.pot)

    for _, run in groupby(records, key=lambda record: isinstance(record.entry, e.Claim | _LEFT_OUT)):
        yield from sorted(run, key=place)


def _new_line(new: e.New, state: State) -> str:
    """The `new` line.

    It has the name, the date and every rule, so that no later default can change the night.
    """
    spelling = Spelling({})
    words = [entry_line(new, spelling), spelling.option("name", new.name), f"--date {new.date}"]
    words += [f"--set {key}={value}" for key, value in new.rules.settings().items()]
    if state.roster.levels:
        words += [f"--level {new.level}", *([f"--seed {new.seed}"] if secrecy.seed_is_public(state) else [])]
    return " ".join(words)


def _totals(stakes: list[e.Stake]) -> e.Stake:
    total: Counter[Pot] = Counter()
    for stake in stakes:
        total.update(dict(stake.pots))
    return e.Stake(tuple(sorted(total.items())))


def _as_named_then(entry: e.Entry, state: State) -> e.Entry:
    """The entry with the names of its moment.

    An earlier rename may have been taken back since this entry spelled the name.
    """
    if isinstance(entry, e.Rename):
        return replace(entry, old=state.roster.name(entry.player))
    if isinstance(entry, e.Join):
        return replace(entry, name=state.roster.names.get(entry.player, entry.name))
    return entry


def _options(record: e.Record, state: State) -> str:
    """What only a file says of an entry: when it holds, and where an earlier release read it otherwise."""
    entry = record.entry
    if isinstance(entry, e.Rename) and entry.moves_payments:
        return " --moves-payments"
    if not isinstance(entry, e.TableEntry):
        return ""
    options = []
    says_now_itself = isinstance(entry, e.Dealer) or (isinstance(entry, e.Join) and entry.now)
    if record.waits:
        options.append(" --next")
    elif state.hand.open and not says_now_itself:
        options.append(" --now")
    if isinstance(entry, e.Join) and entry.moves_deal and entry.player in state.roster.names:
        options.append(" --moves-deal")
    if isinstance(entry, e.Leave) and entry.no_share:
        options.append(" --no-share")
    return "".join(options)


MOST_PROBLEMS = 200
# An export names every stack of a count on one line, however many players there are.
_MAX_EXPORTED_LINE = 100_000
_FIRST_WORD = re.compile(r"[\s\u200b]*(michigan\s+)?([a-z]+)(?:\s|$)", re.IGNORECASE)
_NO_ENTRY = re.compile(r"\s*(#|$|(michigan\s+)?(undo|redo|misdeal))", re.IGNORECASE)
_RARE_LINE_BREAKS = "\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
_REORDERS = re.compile(r"\s*(?:michigan\s+)?(?:drop\s|(?:dealer|skip)\s[^#]*-hand)", re.IGNORECASE)
_TOO_MANY_REORDERINGS = (
    f"A file can have at most {MAX_REORDERINGS} lines that change the dealers or the order of earlier hands.",
    "Put those hands right where they stand, in place of these lines.",
)
_AS_UTF_8 = "Open it in a text editor, choose Save As, and set the encoding to UTF-8."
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
    warnings: list[tuple[int, Doubt]]  # by line
    dated: bool = False  # the file says when the night was


def lines_in(data: bytes) -> list[str]:
    """The lines of a night file. Its size is checked before any work."""
    try:
        text, _ = webencodings.decode(data, "utf-8", "strict")
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text, so its names could be misread.", _AS_UTF_8) from None

    if len(data) > MAX_FILE_BYTES and not HEADER.match(text[:200]):
        cause = (
            f"The file is larger than {MAX_FILE_BYTES // 1_000_000} MB, the most for one that is no export."
        )
        raise Refusal(cause, "Check that it is the right file.")
    if "\0" in text:
        raise Refusal("This is not UTF-8 text: it has NUL characters in it.", _AS_UTF_8)
    if max(map(text.count, "\n\r")) + sum(map(text.count, _RARE_LINE_BREAKS)) >= MAX_FILE_LINES:
        raise Refusal(f"The file has more than {MAX_FILE_LINES:,} lines.", "Check that it is the right file.")
    return str(text).rstrip("\x1a").replace("\r\r\n", "\n").splitlines()


def read_night(lines: Sequence[str], start: e.New, saved: Saved = dict) -> Reading:
    """Reads a night file, with every problem in one pass.

    `start` has the name, date and seed to fall back on.
    """
    if not any(map(str.strip, lines)):
        return Reading(None, [Remark(1, "The file is empty.", _START_HINT)], [])
    opening = _opening_line(lines)
    problems = list(_header_problems(lines, opening))
    if opening is None or problems:
        return Reading(None, problems or [Remark(1, "There is no new line.", _START_HINT)], [])
    header = next(filter(None, map(HEADER.match, lines[:opening])), None)
    released = bool(header and int(header[1]) == 1)
    limited = not (released or (header and header[2]))
    if too_many := _line_past_a_limit(lines, opening, limited):
        return Reading(None, [too_many], [])
    try:
        line = parse_line(COMMANDS["new"], without_program(split_line(lines[opening]))[1:])
        if line.options.keys() & {"again", "carry"}:
            raise Misuse("A file cannot use --again or --carry: it must stand alone.", _START_HINT)
        file_format = int(header[1]) if header else FILE_FORMAT
        is_old = file_format < 3
        if is_old:  # "and" could be a player's name then
            line = line._replace(
                words=[Quoted(word) if word.lower() == "and" else word for word in line.words]
            )
        origin = origin_in(lines, opening) or e.Origin(anonymous=is_old, may_lapse=True)
        if file_format < 4:  # a night that nobody ended was never over then
            origin = origin._replace(may_lapse=False)
        ledger = Ledger.start(
            replace(read_new(line, start, saved, True, released), origin=origin), from_file=True
        )
    except Refusal as refusal:
        return Reading(
            None, [Remark(opening + 1, refusal.cause, _worded(refusal.hint, refusal.suggestion))], []
        )
    ledger.limited = limited
    reader = _Reader(
        ledger, date.fromisoformat(start.date), _MAX_EXPORTED_LINE if header else MAX_LINE, file_format
    )
    reader.read(lines, opening)
    ledger.from_file, ledger.limited = False, True
    facts = (record.entry for record in ledger.journal.records if isinstance(record.entry, e.SetFacts))
    dated = "date" in line.options or any(entry.date for entry in facts)
    return Reading(None if reader.problems else ledger, reader.problems, reader.warnings, dated)


def _worded(text: str, suggestion: Suggestion | None, ledger: Ledger | None = None) -> str:
    if isinstance(suggestion, Advance):
        return "No computer plays in a night file: add the missing holds, stake, widow or lead line."
    names = ledger.state.roster.names if ledger else {}
    return with_command(text, command_for(suggestion, names, shell=False) if suggestion else None)


class _Reader:
    def __init__(self, ledger: Ledger, today: date, longest: int, file_format: int) -> None:
        self.ledger, self.today, self.longest = ledger, today, longest
        self.file_format = file_format
        self.problems: list[Remark] = []
        self.warnings: list[tuple[int, Doubt]] = []

    def read(self, lines: Sequence[str], opening: int) -> None:
        ledger, line_of = self.ledger, dict[int, int]()
        self.problems = [
            Remark(number, "This entry stands above the new line.", "Move it down, or put # in front of it.")
            for number, text in enumerate(lines[:opening], 1)
            if self._is_entry(text)
        ][:MOST_PROBLEMS]
        for number, text in enumerate(lines[opening + 1 :], opening + 2):
            try:
                if line := self._parse(text):
                    change = ledger.carry_out(read_request(line, ledger, self.today))
                    self.warnings += [(number, doubt) for doubt in change.warnings]
                    line_of.update((record.number, number) for record in change.added)
            except Refusal as refusal:
                if not self._goes_on_after(number, refusal):
                    break
                self._close_hand_anyway(text)
            if ledger.long_replays > MAX_REORDERINGS:
                self.problems.append(Remark(number, *_TOO_MANY_REORDERINGS))
                break
        if not self.problems:
            low = stack_doubts_of_night(ledger.state)
            self.warnings += [(line_of[record.number], doubt) for record, doubt in low]
            self.warnings.sort(key=lambda warning: warning[0])

    def _goes_on_after(self, number: int, refusal: Refusal) -> bool:
        hint = _worded(refusal.hint, refusal.suggestion, self.ledger)
        self.problems.append(Remark(number, refusal.cause, hint))
        if len(self.problems) >= MOST_PROBLEMS:
            self.problems.append(Remark(number, "Too many problems: the rest is not checked.", hint))
            return False
        return self.ledger.state.hand.number <= MAX_HANDS and len(self.ledger.journal.records) < MAX_ENTRIES

    def _parse(self, text: str) -> Line | None:
        words = without_program(split_line(text, self.longest)) if text else []
        if not words:
            return None
        command = FILE_COMMANDS.get(words[0].lower())
        if command is None:
            return long_form(words, self.ledger, self.today)
        if command.name == "new":
            raise Misuse("A file holds one night, and this is a second new.", "Give it its own file.")
        return self._as_its_release_read_it(parse_line(command, words[1:]))

    def _as_its_release_read_it(self, line: Line) -> Line:
        name = line.command.name
        if name == "join" and self.file_format < 3:
            return line.plus(moves_deal="")
        if name == "leave" and self.file_format < 4:
            return line.plus(no_share="")
        if name == "rename" and self.file_format < 4:
            return line.plus(moves_payments="")
        return line

    def _is_entry(self, text: str) -> bool:
        """Whether a line above `new` is an entry that would be lost, and not a title like "End of term"."""
        command = _command_of(text) if text else ""
        if command not in COMMANDS or command in ("new", "undo", "redo"):
            return False
        try:
            line = self._parse(text)
            return bool(line and read_request(line, self.ledger, self.today))
        except NothingSettled:
            return True
        except Refusal:
            return text.lstrip().startswith((command, "michigan"))

    def _close_hand_anyway(self, text: str) -> None:
        """Ends the hand of a bad `settle` all the same, so that the good lines after it are not blamed."""
        ledger, bare = self.ledger, text[:MAX_LINE].partition("#")[0].split()
        counts = looks_like_counts(bare) and not ledger.state.hand.stakes_missing
        meant = counts or closest(_command_of(text), COMMANDS) == "settle"
        if meant and "--hand" not in text.lower() and not ledger.state.end:
            number = ledger.journal.next_number
            ledger.extend([e.Record(number, e.Settle(), number, number)], tolerated={number})


def _command_of(text: str) -> str:
    first = _FIRST_WORD.match(text[:MAX_LINE])
    return first[2].lower() if first else ""


def _line_past_a_limit(lines: Sequence[str], opening: int, limited: bool) -> Remark | None:
    """The first line past a limit, found without reading the entries, so that the refusal is quick."""

    def one_too_many(most: int, counts: Callable[[str], object]) -> int | None:
        numbers = (n for n, text in enumerate(lines[opening:], opening + 1) if text and counts(text))
        return next(islice(numbers, most, None), None) if len(lines) > most else None

    if limited and (number := one_too_many(MAX_ENTRIES, lambda text: not _NO_ENTRY.match(text))):
        return Remark(
            number, f"A night can have at most {MAX_ENTRIES:,} entries.", "Split it into two nights."
        )
    if number := one_too_many(MAX_REORDERINGS, _REORDERS.match):
        return Remark(number, *_TOO_MANY_REORDERINGS)
    return None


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
        if (header := HEADER.match(text)) and int(header[1]) > FILE_FORMAT:
            cause = (
                f"The file has format {header[1]}, from a newer release; this one reads up to {FILE_FORMAT}."
            )
            yield Remark(number, cause, "Upgrade michigan.")
            return
