"""What the lists say of a payer and a payee: whether a payment between them is taken, and by which list.

A list takes a payment that it shows, or has room for as a part. Tonight's list and the club's also take all
that the payer owes by them. The payment goes to the first list that shows it, or else to the first that takes
it: tonight's, an older night's, then the club's. A night in play comes last.

Ben owes Ann 3.00 and Cy 3.00, and `paid ben ann 3.00` is typed twice. The second would pass for all that he
still owes. So a payment that was just recorded is taken again only by a list that plainly has room for it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from michigan_cli.club.club import StoredClub
from michigan_cli.club.debts import units_in
from michigan_cli.club.purse import ByPerson, Listing, Party, money_of, units_of
from michigan_cli.club.results import NightResult
from michigan_cli.game.money import Money, value_of
from michigan_cli.game.payments import Amount, Payment


def total_of(party: Party, balances: ByPerson) -> int:
    return sum(balances.get(name, 0) for name in party)


class Debt(NamedTuple):
    """What one list says of the two, in units."""

    night: NightResult | None  # None for the club's list
    currency: Money | None  # None for a night that is paid in chips
    listed: int  # from the one to the other
    room: int  # the most that can be paid without turning a debt round
    in_all: int  # that the payer owes, to anyone

    @property
    def name(self) -> str:
        return f"the list of {self.night.name}" if self.night else "the club's list"

    def units(self, amount: Amount) -> int:
        """The amount in this list's units. 0 for one that is not of its kind."""
        if isinstance(amount, int):
            return 0 if self.currency else amount
        return units_of(amount) if self.currency and self.currency.currency_key == amount.currency_key else 0

    def amount(self, units: int) -> Amount:
        return money_of(units, self.currency) if self.currency else units

    def shows(self, amount: Amount) -> bool:
        return 0 < self.units(amount) == self.listed

    def has_room_for(self, amount: Amount) -> bool:
        return 0 < self.units(amount) <= self.room

    def is_all(self, amount: Amount) -> bool:
        return 0 < self.units(amount) == self.in_all


class Owing:
    """The lists between two parties. `tonight` is the current night, or the one that was named."""

    def __init__(
        self, club: StoredClub, payers: Party, payees: Party, tonight: NightResult | None, named: bool
    ) -> None:
        self.club, self.debts, self.payers, self.payees, self.named = club, club.debts, payers, payees, named
        unknown = club.why_unknown(payers + payees)
        is_undecided = tonight and club.is_undecided(tonight)
        self.doubt = unknown or (club.to_decide(tonight) if tonight and is_undecided else None)
        self.tonight = self._in_night(tonight) if tonight else None
        self.of_club = [] if unknown else list(self._in_club())
        # The two lists that most people follow, and the other nights' that have something for these two.
        self.usual = [debt for debt in (self.tonight, *self.of_club) if debt]
        others = [] if named else [night for night in club.nights if night is not tonight]
        owing = (night for night in others if total_of(payers, self.debts.open_in(night)) < 0)
        self.older = [debt for debt in map(self._in_night, owing) if debt and debt.room]

    # Each list

    def _line(self, due: Listing) -> int:
        return sum(units for payer, payee, units in due if (payer, payee) == (self.payers, self.payees))

    def _debt(self, night: NightResult | None, value: Money | None, open_: ByPerson, due: Listing) -> Debt:
        owes, owed = max(-total_of(self.payers, open_), 0), max(total_of(self.payees, open_), 0)
        room = min(owes, owed)
        if night and not night.is_over and self._both_sat_in(night):
            # While play goes on, a leaver may settle with someone who is not ahead yet.
            if self._has_left(night, self.payers):
                room = owes
            if self._has_left(night, self.payees):
                room = max(room, owed)
        return Debt(night, value, self._line(due), room, owes)

    def _in_night(self, night: NightResult) -> Debt | None:
        open_ = self.debts.open_in(night)
        if not (self._both_sat_in(night) or total_of(self.payers, open_) < 0):
            return None
        debt = self._debt(
            night, night.chip_value, open_, self.debts.due_in(night, [self.payers, self.payees])
        )
        if not self.club.is_undecided(night):
            return debt
        # Only a line that both its copies have is sure.
        cash, person = self.club.night_list(night), self.club.people.person
        if any(
            ((person(one.payer[0]),), (person(one.payee[0]),)) == (self.payers, self.payees)
            for one in cash.due
        ):
            return debt._replace(room=debt.listed, in_all=0)
        return None

    def _in_club(self) -> Iterator[Debt]:
        for purse in self.debts.purses.values():
            if any(name in purse.balances for name in self.payers + self.payees):
                yield self._debt(None, purse.currency, purse.balances, purse.due([self.payers, self.payees]))

    def _both_sat_in(self, night: NightResult) -> bool:
        there = {self.club.people.person(share.name) for share in night.shares}
        return not (there.isdisjoint(self.payers) or there.isdisjoint(self.payees))

    def _has_left(self, night: NightResult, party: Party) -> bool:
        return not set(self.debts.leavers(night)).isdisjoint(party)

    def is_due(self, debt: Debt) -> bool:
        """Whether that list is to be paid by now: a night's is not while both of them play on."""
        night = debt.night
        if night is None or night.is_over or self.debts.counts(night):
            return True
        return self._has_left(night, self.payers + self.payees)

    # Which list takes a payment

    def list_for(self, amount: Amount, advance: bool = False) -> Debt | None:
        """The list that a payment goes to. None if none takes it, or if it is an advance for no one night."""
        tonight = self.tonight
        for_advance = tonight if advance and tonight and self._takes_an_advance(tonight, amount) else None
        if self.named and tonight and (for_advance or self._takes(tonight, amount)):
            return tonight
        lists = self._in_order()
        due = list(filter(self.is_due, lists))
        if any(debt.is_all(amount) and self._takes(debt, amount) for debt in due):
            lists = due  # that a night in play happens to list as much means nothing then
        showing = (debt for debt in lists if debt.shows(amount))
        taking = (debt for debt in lists if self._takes(debt, amount))
        return next(showing, None) or next(taking, None) or self._showed(amount) or for_advance

    def _takes_an_advance(self, debt: Debt, amount: Amount) -> bool:
        is_of_its_kind = bool(debt.units(amount))
        return is_of_its_kind and debt.night is not None and self._both_sat_in(debt.night)

    def _in_order(self) -> list[Debt]:
        """The lists in order: tonight's, then the older nights' that count, the club's, and the rest."""
        first = [self.tonight] if self.tonight and self.is_due(self.tonight) else []
        counted = [debt for debt in self.older if debt.night and self.debts.counts(debt.night)]
        return list(dict.fromkeys([*first, *counted, *self.of_club, *self.usual, *self.older]))

    def _takes(self, debt: Debt, amount: Amount) -> bool:
        is_usual = debt in self.usual
        if debt.shows(amount) or (is_usual and debt.has_room_for(amount)):
            return True
        if debt.has_room_for(amount) and any(whole.has_room_for(amount) for whole in self.of_club):
            return True
        fits = debt.is_all(amount) if is_usual else debt.has_room_for(amount)
        return fits and not self.just_paid(amount)

    def _showed(self, amount: Amount) -> Debt | None:
        """A night's line that has gone only since another line of a night's list left someone square.

        People work down a list, and may have paid it before they hear that they need not.
        """
        if self.just_paid(amount):
            return None
        both = {*self.payers, *self.payees}
        nights = [self.tonight and self.tonight.night] if self.named else reversed(self.club.nights)
        for night in nights:
            if night is None or not self.debts.counts(night) or self.club.is_undecided(night):
                continue
            units = units_in(night, amount) if isinstance(amount, Money) else 0
            if not 0 < units <= -total_of(self.payers, self.debts.unpaid_in(night)):
                continue
            if units == self._line(self.debts.own_listing(night, [self.payers, self.payees])):
                for_several = (one for one in self.debts.resting_on(night) if not one.night)
                if all(both.isdisjoint((one.payer.name, one.payee.name)) for one in for_several):
                    return Debt(night, night.chip_value, units, units, units)
        return None

    def just_paid(self, amount: Amount | None = None) -> Payment | None:
        """Their last payment, or last of that amount, if it is for tonight or no result has changed since."""
        tonight = self.tonight and self.tonight.night
        bases = {purse.basis for purse in self.debts.purses.values()}
        for one in reversed(self.debts.book.standing):
            is_theirs = one.payer.name in self.payers and one.payee.name in self.payees
            is_recent = one.basis in bases or (tonight and one.night == tonight.id)
            if is_theirs and is_recent and (amount is None or value_of(one.amount) == value_of(amount)):
                return one
        return None
