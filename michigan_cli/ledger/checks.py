"""Whether an entry is possible. One check serves every front end, and night files too."""

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_HANDS, MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.requests import Begin, Show, StartNight, Strike, enter
from michigan_cli.game.rules import check_rules
from michigan_cli.game.table import Table
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.claim_checks import check_is_pot, check_seated
from michigan_cli.ledger.hand_checks import check_hand_entry
from michigan_cli.ledger.turns import way_to_finish


class Conflict(Refusal):
    """An entry is possible in itself, but would make this other record impossible."""

    def __init__(self, record: e.Record, refusal: Refusal) -> None:
        super().__init__(refusal.cause, refusal.hint, refusal.suggestion)
        self.record = record


def check_not_ended(books: Books) -> None:
    if books.end:
        ending = next(event.record for event in reversed(books.events) if event.record.entry is books.end)
        raise Refusal(
            "The night has ended: it takes only corrections and payments.",
            "Start another night, or reopen this one.",
            Strike(ending.number),
        )


def taken_after_the_end(entry: e.Entry) -> bool:
    returned = isinstance(entry, e.Rebuy) and entry.chips < 0
    return returned or isinstance(entry, e.Paid | e.Adjust | e.Count | e.Rename | e.SetFacts | e.Drop)


def check(books: Books, record: e.Record) -> None:
    entry = record.entry
    if books.end and not taken_after_the_end(entry):
        check_not_ended(books)
    if isinstance(entry, e.HandEntry):
        if books.hand.number > MAX_HANDS:
            cause = f"A night can have at most {MAX_HANDS:,} hands."
            raise Refusal(cause, "Start another with the same table.", StartNight(again=True))
        check_hand_entry(books.hand, books.roster, entry)
    elif isinstance(entry, e.TableEntry):
        _check_table_entry(books, entry, record.waits)
    else:
        _check_aside(books, entry)


def _check_table_entry(books: Books, entry: e.TableEntry, waits: bool) -> None:
    roster, table = books.roster, books.table_for(books.hand.number + waits)
    _check_seating(table, books, entry)
    if isinstance(entry, e.Join) and entry.chips is not None:
        check_has_stacks(books)
    after = table.after(entry, books.hand.open and not waits)
    if after.rules.pots != table.rules.pots:
        _check_pots_may_change(books, waits)
    if waits:
        return
    hand, coming = books.hand.restarted(after), after.next_hand()
    for other in (*books.hand.records, *books.deferred):
        try:
            if isinstance(other.entry, e.HandEntry):
                check_hand_entry(hand, roster, other.entry)
                hand.apply(other)
            elif isinstance(other.entry, e.TableEntry):
                _check_seating(coming, books, other.entry)
                coming = coming.after(other.entry)
        except Refusal as refusal:
            raise Conflict(other, refusal) from None


def _check_pots_may_change(books: Books, waits: bool) -> None:
    named = any(isinstance(event.record.entry, e.Count | e.Fine) for event in books.events)
    if waits or books.settled or books.hand.open or books.pot_adjusted_in or named:
        raise Refusal(
            "The pots cannot change once a hand has opened, or chips have gone on them.",
            "Start another night, and set them there.",
            StartNight(again=True),
        )


def _check_seating(table: Table, books: Books, entry: e.TableEntry) -> None:
    roster = books.roster
    match entry:
        case e.Join():
            if entry.player in table.seats:
                raise Refusal(f"{entry.name} is already at the table.", "A newcomer needs another name.")
            if entry.player not in roster.names:
                _check_name_is_free(roster, entry.name, entry.player)
            if len(table.seats) >= MAX_SEATS:
                raise Refusal(f"All {MAX_SEATS} seats are taken.", "Free one first.", Begin(e.Leave))
            if entry.after is not None:
                check_seated([entry.after], table, roster)
        case e.Leave():
            check_seated([entry.player], table, roster)
            way_out = (
                f"To stop for tonight, {'finish the hand and ' if books.hand.open else ''}end the night."
            )
            ending = None if books.hand.open else enter(e.End())
            if roster.people(table.seats) == [entry.player]:
                raise Refusal(
                    f"{roster.name(entry.player)} is the last person at the table.", way_out, ending
                )
            if len(table.seats) <= MIN_SEATS:
                raise Refusal(f"Michigan needs at least {MIN_SEATS} seats.", way_out, ending)
        case e.Reseat():
            check_seated([entry.player, entry.after], table, roster)
            _check_two_players(roster, entry.player, entry.after)
        case e.Dealer():
            check_seated([entry.player], table, roster)
        case e.SetRules():
            check_rules(table.rules.changed(entry.settings))


def _check_aside(books: Books, entry: e.Entry) -> None:
    roster = books.roster
    match entry:
        case e.Penalty() | e.Lend() | e.Paid():
            _check_handover(books, entry)
        case e.Fine():
            _check_present(books, [entry.player])
            check_is_pot(entry.pot, books.table.rules.pots)
        case e.Rebuy():
            check_has_stacks(books)
            _check_known(roster, [entry.player])
            _check_present(books, [entry.player] if entry.chips > 0 else [])
        case e.Adjust():
            _check_adjustment(books, entry)
        case e.Count():
            _check_count(books, entry)
        case e.Rename():
            _check_known(roster, [entry.player])
            _check_name_is_free(roster, entry.name, entry.player)
        case e.SetFacts():
            _check_facts(books, entry)
        case e.End():
            _check_end(books, entry)


def _check_handover(books: Books, entry: e.Handover | e.Paid) -> None:
    roster, both = books.roster, [entry.payer, entry.payee]
    _check_two_players(roster, *both)
    if isinstance(entry, e.Lend):
        check_has_stacks(books)
    if not isinstance(entry, e.Paid):
        _check_present(books, both)
    elif roster.computers(both):
        raise Refusal("Computers hold no money.", "See who pays whom.", Show("report"))
    _check_known(roster, both)


def _check_adjustment(books: Books, entry: e.Adjust) -> None:
    _check_known(books.roster, [player for player, _ in entry.changes])
    changes = [chips for _, chips in (*entry.changes, *entry.pots)]
    if total := sum(changes):
        raise Refusal(f"The changes add up to {total:+}, not 0.", "Name who gains and who loses.")
    if not any(changes):
        raise Refusal("Every change is 0.", "Name who gains and who loses, and by how many chips.")
    for pot, chips in entry.pots:
        check_is_pot(pot, books.table.rules.pots)
        # This hand's antes are not counted, since a misdeal or the night's end would take them off again.
        if (held := min(books.pots()[pot], books.closed_pots()[pot])) + chips < 0:
            hint = f"Take at most {held} off it." if held else "Take the chips from a player or another pot."
            raise Refusal(f"{pot.label} has {f'only {held}' if held else 'nothing'} before the ante.", hint)


def check_may_count(books: Books) -> None:
    check_has_stacks(books)
    if books.hand.open:
        raise Refusal(
            f"Hand {books.hand.number} is open: stacks are counted between hands, before the ante.",
            "Finish it first.",
            way_to_finish(books.hand, books.roster),
        )


def _check_count(books: Books, entry: e.Count) -> None:
    check_may_count(books)
    stacks = books.real_stacks()
    if {player for player, _ in entry.stacks} != stacks.keys() or dict(
        entry.pots
    ).keys() != books.pots().keys():
        raise Refusal("The count was of other players or pots.", "Count again.", Begin(e.Count))
    lying = 0 if books.end else sum(chips for _, chips in entry.pots) - sum(books.pots().values())
    if extra := sum(chips - stacks[player] for player, chips in entry.stacks) + lying:
        # Whoever is furthest off in that direction most likely dropped or found the chips.
        player = max(entry.stacks, key=lambda item: (item[1] - stacks[item[0]]) * extra)[0]
        way = "taken from" if extra > 0 else "put back in"
        raise Refusal(
            f"The stacks and pots add up to {counted(abs(extra), 'chip')} {'more' if extra > 0 else 'fewer'} "
            "than came from the box.",
            f"Look again, at the pots too. If it is still off, book that as {way} the box, and count again.",
            enter(e.Rebuy(player, extra)),
        )


def _check_facts(books: Books, entry: e.SetFacts) -> None:
    if entry.program_deals not in (None, books.new.program_deals) and books.hand.under_way:
        cause = f"Hand {books.hand.number} is under way, so who deals the cards cannot change."
        raise Refusal(cause, "Finish it first, or strike it.", enter(e.Misdeal()))
    if entry.chips not in (None, books.new.chips):
        for event in books.events:
            if isinstance(event.record.entry, e.Count):
                raise Conflict(event.record, Refusal("Its stacks would no longer add up.", ""))


def _check_end(books: Books, entry: e.End) -> None:
    if books.hand.open:
        cause = f"Hand {books.hand.number} is still open."
        raise Refusal(cause, "Settle it, or strike it if it was not played.", enter(e.Misdeal()))
    check_seated([player for _, player in entry.awards], books.table, books.roster)
    pots = [pot for pot, _ in entry.awards]
    for pot in pots:
        if pots.count(pot) > 1 or pot not in books.table.rules.pots:
            raise Refusal(f"{pot.label} is not a pot that is left to award.", "Name each pot once.")


def _check_two_players(roster: Roster, one: PlayerId, other: PlayerId) -> None:
    if one == other:
        raise Refusal(f"{roster.name(one)} is on both sides.", "Name two different players.")


def _check_present(books: Books, players: list[PlayerId]) -> None:
    coming = books.table_for(books.hand.number + 1).seats
    check_seated([player for player in players if player not in coming], books.table, books.roster)


def _check_known(roster: Roster, players: list[PlayerId]) -> None:
    if any(player not in roster.names for player in players):
        raise Refusal("It names a player who never joined.", "See the entries.", Show("history"))


def _check_name_is_free(roster: Roster, name: str, player: PlayerId) -> None:
    if roster.called(name) not in (None, player):
        raise Refusal(f"Someone is already called {name}.", "Tell them apart, with an initial say.")


def check_has_stacks(books: Books) -> None:
    if books.new.chips is None:
        raise Refusal(
            "This night keeps scores only, with no stacks of chips.",
            "To keep stacks, say what each player started with.",
            enter(e.SetFacts(chips=100)),
        )
