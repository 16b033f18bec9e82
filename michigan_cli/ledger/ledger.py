"""A night in memory, which carries out requests: each one whole, or not at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.effects import Doubt
from michigan_cli.game.errors import Refusal, WhichHand
from michigan_cli.game.limits import MAX_ENTRIES, MAX_PLAYERS, MAX_SEATS
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger import drafts, undoing
from michigan_cli.ledger.auction import all_at_once, bidding_in
from michigan_cli.ledger.checks import accepted_count, check_not_ended
from michigan_cli.ledger.doubts import doubts_about
from michigan_cli.ledger.drafts import Draft, draft_holds, hand_put_right
from michigan_cli.ledger.fixing import NothingToFix, aimed_at, draft_fix
from michigan_cli.ledger.hand_checks import check_leader_played, check_seated
from michigan_cli.ledger.replayed import Replayed


class Sender(NamedTuple):
    """Whose request it is, and its own id: the host has neither. A night file has no moment either."""

    by: PlayerId | None = None
    token: str = ""
    at: int = 0
    seed: int = 0  # a fresh one, in case the request reopens the night


HOST = Sender()


@dataclass
class Change:
    """What one request did."""

    added: list[e.Record] = field(default_factory=list)
    struck: list[e.Record] = field(default_factory=list)
    restored: list[e.Record] = field(default_factory=list)
    warnings: list[Doubt] = field(default_factory=list)


class Ledger(Replayed):
    def __init__(self, steps: Iterable[e.Step], from_file: bool = False) -> None:
        super().__init__(steps)
        self.from_file = from_file  # a file spells out the computers' cards and moves
        self.limited = True  # off only for what an earlier release took

    @classmethod
    def start(cls, new: e.New, from_file: bool = False, by: PlayerId | None = None) -> "Ledger":
        return cls([e.Record(1, new, command=1, place=1, by=by, at=new.origin.version.touched)], from_file)

    @property
    def fresh_id(self) -> PlayerId:
        """The id for a newcomer."""
        return PlayerId(MAX_SEATS + self.journal.next_number)

    def carry_out(self, request: r.Single, sender: Sender = HOST, command: int | None = None) -> Change:
        """Checks a request and takes it, whole or not at all.

        `command` makes it part of a request whose first records are in already.
        """
        state = self.state
        match request:
            case r.Strike():
                return self._undo(undoing.records_to_undo(self, request.number), sender)
            case r.TakeBack():
                return self._undo(undoing.records_to_take_back(self, request.number), sender)
            case r.Restore():
                if not self.journal.redoable:
                    cause = "There is nothing to redo: it reverses an undo only until another entry is made."
                    raise Refusal(cause, "Find the entry, and make it again.", r.Show("history"))
                return self._extend([e.Redo(sender.at)])
            case r.Advance():
                return Change()
            case r.Fix():
                return self._fix(request, sender, command)
            case r.Auction():
                check_seated(dict(request.bids), state.hand.table, state.roster)
                request = r.enter(all_at_once(state.hand, state.roster, dict(request.bids), True))
            case r.CloseAuction():
                request = r.enter(bidding_in(state.hand, state.roster).result)
            case r.FixCards():
                request = r.enter(hand_put_right(state, request))
            case r.AcceptCount():
                request = r.enter(accepted_count(state, request))
        correction = isinstance(request.entries[0], e.Drop)
        return self._commit(self._draft(request), sender, command, correction)

    def add_automatic(self, entries: Sequence[e.Entry], command: int, sender: Sender = HOST) -> Change:
        """Adds the program's own steps, as part of the request that they answer."""
        found = [draft for entry in entries for draft in drafts.draft_new(self.state, entry, "usual")]
        return self._commit([draft._replace(automatic=True) for draft in found], sender, command)

    def _draft(self, request: r.Enter) -> list[Draft]:
        state, entries = self.state, drafts.sets_last(request.entries)
        if isinstance(entries[0], e.Drop):
            return drafts.draft_drop(self, entries[0])
        found = []
        for entry in entries:
            if isinstance(entry, e.Misdeal):
                check_not_ended(state)
            if isinstance(entry, e.Holds) and not self.from_file:
                entry = drafts.as_far_as_it_goes(state, entry)
            new = drafts.draft_new(state, entry, request.when)
            if isinstance(entry, e.Holds):
                new = draft_holds(state.hand, state.roster, entry, self.from_file)
            if isinstance(entry, e.Holds | e.Lead) and state.roster.is_computer(entry.player):
                new = [draft._replace(automatic=True) for draft in new]
            found += new
        return found

    def _fix(self, fix: r.Fix, sender: Sender, command: int | None) -> Change:
        number = self._hand_meant(fix)
        with aimed_at(self.state, number):
            return self._commit(draft_fix(self, number, fix), sender, command, correction=True)

    def _hand_meant(self, fix: r.Fix) -> int:
        """The number of the hand to fix: as given, or else of the one hand that the change fits."""
        last, fitting = len(self.state.settled), []
        if fix.hand is not None:
            return fix.hand
        if not last:
            return 1
        if fix.left or not self.state.hand.open:  # only a settled hand has counts
            return last
        refusals, steps = [], len(self.journal.steps)
        for number in (last + 1, last):
            try:
                self._commit(draft_fix(self, number, fix), HOST, correction=True)
                self.forget_after(steps)
                fitting.append(number)
            except Refusal as refusal:
                refusals.append(refusal)
        if not fitting:
            raise min(refusals, key=lambda refusal: isinstance(refusal, NothingToFix))
        if fitting[1:]:
            raise WhichHand(last)
        return fitting[0]

    def _commit(
        self, found: Sequence[Draft], sender: Sender, command: int | None = None, correction: bool = False
    ) -> Change:
        if not found:
            return Change()
        journal, last = self.journal, self.journal.steps[-1]
        self._check_limits(found)
        if command is None:
            # In a file, the computers' moves belong to the line that they answer.
            follows = all(draft.automatic for draft in found) and isinstance(last, e.Record)
            command = journal.records[-1].command if follows else journal.next_number
        records = [
            e.Record(
                number,
                d.entry,
                command,
                d.place or number,
                d.before,
                d.waits,
                d.strikes,
                correction,
                d.automatic,
                sender.by,
                sender.token,
                sender.at,
            )
            for number, d in enumerate(found, journal.next_number)
        ]
        steps, change = len(journal.steps), self._extend(records)
        try:
            self._check_counts_as_typed(records)
        except Refusal:
            self.forget_after(steps)
            raise
        change.warnings += doubts_about(self, records, last)
        return change

    def _check_counts_as_typed(self, records: Sequence[e.Record]) -> None:
        """Refuses new counts that leave the first leader a whole hand.

        Earlier releases took such counts, so a replay or a file must: this is asked of new ones only.
        """
        if self.from_file:
            return
        for record in records:
            if isinstance(record.entry, e.Settle | e.Left):
                hand = self.state.hand_numbered(self.hand_of(record))
                check_leader_played(hand, self.state.roster, hand.left or hand.counts)

    def _check_limits(self, found: Sequence[Draft]) -> None:
        if not self.limited:
            return
        another = "End it, and start another with the same table.", r.StartNight(again=True)
        entry, names = found[0].entry, self.state.roster.names
        if len(self.journal.records) + len(found) > MAX_ENTRIES and (
            self.from_file or not isinstance(entry, e.End)
        ):
            raise Refusal(f"A night can have at most {MAX_ENTRIES:,} entries.", *another)
        if isinstance(entry, e.Join) and entry.player not in names and len(names) >= MAX_PLAYERS:
            raise Refusal(f"A night can have at most {MAX_PLAYERS} players.", *another)

    def _undo(self, records: list[e.Record], sender: Sender) -> Change:
        reopens = any(isinstance(record.entry, e.End) for record in records)
        seed = sender.seed if reopens else 0
        return self._extend([e.Undo(drafts.numbers(records), sender.by, sender.token, sender.at, seed)])

    def _extend(self, steps: Sequence[e.Step]) -> Change:
        first_new = self.journal.next_number
        return change_of(self, self.extend(steps), first_new)


def change_of(night: Replayed, changed: Iterable[int], first_new: int) -> Change:
    change = Change()
    for record in map(night.journal.record, changed):
        old = change.restored if night.journal.stands(record.number) else change.struck
        (change.added if record.number >= first_new else old).append(record)
    return change
