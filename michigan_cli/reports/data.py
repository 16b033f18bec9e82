"""The JSON of the commands. Scripts rely on these keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from michigan_cli.bots.simulation import Setup, Sums, Tally
from michigan_cli.club.club import StoredClub
from michigan_cli.club.debts import Due
from michigan_cli.game.cards import code
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import printable
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import current_turn
from michigan_cli.wording.money import balance_line, why_left_out

if TYPE_CHECKING:  # the JSON of an entry must not wait for the report and its records to load
    from michigan_cli.reports.summary import HandResult, PlayerSummary, Summary

Json = dict[str, Any]


def status_data(state: State) -> Json:
    name, nets, stacks, turn = state.roster.name, state.nets(), state.stacks(), current_turn(state)
    return {
        "night": state.new.name,
        "hand": state.hand.number,
        "open": state.hand.open,
        "ended": state.end is not None,
        "dealer": name(state.table.dealer),
        "pots": {pot.key: chips for pot, chips in state.pots().items()},
        "players": [
            {
                "name": name(player),
                "computer": state.roster.is_computer(player),
                "seated": player in state.table.seats,
                "net": nets[player],
                "stack": None if state.new.chips is None else stacks[player],
            }
            for player in state.players()
        ],
        "waiting": turn and {"for": turn.what, "seats": list(map(name, turn.seats))},
        "plays": [{"seat": name(seat), "card": code(card)} for seat, card in state.hand.plays],
    }


def report_data(summary: "Summary", player: "PlayerSummary | None" = None) -> Json:
    from michigan_cli.reports.story import steps_of

    data: Json = {
        "night": summary.night,
        "hands_played": len(summary.hands),
        "leftover": summary.leftover,
        "players": [
            {
                "name": result.name,
                "net": result.net,
                "final": result.final,
                "payout": result.payout,
                "rank": result.rank,
                "deals": result.deals,
                "outs": result.outs,
                "from": result.sources,
            }
            for result in summary.players
        ],
        "payments": [
            {"from": payer, "to": payee, "chips": chips, "money": money and money.exact()}
            for (payer,), (payee,), money, chips in summary.cash.due
        ],
        "hands": list(map(_hand_data, summary.hands)),
    }
    if summary.open_hand:
        data["open_hand"] = summary.open_hand
    if player:
        steps = [
            {
                "hand": int(step.when) if step.when else None,
                "text": step.what,
                "chips": step.chips,
                "total": step.total,
            }
            for step in steps_of(summary, player)
        ]
        data["player"] = {"name": player.name, "steps": steps}
    return data


def _hand_data(hand: "HandResult") -> Json:
    winners: dict[Pot, list[str]] = {}
    for win in hand.wins:
        winners.setdefault(win.pot, []).append(win.name)
    return {
        "number": hand.number,
        "dealer": hand.dealer,
        "out": hand.out,
        "left": hand.left,
        "claims": {pot.key: names[0] for pot, names in winners.items() if len(names) == 1},
        "shares": {pot.key: names for pot, names in winners.items() if len(names) > 1},
        "skipped": hand.skipped,
    }


def rules_data(rules: Rules) -> Json:
    data: Json = dict(rules.settings())
    for key in data:
        if isinstance(value := rules.value(key), int):
            data[key] = value
        elif key in ("ante", "dealer-ante") and isinstance(value, tuple):
            data[key] = list(value)
    return data | {"pots": [pot.key for pot in rules.pots]}


def payments_data(dues: Sequence[Due]) -> list[Json]:
    return [
        {
            "from": "+".join(payer),
            "to": "+".join(payee),
            "money": money and money.exact(),
            "currency": money and money.currency,
        }
        for payer, payee, money, _ in dues
    ]


def owes_data(club: StoredClub, dues: Sequence[Due], player: str | None) -> Json:
    left_out = [{"night": night.name, "why": why_left_out(night)} for night in club.debts.left_out]
    left_out += [
        {"night": copy.night.name, "why": "undecided" if copy.undecided else "a copy"} for copy in club.copies
    ]
    left_out += [{"night": printable(path.stem), "why": "cannot be read"} for path in club.unreadable]
    left_out += [{"night": night.name, "why": "is missing"} for night in club.missing]
    data: Json = {"payments": payments_data(dues), "left_out": left_out}
    if player is not None:
        steps = [
            {
                "date": line.date,
                "night": line.night,
                "text": balance_line(line),
                "money": line.change.exact(),
                "balance": line.balance.exact(),
                "currency": line.change.currency,
                "number": line.payment and club.book.numbers[line.payment.id],
            }
            for purse in (() if club.why_unknown([player]) else club.debts.purses.values())
            for line in purse.explain(player)
        ]
        data["player"] = {"name": player, "steps": steps}
    return data


def _estimate(sums: Sums) -> dict[str, float]:
    return {key: round(value, 6) for key, value in sums.estimate()._asdict().items()}


def simulation_data(setup: Setup, tally: Tally) -> dict[str, Any]:
    """A simulation's JSON. `boodles` has every pot, of whatever kind."""
    return {
        "hands": tally.hands,
        "seed": setup.seed,
        "seats": [
            {"level": level, **_estimate(sums)} for level, sums in zip(setup.levels, tally.seats, strict=True)
        ],
        "positions": list(map(_estimate, tally.positions)),
        "boodles": {
            pot.key: {"won": won.values, "mean_pot": _estimate(won)["mean"], "largest_pot": largest}
            for pot, won, largest in zip(setup.rules.pots, tally.pots_won, tally.largest_pots, strict=True)
        },
    }
