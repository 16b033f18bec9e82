"""What the table could enter now, for a front end with buttons. The ledger's own checks decide."""

from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import Pot
from michigan_cli.game.table import largest_hand
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand_checks import check_hand_entry
from michigan_cli.night.computers import automatic_entries
from michigan_cli.night.questions import Question


class Choices(NamedTuple):
    claims: list[Pot]
    shared: list[Pot]  # of those, the ones that several seats may win together
    widow: bool  # the dealer may keep, swap or sell it
    bet: bool
    most_left: int  # the highest count of cards left; 0 where it is enough to know who is out
    advance: bool  # the program has a step to take
    end: bool


def choices(books: Books, question: Question) -> Choices:
    hand, seats, rules = books.hand, books.table.seats, books.table.rules
    real_cards = question.what == "counts"

    def possible(entry: e.HandEntry) -> bool:
        try:
            check_hand_entry(hand, books.roster, entry)
        except Refusal:
            return False
        return True

    pots = rules.pots if real_cards else ()
    claims = [pot for pot in pots if any(possible(e.Claim(pot, (seat,))) for seat in seats)]
    return Choices(
        claims=claims,
        shared=[pot for pot in claims if possible(e.Claim(pot, seats[:2]))],
        widow=question.what in ("counts", "widow") and possible(e.Swap()),
        bet=question.what in ("counts", "widow", "lead") and possible(e.Bet(((seats[0], 1),))),
        most_left=largest_hand(len(seats)) if rules.per_card or rules.blocked == "no-winner" else 0,
        # After an undo, the counts can all be in with the hand still open.
        advance=question.what in ("deal", "program") or (real_cards and bool(automatic_entries(books))),
        end=bool(books.settled) and not (hand.open or books.end),
    )
