"""Whether an entry is possible. One check serves the command line, night files and the prompt."""

from michigan_cli.game import entries as e
from michigan_cli.game.cards import label
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_HANDS, MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.table import Table
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand_checks import check_hand_entry, check_seated


class Conflict(Refusal):
    """An entry is possible in itself, but would make this other record impossible."""

    def __init__(self, record: e.Record, refusal: Refusal) -> None:
        super().__init__(refusal.cause, refusal.hint)
        self.record = record


def check_not_ended(books: Books) -> None:
    if books.end:
        raise Refusal(
            "The night has ended: it takes only corrections and paid.",
            "Type michigan undo to reopen it, or start another: michigan new --again",
        )


def check(books: Books, record: e.Record) -> None:
    entry, hand = record.entry, books.hand
    if not isinstance(entry, e.Paid | e.Adjust):
        check_not_ended(books)
    if record.hand > hand.number + (not isinstance(entry, e.HandEntry | e.End | e.Misdeal)):
        raise Refusal(f"It comes after hand {hand.number}, which would not be settled.", "Settle that first.")
    if isinstance(entry, e.HandEntry):
        if hand.number > MAX_HANDS:
            raise Refusal(f"A night can have at most {MAX_HANDS:,} hands.", "Type: michigan new --again")
        check_hand_entry(hand, books.roster, entry)
    elif isinstance(entry, e.TableEntry):
        _check_table_entry(books, record, entry)
    else:
        _check_aside(books, entry)


def _check_table_entry(books: Books, record: e.Record, entry: e.TableEntry) -> None:
    roster, table = books.roster, books.table_for(record.hand)
    _check_seating(table, roster, entry)
    if isinstance(entry, e.Join) and entry.chips is not None:
        _check_has_stacks(books)
    after = table.after(entry, books.hand.open and record.hand == books.hand.number)
    if after.rules.boodles != table.rules.boodles and (record.hand > 1 or books.hand.open):
        raise Refusal(
            "The boodles cannot change once a hand has opened.",
            "Start another night: michigan new --again --set boodles=...",
        )
    if record.hand != books.hand.number:
        return
    hand, coming = books.hand.restarted(after), after.next_hand()
    for other in books.hand.records + books.deferred:
        try:
            if isinstance(other.entry, e.HandEntry):
                check_hand_entry(hand, roster, other.entry)
                hand.apply(other)
            elif isinstance(other.entry, e.TableEntry):
                _check_seating(coming, roster, other.entry)
                coming = coming.after(other.entry)
        except Refusal as refusal:
            raise Conflict(other, refusal) from None


def _check_seating(table: Table, roster: Roster, entry: e.TableEntry) -> None:
    match entry:
        case e.Join():
            if entry.player in table.seats:
                raise Refusal(f"{entry.name} is already at the table.", "A newcomer needs another name.")
            if entry.player not in roster.names:
                _check_name_is_free(roster, entry.name, entry.player)
            if len(table.seats) >= MAX_SEATS:
                raise Refusal(f"All {MAX_SEATS} seats are taken.", "Free one first: michigan leave NAME")
            if entry.after is not None:
                check_seated([entry.after], table, roster)
        case e.Leave():
            check_seated([entry.player], table, roster)
            hint = "To stop for tonight, type: michigan end"
            if roster.people(table.seats) == [entry.player]:
                raise Refusal(f"{roster.name(entry.player)} is the last person at the table.", hint)
            if len(table.seats) <= MIN_SEATS:
                raise Refusal(f"Michigan needs at least {MIN_SEATS} seats.", hint)
        case e.Dealer():
            check_seated([entry.player], table, roster)


def _check_aside(books: Books, entry: e.Entry) -> None:
    roster = books.roster
    match entry:
        case e.Penalty() | e.Lend() | e.Paid():
            _check_handover(books, entry)
        case e.Rebuy():
            _check_has_stacks(books)
            _check_present(books, [entry.player])
        case e.Adjust():
            _check_known(roster, [player for player, _ in entry.changes])
            if total := sum(chips for _, chips in entry.changes):
                raise Refusal(f"The changes add up to {total:+}, not 0.", "Name who gains and who loses.")
            if not any(chips for _, chips in entry.changes):
                raise Refusal("Every change is 0.", "Type it like: michigan adjust alice=-2 bob=+2")
        case e.Rename():
            _check_known(roster, [entry.player])
            _check_name_is_free(roster, entry.name, entry.player)
        case e.End():
            _check_end(books, entry)


def _check_handover(books: Books, entry: e.Handover) -> None:
    roster, both = books.roster, [entry.payer, entry.payee]
    if entry.payer == entry.payee:
        raise Refusal(f"{roster.name(entry.payer)} is on both sides.", "Name two different players.")
    if isinstance(entry, e.Lend):
        _check_has_stacks(books)
    if not isinstance(entry, e.Paid):
        _check_present(books, both)
    elif roster.computers(both):
        raise Refusal("Computers hold no money.", "See who pays whom with: michigan report")
    _check_known(roster, both)


def _check_end(books: Books, entry: e.End) -> None:
    if books.hand.open:
        raise Refusal(
            f"Hand {books.hand.number} is still open.",
            "Finish it with michigan settle, or strike it with: michigan misdeal",
        )
    check_seated([player for _, player in entry.awards], books.table, books.roster)
    pots = [card for card, _ in entry.awards]
    for card in pots:
        if pots.count(card) > 1 or card not in books.hand.carried:
            raise Refusal(f"{label(card)} is not a pot that is left to award.", "Name each pot once.")


def _check_present(books: Books, players: list[PlayerId]) -> None:
    coming = books.table_for(books.hand.number + 1).seats
    check_seated([player for player in players if player not in coming], books.table, books.roster)


def _check_known(roster: Roster, players: list[PlayerId]) -> None:
    if any(player not in roster.names for player in players):
        raise Refusal("It names a player who never joined.", "Type: michigan history")


def _check_name_is_free(roster: Roster, name: str, player: PlayerId) -> None:
    if roster.exactly(name) not in (None, player):
        raise Refusal(f"Someone is already called {name}.", "Tell them apart, with an initial say.")


def _check_has_stacks(books: Books) -> None:
    if books.new.chips is None:
        raise no_stacks()


def no_stacks() -> Refusal:
    return Refusal(
        "This night keeps scores only, with no stacks of chips.",
        "To keep stacks, start a night like: michigan new --again --chips 100",
    )
