"""What to type next at a table of people, in the table's own names."""

from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.text import fold, glued, listed
from michigan_cli.ledger.state import State
from michigan_cli.notation.words import quote

_SOME_COUNTS = (2, 0, 3, 1, 4, 2, 1, 3)


def next_forms(state: State) -> str:
    hand, rules, seats = state.hand, state.table.rules, state.table.seats
    if state.end:
        return "report shows who pays whom, undo reopens the night, quit stops."
    if due := hand.stakes_missing:
        share, odd = divmod(due, len(rules.card_pots))
        example = " ".join(str(share + (place < odd)) for place in range(len(rules.card_pots)))
        pots = listed(pot.label for pot in rules.card_pots)
        return f"Type the {due} free stakes on {pots}, like {glued(example)}"
    buyers = (fold(state.roster.name(seat)) for seat in state.table.left_of(state.table.dealer)[:-1])
    name = quote(min(buyers, key=len))
    lying = [pot for pot in rules.pots if pot != KITTY and pot not in hand.claims]
    # The poker pot is won in every hand, and is the easiest to forget.
    forms = [f"Claim: {pot.code} {name}" for pot in ([POKER] if POKER in lying else lying[:1])]
    if hand.widow_undecided:
        forms.append(f"Sell the widow: w {name} 5")
    counts = " ".join(map(str, _SOME_COUNTS[: len(seats)]))
    forms.append(f"Cards left: {counts}" if rules.per_card else f"Who is out: settle {name}")
    return " ".join([*(glued(f"{form} ·") for form in forms), "help"])
