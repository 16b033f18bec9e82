"""What each player ends with, and the fewest payments that settle it."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Account, Transfer
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.table import Table
from michigan_cli.ledger.state import Event, State
from michigan_cli.ledger.transfers import leftover_shares, split


def finals(state: State) -> dict[PlayerId, int]:
    """Each result with its share of the pots left. An open hand is left out."""
    shares, nets = state.leftover_shares(), state.closed_nets()
    return {player: nets[player] + shares.get(player, 0) for player in state.players()}


def payouts(state: State) -> dict[PlayerId, int]:
    """Each final result, with a share of the computers'. Those at the table share what no leaver took."""
    roster, results, taken = state.roster, finals(state), shares_taken(state)
    shares = taken | _shares_of_the_rest(state.table, roster, results, taken)
    return {who: 0 if roster.is_computer(who) else results[who] + shares.get(who, 0) for who in results}


def shares_taken(state: State) -> dict[PlayerId, int]:
    """What each person who has left took of the computers' result: their share, had the night ended then.

    Whoever sits down again puts it back.
    """
    roster, taken = state.roster, dict[PlayerId, int]()
    if not roster.levels:
        return taken
    results = Counter[Account]()
    for event, transfers in _scoring(state):
        for _, payer, payee, chips in transfers:
            results[payer] -= chips
            results[payee] += chips
        table = event.before.table.next_hand() if event.closed else event.before.table
        for change in _changes_that_now_hold(event):
            if isinstance(change, e.Join):
                taken.pop(change.player, None)
            elif isinstance(change, e.Leave) and not (change.no_share or roster.is_computer(change.player)):
                left = leftover_shares(table, {pot: results[pot] for pot in table.rules.pots})
                then = {who: results[who] + left.get(who, 0) for who in roster.names}
                taken[change.player] = _shares_of_the_rest(table, roster, then, taken).get(change.player, 0)
            table = table.after(change)
    return taken


def _scoring(state: State) -> Iterator[tuple[Event, list[Transfer]]]:
    """Each event with the transfers that count in the scores. Carried pots count from the first hand on."""
    put_up: list[Transfer] = []
    for event, posting in state.posted():
        put_up += event.put_up
        own = [one for one in posting.transfers if one.kind not in ("box", "loan")]
        if event.closed:
            yield event, [*put_up, *own]
            put_up = []
        else:
            yield event, [one for one in own if one not in event.put_up]


def _changes_that_now_hold(event: Event) -> list[e.TableEntry]:
    """The changes to the table that take effect here. One that waits does so when its hand closes."""
    if not event.closed and event.record.waits:
        return []
    records = event.before.deferred if event.closed else (event.record,)
    return [record.entry for record in records if isinstance(record.entry, e.TableEntry)]


def _shares_of_the_rest(
    table: Table, roster: Roster, results: Mapping[PlayerId, int], taken: Mapping[PlayerId, int]
) -> dict[PlayerId, int]:
    rest = sum(results[who] for who in roster.computers(results)) - sum(taken.values())
    return split(rest, roster.people(table.left_of(table.last_dealer)))


Who = TypeVar("Who", bound=Hashable)

# The search visits every subset of the parties.
MOST_SEARCHED = 12
# A payment that was not listed costs a search, so only so many of the latest are ticked off, or twice that.
_TICKED = 32


def fewest_payments(balances: Mapping[Who, int]) -> list[tuple[Who, Who, int]]:
    """Payer, payee and chips, for balances that add up to 0 (positive is owed).

    A group of n that adds up to 0 needs n - 1 payments, so the fewest come from the most such groups.
    """
    owing = [(party, chips) for party, chips in balances.items() if chips]
    groups = _zero_sum_groups(owing) if len(owing) <= MOST_SEARCHED else [owing]
    payments = [payment for group in groups for payment in pay_within(dict(group))]
    order = {party: place for place, party in enumerate(balances)}
    return sorted(payments, key=lambda payment: (order[payment[0]], order[payment[1]]))


def payments_after(
    balances: Mapping[Who, int], paid: Sequence[tuple[Who, Who, int]]
) -> list[tuple[Who, Who, int]]:
    """What is still due. A listed payment, whole or in part, leaves the others as they were."""
    left = dict(balances)
    plan: dict[tuple[Who, Who], int] | None = None
    ticked_from = (len(paid) // _TICKED - 1) * _TICKED
    for place, (payer, payee, chips) in enumerate(paid):
        if (
            plan is None
            and place >= ticked_from
            and left.get(payer, 0) <= -chips
            and left.get(payee, 0) >= chips
        ):
            plan = {(one, other): due for one, other, due in fewest_payments(left)}
        if plan is not None and plan.get((payer, payee), 0) >= chips:
            plan[payer, payee] -= chips
        else:
            plan = None
        left[payer] = left.get(payer, 0) + chips
        left[payee] = left.get(payee, 0) - chips
    if plan is None:
        return fewest_payments(left)
    return [(payer, payee, due) for (payer, payee), due in plan.items() if due]


def _zero_sum_groups(owing: list[tuple[Who, int]]) -> list[list[tuple[Who, int]]]:
    """The parties, in groups that each add up to 0.

    A subset of the parties is a number with a bit for each.
    """
    total = [0]
    for _, chips in owing:
        total += [so_far + chips for so_far in total]
    even: dict[int, int] = {}  # the subsets that add up to 0, and how many such groups each falls into

    def most_groups(subset: int) -> int:
        return max((groups for part, groups in even.items() if not part & ~subset), default=0)

    for subset in (subset for subset, chips in enumerate(total) if subset and not chips):
        even[subset] = most_groups(subset) + 1
    groups: list[list[tuple[Who, int]]] = []
    subset = len(total) - 1
    while subset:
        if total[subset] == 0:
            groups.append([])
        most = most_groups(subset) - (subset in even)
        last = next(i for i in range(len(owing)) if subset >> i & 1 and most_groups(subset ^ 1 << i) == most)
        groups[-1].append(owing[last])
        subset ^= 1 << last
    return groups


def pay_within(balances: dict[Who, int]) -> list[tuple[Who, Who, int]]:
    """The payments in one group.

    Whoever owes most pays whoever is owed most, for as long as there are both.
    """
    payments = []
    while min(balances.values(), default=0) < 0 < max(balances.values()):
        payer, payee = min(balances, key=balances.__getitem__), max(balances, key=balances.__getitem__)
        chips = min(-balances[payer], balances[payee])
        payments.append((payer, payee, chips))
        balances[payer] += chips
        balances[payee] -= chips
    return payments
