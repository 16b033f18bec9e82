"""Nights for tests: from night-file notation, or played at random with a count of their own."""

from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from random import Random

import pytest

from michigan_cli.game.entries import blank_night
from michigan_cli.game.rules import PRESETS, Rules, read_setting
from michigan_cli.night.entering import carry_out
from michigan_cli.notation.night_file import read_night
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.short_forms import long_form
from michigan_cli.notation.vocabulary import COMMANDS, parse_line
from michigan_cli.notation.words import quote, split_line
from michigan_cli.reports.data import report_data, status_data
from michigan_cli.reports.summary import summarize
from michigan_cli.wording.answers import answer
from tests.support import plain_engine

ROOT = Path(__file__).parents[2]
SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))

NAMES = ("Alice", "Bob", "Carol", "Dan", "Eve", "Frank", "Grace", "Henry", "Ivy")
ODD_NAMES = ("<b>Al</b>", "+Cy", "@Di", "Bob, Jr", "[b]ob", "李明", 'Zoë "Z" #1', "O'Brien")
HOUSE_RULES = (
    "",
    "boodles=as",
    "boodles=2c,th,ad,ac,ks,7d,qh,js",
    "ante=0",
    "ante=2 dealer-ante=5",
    "per-card=0",
    "per-card=3",
    "widow=dead",
    "widow-dealt=last",
    "restart=any-suit",
    "restart=change-colour",
    "blocked=no-winner",
    "restart=change-colour blocked=no-winner",
)
# Each preset as its settings.
FAMILY = tuple(
    " ".join(
        f"{key}={value}"
        for key, value in sorted(PRESETS[name].settings().items() - Rules().settings().items())
    )
    for name in ("british", "tripoley", "michigan-rummy", "rummoli")
)
TODAY = date(2026, 1, 9)

FIVE = "new Alice Bob Carol Dan Eve --chips 50 --chip-value 0.25 --name friday\n"
ONE_HAND = FIVE + "claim queen-diamonds alice\nsettle alice=2 bob=0 carol=3 dan=1 eve=4\n"
TWO_HANDS = ONE_HAND + "claim qd carol\nclaim dan ace-hearts\nsettle 1 2 0 2 3\n"
# Kim deals, so Lee leads. The widow is 59h 34567c 2345d 23s.
THREE_HOLDS = (
    "holds kim 4qh 89c 67d 456789ts\nholds lee 23678h 2tc 89td jqks\nholds max tjkah jqkac jqkad as\n"
)


def rest_slow(cases, every):
    """One case in so many is in the quick run, and the rest are left to `-m slow`."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]), marks=[pytest.mark.slow] * bool(place % every)
        )
        for place, case in enumerate(cases)
    ]


def rules_of(settings):
    return Rules().changed(map(read_setting, settings.split()))


def set_options(settings):
    return "".join(f" --set {setting}" for setting in settings.split())


def reading(text):
    return read_night(text.splitlines(), blank_night(TODAY.isoformat(), seed=1))


def night(text):
    ledger, problems, _, _ = reading(text)
    assert not problems
    return ledger


def line_of(text):
    name, *words = split_line(text)
    return parse_line(COMMANDS[name], words)


def outcome_of(ledger, text):
    """As at a live table, short forms included."""
    words = split_line(text)
    line = line_of(text) if words[0] in COMMANDS else long_form(words, ledger, TODAY)
    return carry_out(ledger, read_request(line, ledger, TODAY))


def enter(ledger, *lines):
    """Returns the warnings."""
    return [
        said.text for text in lines for said in answer(outcome_of(ledger, text)) if said.role == "warning"
    ]


def status(ledger):
    return status_data(ledger.state)


def report(ledger):
    return report_data(summarize(ledger))


def column(data, key):
    return [player[key] for player in data["players"]]


def nets(ledger):
    return column(status(ledger), "net")


def pots(ledger):
    return list(status(ledger)["pots"].values())


@dataclass
class RandomNight:
    """`nets` and `pots` are kept here, chip by chip, apart from the ledger."""

    new: str
    nets: list[int]
    pots: list[int]
    hands: list[list[str]] = field(default_factory=list)

    @property
    def text(self):
        return "\n".join([self.new, *(line for hand in self.hands for line in hand)]) + "\n"


def random_night(seed, seats=5, hands=8, settings="", names=NAMES):
    rng, rules, names = Random(seed), rules_of(settings).settings(), list(map(quote, names[:seats]))
    new = f"new {' '.join(names)} --chips 1000 --chip-value 0.25 --date 2026-01-09{set_options(settings)}"
    pots = dict.fromkeys(rules["pots"].split(","), 0)
    made = RandomNight(new, [0] * seats, [0] * len(pots))
    for number in range(hands):
        dealer, lines, stakes, buyer, price = number % seats, [], dict.fromkeys(pots, 0), None, 0
        for _ in range(int(rules["free-stake"]) * seats):
            stakes[rng.choice([pot for pot in pots if pot not in ("poker", "kitty")])] += 1
        if any(stakes.values()):
            lines.append("stake " + " ".join(f"{pot}={chips}" for pot, chips in stakes.items() if chips))
        held, widow = plain_engine.deal(
            rng, seats, dealer, rules["widow-dealt"], plain_engine.pack_without(rules["without"])
        )
        if rules["widow"] == "auction" and rng.random() < 0.4:
            buyer, price = rng.randrange(seats), rng.randint(1, 6)
            held[buyer], price = (
                widow,
                0 if buyer == (dealer + (rules["widow-owner"] == "left")) % seats else price,
            )
            lines.append(f"auction {names[buyer]} {price}" if price else "swap")
        bought, choices = (stakes.values(), buyer, price), Random()
        choices.setstate(rng.getstate())
        unfined = (
            plain_engine.whole_hand(
                rules | {"pass-fine": "0"}, dict(pots), deepcopy(held), dealer, choices.choice, *bought
            )[2]
            if rules["pass-fine"] != "0"
            else None
        )
        _, out, net, won = plain_engine.whole_hand(rules, pots, held, dealer, rng.choice, *bought)
        for seat in (seat for seat in range(seats) if unfined and unfined[seat] > net[seat]):
            lines.append(f"penalty {names[seat]} kitty {unfined[seat] - net[seat]}")
        # A set is typed after its cards, which it would otherwise have claimed already.
        for pot in sorted(won.keys() - {"kitty"}, key=lambda pot: ("+" in pot, list(won).index(pot))):
            lines.append(f"claim {pot} {' '.join(names[seat] for seat in won[pot])}")
        lines.append(
            "settle " + ("--no-winner" if out is None else " ".join(str(len(hand)) for hand in held))
        )
        made.nets = [was + more for was, more in zip(made.nets, net, strict=True)]
        made.pots = list(pots.values())
        made.hands.append(lines)
    return made
