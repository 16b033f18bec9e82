"""A night as a text file."""

import re
from collections import Counter
from dataclasses import replace

from michigan_cli.game import entries as e
from michigan_cli.game.limits import MAX_ENTRIES, MAX_PLAYERS
from michigan_cli.game.pots import Pot
from michigan_cli.ledger import secrecy
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.writing import Spelling, entry_line

FILE_FORMAT = 2
HEADER = re.compile(
    r"[\s\ufeff]*#\s*michigan\s+night\s+file,?\s+format\s+([0-9]{1,9})(, past the limits)?", re.IGNORECASE
)
# What these did is in the entries that stand, or in the `new` line.
_LEFT_OUT = e.Misdeal | e.Drop | e.SetFacts | e.Offer | e.Bid | e.Left


def write_night(ledger: Ledger) -> str:
    """The entries as corrected. An unfinished card-by-card hand is left out, since its cards are private."""
    private = {record.number for record in secrecy.private_records(ledger.books)}
    books, lines, headed = Books(replace(ledger.books.new, program_deals=False)), list[str](), 0
    for record in ledger.journal.standing():
        entry, hand, spelling = record.entry, books.hand, Spelling(books.roster.names)
        if record.number in private or isinstance(entry, e.SetFacts):
            continue
        timing, entry = _timing(record, books), _as_named_then(entry, books)
        books.apply(record)
        if isinstance(entry, _LEFT_OUT) or (isinstance(entry, e.Stake) and hand.stakes_missing):
            continue
        if isinstance(entry, e.HandEntry) and headed < hand.number:
            headed = hand.number
            lines += ["", f"# hand {headed}: {books.roster.name(hand.table.dealer)} deals"]
        lines.append(
            entry_line(_totals(hand.stakes) if isinstance(entry, e.Stake) else entry, spelling) + timing
        )
    # An earlier release took nights of any size, and they must go on opening.
    oversize = len(ledger.journal.records) > MAX_ENTRIES or len(books.roster.names) > MAX_PLAYERS
    header = f"# michigan night file, format {FILE_FORMAT}{', past the limits' if oversize else ''}"
    return "\n".join([header, _new_line(ledger.books), *lines]) + "\n"


def _new_line(books: Books) -> str:
    """With the name, the date and every rule, so that no later default can change the night."""
    new, spelling = books.new, Spelling({})
    words = [entry_line(new, spelling), spelling.option("name", new.name), f"--date {new.date}"]
    words += [f"--set {key}={value}" for key, value in new.rules.settings().items()]
    if books.roster.levels:
        words += [f"--level {new.level}", *([f"--seed {new.seed}"] if secrecy.seed_is_public(books) else [])]
    return " ".join(words)


def _totals(stakes: list[e.Stake]) -> e.Stake:
    total: Counter[Pot] = Counter()
    for stake in stakes:
        total.update(dict(stake.pots))
    return e.Stake(tuple(sorted(total.items())))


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
    if record.waits:
        return " --next"
    said = isinstance(entry, e.Dealer) or (isinstance(entry, e.Join) and entry.now)
    return " --now" if books.hand.open and not said else ""
