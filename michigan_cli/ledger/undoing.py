"""Which records an undo strikes."""

from itertools import takewhile

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import Begin, Show, StartNight, Strike, enter
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.replayed import Replayed

_SEE_HISTORY = "See the entries and their numbers.", Show("history")
_AFRESH = "To start afresh, begin another night.", StartNight()


def whole_command(journal: Journal, command: int) -> list[e.Record]:
    made = (journal.record(number) for number in range(command, journal.next_number))
    return [r for r in takewhile(lambda r: r.command == command, made) if r.number not in journal.undone]


def last_command(journal: Journal) -> list[e.Record]:
    """The records of the last request that stands. A renaming in every night is the club's to take back."""
    last = next((record for record in journal.latest_first() if not record.renames_everywhere), None)
    return whole_command(journal, last.command) if last else []


def records_to_undo(night: Replayed, number: int | None) -> list[e.Record]:
    journal = night.journal
    if number is None:
        if not (records := [record for record in last_command(journal) if record.number > 1]):
            raise Refusal(f"There is nothing to undo in {night.state.new.name}.", *_AFRESH)
        return records
    if not 1 <= number < journal.next_number:
        raise Refusal(f"There is no entry {number}.", *_SEE_HISTORY)
    if number == 1:
        raise Refusal("Entry 1 starts the night, and cannot be taken back.", *_AFRESH)
    if not journal.stands(number):
        by = journal.struck_by().get(number)
        raise Refusal(
            f"Entry {number} is already {f'replaced by entry {by}' if by else 'taken back'}.", *_SEE_HISTORY
        )
    record = journal.record(number)
    command = whole_command(journal, record.command)
    # The program's moves stand and fall with the entry that they answered.
    together = any(other.automatic or isinstance(other.entry, e.Drop | e.Fixed) for other in command)
    return _checked(night, [other for other in command if other.number > 1] if together else [record])


def records_to_take_back(night: Replayed, player: PlayerId | None) -> list[e.Record]:
    """A player's own last request, while its hand is the one being played or just settled."""
    state, journal = night.state, night.journal
    last = next((record for record in journal.latest_first() if record.by == player), None)
    if last is None or night.hand_of(last) < state.hand.number - (not state.hand.open):
        raise Refusal("There is nothing of yours to take back.", "The host can correct any hand.")
    records = whole_command(journal, last.command)
    said = last
    while isinstance(said.entry, e.Left) and said.strikes:
        # The count that it replaced does not come back.
        records.append(said := journal.record(said.strikes[0]))
    closing = state.hand_numbered(night.hand_of(last)).records[-1:]
    if isinstance(last.entry, e.Left) and closing and isinstance(closing[0].entry, e.Settle):
        if not closing[0].automatic:
            raise Refusal("The host has settled that hand.", "The host can correct it.")
        records.append(closing[0])
    return _checked(night, records)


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
