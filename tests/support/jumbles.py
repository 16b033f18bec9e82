"""Nights made of any entries in any order, most of them slips and corrections."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.game.rules import PRESETS
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.position import Position, position
from tests.support.nights import night, outcome_of

NAMES = ("kim", "lee", "max", "ned", "oz")


def any_line(rng, ledger):
    state, rules = ledger.state, ledger.state.table.rules

    def who():
        return rng.choice(NAMES)

    def pot():
        return rng.choice(rules.pots).code

    number = rng.randint(1, state.hand.number)
    hand, when = rng.choice(["", "", f" --hand {number}"]), rng.choice(["", "", " --now", " --next"])
    counts = rng.sample(range(8), len(state.table.seats))
    stacks = [state.real_stacks()[seat] for seat in state.roster.people(state.table.seats)]
    stacks[0], stacks[-1] = stacks[-1], stacks[0]
    stake = f"stake {rng.choice(rules.card_pots).code}={len(counts)}{hand}"
    return rng.choice(
        [
            *[f"settle {' '.join(str(count - min(counts)) for count in counts)}{hand}"] * 4,
            *[f"claim {pot()} {who()}{hand}"] * 3,
            *[stake] * (5 if rules.free_stake else 0),
            f"claim {pot()} {who()} {who()}{hand}",
            rng.choice([f"late {pot()} {who()}", "late"]),
            f"bet {who()}=2{hand}",
            f"auction {who()} 2{hand}",
            rng.choice([f"swap{hand}", f"skip{hand}", f"drop {number}"]),
            f"dealer {who()}{hand or when}",
            f"join {who()}{when}",
            f"join {who()} --after {who()} --chips 7{when}",
            rng.choice([f"leave {who()}{when}", f"seat {who()} --after {who()}{when}"]),
            rng.choice([f"set ante={rng.randint(0, 3)}{when}", f"set chips={rng.randint(40, 60)}"]),
            f"rename {who()} {who()}",
            f"{rng.choice(['penalty', 'lend', 'paid'])} {who()} {who()} 3",
            rng.choice([f"penalty {who()} {pot()} 2", f"adjust {who()}=+2 {pot()}=-2"]),
            rng.choice(
                [f"rebuy {who()} {rng.choice([4, -1])}", f"count {' '.join(map(str, stacks))} --accept"]
            ),
            f"undo {rng.randint(1, ledger.journal.next_number)}",
            *[rng.choice(["misdeal", "undo", "undo", "undo", "redo", "redo", f"end {pot()}={who()}"])] * 2,
        ]
    )


class Taken(NamedTuple):
    """A line that was taken. The ledger is the night's own, so read it before the next line."""

    ledger: Ledger
    outcome: Outcome
    before: Position
    added: list


def taken(ledger, line):
    before, records = position(ledger), len(ledger.journal.records)
    return Taken(ledger, outcome_of(ledger, line), before, ledger.journal.records[records:])


def jumble(seed, lines=70):
    """Each line that is taken. The presets take turns, and some nights have a computer."""
    rng, preset = Random(seed), list(PRESETS)[seed % len(PRESETS)]
    computers = seed % 5 == 4
    ledger = night(f"new Kim Lee Max --chips 50 --rules {preset} --computers {computers:d} --level steady")
    for _ in range(lines):
        outcome = None
        with suppress(Refusal):
            outcome = taken(ledger, any_line(rng, ledger))
        if outcome:
            yield outcome
