"""Recording a payment: how much was meant, whether that much is owed, and which night it is for."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import Club, StoredClub
from michigan_cli.club.debts import Due, Party, chip_units, money_of, units_in, units_of
from michigan_cli.club.people import check_once, find_party
from michigan_cli.club.results import NightResult
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import Money, amount_shown, amount_text, no_chip_value, read_amount
from michigan_cli.game.payments import Amount, Mark, Note, Payment
from michigan_cli.game.requests import Show, StartNight
from michigan_cli.game.text import listed, printable, starts
from michigan_cli.night.stored import OnWait
from michigan_cli.store.clock import fresh_id
from michigan_cli.store.shelf import Shelf


class Paying(NamedTuple):
    """A payment as it was typed."""

    payer: str
    payee: str
    amount: str = ""
    date: str | None = None
    advance: bool = False
    night: Path | None = None  # tonight's
    night_named: bool = False


class Receipt(NamedTuple):
    payment: Payment  # with its people as they are called now
    number: int
    club: Club  # afterwards
    night: NightResult | None  # whose list it was on; None for the club's
    due: list[Due] | None  # on that list; None while a night cannot be read


class Unclear(Refusal):
    """Several amounts could be meant. Each is given as text that has one reading."""

    def __init__(self, cause: str, amounts: list[str]) -> None:
        super().__init__(cause, f"Type the amount as {listed(amounts, 'or')}.")
        self.amounts = amounts


class _Debt(NamedTuple):
    """What one list says of the two who are paying."""

    night: NightResult | None  # None for the club's list
    currency: Money | None  # None for a night that is paid in chips
    listed: int
    most: int  # that can be paid without turning a debt round

    def units(self, amount: Amount) -> int:
        if self.night:
            return units_in(self.night, amount) if isinstance(amount, Money) == bool(self.currency) else 0
        same = (
            isinstance(amount, Money) and self.currency and amount.currency_key == self.currency.currency_key
        )
        return units_of(amount) if same and isinstance(amount, Money) else 0

    def amount(self, units: int) -> Amount:
        return money_of(units, self.currency) if self.currency else units

    def lists(self, amount: Amount) -> bool:
        return 0 < self.units(amount) == self.listed

    def covers(self, amount: Amount) -> bool:
        return 0 < self.units(amount) <= self.most


def find_payer(club: Club, text: str, tonight: NightResult | None) -> Party:
    """A whole name wins, in whichever night. A start is first looked for tonight, and among the debts."""
    owing = [name for purse in club.debts.purses.values() for name, units in purse.balances.items() if units]
    here = [club.people.person(share.name) for share in tonight.shares] if tonight else []
    names = dict.fromkeys([*here, *club.people.nights, *owing])
    if not names:
        raise Refusal("There is no night yet, so nobody owes anything.", "Start one.", StartNight())
    try:
        return find_party(text, names, {*here, *owing})
    except Refusal:
        computers = set(tonight.players) - {share.name for share in tonight.shares} if tonight else ()
        if any(starts(text, name) for name in computers):
            raise Refusal("Computers hold no money.", "See who pays whom.", Show("report")) from None
        raise


def pay(wish: Paying, on_wait: OnWait = None) -> Receipt:
    with Shelf.of_nights().locked(on_wait):
        club = StoredClub()
        payment = _Till(club, wish).payment()
        club.save([payment])
        club.results.keep()
    return _receipt(club, payment, payment.id, wish.night)


def mark_payment(which: int | str, stands: bool, tonight: Path | None, on_wait: OnWait = None) -> Receipt:
    """Takes a payment back or brings it back, by its number or its id."""
    with Shelf.of_nights().locked(on_wait):
        club = StoredClub()
        book = club.book
        number = which if isinstance(which, int) else book.numbers[which]
        see = "owes --player NAME shows each payment's number."
        if not 1 <= number <= len(book.payments):
            raise Refusal(f"There is no payment {number}.", see)
        payment = book.payments[number - 1]
        if not stands and payment.id in book.taken_back:
            raise Refusal(f"Payment {number} is taken back already.", see)
        mark = Mark(_next_id(club), payment.id, stands)
        club.save([mark])
    return _receipt(club, mark, payment.id, tonight)


def _next_id(club: Club, tonight: NightResult | None = None) -> str:
    """After all that it could be mistaken for in an `undo`, even if the clock has gone back."""
    return fresh_id(max([*map(moment_of, club.notes), tonight.origin.version.touched if tonight else 0]))


def _receipt(before: StoredClub, note: Note, payment_id: str, tonight: Path | None) -> Receipt:
    club = Club(before.results.nights, [*before.notes.values(), note])
    number = club.book.numbers[payment_id]
    payment, night = club.book.payments[number - 1], club.by_id.get(club.book.payments[number - 1].night)
    own_list = night and (night is club.files.get(tonight or Path()) or not club.debts.counts(night))
    if night and own_list:
        return Receipt(payment, number, club, night, club.debts.night_list(night).due)
    return Receipt(payment, number, club, None, None if before.unreadable else club.debts.due())


class _Till:
    def __init__(self, club: StoredClub, wish: Paying) -> None:
        self.club, self.wish, self.debts = club, wish, club.debts
        if wish.night in club.unreadable and wish.night_named:
            raise club.unreadable[wish.night]
        current = club.files.get(wish.night or Path())
        self.current = current and club.by_id[current.id]
        self.payers, self.payees = (find_payer(club, text, self.current) for text in wish[:2])
        check_once([*self.payers, *self.payees], "Name who pays, then who is paid.")
        self.tonight = self._in_night(self.current) if self.current else None
        self.of_club = [] if club.unreadable else list(self._in_club())
        self.lists = [*filter(None, [self.tonight]), *self.of_club]

    def _debt(
        self,
        night: NightResult | None,
        currency: Money | None,
        balances: dict[str, int],
        due: list[tuple[Party, Party, int]],
    ) -> _Debt:
        owes, owed = (sum(balances.get(name, 0) for name in party) for party in (self.payers, self.payees))
        most = min(-owes, owed)
        if night and not night.ended and self._has_left(night):
            # While play goes on, a leaver may settle with someone who is not ahead yet.
            most = max(most, -owes if self._has_left(night, self.payers) else owed)
        on_list = sum(units for payer, payee, units in due if (payer, payee) == (self.payers, self.payees))
        return _Debt(night, currency, on_list, max(most, 0))

    def _has_left(self, night: NightResult, party: Party = ()) -> bool:
        gone = {self.club.people.person(share.name) for share in night.shares if not share.seated}
        return not gone.isdisjoint(party or self.payers + self.payees)

    def _in_night(self, night: NightResult) -> _Debt | None:
        there = {self.club.people.person(share.name) for share in night.shares}
        if there.isdisjoint(self.payers) or there.isdisjoint(self.payees):
            return None
        due = self.debts.due_in(night, [self.payers, self.payees])
        return self._debt(night, night.chip_value, self.debts.open_in(night), due)

    def _in_club(self) -> Iterator[_Debt]:
        for purse in self.debts.purses.values():
            if any(name in purse.balances for name in self.payers + self.payees):
                yield self._debt(None, purse.currency, purse.balances, purse.due([self.payers, self.payees]))

    def payment(self) -> Payment:
        amount = self._amount_typed() if self.wish.amount else self._amount_listed()
        if not (self.wish.advance or any(debt.covers(amount) for debt in self.lists)):
            raise self._too_much(amount)
        night = self._night_for(amount)
        purse = self.debts.purses.get(amount.currency_key) if isinstance(amount, Money) else None
        balances = purse.balances if purse else {}
        within = self.debts.open_in(night) if night else balances
        # Of several who settle as one, it is the one who owes most, or is owed most.
        payer = min(self.payers, key=lambda name: (name not in within, within.get(name, 0)))
        payee = min(self.payees, key=lambda name: (name not in within, -within.get(name, 0)))
        near = [night] if night else [one for one, _ in purse.nights] if purse else []
        counted = isinstance(amount, Money) and (night is None or self.debts.counts(night))
        units = units_of(amount) if isinstance(amount, Money) else 0
        return Payment(
            id=_next_id(self.club, self.current),
            date=self.wish.date or date.today().isoformat(),
            payer=self.club.side(payer, near),
            payee=self.club.side(payee, near),
            amount=amount,
            night=night.id if night else "",
            basis=purse.basis if purse else "",
            payer_square=counted and balances.get(payer) == -units,
            payee_square=counted and balances.get(payee) == units,
        )

    def _amount_listed(self) -> Amount:
        tonight = self.tonight if self.tonight and self.tonight.listed else None
        lists = [
            debt for debt in self.lists if debt.listed and (debt is tonight or not self.wish.night_named)
        ]
        amounts = list(dict.fromkeys(debt.amount(debt.listed) for debt in lists))
        if not amounts:
            raise self._nothing_listed()
        says = [f"{_list_name(debt)} says {amount_shown(debt.amount(debt.listed))}" for debt in lists]
        netted = len(lists) == 1 and tonight and tonight.night and self.debts.counts(tonight.night)
        if netted and self.of_club and not self.wish.night_named:
            says.append("the club's has no such payment")
        elif len(set(map(_value, amounts))) == 1:
            return amounts[0]
        raise Unclear(f"The lists differ: {listed(says)}.", list(dict.fromkeys(map(amount_text, amounts))))

    def _amount_typed(self) -> Amount:
        amount, text = read_amount(self.wish.amount), self.wish.amount.strip()
        if isinstance(amount, Money):
            found = self._as_money(amount)
            if not found:
                raise no_chip_value(amount) if self.tonight else self._too_much(amount)
            return self._the_one(found, next((one for one in found if not one.currency), None))
        in_chips = self._as_chips(amount)
        in_money = self._as_money(Money(Decimal(amount))) if text[-1].isdigit() else []
        if not in_chips + in_money:
            raise self._nothing_listed()
        return self._the_one([*in_money, *in_chips], None if in_money else in_chips[0], amount)

    def _the_one(self, readings: list[Amount] | list[Money], usual: Amount | None, number: int = 0) -> Amount:
        found = list({_value(one): one for one in readings}.values())
        exact = [one for one in found if any(debt.lists(one) for debt in self.lists)]
        if len(found) == 1 or len(exact) == 1:
            return (exact or found)[0]
        if usual is not None:
            return usual
        if not (self.wish.advance or any(debt.covers(one) for debt in self.lists for one in found)):
            raise self._too_much(min(found, key=_value))

        def meaning(one: Amount) -> str:
            as_chips = number and isinstance(one, Money) and one.amount != number
            return f"{amount_shown(number)} ({amount_shown(one)})" if as_chips else amount_shown(one)

        cause = f"{self.wish.amount} could be {listed(map(meaning, found), 'or')}."
        raise Unclear(cause, list(map(amount_text, found)))

    def _as_money(self, money: Money) -> list[Money]:
        """Plain money may be in any currency that they owe in. A sign that no night has means plain money."""
        currencies = [debt.currency for debt in self.lists if debt.currency]
        if money.currency:
            if money.currency_key in {*self.debts.purses, *(one.currency_key for one in currencies)}:
                return [money]
            if any(not one.currency for one in currencies):
                return [Money(money.amount)]
            if currencies:
                ways = dict.fromkeys(amount_text(one.of(money.amount)) for one in currencies)
                raise Refusal(
                    f"No night was played for {money.currency}.", f"Type the amount as {listed(ways, 'or')}."
                )
            return []
        if self.wish.night_named and self.tonight:
            currencies = [self.tonight.currency] if self.tonight.currency else []
        else:
            currencies = [debt.currency for debt in self.lists if debt.currency and debt.most] or currencies
        return [one.of(money.amount) for one in currencies]

    def _as_chips(self, chips: int) -> list[Amount]:
        """At tonight's price, or at that of the payer's last night where the debt is an older one."""
        tonight, nights = self.tonight, list[NightResult]()
        older = [debt for debt in self.of_club if debt.most]
        if tonight and tonight.night and (tonight.most or self.wish.night_named or not older):
            nights.append(tonight.night)
        for debt in () if nights and self.wish.night_named else older or self.of_club[: not nights]:
            assert debt.currency is not None
            played = self.debts.purses[debt.currency.currency_key].nights
            nights += [night for night, results in played if not results.keys().isdisjoint(self.payers)][-1:]
        return [
            money_of(chips * chip_units(one), one.chip_value) if one.chip_value else chips for one in nights
        ]

    def _night_for(self, amount: Amount) -> NightResult | None:
        """The night whose list has just that payment, or else has room for it. None if it is for several."""
        tonight = [self.tonight] if self.tonight and self.tonight.units(amount) else []
        if isinstance(amount, int) or (
            self.wish.night_named and tonight and (self.wish.advance or tonight[0].covers(amount))
        ):
            return self.current
        purse = self.debts.purses.get(amount.currency_key) if self.of_club else None
        owing = (
            night
            for night, _ in (purse.nights if purse else ())
            if night is not self.current
            and any(self.debts.open_in(night).get(name, 0) < 0 for name in self.payers)
        )
        older = list(filter(None, map(self._in_night, owing)))
        is_due = self.current and (self.debts.counts(self.current) or self._has_left(self.current))
        lists = [*tonight, *older, *self.of_club] if is_due else [*older, *self.of_club, *tonight]
        fitting = [debt for debt in lists if debt.lists(amount)] or [
            debt for debt in lists if debt.covers(amount)
        ]
        # An advance fits no list, and goes to tonight if it can.
        return next((debt.night for debt in fitting or tonight), None)

    def _who(self) -> str:
        return f"{listed(self.payers)} {'owe' if self.payers[1:] else 'owes'} {listed(self.payees)}"

    def _unreadable(self) -> Refusal | None:
        for path, refusal in self.club.unreadable.items():
            cause = f"What is owed is not known while the night {printable(path.stem)} cannot be read."
            return Refusal(f"{cause} {refusal.cause}", refusal.hint, refusal.suggestion)
        return None

    def _nothing_listed(self) -> Refusal:
        cause = f"No list says that {self._who()} anything."
        hint = "Check the names, and their order. If it was paid all the same, give the amount and --advance."
        if any(debt.most for debt in self.lists):
            hint = "Give the amount that was paid."
        return self._unreadable() or Refusal(cause, hint)

    def _too_much(self, amount: Amount) -> Refusal:
        most = [
            f"{amount_shown(debt.amount(debt.most))} by {_list_name(debt)}"
            for debt in self.lists
            if debt.most
        ]
        owed = f"at most {listed(most, 'or')}" if most else "nothing"
        hint = "If it was typed twice, it is in. If it really was paid, add --advance."
        return self._unreadable() or Refusal(
            f"{self._who()} {owed}, so {amount_shown(amount)} is too much.", hint
        )


def _value(amount: Amount) -> tuple[Decimal, str]:
    """The same however the amount was typed."""
    return (Decimal(amount), "chips") if isinstance(amount, int) else (amount.amount, amount.currency_key)


def _list_name(debt: _Debt) -> str:
    return f"the list of {debt.night.name}" if debt.night else "the club's list"
