"""Why no list takes a payment, in words that are true of that very payment."""

from collections.abc import Iterable, Iterator

from michigan_cli.club.debts import amount_in
from michigan_cli.club.owing import Owing, total_of
from michigan_cli.club.purse import Party, money_of
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import amount_shown, amount_text
from michigan_cli.game.payments import Amount
from michigan_cli.game.text import listed


def to_type(amounts: Iterable[Amount], last: str = "or") -> str:
    """Amounts for a hint to suggest. One with a $ is in quotes, or a shell would make $12.50 into 2.50."""
    texts = dict.fromkeys(map(amount_text, amounts))
    return listed((f"'{text}'" if "$" in text else text for text in texts), last)


def owes(party: Party) -> str:
    """The party with its verb: "Ben owes", or "Ann and Ben owe"."""
    return f"{listed(party)} {'owe' if party[1:] else 'owes'}"


def nothing_listed(owing: Owing) -> Refusal:
    cause = f"No list says that {owes(owing.payers)} {listed(owing.payees)} anything."
    hint = "Check the names, and their order. If it was paid all the same, give the amount and --advance."
    if any(debt.room for debt in (*owing.usual, *owing.older)):
        hint = "Give the amount that was paid."
    elif last := owing.just_paid():
        cause += f" Payment {owing.debts.book.numbers[last.id]} was {amount_shown(last.amount)} between them."
        hint = "If it was typed twice, it is in. If more was paid, give the amount and --advance."
    return owing.doubt or Refusal(cause + _in_all(owing), hint)


def too_much(owing: Owing, amount: Amount) -> Refusal:
    shown = amount_shown(amount)
    if same := owing.just_paid(amount):
        payment = f"Payment {owing.debts.book.numbers[same.id]} was {shown}"
        cause = f"{payment} from {same.payer.name} to {same.payee.name}, and no list shows another."
        hint = "If it was typed twice, it is in. If it really was paid again, add --advance."
        return Refusal(cause + _in_all(owing), hint)
    if owing.doubt:
        return owing.doubt
    if parts := _in_two_parts(owing, amount):
        cause = f"{shown} is for two lists, since tonight's is not yet part of the club's."
        return Refusal(cause, f"Record it as two payments, of {to_type(parts, 'and')}.")
    lists = [debt for debt in owing.usual if debt.room] or owing.older[-1:]
    most = [f"{amount_shown(debt.amount(debt.room))} by {debt.name}" for debt in lists]
    owed = f"at most {listed(most, 'or')}" if most else "nothing"
    cause = f"{owes(owing.payers)} {listed(owing.payees)} {owed}, so {shown} is too much."
    hint = "If it really was paid, add --advance."
    if everything := [debt.amount(debt.in_all) for debt in owing.usual if debt.in_all > debt.room]:
        hint = f"To hand over all that is owed, type {to_type(everything)}. {hint}"
    return Refusal(cause if most else cause + _in_all(owing), hint)


def _in_two_parts(owing: Owing, amount: Amount) -> list[Amount]:
    """All that a leaver owes tonight and all from before, if the amount is just those."""
    tonight = owing.tonight
    if not (tonight and tonight.night and tonight.in_all) or owing.debts.counts(tonight.night):
        return []
    for before in owing.of_club:
        if before.in_all and before.units(amount) == tonight.units(amount) == before.in_all + tonight.in_all:
            return [tonight.amount(tonight.in_all), before.amount(before.in_all)]
    return []


def _in_all(owing: Owing) -> str:
    """A sentence with what the two owe and are owed, so that they do not take it for nothing."""
    parts, payees = [], owing.payees
    if sums := list(_sums(owing, owing.payers, -1)):
        parts.append(f"{owes(owing.payers)} {listed(sums)}")
    if sums := list(_sums(owing, payees, 1)):
        parts.append(f"{listed(payees)} {'are' if payees[1:] else 'is'} owed {listed(sums)}")
    return f" In all, {', and '.join(parts)}." if parts else ""


def _sums(owing: Owing, party: Party, sign: int) -> Iterator[str]:
    """What they are owed, or with -1 owe: by the club's list, and tonight if that is left out of it."""
    for purse in owing.debts.purses.values():
        if (units := total_of(party, purse.balances) * sign) > 0:
            yield money_of(units, purse.currency).shown()
    night = owing.tonight and owing.tonight.night
    if night is None or owing.debts.counts(night):
        return
    if (units := total_of(party, owing.debts.open_in(night)) * sign) > 0:
        yield f"{amount_shown(amount_in(night, units))} in {night.name}"
