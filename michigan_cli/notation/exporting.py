"""A night as a text file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from michigan_cli.game import entries as e
from michigan_cli.game.ids import ID, digest
from michigan_cli.game.limits import MAX_ENTRIES, MAX_PLAYERS
from michigan_cli.game.pots import Pot
from michigan_cli.ledger import secrecy
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.notation.writing import Spelling, entry_line

FILE_FORMAT = 3
HEADER = re.compile(
    r"[\s\ufeff]*#\s*michigan\s+night\s+file,?\s+format\s+([0-9]{1,9})(, past the limits)?", re.IGNORECASE
)
_WHICH_NIGHT = re.compile(
    rf"\s*#.*\bnight\s+({ID.pattern}),\s+version\s+([0-9]{{1,16}})\.([0-9]{{1,16}}),(\s+reopened,)?\s+seal\s+(\w+)",
    re.IGNORECASE,
)
# What these did is in the entries that stand, in the `new` line, or among the payments.
_LEFT_OUT = e.Misdeal | e.Drop | e.Fixed | e.HoldsSoFar | e.SetFacts | e.Offer | e.Bid | e.Left | e.Paid


def write_night(ledger: Ledger, payments: Iterable[e.Paid] = (), new: e.New | None = None) -> str:
    """The entries as corrected, then the payments. `new` is the night as the club knows it."""
    state, origin = ledger.state, ledger.journal.origin()
    new = new or state.new
    lines = [_new_line(new, state), *entry_lines(ledger)]
    lines += [entry_line(paid, Spelling(state.roster.names)) + f" --id {paid.id}" for paid in payments]
    # An earlier release took nights of any size, and they must go on opening.
    oversize = sum(line[:1] not in "#" for line in lines) > MAX_ENTRIES
    past = ", past the limits" if oversize or len(state.roster.names) > MAX_PLAYERS else ""
    header = f"# michigan night file, format {FILE_FORMAT}{past}"
    if new.origin.id:
        version, reopened = ".".join(map(str, origin.version)), origin.had_ended and not state.end
        header += f", night {new.origin.id}, version {version},{' reopened,' * reopened} seal {_seal(lines)}"
    return "\n".join([header, *lines]) + "\n"


def origin_in(lines: Sequence[str], opening: int) -> e.Origin | None:
    """Which night an export is. It has a version only if its entries are still as they were written."""
    if not (found := next(filter(None, map(_WHICH_NIGHT.match, lines[:opening])), None)):
        return None
    intact = found[5].lower() == _seal(lines[opening:])
    version = e.Version(int(found[2]), int(found[3])) if intact else e.Version()
    return e.Origin(found[1].lower(), version, bool(found[4]))


def _seal(lines: Iterable[str]) -> str:
    return digest([words for line in lines if (words := line.split()) and not words[0].startswith("#")])[:12]


def entry_lines(ledger: Ledger) -> list[str]:
    """All that follows `new`. An unfinished card-by-card hand is left out, since its cards are private."""
    private = {record.number for record in secrecy.private_records(ledger.state)}
    state, lines, headed = State(replace(ledger.state.new, program_deals=False)), list[str](), 0
    for record in _claims_in_order(ledger.journal.standing(), ledger.state.table.rules.pots):
        entry, hand, spelling = record.entry, state.hand, Spelling(state.roster.names)
        if record.number in private or isinstance(entry, e.SetFacts):
            continue
        timing, entry = _timing(record, state), _as_named_then(entry, state)
        state.apply(record)
        if isinstance(entry, _LEFT_OUT) or (isinstance(entry, e.Stake) and hand.stakes_missing):
            continue
        if isinstance(entry, e.HandEntry) and headed < hand.number:
            headed = hand.number
            lines += ["", f"# hand {headed}: {state.roster.name(hand.table.dealer)} deals"]
        lines.append(
            entry_line(_totals(hand.stakes) if isinstance(entry, e.Stake) else entry, spelling) + timing
        )
    return lines


def _claims_in_order(records: Iterable[e.Record], pots: Sequence[Pot]) -> Iterator[e.Record]:
    """That of the pots, with the sets last, so that it does not show which claim was put in later."""

    def place(record: e.Record) -> tuple[bool, int]:
        if not isinstance(record.entry, e.Claim):
            return False, -1
        return record.entry.pot.kind == "set", pots.index(record.entry.pot)

    for _, run in groupby(records, key=lambda record: isinstance(record.entry, e.Claim | _LEFT_OUT)):
        yield from sorted(run, key=place)


def _new_line(new: e.New, state: State) -> str:
    """With the name, the date and every rule, so that no later default can change the night."""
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
    """An earlier rename may have been taken back since this entry spelled the name."""
    if isinstance(entry, e.Rename):
        return replace(entry, old=state.roster.name(entry.player))
    if isinstance(entry, e.Join):
        return replace(entry, name=state.roster.names.get(entry.player, entry.name))
    return entry


def _timing(record: e.Record, state: State) -> str:
    entry = record.entry
    if not isinstance(entry, e.TableEntry):
        return ""
    old_deal = isinstance(entry, e.Join) and entry.moves_deal and entry.player in state.roster.names
    said = isinstance(entry, e.Dealer) or (isinstance(entry, e.Join) and entry.now)
    when = " --next" if record.waits else " --now" if state.hand.open and not said else ""
    return when + " --moves-deal" * old_deal
