"""The family, which takes one step after another, with its two laptops and its wallets."""

import asyncio
import os
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from tests.year import chores, steps
from tests.year.laptop import Clock, Laptop
from tests.year.phones import Phones, Room
from tests.year.real_table import BANK, RealTable, changes_by
from tests.year.typist import LISTED, Typist

NO_PHONE = ("Gran", "Li")  # unless they must have one


def nonzero(figures):
    return {key: figure for key, figure in figures.items() if figure}


def check_alike(found, right, complaint):
    wrong = {key: (found.get(key, 0), right.get(key, 0)) for key in {*found, *right}}
    wrong = {key: both for key, both in wrong.items() if both[0] != both[1]}
    assert not wrong, f"{complaint} What is, and what should be: {wrong}"


class Family:
    def __init__(self, folder, patches, runner, log):
        self.runner, self.clock, self.chance = runner, Clock(patches), Random(0)
        patches.setattr(os, "urandom", lambda size: self.chance.randbytes(size))
        self.main, self.spare = Laptop(folder / "main", log), Laptop(folder / "spare", log)
        self.laptop = self.main  # the one in use
        self.nights, self.wallets = [], Counter()  # money by person and currency
        self.front = self._room = self._stale_copy = None
        self.backups, self.kept_on = [], {}  # the laptop on which each night was finished
        self.steps_taken, self._slip = 0, ""

    @property
    def other(self):
        return self.spare if self.laptop is self.main else self.main

    @property
    def table(self):
        """Tonight's, while it is being played."""
        return self.front.table if self.front and not self.front.table.has_ended else None

    def has_a_phone(self, who):
        table = self.nights[-1]
        return who not in NO_PHONE or bool(table.computers) or not set(table.people) - {who, *NO_PHONE}

    def slip_now(self, *kinds):
        """The step's slip, if it is of these kinds and comes at this entry."""
        slip = self._slip if self._slip in kinds and self.chance.random() < 0.6 else ""
        self._slip = "" if slip else self._slip
        return slip

    def take(self, step):
        self.chance.seed(f"{step.luck}")
        self.clock.pass_minutes(7)
        self.steps_taken, self._slip = self.steps_taken + 1, getattr(step, "slip", "")
        match step:
            case steps.Evening():
                self._begin(step)
            case steps.Hand(slip=slip) if self.table:
                self._play_a_hand(slip)
            case steps.Arrives(who=who) if self.table:
                self._arrives(who)
            case steps.Leaves(who=who, pays=pays) if self.table:
                self._leaves(who, pays)
            case steps.Remember():
                self._remember()
            case steps.FlatBattery() if self.table:
                self._go_on_on_the_other_laptop()
            case steps.End() if self.table:
                self._end()
            case steps.Pay(how="tonight"):
                if self.front and not self.table:
                    self._pay_at_the_table()
            case steps.EndTheStaleCopy() if self._stale_copy:
                self._end_the_stale_copy()
            case steps.Pay(how=how) if self.nights:
                self._pay_later(how)
            case steps.Copy(to_the_spare=to_the_spare, killed=killed) if self.nights:
                self.go_home()
                self.copy_to(self.spare if to_the_spare else self.main, killed)
            case steps.Chore(what=what, undone=undone) if self.nights:
                self.catch_up()
                getattr(chores, what.replace(" ", "_"))(self, undone)
                self.check_the_debts()

    # A night

    def _begin(self, evening):
        self.go_home()
        self.clock.next_friday()
        self._stale_copy, self.laptop = None, self.spare if evening.on_the_spare else self.main
        last = None if evening.game else self._last_time()
        if evening.by == "phones" and not self._open_the_room(evening.who.split()[0]):
            last = None
        if last:
            evening = replace(evening, game=last.game, value=last.value, computers=len(last.computers))
        else:
            evening = replace(evening, game=evening.game or "michigan", carry=False, as_last_time=False)
        who = evening.who.split()[: 9 - evening.computers]
        carry = bool(evening.carry and last.pots_left() and last is self.nights[-1])
        named = [] if evening.as_last_time and who[0] in last.people else who
        if evening.by == "phones":
            self._begin_on_the_phones(evening, who, named, carry, last)
        else:
            self._begin_at_the_keyboard(evening, who, named, carry, last)
        self.other.is_behind = True
        table = self.table
        for _ in range(2):  # a table has 2 to 9 seats, so it may take two rounds
            for absent in [one for one in table.people if one not in who]:
                self._leaves(absent, pays=False)
            for newcomer in who:
                self._arrives(newcomer)
        table.put_up_the_carried_pots()
        assert table.carried == (last.pots_left() if carry else {}), "These are not the pots that were left."

    def _last_time(self):
        self.catch_up()
        return next((night for night in reversed(self.nights) if night.hands and not night.is_deleted), None)

    def _open_the_room(self, host):
        """It may have run all week. Returns whether it has a night to go on from."""
        if not (self._room and self._room.laptop is self.laptop and self.chance.random() < 0.5):
            self._room = Room(self, self.laptop)
        self._room.catch_up()
        self._room.switch(host, on=True)
        return not self._room.screen(host).offers("set-up")

    def _sit_down(self, evening, who):
        status = self.laptop.json("status")
        chairs = [player["name"] for player in status["players"]]
        computers = [player["name"] for player in status["players"] if player["computer"]]
        assert len(computers) == evening.computers, "These are not last time's computers."
        table = RealTable(status["night"], evening.game, evening.value, chairs, computers)
        table.here = set(who)
        table.chips.update(stacks := dict.fromkeys(table.people, 100))
        table.bought.update(stacks)
        self.nights.append(table)
        self.kept_on[table.name] = self.laptop
        return table

    def _begin_at_the_keyboard(self, evening, who, named, carry, last):
        if last:
            options = "--carry" if carry else "--again"
        else:
            options = f"--rules {evening.game} --chips 100 --chip-value '{evening.value}' --level steady"
        if named:
            options += f" --computers {evening.computers}"
        answer = self.laptop(f"new {' '.join(named)} {options}")
        table = self._sit_down(evening, who)
        table.follow(answer.text)
        self.front = Typist(self, self.laptop, table, at_the_prompt=evening.by == "table")

    def _begin_on_the_phones(self, evening, who, named, carry, last):
        game = {"game": evening.game, "value": evening.value, "computers": str(evening.computers)}
        for debt in self._room.begin(who[0], named, {} if last else game, carry):
            self._hand_over(*debt)
        table = self._sit_down(evening, who)
        self.front = Phones(self, self._room, table)
        for person in table.people:
            if person in who and (person == who[0] or self.has_a_phone(person)):
                self.front.sit(person)
        self.front.look()

    def _arrives(self, who):
        table = self.table
        if who not in table.seats and len(table.seats) < 9:
            after = self.chance.choice(table.people)
            table.here.add(who)
            self.front.join(who, after)
            table.seat(who, after)

    def _leaves(self, who, pays):
        table, others = self.table, [one for one in self.table.people if one != who]
        keeps_the_night = isinstance(self.front, Typist) or set(others) & set(self._room.phones)
        if who in table.people and len(others) >= 2 and keeps_the_night:
            table.unseat(who)
            offered = self.front.leave(who)
            if pays and offered:
                self._pay_now(offered[0])

    def _play_a_hand(self, slip):
        table, front, before = self.table, self.front, self.table.chips.copy()
        hand = table.ante()
        if table.computers:
            front.play_card_by_card()
            hand.called = Counter(nonzero({pile: table.chips[pile] - before[pile] for pile in table.chips}))
        else:
            table.play_out(hand, self.chance)
            self._enter(hand, slip)
        table.hands.append(hand)
        front.next_hand()
        self._check_the_stacks()

    def _enter(self, hand, slip):
        """The table follows what is entered. A slip stands until someone remembers it."""
        table, front, chance, number = self.table, self.front, self.chance, len(self.table.hands) + 1
        in_a_set = {card for pot in table.labels if "+" in pot for card in pot.split("+")}
        lone_cards = [pot for pot in table.card_pots if len(pot) == 2 and pot not in in_a_set]
        won = [pot for pot in lone_cards if pot in hand.winners]
        pot = chance.choice(won or lone_cards)
        someone = chance.choice([who for who in hand.seats if hand.winners.get(pot) != [who]])
        if slip in ("late pot", "wrong name") and won:
            table.slips.append(("pot", number, pot, hand.winners.pop(pot)[0]))
            if slip == "wrong name" and hand.could_have_won_another(someone):  # or it would be refused
                hand.winners[pot] = [someone]
        if slip == "wrong count" and int(table.rules["per-card"]):
            who = max(hand.left, key=hand.left.get)
            if hand.left[who] > 1:
                table.slips.append(("count", number, who, hand.left[who]))
                hand.left[who] -= 1
        self._stake(hand)
        if slip in ("undone", "misdeal"):
            front.claim(pot, [someone])
            front.take_back(someone) if slip == "undone" else front.misdeal()
            if slip == "misdeal":
                self._stake(hand)
        if hand.sale:
            front.sell(hand.dealer, *hand.sale)
        for pot, winners in hand.winners.items():
            if pot != "kitty":
                front.claim(pot, winners)
        if slip == "fine":
            hand.fine = tuple(chance.sample(hand.seats, 2))
            front.fine(*hand.fine)
        front.settle(hand.left, hand.out)

    def _stake(self, hand):
        for who, pot in hand.stakes.items():
            self.table.hand_over(who, pot, 1)
        if hand.stakes:
            self.front.stake(hand.stakes)

    def _remember(self):
        if self.table:
            table = self.table
        else:
            table = next(
                (night for night in reversed(self.nights) if night.slips and not night.is_deleted), None
            )
        if not (table and table.slips):
            return
        if not self.table:
            self.catch_up()
        what, number, about, right = table.slips.pop(self.chance.randrange(len(table.slips)))
        hand = table.hands[number - 1]
        if what == "pot":
            hand.winners[about] = [right]
        else:
            hand.left[about] = right
        if self.table:
            (self.front.fix_pot if what == "pot" else self.front.fix_count)(number, about, right)
            self._check_the_stacks()
        else:
            self.change(f"fix {number} {about}={right} --night {table.name}")
            self.check_the_debts()

    def _end(self):
        table = self.table
        self.front.end()
        if table.hands:
            gains = {pile: table.chips[pile] - table.bought[pile] for pile in (*table.here, BANK)}
            check_alike(gains, table.finals(), "The real chips are not the final scores.")

    def go_home(self):
        """A night that nobody has ended is over a day later."""
        if not self.front:
            return
        table = self.front.table
        self.front.close()
        self.front = None
        self.clock.pass_minutes(19 * 60)
        players = self.laptop.json(f"report --night {table.name}")["players"]
        payouts = {player["name"]: player["payout"] for player in players}
        check_alike(payouts, table.payouts() if table.hands else {}, "The night's result is wrong.")
        if not self.laptop.is_behind:
            self.check_the_debts()

    def _check_the_stacks(self):
        table, status = self.table, self.laptop.json("status")
        gains = {pile: table.chips[pile] - table.bought[pile] for pile in (*table.here, *table.labels, BANK)}
        check_alike(gains, table.by_the_rules(), "The real chips are not what the rules give.")
        stacks = {
            player["name"]: player["stack"] for player in status["players"] if player["name"] in table.here
        }
        assert stacks == {who: table.chips[who] for who in stacks}, "The real stacks are not the program's."
        assert list(status["pots"].values()) == [table.chips[pot] for pot in table.labels]

    # Two laptops

    def change(self, command):
        self.other.is_behind = True
        return self.laptop(command)

    def catch_up(self):
        """Before anything that rests on all the nights, the laptop in use gets what the other has."""
        self.go_home()
        if self.laptop.is_behind:
            self.copy_to(self.laptop)

    def copy_to(self, laptop, killed=False):
        source = self.main if laptop is self.spare else self.spare
        if not (source.home / "nights").exists():
            return
        self.backups.append(backup := f"backup-{len(self.backups)}.zip")
        source(f"export --all -o {backup}")
        self.take_in(laptop, backup, killed)
        laptop.new_names |= source.new_names
        laptop.is_behind = False

    def take_in(self, laptop, backup, killed=False):
        """Where the program asks which copy of a night is right, the family knows."""
        command = f"import {backup}"
        if killed:
            with laptop.killed(self.chance):
                laptop.run(command)
        while (reply := laptop.run(command)).code:
            asked = re.search(r"add --keep (\S+)\.", reply.text)
            assert asked and self._night(asked[1]).has_two_copies, reply.text
            command += f" --{'keep' if self.kept_on[asked[1]] is laptop else 'replace'} {asked[1]}"

    def _night(self, name):
        return next(night for night in self.nights if night.name == name)

    def _go_on_on_the_other_laptop(self):
        table = self.table
        self.front.close()
        self._stale_copy, self.laptop, self._room = self.laptop, self.other, None
        self.copy_to(self.laptop)
        self.laptop(f"use {table.name}")
        self.other.is_behind, self.kept_on[table.name] = True, self.laptop
        self.front = Typist(self, self.laptop, table, at_the_prompt=True)

    def _end_the_stale_copy(self):
        self.go_home()
        laptop, self._stale_copy, table = self._stale_copy, None, self.nights[-1]
        if laptop.is_behind:
            laptop(f"end --night {table.name}")
            table.has_two_copies = True

    # Money

    def _hand_over(self, payer, payee, money):
        self.wallets.update(changes_by(payer, payee, money))

    def _pay_at_the_table(self):
        for _ in range(self.chance.randint(1, 4)):
            if listed := self.front.tonights_list():
                self._pay_now(self.chance.choice(listed))

    def _pay_now(self, line):
        self._hand_over(*line)
        self.front.record(*line)
        self.other.is_behind = True

    def _owes(self):
        return re.findall(LISTED, self.laptop("owes").out)

    def _pay_later(self, how):
        self.catch_up()
        listed, night = self._owes(), ""
        if how == "an old list":
            night = f"--night {self.chance.choice([one for one in self.nights if not one.is_deleted]).name}"
            listed = re.findall(LISTED, self.laptop(f"report {night}").out)
        if not listed:
            return
        payer, payee, money = self.chance.choice(listed)
        if how == "in part":
            money = f"{money[0]}{max(Decimal(money[1:]) / 3, Decimal('0.01')):.2f}"
        if how == "through the host":
            owed = sum(Decimal(line[2][1:]) for line in listed if line[0] == payer and line[2][0] == money[0])
            payee = self.chance.choice(sorted({who for who, _ in self.won()} - {payer}))
            money = f"{money[0]}{owed}"
        command = f"paid {payer} {payee} '{money}' {night}"
        self._hand_over(payer, payee, money)
        if how == "on both laptops":
            self.copy_to(self.other)
            self.other(command)
            self.laptop.is_behind = True
        if how == "killed":
            with self.laptop.killed(self.chance):
                self.change(command)
        if how != "killed" or self._owes() == listed:
            self.change(command)
        self.check_the_debts()

    def won(self):
        won = Counter()
        for night in self.nights:
            won.update(night.won())
        return won

    def check_the_debts(self, but_for=()):
        """If the list were paid now, each wallet would hold what its owner has won."""
        wallets = self.wallets.copy()
        wallets.subtract(dict(but_for))
        for line in self._owes():
            wallets.update(changes_by(*line))
        check_alike(wallets, self.won(), "The list of debts leaves a wallet wrong.")

    def settle_up(self):
        """On each laptop in turn, until nothing is owed."""
        self.catch_up()
        while listed := self._owes():
            self._hand_over(*listed[0])
            self.change("paid {} {} '{}'".format(*listed[0]))
        check_alike(self.wallets, self.won(), "A wallet does not hold what was won.")
        self.laptop = self.other
        self.catch_up()
        assert not self._owes(), "The other laptop still has debts."
        played = [night for night in self.nights if night.won()]
        for laptop in (self.main, self.spare):
            nights = Counter(
                who
                for night in played
                for who in {who for hand in night.hands for who in hand.seats} - set(night.computers)
            )
            season = [(player["name"], player["nights"]) for player in laptop.json("season")["players"]]
            assert sorted(season) == sorted(nights.items()), (
                "The season counts other nights than were played."
            )


@contextmanager
def a_family(folder, log):
    with pytest.MonkeyPatch.context() as patches, asyncio.Runner() as runner:
        patches.chdir(folder)
        patches.setenv("MICHIGAN_HOME", str(folder))
        patches.setenv("MICHIGAN_DEBUG", "1")
        patches.setenv("COLUMNS", "80")
        patches.setattr(os, "fsync", lambda descriptor: None)
        family = Family(folder, patches, runner, log)
        try:
            yield family
        finally:
            if family.front:
                family.front.close()
