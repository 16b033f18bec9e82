"""Sentences about money: who pays whom, and what a payment did."""

from collections.abc import Iterator, Sequence

from michigan_cli.club.club import Copy
from michigan_cli.club.debts import BalanceLine, Due, NightList
from michigan_cli.club.paying import Receipt
from michigan_cli.club.renaming import Renaming
from michigan_cli.club.results import NightResult
from michigan_cli.game.effects import GotUp, NightEnded, Outcome
from michigan_cli.game.money import amount_shown, amount_text
from michigan_cli.game.payments import Payment
from michigan_cli.game.requests import Pay, Show
from michigan_cli.game.text import counted, glued, listed, some_names
from michigan_cli.wording.voice import Said

NOTHING_DUE = "No payment is due."


def due_amount(due: Due) -> str:
    """8 chips ($2.00), or whichever of the two it has."""
    chips = counted(due.chips, "chip") if due.chips else ""
    return (
        f"{chips} ({due.money.shown()})" if chips and due.money else due.money.shown() if due.money else chips
    )


def pays(due: Due) -> str:
    verb = "pay" if due.payer[1:] else "pays"
    return f"{listed(due.payer)} {verb} {listed(due.payee)} {glued(due_amount(due))}"


def involving(name: str | None, dues: Sequence[Due]) -> list[Due]:
    return [due for due in dues if name is None or name in due.payer + due.payee]


def list_notes(cash: NightList, only: str | None = None) -> Iterator[Said]:
    """What was taken off a night's list, and what is not on it."""
    for one in involving(only, cash.paid):
        yield Said(f"{one.payer[0]} has paid {one.payee[0]} {glued(due_amount(one))}.")
    if cash.paid_elsewhere:
        yield Said("Payments made for several nights together are taken off.")
    yield from other_debts(cash)


def other_debts(cash: NightList) -> Iterator[Said]:
    if cash.other_debts:
        yield Said("Debts from other nights stand too. To settle them all at once.", suggestion=Show("owes"))


def tonights_list(cash: NightList) -> Iterator[Said]:
    yield from (Said(pays(due), "instruction") for due in cash.due)
    if not cash.due:
        yield Said(NOTHING_DUE)
    yield from other_debts(cash)


def after_a_correction(cash: NightList) -> Iterator[Said]:
    """In a night that has been paid for."""
    owing = (
        f"{d.payer[0]} owes {d.payee[0]} {d.money.shown() if d.money else due_amount(d)}" for d in cash.due
    )
    yield Said(
        f"With what was paid, {listed(map(glued, owing)) or 'nobody owes anything'} for this night.",
        "instruction",
    )
    yield from other_debts(cash)


def leavers_list(name: str, cash: NightList) -> Iterator[Said]:
    own = involving(name, cash.due)
    if not own:
        yield Said(f"{name} has nothing to pay or collect for tonight.")
    for due in own:
        payment = Pay(due.payer[0], due.payee[0], amount_text(due.money or due.chips or 0))
        yield Said(f"{pays(due)}. Once it is paid.", "instruction", payment)
    yield from other_debts(cash)


def payment_made(payment: Payment) -> str:
    return f"{payment.payer.name} paid {payment.payee.name} {glued(amount_shown(payment.amount))}"


def receipt(done: Receipt, verb: str = "") -> Iterator[Said]:
    """`verb` is for a payment that is taken back or brought back."""
    night = done.club.by_id.get(done.payment.night)
    about = f", for {night.name}" if night else ""
    yield Said(f"Payment {done.number}{verb}: {payment_made(done.payment)}{about}.", "instruction")
    if (due := done.due) is None:
        return
    if done.night and not done.night.ended:
        # While play goes on, only a leaver's debt is settled enough to speak of.
        gone = {share.name for share in done.night.shares if not share.seated}
        due = [one for one in due if gone & {*one.payer, *one.payee}]
        if not due:
            yield Said("It is taken off the night's list.")
            return
    for one in due:
        yield Said(f"Still due: {pays(one)}")
    if not due:
        yield Said(f"No payment is due for {done.night.name}." if done.night else NOTHING_DUE)
    if done.night:
        yield from other_debts(done.club.debts.night_list(done.night))


def renamed(done: Renaming) -> Said:
    where = counted(done.nights, "night") + (
        f" and {counted(done.payments, 'payment')}" if done.payments else ""
    )
    if done.stands:
        return Said(f"{done.old} is now {done.name}, in {where}.")
    return Said(f"Taken back: {done.name} is {done.old} again, in {where} and every payment.", "instruction")


def why_left_out(night: NightResult) -> str:
    return "not ended" if night.chip_value else "no chip value"


def copies_note(copies: Sequence[Copy]) -> Iterator[Said]:
    if copies:
        names = some_names([f"{copy.night.name} (of {copy.of.name})" for copy in copies])
        yield Said(f"Earlier copies, which do not count and can be deleted: {names}.", "tip")


def balance_line(line: BalanceLine) -> str:
    if line.payment is None:
        return line.night or ""
    payer, payee = line.payment.payer.name, line.payment.payee.name
    what = f"paid {payee}" if line.change.amount > 0 else f"paid by {payer}"
    return f"{line.night}: {what}" if line.night else what


def balance_sentence(name: str, last_lines: Sequence[BalanceLine]) -> str:
    balances = [line.balance for line in last_lines]
    owed = [glued(balance.shown()) for balance in balances if balance.amount > 0]
    owing = [glued(balance.shown(-1)) for balance in balances if balance.amount < 0]
    parts = [f"{verb} {listed(money)}" for verb, money in (("is owed", owed), ("owes", owing)) if money]
    return f"{name} {', and '.join(parts) or 'is even'}"


def after(outcome: Outcome, cash: NightList) -> Iterator[Said]:
    """What an entry means for the night's list."""
    leavers = [one.player for one in outcome.effects if isinstance(one, GotUp)]
    if any(isinstance(one, NightEnded) for one in outcome.effects):
        yield from tonights_list(cash)
        yield Said("The report has the whole story.", suggestion=Show("report"))
    elif not leavers:
        yield from after_a_correction(cash)
    for leaver in (one for one in leavers if one not in outcome.cast.computers):
        yield from leavers_list(outcome.cast.names[leaver], cash)
