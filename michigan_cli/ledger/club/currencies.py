"""Money in several currencies, which is never added up."""

from collections.abc import Iterable
from decimal import Decimal

from michigan_cli.game.money import ChipValue


class Currencies:
    """Those in use. A value without a sign joins the only sign there is, and otherwise stands apart."""

    def __init__(self, values: Iterable[ChipValue]) -> None:
        self._signs = {value.currency_key: value for value in values}
        signed = self._signs.keys() - {""}
        self._unsigned = signed.pop() if len(signed) == 1 else ""

    def key(self, value: ChipValue) -> str:
        return value.currency_key or self._unsigned

    def money(self, key: str, amount: Decimal) -> ChipValue:
        """With the sign as it was last typed."""
        return self._signs[key]._replace(amount=amount.normalize())
