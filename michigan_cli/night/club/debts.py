"""What the club's people owe each other, and recording a repayment."""

import os
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import ChipValue
from michigan_cli.game.repayment import Repayment
from michigan_cli.game.text import fold
from michigan_cli.ledger.club.debts import Debts
from michigan_cli.ledger.club.repaying import check_repayment, find_party
from michigan_cli.ledger.club.results import are_copies, without_copies
from michigan_cli.night.club.results import Stored
from michigan_cli.store.repayments import add_repayments, repayments
from michigan_cli.store.shelf import Shelf


class Repaid(NamedTuple):
    repayment: Repayment
    shown: ChipValue
    doubt: str | None
    debts: Debts  # afterwards


def debts_of(stored: Stored) -> Debts:
    return Debts(without_copies(stored.nights.values())[0], repayments())


def was_repaid(path: Path) -> bool:
    """Whether this night makes debts, and one of its losers has made a repayment since."""
    standing = [one for one in repayments() if not one.undone]
    if not standing:
        return False
    stored = Stored()
    night = stored.nights.get(path)
    if night is None or not (night.ended and night.chip_value):
        return False
    losers = {fold(share.name) for share in night.shares if share.payout < 0}
    # Where there is a copy, that counts in its place.
    alone = not any(are_copies(night, other) for other in stored.nights.values() if other is not night)
    return alone and any(fold(one.payer) in losers and one.date >= night.date for one in standing)


def repay(payer: str, payee: str, money: ChipValue, on_wait: Callable[[], None] | None = None) -> Repaid:
    """The names are as typed."""
    with Shelf.of_nights().locked(on_wait):
        stored = Stored()
        debts = debts_of(stored)
        checked = check_repayment(debts, find_party(debts, payer), find_party(debts, payee), money)
        made = os.urandom(8).hex(), date.today().isoformat()
        repayment = Repayment(*made, checked.payer, checked.payee, checked.money, checked.basis)
        add_repayments([repayment])
        stored.keep()
        return Repaid(repayment, checked.shown, checked.doubt, debts_of(stored))


def take_back(on_wait: Callable[[], None] | None = None) -> Repaid:
    """The last repayment that stands."""
    with Shelf.of_nights().locked(on_wait):
        standing = [one for one in repayments() if not one.undone]
        if not standing:
            raise Refusal(
                "There is no repayment to take back.",
                "A payment made within a night is undone in that night.",
            )
        stored, last = Stored(), standing[-1]
        currencies = debts_of(stored).currencies
        add_repayments([last._replace(undone=True)])
        return Repaid(
            last, currencies.money(currencies.key(last.money), last.money.amount), None, debts_of(stored)
        )
