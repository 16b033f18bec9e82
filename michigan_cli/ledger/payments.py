"""Who pays whom, in the fewest payments."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

Party = TypeVar("Party", bound=Hashable)

# The search visits every subset of the parties.
MOST_SEARCHED = 12


def fewest_payments(balances: Mapping[Party, int]) -> list[tuple[Party, Party, int]]:
    """Payer, payee and chips, for balances that add up to 0 (positive is owed).

    A group of n that adds up to 0 needs n - 1 payments, so the fewest come from the most such groups.
    """
    owing = [(party, chips) for party, chips in balances.items() if chips]
    groups = _zero_sum_groups(owing) if len(owing) <= MOST_SEARCHED else [owing]
    payments = [payment for group in groups for payment in _pay_within(dict(group))]
    order = {party: place for place, party in enumerate(balances)}
    return sorted(payments, key=lambda payment: (order[payment[0]], order[payment[1]]))


def payments_after(
    balances: Mapping[Party, int], paid: Iterable[tuple[Party, Party, int]]
) -> list[tuple[Party, Party, int]]:
    """What is still due. A listed payment, whole or in part, leaves the others as they were."""
    left = dict(balances)
    plan: dict[tuple[Party, Party], int] | None = None
    for payer, payee, chips in paid:
        if plan is None and left.get(payer, 0) <= -chips and left.get(payee, 0) >= chips:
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


def _zero_sum_groups(owing: list[tuple[Party, int]]) -> list[list[tuple[Party, int]]]:
    members = range(len(owing))
    total, most_groups, taken_last = ([0] * (1 << len(owing)) for _ in range(3))
    for subset in range(1, len(total)):
        last = max((i for i in members if subset >> i & 1), key=lambda i: most_groups[subset ^ 1 << i])
        total[subset] = total[subset ^ 1 << last] + owing[last][1]
        most_groups[subset] = most_groups[subset ^ 1 << last] + (total[subset] == 0)
        taken_last[subset] = last
    groups: list[list[tuple[Party, int]]] = []
    subset = len(total) - 1
    while subset:
        if total[subset] == 0:
            groups.append([])
        groups[-1].append(owing[taken_last[subset]])
        subset ^= 1 << taken_last[subset]
    return groups


def _pay_within(balances: dict[Party, int]) -> list[tuple[Party, Party, int]]:
    payments = []
    while any(balances.values()):
        payer, payee = min(balances, key=balances.__getitem__), max(balances, key=balances.__getitem__)
        chips = min(-balances[payer], balances[payee])
        payments.append((payer, payee, chips))
        balances[payer] += chips
        balances[payee] -= chips
    return payments
