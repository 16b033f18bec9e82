"""Effects name every chip that moves, and no card that their viewer may not know."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from michigan_cli.engine.play import deal
from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import PACK, each, label
from michigan_cli.game.errors import Refusal
from michigan_cli.game.rules import PRESETS
from michigan_cli.game.text import GLUE
from michigan_cli.ledger import transfers
from michigan_cli.ledger.position import position
from michigan_cli.night.entering import carry_out
from michigan_cli.night.phase import phase_of
from michigan_cli.wording.answers import all_said, answer
from michigan_cli.wording.voice import Voice
from tests.support.jumbles import jumble
from tests.support.nights import FIVE, night, outcome_of
from tests.wording.test_chip_moves import moves_in, piles, text_of


def totals(ledger):
    return Counter(ledger.state.stacks() | ledger.state.pots())


@pytest.mark.parametrize("first", range(0, 24, len(PRESETS)))
def test_every_chip_that_an_entry_moves_is_in_one_effect(first):
    checked = 0
    for seed in range(first, first + len(PRESETS)):
        was = None
        for ledger, outcome, _, added in jumble(seed, 50):
            now, plain = (
                totals(ledger),
                added and not any(record.strikes or record.correction for record in added),
            )
            if was is not None and plain and not isinstance(added[0].entry, e.SetFacts | e.TableEntry):
                parts = [part for one in outcome.effects for part in getattr(one, "awards", [one])]
                for _, payer, payee, chips in (
                    one for part in parts for one in getattr(part, "transfers", ())
                ):
                    was.update({payer: -chips})
                    was.update({payee: chips})
                assert all(was[account] == now[account] for account in now), text_of(outcome)
                checked += 1
            was = now
    assert checked > 40


def test_a_rule_that_moves_chips_is_announced_with_no_words_of_its_own(monkeypatch):
    usual = transfers._paid_in_after_the_antes
    tip = fx.Transfer("adjustment", 0, 1, 3)
    monkeypatch.setattr(
        transfers,
        "_paid_in_after_the_antes",
        lambda hand: usual(hand) + [tip] * isinstance(hand.widow, e.Swap),
    )
    outcome = outcome_of(night(FIVE), "swap")
    assert "Alice hands Bob 3." in text_of(outcome)
    to_bob = all_said(outcome.seen_by(1), Voice(outcome.cast, 1))
    assert to_bob[-1].text.replace(GLUE, " ") == "Alice hands you 3."


class RealTable:
    """Two people's real cards and chips. It does only what the answers tell it."""

    def __init__(self, preset, seed):
        self.chance = Random(seed)
        self.ledger = night(
            f"new Kim Lee --computers 2 --chips 99 --level steady --rules {preset} --seed {seed}"
        )
        self.state, self.down, self.has_widow = self.ledger.state, Counter(), Counter()
        self.chips = piles(self.state, position(self.ledger).with_antes())
        self.names = {name: self.state.cast.pile(who) for who, name in self.state.roster.names.items()}
        self.names |= {
            word: pot
            for pot in self.state.pots()
            for word in (pot.label, f"the {pot.kind}", f"the {pot.kind} pot")
        }
        self.names |= {"the bank": "bank", "The bank": "bank", "stakes": "stakes"}

    def free_cards(self):
        return PACK - sum(self.state.hand.cards.get(who, 0) for who in (0, 1)) - self.state.hand.put_down

    def next_step(self):
        phase, hand = phase_of(self.ledger), self.state.hand
        if phase.what == "holds":
            (cards,) = deal(self.free_cards(), [hand.size(phase.seats[0])], self.chance)
            return r.enter(e.Holds(phase.seats[0], cards))
        if phase.what == "stake":
            return r.enter(e.Stake(((self.state.table.rules.card_pots[0], 2),)))
        if phase.what == "lead":
            return r.enter(e.Lead(phase.seats[0], self.chance.choice(each(hand.play.legal))))
        steps = {
            "widow": r.enter(self.chance.choice([e.Keep(), e.Swap(), e.Offer()])),
            "settle": r.enter(e.Settle(played=True)),
        }
        return (
            r.enter(e.Bid(phase.seats[0], self.chance.choice([0, 9])))
            if phase.what == "bids"
            else steps.get(phase.what, r.Advance())
        )

    def slip(self):
        who = self.chance.choice((0, 1))
        held = each(self.state.hand.cards.get(who, 0)) or [0]
        wrong, right = self.chance.choice(held), self.chance.choice(each(self.free_cards()))
        mended = [r.FixCards(who, wrong, right)] * 4
        return self.chance.choice(
            [r.Strike(), r.Strike(), r.Restore(), r.Restore(), r.enter(e.Misdeal()), *mended]
        )

    def follow(self, outcome):
        text = text_of(outcome)
        if "deals again" in text:
            self.down.clear()
            self.has_widow.clear()
        for said in answer(outcome):
            self.down.update((self.state.roster.name(who), label(card)) for who, card in said.run if who < 2)
        for name, way, cards in re.findall(r"(Kim|Lee) (takes up|lays down) ([^.]*)\.", text):
            for card in cards.split():
                assert self.down[name, card] == (way == "takes up"), text
                self.down[name, card] = int(way == "lays down")
        for name, what in re.findall(r"(Kim|Lee) puts (that hand away|the widow back)", text):
            self.has_widow[name] += 1 if what == "that hand away" else -1
        for source, target, chips in moves_in(
            re.sub(r"entry \d+ is \w+ back: .*?(?= Hand| Scores| Pots|$)", "", text), ["Kim", "Lee"]
        ):
            pots = list(self.state.pots())
            for one in pots if source.startswith("each") else [self.names[source]]:
                for other in pots if target.startswith("each") else [self.names[target]]:
                    self.chips.update({one: -int(chips)})
                    self.chips.update({other: int(chips)})

    def check(self, outcome):
        hand, name = self.state.hand_numbered(1), self.state.roster.name
        assert set(+self.down) == {(name(who), label(card)) for who, card in hand.plays if who < 2}, text_of(
            outcome
        )
        assert {who: n for who, n in self.has_widow.items() if n} == {
            name(who): 1 for who in (0, 1) if who == hand.taker
        }
        now = position(self.ledger)
        expected = piles(self.state, now.with_antes() if now.hand == 1 else without_antes(now, self.state))
        assert all(self.chips[pile] == chips for pile, chips in expected.items()), text_of(outcome)


def without_antes(now, state):
    """The next hand's antes are not down yet."""
    return now._replace(stacks=state.stacks(), pots=state.pots())


def cards_in(value):
    if isinstance(value, fx.RunPlayed | fx.CardsPutRight):
        return sum({card for plays in value[: 1 + isinstance(value, fx.CardsPutRight)] for _, card in plays})
    assert not isinstance(getattr(value, "entry", None), e.Holds | e.HoldsSoFar | e.Lead)
    return getattr(value, "shown", 0) | (value.cards if isinstance(value, fx.CardsDealt) else 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_after_every_answer_the_real_table_is_the_programs_and_no_hidden_card_is_named(preset):
    put_right = 0
    for seed in range(5):
        table, seen = RealTable(preset, seed), 0
        for _ in range(45):
            slips = table.state.settled or table.chance.random() < 0.3
            request = r.Strike() if table.state.settled else table.slip() if slips else table.next_step()
            with suppress(Refusal):
                outcome = carry_out(table.ledger, request)
                if isinstance(request, r.FixCards):  # nobody can have laid down a card that they never held
                    table.down.pop((table.state.roster.name(request.player), label(request.wrong)), None)
                table.follow(outcome)
                table.check(outcome)
                hand = table.state.hand_numbered(1)
                seen |= sum(card for _, card in hand.plays) | sum(
                    {c for win in hand.wins for c in each(win.cards)}
                )
                assert all(not cards_in(one) & ~seen for one in outcome.seen_by(None))
                put_right += any(isinstance(one, fx.CardsPutRight) for one in outcome.effects)
    assert put_right > 5


def test_a_dealt_hand_is_an_effect_for_its_own_player_alone():
    dealt = fx.Outcome([fx.CardsDealt(1, PACK)], night(FIVE).state.cast)
    assert [bool(answer(dealt, viewer)) for viewer in (None, 0, 1)] == [False, False, True]


SHORT_TABLE = "new Kim Lee --computers 2 --seed 7 --level steady\n"


def test_a_mistyped_card_is_put_right_by_the_difference(michigan):
    michigan.type(f"{SHORT_TABLE}holds kim 25qh 38c 4jd 69as\nholds lee 37kh 24tc 29qd 3ts\nkeep\nlead d")
    before = michigan.json("status")["plays"]
    told = michigan("holds kim 4d=3d").text
    assert {"seat": "Kim", "card": "4d"} in before
    assert "Kim lays down 3♦" in told and "takes up" not in told  # she never held the 4♦


def test_a_hand_that_is_short_or_over_is_kept_and_mended(michigan):
    assert "1 card short" in michigan.type(f"{SHORT_TABLE}holds kim 25qh 38c jd 69as").text
    assert "1 card over" in michigan("holds kim +4d +qd").text
    assert michigan.json("status")["waiting"]["seats"] == ["Kim", "Lee"]
    assert not re.search(
        r"25qh|\bjd|J♦", michigan("history").out + michigan("export").out + michigan("status").out
    )
    assert "10 cards are in" in michigan("holds kim -qd").text
    assert "counts as it was" in michigan("holds kim -4d").text
    assert "cards are replaced" in michigan("holds kim +3d").text
    assert michigan.json("status")["waiting"]["seats"] == ["Lee"]
