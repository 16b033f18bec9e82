"""What the lists say of a payer and a payee: whether a payment between them is taken, and by which list.

A payment is taken if a list shows it, or has room for it as a part, or if it is all that the payer owes by
tonight's list or the club's. It goes to the first list that shows it, or else to the first that takes it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from michigan_cli.club.club import StoredClub
from michigan_cli.club.debts import amount_in, units_in
from michigan_cli.club.purse import ByPerson, Listing, Party, money_of, units_of
from michigan_cli.club.results import NightResult
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import Money, amount_shown, amount_text, value_of
from michigan_cli.game.payments import Amount, Payment
from michigan_cli.game.text import listed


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
        """0 for an amount that is not of this list's kind."""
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
        self.tonight = self._in_night(tonight) if tonight else None
        self.of_club = [] if self._doubt() else list(self._in_club())
        self.usual = [
            debt for debt in (self.tonight, *self.of_club) if debt
        ]  # the two lists that people follow
        others = [] if named else [night for night in club.nights if night is not tonight]
        owing = (night for night in others if self._total(self.debts.open_in(night), payers) < 0)
        self.older = [debt for debt in map(self._in_night, owing) if debt and debt.room]

    # Each list

    @staticmethod
    def _total(balances: ByPerson, party: Party) -> int:
        return sum(balances.get(name, 0) for name in party)

    def _line(self, due: Listing) -> int:
        return sum(units for payer, payee, units in due if (payer, payee) == (self.payers, self.payees))

    def _debt(self, night: NightResult | None, value: Money | None, open_: ByPerson, due: Listing) -> Debt:
        owes, owed = max(-self._total(open_, self.payers), 0), max(self._total(open_, self.payees), 0)
        room = min(owes, owed)
        if night and not night.ended and self._both_sat_in(night):
            # While play goes on, a leaver may settle with someone who is not ahead yet.
            room = max(
                room, owes * self._has_left(night, self.payers), owed * self._has_left(night, self.payees)
            )
        return Debt(night, value, self._line(due), room, owes)

    def _in_night(self, night: NightResult) -> Debt | None:
        open_ = self.debts.open_in(night)
        if not (self._both_sat_in(night) or self._total(open_, self.payers) < 0):
            return None
        return self._debt(
            night, night.chip_value, open_, self.debts.due_in(night, [self.payers, self.payees])
        )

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
        """A night's list is not to be paid yet while both of them play on."""
        night = debt.night
        if night is None or night.ended or self.debts.counts(night):
            return True
        return self._has_left(night, self.payers + self.payees)

    # Which list takes a payment

    def list_for(self, amount: Amount, advance: bool = False) -> Debt | None:
        """None if no list takes it. An advance goes to tonight, if they both sat there."""
        tonight = self.tonight
        both_there = tonight and tonight.night and self._both_sat_in(tonight.night)
        for_advance = tonight if advance and both_there and tonight and tonight.units(amount) else None
        if self.named and tonight and (for_advance or self._takes(tonight, amount)):
            return tonight
        lists = self._in_order()
        due = list(filter(self.is_due, lists))
        if any(debt.is_all(amount) and self._takes(debt, amount) for debt in due):
            lists = due  # that a night in play happens to list as much means nothing then
        showing = (debt for debt in lists if debt.shows(amount))
        taking = (debt for debt in lists if self._takes(debt, amount))
        return next(showing, None) or next(taking, None) or self._showed(amount) or for_advance

    def _in_order(self) -> list[Debt]:
        """Tonight's, then the older nights' that count, the club's, and the rest."""
        first = [self.tonight] if self.tonight and self.is_due(self.tonight) else []
        counted = [debt for debt in self.older if debt.night and self.debts.counts(debt.night)]
        return list(dict.fromkeys([*first, *counted, *self.of_club, *self.usual, *self.older]))

    def _takes(self, debt: Debt, amount: Amount) -> bool:
        is_usual = debt in self.usual
        if debt.shows(amount) or (is_usual and debt.has_room_for(amount)):
            return True
        if debt.has_room_for(amount) and any(whole.has_room_for(amount) for whole in self.of_club):
            return True
        # What is left fits by more than chance only if it is not the last payment, typed again.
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
        for night in (night for night in nights if night and self.debts.counts(night)):
            units = units_in(night, amount) if isinstance(amount, Money) else 0
            if not 0 < units <= -self._total(self.debts.unpaid_in(night), self.payers):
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

    # Refusals

    def _doubt(self) -> Refusal | None:
        return self.club.why_unknown(self.payers + self.payees)

    def says(self, party: Party, verb: str = "owe") -> str:
        """Ben owes; Ann and Ben owe"""
        return f"{listed(party)} {verb}{'' if party[1:] else 's'}"

    def _what_is_owed(self) -> str:
        """So that a refusal never leaves the impression that the two are square."""
        parts = []
        for party, sign, verbs in (
            (self.payers, -1, ("owes", "owe")),
            (self.payees, 1, ("is owed", "are owed")),
        ):
            if sums := list(dict.fromkeys(self._sums(party, sign))):
                parts.append(f"{listed(party)} {verbs[bool(party[1:])]} {listed(sums)}")
        return f" In all, {', and '.join(parts)}." if parts else ""

    def _sums(self, party: Party, sign: int) -> Iterator[str]:
        for purse in self.debts.purses.values():
            if (units := self._total(purse.balances, party) * sign) > 0:
                yield money_of(units, purse.currency).shown()
        night = self.tonight and self.tonight.night
        if night is None or self.debts.counts(night):
            return
        if (units := self._total(self.debts.open_in(night), party) * sign) > 0:
            yield f"{amount_shown(amount_in(night, units))} in {night.name}"

    def nothing_listed(self) -> Refusal:
        cause = f"No list says that {self.says(self.payers)} {listed(self.payees)} anything."
        hint = "Check the names, and their order. If it was paid all the same, give the amount and --advance."
        if any(debt.room for debt in (*self.usual, *self.older)):
            hint = "Give the amount that was paid."
        elif last := self.just_paid():
            cause += (
                f" Payment {self.debts.book.numbers[last.id]} was {amount_shown(last.amount)} between them."
            )
            hint = "If it was typed twice, it is in. If more was paid, give the amount and --advance."
        return self._doubt() or Refusal(cause + self._what_is_owed(), hint)

    def too_much(self, amount: Amount) -> Refusal:
        shown, hint = amount_shown(amount), "If it really was paid, add --advance."
        if same := self.just_paid(amount):
            number, people = self.debts.book.numbers[same.id], f"{same.payer.name} to {same.payee.name}"
            return Refusal(
                f"Payment {number} was {shown} from {people}, and no list shows another."
                + self._what_is_owed(),
                "If it was typed twice, it is in. If it really was paid again, add --advance.",
            )
        lists = [debt for debt in self.usual if debt.room] or self.older[-1:]
        most = [f"{amount_shown(debt.amount(debt.room))} by {debt.name}" for debt in lists]
        owed = f"at most {listed(most, 'or')}" if most else "nothing"
        cause = f"{self.says(self.payers)} {listed(self.payees)} {owed}, so {shown} is too much."
        alls = [amount_text(debt.amount(debt.in_all)) for debt in self.usual if debt.in_all > debt.room]
        if alls:
            hint = f"To hand over all that is owed, type {listed(dict.fromkeys(alls), 'or')}. {hint}"
        return self._doubt() or Refusal(cause + ("" if most else self._what_is_owed()), hint)
