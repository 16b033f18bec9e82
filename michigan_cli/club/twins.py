"""One payment that two laptops have each recorded.

Ben owes Ann 3.00. Each laptop records 3.00 without knowing of the other's. Together that is more than he
owed, so they are one payment. Had each recorded 1.00, both would count.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import chain

from michigan_cli.club.debts import Debts, units_in
from michigan_cli.club.purse import Listing, Moved, Purse, after, entered_at, listing, money_of, units_of
from michigan_cli.club.results import NightResult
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
    lasts: dict[object, Payment] = {}  # the latest of those, for whichever night
    twins: dict[str, Twin] = {}

    def is_twin(first: Payment, second: Payment) -> bool:
        knew_of_each_other = books_with[first.id] & books_with[second.id]
        if knew_of_each_other:
            return False
        return _is_too_much(debts, first, second, twins) or _overfill_a_line(debts, first, second, twins)

    # Where an earlier release kept no time, nothing tells what was owed when the payment was recorded.
    for payment in (one for one in debts.book.standing if moment_of(one.id) and books_with[one.id]):
        kind = payment.payer.name, payment.payee.name, value_of(payment.amount)
        equal = firsts[kind]
        nights = [payment.night, ""] if payment.night else list(equal)[::-1]
        earlier: Iterable[Payment] = (one for night in nights for one in reversed(equal[night]))
        if payment.night and (last := lasts.get(kind)) and _are_of_one_day(last, payment):
            earlier = chain(earlier, [last])
        if first := next((one for one in earlier if is_twin(one, payment)), None):
            twins[payment.id] = Twin(id_at(moment_of(payment.id), "twin", payment.id), payment.id, first.id)
            books_with[first.id] |= books_with[payment.id]  # each book has one record of it at most
        else:
            equal[payment.night].append(payment)
            lasts[kind] = payment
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


def _counting_before(payment: Payment, doubled: Collection[str]) -> Callable[[Payment], bool]:
    """A test of whether another payment was recorded before this one, and is nobody's twin."""
    return lambda other: entered_at(other) < entered_at(payment) and other.id not in doubled


def _paid_for(debts: Debts, night: NightResult, came_before: Callable[[Payment], bool]) -> list[Moved]:
    earlier = filter(came_before, debts.paid_for(night))
    return [(one.payer.name, one.payee.name, units_in(night, one.amount)) for one in earlier]


def _is_too_much(debts: Debts, first: Payment, second: Payment, doubled: Collection[str]) -> bool:
    """Whether the two are for one debt, and the first had left no room for the second."""
    came_before = _counting_before(second, doubled)
    night = debts.nights.get(second.night)
    if night and first.night == second.night:
        units, owed = units_in(night, second.amount), [debts.results(night)]
        paid = _paid_for(debts, night, came_before)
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
    came_before = _counting_before(first, doubled)
    by_the_club = _room_in_the_clubs_list(debts, first, came_before)
    if first.night and first.night == second.night:
        room = by_the_club, _room_in_its_nights_list(debts, first, came_before)
        return 1 in room and (max(room) == 1 or _are_of_one_day(first, second))
    # Each laptop may have put a payment by the club's list down to another night.
    is_likely = first.night == second.night or _are_of_one_day(first, second)
    return by_the_club == 1 and first.basis == second.basis and is_likely


def _are_of_one_day(first: Payment, second: Payment) -> bool:
    return moment_of(second.id) - moment_of(first.id) <= LONGEST_PAUSE


def _room_in_its_nights_list(debts: Debts, payment: Payment, came_before: Callable[[Payment], bool]) -> int:
    """How many times it fitted into its line there, when it was recorded."""
    night = debts.nights.get(payment.night)
    if not (night and (units := units_in(night, payment.amount))):
        return 0
    return _line_of(payment, listing(debts.results(night), _paid_for(debts, night, came_before))) // units


def _room_in_the_clubs_list(debts: Debts, payment: Payment, came_before: Callable[[Payment], bool]) -> int:
    """How many times it fitted into its line there, when it was recorded."""
    money = payment.amount
    if not (isinstance(money, Money) and (purse := debts.purses.get(money.currency_key))):
        return 0
    then = Purse(purse.currency)
    then.nights = [(one, won) for one, won in purse.nights if entered_at(one) < entered_at(payment)]
    then.payments = [(one, moved) for one, moved in purse.payments if came_before(one)]
    return _line_of(payment, then.due()) // units_of(money)


def _line_of(payment: Payment, lines: Listing) -> int:
    pair = (payment.payer.name,), (payment.payee.name,)
    return sum(units for payer, payee, units in lines if (payer, payee) == pair)


def _may_share_a_debt(debts: Debts, first: Payment, second: Payment) -> bool:
    """Whether one is for several nights, and the other's night, if it has one, could be among them."""
    nights = [debts.nights[one.night] for one in (first, second) if one.night]
    are_among_them = (debts.counts(one) and entered_at(one) < entered_at(first) for one in nights)
    return len(nights) < 2 and all(are_among_them)
