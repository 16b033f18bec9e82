"""Two laptops keep one club and swap backups and conflict copies at random, beside a plain model of each.

The model knows which steps each copy of a night has been through, and what real wallets hold.
"""

import shutil
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count
from random import Random

import pytest

from tests.support.nights import rest_slow

PEOPLE = ["Ann", "Ben", "Cy", "Di"]
STEPS = "begin hand hand end end fix adjust drop rename delete pay pay hand_all pay_all pay_on_both"
SWAPS = "backup backup conflict_copies old_backup"


@dataclass(frozen=True)
class Night:
    seats: tuple
    value: Decimal
    hands: tuple = ()  # the cards left, by seat
    adjustments: tuple = ()  # who gives whom a chip
    ended: bool = False
    steps: frozenset = field(default=frozenset(), compare=False)

    def money(self):
        chips = Counter()
        for left in self.hands:
            for seat, cards in zip(self.seats, left, strict=True):
                chips[seat] += -cards or sum(left)
        for giver, taker in self.adjustments:
            chips.update({giver: -1, taker: 1})
        return {who: won * self.value for who, won in chips.items()}


@dataclass
class Laptop:
    folder: str
    nights: dict = field(default_factory=dict)
    payments: dict = field(default_factory=dict)  # payer, payee and money, by a number of the model's
    names: dict = field(default_factory=lambda: {who: (0, who) for who in PEOPLE})  # each with its age

    def name(self, who):
        return self.names[who][1]

    def person(self, name):
        return next(who for who in PEOPLE if self.name(who) == name)

    def unpaid(self):
        """What each has won and does not have in their wallet."""
        left = Counter()
        for night in self.nights.values():
            left.update(night.money() if night.ended else {})
        for payer, payee, money in self.payments.values():
            left.update({payer: money, payee: -money})
        return {self.name(who): money for who, money in left.items() if money}


def balances(payments):
    left = Counter()
    for one in payments:
        left.update({one["to"]: Decimal(one["money"]), one["from"]: -Decimal(one["money"])})
    return {name: money for name, money in left.items() if money}


class Family:
    def __init__(self, michigan, monkeypatch, seed):
        self.michigan, self.monkeypatch, self.chance = michigan, monkeypatch, Random(seed)
        self.here, self.there = Laptop("a"), Laptop("b")
        self.numbers, self.backups = count(1), []
        self.change_over()

    def home(self, laptop):
        return self.michigan.home / laptop.folder

    def change_over(self):
        self.here, self.there = self.there, self.here
        self.monkeypatch.setenv("MICHIGAN_HOME", str(self.home(self.here)))

    def answers(self):
        return self.michigan.json("owes"), self.michigan.json("season")

    def check(self):
        owes, season = self.answers()
        assert balances(owes["payments"]) == self.here.unpaid()
        hands = Counter()
        for night in self.here.nights.values():
            hands.update({self.here.name(who): len(night.hands) for who in night.seats})
        assert {one["name"]: one["hands"] for one in season["players"] if one["hands"]} == +hands

    def command(self, *words, may_undo=True):
        """Now and then it is taken back, and mostly done again. Returns whether it stands."""
        if not (may_undo and self.chance.random() < 0.35):
            self.michigan(words)
            return True
        before = self.answers()
        self.michigan(words)
        after = self.answers()
        self.michigan("undo")
        assert self.answers() == before, words
        if self.chance.random() < 0.3:
            return False
        self.michigan("redo")
        assert self.answers() == after, words
        return True

    # Nights

    def begin(self):
        seats = tuple(self.chance.sample(PEOPLE, self.chance.randint(2, 4)))
        name, value = f"n{next(self.numbers)}", Decimal(self.chance.choice(["0.25", "1"]))
        options = f"--name {name} --chip-value {value} --set ante=0 --set dealer-ante=0"
        self.michigan(f"new {' '.join(map(self.here.name, seats))} {options}")
        self.here.nights[name] = Night(seats, value, steps=frozenset([name]))
        self.hand(name)

    def some_night(self, fits=lambda night: True):
        names = [name for name, night in sorted(self.here.nights.items()) if fits(night)]
        return self.chance.choice(names[-3:]) if names else None

    def enter(self, name, words, may_undo=True, **changes):
        night = self.here.nights[name]
        stands = self.command(*words, "--night", name, may_undo=may_undo)
        steps = night.steps | {next(self.numbers)}  # an entry that was taken back is a step too
        self.here.nights[name] = replace(night, steps=steps, **(changes if stands else {}))

    def hand(self, name=None):
        if name := name or self.some_night(lambda night: not night.ended):
            night = self.here.nights[name]
            left = [0, *(self.chance.randint(1, 8) for _ in night.seats[1:])]
            self.chance.shuffle(left)
            self.enter(name, ["settle", *left], hands=(*night.hands, tuple(left)))

    def end(self, name=None):
        if which := name or self.some_night(lambda night: not night.ended):
            self.enter(which, ["end"], may_undo=name is None, ended=True)

    def fix(self):
        if name := self.some_night(lambda night: night.hands):
            night = self.here.nights[name]
            first, *rest = night.hands
            seat = first.index(max(first))
            fixed = (*first[:seat], first[seat] % 8 + 1, *first[seat + 1 :])
            words = ["fix", 1, f"{self.here.name(night.seats[seat])}={fixed[seat]}"]
            self.enter(name, words, hands=(fixed, *rest))

    def drop(self):
        if name := self.some_night(lambda night: night.hands[1:]):
            hands = self.here.nights[name].hands
            self.enter(name, ["drop", len(hands)], hands=hands[:-1])

    def adjust(self):
        if name := self.some_night():
            night = self.here.nights[name]
            pair = tuple(self.chance.sample(night.seats, 2))
            words = ["adjust", f"{self.here.name(pair[0])}=-1", f"{self.here.name(pair[1])}=1"]
            self.enter(name, words, adjustments=(*night.adjustments, pair))

    def rename(self):
        """Nobody is given two new names at once, one on each laptop."""
        name = self.some_night()
        who = name and self.chance.choice(self.here.nights[name].seats)
        if who and self.here.names[who] >= self.there.names[who]:
            new = f"{who}{(number := next(self.numbers))}"
            if self.command("rename", self.here.name(who), new, "--everywhere"):
                self.here.names[who] = number, new

    def delete(self):
        if name := self.some_night(lambda night: night.ended):
            night, backup = self.here.nights[name], self.back_up()
            if self.command("delete", name, "--payments", "keep"):
                del self.here.nights[name]
                assert f"restore {name}" in self.michigan(["import", backup]).text
                self.check()
                if not self.command("restore", name):
                    self.michigan(["restore", name])
                self.here.nights[name] = night

    # Payments, by whichever list was shown

    def some_list(self):
        name = self.some_night(lambda night: night.ended) if self.chance.random() < 0.6 else None
        return name, self.michigan.json(f"report --night {name}" if name else "owes")["payments"]

    def real(self, line):
        return self.here.person(line["from"]), self.here.person(line["to"]), Decimal(line["money"])

    def is_made_already(self, lines):
        """People know what they have paid, even if this laptop does not."""
        unknown = [paid for key, paid in self.there.payments.items() if key not in self.here.payments]
        return any(self.real(line) in unknown for line in lines)

    def record(self, lines, *words):
        if lines and not self.is_made_already(lines) and self.command("paid", *words):
            self.here.payments |= {next(self.numbers): self.real(line) for line in lines}

    def pay(self):
        """They work down a list as it was shown, from anywhere in it."""
        _, lines = self.some_list()
        for line in self.chance.sample(lines, self.chance.randint(0, len(lines))):
            self.record([line], line["from"], line["to"], line["money"])

    def hand_all(self):
        owing = sorted((name, -money) for name, money in self.here.unpaid().items() if money < 0)
        if owing:
            payer, money = self.chance.choice(owing)
            players = {self.here.name(who) for night in self.here.nights.values() for who in night.seats}
            line = {
                "from": payer,
                "to": self.chance.choice(sorted(players - {payer})),
                "money": f"{money:.2f}",
            }
            if self.real(line) not in self.here.payments.values():  # which would be taken for one typed twice
                self.record([line], *line.values())

    def pay_all(self):
        name, lines = self.some_list()
        self.record(lines, "--all", *(["--night", name] if name else []))

    def pay_on_both(self):
        """One payment, which is all that its payer lost that night, is recorded on each laptop."""
        self.bring_level()
        name, lines = self.some_list()
        for line in lines if name else ():
            payer, _, money = paid = self.real(line)
            is_all = money == -self.here.nights[name].money().get(payer, 0)
            if (
                is_all
                and sum(one["from"] == line["from"] for one in lines) == 1
                and not self.has_received(payer)
            ):
                key = next(self.numbers)
                for _ in range(2):
                    self.michigan(["paid", line["from"], line["to"], line["money"], "--night", name])
                    self.here.payments[key] = paid
                    self.change_over()
                self.chance.choice([self.backup, self.conflict_copies])()
                return self.bring_level()
        return None

    def has_received(self, who):
        return any(payee == who for _, payee, _ in self.here.payments.values())

    # From the other laptop to this one

    def back_up(self):
        path = f"{next(self.numbers)}.zip"
        self.michigan(["export", "--all", "-o", path])
        return path

    def forks(self, other):
        """The nights of which each laptop has a step that the other lacks, and which now differ."""
        return [
            name
            for name, theirs in other.nights.items()
            if (ours := self.here.nights.get(name))
            and not (ours.steps >= theirs.steps or theirs.steps >= ours.steps)
            and ours != theirs
        ]

    def take_over(self, other, takes):
        """`takes` has the choice for each night that was asked about."""
        here = self.here
        for name, theirs in other.nights.items():
            ours = here.nights.get(name, theirs)
            winner = theirs if takes.get(name, theirs.steps >= ours.steps) else ours
            choice = {next(self.numbers)} if name in takes else set()
            here.nights[name] = replace(winner, steps=ours.steps | theirs.steps | choice)
        here.payments |= other.payments
        here.names = {who: max(here.names[who], other.names[who]) for who in PEOPLE}

    def choices(self, other, asked):
        """A laptop may ask where the model would not, since equal results need not be equal entries."""
        assert set(self.forks(other)) <= set(asked)
        takes = {}
        for name in asked:
            ours, theirs = self.here.nights[name], other.nights[name]
            takes[name] = theirs.ended if ours.ended != theirs.ended else self.chance.random() < 0.5
        return takes

    def bring_in(self, path, other):
        reply = self.michigan.run(["import", path])
        asked = [name for name in other.nights if f"--keep {name} " in reply.text.replace(".", " ")]
        assert reply.code == bool(asked), reply.err
        takes = self.choices(other, asked)
        options = [word for name in asked for word in ("--replace" if takes[name] else "--keep", name)]
        if not asked or self.command("import", path, *options):
            self.take_over(other, takes)
            assert set(asked) <= {night["name"] for night in self.michigan.json("nights --deleted")}
            return True
        return False

    def backup(self):
        if not self.there.nights:
            return
        self.change_over()
        self.backups.append((self.back_up(), deepcopy(self.here)))
        self.change_over()
        while not self.bring_in(*self.backups[-1]):
            self.check()

    def old_backup(self):
        if self.backups:
            self.bring_in(*self.chance.choice(self.backups))

    def conflict_copies(self):
        source, target = self.home(self.there), self.home(self.here)
        for path in [*source.glob("nights/*.json"), *source.glob("payments*.json")]:
            place = target / path.relative_to(source)
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(
                path, place.with_stem(f"{path.stem} ({next(self.numbers)})") if place.exists() else place
            )
        copies = [night for night in self.michigan.json("nights") if night["copy_of"]]
        pairs = {min(pair := (one["name"], one["copy_of"]), key=len): max(pair, key=len) for one in copies}
        asked = [min(one["name"], one["copy_of"], key=len) for one in copies if one.get("undecided")]
        takes = self.choices(self.there, asked)
        for one in copies:
            name = min(one["name"], one["copy_of"], key=len)
            spare = one["name"] if name not in takes else name if takes[name] else pairs[name]
            while not self.command("delete", spare):
                pass
        self.take_over(self.there, takes)

    def bring_level(self):
        for _ in range(2):
            self.backup()
            self.change_over()


def play(michigan, monkeypatch, seed, length):
    family = Family(michigan, monkeypatch, seed)
    family.begin()
    family.end()
    for step in family.chance.choices([*STEPS.split(), *SWAPS.split(), *["change_over"] * 5], k=length):
        getattr(family, step)()
        family.check()
    family.bring_level()
    for name in [name for name, night in family.here.nights.items() if not night.ended]:
        family.end(name)
    while lines := michigan.json("owes")["payments"]:
        family.record(lines[:1], lines[0]["from"], lines[0]["to"], lines[0]["money"])
    family.bring_level()
    for _ in range(2):
        assert family.here.unpaid() == {}
        family.check()
        family.change_over()


@pytest.mark.parametrize("seed", rest_slow(range(10), 10))
def test_nothing_is_lost_or_counted_twice_and_every_wallet_ends_with_its_winnings(
    michigan, monkeypatch, seed
):
    play(michigan, monkeypatch, seed, length=45)
