"""Who owes whom, as plain data and sentences."""

from collections.abc import Sequence
from typing import Any

from michigan_cli.game.text import glued, listed
from michigan_cli.ledger.club.debts import Debts, Item, Payment
from michigan_cli.ledger.club.results import Copy, NightResult


def payment_sentence(payment: Payment) -> str:
    verb = "pay" if payment.payer[1:] else "pays"
    return f"{listed(payment.payer)} {verb} {listed(payment.payee)} {glued(payment.money.shown())}"


def payments_of(name: str, payments: Sequence[Payment]) -> list[Payment]:
    return [payment for payment in payments if name in payment.payer + payment.payee]


def why_left_out(night: NightResult) -> str:
    return "not ended" if night.chip_value else "no chip value"


def item_text(item: Item) -> str:
    if item.other is None:
        return item.night or ""
    what = f"paid {item.other}" if item.change.amount > 0 else f"paid by {item.other}"
    return f"{item.night}: {what}" if item.night else f"re{what}"


def balance_sentence(name: str, last_items: Sequence[Item]) -> str:
    balances = [item.balance for item in last_items]
    owed = [glued(balance.shown()) for balance in balances if balance.amount > 0]
    owing = [glued(balance.shown(-1)) for balance in balances if balance.amount < 0]
    parts = [f"{verb} {listed(money)}" for verb, money in (("is owed", owed), ("owes", owing)) if money]
    return f"{name} {', and '.join(parts) or 'is even'}"


def payments_data(payments: Sequence[Payment]) -> list[dict[str, str]]:
    return [
        {"from": "+".join(payer), "to": "+".join(payee), "money": money.exact(), "currency": money.currency}
        for payer, payee, money in payments
    ]


def owes_data(
    debts: Debts, payments: Sequence[Payment], copies: Sequence[Copy], player: str | None
) -> dict[str, Any]:
    left_out = [{"night": night.name, "why": why_left_out(night)} for night in debts.left_out]
    left_out += [{"night": copy.night.name, "why": "a copy"} for copy in copies]
    data: dict[str, Any] = {"payments": payments_data(payments), "left_out": left_out}
    if player is not None:
        steps = [_item_data(item) for items in debts.explain(player) for item in items]
        data["player"] = {"name": player, "steps": steps}
    return data


def _item_data(item: Item) -> dict[str, str | None]:
    return {
        "date": item.date,
        "night": item.night,
        "text": item_text(item),
        "money": item.change.exact(),
        "balance": item.balance.exact(),
        "currency": item.change.currency,
    }
