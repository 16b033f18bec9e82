"""Whether an entry is possible in a hand. No message here names a card that a seat holds."""

from michigan_cli.game import entries as e
from michigan_cli.game.cards import SUIT_WORDS, SUITS
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Roster
from michigan_cli.game.requests import Begin, Strike, enter
from michigan_cli.game.text import counted, listed
from michigan_cli.ledger import claim_checks
from michigan_cli.ledger.auction import check_bid, check_may_bid
from michigan_cli.ledger.claim_checks import check_seated
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.turns import Stage, Turn, is_guided, out_of_turn, turn_in


def check_hand_entry(hand: Hand, roster: Roster, entry: e.HandEntry) -> None:
    match entry:
        case e.Claim():
            claim_checks.check_claim(hand, roster, entry)
        case e.Settle() if hand.by_cards or entry.played:
            _check_turn(hand, roster, "settle")
        case e.Settle():
            claim_checks.check_counts(hand, roster, entry)
        case e.Holds():
            _check_holds(hand, roster, entry)
        case e.Lead():
            _check_lead(hand, roster, entry)
        case e.Stake():
            claim_checks.check_stake(hand, roster, entry)
        case e.Bet():
            claim_checks.check_bet(hand, roster, entry)
        case e.Left():
            claim_checks.check_left(hand, roster, entry)
        case e.Skip():
            _check_skip(hand)
        case e.Offer() | e.Bid():
            _check_bidding(hand, roster, entry)
        case _:
            _check_widow(hand, roster, entry)


def _check_turn(hand: Hand, roster: Roster, what: Stage) -> Turn:
    turn = turn_in(hand, roster)
    if turn is None or turn.what != what:
        raise out_of_turn(hand, roster)
    return turn


def _check_skip(hand: Hand) -> None:
    if hand.under_way:
        raise Refusal(
            f"Hand {hand.number} has entries, so it cannot be skipped.",
            "Settle it, or put the untyped hand in before it.",
            enter(e.Skip(), hand.number),
        )


def _check_widow_is_open(hand: Hand, roster: Roster, entry: e.WidowEntry | e.Offer | e.Bid) -> None:
    table = hand.table
    if table.rules.widow == "dead" and not isinstance(entry, e.Keep):
        raise Refusal(
            "The widow is dead by the house rules: nobody may take it.",
            "To allow it, change that rule.",
            enter(e.SetRules((("widow", "auction"),)), when="now"),
        )
    if hand.widow is not None:
        done = "left unsold" if hand.taker is None else f"taken by {roster.name(hand.taker)}"
        cause = f"The widow of hand {hand.number} was already {done}."
        if hand.by_cards or not isinstance(entry, e.WidowEntry):
            number = next(record.number for record in hand.records if record.entry is hand.widow)
            raise Refusal(cause, "To change that, take it back.", Strike(number))
        raise Refusal(cause, "To change that, correct the hand.", enter(entry, hand.number))
    if hand.play and hand.play.runs:
        raise Refusal("The widow cannot change hands after the first lead.", "Go back a step.", Strike())
    undealt = any(seat not in hand.cards for seat in roster.people(table.seats))
    if hand.by_cards and is_guided(hand, roster) and (undealt or hand.stakes_missing):
        raise out_of_turn(hand, roster)


def _check_widow(hand: Hand, roster: Roster, entry: e.WidowEntry) -> None:
    _check_widow_is_open(hand, roster, entry)
    if isinstance(entry, e.Sale):
        check_seated([entry.player], hand.table, roster)
        check_may_bid(hand, roster, entry.player)
    if isinstance(entry, e.Swap) and hand.offered:
        raise Refusal(
            "The widow is up for sale, and a dealer may swap it or sell it, never both.",
            "Finish the auction.",
            Begin(e.Sale),
        )


def _check_bidding(hand: Hand, roster: Roster, entry: e.Offer | e.Bid) -> None:
    _check_widow_is_open(hand, roster, entry)
    if isinstance(entry, e.Offer) and hand.offered:
        raise Refusal("The widow is already up for sale.", "Bid, or pass.")
    too_soon = not hand.by_cards or (isinstance(entry, e.Bid) and not hand.offered)
    if too_soon and is_guided(hand, roster) and turn_in(hand, roster):
        raise out_of_turn(hand, roster)
    if isinstance(entry, e.Bid):
        check_seated([entry.player], hand.table, roster)
        check_bid(hand, roster, entry)


def _check_holds(hand: Hand, roster: Roster, entry: e.Holds) -> None:
    table, name = hand.table, roster.name(entry.player)
    check_seated([entry.player], table, roster)
    begun = hand.claims or hand.counts or (hand.under_way and roster.computers(table.seats))
    if begun and not hand.by_cards:
        raise Refusal(
            f"Hand {hand.number} has {'claims' if hand.claims else 'other entries'} already, "
            "so it cannot now be played card by card.",
            "Settle it with counts, or start it again.",
            enter(e.Misdeal()),
        )
    again = Begin(e.Holds, entry.player)
    if entry.player in hand.cards:
        raise Refusal(f"{name}'s cards are already in.", "To change them, give the hand again.", again)
    if entry.cards.bit_count() != hand.size(entry.player):
        held = "the widow has" if entry.player == hand.taker else f"{name} is dealt"
        raise Refusal(
            f"That is {counted(entry.cards.bit_count(), 'card')}, but {held} {hand.size(entry.player)}.",
            "Check the cards, then give the hand again.",
            again,
        )
    if entry.cards & (sum(hand.cards.values()) | hand.put_down):
        raise Refusal(
            "One of those cards was already named in another hand.",
            "Whoever made the slip can give their hand again.",
            again,
        )


def _check_lead(hand: Hand, roster: Roster, entry: e.Lead) -> None:
    turn = _check_turn(hand, roster, "lead")
    if entry.player != turn.seats[0]:
        raise out_of_turn(hand, roster)
    assert hand.play is not None
    if entry.card.bit_count() != 1 or not entry.card & hand.play.legal:
        suits = [word for word, suit in zip(SUIT_WORDS, SUITS, strict=True) if suit & hand.play.allowed]
        every = "any one suit" if hand.table.rules.lead == "suit" else "all"
        cause = (
            f"That is not a legal lead. It must be a card that {roster.name(entry.player)} holds, "
            f"and their lowest of {every if len(suits) == len(SUITS) else listed(suits, 'or')}."
        )
        if hand.table.program_deals:
            raise Refusal(cause, "Lead another card.")
        hint = "Lead another suit. If a hand was mistyped, give it again."
        raise Refusal(cause, hint, Begin(e.Holds, entry.player))
