"""Everyone keeps the night on their own phone, and moves chips only as their own screen says.

Some have no phone. Their chips, and the bank's, move as anyone's screen says.
"""

import json
import re
from collections import Counter
from functools import lru_cache
from html import unescape

from tests.support.crowd import Crowd
from tests.support.phones import Screen, plain
from tests.support.plain_engine import RANKS, card_of
from tests.year.real_table import BANK, RealCards, cards_in, figures_in

RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
parsed = lru_cache(maxsize=32)(Screen)


def text_of(html):
    return plain(unescape(re.sub("<[^>]*>", " ", html.replace("<bdi>", "").replace("</bdi>", ""))))


def parts(html, pattern):
    return re.findall(pattern, html, re.DOTALL)


def cards_on(html):
    """As a label, a picture or a code."""
    pictures = re.findall(
        rf"\b({'|'.join(RANK_WORDS)}|10|[2-9]) of ([cdhs])(?:lubs|iamonds|earts|pades)", html
    )
    ranks = {word: rank for rank, word in enumerate(RANK_WORDS)} | {str(rank + 2): rank for rank in range(9)}
    codes = re.findall(rf'(?:card-|data-card="|"card": ")([{RANKS}][cdhs])"', unescape(html))
    return [*cards_in(html), *((suit, ranks[rank]) for rank, suit in pictures), *map(card_of, codes)]


class Room:
    """A laptop's room, which may run all week. A phone is named for its owner."""

    def __init__(self, family, laptop):
        self.family, self.laptop, self.phones, self._taps = family, laptop, [], 0
        self.start()

    def start(self):
        self.laptop.switch_on()
        self._crowd = Crowd(self.family.runner)
        for who in self.phones:
            self.switch(who, on=True)

    def switch(self, who, on):
        self.phones = [one for one in self.phones if one != who] + [who] * on
        self._crowd.switch(self._id(who), on)
        if on:
            self.family.runner.run(self._crowd.live.greet(self._id(who)))

    def catch_up(self):
        self.laptop.switch_on()
        self._crowd.notice_the_host()

    def _id(self, who):
        return f"{who.encode().hex():0<16}"

    def html(self, who=None):
        """With nobody, the board."""
        return self._crowd.live.view(self._id(who) if who else "", board=not who)["html"]

    def screen(self, who):
        return parsed(self.html(who))

    def sheet(self, who, name):
        return self._crowd.sheet(self._id(who), name)

    def read(self, who, html):
        """Its words, with the reader's name for "you"."""
        text = self.laptop.as_read(text_of(html))
        text = re.sub(r"\b[Yy]ou (take|put|hand|pay|deal|sit)\b", rf"{who} \1s", text)
        return re.sub(r"\b[Yy]ou\b", who, text)

    def send(self, who, tap, screen, killed=False):
        self._taps += 1
        body = self._crowd.body(screen, tap) | {"id": f"t{self.family.steps_taken}-{self._taps}"}
        if killed:  # and the page sends it again until it is answered
            with self.laptop.killed(self.family.chance):
                self._crowd.deliver(self._id(who), body)
            self.start()
        answer = self._crowd.deliver(self._id(who), body)
        self.laptop.log(f"{who} taps {tap}: {answer.status} {answer.said} {answer.asked.sheets}")
        return answer

    def tap(self, who, tap, screen=None):
        """It must go in. A question gets a yes."""
        screen = screen or self.screen(who)
        slip = "" if tap["do"] == "heard" else self.family.slip_now("twice", "killed")
        answer = self.send(who, tap, screen, killed=slip == "killed")
        if answer.status == 202:
            answer = self.send(who, answer.asked.taps[0], answer.asked)
        assert answer.status == 200, f"{who} cannot tap {tap}: {answer.said} {answer.asked.sheets}"
        if slip == "twice":  # from the screen as it was; whoever is asked about it says no
            self.send(who, tap, screen)

    def press(self, who, do, screen=None, filled_in=None, **fields):
        """A button that is on the screen."""
        screen = screen or self.screen(who)
        found = [tap for tap in screen.offers(do) if fields.items() <= tap.items()]
        assert found, f"{who} has no button for {do} {fields}: {screen.text} {screen.sheets}"
        self.tap(who, found[0] | (filled_in or {}), screen)

    def begin(self, host, people, game, carry):
        """With no people it takes those who are ticked. Returns the debts that were ticked as paid."""
        screen, names = self.screen(host), [self.laptop.as_typed(who) for who in people]
        if screen.offers("set-up"):
            self.press(host, "set-up", filled_in={"names": ", ".join(names), "chips": "100", **game})
            return []
        assert ("", "carry", "checkbox") in screen.choices["begin"] or not carry, screen.text
        paid = (
            []
            if self.laptop.is_behind
            else [line for line in screen.debts if self.family.chance.random() < 0.3]
        )
        form = {"who": names or screen.ticked["who"], "game": game, "carry": ["yes"] * carry, "paid": paid}
        self.press(host, "begin", filled_in=form)
        return [self.as_shown(json.loads(line)) for line in paid]

    def as_shown(self, line):
        return tuple(map(self.laptop.as_read, line[:3]))


class Phones:
    def __init__(self, family, room, table):
        self.family, self.room, self.table, self.laptop = family, room, table, room.laptop
        self._cards = None

    def close(self):
        for who in self.room.phones:
            self.room.switch(who, on=False)

    def _number(self, who):
        seats = parts(self.room.html(), r'id="seat-(\d+)".*?<bdi>(.*?)</bdi>')
        return {self.laptop.as_read(name): int(number) for number, name in seats}[who]

    @property
    def _seated(self):
        return [who for who in self.table.people if who in self.room.phones]

    def _for(self, who):
        """Whose phone answers for them."""
        return who if who in self.room.phones else self._seated[0]

    def sit(self, who):
        room = self.room
        room.switch(who, on=True)
        if room.screen(who).offers("sit"):
            room.press(who, "sit", seat=self._number(who))
        if room.screen(who).offers("give-up"):
            room.press(next(one for one in self._seated if room.screen(one).offers("let-in")), "let-in")

    def look(self, also=None):
        """Everyone does their errands, and whatever `also` reads on their screen."""
        room, table, unattended = self.room, self.table, Counter()
        self._watch_the_cards()
        for who in list(room.phones):
            html, moves = room.html(who), list(also(who)) if also else []
            for news in parts(html, r'<p id="(?:antes|to-deal|notice-\d+)".*?</p>'):
                table.moves_in(room.read(who, news))
            for errand in parts(html, r'<p id="errand-\d+".*?</p>'):
                self.laptop.log(f"{who} reads: {text_of(errand)}")
                moves += table.moves_in(room.read(who, errand))
            movers = [next((pile for pile in move[:2] if pile in table.here), BANK) for move in moves]
            unattended |= Counter(
                move for move, mover in zip(moves, movers, strict=True) if mover not in room.phones
            )
            for move, mover in zip(moves, movers, strict=True):
                if mover == who:
                    table.hand_over(*move)
            for button in parts(html, r'<button id="(?:done|heard)"[^>]*data-tap="([^"]*)"'):
                room.tap(who, json.loads(unescape(button)), parsed(html[: html.index("<header>")]))
        for move in unattended.elements():
            table.hand_over(*move)

    # A hand among people

    def stake(self, stakes):
        for who, pot in stakes.items():
            self.room.press(self._for(who), "stake", filled_in={"seat": self._number(who)}, amounts={pot: 1})

    def sell(self, dealer, buyer, price):
        self.room.press(self._for(dealer), "offer")
        self.room.press(self._for(buyer), "bid", filled_in={"seat": self._number(buyer)}, chips=price)
        if self.room.screen(self._for(dealer)).offers("sell"):  # with one bidder it has closed
            self.room.press(self._for(dealer), "sell")
        self.look()

    def claim(self, pot, winners):
        room, tapper, seats = self.room, self._for(winners[0]), list(map(self._number, winners))
        opens = [
            name for name in room.screen(tapper).opens if name.endswith(f"pot={pot.replace('+', '%2B')}")
        ]
        room.press(
            tapper, "claim", room.sheet(tapper, opens[0]) if opens else None, {"seats": seats}, pot=pot
        )
        (told,) = parts(room.html(tapper), r'<section id="moves".*?</h2>')
        self.look(lambda who: self.table.moves_in(room.read(who, told)) if who == tapper else [])

    def fine(self, payer, payee):
        tapper, fine = self._for(payer), {"seat": self._number(payer), "to": self._number(payee), "chips": 1}
        self.room.press(tapper, "fine", self.room.sheet(tapper, "fine"), fine)
        self.look()

    def _from_the_menu(self, who, do):
        self.room.press(who, do, self.room.sheet(who, "menu"))

    def misdeal(self):
        self._from_the_menu(self._seated[-1], "misdeal")
        self.look()

    def take_back(self, who):
        self._from_the_menu(self._for(who), "take-back")
        self.look()

    def settle(self, left, out):
        counts = left if int(self.table.rules["per-card"]) else {out: 0}
        for who in self.family.chance.sample(list(counts), len(counts)):
            self.room.press(self._for(who), "left", filled_in={"seat": self._number(who)}, count=counts[who])
        self.look(self._result)

    def _result(self, who):
        for result in parts(self.room.html(who), r'<section id="result".*?</p>'):
            own, out, rest = re.fullmatch(
                r"(.*?) ?(\w+) went out in hand \d+\.(.*)", self.room.read(who, result)
            ).groups()
            yield from (
                (who, payee, chips)
                for chips, payee in re.findall(r"pays (\d+) chips? to (the bank|\w+)", own)
            )
            for payer, chips in figures_in("".join(re.findall(r"To pay: ([^.]*)", rest))).items():
                if payer not in self.room.phones:
                    yield payer, out, chips
            yield from self.table.moves_in(rest)

    def next_hand(self):
        for who in list(self.room.phones):
            if 'id="move-on"' in self.room.html(who):
                self.room.press(who, "move-on")
        self.look()

    def _fix(self, number, label, choice):
        tapper = self.family.chance.choice(self._seated)
        form = self.room.sheet(tapper, f"fix?hand={number}")
        for name, key, options in parts(
            form.html, r'<span>([^<]*)</span>\s*<select name="([^"]*)"(.*?)</select>'
        ):
            if self.room.read(tapper, name) == label:
                values = {
                    self.room.read(tapper, text): value
                    for value, text in parts(options, r'value="(\d+)"[^>]*>([^<]*)')
                }
                self.room.press(tapper, "fix", form, {"values": {unescape(key): values[choice]}})
                return self.look()
        raise AssertionError(f"The form has no {label}: {form.sheets}")

    def fix_pot(self, number, pot, winner):
        self._fix(number, self.table.labels[pot], winner)

    def fix_count(self, number, who, cards):
        self._fix(number, who, str(cards))

    # A hand beside computers

    def play_card_by_card(self):
        self.look()
        self._cards, self._called = None, set()
        for _ in range(400):
            if 'id="result"' in self.room.html(self._seated[0]):
                self.look(self._result)
                self._cards = None
                return
            if not any(map(self._take_a_turn, self.family.chance.sample(self._seated, len(self._seated)))):
                raise AssertionError(
                    f"No phone has a way on: {[self.room.screen(who).text for who in self._seated]}"
                )
            self.look()
        raise AssertionError("The hand never ends.")

    def _take_a_turn(self, who):
        room, chance, me = self.room, self.family.chance, self._number(who)
        if "data-due" not in room.html(who):
            return False
        screen = room.screen(who)
        if "holds" in screen.needs:
            self._cards = self._cards or RealCards(self.table, chance)
            room.press(who, "holds", filled_in={"cards": self._cards.pick_up(who)})
            return True
        own = [tap for tap in screen.taps if tap["do"] in ("stake", "bid", "lead") and tap["seat"] == me]
        anyones = [tap for tap in screen.taps if tap["do"] in ("keep", "swap", "offer", "settle", "advance")]
        if not (own or anyones):
            return False
        passes = [tap for tap in own if tap.get("chips") == 0]
        tap = chance.choice((own or anyones) + passes * 4)  # or the bidding would go on and on
        room.tap(who, tap)
        for pot in tap.get("amounts", ()):
            self.table.hand_over(who, pot, 1)
        return True

    def _watch_the_cards(self):
        if not (cards := self._cards):
            return
        reader = self._seated[0]
        html = self.room.html(reader)
        for call, code in parts(html, r'data-call="([^",]*), [^"]*" data-card="(\w+)"'):
            if code not in self._called:
                self._called.add(code)
                cards.lay_down(self.room.read(reader, call), card_of(code))
        cards.seen.update(cards_on(" ".join(parts(html, r'<li id="win-.*?</li>'))))
        last_hand_is_up = 'id="result"' in self.room.html() and 'id="result"' not in html
        for who in [*self.room.phones, *[None] * (not last_hand_is_up)]:
            # The sheet for tapping in a hand has the whole pack.
            cards.check_unseen(cards_on(self.room.html(who).partition('<div id="sheets">')[0]), who)
        this_hand = self.room.sheet(reader, "history").html.split('class="hand-number"')[1]
        cards.check_unseen(cards_on(this_hand), reader)

    # Between hands

    def join(self, who, after):
        room, has_a_phone = self.room, self.family.has_a_phone(who)
        form = {"name": self.laptop.as_typed(who), "after": self._number(after)}
        if has_a_phone:
            room.switch(who, on=True)
        if not (has_a_phone and room.screen(who).offers("rejoin")):
            tapper = self._for(who)
            room.press(tapper, "join", room.sheet(tapper, "join"), form)
        if has_a_phone and room.screen(who).offers("rejoin"):  # someone who had left has their seat first
            room.press(who, "rejoin")
        self.look()

    def leave(self, who):
        """Returns the payments that are offered."""
        tapper = self._for(who)
        self.room.press(tapper, "leave", self.room.sheet(tapper, "people"), seat=self._number(who))
        self.look()
        return [line for line in self.tonights_list() if line[0] == who]

    def end(self):
        tapper = self.family.chance.choice(self._seated)
        self._from_the_menu(tapper, "end")
        (finals,) = parts(self.room.html(tapper), r'<section id="finals".*?</section>')
        self.table.share_the_pots(self.room.read(tapper, finals))
        self.look()

    def tonights_list(self):
        """With the debts of earlier nights, which stand below it."""
        lines = self.room.sheet(self._seated[0], "payments").offers("paid")
        self._lines = {
            self.room.as_shown(tap["line"]): tap
            for tap in lines
            if not (tap["line"][-1] and self.laptop.is_behind)
        }
        return list(self._lines)

    def record(self, payer, payee, money):
        """Payer and payee both tap that it is paid, each before their screen has heard of the other's tap."""
        tappers = [who for who in (payer, payee) if who in self.room.phones] or self._seated[:1]
        sheets = [self.room.sheet(who, "payments") for who in tappers]
        tap = self._lines[payer, payee, money]
        self.room.press(tappers[0], "paid", sheets[0], line=tap["line"])
        for who, sheet in zip(tappers[1:], sheets[1:], strict=True):
            self.room.send(who, tap, sheet)
