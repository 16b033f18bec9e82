"""The steps of a year, and a year of them from a seed.

A step is a plain value that prints as Python. It has its own `luck`, and does nothing where it cannot apply.
So any steps can be left out, and those that remain can be pasted into a test.
"""

from dataclasses import dataclass, fields
from random import Random

FAMILY = ("Mum", "Dad", "Gran", "Sue", "Joe", "Kate", "Ben", "Zoë", "Jack", "Ann", "Li", "Omar")
GAMES = ("michigan", "newmarket", "british", "tripoley", "michigan-rummy", "rummoli")
CHIP_VALUES = ("$0.05", "$0.10", "$0.25", "$1.00", "€0.10")
LASTING_SLIPS = ("late pot", "wrong name", "wrong count")  # until someone remembers
SLIPS = (*LASTING_SLIPS, *LASTING_SLIPS, "garbled", "twice", "undone", "misdeal", "fine", "killed", "")
WAYS_TO_PAY = ("owes", "in part", "through the host", "an old list", "on both laptops", "killed")
CHORES = (
    *("rename", "revalue", "edit", "delete", "restore", "drop"),
    *("old backup", "old file", "conflict copy", "new laptop"),
)


@dataclass(frozen=True, repr=False)
class Step:
    luck: int

    def __repr__(self):
        given = [one.name for one in fields(self)[1:] if getattr(self, one.name) != one.default]
        arguments = [str(self.luck), *(f"{name}={getattr(self, name)!r}" for name in given)]
        return f"{type(self).__name__}({', '.join(arguments)})"


step = dataclass(frozen=True, repr=False)


@step
class Evening(Step):
    """A week passes, and a night begins."""

    who: str  # clockwise
    by: str = "shell"  # or "table", or "phones"
    game: str = ""  # as last time if empty, and then with last time's chip value and computers
    value: str = "$0.25"
    computers: int = 0
    carry: bool = False
    as_last_time: bool = False  # it begins with last time's people, who then leave and join
    on_the_spare: bool = False  # the second laptop


@step
class Hand(Step):
    slip: str = ""


@step
class Arrives(Step):
    who: str


@step
class Leaves(Step):
    who: str
    pays: bool = False


@step
class Remember(Step):
    """Someone recalls a slip of this night or an earlier one, and it is put right."""


@step
class FlatBattery(Step):
    """The night goes on on the other laptop."""


@step
class End(Step):
    """Without it, nobody ends the night."""


@step
class EndTheStaleCopy(Step):
    """The laptop with the flat battery is opened again, and `end` is typed there."""


@step
class Pay(Step):
    how: str = "owes"


@step
class Copy(Step):
    """One laptop's backup goes to the other."""

    to_the_spare: bool = False
    killed: bool = False


@step
class Chore(Step):
    what: str
    undone: bool = False  # where it changes something


def a_year(seed, weeks=52):
    chance = Random(seed)
    family = chance.sample(FAMILY, 4 + seed % 9)
    return [one for week in range(weeks) for one in _a_week(chance, family, is_first=not week)]


def _a_week(chance, family, is_first):
    def luck():
        return chance.randrange(1000)

    def one_in(times):
        return chance.randrange(times) == 0

    who = chance.sample(family, chance.randint(2, min(len(family), 9 if one_in(6) else 5)))
    options = {"by": chance.choice(["shell", "table", "phones"]), "on_the_spare": one_in(10)}
    if is_first or one_in(3):
        options |= {"game": chance.choice(GAMES), "value": chance.choice(CHIP_VALUES)}
        options["computers"] = chance.randint(1, 2) if len(who) < 4 and one_in(2) else 0
    else:
        options |= {"carry": not one_in(3), "as_last_time": one_in(3)}
    yield Evening(luck(), " ".join(who), **options)

    has_moved = False
    for number in range(chance.choice([1, 1, 2, 2, 3])):
        if number and one_in(4):
            yield Arrives(luck(), chance.choice(family))
        if number and one_in(4):
            yield Leaves(luck(), chance.choice(who), pays=one_in(2))
        if number and not has_moved and (has_moved := one_in(8)):
            yield FlatBattery(luck())
        yield Hand(luck(), slip := chance.choice(SLIPS))
        if one_in(2 if slip in LASTING_SLIPS else 4):
            yield Remember(luck())
    if not one_in(6):
        yield End(luck())
        if options["by"] == "phones" or one_in(2):
            yield Pay(luck(), "tonight")
    if has_moved and not one_in(4):
        yield EndTheStaleCopy(luck())

    between = [
        Remember(luck()),
        Pay(luck(), chance.choice(WAYS_TO_PAY)),
        Pay(luck(), chance.choice(WAYS_TO_PAY)),
        Chore(luck(), chance.choice(CHORES), undone=one_in(4)),
    ]
    yield from (one for one in chance.sample(between, len(between)) if one_in(3))
    if one_in(10):
        yield Copy(luck(), to_the_spare=one_in(2), killed=one_in(2))
