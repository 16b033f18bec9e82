"""One person keeps the night at the keyboard, in the shell or at `table`, and reads each answer out."""

import re
from collections import Counter

from tests.year.laptop import OpenTable
from tests.year.real_table import CARD, RealCards, cards_in

LISTED = r"(\w+) pays (\w+) (?:\d+ chips? \()?([$€][\d.]*\d)"
RANKS = {"a": "ace", "k": "king", "q": "queen", "j": "jack", "t": "ten"}
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def flat(text):
    return " ".join(text.split())


class Typist:
    def __init__(self, family, laptop, table, at_the_prompt):
        self.family, self.laptop, self.table = family, laptop, table
        self._prompt = OpenTable(laptop) if at_the_prompt else None
        self.last_answer = self._prompt.welcome if self._prompt else ""
        table.moves_in(flat(self.last_answer))  # for what it says of the coming hand

    def close(self):
        if self._prompt:
            self._prompt.get_up()
            self._prompt = None

    def _type(self, line):
        self.last_answer = self._prompt.type(line) if self._prompt else "".join(self.laptop.run(line)[1:])
        return flat(self.last_answer)

    def _enter(self, command, *other_ways):
        """Returns the answer. The other ways of saying it are for the prompt."""
        line = self.family.chance.choice([command, *other_ways]) if self._prompt else command
        slip = self.family.slip_now("garbled", "twice", "killed")
        if slip == "garbled":
            refusal = self._type(f"{command.split()[0]} zorp=1 xx")
            assert "error: " in refusal and "hint: " in refusal, refusal
        if slip == "killed":
            self._be_killed(line)
        answer = self._type(line)
        assert "error: " not in answer, f"{line}: {answer}"
        if slip == "twice" and command.startswith(("claim", "settle")):
            self._type_again(line)
        return answer

    def _type_again(self, line):
        shown = self.last_answer
        again = self._type(line)
        if again.endswith("?"):
            self._type("cancel")
        elif "error: " not in again:
            assert "If it was typed twice" in again, again
            self._type("undo")
        self.last_answer = shown

    def _be_killed(self, line):
        """Nobody saw the answer. If `history` shows the line, it is taken back, to be typed afresh."""
        before, was_at_the_prompt = self.laptop.json("history"), bool(self._prompt)
        with self.laptop.killed(self.family.chance):
            self._type(line)
            self.close()
        self._prompt = OpenTable(self.laptop) if was_at_the_prompt else None
        if self.laptop.json("history") != before:
            assert "error: " not in self._type("undo")

    def _obey(self, command, *other_ways):
        self.table.follow(self._enter(command, *other_ways))

    # A hand among people

    def stake(self, stakes):
        chips = Counter(stakes.values())
        self._obey(f"stake {' '.join(str(chips[pot]) for pot in self.table.card_pots)}")

    def sell(self, dealer, buyer, price):
        self._obey(f"auction {buyer} {price}", f"w {buyer} {price}", f"{buyer} buys the widow for {price}")

    def claim(self, pot, winners):
        if winners[1:]:  # a bare Jack among them could be the card
            return self._obey(f"claim {' '.join(f'{pot}={who}' for who in winners)}")
        said = [f"{winners[0]} got the {RANKS[pot[0]]} of {SUITS[pot[1]]}"] if len(pot) == 2 else []
        return self._obey(f"claim {pot} {winners[0]}", f"{pot} {winners[0]}", *said)

    def fine(self, payer, payee):
        self._obey(f"penalty {payer} {payee} 1")

    def misdeal(self):
        self._obey("misdeal", "deal again")

    def take_back(self, who):
        self._obey("undo", "scratch that")

    def settle(self, left, out):
        if not int(self.table.rules["per-card"]):
            return self._obey(f"settle {out}", f"{out} is out")
        counts = " ".join(map(str, left.values()))
        named = " ".join(f"{who} {cards}" for who, cards in left.items() if cards)
        return self._obey(f"settle {counts}", counts, f"{out} is out, {named}")

    def next_hand(self):
        """The last answer has said who deals."""

    def fix_pot(self, number, pot, winner):
        is_last = number == len(self.table.hands)
        ways = [f"fix {number} {pot}={winner}", f"claim {pot} {winner} --hand {number}"]
        self._obey(self.family.chance.choice(ways + [f"late {pot} {winner}"] * 2 * is_last))

    def fix_count(self, number, who, cards):
        self._obey(f"fix {number} {who}={cards}", f"{who} had {cards} left in hand {number}")

    # A hand beside computers

    def play_card_by_card(self):
        if not self._prompt:  # as the shell's answer says
            self._prompt = OpenTable(self.laptop)
            self.last_answer = self._prompt.welcome
        cards, chance = RealCards(self.table, self.family.chance), self.family.chance
        self._lay_down(self._type("status"), cards)
        for _ in range(200):
            answer = self._enter_beside_cards(
                self._reply_to(self.last_answer.splitlines()[-1], cards, chance)
            )
            self._lay_down(answer, cards)
            self.table.follow(flat(answer))
            if re.search("went out", answer):
                return
        raise AssertionError("The hand never ends.")

    def _enter_beside_cards(self, line):
        if self.family.slip_now("killed"):  # while it waits for a line
            self.close()
            self._prompt = OpenTable(self.laptop)
        assert "error: " not in self._type(line), f"{line}: {self.last_answer}"
        return self.last_answer

    def _reply_to(self, question, cards, chance):
        if asked := re.match(r"(.*), stake \d+ chips? on", question):
            stakes = {who: chance.choice(self.table.card_pots) for who in re.split(", | and ", asked[1])}
            for who, pot in stakes.items():
                self.table.hand_over(who, pot, 1)
            return " ".join(stakes.values())
        if asked := re.match(r"(\w+), your \d+ cards:", question):
            return " ".join(cards.pick_up(asked[1]))
        if asked := re.match(r"\w+ leads \((.*)\):", question):
            who, suits = question.split()[0], re.findall(r"\b[cdhs]\b", asked[1])
            own = [card for card in cards.held[who] if card[0] in suits]
            return (
                min(own, key=lambda card: card[1])
                if self.table.rules["lead"] == "lowest"
                else chance.choice(own)
            )[0]
        if asked := re.match(r"(?:No bid yet|\w+ bids (\d+))\. \w+\?", question):
            return chance.choice(["pass", str(int(asked[1] or 0) + 1)])
        assert "the widow: " in question, f"Nobody knows what to do at: {question}"
        return chance.choice("kksa")

    def _lay_down(self, answer, cards):
        for run in re.findall(rf"\w+ leads {CARD}[^.!]*", flat(answer)):
            for who, plays in re.findall(rf"(\w+)(?: leads)?((?: {CARD})+)", run):
                for card in cards_in(plays):
                    cards.lay_down(who, card)
        cards.seen.update(cards_in(" ".join(re.findall(r"Shown: [^.]*", flat(answer)))))
        cards.check_unseen(cards_in(answer))

    # Between hands

    def join(self, who, after):
        chair = "" if who in self.table.chairs else f" --after {after}"
        self._obey(f"join {who}{chair}")

    def leave(self, who):
        """Returns the payments that are offered."""
        answer = self._enter(f"leave {who}", f"{who} leaves")
        self.table.follow(answer)
        return re.findall(LISTED, answer)

    def end(self):
        answer = self._enter("end", "let's call it a night")
        self.table.share_the_pots(answer)

    def tonights_list(self):
        return re.findall(LISTED, self._type("report"))

    def record(self, payer, payee, money):
        answer = self._type(f"paid {payer} {payee} '{money}'")
        assert "error: " not in answer, answer
