"""A night file of a stored night: whether it says anything new, and making it fit that night's place."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from michigan_cli.club.cash_book import payments_in
from michigan_cli.club.club import Club
from michigan_cli.club.copies import Lineage, leads_to
from michigan_cli.club.incoming import Incoming
from michigan_cli.club.renamings import rename_in
from michigan_cli.club.results import NightResult
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import moment_of
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Mark, Payment
from michigan_cli.game.text import listed, spelling
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.store.clock import fresh_id


def is_known(file: Incoming, stored: Lineage, club: Club) -> bool:
    """Whether a night file has nothing that the stored night lacks, or has lost."""
    own, night = file.result, stored.result
    if own.origin.text == night.origin.text:
        return True
    if any(payment.id not in club.notes for _, payment in payments_in(own)):
        return False
    if any(own.origin.version):
        return stored.holds(file.lineage)
    same_value = len({value and value.amount for value in (own.chip_value, night.chip_value)}) == 1
    if not (same_value and leads_to(file.ledger, stored.ledger)) or (file.dated and own.date != night.date):
        return False
    # An earlier release's export has no seal, so any start of the night is taken for an earlier one.
    return own.origin.anonymous or leads_to(stored.ledger, file.ledger)


def with_known_payments(file: Incoming, old: NightResult, club: Club) -> tuple[Incoming, list[Mark]]:
    """The file with its payments matched to the cash book's, and the marks that this needs.

    A line with no id may be a payment that is recorded already, or one that was edited.

    The marks take back the payments that edited lines replace.
    """
    lines = [pair for pair in payments_in(file.result) if pair[0].stands]
    if not lines:
        return file, []
    recorded = club.book.for_night.get(old.id, {})
    accounted_for = {payment.id for _, payment in lines}
    spare = [
        one for one in recorded.values() if one.id not in accounted_for and one.id not in club.book.taken_back
    ]
    ids, marks = {}, []
    for line, payment in lines:
        pair = [one for one in spare if _chairs(one) == _chairs(payment)]
        same = next((one for one in pair if _is_same_amount(one, payment, line.chips, old)), None)
        edited = recorded.get(line.id)
        if edited and _is_same_amount(edited, payment, 0, old) and _chairs(edited) == _chairs(payment):
            continue
        if not edited and (line.id or payment.id in recorded):
            continue
        if same and not edited:
            ids[line.number] = same.id
            spare.remove(same)
        elif edited := edited or next((one for one in pair if not moment_of(one.id)), None):
            ids[line.number], spare = fresh_id(), [one for one in spare if one is not edited]
            marks.append(Mark(fresh_id(), edited.id))
    return _with_payment_ids(file, ids), marks


def with_later_names(file: Incoming, old: NightResult) -> Incoming:
    """The file with the stored night's later names.

    A file from before a rename must not bring the old name back.
    """
    ledger = Ledger(file.ledger.journal.steps)
    for share in file.result.shares:
        then = old.share_in(share.chair)
        was_renamed = then and spelling(share.name) in map(spelling, then.former)
        if (
            then
            and was_renamed
            and then.name not in share.former
            and ledger.state.roster.called(then.name) is None
        ):
            rename_in(ledger, share.name, then.name)
    return replace(file, ledger=ledger)


def check_payers_are_there(file: Incoming, old: NightResult, club: Club) -> None:
    """Refuses a file that lacks someone who paid or was paid.

    If a name was respelled in the file, its payments would go to nobody.
    """
    new, person = file.result, club.people.person
    sides = {side for one in club.book.standing for side in (one.payer, one.payee) if side.night == old.id}
    names = {person(share.name) for share in new.shares}
    gone = sorted({side.name for side in sides if not new.share_in(side.chair)} - names)
    if gone and names - {person(share.name) for share in old.shares}:
        raise Refusal(
            f"{old.name} has a payment to or from {listed(gone)}, and the file has no such name.",
            "Keep the name in the file, and rename afterwards. Or take the payment back first.",
        )


def _chairs(payment: Payment) -> Sequence[str]:
    """The payer's and the payee's chairs, in the payment's night. Someone who did not sit in it has none."""
    return [side.chair if side.night == payment.night else "" for side in (payment.payer, payment.payee)]


def _is_same_amount(recorded: Payment, payment: Payment, chips: int, old: NightResult) -> bool:
    if chips and any((line.id, line.chips) == (recorded.id, chips) for line in old.paid):
        return True
    if isinstance(recorded.amount, int) or isinstance(payment.amount, int):
        return recorded.amount in (payment.amount, chips)
    at_the_old_price = chips * old.chip_value.amount if old.chip_value else None
    return recorded.amount.amount in (payment.amount.amount, at_the_old_price)


def _changed(night: Incoming, change: Callable[[e.Record], e.Entry]) -> Incoming:
    steps = night.ledger.journal.steps
    return night.with_steps([s._replace(entry=change(s)) if isinstance(s, e.Record) else s for s in steps])


def _with_payment_ids(night: Incoming, ids: Mapping[int, str]) -> Incoming:
    def change(record: e.Record) -> e.Entry:
        entry = record.entry
        return (
            replace(entry, id=ids[record.number])
            if isinstance(entry, e.Paid) and record.number in ids
            else entry
        )

    return _changed(night, change) if ids else night


def in_currency(night: Incoming, currency: Money | None) -> Incoming:
    def change(record: e.Record) -> e.Entry:
        entry = record.entry
        if isinstance(entry, e.New | e.SetFacts) and entry.chip_value:
            return replace(entry, chip_value=entry.chip_value.or_in(currency))
        return entry

    return _changed(night, change) if currency else night


def as_another_night(night: Incoming) -> Incoming:
    night = night.known_as(id="", version=e.Version(), anonymous=False, played=0, may_lapse=True)
    return _with_payment_ids(night, {line.number: "" for line in night.result.paid})
