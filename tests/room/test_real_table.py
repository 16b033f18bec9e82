"""People who do only what their own screens say end with the program's cards and chips.

Their phones doze, so whatever they must do has to be there still when they look.
"""

import asyncio
import re
from html import unescape
from random import Random

import pytest

from michigan_cli.engine.play import deal
from michigan_cli.game.cards import code, each, label
from michigan_cli.game.rules import PRESETS
from michigan_cli.ledger.position import position
from michigan_cli.ledger.transfers import antes
from tests.support.crowd import Crowd
from tests.support.instructions import moves_in
from tests.support.nights import rest_slow
from tests.support.phones import Screen, current_night, plain
from tests.wording.test_chip_moves import piles

NAMES = ("Kim", "Lee", "Max")
HANDS = 3


def text_of(html):
    return plain(unescape(re.sub("<[^>]*>", " ", html)))


class Person:
    def __init__(self, table, seat):
        self.table, self.seat, self.name, self.phone = table, seat, NAMES[seat], f"phone-{seat}-"
        self.down, self.runs_followed, self.paid_for = set(), set(), 0
        self.tap({"do": "sit", "seat": seat})

    @property
    def screen(self):
        return self.table.crowd.screen(self.phone)

    def tap(self, tap, screen=None):
        """Says yes to any question. Returns whether it went in."""
        crowd = self.table.crowd
        answer = crowd.deliver(self.phone, crowd.body(screen or self.screen, tap))
        return self.tap(answer.asked.taps[0], answer.asked) if answer.status == 202 else answer.status == 200

    def about_me(self, text):
        text = re.sub(r"\b[Yy]ou (take|put|hand|pay|lay)\b", rf"{self.name} \1s", text)
        return re.sub(r"\b[Yy]ou\b", self.name, text)

    def look(self):
        """Does what the screen says: first its errands, then the runs."""
        html = self.screen.html
        for at, errand in re.findall(r'<p id="errand-(\d+)"[^>]*>(.*?)</p>', html, re.DOTALL):
            told = self.about_me(text_of(errand))
            self.table.move(self.name, told, at)
            for way, cards in re.findall(rf"{self.name} (takes up|lays down) ([^.]*)\.", told):
                self.down = (
                    self.down - set(cards.split()) if way == "takes up" else self.down | set(cards.split())
                )
        if 'id="errands"' in html:
            assert self.tap(self.screen.offers("heard")[0])
        self.down |= set(re.findall(r'data-call="You, (\w+.)', plain(html)))

    def claim(self, tap, sheet=None):
        """The pots of a set are told as one sum, and are then taken whole."""
        for everyone in self.table.people if "+" in tap["pot"] else ():
            everyone.look()
        if self.tap(tap, sheet):
            told = text_of(re.search(r'<section id="moves".*?</h2>', self.screen.html, re.DOTALL)[0])
            chips, named = re.fullmatch(r"You take (\d+) from (.*)", told).groups()
            pots = re.split(", | and ", named)
            for pot in pots:
                lying = self.table.chips[self.table.names[pot]]
                self.table.hand_over(pot, self.name, lying if pots[1:] else chips)

    def follow_the_result(self):
        html = self.screen.html
        result = text_of(re.search(r'<section id="result".*?</p>', html, re.DOTALL)[0])
        for chips, payee in re.findall(r"You pay (\d+) chips? to (the bank|\w+)", result):
            self.table.hand_over(self.name, payee, chips)
        rest = self.about_me(result.partition(" went out")[2])
        for chips in re.findall(r"To pay: [^.]*the bank (\d+)", rest) if "You take" in result else ():
            self.table.hand_over("the bank", self.name, chips)
        self.table.move(self.name, rest, f"result {self.screen.hand}")


class RealTable:
    def __init__(self, runner, michigan, preset, computers, seed):
        names = " ".join(NAMES[: 3 - bool(computers)])
        michigan(
            f"new {names} --computers {computers} --chips 99 --level steady --rules {preset} "
            f"--seed {seed} --set widow=auction"
        )
        self.rng, self.michigan, self.crowd, self.night = (
            Random(seed),
            michigan,
            Crowd(runner),
            current_night(),
        )
        self.people = [Person(self, seat) for seat in range(len(names.split()))]
        state, self.moved_for_the_bank, self.errands = self.state, set(), 0
        self.chips = piles(state, position(self.night.read()))
        self.names = {name: state.cast.pile(who) for who, name in state.roster.names.items()}
        self.names |= {
            word: pot
            for pot in state.pots()
            for word in (pot.label, f"the {pot.kind}", f"the {pot.kind} pot")
        }
        self.names |= {word: word[4:] for word in ("the bank", "The bank", "the box")}

    @property
    def state(self):
        return self.night.read().state

    def hand_over(self, source, target, chips):
        pots = list(self.state.pots())
        for one in pots if source.startswith("each") else [self.names[source]]:
            for other in pots if target.startswith("each") else [self.names[target]]:
                self.chips.update({one: -int(chips)})
                self.chips.update({other: int(chips)})

    def move(self, name, text, notice):
        """A person moves their own chips, and the bank's unless they have seen another do that."""
        for move in moves_in(text, []):
            mover = next((pile for pile in move[:2] if pile in NAMES), None)
            if mover == name or (mover is None and (notice, move) not in self.moved_for_the_bank):
                self.hand_over(*move)
                self.errands += 1
        self.moved_for_the_bank |= {(notice, move) for move in moves_in(text, [])}

    def play_a_hand(self, number):
        state, rng = self.state, self.rng
        for person in self.people:
            assert re.search(r"deals?\. (Ante|There is no ante)", person.screen.text)
        # The antes' sentence has its own tests.
        for _, payer, pot, chips in antes(state.table):
            self.chips.update({state.cast.pile(payer): -chips, pot: chips})
        self.pack = {}
        for _ in range(400):
            if len(self.state.settled) == number:
                break
            person = rng.choice(self.people)
            if rng.random() < 0.3:
                person.look()
            self.slip(person) if rng.random() < 0.12 else self.step(person)
        for person in self.people:
            person.look()
            person.follow_the_result()
        self.check(number)
        if not self.state.settled[-1].by_cards:
            self.remember_something(rng.choice(self.people))
            self.check(number)
        for person in self.people:
            assert person.tap(person.screen.offers("move-on")[0])
            person.down.clear()

    def step(self, person):
        rng, screen, hand = self.rng, person.screen, self.state.hand
        own = [
            tap
            for tap in screen.taps
            if tap.get("seat") == person.seat or tap["do"] in ("swap", "offer", "keep", "settle", "advance")
        ]
        own = [tap for tap in own if tap["do"] != "stake" or person.seat in self.night.phase().seats]
        if "holds" in screen.needs:
            (cards,) = deal(self.free_cards(), [screen.needs["holds"]], rng)
            person.tap({"do": "holds", "seat": person.seat, "cards": list(map(code, each(cards)))})
        elif (claims := screen.offers("claim")) and rng.random() < 0.3:
            person.claim(rng.choice(claims))
        elif shared := [
            name for name in screen.opens if name.startswith("claim") and "8-9" in name and rng.random() < 0.3
        ]:
            self.share(person, self.crowd.sheet(person.phone, shared[0]))
        elif own:
            tap = rng.choice(
                [tap for tap in own if tap.get("count", 0) < 3 and tap.get("chips", 0) < 6] or own
            )
            if tap["do"] == "left" and hand.offered and not hand.widow:
                return
            if person.tap(tap) and tap["do"] == "stake":
                (pot,) = (pot for pot in self.state.pots() if pot.code in tap["amounts"])
                self.hand_over(person.name, pot.label, 1)

    def share(self, person, sheet):
        if joining := sheet.offers("share"):
            person.tap(joining[0], sheet)
        elif claims := sheet.offers("claim"):
            person.claim(claims[0], sheet)

    def free_cards(self):
        hand = self.state.hand
        return (
            self.state.table.rules.pack
            - sum(hand.cards.get(one.seat, 0) for one in self.people)
            - hand.put_down
        )

    def slip(self, person):
        rng, state, other = self.rng, self.state, self.rng.choice(self.people)
        for everyone in self.people:  # a slip stops the table
            everyone.look()
        held, way = each(state.hand.cards.get(person.seat, 0)), rng.randrange(7)
        if way == 0 and state.hand.open and person.tap({"do": "misdeal"}):
            for everyone in self.people:
                everyone.down.clear()
        elif way == 1:
            person.tap({"do": "fine", "seat": other.seat, "to": rng.choice(["all", "ah"]), "chips": 1})
        elif way == 2 and state.hand.open:
            self.michigan.run("undo")
            self.crowd.notice_the_host()
        elif way == 3 and state.hand.open:
            history = self.crowd.sheet(person.phone, "history")
            this_hand = Screen(history.html.split('class="hand-number"')[1]).offers("take-back")
            for tap in rng.sample(this_hand, min(len(this_hand), 1)):
                person.tap(tap, history)
        elif held:
            wrong, right = rng.choice(held), rng.choice(each(self.free_cards()))
            cards = [code(card) for card in [*held, right] if card != wrong]
            if person.tap({"do": "holds", "seat": person.seat, "cards": cards}):
                person.down.discard(label(wrong))  # it was never there to lay down

    def remember_something(self, person):
        hand = person.screen.hand
        late = [
            *person.screen.offers("pot"),
            {"do": "recount", "hand": hand, "seat": person.seat, "count": 4},
        ]
        person.tap(self.rng.choice(late))
        for everyone in self.people:
            everyone.look()

    def check(self, number):
        state = self.state
        for person in self.people:
            played = {label(card) for who, card in state.hand_numbered(number).plays if who == person.seat}
            assert person.down == played
        expected = piles(
            state, position(self.night.read())._replace(stacks=state.stacks(), pots=state.pots())
        )
        assert {pile: self.chips[pile] for pile in expected} == dict(expected)


CASES = [(preset, computers, seed) for seed in range(3) for computers in (0, 2) for preset in PRESETS]


@pytest.mark.parametrize(("preset", "computers", "seed"), rest_slow(CASES, 19))
def test_people_who_follow_their_own_screens_have_the_programs_cards_and_chips(
    michigan, preset, computers, seed
):
    with asyncio.Runner() as runner:
        table = RealTable(runner, michigan, preset, computers, seed)
        for number in range(1, HANDS + 1):
            table.play_a_hand(number)
    assert len(table.state.settled) == HANDS and table.errands
