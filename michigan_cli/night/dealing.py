"""Handing the deal to the program, for a table with no pack, and taking it back."""

from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId, computer_name
from michigan_cli.game.requests import Enter
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.night.night import Night

FEW_SEATS = 2
FILLED_TO = 4


def computers_wanted(taken: int, seats: int | None) -> int:
    usual = FILLED_TO if taken <= FEW_SEATS else 0
    return max((seats or usual) - taken, 0)


def set_dealing(night: Night, program_deals: bool, seats: int | None = None) -> list[str]:
    """Returns the computers that sat down. Asking for what holds already changes nothing.

    Computers fill the table up to `seats`. By default they join only a small table that has yet to play.
    """
    with night.locked() as ledger:
        books, entries = ledger.books, list[e.Entry]()
        if program_deals != books.new.program_deals:
            entries.append(e.SetFacts(program_deals=program_deals))
        fills = seats is not None or (program_deals and entries and not books.settled)
        taken, names = len(books.table_for(books.hand.number + 1).seats), list[str]()
        for _ in range(computers_wanted(taken, seats) if fills else 0):
            names.append(computer_name([*books.roster.names.values(), *names]))
            # A newcomer's id follows from the number of their entry.
            entries.append(e.Join(PlayerId(ledger.fresh_id + len(entries)), names[-1], books.new.level))
        if entries:
            check_not_ended(books)
            night.submit(Enter(tuple(entries)))
    return names
