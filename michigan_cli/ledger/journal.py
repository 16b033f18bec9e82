"""The night's list of steps. It only grows: an undo or a correction is one more step."""

from collections.abc import Iterable

from michigan_cli.game import entries as e


class Journal:
    def __init__(self, steps: Iterable[e.Step]) -> None:
        self.steps: list[e.Step] = []
        self.records: list[e.Record] = []  # record N is at index N - 1
        self.undone: set[int] = set()
        self.redoable: list[e.Undo] = []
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

    def append(self, step: e.Step) -> None:
        self.steps.append(step)
        if isinstance(step, e.Record):
            self.records.append(step)
            self.redoable.clear()
        elif isinstance(step, e.Undo):
            self.undone.update(step.numbers)
            self.redoable.append(step)
        else:
            self.undone.difference_update(self.redoable.pop().numbers)

    def struck_by(self) -> dict[int, int]:
        """For each record that a later one replaced or struck, the number of that later one."""
        return {
            number: record.number
            for record in self.records
            if record.strikes and record.number not in self.undone
            for number in record.strikes
        }

    def struck(self) -> set[int]:
        return self.undone | self.struck_by().keys()

    def standing(self) -> list[e.Record]:
        """The records after `new` that count, in the order of replay."""
        struck = self.struck()
        records = [record for record in self.records[1:] if record.number not in struck]
        # An entry added to a settled hand shares the place of its `settle`, and goes before it.
        records.sort(key=lambda record: (record.place, type(record.entry) is e.Settle))
        return records

    def with_steps(self, steps: Iterable[e.Step]) -> "Journal":
        return Journal([*self.steps, *steps])
