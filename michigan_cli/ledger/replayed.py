"""A journal and its state, kept in step. A step costs work from where it reaches, not from the start."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence

from michigan_cli.game import entries as e
from michigan_cli.game.describe import in_words
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import Begin, Strike, enter
from michigan_cli.ledger.checks import Conflict, check
from michigan_cli.ledger.hand_checks import check_hand_entry
from michigan_cli.ledger.journal import Journal, Spot
from michigan_cli.ledger.state import State, replay

_LONG_REPLAY = 200
_SHORTEST_HAND = 60 * 10**6  # with real cards, in microseconds


class _Failed(Exception):
    def __init__(self, record: e.Record, refusal: Refusal) -> None:
        self.record, self.refusal = record, refusal


class Replayed:
    def __init__(self, steps: Iterable[e.Step]) -> None:
        self.journal = journal = Journal(steps)
        self.state = replay(journal.new, journal.standing(), journal.seeds, journal.rewinds)
        self.long_replays = 0  # steps that had many later entries checked again

    def hand_of(self, record: e.Record) -> int:
        """The hand that it is in. For a table entry, the first hand that it holds for."""
        journal = self.journal
        delay = journal.delays.get(record.number, 0)
        if journal.stands(record.number):
            delay = isinstance(record.entry, e.TableEntry) and bool(delay or record.waits)
        else:
            delay += journal.record(record.number).waits
        return self._hand_at(journal.spot(record)) + delay

    def mark_after(self, hands: int) -> int:
        """A number for the end of that many hands: greater for a later one, and kept by a correction."""
        return self.journal.spot(self.state.settled[hands - 1].records[-1])[0][0] if hands else 0

    def deal_id(self, number: int) -> str:
        """Which real deal a hand's number means. A misdeal changes that, as does a hand dropped or put in."""
        if not 1 <= number <= self.state.hand.number:
            return ""
        misdeals = self.state.hand_numbered(number).misdeals
        return f"{number}.{self.mark_after(number - 1)}.{misdeals}.{self.journal.last_renumbering}"

    def has_counted(self, token: str) -> bool:
        """Whether the request of that id went in already."""
        return token in self.journal.tokens

    def names(self) -> dict[PlayerId, str]:
        """Everyone's name, also of those whose joining was struck."""
        joins = (record.entry for record in self.journal.records if isinstance(record.entry, e.Join))
        return {join.player: join.name for join in joins} | self.state.roster.names

    def antes_are_down(self) -> bool:
        """Whether this hand's real antes are on the table.

        A misdeal or an undo strikes a hand's entries, and leaves its real antes on the table. But the end of
        the hand before, if it was only typed twice, never was a hand.
        """
        state, journal = self.state, self.journal
        if state.hand.open or state.end:
            return not state.end
        last_closing = self.mark_after(len(state.settled)) or 1
        dropped: set[int] = set()
        struck: list[e.Record] = []  # the last first
        for record in reversed(journal.records[last_closing:]):
            if isinstance(record.entry, e.Drop) and journal.stands(record.number):
                dropped.update(record.strikes)
            of_play = isinstance(record.entry, e.HandEntry) and not isinstance(record.entry, e.Skip)
            if of_play and record.number not in dropped and self.hand_of(record) == state.hand.number:
                struck.append(record)
        return bool(struck) and not self._was_typed_twice(struck)

    def _was_typed_twice(self, struck: Sequence[e.Record]) -> bool:
        """Whether these records, the last first, repeat how the hand before ended, too soon to be a hand."""
        if not self.state.settled:
            return False
        before = self.state.settled[-1].records[::-1][: len(struck)]
        are_alike = [one.entry for one in struck] == [one.entry for one in before]
        return are_alike and 0 < struck[0].at - before[0].at < _SHORTEST_HAND

    def extend(self, steps: Sequence[e.Step], tolerated: Collection[int] = ()) -> list[int]:
        """Adds all the steps or none. Returns the numbers of the records that began or ceased to stand."""
        journal, length, first_new = self.journal, len(self.journal.steps), self.journal.next_number
        changed = sorted({number for step in steps for number in journal.append(step)})
        records = list(map(journal.record, changed))
        try:
            if records and not self._rework_one_hand(records):
                self._rework_from(min(map(journal.spot, records)), tolerated)
        except _Failed as failed:
            self.forget_after(length)
            record, refusal = failed.record, failed.refusal
            # What an earlier release let in must not block corrections for ever.
            if record.number < first_new and not tolerated and record.number in (old := self._failing()):
                return self.extend(steps, old)
            if isinstance(refusal, Conflict) and refusal.record.number < first_new:
                record = refusal.record
            raise (refusal if record.number >= first_new else self._in_the_way(record, refusal)) from None
        return changed

    def follow(self, steps: Sequence[e.Step]) -> list[int]:
        """As `extend`, for steps that were stored already, and so are never refused."""
        return self.extend(steps, tolerated=range(self.journal.next_number + len(steps)))

    def forget_after(self, steps: int) -> None:
        """Goes back to that many steps, for a request that was refused or only tried."""
        journal = self.journal
        spots = [spot for _ in range(len(journal.steps) - steps) for spot in journal.pop()]
        if spots:
            start, kept = min(spots), journal.next_number
            self.state.wind_back(lambda record: record.number < kept and journal.spot(record) < start)
            for record in journal.standing(start):
                self.state.apply(record)

    def _hand_at(self, spot: Spot) -> int:
        spot_of = self.journal.spot
        return bisect_left(self.state.settled, spot[0], key=lambda hand: spot_of(hand.records[-1])[0]) + 1

    def _rework_from(self, start: Spot, tolerated: Collection[int]) -> None:
        state, journal = self.state, self.journal
        state.wind_back(lambda record: journal.spot(record) < start)
        later = journal.standing(start)
        self.long_replays += len(later) > _LONG_REPLAY
        for record in later:
            try:
                check(state, record)
            except Refusal as refusal:
                if record.number not in tolerated:
                    raise _Failed(record, refusal) from None
            state.apply(record)

    def _rework_one_hand(self, changed: list[e.Record]) -> bool:
        """Replays just one settled hand if that will do, and returns whether it did.

        A sound change within one settled hand can make no later entry impossible.
        """
        state, journal, spot = self.state, self.journal, self.journal.spot
        if changed[0].place == changed[0].number == len(journal.records):
            return False
        first, last = min(map(spot, changed)), max(map(spot, changed))
        number = self._hand_at(first)
        if not state.pot_adjusted_in < number == self._hand_at(last) < state.hand.number:
            return False
        *others, closing = state.events_of(number)
        if (others and spot(others[-1].record) > first) or closing.closed is None:
            return False
        both = {record.number: record for record in (*closing.closed.records, *changed)}
        records = sorted((record for record in both.values() if journal.stands(record.number)), key=spot)
        if [record for record in records if isinstance(record.entry, e.Closing)] != (records[-1:] or None):
            return False
        if not all(isinstance(record.entry, e.HandEntry) for record in changed):
            return False
        hand = closing.closed.restarted()
        for record in records:
            assert isinstance(record.entry, e.HandEntry)
            try:
                check_hand_entry(hand, closing.before.roster, record.entry)
            except Refusal:
                return False
            hand.apply(record)
        state.replace_settled(hand)
        return True

    def _failing(self) -> set[int]:
        state, failing = State(self.journal.new), set()
        for record in self.journal.standing():
            try:
                check(state, record)
            except Refusal:
                failing.add(record.number)
            state.apply(record)
        return failing

    def _in_the_way(self, record: e.Record, refusal: Refusal) -> Refusal:
        hand, entry = self.hand_of(record), record.entry
        words = in_words(entry, self.names().__getitem__)
        cause = f"That would make entry {record.number} in hand {hand} ({words}) impossible. {refusal.cause}"
        if not self.journal.stands(record.number):
            return Refusal(cause, "That entry would come back. Correct the hand instead.")
        if self.state.hand_numbered(hand).by_cards and isinstance(entry, e.HandEntry):
            if hand < self.state.hand.number:
                return Refusal(
                    cause, "That hand was played card by card. Move chips instead.", Begin(e.Adjust)
                )
            return Refusal(cause, "Go back a step, or start the hand again.", enter(e.Misdeal()))
        if isinstance(entry, e.Closing):
            return Refusal(cause, "Put that hand's ending right first.", Begin(e.Settle, hand=hand))
        return Refusal(cause, "If that entry is wrong too, take it back first.", Strike(record.number))
