"""Recording payments in the cash book, and taking them back.

`owing.py` says which list takes a payment, `amounts.py` how much was meant, and `refusing.py` why not.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.amounts import amount_listed, amount_typed
from michigan_cli.club.club import Club, StoredClub, caught_up_club
from michigan_cli.club.debts import Due, NightList, amount_in
from michigan_cli.club.owing import Owing
from michigan_cli.club.people import check_once, find_party
from michigan_cli.club.purse import Party, after, units_of
from michigan_cli.club.refusing import too_much
from michigan_cli.club.results import NightResult
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Amount, Mark, Payment
from michigan_cli.game.requests import Show, StartNight
from michigan_cli.game.text import starts
from michigan_cli.night.stored import OnWait
from michigan_cli.notation.words import Words
from michigan_cli.store.cash_book import own_notes
from michigan_cli.store.shelf import Shelf


class Paying(NamedTuple):
    """A payment as it was typed."""

    payer: str
    payee: str
    amount: str = ""
    date: str | None = None
    advance: bool = False


class Receipt(NamedTuple):
    """What a command did to the cash book, and what is due afterwards."""

    payments: list[Payment]  # with their people as they are called now
    club: Club
    night: NightResult | None  # whose list they were on; None for the club's
    cash: NightList | None  # that night's
    due: list[Due]  # on that list


class _Handed(NamedTuple):
    """A payment that is about to be recorded."""

    payer: str
    payee: str
    amount: Amount
    night: NightResult | None  # None if it is for several


def find_payer(club: Club, text: str, tonight: NightResult | None) -> Party:
    """Who the text names, as payer or payee.

    A whole name wins, in whichever night. A start is first looked for tonight, and among the debts.
    """
    owing = [name for name in club.debts.names() if club.debts.balances_of(name)]
    here = [club.people.person(share.name) for share in tonight.shares] if tonight else []
    apart = [side.name for one in club.debts.apart for side in (one.payer, one.payee)]
    names = dict.fromkeys([*here, *club.people.nights, *owing, *apart])
    if not names:
        raise Refusal("There is no night yet, so nobody owes anything.", "Start one.", StartNight())
    try:
        return find_party(text, names, {*here, *owing})
    except Refusal:
        computers = set(tonight.players) - {share.name for share in tonight.shares} if tonight else ()
        if any(starts(text, name) for name in computers):
            raise Refusal("Computers hold no money.", "See who pays whom.", Show("report")) from None
        raise


def lists_differ(night: Path) -> bool:
    """Whether a night that is over has payments on its list, and the club's has others."""
    club = StoredClub()
    file = club.files.get(night)
    if not (file and file.is_over):
        return False
    person = club.people.person
    own = {(person(one.payer[0]), person(one.payee[0]), one.money) for one in club.night_list(file).due}
    of_club = {(one.payer[0], one.payee[0], one.money) for one in club.due()}
    return bool(own and of_club) and own != of_club


class Till:
    """The cash book, open for one command's writes.

    `night` is the current night, or the one that was `named`.
    """

    def __init__(self, night: Path | None, named: bool = False, on_wait: OnWait = None) -> None:
        self._night, self._named, self._on_wait = night, named, on_wait
        self._written = ""  # the id of a note that it has begun to write

    def went_in(self) -> bool:
        """Whether its write reached the cash book, for a command that was cut short."""
        return bool(self._written) and any(note.id == self._written for note in own_notes())

    def pay(self, wish: Paying) -> Receipt:
        with self._club() as club:
            tonight = self._tonight(club)
            payers, payees = (find_payer(club, text, tonight) for text in (wish.payer, wish.payee))
            check_once([*payers, *payees], "Name who pays, then who is paid.")
            owing = Owing(club, payers, payees, tonight, self._named)
            amount = amount_typed(owing, wish.amount, wish.advance) if wish.amount else amount_listed(owing)
            debt = owing.list_for(amount, wish.advance)
            if debt is None and not (wish.advance and isinstance(amount, Money)):
                raise too_much(owing, amount)
            return self._record(club, [_between(owing, amount, debt.night if debt else None)], wish.date)

    def pay_all(self, day: str | None) -> Receipt:
        """Records every payment on the named night's list, or else on the club's."""
        with self._club() as club:
            tonight = self._tonight(club)
            handed = list(
                _all_of_night(club, tonight) if tonight and self._named else _of_club(club, club.due())
            )
            if not handed:
                raise _nothing_to_pay(club, tonight if self._named else None)
            return self._record(club, handed, day)

    def pay_tonights(self, line: Due) -> Receipt:
        """Records a line of tonight's own list, whatever another list shows."""
        with self._club() as club:
            (payer,), (payee,) = line.payer, line.payee
            payer, payee = club.people.person(payer), club.people.person(payee)
            return self._record(club, [_Handed(payer, payee, line.amount, self._tonight(club))], None)

    def pay_older(self, lines: Sequence[Due]) -> Receipt:
        """Records these lines of the list for the nights besides tonight."""
        with self._club() as club:
            tonight = self._tonight(club)
            return self._record(
                club, list(_of_club(club, lines, tonight)), None, tonight.id if tonight else ""
            )

    def take_back(self, number: int) -> Receipt:
        with self._club() as club:
            book, see = club.book, "owes --player NAME shows each payment's number."
            if not 1 <= number <= len(book.payments):
                raise Refusal(f"There is no payment {number}.", see)
            if book.payments[number - 1].id in book.taken_back:
                raise Refusal(f"Payment {number} is taken back already.", see)
            return self._mark(club, [book.payments[number - 1].id], stands=False, by_number=True)

    def mark(self, payment_ids: Sequence[str], stands: bool, by_number: bool) -> Receipt:
        """Takes these payments back, or brings them back."""
        with self._club() as club:
            return self._mark(club, payment_ids, stands, by_number)

    @contextmanager
    def _club(self) -> Iterator[StoredClub]:
        with Shelf.of_nights().locked(self._on_wait):
            club = caught_up_club(has_lock=True)
            yield club
            club.results.keep()

    def _tonight(self, club: StoredClub) -> NightResult | None:
        if self._named and self._night and self._night in club.unreadable:
            raise club.unreadable[self._night]
        file = club.files.get(self._night or Path())
        return file and club.by_id[file.id]

    def _record(
        self, club: StoredClub, handed: Sequence[_Handed], day: str | None, beside: str = ""
    ) -> Receipt:
        balances = {key: purse.balances for key, purse in club.debts.purses.items()}
        ids = club.fresh_ids(len(handed))
        payments = []
        for own_id, (payer, payee, amount, night) in zip(ids, handed, strict=True):
            purse = club.debts.purses.get(amount.currency_key) if isinstance(amount, Money) else None
            payer_square = payee_square = False
            if purse and isinstance(amount, Money) and (night is None or club.debts.counts(night)):
                key = amount.currency_key
                balances[key] = after(balances[key], [(payer, payee, units_of(amount))])
                payer_square, payee_square = balances[key][payer] == 0, balances[key][payee] == 0
            in_currency = [one for one, _ in purse.nights] if purse else []
            near = [night] if night else in_currency
            payment = Payment(
                own_id,
                day or date.today().isoformat(),
                club.side(payer, near),
                club.side(payee, near),
                amount,
                night=night.id if night else "",
                basis=purse.basis if purse else "",
                payer_square=payer_square,
                payee_square=payee_square,
                command=ids[0] if ids[1:] else "",
                beside=beside,
            )
            payments.append(payment)
        self._written = ids[0]
        club.save(payments)
        return self._receipt(club, ids)

    def _mark(self, club: StoredClub, payment_ids: Sequence[str], stands: bool, by_number: bool) -> Receipt:
        """Takes payments back, or brings them back. One that two laptops recorded moves as one."""
        first_of = {twin.payment: twin.of for twin in club.book.twins}
        firsts = [first_of.get(one, one) for one in payment_ids]
        every = dict.fromkeys([*firsts, *(twin for twin, first in first_of.items() if first in firsts)])
        ids = club.fresh_ids(len(every))
        marks = [Mark(own_id, of, stands, by_number) for own_id, of in zip(ids, every, strict=True)]
        self._written = marks[0].id
        club.save(marks)
        return self._receipt(club, payment_ids)

    def _receipt(self, club: StoredClub, payment_ids: Sequence[str]) -> Receipt:
        payments = list(map(club.book.payment, payment_ids))
        night_id, *others = {payment.night for payment in payments}
        night = None if others or (payments[1:] and not self._named) else club.by_id.get(night_id)
        file = club.files.get(self._night or Path())
        if night and ((file and file.id == night.id) or not club.debts.counts(night)):
            cash = club.night_list(night)
            return Receipt(payments, club, night, cash, cash.due)
        return Receipt(payments, club, None, None, club.due())


def _between(owing: Owing, amount: Amount, night: NightResult | None) -> _Handed:
    """The payment to record. Of several who settle as one, it names who owes most, or is owed most."""
    purse = owing.debts.purses.get(amount.currency_key) if isinstance(amount, Money) else None
    in_the_club = purse.balances if purse else {}
    balances = owing.debts.open_in(night) if night else in_the_club
    payer = min(owing.payers, key=lambda name: (name not in balances, balances.get(name, 0)))
    payee = min(owing.payees, key=lambda name: (name not in balances, -balances.get(name, 0)))
    return _Handed(payer, payee, amount, night)


def _all_of_night(club: StoredClub, night: NightResult) -> Iterator[_Handed]:
    if club.is_undecided(night):
        raise club.to_decide(night)
    for (payer,), (payee,), units in club.debts.due_in(night):
        yield _Handed(payer, payee, amount_in(night, units), night)


def _of_club(club: StoredClub, lines: Sequence[Due], besides: NightResult | None = None) -> Iterator[_Handed]:
    """Lines of the club's list as payments. One that a night's own list shows too is for that night."""
    for (payer,), (payee,), money, _ in lines:
        assert money is not None
        lists = reversed(Owing(club, (payer,), (payee,), None, False).older)
        nights = (debt.night for debt in lists if debt.shows(money) and debt.night is not besides)
        yield _Handed(
            payer, payee, money, next((one for one in nights if one and club.debts.counts(one)), None)
        )


def _nothing_to_pay(club: StoredClub, night: NightResult | None) -> Refusal:
    if night:
        cause = f"The list of {night.name} has no payment, so none was recorded."
        return Refusal(cause, "See what is owed over all nights.", Show("owes"))
    cause = "The club's list has no payment, so none was recorded."
    if unknown := club.why_unknown(club.debts.names()):
        return unknown
    if left_out := [one for one in club.debts.left_out if club.debts.due_in(one)]:
        hint = f"It leaves out {left_out[-1].name}. To record that night's list."
        return Refusal(cause, hint, Words(("paid", "--all", "--night", left_out[-1].name)))
    return Refusal(cause, "See how things stand.", Show("owes"))
