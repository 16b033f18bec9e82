"""Who still owes whom across nights."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from michigan_cli.game.money import MAX_DECIMALS, ChipValue
from michigan_cli.game.repayment import Repayment
from michigan_cli.game.text import fold
from michigan_cli.ledger.club.currencies import Currencies
from michigan_cli.ledger.club.results import NightResult
from michigan_cli.ledger.payments import payments_after

Party = tuple[str, ...]  # one person, or several who settle as one
Moved = tuple[str, str, int]  # payer, payee, and money in its smallest units


class Payment(NamedTuple):
    payer: Party
    payee: Party
    money: ChipValue


class Item(NamedTuple):
    """One line of a person's balance."""

    date: str
    night: str | None  # None for a repayment
    other: str | None  # who was paid, or who paid; None for the night's own result
    change: ChipValue
    balance: ChipValue


def _units(amount: Decimal) -> int:
    return int(amount.scaleb(MAX_DECIMALS))


class Account:
    """The debts in one currency. People go by their folded names, and a balance above 0 is owed to them."""

    def __init__(self, key: str, currencies: Currencies) -> None:
        self.key, self._currencies = key, currencies
        self.nights: list[tuple[NightResult, int]] = []  # each with the units that a chip is worth
        self.repayments: list[Repayment] = []
        self.balances: defaultdict[str, int] = defaultdict(int)
        self._last_paid: list[Moved] = []

    def add_night(self, night: NightResult, value: ChipValue) -> None:
        chip = _units(value.amount)
        self.nights.append((night, chip))
        for share in night.shares:
            self.balances[fold(share.name)] += share.payout * chip
        self._last_paid = [(fold(payer), fold(payee), chips * chip) for payer, payee, chips in night.paid]
        _post(self._last_paid, self.balances)

    def add_repayment(self, repayment: Repayment) -> None:
        self.repayments.append(repayment)
        _post([_moved(repayment)], self.balances)

    def money(self, units: int) -> ChipValue:
        return self._currencies.money(self.key, Decimal(units).scaleb(-MAX_DECIMALS))

    def balance(self, party: Iterable[str]) -> ChipValue:
        return self.money(sum(self.balances.get(fold(name), 0) for name in party))

    @property
    def basis(self) -> str:
        """Changes with the nights' results, and not with a name or a payment."""
        won = sorted(
            share.payout * chip for night, chip in self.nights for share in night.shares if share.payout
        )
        return f"{zlib.crc32(repr(won).encode()):08x}"

    def payments(self, parties: dict[str, Party]) -> list[Payment]:
        """The list is made when the results change, and what is paid after that is ticked off it."""
        basis = self.basis if self.repayments else ""
        since = self._last_paid + [_moved(one) for one in self.repayments if one.basis == basis]
        before = _post([(payee, payer, units) for payer, payee, units in since], dict(self.balances))
        joined: defaultdict[Party, int] = defaultdict(int)
        for person, units in before.items():
            joined[parties[person]] += units
        paid = [(parties[a], parties[b], units) for a, b, units in since if parties[a] != parties[b]]
        return [
            Payment(payer, payee, self.money(units)) for payer, payee, units in payments_after(joined, paid)
        ]

    def nights_due(self) -> Iterator[NightResult]:
        """The oldest debts count as paid first, so what someone still owes comes from their last losses."""
        owing = {person: -units for person, units in self.balances.items() if units < 0}
        for night, chip in reversed(self.nights):
            results = _post(
                [(fold(payer), fold(payee), chips) for payer, payee, chips in night.paid],
                {fold(share.name): share.payout for share in night.shares},
            )
            losers = [person for person, chips in results.items() if chips < 0 < owing.get(person, 0)]
            for person in losers:
                owing[person] += results[person] * chip
            if losers:
                yield night

    def changes(self, name: str, names: dict[str, str]) -> Iterator[tuple[str, str | None, str | None, int]]:
        person = fold(name)

        def payments(moved: Iterable[Moved]) -> Iterator[tuple[str, int]]:
            for payer, payee, units in moved:
                if payer != payee and person in (payer, payee):
                    yield (names[payee], units) if person == payer else (names[payer], -units)

        for night, chip in self.nights:
            for share in night.shares:
                if fold(share.name) == person and share.took_part:
                    yield night.date, night.name, None, share.payout * chip
            paid = ((fold(payer), fold(payee), chips * chip) for payer, payee, chips in night.paid)
            yield from ((night.date, night.name, other, units) for other, units in payments(paid))
        for one in self.repayments:
            yield from ((one.date, None, other, units) for other, units in payments([_moved(one)]))


def _moved(repayment: Repayment) -> Moved:
    return fold(repayment.payer), fold(repayment.payee), _units(repayment.money.amount)


def _post(moved: Iterable[Moved], balances: dict[str, int]) -> dict[str, int]:
    for payer, payee, units in moved:
        balances[payer] = balances.get(payer, 0) + units
        balances[payee] = balances.get(payee, 0) - units
    return balances


class Debts:
    """Of nights that count, oldest first. Only those that have ended and have a chip value make debts."""

    def __init__(self, nights: Sequence[NightResult], repayments: Iterable[Repayment]) -> None:
        valued = [(night, night.chip_value) for night in nights if night.ended and night.chip_value]
        standing = [one for one in repayments if not one.undone]
        self.left_out = [
            night for night in nights if night.was_played and not (night.ended and night.chip_value)
        ]
        self.currencies = Currencies([*(one.money for one in standing), *(value for _, value in valued)])
        self.accounts: dict[str, Account] = {}
        self.names: dict[str, str] = {}  # as first spelled, by folded name
        for night, value in valued:
            self._account(value).add_night(night, value)
            self._meet(share.name for share in night.shares)
            self._meet(name for payment in night.paid for name in payment[:2])
        for one in standing:
            self._account_for(one).add_repayment(one)
            self._meet((one.payer, one.payee))

    def _account(self, value: ChipValue) -> Account:
        key = self.currencies.key(value)
        if key not in self.accounts:
            self.accounts[key] = Account(key, self.currencies)
        return self.accounts[key]

    def _account_for(self, repayment: Repayment) -> Account:
        """One without a sign follows its nights, if they have been given their sign since."""
        played = {key: account for key, account in self.accounts.items() if account.nights}
        if not (repayment.money.currency or "" in played):
            both = {fold(repayment.payer), fold(repayment.payee)}
            shared = [account for account in played.values() if both <= account.balances.keys()]
            if len(shared) == 1:
                return shared[0]
        return self._account(repayment.money)

    def _meet(self, names: Iterable[str]) -> None:
        for name in names:
            self.names.setdefault(fold(name), name)

    def payments(self, together: Sequence[Party] = ()) -> list[Payment]:
        parties: dict[str, Party] = {person: (name,) for person, name in self.names.items()}
        parties.update((fold(name), party) for party in together for name in party)
        return [payment for account in self.accounts.values() for payment in account.payments(parties)]

    def nights_due(self) -> set[str]:
        return {night.name for account in self.accounts.values() for night in account.nights_due()}

    def explain(self, name: str) -> list[list[Item]]:
        """How a person's balance came about, in each currency that they have played for."""
        explained = []
        for account in self.accounts.values():
            items, balance = [], 0
            for date, night, other, units in sorted(
                account.changes(name, self.names), key=lambda row: row[0]
            ):
                balance += units
                items.append(Item(date, night, other, account.money(units), account.money(balance)))
            if items:
                explained.append(items)
        return explained
