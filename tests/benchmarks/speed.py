"""How quickly a command answers, as a ratio to the floor."""

from functools import partial

from tests.benchmarks.homes import copy_of, imported
from tests.benchmarks.processes import FLOOR, MICHIGAN, cost, print_heading, print_row, side_by_side
from tests.support.nights import NAMES, random_night

ROUNDS = 15


def _on_a_copy(home, *words, exit_code=0):
    return cost([*MICHIGAN, *words], copy_of(home), exit_code)


def _count_with_missed_claims(folder, missed):
    made = random_night(seed=1, hands=50)
    for hand in [hand for hand in made.hands[30::4] if hand[0].startswith("claim")][:missed]:
        del hand[0]
    stacks = [f"{name}={1000 + net}" for name, net in zip(NAMES, made.nets, strict=False)]
    return partial(
        _on_a_copy, imported(folder, f"slips-{missed}", made.text)[1], "count", *stacks, exit_code=1
    )


def measure(folder):
    jobs = {}
    for hands, target in ((50, 1.4), (500, 1.7)):
        _, home = imported(folder, hands, random_night(1, hands=hands).text)
        jobs[f"`settle`, {hands} hands", target] = partial(_on_a_copy, home, "settle", 2, 0, 3, 1, 4)
    jobs["`count`, 50 hands, one slip", 5] = _count_with_missed_claims(folder, 1)
    jobs["`count`, 50 hands, two slips", 5] = _count_with_missed_claims(folder, 2)
    costs = side_by_side({"floor": partial(cost, FLOOR), **jobs}, ROUNDS)

    floor = costs.pop("floor")
    print_heading()
    print_row("the floor", f"{floor.seconds:.3f} s, {floor.megabytes:.0f} MB")
    for (what, target), spent in costs.items():
        ratio = spent.seconds / floor.seconds
        print_row(
            what, f"{ratio:.2f} × floor, {spent.megabytes:.0f} MB", f"at most {target}", ratio <= target
        )
