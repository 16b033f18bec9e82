"""Money as people write it."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.text import counted, echo

_PRICE = re.compile(r"(\D?)\s*([0-9]{0,7})(?:([.,])([0-9]{1,6}))?\s*(\D?)")


class ChipValue(NamedTuple):
    amount: Decimal
    currency: str = ""

    def __str__(self) -> str:
        return f"{self.currency}{self.amount:f}"

    def exact(self, chips: int) -> str:
        """What the chips are worth, to two decimals or as many more as a chip needs."""
        places = max(2, len(f"{self.amount:f}".partition(".")[2].rstrip("0")))
        return f"{self.amount * chips:.{places}f}"

    def shown(self, chips: int) -> str:
        return ("-" if chips < 0 else "") + self.currency + self.exact(abs(chips))


def worth(chips: int, value: ChipValue | None) -> str:
    """8 chips ($2.00)"""
    return counted(chips, "chip") + (f" ({value.shown(chips)})" if value else "")


def read_chip_value(text: str) -> ChipValue:
    hint = "Type what one chip is worth, like --chip-value 0.25."
    parts = _PRICE.fullmatch(text.strip())
    before, whole, point, fraction, after = parts.groups("") if parts else ("",) * 5
    if before in (".", ",") and not point:
        before, whole, fraction = "", "", whole
    currency = before + after
    if not whole + fraction or len(currency) > 1 or (currency and unicodedata.category(currency) != "Sc"):
        raise Refusal(f"{echo(text)} is not an amount of money.", hint)
    if point == "," and len(fraction) == 3 and whole.strip("0"):
        raise Refusal(f"{echo(text)} could be {whole}{fraction} or {whole}.{fraction}.", hint)
    amount = Decimal(f"{whole or 0}.{fraction}")
    if not 0 < amount <= MAX_CHIPS or len(fraction) > 6:
        raise Refusal(f"A chip must be worth from 0.000001 to {MAX_CHIPS:,}.", hint)
    return ChipValue(amount, currency)
