"""A settled hand face up, with what a hint would have said at each choice that a person made."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from michigan_cli.bots.advice import Advice
from michigan_cli.engine.play import Run, Win
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, Cards, code
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import Show
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.drafts import hand_numbered
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.turns import yet_to_stake
from michigan_cli.night.hints import advise_on_lead, advise_on_stake, advise_on_widow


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
    wins: list[Win]  # as in `runs`, a seat is a place in `dealt`


def review(ledger: Ledger, number: int | None = None) -> Review:
    """By default the last hand that was settled card by card."""
    hand = _hand_to_review(ledger.books, number)
    assert hand.play is not None
    dealt, dead = {seat: hand.cards[seat] for seat in hand.table.seats}, PACK - sum(hand.cards.values())
    widow = dead
    if hand.taker is not None:
        widow, dealt[hand.taker] = dealt[hand.taker], dead
    choices = list(_choices(ledger, hand))
    return Review(
        hand.number, hand.table.dealer, dealt, widow, hand.taker, hand.out, hand.play.runs, choices, hand.wins
    )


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
    reopenings = (step for step in ledger.journal.steps if isinstance(step, e.Undo) and step.seed)
    then = Books(ledger.journal.new, [undo.seed for undo in reopenings if undo.at < hand.records[-1].at])
    for record in ledger.journal.standing():
        if then.hand.number > hand.number:
            return
        if then.hand.number == hand.number:
            yield from _choices_in(record.entry, then)
        then.apply(record)


def _choices_in(entry: e.Entry, then: Books) -> Iterator[Choice]:
    hand, people = then.hand, then.roster.people(then.table.seats)
    if isinstance(entry, e.Stake):
        # A total is one person's choice only if it is all that is missing.
        stakers = yet_to_stake(hand, then.roster) if entry.player is None else [entry.player]
        if len(stakers) == 1 and stakers[0] in people:
            made = " ".join(f"{pot.code}={chips}" for pot, chips in entry.pots if chips)
            yield Choice(stakers[0], "stake", f"stake {made}", advise_on_stake(then, stakers[0]))
    if hand.widow_undecided:
        for person, made in _widow_moves(entry, then):
            if person in people and person in hand.cards:
                yield Choice(person, "widow", made, advise_on_widow(then, person))
    if isinstance(entry, e.Lead) and entry.player in people and hand.play and hand.play.legal.bit_count() > 1:
        options = advise_on_lead(then, entry.player)
        yield Choice(entry.player, "lead", code(entry.card), options, len(hand.play.runs) + 1)


def _widow_moves(entry: e.Entry, then: Books) -> Iterator[tuple[PlayerId, str]]:
    """Of an auction that was typed all at once, only the winning bid is known."""
    hand = then.hand
    if not hand.offered:
        match entry:
            case e.Swap():
                yield hand.table.dealer, "swap"
            case e.Keep() | e.Lead():
                yield hand.table.dealer, "keep"
            case e.Offer() | e.Bid() | e.Sale():
                yield hand.table.dealer, "auction"
    if isinstance(entry, e.Bid):
        yield entry.player, f"bid {entry.chips}" if entry.chips else "pass"
    elif isinstance(entry, e.Sale) or (isinstance(entry, e.Keep) and hand.offered):
        for person in bidding_in(hand, then.roster).still_in:
            yield (
                person,
                f"bid {entry.chips}" if isinstance(entry, e.Sale) and entry.player == person else "pass",
            )
