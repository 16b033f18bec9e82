"""Advice on the choice that a player has now, and a settled hand reviewed with the same advice."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from michigan_cli.bots.advice import Advice, advise_lead, advise_stake, advise_widow
from michigan_cli.engine.play import Run
from michigan_cli.engine.winning import Win
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards, code
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import POKER
from michigan_cli.game.requests import Show
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.drafts import hand_numbered
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_seated
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import current_turn, out_of_turn, yet_to_stake
from michigan_cli.night.computers import stream, view_of_lead, view_of_stake, view_of_widow


def seats_with_a_choice(state: State) -> list[PlayerId]:
    """Whom the hand is waiting for."""
    check_not_ended(state)
    hand, turn = state.hand, current_turn(state)
    if staking := yet_to_stake(hand, state.roster):
        return staking
    if turn and turn.seats and (turn.what in ("widow", "bids") or _may_lead(state, turn.seats[0])):
        return turn.seats
    if _may_take_widow(state, hand.table.widow_owner) and not state.has_computers:
        return [hand.table.widow_owner]
    raise _no_choice(state, "Nobody has a")


def advise(state: State, player: PlayerId) -> list[Advice]:
    roster = state.roster
    check_not_ended(state)
    check_seated([player], state.table, roster)
    if roster.is_computer(player):
        raise Refusal("A hint for a computer would show its cards.", "Name a person.")
    if player in yet_to_stake(state.hand, roster):
        return _advise_on_stake(state, player)
    if _may_lead(state, player):
        return _advise_on_lead(state, player)
    if _may_take_widow(state, player):
        return _advise_on_widow(state, player)
    raise _no_choice(state, f"{roster.name(player)} has no")


def _advise_on_stake(state: State, player: PlayerId) -> list[Advice]:
    return advise_stake(view_of_stake(state, player))


def _advise_on_widow(state: State, player: PlayerId) -> list[Advice]:
    standing = bidding_in(state.hand, state.roster).high
    return advise_widow(view_of_widow(state, player), stream(state, "hint", player), standing)


def _advise_on_lead(state: State, player: PlayerId) -> list[Advice]:
    return advise_lead(view_of_lead(state), stream(state, "hint", player))


def _may_lead(state: State, player: PlayerId) -> bool:
    """Whether that player may have advice on a lead yet.

    While the widow may still be taken, advice on a lead must not rest on cards yet to be shown.
    """
    hand, turn = state.hand, current_turn(state)
    if not (turn and turn.what == "lead" and turn.seats == [player]):
        return False
    rules = hand.table.rules
    shows_cards = rules.won_by == "holding" or (POKER in rules.pots and rules.poker == "before")
    early = rules.first_lead == "left" and not shows_cards and player != hand.table.widow_owner
    return not hand.widow_undecided or early


def _may_take_widow(state: State, player: PlayerId) -> bool:
    hand = state.hand
    in_the_running = not hand.offered or player in bidding_in(hand, state.roster).still_in
    return hand.widow_undecided and player in hand.cards and in_the_running


def _no_choice(state: State, who: str) -> Refusal:
    waiting = out_of_turn(state.hand, state.roster)
    return Refusal(f"{who} choice to make. {waiting.cause}", waiting.hint, waiting.suggestion)


# The review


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
    """A hand gone over with all cards face up: by default the last that was settled card by card."""
    hand = _hand_to_review(ledger.state, number)
    assert hand.play is not None
    dealt, dead = (
        {seat: hand.cards[seat] for seat in hand.table.seats},
        hand.table.rules.pack - sum(hand.cards.values()),
    )
    widow = dead
    if hand.taker is not None:
        widow, dealt[hand.taker] = dealt[hand.taker], dead
    choices = list(_choices(ledger, hand))
    return Review(
        hand.number, hand.table.dealer, dealt, widow, hand.taker, hand.out, hand.play.runs, choices, hand.wins
    )


def _hand_to_review(state: State, number: int | None) -> Hand:
    see = "Only a settled hand that was played card by card can be reviewed.", Show("history")
    if number is None:
        if hand := next((hand for hand in reversed(state.settled) if hand.by_cards), None):
            return hand
        raise Refusal("There is no hand to review yet.", *see)
    if number == state.hand.number:
        raise Refusal(f"Hand {number} is not settled, so its cards are private.", *see)
    hand = hand_numbered(state, number, len(state.settled))
    if not hand.by_cards:
        raise Refusal(f"The cards of hand {number} were never typed.", *see)
    return hand


def _choices(ledger: Ledger, hand: Hand) -> Iterator[Choice]:
    """The choices that people made in a hand.

    The night is replayed up to each one, so that the advice knows only what the player knew.
    """
    reopenings = (step for step in ledger.journal.steps if isinstance(step, e.Undo) and step.seed)
    then = State(ledger.journal.new, [undo.seed for undo in reopenings if undo.at < hand.records[-1].at])
    for record in ledger.journal.standing():
        if then.hand.number > hand.number:
            return
        if then.hand.number == hand.number:
            yield from _choices_in(record.entry, then)
        then.apply(record)


def _choices_in(entry: e.Entry, then: State) -> Iterator[Choice]:
    hand, people = then.hand, then.roster.people(then.table.seats)
    if isinstance(entry, e.Stake):
        # A total is one person's choice only if it is all that is missing.
        stakers = yet_to_stake(hand, then.roster) if entry.player is None else [entry.player]
        if len(stakers) == 1 and stakers[0] in people:
            made = " ".join(f"{pot.code}={chips}" for pot, chips in entry.pots if chips)
            yield Choice(stakers[0], "stake", f"stake {made}", _advise_on_stake(then, stakers[0]))
    if hand.widow_undecided:
        for person, made in _widow_moves(entry, then):
            if person in people and person in hand.cards:
                yield Choice(person, "widow", made, _advise_on_widow(then, person))
    if isinstance(entry, e.Lead) and entry.player in people and hand.play and hand.play.legal.bit_count() > 1:
        options = _advise_on_lead(then, entry.player)
        yield Choice(entry.player, "lead", code(entry.card), options, len(hand.play.runs) + 1)


def _widow_moves(entry: e.Entry, then: State) -> Iterator[tuple[PlayerId, str]]:
    """What each player did about the widow by this entry.

    Of an auction that was typed all at once, only the winning bid is known.
    """
    hand = then.hand
    if not hand.offered:
        match entry:
            case e.Swap():
                yield hand.table.widow_owner, "swap"
            case e.Keep() | e.Lead():
                yield hand.table.widow_owner, "keep"
            case e.Offer() | e.Bid() | e.Sale():
                yield hand.table.widow_owner, "auction"
    if isinstance(entry, e.Bid):
        yield entry.player, f"bid {entry.chips}" if entry.chips else "pass"
    elif isinstance(entry, e.Sale) or (isinstance(entry, e.Keep) and hand.offered):
        for person in bidding_in(hand, then.roster).still_in:
            yield (
                person,
                f"bid {entry.chips}" if isinstance(entry, e.Sale) and entry.player == person else "pass",
            )
