"""Two copies of one night: whether one holds all that the other holds.

Every step has the moment when it was made, and the moment serves as its name. A copy's *past* is the moments
of its steps, undos too, and of the copies that it was made from. Whoever has a copy's last moment in their
past went on from that copy, so they hold all of it, whichever was touched last.

    both   new at 1, settle at 2
    A      settle at 3, end at 5       past 1 2 3 5
    B      end at 7                    past 1 2 7

B was touched last, but it lacks 5 and A lacks 7. So neither wins, and the user chooses. The chosen copy then
takes the other's past as well, and a moment of its own, so that no laptop asks again.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.renamings import rename_in
from michigan_cli.club.results import NightResult, progress, result_of
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import spelling
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import private_records
from michigan_cli.night.stored import with_start
from michigan_cli.notation.night_file import entry_lines
from michigan_cli.store.clock import now

# What was played before times were kept gets a made-up moment below this one, which is in 1978.
_FIRST_REAL_MOMENT = 2**48
_MOST_LOOKS_BACK = 20


class Copy(NamedTuple):
    """A second file of one night, which does not count."""

    night: NightResult
    of: NightResult
    undecided: bool  # it has something of its own, so the user has yet to choose between the two


class Lineage:
    """A copy of a night, with the steps that it has been through."""

    def __init__(self, ledger: Ledger, result: NightResult) -> None:
        self.ledger, self.result = ledger, result

    @cached_property
    def past(self) -> set[int]:
        """The moments of all its steps, but for renamings in every night, which the cash book carries."""
        journal = self.ledger.journal
        origin, steps = journal.new.origin, islice(journal.steps_with_records(), 1, None)
        own = (step.at for step, records in steps if not records[0].renames_everywhere)
        past = {*(origin.past or origin.version), *own}
        if not (origin.past or any(origin.version)):
            past.add(self._untimed_start())
        return past - {0}

    def _untimed_start(self) -> int:
        first, *rest = self.ledger.journal.steps
        untimed = Ledger(with_start([first, *takewhile(lambda step: not step.at, rest)], origin=e.Origin()))
        return int(result_of(untimed).likeness, 16) % _FIRST_REAL_MOMENT

    @property
    def _last_play(self) -> int:
        """The moment of its last step that could change a result."""
        return self.result.origin.version.changed or min(self.past)

    def holds(self, other: "Lineage") -> bool:
        """Whether it lacks nothing of the other: no play, and no new name for a seat."""
        if not self.holds_play_of(other):
            return False
        return max(other.past) in self.past or not any(self.names_that_differ(other))

    def descends_from(self, other: "Lineage") -> bool:
        """Whether it has been through all the other's steps, and more."""
        return max(other.past) in self.past and max(self.past) not in other.past

    def holds_play_of(self, other: "Lineage") -> bool:
        """Whether it lacks nothing of the other but, at most, a new name for a seat."""
        return other._last_play in self.past or self.says_the_same_as(other) or self._went_on_from(other)

    def names_that_differ(self, other: "Lineage") -> Iterator[tuple[str, str, bool]]:
        """Each such seat's name here and there, and whether the other gave it that name in place of this."""
        for own in self.result.shares:
            if (theirs := other.result.share_in(own.chair)) and theirs.name != own.name:
                is_newer = (
                    spelling(own.name) in map(spelling, theirs.former) and theirs.name not in own.former
                )
                yield own.name, theirs.name, is_newer

    def says_the_same_as(self, other: "Lineage") -> bool:
        """Whether both have the same facts and entries, as when both laptops typed `end`."""
        return self._facts == other._facts and self._play == other._play

    @cached_property
    def _facts(self) -> tuple[object, ...]:
        value = self.result.chip_value
        return *_start(self.ledger), self.result.date, value and value.amount, value and value.currency_key

    @cached_property
    def _play(self) -> list[str]:
        return entry_lines(self.ledger, renames=False)

    def _went_on_from(self, other: "Lineage") -> bool:
        """Whether the other is this one as it once stood, and not by an undo.

        It is for a copy from before this one's past begins, as a night file and an earlier release leave
        it. Only the entries can tell then.
        """
        begins = min((moment for moment in self.past if moment >= _FIRST_REAL_MOMENT), default=None)
        if begins is not None and other._last_play >= begins:
            return False
        if self._facts != other._facts or other._ends_in_a_correction():
            return False
        return any(play[: len(other._play)] == other._play for play in self._plays_so_far())

    def _ends_in_a_correction(self) -> bool:
        """Whether its last step took something back, new names and facts aside."""
        aside = e.Rename, e.SetFacts, e.Paid
        steps = self.ledger.journal.steps_with_records()
        of_play = [step for step, records in steps if not isinstance(records[0].entry, aside)]
        return _takes_back(of_play[-1])

    def _plays_so_far(self) -> Iterator[list[str]]:
        """The night's entry lines as it stands, and as it stood before each of its last corrections."""
        yield self._play
        steps = self.ledger.journal.steps
        corrections = [place for place, step in enumerate(steps) if _takes_back(step)]
        for place in corrections[-_MOST_LOOKS_BACK:]:
            yield entry_lines(Ledger(steps[:place]), renames=False)

    def origin_in_a_file(self) -> e.Origin:
        """Its origin, for a backup.

        An unfinished card-by-card hand is not in the file, so it is not in its past.
        """
        past = self.past - {record.at for record in private_records(self.ledger.state)} or self.past
        changed, touched = self.result.origin.version
        if changed and changed not in past:
            changed = max(past)
        return self.result.origin._replace(
            version=e.Version(changed, touched),
            past=tuple(sorted(past)),
            played=self.result.origin.played or e.LONG_AGO,
        )

    def holding_too(self, others: Collection["Lineage"], is_a_choice: bool) -> list[e.Step]:
        """Its steps, as a copy that holds the others too. A choice is a change of its own."""
        every = [self, *others]
        past = {moment for copy in every for moment in copy.past}
        version = max(copy.result.origin.version for copy in every)
        if is_a_choice:
            at = now(max([*past, *(copy.result.origin.version.touched for copy in every)]))
            past, version = past | {at}, e.Version(at, at)
        origin = self.ledger.journal.new.origin._replace(
            version=version,
            past=tuple(sorted(past)),
            had_ended=any(copy.result.origin.had_ended for copy in every),
            endings=self.result.origin.endings,
            played=max(copy.result.origin.played for copy in every),
            may_lapse=all(copy.result.origin.may_lapse for copy in every),
        )
        return with_start(self.ledger.journal.steps, origin=origin)


class Verdict(NamedTuple):
    """What becomes of a stored night when another copy of it comes in."""

    steps: Sequence[e.Step]  # to be stored in its place; none if it stays as it is
    replaces: bool  # they are another version, so the stored one goes to the bin
    by_choice: bool = False


def meet(ours: Lineage, theirs: Lineage, takes_theirs: bool | None) -> Verdict | None:
    """Which of two copies is to be stored. None if each has something of its own, and nobody has chosen."""
    are_alike = ours.says_the_same_as(theirs) and not any(ours.names_that_differ(theirs))
    if takes_theirs is not None and not are_alike:
        winner, loser = (theirs, ours) if takes_theirs else (ours, theirs)
        return Verdict(winner.holding_too([loser], is_a_choice=True), takes_theirs, by_choice=True)
    if are_alike:
        # It takes note of the other's steps, or the next change to either would need a choice.
        is_news = max(theirs.past) not in ours.past and theirs.result.origin.version.changed
        return Verdict(ours.holding_too([theirs], is_a_choice=False) if is_news else (), False)
    lacks_nothing = ours.holds(theirs)
    # Copies from before times were kept may hold each other, and then the longer wins.
    if theirs.holds(ours) and (not lacks_nothing or leads_to(ours.ledger, theirs.ledger)):
        return Verdict(theirs.holding_too([ours], is_a_choice=False), True)
    if lacks_nothing:
        return Verdict((), False)
    joined = _with_names_of(ours, theirs) or _with_names_of(theirs, ours)
    return Verdict(joined, True) if joined else None


def _with_names_of(copy: Lineage, other: Lineage) -> list[e.Step]:
    """The copy with the other's new names, if those are all that it lacks."""
    names = list(copy.names_that_differ(other))
    if not copy.holds_play_of(other) or not all(is_newer for _, _, is_newer in names):
        return []
    ledger = Ledger(copy.ledger.journal.steps)
    try:
        for old, name, _ in names:
            rename_in(ledger, old, name)
    except Refusal:
        return []
    return Lineage(ledger, result_of(ledger)).holding_too([other], is_a_choice=True)


def the_one_that_counts(copies: dict[Path, Lineage]) -> tuple[Path, list[Path]]:
    """The file of a night that counts, then those that it does not hold. Until a choice, most hands count."""

    def lacked_by(path: Path) -> list[Path]:
        return [other for other in copies if other != path and not copies[path].holds(copies[other])]

    lacking = {path: lacked_by(path) for path in copies}

    def rank(path: Path) -> tuple[object, ...]:
        night = copies[path].result
        return -len(lacking[path]), night.hands if lacking[path] else 0, progress(night)

    best = max(copies, key=rank)
    return best, lacking[best]


def leads_to(early: Ledger, late: Ledger) -> bool:
    """Whether the one is the other as it once stood, payments aside."""
    lines = entry_lines(early)
    return _start(early) == _start(late) and lines == entry_lines(late)[: len(lines)]


def _start(ledger: Ledger) -> Sequence[object]:
    new = ledger.state.new
    return new.people, new.rules, new.chips, new.dealer


def _takes_back(step: e.Step) -> bool:
    return isinstance(step, e.Undo) or (isinstance(step, e.Record) and bool(step.strikes or step.correction))
