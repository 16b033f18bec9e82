"""Which amount a payment means, where none was typed, or a bare number, or money without its sign."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from michigan_cli.club.debts import amount_in, chip_units, units_in
from michigan_cli.club.owing import Debt, Owing
from michigan_cli.club.refusing import nothing_listed, owes, to_type, too_much
from michigan_cli.club.results import NightResult
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import Money, amount_shown, amount_text, no_chip_value, read_amount, value_of
from michigan_cli.game.payments import Amount, Payment
from michigan_cli.game.text import listed


class Unclear(Refusal):
    """A payment whose amount has several readings.

    The user must say which amount was paid. `choices` has each as it is typed, with its description.
    """

    def __init__(self, start: str, described: dict[Amount, str]) -> None:
        self.choices = {amount_text(amount): text for amount, text in described.items()}
        super().__init__(
            f"{start} {listed(described.values(), 'or')}.", f"Type the amount as {to_type(described)}."
        )


def _distinct(amounts: Iterable[Amount]) -> list[Amount]:
    return list({value_of(amount): amount for amount in amounts}.values())


def amount_listed(owing: Owing) -> Amount:
    """The listed payment, if the lists agree on it and it is all that the payer owes."""
    usual = [owing.tonight] if owing.named and owing.tonight else owing.usual
    listing = [debt for debt in usual if debt.listed]
    may_be_typed_twice = not listing and owing.just_paid()
    listing = listing or [debt for debt in owing.older if debt.listed]
    owing_some = [debt for debt in usual if debt.in_all and owing.is_due(debt)]
    if not listing and (may_be_typed_twice or not owing_some):
        raise nothing_listed(owing)
    meanings: dict[object, tuple[Amount, str]] = {}
    for debt in listing:
        meanings.setdefault(value_of(amount := debt.amount(debt.listed)), (amount, f"as on {debt.name}"))
    for debt in owing_some:
        what = (
            f"all that {owes(owing.payers)} {f'for {debt.night.name}' if debt.night else 'over all nights'}"
        )
        meanings.setdefault(value_of(amount := debt.amount(debt.in_all)), (amount, what))
    if len(meanings) == 1 and listing and not may_be_typed_twice:
        return listing[0].amount(listing[0].listed)
    described = {amount: f"{amount_shown(amount)} ({what})" for amount, what in meanings.values()}
    raise Unclear("No amount was given, and it could be", described)


def amount_typed(owing: Owing, text: str, advance: bool) -> Amount:
    """The amount that the text means.

    Of its readings, the one that a list shows. Failing that the plainest, or else the user must say.
    """
    typed = read_amount(text)
    readings: Sequence[Amount]
    plainest: Amount | None
    if isinstance(typed, Money):
        readings = _as_money(owing, typed)
        if not readings:
            raise no_chip_value(typed) if owing.tonight else too_much(owing, typed)
        plainest = next((one for one in readings if isinstance(one, Money) and not one.currency), None)
    else:
        as_money = _as_money(owing, Money(Decimal(typed))) if text.strip()[-1].isdigit() else []
        readings = [*as_money, *_as_chips(owing, typed)]
        if not readings:
            raise nothing_listed(owing)
        plainest = None if as_money else readings[0]
    readings = _distinct(readings)
    is_taken = advance or any(map(owing.list_for, readings))
    if not is_taken and (last := owing.just_paid()) and _could_be(typed, last, owing):
        raise too_much(owing, last.amount)
    if meant := _singled_out(owing, readings) or plainest:
        return meant
    if not is_taken:
        raise too_much(owing, min(readings, key=value_of))

    def meaning(one: Amount) -> str:
        is_chips = isinstance(typed, int) and isinstance(one, Money) and one.amount != typed
        return f"{amount_shown(typed)} ({amount_shown(one)})" if is_chips else amount_shown(one)

    raise Unclear(f"{text} could be", {one: meaning(one) for one in readings})


def _could_be(typed: Amount, payment: Payment, owing: Owing) -> bool:
    """Whether a whole number may be that payment again, as money or in its night's chips."""
    night = owing.debts.nights.get(payment.night)
    in_chips = night and isinstance(typed, int) and units_in(night, typed) == units_in(night, payment.amount)
    return bool(in_chips) or typed == value_of(payment.amount)[0]


def _singled_out(owing: Owing, readings: Sequence[Amount]) -> Amount | None:
    tests: list[tuple[list[Debt], Callable[[Debt, Amount], bool]]]
    tests = [(owing.usual, Debt.shows), (owing.older, Debt.shows), (owing.usual, Debt.is_all)]
    for lists, fits in tests:
        if fitting := [one for one in readings if any(fits(debt, one) for debt in lists)]:
            return None if fitting[1:] else fitting[0]
    return None if readings[1:] else readings[0]


def _as_money(owing: Owing, money: Money) -> list[Money]:
    """The readings of money as it was typed.

    Plain money may be in any currency that they owe in. A sign that no night has means plain money.
    """
    lists = [*owing.usual, *owing.older]
    currencies = [debt.currency for debt in lists if debt.currency]
    if not money.currency:
        if owing.named and owing.tonight:
            return [value.of(money.amount)] if (value := owing.tonight.currency) else []
        paying = [debt for debt in owing.usual if debt.room or debt.in_all]
        paying += [debt for debt in owing.older if not paying or debt.listed == _units(debt, money)]
        owed_in = [debt.currency for debt in paying if debt.currency]
        return [one.of(money.amount) for one in owed_in or currencies]
    if money.currency_key in {*owing.debts.purses, *(one.currency_key for one in currencies)}:
        return [money]
    if any(not one.currency for one in currencies):
        return [Money(money.amount)]
    if currencies:
        ways = to_type(one.of(money.amount) for one in currencies)
        raise Refusal(f"No night was played for {money.currency}.", f"Type the amount as {ways}.")
    return []


def _units(debt: Debt, plain: Money) -> int:
    return debt.units(plain.or_in(debt.currency))


def _as_chips(owing: Owing, chips: int) -> list[Amount]:
    """The readings of a number of chips.

    At tonight's price, at that of the payer's last night, and at that of any night that lists so many.
    """
    tonight, nights = owing.tonight, list[NightResult]()
    purses = [debt for debt in owing.of_club if debt.room]
    if tonight and tonight.night and (tonight.room or owing.named or not purses):
        nights.append(tonight.night)
    if not (nights and owing.named):
        for debt in purses or ([] if nights else owing.of_club[:1]):
            nights += _last_night_of_payer(owing, debt)
    older = [(debt.night, debt.listed) for debt in owing.older if debt.night]
    listing_it = [night for night, units in older if units == chips * chip_units(night)]
    nights += listing_it or ([] if nights else [night for night, _ in older[-1:]])
    return [amount_in(night, chips * chip_units(night)) for night in nights]


def _last_night_of_payer(owing: Owing, debt: Debt) -> list[NightResult]:
    assert debt.currency is not None
    played = owing.debts.purses[debt.currency.currency_key].nights
    return [night for night, results in played if not results.keys().isdisjoint(owing.payers)][-1:]
