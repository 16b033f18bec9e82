"""`new`"""

from collections.abc import Iterator
from functools import partial

from michigan_cli.cli.answers.coming import coming_hand
from michigan_cli.cli.commands.entering import reply
from michigan_cli.cli.questions.missing import unquoted
from michigan_cli.cli.said import Said
from michigan_cli.cli.session import Session
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse
from michigan_cli.game.names import read_name
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.stored import add_night, as_last_time, tonight
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_new import default_name, read_new, read_options, read_people, seats_to_name
from michigan_cli.notation.words import Quoted, shell_quote, split_line
from michigan_cli.store.shelf import Shelf


def run_new(session: Session, line: Line) -> None:
    again = "again" in line.options
    if "night" in line.options and not again:
        raise Misuse("--night picks a stored night, and new makes one.", "To name it, type --name NAME.")
    start = as_last_time(session.path(line)) if again else tonight()
    read_options(line, start)  # a bad option is refused before any question
    people = read_people(line.words) or start.people
    if not people and "players" not in line.options:
        line = session.ask(line, "Who plays? Type the names clockwise:", partial(_with_players, line, start))
        people = read_people(line.words)
    for _ in range(seats_to_name(line, len(people))):
        question = f"Name of player {len(people) + 1}?"
        people = session.ask(line, question, partial(_with_name, people), default_name(people))
    new = read_new(line._replace(words=list(map(Quoted, people))), start)
    with session.storing():
        added = add_night(Shelf.of_nights(), Ledger.start(new).journal.steps)
    session.follow(added.ledger)
    books, warnings = added.ledger.books, []
    if added.unfinished:
        back = f"michigan use {shell_quote(added.unfinished)}"
        warnings.append(f"The night {added.unfinished} has not ended, and is kept. To return to it: {back}")
    reply(session, line, books, _started(books, session.at_table), warnings)


def _with_players(line: Line, start: New, text: str) -> Line:
    """Names, or how many there are."""
    if text.isdecimal():
        seats_to_name(line.plus(players=text), 0)
        return line.plus(players=text)
    read_new(line.plus(split_line(text)), start)
    return line.plus(split_line(text))


def _with_name(people: tuple[str, ...], text: str) -> tuple[str, ...]:
    return read_people([Quoted(name) for name in (*people, read_name(unquoted(text)))])


def _started(books: Books, at_table: bool) -> Iterator[Said]:
    new = books.new
    yield Said(f"New night {new.name}: {books.roster.listed(books.table.seats)}.")
    if new.chips is not None:
        worth = f", worth {new.chip_value.shown(1)} each" if new.chip_value else ""
        yield Said(f"Everyone takes {new.chips} chips{worth}.")
    if books.has_computers:
        yield Said(f"The computers play at level {new.level}. Their chips are one pile, the bank.")
    yield from coming_hand(books)
    if books.has_computers and not at_table:
        yield Said("To be asked for each step, type: michigan table")
    elif not books.has_computers:
        yield Said("Type claim when a boodle is played, and settle when a player goes out.", "dim")
