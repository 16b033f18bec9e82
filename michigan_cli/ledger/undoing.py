"""Which records an undo strikes."""

from itertools import takewhile

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Begin, MoveNight, Show, StartNight, Strike, enter
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.replayed import Replayed
from michigan_cli.ledger.secrecy import showed_cards

_SEE_HISTORY = "See the entries and their numbers.", Show("history")
_BEGUN_BY_MISTAKE = "If the night was begun by mistake, delete it."
_FIX_IT = "Change it in Fix a hand instead."
_THE_HOSTS = e.New | e.SetRules | e.Reseat | e.Lend | e.Paid | e.Carry


def whole_command(journal: Journal, command: int) -> list[e.Record]:
    made = (journal.record(number) for number in range(command, journal.next_number))
    return [r for r in takewhile(lambda r: r.command == command, made) if r.number not in journal.undone]


def last_command(journal: Journal) -> list[e.Record]:
    """The records of the last request that stands. A renaming in every night is the club's to take back."""
    last = next((record for record in journal.latest_first() if not record.renames_everywhere), None)
    return _whole_request(journal, last) if last else []


def records_to_undo(night: Replayed, number: int | None) -> list[e.Record]:
    journal = night.journal
    if number is None:
        if not (records := [record for record in last_command(journal) if record.number > 1]):
            name = night.state.new.name
            raise Refusal(
                f"There is nothing to undo in {name}.", _BEGUN_BY_MISTAKE, MoveNight("delete", name)
            )
        return records
    _check_stands(journal, number)
    record = journal.record(number)
    command = whole_command(journal, record.command)
    # The program's moves stand and fall with the entry that they answered.
    together = any(other.automatic or isinstance(other.entry, e.Drop | e.Fixed) for other in command)
    return _checked(night, [other for other in command if other.number > 1] if together else [record])


def _check_stands(journal: Journal, number: int) -> None:
    if not 1 <= number < journal.next_number:
        raise Refusal(f"There is no entry {number}.", *_SEE_HISTORY)
    if number == 1:
        cause = "Entry 1 starts the night, and cannot be taken back."
        raise Refusal(cause, "To start afresh, begin another night.", StartNight())
    if not journal.stands(number):
        by = journal.struck_by().get(number)
        raise Refusal(
            f"Entry {number} is already {f'replaced by entry {by}' if by else 'taken back'}.", *_SEE_HISTORY
        )


def records_to_take_back(night: Replayed, number: int) -> list[e.Record]:
    """What goes when a player takes a line of the history back: its whole request, and what rests on it.

    Bob bids 1, Carol 2, Bob 3, and Carol passes, which sells the widow. Taking back Carol's 2 takes the
    later bids and the sale with it, so that the bidding stands at Bob's 1 again.
    """
    journal = night.journal
    _check_stands(journal, number)
    records = _whole_request(journal, journal.record(number))
    for record in list(records):
        records += [other for other in _resting_on(night, record) if other not in records]
    for record in records:
        _check_is_for_a_player(night, record)
    return _checked(night, records)


def _whole_request(journal: Journal, record: e.Record) -> list[e.Record]:
    """All that one request made. A tap may make several commands, which then have its token."""
    if not record.token or record.renames_everywhere:
        return whole_command(journal, record.command)
    first = record.number
    while journal.record(first - 1).token == record.token:
        first -= 1
    made = takewhile(lambda one: one.token == record.token, journal.records[first - 1 :])
    return [one for one in made if one.number not in journal.undone]


def _resting_on(night: Replayed, record: e.Record) -> list[e.Record]:
    entry, journal = record.entry, night.journal
    if not (isinstance(entry, e.Left | e.Bid | e.Offer) and journal.stands(record.number)):
        return []
    hand = night.state.hand_numbered(night.hand_of(record))
    later = hand.records[hand.records.index(record) + 1 :]
    if isinstance(entry, e.Left):
        found = [one for one in later if isinstance(one.entry, e.Settle)]
        if found and not found[0].automatic:
            raise Refusal(f"Hand {hand.number} has been settled since.", _FIX_IT)
        while record.strikes:  # the count that it replaced does not come back
            found.append(record := journal.record(record.strikes[0]))
        return found
    if hand is not night.state.hand:
        raise Refusal(f"The bidding of hand {hand.number} is over.", _FIX_IT)
    if isinstance(entry, e.Bid) and not entry.chips:  # the others' bids do not rest on a pass
        later = [one for one in later if not isinstance(one.entry, e.Bid)]
    return [one for one in later if isinstance(one.entry, e.Bid | e.WidowEntry | e.Holds | e.Lead)]


def _check_is_for_a_player(night: Replayed, record: e.Record) -> None:
    """Refuses what is not a player's to take back.

    A player takes back only what a phone could enter again, and no card that has been seen.
    """
    entry = record.entry
    is_a_computers_seat = isinstance(entry, e.Join) and entry.level is not None
    is_a_named_dealer = isinstance(entry, e.Dealer) and not record.correction
    is_the_hosts_word = isinstance(entry, e.SetFacts | e.Rename) and record.by is None
    if isinstance(entry, _THE_HOSTS) or is_a_computers_seat or is_a_named_dealer or is_the_hosts_word:
        raise Refusal("Only the host can take that back.", "Ask the host.")
    if showed_cards(night, record):
        raise Refusal("That showed cards, so it stands.", "If the hand cannot go on, call a misdeal.")


def _checked(night: Replayed, records: list[e.Record]) -> list[e.Record]:
    """Refuses what would leave later entries meaning something else."""
    going = {record.number for record in records}
    for record in records:
        replaced = record.strikes and not night.journal.stands(record.number)
        if replaced and (by := night.journal.struck_by().get(record.number)) and by not in going:
            # What it replaced would come back beside what has replaced it since.
            cause = f"Entry {record.number} has been replaced since, by entry {by}."
            raise Refusal(cause, "Take that one back first.", Strike(by))
        if not isinstance(record.entry, e.HandEntry) or not night.journal.stands(record.number):
            continue
        hand = night.state.hand_numbered(night.hand_of(record))
        after = hand.records[hand.records.index(record) + 1 :]
        later = [other for other in after if other.number not in going]
        if isinstance(record.entry, e.Settle) and not record.strikes:
            _check_is_last_hand(night, record, hand.number)
        elif isinstance(record.entry, e.Skip) and hand.stakes and hand.number < len(night.state.settled):
            raise Refusal(
                f"Hand {hand.number} has its stakes.", "Drop the whole hand.", enter(e.Drop(hand.number))
            )
        elif hand.by_cards and not isinstance(record.entry, e.Bet):
            _check_nothing_rests_on(record, [r for r in later if isinstance(r.entry, e.Lead | e.Settle)])
        if isinstance(record.entry, e.Bid | e.Offer):
            _check_nothing_rests_on(record, [r for r in later if isinstance(r.entry, e.WidowEntry)])
    return records


def _check_nothing_rests_on(record: e.Record, later: list[e.Record]) -> None:
    if not later:
        return
    cause = f"Play has gone on from entry {record.number}, up to entry {later[-1].number}."
    if isinstance(later[-1].entry, e.Settle):
        raise Refusal(cause, "That hand is settled. Move chips instead.", Begin(e.Adjust))
    raise Refusal(cause, "Go back a step at a time.", Strike(later[-1].number))


def _check_is_last_hand(night: Replayed, settle: e.Record, number: int) -> None:
    state = night.state
    counts = [
        event.record
        for event in state.events_of(number + 1)
        if isinstance(event.record.entry, e.Count | e.End)
    ]
    for later in [*state.hand_numbered(number + 1).records[:1], *counts]:
        what = f"opened hand {number + 1}" if isinstance(later.entry, e.HandEntry) else "built on it"
        cause = f"Entry {settle.number} settles hand {number}, and entry {later.number} has {what} since."
        if state.settled[number - 1].by_cards:
            raise Refusal(cause, "Move chips instead.", Begin(e.Adjust))
        raise Refusal(
            cause, "If it never happened, drop it. Or change its counts.", Begin(e.Settle, hand=number)
        )
