"""Money handed over against what is owed across nights."""

from typing import NamedTuple

from michigan_cli.game.money import ChipValue


class Repayment(NamedTuple):
    id: str  # random, so that a backup adds it only once
    date: str
    payer: str
    payee: str
    money: ChipValue
    basis: str  # marks the debts as they stood, so that their list of payments holds until they change
    undone: bool = False
