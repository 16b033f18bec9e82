"""What earlier releases left to a guess, decided once: which night a file is, its currency, and who repaid.

The decisions are notes for the cash book. They are worked out on reading, and stored with the first write.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from michigan_cli.club.results import NightResult, in_order, progress
from michigan_cli.game.ids import id_at, moment_of
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Note, Payment, Side, Upgraded
from michigan_cli.game.text import fold, spelling


def with_upgrades(nights: Iterable[NightResult], notes: Sequence[Note]) -> dict[str, Upgraded]:
    """What is decided about each night of an earlier release, by the id that its file gives it."""
    decided = {note.file: note for note in notes if isinstance(note, Upgraded)}
    released = [night for night in nights if not moment_of(night.id)]
    if all(night.id in decided for night in released):
        return decided
    ids, currencies = _ids(released, decided), _currencies(released, notes)
    for night in released:
        note = Upgraded(id_at(0, "upgraded", night.id), night.id, ids[night.id], currencies.get(night.id))
        decided.setdefault(night.id, note)
    return decided


def upgraded(night: NightResult, note: Upgraded | None) -> NightResult:
    if note is None:
        return night
    value = night.chip_value and night.chip_value.or_in(note.currency)
    return night._replace(chip_value=value, origin=night.origin._replace(id=note.night))


def _ids(nights: Sequence[NightResult], decided: dict[str, Upgraded]) -> dict[str, str]:
    """The ids that nights of an earlier release get.

    An imported night was a copy of any with the same play. Two begun at a table were always two.
    """
    first_alike: dict[str, str] = {}
    ids = {}
    for night in sorted(nights, key=lambda one: (one.id in decided, not one.origin.anonymous, progress(one)))[
        ::-1
    ]:
        own = decided[night.id].night if night.id in decided else night.id
        first = first_alike.setdefault(night.likeness, own)
        ids[night.id] = first if night.origin.anonymous and night.was_played else own
    return ids


def _currencies(nights: Sequence[NightResult], notes: Sequence[Note]) -> dict[str, Money]:
    """The currencies that nights of an earlier release get.

    Plain money takes the sign of the nearest earlier night that has one.

    Release 1.1.0 gave it the only sign there was, even a later one. Where people repaid by that, it stays so.
    """
    valued = [(night, night.chip_value) for night in sorted(nights, key=in_order) if night.chip_value]
    signs = {value.currency_key: value for _, value in valued if value.currency}
    repaid = [n for n in notes if isinstance(n, Payment) and not n.payer.night and _sign(n) in signs]
    payers = {fold(side.name) for one in repaid for side in (one.payer, one.payee)}
    sign, found = None, {}
    for night, value in valued:
        if value.currency:
            sign = value
        elif sign:
            found[night.id] = sign
        elif len(signs) == 1 and any(fold(share.name) in payers for share in night.shares):
            (only,) = signs.values()
            found |= {night.id: only} if only.has_cents else {}
    return found


def _sign(payment: Payment) -> str | None:
    return payment.amount.currency_key if isinstance(payment.amount, Money) else None


def with_chairs(notes: Iterable[Note], nights: Sequence[NightResult]) -> Iterator[Note]:
    """The notes, with chairs for those that lack them.

    A repayment knew its people by name. Each gets their chair in their last night up to its date.
    """
    sat: defaultdict[str, list[tuple[NightResult, str, bool]]] = defaultdict(list)
    for night in (night for night in nights if night.chip_value and not moment_of(night.id)):
        for share in night.shares:
            for name in (*share.former, share.name):
                sat[spelling(name)].append((night, share.chair, name == share.name))

    def seated(side: Side, payment: Payment) -> Side:
        def fitness(place: tuple[NightResult, str, bool]) -> tuple[bool, ...]:
            night, _, still_so_called = place
            same_money = night.chip_value is not None and night.chip_value.currency_key == _sign(payment)
            return still_so_called, night.ended, night.date <= payment.date, same_money

        place = max(reversed(sat[spelling(side.name)]), key=fitness, default=None)
        return Side(side.name, place[0].id, place[1]) if place else side

    for note in notes:
        if isinstance(note, Payment) and not (note.payer.night or note.payee.night):
            note = note._replace(payer=seated(note.payer, note), payee=seated(note.payee, note))
        yield note
