"""The night's list of steps. It only grows: an undo or a correction is one more step.

It keeps the records that stand in their order of replay, so that a step costs no walk through the night.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from michigan_cli.game import entries as e

# Where a record is replayed. One that goes before another extends that one's path.
Path = tuple[int, ...]
Spot = tuple[Path, int]  # the path, then the number

_LAST = 1 << 60  # past any record's number
# Taking one of these back, or bringing it back, leaves cards seen or hands under other numbers.
_PLAYED = (e.Lead, e.Settle, e.Skip, e.Swap, e.Sale, e.Keep)


def command_of(step: e.Step) -> int | None:
    return step.command if isinstance(step, e.Record) else None


def request_of_step(step: e.Step, place: int) -> object:
    """A key that all the steps of one request share: a tap's token, or the host's one command."""
    if isinstance(step, e.Record) and not step.renames_everywhere:
        return step.token or step.command
    return "alone", place


def by_request(steps: Iterable[e.Step]) -> Iterator[list[e.Step]]:
    for _, group in groupby(enumerate(steps), lambda placed: request_of_step(placed[1], placed[0])):
        yield [step for _, step in group]


class _Redoable(NamedTuple):
    undo: e.Undo
    older: "_Redoable | None"


class Journal:
    def __init__(self, steps: Iterable[e.Step]) -> None:
        self.steps: list[e.Step] = []
        self.records: list[e.Record] = []  # record N is at index N - 1
        self.undone: set[int] = set()
        self.seeds: list[int] = []  # one for each time that the night was opened again
        self.rewinds: list[int] = []  # the steps that took play back, or brought it back
        self._renumberings: list[int] = []  # the records that drop a hand, or put one in
        self.tokens: dict[str, int] = {}  # the first step of each request that had an id
        self._spots: list[Spot] = []
        self._order: list[Spot] = []  # of the records that stand
        self._numbers: list[int] = []  # of the same, ascending
        self._strikes: Counter[int] = Counter()  # how many things keep a record from standing
        # How many settles before a record were undone after it was made: it belongs that many hands on.
        self.delays: Counter[int] = Counter()
        self._redoable: list[_Redoable | None] = [None]  # at the start, and after each step
        for step in steps:
            self.append(step)

    @property
    def new(self) -> e.New:
        entry = self.records[0].entry
        assert isinstance(entry, e.New)
        return entry

    @property
    def next_number(self) -> int:
        return len(self.records) + 1

    @property
    def redoable(self) -> e.Undo | None:
        return self._redoable[-1].undo if self._redoable[-1] else None

    @property
    def last_renumbering(self) -> int:
        """The last record that stands and gave later hands other numbers. 0 if there is none."""
        return max(filter(self.stands, self._renumberings), default=0)

    @property
    def last_play(self) -> int:
        """The moment when it was last played in, or else begun. 0 if that is not known."""
        origin = self.new.origin
        own = next((step.at for step in self.plays(timed=True)), 0)
        return max(own, origin.played) or origin.version.touched

    def plays(self, timed: bool = False) -> Iterator[e.Step]:
        """The steps that show play and have not been taken back, the latest first.

        With `timed`, only those that have a moment. A night file's have none.
        """
        latest_first = reversed(self.steps)
        steps = filter(e.is_play, filter(attrgetter("at"), latest_first) if timed else latest_first)
        return (step for step in steps if not (isinstance(step, e.Record) and step.number in self.undone))

    def origin(self) -> e.Origin:
        """The night's origin, as a copy made now would have it."""
        origin = self.new.origin
        changed, touched = origin.version
        touched = max([touched, *map(attrgetter("at"), self.steps[1:])])
        # Latest first, so that few steps pass the cheap test and need the other.
        for place in range(len(self.steps) - 1, 0, -1):
            at = self.steps[place].at
            if at > changed and self._could_change_a_result(place):
                changed = at
        ends = [record for record in self.records if type(record.entry) is e.End]
        return origin._replace(
            version=e.Version(changed, touched),
            had_ended=origin.had_ended or bool(ends),
            endings=self._endings(ends),
            played=self.last_play,
        )

    def _could_change_a_result(self, place: int) -> bool:
        return not all(isinstance(record.entry, e.Rename | e.Paid) for record in self.about(place))

    def _endings(self, ends: list[e.Record]) -> tuple[int, ...]:
        """When it ended and was opened again. None are given unless all are known."""
        origin = self.new.origin
        if not origin.endings and (origin.had_ended or not all(end.at for end in ends)):
            return ()
        numbers, moments = {end.number for end in ends}, {*origin.endings, *(end.at for end in ends)}
        if self.undone or self.seeds:
            undos = (pair for pair in self.steps_with_records() if not isinstance(pair[0], e.Record))
            moments |= {step.at for step, records in undos if any(one.number in numbers for one in records)}
        return tuple(sorted(moments - {0}))

    def steps_with_records(self) -> Iterator[tuple[e.Step, list[e.Record]]]:
        """Each step, with the records that it made, took back or brought back."""
        return ((step, self.about(place)) for place, step in enumerate(self.steps))

    def about(self, place: int) -> list[e.Record]:
        """The records that a step enters, takes back or brings back."""
        step, redoable = self.steps[place], self._redoable[place]
        about = redoable.undo if redoable and isinstance(step, e.Redo) else step
        assert not isinstance(about, e.Redo)
        return [about] if isinstance(about, e.Record) else list(map(self.record, about.numbers))

    def record(self, number: int) -> e.Record:
        if number < 1:
            raise IndexError(number)
        return self.records[number - 1]

    def spot(self, record: e.Record) -> Spot:
        return self._spots[record.number - 1]

    def stands(self, number: int) -> bool:
        return not self._strikes.get(number)

    def standing(self, start: Spot = ((), 0)) -> list[e.Record]:
        """The records after `new` that count, in the order of replay."""
        spots = self._order[max(bisect_left(self._order, start), 1) :]
        records = [self.records[number - 1] for _, number in spots]
        return [self._as_replayed(record) for record in records] if self.delays else records

    def latest_first(self) -> Iterator[e.Record]:
        """The records after `new` that count, from the one made last."""
        return (self.records[number - 1] for number in reversed(self._numbers) if number > 1)

    def struck_by(self) -> dict[int, int]:
        """For each record that a later one replaced or struck, the number of that later one."""
        return {
            number: record.number
            for record in self.records
            if record.strikes and record.number not in self.undone
            for number in record.strikes
        }

    def append(self, step: e.Step) -> list[int]:
        """Adds a step. Returns the numbers of the records that began or ceased to stand."""
        redoable = self._redoable[-1]
        if isinstance(step, e.Record):
            changed, redoable = self._add(step), None
        elif isinstance(step, e.Undo):
            changed, redoable = self._undo(step, 1), _Redoable(step, redoable)
            self.seeds += [step.seed] if step.seed else []
        else:
            assert redoable is not None
            changed, redoable = self._undo(redoable.undo, -1), redoable.older
        if not isinstance(step, e.Redo) and step.token:
            self.tokens.setdefault(step.token, len(self.steps))
        if self._leaves_cards_seen(step, changed):
            self.rewinds.append(len(self.steps))
        self.steps.append(step)
        self._redoable.append(redoable)
        return changed

    def _leaves_cards_seen(self, step: e.Step, changed: list[int]) -> bool:
        """Whether the next deal must be a fresh one after this step.

        A deal that is only undone may be dealt again as it was, but not to other seats.
        """
        if isinstance(step, e.Record) and not (step.strikes or self.undone):
            return False
        entries = [self.record(number).entry for number in changed]
        older = entries[1:] if isinstance(step, e.Record) else entries
        if any(isinstance(entry, _PLAYED) for entry in older):
            return True
        if not any(isinstance(entry, e.TableEntry) for entry in entries):
            return False
        return any(one.automatic and isinstance(one.entry, e.Holds) for one in map(self.record, self.undone))

    def pop(self) -> list[Spot]:
        """Forgets a step that was refused or only tried. Returns the spots where something changed."""
        step = self.steps.pop()
        self._redoable.pop()
        if not isinstance(step, e.Redo) and self.tokens.get(step.token) == len(self.steps):
            del self.tokens[step.token]
        if self.rewinds[-1:] == [len(self.steps)]:
            self.rewinds.pop()
        if isinstance(step, e.Record):
            if self._renumberings[-1:] == [step.number]:
                self._renumberings.pop()
            changed = self._count_against(step.strikes, -1)
            self._count_against([step.number], 1)
            del self._strikes[step.number], self.records[-1]
            return [*(self._spots[number - 1] for number in changed), self._spots.pop()]
        redone = self._redoable[-1]
        if isinstance(step, e.Undo):
            changed = self._undo(step, -1)
            del self.seeds[len(self.seeds) - bool(step.seed) :]
        else:
            assert redone is not None
            changed = self._undo(redone.undo, 1)
        return [self._spots[number - 1] for number in changed]

    def _as_replayed(self, record: e.Record) -> e.Record:
        delayed = self.delays.get(record.number) and isinstance(record.entry, e.TableEntry)
        return record._replace(waits=True) if delayed else record

    def _add(self, record: e.Record) -> list[int]:
        number = record.number
        path: Path = (number, _LAST)
        if record.place != number:
            anchor = self.spot(self.record(record.place))[0]
            path = anchor[:-1] + path if record.before else anchor
        if record.correction and isinstance(record.entry, e.Drop | e.Skip):
            self._renumberings.append(number)
        self.records.append(record)
        self._spots.append((path, number))
        self._numbers.append(number)
        if record.place == number:
            self._order.append(self._spots[-1])
        else:
            insort(self._order, self._spots[-1])
        return [number, *self._count_against(record.strikes, 1)] if record.strikes else [number]

    def _undo(self, undo: e.Undo, sign: int) -> list[int]:
        changed = []
        for record in map(self.record, undo.numbers):
            (self.undone.add if sign > 0 else self.undone.discard)(record.number)
            changed += self._count_against([record.number], sign)
            changed += self._count_against(record.strikes, -sign)
            if isinstance(record.entry, e.Settle) and not record.strikes:
                spot = self.spot(record)
                for later in self._spots[record.number :]:
                    if later > spot:
                        self.delays[later[1]] += sign
        return changed

    def _count_against(self, numbers: Iterable[int], sign: int) -> list[int]:
        changed = []
        for number in numbers:
            stood, spot = self.stands(number), self.spot(self.record(number))
            self._strikes[number] += sign
            if stood == self.stands(number):
                continue
            changed.append(number)
            if stood:
                del self._order[bisect_left(self._order, spot)]
                del self._numbers[bisect_left(self._numbers, number)]
            else:
                insort(self._order, spot)
                insort(self._numbers, number)
        return changed
