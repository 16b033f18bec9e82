"""The club's debts in one currency: each person's balance, the club's list, and what is open in each night.

Money is counted here in its smallest units, and a balance above 0 is owed to that person. The rules are
numbered as in docs/architecture.md, which works an example through them.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from michigan_cli.club.results import NightResult
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import MAX_DECIMALS, Money
from michigan_cli.game.payments import Payment
from michigan_cli.ledger.results import payments_after

Party = tuple[str, ...]  # one person, or several who settle as one
ByPerson = dict[str, int]  # results or balances
Moved = tuple[str, str, int]  # payer, payee and units
Listing = list[tuple[Party, Party, int]]  # who is to pay whom how many units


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


def after(balances: Mapping[str, int], paid: Iterable[Moved]) -> ByPerson:
    """The balances once these payments are made."""
    left = dict(balances)
    for payer, payee, units in paid:
        left[payer] = left.get(payer, 0) + units
        left[payee] = left.get(payee, 0) - units
    return left


def by_party(balances: Mapping[str, int], together: Sequence[Party]) -> dict[Party, int]:
    """The balances, with those who settle as one added up."""
    joined: defaultdict[Party, int] = defaultdict(int)
    for person, units in balances.items():
        joined[_party_of(person, together)] += units
    return joined


def _party_of(person: str, together: Sequence[Party]) -> Party:
    return next((party for party in together if person in party), (person,))


def listing(balances: Mapping[str, int], paid: Iterable[Moved], together: Sequence[Party] = ()) -> Listing:
    """The fewest payments that settle those balances, with these payments ticked off."""
    between = ((_party_of(one, together), _party_of(other, together), units) for one, other, units in paid)
    return payments_after(by_party(balances, together), [one for one in between if one[0] != one[1]])


def entered_at(what: NightResult | Payment) -> tuple[int, str]:
    """When a night was begun, or a payment recorded. The date decides where a release kept no time."""
    return moment_of(what.id), what.date


class _Tab:
    """One person's balance, and the nights that it comes from, built up in the order of entry."""

    def __init__(self) -> None:
        self.balance = 0
        self.open: dict[str, int] = {}  # by night, oldest first
        self._nights: list[NightResult] = []
        self._spare = 0  # of payments for several nights, which no night has taken up yet

    def add_night(self, night: NightResult, result: int) -> None:
        self.balance += result
        self.open[night.id] = result
        self._nights.append(night)
        self._use_spare()

    def add_payment(self, payment: Payment, units: int, left_them_square: bool) -> None:
        self.balance += units
        if payment.night:
            self.open[payment.night] = self.open.get(payment.night, 0) + units  # rule 2
        else:
            self._spare += units
            self._use_spare()
        if self.balance == 0:
            self.open, self._spare = {}, 0  # rule 4
        elif left_them_square and (corrected := self._last_corrected_after(payment)):
            self.open, self._spare = {corrected.id: self.balance}, 0  # just the difference is open

    def _use_spare(self) -> None:
        """Rule 3: what was paid comes off the oldest losses, and what was received off the oldest wins."""
        for night, units in self.open.items():
            if not self._spare:
                return
            if units < 0 < self._spare:
                part = min(-units, self._spare)
            elif self._spare < 0 < units:
                part = -min(units, -self._spare)
            else:
                continue
            self.open[night] += part
            self._spare -= part

    def _last_corrected_after(self, payment: Payment) -> NightResult | None:
        latest = max(self._nights, key=lambda night: night.origin.version, default=None)
        return latest if latest and latest.origin.version.changed > moment_of(payment.id) else None


class Purse:
    """The nights that count and their payments, in one currency. Nothing is added once it has been asked."""

    def __init__(self, currency: Money) -> None:
        self.currency = currency  # as it was last typed
        self.nights: list[tuple[NightResult, ByPerson]] = []  # oldest first, with each one's results
        self.payments: list[tuple[Payment, Moved]] = []  # as they were recorded

    @cached_property
    def won(self) -> ByPerson:
        """Each person's results, added up."""
        won: ByPerson = {}
        for _, results in self.nights:
            for person, units in results.items():
                won[person] = won.get(person, 0) + units
        return won

    @cached_property
    def balances(self) -> ByPerson:
        """Each person's results, plus what they have paid, less what they have had. Rule 1."""
        return after(self.won, (moved for _, moved in self.payments))

    @cached_property
    def basis(self) -> str:
        """A checksum of the nights' results. It does not change with a name or a payment."""
        won = sorted(units for _, results in self.nights for units in results.values() if units)
        return f"{zlib.crc32(repr(won).encode()):08x}"

    def due(self, together: Sequence[Party] = ()) -> Listing:
        """The club's list. It is made when the results change, and what is paid after that is ticked off."""
        last_night = self.nights[-1][0].id if self.nights else None
        return self._list(lambda paid: paid.night == last_night or paid.basis == self.basis, (), together)

    def due_beside(self, night: NightResult, own: Sequence[Moved]) -> Listing:
        """The list for the other nights, given that one's own. What is paid by it is ticked off too."""
        return self._list(lambda paid: paid.beside == night.id and paid.basis == self.basis, own, ())

    def _list(
        self, is_ticked_off: Callable[[Payment], bool], as_if_paid: Sequence[Moved], together: Sequence[Party]
    ) -> Listing:
        """A list made from what the other payments leave, with those ticked off that were made by it."""
        before, since = list(as_if_paid), list[Moved]()
        for payment, moved in self.payments:
            (since if is_ticked_off(payment) else before).append(moved)
        return listing(after(dict.fromkeys(self.balances, 0) | self.won, before), since, together)

    @cached_property
    def open(self) -> dict[str, ByPerson]:
        """What each person still owes or is owed in each night, by the night's id.

        A balance says how much, but not for which night. So each person has a tab, which takes the nights and
        payments in the order of entry. A night opens their result. A payment for one night comes off that
        night (rule 2), and one for several off their oldest losses or wins (rule 3). A payment that leaves
        them square closes all their nights (rule 4).

        Cy loses 3 to Ann in night a, and Dee 4 to Cy in night b. Both payments are for several nights:

            after             open in a        open in b
            both nights       Ann +3, Cy -3    Cy +4, Dee -4
            Dee pays Ann 2    Ann +1, Cy -3    Cy +4, Dee -2
            Dee pays Cy 1     Ann +1, Cy  0    Cy  0, Dee -1

        The last payment leaves Cy at -3 and +3, which is square, so both are closed.
        """
        open_ = {night.id: dict.fromkeys(results, 0) for night, results in self.nights}
        for person, tab in self._tabs().items():
            for night_id, units in tab.open.items():
                open_[night_id][person] = units
        return open_

    def _tabs(self) -> dict[str, _Tab]:
        tabs: defaultdict[str, _Tab] = defaultdict(_Tab)
        results = {night.id: won for night, won in self.nights}
        units = {payment.id: moved[2] for payment, moved in self.payments}
        for step in self._in_order_of_entry():
            if isinstance(step, Payment):
                tabs[step.payer.name].add_payment(step, units[step.id], step.payer_square)
                tabs[step.payee.name].add_payment(step, -units[step.id], step.payee_square)
            else:
                for person, result in results[step.id].items():
                    tabs[person].add_night(step, result)
        return tabs

    def _in_order_of_entry(self) -> list[NightResult | Payment]:
        """The nights and payments as they were entered. A payment never comes before its night."""
        begun = {night.id: entered_at(night) for night, _ in self.nights}

        def place(step: NightResult | Payment) -> tuple[int, str]:
            own_night = step.night if isinstance(step, Payment) else ""
            return max(entered_at(step), begun.get(own_night, (0, "")))

        steps: list[NightResult | Payment] = [night for night, _ in self.nights]
        return sorted([*steps, *(payment for payment, _ in self.payments)], key=place)

    def nights_due(self) -> Iterator[NightResult]:
        """The nights with money still due, the latest first.

        The oldest debts count as paid first, so what someone still owes comes from their last losses.
        """
        owing = {person: -units for person, units in self.balances.items() if units < 0}
        paid_for: defaultdict[str, list[Moved]] = defaultdict(list)
        for payment, moved in self.payments:
            paid_for[payment.night].append(moved)
        for night, results in reversed(self.nights):
            unpaid = after(results, paid_for[night.id])
            losers = [person for person, units in unpaid.items() if units < 0 < owing.get(person, 0)]
            for person in losers:
                owing[person] += unpaid[person]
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
