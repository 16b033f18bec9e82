"""A club goes through random weeks, beside a plain model of what was won and what real wallets hold."""

import re
import shutil
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from tests.support.nights import rest_slow

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
VALUES = [Decimal(text) for text in ("0.10", "0.25", "1", "2")]


@dataclass(frozen=True)
class Played:
    chips: dict  # by person, who is a number
    value: Decimal
    sign: str


class Model:
    """A step is taken over only if the program does not refuse it."""

    def __init__(self, michigan, seed):
        self.michigan, self.chance = michigan, Random(seed)
        self.names = dict(enumerate(NAMES[:4]))
        self.nights, self.binned = {}, {}
        self.wallets = []  # each payment: payer, payee, sign, money, and the night that its answer named
        self.dropped = set()
        self.made = 0

    def did(self, *words):
        self.reply = self.michigan.run(words)
        assert self.reply.code in (0, 1), self.reply.err
        return self.reply.code == 0

    def some_night(self):
        return self.chance.choice(sorted(self.nights))

    def play(self):
        people = self.chance.sample(sorted(self.names), self.chance.randint(2, 4))
        chips = [self.chance.randint(1, 9) * self.chance.choice((1, -1)) for _ in people[1:]]
        night = Played(
            dict(zip(people, [-sum(chips), *chips], strict=True)),
            self.chance.choice(VALUES),
            self.chance.choice("$$€"),
        )
        self.made += 1
        name = f"n{self.made}"
        assert self.did(
            "new", *map(self.names.get, people), "--name", name, "--chip-value", f"{night.sign}{night.value}"
        )
        assert self.did("adjust", *(f"{self.names[who]}={won}" for who, won in night.chips.items()))
        assert self.did("end")
        self.nights[name] = night

    def pay(self, listed=None, part=None):
        options = ["--night", self.some_night()] if not listed and self.chance.random() < 0.5 else []
        due = listed or self.michigan.json(["report", *options] if options else "owes")["payments"]
        if not due:
            return
        one = self.chance.choice(due)
        sign = one.get("currency") or self.nights[options[1]].sign
        money = part or self.chance.choice(
            [Decimal(one["money"]), min(Decimal(one["money"]), Decimal("0.07"))]
        )
        assert self.did("paid", one["from"], one["to"], f"{sign}{money}", *options), self.reply.err
        who = {name: person for person, name in self.names.items()}
        night = re.search(r", for (n\d+)\.", self.reply.text)
        self.wallets.append((who[one["from"]], who[one["to"]], sign, money, night and night[1]))
        if not listed and self.chance.random() < 0.2:
            assert self.did("undo")
            self.wallets.pop()

    def rename(self):
        person = self.chance.choice(sorted(self.names))
        name = self.chance.choice([name for name in NAMES if name not in self.names.values()])
        if self.did("rename", self.names[person], name, "--everywhere"):
            if self.chance.random() < 0.3:
                assert self.did("undo")
            else:
                self.names[person] = name

    def revalue(self):
        name, value = self.some_night(), self.chance.choice(VALUES)
        sign = self.chance.choice(["", "", "€"])
        assert self.did("set", f"chip-value={sign}{value}", "--night", name)
        if self.chance.random() < 0.3:
            assert self.did("undo", "--night", name)
        else:
            self.nights[name] = replace(self.nights[name], value=value, sign=sign or self.nights[name].sign)

    def delete(self):
        name, choice = self.some_night(), self.chance.choice(["keep", "keep", "drop"])
        if choice == "drop" and any(night is None for *_, night in self.wallets):
            return  # the model does not know which nights such a payment rests on
        if len(self.nights) > 1 and self.did("delete", name, "--payments", choice):
            self.binned[name] = self.nights.pop(name)
            self.dropped |= {name} if choice == "drop" else set()

    def restore(self):
        if self.binned:
            name = self.chance.choice(sorted(self.binned))
            assert self.did("restore", name)
            self.nights[name] = self.binned.pop(name)
            self.dropped.discard(name)

    def edit(self):
        name = self.some_night()
        assert self.did("export", "-o", f"{name}.txt", "--night", name)
        self.pay()
        one, other = list(self.nights[name].chips)[:2]
        with Path(f"{name}.txt").open("a", encoding="utf-8") as file:
            file.write(f"adjust {self.names[one]}=1 {self.names[other]}=-1\n")
        assert not self.did("import", f"{name}.txt") and "--replace" in self.reply.err
        assert self.did("import", f"{name}.txt", "--replace", name), self.reply.err
        if self.chance.random() < 0.3:
            assert self.did("restore", name)
        else:
            chips = Counter(self.nights[name].chips)
            chips.update({one: 1, other: -1})
            self.nights[name] = replace(self.nights[name], chips=dict(chips))

    def export(self):
        name = self.some_night()
        assert self.did("export", "-o", f"kept-{name}.txt", "--night", name)

    def import_an_old_file(self):
        files = [path for name in sorted(self.nights) if (path := Path(f"kept-{name}.txt")).exists()]
        if files:
            copy = shutil.copy(self.chance.choice(files), "a copy.txt")
            assert self.did("import", copy), self.reply.err

    def conflict_copy(self):
        folder, name = self.michigan.home / "nights", self.some_night()
        copy = Path(shutil.copy(folder / f"{name}.json", folder / f"{name} (conflict).json"))
        self.check()
        assert self.did(
            "adjust",
            *(
                f"{self.names[who]}={chips}"
                for who, chips in zip(self.nights[name].chips, (1, -1), strict=False)
            ),
            "--night",
            name,
        )
        assert self.did("undo", "--night", name)
        self.check()
        copy.unlink()

    def back_up(self):
        assert self.did("export", "--all", "-o", "club.zip"), self.reply.err
        if self.chance.random() < 0.5:
            shutil.rmtree(self.michigan.home)
            self.binned.clear()
        else:
            for step in self.chance.sample([self.pay, self.rename, self.revalue, self.edit], 2):
                step()
        assert self.did("import", "club.zip"), self.reply.err

    def unpaid(self):
        """What each has won and does not have in their wallet."""
        left = Counter()
        for night in self.nights.values():
            left.update({(who, night.sign): chips * night.value for who, chips in night.chips.items()})
        for payer, payee, sign, money, night in self.wallets:
            if night not in self.dropped:
                left.update({(payer, sign): money, (payee, sign): -money})
        return {(self.names[who], sign): money for (who, sign), money in left.items() if money}

    def check(self):
        listed = Counter()
        for one in self.michigan.json("owes")["payments"]:
            money = Decimal(one["money"])
            listed.update({(one["to"], one["currency"]): money, (one["from"], one["currency"]): -money})
        assert dict(listed) == self.unpaid()
        assert self.michigan.json("season")["nights"] == sum(
            any(one.chips.values()) for one in self.nights.values()
        )

    def settle_up(self):
        while due := self.michigan.json("owes")["payments"]:
            self.pay(due[:1], Decimal(due[0]["money"]))
        assert not self.unpaid()


def run(michigan, seed, steps, length=22):
    model = Model(michigan, seed)
    model.play()
    model.play()
    for step in model.chance.choices(steps.split(), k=length):
        getattr(model, step)()
        model.check()
    model.settle_up()


SEEDS = rest_slow(range(4), 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_whoever_follows_owes_ends_with_what_they_won(michigan, seed):
    run(michigan, seed, "play play pay pay pay rename revalue delete restore edit back_up settle_up")


@pytest.mark.parametrize("seed", SEEDS)
def test_each_night_counts_exactly_once(michigan, seed):
    run(
        michigan,
        seed,
        "play export import_an_old_file conflict_copy edit delete restore back_up",
    )
