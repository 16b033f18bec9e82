"""Ticking off a list of payments, line by line, as the phones and the opening do.

Dan owes Ann 3.00 and Bob 3.00, and Dan and Ann both tap that the first is paid. Each tap names its line, and
how many payments those two had when the list was drawn. The second finds one more, and records nothing.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import Club, StoredClub, club_of
from michigan_cli.club.debts import Due, NightList
from michigan_cli.club.paying import Paying, Receipt, Till
from michigan_cli.club.results import NightResult
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import amount_shown, amount_text
from michigan_cli.game.payments import Payment
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.seen import moved_on


class ListedLine(NamedTuple):
    """A line of a list, as a screen showed it."""

    payer: str
    payee: str
    amount: str
    paid_before: int  # how many payments the payer had made to the payee by that list
    is_older: bool = False  # it is for the nights before tonight


class Cash(NamedTuple):
    """A night's list, the debts from other nights, and what has been paid."""

    owed: NightList
    is_over: bool
    lines: dict[Due, ListedLine]  # that can be paid now: all once it is over, and until then a leaver's
    older: dict[Due, ListedLine]
    paid: list[Payment]  # for this night, and since it began for any other
    last_paid: dict[tuple[str, str, bool], Payment]  # by payer and payee as a list calls them, and `is_older`


def cash_of(ledger: Ledger, path: Path) -> Cash:
    return cash_in(*club_of(ledger, path))


def cash_in(club: Club, night: NightResult) -> Cash:
    owed = club.night_list(night, side_by_side=True)
    paid, person = club.debts.paid_for(night), club.people.person
    called = {person(share.name): share.name for share in night.shares}
    pairs = [(called.get(one.payer.name, ""), called.get(one.payee.name, ""), False) for one in paid]
    lines = {}
    for due in owed.due if night.is_over else owed.of_leavers:
        pair = due.payer[0], due.payee[0]
        lines[due] = ListedLine(*pair, amount_text(due.amount), pairs.count((*pair, False)))
    since = [one for one in _not_for(club, night) if moment_of(one.id) > moment_of(night.id) > 0]
    pairs += [(one.payer.name, one.payee.name, True) for one in since]
    if isinstance(club, StoredClub):
        club.results.keep()
    every = [*paid, *since]
    last_paid = dict(zip(pairs, every, strict=True))
    return Cash(owed, night.is_over, lines, older_lines(club, night), every, last_paid)


def older_lines(club: Club, tonight: NightResult | None) -> dict[Due, ListedLine]:
    """The club's list, but for what tonight's own has."""
    paid = Counter((one.payer.name, one.payee.name) for one in _not_for(club, tonight))
    lines = {}
    for due in club.due_beside(tonight):
        pair = due.payer[0], due.payee[0]
        lines[due] = ListedLine(*pair, amount_text(due.amount), paid[pair], is_older=True)
    return lines


def _not_for(club: Club, night: NightResult | None) -> list[Payment]:
    return [one for one in club.book.standing if night is None or one.night != night.id]


def check_still_listed(cash: Cash, line: ListedLine) -> None:
    lines = (cash.older if line.is_older else cash.lines).values()
    if line in lines:
        return
    same_people = (one for one in lines if (one.payer, one.payee) == (line.payer, line.payee))
    is_paid = all(one.paid_before > line.paid_before for one in same_people)
    if is_paid and (last := cash.last_paid.get((line.payer, line.payee, line.is_older))):
        raise moved_on(
            f"It is recorded already that {line.payer} paid {line.payee} {amount_shown(last.amount)}."
        )
    raise moved_on(no_longer(line))


def no_longer(line: ListedLine) -> str:
    return f"The list no longer has {line.payer} pay {line.payee} that much."


def pay_line(path: Path, cash: Cash, line: ListedLine) -> Payment:
    """Records a line of a list as paid. The caller holds the lock, and has checked the line."""
    if line.is_older:
        return pay_older_lines(path, [line]).payments[0]
    if cash.is_over:
        (due,) = (due for due, listed in cash.lines.items() if listed == line)
        return Till(path, named=True).pay_tonights(due).payments[0]
    return Till(path, named=True).pay(Paying(line.payer, line.payee, line.amount)).payments[0]


def pay_older_lines(tonight: Path | None, lines: Sequence[ListedLine]) -> Receipt:
    """Records lines of the other nights' list as paid.

    The caller holds the lock, and has checked the lines.
    """
    club = StoredClub()
    older = older_lines(club, club.files.get(tonight or Path()))
    return Till(tonight).pay_older([due for due, line in older.items() if line in lines])


def still_paid(cash: Cash, payment_id: str) -> Payment:
    for payment in cash.paid:
        if payment.id == payment_id:
            return payment
    raise moved_on("That payment has been taken back already.")


def take_payment_back(path: Path, payment: Payment) -> None:
    Till(path).mark([payment.id], stands=False, by_number=True)
