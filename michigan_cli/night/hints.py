"""Which choice a seat has now, and the advice on it."""

from michigan_cli.bots.advice import Advice, advise_lead, advise_widow
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.claim_checks import check_seated
from michigan_cli.ledger.knowledge import view_of_lead, view_of_widow
from michigan_cli.ledger.turns import current_turn, out_of_turn
from michigan_cli.night.computers import stream


def _no_choice(books: Books, who: str) -> Refusal:
    waiting = out_of_turn(books.hand, books.roster)
    return Refusal(f"{who} choice to make. {waiting.cause}", waiting.hint, waiting.suggestion)


def seats_with_a_choice(books: Books) -> list[PlayerId]:
    """Whom the hand is waiting for."""
    turn = current_turn(books)
    if turn and turn.what in ("lead", "widow", "bids") and turn.seats:
        return turn.seats
    if books.hand.widow_undecided and books.table.dealer in books.hand.cards and not books.has_computers:
        return [books.table.dealer]
    raise _no_choice(books, "Nobody has a")


def advise(books: Books, player: PlayerId) -> list[Advice]:
    roster, turn = books.roster, current_turn(books)
    check_seated([player], books.table, roster)
    if roster.is_computer(player):
        raise Refusal("A hint for a computer would show its cards.", "Name a person.")
    if turn and turn.what == "lead" and turn.seats == [player]:
        return advise_lead(view_of_lead(books), stream(books, "hint", player))
    if books.hand.widow_undecided and player in books.hand.cards:
        return advise_on_widow(books, player)
    raise _no_choice(books, f"{roster.name(player)} has no")


def advise_on_widow(books: Books, player: PlayerId) -> list[Advice]:
    return advise_widow(view_of_widow(books, player), stream(books, "hint", player))
