"""Which choice a seat has now, and the advice on it."""

from michigan_cli.bots.advice import Advice, advise_lead, advise_widow
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand_checks import check_seated, out_of_turn
from michigan_cli.ledger.turns import current_turn, view_of_lead, view_of_widow
from michigan_cli.night.computers import stream


def seats_with_a_choice(books: Books) -> list[PlayerId]:
    """Whom the hand is waiting for."""
    turn = current_turn(books)
    if turn and turn.what in ("lead", "widow", "bids"):
        return turn.seats
    if _widow_is_undecided(books) and books.table.dealer in books.hand.cards and not books.has_computers:
        return [books.table.dealer]
    refusal = out_of_turn(turn, books.roster)
    raise Refusal(f"Nobody has a choice to make. {refusal.cause}", refusal.hint)


def _widow_is_undecided(books: Books) -> bool:
    hand = books.hand
    return hand.table.rules.widow == "auction" and hand.widow is None and not hand.plays


def advise(books: Books, player: PlayerId) -> list[Advice]:
    roster, turn = books.roster, current_turn(books)
    check_seated([player], books.table, roster)
    if roster.is_computer(player):
        raise Refusal("A hint for a computer would show its cards.", "Name a person: michigan hint NAME")
    rng = stream(books, "hint", player)
    if turn and turn.what == "lead" and turn.seats == [player]:
        return advise_lead(view_of_lead(books.hand), rng)
    if _widow_is_undecided(books) and player in books.hand.cards:
        return advise_widow(view_of_widow(books, player), rng)
    refusal = out_of_turn(turn, roster)
    raise Refusal(f"{roster.name(player)} has no choice to make. {refusal.cause}", refusal.hint)
