"""The real table of one night: its cards, its chips, and what the rules say that each has won.

The chips move only as a screen tells people to move them. What they have won is worked out apart from that,
from the cards, and with none of the product's code.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from michigan_cli.game.rules import PRESETS
from tests.support import plain_engine
from tests.support.instructions import moves_in

BANK, BOX = "the bank", "the box"
SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"


def cards_in(text):
    return [
        plain_engine.card_of(one[0].lower().replace("1", "t") + SUITS[one[-1]])
        for one in re.findall(CARD, text)
    ]


def figures_in(text):
    """Ann 2, Ben 3"""
    return {name: int(chips) for name, chips in re.findall(r"((?:the )?[\w♣♦♥♠+-]+):? (\d+)(?=[,.]|$)", text)}


def split(chips, among):
    """Evenly, and the odd chips one each in that order, whether won or lost."""
    share, odd = divmod(abs(chips), len(among))
    return {who: (share + (place < odd)) * (1 if chips > 0 else -1) for place, who in enumerate(among)}


def changes_by(payer, payee, money):
    """What a payment does to two wallets."""
    assert payer != payee, f"{payer} has become two people."
    sign, amount = money[0], Decimal(money[1:])
    return {(payer, sign): -amount, (payee, sign): amount}


@dataclass
class Played:
    """A hand as the table agrees that it went."""

    dealer: str
    seats: list
    stakes: dict = field(default_factory=dict)  # each one's pot
    sale: tuple = ()  # the buyer, and the price
    winners: dict = field(default_factory=dict)  # by pot
    left: dict = field(default_factory=dict)
    fine: tuple = ()  # who paid whom a chip
    called: Counter | None = None  # beside computers, whose cards only the program knows: what it moved

    @property
    def out(self):
        return next(who for who, cards in self.left.items() if not cards)

    def could_have_won_another(self, who):
        """Whether the largest hand has room for their cards left, those of their pots, and one more."""
        for_pots = sum(len(re.split("[+-]", pot)) for pot, winners in self.winners.items() if who in winners)
        return self.left[who] + for_pots < math.ceil(52 / (len(self.seats) + 1))


class RealTable:
    def __init__(self, name, game, value, chairs, computers):
        self.name, self.game, self.value = name, game, value
        self.rules = PRESETS[game].settings()
        self.labels = {pot.code: pot.label for pot in PRESETS[game].pots}
        self.chairs, self.seats, self.computers = list(chairs), list(chairs), computers
        self.here = set()  # the people who have really come
        self.chips, self.bought = Counter(), Counter()  # by person, pot or the bank
        self.hands, self.slips = [], []
        self.carried, self.put_up, self.leavers_shares, self.by_hand = {}, {}, {}, Counter()
        self.told = {}  # what a screen last said of the coming hand
        self.has_ended = self.has_two_copies = self.is_deleted = False

    @property
    def people(self):
        return [who for who in self.seats if who not in self.computers]

    def seat(self, who, after):
        if who not in self.chairs:
            self.chairs.insert(self.chairs.index(after) + 1, who)
        self.seats = [one for one in self.chairs if one in (*self.seats, who)]
        self.leavers_shares.pop(who, None)

    def unseat(self, who):
        if self.hands:
            self.leavers_shares[who] = self.payouts()[who] - self.finals()[who]
        self.seats.remove(who)

    # The chips

    def pile(self, word):
        word = re.sub("^The ", "the ", word)
        pots = {label: pot for pot, label in self.labels.items()} | {
            "the kitty": "kitty",
            "the poker pot": "poker",
        }
        return BANK if word in self.computers else pots.get(word, word)

    def hand_over(self, source, target, chips):
        for one in self.labels if source.startswith("each ") else [self.pile(source)]:
            for other in self.labels if target.startswith("each ") else [self.pile(target)]:
                for pile in (one, other):
                    assert pile in (*self.here, *self.labels, BANK, BOX), (
                        f"{pile} is not there to move chips."
                    )
                self.chips.update({one: -int(chips)})
                self.chips.update({other: int(chips)})
                self.bought[other] += int(chips) * (one == BOX)

    def moves_in(self, text):
        """What to move now. The antes and the carried pots are noted for when the hand is dealt."""
        for what, pattern in (
            ("antes", r"(\w+) deals\. ((?:Ante|The bank puts) [^.]*\.(?: (?:Ante|The bank puts) [^.]*\.)*)"),
            ("pots", r"left last time go back on: ([^.]*)"),
            ("put up", r"are (?:now )?put up by ([^.]*)"),
            ("deal", r"Deal (\w+ \d+, [^.;]*)"),
        ):
            if found := re.findall(pattern, text):
                self.told[what] = found[-1]
        text = re.sub(
            r"(If they are on the table already:|The bank puts \d+ (?:on each|in the kitty))[^.]*\.", "", text
        )
        return [move for move in moves_in(text, []) if move[0] != "stakes"]

    def follow(self, text):
        for move in self.moves_in(text):
            self.hand_over(*move)

    def put_up_the_carried_pots(self):
        self.carried = {self.pile(pot): chips for pot, chips in figures_in(self.told.get("pots", "")).items()}
        self.put_up = {
            self.pile(who): chips for who, chips in figures_in(self.told.get("put up", "")).items()
        }
        absent = {who for who, chips in self.put_up.items() if chips} - {*self.people, BANK}
        assert not absent, f"The carried pots are charged to {absent}, who did not come."
        assert sum(self.put_up.values()) == sum(self.carried.values())
        self.chips.update(self.carried)
        self.chips.subtract(self.put_up)

    def ante(self):
        """Returns the hand that is now dealt."""
        dealer, sentences = self.told.pop("antes")
        usual = [pot for pot in self.labels if pot != "kitty" or "in the kitty" not in sentences]
        for sentence in sentences.rstrip(".").split(". "):
            if everyone := re.match(r"Ante (\d+) ", sentence):
                antes = dict.fromkeys(self.seats, int(everyone[1])) | figures_in(sentence)
            elif bank := re.match(r"The bank puts (\d+)", sentence):
                antes = {BANK: bank[1]}
            else:
                antes = figures_in(sentence)
            for who, chips in antes.items():
                for pot in ["kitty"] if "in the kitty" in sentence else usual:
                    self.hand_over(who, pot, chips)
        return Played(dealer, list(self.seats))

    def share_the_pots(self, text):
        """3 each, and one more for Ann and Ben"""
        if told := re.search(
            r"(?:left in the pots|That is \d+): (?:(\d+) each)?(?:[^.]*one[\w ]*? for ([^.]*))?\.", text
        ):
            lucky = re.split(", | and ", told[2] or "")
            shares = [(self.pile(who), int(told[1] or 0) + (who in lucky)) for who in self.seats]
            assert sum(chips for _, chips in shares) == sum(self.chips.pop(pot, 0) for pot in self.labels), (
                text
            )
            for pile, chips in shares:
                self.chips[pile] += chips
        self.has_ended = True

    # The cards

    def play_out(self, hand, chance):
        """Deals and plays a hand among people. Fills in what happened."""
        rules, seats, dealer = self.rules, hand.seats, hand.seats.index(hand.dealer)
        cards, widow = plain_engine.deal(chance, len(seats), dealer, rules["widow-dealt"])
        if int(rules["free-stake"]):
            hand.stakes = {who: chance.choice(self.card_pots) for who in seats}
        if rules["widow"] == "auction" and chance.random() < 0.3:
            hand.sale = chance.choice([who for who in seats if who != hand.dealer]), chance.randint(1, 3)
            cards[seats.index(hand.sale[0])] = widow
        *_, won = plain_engine.whole_hand(rules, dict.fromkeys(self.labels, 0), cards, dealer, chance.choice)
        hand.winners = {pot: [seats[seat] for seat in won[pot]] for pot in self.labels if pot in won}
        hand.left = {who: len(held) for who, held in zip(seats, cards, strict=True)}

    @property
    def card_pots(self):
        return [pot for pot in self.labels if pot not in ("poker", "kitty")]

    # What the rules say

    def by_the_rules(self):
        """Each pile's gain, and what lies on each pot."""
        rules, piles = self.rules, Counter(self.carried)
        piles.subtract(self.put_up)
        piles.update(self.by_hand)

        def pay(payer, payee, chips):
            piles[payer] -= chips
            piles[payee] += chips

        for hand in self.hands:
            if hand.called is not None:
                piles.update(hand.called)
                continue
            for who in hand.seats:
                for pot in self.labels:
                    has_its_own = pot == "kitty" and rules["kitty-ante"] != "same"
                    ante = "kitty-ante" if has_its_own else "dealer-ante" if who == hand.dealer else "ante"
                    pay(who, pot, int(rules[ante]))
            for who, pot in hand.stakes.items():
                pay(who, pot, 1)
            if hand.sale:
                pay(hand.sale[0], hand.dealer, hand.sale[1])
            for pot, winners in hand.winners.items():
                share = piles[pot] // len(winners)
                for who in winners:
                    pay(pot, who, share)
            for who, cards in hand.left.items():
                pay(who, hand.out, cards * int(rules["per-card"]))
            if hand.fine:
                pay(*hand.fine, 1)
        return piles

    def pots_left(self):
        piles = self.by_the_rules()
        return {pot: piles[pot] for pot in self.labels if piles[pot]}

    def _from_the_last_dealers_left(self):
        start = self.chairs.index(self.hands[-1].dealer) + 1
        return [who for who in self.chairs[start:] + self.chairs[:start] if who in self.seats]

    def finals(self):
        piles = self.by_the_rules()
        for who, chips in split(sum(self.pots_left().values()), self._from_the_last_dealers_left()).items():
            piles[self.pile(who)] += chips
        return Counter({pile: chips for pile, chips in piles.items() if pile not in self.labels})

    def payouts(self):
        """The final scores, with each person's share of the computers'."""
        chips = self.finals()
        people = [who for who in self._from_the_last_dealers_left() if who in self.people]
        chips.update(split(chips.pop(BANK, 0) - sum(self.leavers_shares.values()), people))
        chips.update(self.leavers_shares)
        return chips

    def won(self):
        """Money, by person and currency."""
        if self.is_deleted or not self.hands:
            return {}
        return {
            (who, self.value[0]): chips * Decimal(self.value[1:]) for who, chips in self.payouts().items()
        }


class RealCards:
    """The people's cards in a hand beside computers, and which cards the table has seen."""

    def __init__(self, table, chance):
        pack, self.held = chance.sample(plain_engine.PACK, len(plain_engine.PACK)), {}
        for who, size in figures_in(table.told.pop("deal")).items():
            self.held[who], pack = pack[:size], pack[size:]
        self._widow = self.held.pop("widow", [])
        self._has_held = {who: set(cards) for who, cards in self.held.items()}
        self.seen = set(cards_in(" ".join(table.labels.values())))
        self._has_given = set()  # their cards to the program

    def pick_up(self, who):
        """Someone who is asked for their cards a second time has the widow."""
        if who in self._has_given:
            self.held[who] = self._widow
            self._has_held[who] |= set(self._widow)
        self._has_given.add(who)
        return [plain_engine.code(card) for card in self.held[who]]

    def lay_down(self, who, card):
        holder = next((one for one, cards in self.held.items() if card in cards), None)
        assert holder == (who if who in self.held else None), (
            f"{card} is called for {who}, and {holder} has it."
        )
        if holder:
            self.held[who].remove(card)
        self.seen.add(card)

    def check_unseen(self, cards, viewer=None):
        hidden = set(cards) - self.seen - self._has_held.get(viewer, set())
        assert not hidden, f"{viewer or 'Everyone'} can see the hidden cards {sorted(hidden)}."
