"""Who still owes whom: the club's list across nights, and each night's own.

Money is counted here in its smallest units, and a balance above 0 is owed to that person.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from michigan_cli.club.cash_book import CashBook
from michigan_cli.club.people import People
from michigan_cli.club.results import NightResult
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import MAX_DECIMALS, Money
from michigan_cli.game.payments import Amount, Payment
from michigan_cli.ledger.results import pay_within, payments_after

Party = tuple[str, ...]  # one person, or several who settle as one
Moved = tuple[str, str, int]  # payer, payee and units


class Due(NamedTuple):
    """A payment on a list."""

    payer: Party
    payee: Party
    money: Money | None
    chips: int | None = None  # on a night's list, if it is a whole number of them


class NightList(NamedTuple):
    """A night's own list. People have the names that they have in it."""

    due: list[Due]
    paid: list[Due]  # for this night, added up for each pair
    left: dict[str, Decimal]  # the chips that each is still owed, or below 0 owes
    paid_elsewhere: bool = False  # payments for several nights have gone toward it too
    other_debts: bool = False  # its people owe or are owed for other nights


class BalanceLine(NamedTuple):
    """One line of how a person's balance came about."""

    date: str
    night: str | None
    payment: Payment | None  # None for the night's own result
    change: Money
    balance: Money


def units_of(money: Money) -> int:
    return int(money.amount.scaleb(MAX_DECIMALS))


def money_of(units: int, currency: Money) -> Money:
    return currency.of(Decimal(units).scaleb(-MAX_DECIMALS))


def chip_units(night: NightResult) -> int:
    """A night with no chip value is counted in chips."""
    return units_of(night.chip_value) if night.chip_value else 1


def units_in(night: NightResult, amount: Amount) -> int:
    """0 for money in another currency than the night's."""
    if isinstance(amount, int):
        return amount * chip_units(night)
    return (
        units_of(amount) if night.chip_value and night.chip_value.currency_key == amount.currency_key else 0
    )


def _post(moved: Iterable[Moved], balances: dict[str, int]) -> dict[str, int]:
    for payer, payee, units in moved:
        balances[payer] = balances.get(payer, 0) + units
        balances[payee] = balances.get(payee, 0) - units
    return balances


def listed_for(
    balances: Mapping[str, int], paid: Sequence[Moved], together: Sequence[Party]
) -> list[tuple[Party, Party, int]]:
    """The list for those balances, with these payments ticked off it."""
    parties: dict[str, Party] = {name: party for party in together for name in party}
    joined: defaultdict[Party, int] = defaultdict(int)
    for person, units in balances.items():
        joined[parties.get(person, (person,))] += units
    between = ((parties.get(one, (one,)), parties.get(other, (other,)), units) for one, other, units in paid)
    return payments_after(joined, [payment for payment in between if payment[0] != payment[1]])


class Purse:
    """The club's debts in one currency."""

    def __init__(self, currency: Money) -> None:
        self.currency = currency  # as it was last typed
        self.nights: list[tuple[NightResult, dict[str, int]]] = []  # oldest first, with each one's results
        self.payments: list[tuple[Payment, Moved]] = []  # as they were recorded
        self.balances: dict[str, int] = {}

    def add_night(self, night: NightResult, results: dict[str, int]) -> None:
        self.nights.append((night, results))
        for person, units in results.items():
            self.balances[person] = self.balances.get(person, 0) + units

    def add_payment(self, payment: Payment, units: int) -> None:
        moved = payment.payer.name, payment.payee.name, units
        self.payments.append((payment, moved))
        _post([moved], self.balances)

    @cached_property
    def basis(self) -> str:
        """Changes with the nights' results, and not with a name or a payment."""
        won = sorted(units for _, results in self.nights for units in results.values() if units)
        return f"{zlib.crc32(repr(won).encode()):08x}"

    def due(self, together: Sequence[Party] = ()) -> list[tuple[Party, Party, int]]:
        """The list is made when the results change, and what is paid after that is ticked off it."""
        last = self.nights[-1][0].id if self.nights else None
        since = [moved for one, moved in self.payments if one.night == last or one.basis == self.basis]
        before = _post([(payee, payer, units) for payer, payee, units in since], dict(self.balances))
        return listed_for(before, since, together)

    @cached_property
    def unpaid(self) -> dict[str, dict[str, int]]:
        """Each night's results, less the payments made for it. By its id."""
        left = {night.id: dict(results) for night, results in self.nights}
        for payment, moved in self.payments:
            if payment.night:
                _post([moved], left[payment.night])
        return left

    @cached_property
    def open(self) -> dict[str, dict[str, int]]:
        """The same, less the payments for several nights.

        A payment that squares a person closes their nights so far. Any other goes to their oldest first.
        """
        left = {night: dict(balances) for night, balances in self.unpaid.items()}
        loose: Counter[str] = Counter()
        played: defaultdict[str, list[NightResult]] = defaultdict(list)
        balances: Counter[str] = Counter()
        squared: dict[str, tuple[int, Payment, int]] = {}  # after how many nights, and the balance then
        for night, changes, payment in self._in_order_of_entry():
            for person, units in changes.items():
                balances[person] += units
                played[person] += [night] if night else []
                if payment:
                    loose[person] += 0 if payment.night else units
                    was_square = payment.payer_square if units > 0 else payment.payee_square
                    if not balances[person] or (was_square and self._changed_since(played[person], payment)):
                        squared[person], loose[person] = (len(played[person]), payment, balances[person]), 0
        for person, (nights, payment, balance) in squared.items():
            for night in played[person][:nights]:
                left[night.id][person] = 0
            if balance:
                # A correction has come since, and just its difference is open.
                left[self._changed_since(played[person][:nights], payment)[0].id][person] = balance
        for night, _ in self.nights if any(loose.values()) else ():
            for person, units in left[night.id].items():
                if units * loose[person] < 0:
                    part = min(abs(units), abs(loose[person])) * (1 if units < 0 else -1)
                    left[night.id][person], loose[person] = units + part, loose[person] - part
        return left

    @staticmethod
    def _changed_since(nights: Sequence[NightResult], payment: Payment) -> list[NightResult]:
        changed = [night for night in nights if night.origin.version.changed > moment_of(payment.id)]
        return sorted(changed, key=lambda night: night.origin.version, reverse=True)

    def _in_order_of_entry(self) -> Iterator[tuple[NightResult | None, dict[str, int], Payment | None]]:
        """By date where an earlier release kept no time. A payment never comes before its night."""
        begun = {night.id: (moment_of(night.id), night.date) for night, _ in self.nights}
        steps: list[tuple[tuple[int, str], NightResult | None, dict[str, int], Payment | None]]
        steps = [(begun[night.id], night, results, None) for night, results in self.nights]
        for payment, moved in self.payments:
            made = max((moment_of(payment.id), payment.date), begun.get(payment.night, (0, "")))
            steps.append((made, None, _post([moved], {}), payment))
        return (step[1:] for step in sorted(steps, key=lambda step: step[0]))

    def nights_due(self) -> Iterator[NightResult]:
        """The oldest debts count as paid first, so what someone still owes comes from their last losses."""
        owing = {person: -units for person, units in self.balances.items() if units < 0}
        for night, _ in reversed(self.nights):
            results = self.unpaid[night.id]
            losers = [person for person, units in results.items() if units < 0 < owing.get(person, 0)]
            for person in losers:
                owing[person] += results[person]
            if losers:
                yield night

    def explain(self, person: str) -> list[BalanceLine]:
        names = {night.id: night.name for night, _ in self.nights}
        rows: list[tuple[str, str | None, Payment | None, int]] = [
            (night.date, night.name, None, results[person])
            for night, results in self.nights
            if person in results
        ]
        rows += [
            (payment.date, names.get(payment.night), payment, units if person == payer else -units)
            for payment, (payer, payee, units) in self.payments
            if person in (payer, payee) and payer != payee
        ]
        lines, balance = [], 0
        for date, night, payment, units in sorted(rows, key=lambda row: row[0]):
            balance += units
            lines.append(
                BalanceLine(
                    date, night, payment, money_of(units, self.currency), money_of(balance, self.currency)
                )
            )
        return lines


class Debts:
    """Of the nights that count, oldest first. A night and its payments count together or not at all."""

    def __init__(self, nights: Sequence[NightResult], book: CashBook, people: People) -> None:
        self.book, self.people = book, people
        self.purses: dict[str, Purse] = {}  # by currency
        self.left_out: list[NightResult] = []
        self._counted: dict[str, NightResult] = {}
        self._paid_for: defaultdict[str, list[Payment]] = defaultdict(list)
        for night in nights:
            if night.chip_value and (night.ended or (night.origin.had_ended and self.resting_on(night))):
                self._counted[night.id] = night
                self._purse(night.chip_value).add_night(night, self.results(night))
                self._purse(night.chip_value).currency = night.chip_value
            elif night.was_played:
                self.left_out.append(night)
        self.apart: list[Payment] = []  # those that count only in their own night
        for payment in book.standing:
            self._paid_for[payment.night].append(payment)
            self._add_payment(payment)

    def _purse(self, money: Money) -> Purse:
        if money.currency_key not in self.purses:
            self.purses[money.currency_key] = Purse(money)
        return self.purses[money.currency_key]

    def _add_payment(self, payment: Payment) -> None:
        night, amount = self._counted.get(payment.night), payment.amount
        if night and night.chip_value and (units := units_in(night, amount)):
            self._purse(night.chip_value).add_payment(payment, units)
        elif isinstance(amount, Money) and (night or not payment.night):
            self._purse(amount).add_payment(payment._replace(night=""), units_of(amount))
        else:
            self.apart.append(payment)

    def counts(self, night: NightResult) -> bool:
        return self._counted.get(night.id) == night

    def results(self, night: NightResult) -> dict[str, int]:
        chip, person = chip_units(night), self.people.person
        return {person(share.name): share.payout * chip for share in night.shares if share.took_part}

    def resting_on(self, night: NightResult) -> list[Payment]:
        """Its own payments, and those for several nights that one of its people has made or had since."""
        people, begun = self.results(night), (moment_of(night.id), night.date)
        return [
            payment
            for payment in self.book.standing
            if payment.night == night.id
            or (
                not payment.night
                and (people.get(payment.payer.name) or people.get(payment.payee.name))
                and (moment_of(payment.id), payment.date) >= begun
                and units_in(night, payment.amount)
            )
        ]

    def due(self, together: Sequence[Party] = ()) -> list[Due]:
        """The club's list."""
        return [
            Due(payer, payee, money_of(units, purse.currency))
            for purse in self.purses.values()
            for payer, payee, units in purse.due(together)
        ]

    def nights_due(self) -> set[str]:
        return {night.name for purse in self.purses.values() for night in purse.nights_due()}

    def paid_for(self, night: NightResult) -> list[Payment]:
        return self._paid_for.get(night.id, [])

    def _moved(self, night: NightResult) -> list[Moved]:
        return [(one.payer.name, one.payee.name, units_in(night, one.amount)) for one in self.paid_for(night)]

    def open_in(self, night: NightResult) -> dict[str, int]:
        if night.chip_value and self.counts(night):
            return self.purses[night.chip_value.currency_key].open[night.id]
        return _post(self._moved(night), self.results(night))

    def due_in(self, night: NightResult, together: Sequence[Party] = ()) -> list[tuple[Party, Party, int]]:
        """What its own payments leave of the night's list, as far as it is still open."""
        paid = [moved for moved in self._moved(night) if moved[2]]
        plan, open_ = listed_for(self.results(night), paid, together), self.open_in(night)
        parties = {name: party for party in together for name in party}
        left, due = Counter[Party](), Counter[tuple[Party, Party]]()
        for person, units in open_.items():
            left[parties.get(person, (person,))] += units
        for payer, payee, units in plan:
            if (part := min(units, -left[payer], left[payee])) > 0:
                due[payer, payee], left[payer], left[payee] = part, left[payer] + part, left[payee] - part
        due.update({(payer, payee): units for payer, payee, units in pay_within(dict(left))})
        return [(payer, payee, units) for (payer, payee), units in due.items()]

    def night_list(self, night: NightResult) -> NightList:
        chip, value, open_ = chip_units(night), night.chip_value, self.open_in(night)
        names = {self.people.person(share.name): share.name for share in night.shares}

        def line(payer: str, payee: str, units: int, money: Money | None = None) -> Due:
            chips = units // chip if units and not units % chip else None
            money = money or (value and money_of(units, value))
            return Due((names.get(payer, payer),), (names.get(payee, payee),), money, chips)

        paid, foreign = Counter[tuple[str, str]](), []
        for payment, (payer, payee, units) in zip(self.paid_for(night), self._moved(night), strict=True):
            paid[payer, payee] += units
            if not units and isinstance(payment.amount, Money):
                foreign.append(line(payer, payee, 0, payment.amount))
        own = value.currency_key if value and self.counts(night) else None
        return NightList(
            due=[line(payer, payee, units) for (payer,), (payee,), units in self.due_in(night)],
            paid=[*(line(*pair, units) for pair, units in paid.items() if units), *foreign],
            left={name: Decimal(open_.get(person, 0)) / chip for person, name in names.items()},
            paid_elsewhere=open_ != _post(self._moved(night), self.results(night)),
            other_debts=any(
                purse.balances.get(person, 0) != (open_.get(person, 0) if key == own else 0)
                for key, purse in self.purses.items()
                for person in names
            ),
        )
