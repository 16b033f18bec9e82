"""One payment that two laptops have each recorded.

Ben owes Ann 3.00. Each laptop records 3.00 without knowing of the other's. Together that is more than he
owed, so they are one payment. Had each recorded 1.00, both would count.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from michigan_cli.club.debts import Debts, units_in
from michigan_cli.club.purse import Listing, Purse, after, entered_at, listing, money_of, units_of
from michigan_cli.game.ids import id_at, moment_of
from michigan_cli.game.limits import LONGEST_PAUSE
from michigan_cli.game.money import Money, value_of
from michigan_cli.game.payments import Payment, Twin


def twins_among(debts: Debts, books: Iterable[Collection[str]]) -> list[Twin]:
    """The payments that several cash books each recorded.

    `debts` has all the books put together, and `books` the ids that each one had before.
    """
    books_with = _books_with(books)
    # The payments that are nobody's twin: by their people and amount, and then by their night.
    firsts: defaultdict[object, defaultdict[str, list[Payment]]] = defaultdict(lambda: defaultdict(list))
    twins: dict[str, Twin] = {}

    def is_twin(first: Payment, second: Payment) -> bool:
        knew_of_each_other = books_with[first.id] & books_with[second.id]
        if knew_of_each_other:
            return False
        return _is_too_much(debts, first, second, twins) or _overfill_a_line(debts, first, second, twins)

    # Where an earlier release kept no time, nothing tells what was owed when the payment was recorded.
    for payment in (one for one in debts.book.standing if moment_of(one.id) and books_with[one.id]):
        equal = firsts[payment.payer.name, payment.payee.name, value_of(payment.amount)]
        nights = [payment.night, ""] if payment.night else list(equal)[::-1]
        earlier = (one for night in nights for one in reversed(equal[night]))
        if first := next((one for one in earlier if is_twin(one, payment)), None):
            twins[payment.id] = Twin(id_at(moment_of(payment.id), "twin", payment.id), payment.id, first.id)
            books_with[first.id] |= books_with[payment.id]  # each book has one record of it at most
        else:
            equal[payment.night].append(payment)
    return list(twins.values())


def overpaid_among(debts: Debts, books: Iterable[Collection[str]]) -> dict[str, Money]:
    """Losers who are owed money now that payments from several books are put together, and how much.

    The laptops may have recorded one debt in different parts. Only the family can tell.
    """
    books_with, overpaid = _books_with(books), {}
    for purse in debts.purses.values():
        with_all: dict[str, set[int]] = {}  # the books that have all of a payer's payments
        for payment, (payer, _, _) in purse.payments:
            if has_it := books_with[payment.id]:
                with_all[payer] = with_all.get(payer, has_it) & has_it
        for payer in (payer for payer, books in with_all.items() if not books):
            if purse.won.get(payer, 0) < 0 < purse.balances[payer]:
                overpaid[payer] = money_of(purse.balances[payer], purse.currency)
    return overpaid


def _books_with(books: Iterable[Collection[str]]) -> defaultdict[str, set[int]]:
    """For each id, the numbers of the books that have it."""
    found: defaultdict[str, set[int]] = defaultdict(set)
    for number, book in enumerate(books):
        for note_id in book:
            found[note_id].add(number)
    return found


def _is_too_much(debts: Debts, first: Payment, second: Payment, doubled: Collection[str]) -> bool:
    """Whether the two are for one debt, and the first had left no room for the second."""

    def came_before(payment: Payment) -> bool:
        return entered_at(payment) < entered_at(second) and payment.id not in doubled

    night = debts.nights.get(second.night)
    if night and first.night == second.night:
        units, owed = units_in(night, second.amount), [debts.results(night)]
        earlier = filter(came_before, debts.paid_for(night))
        paid = [(one.payer.name, one.payee.name, units_in(night, one.amount)) for one in earlier]
    elif isinstance(second.amount, Money) and _may_share_a_debt(debts, first, second):
        units, purse = units_of(second.amount), debts.purses[second.amount.currency_key]
        owed = [results for one, results in purse.nights if entered_at(one) < entered_at(second)]
        paid = [moved for one, moved in purse.payments if came_before(one)]
    else:
        return False
    payer, payee = (
        sum(part.get(side.name, 0) for part in (*owed, after({}, paid)))
        for side in (second.payer, second.payee)
    )
    return units > min(-payer, payee)


def _overfill_a_line(debts: Debts, first: Payment, second: Payment, doubled: Collection[str]) -> bool:
    """Whether a list's line for those two people had room for one of the payments, and not for both.

    Di is to pay Ann 2.00 and Cy 2.00, and Ben is to pay Ann 5.00. Di's balance and Ann's would both bear
    her 2.00 twice, but nobody who follows the list pays that. If the other list had room for both, they may
    be two parts of its line, and are one payment only if they were recorded on one day.
    """
    are_by_one_list = first.night == second.night and (first.night or first.basis == second.basis)
    if not are_by_one_list:
        return False
    room = list(_room_in_the_lists(debts, first, doubled))
    is_on_one_day = moment_of(second.id) - moment_of(first.id) <= LONGEST_PAUSE
    return 1 in room and (max(room) == 1 or is_on_one_day)


def _room_in_the_lists(debts: Debts, payment: Payment, doubled: Collection[str]) -> Iterator[int]:
    """How many times it fitted into its line when it was recorded: on its night's list, and on the club's."""

    def came_before(other: Payment) -> bool:
        return entered_at(other) < entered_at(payment) and other.id not in doubled

    def line_in(lines: Listing) -> int:
        pair = (payment.payer.name,), (payment.payee.name,)
        return sum(units for payer, payee, units in lines if (payer, payee) == pair)

    if (night := debts.nights.get(payment.night)) and (units := units_in(night, payment.amount)):
        earlier = filter(came_before, debts.paid_for(night))
        paid = [(one.payer.name, one.payee.name, units_in(night, one.amount)) for one in earlier]
        yield line_in(listing(debts.results(night), paid)) // units
    if isinstance(money := payment.amount, Money) and (purse := debts.purses.get(money.currency_key)):
        then = Purse(purse.currency)
        then.nights = [(one, won) for one, won in purse.nights if entered_at(one) < entered_at(payment)]
        then.payments = [(one, moved) for one, moved in purse.payments if came_before(one)]
        yield line_in(then.due()) // units_of(money)


def _may_share_a_debt(debts: Debts, first: Payment, second: Payment) -> bool:
    """Where one is for several nights: whether the other's night, if it has one, could be among them."""
    nights = [debts.nights[one.night] for one in (first, second) if one.night]
    return all(debts.counts(one) and entered_at(one) < entered_at(first) for one in nights)
