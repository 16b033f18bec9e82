"""Money as people write it."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.text import counted, echo, read_whole

MAX_DECIMALS = 6
MAX_MONEY = MAX_CHIPS**2

_SIGN = r"[^\s\d.,+\-−]{1,7}"
_MONEY = re.compile(rf"(?:({_SIGN})\.?(?=\s)|({_SIGN}))?(\s*)([0-9.,]{{1,30}})(\s*)(?:({_SIGN})\.?)?")
_GROUPED = re.compile(r"(?<![0-9.,])(?<![0-9][\s'’])[1-9][0-9]{0,2}(?:[\s'’][0-9]{3})+(?![0-9])")  # 1'000
_IN_QUOTES = re.compile(r"^'(.*)'$")  # as a hint has it for a shell, and the table prompt hands it on
_NO_CENTS = re.compile(r"(?<=[0-9])[.,:][-–—]{1,2}(?![0-9])")  # 1.–
_DOTTED_SIGN = re.compile(r"^((?i:s?fr|kr|rs)\.)(?=[0-9])")  # Fr.1
_NUMBER = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_THOUSANDS = re.compile(r"[0-9]{1,3}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_RELEASED = re.compile(r"(\D?)\s*([0-9]{0,7})(?:([.,])([0-9]{1,6}))?\s*(\D?)")
_SHELLS_NAME = re.compile(r"\S*sh([.,][0-9]+)")

# Hundredths, written after the number. Many currencies have cents, so a bare c names none.
_COINS = {
    "¢": "$",
    **dict.fromkeys(("p", "pence", "penny"), "£"),
    **dict.fromkeys(("c", "ct", "cts", "cent", "cents"), ""),
}
_SPELLED = {"dollar": "$", "buck": "$", "euro": "€", "pound": "£", "quid": "£", "yen": "¥"}
_WITHOUT_CENTS = re.compile("[¥円₩원₫đ₲]|ft|rp|jpy|krw|vnd|huf|isk|clp|idr")
_DINARS = re.compile("kwd|kd|bhd|bd|jod|jd|tnd|dt|iqd|lyd|omr")  # and Oman's rial: all have three decimals
_IN_LETTERS = re.compile(
    f"{_WITHOUT_CENTS.pattern}|{_DINARS.pattern}|kr|zł|zl|kč|kc|fr|sfr|r|rs|rm|lei|лв|руб|грн|元|圆|tl|s/|din|kn"
    "|usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|pln|czk|inr|brl|mxn|zar|cny|hkd|sgd|ils|try|ron|uah"
)
_ALSO_A_NAME = re.compile("[Rr]on|Penny|Buck|Yen|Lei|Din|[A-Z]{1,2}")
_MOST_WORDS = 4


class Money(NamedTuple):
    """An amount of money, with its sign as it was typed."""

    amount: Decimal
    currency: str = ""
    after: bool = False  # the sign follows the number
    spaced: bool = False

    def __str__(self) -> str:
        number = f"{self.amount:f}"
        if _has_two_readings(number) and not self._is_dinars:
            number = number[:-1] if number.endswith("0") else number + "0"
        return self._signed(number)

    @property
    def currency_key(self) -> str:
        """Its currency, the same for every way of typing one sign."""
        return unicodedata.normalize("NFKC", self.currency).casefold()

    @property
    def _is_dinars(self) -> bool:
        return bool(_DINARS.fullmatch(self.currency_key))

    @property
    def has_cents(self) -> bool:
        return not _WITHOUT_CENTS.fullmatch(self.currency_key)

    def of(self, amount: Decimal) -> "Money":
        """That much of this currency."""
        return self._replace(amount=amount.normalize())

    def or_in(self, other: "Money | None") -> "Money":
        """This money with the other's sign, if it has none of its own."""
        return other._replace(amount=self.amount) if other and other.currency and not self.currency else self

    @property
    def places(self) -> int:
        """The currency's decimals, or as many more as a chip needs. One without cents has those typed."""
        decimals = f"{self.amount:f}".partition(".")[2]
        usual = 3 if self._is_dinars else 2 if self.has_cents else min(2, len(decimals))
        return max(usual, len(decimals.rstrip("0")))

    def exact(self, chips: int | Decimal = 1) -> str:
        """What the chips are worth, as decimal text."""
        return f"{self.amount * chips + 0:.{self.places}f}"

    def shown(self, chips: int | Decimal = 1) -> str:
        number = self.exact(chips)
        return ("-" if number.startswith("-") else "") + self._signed(number.lstrip("-"))

    def _signed(self, number: str) -> str:
        parts = (number, self.currency) if self.after else (self.currency, number)
        return (" " if self.spaced else "").join(parts)


def worth(chips: int, value: Money | None) -> str:
    """Chips with their money: 8 chips ($2.00)."""
    return counted(chips, "chip") + (f" ({value.shown(chips)})" if value else "")


def signed_worth(chips: int, value: Money | None) -> str:
    """A result with its money: +8 chips ($2.00), or -1 chip (-$0.25)."""
    sign = "+" if chips > 0 else "-" if chips else ""
    return sign + counted(abs(chips), "chip") + (f" ({value.shown(chips)})" if value else "")


def signed_money(money: Money | None) -> str:
    if money is None:
        return ""
    shown = money._replace(amount=money.amount.normalize()).shown()
    return f"+{shown}" if money.amount > 0 else shown


def _has_two_readings(number: str) -> bool:
    return bool(re.fullmatch(r"0*[1-9][0-9]*[.,][0-9]{3}", number))


def _is_sign(text: str) -> bool:
    """Whether it is a currency's sign, like $, R$, kr or EUR."""
    symbol = unicodedata.category(text[-1]) == "Sc" and re.fullmatch("[A-Za-z]*", text[:-1])
    return bool(symbol or _IN_LETTERS.fullmatch(text.casefold()))


def _plain(text: str) -> str:
    """The text without the marks that only one reading has: Fr.1'000.– is Fr. 1000.00."""
    text = _IN_QUOTES.sub(r"\1", text.strip())
    text = _GROUPED.sub(lambda number: re.sub("[^0-9]", "", number[0]), text)
    text = _NO_CENTS.sub(_no_cents, text)
    return _DOTTED_SIGN.sub(r"\1 ", text)


def _no_cents(dash: re.Match[str]) -> str:
    return ",00" if dash[0].startswith(",") else ".00"


def _parts(text: str) -> tuple[str, Money] | None:
    """The number as it was typed, and what one of it is."""
    parts = _MONEY.fullmatch(_plain(text))
    if not parts or not parts[4].strip(".,"):
        return None
    dotted, plain, gap_before, number, gap_after, after = parts.groups("")
    before = dotted or plain
    if not before and after.casefold() in _COINS:
        return number, Money(Decimal("0.01"), _COINS[after.casefold()])
    if not before and (spelled := _SPELLED.get(after.casefold().removesuffix("s"))):
        return number, Money(Decimal(1), spelled)
    sign = before + after
    if (before and after) or (sign and not _is_sign(sign)):
        return None
    return number, Money(Decimal(1), sign, bool(after), bool(gap_before or gap_after))


def looks_like_money(text: str) -> bool:
    """Whether it is a number with a decimal mark or a currency sign. A bare whole number is chips."""
    return _parts(text) is not None and not _plain(text).isdigit()


def words_of_amount(words: Sequence[str]) -> int:
    """How many of these words, from the first, spell one amount: two for 10 cents. It is at least one."""
    could_be = list(takewhile(lambda word: not _ALSO_A_NAME.fullmatch(word), words[:_MOST_WORDS]))
    return next((size for size in range(len(could_be), 1, -1) if _parts(" ".join(could_be[:size]))), 1)


def read_money(text: str, hint: str = "Type an amount like 2.50.") -> Money:
    number, unit = _parts(text) or ("", None)
    if unit and unit._is_dinars and re.fullmatch(r"[0-9]+\.[0-9]{3}", number):
        number = f"0{number}"  # which no thousands are written with
    elif _has_two_readings(number):
        whole, fraction = re.split("[.,]", number)
        small = Decimal(f"{whole}.{fraction}")
        raise Refusal(
            f"{echo(text)} could be {whole}{fraction} or {small.normalize():f}.",
            f"Type {whole}{fraction} with no mark, or {Money(small)}.",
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


def read_chip_value(text: str, released: bool = False) -> Money:
    """What a chip is worth, from its text.

    With `released`, what a format 1 night file can hold is read as its release read it.
    """
    hint = "Type what one chip is worth, like 0.25 or $0.25."
    value = (_as_released(text) if released else None) or read_money(text, hint)
    if not 0 < value.amount <= MAX_CHIPS:
        raise Refusal(f"A chip must be worth from 0.000001 to {MAX_CHIPS:,}.", hint)
    return value


def _as_released(text: str) -> Money | None:
    parts = _RELEASED.fullmatch(text.strip())
    before, whole, point, fraction, after = parts.groups("") if parts else ("",) * 5
    sign = before + after
    if not whole or len(sign) > 1 or (sign and unicodedata.category(sign) != "Sc"):
        return None
    if point == "," and _has_two_readings(f"{whole},{fraction}"):
        return None
    return released_value(Decimal(f"{whole}.{fraction}"), sign)


def released_value(amount: Decimal, currency: str) -> Money:
    """A chip value as format 1 meant it.

    Format 1 put every sign in front and gave every currency cents. Its nights keep their figures.
    """
    value = Money(amount, currency)
    return value._replace(amount=amount + Decimal("0.00")) if value.places < 2 else value


def check_not_eaten(text: str) -> None:
    """Refuses money that a shell has eaten: it reads $1.50 as the variable $1, and hands over .50."""
    if re.fullmatch(r"[.,][0-9]+", text.strip()):
        cents = text.strip()[1:]
        raise Refusal(
            f"{echo(text)} may be what a shell left of an amount like $1.{cents}.",
            f"Type it with no $, like 0.{cents} or 1.{cents}.",
        )


def read_amount(text: str) -> Money | int:
    """The amount typed.

    It is money if it has a decimal mark or a sign, and otherwise chips, with that word or without.
    """
    if looks_like_money(text):
        return read_money(text)
    number = re.sub(r"(?i)\s*chips?$", "", _plain(text))
    if not number.lstrip("+-−").isdecimal():
        read_money(text, "Type money like 2.50, or chips like 8 chips.")
    return read_whole(number, "An amount", 1, MAX_MONEY)


def amount_text(amount: Money | int) -> str:
    """An amount written as `read_amount` takes it, and with one reading only."""
    return (
        counted(amount, "chip").replace(",", "")
        if isinstance(amount, int)
        else str(amount._replace(amount=Decimal(amount.exact())))
    )


def no_chip_value(money: Money) -> Refusal:
    return Refusal(
        f"{money.shown()} is money, and this night has no chip value.",
        "Type a whole number of chips, or give the night a chip-value first.",
    )


def value_of(amount: Money | int) -> tuple[Decimal, str]:
    """A key that is the same for equal amounts, however they were typed."""
    return (Decimal(amount), "chips") if isinstance(amount, int) else (amount.amount, amount.currency_key)


def amount_shown(amount: Money | int) -> str:
    return counted(amount, "chip") if isinstance(amount, int) else amount.shown()
