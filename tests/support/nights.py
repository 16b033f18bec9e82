"""Nights for tests: from night-file notation, or played at random with books of their own."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from michigan_cli.cli.catalogue import CATALOGUE
from michigan_cli.game.rules import Rules
from michigan_cli.ledger.night_file import read_night
from michigan_cli.notation.lines import parse_line
from michigan_cli.notation.read_new import blank_night
from michigan_cli.notation.words import quote, split_line
from michigan_cli.reports.data import report_data, status_data
from michigan_cli.reports.summary import summarize
from tests.support import plain_engine

ROOT = Path(__file__).parents[2]
SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))

NAMES = ("Alice", "Bob", "Carol", "Dan", "Eve", "Frank", "Grace", "Henry")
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

FIVE = "new Alice Bob Carol Dan Eve --chips 50 --chip-value 0.25 --name friday\n"
ONE_HAND = FIVE + "claim queen-diamonds alice\nsettle alice=2 bob=0 carol=3 dan=1 eve=4\n"
TWO_HANDS = ONE_HAND + "claim qd carol\nclaim dan ace-hearts\nsettle 1 2 0 2 3\n"
# Kim deals, so Lee leads. The widow is 59h 34567c 2345d 23s.
THREE_HOLDS = (
    "holds kim 4qh 89c 67d 456789ts\nholds lee 23678h 2tc 89td jqks\nholds max tjkah jqkac jqkad as\n"
)


def rules_of(settings):
    return Rules().changed(setting.split("=") for setting in settings.split())


def set_options(settings):
    return "".join(f" --set {setting}" for setting in settings.split())


def reading(text):
    return read_night(text.splitlines(), blank_night("2026-01-09", seed=1))


def night(text):
    ledger, problems, _ = reading(text)
    assert not problems
    return ledger


def line_of(text):
    name, *words = split_line(text)
    return parse_line(CATALOGUE[name], words)


def enter(ledger, *lines):
    """Returns the warnings."""
    return [warning for text in lines for warning in ledger.enter(line_of(text)).warnings]


def status(ledger):
    return status_data(ledger.books)


def report(ledger):
    return report_data(summarize(ledger.books))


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
    rng, rules, names = Random(seed), rules_of(settings), list(map(quote, names[:seats]))
    new = f"new {' '.join(names)} --chips 1000 --chip-value 0.25 --date 2026-01-09{set_options(settings)}"
    boodles = rules.settings()["boodles"].split(",")
    made = RandomNight(new, [0] * seats, [0] * len(boodles))

    def pay(payer, payee, chips):
        made.nets[payer] -= chips
        made.nets[payee] += chips

    for number in range(hands):
        dealer, lines = number % seats, []
        for seat in range(seats):
            ante = rules.dealer_ante if seat == dealer else rules.ante
            made.nets[seat] -= ante * len(boodles)
            made.pots = [pot + ante for pot in made.pots]
        held, widow = plain_engine.deal(rng, seats, dealer, rules.widow_dealt)
        if rules.widow == "auction" and rng.random() < 0.4:
            taker, price = rng.randrange(seats), rng.randint(1, 6)
            held[taker] = widow
            lines.append("swap" if taker == dealer else f"auction {names[taker]} {price}")
            pay(taker, dealer, price)
        plays, out = plain_engine.play(held, (dealer + 1) % seats, rng.choice, rules.restart, rules.blocked)
        for seat, card in plays:
            if (text := plain_engine.code(card)) in boodles:
                lines.append(f"claim {text} {names[seat]}")
                made.nets[seat] += made.pots[boodles.index(text)]
                made.pots[boodles.index(text)] = 0
        for seat in range(seats) if out is not None else ():
            pay(seat, out, rules.per_card * len(held[seat]))
        lines.append(
            "settle " + ("--no-winner" if out is None else " ".join(str(len(hand)) for hand in held))
        )
        made.hands.append(lines)
    return made
