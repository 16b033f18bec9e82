"""What to type next at a table of people, in the table's own names, and the table's `help`."""

from michigan_cli.game.pots import KITTY
from michigan_cli.game.text import fold, glued, listed
from michigan_cli.ledger.books import Books
from michigan_cli.notation.words import quote

_SOME_COUNTS = (2, 0, 3, 1, 4, 2, 1, 3)


def next_forms(books: Books) -> str:
    hand, rules, seats = books.hand, books.table.rules, books.table.seats
    if books.end:
        return "report shows who pays whom, undo reopens the night, quit stops."
    if due := hand.stakes_missing:
        share, odd = divmod(due, len(rules.card_pots))
        example = " ".join(str(share + (place < odd)) for place in range(len(rules.card_pots)))
        pots = listed(pot.label for pot in rules.card_pots)
        return f"Free stakes first: the chips newly on {pots}, like {glued(example)}"
    name = quote(fold(books.roster.name(books.table.left_of(books.table.dealer)[0])))
    lying = [pot for pot in rules.pots if pot != KITTY and pot not in hand.claims]
    counts = " ".join(map(str, _SOME_COUNTS[: len(seats)]))
    forms = [f"Claim: {pot.code} {name}" for pot in lying[:1]]
    if hand.widow_undecided:
        forms.append(f"Widow: w {name} 5")
    forms.append(f"Cards left: {counts}" if rules.per_card else f"Out: settle {name}")
    return " · ".join(map(glued, [*forms, "help"]))


HELP = (
    ("qd ann", "Ann played Q♦. The first letters do: q a"),
    ("w ann 5", "Ann buys the widow for 5. If the dealer takes it: swap"),
    ("2 0 3 1", "The cards left, in seat order, end the hand. So does 2031"),
    ("undo", "Takes back the last line. redo brings it back"),
    ("late js ann", "A claim that belongs to the hand just settled"),
    ("skip", "A hand went by and nobody typed it"),
    ("count", "Checks the real chips, and can carry on from them"),
    ("end", "Closes the night, and says who pays whom"),
)
