"""Which choice a seat has now, and the advice on it."""

from michigan_cli.bots.advice import Advice, advise_lead, advise_stake, advise_widow
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import POKER
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.claim_checks import check_seated
from michigan_cli.ledger.knowledge import view_of_lead, view_of_stake, view_of_widow
from michigan_cli.ledger.turns import current_turn, out_of_turn, yet_to_stake
from michigan_cli.night.computers import stream


def seats_with_a_choice(books: Books) -> list[PlayerId]:
    """Whom the hand is waiting for."""
    check_not_ended(books)
    hand, turn = books.hand, current_turn(books)
    if staking := yet_to_stake(hand, books.roster):
        return staking
    if turn and turn.seats and (turn.what in ("widow", "bids") or _may_lead(books, turn.seats[0])):
        return turn.seats
    if _may_take_widow(books, hand.table.dealer) and not books.has_computers:
        return [hand.table.dealer]
    raise _no_choice(books, "Nobody has a")


def advise(books: Books, player: PlayerId) -> list[Advice]:
    roster = books.roster
    check_not_ended(books)
    check_seated([player], books.table, roster)
    if roster.is_computer(player):
        raise Refusal("A hint for a computer would show its cards.", "Name a person.")
    if player in yet_to_stake(books.hand, roster):
        return advise_on_stake(books, player)
    if _may_lead(books, player):
        return advise_on_lead(books, player)
    if _may_take_widow(books, player):
        return advise_on_widow(books, player)
    raise _no_choice(books, f"{roster.name(player)} has no")


def advise_on_stake(books: Books, player: PlayerId) -> list[Advice]:
    return advise_stake(view_of_stake(books, player))


def advise_on_widow(books: Books, player: PlayerId) -> list[Advice]:
    standing = bidding_in(books.hand, books.roster).high
    return advise_widow(view_of_widow(books, player), stream(books, "hint", player), standing)


def advise_on_lead(books: Books, player: PlayerId) -> list[Advice]:
    return advise_lead(view_of_lead(books), stream(books, "hint", player))


def _may_lead(books: Books, player: PlayerId) -> bool:
    """While the widow may still be taken, advice on a lead must not rest on cards yet to be shown."""
    hand, turn = books.hand, current_turn(books)
    if not (turn and turn.what == "lead" and turn.seats == [player]):
        return False
    rules = hand.table.rules
    shows_cards = rules.won_by == "holding" or (POKER in rules.pots and rules.poker == "before")
    return not hand.widow_undecided or (rules.first_lead == "left" and not shows_cards)


def _may_take_widow(books: Books, player: PlayerId) -> bool:
    hand = books.hand
    in_the_running = not hand.offered or player in bidding_in(hand, books.roster).still_in
    return hand.widow_undecided and player in hand.cards and in_the_running


def _no_choice(books: Books, who: str) -> Refusal:
    waiting = out_of_turn(books.hand, books.roster)
    return Refusal(f"{who} choice to make. {waiting.cause}", waiting.hint, waiting.suggestion)
