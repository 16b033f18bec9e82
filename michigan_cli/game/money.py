"""Money as people write it."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.text import counted, echo

MAX_DECIMALS = 6
MAX_MONEY = MAX_CHIPS**2

_SIGN = r"[^\s\d.,+\-−]{1,4}"
_MONEY = re.compile(rf"(?:({_SIGN})\.?(?=\s)|({_SIGN}))?(\s*)([0-9.,]{{1,30}})(\s*)(?:({_SIGN})\.?)?")
_NUMBER = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_THOUSANDS = re.compile(r"[0-9]{1,3}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_RELEASED = re.compile(r"(\D?)\s*([0-9]{0,7})(?:([.,])([0-9]{1,6}))?\s*(\D?)")
_SHELLS_NAME = re.compile(r"\S*sh([.,][0-9]+)")

# Hundredths, written after the number. Many currencies have cents, so a bare c names none.
_COINS = {"¢": "$", "p": "£", "c": "", "ct": ""}
_WITHOUT_CENTS = re.compile("[¥円₩원₫đ₲]|ft|rp|jpy|krw|vnd|huf|isk|clp|idr")
_IN_LETTERS = re.compile(
    f"{_WITHOUT_CENTS.pattern}|kr|zł|zl|kč|kc|fr|sfr|r|rs|rm|lei|лв|руб|грн|元|圆|tl|s/|din|kn"
    "|usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|pln|czk|inr|brl|mxn|zar|cny|hkd|sgd|ils|try|ron|uah"
)


class ChipValue(NamedTuple):
    """An amount of money, with its sign as it was typed."""

    amount: Decimal
    currency: str = ""
    after: bool = False  # the sign follows the number
    spaced: bool = False

    def __str__(self) -> str:
        number = f"{self.amount:f}"
        if _has_two_readings(number):
            number = number[:-1] if number.endswith("0") else number + "0"
        return self._signed(number)

    @property
    def currency_key(self) -> str:
        """The same for every way of typing one sign."""
        return unicodedata.normalize("NFKC", self.currency).casefold()

    @property
    def places(self) -> int:
        """Two decimals, or as many more as a chip needs. A currency without cents has those typed."""
        decimals = f"{self.amount:f}".partition(".")[2]
        usual = min(2, len(decimals)) if _WITHOUT_CENTS.fullmatch(self.currency_key) else 2
        return max(usual, len(decimals.rstrip("0")))

    def exact(self, chips: int = 1) -> str:
        """What the chips are worth, as decimal text."""
        return f"{self.amount * chips + 0:.{self.places}f}"

    def shown(self, chips: int = 1) -> str:
        number = self.exact(chips)
        return ("-" if number.startswith("-") else "") + self._signed(number.lstrip("-"))

    def _signed(self, number: str) -> str:
        parts = (number, self.currency) if self.after else (self.currency, number)
        return (" " if self.spaced else "").join(parts)


def worth(chips: int, value: ChipValue | None) -> str:
    """8 chips ($2.00)"""
    return counted(chips, "chip") + (f" ({value.shown(chips)})" if value else "")


def _has_two_readings(number: str) -> bool:
    return bool(re.fullmatch(r"0*[1-9][0-9]*[.,][0-9]{3}", number))


def _is_sign(text: str) -> bool:
    """$, R$, kr or EUR"""
    symbol = unicodedata.category(text[-1]) == "Sc" and re.fullmatch("[A-Za-z]*", text[:-1])
    return bool(symbol or _IN_LETTERS.fullmatch(text.casefold()))


def _parts(text: str) -> tuple[str, ChipValue] | None:
    """The number as it was typed, and what one of it is."""
    parts = _MONEY.fullmatch(text.strip())
    if not parts or not parts[4].strip(".,"):
        return None
    dotted, plain, gap_before, number, gap_after, after = parts.groups("")
    before = dotted or plain
    if not before and after.casefold() in _COINS:
        return number, ChipValue(Decimal("0.01"), _COINS[after.casefold()])
    sign = before + after
    if (before and after) or (sign and not _is_sign(sign)):
        return None
    return number, ChipValue(Decimal(1), sign, bool(after), bool(gap_before or gap_after))


def looks_like_money(text: str) -> bool:
    """A number with a decimal mark or a currency sign. A bare whole number is chips."""
    return _parts(text) is not None and not text.strip().isdigit()


def read_money(text: str, hint: str = "Type an amount like 2.50.") -> ChipValue:
    number, unit = _parts(text) or ("", None)
    if _has_two_readings(number):
        whole, fraction = re.split("[.,]", number)
        small = Decimal(f"{whole}.{fraction}")
        raise Refusal(
            f"{echo(text)} could be {whole}{fraction} or {small.normalize():f}.",
            f"Type {whole}{fraction} with no mark, or {ChipValue(small)}.",
        )
    if (grouped := _THOUSANDS.fullmatch(number)) and not number.startswith("0"):
        number = number.replace(grouped[1], "")
    digits = _NUMBER.fullmatch(number)
    if unit is None or digits is None:
        if eaten := _SHELLS_NAME.fullmatch(text):
            hint = f"A shell puts its own name for $0. Type 0{eaten[1]}, or '$0{eaten[1]}' in single quotes."
        raise Refusal(f"{echo(text)} is not an amount of money.", hint)
    amount = Decimal(f"{digits[1] or 0}.{digits[2] or ''}") * unit.amount
    if not 0 < amount <= MAX_MONEY or len(f"{amount:f}".partition(".")[2]) > MAX_DECIMALS:
        raise Refusal(f"Money must be more than 0, with at most {MAX_DECIMALS} decimals and 12 digits.", hint)
    return unit._replace(amount=amount)


def read_chip_value(text: str, released: bool = False) -> ChipValue:
    """With `released`, what a format 1 night file can hold is read as its release read it."""
    hint = "Type what one chip is worth, like 0.25 or $0.25."
    value = (_as_released(text) if released else None) or read_money(text, hint)
    if not 0 < value.amount <= MAX_CHIPS:
        raise Refusal(f"A chip must be worth from 0.000001 to {MAX_CHIPS:,}.", hint)
    return value


def _as_released(text: str) -> ChipValue | None:
    parts = _RELEASED.fullmatch(text.strip())
    before, whole, point, fraction, after = parts.groups("") if parts else ("",) * 5
    sign = before + after
    if not whole or len(sign) > 1 or (sign and unicodedata.category(sign) != "Sc"):
        return None
    if point == "," and _has_two_readings(f"{whole},{fraction}"):
        return None
    return released_value(Decimal(f"{whole}.{fraction}"), sign)


def released_value(amount: Decimal, currency: str) -> ChipValue:
    """Format 1 put every sign in front and gave every currency cents. Its nights keep their figures."""
    value = ChipValue(amount, currency)
    return value._replace(amount=amount + Decimal("0.00")) if value.places < 2 else value


def money_doubt(text: str) -> str | None:
    """A shell reads $1.50 as the variable $1, and hands over .50."""
    if not re.fullmatch(r"[.,][0-9]+", text.strip()):
        return None
    return (
        f"{echo(text)} is read as 0.{text.strip()[1:]}. If you typed a $ and a digit in front, "
        "the shell dropped them: type the amount without the $."
    )


def chips_for(text: str, value: ChipValue | None) -> int:
    """The chips that this money stands for."""
    money = read_money(text)
    if value is None:
        raise Refusal(
            f"{echo(text)} is money, and this night has no chip value.",
            "Type a whole number of chips, or give the night a chip-value first.",
        )
    if money.currency and value.currency and money.currency_key != value.currency_key:
        raise Refusal(
            f"{echo(text)} is in another currency: a chip is worth {value.shown()}.",
            "Type it in that currency, or as a whole number of chips.",
        )
    chips = int(money.amount // value.amount)
    if money.amount > value.amount * MAX_CHIPS:
        raise Refusal(f"{echo(text)} is more than {MAX_CHIPS:,} chips.", "Type a smaller amount.")
    if money.amount % value.amount:
        nearest = " or ".join(worth(near, value) for near in (chips, chips + 1) if near)
        raise Refusal(
            f"{echo(text)} is not a whole number of chips at {value.shown()} each.", f"Type {nearest}."
        )
    return chips
