"""A settled hand face up, with what a hint would have said at each choice that a person made."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from michigan_cli.bots.advice import Advice
from michigan_cli.engine.play import Run
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, Cards, code
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import Show
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.drafts import hand_numbered
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.hints import advise, advise_on_widow


class Choice(NamedTuple):
    player: PlayerId
    what: Literal["stake", "widow", "lead"]
    made: str  # spelled like an option's move
    options: list[Advice]  # best first
    run: int = 0  # of a lead, from 1


class Review(NamedTuple):
    hand: int
    dealer: PlayerId
    dealt: dict[PlayerId, Cards]  # in seat order, before the widow was taken
    widow: Cards
    taker: PlayerId | None
    out: PlayerId | None
    runs: list[Run]
    choices: list[Choice]


def review(ledger: Ledger, number: int | None = None) -> Review:
    """By default the last hand that was settled card by card."""
    hand = _hand_to_review(ledger.books, number)
    assert hand.play is not None
    dealt, dead = {seat: hand.cards[seat] for seat in hand.table.seats}, PACK - sum(hand.cards.values())
    widow = dead
    if hand.taker is not None:
        widow, dealt[hand.taker] = dealt[hand.taker], dead
    choices = list(_choices(ledger, hand))
    return Review(hand.number, hand.table.dealer, dealt, widow, hand.taker, hand.out, hand.play.runs, choices)


def _hand_to_review(books: Books, number: int | None) -> Hand:
    see = "Only a settled hand that was played card by card can be reviewed.", Show("history")
    if number is None:
        if hand := next((hand for hand in reversed(books.settled) if hand.by_cards), None):
            return hand
        raise Refusal("There is no hand to review yet.", *see)
    if number == books.hand.number:
        raise Refusal(f"Hand {number} is not settled, so its cards are private.", *see)
    hand = hand_numbered(books, number, len(books.settled))
    if not hand.by_cards:
        raise Refusal(f"The cards of hand {number} were never typed.", *see)
    return hand


def _choices(ledger: Ledger, hand: Hand) -> Iterator[Choice]:
    """The night is replayed up to each one, so that the advice knows only what the seat knew."""
    then = Books(ledger.journal.new)
    for record in ledger.journal.standing():
        entry = record.entry
        if then.hand.number > hand.number:
            return
        if then.hand.number == hand.number:
            if (
                isinstance(entry, e.WidowEntry | e.Offer | e.Bid)
                and then.hand.widow_undecided
                and not then.hand.offered
            ):
                for person in then.roster.people(then.hand.cards):
                    if person == hand.table.dealer or hand.offered or isinstance(entry, e.Sale):
                        yield Choice(
                            person, "widow", _widow_move(hand, person), advise_on_widow(then, person)
                        )
            play = then.hand.play
            if (
                isinstance(entry, e.Lead)
                and play
                and play.legal.bit_count() > 1
                and not then.roster.is_computer(entry.player)
            ):
                yield Choice(
                    entry.player, "lead", code(entry.card), advise(then, entry.player), len(play.runs) + 1
                )
        then.apply(record)


def _widow_move(hand: Hand, person: PlayerId) -> str:
    if person == hand.table.dealer:
        sold = hand.offered or isinstance(hand.widow, e.Sale)
        return "swap" if isinstance(hand.widow, e.Swap) else "auction" if sold else "keep"
    bids = [bid.chips for bid in hand.bids if bid.player == person]
    bids += [hand.widow.chips] if isinstance(hand.widow, e.Sale) and hand.widow.player == person else []
    return f"bid {max(bids)}" if any(bids) else "pass"
