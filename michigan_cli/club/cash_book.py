"""The cash book: every payment, with its people as they are called now, and whether it counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import TypeVar

from michigan_cli.club.people import People
from michigan_cli.club.results import NightResult, PaidLine, Share
from michigan_cli.game.ids import id_at, moment_of
from michigan_cli.game.money import Money
from michigan_cli.game.payments import Binned, Mark, Note, Payment, Renamed, Side, Twin
from michigan_cli.game.text import spelling

NoteKind = TypeVar("NoteKind", Payment, Twin, Renamed, Mark, Binned)


def of_kind(kind: type[NoteKind], notes: Iterable[Note]) -> list[NoteKind]:
    """The notes of that kind, oldest first."""
    return sorted((note for note in notes if isinstance(note, kind)), key=lambda note: moment_of(note.id))


def taken_back(notes: Iterable[Note]) -> dict[str, Mark]:
    """The marks that hold, by what each takes back."""
    latest = {mark.of: mark for mark in of_kind(Mark, notes)}
    return {of: mark for of, mark in latest.items() if not mark.stands}


def payments_in(night: NightResult) -> Iterator[tuple[PaidLine, Payment]]:
    """The payments among a night's own entries.

    One with no id gets the same id in every copy of the night.
    """
    seen: Counter[object] = Counter()
    sides = {one.chair: Side(one.name, night.id, one.chair) for one in night.shares} if night.paid else {}
    for line in night.paid:
        what = line.payer, line.payee, line.chips or (line.money and line.money.amount.normalize())
        seen[what] += not line.id
        payer, payee = (sides.get(who) or Side(who) for who in (line.payer, line.payee))
        own_id = line.id or id_at(0, night.id, what, seen[what])
        yield line, Payment(own_id, line.date, payer, payee, line.money or line.chips, night.id)


def notes_in(night: NightResult) -> Iterator[Note]:
    for line, payment in payments_in(night):
        yield payment
        if line.marked_at or not line.stands:
            yield Mark(id_at(line.marked_at, payment.id), payment.id, line.stands)


class CashBook:
    """The notes, read against the nights that count, which are given oldest first."""

    def __init__(self, notes: Iterable[Note], nights: Sequence[NightResult], people: People) -> None:
        notes, self._nights, self._people = list(notes), {night.id: night for night in nights}, people
        self.taken_back = taken_back(notes)
        self.renames = [note for note in of_kind(Renamed, notes) if note.id not in self.taken_back]
        self.twins = of_kind(Twin, notes)
        deletions = (note for note in of_kind(Binned, notes) if note.id not in self.taken_back)
        self.binned = {note.night: note for note in deletions if note.night not in self._nights}
        made = sorted(of_kind(Payment, notes), key=lambda one: (moment_of(one.id), one.date))
        self.numbers = {payment.id: number for number, payment in enumerate(made, 1)}
        self.payments = list(map(self._as_it_stands, made))  # number N is at index N - 1
        dropped = {payment for note in self.binned.values() for payment in note.dropped}
        doubled = {twin.payment for twin in self.twins if twin.of not in self.taken_back}
        void = {*self.taken_back, *dropped, *doubled}
        self.standing = [
            one for one in self.payments if one.id not in void and not self._left_with_its_night(one)
        ]

    @cached_property
    def for_night(self) -> dict[str, dict[str, Payment]]:
        """Each night's payments, those taken back too, by their ids."""
        found: dict[str, dict[str, Payment]] = {}
        for one in self.payments:
            found.setdefault(one.night, {})[one.id] = one
        return found

    def payment(self, payment_id: str) -> Payment:
        return self.payments[self.numbers[payment_id] - 1]

    def without_a_night(self) -> dict[str, list[Payment]]:
        """The payments that name a night which neither counts nor was deleted, by that night's id."""
        lost: dict[str, list[Payment]] = {}
        known = {"", *self._nights, *self.binned}
        for one in self.payments:
            if one.id not in self.taken_back:
                for night in {one.night, one.payer.night, one.payee.night} - known:
                    lost.setdefault(night, []).append(one)
        return lost

    def _left_with_its_night(self, payment: Payment) -> bool:
        return bool(payment.night) and payment.night not in self._nights

    def _as_it_stands(self, payment: Payment) -> Payment:
        amount, night = payment.amount, payment.night
        if isinstance(amount, Money) and not amount.currency:
            # It follows its night, if that has been given its sign since.
            about = night or payment.payer.night
            binned = self.binned.get(about)
            amount = amount.or_in(
                self._nights[about].chip_value if about in self._nights else binned and binned.currency
            )
        payer, payee = self._side_now(payment.payer, payment), self._side_now(payment.payee, payment)
        if night in self.binned and self.binned[night].keeps_payments:
            night = ""
        return payment._replace(payer=payer, payee=payee, amount=amount, night=night)

    def _side_now(self, side: Side, payment: Payment) -> Side:
        night, binned = self._nights.get(side.night), self.binned.get(side.night)
        if night and (share := night.share_in(side.chair)):
            if payment.night != side.night and any(change.alone for change in share.changes):
                share = self._seat_that_kept_the_name(side.name, share, night, moment_of(payment.id))
            return side._replace(name=self._people.person(share.name))
        name, since = side.name, moment_of(payment.id)
        if binned and side.chair in dict(binned.names):
            name, since = dict(binned.names)[side.chair], moment_of(binned.id)
        return side._replace(name=self._people.person(self.renamed_since(name, since)))

    def _seat_that_kept_the_name(self, name: str, own: Share, last: NightResult, paid_at: int) -> Share:
        """Who is behind a payment for several nights, of which `last` is the last, once a seat is renamed.

        Ben pays for nights a and b, and then b's Ben turns out to be Dee. The payment stays Ben's. If a's
        Ben is then renamed too, it goes with that seat, which kept the name longer.
        """
        person = self._people.person
        names = {person(name), person(own.name_at(paid_at))}
        earlier = takewhile(lambda night: night is not last, self._nights.values())
        others = [
            share
            for night in earlier
            if moment_of(night.id) <= paid_at and night.currency_key == last.currency_key
            for share in night.shares
            if person(share.name_at(paid_at)) in names
        ]

        def kept_until(share: Share) -> float:
            # A night file does not say when a seat was renamed, so the old name tells too.
            since = (one for one in share.changes if one.at > paid_at or person(one.old) == person(name))
            return next((change.at for change in since if change.alone), inf)

        return max([own, *others], key=kept_until)

    def renamed_since(self, name: str, moment: int) -> str:
        for rename in self.renames:
            if moment_of(rename.id) > moment and spelling(rename.old) == spelling(name):
                name = rename.name
        return name
