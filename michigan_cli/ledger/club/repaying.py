"""The checks on a repayment, and on who settles together."""

from collections.abc import Sequence
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import ChipValue
from michigan_cli.game.text import echo, fold, listed
from michigan_cli.ledger.club.debts import Account, Debts, Party
from michigan_cli.ledger.club.names import find_person

_WHERE = "in an ended night with a chip value"


class Checked(NamedTuple):
    payer: str
    payee: str
    money: ChipValue  # to be stored
    shown: ChipValue  # with the sign of the currency that it joins
    basis: str
    doubt: str | None


def find_debtor(debts: Debts, text: str) -> str:
    return find_person(text, debts.names.values(), _WHERE)


def find_party(debts: Debts, text: str) -> Party:
    """A name, or several with + between them. A name may have a + of its own."""
    pieces, party = text.split("+"), []
    while pieces:
        size = next((n for n in range(len(pieces), 1, -1) if fold("+".join(pieces[:n])) in debts.names), 1)
        party.append(find_debtor(debts, "+".join(pieces[:size])))
        del pieces[:size]
    return tuple(party)


def find_together(debts: Debts, texts: Sequence[str]) -> list[Party]:
    parties = [find_party(debts, text) for text in texts]
    for text, party in zip(texts, parties, strict=True):
        if len(party) < 2:
            raise Refusal(f"{echo(text)} is one person.", "Put a + between the names, like ann+ben.")
    _check_once([name for party in parties for name in party], "Name everyone in one group at most.")
    return parties


def _check_once(names: Sequence[str], hint: str) -> None:
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"{name} is named twice.", hint)


def check_repayment(debts: Debts, payers: Party, payees: Party, money: ChipValue) -> Checked:
    """Of several who settle as one, it is booked to the one who owes most, or is owed most."""
    _check_once([*payers, *payees], "Name who pays, then who is paid.")
    account = _account_for(debts, payers, payees, money)
    payer = min(payers, key=lambda name: account.balance([name]).amount)
    payee = max(payees, key=lambda name: account.balance([name]).amount)
    shown = account.balance(())._replace(amount=money.amount)
    owes, owed = account.balance(payers), account.balance(payees)
    doubt = None
    if money.amount > -owes.amount:
        doubt = f"{listed(payers)} owed {_only(owes._replace(amount=-owes.amount))}."
    elif money.amount > owed.amount:
        doubt = f"{listed(payees)} {'were' if payees[1:] else 'was'} owed {_only(owed)}."
    # It takes the sign that the payer's last night has, or lacks, so that the two stay in one currency.
    nights = [night for night, _ in account.nights if any(fold(s.name) == fold(payer) for s in night.shares)]
    like = (nights[-1].chip_value if nights else None) or shown
    return Checked(payer, payee, like._replace(amount=money.amount), shown, account.basis, doubt)


def _only(money: ChipValue) -> str:
    return f"only {money.shown()}" if money.amount > 0 else "nothing"


def _account_for(debts: Debts, payers: Party, payees: Party, money: ChipValue) -> Account:
    accounts = debts.accounts
    if money.currency_key in accounts:
        return accounts[money.currency_key]
    if list(accounts) == [""] or (len(accounts) == 1 and not money.currency):
        return next(iter(accounts.values()))
    owing = [one for one in accounts.values() if one.balance(payers).amount < 0 < one.balance(payees).amount]
    if len(owing) == 1 and not money.currency:
        return owing[0]
    ways = listed((str(one.balance(())._replace(amount=money.amount)) for one in accounts.values()), "or")
    cause = (
        f"No night was played for {money.currency}." if money.currency else "Several currencies are in use."
    )
    raise Refusal(cause, f"Type the amount as {ways}.")
