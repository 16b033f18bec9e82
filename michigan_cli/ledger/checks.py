"""Whether an entry is possible. One check serves every front end, and night files too."""

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_HANDS, MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import Pot
from michigan_cli.game.requests import AcceptCount, Begin, Show, StartNight, Strike, enter
from michigan_cli.game.rules import check_rules
from michigan_cli.game.table import Table
from michigan_cli.game.text import counted
from michigan_cli.ledger.hand_checks import check_hand_entry, check_is_pot, check_seated
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import split
from michigan_cli.ledger.turns import way_to_finish


class Conflict(Refusal):
    """An entry is possible in itself, but would make this other record impossible."""

    def __init__(self, record: e.Record, refusal: Refusal) -> None:
        super().__init__(refusal.cause, refusal.hint, refusal.suggestion)
        self.record = record


def check_not_ended(state: State) -> None:
    if state.end:
        ending = next(event.record for event in reversed(state.events) if event.record.entry is state.end)
        raise Refusal(
            "The night has ended: it takes only corrections and payments.",
            "Start another night, or reopen this one.",
            Strike(ending.number),
        )


def taken_after_the_end(entry: e.Entry) -> bool:
    returned = isinstance(entry, e.Rebuy) and entry.chips < 0
    return returned or isinstance(entry, e.Paid | e.Adjust | e.Count | e.Rename | e.SetFacts | e.Drop)


def check(state: State, record: e.Record) -> None:
    entry = record.entry
    if state.end and not taken_after_the_end(entry):
        check_not_ended(state)
    if isinstance(entry, e.HandEntry):
        if state.hand.number > MAX_HANDS:
            cause = f"A night can have at most {MAX_HANDS:,} hands."
            raise Refusal(cause, "Start another with the same table.", StartNight(again=True))
        check_hand_entry(state.hand, state.roster, entry)
    elif isinstance(entry, e.TableEntry):
        _check_table_entry(state, entry, record.waits)
    else:
        _check_aside(state, entry)


def _check_table_entry(state: State, entry: e.TableEntry, waits: bool) -> None:
    roster, table = state.roster, state.table_for(state.hand.number + waits)
    _check_seating(table, state, entry)
    if isinstance(entry, e.Join) and entry.chips is not None:
        check_has_stacks(state)
    after = table.after(entry, state.hand.open and not waits)
    if after.rules.pots != table.rules.pots:
        _check_pots_may_change(state, waits)
    if waits:
        return
    hand, coming = state.hand.restarted(after), after.next_hand()
    for other in (*state.hand.records, *state.deferred):
        try:
            if isinstance(other.entry, e.HandEntry):
                check_hand_entry(hand, roster, other.entry)
                hand.apply(other)
            elif isinstance(other.entry, e.TableEntry):
                _check_seating(coming, state, other.entry)
                coming = coming.after(other.entry)
        except Refusal as refusal:
            raise Conflict(other, refusal) from None


def _check_pots_may_change(state: State, waits: bool) -> None:
    named = any(isinstance(event.record.entry, e.Count | e.Fine | e.Carry) for event in state.events)
    has_been_played = waits or state.settled or state.hand.open
    chips_went_on = state.pot_adjusted_in or named
    if has_been_played or chips_went_on:
        raise Refusal(
            "The pots cannot change once a hand has opened, or chips have gone on them.",
            "Start another night, and set them there.",
            StartNight(again=True),
        )


def _check_seating(table: Table, state: State, entry: e.TableEntry) -> None:
    roster = state.roster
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
                f"To stop for tonight, {'finish the hand and ' if state.hand.open else ''}end the night."
            )
            ending = None if state.hand.open else enter(e.End())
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


def _check_aside(state: State, entry: e.Entry) -> None:
    roster = state.roster
    match entry:
        case e.Penalty() | e.Lend():
            _check_handover(state, entry)
        case e.Paid():
            _check_paid(roster, entry)
        case e.Fine():
            _check_present(state, [entry.player])
            check_is_pot(entry.pot, state.table.rules.pots)
        case e.Rebuy():
            check_has_stacks(state)
            _check_known(roster, [entry.player])
            _check_present(state, [entry.player] if entry.chips > 0 else [])
        case e.Adjust():
            _check_adjustment(state, entry)
        case e.Count():
            _check_count(state, entry)
        case e.Carry():
            _check_carry(state, entry)
        case e.Rename():
            _check_known(roster, [entry.player])
            _check_name_is_free(roster, entry.name, entry.player)
        case e.SetFacts():
            _check_facts(state, entry)
        case e.End():
            _check_end(state, entry)


def _check_handover(state: State, entry: e.Handover) -> None:
    roster, both = state.roster, [entry.payer, entry.payee]
    _check_two_players(roster, *both)
    if isinstance(entry, e.Lend):
        check_has_stacks(state)
    _check_present(state, both)
    _check_known(roster, both)


def _check_paid(roster: Roster, paid: e.Paid) -> None:
    players = [who for who in (paid.payer, paid.payee) if not isinstance(who, str)]
    if players[1:]:
        _check_two_players(roster, *players)
    if roster.computers(players):
        raise Refusal("Computers hold no money.", "See who pays whom.", Show("report"))
    _check_known(roster, players)


def _check_carry(state: State, carry: e.Carry) -> None:
    if state.settled or state.hand.open:
        raise Refusal("Pots are carried into a night before its first hand.", "Move that line up.")
    check_seated(dict(carry.amounts), state.table, state.roster)
    for pot, _ in carry.pots:
        check_is_pot(pot, state.table.rules.pots)
    if state.carried:
        raise Refusal("Pots have been carried into this night already.", "Give them all on one line.")
    total = sum(chips for _, chips in carry.pots)
    if any(shares and sum(chips for _, chips in shares) != total for shares in (carry.amounts, carry.took)):
        raise Refusal("The chips on the pots and those put up for them differ.", "Make the two add up alike.")


def _check_adjustment(state: State, entry: e.Adjust) -> None:
    _check_known(state.roster, [player for player, _ in entry.changes])
    changes = [chips for _, chips in (*entry.changes, *entry.pots)]
    if total := sum(changes):
        raise Refusal(f"The changes add up to {total:+}, not 0.", "Name who gains and who loses.")
    if not any(changes):
        raise Refusal("Every change is 0.", "Name who gains and who loses, and by how many chips.")
    for pot, chips in entry.pots:
        check_is_pot(pot, state.table.rules.pots)
        # This hand's antes are not counted, since a misdeal or the night's end would take them off again.
        if (held := min(state.pots()[pot], state.closed_pots()[pot])) + chips < 0:
            hint = f"Take at most {held} off it." if held else "Take the chips from a player or another pot."
            raise Refusal(f"{pot.label} has {f'only {held}' if held else 'nothing'} before the ante.", hint)


def check_may_count(state: State, stacks: bool = True) -> None:
    """Refuses a count that this night cannot take. The pots alone can be counted in any night."""
    if stacks:
        check_has_stacks(state)
    if state.hand.open:
        raise Refusal(
            f"Hand {state.hand.number} is open: stacks are counted between hands, before the ante.",
            "Finish it first.",
            way_to_finish(state.hand, state.roster),
        )


def _check_count(state: State, entry: e.Count) -> None:
    check_may_count(state)
    stacks = state.real_stacks()
    if {player for player, _ in entry.stacks} != stacks.keys() or dict(
        entry.pots
    ).keys() != state.pots().keys():
        raise Refusal("The count was of other players or pots.", "Count again.", Begin(e.Count))
    lying = 0 if state.end else sum(chips for _, chips in entry.pots) - sum(state.pots().values())
    if extra := sum(chips - stacks[player] for player, chips in entry.stacks) + lying:
        # Whoever is furthest off in that direction most likely dropped or found the chips.
        player = max(entry.stacks, key=lambda item: (item[1] - stacks[item[0]]) * extra)[0]
        way = "taken from" if extra > 0 else "put back in"
        raise Refusal(
            f"The stacks and pots add up to {counted(abs(extra), 'chip')} {'more' if extra > 0 else 'fewer'} "
            "than came from the box.",
            f"Look again, at the pots too. If it is still off, enter that as {way} the box, and count again.",
            enter(e.Rebuy(player, extra)),
        )


def _check_facts(state: State, entry: e.SetFacts) -> None:
    if entry.program_deals not in (None, state.new.program_deals) and state.hand.under_way:
        cause = f"Hand {state.hand.number} is under way, so who deals the cards cannot change."
        raise Refusal(cause, "Finish it first, or throw it in.", enter(e.Misdeal()))
    if entry.chips not in (None, state.new.chips):
        for event in state.events:
            if isinstance(event.record.entry, e.Count):
                raise Conflict(event.record, Refusal("Its stacks would no longer add up.", ""))


def _check_end(state: State, entry: e.End) -> None:
    if state.hand.open:
        cause = f"Hand {state.hand.number} is still open."
        raise Refusal(cause, "Settle it, or throw it in if it was not played.", enter(e.Misdeal()))
    if entry.awards and state.carried:
        cause = "No hand was played, so the carried pots go back to those who put them up."
        raise Refusal(cause, "End the night without giving them away.", enter(e.End()))
    check_seated([player for _, player in entry.awards], state.table, state.roster)
    pots = [pot for pot, _ in entry.awards]
    for pot in pots:
        if pots.count(pot) > 1 or pot not in state.table.rules.pots:
            raise Refusal(f"{pot.label} is not a pot that is left to award.", "Name each pot once.")


def _check_two_players(roster: Roster, one: PlayerId, other: PlayerId) -> None:
    if one == other:
        raise Refusal(f"{roster.name(one)} is on both sides.", "Name two different players.")


def _check_present(state: State, players: list[PlayerId]) -> None:
    coming = state.table_for(state.hand.number + 1).seats
    check_seated([player for player in players if player not in coming], state.table, state.roster)


def _check_known(roster: Roster, players: list[PlayerId]) -> None:
    if any(player not in roster.names for player in players):
        raise Refusal("It names a player who never joined.", "See the entries.", Show("history"))


def _check_name_is_free(roster: Roster, name: str, player: PlayerId) -> None:
    if roster.called(name) not in (None, player):
        raise Refusal(f"Someone is already called {name}.", "Tell them apart, with an initial say.")


def check_has_stacks(state: State) -> None:
    if state.new.chips is None:
        raise Refusal(
            "This night keeps scores only, with no stacks of chips.",
            "To keep stacks, say what each player started with.",
            enter(e.SetFacts(chips=100)),
        )


Differences = dict[PlayerId | Pot, int]


def differences(state: State, count: AcceptCount) -> Differences:
    """What was counted less what should be there, zeros included."""
    check_may_count(state, bool(count.stacks))
    stacks, pots = state.real_stacks(), state.pots()
    off: Differences = {player: chips - stacks[player] for player, chips in count.stacks}
    off.update((pot, chips - pots[pot]) for pot, chips in count.pots)
    return off


def uncounted(state: State, count: AcceptCount) -> list[PlayerId]:
    return [seat for seat in state.roster.people(state.table.seats) if seat not in dict(count.stacks)]


def accepted_count(state: State, count: AcceptCount) -> e.Count:
    """The entry for a count that stands.

    Every stack and pot is stored, so that a later correction to an earlier hand moves none of them.
    """
    check_has_stacks(state)
    off, roster = differences(state, count), state.roster
    if missing := uncounted(state, count):
        cause = (
            f"Accepting a count needs every player's stack, and there is none for {roster.listed(missing)}."
        )
        raise Refusal(cause, "Count them all.", Begin(e.Count))
    stacks = state.real_stacks() | dict(count.stacks)
    # The bank is one pile that nobody counts, so it holds whatever is not elsewhere.
    if bank := [seat for seat in roster.computers(state.table.seats) if seat not in off]:
        elsewhere = sum(
            chips for account, chips in off.items() if not (state.end and isinstance(account, Pot))
        )
        for seat, chips in split(-elsewhere, bank).items():
            stacks[seat] += chips
    return e.Count(tuple(stacks.items()), tuple((state.pots() | dict(count.pots)).items()))
