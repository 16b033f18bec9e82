"""Several phones tap whatever they are offered, from old screens, late, twice and out of order.

The host types and undoes meanwhile. Each tap must do what its button said, or nothing.
"""

import asyncio
import json
import re
from collections import Counter, deque
from random import Random
from typing import NamedTuple

import pytest

from michigan_cli.club.club import StoredClub
from michigan_cli.game import entries as e
from michigan_cli.game.cards import BY_CODE, code, each
from michigan_cli.game.money import amount_text
from michigan_cli.game.pots import spelled_pot
from michigan_cli.game.rules import PRESETS
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.position import position
from michigan_cli.night.news import mention_of
from michigan_cli.night.night import set_dealing
from tests.support.command_line import Michigan
from tests.support.crowd import Crowd, a_server
from tests.support.nights import NAMES
from tests.support.phones import Screen, current_night, plain

TICKS = 260
TERMINAL_WORDS = re.compile(r"--|michigan |\b[Tt]ype\b|\bundo\b|=|[Tt]ap More")
# How often each kind of button is tapped, beside the others on its screen. Most move the hand on.
WEIGHTS = {
    "left": 6,
    "lead": 20,
    "stake": 6,
    "holds": 30,
    "move-on": 20,
    "deal": 20,
    "advance": 20,
    "paid": 9,
}
WEIGHTS |= {
    "settle": 20,
    "sit": 9,
    "let-in": 9,
    "rejoin": 9,
    "keep": 4,
    "free": 0.1,
    "leave": 0.3,
    "end": 0.5,
}
CHANGE_NO_ENTRY = {"heard", "move-on", "sit", "give-up", "let-in", "turn-away", "free", "stand-in"}
TOLD_TWICE = ("bet", "rebuy", "fine", "adjust", "paid", "stake", "join", "skip", "claim", "left", "bid")


class Sent(NamedTuple):
    phone: str
    body: dict
    shown: Screen  # on which it was tapped
    told: str = ""  # what a form's trial said


class World(NamedTuple):
    """All that is stored of the game."""

    files: dict
    ledger: Ledger
    payments: Counter


def world(michigan):
    kept = {path: data for path, data in michigan.stored().items() if path.parent.name in ("nights", "home")}
    files = {path: data for path, data in kept.items() if path.suffix == ".json"}
    paid = StoredClub().book.standing if (michigan.home / "payments.json").exists() else []
    payments = Counter((one.payer.name, one.payee.name, amount_text(one.amount)) for one in paid)
    return World(files, current_night().read(), payments)


class Evening:
    def __init__(self, runner, michigan, seed):
        self.rng, self.michigan = Random(seed), michigan
        people, preset, way = 3 + seed % 3, list(PRESETS)[seed % len(PRESETS)], seed // len(PRESETS) % 4
        computers = "--computers 1" * (way == 2)
        michigan(
            f"new {' '.join(NAMES[: people + (way == 1)])} --rules {preset} {computers} --level steady "
            f"--chips 60 --chip-value $1 --seed {seed} {'--set widow=auction' * (seed % 2)}"
        )
        if way == 3:
            set_dealing(current_night(), True)
        self.crowd, self.phones = Crowd(runner), [f"phone-{seat}-" for seat in range(people)]
        for seat, phone in enumerate(self.phones):
            self.crowd.switch(phone, on=True)
            self.crowd.deliver(phone, self.crowd.body(self.crowd.screen(phone), {"do": "sit", "seat": seat}))
        self.screens = {phone: deque([self.crowd.screen(phone)], 4) for phone in self.phones}
        self.on_the_way, self.counted, self.seen = [], set(), Counter()

    def tick(self):
        rng, roll = self.rng, self.rng.random()
        if roll < 0.06:
            self.host_types()
        elif roll < 0.09:
            self.crowd.switch(rng.choice(self.phones), on=rng.random() < 0.6)
        elif self.on_the_way and (roll < 0.55 or len(self.on_the_way) > 3):
            self.arrives(self.on_the_way.pop(rng.randrange(len(self.on_the_way))))
        else:
            self.taps(rng.choice(self.phones))

    def host_types(self):
        rng, state = self.rng, current_night().read().state
        one, other = (state.roster.name(seat) for seat in rng.sample(state.table.seats, 2))
        counts = " ".join(map(str, rng.sample(range(len(state.table.seats)), len(state.table.seats))))
        pot = rng.choice(state.table.rules.pots).code
        lines = [
            "undo",
            "undo",
            "redo",
            f"claim {pot} {one}",
            f"settle {counts}",
            f"rebuy {one} 20",
            "misdeal",
        ]
        self.michigan.run(rng.choice([*lines, f"penalty {one} {other} 1", f"paid {one} {other}", "end"]))
        self.crowd.notice_the_host()
        self.compare_screens()

    # Tapping

    def taps(self, phone):
        rng = self.rng
        screen = rng.choice([*self.screens[phone], *[self.screens[phone][-1]] * 4])
        while screen.opens and rng.random() < 0.35:
            screen = self.crowd.sheet(phone, rng.choice(screen.opens))
        self.taps_on(phone, screen)

    def taps_on(self, phone, screen):
        if not (offers := [tap for tap in screen.taps + screen.forms if tap["do"] != "set-up"]):
            return
        times = Counter(tap["do"] for tap in offers)
        (tap,) = self.rng.choices(offers, [WEIGHTS.get(tap["do"], 1) / times[tap["do"]] for tap in offers])
        body, told = self.crowd.body(screen, self.filled_in(tap, screen)), ""
        if tap["do"] == "fix" and "sure" not in tap:
            trial = self.crowd.deliver(phone, self.crowd.body(screen, body | {"id": "trial", "trial": True}))
            body, told = body | {"sure": trial.sure}, trial.said
        self.on_the_way.append(Sent(phone, body, screen, told))

    def filled_in(self, tap, screen):
        rng, tap, state = self.rng, dict(tap), current_night().read().state
        if tap["do"] == "holds":
            others = [
                held
                for seat, held in state.hand.cards.items()
                if seat not in (tap["seat"], *state.roster.levels)
            ]
            free = each(state.table.rules.pack & ~sum(others) & ~state.hand.put_down)
            return tap | {"cards": list(map(code, rng.sample(free, screen.needs["holds"])))}
        if tap["do"] == "begin":
            debts = screen.debts if "begin" in screen.choices else []
            return tap | screen.as_offered | {"carry": ["yes"] * rng.randint(0, 1), "paid": debts[:1]}
        if tap["do"] == "left":  # or nobody would ever be out
            return tap | {"count": min(tap["count"], rng.choice([0, 2, 3]))}
        fields = list(screen.choices.get(tap["do"], {}).items()) if tap in screen.forms else []
        if tap["do"] in ("fix", "bet"):
            fields = rng.sample(fields, min(len(fields), rng.randint(1, 2)))
        for (into, name, kind), values in fields:
            if kind == "checkbox":
                value = rng.sample(values, rng.randint(1, 2))
            elif kind == "number":
                value = int(values[0]) + rng.choice([0, 0, 0, 0, 1, -1] if tap["do"] == "count" else [0, 1])
            else:
                value = rng.choice({"name": ["Zed", "alice"], "value": ["0.50", "2"]}.get(name, values))
            (tap.setdefault(into, {}) if into else tap)[name] = value
        return tap

    def arrives(self, sent):
        rng, before, me = self.rng, world(self.michigan), self.crowd.live.player(sent.phone)
        answer, do = self.crowd.deliver(sent.phone, sent.body), sent.body["do"]
        after = world(self.michigan)
        assert not TERMINAL_WORDS.search(f"{answer.said} {answer.asked.sheets}"), answer
        self.seen[do, answer.status] += 1
        if answer.status != 200 or sent.body["id"] in self.counted:
            assert after.files == before.files, (sent.body, answer)
            assert answer.status == 200 or answer.said or answer.asked.sheets
        else:
            self.counted.add(sent.body["id"])
            check_as_its_button_said(sent, me, before, after)
            if do in TOLD_TWICE and after.files != before.files:
                self.told_again(sent, after)
        if answer.status == 202 and rng.random() < 0.85:
            self.taps_on(sent.phone, answer.asked)
        if rng.random() < 0.15:
            self.on_the_way.append(sent)
        self.compare_screens()

    def told_again(self, sent, before):
        """Another phone enters the same event: from the same screen, and in a form also from a fresh one."""
        phone = self.rng.choice([phone for phone in self.phones if phone != sent.phone])
        tap = {key: value for key, value in sent.body.items() if key not in ("id", "question", "sure")}
        screens = [sent.shown, *[self.crowd.screen(phone)] * (tap["do"] in TOLD_TWICE[:5])]
        for screen in screens if self.crowd.live.player(phone) is not None else ():
            if screen is sent.shown or tap["do"] != "paid" or tap not in screen.taps:
                answer = self.crowd.deliver(phone, self.crowd.body(screen, tap))
                assert world(self.michigan).files == before.files, (tap, answer)
                self.seen["twice", answer.status] += 1

    def compare_screens(self):
        live, fresh = self.crowd.live, a_server()
        assert live.view("", board=True)["html"] == fresh.view("", board=True)["html"]
        for phone in self.phones:
            html = live.view(phone, board=False)["html"]
            assert html == fresh.view(phone, board=False)["html"]
            if html != self.screens[phone][-1].html:
                self.screens[phone].append(screen := Screen(html))
                assert not TERMINAL_WORDS.search(screen.text.partition("the host enters")[0]), screen.text


# What each button says


def check_as_its_button_said(sent, me, before, after):
    tap, do = sent.body, sent.body["do"]
    paid = Counter([tuple(tap["line"][:3])] if do == "paid" else [])
    paid.update(tuple(json.loads(line)[:3]) for line in tap.get("paid", ()))
    if do == "unpay":
        assert (
            (before.payments - after.payments).total()
            == 1
            == before.payments.total() - after.payments.total()
        )
    else:
        assert after.payments == before.payments + paid
    _, steps, _ = tap["question"].split(":")
    if after.ledger.journal.new != before.ledger.journal.new:
        assert do in ("begin", "night-back")
        assert sum(path.parent.name == "nights" for path in after.files.keys() ^ before.files.keys()) == 1
        assert before.ledger.state.end or do == "night-back"
        return
    journal, was = after.ledger.journal, before.ledger.journal
    new = [step for step in journal.steps[len(was.steps) :] if "computer." not in step.token]
    if do in CHANGE_NO_ENTRY | {"paid", "unpay"} or (do in ("deal", "misdeal") and not new):
        assert not new
        return
    then, now = Ledger(journal.steps[: int(steps)]), Ledger(journal.steps[: len(was.steps) + len(new)])
    added = [step for step in new if isinstance(step, e.Record) and not step.automatic]
    gone = [one for one in was.latest_first() if not now.journal.stands(one.number) and not one.automatic]
    if tap.get("sure"):
        check_as_it_was_told(sent, me, before.ledger, now, gone)
    else:
        assert all(is_the_same_line(old, added) for old in gone), (tap, gone)
    entries = entries_meant(tap, me, then, before.ledger)
    if entries is not None:
        assert [record.entry for record in added] == entries, tap
    in_play = [record for record in added if isinstance(record.entry, e.HandEntry) and do != "count"]
    for record in in_play:
        hand = tap.get("hand", then.state.hand.number)
        assert now.hand_of(record) == hand, tap
        assert real_hand(then, hand) == real_hand(before.ledger, hand), tap


def real_hand(ledger, number):
    """What tells one real deal from another that has had its number."""
    state, journal = ledger.state, ledger.journal
    moved = [
        one for one in journal.latest_first() if one.correction and isinstance(one.entry, e.Drop | e.Skip)
    ]
    return moved[:1], state.hand_numbered(number).misdeals, number <= state.hand.number


def is_the_same_line(old, added):
    """With no question, a tap replaces only what was said before of the same seat or pot."""
    new = added[-1].entry
    if isinstance(new, e.Claim):
        return isinstance(old.entry, e.Claim) and old.entry.pot.mask & new.pot.mask == old.entry.pot.mask
    if isinstance(new, e.Settle):
        return isinstance(old.entry, e.Left | e.Settle)
    return type(old.entry) is type(new) and old.entry.player == new.player


def check_as_it_was_told(sent, me, before, after, gone):
    told, name = f"{sent.shown.sheets} {sent.told}", after.names().__getitem__
    if sent.body["do"] == "count" or not ("Scores: " in told or "No score changes" in told):
        assert sent.body["do"] == "count" or not gone or sent.body["do"] in ("stake", "join", "holds"), told
        return
    was, now = position(before).scores, position(after).scores
    changes = {"you" if who == me else name(who): now.get(who, 0) - was.get(who, 0) for who in was | now}
    said = {
        who: int(to) - int(start) for who, start, to in re.findall(r"(\w+) ([-+]?\d+) → ([-+]?\d+)", told)
    }
    assert said == {who: change for who, change in changes.items() if change}, told
    for record in gone if sent.body["do"] != "fix" and "more entries" not in told else ():
        if not isinstance(record.entry, e.Fixed | e.Left):
            assert plain(mention_of(before, record, before.names()).sentence) in told


def entries_meant(tap, me, then, before):
    """None where the button names no entry, or its question has said what goes in."""
    seat, pot, chips = (
        int(tap.get("seat", 0)) if str(tap.get("seat", 0)).isdigit() else 0,
        tap.get("pot"),
        tap.get("chips"),
    )
    amounts = {key: chips for key, chips in tap.get("amounts", {}).items() if chips}
    match tap["do"]:
        case "claim" | "share" | "pot":
            pot, named = spelled_pot(pot), tuple(map(int, tap.get("seats", [me])))
            have_it = before.state.hand_numbered(tap["hand"]).claims.get(pot, ())
            assert not have_it or tap["do"] == "share" or pot.ranks
            return [e.Claim(pot, tuple(dict.fromkeys(have_it + named)))]
        case "left":
            assert then.state.hand.counts.get(seat) == before.state.hand.counts.get(seat)
            return [e.Left(seat, tap["count"])]
        case "bid":
            return [e.Bid(seat, chips)]
        case "sell":
            bids = [bid for bid in then.state.hand.bids if bid.chips]
            return [e.Sale(bids[-1].player, tap["shown"]) if bids else e.Keep()]
        case "stake":
            return [e.Stake(tuple((spelled_pot(pot), chips) for pot, chips in amounts.items()), seat)]
        case "bet":
            return [e.Bet(tuple((int(seat), chips) for seat, chips in amounts.items()))]
        case "lead":
            return [e.Lead(me, BY_CODE[tap["card"]])]
        case "rebuy":
            return [e.Rebuy(seat, -chips if tap["way"] == "back" else chips)]
        case "keep" | "swap" | "offer" | "skip" | "misdeal":
            assert then.state.table.widow_owner == before.state.table.widow_owner or tap.get("sure")
            return [getattr(e, tap["do"].title())()]
        case "missing":
            return [e.Skip()]
        case "take-back":
            return []
    return None


def an_evening(michigan, monkeypatch, seed, ticks=TICKS):
    """Returns how often each kind of tap got each status."""
    monkeypatch.setattr("michigan_cli.night.phones.PATIENCE_SECONDS", 10**6 * (seed % 2))
    with asyncio.Runner() as runner:
        evening = Evening(runner, michigan, seed)
        for _ in range(ticks):
            evening.tick()
    return evening.seen


def test_a_tap_does_what_its_button_said_or_nothing(michigan, monkeypatch):
    assert {status for _, status in an_evening(michigan, monkeypatch, 0, ticks=90)} >= {200, 202, 409}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "reached"),
    [
        (0, {"left", "claim", "stake", "move-on", "take-back", "paid", "fine"}),
        (1, {"left", "claim", "stake", "move-on", "take-back", "paid", "bet"}),
        (2, {"holds", "lead", "stake", "misdeal", "take-back"}),
        (3, {"advance", "lead", "stake", "deal"}),
    ],
    ids=["real cards", "one with no phone", "a computer", "no pack"],
)
def test_it_holds_under_every_preset(michigan, monkeypatch, tmp_path, way, reached):
    seen = Counter()
    for seed in range(way * len(PRESETS), (way + 1) * len(PRESETS)):
        monkeypatch.setenv("MICHIGAN_HOME", str(home := tmp_path / str(seed) / "home"))
        seen += an_evening(Michigan(home), monkeypatch, seed)
    assert {do for do, status in seen if status == 200} >= reached and seen["twice", 409]
