"""Sentences about money: who pays whom, and what a payment did."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from michigan_cli.club.club import Club
from michigan_cli.club.debts import Due, NightList, amount_in
from michigan_cli.club.purse import BalanceLine
from michigan_cli.club.results import NightResult
from michigan_cli.game.effects import GotUp, Outcome
from michigan_cli.game.money import Money, amount_shown, amount_text, value_of
from michigan_cli.game.payments import Amount, Payment
from michigan_cli.game.requests import Pay, Show
from michigan_cli.game.text import counted, glued, listed, one_line
from michigan_cli.wording.voice import Said

if TYPE_CHECKING:
    from michigan_cli.club.paying import Receipt
    from michigan_cli.club.renaming import Renaming

NOTHING_DUE = "No payment is due."
NOTHING_DUE_YET = "No more is due for this night until someone leaves or it ends."
_SEE_OWES = Show("owes")


def due_amount(due: Due) -> str:
    """The amount due: 8 chips ($2.00), or whichever of the two it has."""
    chips = counted(due.chips, "chip") if due.chips else ""
    return (
        f"{chips} ({due.money.shown()})" if chips and due.money else due.money.shown() if due.money else chips
    )


def pays(due: Due) -> str:
    verb = "pay" if due.payer[1:] else "pays"
    return f"{listed(due.payer)} {verb} {listed(due.payee)} {glued(due_amount(due))}"


def involving(name: str | None, dues: Sequence[Due]) -> list[Due]:
    return [due for due in dues if name is None or name in due.payer + due.payee]


def nothing_due(cash: NightList, only: str | None = None) -> str:
    """What is said of a night's list that has no line, or none for that person."""
    if cash.undecided:
        return "No payment is listed yet."
    is_all = not (cash.in_doubt or any(only in (None, name) for name in cash.balances))
    return NOTHING_DUE if is_all else "No payment is due for this night."


def beyond_the_list(
    cash: NightList, only: str | None = None, shown: Sequence[Due] | None = None
) -> Iterator[Said]:
    """What a night's list, or the part of it that is `shown`, leaves out.

    Whoever has no line there is told what they owe all the same.
    """
    if cash.undecided:
        text = "This night has two copies that differ, so some payments wait until one is chosen."
        yield Said(text, "instruction", _SEE_OWES)
        return
    has_no_line = not involving(only, cash.due if shown is None else shown)
    balances = [balance_sentence(name, owed) for name, owed in cash.balances.items() if only in (None, name)]
    if has_no_line and cash.in_doubt:
        yield Said("What is owed over all nights is not known just now.", suggestion=_SEE_OWES)
    elif has_no_line and balances:
        yield Said(f"Over all nights, {listed(balances)}.", suggestion=_SEE_OWES)
    elif cash.other_debts and (only is None or not has_no_line):
        yield Said("Debts from other nights stand too.", suggestion=_SEE_OWES)


def list_notes(cash: NightList, only: str | None = None) -> Iterator[Said]:
    """What was taken off a night's list, and what is not on it."""
    for one in involving(only, cash.paid):
        yield Said(f"{one.payer[0]} has paid {one.payee[0]} {glued(due_amount(one))}.")
    if cash.paid_elsewhere:
        yield Said("Payments made for several nights together are taken off.")
    yield from beyond_the_list(cash, only)


def paid_in_short(cash: NightList) -> str:
    """One sentence for all that was paid, where a list has no room for each payment."""
    currencies = {one.money and one.money.currency_key for one in cash.due}
    # A payment in a currency that the night no longer has is owed back, not taken off.
    is_paid_toward = any((one.money and one.money.currency_key) in currencies for one in cash.paid)
    return "What has been paid is taken off." if cash.due and (is_paid_toward or cash.paid_elsewhere) else ""


def tonights_list(cash: NightList) -> Iterator[Said]:
    yield from (Said(pays(due), "instruction") for due in cash.due)
    if not cash.due:
        yield Said(nothing_due(cash))
    yield from beyond_the_list(cash)


def after_a_correction(cash: NightList) -> Iterator[Said]:
    """What is due after a correction in a night that has been paid for."""
    owing = (
        f"{d.payer[0]} owes {d.payee[0]} {d.money.shown() if d.money else due_amount(d)}" for d in cash.due
    )
    if not cash.undecided:
        text = listed(map(glued, owing)) or "nobody owes anything"
        yield Said(f"With what was paid, {text} for this night.", "instruction")
    yield from beyond_the_list(cash)


def passed_on(due: Due, cash: NightList) -> str:
    """Why a leaver's one payment is more than the list has for its payee, if it is."""
    others = [one.payee[0] for one in cash.due if one.payer == due.payer and one.payee != due.payee]
    if due in cash.due or not others or due.payer[0] not in cash.leavers:
        return ""
    payer, payee = due.payer[0], due.payee[0]
    return f"That is all that {payer} owes for tonight: {payee} passes on what is due to {listed(others)}."


def leavers_list(name: str, cash: NightList) -> Iterator[Said]:
    own = involving(name, cash.of_leavers)
    if not (own or cash.undecided):
        yield Said(f"{name} has nothing to pay or collect for tonight.")
    for due in own:
        payment = Pay(due.payer[0], due.payee[0], amount_text(due.amount))
        text = one_line([f"{pays(due)}.", passed_on(due, cash), "Once it is paid."])
        yield Said(text, "instruction", payment)
    yield from beyond_the_list(cash, name)


def payment_made(payment: Payment) -> str:
    return f"{payment.payer.name} paid {payment.payee.name} {glued(amount_shown(payment.amount))}"


def payments_recorded(done: "Receipt", verb: str = "") -> Iterator[Said]:
    """The payments, in sentences. `verb` is for payments that are taken back or brought back."""
    club = done.club
    for payment in done.payments:
        about = f", for {club.by_id[payment.night].name}" if payment.night in club.by_id else ""
        yield Said(
            f"Payment {club.book.numbers[payment.id]}{verb}: {payment_made(payment)}{about}.", "instruction"
        )


def receipt(done: "Receipt", verb: str = "") -> Iterator[Said]:
    """The payments, and what is due after them."""
    club, cash, night = done.club, done.cash, done.night
    yield from payments_recorded(done, verb)
    # While play goes on, only a leaver's debt is settled enough to speak of.
    due = cash.of_leavers if cash and night and not night.is_over else done.due
    yield from (Said(f"Still due: {pays(one)}") for one in due)
    if cash is None or night is None:
        yield from _end_of_the_clubs_list(club, due)
    elif not night.is_over:
        if not due:
            yield Said(NOTHING_DUE_YET)
        payer = done.payments[0].payer.name
        if payer in club.debts.leavers(night) or cash.other_debts:
            yield from beyond_the_list(cash, payer, due)
    else:
        if not (due or cash.undecided):
            yield Said(f"No payment is due for {night.name}.")
        yield from beyond_the_list(cash)


def _end_of_the_clubs_list(club: Club, due: Sequence[Due]) -> Iterator[Said]:
    if unknown := club.why_unknown(club.debts.names()):
        yield Said(f"{unknown.cause} {unknown.hint}", suggestion=unknown.suggestion)
    elif not due:
        yield from none_on_the_clubs_list(club)


def none_on_the_clubs_list(club: Club, only: str | None = None) -> Iterator[Said]:
    """What is said in place of an empty list.

    For the club's list with no line, or none for that person. Nights that it leaves out may have some.
    """
    left_out = list(owed_in_nights_left_out(club, only))
    if left_out:
        yield Said("No payment is due for the finished nights with a chip value.")
    else:
        yield Said(
            NOTHING_DUE if club.debts.purses else "No payment is listed: no finished night has a chip value."
        )
    yield from left_out


def owed_in_nights_left_out(club: Club, only: str | None = None) -> Iterator[Said]:
    """What is due in them already. One person also hears how they stand in a night still in play."""
    debts = club.debts
    people = [only] if only else debts.names()
    if parts := [balance_sentence(name, owed) for name in people if (owed := debts.due_apart(name))]:
        yield Said(f"In the nights that are left out, {listed(parts)}.")
    if not only:
        return
    for night in (night for night in debts.left_out if not night.is_over):
        if only not in debts.leavers(night) and (units := debts.open_in(night).get(only)):
            yield Said(f"So far in {night.name}, {balance_sentence(only, [amount_in(night, units)])}.")


def counted_once(payment: Payment) -> Said:
    text = f"Two laptops each recorded that {payment_made(payment)}."
    why = "Both would be more than was owed by that list, so it counts once."
    again = Pay(payment.payer.name, payment.payee.name, amount_text(payment.amount), advance=True)
    return Said(f"{text} {why} If it really was paid twice.", suggestion=again)


def overpaid(payers: Mapping[str, Money]) -> Iterator[Said]:
    for name, money in payers.items():
        text = (
            f"Two laptops each recorded payments by {name}, who has now paid {glued(money.shown())} too much."
        )
        check = "If one was recorded twice, take it back with paid --undo NUMBER. To see the numbers."
        yield Said(f"{text} {check}", "instruction", Show("owes", name))


def renamed(done: "Renaming") -> Said:
    where = counted(done.nights, "night") + (
        f" and {counted(done.payments, 'payment')}" if done.payments else ""
    )
    if done.stands:
        return Said(f"{done.old} is now {done.name}, in {where}.")
    return Said(f"Taken back: {done.name} is {done.old} again, in {where} and every payment.", "instruction")


def why_left_out(night: NightResult) -> str:
    return "not ended" if night.chip_value else "no chip value"


def balance_line(line: BalanceLine) -> str:
    if line.payment is None:
        return line.night or ""
    payer, payee = line.payment.payer.name, line.payment.payee.name
    what = f"paid {payee}" if line.change.amount > 0 else f"paid by {payer}"
    return f"{line.night}: {what}" if line.night else what


def balance_sentence(name: str, balances: Sequence[Amount]) -> str:
    def shown(balance: Amount) -> str:
        return glued(amount_shown(abs(balance)) if isinstance(balance, int) else balance.shown().lstrip("-"))

    owed = [shown(balance) for balance in balances if value_of(balance)[0] > 0]
    owing = [shown(balance) for balance in balances if value_of(balance)[0] < 0]
    parts = [f"{verb} {listed(money)}" for verb, money in (("is owed", owed), ("owes", owing)) if money]
    return f"{name} {', and '.join(parts) or 'is even'}"


def after(outcome: Outcome, cash: NightList) -> Iterator[Said]:
    """What an entry means for the night's list."""
    leavers = [one.player for one in outcome.effects if isinstance(one, GotUp)]
    if outcome.ends_the_night and not outcome.cast.has_money:
        yield from beyond_the_list(cash)
    elif outcome.ends_the_night:
        yield from tonights_list(cash)
        if outcome.hand:
            yield Said("For the family chat.", "tip", Show("report", as_chat=True))
    elif not leavers:
        yield from after_a_correction(cash)
    for leaver in (one for one in leavers if one not in outcome.cast.computers):
        yield from leavers_list(outcome.cast.names[leaver], cash)
