"""Who still owes whom: which nights count, the club's list across them, and each night's own list."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from michigan_cli.club.cash_book import CashBook
from michigan_cli.club.people import People
from michigan_cli.club.purse import (
    ByPerson,
    Listing,
    Moved,
    Party,
    Purse,
    after,
    by_party,
    entered_at,
    listing,
    money_of,
    units_of,
)
from michigan_cli.club.results import NightResult
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import Money, value_of
from michigan_cli.game.payments import Amount, Note, Payment
from michigan_cli.ledger.results import pay_within


class Due(NamedTuple):
    """A payment on a list."""

    payer: Party
    payee: Party
    money: Money | None
    chips: int | None = None  # on a night's list, if it is a whole number of them

    @property
    def amount(self) -> Amount:
        """Its money, or its chips if it has none."""
        return self.money or self.chips or 0


class NightList(NamedTuple):
    """A night's own list. People have the names that they have in it."""

    due: list[Due]
    of_leavers: list[Due]  # what can be settled while play goes on: a loser who has left makes one payment
    leavers: list[str]
    paid: list[Due]  # for this night, added up for each pair
    left: dict[str, Decimal]  # the chips that each is still owed, or below 0 owes
    balances: dict[str, list[Amount]]  # over all nights, of those of its people who are not square
    paid_elsewhere: bool  # payments for several nights have gone toward it too
    other_debts: bool  # its people owe or are owed for other nights
    undecided: bool = False  # another copy of the night could change it, so some payments are not listed
    in_doubt: bool = False  # those balances are not known, since a night is damaged, missing or undecided


def chip_units(night: NightResult) -> int:
    """What a chip is worth. A night with no chip value is counted in chips."""
    return units_of(night.chip_value) if night.chip_value else 1


def units_in(night: NightResult, amount: Amount) -> int:
    """The amount as that night counts it: 0 for money in another currency than the night's."""
    if isinstance(amount, int):
        return amount * chip_units(night)
    return units_of(amount) if night.currency_key == amount.currency_key else 0


def amount_in(night: NightResult, units: int) -> Amount:
    return money_of(units, night.chip_value) if night.chip_value else units


class Debts:
    """What these nights, oldest first, and the cash book's notes leave owing."""

    def __init__(self, nights: Sequence[NightResult], notes: Iterable[Note], people: People) -> None:
        self.book, self.people = CashBook(notes, nights, people), people
        self.nights = {night.id: night for night in nights}
        self.purses: dict[str, Purse] = {}  # by currency
        self.left_out: list[NightResult] = []
        self.apart: list[Payment] = []  # those that count only in their own night, which is left out
        self._counted: dict[str, NightResult] = {}
        self._paid_for: defaultdict[str, list[Payment]] = defaultdict(list)
        for night in nights:
            self._add_night(night)
        for payment in self.book.standing:
            self._add_payment(payment)

    def _purse(self, money: Money) -> Purse:
        if money.currency_key not in self.purses:
            self.purses[money.currency_key] = Purse(money)
        return self.purses[money.currency_key]

    def _add_night(self, night: NightResult) -> None:
        """Counts a night in, once it is over. If play goes on in it after a payment, it goes on counting."""
        if night.chip_value and (night.is_over or (night.origin.had_ended and self._was_paid_for(night))):
            self._counted[night.id] = night
            purse = self._purse(night.chip_value)
            purse.nights.append((night, self.results(night)))
            purse.currency = night.chip_value
        elif night.was_played:
            self.left_out.append(night)

    def _add_payment(self, payment: Payment) -> None:
        self._paid_for[payment.night].append(payment)
        night, amount = self._counted.get(payment.night), payment.amount
        people = payment.payer.name, payment.payee.name
        if night and night.chip_value and (units := units_in(night, amount)):
            self._purse(night.chip_value).payments.append((payment, (*people, units)))
        elif isinstance(amount, Money) and (night or not payment.night):
            # For several nights, or for one that has been given another currency since.
            self._purse(amount).payments.append((payment._replace(night=""), (*people, units_of(amount))))
        else:
            self.apart.append(payment)

    # The club

    def due(self, together: Sequence[Party] = ()) -> list[Due]:
        """The club's list."""
        return [
            Due(payer, payee, money_of(units, purse.currency))
            for purse in self.purses.values()
            for payer, payee, units in purse.due(together)
        ]

    def due_beside(self, night: NightResult) -> list[Due]:
        """The club's list as it would be once that night's own is paid."""
        own = [(payer, payee, units) for (payer,), (payee,), units in self.due_side_by_side(night)]
        return [
            Due(payer, payee, money_of(units, purse.currency))
            for key, purse in self.purses.items()
            for payer, payee, units in (
                purse.due_beside(night, own) if key == night.currency_key else purse.due()
            )
        ]

    def balances_of(self, person: str) -> list[Money]:
        """A person's balance in each currency in which they are not square."""
        return [
            money_of(units, purse.currency)
            for purse in self.purses.values()
            if (units := purse.balances.get(person))
        ]

    def due_apart(self, person: str) -> list[Amount]:
        """What is due to them, or below 0 from them, in nights that the club's list leaves out.

        Those are the finished nights with no chip value, in chips, and unfinished ones that they have left.
        """
        return [amount for amount in self._due_apart.get(person, {}).values() if value_of(amount)[0]]

    @cached_property
    def _due_apart(self) -> dict[str, dict[str | None, Amount]]:
        """What is due apart, by person and then by currency. None stands for chips."""
        units = Counter[tuple[str, str | None]]()
        found = defaultdict[str, dict[str | None, Amount]](dict)
        for night in self.left_out:
            currency, gone = night.currency_key, self.leavers(night)
            for person, open_ in self.open_in(night).items():
                if night.is_over or person in gone:
                    units[person, currency] += open_
                    found[person][currency] = amount_in(night, units[person, currency])
        return found

    def names(self) -> list[str]:
        """Everyone who has played, or is named by a payment that counts."""
        paying = (name for purse in self.purses.values() for name in purse.balances)
        return list(dict.fromkeys([*self.people.nights, *paying]))

    def nights_due(self) -> set[str]:
        return {night.name for purse in self.purses.values() for night in purse.nights_due()}

    # One night

    def counts(self, night: NightResult) -> bool:
        return self._counted.get(night.id) is night

    def results(self, night: NightResult) -> ByPerson:
        chip, person = chip_units(night), self.people.person
        return {person(share.name): share.payout * chip for share in night.shares if share.took_part}

    def leavers(self, night: NightResult) -> list[str]:
        return [self.people.person(share.name) for share in night.shares if not share.seated]

    def paid_for(self, night: NightResult) -> list[Payment]:
        return self._paid_for.get(night.id, [])

    def resting_on(self, night: NightResult) -> list[Payment]:
        """A night's own payments, and those for several nights by or to one of its people since it ended."""
        results, ended_at = self.results(night), min(night.origin.endings, default=0)

        def may_be_for_it(payment: Payment) -> bool:
            has_a_result = results.get(payment.payer.name) or results.get(payment.payee.name)
            is_later = entered_at(payment) >= entered_at(night) and moment_of(payment.id) >= ended_at
            is_aside = payment.beside == night.id
            return bool(has_a_result and is_later and not is_aside and units_in(night, payment.amount))

        standing = self.book.standing
        return [one for one in standing if one.night == night.id or (not one.night and may_be_for_it(one))]

    def _was_paid_for(self, night: NightResult) -> bool:
        """Whether a reopened night has a payment: its own, or one for several from while it stood ended."""
        endings = night.origin.endings

        def stood_ended(payment: Payment) -> bool:
            return not endings or bisect(endings, moment_of(payment.id)) % 2 == 1

        return any(one.night or stood_ended(one) for one in self.resting_on(night))

    def _moved(self, night: NightResult) -> list[Moved]:
        moved = (
            (one.payer.name, one.payee.name, units_in(night, one.amount)) for one in self.paid_for(night)
        )
        return [one for one in moved if one[2]]

    def unpaid_in(self, night: NightResult) -> ByPerson:
        """A night's results, less its own payments alone."""
        return after(self.results(night), self._moved(night))

    def open_in(self, night: NightResult) -> ByPerson:
        """A night's results, less all that has gone toward them."""
        if night.chip_value and self.counts(night):
            return self.purses[night.chip_value.currency_key].open[night.id]
        return self.unpaid_in(night)

    def own_listing(self, night: NightResult, together: Sequence[Party] = ()) -> Listing:
        """A night's list as its own payments alone leave it."""
        return listing(self.results(night), self._moved(night), together)

    def due_in(self, night: NightResult, together: Sequence[Party] = ()) -> Listing:
        """A night's list: each line as far as both its people are still open, then any others paired off."""
        left, due = by_party(self.open_in(night), together), Counter[tuple[Party, Party]]()
        for payer, payee, units in self.own_listing(night, together):
            part = min(units, -left[payer], left[payee])
            if part > 0:
                due[payer, payee] = part
                left[payer] += part
                left[payee] -= part
        for payer, payee, units in pay_within(left):
            due[payer, payee] += units
        return [(payer, payee, units) for (payer, payee), units in due.items()]

    def due_side_by_side(self, night: NightResult) -> Listing:
        """A night's list, where that of the other nights is shown beside it.

        People work down both at once, and someone may be square for a moment on the way. So no line goes
        but by being paid, unless the club's one list has been followed instead.
        """
        purse = self.purses.get(night.currency_key or "") if self.counts(night) else None
        if purse and any(purse.balances.values()) and all(one.night for one in self.resting_on(night)):
            return self.own_listing(night)
        return self.due_in(night)

    def _due_of_leavers(self, night: NightResult, due: Listing) -> Listing:
        """The lines of a night's list that name a leaver.

        While play goes on, a loser with several payments hands it all to whoever is furthest ahead at the
        table, who then makes them.
        """
        open_, gone = self.open_in(night), set(self.leavers(night))
        payers = Counter(payer for (payer,), _, _ in due)
        seated = [person for person in self.results(night) if person not in gone]
        if night.is_over or not seated:
            return [(payer, payee, units) for payer, payee, units in due if {*payer, *payee} & gone]
        banker = max(seated, key=open_.__getitem__)
        joined = Counter[tuple[Party, Party]]()
        for (payer,), (payee,), units in due:
            if payer in gone and payers[payer] > 1:
                joined[(payer,), (banker,)] += units
                payer = banker
            if payer in gone or payee in gone:
                joined[(payer,), (payee,)] += units
        return [(payer, payee, units) for (payer, payee), units in joined.items()]

    def night_list(self, night: NightResult, side_by_side: bool = False) -> NightList:
        chip, value, open_ = chip_units(night), night.chip_value, self.open_in(night)
        names = {self.people.person(share.name): share.name for share in night.shares}

        def line(payer: str, payee: str, units: int, money: Money | None = None) -> Due:
            chips = units // chip if units and not units % chip else None
            money = money or (value and money_of(units, value))
            return Due((names.get(payer, payer),), (names.get(payee, payee),), money, chips)

        def lines(due: Listing) -> list[Due]:
            return [line(payer, payee, units) for (payer,), (payee,), units in due]

        paid, foreign = Counter[tuple[str, str]](), []
        for payment in self.paid_for(night):
            pair = payment.payer.name, payment.payee.name
            if units := units_in(night, payment.amount):
                paid[pair] += units
            elif isinstance(payment.amount, Money):
                foreign.append(line(*pair, 0, payment.amount))
        due = self.due_side_by_side(night) if side_by_side else self.due_in(night)
        return NightList(
            due=lines(due),
            of_leavers=lines(self._due_of_leavers(night, due)),
            leavers=[share.name for share in night.shares if not share.seated],
            paid=[*(line(*pair, units) for pair, units in paid.items()), *foreign],
            left={name: Decimal(open_.get(person, 0)) / chip for person, name in names.items()},
            balances={
                name: owed for person, name in names.items() if (owed := self._over_all_nights(person))
            },
            paid_elsewhere=any(units != open_.get(who, 0) for who, units in self.unpaid_in(night).items()),
            other_debts=any(self._has_other_debts(person, night) for person in names),
        )

    def _over_all_nights(self, person: str) -> list[Amount]:
        return [*self.balances_of(person), *self.due_apart(person)]

    def _has_other_debts(self, person: str, night: NightResult) -> bool:
        def from_this_night(purse: Purse) -> int:
            return purse.open.get(night.id, {}).get(person, 0)

        return any(purse.balances.get(person, 0) != from_this_night(purse) for purse in self.purses.values())
