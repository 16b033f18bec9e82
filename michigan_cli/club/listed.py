"""Ticking off a night's list, line by line, as the phones do.

Dan owes Ann 3.00 and Bob 3.00, and Dan and Ann both tap that the first is paid. Each tap names its line, and
how many payments those two had when the list was drawn. The second finds one more, and records nothing.
"""

from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import StoredClub, club_of
from michigan_cli.club.debts import Due, NightList
from michigan_cli.club.paying import Paying, Till
from michigan_cli.game.money import amount_shown, amount_text
from michigan_cli.game.payments import Payment
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.seen import moved_on


class ListedLine(NamedTuple):
    """A line of a night's list, as a screen showed it."""

    payer: str
    payee: str
    amount: str
    paid_before: int  # how many payments the payer had made to the payee for this night


class Cash(NamedTuple):
    """A night's list, and what has been paid for the night."""

    owed: NightList
    lines: dict[Due, ListedLine]  # that can be paid now: all once it has ended, and until then a leaver's
    paid: list[Payment]
    last_paid: dict[tuple[str, str], Payment]  # by payer and payee, as the list calls them


def cash_of(ledger: Ledger, path: Path) -> Cash:
    club, night = club_of(ledger, path)
    owed, paid, person = club.night_list(night), club.debts.paid_for(night), club.people.person
    called = {person(share.name): share.name for share in night.shares}
    pairs = [(called.get(one.payer.name, ""), called.get(one.payee.name, "")) for one in paid]
    lines = {}
    for due in owed.due if ledger.state.end else owed.of_leavers:
        pair = due.payer[0], due.payee[0]
        lines[due] = ListedLine(*pair, amount_text(due.money or due.chips or 0), pairs.count(pair))
    if isinstance(club, StoredClub):
        club.results.keep()
    return Cash(owed, lines, list(paid), dict(zip(pairs, paid, strict=True)))


def check_still_listed(cash: Cash, line: ListedLine) -> None:
    if line in cash.lines.values():
        return
    same_people = (one for one in cash.lines.values() if (one.payer, one.payee) == (line.payer, line.payee))
    is_paid = all(one.paid_before > line.paid_before for one in same_people)
    if is_paid and (last := cash.last_paid.get((line.payer, line.payee))):
        raise moved_on(
            f"It is recorded already that {line.payer} paid {line.payee} {amount_shown(last.amount)}."
        )
    raise moved_on(f"The list no longer has {line.payer} pay {line.payee} that much.")


def pay_line(path: Path, line: ListedLine) -> Payment:
    """The caller holds the lock, and has checked the line."""
    return Till(path, named=True).pay(Paying(line.payer, line.payee, line.amount)).payments[0]


def still_paid(cash: Cash, payment_id: str) -> Payment:
    for payment in cash.paid:
        if payment.id == payment_id:
            return payment
    raise moved_on("That payment has been taken back already.")


def take_payment_back(path: Path, payment: Payment) -> None:
    Till(path).mark([payment.id], stands=False, by_number=True)
